//! `hd44780-driver` as a command encoder.
//!
//! On a real bus the crate sleeps 2 ms a nibble and discards every error. So it gets a recorder
//! for a bus and a delay that does nothing, and the nibbles that it strobes are sent by `port`.

use std::convert::Infallible;
use std::sync::mpsc;

use embedded_hal_02::blocking::delay::{DelayMs, DelayUs};
use embedded_hal_02::blocking::i2c;
use hd44780_driver::bus::{DataBus, I2CBus};
use hd44780_driver::entry_mode::CursorMode;
use hd44780_driver::{Cursor, CursorBlink, Display, DisplayMode, HD44780};

use crate::drivers::BusError;

// The crate's fixed pin map.
const REGISTER_SELECT: u8 = 0x01;
const ENABLE: u8 = 0x04;
// Datasheet table 6. The crate has no call for these two.
const FOUR_BITS_TWO_LINES: u8 = 0x28;
const SET_CGRAM_ADDRESS: u8 = 0x40;

#[derive(Clone, Copy)]
pub enum Instruction {
    FourBitsTwoLines,
    LeftToRight,
    Clear,
    Home,
    Display {
        on: bool,
        underline: bool,
    },
    /// What is written next goes to this address of the display's memory.
    Seek(u8),
    /// What is written next goes to this glyph's rows.
    SeekGlyph(u8),
    Write(u8),
}

#[derive(Clone, Copy)]
pub struct Nibble {
    pub value: u8,
    pub is_data: bool,
}

pub struct Encoder {
    lcd: HD44780<I2CBus<Recorder>>,
    raw: I2CBus<Recorder>,
    tape: mpsc::Receiver<Nibble>,
    /// How the crate starts a chip: the nibbles 3, 3, 3 and 2 of the datasheet's figure 24.
    pub wake_up: Vec<Nibble>,
}

#[derive(Clone)]
struct Recorder(mpsc::Sender<Nibble>);

struct NoDelay;

impl Encoder {
    pub fn new() -> Result<Encoder, BusError> {
        let (sender, tape) = mpsc::channel();
        let recorder = Recorder(sender);
        let lcd = HD44780::new_i2c(recorder.clone(), 0, &mut NoDelay)?;
        let mut wake_up: Vec<Nibble> = tape.try_iter().collect();
        // The rest of its start-up would show a cursor on the old screen.
        wake_up.truncate(4);
        Ok(Encoder {
            lcd,
            raw: I2CBus::new(recorder, 0),
            tape,
            wake_up,
        })
    }

    pub fn encode(&mut self, instruction: Instruction) -> Result<Vec<Nibble>, BusError> {
        let (lcd, delay) = (&mut self.lcd, &mut NoDelay);
        match instruction {
            Instruction::FourBitsTwoLines => self.raw.write(FOUR_BITS_TWO_LINES, false, delay),
            Instruction::LeftToRight => lcd.set_cursor_mode(CursorMode::Increment, delay),
            Instruction::Clear => lcd.clear(delay),
            Instruction::Home => lcd.reset(delay),
            Instruction::Display { on, underline } => {
                let mode = DisplayMode {
                    display: if on { Display::On } else { Display::Off },
                    cursor_visibility: match underline {
                        true => Cursor::Visible,
                        false => Cursor::Invisible,
                    },
                    cursor_blink: CursorBlink::Off,
                };
                lcd.set_display_mode(mode, delay)
            }
            Instruction::Seek(address) => lcd.set_cursor_pos(address, delay),
            Instruction::SeekGlyph(slot) => {
                self.raw.write(SET_CGRAM_ADDRESS | slot << 3, false, delay)
            }
            Instruction::Write(byte) => lcd.write_byte(byte, delay),
        }?;
        Ok(self.tape.try_iter().collect())
    }
}

impl From<hd44780_driver::error::Error> for BusError {
    fn from(_: hd44780_driver::error::Error) -> BusError {
        BusError::new("hd44780-driver refused an instruction")
    }
}

impl i2c::Write for Recorder {
    type Error = Infallible;

    fn write(&mut self, _address: u8, bytes: &[u8]) -> Result<(), Infallible> {
        for byte in bytes.iter().filter(|&byte| byte & ENABLE != 0) {
            // The receiver lives as long as this does.
            let _ = self.0.send(Nibble {
                value: byte >> 4,
                is_data: byte & REGISTER_SELECT != 0,
            });
        }
        Ok(())
    }
}

impl DelayUs<u16> for NoDelay {
    fn delay_us(&mut self, _: u16) {}
}

impl DelayMs<u8> for NoDelay {
    fn delay_ms(&mut self, _: u8) {}
}
