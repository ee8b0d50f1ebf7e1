#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_debug_implementations, missing_docs)]

pub mod keypad;
pub mod lcd;
pub mod matrix;

/// Why a driver gave up. The chip's state is then unknown, so make a new driver for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E> {
    /// The bus or a pin failed, with this error of its own.
    #[error("{0}")]
    Bus(E),
}

impl<E> From<E> for Error<E> {
    fn from(error: E) -> Self {
        Error::Bus(error)
    }
}
