//! Asking for whatever the flags left out. Enter takes the default. A move in place of an answer
//! takes every default and is played, so that a file of moves can be piped in.

use std::io::{BufRead, Write};
use std::sync::Arc;

use super::Talk;
use crate::cli::play::args::Known;
use crate::cli::play::{RESIGN, Stop, phrases};
use crate::games::{Lineup, Plan, Player, Question, Seat, Symbol, Table, is_word};
use crate::panel::fold;
use crate::ui::{Name, Phrase};

/// The one answer whose label starts with `typed`.
fn answer_to<T>(typed: &str, answers: &[(String, T)]) -> Option<usize> {
    let mut fitting =
        (0..answers.len()).filter(|&place| fold(&answers[place].0).starts_with(&fold(typed)));
    fitting.next().filter(|_| fitting.next().is_none())
}

impl<R: BufRead, W: Write> Talk<R, W> {
    pub(super) fn ask_what_is_left(
        &mut self,
        trial: &dyn Table,
        mut plan: Arc<dyn Plan>,
        mut known: Known,
    ) -> Result<(Arc<dyn Plan>, Lineup), Stop> {
        // A lone `a` may be a name or a symbol, and so may a word such as `pass`.
        let is_move = |line: &str| {
            let has_digit = line.contains(|letter: char| letter.is_ascii_digit());
            (has_digit && trial.is_move(line)) || (line.len() > 1 && is_word(line, RESIGN))
        };
        for seat in Seat::BOTH.into_iter().take(plan.seats()) {
            let player = match known.players[seat as usize].clone() {
                Some(player) => player,
                None => self.ask_name(seat, &known, is_move)?,
            };
            if trial.about().has_symbols && known.symbols.len() == seat as usize {
                let symbol = self.ask_symbol(&player, known.symbols.first().copied(), is_move)?;
                known.symbols.push(symbol);
            }
            known.players[seat as usize] = Some(player);
        }
        while let Some(question) = plan.question(self.language) {
            plan = self.choose(question, is_move)?;
        }
        Ok((plan, known.or_defaults()))
    }

    /// Asks until `read` accepts the answer. `None` stands for the default.
    fn insist<T>(
        &mut self,
        prompt: (Phrase, &[&dyn std::fmt::Display]),
        is_move: impl Fn(&str) -> bool,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Stop> {
        while !self.input.has_line_put_back() {
            let line = self.ask(prompt.0, prompt.1)?;
            if line.is_empty() {
                break;
            } else if is_move(&line) {
                self.input.put_back(line);
            } else {
                match read(&line) {
                    Ok(answer) => return Ok(Some(answer)),
                    Err(why) => writeln!(self.output, "{why}")?,
                }
            }
        }
        Ok(None)
    }

    fn ask_name(
        &mut self,
        seat: Seat,
        known: &Known,
        is_move: impl Fn(&str) -> bool,
    ) -> Result<Player, Stop> {
        let (language, default) = (self.language, known.default_player(seat));
        let read = |line: &str| {
            let player = Player::Named(
                Name::parse(line, Name::IN_TEXT).map_err(|error| error.explain(language))?,
            );
            if known.is_taken(&player) {
                Err(phrases::NAME_TAKEN.of(language).into())
            } else {
                Ok(player)
            }
        };
        let typed = self.insist(
            (
                phrases::ASK_NAME,
                &[&seat.number(), &default.name(language)],
            ),
            is_move,
            read,
        )?;
        Ok(typed.unwrap_or(default))
    }

    fn ask_symbol(
        &mut self,
        player: &Player,
        taken: Option<Symbol>,
        is_move: impl Fn(&str) -> bool,
    ) -> Result<Symbol, Stop> {
        let (language, default) = (self.language, Symbol::others(taken)[0]);
        if player.level().is_some() {
            return Ok(default);
        }
        let read = |line: &str| match Symbol::parse(line) {
            None => Err(phrases::BAD_SYMBOL.of(language).into()),
            Some(symbol) if taken.is_some_and(|taken| symbol.resembles(taken)) => {
                Err(phrases::SYMBOL_TAKEN.of(language).into())
            }
            Some(symbol) => Ok(symbol),
        };
        let typed = self.insist(
            (
                phrases::ASK_SYMBOL,
                &[&player.name(language), &default.letter()],
            ),
            is_move,
            read,
        )?;
        Ok(typed.unwrap_or(default))
    }

    pub(super) fn choose<T>(
        &mut self,
        question: Question<T>,
        is_move: impl Fn(&str) -> bool,
    ) -> Result<T, Stop> {
        let Question {
            title,
            mut answers,
            default,
        } = question;
        let language = self.language;
        let labels: Vec<&str> = answers.iter().map(|(label, _)| label.as_str()).collect();
        let read = |line: &str| {
            answer_to(line, &answers).ok_or_else(|| phrases::BAD_CHOICE.of(language).into())
        };
        let typed = self.insist(
            (
                phrases::ASK_CHOICE,
                &[&title.of(language), &labels.join(", "), &labels[default]],
            ),
            is_move,
            read,
        )?;
        Ok(answers.swap_remove(typed.unwrap_or(default)).1)
    }
}
