//! What a guest shows while it has no host. Left alone it dims, then sleeps.

use std::time::Duration;

use crate::console::Options;
use crate::panel::{Frame, Led, MATRIX_SIDE, Moment, earliest, lcd_line};
use crate::ui::{Language, Phrase};

/// Two boxes, and the cable between them.
const ICON: [&str; MATRIX_SIDE] = [
    "###.....", "#.#oo...", "###.o...", "....o...", "...o....", "...o.###", "...oo#.#", ".....###",
];

#[derive(Clone, Copy)]
pub enum Obstacle {
    NoAnswer,
    Taken,
    NotHost,
    OtherVersion,
}

pub struct Waiting {
    language: Language,
    brightness: u8,
    dim_after: Duration,
    sleep_after: Duration,
    obstacle: Obstacle,
    woken_at: Moment,
    idle_for: Duration,
}

impl Obstacle {
    fn lines(self) -> [Phrase; 2] {
        match self {
            Obstacle::NoAnswer => [
                Phrase::new("Looking for host", "Hôte introuvable", "Caut gazda"),
                Phrase::new("Check the cable", "Vérifie le câble", "Verifică cablul"),
            ],
            Obstacle::Taken => [
                Phrase::new("The host already", "L'hôte a déjà", "Gazda are deja"),
                Phrase::new("has a guest", "un invité", "un oaspete"),
            ],
            Obstacle::NotHost => [
                Phrase::new("The other box", "L'autre boîtier", "Cealaltă cutie"),
                Phrase::new("is not a host", "n'est pas l'hôte", "nu este gazdă"),
            ],
            Obstacle::OtherVersion => [
                Phrase::new("Versions differ", "Autre version", "Altă versiune"),
                Phrase::new("Update gridbox", "Mettre à jour", "Actualizează"),
            ],
        }
    }
}

impl Waiting {
    pub fn new(options: &Options, now: Moment) -> Waiting {
        Waiting {
            language: options.forced_language.unwrap_or(options.language),
            brightness: options.brightness,
            dim_after: options.dim_after,
            sleep_after: options.sleep_after,
            obstacle: Obstacle::NoAnswer,
            woken_at: now,
            idle_for: Duration::ZERO,
        }
    }

    pub fn explain(&mut self, obstacle: Obstacle) {
        self.obstacle = obstacle;
    }

    pub fn wake(&mut self, now: Moment) {
        self.woken_at = now;
        self.tick(now);
    }

    pub fn tick(&mut self, now: Moment) {
        self.idle_for = now.since(self.woken_at);
    }

    pub fn is_awake(&self) -> bool {
        self.idle_for < self.sleep_after
    }

    pub fn frame(&self) -> Frame {
        if !self.is_awake() {
            return Frame::DARK;
        }
        let mut leds = Frame::DARK.leds;
        for (led, symbol) in leds
            .as_flattened_mut()
            .iter_mut()
            .zip(ICON.concat().chars())
        {
            *led = Led::from_symbol(symbol).unwrap_or_default();
        }
        let dimmed = self.idle_for >= self.dim_after;
        Frame {
            leds,
            lines: self
                .obstacle
                .lines()
                .map(|line| lcd_line(line.of(self.language))),
            underline: None,
            brightness: if dimmed { 0 } else { self.brightness },
            awake: true,
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        let ahead = |after| (self.idle_for < after).then_some(self.woken_at + after);
        earliest([self.dim_after, self.sleep_after].map(ahead))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panel::LCD_COLUMNS;

    #[test]
    fn every_line_fits_in_every_language() {
        use Obstacle::*;
        let obstacles = [NoAnswer, Taken, NotHost, OtherVersion];
        for phrase in obstacles.into_iter().flat_map(Obstacle::lines) {
            for line in Language::ALL.map(|language| phrase.of(language)) {
                assert!(line.chars().count() <= LCD_COLUMNS, "{line}");
            }
        }
    }
}
