//! The counter and compare units of the three timers.
//!
//! A timer is not ticked. It is brought up to date when it is read or written, and at the counts at
//! which it can set a flag or move a pin that something waits for.

use super::ports::Overrides;
use crate::NEVER;

/// The bits of TIFRn and TIMSKn.
pub const OVERFLOW: u8 = 0x01;
pub const MATCH_A: u8 = 0x02;
pub const MATCH_B: u8 = 0x04;
pub const CAPTURE: u8 = 0x20;

/// What sets the three timers apart.
pub struct Model {
    pub max: u16,
    /// For each clock select from 1 on, the power of two that it divides by. Any after these count
    /// the edges of `clock_pin`.
    prescalers: &'static [u8],
    clock_pin: u8,
    output_pins: [u8; 2],
    /// The flags, in the order of their vectors.
    vectors: &'static [u8],
}

pub const MODELS: [Model; 3] = [
    Model {
        max: 0xFF,
        prescalers: &[0, 3, 6, 8, 10],
        clock_pin: 4,
        output_pins: [6, 5],
        vectors: &[MATCH_A, MATCH_B, OVERFLOW],
    },
    Model {
        max: 0xFFFF,
        prescalers: &[0, 3, 6, 8, 10],
        clock_pin: 5,
        output_pins: [9, 10],
        vectors: &[CAPTURE, MATCH_A, MATCH_B, OVERFLOW],
    },
    Model {
        max: 0xFF,
        prescalers: &[0, 3, 5, 6, 7, 8, 10],
        clock_pin: 0,
        output_pins: [11, 3],
        vectors: &[MATCH_A, MATCH_B, OVERFLOW],
    },
];

const CAPTURE_PIN: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// The normal mode, and CTC.
    Plain,
    Fast,
    PhaseCorrect,
    FrequencyCorrect,
}

#[derive(Clone, Copy, PartialEq)]
enum Top {
    Fixed(u16),
    CompareA,
    Capture,
}

#[derive(Clone)]
pub struct Timer {
    pub model: &'static Model,
    /// TCCRnA and TCCRnB, and what they select.
    pub control: [u8; 2],
    shape: Shape,
    top: Top,
    prescaler: Option<u8>,
    pub enabled: u8,
    pub flags: u8,
    pub count: u16,
    is_falling: bool,
    /// OCRnA and OCRnB as written, and as in use.
    pub buffers: [u16; 2],
    compares: [u16; 2],
    pub capture: u16,
    outputs: [bool; 2],
    /// A write to the counter hides a match on the next tick.
    is_match_blocked: bool,
    /// Whether the program has shown an interest in the capture pin.
    pub is_capturing: bool,
    pub is_clocked: bool,
    /// Whether the prescaler is held in reset, and when it last left that.
    pub is_held: bool,
    pub origin: u64,
    updated_at: u64,
    /// The ticks from `updated_at` in which it does nothing but count, if that is known.
    quiet: u64,
}

impl Timer {
    pub fn new(model: &'static Model, now: u64) -> Timer {
        Timer {
            model,
            control: [0; 2],
            shape: Shape::Plain,
            top: Top::Fixed(model.max),
            prescaler: None,
            enabled: 0,
            flags: 0,
            count: 0,
            is_falling: false,
            buffers: [0; 2],
            compares: [0; 2],
            capture: 0,
            outputs: [false; 2],
            is_match_blocked: false,
            is_capturing: false,
            is_clocked: true,
            is_held: false,
            origin: now,
            updated_at: now,
            quiet: 0,
        }
    }

    pub fn set_control(&mut self, index: usize, byte: u8) {
        use Shape::*;

        self.control[index] = byte;
        let [a, b] = self.control;
        let bits = Top::Fixed((0x80 << (a & 3)) - 1);
        (self.shape, self.top) = match (self.model.max, a & 3 | b >> 1 & 0x0C) {
            (0xFF, 1) => (PhaseCorrect, Top::Fixed(0xFF)),
            (0xFF, 2) | (0xFFFF, 4) => (Plain, Top::CompareA),
            (0xFF, 3) => (Fast, Top::Fixed(0xFF)),
            (0xFF, 5) | (0xFFFF, 11) => (PhaseCorrect, Top::CompareA),
            (0xFF, 7) | (0xFFFF, 15) => (Fast, Top::CompareA),
            (0xFFFF, 1..=3) => (PhaseCorrect, bits),
            (0xFFFF, 5..=7) => (Fast, bits),
            (0xFFFF, 8) => (FrequencyCorrect, Top::Capture),
            (0xFFFF, 9) => (FrequencyCorrect, Top::CompareA),
            (0xFFFF, 10) => (PhaseCorrect, Top::Capture),
            (0xFFFF, 12) => (Plain, Top::Capture),
            (0xFFFF, 14) => (Fast, Top::Capture),
            // Programs pass through the reserved modes between their two writes.
            (max, _) => (Plain, Top::Fixed(max)),
        };
        let select = usize::from(b & 7).wrapping_sub(1);
        self.prescaler = self.model.prescalers.get(select).copied();
        self.is_falling &= self.is_dual_slope();
        self.settle();
    }

