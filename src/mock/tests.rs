//! Each check of the emulators can fail, and each chip does as its datasheet says. The bytes here
//! are written by hand, with no driver.

use std::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::i2c::I2c;
use embedded_hal::spi::SpiDevice;

use super::*;
use crate::config::Config;
use crate::panel::{Key, Moment, Part};

const SAFE: PinMode = PinMode {
    open_drain: true,
    pull_up: true,
};
const RS: u8 = 0x01;
const E: u8 = 0x04;

fn kit() -> Kit {
    Kit::virtual_time(&Config::default())
}

#[track_caller]
fn assert_broke(kit: &Kit, rule: &str) {
    let violations = kit.violations();
    let named = violations.iter().any(|found| found.contains(rule));
    assert!(named, "no \"{rule}\" in {violations:?}");
}

fn hold(kit: &Kit, keys: &[Key]) {
    keys.iter().for_each(|&key| kit.press(key, Duration::ZERO));
}

fn port(kit: &Kit, bytes: &[u8]) {
    kit.i2c().write(0x27, bytes).unwrap();
}

fn nibble(kit: &Kit, select: u8, value: u8) {
    let byte = value << 4 | select;
    port(kit, &[byte, byte | E, byte]);
}

fn bytes(kit: &Kit, select: u8, values: &[u8]) {
    for value in values {
        nibble(kit, select, value >> 4);
        nibble(kit, select, value & 0xF);
    }
}

fn started_lcd(variant: Variant) -> Kit {
    let kit = Kit::with_lcd(&Config::default(), variant);
    port(&kit, &[!E]);
    for value in [3, 3, 3, 2] {
        nibble(&kit, 0, value);
        kit.delay(Part::Lcd).delay_ms(5);
    }
    bytes(&kit, 0, &[0x28, 0x0C]);
    assert_eq!(kit.violations(), [""; 0]);
    kit
}

#[test]
fn push_pull_rows_short_through_two_keys_of_a_column() {
    let kit = kit();
    let push_pull = PinMode {
        open_drain: false,
        ..SAFE
    };
    let (mut first, _second) = (kit.pin(5, push_pull), kit.pin(6, push_pull));
    first.set_low().unwrap();
    hold(&kit, &[Key::One]);
    assert_eq!(kit.violations(), [""; 0]);
    hold(&kit, &[Key::Four]);
    assert_broke(&kit, "short");
}

#[test]
fn a_column_with_no_pull_up_floats() {
    let kit = kit();
    let mode = PinMode {
        pull_up: false,
        ..SAFE
    };
    kit.pin(12, mode).is_low().unwrap();
    assert_broke(&kit, "GPIO 12 was read while it floats");
}

#[test]
fn a_released_row_needs_time_to_rise() {
    let kit = kit();
    let (mut row, mut column) = (kit.pin(5, SAFE), kit.pin(12, SAFE));
    row.set_low().unwrap();
    row.set_high().unwrap();
    column.is_low().unwrap();
    assert_broke(&kit, "time to rise");
}

#[test]
fn three_keys_make_a_ghost() {
    let kit = kit();
    let (mut row, mut column) = (kit.pin(6, SAFE), kit.pin(16, SAFE));
    row.set_low().unwrap();
    hold(&kit, &[Key::One, Key::Two]);
    assert!(column.is_high().unwrap());
    hold(&kit, &[Key::Four]);
    assert!(column.is_low().unwrap(), "5 should seem pressed");
}

#[test]
fn a_contact_chatters_and_then_settles() {
    let kit = kit();
    let (mut row, mut column) = (kit.pin(5, SAFE), kit.pin(12, SAFE));
    row.set_low().unwrap();
    assert_eq!(kit.next_edge(), None);
    kit.press(Key::One, Duration::from_millis(12));
    assert_eq!(kit.next_edge(), Some(Moment::START));
    let mut level = |tenths: u64| {
        kit.set_time(Moment::START + Duration::from_micros(100 * tenths));
        column.is_low().unwrap()
    };
    let levels: Vec<bool> = (0..200).map(&mut level).collect();
    assert!(levels.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 10);
    assert!(levels[0] && levels[120..].iter().all(|&low| low));
}

#[test]
fn the_matrix_minds_its_clock_and_word_length() {
    let kit = kit();
    kit.spi(125_000_000).write(&[0x0F, 1]).unwrap();
    assert_broke(&kit, "10 MHz");
    assert_eq!(kit.snapshot().leds, [[false; 8]; 8]);
    kit.spi(1_000_000).write(&[0x0F]).unwrap();
    assert_broke(&kit, "16 bits");
}

