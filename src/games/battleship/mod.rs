//! Battleship.

pub mod fleet;
pub mod opponent;
pub mod rules;
