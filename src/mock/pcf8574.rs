//! A PCF8574 backpack, after the NXP datasheet, and the LCD that is soldered to it.

use super::findings::Findings;
use super::hd44780::Hd44780;
use crate::config::{self, Backpack};
use crate::panel::{Dice, Moment};

/// The ways in which real modules and buses differ.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub bus_hz: u32,
    pub oscillator_khz: u32,
    /// The LCD's R/W pin is tied low instead of going to the backpack.
    pub write_only: bool,
    /// What D0 to D3 read as. Hitachi's chip pulls them up; a clone need not.
    pub loose_lines: u8,
}

/// The LCD's inputs.
#[derive(Clone, Copy)]
struct Signals {
    register_select: bool,
    read: bool,
    enable: bool,
    data: u8,
    backlight: bool,
}

pub struct Pcf8574 {
    pub variant: Variant,
    wiring: Backpack,
    address: u8,
    port: u8,
    plugged: bool,
    /// A call has failed since the unplugging, so the driver knows of it.
    missed: bool,
    /// It has reset behind the driver's back, and not been written to since. A sleeping driver's
    /// time to recover starts only when it wakes.
    reset_unseen: bool,
    pub loses_nibble: bool,
    pub lcd: Hd44780,
    pub findings: Findings,
}

impl Default for Variant {
    fn default() -> Self {
        Variant {
            bus_hz: 100_000,
            oscillator_khz: 270,
            write_only: false,
            loose_lines: 0xF,
        }
    }
}

impl Pcf8574 {
    /// A module that came on with the board, long before the program.
    pub fn new(config: &config::Lcd, variant: Variant, dice: &mut Dice) -> Pcf8574 {
        Pcf8574 {
            variant,
            wiring: config.backpack,
            address: config.address.unwrap_or(0x27),
            port: 0xFF,
            plugged: true,
            missed: false,
            reset_unseen: false,
            loses_nibble: false,
            lcd: Hd44780::new(variant.oscillator_khz, variant.loose_lines, None, dice),
            findings: Findings::default(),
        }
    }

    pub fn unplug(&mut self, now: Moment, dice: &mut Dice) {
        self.reset(now, dice);
        self.plugged = false;
    }

    pub fn plug(&mut self, now: Moment, dice: &mut Dice) {
        if !self.plugged {
            self.plugged = true;
            self.brown_out(now, dice);
        }
    }

    pub fn brown_out(&mut self, now: Moment, dice: &mut Dice) {
        self.reset_unseen = !self.missed;
        self.reset(now, dice);
    }

    fn reset(&mut self, now: Moment, dice: &mut Dice) {
        let (khz, loose_lines) = (self.variant.oscillator_khz, self.variant.loose_lines);
        self.lcd = Hd44780::new(khz, loose_lines, Some(now), dice);
        self.port = 0xFF;
    }

    pub fn acknowledges(&mut self, address: u8) -> bool {
        if address == self.address {
            self.missed = !self.plugged;
        }
        self.plugged && address == self.address
    }

    pub fn backlight(&self) -> bool {
        self.plugged && self.signals().backlight
    }

    /// The levels of the pins. The LCD's own answer to a read is not modelled.
    pub fn read(&self) -> u8 {
        self.port
    }

    /// All eight pins change together, as the byte is acknowledged.
    pub fn write(&mut self, at: Moment, byte: u8) {
        if std::mem::take(&mut self.reset_unseen) {
            self.findings.excuse(at);
        }
        let before = self.signals();
        self.port = byte;
        let after = self.signals();
        let steady = (before.register_select, before.read) == (after.register_select, after.read);
        if !steady && after.enable {
            let rule = "LCD set-up: RS or R/W changed with E rising or high";
            self.findings.report(at, rule);
        }
        if !before.enable && after.enable && !after.read && !self.lcd.begin_write(at) {
            self.findings.report(at, "LCD: written to while busy");
        }
        if before.enable && !after.enable {
            if !steady || (!before.read && before.data != after.data) {
                let rule = "LCD hold: RS, R/W or data changed with E falling";
                self.findings.report(at, rule);
            }
            self.end_strobe(at, before);
        }
    }

    fn end_strobe(&mut self, at: Moment, held: Signals) {
        if held.read {
            self.lcd.end_read();
        } else if std::mem::take(&mut self.loses_nibble) {
            self.findings.excuse(at);
        } else {
            self.lcd.latch(at, held.register_select, held.data);
        }
    }

    fn signals(&self) -> Signals {
        let pin = |number: u8| self.port >> number & 1 == 1;
        let (register_select, read, enable, data, backlight) = match self.wiring {
            Backpack::Common => (pin(0), pin(1), pin(2), self.port >> 4, pin(3)),
            Backpack::Lcm1602 => (pin(0), pin(1), pin(2), self.port >> 4, !pin(3)),
            Backpack::Mjkdz => (pin(6), pin(5), pin(4), self.port & 0xF, !pin(7)),
        };
        Signals {
            register_select,
            read: read && !self.variant.write_only,
            enable,
            data,
            backlight,
        }
    }
}
