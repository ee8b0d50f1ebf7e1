//! The pieces that screens are made of.

mod cell;
mod phrase;

pub use cell::Cell;
pub use phrase::{Language, Phrase};
