//! Runs a failed scenario again on a bench that differs in one way. If it passes, that is the cause.

use std::time::Duration;

use gridbox_config::{Config, Pin};

use super::Sketch;
use crate::scenario::runner::{Runner, Unread};
use crate::scenario::serial::Monitor;
use crate::scenario::step::Scenario;
use crate::uno::{Program, list_pins};

pub struct Retrial<'a> {
    pub scenario: &'a Scenario,
    pub program: &'a Program,
    /// Up to and with the one that failed.
    pub steps: usize,
}

impl Retrial<'_> {
    /// With the keypad wired as the sketch scans it.
    pub fn rewired(&self, sketch: &Sketch) -> Option<String> {
        let [read, pulsed] = sketch.keys_since.and(sketch.uno.scanned_keypad())?;
        let own = &self.scenario.config.keypad;
        // This is how the Keypad library scans a keypad that is wired as it was told.
        if (&read, &pulsed) == (&own.rows, &own.columns) {
            return None;
        }
        let passes = |&(rows, columns): &(&Vec<Pin>, &Vec<Pin>)| {
            let mut config = self.scenario.config.clone();
            (config.keypad.rows, config.keypad.columns) = (rows.clone(), columns.clone());
            self.passes(&config, |_| {})
        };
        let sides = [(&read, &pulsed), (&pulsed, &read)].into_iter();
        let (rows, columns) = sides
            .filter(|&it| it != (&own.rows, &own.columns))
            .find(passes)?;
        let [rows, columns, own_rows, own_columns] =
            [rows, columns, &own.rows, &own.columns].map(|it| list_pins(it.clone()));
        Some(if (&rows, &columns) == (&own_columns, &own_rows) {
            format!(
                "the sketch has the keypad's rows and columns swapped; the rows are on {own_rows}"
            )
        } else {
            format!(
                "the sketch takes the keypad's rows to be on {rows} and its columns on {columns}, \
                 but the rows are on {own_rows} and the columns on {own_columns}"
            )
        })
    }

    /// With floating inputs that read high.
    pub fn floating(&self, sketch: &Sketch) -> Option<String> {
        let passes = |pins: &[Pin]| {
            !pins.is_empty() && self.passes(&self.scenario.config, |it| it.uno.float_high(pins))
        };
        let mut guilty = Some(sketch.uno.floating_inputs()).filter(|pins| passes(pins))?;
        for place in (0..guilty.len()).rev() {
            let pin = guilty.remove(place);
            if !passes(&guilty) {
                guilty.insert(place, pin);
            }
        }
        Some(format!(
            "the sketch reads {} with no pull-up, and a floating pin reads low here; use INPUT_PULLUP",
            list_pins(guilty)
        ))
    }

    /// With keys that do not bounce.
    pub fn steadied(&self, sketch: &Sketch) -> Option<String> {
        sketch.keys_since?;
        let cause = "the check passes if keys do not bounce; ignore a key for 20 ms after it moves";
        (self.passes(&self.scenario.config, |it| it.bounce = Duration::ZERO)).then(|| cause.into())
    }

    fn passes(&self, config: &Config, change: impl FnOnce(&mut Sketch)) -> bool {
        let target = &mut Sketch::new(self.program, config, self.scenario.seed);
        change(target);
        let (monitor, out) = (&mut Monitor::default(), &mut Unread);
        let mut runner = Runner {
            target,
            monitor,
            out,
        };
        runner.run(self.scenario, self.steps).is_none()
    }
}
