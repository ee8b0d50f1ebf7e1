//! The keypad's wires. `embedded-hal` has no word for an edge, nor for several pins at once.

use embedded_hal::digital::{InputPin, OutputPin};

use crate::drivers::BusError;

/// Rows that are open-drain and columns that are inputs, all pulled up. No row is ever driven
/// high, so no set of keys can short two outputs. In a mask, bit 0 is the first line.
pub trait KeyLines: Send {
    /// Pulls these rows low, and lets go of the others.
    fn pull_low(&mut self, rows: u8) -> Result<(), BusError>;
    fn low_columns(&mut self) -> Result<u8, BusError>;
    /// Whether a column has fallen since this last said so. With `block`, waits for that; a
    /// signal may cut the wait short.
    fn take_edge(&mut self, block: bool) -> Result<bool, BusError>;
}

/// [`KeyLines`] made of single `embedded-hal` pins.
pub struct Pins<R, C, E> {
    rows: Vec<R>,
    columns: Vec<C>,
    take_edge: E,
    low_rows: u8,
}

impl<R, C, E: FnMut(&[C], bool) -> Result<bool, BusError>> Pins<R, C, E> {
    /// The rows must be open-drain, and start high.
    pub fn new(rows: Vec<R>, columns: Vec<C>, take_edge: E) -> Self {
        Pins {
            rows,
            columns,
            take_edge,
            low_rows: 0,
        }
    }
}

impl<R, C, E> KeyLines for Pins<R, C, E>
where
    R: OutputPin + Send,
    C: InputPin + Send,
    E: FnMut(&[C], bool) -> Result<bool, BusError> + Send,
{
    fn pull_low(&mut self, rows: u8) -> Result<(), BusError> {
        for (index, pin) in self.rows.iter_mut().enumerate() {
            if (rows ^ self.low_rows) >> index & 1 == 1 {
                let high = rows >> index & 1 == 0;
                pin.set_state(high.into()).map_err(pin_error)?;
            }
        }
        self.low_rows = rows;
        Ok(())
    }

    fn low_columns(&mut self) -> Result<u8, BusError> {
        let mut low = 0;
        for (index, pin) in self.columns.iter_mut().enumerate() {
            low |= u8::from(pin.is_low().map_err(pin_error)?) << index;
        }
        Ok(low)
    }

    fn take_edge(&mut self, block: bool) -> Result<bool, BusError> {
        (self.take_edge)(&self.columns, block)
    }
}

fn pin_error(error: impl embedded_hal::digital::Error) -> BusError {
    BusError::new(error.kind())
}
