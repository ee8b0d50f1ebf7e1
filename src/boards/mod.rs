//! Where the three parts are found. The drivers' generics end here.

mod buses;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
pub mod linux;
pub mod mock;
mod parts;
#[cfg(target_os = "linux")]
mod rppal;
#[cfg(test)]
mod tests;
mod trouble;

use std::path::Path;
use std::sync::Arc;

use crate::config::{self, Config};
use crate::drivers::KeyLines;
use crate::panel::{Frame, Health, Moment, Part, Press};
pub use buses::{Delay, I2cBus, SpiBus};
pub use parts::find_lcd;
pub use trouble::{Cause, Trouble};

/// A way to reach the devices. Opening one sends nothing to its chip.
pub trait Board: Send + Sync {
    fn key_lines(&self, config: &config::Keypad) -> Result<Box<dyn KeyLines>, Trouble>;
    fn spi(&self, config: &config::Matrix) -> Result<SpiBus, Trouble>;
    fn i2c(&self, device: &Path) -> Result<I2cBus, Trouble>;
    /// Pauses for the driver of `part`.
    fn delay(&self, _part: Part) -> Delay {
        Delay::real()
    }
}

/// The keypad, as a step function. It opens its device by itself, again if need be.
pub trait Keys: Send {
    /// Scans once and adds what was pressed. Returns when to call again, or `None` when every key
    /// is up and the caller should sleep in [`Keys::wait_for_edge`].
    fn step(&mut self, now: Moment, presses: &mut Vec<Press>) -> Option<Moment>;
    /// Blocks until a key may have moved.
    fn wait_for_edge(&mut self);
    fn health(&self) -> Health;
    /// What kind of fault the part has, if any.
    fn cause(&self) -> Option<Cause> {
        None
    }
}

/// The matrix or the LCD, as a step function. It opens, blinks and repairs by itself.
pub trait Display: Send {
    /// Brings the part up to `frame`. Returns when to call again if the frame does not change.
    /// Showing [`Frame::DARK`] is also how to leave the part on exit.
    fn step(&mut self, now: Moment, frame: &Frame) -> Option<Moment>;
    fn health(&self) -> Health;
    /// What kind of fault the part has, if any.
    fn cause(&self) -> Option<Cause> {
        None
    }
}

pub struct Parts {
    pub keypad: Box<dyn Keys>,
    pub matrix: Box<dyn Display>,
    pub lcd: Box<dyn Display>,
}

/// The real parts. This never fails: each part looks for its device now and again later, and its
/// health says why it has none. The displays are not written to before their first step.
pub fn open(config: &Config) -> Parts {
    Parts::on(&real(config.backend), config)
}

#[cfg(target_os = "linux")]
pub fn real(backend: config::Backend) -> Arc<dyn Board> {
    match backend {
        config::Backend::Linux => Arc::new(linux::Linux),
        config::Backend::Rppal => Arc::new(rppal::Rppal),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn real(_backend: config::Backend) -> Arc<dyn Board> {
    Arc::new(elsewhere::Elsewhere)
}

/// Whether `chip`, as the config names it, is the header of this Raspberry Pi.
#[cfg(target_os = "linux")]
pub fn is_pi_header(chip: &str) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    let named = linux::gpio::find_chip(Some(chip))
        .ok()
        .and_then(|path| real(&path));
    named.is_some()
        && named
            == linux::gpio::find_chip(None)
                .ok()
                .and_then(|path| real(&path))
}

#[cfg(not(target_os = "linux"))]
pub fn is_pi_header(_chip: &str) -> bool {
    false
}

impl Parts {
    /// Whether this machine shows no sign of being a box. Many a PC has an I2C bus of its own, so
    /// only an LCD that answers counts.
    pub fn nothing_found(&self) -> bool {
        let absent = Some(Cause::Absent);
        self.keypad.cause() == absent && self.matrix.cause() == absent && self.lcd.cause().is_some()
    }

    /// What to tell the user, if another gridbox holds the keypad.
    pub fn pins_taken(&self) -> Option<String> {
        let taken = self.keypad.cause() == Some(Cause::Taken);
        self.keypad.health().fault.filter(|_| taken)
    }
}
