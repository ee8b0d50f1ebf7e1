//! Each check of the emulators can fail, and each chip does as its datasheet says. The bytes here
//! are written by hand, with no driver.

use std::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::i2c::{I2c, Operation};
use embedded_hal::spi::SpiDevice;

use super::*;

const SAFE: PinMode = PinMode {
    open_drain: true,
    pull_up: true,
};
const RS: u8 = 0x01;
const E: u8 = 0x04;

#[track_caller]
fn assert_broke(violations: Vec<Violation>, rule: Rule) {
    let is_named = violations.iter().any(|found| found.rule == rule);
    assert!(is_named, "no {rule:?} in {violations:?}");
}

fn keypad() -> (Keypad, Clock) {
    let clock = Clock::default();
    (Keypad::new(&clock, &[5, 6], &[12, 16]), clock)
}

fn matrix(bus_hz: u32) -> Matrix {
    let options = MatrixOptions {
        bus_hz,
        ..Default::default()
    };
    Matrix::new(&Clock::default(), &options)
}

fn cold_lcd(bus_hz: u32) -> (Lcd, Clock) {
    let (clock, options) = (
        Clock::default(),
        LcdOptions {
            bus_hz,
            ..Default::default()
        },
    );
    (Lcd::new(&clock, &options), clock)
}

fn port(lcd: &Lcd, bytes: &[u8]) {
    lcd.clone().write(0x27, bytes).unwrap();
}

fn nibble(lcd: &Lcd, select: u8, value: u8) {
    let byte = value << 4 | select;
    port(lcd, &[byte, byte | E, byte]);
}

fn bytes(lcd: &Lcd, select: u8, values: &[u8]) {
    for value in values {
        nibble(lcd, select, value >> 4);
        nibble(lcd, select, value & 0xF);
    }
}

fn started_lcd(bus_hz: u32) -> (Lcd, Clock) {
    let (lcd, mut clock) = cold_lcd(bus_hz);
    port(&lcd, &[!E]);
    for value in [3, 3, 3, 2] {
        nibble(&lcd, 0, value);
        clock.delay_ms(5);
    }
    bytes(&lcd, 0, &[0x28, 0x0C]);
    assert_eq!(lcd.violations(), []);
    (lcd, clock)
}

#[test]
fn push_pull_rows_short_through_two_keys_of_a_column() {
    let (pad, _) = keypad();
    let push_pull = PinMode {
        open_drain: false,
        ..SAFE
    };
    let (mut first, _second) = (pad.pin(5, push_pull), pad.pin(6, push_pull));
    first.set_low().unwrap();
    pad.press((0, 0), Duration::ZERO);
    assert_eq!(pad.violations(), []);
    pad.press((1, 0), Duration::ZERO);
    assert_broke(pad.violations(), Rule::KeypadShort);
}

#[test]
fn a_column_with_no_pull_up_floats() {
    let (pad, _) = keypad();
    let mode = PinMode {
        pull_up: false,
        ..SAFE
    };
    pad.pin(12, mode).is_low().unwrap();
    let told = "keypad: GPIO 12 was read while it floats (at 0.000000 s)";
    assert_eq!(pad.violations()[0].to_string(), told);
}

#[test]
fn a_released_row_needs_time_to_rise() {
    let (pad, _) = keypad();
    let (mut row, mut column) = (pad.pin(5, SAFE), pad.pin(12, SAFE));
    row.set_low().unwrap();
    row.set_high().unwrap();
    column.is_low().unwrap();
    assert_broke(pad.violations(), Rule::KeypadRiseTime);
}

#[test]
fn three_keys_make_a_ghost() {
    let (pad, _) = keypad();
    let (mut row, mut column) = (pad.pin(6, SAFE), pad.pin(16, SAFE));
    row.set_low().unwrap();
    pad.press((0, 0), Duration::ZERO);
    pad.press((0, 1), Duration::ZERO);
    assert!(column.is_high().unwrap());
    pad.press((1, 0), Duration::ZERO);
    assert!(column.is_low().unwrap(), "the fourth should seem pressed");
}

#[test]
fn a_contact_chatters_and_then_settles() {
    let (pad, clock) = keypad();
    let (mut row, mut column) = (pad.pin(5, SAFE), pad.pin(12, SAFE));
    row.set_low().unwrap();
    assert_eq!(pad.next_edge(), None);
    pad.press((0, 0), Duration::from_millis(12));
    assert_eq!(pad.next_edge(), Some(Duration::ZERO));
    let mut level = |tenths: u64| {
        clock.advance_to(Duration::from_micros(100 * tenths));
        column.is_low().unwrap()
    };
    let levels: Vec<bool> = (0..200).map(&mut level).collect();
    assert!(levels.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 10);
    assert!(levels[0] && levels[120..].iter().all(|&low| low));
}

