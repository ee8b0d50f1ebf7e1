//! The pieces that screens are made of.

mod phrase;

pub use phrase::{Language, Phrase};
