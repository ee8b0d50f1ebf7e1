//! `gridbox play --json`: one flushed object a line.

use std::io::{BufRead, Write};

use serde_json::{Value, json};

use super::input::Input;
use super::{Audience, Stop};
use crate::games::{Contest, Outcome, Refusal, Seat};

pub struct Json<R, W> {
    input: Input<R>,
    output: W,
}

impl<R: BufRead, W: Write> Json<R, W> {
    pub fn new(input: Input<R>, output: W) -> Self {
        Json { input, output }
    }

    /// The event's name comes first, for whoever reads along.
    fn emit(&mut self, event: &str, fields: &[(&str, Value)], more: Value) -> Result<(), Stop> {
        let more = more
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (key.as_str(), value));
        let mut line = format!("{{\"event\":{}", json!(event));
        for (key, value) in fields.iter().map(|(key, value)| (*key, value)).chain(more) {
            line += &format!(",{}:{value}", json!(key));
        }
        writeln!(self.output, "{line}}}")?;
        Ok(self.output.flush()?)
    }
}

impl<R: BufRead, W: Write> Audience for Json<R, W> {
    fn turn(&mut self, contest: &Contest, seat: Seat) -> Result<(), Stop> {
        self.emit(
            "turn",
            &[("step", json!(contest.step())), ("seat", json!(seat))],
            contest.table.turn_fields(seat),
        )
    }

    fn read_move(&mut self, _contest: &Contest, _seat: Seat) -> Result<String, Stop> {
        loop {
            let line = self.input.line()?;
            if !line.is_empty() {
                return Ok(line);
            }
        }
    }

    fn moved(&mut self, contest: &Contest) -> Result<(), Stop> {
        let log = contest.table.log();
        let Some(last) = log.last() else {
            return Ok(());
        };
        let fields = [
            ("step", json!(log.len())),
            ("seat", json!(last.seat)),
            ("move", json!(last.notation)),
        ];
        self.emit("move", &fields, contest.table.move_fields())
    }

    fn undone(&mut self, contest: &Contest) -> Result<(), Stop> {
        self.emit("undo", &[("step", json!(contest.step()))], Value::Null)
    }

    fn refused(&mut self, _contest: &Contest, _seat: Seat, refusal: Refusal) -> Result<(), Stop> {
        self.emit("refused", &[("reason", json!(refusal.code))], Value::Null)
    }

    fn ended(&mut self, contest: &Contest, outcome: Outcome) -> Result<(), Stop> {
        let fields = [
            ("ending", json!(outcome.ending)),
            ("winner", json!(outcome.winner)),
            ("step", json!(contest.step())),
        ];
        self.emit("end", &fields, Value::Null)
    }
}
