//! The keypad, the matrix and the LCD, generic over `embedded-hal`.
//!
//! Each driver is a step function: it takes the time as an argument and says when to call again.
//! After an error it is of no further use; `boards` opens the device anew.

mod keypad;
mod lcd;
mod matrix;

use std::fmt;

pub use keypad::{KeyLines, Keypad, Pins, scan};
pub use lcd::{Lcd, USUAL_ADDRESSES, glyph_letter, probe, scan_addresses};
#[cfg(test)]
pub use lcd::{can_show, glyphs_needed};
pub use matrix::{Matrix, place};

/// A call on a bus or a pin failed, for this reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BusError(String);

impl BusError {
    pub fn new(cause: impl fmt::Display) -> BusError {
        BusError(cause.to_string())
    }
}
