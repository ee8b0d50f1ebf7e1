//! Where the three parts are found. The drivers' generics end here.

use crate::panel::{Frame, Health, Moment, Press};

/// The keypad, as a step function. It opens its device by itself, again if need be.
pub trait Keys: Send {
    /// Scans once and adds what was pressed. Returns when to call again, or `None` when every key
    /// is up and the caller should sleep in [`Keys::wait_for_edge`].
    fn step(&mut self, now: Moment, presses: &mut Vec<Press>) -> Option<Moment>;
    /// Blocks until a key may have moved.
    fn wait_for_edge(&mut self);
    fn health(&self) -> Health;
}

/// The matrix or the LCD, as a step function. It opens, blinks and repairs by itself.
pub trait Display: Send {
    /// Brings the part up to `frame`. Returns when to call again if the frame does not change.
    /// Showing [`Frame::DARK`] is also how to leave the part on exit.
    fn step(&mut self, now: Moment, frame: &Frame) -> Option<Moment>;
    fn health(&self) -> Health;
}

pub struct Parts {
    pub keypad: Box<dyn Keys>,
    pub matrix: Box<dyn Display>,
    pub lcd: Box<dyn Display>,
}