#[test]
fn the_matrix_minds_its_clock_and_word_length() {
    let (mut fast, mut usual) = (matrix(125_000_000), matrix(1_000_000));
    fast.write(&[0x0F, 1]).unwrap();
    assert_broke(fast.violations(), Rule::MatrixClock);
    assert_eq!(fast.leds(), [[false; 8]; 8]);
    usual.write(&[0x0F]).unwrap();
    assert_broke(usual.violations(), Rule::MatrixWordLength);
}

#[test]
fn the_matrix_obeys_its_mode_registers() {
    let mut matrix = matrix(1_000_000);
    let mut top_rows = |word: [u8; 2]| {
        matrix.write(&word).unwrap();
        let bits = |row: [bool; 8]| row.iter().fold(0, |bits, &lit| bits << 1 | u8::from(lit));
        matrix.leds().map(bits)[..2].to_vec()
    };
    assert_eq!(top_rows([1, 0x81]), [0, 0], "shut down");
    assert_eq!(top_rows([2, 0x0F]), [0, 0], "shut down");
    assert_eq!(top_rows([0xC, 1]), [0x81, 0], "one digit scanned");
    assert_eq!(top_rows([0xB, 7]), [0x81, 0x0F]);
    assert_eq!(top_rows([0x9, 1]), [0xB0, 0x0F], "decoded as \"1.\"");
    assert_eq!(top_rows([0xF, 1]), [0xFF, 0xFF], "test mode");
}

#[test]
fn the_lcd_shows_its_rom_and_custom_dots() {
    let (lcd, _) = started_lcd(100_000);
    bytes(&lcd, 0, &[0x48]);
    bytes(&lcd, RS, &[0xFF, 1, 2, 3, 4, 5, 6, 7]);
    bytes(&lcd, 0, &[0xC0]);
    bytes(&lcd, RS, b"T\\\x01");
    assert_eq!(lcd.text()[1].trim_end(), "T¥\u{fffd}");
    assert_eq!(lcd.cells()[1][0].dots, [0x1F, 4, 4, 4, 4, 4, 4, 0]);
    assert_eq!(lcd.cells()[1][2].dots, [0x1F, 1, 2, 3, 4, 5, 6, 7]);
    bytes(&lcd, 0, &[0x18, 0x0E]);
    assert_eq!(lcd.text()[1].trim_end(), "¥\u{fffd}", "shifted");
    assert_eq!(lcd.cursor(), Some((1, 2)));
    bytes(&lcd, 0, &[0x33]);
    assert_eq!(lcd.text()[1].trim_end(), "", "one line");
}

#[test]
fn a_byte_sent_during_clear_is_lost() {
    let (lcd, _) = started_lcd(100_000);
    bytes(&lcd, 0, &[0x01]);
    bytes(&lcd, RS, b"A");
    assert_broke(lcd.violations(), Rule::LcdBusy);
    assert_eq!(lcd.text()[0].trim_end(), "");
}

#[test]
fn a_fast_bus_with_no_gap_outruns_the_lcd() {
    let (lcd, _) = started_lcd(400_000);
    port(&lcd, &[0, 0x80 | E, 0x80, E, 0, 0x80 | E, 0x80, E, 0]);
    assert_broke(lcd.violations(), Rule::LcdBusy);
}

#[test]
fn the_wake_up_needs_its_waits() {
    let (lcd, _) = cold_lcd(100_000);
    port(&lcd, &[!E]);
    bytes(&lcd, 0, &[0x33]);
    assert_broke(lcd.violations(), Rule::LcdBusy);
}

#[test]
fn a_replugged_lcd_is_deaf_at_first() {
    let (mut lcd, _) = cold_lcd(100_000);
    lcd.set_plugged(false);
    assert!(lcd.write(0x27, &[0]).is_err());
    lcd.set_plugged(true);
    port(&lcd, &[!E]);
    nibble(&lcd, 0, 3);
    assert_broke(lcd.violations(), Rule::LcdBusy);
}

