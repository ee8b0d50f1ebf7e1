//! An Arduino Uno on the kit, which runs anybody's sketch. Its time moves only in [`Uno::run`].

mod causes;
mod circuit;
mod habits;
mod pins;
mod probe;
mod soft_i2c;
mod tone;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::Duration;

pub use causes::Subject;
use circuit::Circuit;
use gridbox_avr::Chip;
pub use gridbox_avr::{LoadError, Program, Stop};
use gridbox_config::{BuzzerKind, Config, Pin};
use gridbox_emulators::Violation;
use gridbox_panel::{Key, Moment, Part};
pub(crate) use pins::list as list_pins;
use probe::Probe;

use crate::kit::{ACTIVE_PITCH, Fault, Kit, Snapshot, Traffic};

/// Of Serial's bytes that nobody has taken, in each direction.
pub const MOST_SERIAL_BYTES: usize = 1 << 20;
/// How often a trace is written and the broken rules are collected.
const SLICE: Duration = Duration::from_millis(100);

pub struct Uno {
    chip: Chip,
    circuit: Circuit,
    seed: u64,
    now: Duration,
    powered_at: Duration,
    /// When a contact next moves, in cycles.
    keys_until: u64,
    /// The keys that are down, each with when it was pressed.
    held: BTreeMap<Key, Duration>,
    /// The latest key that came and went unseen, with when it was pressed.
    missed: Option<(Key, Duration)>,
    unplugged: BTreeSet<Part>,
    /// One for each rule, and another if a breach of it has lost something.
    violations: Vec<Violation>,
}

fn time_of(cycle: u64) -> Duration {
    Duration::from_nanos(cycle.saturating_mul(125) / 2)
}

fn cycle_of(time: Duration) -> u64 {
    (time.as_nanos() * 2 / 125) as u64
}

impl Uno {
    /// A board at reset, with erased EEPROM. `config` comes from [`Config::for_a_sketch`], and
    /// `seed` sets what the floating analog pins read.
    pub fn new(program: &Program, config: &Config, seed: u64) -> Uno {
        let mut uno = Uno {
            chip: Chip::new(program),
            circuit: Circuit::new(config, seed),
            seed,
            now: Duration::ZERO,
            powered_at: Duration::ZERO,
            keys_until: 0,
            held: BTreeMap::new(),
            missed: None,
            unplugged: BTreeSet::new(),
            violations: Vec::new(),
        };
        uno.light_a_bare_lcd();
        uno
    }

    /// A sketch that has crashed gives the same error until a reset or a power cut.
    pub fn run(&mut self, span: Duration) -> Result<(), Stop> {
        let end = self.now + span;
        while self.now < end {
            self.now = end.min(self.now + SLICE);
            let outcome = self.run_to(cycle_of(self.now));
            self.collect_violations();
            if let Some(probe) = &mut self.circuit.probe {
                probe.write_until(self.now);
            }
            // The clock of a crashed chip stands still.
            outcome.inspect_err(|stop| self.now = time_of(stop.cycle))?;
        }
        Ok(())
    }

