//! A tournament's results, as a table, as JSON and for a spreadsheet.

use std::collections::BTreeMap;
use std::io;

use gridbox_arena::{Score, Series};
use gridbox_engine::game::{Forfeit, Match};
use gridbox_sdk::{Seat, Words};
use serde::Serialize;

use super::entrants::Entrant;
use super::pairing::Pairing;
use crate::output::STANDINGS;
use crate::output::spreadsheet::{self, as_text};

pub struct Standings {
    /// In the order in which they were given.
    players: Vec<Record>,
    games_a_pair: usize,
    pub played: usize,
}

#[derive(Default)]
struct Record {
    name: String,
    /// By the rival's place.
    series: BTreeMap<usize, Series>,
    forfeits: usize,
    /// With the number of its game.
    first_forfeit: Option<(usize, Forfeit)>,
    left_out: Option<Forfeit>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "standings")]
struct Event<'a> {
    players: Vec<Row<'a>>,
    partial: bool,
    played: usize,
    planned: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    won: usize,
    drawn: usize,
    lost: usize,
    forfeits: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<&'a Forfeit>,
    /// The score and the ends of its interval, once there is a game to go by.
    #[serde(skip)]
    shares: Option<[f64; 3]>,
}

impl Standings {
    pub fn new(entrants: &[Entrant], games_a_pair: usize) -> Standings {
        let players = entrants.iter().map(|entrant| Record {
            name: entrant.name.clone(),
            ..Record::default()
        });
        Standings {
            players: players.collect(),
            games_a_pair,
            played: 0,
        }
    }

    pub(super) fn leave_out(&mut self, place: usize, fault: Option<Forfeit>) {
        self.players[place].left_out = fault;
    }

