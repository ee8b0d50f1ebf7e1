//! A VCD file as a stream of samples. Only its header is ever held whole.
//!
//! No library will do. `vcd` 0.7 refuses what analysers and HDL simulators add to the standard, and
//! `wellen` 0.25 panics on a bad value.

use std::collections::BTreeMap;
use std::io::Read;
use std::time::Duration;

use super::signals::{Signal, Signals};
use super::wires::{Bit, Wire};
use super::words::{Flaw, Words};
use crate::kit::CONFIG_COMMENT;

/// Longer names are cut, since each wire keeps a copy of its scope's.
const LONGEST_NAME: usize = 64;
/// Each is a thousand of the one before.
const UNITS: [&str; 6] = ["fs", "ps", "ns", "us", "ms", "s"];
const NOT_WIRES: [&str; 5] = ["real", "realtime", "string", "parameter", "event"];
const OPENINGS: [&str; 6] = [
    "$date",
    "$version",
    "$comment",
    "$timescale",
    "$scope",
    "$var",
];

pub struct Capture<'a> {
    pub words: Words<'a>,
    pub wires: Vec<Wire>,
    /// How the displays were wired, as TOML, if gridbox wrote the file.
    pub settings: Option<String>,
    femtoseconds_a_tick: u128,
    /// Every variable, with the signals that it carries and their places from the right.
    carried: BTreeMap<Vec<u8>, Vec<(Signal, usize)>>,
    /// The value that is being read, with a letter for each bit.
    value: Vec<u8>,
    now: Duration,
    /// `None` until the file has given a value.
    high: Option<Signals>,
}

