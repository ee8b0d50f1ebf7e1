//! One pass over the rows, and what its result can and cannot prove.

use embedded_hal::delay::DelayNs;

use super::KeyLines;
use crate::drivers::BusError;
use crate::panel::Key;

/// A pull-up of up to 73 kΩ against about 50 pF of wire: five time constants.
const SETTLE_US: u32 = 20;
const ROUNDS: usize = 4;

/// The crossings that conduct: for each row, a mask of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contacts([u8; 4]);

/// Reads every crossing, and leaves all rows low so that any key makes an edge.
pub fn scan(
    lines: &mut dyn KeyLines,
    delay: &mut impl DelayNs,
    rows: usize,
) -> Result<Contacts, BusError> {
    let mut closed = Contacts::NONE;
    for (row, columns) in closed.0.iter_mut().enumerate().take(rows) {
        *columns = read_row(lines, delay, row)?;
    }
    lines.pull_low(u8::MAX)?;
    Ok(closed)
}

/// Looks for the key that woke a pad on which none was down. A bouncing contact is open half the
/// time, so this goes round a few times, and stops at the first row that conducts.
pub fn find_first_contact(
    lines: &mut dyn KeyLines,
    delay: &mut impl DelayNs,
    rows: usize,
) -> Result<Contacts, BusError> {
    let mut closed = Contacts::NONE;
    for row in (0..rows).cycle().take(rows * ROUNDS) {
        closed.0[row] = read_row(lines, delay, row)?;
        if closed != Contacts::NONE {
            break;
        }
    }
    lines.pull_low(u8::MAX)?;
    Ok(closed)
}

fn read_row(
    lines: &mut dyn KeyLines,
    delay: &mut impl DelayNs,
    row: usize,
) -> Result<u8, BusError> {
    lines.pull_low(1 << row)?;
    delay.delay_us(SETTLE_US);
    lines.low_columns()
}

impl Contacts {
    pub const NONE: Contacts = Contacts([0; 4]);

    pub fn has(self, key: Key) -> bool {
        let (row, column) = key.position();
        self.0[row] >> column & 1 == 1
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |&key| self.has(key))
    }

    /// A ghost's current enters through a real key of its row. A key alone there is real, even
    /// if other keys moved during the scan.
    pub(super) fn is_alone_in_row(self, key: Key) -> bool {
        self.0[key.position().0].count_ones() == 1
    }

    /// With no diodes, any three corners of a rectangle look like all four.
    pub(super) fn is_in_rectangle(self, key: Key) -> bool {
        let (row, column) = key.position();
        let mut others = (0..self.0.len()).filter(|&other| other != row);
        others.any(|other| {
            let shared = self.0[row] & self.0[other];
            shared >> column & 1 == 1 && shared.count_ones() > 1
        })
    }
}
