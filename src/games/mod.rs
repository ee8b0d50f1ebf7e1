//! The games.

pub mod battleship;
pub mod dominoes;
pub mod morpion;
mod notation;
mod rules;
mod seat;

pub use rules::{Ending, Level, Outcome, Refusal, Rules, Status};
pub use seat::{BySeat, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseRules {
    /// Battleship is played in the original style.
    pub classic_battleship: bool,
    /// In modern Battleship, people place their own fleets unless they choose otherwise.
    pub place_fleets: bool,
}

/// A deal given in full, in the words of `gridbox play`.
#[derive(Clone, Debug)]
pub struct StatedDeal;

impl StatedDeal {
    /// `words` are a game's name and its options: `dominoes --chain 4:4 --hand "4:6 6:1"`.
    pub fn parse(_words: &[String]) -> Result<StatedDeal, String> {
        Ok(StatedDeal)
    }
}

/// A move for the computer to find. It may take a while, so run it off the game thread.
pub struct Job;
/// What a [`Job`] found.
pub struct Thought;

impl Job {
    pub fn run(self) -> Thought {
        Thought
    }
}