    pub fn set_count(&mut self, count: u16) {
        self.count = count;
        self.is_match_blocked = true;
        self.settle();
    }

    pub fn set_compare(&mut self, channel: usize, value: u16) {
        // A fixed top masks the bits above it, so analogWrite(9, 300) gives 44.
        self.buffers[channel] = match self.top {
            Top::Fixed(top) => value & top,
            _ => value,
        };
        self.settle();
    }

    pub fn set_capture(&mut self, value: u16) {
        self.capture = value;
        self.settle();
    }

    /// FOCnA and FOCnB, in bits 7 and 6.
    pub fn force(&mut self, byte: u8) {
        for channel in 0..2 {
            if byte & 0x80 >> channel != 0 && self.shape == Shape::Plain {
                self.act_on_match(channel);
            }
        }
    }

    /// Counts the ticks up to `now`.
    #[inline(always)]
    pub fn update(&mut self, now: u64) {
        let since = std::mem::replace(&mut self.updated_at, now);
        if let Some(shift) = self.running_prescaler() {
            self.advance(((now - self.origin) >> shift) - ((since - self.origin) >> shift));
        }
    }

    /// The next cycle at which it may ask for an interrupt or move a pin. `wanted` names flags that
    /// another unit waits for.
    pub fn due(&self, wanted: u8) -> u64 {
        let is_watched = (self.enabled | wanted) & !self.flags != 0 || self.control[0] & 0xF0 != 0;
        match self.running_prescaler() {
            Some(shift) if is_watched => {
                let ticks = (self.updated_at - self.origin) >> shift;
                self.origin + ((ticks + self.quiet + 1) << shift)
            }
            _ => NEVER,
        }
    }

    pub fn is_watching(&self) -> bool {
        self.is_capturing || self.counts_edges()
    }

    pub fn see(&mut self, now: u64, levels: u32, changed: u32) {
        let has_edge =
            |pin: u8, rising: bool| changed & 1 << pin != 0 && (levels & 1 << pin != 0) == rising;
        if !self.is_clocked {
            return;
        }
        if self.counts_edges() && has_edge(self.model.clock_pin, self.control[1] & 1 != 0) {
            self.advance(1);
        }
        let can_capture = self.is_capturing && self.top != Top::Capture;
        if can_capture && has_edge(CAPTURE_PIN, self.control[1] & 0x40 != 0) {
            self.update(now);
            self.capture = self.count;
            self.flags |= CAPTURE;
        }
    }

    pub fn override_pins(&self, overrides: &mut Overrides) {
        for channel in 0..2 {
            if self.output_mode(channel) != 0 {
                overrides.take(self.model.output_pins[channel], self.outputs[channel]);
            }
        }
    }

    /// A bit for each of its vectors.
    pub fn requests(&self) -> u8 {
        let raised = self.flags & self.enabled;
        if raised == 0 {
            return 0;
        }
        let vectors = self.model.vectors.iter().rev();
        vectors.fold(0, |bits, flag| bits << 1 | u8::from(raised & flag != 0))
    }

    pub fn acknowledge(&mut self, now: u64, index: u32) {
        self.update(now);
        self.flags &= !self.model.vectors[index as usize];
    }

    fn running_prescaler(&self) -> Option<u8> {
        self.prescaler
            .filter(|&shift| self.is_clocked && (shift == 0 || !self.is_held))
    }

    fn counts_edges(&self) -> bool {
        self.prescaler.is_none() && self.control[1] & 7 != 0
    }

    fn is_dual_slope(&self) -> bool {
        matches!(self.shape, Shape::PhaseCorrect | Shape::FrequencyCorrect)
    }

    fn top(&self) -> u16 {
        match self.top {
            Top::Fixed(top) => top,
            Top::CompareA => self.compares[0],
            Top::Capture => self.capture,
        }
    }

