//! `hd44780-driver` used as its documentation shows, straight on the bus.

use std::sync::mpsc;

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;
use embedded_hal_02::blocking::delay::{DelayMs, DelayUs};
use embedded_hal_02::blocking::i2c::Write;
use hd44780_driver::HD44780;
use hd44780_driver::bus::I2CBus;

use crate::boards::Delay;
use crate::drivers::BusError;
use crate::panel::{Frame, LCD_COLUMNS};

pub struct Stock<I: I2c<Error = BusError>> {
    lcd: HD44780<I2CBus<OldBus<I>>>,
    delay: OldDelay,
    errors: mpsc::Receiver<BusError>,
}

/// The crate discards errors, and would time a dead bus as happily as a live one.
struct OldBus<I>(I, mpsc::Sender<BusError>);

struct OldDelay(Delay);

impl<I: I2c<Error = BusError>> Stock<I> {
    pub fn start(bus: I, delay: Delay, address: u8) -> Result<Self, BusError> {
        let ((sender, errors), mut delay) = (mpsc::channel(), OldDelay(delay));
        let lcd = HD44780::new_i2c(OldBus(bus, sender), address, &mut delay)?;
        Ok(Stock { lcd, delay, errors })
    }

    /// Writes the first `count` cells of `frame`.
    pub fn draw(&mut self, frame: &Frame, count: usize) -> Result<(), BusError> {
        let lines = frame.lines.as_flattened()[..count].chunks(LCD_COLUMNS);
        for (address, line) in [0x00, 0x40].into_iter().zip(lines) {
            self.lcd.set_cursor_pos(address, &mut self.delay)?;
            self.lcd
                .write_str(&String::from_iter(line), &mut self.delay)?;
        }
        self.errors.try_recv().map_or(Ok(()), Err)
    }
}

impl<I: I2c<Error = BusError>> Write for OldBus<I> {
    type Error = mpsc::SendError<BusError>;

    fn write(&mut self, address: u8, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0
            .write(address, bytes)
            .or_else(|error| self.1.send(error))
    }
}

impl DelayUs<u16> for OldDelay {
    fn delay_us(&mut self, us: u16) {
        self.0.delay_us(us.into());
    }
}

impl DelayMs<u8> for OldDelay {
    fn delay_ms(&mut self, ms: u8) {
        self.0.delay_ms(ms.into());
    }
}
