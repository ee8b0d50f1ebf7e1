//! What a sketch has done with its pins and buses, from which its mistakes can be told.

use std::cmp::Reverse;

use gridbox_avr::Drive;
use gridbox_config::Pin;

use super::pins::{self, Wiring};

/// Each `u32` has a bit for each pin.
#[derive(Default)]
pub struct Habits {
    pub outputs: u32,
    pub pulled_up: u32,
    /// The pins of the keys that have changed what the sketch read.
    pub felt: u32,
    /// The pins that floated while the sketch read any.
    pub floated: u32,
    /// How often each pin has been driven low.
    pub falls: [u64; pins::COUNT as usize],
    /// In the order in which each was first pulled up or driven low.
    order: Vec<Pin>,
    ordered: u32,
    /// A bit for each I2C address at which nothing answered.
    pub unanswered: u128,
    pub has_reached_backpack: bool,
    pub has_lit_backlight: bool,
    /// That of the SPI unit's latest byte.
    pub spi_mode: Option<u8>,
    pub has_begun_serial: bool,
}

impl Habits {
    #[inline]
    pub fn see(&mut self, before: Drive, drive: Drive) {
        let (pulled_up, fallen) = (drive.high & !drive.outputs, drive.low() & !before.low());
        self.outputs |= drive.outputs;
        self.pulled_up |= pulled_up;
        pins::each(fallen).for_each(|pin| self.falls[pin.line as usize] += 1);
        let new = (pulled_up | fallen) & !self.ordered;
        if new != 0 {
            self.order.extend(pins::each(new));
            self.ordered |= new;
        }
    }

    /// Of `among`, the pin that has been pulsed the most.
    pub fn busiest(&self, among: u32) -> Option<Pin> {
        pins::each(among).min_by_key(|pin| Reverse(self.falls[pin.line as usize]))
    }

    /// The pins that the sketch reads as a keypad's, and those that it pulses in turn. Sketches go
    /// through their lists of pins from the start, so these are in the order of the keys.
    pub fn scan(&self, wiring: Wiring) -> Option<[Vec<Pin>; 2]> {
        let free = !(wiring.backpack | wiring.lcd | wiring.matrix & !self.pulled_up);
        let falls = |pin: &Pin| self.falls[pin.line as usize];
        let pace = falls(&self.busiest(wiring.keypad)?);
        let is_pulsed = |pin: &Pin| pace > 2 && falls(pin).abs_diff(pace) <= pace / 2;
        let is_read = |pin: &Pin| (self.pulled_up & !self.outputs) >> pin.line & 1 == 1;
        let side = |is_of_it: &dyn Fn(&Pin) -> bool| {
            let mut side = self.order.clone();
            side.retain(|pin| is_of_it(pin) && free >> pin.line & 1 == 1);
            // A button or a blinking LED may be among them.
            if side.len() > 4 {
                side.retain(|pin| wiring.keypad >> pin.line & 1 == 1);
            }
            (2..=4).contains(&side.len()).then_some(side)
        };
        Some([side(&is_read)?, side(&is_pulsed)?])
    }
}
