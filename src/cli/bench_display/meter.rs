//! The time and the bus traffic that a job takes.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use embedded_hal::{i2c, spi};

use crate::drivers::BusError;
use crate::panel::{Moment, Part};

pub const ROUNDS: usize = 11;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub time: Duration,
    pub transfers: usize,
    pub bytes: usize,
}

pub struct Meter {
    clock: Box<dyn Fn(Part) -> Moment>,
    traffic: Rc<Cell<Cost>>,
}

/// A bus whose traffic the meter counts.
pub struct Tapped<B>(B, Rc<Cell<Cost>>);

impl Meter {
    pub fn new(clock: impl Fn(Part) -> Moment + 'static) -> Meter {
        Meter {
            clock: Box::new(clock),
            traffic: Rc::default(),
        }
    }

    pub fn tap<B>(&self, bus: B) -> Tapped<B> {
        Tapped(bus, self.traffic.clone())
    }

    /// Runs `job` once to set the scene, then [`ROUNDS`] times more. It is given the round's number.
    pub fn median<T>(
        &self,
        part: Part,
        mut job: impl FnMut(usize) -> Result<T, BusError>,
    ) -> Result<Cost, BusError> {
        job(0)?;
        let mut costs = Vec::new();
        for round in 1..=ROUNDS {
            self.traffic.take();
            let start = (self.clock)(part);
            job(round)?;
            let time = (self.clock)(part).since(start);
            costs.push(Cost {
                time,
                ..self.traffic.get()
            });
        }
        costs.sort();
        Ok(costs[ROUNDS / 2])
    }
}

impl<B> Tapped<B> {
    fn count(&self, bytes: usize) {
        self.1.update(|cost| Cost {
            transfers: cost.transfers + 1,
            bytes: cost.bytes + bytes,
            ..cost
        });
    }
}

impl<B: i2c::I2c> i2c::ErrorType for Tapped<B> {
    type Error = B::Error;
}

impl<B: i2c::I2c> i2c::I2c for Tapped<B> {
    fn transaction(
        &mut self,
        address: u8,
        parts: &mut [i2c::Operation<'_>],
    ) -> Result<(), B::Error> {
        for part in parts.iter() {
            self.count(match part {
                i2c::Operation::Read(bytes) => bytes.len(),
                i2c::Operation::Write(bytes) => bytes.len(),
            });
        }
        self.0.transaction(address, parts)
    }
}

impl<B: spi::SpiDevice> spi::ErrorType for Tapped<B> {
    type Error = B::Error;
}

impl<B: spi::SpiDevice> spi::SpiDevice for Tapped<B> {
    fn transaction(&mut self, parts: &mut [spi::Operation<'_, u8>]) -> Result<(), B::Error> {
        for part in parts.iter() {
            if let spi::Operation::Write(bytes) = part {
                self.count(bytes.len());
            }
        }
        self.0.transaction(parts)
    }
}
