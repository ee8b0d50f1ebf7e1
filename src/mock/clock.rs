//! The kit's time, real or virtual. Each bus runs on by itself, so a slow one delays no other.

use std::time::{Duration, Instant};

use crate::panel::{Moment, Part};

pub struct Clock {
    /// When real time began. `None` in virtual time.
    origin: Option<Instant>,
    virtual_now: Moment,
    busy_until: [Moment; Part::ALL.len()],
}

impl Clock {
    pub fn new(origin: Option<Instant>) -> Clock {
        Clock {
            origin,
            virtual_now: Moment::START,
            busy_until: Default::default(),
        }
    }

    pub fn set(&mut self, now: Moment) {
        self.virtual_now = now;
    }

    pub fn now(&self) -> Moment {
        self.origin
            .map_or(self.virtual_now, |origin| Moment::START + origin.elapsed())
    }

    /// When the part's bus can next be used.
    pub fn free_at(&self, part: Part) -> Moment {
        self.now().max(self.busy_until[part as usize])
    }

    pub fn occupy(&mut self, part: Part, until: Moment) {
        self.busy_until[part as usize] = until;
    }

    /// How long a thread must really wait for `moment`. `None` in virtual time.
    pub fn real_wait(&self, moment: Moment) -> Option<Duration> {
        self.origin.map(|_| moment.since(self.now()))
    }
}
