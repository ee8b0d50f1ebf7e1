//! From the SPI bus to an emulated strip, whose length the capture itself tells.

use std::time::Duration;

use embedded_hal::spi::SpiDevice;
use gridbox_config::Config;
use gridbox_emulators::{Clock, Matrix, MatrixOptions, MatrixPins};

use super::signals::Signal::{Clk, Cs, Din};
use super::signals::Signals;

const LONGEST_STRIP: usize = 32;
const WORD_BITS: usize = 16;
/// Table 2 of the datasheet: every row is scanned, and the chip is not shut down.
const START_UP: [[u8; 2]; 2] = [[0x0B, 7], [0x0C, 1]];

pub struct MatrixFeed {
    pub matrix: Matrix,
    /// The config names this one, so the strip reaches at least as far.
    module: usize,
    bits: usize,
    /// How many writes have ended at each module.
    writes: [u64; LONGEST_STRIP],
    was_clocked: bool,
    has_shown_leds: bool,
}

impl MatrixFeed {
    pub fn new(config: &Config, is_running: bool) -> MatrixFeed {
        let mut options = MatrixOptions::default();
        (options.quarter_turns, options.mirror) =
            (config.matrix.quarter_turns, config.matrix.mirror);
        options.modules = LONGEST_STRIP as u8;
        let mut matrix = Matrix::new(&Clock::default(), &options);
        // Rows are random at power-on. Here they are blank, so that all that shows is from the capture.
        let blank_rows = (1..=8).map(|row| [row, 0]);
        let start_up = START_UP.into_iter().filter(|_| is_running);
        for word in blank_rows.chain(start_up).chain([[0, 0]]) {
            // The emulator fails only when it is read.
            let _ = matrix.write(&word.repeat(LONGEST_STRIP));
        }
        MatrixFeed {
            matrix,
            module: config.matrix.module.into(),
            bits: 0,
            writes: [0; LONGEST_STRIP],
            was_clocked: false,
            has_shown_leds: false,
        }
    }

    /// True if chip select rose. Until a whole byte has come, the wires may be the wrong ones, and
    /// nothing counts.
    pub fn sample(&mut self, at: Duration, before: Signals, now: Signals) -> bool {
        let pins = MatrixPins {
            data: now.has(Din),
            clock: now.has(Clk),
            load: now.has(Cs),
        };
        self.matrix.set_pins(at, pins);
        if before.has(Cs) && !pins.load {
            self.bits = 0;
        }
        if pins.clock && !before.has(Clk) {
            (self.bits, self.was_clocked) = (self.bits.saturating_add(1), true);
        }
        let latches = pins.load && !before.has(Cs);
        if latches && self.bits >= WORD_BITS / 2 {
            self.writes[(self.bits / WORD_BITS).clamp(1, LONGEST_STRIP) - 1] += 1;
        }
        latches && self.writes != [0; LONGEST_STRIP]
    }

    /// The LEDs of as many modules as most writes reach. Words that are pushed farther light
    /// modules that are not there.
    pub fn strip(&mut self) -> Vec<u64> {
        let usual = (0..LONGEST_STRIP).rev().max_by_key(|&end| self.writes[end]);
        let modules =
            (0..=usual.unwrap_or(0).max(self.module)).filter_map(|it| self.matrix.module(it));
        let leds = modules.map(|module| module.leds().into_iter().flatten());
        let strip =
            Vec::from_iter(leds.map(|leds| leds.fold(0, |bits, lit| bits << 1 | u64::from(lit))));
        self.has_shown_leds |= strip.iter().any(|&leds| leds != 0);
        strip
    }

    pub fn remark(&self) -> Option<String> {
        let remark = "the matrix was clocked but showed nothing; check which wire is which, \
                      or if it was started before the capture, add --running";
        (self.was_clocked && !self.has_shown_leds).then(|| remark.into())
    }
}
