//! What is likely to be wrong with a sketch, told from its wires in a pupil's words.

use std::time::Duration;

use gridbox_avr::CLOCK_HZ;
use gridbox_config::Pin;
use gridbox_emulators::{Rule, Violation};
use gridbox_panel::Part;

use super::Uno;
use super::pins::{self, LED, MOSI, RX_AND_TX, SCK, each, list};

/// A screen that is cleared so often in each second is seldom whole.
const FLICKER: f64 = 5.0;
/// In cycles. A sketch has an interrupt in every millisecond.
const STALL: u64 = CLOCK_HZ / 20;
const UNLIT: &str = "the LCD's backlight was never turned on; call lcd.backlight()";

/// What a check looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject<'a> {
    /// With the texts that are wanted.
    Text(&'a [String]),
    Backlight,
    Matrix,
    Serial,
    Pin(Pin),
    /// Something that is to be absent, which silent wires do not explain.
    Other,
}

impl Uno {
    /// What is worth telling even of a sketch that works: the rules that it broke, and the parts
    /// of the processor that it missed.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notices();
        notes.extend(self.violations.iter().map(Violation::to_string));
        notes.extend(self.circuit.short.map(|net| {
            let pins = list(each(net));
            format!("keys joined {pins}, one driven high and one low, which is a short circuit")
        }));
        notes.extend(self.is_unlit().then(|| UNLIT.into()));
        notes.extend(self.floating_keypad());
        notes
    }

    /// Why the subject may not be as it should, the likeliest first. A key that was pressed before
    /// `since` does not count.
    pub fn causes(&self, subject: Subject, since: Duration) -> Vec<String> {
        let losses = |is_of_it: fn(Rule) -> bool| {
            let losses = self.violations.iter().filter(|it| it.is_loss());
            Vec::from_iter(
                losses
                    .filter(|it| is_of_it(it.rule))
                    .map(|it| it.to_string()),
            )
        };
        let (unreached, mut causes) = match subject {
            Subject::Text(wanted) => (
                // A sketch need not use the LCD, unless a text is wanted of it.
                (self.why_lcd_is_unreached())
                    .filter(|_| !wanted.is_empty() || self.has_tried_lcd()),
                losses(|it| it == Rule::LcdBusy),
            ),
            Subject::Backlight => (self.why_lcd_is_unreached(), Vec::new()),
            Subject::Matrix => (
                self.why_matrix_is_unreached(),
                losses(|it| it != Rule::LcdBusy),
            ),
            Subject::Serial => (self.why_serial_is_silent(), Vec::new()),
            Subject::Pin(pin) => (self.why_pin_is_undriven(pin), Vec::new()),
            Subject::Other => (None, Vec::new()),
        };
        match (subject, &unreached) {
            (_, Some(why)) => causes = vec![why.clone()],
            (Subject::Text([]), _) if !self.has_tried_lcd() => {}
            (Subject::Text(wanted), _) => causes.extend(self.flaw_of_lcd(wanted)),
            (Subject::Backlight, _) => causes.extend(self.is_unlit().then(|| UNLIT.into())),
            (Subject::Matrix, _) => causes.extend(self.flaw_of_matrix()),
            (Subject::Serial | Subject::Pin(_) | Subject::Other, _) => {}
        }
        // What stops or restarts a sketch also spoils its displays and loses its keys.
        let mishaps = self.stall().into_iter().chain(self.notices());
        let place = usize::from(unreached.is_some());
        causes.splice(place..place, mishaps);
        causes.extend(self.why_a_key_was_missed(since));
        causes.extend(self.clash_with_serial());
        // D13 by itself is the board's LED.
        if unreached.is_some() && subject != Subject::Serial && self.strays(1 << LED).is_some() {
            causes.extend(self.strays(0));
        }
        causes
    }

    /// Why the LCD stays blank, if the sketch has called on I2C in vain.
    pub fn missed_lcd(&self) -> Option<String> {
        (self.why_lcd_is_unreached()).filter(|_| self.circuit.habits.unanswered != 0)
    }

    /// The outputs that lead to no part, apart from those that a scenario looks at.
    pub fn stray_outputs(&self, watched: &[Pin]) -> Option<String> {
        self.strays(pins::mask(watched) | 1 << LED)
    }

    /// The two sides of the keypad as the sketch scans them, each in the order of its keys: those
    /// that it reads, and those that it pulses. The wires do not tell which are its rows.
    pub fn scanned_keypad(&self) -> Option<[Vec<Pin>; 2]> {
        self.circuit.habits.scan(self.circuit.wiring)
    }

    /// The pins that have floated during a read, and have never been driven or pulled up.
    pub fn floating_inputs(&self) -> Vec<Pin> {
        let habits = &self.circuit.habits;
        let floated = habits.floated & !(habits.outputs | habits.pulled_up);
        each(floated & ((1 << pins::COUNT) - 1)).collect()
    }

    /// Of those that a scenario looks at, a pin that reads high but could light no LED.
    pub fn weak_outputs(&self, watched: &[Pin]) -> Option<String> {
        let habits = &self.circuit.habits;
        let weak = habits.pulled_up & !habits.outputs & !self.circuit.wiring.all();
        let weak = list(each(weak & pins::mask(watched)));
        (!weak.is_empty())
            .then(|| format!("only a pull-up raises {weak}; for an output, call pinMode()"))
    }

    fn stall(&self) -> Option<String> {
        (self.chip.interrupts_kept_waiting() > Some(STALL)).then(|| {
            "the sketch is stuck with interrupts off; delay() and an I2C LCD need them, so keep \
             both out of an interrupt's handler"
                .into()
        })
    }

    /// One side is driven, and the whole of the other floats.
    fn floating_keypad(&self) -> Option<String> {
        let (habits, keypad) = (&self.circuit.habits, &self.config().keypad);
        let floating = pins::mask(&self.floating_inputs());
        let is_pressed = habits.felt != 0 || self.missed.is_some();
        let mut sides = [&keypad.rows, &keypad.columns]
            .into_iter()
            .map(|it| pins::mask(it));
        let read = sides.find(|side| side & !floating == 0)?;
        (is_pressed && self.circuit.wiring.keypad & !habits.outputs == read).then(|| {
            let read = list(each(read));
            format!(
                "the keypad's {read} float, and real ones would read at random; use INPUT_PULLUP"
            )
        })
    }

    fn has_tried_lcd(&self) -> bool {
        let habits = &self.circuit.habits;
        habits.has_reached_backpack || habits.unanswered != 0 || self.circuit.wiring.lcd != 0
    }

    fn notices(&self) -> Vec<String> {
        Vec::from_iter(self.chip.notices().iter().map(ToString::to_string))
    }

    fn strays(&self, mut spared: u32) -> Option<String> {
        let habits = &self.circuit.habits;
        if habits.has_begun_serial {
            spared |= RX_AND_TX;
        }
        let strays = habits.outputs & !self.circuit.wiring.all() & !spared;
        let verb = if strays.is_power_of_two() {
            "leads"
        } else {
            "lead"
        };
        (strays != 0).then(|| {
            format!(
                "the sketch drives {}, which {verb} nowhere",
                list(each(strays))
            )
        })
    }

    fn is_unlit(&self) -> bool {
        self.circuit.habits.has_reached_backpack && !self.circuit.habits.has_lit_backlight
    }

    /// Those of a part's pins that the sketch has never made outputs.
    fn undriven(&self, part: &str, pins: &[Pin], signals: &str) -> Option<String> {
        let is_undriven = |(pin, _): &(&Pin, _)| self.circuit.habits.outputs >> pin.line & 1 == 0;
        let undriven = pins.iter().zip(signals.split(' ')).filter(is_undriven);
        let named = Vec::from_iter(undriven.map(|(pin, signal)| format!("{signal} on {pin}")));
        (!named.is_empty())
            .then(|| format!("the sketch never drives the {part}'s {}", named.join(", ")))
    }

    fn why_lcd_is_unreached(&self) -> Option<String> {
        let (habits, wiring, config) = (&self.circuit.habits, self.circuit.wiring, self.config());
        let called = (0..128).filter(|address| habits.unanswered >> address & 1 == 1);
        // Other chips may share the bus, so a backpack's address is the likelier.
        let called = called.max_by_key(|address| matches!(address, 0x20..=0x27 | 0x38..=0x3F));
        let own = *config.lcd_addresses().first()?;
        Some(match called {
            _ if self.unplugged.contains(&Part::Lcd) => "the LCD is unplugged".into(),
            _ if wiring.lcd != 0 => {
                let undriven =
                    self.undriven("LCD", &config.arduino.lcd_pins, "RS E D4 D5 D6 D7")?;
                let remedy =
                    called.map_or("", |_| "; it calls on I2C, and this LCD has no backpack");
                undriven + remedy
            }
            _ if wiring.backpack == 0 => {
                "the kit has no LCD, since another part is on A4 or A5".into()
            }
            _ if habits.has_reached_backpack => return None,
            Some(called) if called != own => {
                format!("the sketch calls I2C address {called:#04X}, and the LCD is at {own:#04X}")
            }
            _ => "the sketch has sent nothing to the LCD, which is on I2C; call lcd.init() or \
                  lcd.begin() in setup(), or set arduino.lcd_pins if it has no backpack"
                .into(),
        })
    }

    fn flaw_of_lcd(&self, wanted: &[String]) -> Option<String> {
        let (modes, seconds) = (
            self.kit().lcd.modes(),
            (self.now - self.powered_at).as_secs_f64(),
        );
        let (columns, rows) = self.config().lcd.size.columns_and_rows();
        let clears = modes.clears as f64 / seconds.max(1.0);
        let (glass, memory) = (
            self.kit().lcd.text(),
            String::from_utf8_lossy(&modes.memory),
        );
        let is_hidden = |text: &str| memory.contains(text) && !glass.concat().contains(text);
        // The ROM has these where UTF-8 has its accents.
        let is_kana = |letter: char| ('｡'..='ﾞ').contains(&letter);
        let has_own_pins = self.circuit.wiring.lcd != 0;
        Some(if has_own_pins && (!modes.four_bit || modes.clears == 0) {
            "the LCD has not been set up; call lcd.begin(), and list its pins in the order RS, E, \
             D4, D5, D6, D7"
                .into()
        } else if !modes.four_bit {
            "the LCD has not been set up; call lcd.init() or lcd.begin() before printing".into()
        } else if !modes.display_on {
            "the LCD's display is turned off; call lcd.display()".into()
        } else if !modes.two_lines {
            format!("the LCD is set up for one line; call lcd.begin({columns}, {rows})")
        } else if clears > FLICKER {
            format!(
                "the sketch clears the LCD {clears:.0} times a second, so the text flickers; \
                 clear it only when the text changes"
            )
        } else if memory.contains("\r\n") {
            "the LCD shows a line's end as two odd signs; use lcd.print() and lcd.setCursor() in \
             place of lcd.println()"
                .into()
        } else if glass.concat().contains(is_kana) {
            "the LCD lacks accents and most signs, and shows others for them; a degree is (char)223"
                .into()
        } else if wanted.iter().any(|text| is_hidden(text.trim())) {
            format!(
                "the text lies past the edge of the LCD, which has {rows} lines of {columns} \
                 letters; lcd.setCursor(column, line) counts from 0"
            )
        } else {
            return None;
        })
    }

    fn why_matrix_is_unreached(&self) -> Option<String> {
        let (habits, pins) = (&self.circuit.habits, &self.config().arduino.matrix_pins);
        let &[data, clock, load] = &pins[..] else {
            return None;
        };
        let busiest = habits.busiest(self.circuit.wiring.matrix)?;
        let falls = |pin: Pin| habits.falls[pin.line as usize];
        match habits.spi_mode {
            _ if self.unplugged.contains(&Part::Matrix) => Some("the matrix is unplugged".into()),
            // The unit may serve another chip, while the matrix is worked by hand.
            Some(_)
                if (data.line, clock.line) != (MOSI, SCK)
                    && !self.kit().module().modes().was_woken =>
            {
                Some(format!(
                    "the sketch uses SPI, which sends on D11 and D13, and the matrix has DIN on \
                     {data} and CLK on {clock}"
                ))
            }
            Some(1) => Some("the sketch uses SPI_MODE1, and the matrix needs SPI_MODE0".into()),
            _ if pins::mask(pins) & !habits.outputs != 0 => {
                self.undriven("matrix", pins, "DIN CLK CS")
            }
            None if falls(busiest) > 2 * falls(clock) => Some(format!(
                "the sketch pulses {busiest} as the matrix's clock, and CLK is on {clock}; \
                     list the pins as DIN, CLK and CS: {}",
                list(pins.clone())
            )),
            // Each word has a 1 in its address, so DIN moves at least as often as CS.
            None if falls(data) > 2 && falls(load) > falls(data) + 2 => Some(format!(
                "the sketch has the matrix's DIN and CS swapped; DIN is on {data}, and CS on {load}"
            )),
            _ => None,
        }
    }

    fn flaw_of_matrix(&self) -> Option<String> {
        let modes = self.kit().module().modes();
        Some(if modes.is_testing {
            "the matrix is in its display test, which lights every LED".into()
        } else if !modes.was_woken {
            "the matrix was never taken out of shutdown; with LedControl, call shutdown(0, false)"
                .into()
        } else if modes.is_shut_down {
            "the matrix has been put back into shutdown".into()
        } else if modes.scanned_rows < 8 {
            format!(
                "the matrix's scan limit shows only {} of its 8 rows",
                modes.scanned_rows
            )
        } else if modes.decodes {
            "the matrix is set to decode digits, which is for seven-segment displays".into()
        } else {
            return None;
        })
    }

    fn why_serial_is_silent(&self) -> Option<String> {
        (!self.circuit.habits.has_begun_serial)
            .then(|| "the sketch has not called Serial.begin()".into())
    }

    fn why_pin_is_undriven(&self, pin: Pin) -> Option<String> {
        let is_output = self.circuit.habits.outputs >> pin.line & 1 == 1;
        (!is_output)
            .then(|| format!("{pin} has never been an output; call pinMode() for it in setup()"))
    }

    fn clash_with_serial(&self) -> Option<String> {
        let taken = self.circuit.wiring.all() & RX_AND_TX;
        (self.circuit.habits.has_begun_serial && taken != 0).then(|| {
            format!(
                "Serial.begin() takes D0 and D1, and a part is wired to {}",
                list(each(taken))
            )
        })
    }

    fn why_a_key_was_missed(&self, since: Duration) -> Option<String> {
        let habits = &self.circuit.habits;
        let unused = self.circuit.wiring.keypad & !(habits.outputs | habits.pulled_up);
        let (key, at) = self.missed.filter(|&(_, at)| at >= since)?;
        let own = pins::mask(&self.pins_of(key)?);
        Some(if self.unplugged.contains(&Part::Keypad) {
            "the keypad is unplugged".into()
        } else if own & !self.circuit.drive.outputs == 0 && self.circuit.short.is_some() {
            "the keypad's rows and columns are all outputs; read one side with INPUT_PULLUP".into()
        } else if unused == self.circuit.wiring.keypad {
            "the sketch has never scanned the keypad; it may be stuck in setup() or in a loop, or \
             list other pins"
                .into()
        } else if own & unused != 0 {
            let (own, unused) = (list(each(own)), list(each(own & unused)));
            format!(
                "the key {key} joins {own}, and the sketch has neither driven nor pulled up {unused}; check its lists of pins, and that it reads with INPUT_PULLUP"
            )
        } else {
            format!(
                "the sketch did not read the key {key} while it was down, at {:.2} s; it may have \
                 been in setup() or in a delay()",
                at.as_secs_f64()
            )
        })
    }
}
