//! The HD44780's interface: starting it, keeping it in step, and waiting where it needs that.

use std::fmt::Display;

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;

use super::encoder::{Encoder, Instruction};
use super::port::Port;
use crate::drivers::BusError;

/// Datasheet figure 24 asks for 40 ms after the supply rises.
const POWER_ON_US: u32 = 50_000;
/// Covers the 4.1 ms after the first wake-up nibble, and Clear or Home on a 100 kHz oscillator.
const LONG_WAIT_US: u32 = 4_500;
/// Covers the 100 µs after the second wake-up nibble, on a bus of up to 400 kHz.
const SHORT_WAIT_BYTES: usize = 5;
/// A block of sixteen addresses that starts off the glass, on line one.
const OFF_SCREEN: u8 = 0x20;

pub struct Controller<I, D> {
    pub port: Port<I>,
    delay: D,
    encoder: Encoder,
}

impl<I: I2c<Error: Display>, D: DelayNs> Controller<I, D> {
    /// The datasheet's start-up, good from any state. It leaves the display off and clear.
    pub fn start(port: Port<I>, delay: D, just_powered: bool) -> Result<Self, BusError> {
        let mut chip = Controller {
            port,
            delay,
            encoder: Encoder::new()?,
        };
        // Even on a warm chip, lowering E may have completed a Home.
        chip.wait(if just_powered {
            POWER_ON_US
        } else {
            LONG_WAIT_US
        })?;
        for (index, nibble) in chip.encoder.wake_up.clone().into_iter().enumerate() {
            chip.port.push(&[nibble]);
            chip.wait_after_wake_up(index)?;
        }
        chip.send(Instruction::FourBitsTwoLines)?;
        chip.send(Instruction::Display {
            on: false,
            underline: false,
        })?;
        chip.send(Instruction::Clear)?;
        chip.send(Instruction::LeftToRight)?;
        Ok(chip)
    }

    /// Brings a chip in any state back in step, and changes nothing that a sound one shows.
    ///
    /// The start-up's 3, 3, 3, 2 would drop a sound chip to one line, so each of them travels as
    /// the low half of a harmless seek: A3 A3 A3 A2. A chip that is half a byte out reads `3A`,
    /// "eight bits". A chip in eight-bit mode, as after a reset, takes each A as a seek and the
    /// rest as its start-up. All three end in four-bit mode, at the start of a byte.
    pub fn resynchronise(&mut self) -> Result<(), BusError> {
        for (index, wake_up) in self.encoder.wake_up.clone().into_iter().enumerate() {
            let seek = Instruction::Seek(OFF_SCREEN | wake_up.value);
            for nibble in self.encoder.encode(seek)? {
                self.port.push(&[nibble]);
            }
            self.wait_after_wake_up(index)?;
        }
        self.send(Instruction::FourBitsTwoLines)?;
        self.send(Instruction::LeftToRight)
    }

    /// Queues an instruction. Clear and Home are sent at once, and waited for.
    pub fn send(&mut self, instruction: Instruction) -> Result<(), BusError> {
        self.port.push(&self.encoder.encode(instruction)?);
        match instruction {
            Instruction::Clear | Instruction::Home => self.wait(LONG_WAIT_US),
            _ => Ok(()),
        }
    }

    fn wait_after_wake_up(&mut self, index: usize) -> Result<(), BusError> {
        match index {
            0 => self.wait(LONG_WAIT_US)?,
            1 => self.port.idle(SHORT_WAIT_BYTES),
            _ => {}
        }
        Ok(())
    }

    fn wait(&mut self, microseconds: u32) -> Result<(), BusError> {
        self.port.flush()?;
        self.delay.delay_us(microseconds);
        Ok(())
    }
}
