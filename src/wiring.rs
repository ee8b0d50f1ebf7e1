//! The numbered wires of each part, for the config in force. The breadboard's are the titles in
//! the manual's picture, so that the two cannot differ.

use std::ops::Range;
use std::path::Path;

use gridbox_config::{BuzzerKind, BuzzerPin, Config, Pin, Wiring, header};
use gridbox_panel::{Key, printable};

/// In the order of building. The LCD brings the supplies to the breadboard.
pub const PARTS: [&str; 5] = ["lcd", "matrix", "keypad", "buzzer", "serial"];
const PICTURE: &str = include_str!("../docs/wiring.svg");
const LCD_STEPS: Range<usize> = 1..16;
const MATRIX_STEPS: Range<usize> = 16..38;
/// The first of the four rows that hold the keypad's resistors.
const KEYPAD_ROW: usize = 27;

const PI_RULES: &str = "\
Wire with the power off. a6 is the breadboard's hole in column a and row 6.
The left + rail is 3.3 V, and the right one is 5 V. Never join those two.
Go by the names that are printed on each part, since makers order their pins differently.";
const ARDUINO_RULES: &str =
    "Wire with the USB cable out. Share 5V and GND on a breadboard's rails.";

/// The steps of one part, or of all. They keep their numbers either way.
pub fn instructions(config: &Config, only: Option<&str>) -> String {
    let (rules, setup) = match config.keypad.wiring {
        Wiring::Arduino => (ARDUINO_RULES, "gridbox --backend arduino setup"),
        _ => (PI_RULES, "sudo gridbox setup"),
    };
    let (mut text, mut numbers) = (format!("{rules}\n"), 1..);
    for part in PARTS {
        let steps = steps(config, part);
        let line = |(step, number)| format!("{number:4}  {}\n", printable(step));
        let lines = String::from_iter(steps.lines().zip(&mut numbers).map(line));
        if only.map_or(!lines.is_empty(), |only| only.eq_ignore_ascii_case(part)) {
            let advice = match part {
                _ if lines.is_empty() => {
                    "The config gives it no pins: see docs/wiring.md.\n".into()
                }
                // The wrong kind's wires would leave a passive one's coil with no resistor.
                "buzzer" => format!(
                    "It is optional. These wires are only for `buzzer.kind = \"{}\"`.\n",
                    config.buzzer.kind
                ),
                "serial" => String::new(),
                _ => format!("Then test it with `{setup} {part}`.\n"),
            };
            text += &format!("\n{}\n{lines}{advice}", part.to_uppercase());
        }
    }
    text
}

/// One step on each line.
fn steps(config: &Config, part: &str) -> String {
    match (part, &config.keypad.wiring) {
        ("lcd", Wiring::Arduino) => direct("LCD", &[("A4", "SDA"), ("A5", "SCL")]),
        ("matrix", Wiring::Arduino) => {
            let signals = config.arduino.matrix_pins.iter().zip(["DIN", "CLK", "CS"]);
            direct("matrix", &Vec::from_iter(signals))
        }
        ("lcd", _) => drawn(config, LCD_STEPS),
        ("matrix", _) => drawn(config, MATRIX_STEPS),
        ("keypad", _) => expander(config) + &keypad(config),
        ("buzzer", _) => buzzer(config),
        _ => other_box(config),
    }
}

/// Steps of the picture, each from the pin that this config has in place of the usual one.
fn drawn(config: &Config, numbers: Range<usize>) -> String {
    let (usual, ours) = (display_pins(&Config::default()), display_pins(config));
    let step = |number| {
        let (_, rest) = PICTURE.split_once(&format!("<title>{number}. "))?;
        let (step, _) = rest.split_once('<')?;
        let moved = (usual.iter().zip(&ours)).find(|(usual, _)| step.starts_with(*usual));
        Some(moved.map_or(step.into(), |(usual, ours)| step.replace(usual, ours)) + "\n")
    };
    numbers.filter_map(step).collect()
}

fn display_pins(config: &Config) -> Vec<String> {
    let supplies = [
        (1, "3.3 V"),
        (2, "5 V"),
        (4, "5 V"),
        (9, "ground"),
        (25, "ground"),
    ];
    let (device, signals) = (&config.matrix.device, ["MOSI", "SCLK", "chip select"]);
    let mut pins = Vec::from(supplies.map(|it| supply(config, it)));
    pins.extend(i2c(config, &config.lcd.device));
    pins.extend(bus(config, device, header::spi(device), signals));
    pins
}

/// An Arduino's pins are at 5 V, so nothing lies between them and a display.
fn direct(part: &str, signals: &[(impl std::fmt::Display, &str)]) -> String {
    let wire = |(pin, signal): &(_, &str)| format!("{pin} to the {part}'s {signal}\n");
    let supplies = format!("GND to the {part}'s GND\n5V to the {part}'s VCC\n");
    supplies + &String::from_iter(signals.iter().map(wire))
}

