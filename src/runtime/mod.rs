//! Threads, files and signals.

pub mod links;
pub mod power;
