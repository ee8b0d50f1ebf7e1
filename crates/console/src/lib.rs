//! Everything a player sees, as a state machine with no clock, thread, file or device.
//!
//! Hand it each [`ConsoleInput`] with the time, carry out the [`Effect`]s, show [`Console::frame`], and
//! send [`ConsoleInput::Tick`] at [`Console::deadline`].
//!
//! This crate is internal to gridbox, and promises nothing to other programs.

mod console;
mod context;
mod devices;
mod guard;
mod handling;
mod idle;
mod messages;
mod notices;
mod options;
mod page;
mod pages;
mod rehearsal;
mod reloading;
mod save;
mod saved;
mod score_table;
mod seating;
mod speech;
mod stack;
pub mod store;
mod told;
mod touch;
mod ui;

#[cfg(test)]
mod tests;

pub use console::Console;
pub use idle::{Alertness, Idle};
pub use messages::{ConsoleInput, Effect, THINKING_TIME};
pub use notices::{Notice, Storage, of_missing};
pub use options::ConsoleOptions;
pub use save::{Erased, Losses, MAX_SAVE_BYTES, SaveError, read_replay, write_replay};
pub use saved::Saved;
pub use seating::{Job, Thought};

/// The three games, in the built-in languages.
#[cfg(test)]
fn catalog() -> gridbox_engine::Catalog {
    gridbox_engine::Catalog::new(&gridbox_games::all(), &Default::default())
}
