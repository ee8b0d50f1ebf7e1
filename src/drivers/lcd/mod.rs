//! The LCD.
pub mod charset;
pub mod glyphs;
