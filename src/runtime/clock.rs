//! The monotonic clock, which setting the date never moves.

use std::time::{Duration, Instant};

use crate::panel::Moment;

#[derive(Clone, Copy)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Clock {
        Clock(Instant::now())
    }

    pub fn now(self) -> Moment {
        Moment::START + self.0.elapsed()
    }

    /// How long to sleep. With no deadline, for ever.
    pub fn until(self, deadline: Option<Moment>) -> Duration {
        deadline.map_or(Duration::MAX, |deadline| deadline.since(self.now()))
    }
}