fn expander(config: &Config) -> String {
    let [sda, scl] = match config.keypad.expander() {
        None => return String::new(),
        Some(chip) if chip.device == config.lcd.device => ["b6", "b7"].map(String::from),
        Some(chip) => i2c(config, &chip.device),
    };
    format!(
        "the 3.3 V rail to the PCF8574's VCC
the left ground rail to the PCF8574's GND
{sda} to the PCF8574's SDA
{scl} to the PCF8574's SCL\n"
    )
}

fn keypad(config: &Config) -> String {
    let (pad, mut steps) = (&config.keypad, String::new());
    let end = |pin| match pad.wiring {
        Wiring::Linux => line(config, pin),
        _ => header::describe(pad, pin),
    };
    let symbols = |keys: &[Key]| String::from_iter(keys.iter().map(|key| key.symbol()));
    for (row, &pin) in pad.rows.iter().enumerate() {
        let (mut from, hole) = (end(pin), KEYPAD_ROW + row);
        if pad.wiring == Wiring::Linux {
            steps += &format!("470 Ω from e{hole} to f{hole}\n{from} to a{hole}\n");
            from = format!("j{hole}");
        }
        let keys = symbols(&Key::LAYOUT[row][..pad.columns.len()]);
        steps += &format!("{from} to the keypad's row {keys}\n");
    }
    for (column, &pin) in pad.columns.iter().enumerate() {
        let keys = symbols(&Key::LAYOUT.map(|row| row[column])[..pad.rows.len()]);
        steps += &format!("{} to the keypad's column {keys}\n", end(pin));
    }
    steps
}

fn buzzer(config: &Config) -> String {
    let pin = match config.buzzer.pin {
        None => return String::new(),
        Some(BuzzerPin::Gpio(pin)) => line(config, pin),
        Some(channel) => channel.to_string(),
    };
    // An active one needs 4 V or more. A passive one is a coil of as little as 16 Ω.
    let supply = match config.buzzer.kind {
        BuzzerKind::Active => "5 V",
        BuzzerKind::Passive => "100 Ω from 5 V",
        BuzzerKind::ActiveLow => {
            // On a supply above the pin's own, it may never turn off.
            let vcc = match config.keypad.wiring {
                Wiring::Arduino => "5 V",
                _ => "3.3 V",
            };
            return format!("{vcc} to the module's VCC\nground to its GND\n{pin} to its I/O");
        }
    };
    format!(
        "1 kΩ from {pin} to the base of an NPN transistor, such as a PN2222
the transistor's emitter to ground
the transistor's collector to the buzzer's −
{supply} to the buzzer's +
a diode, such as a 1N4148, from the buzzer's − to its +, with the band at the +"
    )
}

fn other_box(config: &Config) -> String {
    let mut ports = config.link.serial.iter().chain(&config.link.join);
    let Some(uart) = ports.find_map(|port| header::uart(port).filter(|_| is_pi(config))) else {
        return String::new();
    };
    let ([tx, rx], ground) = (
        uart.map(|it| line(config, it.into())),
        supply(config, (6, "ground")),
    );
    format!("{tx} to the other box's RX\n{rx} to its TX\n{ground} to its ground")
}

fn is_pi(config: &Config) -> bool {
    header::is_used(&config.keypad)
}

fn supply(config: &Config, (place, name): (u8, &str)) -> String {
    match is_pi(config) {
        true => format!("pin {place} ({name})"),
        false => format!("the board's {name}"),
    }
}

fn line(config: &Config, pin: Pin) -> String {
    match (pin.own_line().map(header::pin), &config.keypad.chip) {
        (Some(Some(place)), _) if is_pi(config) => format!("pin {place} (GPIO {pin})"),
        (Some(_), Some(chip)) => format!("line {pin} of {chip}"),
        _ => pin.to_string(),
    }
}

fn i2c(config: &Config, device: &Path) -> [String; 2] {
    bus(config, device, header::i2c(device), ["SDA", "SCL"])
}

