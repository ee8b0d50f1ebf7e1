//! The keypad, the matrix and the LCD, generic over `embedded-hal`.
mod lcd;
#[cfg(test)]
pub use lcd::charset::{can_show, glyphs_needed};
pub use lcd::glyphs::glyph_letter;
