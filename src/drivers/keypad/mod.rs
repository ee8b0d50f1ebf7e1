//! The keypad: scanned while a key is down, asleep on an edge otherwise.

mod debounce;
mod lines;
mod scan;

use std::time::Duration;

use embedded_hal::delay::DelayNs;

use super::BusError;
use crate::config;
use crate::panel::{Moment, Press};
use debounce::Debouncer;
pub use lines::{KeyLines, Pins};
pub use scan::scan;
use scan::{Contacts, find_first_contact};

const SCAN_PERIOD: Duration = Duration::from_millis(4);
/// A stuck key hides the edges of its whole column, so the pad is polled, but more slowly.
const STUCK_SCAN_PERIOD: Duration = Duration::from_millis(20);
/// A noisy wire makes edges without end, and must not keep the pad from being scanned.
const MOST_QUEUED_EDGES: usize = 256;

pub struct Keypad<D> {
    lines: Box<dyn KeyLines>,
    delay: D,
    rows: usize,
    debouncer: Debouncer,
}

impl<D: DelayNs> Keypad<D> {
    /// Keys that are already down count as stuck, and press nothing.
    pub fn start(
        mut lines: Box<dyn KeyLines>,
        mut delay: D,
        config: &config::Keypad,
    ) -> Result<Self, BusError> {
        let rows = config.rows.len();
        let stuck = scan(lines.as_mut(), &mut delay, rows)?;
        Ok(Keypad {
            lines,
            delay,
            rows,
            debouncer: Debouncer::new(config.debounce, stuck),
        })
    }

    /// Scans once. Returns when to scan again, or `None` if an edge will tell.
    pub fn step(
        &mut self,
        now: Moment,
        presses: &mut Vec<Press>,
    ) -> Result<Option<Moment>, BusError> {
        let is_active = self.debouncer.is_active();
        let closed = if !is_active && !self.debouncer.has_stuck() {
            find_first_contact(self.lines.as_mut(), &mut self.delay, self.rows)?
        } else if is_active && self.lines.low_columns()? == 0 {
            // Between scans every row is low, so one read can tell that no key is down.
            Contacts::NONE
        } else {
            scan(self.lines.as_mut(), &mut self.delay, self.rows)?
        };
        self.debouncer.update(now, closed, presses);
        Ok(if self.debouncer.is_active() {
            Some(now + SCAN_PERIOD)
        } else {
            self.debouncer.has_stuck().then(|| now + STUCK_SCAN_PERIOD)
        })
    }

    /// Blocks until a key may be down.
    pub fn wait_for_edge(&mut self) -> Result<(), BusError> {
        // Scanning makes edges of its own. A real one among them has left its column low.
        for _ in 0..MOST_QUEUED_EDGES {
            if !self.lines.take_edge(false)? {
                break;
            }
        }
        if self.lines.low_columns()? == 0 {
            self.lines.take_edge(true)?;
        }
        Ok(())
    }
}
