//! Scenarios: plain-text tests of the box, run on emulated chips in virtual time or on a live box.

pub mod live;
pub mod svg;
mod target;

pub use target::Target;
