//! Threads, files and signals: all that turns the station's pure logic into a running daemon.

mod clock;
mod daemon;
pub mod links;
mod mailbox;
pub mod power;
pub mod process;
pub mod store;
pub mod systemd;
#[cfg(test)]
mod tests;
mod watchdog;
mod workers;

use crate::config::Config;
use crate::console;
use crate::panel::Key;
pub use clock::Clock;
pub use daemon::{Daemon, Handle, PowerOff, Setup, inbox};

/// What `config` means for the console of a box that cannot power off.
pub fn console_options(config: &Config, seed: u64) -> console::Options {
    let keys = config.keypad.rows.len() * config.keypad.columns.len();
    console::Options {
        language: config.language,
        forced_language: None,
        brightness: config.matrix.brightness,
        dim_after: config.idle.dim_after,
        sleep_after: config.idle.sleep_after,
        house_rules: config.house_rules,
        full_keypad: keys == Key::all().count(),
        can_power_off: false,
        seed,
    }
}
