#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations, missing_docs)]

mod buzzer;
mod clock;
mod event;
mod hal_02;
mod i2c;
mod keypad;
mod lcd;
mod matrix;
mod noise;
mod shared;
#[cfg(test)]
mod tests;
mod violation;
mod wire;

pub use buzzer::Buzzer;
pub use clock::Clock;
pub use event::{Action, Event};
pub use keypad::{Keypad, KeypadExpander, Pin, PinMode};
pub use lcd::{Backpack, Lcd, LcdCell, LcdOptions, LcdPins};
pub use matrix::{Matrix, MatrixOptions, MatrixPins};
pub use violation::{Rule, Violation};
pub use wire::Wire;
