//! macOS and Windows, which have none of the devices.

use std::path::Path;

use super::{Board, Cause, I2cBus, SpiBus, Trouble};
use crate::config;
use crate::drivers::KeyLines;

pub struct Elsewhere;

fn unsupported<T>() -> Result<T, Trouble> {
    let (problem, remedy) = ("real parts need Linux", "add --mock to emulate them");
    Err(Trouble::new(Cause::Absent, problem, remedy))
}

impl Board for Elsewhere {
    fn key_lines(&self, _: &config::Keypad) -> Result<Box<dyn KeyLines>, Trouble> {
        unsupported()
    }

    fn spi(&self, _: &config::Matrix) -> Result<SpiBus, Trouble> {
        unsupported()
    }

    fn i2c(&self, _: &Path) -> Result<I2cBus, Trouble> {
        unsupported()
    }
}
