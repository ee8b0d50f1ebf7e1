//! Halting the board without being root.
//!
//! The daemon creates a file in its own runtime folder. `gridbox-power-off.path` watches for it
//! and has systemd shut down, which stops the daemon like any other service.

use std::ffi::OsString;
use std::{env, fs, io};

/// `gridbox.service` sets this to the file that is watched.
const VARIABLE: &str = "GRIDBOX_POWER_OFF_FILE";

/// Whether anything listens to [`request`].
pub fn available() -> bool {
    watched_file().is_some()
}

pub fn request() -> io::Result<()> {
    let file = watched_file().ok_or_else(|| io::Error::other("only the service can power off"))?;
    fs::write(file, "")
}

fn watched_file() -> Option<OsString> {
    env::var_os(VARIABLE).filter(|file| !file.is_empty())
}