#[test]
fn the_matrix_obeys_its_mode_registers() {
    let kit = kit();
    let top_rows = |word: [u8; 2]| {
        kit.spi(1_000_000).write(&word).unwrap();
        let bits = |row: [bool; 8]| row.iter().fold(0, |bits, &lit| bits << 1 | u8::from(lit));
        kit.snapshot().leds.map(bits)[..2].to_vec()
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
    let kit = started_lcd(Variant::default());
    bytes(&kit, 0, &[0x48]);
    bytes(&kit, RS, &[0xFF, 1, 2, 3, 4, 5, 6, 7]);
    bytes(&kit, 0, &[0xC0]);
    bytes(&kit, RS, b"T\\\x01");
    let seen = kit.snapshot();
    assert_eq!(seen.text()[1].trim_end(), "T¥\u{fffd}");
    assert_eq!(seen.cells[1][0].dots, [0x1F, 4, 4, 4, 4, 4, 4, 0]);
    assert_eq!(seen.cells[1][2].dots, [0x1F, 1, 2, 3, 4, 5, 6, 7]);
    bytes(&kit, 0, &[0x18, 0x0E]);
    assert_eq!(kit.snapshot().text()[1].trim_end(), "¥\u{fffd}", "shifted");
    assert_eq!(kit.snapshot().underline, Some((1, 2)));
    bytes(&kit, 0, &[0x33]);
    assert_eq!(kit.snapshot().text()[1].trim_end(), "", "one line");
}

#[test]
fn every_rom_character_has_a_shape_of_its_own() {
    let shapes = (0x20..0x80).map(|code| font::from_rom(code).dots);
    assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 96);
}

#[test]
fn a_byte_sent_during_clear_is_lost() {
    let kit = started_lcd(Variant::default());
    bytes(&kit, 0, &[0x01]);
    bytes(&kit, RS, b"A");
    assert_broke(&kit, "busy");
    assert_eq!(kit.snapshot().text()[0].trim_end(), "");
}

#[test]
fn a_fast_bus_with_no_gap_outruns_the_lcd() {
    let kit = started_lcd(Variant {
        bus_hz: 400_000,
        ..Variant::default()
    });
    port(&kit, &[0, 0x80 | E, 0x80, E, 0, 0x80 | E, 0x80, E, 0]);
    assert_broke(&kit, "busy");
}

#[test]
fn the_wake_up_needs_its_waits() {
    let kit = kit();
    port(&kit, &[!E]);
    bytes(&kit, 0, &[0x33]);
    assert_broke(&kit, "busy");
}

#[test]
fn a_replugged_lcd_is_deaf_at_first() {
    let kit = kit();
    kit.inject(Fault::Unplug(Part::Lcd));
    assert!(kit.i2c().write(0x27, &[0]).is_err());
    kit.inject(Fault::Plug(Part::Lcd));
    port(&kit, &[!E]);
    nibble(&kit, 0, 3);
    assert_broke(&kit, "busy");
}

#[test]
fn register_select_must_not_move_with_enable() {
    for (sent, rule) in [
        ([0, RS | E, RS], "set-up"),
        ([0, E, RS], "hold"),
        ([0, E, 0x10], "hold"),
    ] {
        let kit = started_lcd(Variant::default());
        port(&kit, &sent);
        assert_broke(&kit, rule);
    }
}

#[test]
fn a_fault_excuses_the_driver_for_five_seconds_only() {
    let kit = started_lcd(Variant::default());
    kit.inject(Fault::LoseNibble);
    bytes(&kit, RS, b"AA");
    assert_eq!(kit.snapshot().text()[0].trim_end(), "", "0x14 is blank");
    port(&kit, &[0, RS | E, RS]);
    assert_eq!(kit.violations(), [""; 0]);
    kit.set_time(Moment::START + Duration::from_secs(6));
    port(&kit, &[0, RS | E, RS]);
    assert_broke(&kit, "set-up");
}

#[test]
fn each_bus_keeps_its_own_time() {
    let kit = kit();
    port(&kit, &[!E; 100]);
    let wire_time = Duration::from_micros(100 * 90 + 110);
    assert_eq!(kit.busy_until(Part::Lcd), Moment::START + wire_time);
    assert_eq!(kit.busy_until(Part::Keypad), Moment::START);
}
