//! From the I2C bus, or from the LCD's own pins, to the emulated LCD.

use std::time::Duration;

use gridbox_config::Config;
use gridbox_drivers::lcd::glyph_letter;
use gridbox_emulators::{Action, Lcd, LcdCell, LcdPins, Violation};

use super::i2c::I2cReader;
use super::signals::Signal::{E, Rs, Rw};
use super::signals::{LCD_PINS, LOW_DATA, Signals};
use crate::kit::GLYPH_MARKS;
use crate::kit::Kit;

/// What pins that nothing drives yet look like.
const ALL_HIGH: u8 = 0xFF;

pub struct LcdFeed {
    lcd: Lcd,
    /// `None` if the capture has the LCD's own pins.
    i2c: Option<I2cReader>,
    pins: LcdPins,
    /// The data lines that the capture lacks. The chip pulls them up.
    loose_lines: u8,
    is_four_bit: bool,
    /// Characters have come in eight-bit mode, of which the capture has half, and no Clear since.
    is_unreadable: bool,
    was_unreadable: bool,
    /// The last four nibbles of commands, up to where the LCD takes to four-bit mode.
    start_up: [u8; 4],
    is_crossed: bool,
    defined_glyphs: [bool; 8],
    was_written_to: bool,
    has_shown_text: bool,
    is_off_glass: bool,
    has_written_off_glass: bool,
    has_scrolled: bool,
}

impl LcdFeed {
    pub fn new(config: &Config, found: Signals, is_running: bool) -> LcdFeed {
        let (lcd, has_four_lines) = (Kit::virtual_time(config).lcd, !found.has_all(LOW_DATA));
        lcd.blank_glyphs();
        lcd.take_events();
        if is_running {
            lcd.skip_start_up(has_four_lines);
        }
        LcdFeed {
            lcd,
            i2c: (!found.has_all(LCD_PINS)).then(|| I2cReader::new(config.lcd_addresses())),
            pins: LcdPins::default(),
            loose_lines: if has_four_lines { 0xF } else { 0 },
            is_four_bit: is_running && has_four_lines,
            is_unreadable: false,
            was_unreadable: false,
            start_up: [0; 4],
            is_crossed: false,
            defined_glyphs: [false; 8],
            was_written_to: false,
            has_shown_text: false,
            is_off_glass: false,
            has_written_off_glass: false,
            has_scrolled: false,
        }
    }

    /// Whether the LCD carried out an instruction, and the rules that were broken.
    pub fn sample(
        &mut self,
        at: Duration,
        before: Signals,
        now: Signals,
    ) -> (bool, Vec<Violation>) {
        let is_written = match &mut self.i2c {
            Some(bus) => (bus.sample(before, now))
                .map(|(byte, is_first)| self.lcd.receive(at, byte, is_first))
                .is_some(),
            None => self.set_pins(at, now),
        };
        if !is_written {
            return (false, Vec::new());
        }
        let (events, mut broken) = (self.lcd.take_events(), self.lcd.take_violations());
        events.iter().for_each(|event| self.note(event.action));
        // Nothing is known of the pins before the capture, so the first byte breaks no rule.
        if !std::mem::replace(&mut self.was_written_to, true) || self.is_unreadable {
            broken.clear();
        }
        (!events.is_empty(), broken)
    }

    /// The glass, with each custom glyph as the letter that it draws or else as its mark.
    pub fn cells(&mut self) -> Vec<Vec<LcdCell>> {
        let mut cells = self.lcd.cells();
        for cell in cells.iter_mut().flatten() {
            match cell.glyph.map(usize::from) {
                _ if self.is_unreadable => *cell = LcdCell::default(),
                Some(glyph) if !self.defined_glyphs[glyph] => cell.letter = GLYPH_MARKS[glyph],
                Some(glyph) if cell.letter == char::REPLACEMENT_CHARACTER => {
                    cell.letter = glyph_letter(cell.dots).unwrap_or(GLYPH_MARKS[glyph]);
                }
                _ => {}
            }
            self.has_shown_text |= cell.letter != ' ';
        }
        cells
    }

    /// Why some or all of what was sent has not been shown.
    pub fn remark(&self) -> Option<String> {
        let remark = if self.is_crossed {
            "the LCD's start-up is on the wrong data lines, so nothing is shown; \
             check which wires are d4 to d7"
        } else if self.was_unreadable && self.i2c.is_some() {
            "characters reached the LCD before it was set up, and are not shown; check \
             lcd.backpack in the config, or if it was started before the capture, add --running"
        } else if self.was_unreadable {
            "characters reached the LCD in 8-bit mode, and are not shown; name all eight data \
             lines with --signal, or if it was started before the capture, add --running"
        } else if self.was_written_to && !self.has_shown_text {
            "the LCD was written to but showed nothing; check which wire is which, \
             or if it was started before the capture, add --running"
        } else if self.has_written_off_glass && !self.has_scrolled {
            "some text was written off the screen; if the LCD is larger, set lcd.size in the config"
        } else {
            return self.i2c.as_ref()?.why_unreached();
        };
        Some(remark.into())
    }

    /// True if a pin has changed.
    fn set_pins(&mut self, at: Duration, now: Signals) -> bool {
        let pins = LcdPins {
            register_select: now.has(Rs),
            read: now.has(Rw),
            enable: now.has(E),
            data: now.data() | self.loose_lines,
        };
        let before = std::mem::replace(&mut self.pins, pins);
        if before.enable && !pins.enable && !before.register_select && self.is_halved() {
            self.start_up.rotate_left(1);
            self.start_up[3] = before.data >> 4;
            self.is_crossed |= is_crossed(self.start_up);
        }
        if self.is_crossed {
            return false;
        }
        if before.enable != pins.enable {
            // One sample does not tell which pin moved first, so the order that is right is assumed.
            let mut between = if before.enable { before } else { pins };
            between.enable = false;
            self.lcd.set_pins(at, between);
        }
        self.lcd.set_pins(at, pins);
        // Pins that are merely low at the start are no write.
        before.enable || pins.enable
    }

    /// Whether the LCD listens on eight lines, of which the capture has four.
    fn is_halved(&self) -> bool {
        self.loose_lines != 0 && !self.is_four_bit
    }

    fn note(&mut self, action: Action) {
        match action {
            Action::Write { code, .. } if self.is_halved() && code != ALL_HIGH => {
                (self.is_unreadable, self.was_unreadable) = (true, true);
            }
            Action::Write { letter, .. } => {
                self.has_written_off_glass |= self.is_off_glass && letter != ' '
            }
            Action::Clear => (self.is_unreadable, self.is_off_glass) = (false, false),
            Action::Interface { bits, .. } => self.is_four_bit = bits == 4,
            Action::GlyphRow { glyph, .. } => self.defined_glyphs[usize::from(glyph)] = true,
            Action::SeekOffGlass { .. } => self.is_off_glass = true,
            Action::Seek { .. } | Action::Home => self.is_off_glass = false,
            Action::Scroll { .. } | Action::Direction { scrolls: true, .. } => {
                self.has_scrolled = true
            }
            _ => {}
        }
    }
}

/// Whether these are the nibbles 3, 3, 3 and 2 of Figure 24, with their bits in another order.
fn is_crossed(nibbles @ [first, .., last]: [u8; 4]) -> bool {
    let is_alike = first.count_ones() == 2 && last.count_ones() == 1 && first & last != 0;
    is_alike && nibbles[..3] == [first; 3] && (first, last) != (3, 2)
}
