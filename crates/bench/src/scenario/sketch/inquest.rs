//! Why a sketch failed. The wires tell some of it, and the rest is found by trying: with a little
//! more time, with the picture turned, and on a bench that differs in one way.

use std::collections::BTreeSet;
use std::time::Duration;

use gridbox_config::Pin;
use gridbox_panel::{Leds, MATRIX_SIDE};

use super::Sketch;
use super::retrial::Retrial;
use crate::scenario::check::{Check, Pattern, wrong_led};
use crate::scenario::expect::Watch;
use crate::scenario::report::Failure;
use crate::scenario::serial::Monitor;
use crate::scenario::sight::Aspect;
use crate::scenario::step::{Scenario, Step};
use crate::uno::{Program, Subject};

/// LiquidCrystal_I2C alone takes over a second to start.
const MORE_TIME: Duration = Duration::from_secs(2);
const CRASH: &str = "a function that calls itself without end, an index past the end of an array, \
                     or a file that was compiled for another board";

/// What is worth telling whether it passes or fails.
pub fn notes(scenario: &Scenario, sketch: &Sketch) -> Vec<String> {
    let mut notes = sketch.uno.notes();
    notes.extend(sketch.uno.weak_outputs(&watched(scenario)));
    notes
}

fn watched(scenario: &Scenario) -> Vec<Pin> {
    let pins = scenario.lines.iter().filter_map(|line| match &line.step {
        Step::Expect {
            check: Check::Pin(name, _),
            ..
        } => Pin::of_a_sketch(name).ok(),
        _ => None,
    });
    pins.collect()
}

pub fn explain(
    failure: &mut Failure,
    scenario: &Scenario,
    program: &Program,
    mut sketch: Sketch,
    monitor: &mut Monitor,
) {
    let mut notes = notes(scenario, &sketch);
    notes.extend(sketch.uno.stray_outputs(&watched(scenario)));
    let retrial = Retrial {
        scenario,
        program,
        steps: failure.index + 1,
    };
    failure.causes = match &scenario.lines[failure.index].step {
        Step::Expect { check, lasting, .. } if !sketch.has_crashed => {
            let since = sketch.keys_since.unwrap_or(Duration::MAX);
            let subject = subject_of(check, &sketch);
            let on_the_wires = |sketch: &Sketch| sketch.uno.causes(subject, since);
            let (mut causes, turned) = (on_the_wires(&sketch), turned(check, &sketch));
            // Any change may make a check pass that forbids something, or that was to last.
            let forbids = matches!(check, Check::NoText(_) | Check::Serial(_, false));
            let is_awaited = !forbids && lasting.is_none();
            let found = (is_awaited.then(|| retrial.rewired(&sketch)).flatten())
                .or_else(|| retrial.floating(&sketch));
            if let Some(cause) = found {
                vec![cause]
            } else {
                let end = sketch.uno.now() + MORE_TIME;
                let late = is_awaited
                    .then(|| late(check, &mut sketch, monitor))
                    .flatten();
                // A crash from here on is no part of this failure.
                _ = sketch.uno.run(end.saturating_sub(sketch.uno.now()));
                let later = on_the_wires(&sketch);
                // What had merely not happened yet is no cause.
                if !causes.iter().all(|it| later.contains(it)) {
                    causes = later;
                }
                causes.splice(..0, turned.into_iter().chain(late));
                if causes.is_empty() {
                    causes.extend(retrial.steadied(&sketch));
                }
                causes
            }
        }
        _ => Vec::from_iter(sketch.has_crashed.then(|| CRASH.into())),
    };
    let is_told = |note: &String| {
        let is_of_strays = |it: &String| it.ends_with("nowhere") && note.ends_with("nowhere");
        failure
            .causes
            .iter()
            .any(|it| it == note || is_of_strays(it))
    };
    notes.retain(|note| !is_told(note));
    failure.notes = notes;
}

fn subject_of<'a>(check: &'a Check, sketch: &Sketch) -> Subject<'a> {
    match check {
        Check::Leds(_) | Check::Lit(_) | Check::Brightness(_) => Subject::Matrix,
        Check::Dark if !sketch.uno.snapshot().backlight => Subject::Other,
        Check::Backlight(_) | Check::Dark => Subject::Backlight,
        Check::Serial(..) => Subject::Serial,
        Check::Pin(name, _) => Pin::of_a_sketch(name).map_or(Subject::Serial, Subject::Pin),
        Check::Text(wanted) | Check::Line(_, wanted) => Subject::Text(wanted),
        _ => Subject::Other,
    }
}

fn late(check: &Check, sketch: &mut Sketch, monitor: &mut Monitor) -> Option<String> {
    let (start, witnesses) = (sketch.uno.now(), BTreeSet::new());
    let mut watch = Watch {
        check,
        target: sketch,
        monitor,
        witnesses,
    };
    watch.expect(Some(MORE_TIME), None).ok()?;
    let late = (sketch.uno.now() - start).as_millis();
    Some(format!(
        "the check came true {late} ms later; if that is soon enough, allow for it with `within`"
    ))
}

fn turned(check: &Check, sketch: &Sketch) -> Option<String> {
    const LAST: usize = MATRIX_SIDE - 1;
    type Move = fn(usize, usize) -> (usize, usize);
    const MOVES: [(&str, Move); 7] = [
        ("mirrored left to right", |row, column| (row, LAST - column)),
        ("mirrored top to bottom", |row, column| (LAST - row, column)),
        ("with its rows and columns swapped", |row, column| {
            (column, row)
        }),
        ("turned upside down", |row, column| {
            (LAST - row, LAST - column)
        }),
        ("turned a quarter clockwise", |row, column| {
            (column, LAST - row)
        }),
        ("turned a quarter anticlockwise", |row, column| {
            (LAST - column, row)
        }),
        ("turned and mirrored", |row, column| {
            (LAST - column, LAST - row)
        }),
    ];
    // One LED would fit by chance.
    let is_whole = |it: &Pattern| it.as_flattened().iter().flatten().count() > LAST * LAST;
    let Check::Leds(patterns) = check else {
        return None;
    };
    let seen = sketch.uno.snapshot().frame().leds;
    let fits = |(_, moved): &&(_, Move)| {
        let led = |(row, column): (usize, usize)| seen[row][column];
        let leds: Leds =
            std::array::from_fn(|row| std::array::from_fn(|column| led(moved(row, column))));
        patterns.iter().all(is_whole) && wrong_led(patterns, &[leds], Aspect::Lit).is_none()
    };
    let (how, _) = MOVES.iter().find(fits)?;
    Some(format!("the matrix shows the right picture, but {how}"))
}
