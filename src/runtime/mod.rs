//! Threads, files and signals.

pub mod links;