/// Only the board's own manual knows the pins of a bus that is not on a Pi's header.
fn bus<const N: usize>(
    config: &Config,
    device: &Path,
    gpios: Option<[u32; N]>,
    names: [&str; N],
) -> [String; N] {
    match gpios.filter(|_| is_pi(config)) {
        Some(gpios) => gpios.map(|gpio| line(config, gpio.into())),
        None => names.map(|name| format!("{name} of {}", device.display())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(text: &str) -> Config {
        Config::default().overlaid("t".as_ref(), text).unwrap()
    }

    /// Each step with its number.
    fn numbered(config: &Config, only: Option<&str>) -> Vec<(usize, String)> {
        let step = |line: &str| {
            let (number, step) = line.trim().split_once("  ")?;
            Some((number.parse().ok()?, step.to_owned()))
        };
        Vec::from_iter(instructions(config, only).lines().filter_map(step))
    }

    fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
        let rest = text.split_once(before).unwrap().1;
        rest.split_once(after).unwrap().0
    }

    /// Whether a point of the picture lies on what a step names.
    fn is_on(picture: &str, name: &str, (x, y): (usize, usize)) -> bool {
        let name = name.split(" (").next().unwrap();
        let rails = ["3.3 V", "left ground", "5 V", "right ground"];
        if let Some(rail) = rails.iter().position(|it| name == format!("the {it} rail")) {
            x == [440, 476, 934, 970][rail]
        } else if let Some(place) = name.strip_prefix("pin ") {
            let index = place.parse::<usize>().unwrap() - 1;
            (x, y) == (132 + index % 2 * 36, 160 + index / 2 * 46)
        } else if let Some((_, terminal)) = name.split_once("'s ") {
            let keypad = [
                "123A", "456B", "789C", "*0#D", "147*", "2580", "369#", "ABCD",
            ];
            let label = format!("y=\"{}\" class=\"light bold\">{terminal}<", y + 5);
            let ribbon = keypad.iter().position(|keys| terminal.ends_with(keys));
            x == 1060 && ribbon.map_or(picture.contains(&label), |at| y == 910 + 30 * at)
        } else {
            let column = "abcde  fghij".find(&name[..1]).unwrap();
            (x, y)
                == (
                    540 + 30 * column,
                    100 + 30 * name[1..].parse::<usize>().unwrap(),
                )
        }
    }

    #[test]
    fn the_picture_has_each_step_with_its_number_and_both_its_ends() {
        let picture = PICTURE;
        let steps = numbered(&Config::default(), None);
        assert_eq!(picture.matches("<title>").count(), 1 + steps.len());
        for (number, step) in &steps {
            let drawn = between(picture, &format!("<title>{number}. {step}</title>"), "</g>");
            assert!(picture.contains(&format!("class=\"step\">{number}<")));
            if step.contains("across the gap") {
                continue;
            }
            let points = between(drawn, " d=\"M", "\"").split(' ');
            let point = |text: &str| {
                let (x, y) = text.split_once(',').unwrap();
                (x.parse().unwrap(), y.parse().unwrap())
            };
            let points = Vec::from_iter(points.map(point));
            let ends = step.rsplit(" from ").next().unwrap();
            let (from, to) = ends.split_once(" to ").unwrap();
            assert!(is_on(picture, from, points[0]), "{step}");
            assert!(is_on(picture, to, points[points.len() - 1]), "{step}");
        }
    }

    #[test]
    fn a_part_keeps_its_numbers_by_itself() {
        let config = Config::default();
        let apart = PARTS.map(|part| numbered(&config, Some(part)));
        assert_eq!(apart.each_ref().map(Vec::len), [15, 22, 16, 0, 0]);
        assert_eq!(apart.concat(), numbered(&config, None));
        assert!(instructions(&config, Some("LCD")).contains("`sudo gridbox setup lcd`"));
        assert!(instructions(&config, Some("buzzer")).contains("no pins"));
    }

    #[test]
    fn the_steps_follow_the_config() {
        let six_wires = "keypad.rows = [4, 17, 27]\nkeypad.columns = [22, 23, 24]";
        let two_chips = "keypad.rows = ['gpiochip2/5', 6, 13, 19]";
        let (arduino, elsewhere) = ("backend = 'arduino'", "keypad.chip = '/dev/gpiochip1'");
        for (text, step) in [
            (six_wires, "pin 13 (GPIO 27) to a29"),
            (six_wires, "j29 to the keypad's row 789\n"),
            (six_wires, "pin 18 (GPIO 24) to the keypad's column 369\n"),
            (two_chips, "gpiochip2/5 to a27"),
            ("matrix.device = '/dev/spidev0.1'", "pin 26 (GPIO 7) to a20"),
            ("lcd.device = 3", "SDA of /dev/i2c-3 to a6"),
            (
                "link.join = '/dev/serial0'",
                "(GPIO 14) to the other box's RX",
            ),
            ("keypad.device = 1", "b6 to the PCF8574's SDA"),
            (
                "keypad.device = 1",
                "P1 of the PCF8574 to the keypad's row 456B",
            ),
            ("buzzer.pin = 18", "1 kΩ from pin 12 (GPIO 18) to the base"),
            ("buzzer.pin = 18", "  5 V to the buzzer's +"),
            (
                "buzzer.pin = 'pwmchip0/1'",
                "100 Ω from 5 V to the buzzer's +",
            ),
            (
                "buzzer = { pin = 4, kind = 'active-low' }",
                "3.3 V to the module's VCC",
            ),
            (
                elsewhere,
                "line 12 of /dev/gpiochip1 to the keypad's column 147*",
            ),
            ("buzzer.pin = 'pwmchip0/1'", "kind = \"passive\""),
            (arduino, "only for `buzzer.kind = \"active\"`"),
            (arduino, "A4 to the LCD's SDA"),
            (arduino, "D12 to the matrix's DIN"),
            (arduino, "D8 to the keypad's row *0#D"),
            (arduino, "1 kΩ from A0 to the base"),
            (arduino, "  5 V to the buzzer's +"),
        ] {
            let told = instructions(&config(text), None);
            assert!(told.contains(step), "{step}\n{told}");
        }
        for text in [arduino, elsewhere] {
            assert!(!instructions(&config(text), None).contains("  pin "));
        }
    }
}
