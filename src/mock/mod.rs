//! Emulated chips.
