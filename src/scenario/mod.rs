//! Scenarios: plain-text tests of the box, run on emulated chips in virtual time or on a live box.

pub mod live;
mod target;

pub use target::Target;