    /// The places of those who take part.
    fn field(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&place| self.players[place].left_out.is_none())
    }

    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let pairs = self
            .field()
            .flat_map(|one| self.field().map(move |other| [one, other]));
        pairs.filter(|[one, other]| one < other).collect()
    }

    pub fn planned(&self) -> usize {
        self.pairs().len() * self.games_a_pair
    }

    fn is_partial(&self) -> bool {
        self.played < self.planned()
    }

    pub(super) fn count(&mut self, pairing: Pairing, game: &Match) {
        self.played += 1;
        let (seated, winner) = (pairing.seated(), game.result().and_then(|it| it.winner));
        for seat in Seat::BOTH {
            let series = self.players[seated[seat]]
                .series
                .entry(seated[seat.other()]);
            series.or_default().count(pairing.round, seat, winner);
        }
        if let Some((seat, forfeit)) = game.resigner().zip(game.forfeit.clone()) {
            let loser = &mut self.players[seated[seat]];
            loser.forfeits += 1;
            loser.first_forfeit.get_or_insert((self.played, forfeit));
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let rivals = self.field().count().saturating_sub(1);
        self.players.iter().map(|it| Row::of(it, rivals)).collect()
    }

    /// The best first, each with its rank. Equal scores share one, and no score has none.
    fn ranked(&self) -> Vec<(String, Row<'_>)> {
        let score = |row: &Row| row.shares.map_or(-1.0, |[score, ..]| score);
        let mut rows = self.rows();
        rows.sort_by(|one, other| score(other).total_cmp(&score(one)));
        let scores: Vec<f64> = rows.iter().map(score).collect();
        let rank = |row: &Row| match row.shares {
            Some([own, ..]) => (1 + scores.partition_point(|&it| it > own)).to_string(),
            None => String::new(),
        };
        rows.into_iter().map(|row| (rank(&row), row)).collect()
    }

    /// In the order of the table: each score, and the ends of its interval.
    pub(super) fn shares(&self) -> Vec<Option<[f64; 3]>> {
        self.ranked().iter().map(|(_, row)| row.shares).collect()
    }

    pub fn event(&self) -> impl Serialize {
        Event {
            players: self.rows(),
            partial: self.is_partial(),
            played: self.played,
            planned: self.planned(),
        }
    }

    /// Why each program that was left out gave no move.
    pub fn left_out(&self, words: &Words) -> String {
        let explain = |Record { name, left_out, .. }: &Record| {
            let why = left_out.as_ref()?.explain(name, words);
            Some(format!(
                "{}\n{why}\n",
                words.with("tournament-left-out", &[("name", name)])
            ))
        };
        self.players.iter().filter_map(explain).collect()
    }

    /// Why each program that forfeited did so the first time.
    pub fn forfeits(&self, words: &Words) -> String {
        let explain = |player: &Record| {
            let (number, forfeit) = player.first_forfeit.as_ref()?;
            let game = words.with("tournament-first-forfeit", &[("number", number)]);
            Some(format!("{game} {}\n", forfeit.explain(&player.name, words)))
        };
        self.players.iter().filter_map(explain).collect()
    }

    /// The line that marks standings which were cut short, or nothing.
    pub fn partial(&self, words: &Words) -> String {
        let (played, planned) = (self.played, self.planned());
        let line = words.with(
            "tournament-partial",
            &[("played", &played), ("planned", &planned)],
        );
        if self.is_partial() {
            line + "\n"
        } else {
            String::new()
        }
    }

    pub fn table(&self, words: &Words) -> Vec<[String; 8]> {
        let mut lines = vec![[
            String::new(),
            words.say("tournament-player"),
            words.say("tournament-score"),
            words.say("tournament-interval"),
            words.say("tournament-won"),
            words.say("tournament-drawn"),
            words.say("tournament-lost"),
            words.say("tournament-forfeits"),
        ]];
        for (rank, row) in self.ranked() {
            let [score, interval] = match row.percentages() {
                Some([score, low, high]) => [format!("{score:>3}%"), format!("{low:>3} - {high}%")],
                None => ["  -".into(), "  -".into()],
            };
            let ([won, drawn, lost, forfeits], name) = (row.counts(), row.name.into());
            lines.push([rank, name, score, interval, won, drawn, lost, forfeits]);
        }
        lines
    }

    /// Its numbers are whole, so that no decimal mark can be misread.
    pub fn csv(&self) -> io::Result<Vec<u8>> {
        let (played, planned) = (self.played, self.planned());
        let partial = self
            .is_partial()
            .then(|| format!("{played} of {planned} games"));
        let heading = STANDINGS.split(' ');
        let heading = heading.chain(partial.as_ref().map(|_| "partial"));
        let mut rows = vec![heading.map(String::from).collect()];
        for (rank, row) in self.ranked() {
            let fields = [rank, as_text(row.name)].into_iter().chain(row.counts());
            let fields = fields.chain(row.percentages().unwrap_or_default());
            rows.push(fields.chain(partial.clone()).collect());
        }
        spreadsheet::csv(rows)
    }
}

impl Row<'_> {
    fn of(results: &Record, rivals: usize) -> Row<'_> {
        let Score {
            won,
            drawn,
            lost,
            share,
        } = Score::of(results.series.values());
        // Against a rival who has not been met yet, any score is possible.
        let met = results.series.len() as f64 / rivals as f64;
        let low = (share.mean - share.margin).max(0.0) * met;
        let high = 1.0 - (1.0 - share.mean - share.margin).max(0.0) * met;
        Row {
            name: &results.name,
            won,
            drawn,
            lost,
            forfeits: results.forfeits,
            left_out: results.left_out.as_ref(),
            shares: (met > 0.0).then_some([share.mean, low, high]),
        }
    }

    fn counts(&self) -> [String; 4] {
        [self.won, self.drawn, self.lost, self.forfeits].map(|count| count.to_string())
    }

    fn percentages(&self) -> Option<[String; 3]> {
        Some(self.shares?.map(|share| format!("{:.0}", 100.0 * share)))
    }
}
