//! The PCF8574's port: nibbles become bytes, and many bytes become one I2C write.
//!
//! The bus itself keeps time. A nibble is two bytes, E high and then E low, and idle bytes
//! between instructions give the chip its 37 µs with no sleep.

use std::fmt::Display;

use embedded_hal::i2c::I2c;

use super::encoder::Nibble;
use crate::config::{self, Backpack};
use crate::drivers::BusError;

/// Which of the port's pins does what. R/W is whichever is left, and stays low.
struct PinMap {
    register_select: u8,
    enable: u8,
    data_shift: u8,
    backlight_on: u8,
    backlight_off: u8,
}

pub struct Port<I> {
    i2c: I,
    address: u8,
    pins: PinMap,
    gap: usize,
    max_write: usize,
    pub backlight: bool,
    /// The level of RS in the last byte, if that is known.
    is_data: Option<bool>,
    queue: Vec<u8>,
}

/// Reads the port of the expander at `address`. Writing could upset another kind of chip.
pub fn probe<I: I2c<Error: Display>>(i2c: &mut I, address: u8) -> Result<u8, BusError> {
    let mut levels = [0];
    i2c.read(address, &mut levels).map_err(BusError::new)?;
    Ok(levels[0])
}

/// The addresses of a PCF8574 or a PCF8574A at which some chip answers.
pub fn scan_addresses<I: I2c<Error: Display>>(i2c: &mut I) -> Vec<u8> {
    let addresses = (0x20..=0x27).chain(0x38..=0x3F);
    addresses
        .filter(|&address| probe(i2c, address).is_ok())
        .collect()
}

impl PinMap {
    fn of(backpack: Backpack) -> PinMap {
        let (register_select, enable, data_shift, backlight_on, backlight_off) = match backpack {
            Backpack::Common => (1 << 0, 1 << 2, 4, 1 << 3, 0),
            Backpack::Lcm1602 => (1 << 0, 1 << 2, 4, 0, 1 << 3),
            Backpack::Mjkdz => (1 << 6, 1 << 4, 0, 0, 1 << 7),
        };
        PinMap {
            register_select,
            enable,
            data_shift,
            backlight_on,
            backlight_off,
        }
    }
}

impl<I: I2c<Error: Display>> Port<I> {
    /// Takes over the port, whatever state it was left in.
    pub fn open(mut i2c: I, address: u8, config: &config::Lcd) -> Result<Self, BusError> {
        let pins = PinMap::of(config.backpack);
        // E is high after power-on, and must fall before any other pin moves.
        let queue = vec![probe(&mut i2c, address)? & !pins.enable];
        Ok(Port {
            i2c,
            address,
            pins,
            gap: config.gap.into(),
            max_write: config.max_write.max(1),
            backlight: false,
            is_data: None,
            queue,
        })
    }

    /// Queues one instruction, after the gap that the one before it needs.
    pub fn push(&mut self, nibbles: &[Nibble]) {
        let is_data = nibbles.iter().any(|nibble| nibble.is_data);
        // RS must settle before E rises. The byte that raises E is itself the last of the gap.
        let settling = usize::from(self.is_data != Some(is_data));
        self.is_data = Some(is_data);
        self.idle(self.gap.saturating_sub(1).max(settling));
        for nibble in nibbles {
            let byte = self.levels() | nibble.value << self.pins.data_shift;
            self.queue.extend([byte | self.pins.enable, byte]);
        }
    }

    /// Queues bytes that only take time.
    pub fn idle(&mut self, bytes: usize) {
        let levels = self.levels();
        self.queue.extend(std::iter::repeat_n(levels, bytes));
    }

    pub fn flush(&mut self) -> Result<(), BusError> {
        for chunk in std::mem::take(&mut self.queue).chunks(self.max_write) {
            self.i2c.write(self.address, chunk).map_err(BusError::new)?;
        }
        Ok(())
    }

    fn levels(&self) -> u8 {
        let light = match self.backlight {
            true => self.pins.backlight_on,
            false => self.pins.backlight_off,
        };
        match self.is_data {
            Some(true) => light | self.pins.register_select,
            _ => light,
        }
    }
}
