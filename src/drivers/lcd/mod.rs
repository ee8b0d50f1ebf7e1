//! The 16x2 LCD behind a PCF8574. Only cells that change are sent, in one I2C write.
//!
//! Nothing is read back from the HD44780, since many backpacks cannot. Instead a repair rewrites
//! everything every few seconds, in short pieces that give way to a fresh frame.

mod charset;
mod controller;
mod encoder;
mod glyphs;
mod port;

use std::fmt::Display;
use std::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::I2c;

use super::BusError;
use crate::config;
use crate::panel::{Frame, LCD_COLUMNS, LCD_ROWS, Moment};
use charset::GLYPH_SLOTS;
#[cfg(test)]
pub use charset::{can_show, glyphs_needed};
use controller::Controller;
use encoder::Instruction;
pub use glyphs::glyph_letter;
use port::Port;
pub use port::{probe, scan_addresses};

/// A PCF8574 and a PCF8574A with their jumpers open.
pub const USUAL_ADDRESSES: [u8; 2] = [0x27, 0x3F];
const LINE_ADDRESSES: [u8; LCD_ROWS] = [0x00, 0x40];
const REPAIR_PERIOD: Duration = Duration::from_secs(3);
/// The underline is away while a piece is written. Spread out, its absences are too short for
/// the liquid crystal to follow.
const REST_WITH_UNDERLINE: Duration = Duration::from_millis(100);
const REST: Duration = Duration::from_millis(1);
/// How long fresh frames may keep a repair waiting.
const LONGEST_DELAY: Duration = Duration::from_millis(500);

pub struct Lcd<I, D> {
    chip: Controller<I, D>,
    codes: [[u8; LCD_COLUMNS]; LCD_ROWS],
    slots: [Option<char>; GLYPH_SLOTS],
    /// Whether the display is on, and whether it shows its cursor. `None` if in doubt.
    mode: Option<(bool, bool)>,
    /// Where the next character would go, if that is known.
    address: Option<u8>,
    /// When the next repair begins. `None` while the screen is dark.
    repair_at: Option<Moment>,
    slept: bool,
    /// What is left of the repair under way, last piece first.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
enum Piece {
    Glyph(usize),
    Line(usize),
}

impl<I: I2c<Error: Display>, D: DelayNs> Lcd<I, D> {
    /// Starts the chip and leaves it dark. `just_powered` allows for one that has only just been
    /// plugged in.
    pub fn start(
        i2c: I,
        delay: D,
        address: u8,
        config: &config::Lcd,
        just_powered: bool,
    ) -> Result<Self, BusError> {
        let port = Port::open(i2c, address, config)?;
        Ok(Lcd {
            chip: Controller::start(port, delay, just_powered)?,
            codes: [[b' '; LCD_COLUMNS]; LCD_ROWS],
            slots: [None; GLYPH_SLOTS],
            mode: Some((false, false)),
            address: None,
            repair_at: None,
            slept: false,
            pieces: Vec::new(),
        })
    }

    /// Shows what has changed, or else does one piece of repair. Returns when more is due.
    pub fn step(&mut self, now: Moment, frame: &Frame) -> Result<Option<Moment>, BusError> {
        if !frame.awake {
            return self.darken().map(|()| None);
        }
        // Anything may have happened to the chip in the dark.
        let first_repair = if self.slept { now } else { now + REPAIR_PERIOD };
        let mut repair_at = *self.repair_at.get_or_insert(first_repair);
        let changed = self.draw(frame)? || !self.chip.port.backlight;
        if !changed || now >= repair_at + LONGEST_DELAY {
            if let Some(piece) = self.pieces.pop() {
                self.rewrite(piece)?;
            } else if now >= repair_at {
                self.begin_repair()?;
            }
            if now >= repair_at && self.pieces.is_empty() {
                repair_at = (repair_at + REPAIR_PERIOD).max(now + REPAIR_PERIOD / 2);
                self.repair_at = Some(repair_at);
            }
        }
        self.finish(frame)?;
        let rest = frame.underline.map_or(REST, |_| REST_WITH_UNDERLINE);
        Ok(Some(repair_at.max(now + rest)))
    }

    /// Queues the glyphs and cells that differ, and says whether there were any.
    fn draw(&mut self, frame: &Frame) -> Result<bool, BusError> {
        let mut changed = self.load_glyphs(frame)?;
        for (row, line) in frame.lines.iter().enumerate() {
            for (column, &letter) in line.iter().enumerate() {
                let code = charset::code(letter, &self.slots);
                if std::mem::replace(&mut self.codes[row][column], code) != code {
                    self.write_cell(row, column)?;
                    changed = true;
                }
            }
        }
        Ok(changed)
    }

