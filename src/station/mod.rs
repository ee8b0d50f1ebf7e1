//! A box among its peers.

use crate::console::{self, Console};
use crate::panel::{Frame, Health, Moment, PanelId, Part, Press};

/// One connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u64);

pub enum LinkEvent {}

pub enum Input {
    /// From this box's own keypad.
    Key(Press),
    /// The time given by [`Station::deadline`] has come.
    Tick,
    /// A part's health has changed.
    Health(Part, Health),
    Link(LinkId, LinkEvent),
    /// Thoughts, news from the store and stated deals.
    Console(console::Input),
}

pub enum LinkEffect {}

pub enum Effect {
    Console(console::Effect),
    Link(LinkId, LinkEffect),
}

pub struct Station(Option<Console>);

impl Station {
    pub fn host(console: Console) -> Station {
        Station(Some(console))
    }

    /// Player two's panel. `options` give the language and idle times for when no host answers.
    pub fn guest(_options: &console::Options, _now: Moment) -> Station {
        Station(None)
    }

    pub fn handle(&mut self, now: Moment, input: Input) -> Vec<Effect> {
        let input = match input {
            Input::Key(press) => console::Input::Key(PanelId::Host, press),
            Input::Health(part, health) => console::Input::Part {
                part,
                working: health.fault.is_none(),
            },
            Input::Console(input) => input,
            Input::Tick | Input::Link(..) => console::Input::Tick,
        };
        self.0
            .as_mut()
            .map(|console| console.handle(now, input))
            .unwrap_or_default()
            .into_iter()
            .map(Effect::Console)
            .collect()
    }

    /// What this box's own displays should show.
    pub fn frame(&self) -> Frame {
        self.0
            .as_ref()
            .map_or(Frame::DARK, |console| console.frame(PanelId::Host))
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.0.as_ref().and_then(Console::deadline)
    }
}
