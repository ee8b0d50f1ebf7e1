//! Any board's `embedded-hal` buses, as one type each.

use std::fmt::Display;
use std::time::{Duration, Instant};

use embedded_hal::delay::DelayNs;
use embedded_hal::{i2c, spi};

use crate::drivers::BusError;

/// A sleep overshoots by more than this, so shorter pauses spin.
const SHORTEST_SLEEP: Duration = Duration::from_micros(50);

type I2cCall = dyn FnMut(u8, &mut [i2c::Operation<'_>]) -> Result<(), BusError> + Send;
type SpiCall = dyn FnMut(&mut [spi::Operation<'_, u8>]) -> Result<(), BusError> + Send;

pub struct I2cBus(Box<I2cCall>);
pub struct SpiBus(Box<SpiCall>);
pub struct Delay(Box<dyn FnMut(u32) + Send>);

impl I2cBus {
    pub fn new(mut bus: impl i2c::I2c<Error: Display> + Send + 'static) -> I2cBus {
        I2cBus(Box::new(move |address, operations| {
            bus.transaction(address, operations).map_err(BusError::new)
        }))
    }
}

impl SpiBus {
    pub fn new(mut device: impl spi::SpiDevice<Error: Display> + Send + 'static) -> SpiBus {
        SpiBus(Box::new(move |operations| {
            device.transaction(operations).map_err(BusError::new)
        }))
    }
}

impl Delay {
    pub fn new(mut delay: impl DelayNs + Send + 'static) -> Delay {
        Delay(Box::new(move |ns| delay.delay_ns(ns)))
    }

    pub fn real() -> Delay {
        Delay(Box::new(|ns| {
            let (start, pause) = (Instant::now(), Duration::from_nanos(ns.into()));
            if pause >= SHORTEST_SLEEP {
                std::thread::sleep(pause);
            }
            while start.elapsed() < pause {
                std::hint::spin_loop();
            }
        }))
    }
}

impl i2c::Error for BusError {
    fn kind(&self) -> i2c::ErrorKind {
        i2c::ErrorKind::Other
    }
}

impl i2c::ErrorType for I2cBus {
    type Error = BusError;
}

impl i2c::I2c for I2cBus {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [i2c::Operation<'_>],
    ) -> Result<(), BusError> {
        self.0(address, operations)
    }
}

impl spi::Error for BusError {
    fn kind(&self) -> spi::ErrorKind {
        spi::ErrorKind::Other
    }
}

impl spi::ErrorType for SpiBus {
    type Error = BusError;
}

impl spi::SpiDevice for SpiBus {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), BusError> {
        self.0(operations)
    }
}

impl DelayNs for Delay {
    fn delay_ns(&mut self, ns: u32) {
        self.0(ns);
    }
}