    /// How long it has run.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn config(&self) -> &Config {
        &self.circuit.config
    }

    /// A power cut brings a new one.
    fn kit(&self) -> &Kit {
        &self.circuit.kit
    }

    /// As [`Kit::tap_buses`], with every module that the sketch addresses. A power cut stops it
    /// until the next call.
    pub fn tap_buses(&mut self) -> Traffic {
        let scan = self.circuit.scan.replace(Vec::new()).unwrap_or_default();
        let keypad = &self.config().keypad;
        let wires = |(cycle, low): (u64, u32)| {
            let bits = |pins: &[Pin]| {
                let add = |bits: u8, pin: &Pin| bits << 1 | (low >> pin.line & 1) as u8;
                pins.iter().rev().fold(0, add)
            };
            (
                time_of(cycle),
                bits(&keypad.rows) | bits(&keypad.columns) << 4,
            )
        };
        let (mut matrix, modules) = (self.kit().matrix.take_events(), self.modules());
        matrix.retain(|event| event.module < modules);
        Traffic {
            scan: scan.into_iter().map(wires).collect(),
            matrix,
            lcd: self.kit().lcd.take_events(),
        }
    }

    /// The pins that `key` joins, if the keypad has it.
    pub fn pins_of(&self, key: Key) -> Option<[Pin; 2]> {
        let (keypad, (row, column)) = (&self.config().keypad, key.position());
        Some([*keypad.rows.get(row)?, *keypad.columns.get(column)?])
    }

    /// The contact closes now, and chatters for `bounce`.
    pub fn press(&mut self, key: Key, bounce: Duration) {
        if let (Some(pins), false) = (self.pins_of(key), self.held.contains_key(&key)) {
            self.held.insert(key, self.now);
            self.circuit.habits.felt &= !pins::mask(&pins);
            self.disturb().press(key, bounce);
        }
    }

    pub fn release(&mut self, key: Key, bounce: Duration) {
        if let (Some(pins), Some(since)) = (self.pins_of(key), self.held.remove(&key)) {
            if pins::mask(&pins) & !self.circuit.habits.felt != 0 {
                self.missed = Some((key, since));
            }
            self.disturb().release(key, bounce);
        }
    }

    /// The bytes wait until the sketch has begun Serial, and then arrive at its own baud rate.
    pub fn send_serial(&mut self, bytes: &[u8]) {
        let room = MOST_SERIAL_BYTES - self.unsent_serial();
        self.circuit.to_sketch.extend(bytes.iter().take(room));
    }

    /// How many bytes are still waiting.
    pub fn unsent_serial(&self) -> usize {
        self.circuit.to_sketch.len()
    }

    /// What the sketch has sent since the last call.
    pub fn take_serial(&mut self) -> Vec<u8> {
        self.circuit.from_sketch.drain(..).collect()
    }

    /// The whole LCD, as many modules as the sketch addresses, and the buzzer.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            pitch: self.pitch(),
            ..self.kit().whole_snapshot(self.modules())
        }
    }

    fn modules(&self) -> usize {
        let named = usize::from(self.config().matrix.module);
        match self.circuit.wiring.matrix {
            0 => 0,
            _ => self.kit().matrix.modules_addressed().max(named + 1),
        }
    }

    /// Whether the pin is high, or `None` while it floats.
    pub fn level(&self, pin: Pin) -> Option<bool> {
        let [is_low, is_high] = (self.circuit.levels()).map(|it| it >> pin.line & 1 == 1);
        (is_low || is_high).then_some(is_high)
    }

    /// Whether the pin has been low, and whether it has been high, since the last call for any pin.
    pub fn take_glimpses(&mut self, pin: Pin) -> [bool; 2] {
        std::mem::take(&mut self.circuit.glimpses).map(|it| it >> pin.line & 1 == 1)
    }

    /// These pins now read high while they float, as real ones may.
    pub fn float_high(&mut self, pins: &[Pin]) {
        self.circuit.floats_high = pins::mask(pins);
    }

    pub fn inject(&mut self, fault: Fault) {
        match fault {
            Fault::Unplug(part) => _ = self.unplugged.insert(part),
            Fault::Plug(part) => _ = self.unplugged.remove(&part),
            _ => {}
        }
        self.disturb().inject(fault);
    }

    /// Presses the reset button. The displays keep what they show, and Serial starts afresh.
    pub fn reset(&mut self) {
        self.chip.reset();
        // A run of no length lets go of the pins.
        _ = self.run_to(self.chip.cycle());
        self.circuit.from_sketch.clear();
        self.circuit.to_sketch.clear();
    }

    /// Only the EEPROM outlasts it. The sketch starts once the displays have had time to.
    pub fn cut_power(&mut self) {
        self.chip.cut_power();
        // A floating pin reads otherwise at each start.
        self.seed = self.seed.rotate_left(32).wrapping_add(0x9E37_79B9);
        let fresh = Circuit::new(self.config(), self.seed);
        let old = std::mem::replace(&mut self.circuit, fresh);
        (self.circuit.probe, self.circuit.floats_high) = (old.probe, old.floats_high);
        self.powered_at = self.now;
        self.light_a_bare_lcd();
        let kit = self.disturb().clone();
        (self.held.keys()).for_each(|&key| kit.press(key, Duration::ZERO));
        (self.unplugged.iter()).for_each(|&part| kit.inject(Fault::Unplug(part)));
    }

    /// From now on, every pin is written to `file` as VCD.
    pub fn start_trace(&mut self, file: Box<dyn io::Write + Send>) {
        let [_, high] = self.circuit.levels();
        self.circuit.probe = Some(Probe::new(self.config(), high, file));
    }

    /// Writes the rest of the trace, or says why it stopped early.
    pub fn end_trace(&mut self) -> io::Result<()> {
        (self.circuit.probe.take()).map_or(Ok(()), |probe| probe.end(self.now))
    }

    fn run_to(&mut self, end: u64) -> Result<(), Stop> {
        loop {
            if self.chip.cycle() >= self.keys_until {
                self.keys_until = self.circuit.feel_keys(self.chip.cycle());
            }
            (self.chip).run_until(end.min(self.keys_until), &mut self.circuit)?;
            if self.chip.cycle() >= end {
                return Ok(());
            }
        }
    }

    /// The kit, for a change from outside.
    fn disturb(&mut self) -> &Kit {
        self.keys_until = 0;
        let now = time_of(self.chip.cycle());
        self.kit().set_time(Moment::START + now);
        self.kit()
    }

    /// With no backpack, its backlight is wired to the supply.
    fn light_a_bare_lcd(&mut self) {
        if self.circuit.wiring.lcd != 0 {
            self.kit().lcd.set_pins(self.now, Default::default());
        }
    }

    fn pitch(&self) -> Option<u16> {
        let (drive, pin) = (self.circuit.drive, self.circuit.wiring.buzzer);
        let sounding = match self.config().buzzer.kind {
            BuzzerKind::Active => drive.outputs & drive.high,
            BuzzerKind::ActiveLow => drive.low(),
            BuzzerKind::Passive => 0,
        };
        let own = (sounding & pin != 0).then_some(ACTIVE_PITCH);
        self.circuit.tone.pitch(self.chip.cycle()).or(own)
    }

    fn collect_violations(&mut self) {
        let Kit { lcd, matrix, .. } = &self.circuit.kit;
        for new in [lcd.take_violations(), matrix.take_violations()].concat() {
            let kind = |it: &Violation| (it.rule, it.is_loss());
            match self.violations.iter_mut().find(|it| kind(it) == kind(&new)) {
                None => self.violations.push(new),
                // The start of the latest losses is what explains the screen.
                Some(old) if new.is_loss() && new.at > old.at + SLICE => *old = new,
                Some(_) => {}
            }
        }
    }
}
