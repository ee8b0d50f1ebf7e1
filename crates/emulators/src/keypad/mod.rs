//! A membrane keypad, and the GPIO pins that its wires are plugged into.

mod circuit;
mod contact;
mod expander;

use std::convert::Infallible;
use std::fmt;
use std::time::Duration;

use circuit::Circuit;
pub use circuit::PinMode;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
pub use expander::KeypadExpander;

use crate::shared::Shared;
use crate::{Clock, Rule, Violation};

/// A keypad of up to four rows and four columns. Clones share it.
///
/// It has no diodes, so three keys at the corners of a rectangle make the fourth seem pressed.
#[derive(Clone)]
pub struct Keypad {
    clock: Clock,
    circuit: Shared<Circuit>,
}

/// A GPIO pin, which can be both set and read.
#[derive(Debug)]
pub struct Pin {
    keypad: Keypad,
    number: u32,
    mode: PinMode,
}

impl Keypad {
    /// A keypad whose rows, from the top, and columns, from the left, go to the pins with these
    /// numbers.
    pub fn new(clock: &Clock, rows: &[u32], columns: &[u32]) -> Keypad {
        Keypad {
            clock: clock.clone(),
            circuit: Shared::new(Circuit::new(rows, columns)),
        }
    }

    /// The pin with this number, set high. One that no wire goes to always reads high.
    pub fn pin(&self, number: u32, mode: PinMode) -> Pin {
        let keypad = self.clone();
        let pin = Pin {
            keypad,
            number,
            mode,
        };
        pin.set(true);
        pin
    }

    /// Presses the key at this row and column, counted from 0. Its contact closes now, and then
    /// chatters for `bounce`, or for one second at most.
    pub fn press(&self, key: (usize, usize), bounce: Duration) {
        (self.circuit.lock()).shift(self.clock.now(), key, true, bounce);
    }

    /// Lets go of a key, which chatters as it does for [`Keypad::press`].
    pub fn release(&self, key: (usize, usize), bounce: Duration) {
        (self.circuit.lock()).shift(self.clock.now(), key, false, bounce);
    }

    /// When a key will next hold an input low, which is when an interrupt would wake the driver.
    /// That may be now.
    pub fn next_edge(&self) -> Option<Duration> {
        self.circuit.lock().next_edge(self.clock.now())
    }

    /// The rules that have been broken so far: the first 32 breaches of each.
    pub fn violations(&self) -> Vec<Violation> {
        self.circuit.lock().violations.list.clone()
    }

    /// How often each rule has been broken.
    pub fn violation_counts(&self) -> Vec<(Rule, u64)> {
        self.circuit.lock().violations.counts.clone()
    }

    /// Unplugs the keypad, so that no key does anything, or plugs it back in.
    pub fn set_plugged(&self, plugged: bool) {
        let mut circuit = self.circuit.lock();
        circuit.observe(self.clock.now());
        circuit.plugged = plugged;
    }

    /// For gridbox's Uno, and not promised to others. Each group of pins that keys join at `at`,
    /// and when a contact next moves.
    #[doc(hidden)]
    pub fn joins(&self, at: Duration) -> (Vec<Vec<u32>>, Option<Duration>) {
        self.circuit.lock().joins(at)
    }

    /// For gridbox's traces, and not promised to others. Each change of the wires since the last
    /// call, as its time and a bit for each wire that is low: the rows, then the columns.
    #[doc(hidden)]
    pub fn take_changes(&self) -> Vec<(Duration, u8)> {
        self.circuit.lock().take_changes(self.clock.now())
    }
}

impl Pin {
    pub(crate) fn reads_low(&self) -> bool {
        let Keypad { clock, circuit } = &self.keypad;
        circuit.lock().is_low(clock.now(), self.number)
    }

    fn set(&self, high: bool) {
        let Keypad { clock, circuit } = &self.keypad;
        (circuit.lock()).set(clock.now(), self.number, self.mode, high);
    }
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }
}

impl InputPin for Pin {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.reads_low())
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        self.is_low().map(|low| !low)
    }
}

impl fmt::Debug for Keypad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keypad").finish_non_exhaustive()
    }
}