impl<'a> Capture<'a> {
    pub fn open(file: impl Read + 'a) -> Result<Capture<'a>, Flaw> {
        let mut words = Words::new(file);
        // sigrok-cli may put a remark above the first command.
        while !OPENINGS.iter().any(|it| it.as_bytes() == words.word) {
            if !words.advance()? {
                let advice = "this is not a VCD file; in PulseView, export a Value Change Dump";
                return Err(Flaw::whole(advice));
            }
        }
        let mut capture = Capture {
            words,
            wires: Vec::new(),
            settings: None,
            femtoseconds_a_tick: 0,
            carried: BTreeMap::new(),
            value: Vec::new(),
            now: Duration::ZERO,
            high: None,
        };
        capture.read_header()?;
        Ok(capture)
    }

    pub fn follow(&mut self, signal: Signal, bit: Bit) {
        let carried = self.carried.entry(bit.id.into()).or_default();
        carried.push((signal, bit.place));
    }

    /// Hands over each instant at which the file says anything, with the signals that are then
    /// high. Before a flaw, all that could be read is handed over.
    pub fn play(&mut self, mut sample: impl FnMut(Duration, Signals) -> bool) -> Result<(), Flaw> {
        loop {
            let (at, next) = (self.now, self.read_instant());
            let wants_more = self.high.is_none_or(|high| sample(at, high));
            if !next? || !wants_more {
                return Ok(());
            }
        }
    }

    fn read_header(&mut self) -> Result<(), Flaw> {
        let (words, mut scopes) = (&mut self.words, Vec::new());
        let short = |name: &[&str]| String::from_iter(name.join(" ").chars().take(LONGEST_NAME));
        while words.word.starts_with(b"$") {
            let command = String::from_utf8_lossy(&words.word).into_owned();
            let text = words.until_end()?;
            match (&*command, &Vec::from_iter(text.split_whitespace())[..]) {
                ("$enddefinitions", _) if self.femtoseconds_a_tick > 0 => return Ok(()),
                ("$enddefinitions", _) => {
                    let advice = "no $timescale gives the unit of time; \
                                  add a line such as `$timescale 1 ns $end` at the top";
                    return Err(words.flaw(advice));
                }
                ("$timescale", scale) => {
                    let unknown = || words.flaw("write the unit of time as in `10 ns`");
                    self.femtoseconds_a_tick = femtoseconds(&scale.concat()).ok_or_else(unknown)?;
                }
                ("$scope", [_, name @ ..]) => scopes.push(short(name)),
                ("$upscope", _) => drop(scopes.pop()),
                ("$var", &[kind, width, id, ref name @ ..]) => {
                    self.carried.insert(id.into(), Vec::new());
                    let width = width.parse().ok().filter(|_| !NOT_WIRES.contains(&kind));
                    self.wires
                        .extend(width.map(|it| Wire::new(&scopes, &short(name), it, id)));
                }
                ("$comment", _) if text.starts_with(CONFIG_COMMENT) => {
                    self.settings = Some(text[CONFIG_COMMENT.len()..].replace('\r', "\n"));
                }
                _ => {}
            }
            if !words.advance()? {
                return Err(words.flaw("the file ends before $enddefinitions"));
            }
        }
        Err(words.flaw("a value comes before $enddefinitions"))
    }

    /// Reads up to the next later time. False at the end of the file.
    fn read_instant(&mut self) -> Result<bool, Flaw> {
        let words = &mut self.words;
        while words.start_piece()? {
            self.value.clear();
            let id = match words.word[..] {
                [b'#', ref ticks @ ..] => {
                    let ticks = str::from_utf8(ticks).ok().and_then(|it| it.parse().ok());
                    let ticks = ticks.ok_or_else(|| words.flaw("this is not VCD: a bad time"))?;
                    let femtoseconds = self.femtoseconds_a_tick.saturating_mul(ticks);
                    let at = u64::try_from(femtoseconds / 1_000_000).map(Duration::from_nanos);
                    let at = at.map_err(|_| words.flaw("the time is over 500 years"))?;
                    if at < self.now {
                        return Err(words.flaw("the time goes backwards"));
                    } else if std::mem::replace(&mut self.now, at) < at {
                        return Ok(true);
                    }
                    continue;
                }
                [b'$', ref name @ ..] => {
                    // A dump holds ordinary values.
                    if !name.starts_with(b"dump") && name != b"end" {
                        words.until_end()?;
                    }
                    continue;
                }
                [b'b' | b'B', ref bits @ ..] => {
                    self.value.extend(bits);
                    words.require()?
                }
                [b'r' | b'R' | b's' | b'S', ..] => words.require()?,
                [level, ref id @ ..] if b"01xzuwlh-".contains(&level.to_ascii_lowercase()) => {
                    self.value.push(level);
                    match id.is_empty() {
                        true => words.require()?,
                        false => &words.word[1..],
                    }
                }
                _ => return Err(words.flaw("this is not VCD: a bad value")),
            };
            let Some(signals) = self.carried.get(id) else {
                let id = id.escape_ascii().to_string();
                return Err(words.flaw(format!("no $var declares the wire `{id:.LONGEST_NAME$}`")));
            };
            for &(signal, place) in signals {
                if let Some(is_high) = level(&self.value, place) {
                    self.high = Some(self.high.unwrap_or_default().with(signal, is_high));
                }
            }
        }
        Ok(false)
    }
}

/// A wire that nothing drives is pulled up. `None` if it is unknown, and so stays as it was.
fn level(value: &[u8], place: usize) -> Option<bool> {
    let letter = match (value.iter().rev().nth(place), value.first()?) {
        (Some(letter), _) => letter,
        // Zeros on the left are left out, and so are repeats of any letter but 1.
        (None, b'1') => &b'0',
        (None, leftmost) => leftmost,
    };
    match letter.to_ascii_lowercase() {
        b'0' | b'l' => Some(false),
        b'1' | b'h' | b'z' => Some(true),
        _ => None,
    }
}

/// `10ns`
fn femtoseconds(scale: &str) -> Option<u128> {
    let (count, unit) = scale.split_at(scale.find(char::is_alphabetic)?);
    let thousands = UNITS.iter().position(|it| it.eq_ignore_ascii_case(unit))?;
    Some(u128::from(count.parse::<u32>().ok()?) * 1000u128.pow(thousands as u32))
}
