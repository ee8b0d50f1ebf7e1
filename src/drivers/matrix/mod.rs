//! The LED matrix, through the `max7219` crate. Only rows that change are sent.

mod picture;

use std::fmt::Display;
use std::sync::mpsc;
use std::time::Duration;

use embedded_hal::spi::{ErrorType, Operation, SpiDevice};
use max7219::connectors::SpiConnector;
use max7219::{Command, DataError, DecodeMode, MAX7219};

use super::BusError;
use crate::config;
use crate::panel::{Frame, MATRIX_SIDE, MAX_BRIGHTNESS, Moment};
pub use picture::place;
use picture::{Painter, Rows};

/// The chip cannot be read, so everything is sent again this often. A blinking picture puts that
/// off until its next blink, at most half a second more.
const REPAIR_PERIOD: Duration = Duration::from_millis(1250);
/// The only module on the chain.
const MODULE: usize = 0;

pub struct Matrix<S: SpiDevice<Error: Display>> {
    chip: MAX7219<SpiConnector<Witness<S>>>,
    causes: mpsc::Receiver<BusError>,
    painter: Painter,
    /// The rows and brightness that the chip was given. `None` while it is shut down.
    shown: Option<(Rows, u8)>,
    repair_at: Moment,
}

/// Keeps the cause of a failed transfer, which the crate would discard.
struct Witness<S> {
    spi: S,
    causes: mpsc::Sender<BusError>,
}

impl<S: SpiDevice<Error: Display>> Matrix<S> {
    /// Blanks the matrix and leaves it shut down.
    pub fn start(spi: S, config: &config::Matrix) -> Result<Self, BusError> {
        let (sender, causes) = mpsc::channel();
        let witness = Witness {
            spi,
            causes: sender,
        };
        Ok(Matrix {
            chip: MAX7219::from_spi(1, witness).map_err(|error| cause(&causes, &error))?,
            causes,
            painter: Painter::new(config),
            shown: None,
            repair_at: Moment::START,
        })
    }

    /// Shows `frame` as it looks at `now`. Returns the time of the next blink or repair.
    pub fn step(&mut self, now: Moment, frame: &Frame) -> Result<Option<Moment>, BusError> {
        let outcome = match frame.awake {
            true => self.show(now, frame).map(Some),
            false => self.shut_down().map(|()| None),
        };
        outcome.map_err(|error| cause(&self.causes, &error))
    }

    fn show(&mut self, now: Moment, frame: &Frame) -> Result<Moment, DataError> {
        let (rows, next_blink) = self.painter.paint(now, &frame.leds);
        let brightness = frame.brightness.min(MAX_BRIGHTNESS);
        let trusted = self.shown.filter(|_| now < self.repair_at);
        for (index, &bits) in rows.iter().enumerate() {
            if trusted.is_none_or(|(old, _)| old[index] != bits) {
                let register = Command::Digit0 as u8 + index as u8;
                self.chip.write_raw_byte(MODULE, register, bits)?;
            }
        }
        if trusted.is_none_or(|(_, old)| old != brightness) {
            self.chip.set_intensity(MODULE, brightness)?;
        }
        if trusted.is_none() {
            self.restore_modes()?;
            self.repair_at = now + REPAIR_PERIOD;
        }
        self.shown = Some((rows, brightness));
        Ok(next_blink.unwrap_or(self.repair_at))
    }

    /// What the crate's constructor does, without its blanking.
    fn restore_modes(&mut self) -> Result<(), DataError> {
        let (scan_limit, last_row) = (Command::ScanLimit as u8, MATRIX_SIDE as u8 - 1);
        self.chip.write_raw_byte(MODULE, scan_limit, last_row)?;
        self.chip.set_decode_mode(MODULE, DecodeMode::NoDecode)?;
        self.chip.test(MODULE, false)?;
        self.chip.power_on()
    }

    fn shut_down(&mut self) -> Result<(), DataError> {
        self.shown = None;
        // The test mode would light every LED, shut down or not.
        self.chip.test(MODULE, false)?;
        self.chip.power_off()
    }
}

fn cause(causes: &mpsc::Receiver<BusError>, error: &DataError) -> BusError {
    let unexplained = |_| BusError::new(format_args!("{error:?}"));
    causes.try_recv().unwrap_or_else(unexplained)
}

impl<S: SpiDevice> ErrorType for Witness<S> {
    type Error = S::Error;
}

impl<S: SpiDevice<Error: Display>> SpiDevice for Witness<S> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), S::Error> {
        self.spi.transaction(operations).inspect_err(|error| {
            // The receiver lives as long as this does.
            let _ = self.causes.send(BusError::new(error));
        })
    }
}
