//! The kit's pins and buses as `embedded-hal` devices. Each call takes its time on the wire.

use std::convert::Infallible;
use std::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::{digital, i2c, spi};

use super::key_matrix::PinMode;
use super::kit::{Bench, Kit};
use crate::panel::{Moment, Part};

/// Eight bits and the acknowledge.
const I2C_CLOCKS_PER_BYTE: u32 = 9;

pub struct Pin {
    kit: Kit,
    offset: u32,
    mode: PinMode,
}

pub struct Spi {
    kit: Kit,
    clock_hz: u32,
}

pub struct I2c(Kit);

pub struct Delay(Kit, Part);

impl Kit {
    /// Claims a GPIO line, and leaves it high.
    pub fn pin(&self, offset: u32, mode: PinMode) -> Pin {
        let kit = self.clone();
        let pin = Pin { kit, offset, mode };
        pin.set(true);
        pin
    }

    pub fn spi(&self, clock_hz: u32) -> Spi {
        let kit = self.clone();
        Spi { kit, clock_hz }
    }

    pub fn i2c(&self) -> I2c {
        I2c(self.clone())
    }

    /// Pauses on the clock of one part's bus.
    pub fn delay(&self, part: Part) -> Delay {
        Delay(self.clone(), part)
    }

    /// Runs `call` once the bus is free. It moves the time that it is given on to its own end.
    fn occupy<T>(&self, part: Part, call: impl FnOnce(&mut Bench, &mut Moment) -> T) -> T {
        let mut bench = self.bench();
        let mut at = bench.clock.free_at(part);
        let result = call(&mut bench, &mut at);
        bench.clock.occupy(part, at);
        let wait = bench.clock.real_wait(at);
        drop(bench);
        if let Some(wait) = wait {
            std::thread::sleep(wait);
        }
        result
    }
}

impl Pin {
    fn set(&self, high: bool) {
        self.kit.occupy(Part::Keypad, |bench, at| {
            bench.keypad.set(*at, self.offset, self.mode, high);
        });
    }
}

impl digital::ErrorType for Pin {
    type Error = Infallible;
}

impl digital::OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }
}

impl digital::InputPin for Pin {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        let read = |bench: &mut Bench, at: &mut Moment| bench.keypad.is_low(*at, self.offset);
        Ok(self.kit.occupy(Part::Keypad, read))
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        self.is_low().map(|low| !low)
    }
}

impl spi::ErrorType for Spi {
    type Error = spi::ErrorKind;
}

impl spi::SpiDevice for Spi {
    fn transaction(&mut self, parts: &mut [spi::Operation<'_, u8>]) -> Result<(), Self::Error> {
        let mut bytes = Vec::new();
        for part in parts {
            let spi::Operation::Write(written) = part else {
                // MISO is not wired.
                return Err(spi::ErrorKind::Other);
            };
            bytes.extend_from_slice(written);
        }
        self.kit.occupy(Part::Matrix, |bench, at| {
            *at = *at + Duration::from_secs(8 * bytes.len() as u64) / self.clock_hz.max(1);
            bench.matrix.receive(*at, &bytes, self.clock_hz);
        });
        Ok(())
    }
}

impl i2c::ErrorType for I2c {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for I2c {
    fn transaction(
        &mut self,
        address: u8,
        parts: &mut [i2c::Operation<'_>],
    ) -> Result<(), Self::Error> {
        self.0.occupy(Part::Lcd, |bench, at| {
            let clock = Duration::from_secs(1) / bench.backpack.variant.bus_hz;
            let byte_time = clock * I2C_CLOCKS_PER_BYTE;
            for part in parts {
                *at = *at + clock + byte_time; // the start condition and the address
                if !bench.backpack.acknowledges(address) {
                    let nobody = i2c::NoAcknowledgeSource::Address;
                    return Err(i2c::ErrorKind::NoAcknowledge(nobody));
                }
                match part {
                    i2c::Operation::Write(bytes) => {
                        for &byte in bytes.iter() {
                            *at = *at + byte_time;
                            bench.backpack.write(*at, byte);
                        }
                    }
                    i2c::Operation::Read(bytes) => {
                        *at = *at + byte_time * bytes.len() as u32;
                        bytes.fill(bench.backpack.read());
                    }
                }
            }
            *at = *at + clock; // the stop condition
            Ok(())
        })
    }
}

impl DelayNs for Delay {
    fn delay_ns(&mut self, ns: u32) {
        let pause = Duration::from_nanos(ns.into());
        self.0.occupy(self.1, |_, at| *at = *at + pause);
    }
}
