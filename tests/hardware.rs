//! `wiring`, `doctor`, `setup` and `bench display`, from outside. No real device is opened.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs::{self, File};

use common::{Finished, Home, Running, assert_says};

const SETUP: [&str; 6] = ["setup", "--mock", "--seed", "1", "--config", "box.toml"];
const LEARN: &str = "1 2 3 A 4 7 *";
const CHECK: &str = "1 2 3 a 4 5 6 b 7 8 9 c * 0 # d";
/// The L's corner is bottom right and its arm level; the chip at 0x26 shows unlit text, then lit.
const DISPLAYS: &str = "4 1 _ 1 2 1";
const CONFIG: &str = "# Léa's box\n[matrix]\nrotation = 0 # upright?\n";

/// Runs a setup that is given each word of `answers` as a line, and `_` as Enter alone.
fn set_up(home: &Home, args: &[&str], answers: &[&str]) -> Finished {
    let typed = (answers.join(" ") + " ").replace(' ', "\r\n");
    let input = File::open(home.write("answers", typed.replace('_', ""))).unwrap();
    Running::start(home.gridbox().args(args).stdin(input)).finish()
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
}

#[test]
fn setup_learns_a_miswired_kit_and_keeps_the_comments() {
    let home = Home::new();
    home.write("box.toml", CONFIG);
    let args = [&SETUP[..], &["--lang", "fr"]].concat();
    let done = set_up(&home, &args, &[LEARN, CHECK, DISPLAYS]);
    assert_says(&done, 0, &["Keypad: works", "backlight on", "box.toml.bak"]);
    let saved = read(&home, "box.toml");
    for line in [
        "# Léa's box",
        "rotation = 180 # upright?",
        "rows = [16, 5, 13, 21]",
        "columns = [12, 6, 19, 20]",
        "address = 0x26",
        "backpack = \"lcm1602\"",
    ] {
        assert!(saved.contains(line), "no {line:?} in:\n{saved}");
    }
    assert!(!saved.contains("language"), "{saved}");
    assert_eq!(read(&home, "box.toml.bak"), CONFIG);
    let table = home.run(&["wiring", "--config", "box.toml"]);
    assert_says(&table, 0, &["pin 36 (GPIO 16) to a27"]);
}

#[test]
fn setup_tests_one_part_at_a_time_and_keeps_what_the_others_taught_it() {
    let home = Home::new();
    for (part, answers, verdict, line) in [
        ("LCD", "1 2 1", "\nLCD: works", "address = 0x26"),
        ("matrix", "4 1 _", "\nMatrix: works", "rotation = 180"),
        (
            "keypad",
            &format!("{LEARN} {CHECK}"),
            "\nKeypad: works",
            "rows = [16, 5, 13, 21]",
        ),
    ] {
        let done = set_up(&home, &[&SETUP[..], &[part]].concat(), &[answers]);
        assert_says(&done, 0, &["1 of 1", verdict]);
        assert_eq!(done.stdout.matches(": works").count(), 1, "{done:?}");
        let saved = read(&home, "box.toml");
        assert!(saved.contains(line) && saved.contains("0x26"), "{saved}");
    }
}

#[test]
fn setup_names_a_dead_wire_and_a_dead_key() {
    let answers = ["1 2 3 A 4 _ *", "1 2 3 A 4 _ 6 B _ _ _ _ * 0 # D", "s s"];
    let done = set_up(&Home::new(), &SETUP, &answers);
    let wire = "GPIO 13 (header pin 33), which serves 7 8 9 C, is dead";
    assert_says(&done, 1, &[wire, "Key 5 is dead", "Matrix: skipped"]);
}

#[test]
fn setup_recognises_a_six_wire_hook_up() {
    let answers = ["1 2 3 _ 4 7 _", "1 2 3 _ 4 5 6 _ 7 8 9 _ _ _ _ _", "1 s s"];
    let done = set_up(&Home::new(), &SETUP, &answers);
    assert_says(&done, 0, &["columns = [12, 6, 19]", "Keypad: works"]);
}

#[test]
fn setup_recognises_a_twelve_key_pad() {
    let answers = ["1 2 3 _ 4 7 *", "1 2 3 _ 4 5 6 _ 7 8 9 _ * 0 # _", "1 s s"];
    let done = set_up(&Home::new(), &SETUP, &answers);
    let learnt = "rows = [16, 5, 13, 21]\ncolumns = [12, 6, 19]";
    assert_says(&done, 0, &[learnt, "Keypad: works"]);
}

