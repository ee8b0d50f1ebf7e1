//! The kit, emulated chip by chip behind the `embedded-hal` traits.
//!
//! The emulators follow the datasheets and share no register, pin or timing constant with the
//! drivers, so that a mistake in one is caught by the other. They know nothing of frames.

mod buses;
mod clock;
mod contacts;
mod findings;
mod font;
mod hd44780;
mod key_matrix;
mod kit;
mod max7219;
mod pcf8574;
mod snapshot;
#[cfg(test)]
mod tests;

pub use key_matrix::PinMode;
pub use kit::{Fault, Kit};
#[cfg(test)]
pub use pcf8574::Variant;
pub use snapshot::Snapshot;
