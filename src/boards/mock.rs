//! The emulated kit as a board: the real drivers, on emulated pins and buses.

use std::path::Path;
use std::sync::Arc;

use super::{Board, Delay, I2cBus, Parts, SpiBus, Trouble};
use crate::config::{self, Config};
use crate::drivers::{KeyLines, Pins};
use crate::mock::{Kit, PinMode, Snapshot};
use crate::panel::{Frame, Moment, Part};

const KEYPAD_PIN: PinMode = PinMode {
    open_drain: true,
    pull_up: true,
};

pub fn open(config: &Config, kit: &Kit) -> Parts {
    let board: Arc<dyn Board> = Arc::new(kit.clone());
    Parts::on(&board, config)
}

impl Board for Kit {
    fn key_lines(&self, config: &config::Keypad) -> Result<Box<dyn KeyLines>, Trouble> {
        let pins = |offsets: &[u32]| offsets.iter().map(|&at| self.pin(at, KEYPAD_PIN)).collect();
        let kit = self.clone();
        let take_edge = move |_: &[_], block| {
            if block {
                kit.wait_for_edge();
            }
            Ok(block)
        };
        let (rows, columns) = (pins(&config.rows), pins(&config.columns));
        Ok(Box::new(Pins::new(rows, columns, take_edge)))
    }

    fn spi(&self, config: &config::Matrix) -> Result<SpiBus, Trouble> {
        Ok(SpiBus::new(Kit::spi(self, config.spi_hz)))
    }

    fn i2c(&self, _device: &Path) -> Result<I2cBus, Trouble> {
        Ok(I2cBus::new(Kit::i2c(self)))
    }

    fn delay(&self, part: Part) -> Delay {
        Delay::new(Kit::delay(self, part))
    }
}

/// What a sound kit shows for a stream of frames, blinking included.
pub struct Preview {
    kit: Kit,
    parts: Parts,
}

impl Default for Preview {
    fn default() -> Self {
        let config = Config::default();
        let kit = Kit::virtual_time(&config);
        let parts = open(&config, &kit);
        Preview { kit, parts }
    }
}

impl Preview {
    pub fn snapshot(&mut self, frame: &Frame, now: Moment) -> Snapshot {
        self.kit.set_time(now);
        self.parts.matrix.step(now, frame);
        self.parts.lcd.step(now, frame);
        self.kit.snapshot()
    }
}
