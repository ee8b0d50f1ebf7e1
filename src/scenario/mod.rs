//! Scenarios: plain-text tests of the box, run on emulated chips in virtual time or on a live box.
//! `docs/scenarios.md` is the language's contract.

mod check;
mod grammar;
pub mod junit;
pub mod live;
mod parse;
mod rig;
mod runner;
#[cfg(test)]
mod soak;
mod step;
pub mod svg;
mod target;
mod words;
mod xml;

pub use parse::Scenario;
pub use runner::{Failure, run_emulated, run_live};
pub use target::Target;
pub use words::duration;
