//! The wires between the processor and the kit's chips.

use std::collections::VecDeque;

use gridbox_avr::{CLOCK_HZ, Drive, Levels, NEVER, SpiByte, Wires};
use gridbox_config::{Config, Pin};
use gridbox_emulators::{LcdPins, MatrixPins};
use gridbox_sdk::Rng;

use super::habits::Habits;
use super::pins::{MOSI, SCK, TX, Wiring};
use super::probe::Probe;
use super::soft_i2c::{Backpack, SoftI2c};
use super::tone::Tone;
use super::{MOST_SERIAL_BYTES, cycle_of, time_of};
use crate::kit::Kit;

const SUPPLY_MILLIVOLTS: u16 = 5000;
/// A floating pin wanders by a few of the ADC's steps.
const NOISE_MILLIVOLTS: u32 = 25;

pub struct Circuit {
    pub config: Config,
    pub wiring: Wiring,
    pub kit: Kit,
    pub drive: Drive,
    /// Each group of pins that keys join.
    nets: Vec<u32>,
    /// The first group in which a high output met a low one.
    pub short: Option<u32>,
    /// The pins that have been low, and high, since somebody last cleared these.
    pub glimpses: [u32; 2],
    pub tone: Tone,
    pub habits: Habits,
    pub from_sketch: VecDeque<u8>,
    pub to_sketch: VecDeque<u8>,
    pub probe: Option<Probe>,
    /// Each change in which of the keypad's pins are low. `None` until somebody asks for them.
    pub scan: Option<Vec<(u64, u32)>>,
    /// While the backpack is addressed: whether the next byte is the first.
    i2c_write: Option<bool>,
    i2c_period: u64,
    soft_i2c: SoftI2c,
    /// The pins that read high while they float. The others read low.
    pub floats_high: u32,
    last_spi_bits: u8,
    /// What each of A0 to A7 reads while it floats.
    floating: [u16; 8],
    noise: Rng,
}

impl Circuit {
    pub fn new(config: &Config, seed: u64) -> Circuit {
        let mut noise = Rng::new(seed);
        Circuit {
            config: config.clone(),
            wiring: Wiring::of(config),
            kit: Kit::virtual_time(config),
            drive: Drive::default(),
            nets: Vec::new(),
            short: None,
            glimpses: [0; 2],
            tone: Tone::default(),
            habits: Habits::default(),
            from_sketch: VecDeque::new(),
            to_sketch: VecDeque::new(),
            probe: None,
            scan: None,
            i2c_write: None,
            i2c_period: 0,
            soft_i2c: SoftI2c::default(),
            floats_high: 0,
            last_spi_bits: 0,
            floating: std::array::from_fn(|_| 250 + noise.below(4500) as u16),
            noise,
        }
    }

    /// Takes in the keys as they are at `cycle`. Returns the cycle at which one next moves.
    pub fn feel_keys(&mut self, cycle: u64) -> u64 {
        let (joins, until) = self.kit.keypad.joins(time_of(cycle));
        let mask = |pins: &Vec<u32>| pins.iter().fold(0, |mask, pin| mask | 1 << pin);
        self.nets = joins.iter().map(mask).collect();
        self.settle(cycle);
        until.map_or(NEVER, |until| cycle_of(until) + 1)
    }

    /// The pins that are held low, and those held high. The rest float.
    #[inline]
    pub fn levels(&self) -> [u32; 2] {
        let (drive, inputs) = (self.drive, !self.drive.outputs);
        let mut low = drive.low() | self.soft_i2c.pulled_low & inputs;
        let mut high = (drive.high | self.wiring.backpack & inputs) & !low;
        for &net in &self.nets {
            if net & low != 0 {
                (low, high) = (low | net & inputs, high & !(net & inputs));
            } else if net & high != 0 {
                high |= net;
            }
        }
        [low, high]
    }

    #[inline]
    fn settle(&mut self, cycle: u64) {
        let [low, high] = self.levels();
        self.glimpses = [self.glimpses[0] | low, self.glimpses[1] | high];
        let is_short = |net: &u32| net & low != 0 && net & high != 0;
        self.short = self.short.or(self.nets.iter().copied().find(is_short));
        if let Some(probe) = &mut self.probe {
            probe.see(cycle, high);
        }
        if let Some(scan) = &mut self.scan {
            let low = low & self.wiring.keypad;
            if scan.last().is_none_or(|&(_, before)| before != low) {
                scan.push((cycle, low));
            }
        }
    }

    fn draw_i2c_byte(&mut self, cycle: u64, byte: u8, is_acknowledged: bool) {
        if let Some(probe) = &mut self.probe {
            probe.draw_i2c(cycle, self.i2c_period, |it| {
                it.i2c_byte(byte, is_acknowledged)
            });
        }
    }
}

impl Backpack for Circuit {
    fn address(&mut self, address: u8) -> bool {
        let is_answered = self.wiring.backpack != 0 && self.kit.lcd.acknowledges(address);
        self.i2c_write = is_answered.then_some(true);
        self.habits.unanswered |= u128::from(!is_answered) << address;
        is_answered
    }

    fn write(&mut self, cycle: u64, byte: u8) -> bool {
        if let Some(is_first) = &mut self.i2c_write {
            let (lcd, habits) = (&self.kit.lcd, &mut self.habits);
            lcd.receive(time_of(cycle), byte, std::mem::take(is_first));
            if !std::mem::replace(&mut habits.has_reached_backpack, true) {
                // A PCF8574 starts with E high, so its first byte breaks a rule in any sketch.
                lcd.take_violations();
            }
            habits.has_lit_backlight = habits.has_lit_backlight || lcd.backlight();
        }
        self.i2c_write.is_some()
    }

