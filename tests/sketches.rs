//! `gridbox script --sketch` as a command: one sketch, a class of them, and files that are none.

mod common;

use std::fs;

use common::{Home, assert_says};

const PUPIL: &str = include_str!("../crates/bench/tests/pupil/pupil.hex");
/// It does nothing, for ever.
const IDLE: &str = ":02000000FFCF30\n:00000001FF\n";
const HELLO: &str = "send bare \"n\"\nexpect lcd \"Hello\"\n";

#[test]
fn one_sketch_has_a_report_and_a_trace_that_decodes() {
    let home = Home::new();
    home.write("a.hex", PUPIL);
    for (mode, wiring) in [
        ('n', ""),
        ('h', "arduino.matrix_pins = [11, 13, 10]"),
        ('l', "arduino.lcd_pins = 'A4 A5 A0 A1 A2 A3'"),
    ] {
        home.write("a.toml", wiring);
        home.write(
            "a",
            format!("send bare \"{mode}\"\npress 7\nexpect line 2 \"8\""),
        );
        let line = "script a --sketch a.hex --config a.toml --junit a.xml --trace a.vcd";
        let run = home.run(&Vec::from_iter(line.split(' ')));
        assert_says(&run, 1, &["FAIL a:3", "|7  ", "1 failed, on a.hex"]);
        let report = fs::read_to_string(home.path("a.xml")).unwrap();
        assert!(report.contains(r#"classname="a.hex""#), "{report}");
        let decoded = home.run(&["decode", "a.vcd"]);
        assert_says(&decoded, 0, &["........ ###.....  |Hello°", "|7  "]);
    }
}

#[test]
fn a_file_that_is_no_sketch_is_refused_with_the_remedy() {
    let home = Home::new();
    home.write("a", HELLO);
    home.write("a.ino", "int pin;");
    home.write("cut.hex", &PUPIL[..100]);
    home.write("empty.hex", "");
    home.write("big.hex", vec![b':'; 17 << 20]);
    for (file, told) in [
        ("a.ino", "Sketch > Export Compiled Binary"),
        ("cut.hex", "cut.hex is damaged at line 3"),
        ("empty.hex", "empty.hex is empty"),
        ("big.hex", "larger than 16 MB"),
        ("none.hex", "there is no such file"),
        ("config", "holds no .hex"),
    ] {
        assert_says(&home.run(&["script", "a", "--sketch", file]), 2, &[told]);
    }
    assert_says(&home.run(&["script", "a", "a.ino"]), 2, &["--sketch"]);
    assert_says(
        &home.run(&["script", "a"]),
        2,
        &["`send bare` needs a sketch"],
    );
}

#[test]
fn config_check_takes_a_sketchs_wiring() {
    let home = Home::new();
    home.write("a.hex", IDLE);
    home.write(
        "a.toml",
        "keypad.rows = []\narduino.matrix_pins = [0, 1, 2]",
    );
    let check =
        |more: &[&str]| home.run(&[&["config", "check", "--config", "a.toml"], more].concat());
    assert_says(&check(&[]), 2, &["a.toml:1:", "add --sketch FILE"]);
    assert_says(&check(&["--sketch", "a.hex"]), 0, &["a.toml is valid"]);
    assert_says(&check(&["--sketch", "b.hex"]), 2, &["no such file"]);
}

#[test]
fn a_class_gets_one_row_for_each_pupil() {
    let home = Home::new();
    home.write("exam/1.scenario", HELLO);
    home.write("exam/2.scenario", "expect lit 0 for 100ms");
    for (name, content) in [
        ("=1+1.hex", IDLE),
        ("ana/lock/lock.ino", ""),
        ("ana/lock/tab.ino", ""),
        ("ana/lock/build/uno/lock.ino.elf", ""),
        ("ana/lock/build/uno/lock.ino.hex", PUPIL),
        ("ana/lock/build/uno/lock.ino.with_bootloader.hex", PUPIL),
        ("ben.hex", "junk"),
        ("cy.ino", ""),
        ("dee/.pio/build/uno/firmware.hex", PUPIL),
        ("dee/.pio/libdeps/uno/example.ino", ""),
        ("._ben.hex", ""),
        ("ana.zip", ""),
        ("eve/lock.ZIP", ""),
    ] {
        home.write(&format!("class/{name}"), content);
    }
    let mark = || home.run(&["script", "exam", "--sketch", "class", "--csv", "marks.csv"]);
    mark();
    let told = [
        "FAIL =1+1.hex: exam",
        "5 passed, 7 failed, on 6 sketches",
        "2/2     ok    ok",
    ];
    assert_says(&mark(), 1, &told);
    let csv = fs::read_to_string(home.path("marks.csv"))
        .unwrap()
        .replace('\\', "/");
    let starts = [
        "\u{feff}sketch,passed,total,passes exam/1.scenario,passes exam/2.scenario,first failure",
        "'=1+1.hex,1,2,0,1,\"'exam/1.scenario:2: the sketch has sent nothing to the LCD",
        "ana/lock/build/uno/lock.ino.hex,2,2,1,1,",
        "ben.hex,0,2,0,0,class/ben.hex is neither",
        "cy.ino,0,2,0,0,\"class/cy.ino is source code",
        "dee/.pio/build/uno/firmware.hex,2,2,1,1,",
        "eve/lock.ZIP,0,2,0,0,class/eve/lock.ZIP is an archive",
    ];
    assert_eq!(csv.lines().count(), starts.len(), "{csv}");
    assert!(
        csv.lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{csv}"
    );

    let own = csv.replacen("total,", "total,grade,", 1);
    home.write("marks.csv", &own);
    assert_says(&mark(), 2, &["so it is kept"]);
    assert_eq!(fs::read_to_string(home.path("marks.csv")).unwrap(), own);
    let globbed = [
        "script",
        "exam",
        "--sketch",
        "class/ben.hex",
        "class/cy.ino",
    ];
    assert_says(&home.run(&globbed), 1, &["on 2 sketches"]);
    let traced = home.run(&[&globbed[..], &["--trace", "a.vcd"]].concat());
    assert_says(&traced, 2, &["one box or sketch"]);
}
