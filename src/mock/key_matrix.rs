//! A membrane keypad with no diodes, and the GPIO pins that its wires are plugged into.

use std::time::Duration;

use super::contacts::Contact;
use super::findings::Findings;
use crate::panel::{Dice, Key, Moment};

/// A 50 kΩ pull-up takes about this long to lift 50 pF of wire.
const RISE_TIME: Duration = Duration::from_micros(10);

#[derive(Clone, Copy)]
pub struct PinMode {
    /// Set high, the pin lets go of its wire instead of driving it.
    pub open_drain: bool,
    pub pull_up: bool,
}

/// The pin at the end of one wire.
#[derive(Clone, Copy)]
struct Pin {
    offset: u32,
    pull_up: bool,
    driven: Option<bool>,
}

pub struct KeyMatrix {
    /// The rows' wires, then the columns'.
    pins: Vec<Pin>,
    rows: usize,
    contacts: [Contact; 16],
    settled_at: Moment,
    pub plugged: bool,
    pub findings: Findings,
}

impl KeyMatrix {
    pub fn new(rows: &[u32], columns: &[u32]) -> KeyMatrix {
        let pin = |&offset| Pin {
            offset,
            pull_up: false,
            driven: None,
        };
        KeyMatrix {
            pins: rows.iter().chain(columns).map(pin).collect(),
            rows: rows.len(),
            contacts: Default::default(),
            settled_at: Moment::START,
            plugged: true,
            findings: Findings::default(),
        }
    }

    pub fn shift(&mut self, now: Moment, key: Key, down: bool, bounce: Duration, dice: &mut Dice) {
        self.contacts[key as usize].shift(now, down, bounce, dice);
        self.look_for_shorts(now + bounce);
    }

    /// Sets what a pin does to its wire. `high` is true for an input.
    pub fn set(&mut self, at: Moment, offset: u32, mode: PinMode, high: bool) {
        let Some(pin) = self.pins.iter_mut().find(|pin| pin.offset == offset) else {
            return;
        };
        let driven = (!high || !mode.open_drain).then_some(high);
        if pin.driven == Some(false) && driven.is_none() {
            self.settled_at = at + RISE_TIME;
        }
        (pin.driven, pin.pull_up) = (driven, mode.pull_up);
        if driven.is_some() {
            self.look_for_shorts(at);
        }
    }

    pub fn is_low(&mut self, at: Moment, offset: u32) -> bool {
        let Some(wire) = self.pins.iter().position(|pin| pin.offset == offset) else {
            return false;
        };
        if at < self.settled_at {
            let rule = "keypad: a column was read before a released row had time to rise";
            self.findings.report(at, rule);
        }
        let net = self.net(at, wire);
        let held = |pin: &Pin| pin.pull_up || pin.driven.is_some();
        if !self.touches(net, held) {
            let rule = format!("keypad: GPIO {offset} was read while it floats");
            self.findings.report(at, &rule);
        }
        self.touches(net, |pin| pin.driven == Some(false))
    }

    /// The first time, from `from` on, that a key pulls down a pin that is not itself driven.
    pub fn next_edge(&self, from: Moment) -> Option<Moment> {
        let changes = self.contacts.iter().flat_map(|key| key.changes_after(from));
        let mut times: Vec<Moment> = changes.chain([from]).collect();
        times.sort_unstable();
        times
            .into_iter()
            .find(|&at| self.is_joined_to_low(at, None))
    }

    fn look_for_shorts(&mut self, at: Moment) {
        if self.is_joined_to_low(at, Some(true)) {
            let rule = "keypad: keys short a pin driven high to one driven low";
            self.findings.report(at, rule);
        }
    }

    /// Whether keys join a pin that is driven low to one in the state `driven`.
    fn is_joined_to_low(&self, at: Moment, driven: Option<bool>) -> bool {
        let other = |pin: &Pin| pin.driven == driven;
        self.pins.iter().any(other)
            && (0..self.pins.len())
                .filter(|&wire| self.pins[wire].driven == Some(false))
                .any(|wire| self.touches(self.net(at, wire), other))
    }

    /// The wires that closed keys join to `wire`, a bit each. Long paths are what makes ghosts.
    fn net(&self, at: Moment, wire: usize) -> u32 {
        let mut net = 1 << wire;
        loop {
            let before = net;
            for (index, contact) in self.contacts.iter().enumerate() {
                let (row, column) = (index / 4, self.rows + index % 4);
                let ends = 1 << row | 1 << column;
                let wired = self.plugged && row < self.rows && column < self.pins.len();
                if wired && net & ends != 0 && contact.is_closed(at) {
                    net |= ends;
                }
            }
            if net == before {
                return net;
            }
        }
    }

    fn touches(&self, net: u32, test: impl Fn(&Pin) -> bool) -> bool {
        let mut pins = self.pins.iter().enumerate();
        pins.any(|(wire, pin)| net >> wire & 1 == 1 && test(pin))
    }
}
