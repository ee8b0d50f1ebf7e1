//! The terminal window.
