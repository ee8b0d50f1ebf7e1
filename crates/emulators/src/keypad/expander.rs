//! A PCF8574 whose pins the keypad's wires go to, after the NXP datasheet.

use std::time::Duration;

use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, Operation};

use super::{Keypad, PinMode};
use crate::i2c::{self, Target};

const BUS_HZ: u32 = 100_000;

/// A keypad behind a PCF8574, alone on an I2C bus at 100 kHz. Clones share it.
#[derive(Clone, Debug)]
pub struct KeypadExpander {
    keypad: Keypad,
    address: u8,
}

impl KeypadExpander {
    /// A chip whose P0 to P7 are the keypad's pins 0 to 7. It is unplugged when the keypad is.
    pub fn new(keypad: &Keypad, address: u8) -> KeypadExpander {
        let keypad = keypad.clone();
        let expander = KeypadExpander { keypad, address };
        expander.brown_out();
        expander
    }

    /// Sets every pin high with no bus error, as a dip in the supply does.
    pub fn brown_out(&self) {
        Target::write(&mut self.clone(), self.keypad.clock.now(), 0xFF, true);
    }
}

impl Target for KeypadExpander {
    fn acknowledges(&mut self, address: u8) -> bool {
        address == self.address && self.keypad.circuit.lock().plugged
    }

    fn read(&mut self) -> u8 {
        let (mut circuit, now) = (self.keypad.circuit.lock(), self.keypad.clock.now());
        (0..8).fold(0, |port, pin| {
            port | u8::from(!circuit.is_low(now, pin)) << pin
        })
    }

    fn write(&mut self, at: Duration, byte: u8, _: bool) {
        for pin in 0..8 {
            // A high pin is only pulled up weakly, like an open-drain one with a resistor.
            (self.keypad.circuit.lock()).set(at, pin, PinMode::default(), byte >> pin & 1 == 1);
        }
    }
}

impl ErrorType for KeypadExpander {
    type Error = ErrorKind;
}

impl I2c for KeypadExpander {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        let clock = self.keypad.clock.clone();
        i2c::transact(self, &clock, BUS_HZ, address, operations)
    }
}
