//! Why a part is out of use, and what to do about it.

use std::fmt::Display;

use crate::drivers::BusError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The system has no such device.
    Absent,
    /// Another gridbox holds it.
    Taken,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}; {remedy}")]
pub struct Trouble {
    pub cause: Cause,
    pub problem: String,
    pub remedy: String,
}

impl Trouble {
    pub fn new(cause: Cause, problem: impl Into<String>, remedy: impl Into<String>) -> Trouble {
        Trouble {
            cause,
            problem: problem.into(),
            remedy: remedy.into(),
        }
    }

    /// A device that opened has failed in use.
    pub fn failed(device: impl Display, error: &BusError) -> Trouble {
        let problem = format!("{device} failed: {error}");
        let remedy = "check its wires, then run `gridbox doctor`";
        Trouble::new(Cause::Other, problem, remedy)
    }
}
