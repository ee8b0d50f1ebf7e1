//! Tells a hung thread from a sleeping one without waking either: each notes when it starts a
//! piece of work, and the game thread reads the notes before it vouches for the process.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Clock;
use crate::panel::Moment;

/// One thread's note of when its present work began.
#[derive(Clone)]
pub struct Pulse {
    name: &'static str,
    clock: Clock,
    busy_since: Arc<Mutex<Option<Moment>>>,
}

impl Pulse {
    pub fn new(name: &'static str, clock: Clock) -> Pulse {
        Pulse {
            name,
            clock,
            busy_since: Arc::default(),
        }
    }

    /// Does `work`, which is given the time and must not take long.
    pub fn during<T>(&self, work: impl FnOnce(Moment) -> T) -> T {
        let now = self.clock.now();
        *self.note() = Some(now);
        let outcome = work(now);
        *self.note() = None;
        outcome
    }

    fn note(&self) -> MutexGuard<'_, Option<Moment>> {
        let note = self.busy_since.lock();
        note.unwrap_or_else(PoisonError::into_inner)
    }
}

/// The names of the threads that have been on one piece of work for `span` or longer.
pub fn busy_for(pulses: &[Pulse], span: Duration, now: Moment) -> Vec<&'static str> {
    let busy = |pulse: &&Pulse| pulse.note().is_some_and(|start| now.since(start) >= span);
    pulses.iter().filter(busy).map(|pulse| pulse.name).collect()
}

pub struct Watchdog {
    /// Half of the supervisor's timeout, as systemd advises.
    period: Duration,
    due: Moment,
    complained: bool,
}

impl Watchdog {
    pub fn new(timeout: Duration) -> Watchdog {
        Watchdog {
            period: timeout / 2,
            due: Moment::START,
            complained: false,
        }
    }

    pub fn deadline(&self) -> Moment {
        self.due
    }

    /// Whether to tell the supervisor now that all is well.
    pub fn vouches(&mut self, pulses: &[Pulse], now: Moment) -> bool {
        if now < self.due {
            return false;
        }
        let hung = busy_for(pulses, self.period, now);
        let sound = hung.is_empty();
        if !sound && !self.complained {
            log::error!("not responding: {}", hung.join(", "));
        }
        self.complained = !sound;
        // A thread that was only slow still has time to spare the process a restart.
        self.due = now + if sound { self.period } else { self.period / 8 };
        sound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_vouches_for_sleeping_and_working_threads_but_not_for_a_hung_one() {
        let seconds = Duration::from_secs;
        let pulses = [Pulse::new("lcd", Clock::start())];
        let mut watchdog = Watchdog::new(seconds(30));
        let start = pulses[0].during(|start| {
            assert!(watchdog.vouches(&pulses, start + seconds(1)));
            assert_eq!(watchdog.deadline(), start + seconds(16));
            assert!(!watchdog.vouches(&pulses, start + seconds(16)));
            start
        });
        assert!(watchdog.vouches(&pulses, start + seconds(18)));
        assert!(!watchdog.vouches(&pulses, start + seconds(19)), "not due");
        assert!(watchdog.vouches(&pulses, start + seconds(3600)));
    }
}
