//! `gridbox ctl` and `gridbox attach`, as typed.

use std::io::Write;
use std::os::unix::net::UnixListener;

use serde_json::{Value, json};

use crate::common::Home;
use crate::live_box::{LiveBox, SOCKET};

pub fn ctl(home: &Home, args: &[&str]) -> String {
    let done = home.run(&[&["ctl"], args].concat());
    assert_eq!(done.code, Some(0), "{done:?}");
    done.stdout
}

pub fn fails(home: &Home, args: &[&str], code: i32, message: &str) {
    let done = home.run(args);
    assert_eq!(done.code, Some(code), "{done:?}");
    assert!(done.stderr.contains(message), "{done:?}");
}

#[test]
fn it_finds_the_local_box_and_takes_its_options_anywhere() {
    let home = Home::new();
    let _live = LiveBox::start(&home, &[]);
    assert_eq!(ctl(&home, &["press", "88", "2"]), "");
    assert!(ctl(&home, &["--connect", SOCKET, "screen"]).contains("Morpion"));
    let screen = ctl(&home, &["screen", "--connect", SOCKET, "--json"]);
    let screen: Value = serde_json::from_str(&screen).unwrap();
    assert!(screen["lcd"][0].as_str().unwrap().contains("Morpion"));
    assert_eq!(screen["leds"].as_array().unwrap().len(), 8);

    assert!(ctl(&home, &["status"]).contains("lcd          0  ok\n"));
    let status: Value = serde_json::from_str(&ctl(&home, &["--json", "status"])).unwrap();
    assert_eq!(status["role"], "host");
    assert_eq!(status["parts"]["lcd"], json!({"errors": 0, "fault": null}));
}

#[test]
fn a_mistyped_key_presses_nothing() {
    let home = Home::new();
    let mut live = LiveBox::start(&home, &[]);
    fails(&home, &["ctl", "press", "8", "x"], 2, "'x' is not a key");
    fails(&home, &["ctl", "press", " "], 2, "no key");
    assert!(live.screen().contains("Battleship"));
}

#[test]
fn a_target_that_is_no_box_is_explained() {
    let home = Home::new();
    home.write("notes", "");
    drop(UnixListener::bind(home.path("stale")).unwrap());
    for (option, path, message) in [
        ("--state-dir", "empty", "no box is running here"),
        ("--socket", "stale", "no box is running here"),
        ("--connect", "stale", "no box listens on stale"),
        ("--connect", "absent", "absent does not exist"),
        ("--connect", "notes", "not a socket or a serial port"),
    ] {
        fails(&home, &["ctl", "status", option, path], 1, message);
    }
}

#[test]
fn a_box_with_another_protocol_is_refused() {
    let home = Home::new();
    let listener = UnixListener::bind(home.path("newer")).unwrap();
    let process = home.start(&["ctl", "screen", "--connect", "newer"]);
    let (mut stream, _) = listener.accept().unwrap();
    writeln!(stream, r#"gridbox protocol=2 version="9\u001b[2J""#).unwrap();
    let done = process.finish();
    assert_eq!(done.code, Some(1));
    assert!(done.stderr.contains("gridbox 9?[2J, with protocol 2"));
}

#[test]
fn attach_without_a_terminal_points_to_ctl() {
    fails(&Home::new(), &["attach"], 1, "gridbox ctl screen");
}
