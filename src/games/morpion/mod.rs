//! Morpion.

pub mod opponent;
pub mod rules;
