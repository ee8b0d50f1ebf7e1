//! From a frame's LEDs to the chip's rows: blinking, mirroring and turning.

use std::time::Duration;

use crate::config;
use crate::panel::{Led, Leds, MATRIX_SIDE, Moment, earliest};

/// Half a period: 1 Hz and 2 Hz.
const SLOW_PHASE: Duration = Duration::from_millis(500);
const CURSOR_PHASE: Duration = Duration::from_millis(250);
const LAST: usize = MATRIX_SIDE - 1;

/// The digit registers, in order. Unturned, bit 7 is the left column.
pub type Rows = [u8; MATRIX_SIDE];

pub struct Painter {
    config: config::Matrix,
    cursor: Rows,
    cursor_moved_at: Moment,
}

impl Painter {
    pub fn new(config: &config::Matrix) -> Painter {
        Painter {
            config: config.clone(),
            cursor: Rows::default(),
            cursor_moved_at: Moment::START,
        }
    }

    /// The rows to show at `now`, and when blinking will next change them.
    pub fn paint(&mut self, now: Moment, leds: &Leds) -> (Rows, Option<Moment>) {
        let cursor = self.rows_of(leds, Led::Cursor);
        if cursor != self.cursor {
            (self.cursor, self.cursor_moved_at) = (cursor, now);
        }
        let mut rows = self.rows_of(leds, Led::On);
        let mut next = None;
        for (blinking, since, phase) in [
            (cursor, self.cursor_moved_at, CURSOR_PHASE),
            (self.rows_of(leds, Led::Slow), Moment::START, SLOW_PHASE),
        ] {
            if blinking == Rows::default() {
                continue;
            }
            let (elapsed, length) = (now.since(since).as_nanos(), phase.as_nanos());
            if (elapsed / length).is_multiple_of(2) {
                rows = std::array::from_fn(|row| rows[row] | blinking[row]);
            }
            let left = phase - Duration::from_nanos((elapsed % length) as u64);
            next = earliest([next, Some(now + left)]);
        }
        (rows, next)
    }

    fn rows_of(&self, leds: &Leds, kind: Led) -> Rows {
        let mut rows = Rows::default();
        for (index, _) in (leds.as_flattened().iter().enumerate()).filter(|(_, led)| **led == kind)
        {
            let (row, column) = place(&self.config, (index / MATRIX_SIDE, index % MATRIX_SIDE));
            rows[row] |= 0x80 >> column;
        }
        rows
    }
}

/// The chip's own row and column for an LED of the picture.
pub fn place(config: &config::Matrix, (row, column): (usize, usize)) -> (usize, usize) {
    let column = if config.mirror { LAST - column } else { column };
    match config.quarter_turns % 4 {
        0 => (row, column),
        1 => (column, LAST - row),
        2 => (LAST - row, LAST - column),
        _ => (LAST - column, row),
    }
}
