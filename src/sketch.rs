//! A sketch that a person plays: the emulated Uno, kept up with the clock on the wall.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::time::{Duration, Instant};

use gridbox_bench::kit::Snapshot;
use gridbox_bench::scenario::USUAL_BOUNCE;
use gridbox_bench::uno::{Stop, Uno};
use gridbox_panel::Key;

/// The least time between two moves of a key, so that no sketch misses a quick click.
const STROKE: Duration = Duration::from_millis(80);
/// After a longer pause, or on a slow machine, the sketch falls behind rather than rushing.
const MOST_AT_ONCE: Duration = Duration::from_millis(100);
/// Presses beyond this many waiting moves are dropped.
const MOST_MOVES: usize = 128;
/// A keyboard repeats a held key after such a pause, and then at such a pace, which is slower than
/// a paste and quicker than a finger.
const REPEAT_PAUSE: Range<Duration> = Duration::from_millis(150)..Duration::from_secs(1);
const REPEAT_PACE: Range<Duration> = Duration::from_millis(10)..Duration::from_millis(100);
/// A repeat that is not known for one would leave a long backlog.
const MOST_MOVES_OF_A_KEY: usize = 16;
const MOST_SERIAL_BYTES: usize = 16 * 1024;

pub struct RunningSketch {
    pub uno: Uno,
    pub crash: Option<Stop>,
    /// The keys that a finger is on. Their contacts follow, as `moves` are made.
    pub held: BTreeSet<Key>,
    /// Each key, and whether it goes down.
    moves: VecDeque<(Key, bool)>,
    next_move_in: Duration,
    /// The latest tap, and whether the keyboard may have begun to repeat it.
    tapped: Option<(Key, Instant, bool)>,
    /// The end of what it has printed, and how many bytes came before that.
    serial: Vec<u8>,
    forgotten: u64,
    caught_up: Instant,
}

impl RunningSketch {
    pub fn new(uno: Uno) -> RunningSketch {
        RunningSketch {
            uno,
            crash: None,
            held: BTreeSet::new(),
            moves: VecDeque::new(),
            next_move_in: Duration::ZERO,
            tapped: None,
            serial: Vec::new(),
            forgotten: 0,
            caught_up: Instant::now(),
        }
    }

    /// Runs the sketch for the time since the last call.
    pub fn catch_up(&mut self) -> Snapshot {
        let before = std::mem::replace(&mut self.caught_up, Instant::now());
        let mut due = MOST_AT_ONCE.min(self.caught_up - before);
        while !due.is_zero() {
            if self.next_move_in.is_zero() {
                match self.moves.front() {
                    Some(&(key, true)) => self.uno.press(key, USUAL_BOUNCE),
                    Some(&(key, false)) => self.uno.release(key, USUAL_BOUNCE),
                    None => {}
                }
                self.next_move_in = self.moves.pop_front().map_or(due, |_| STROKE);
            }
            let span = due.min(self.next_move_in);
            self.crash = self.crash.or_else(|| self.uno.run(span).err());
            (due, self.next_move_in) = (due - span, self.next_move_in - span);
        }
        self.serial.extend(self.uno.take_serial());
        let excess = self.serial.len().saturating_sub(MOST_SERIAL_BYTES);
        self.forgotten += self.serial.drain(..excess).len() as u64;
        let mut snapshot = self.uno.snapshot();
        snapshot.pitch.take_if(|_| self.crash.is_some());
        snapshot
    }

    /// Those that the config's keypad has.
    pub fn keys(&self) -> Vec<Key> {
        Vec::from_iter(Key::all().filter(|&key| self.uno.pins_of(key).is_some()))
    }

    pub fn press(&mut self, key: Key) {
        let repeats = self.moves.iter().rev().take_while(|it| it.0 == key).count();
        if self.moves.len() < MOST_MOVES && repeats < MOST_MOVES_OF_A_KEY && self.held.insert(key) {
            self.moves.push_back((key, true));
        }
    }

    pub fn release(&mut self, key: Key) {
        self.moves
            .extend(self.held.take(&key).map(|it| (it, false)));
    }

    /// A terminal tells of no key's release, so the keyboard's repeats are what keep one down.
    pub fn tap(&mut self, key: Key, now: Instant) {
        let last = self.tapped.filter(|it| it.0 == key);
        let is_repeat = last.is_some_and(|(_, at, may)| may && REPEAT_PACE.contains(&(now - at)));
        let may_repeat = last.is_some_and(|(_, at, _)| REPEAT_PAUSE.contains(&(now - at)));
        self.tapped = Some((key, now, is_repeat || may_repeat));
        if !is_repeat {
            self.press(key);
            self.release(key);
        } else if self.moves == [(key, false)] {
            self.next_move_in = REPEAT_PACE.end + STROKE / 2;
        }
    }

    pub fn reset(&mut self) {
        self.uno.reset();
        self.crash = None;
    }

    /// What is kept of Serial's bytes past the first `read`, which then counts them all.
    pub fn serial_since(&self, read: &mut u64) -> &[u8] {
        let new = &self.serial[read.saturating_sub(self.forgotten) as usize..];
        *read = self.forgotten + self.serial.len() as u64;
        new
    }

    /// What its maker should know, the gravest first.
    pub fn remarks(&self) -> Vec<String> {
        let crash = self
            .crash
            .map(|stop| format!("the sketch has crashed: {stop}"));
        let notes = self.uno.missed_lcd().into_iter().chain(self.uno.notes());
        Vec::from_iter(
            crash
                .into_iter()
                .chain(notes.map(|it| format!("note: {it}"))),
        )
    }
}

#[cfg(test)]
mod tests {
    use gridbox_bench::uno::Program;
    use gridbox_config::Config;

    use super::*;

    #[test]
    fn a_held_key_stops_repeating_and_typed_or_pasted_ones_all_count() {
        let presses = |gaps: &[u64]| {
            let idle = Program::from_flash(&[0xFF, 0xCF]).unwrap();
            let uno = Uno::new(&idle, &Config::default().for_a_sketch(), 0);
            let (mut sketch, mut now) = (RunningSketch::new(uno), Instant::now());
            for &gap in gaps {
                now += Duration::from_millis(gap);
                sketch.tap(Key::Five, now);
            }
            sketch.moves.len() / 2
        };
        // The first repeat looks just like a second press.
        assert_eq!(presses(&[0, 500, 33, 33, 33, 33]), 2);
        assert_eq!(presses(&[0, 200, 120, 200, 120]), 5);
        assert_eq!(presses(&[0, 500, 1, 1, 1]), 5);
        assert_eq!(presses(&[0, 30, 30, 30]), 4);
    }
}