    fn load_glyphs(&mut self, frame: &Frame) -> Result<bool, BusError> {
        let mut wanted = charset::wanted_glyphs(frame);
        wanted.truncate(GLYPH_SLOTS);
        let mut loaded = false;
        for &letter in &wanted {
            if self.slots.contains(&Some(letter)) {
                continue;
            }
            // Rewriting a slot changes every cell that shows it, so take one that none does.
            let spare = (0..GLYPH_SLOTS)
                .filter(|&slot| self.slots[slot].is_none_or(|held| !wanted.contains(&held)))
                .min_by_key(|&slot| (self.shows(slot), self.slots[slot].is_some()));
            if let Some(slot) = spare {
                self.slots[slot] = Some(letter);
                self.rewrite(Piece::Glyph(slot))?;
                loaded = true;
            }
        }
        Ok(loaded)
    }

    fn shows(&self, slot: usize) -> bool {
        self.codes.as_flattened().contains(&(slot as u8))
    }

    fn begin_repair(&mut self) -> Result<(), BusError> {
        self.resynchronise()?;
        self.set_mode(true, false)?;
        // Nothing else undoes a shifted display.
        self.chip.send(Instruction::Home)?;
        self.pieces = (0..LCD_ROWS).rev().map(Piece::Line).collect();
        for slot in 0..GLYPH_SLOTS {
            if self.shows(slot) {
                self.pieces.push(Piece::Glyph(slot));
            } else {
                // It may be damaged too, and is cheaper to load again when it is next needed.
                self.slots[slot] = None;
            }
        }
        Ok(())
    }

    fn resynchronise(&mut self) -> Result<(), BusError> {
        (self.mode, self.address) = (None, None);
        self.chip.resynchronise()
    }

    fn rewrite(&mut self, piece: Piece) -> Result<(), BusError> {
        self.address = None;
        match piece {
            Piece::Line(row) => {
                (0..LCD_COLUMNS).try_for_each(|column| self.write_cell(row, column))
            }
            Piece::Glyph(slot) => {
                let Some(dots) = self.slots[slot].and_then(glyphs::dots_of) else {
                    return Ok(());
                };
                self.hide_underline()?;
                self.chip.send(Instruction::SeekGlyph(slot as u8))?;
                (dots.into_iter()).try_for_each(|row| self.chip.send(Instruction::Write(row)))
            }
        }
    }

    fn write_cell(&mut self, row: usize, column: usize) -> Result<(), BusError> {
        self.hide_underline()?;
        let address = self.seek(row, column)?;
        self.address = Some(address + 1);
        self.chip.send(Instruction::Write(self.codes[row][column]))
    }

    fn seek(&mut self, row: usize, column: usize) -> Result<u8, BusError> {
        let address = LINE_ADDRESSES[row] + column as u8;
        if self.address.replace(address) != Some(address) {
            self.chip.send(Instruction::Seek(address))?;
        }
        Ok(address)
    }

    /// The cursor follows every write, and would be seen to run along the line.
    fn hide_underline(&mut self) -> Result<(), BusError> {
        match self.mode {
            Some((on, true)) => self.set_mode(on, false),
            _ => Ok(()),
        }
    }

    fn set_mode(&mut self, on: bool, underline: bool) -> Result<(), BusError> {
        if self.mode.replace((on, underline)) != Some((on, underline)) {
            self.chip.port.backlight = on;
            self.chip.send(Instruction::Display { on, underline })?;
        }
        Ok(())
    }

    /// Lights the screen last, so that the one from before a sleep is never seen.
    fn finish(&mut self, frame: &Frame) -> Result<(), BusError> {
        let on_glass = |&(row, column): &(usize, usize)| row < LCD_ROWS && column < LCD_COLUMNS;
        let underline = frame.underline.filter(on_glass);
        if let Some((row, column)) = underline {
            self.seek(row, column)?;
        }
        self.set_mode(true, underline.is_some())?;
        self.chip.port.flush()
    }

    fn darken(&mut self) -> Result<(), BusError> {
        // No repair follows, so this one instruction must be understood.
        self.resynchronise()?;
        self.set_mode(false, false)?;
        (self.repair_at, self.slept) = (None, true);
        self.pieces.clear();
        self.chip.port.flush()
    }
}
