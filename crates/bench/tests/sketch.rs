//! Scenarios on a compiled program, `pupil/pupil.c`, which makes one mistake or another on request.

#![cfg(test)]

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridbox_bench::scenario::{Failure, Output, Scenario, fit_for_a_sketch, run_sketch};
use gridbox_bench::uno::{Program, Subject, Uno};
use gridbox_config::Config;
use gridbox_engine::Catalog;
use gridbox_panel::Key;
use gridbox_sdk::Rng;

const SIX_PINS: &str = "arduino.lcd_pins = 'A4 A5 A0 A1 A2 A3'\nlcd.size = '20x4'";
const ON_SPI: &str = "arduino.matrix_pins = [11, 13, 10]";
const PICTURE: &str = "expect matrix\n###.....\n#.......\n........\n........\n\
                       ........\n........\n........\n........";

#[derive(Clone, Default)]
struct Printed(Arc<Mutex<Vec<u8>>>);

impl Printed {
    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl Output for Printed {
    fn print(&mut self, text: &str) {
        writeln!(self, "{text}").unwrap();
    }

    fn write_file(&mut self, _: &Path, text: &str) -> anyhow::Result<()> {
        Ok(self.write_all(text.as_bytes())?)
    }
}

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn pupil() -> Program {
    Program::load(include_bytes!("pupil/pupil.hex")).unwrap()
}

fn config(wiring: &str) -> Config {
    let usual = Config::default().for_a_sketch();
    usual.overlaid("c".as_ref(), wiring).unwrap()
}

fn parse(wiring: &str, text: &str) -> Result<Scenario, String> {
    let catalog = Catalog::new(&gridbox_games::all(), &Default::default());
    let scenario = Scenario::parse("t".as_ref(), text, &config(wiring), &catalog, 0)?;
    fit_for_a_sketch(&scenario).map(|()| scenario)
}

fn run(mode: char, wiring: &str, steps: &str) -> (Option<Failure>, String) {
    let scenario = parse(wiring, &format!("send bare \"{mode}\"\n{steps}")).unwrap();
    let mut out = Printed::default();
    (
        run_sketch(&scenario, &pupil(), None, &mut out).0,
        out.text(),
    )
}

/// What it printed.
#[track_caller]
fn passes(mode: char, wiring: &str, steps: &str) -> String {
    let (failure, printed) = run(mode, wiring, steps);
    assert_eq!(failure.map(|it| it.to_string()), None);
    printed
}

#[test]
fn a_sound_sketch_passes_every_kind_of_check_with_no_note() {
    let strip = PICTURE.replace('\n', "\n........ ");
    let strip = strip.strip_suffix("........ ........").unwrap();
    let steps = format!(
        "expect line 1 \"Hi\" or \"Hello°②\"\nexpect backlight on\n\
         press 159 0 #\nexpect line 2 \"1590#\" for 100ms\nexpect lcd not \"2\" or \"3\"\n\
         {PICTURE}\n{strip}.......# ........\nexpect lit 5\nexpect lit 4 to 6\nexpect led 2 1 on\n\
         expect pin D13 low for 1s\nexpect pin 7 high\n\
         expect serial \"n\"\nclear serial\nexpect serial not \"n\" for 1s"
    );
    assert_eq!(passes('n', "", &steps), "");
    assert_eq!(passes('h', ON_SPI, &format!("{PICTURE}\nexpect lit 5")), "");
}

#[test]
fn every_new_check_can_fail() {
    for (steps, reason) in [
        ("expect lcd \"Hit\" or \"Miss\"", "show \"Hit\" or \"Miss\""),
        ("expect lcd not \"x\" or \"ell\"", "line 1 shows \"ell\""),
        ("expect lit 6 to 9", "5 LEDs are lit"),
        ("expect dark", "the backlight is on"),
        ("expect serial \"x\\n\" within 1s", "has not said \"x\\n\""),
        ("expect serial not \"n\"", "has said \"n\""),
        ("restart\nexpect serial \"n\"", "has not said"),
        ("expect pin 13 high", "pin 13 is low"),
        ("restart\nexpect pin 13 low", "pin 13 floats"),
        (
            "hold C\nrelease C\nhold 1\nexpect line 2 \"\" for 2s",
            "held for",
        ),
        (
            "hold C\nrelease C\nhold B\nexpect pin D13 low for 2s",
            "went high",
        ),
    ] {
        let failure = run('n', "", steps).0.expect(steps);
        assert!(failure.reason.contains(reason), "{failure}");
    }
    passes('n', "", "press C\nhold B\nexpect pin D13 high within 2s");
}

#[test]
fn i2c_may_be_worked_by_hand() {
    // Nothing answers at 0x26. The backpack does, with the first half of a command on its pins.
    let steps = "expect lcd \"Hello\"\nexpect serial \"1\\n255\\n0\\n0\\n\"\n\
                 press 7\nexpect line 2 \"7\"";
    assert_eq!(passes('s', "", steps), "");
}

#[test]
fn a_large_lcd_on_six_pins_is_seen_whole() {
    let steps =
        "expect line 4 \"                   !\"\nexpect line 3 \"\"\nshow\nscreenshot a.svg";
    let printed = passes('l', SIX_PINS, steps);
    assert!(printed.contains("........ ###.....\n"), "{printed}");
    assert!(printed.contains("|                   !|"), "{printed}");
    assert!(printed.contains(r#"viewBox="0 0 886 236""#), "{printed}");
}

#[test]
fn each_mistake_is_told_in_a_pupils_words() {
    let (hello, keys) = ("expect lcd \"Hello\"", "press 26\nexpect line 2 \"26\"");
    #[rustfmt::skip]
    let cases = [
        ('a', "", hello, "the sketch calls I2C address 0x3F, and the LCD is at 0x27"),
        ('b', "", "expect backlight on", "call lcd.backlight()"),
        ('c', "", hello, "µs after Clear, which takes 1,520, and lost that byte"),
        ('f', "", "wait 1s\nexpect lcd \"Hello\" for 1s", "so the text flickers"),
        ('l', "buzzer.pin = 'none'", hello, "set arduino.lcd_pins if it has no backpack"),
        ('e', "", "expect line 1 \"Hello°②\"", "in place of lcd.println()"),
        ('g', "", keys, "has never scanned the keypad"),
        ('i', "", keys, "stuck with interrupts off"),
        ('j', "", keys, "the sketch began again"),
        ('k', "", "press 26\nexpect serial \"k26\"", "passes if keys do not bounce"),
        ('o', "", keys, "reads A2 with no pull-up"),
        ('n', "arduino.matrix_pins = [10, 11, 12]", PICTURE, "DIN and CS swapped"),
        ('l', "arduino.lcd_pins = 'A4 A5 A3 A2 A1 A0'", hello, "the order RS, E, D4"),
        ('n', SIX_PINS, hello, "this LCD has no backpack"),
        ('n', "", "unplug lcd\nexpect lcd \"Hello\"", "the LCD is unplugged"),
        ('m', "", PICTURE, "the matrix was never taken out of shutdown"),
        ('h', "", PICTURE, "SPI, which sends on D11 and D13"),
        ('n', "arduino.matrix_pins = [11, 12, 10]", PICTURE, "pulses D11 as the matrix's clock"),
        ('n', "arduino.matrix_pins = 'A1 A2 A3'", PICTURE, "drives D10, D11, D12 and D13, which lead nowhere"),
        ('n', "matrix.mirror = true", PICTURE, "the right picture, but mirrored left to right"),
        ('n', "keypad.rows = '4 3 2 9'\nkeypad.columns = '7 6 5 8'", keys, "rows and columns swapped"),
        ('n', "keypad.rows = '9 8 7 6'\nkeypad.columns = '5 4 3 2'", keys, "rows to be on D7, D6, D5 and D8"),
        ('n', "keypad.rows = 'A1 A2 A3'", keys, "rows to be on D7, D6, D5 and D8"),
        ('p', "", keys, "reads D5, D6, D7 and D8 with no pull-up"),
        ('n', "", "press C 1\nexpect line 2 \"1\"", "did not read the key 1 while it was down"),
        ('n', "", "press C\nhold 1\nexpect line 2 \"1\"", "ms later"),
        ('n', "", "expect pin A2 high", "call pinMode()"),
        ('u', "", "expect serial \"x\"", "the analog comparator, which is not emulated"),
        ('r', "", hello, "calls itself without end"),
    ];
    let missed = cases
        .into_iter()
        .filter_map(|(mode, wiring, steps, cause)| {
            let failure = run(mode, wiring, steps).0.expect(cause);
            let is_told = failure.causes.iter().any(|it| it.contains(cause));
            (!is_told).then(|| format!("no {cause:?} in {failure}"))
        });
    assert_eq!(String::from_iter(missed), "");
}

#[test]
fn silent_wires_get_a_cause_and_a_wrong_answer_on_sound_ones_gets_none() {
    let early = parse("", "expect lcd \"Hi\"").unwrap();
    let (idle, out) = (
        Program::from_flash(&[0xFF, 0xCF]).unwrap(),
        &mut Printed::default(),
    );
    let failure = run_sketch(&early, &idle, None, out).0.unwrap();
    assert!(failure.causes[0].contains("call lcd.init()"), "{failure}");
    // A sketch need not use the LCD.
    let mut uno = Uno::new(&idle, &config(""), 0);
    uno.run(Duration::from_millis(1)).unwrap();
    assert_eq!(uno.causes(Subject::Text(&[]), Duration::ZERO), [""; 0]);
    let failure = run('b', "", "expect dark").0.unwrap();
    assert!(failure.causes.is_empty(), "{failure}");
    let failure = run('n', "", "press 26\nexpect line 2 \"8\"").0.unwrap();
    assert!(failure.causes.is_empty(), "{failure}");
    assert!(failure.to_string().contains("Serial: n"), "{failure}");
}

#[test]
fn a_broken_rule_or_a_missing_unit_is_a_note_and_no_failure() {
    assert!(passes('c', "", "wait 1s").contains("and lost that byte"));
    assert!(passes('u', "", "wait 1s").contains("note: the sketch uses the analog comparator"));
    assert!(passes('b', "", "expect lcd \"Hello\"").contains("lcd.backlight()"));
    assert!(passes('p', "", "press 1").contains("D5, D6, D7 and D8 float"));
    assert!(passes('w', "", "expect pin A2 high").contains("only a pull-up raises A2"));
}

#[test]
fn only_the_eeprom_outlasts_a_power_cut() {
    let steps = "press 1 *\nexpect serial \"254\\n\"\nrestart\nexpect line 2 \"1\"\n\
                 hold *\npower cut\nexpect line 2 \"\"\nexpect lit 0\n\
                 send \"n\"\nexpect serial \"253\\n\" within 1s\nexpect lcd \"Hello\"";
    assert_eq!(passes('n', "", steps), "");
    // Each scenario has a new board.
    passes('n', "", "press *\nexpect serial \"254\\n\"");
}

fn started(seed: u64) -> Uno {
    let mut uno = Uno::new(&pupil(), &config(""), seed);
    uno.send_serial(b"n");
    uno.run(Duration::from_millis(200)).unwrap();
    uno
}

#[test]
fn the_seed_sets_what_a_floating_pin_reads() {
    let reading = |seed, slice| {
        let mut uno = started(seed);
        uno.press(Key::D, Duration::from_millis(10));
        (0..100 / slice).for_each(|_| uno.run(Duration::from_millis(slice)).unwrap());
        uno.take_serial()
    };
    assert_eq!(reading(1, 100), reading(1, 1));
    assert_ne!(reading(1, 100), reading(2, 100));
}

#[test]
fn the_buzzer_plays_the_wave_on_its_pin() {
    let mut uno = started(0);
    uno.press(Key::A, Duration::ZERO);
    let pitches = [100, 200].map(|span| {
        uno.run(Duration::from_millis(span)).unwrap();
        uno.snapshot().pitch
    });
    assert_eq!(pitches, [Some(1000), None]);
}

#[test]
fn steps_that_a_sketch_cannot_take_are_refused_by_name() {
    for (wiring, steps, told) in [
        ("", "language fr\nshow", "`language` needs gridbox's own"),
        ("", "disk full", "`disk` needs gridbox's own"),
        ("", "expect working lcd", "`expect working` needs"),
        ("", "expect sound win", "`expect sound` needs"),
        ("", "expect led 1 1 slow", "`expect led` with a blinking"),
        ("", "expect line 3 \"\"", "`expect line 3` needs a larger"),
        ("", "expect pin A6 low", "read only voltages"),
        ("keypad.columns = '4 3 2'", "press 1 A", "so no key A"),
        ("keypad.rows = []", "hold 1", "has no keypad"),
        ("arduino.matrix_pins = []", "expect lit 0", "has no matrix"),
    ] {
        let refusal = parse(wiring, steps).err().expect(steps);
        assert!(refusal.starts_with("t:1: "), "{refusal}");
        assert!(refusal.contains(told), "{refusal}");
    }
}

/// Random bytes soon meet an illegal instruction, so most of these are writes to the units.
#[test]
fn no_program_can_crash_the_bench() {
    let steps = "hold 1\npower cut\nwait 5ms\nscreenshot a.svg\nexpect line 1 \"none\" for 1s";
    for seed in 0..12 {
        let (mut rng, mut code) = (Rng::new(seed), Vec::new());
        for _ in 0..200 {
            let (byte, register) = (rng.below(256) as u16, 0x23 + rng.below(0xA4) as u16);
            match (seed % 4, register) {
                (0, _) => code.push(rng.below(1 << 16) as u16),
                // The stack pointer and SREG.
                (_, 0x5D..=0x5F) => {}
                _ => code.extend([0xE000 | byte >> 4 << 8 | byte & 15, 0x9300, register]),
            }
        }
        code.extend([0x940C, 0]);
        let bytes = Vec::from_iter(code.into_iter().flat_map(u16::to_le_bytes));
        let scenario = parse(["", SIX_PINS, ON_SPI][seed as usize % 3], steps).unwrap();
        let (program, trace) = (Program::from_flash(&bytes).unwrap(), Box::new(io::sink()));
        let (failure, traced) =
            run_sketch(&scenario, &program, Some(trace), &mut Printed::default());
        assert!(failure.is_some() && traced.is_ok(), "{seed}");
    }
}