#[test]
fn setup_sorts_the_wires_on_an_expander_and_learns_the_module_and_size() {
    let home = Home::new();
    home.write("box.toml", "keypad.device = 1\n");
    let done = set_up(&home, &SETUP, &[LEARN, CHECK, "6 3 4 1 _", "1 2 7 3 1"]);
    assert_says(&done, 0, &["Keypad: works", "LCD: works"]);
    let saved = read(&home, "box.toml");
    for line in ["rows = [5, 0, 2, 7]", "module = 2", "size = \"20x4\""] {
        assert!(saved.contains(line), "no {line:?} in:\n{saved}");
    }
}

#[test]
fn setup_survives_wrong_keys_and_wrong_answers() {
    let answers = [
        "1 2 5 A 4 7 *",
        "? 1 3 2 A 4 7 *",
        "1 2 2 3 3 A 4 5 5 6 6 B 7 8 8 9 9 C * 0 0 # # D",
        "9 x 1 2 n 5",
        DISPLAYS,
    ];
    let done = set_up(&Home::new(), &SETUP, &answers);
    let learnt = "columns = [12, 6, 19, 20]";
    assert_says(
        &done,
        0,
        &[
            "Once more",
            "seemed to be 3",
            learnt,
            "DOUT",
            "rotation = 180",
        ],
    );
}

#[test]
fn setup_takes_five_presses_on_six_wires() {
    let home = Home::new();
    home.write(
        "box.toml",
        "[keypad]\nrows = [5, 6, 13]\ncolumns = [12, 16, 20]\n",
    );
    let done = set_up(&home, &SETUP, &["1 2 3 4 7", "1 2 3 4 5 6 7 8 9", "s s"]);
    assert_says(&done, 0, &["Keypad: works"]);
}

#[test]
fn setup_walks_through_contrast_and_supply_and_saves_no_guess() {
    let home = Home::new();
    home.write("box.toml", CONFIG);
    let done = set_up(&home, &SETUP, &["s s 1 3 3 3 3 3 3 3 3"]);
    assert_says(&done, 1, &["trimmer", "on 5 V", "LCD: needs mending"]);
    assert_eq!(read(&home, "box.toml"), CONFIG);
}

#[test]
fn an_unfinished_setup_or_a_rehearsal_changes_nothing() {
    let home = Home::new();
    home.write("box.toml", CONFIG);
    let done = set_up(&home, &SETUP, &["s 4 1 _ 1"]);
    assert_says(&done, 1, &["nothing was changed"]);
    assert_eq!(read(&home, "box.toml"), CONFIG);

    let done = set_up(&home, &SETUP[..4], &["s", DISPLAYS]);
    assert_says(&done, 0, &["nothing is saved"]);
    assert_eq!(read(&home, "config/gridbox/gridbox.toml"), "");
}

#[test]
fn the_doctor_passes_a_sound_kit_and_admits_what_it_cannot_see() {
    let done = Home::new().run(&["doctor", "--mock"]);
    assert_says(&done, 0, &["answers at 0x27", "matrix cannot be detected"]);
}

#[cfg(target_os = "linux")]
#[test]
fn missing_and_wrong_devices_are_named_by_every_command() {
    let home = Home::new();
    home.write("not-spi", "");
    let config = "keypad.chip = './no-chip'\nmatrix.device = './not-spi'\nlcd.device = './no-i2c'";
    home.write("box.toml", config);
    let run = |command: &[&str]| {
        home.run(&[command, &["--config", "box.toml", "--state-dir", "state"]].concat())
    };
    let named = [
        "no-chip does not exist",
        "cannot use ./not-spi",
        "no-i2c does not exist",
        "do_i2c",
    ];
    assert_says(&run(&["doctor"]), 1, &named);
    let of_the_lcd = run(&["doctor", "lcd"]);
    assert_says(&of_the_lcd, 1, &["no-i2c does not exist", "1 fault found"]);
    assert!(!of_the_lcd.stdout.contains("matrix"));
    assert_says(&run(&["bench", "display"]), 1, &named);
    assert_says(&run(&["setup"]), 1, &named);
    assert_eq!(read(&home, "not-spi"), "");
}

#[cfg(target_os = "linux")]
#[test]
fn the_doctor_names_a_running_gridbox() {
    let home = Home::new();
    home.write(
        "box.toml",
        "keypad.chip = './a'\nmatrix.device = './b'\nlcd.device = './c'",
    );
    let _daemon = home.start(&["--mock", "--headless", "--state-dir", "state"]);
    let named = common::eventually(|| {
        let done = home.run(&["doctor", "--config", "box.toml", "--state-dir", "state"]);
        done.stdout
            .contains("is running, on state/gridbox.sock")
            .then_some(())
    });
    assert!(named.is_some());
}

#[test]
fn the_bench_says_that_emulated_figures_are_modelled() {
    let done = Home::new().run(&["bench", "display", "--mock"]);
    assert_says(&done, 0, &["Modelled", "stock hd44780-driver", "one scan"]);
}
