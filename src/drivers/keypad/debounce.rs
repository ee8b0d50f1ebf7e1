//! From scans to presses: first contact, bounce, ghosts, repeat and stuck keys. No pins here.
//!
//! Every rule is about time, never about a number of scans, so a late scan changes nothing.

use std::time::Duration;

use super::Contacts;
use crate::panel::{Key, Moment, Press};

const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(180);
/// No player holds a key this long.
const STUCK_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
struct Held {
    /// `None` once the key is stuck.
    since: Option<Moment>,
    contact: Contact,
}

#[derive(Clone, Copy, PartialEq)]
enum Contact {
    Closed,
    /// The last scan found it open. That may have run long after the time that it was given, so
    /// the count starts with the next.
    JustOpened,
    OpenSince(Moment),
}

pub struct Debouncer {
    settle: Duration,
    held: [Option<Held>; 16],
    last_scan: Contacts,
    unchanged_since: Moment,
    /// Only the newest key repeats.
    next_repeat: Option<(Key, Moment)>,
}

impl Debouncer {
    pub fn new(settle: Duration, stuck: Contacts) -> Debouncer {
        let mut held = [None; 16];
        for key in stuck.keys() {
            log_stuck(key);
            held[key as usize] = Some(Held {
                since: None,
                contact: Contact::Closed,
            });
        }
        Debouncer {
            settle,
            held,
            last_scan: stuck,
            unchanged_since: Moment::START,
            next_repeat: None,
        }
    }

    pub fn update(&mut self, now: Moment, closed: Contacts, presses: &mut Vec<Press>) {
        let repeated = closed == self.last_scan;
        if !repeated {
            (self.last_scan, self.unchanged_since) = (closed, now);
        }
        let steady = repeated && now.since(self.unchanged_since) >= self.settle;
        for key in Key::all() {
            match self.held[key as usize] {
                Some(held) => self.held[key as usize] = self.follow(now, key, held),
                None if !closed.has(key) => {}
                None if closed.is_alone_in_row(key) || (steady && !closed.is_in_rectangle(key)) => {
                    self.press(now, key);
                    presses.push(key.into());
                }
                None => {}
            }
        }
        self.repeat(now, presses);
    }

    /// Whether a key is held, settling or in doubt.
    pub fn is_active(&self) -> bool {
        Key::all().any(|key| match self.held[key as usize] {
            Some(held) => held.since.is_some() || held.contact != Contact::Closed,
            None => self.last_scan.has(key),
        })
    }

    pub fn has_stuck(&self) -> bool {
        self.held.iter().flatten().any(|held| held.since.is_none())
    }

    fn press(&mut self, now: Moment, key: Key) {
        self.held[key as usize] = Some(Held {
            since: Some(now),
            contact: Contact::Closed,
        });
        self.next_repeat = key.direction().map(|_| (key, now + REPEAT_AFTER));
    }

    /// The next state of a held key, or `None` once it is released.
    fn follow(&self, now: Moment, key: Key, mut held: Held) -> Option<Held> {
        let held_for = held.since.map(|since| now.since(since));
        // The bounce of a press must not count towards its release: with late scans, one open
        // reading at each end of the press would look like a long gap.
        let still_landing = held_for.is_some_and(|time| time < self.settle);
        held.contact = match held.contact {
            // Its bounce is over by now, so if a late scan finds it closed, that is a new press.
            Contact::OpenSince(since) if now.since(since) >= self.settle => return None,
            _ if still_landing || self.last_scan.has(key) => Contact::Closed,
            Contact::Closed => Contact::JustOpened,
            Contact::JustOpened => Contact::OpenSince(now),
            open => open,
        };
        if held_for.is_some_and(|time| time >= STUCK_AFTER) {
            log_stuck(key);
            held.since = None;
        }
        Some(held)
    }

    fn repeat(&mut self, now: Moment, presses: &mut Vec<Press>) {
        let Some((key, due)) = self.next_repeat else {
            return;
        };
        if self.held[key as usize].is_none_or(|held| held.since.is_none()) {
            self.next_repeat = None;
        } else if now >= due && self.last_scan.has(key) && !self.last_scan.is_in_rectangle(key) {
            presses.push(Press { key, repeat: true });
            // Keep the beat through small delays, but never catch up in a burst.
            let on_time = now.since(due) < REPEAT_EVERY / 2;
            self.next_repeat = Some((key, if on_time { due } else { now } + REPEAT_EVERY));
        }
    }
}

fn log_stuck(key: Key) {
    log::warn!("keypad: a key is stuck down, and ignored until it is released: {key}");
}
