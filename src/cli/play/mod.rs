//! `gridbox play`: a game as lines of text, for people or, with `--json`, for programs.

mod args;
mod input;
mod json;
mod phrases;
mod talk;

use std::io;
use std::process::ExitCode;

pub use args::Args;

use super::{Globals, Usage};
use crate::games::{Contest, Front, Outcome, Refusal, Seat, Ticket, is_word};
use crate::panel::Dice;
use input::Input;

const RESIGN: &[&str] = &[
    "resign",
    "abandon",
    "a",
    "abandonner",
    "abandonez",
    "renunt",
];
const UNDO: &[&str] = &["undo", "u", "annuler", "anuleaza"];

/// Why play stopped before the game did.
enum Stop {
    EndOfInput,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Failed(error)
    }
}

/// The other end of the terminal or the pipe.
trait Audience {
    /// A person's turn has begun.
    fn turn(&mut self, contest: &Contest, seat: Seat) -> Result<(), Stop>;
    fn read_move(&mut self, contest: &Contest, seat: Seat) -> Result<String, Stop>;
    fn moved(&mut self, contest: &Contest) -> Result<(), Stop>;
    fn undone(&mut self, contest: &Contest) -> Result<(), Stop>;
    fn refused(&mut self, contest: &Contest, seat: Seat, refusal: Refusal) -> Result<(), Stop>;
    fn ended(&mut self, contest: &Contest, outcome: Outcome) -> Result<(), Stop>;
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let config = globals.load_config()?;
    let mut dice = Dice::new(globals.seed()?);
    let Args {
        game,
        flags,
        players,
    } = args;
    let plan = game.plan(Some(&flags), config.house_rules, Front::Text);
    // A trial deal refuses an impossible option before anything is asked.
    let trial = plan.deal(&mut dice.clone()).map_err(Usage)?;
    let known = players.known(game, plan.as_ref()).map_err(Usage)?;

    let (input, output) = (Input::new(io::stdin().lock()), io::stdout().lock());
    let played = if players.json {
        let table = plan.deal(&mut dice).map_err(Usage)?;
        let mut contest = Contest {
            table,
            lineup: known.or_defaults(),
        };
        play_out(&mut contest, &mut json::Json::new(input, output), &mut dice)
    } else {
        talk::Talk::new(input, output, config.language).evening(
            trial.as_ref(),
            plan,
            known,
            &mut dice,
        )
    };
    match played {
        Ok(()) | Err(Stop::EndOfInput) => Ok(ExitCode::SUCCESS),
        Err(Stop::Failed(error)) => Err(error.into()),
    }
}

/// Plays until the game is over.
fn play_out(
    contest: &mut Contest,
    audience: &mut impl Audience,
    dice: &mut Dice,
) -> Result<(), Stop> {
    while let Some(seat) = contest.table.status().actor() {
        let unasked = match contest.lineup.level(seat) {
            Some(level) => {
                contest
                    .table
                    .think(seat, level, dice.fork(), Ticket::default())
                    .run()
                    .chosen
            }
            None => contest.table.forced(seat),
        };
        match unasked {
            Some(chosen) if contest.table.play(seat, &chosen).is_ok() => audience.moved(contest)?,
            _ if contest.lineup.level(seat).is_some() => contest.table.resign(seat),
            _ => take_turn(contest, seat, audience)?,
        }
    }
    contest
        .table
        .status()
        .outcome()
        .map_or(Ok(()), |outcome| audience.ended(contest, outcome))
}

/// Asks until a person's line is accepted.
fn take_turn(contest: &mut Contest, seat: Seat, audience: &mut impl Audience) -> Result<(), Stop> {
    audience.turn(contest, seat)?;
    loop {
        let line = audience.read_move(contest, seat)?;
        if is_word(&line, RESIGN) {
            contest.table.resign(seat);
            return Ok(());
        }
        let is_undo = is_word(&line, UNDO);
        let done = if is_undo {
            contest.table.undo(&contest.lineup.people())
        } else {
            contest.table.play(seat, &line)
        };
        match done {
            Ok(()) if is_undo => return audience.undone(contest),
            Ok(()) => return audience.moved(contest),
            Err(refusal) => audience.refused(contest, seat, refusal)?,
        }
    }
}
