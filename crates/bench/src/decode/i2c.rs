//! From the levels of SCL and SDA to the bytes that the LCD's backpack took.

use super::signals::Signal::{Scl, Sda};
use super::signals::Signals;

/// Where the bus is in a transaction.
#[derive(Clone, Copy, Default)]
enum Phase {
    /// Between transactions, or in one that is not a write to the LCD.
    #[default]
    Elsewhere,
    Address,
    Data {
        is_first: bool,
    },
}

#[derive(Default)]
pub struct I2cReader {
    /// Where the LCD may be. The first of these to be written to is the one.
    addresses: Vec<u8>,
    phase: Phase,
    byte: u8,
    bits: u8,
    has_reached_lcd: bool,
    has_started: bool,
    /// Something has answered to its address.
    has_answered: bool,
    /// The first address at which a write was answered, other than the LCD's.
    other: Option<u8>,
    /// The first of the LCD's at which nothing answered.
    unanswered: Option<u8>,
}

impl I2cReader {
    pub fn new(addresses: Vec<u8>) -> I2cReader {
        I2cReader {
            addresses,
            ..Default::default()
        }
    }

    /// What the bus did, if it never reached the LCD.
    pub fn why_unreached(&self) -> Option<String> {
        match (self.has_reached_lcd, self.other, self.unanswered) {
            (false, Some(at), _) => Some(format!(
                "the LCD is never written to; if it is at {at:#04X}, set lcd.address in the config"
            )),
            (false, None, Some(at)) => {
                Some(format!("nothing answers at {at:#04X}, the LCD's address"))
            }
            _ if self.has_started && !self.has_answered => {
                Some("nothing answers on the I2C bus; scl and sda may be swapped".into())
            }
            _ => None,
        }
    }

    /// A byte that has just been written to the LCD, and whether it is the first of its write.
    pub fn sample(&mut self, before: Signals, now: Signals) -> Option<(u8, bool)> {
        let data = now.has(Sda);
        if before.has(Scl) && now.has(Scl) && before.has(Sda) != data {
            // A stop if it rose, and a start if it fell.
            let phase = if data {
                Phase::Elsewhere
            } else {
                Phase::Address
            };
            (self.phase, self.bits) = (phase, 0);
            self.has_started |= !data;
        }
        if before.has(Scl) || !now.has(Scl) {
            return None;
        }
        self.bits = (self.bits + 1) % 9;
        if self.bits > 0 {
            self.byte = self.byte << 1 | u8::from(data);
            return None;
        }
        let (address, is_write, is_acknowledged) = (self.byte >> 1, self.byte & 1 == 0, !data);
        self.has_answered |= is_acknowledged && matches!(self.phase, Phase::Address);
        match std::mem::take(&mut self.phase) {
            Phase::Address if is_acknowledged && is_write && self.addresses.contains(&address) => {
                self.addresses.retain(|&other| other == address);
                self.phase = Phase::Data { is_first: true };
            }
            Phase::Address if is_acknowledged && is_write => _ = self.other.get_or_insert(address),
            Phase::Address if !is_acknowledged && self.addresses.contains(&address) => {
                self.unanswered.get_or_insert(address);
            }
            Phase::Data { is_first } if is_acknowledged => {
                self.phase = Phase::Data { is_first: false };
                self.has_reached_lcd = true;
                return Some((self.byte, is_first));
            }
            _ => {}
        }
        None
    }
}
