//! `gridbox play` for people: the rules, the board after each move, and a rematch.

mod questions;

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::Arc;

use super::args::Known;
use super::input::Input;
use super::{Audience, Stop, UNDO, phrases, play_out};
use crate::games::{
    BySeat, Contest, Ending, Level, Outcome, Plan, Player, Refusal, Seat, Table, Ticket, is_word,
};
use crate::panel::Dice;
use crate::ui::{Language, Phrase};

const YES: &[&str] = &["yes", "y", "oui", "o", "da", "d"];
const HELP: &[&str] = &["help", "?", "aide", "ajutor"];
const QUIT: &[&str] = &["quit", "q", "exit", "quitter", "iesire"];
const HINT: &[&str] = &["hint", "indice", "indiciu"];
/// The screen and the lines scrolled off it.
const CLEAR_TERMINAL: &str = "\x1b[H\x1b[2J\x1b[3J";

pub struct Talk<R, W> {
    input: Input<R>,
    output: W,
    language: Language,
    /// Only on a terminal can a hand be wiped from sight.
    is_terminal: bool,
    /// Whose hand is on the screen.
    exposed: Option<Seat>,
    /// The moves since anybody last had a turn, to tell again after wiping.
    news: Vec<String>,
}

impl<R: BufRead, W: Write> Talk<R, W> {
    pub fn new(input: Input<R>, output: W, language: Language) -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Talk {
            input,
            output,
            language,
            is_terminal,
            exposed: None,
            news: Vec::new(),
        }
    }

    /// One game after another, until the players have had enough. `trial` is any table of the kind.
    pub fn evening(
        &mut self,
        trial: &dyn Table,
        plan: Arc<dyn Plan>,
        known: Known,
        dice: &mut Dice,
    ) -> Result<(), Stop> {
        writeln!(self.output, "{}\n", trial.about().title.of(self.language))?;
        let (plan, mut lineup) = self.ask_what_is_left(trial, plan, known)?;
        let mut wins = BySeat([0_u32; 2]);
        let mut is_explained = false;
        loop {
            let table = plan.deal(dice).map_err(io::Error::other)?;
            let mut contest = Contest { table, lineup };
            // The seats have changed hands.
            self.exposed = None;
            if !std::mem::replace(&mut is_explained, true) {
                self.explain(plan.as_ref(), &contest)?;
            }
            if !self.play_one(&mut contest, &mut wins, dice)? {
                return Ok(());
            }
            lineup = contest.lineup.swapped();
            if lineup.players.len() > 1 {
                wins.0.reverse();
            }
        }
    }

    /// Returns whether another game is wanted.
    fn play_one(
        &mut self,
        contest: &mut Contest,
        wins: &mut BySeat<u32>,
        dice: &mut Dice,
    ) -> Result<bool, Stop> {
        loop {
            play_out(contest, self, dice)?;
            let people = contest.lineup.people();
            if people.is_empty() {
                return Ok(false);
            }
            if let Some(winner) = contest.result().and_then(|outcome| outcome.winner) {
                wins[winner] += 1;
                let tally = |(seat, player): (Seat, &Player)| {
                    format!("{}: {}", player.name(self.language), wins[seat])
                };
                let tallies: Vec<String> = contest.lineup.seated().map(tally).collect();
                self.say(phrases::WINS_SO_FAR, &[&tallies.join(", ")])?;
            }
            let can_undo = contest.result().is_none() && !contest.table.log().is_empty();
            let answer = self.ask(
                if can_undo {
                    phrases::ASK_UNDO_OR_REMATCH
                } else {
                    phrases::ASK_REMATCH
                },
                &[],
            )?;
            if !is_word(&answer, UNDO) || contest.table.undo(&people).is_err() {
                return Ok(is_word(&answer, YES));
            }
        }
    }

    fn explain(&mut self, plan: &dyn Plan, contest: &Contest) -> Result<(), Stop> {
        writeln!(self.output, "\n{}", phrases::RULES.of(self.language))?;
        for paragraph in plan.explain(self.language) {
            writeln!(self.output, "  {}", paragraph.text)?;
        }
        if let Some(&seat) = contest.lineup.people().first() {
            self.say(contest.table.how_to_move(seat), &[])?;
            self.say(phrases::OTHER_WORDS, &[])?;
            if contest.table.allows_undo() {
                self.say(phrases::HOW_TO_UNDO, &[])?;
            }
        }
        Ok(())
    }

    fn say(&mut self, phrase: Phrase, values: &[&dyn Display]) -> Result<(), Stop> {
        Ok(writeln!(
            self.output,
            "{}",
            phrase.with(self.language, values)
        )?)
    }

    fn ask(&mut self, phrase: Phrase, values: &[&dyn Display]) -> Result<String, Stop> {
        write!(self.output, "{}", phrase.with(self.language, values))?;
        self.output.flush()?;
        let line = self.input.line();
        // A terminal echoes the Enter; a pipe and the end of input do not.
        if !self.is_terminal || line.is_err() {
            writeln!(self.output)?;
        }
        line
    }

    fn show_board(
        &mut self,
        contest: &Contest,
        seat: Seat,
        viewer: Option<Seat>,
    ) -> Result<(), Stop> {
        let board = contest
            .table
            .board(viewer, &contest.scene(seat, self.language));
        Ok(write!(
            self.output,
            "\n{}\n{board}",
            phrases::STEP.with(self.language, &[&contest.step()])
        )?)
    }

    fn hint(&mut self, contest: &Contest, seat: Seat) -> Result<(), Stop> {
        if let Err(refusal) = contest.table.check_hint(seat) {
            return self.say(refusal.reason, &[]);
        }
        let dice = Dice::new(contest.step() as u64);
        let job = contest
            .table
            .think(seat, Level::Hard, dice, Ticket::default());
        self.say(phrases::HINT, &[&job.run().chosen.unwrap_or_default()])
    }

    fn hand_over(&mut self, name: &str) -> Result<(), Stop> {
        if self.exposed.is_some() {
            writeln!(self.output, "{CLEAR_TERMINAL}{}", self.news.join("\n"))?;
        }
        self.ask(phrases::HAND_OVER, &[&name]).map(drop)
    }
}

