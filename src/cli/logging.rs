//! The log.

pub fn start() {}
