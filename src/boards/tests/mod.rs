//! The drivers on the emulated kit.