impl<R: BufRead, W: Write> Audience for Talk<R, W> {
    fn turn(&mut self, contest: &Contest, seat: Seat) -> Result<(), Stop> {
        let is_shared = self.is_terminal && contest.lineup.people().len() > 1;
        if is_shared && contest.table.is_private(seat) && self.exposed != Some(seat) {
            self.hand_over(contest.scene(seat, self.language).name())?;
            self.exposed = Some(seat);
        }
        self.news.clear();
        self.show_board(contest, seat, Some(seat))
    }

    fn read_move(&mut self, contest: &Contest, seat: Seat) -> Result<String, Stop> {
        let (table, scene) = (&contest.table, contest.scene(seat, self.language));
        let who = if table.about().has_symbols {
            format!("{} ({})", scene.name(), scene.symbols[seat])
        } else {
            scene.name().into()
        };
        loop {
            let line = self.ask(phrases::ASK_MOVE, &[&who])?;
            if is_word(&line, QUIT) {
                return Err(Stop::EndOfInput);
            } else if is_word(&line, HELP) {
                self.explain(table.plan().as_ref(), contest)?;
            } else if is_word(&line, HINT) {
                self.hint(contest, seat)?;
            } else if let Some(question) = table.clarify(seat, &line, self.language) {
                return self.choose(question, |_| false);
            } else if !line.is_empty() {
                return Ok(line);
            }
        }
    }

    fn moved(&mut self, contest: &Contest) -> Result<(), Stop> {
        let scene = contest.movers_scene(self.language);
        let told = contest.table.tell(&scene);
        writeln!(self.output, "{told}")?;
        self.news.push(told);
        // A person about to move gets the board with their prompt.
        let next = contest.table.status().actor();
        if let Some(computer) = next.filter(|&seat| contest.lineup.level(seat).is_some()) {
            self.show_board(contest, computer, None)?;
        }
        Ok(())
    }

    fn undone(&mut self, _contest: &Contest) -> Result<(), Stop> {
        self.say(phrases::UNDONE, &[])
    }

    fn refused(&mut self, contest: &Contest, seat: Seat, refusal: Refusal) -> Result<(), Stop> {
        self.say(refusal.reason, &[])?;
        if refusal == Refusal::UNREADABLE {
            self.say(contest.table.how_to_move(seat), &[])?;
        }
        Ok(())
    }

    fn ended(&mut self, contest: &Contest, outcome: Outcome) -> Result<(), Stop> {
        let winner = outcome.winner.unwrap_or(Seat::First);
        if outcome.ending == Ending::Resign {
            let loser = outcome.winner.map_or(Seat::First, Seat::other);
            self.say(
                phrases::RESIGNS,
                &[&contest.scene(loser, self.language).name()],
            )?;
        }
        self.show_board(contest, winner, None)?;
        let [headline, verdict] = contest.announce(outcome, self.language);
        self.say(phrases::GAME_OVER, &[&headline, &verdict.to_lowercase()])
    }
}