    /// COMnx: 0 for no output, then toggle, clear and set. Few PWM modes can toggle, and on A only.
    fn output_mode(&self, channel: usize) -> u8 {
        let can_toggle = match (self.shape, self.top) {
            (Shape::Plain, _) => true,
            (_, Top::CompareA) | (Shape::Fast, Top::Capture) => channel == 0,
            _ => false,
        };
        match self.control[0] >> (6 - 2 * channel) & 3 {
            1 if !can_toggle => 0,
            mode => mode,
        }
    }

    /// Works out how far it is to the next count at which something happens.
    fn settle(&mut self) {
        if self.shape == Shape::Plain {
            self.compares = self.buffers;
        }
        let ([a, b], count) = (self.compares, self.count);
        let distance = |mark: u16| match self.is_falling {
            true => count.checked_sub(mark),
            false => mark.checked_sub(count),
        };
        let marks = [
            0,
            u16::from(self.is_falling),
            a,
            b,
            self.top(),
            self.model.max,
        ];
        let nearest = marks.into_iter().filter_map(distance).min();
        self.quiet = match nearest {
            Some(ticks) if !self.is_match_blocked => ticks.into(),
            _ => 0,
        };
    }

    #[inline(always)]
    fn advance(&mut self, ticks: u64) {
        if ticks <= self.quiet {
            self.count_quietly(ticks);
        } else {
            self.advance_past_marks(ticks);
        }
    }

    #[inline(always)]
    fn count_quietly(&mut self, ticks: u64) {
        self.quiet -= ticks;
        match self.is_falling {
            true => self.count -= ticks as u16,
            false => self.count += ticks as u16,
        }
    }

    fn advance_past_marks(&mut self, mut ticks: u64) {
        let mut rounds = 0;
        while ticks > self.quiet {
            ticks -= self.quiet + 1;
            self.count_quietly(self.quiet);
            self.tick();
            self.settle();
            rounds += u8::from(self.count == 0);
            // By now the buffers are in use and every flag is set, so more periods add nothing.
            if rounds == 3 {
                let top = u64::from(self.top());
                let period = if self.is_dual_slope() {
                    2 * top
                } else {
                    top + 1
                };
                ticks %= period.max(1);
                rounds = 0;
            }
        }
        self.count_quietly(ticks);
    }

    /// A match takes effect on the tick that leaves its count.
    fn tick(&mut self) {
        let (count, top) = (self.count, self.top());
        let is_blocked = std::mem::take(&mut self.is_match_blocked);
        // A top that a register holds is found by a match, so it can be missed.
        let is_at_top = count == top && (!is_blocked || matches!(self.top, Top::Fixed(_)));
        if self.is_dual_slope() {
            self.is_falling = count != 0 && (self.is_falling || is_at_top);
        }
        for channel in 0..2 {
            if count == self.compares[channel] && !is_blocked {
                self.flags |= MATCH_A << channel;
                self.act_on_match(channel);
            }
        }
        if is_at_top && self.top == Top::Capture {
            self.flags |= CAPTURE;
        }
        self.count = match self.is_falling {
            true => count - 1,
            false if is_at_top => 0,
            false => count.wrapping_add(1) & self.model.max,
        };
        let has_overflowed = match self.shape {
            Shape::Plain => count == self.model.max,
            _ => self.count == 0,
        };
        if has_overflowed {
            self.flags |= OVERFLOW;
        }
        match self.shape {
            Shape::Fast if self.count == 0 => self.start_period(|_| Some(true)),
            // A pulse is centred on the bottom, even if its width has just changed.
            Shape::PhaseCorrect if is_at_top => {
                self.start_period(|compare| (compare <= top).then_some(compare == top));
            }
            Shape::FrequencyCorrect if self.count == 0 => self.compares = self.buffers,
            _ => {}
        }
    }

    /// Takes up the buffers. `level` gives what a non-inverted PWM output becomes.
    fn start_period(&mut self, level: impl Fn(u16) -> Option<bool>) {
        self.compares = self.buffers;
        for channel in 0..2 {
            let mode = self.output_mode(channel);
            if let (2.., Some(level)) = (mode, level(self.compares[channel])) {
                self.outputs[channel] = level != (mode == 3);
            }
        }
    }

    fn act_on_match(&mut self, channel: usize) {
        match self.output_mode(channel) {
            0 => {}
            1 => self.outputs[channel] ^= true,
            mode => self.outputs[channel] = (mode == 3) != self.is_falling,
        }
    }
}
