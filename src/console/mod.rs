//! Everything a player sees, as a state machine with no clock, thread, file or device.

use std::time::Duration;

use crate::games::{HouseRules, Job, StatedDeal, Thought};
use crate::panel::{Frame, Key, Led, Moment, PanelId, Part, Press, lcd_line};
use crate::ui::Language;

/// The most that a save may hold.
pub const MAX_SAVE_BYTES: usize = 1 << 20;

/// What the config and the command line decide.
#[derive(Clone, Debug)]
pub struct Options {
    /// Until one is chosen on the settings screen.
    pub language: Language,
    /// From the command line: it outranks the stored choice.
    pub forced_language: Option<Language>,
    /// Until one is chosen on the settings screen.
    pub brightness: u8,
    pub dim_after: Duration,
    pub sleep_after: Duration,
    pub house_rules: HouseRules,
    /// False on the six-wire hook-up, which has the keys 1 to 9 alone.
    pub full_keypad: bool,
    pub can_power_off: bool,
    pub seed: u64,
}

pub enum Input {
    Key(PanelId, Press),
    /// The time given by [`Console::deadline`] has come.
    Tick,
    /// A part of this box has failed or come back.
    Part {
        part: Part,
        working: bool,
    },
    /// A second box has joined (true), or its link is lost (false).
    Guest(bool),
    Thought(Thought),
    Storage(Storage),
    /// The next game of this kind is dealt as stated, in place of at random.
    Deal(StatedDeal),
}

/// News from the store that the players should hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    DamagedSetAside,
    NewerSetAside,
    CannotSave,
}

pub enum Effect {
    /// Replace the save with this text. A later one supersedes any not yet written.
    Store(String),
    Think(Job),
    PowerOff,
}

/// Everything that outlives the process.
#[derive(Default)]
pub struct Saved(usize);

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it has format {0}, which only a newer gridbox reads")]
    Newer(u64),
}

impl Saved {
    pub fn parse(text: &str) -> Result<Saved, SaveError> {
        text.parse()
            .map(Saved)
            .map_err(|_| SaveError::Damaged("not a save".into()))
    }
}

pub struct Console(usize, u8);

impl Console {
    pub fn new(options: Options, _saved: Saved, _now: Moment) -> Console {
        Console(0, options.brightness)
    }

    pub fn handle(&mut self, _now: Moment, input: Input) -> Vec<Effect> {
        if let Input::Key(
            _,
            Press {
                key: Key::Eight, ..
            },
        ) = input
        {
            self.0 = (self.0 + 1) % 3;
        }
        Vec::new()
    }

    pub fn frame(&self, _panel: PanelId) -> Frame {
        let mut frame = Frame {
            awake: true,
            brightness: self.1,
            ..Frame::DARK
        };
        frame.lines[0] = lcd_line(["Battleship", "Morpion", "Dominoes"][self.0]);
        frame.leds[0][self.0] = Led::On;
        frame
    }

    pub fn deadline(&self) -> Option<Moment> {
        None
    }
}
