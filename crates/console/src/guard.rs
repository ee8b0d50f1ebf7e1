//! A press that was meant for one screen never reveals a secret or plays a move on the next.
//!
//! For a moment after a panel's screen changes, a press is *hasty*: any key if the game moved on by
//! itself or by an OK, and else the key that changed it. A hasty press that would reveal or play is
//! dropped. Any other still acts, so menus and cursors are as quick as ever.

use std::time::Duration;

use gridbox_panel::Moment;
use gridbox_sdk::{Key, Seat};

use super::seating::Stage;

/// Longer than a double press, and than it takes to stop a finger that is on its way.
pub const READING_TIME: Duration = Duration::from_millis(500);
/// The two taps of a double tap come within this time.
pub const DOUBLE_TAP_TIME: Duration = Duration::from_millis(300);

/// What tells a panel's screens apart. A cursor's step or a passing notice makes no new one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Screen {
    pub is_asleep: bool,
    pub pages: usize,
    pub turn: Option<Turn>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Turn {
    pub stage: Stage,
    pub seat: Seat,
    pub may_act: bool,
    pub own_moves: usize,
}

/// One panel's.
#[derive(Clone, Copy, Default)]
pub struct Guard {
    pub screen: Screen,
    pub until: Moment,
    /// The only key that is hasty, if the others are not.
    pub key: Option<Key>,
    /// The press has led from the rules or the last move to a grid, where players are quickest.
    pub is_new_grid: bool,
}

impl Guard {
    pub fn is_hasty(&self, key: Key, now: Moment) -> bool {
        now < self.until && self.key.is_none_or(|own| own == key)
    }

    /// Until when a new grid must not invite a `5`, which it would drop.
    pub fn unready_until(&self, now: Moment) -> Option<Moment> {
        (self.is_new_grid && self.is_hasty(Key::Five, now)).then_some(self.until)
    }

    /// The screen has changed by no press on its own panel.
    pub fn raise(&mut self, now: Moment) {
        (self.until, self.key, self.is_new_grid) = (now + READING_TIME, None, false);
    }
}

/// The same for one panel's taps, all of which are dropped while they are hasty.
#[derive(Clone, Copy, Default)]
pub struct TapGuard {
    pub screen: Screen,
    pub until: Moment,
}