    fn read(&mut self) -> u8 {
        self.i2c_write.map_or(0xFF, |_| self.kit.lcd.answer())
    }
}

impl Wires for Circuit {
    fn drive(&mut self, cycle: u64, drive: Drive) {
        let before = std::mem::replace(&mut self.drive, drive);
        self.habits.see(before, drive);
        if (before.low() ^ drive.low()) & self.wiring.backpack != 0 {
            let mut bus = self.soft_i2c;
            bus.see(cycle, [before.low(), drive.low()], self);
            self.soft_i2c = bus;
        }
        self.settle(cycle);
        // A pull-up is too weak to work a part.
        let high = drive.outputs & drive.high;
        let changed = high ^ before.outputs & before.high;
        let level = |pin: &Pin| high >> pin.line & 1 == 1;
        if changed & self.wiring.matrix != 0
            && let [data, clock, load] = &self.config.arduino.matrix_pins[..]
        {
            let [data, clock, load] = [data, clock, load].map(level);
            (self.kit.matrix).set_pins(time_of(cycle), MatrixPins { data, clock, load });
        }
        if changed & self.wiring.lcd != 0
            && let [select, enable, nibble @ ..] = &self.config.arduino.lcd_pins[..]
        {
            // The LCD pulls its four unwired lines up.
            let add = |data: u8, pin| data >> 1 | u8::from(level(pin)) << 7;
            let pins = LcdPins {
                register_select: level(select),
                read: false,
                enable: level(enable),
                data: nibble.iter().fold(0xF0, add),
            };
            self.kit.lcd.set_pins(time_of(cycle), pins);
        }
        if changed & high & self.wiring.buzzer != 0 {
            self.tone.rise(cycle);
        }
    }

    /// A floating pin reads low, as a button that is left out would with its resistor.
    fn sense(&mut self, _: u64, drive: Drive) -> Levels {
        let [low, high] = self.levels();
        self.habits.floated |= !(low | high);
        for &net in &self.nets {
            if net & drive.outputs != 0 && net & (high ^ drive.high) != 0 {
                self.habits.felt |= net;
            }
        }
        let high = high | self.floats_high & !low;
        // A run is cut wherever a contact moves.
        Levels { high, until: NEVER }
    }

    fn analog(&mut self, _: u64, channel: u8) -> u16 {
        match self.levels().map(|pins| pins >> (14 + channel) & 1 == 1) {
            [true, _] => 0,
            [_, true] => SUPPLY_MILLIVOLTS,
            _ => self.floating[usize::from(channel)] + self.noise.below(NOISE_MILLIVOLTS) as u16,
        }
    }

    fn i2c_start(&mut self, cycle: u64, address: u8, is_read: bool, period: u64) -> bool {
        let is_answered = self.address(address);
        self.i2c_period = period;
        if let Some(probe) = &mut self.probe {
            probe.draw_i2c(cycle, period, |it| {
                it.i2c_start(address, is_read, is_answered)
            });
        }
        is_answered
    }

    fn i2c_write(&mut self, cycle: u64, byte: u8) -> bool {
        let is_taken = self.write(cycle, byte);
        self.draw_i2c_byte(cycle, byte, is_taken);
        is_taken
    }

    fn i2c_read(&mut self, cycle: u64, is_acknowledged: bool) -> u8 {
        let byte = self.read();
        self.draw_i2c_byte(cycle, byte, is_acknowledged);
        byte
    }

    fn i2c_stop(&mut self, cycle: u64) {
        self.i2c_write = None;
        if let Some(probe) = &mut self.probe {
            probe.draw_i2c(cycle, self.i2c_period, |it| it.i2c_stop());
        }
    }

    fn spi(&mut self, cycle: u64, byte: SpiByte) -> u8 {
        let (SpiByte { bits, mode, .. }, period) = (byte, byte.cycles_per_bit);
        let before = std::mem::replace(&mut self.last_spi_bits, bits);
        self.habits.spi_mode = Some(mode);
        if let [data, clock, _] = self.config.arduino.matrix_pins[..]
            && (data.line, clock.line) == (MOSI, SCK)
            && self.drive.outputs >> MOSI & self.drive.outputs >> SCK & 1 == 1
        {
            // In mode 1 a bit is set up as the clock rises, so the matrix takes the one before.
            let taken = if mode == 1 {
                before << 7 | bits >> 1
            } else {
                bits
            };
            let start = time_of(cycle.saturating_sub(7 * period));
            self.kit.matrix.receive(start, time_of(cycle), taken);
        }
        if let Some(probe) = &mut self.probe {
            probe.draw(cycle, period, &[SCK, MOSI], |it| it.spi_byte(bits, mode));
        }
        0
    }

    fn serial_output(&mut self, cycle: u64, byte: u8, baud: u32) {
        self.habits.has_begun_serial = true;
        if self.from_sketch.len() == MOST_SERIAL_BYTES {
            self.from_sketch.pop_front();
        }
        self.from_sketch.push_back(byte);
        if let Some(probe) = &mut self.probe {
            let period = CLOCK_HZ / u64::from(baud.max(1));
            probe.draw(cycle, period, &[TX], |it| it.serial_byte(byte));
        }
    }

    fn serial_input(&mut self, _: u64) -> Option<u8> {
        self.habits.has_begun_serial = true;
        self.to_sketch.pop_front()
    }
}