#[test]
fn register_select_must_not_move_with_enable() {
    for (sent, rule) in [
        ([0, RS | E, RS], Rule::LcdSetUp),
        ([0, E, RS], Rule::LcdHold),
        ([0, E, 0x10], Rule::LcdHold),
    ] {
        let (lcd, _) = started_lcd(100_000);
        port(&lcd, &sent);
        assert_broke(lcd.violations(), rule);
    }
}

#[test]
fn a_fault_excuses_the_driver_for_five_seconds_only() {
    let (lcd, clock) = started_lcd(100_000);
    lcd.lose_nibble();
    bytes(&lcd, RS, b"AA");
    assert_eq!(lcd.text()[0].trim_end(), "", "0x14 is blank");
    port(&lcd, &[0, RS | E, RS]);
    assert_eq!(lcd.violations(), []);
    clock.advance_to(Duration::from_secs(6));
    port(&lcd, &[0, RS | E, RS]);
    assert_broke(lcd.violations(), Rule::LcdSetUp);
}

#[test]
fn a_transfer_takes_its_time_on_the_wire() {
    let (mut lcd, clock) = cold_lcd(100_000);
    let mut halves = [Operation::Write(&[!E; 50]), Operation::Write(&[!E; 50])];
    lcd.transaction(0x27, &mut halves).unwrap();
    assert_eq!(clock.now(), Duration::from_micros(100 * 90 + 110));
}

#[test]
fn each_display_tells_what_it_did() {
    let words = |events: Vec<Event>| Vec::from_iter(events.iter().map(|it| it.action.to_string()));
    let (lcd, _) = started_lcd(100_000);
    assert_eq!(lcd.take_events(), []);
    bytes(&lcd, 0, &[0xA3, 0xC2]);
    bytes(&lcd, RS, b"A");
    let events = lcd.take_events();
    assert_eq!(events[2].bytes, [0x41, 0x45, 0x41, 0x11, 0x15, 0x11]);
    let told = [
        "go off the screen, to 0x23",
        "go to line 2, column 3",
        "write 'A'",
    ];
    assert_eq!(words(events), told);

    let mut matrix = matrix(1_000_000);
    matrix.take_events();
    for word in [[0xC, 1], [0xF, 1], [2, 0x81]] {
        matrix.write(&word).unwrap();
    }
    let told = ["shutdown off", "lamp test on", "set row 2 to 10000001"];
    assert_eq!(words(matrix.take_events()), told);
}

#[test]
fn harmless_breaches_never_hide_a_lost_byte() {
    let (lcd, _) = started_lcd(100_000);
    (0..50).for_each(|_| port(&lcd, &[0x80, 0x80 | E, 0, E, 0]));
    bytes(&lcd, 0, &[0x01]);
    bytes(&lcd, RS, b"H");
    assert_eq!(
        lcd.violation_counts(),
        [(Rule::LcdHold, 50), (Rule::LcdBusy, 1)]
    );
    let violations = lcd.violations();
    let [harmless, lost] =
        [0, 32].map(|at| (violations[at].is_loss(), violations[at].explanation()));
    let told = "the LCD's data changed as E fell, and must stay for 10 ns more; \
                D7 to D4 were 1000, and nothing was lost";
    assert_eq!(harmless, (false, told.into()));
    let told = "the LCD was written to 290 µs after Clear, which takes 1,520, \
                and lost that byte: the letter 'H'";
    assert_eq!(lost, (true, told.into()));
}

#[test]
fn the_matrix_and_the_keypad_explain_their_violations() {
    let (mut fast, mut usual, (pad, _)) = (matrix(12_500_000), matrix(1_000_000), keypad());
    fast.write(&[0x0C, 1]).unwrap();
    usual.write(&[0x0C, 1, 2]).unwrap();
    let push_pull = PinMode {
        open_drain: false,
        ..SAFE
    };
    let (mut row, _column) = (pad.pin(5, SAFE), pad.pin(12, push_pull));
    row.set_low().unwrap();
    pad.press((0, 0), Duration::ZERO);
    row.set_high().unwrap();
    row.is_low().unwrap();
    let all = [fast.violations(), usual.violations(), pad.violations()].concat();
    let told = [
        "the matrix was clocked at 12.5 MHz, but takes 10 at most, and lost 0x0C01",
        "the matrix takes words of 16 bits, but was sent 24, so it acted on 0x0102",
        "keys join GPIO 12, which is driven high, to GPIO 5, which is low",
        "the keypad was read 0 µs after a row was let go, which takes 10 to rise",
    ];
    assert_eq!(Vec::from_iter(all.iter().map(Violation::explanation)), told);
}
