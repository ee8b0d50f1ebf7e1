//! Dominoes.

pub mod dealing;
pub mod moves;
pub mod opponent;
mod refusals;
pub mod rules;
pub mod tile;
