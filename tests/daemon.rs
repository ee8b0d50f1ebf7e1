//! The daemon as a process: signals, its state folder, and systemd.

mod common;

use common::Home;

#[test]
fn an_unknown_option_is_bad_usage() {
    assert_eq!(Home::new().run(&["--moch"]).code, Some(2));
}
