//! The matrix's turn: which of its eight orientations, from two answers.

use super::Outcome;
use super::desk::{Desk, Reply};
use crate::config::{self, Config};
use crate::drivers::place;
use crate::panel::{Frame, Led, Part};

const CORNERS: [(usize, usize); 4] = [(0, 0), (0, 7), (7, 0), (7, 7)];
const SIGHTS: [&str; 5] = [
    "top left",
    "top right",
    "bottom left",
    "bottom right",
    "there is no L: the matrix is dark, all lit or speckled",
];
const NO_PICTURE: &str = "\
Check that:
- VCC has 5 V, and GND reaches the board;
- the wires go to the module's DIN end, not to its DOUT end;
- DIN, CLK and CS are on the pins that `gridbox wiring` gives;
- the 74HCT125 has 5 V, and its enable pins are grounded.
The picture is sent again every second or so.";
/// The arms meet at the chip's own origin, and the long one runs along its first row.
const L_SHAPE: &[&str] = &["######", "#", "#"];
const LETTER_F: &[&str] = &["", "  #####", "  #", "  ####", "  #", "  #", "  #"];

pub fn set_up(desk: &mut Desk, config: &mut Config) -> anyhow::Result<Outcome> {
    loop {
        let mut trial = config.clone();
        let outcome = ask(desk, &mut trial)?;
        if outcome != Outcome::Works {
            return Ok(outcome);
        }
        desk.show(Part::Matrix, &trial, drawing(LETTER_F, config))?;
        desk.prompt("It should now show an upright F. Press Enter if so, or type n:")?;
        match desk.reply()? {
            Reply::Skip => return Ok(Outcome::Skipped),
            Reply::Text(text) if !text.starts_with('y') => {}
            _ => {
                config.matrix = trial.matrix;
                return Ok(Outcome::Works);
            }
        }
    }
}

fn ask(desk: &mut Desk, config: &mut Config) -> anyhow::Result<Outcome> {
    let mut unturned = config.clone();
    (unturned.matrix.quarter_turns, unturned.matrix.mirror) = (0, false);
    desk.say("Hold it as the players will see it. It shows an L.")?;
    if let Some(fault) = desk.show(Part::Matrix, &unturned, drawing(L_SHAPE, config))? {
        desk.say(&fault)?;
        return Ok(Outcome::Faulty);
    }
    let mut unfinished = Outcome::Skipped;
    let corner = loop {
        match desk.choose("In which corner do its two arms meet?", &SIGHTS)? {
            None => return Ok(unfinished),
            Some(corner) if corner < CORNERS.len() => break CORNERS[corner],
            Some(_) => unfinished = Outcome::Faulty,
        }
        desk.say(NO_PICTURE)?;
    };
    let ways = ["left or right", "up or down"];
    let Some(way) = desk.choose("Which way does the long arm run?", &ways)? else {
        return Ok(Outcome::Skipped);
    };
    config.matrix = oriented(&config.matrix, corner, way == 0);
    let (degrees, mirror) = (
        90 * u32::from(config.matrix.quarter_turns),
        config.matrix.mirror,
    );
    desk.say(&format!("rotation = {degrees}\nmirror = {mirror}"))?;
    Ok(Outcome::Works)
}

/// The settings that put the picture's `corner` on the chip's origin, and its edge on the first row.
fn oriented(old: &config::Matrix, corner: (usize, usize), is_level: bool) -> config::Matrix {
    let (row, column) = corner;
    let far_end = if is_level {
        (row, 7 - column)
    } else {
        (7 - row, column)
    };
    let mut ways = (0..8).map(|way| config::Matrix {
        quarter_turns: way % 4,
        mirror: way >= 4,
        ..old.clone()
    });
    let fits = |way: &config::Matrix| place(way, corner) == (0, 0) && place(way, far_end) == (0, 7);
    ways.find(fits).unwrap_or_else(|| old.clone())
}

fn drawing(rows: &[&str], config: &Config) -> Frame {
    let mut frame = Frame {
        awake: true,
        brightness: config.matrix.brightness,
        ..Frame::DARK
    };
    for (leds, row) in frame.leds.iter_mut().zip(rows) {
        for (led, symbol) in leds.iter_mut().zip(row.chars()) {
            *led = Led::from_symbol(symbol).unwrap_or_default();
        }
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mock::Kit;
    use crate::panel::Moment;

    #[test]
    fn two_true_answers_give_each_of_the_eight_mountings() {
        let unturned = Config::default();
        for way in 0..8 {
            let mut mounted = Config::default();
            (mounted.matrix.quarter_turns, mounted.matrix.mirror) = (way % 4, way >= 4);
            let kit = Kit::virtual_time(&mounted);
            let mut matrix = crate::boards::mock::open(&unturned, &kit).matrix;
            matrix.step(Moment::START, &drawing(L_SHAPE, &unturned));
            let leds = kit.snapshot().leds;
            let corner = CORNERS
                .into_iter()
                .find(|&(row, column)| leds[row][column])
                .unwrap();
            let is_level = leds[corner.0].iter().filter(|&&lit| lit).count() == 6;
            assert_eq!(oriented(&unturned.matrix, corner, is_level), mounted.matrix);
        }
    }
}
