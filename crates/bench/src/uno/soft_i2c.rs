//! The backpack's end of an I2C bus that a sketch works by hand, and not through the TWI unit.

use super::pins::{SCL, SDA};

/// The backpack, a byte at a time. Each `bool` that it returns is an acknowledge.
pub trait Backpack {
    fn address(&mut self, address: u8) -> bool;
    fn write(&mut self, cycle: u64, byte: u8) -> bool;
    fn read(&mut self) -> u8;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Address,
    Write,
    Read,
}

#[derive(Clone, Copy, Default)]
pub struct SoftI2c {
    phase: Phase,
    /// Bits come in at the bottom, and those of a read go out at the top.
    byte: u8,
    /// The clock's rises in this byte. The ninth is the acknowledge.
    clocks: u8,
    /// SDA's bit, while the backpack holds it low.
    pub pulled_low: u32,
}

impl SoftI2c {
    /// Takes the pins that the sketch held low, and those that it now does.
    pub fn see(&mut self, cycle: u64, lows: [u32; 2], backpack: &mut impl Backpack) {
        let is_high = |pin: u32| lows.map(|low| (low | self.pulled_low) >> pin & 1 == 0);
        match (is_high(SCL), is_high(SDA)) {
            ([true, true], [true, false]) => (self.phase, self.clocks) = (Phase::Address, 0),
            ([true, true], [false, true]) => self.phase = Phase::Idle,
            _ if self.phase == Phase::Idle => {}
            ([false, true], [_, data]) => self.rise(data),
            ([true, false], _) => self.pulled_low = u32::from(self.fall(cycle, backpack)) << SDA,
            _ => {}
        }
    }

    fn rise(&mut self, data: bool) {
        self.clocks += 1;
        if self.clocks <= 8 {
            self.byte = self.byte << 1 | u8::from(data);
        } else if self.phase == Phase::Read && data {
            self.phase = Phase::Idle;
        }
    }

    /// Returns whether the backpack holds SDA low until the next fall.
    fn fall(&mut self, cycle: u64, backpack: &mut impl Backpack) -> bool {
        match (self.clocks, self.phase) {
            (8, Phase::Address) => {
                self.phase = match (backpack.address(self.byte >> 1), self.byte & 1) {
                    (false, _) => Phase::Idle,
                    (true, 0) => Phase::Write,
                    (true, _) => Phase::Read,
                };
                return self.phase != Phase::Idle;
            }
            (8, Phase::Write) => return backpack.write(cycle, self.byte),
            (8, _) => return false,
            (9, Phase::Read) => (self.clocks, self.byte) = (0, backpack.read()),
            (9, _) => self.clocks = 0,
            _ => {}
        }
        self.phase == Phase::Read && self.byte & 0x80 == 0
    }
}
