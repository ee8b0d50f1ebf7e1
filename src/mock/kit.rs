//! The three parts on one bench: fingers for the keys, eyes for the displays, and faults.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::key_matrix::KeyMatrix;
use super::max7219::Max7219;
use super::pcf8574::{Pcf8574, Variant};
use super::snapshot::Snapshot;
use crate::config::Config;
use crate::panel::{Dice, Key, Moment, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The LCD misses the next half byte, and so reads every later byte astride two.
    LoseNibble,
    /// The LCD's memories, shift and modes take random values.
    ScrambleLcd,
    /// Every register of the MAX7219 takes a random value.
    ScrambleMatrix,
    /// The part resets, and no bus error says so. A keypad has nothing to reset.
    BrownOut(Part),
    Unplug(Part),
    /// An unplugged part comes back, as at power-on.
    Plug(Part),
}

/// A handle on the emulated parts. Clones share them.
#[derive(Clone)]
pub struct Kit(Arc<Shared>);

struct Shared {
    bench: Mutex<Bench>,
    keys_moved: Condvar,
}

pub(super) struct Bench {
    pub clock: Clock,
    pub keypad: KeyMatrix,
    pub matrix: Max7219,
    pub backpack: Pcf8574,
    dice: Dice,
}

impl Kit {
    /// A kit wired as `config` says, on which bus calls block for their time on the wire.
    pub fn real_time(config: &Config) -> Kit {
        Kit::new(config, Variant::default(), Some(Instant::now()))
    }

    /// A kit on which nothing blocks, and time is what [`Kit::set_time`] says.
    pub fn virtual_time(config: &Config) -> Kit {
        Kit::new(config, Variant::default(), None)
    }

    #[cfg(test)]
    pub fn with_lcd(config: &Config, variant: Variant) -> Kit {
        Kit::new(config, variant, None)
    }

    fn new(config: &Config, variant: Variant, origin: Option<Instant>) -> Kit {
        let mut dice = Dice::new(0);
        let bench = Bench {
            clock: Clock::new(origin),
            keypad: KeyMatrix::new(&config.keypad.rows, &config.keypad.columns),
            matrix: Max7219::new(&config.matrix, &mut dice),
            backpack: Pcf8574::new(&config.lcd, variant, &mut dice),
            dice,
        };
        Kit(Arc::new(Shared {
            bench: Mutex::new(bench),
            keys_moved: Condvar::new(),
        }))
    }

    /// The contact closes now, and chatters for `bounce`.
    pub fn press(&self, key: Key, bounce: Duration) {
        self.shift(key, true, bounce);
    }

    pub fn release(&self, key: Key, bounce: Duration) {
        self.shift(key, false, bounce);
    }

    fn shift(&self, key: Key, down: bool, bounce: Duration) {
        let bench = &mut *self.bench();
        let now = bench.clock.now();
        bench.keypad.shift(now, key, down, bounce, &mut bench.dice);
        self.0.keys_moved.notify_all();
    }

    pub fn snapshot(&self) -> Snapshot {
        let bench = self.bench();
        Snapshot {
            leds: bench.matrix.leds(),
            intensity: bench.matrix.intensity(),
            cells: bench.backpack.lcd.cells(),
            backlight: bench.backpack.backlight(),
            underline: bench.backpack.lcd.cursor(),
        }
    }

    pub fn inject(&self, fault: Fault) {
        let bench = &mut *self.bench();
        let (now, dice) = (bench.clock.free_at(Part::Lcd), &mut bench.dice);
        match fault {
            Fault::LoseNibble => bench.backpack.loses_nibble = true,
            Fault::ScrambleLcd => bench.backpack.lcd.scramble(dice),
            Fault::BrownOut(Part::Lcd) => bench.backpack.brown_out(now, dice),
            Fault::Unplug(Part::Lcd) => bench.backpack.unplug(now, dice),
            Fault::Plug(Part::Lcd) => bench.backpack.plug(now, dice),
            Fault::ScrambleMatrix => bench.matrix.scramble(dice),
            Fault::BrownOut(Part::Matrix) => bench.matrix.power_on(dice),
            Fault::Unplug(Part::Matrix) => bench.matrix.plugged = false,
            Fault::Plug(Part::Matrix) => {
                if !std::mem::replace(&mut bench.matrix.plugged, true) {
                    bench.matrix.power_on(dice);
                }
            }
            Fault::BrownOut(Part::Keypad) => {}
            Fault::Unplug(Part::Keypad) => bench.keypad.plugged = false,
            Fault::Plug(Part::Keypad) => bench.keypad.plugged = true,
        }
        self.0.keys_moved.notify_all();
    }

    /// The rules of timing and electricity broken so far, but for those that a fault forced.
    pub fn violations(&self) -> Vec<String> {
        let bench = self.bench();
        [
            &bench.keypad.findings.violations[..],
            &bench.matrix.findings.violations,
            &bench.backpack.findings.violations,
        ]
        .concat()
    }

    /// Moves virtual time. Call it before each step, press and fault.
    pub fn set_time(&self, now: Moment) {
        self.bench().clock.set(now);
    }

    /// When the part's last bus call or pause ends; the present, if that is past.
    pub fn busy_until(&self, part: Part) -> Moment {
        self.bench().clock.free_at(part)
    }

    /// When a sleeping keypad should next be stepped, unless a key moves before then.
    pub fn next_edge(&self) -> Option<Moment> {
        let bench = self.bench();
        bench.keypad.next_edge(bench.clock.free_at(Part::Keypad))
    }

    /// Blocks until [`Kit::next_edge`]. In virtual time it returns at once.
    pub fn wait_for_edge(&self) {
        let mut bench = self.bench();
        loop {
            let never = bench.clock.now() + Duration::MAX;
            let edge = bench.keypad.next_edge(bench.clock.now());
            let Some(wait) = bench.clock.real_wait(edge.unwrap_or(never)) else {
                return;
            };
            let woken = self.0.keys_moved.wait_timeout(bench, wait);
            let (guard, result) = woken.unwrap_or_else(PoisonError::into_inner);
            if result.timed_out() {
                return;
            }
            bench = guard;
        }
    }

    pub(super) fn bench(&self) -> MutexGuard<'_, Bench> {
        self.0.bench.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
