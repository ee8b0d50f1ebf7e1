//! A MAX7219 and its 8x8 LEDs, after the Maxim datasheet.

use super::findings::Findings;
use crate::config;
use crate::panel::{Dice, Moment};

const FASTEST_CLOCK_HZ: u32 = 10_000_000;
// Table 2. Registers 1 to 8 hold the digits.
const DECODE_MODE: usize = 0x9;
const INTENSITY: usize = 0xA;
const SCAN_LIMIT: usize = 0xB;
const SHUTDOWN: usize = 0xC;
const DISPLAY_TEST: usize = 0xF;
/// Table 5: the segments of 0 to 9, `-`, E, H, L, P and blank.
const CODE_B: [u8; 16] = [
    0x7E, 0x30, 0x6D, 0x79, 0x33, 0x5B, 0x5F, 0x70, 0x7F, 0x7B, 0x01, 0x4F, 0x37, 0x0E, 0x67, 0x00,
];

pub struct Max7219 {
    registers: [u8; 16],
    shift_register: u16,
    quarter_turns: u8,
    mirror: bool,
    pub plugged: bool,
    pub findings: Findings,
}

impl Max7219 {
    /// A module mounted so that the settings in `mounting` are the right ones.
    pub fn new(mounting: &config::Matrix, dice: &mut Dice) -> Max7219 {
        let mut chip = Max7219 {
            registers: [0; 16],
            shift_register: 0,
            quarter_turns: mounting.quarter_turns,
            mirror: mounting.mirror,
            plugged: true,
            findings: Findings::default(),
        };
        chip.power_on(dice);
        chip
    }

    /// The control registers start clear, so the chip is shut down. The digits are anything.
    pub fn power_on(&mut self, dice: &mut Dice) {
        self.scramble(dice);
        self.registers[DECODE_MODE..].fill(0);
    }

    pub fn scramble(&mut self, dice: &mut Dice) {
        self.registers.fill_with(|| dice.below(256) as u8);
    }

    /// Takes the bytes sent during one chip select, and latches as it rises.
    pub fn receive(&mut self, at: Moment, bytes: &[u8], clock_hz: u32) {
        if clock_hz > FASTEST_CLOCK_HZ {
            let rule = "matrix: the SPI clock is over 10 MHz";
            return self.findings.report(at, rule);
        }
        if bytes.len() != 2 {
            let rule = "matrix: chip select rose after other than 16 bits";
            self.findings.report(at, rule);
        }
        for &byte in bytes {
            self.shift_register = self.shift_register << 8 | u16::from(byte);
        }
        let [address, data] = self.shift_register.to_be_bytes();
        self.registers[usize::from(address & 0xF)] = data;
    }

    pub fn intensity(&self) -> u8 {
        match self.is_testing() {
            true => 15,
            false => self.registers[INTENSITY] & 0xF,
        }
    }

    pub fn leds(&self) -> [[bool; 8]; 8] {
        let mut seen = [[false; 8]; 8];
        for digit in 0..8 {
            let segments = self.segments(digit);
            for segment in 0..8 {
                let (mut down, mut across) = (digit, segment);
                // The module is turned against the picture, anticlockwise.
                for _ in 0..self.quarter_turns {
                    (down, across) = (7 - across, down);
                }
                let across = if self.mirror { 7 - across } else { across };
                seen[down][across] = self.plugged && segments & 0x80 >> segment != 0;
            }
        }
        seen
    }

    fn is_testing(&self) -> bool {
        self.registers[DISPLAY_TEST] & 1 == 1
    }

    fn segments(&self, digit: usize) -> u8 {
        let data = self.registers[digit + 1];
        let scanned = digit <= usize::from(self.registers[SCAN_LIMIT] & 7);
        if self.is_testing() {
            0xFF
        } else if self.registers[SHUTDOWN] & 1 == 0 || !scanned {
            0
        } else if self.registers[DECODE_MODE] >> digit & 1 == 1 {
            data & 0x80 | CODE_B[usize::from(data & 0xF)]
        } else {
            data
        }
    }
}
