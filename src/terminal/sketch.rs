//! The terminal on anybody's sketch. Its Serial monitor takes the legend's place.

use std::time::Instant;

use gridbox_bench::kit::Snapshot;
use gridbox_engine::Catalog;
use gridbox_panel::{Key, printable};
use gridbox_sdk::Words;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use super::input::Action;
use super::layout::Layout;
use super::view::View;
use super::window::{self, FrontPanel};
use crate::sketch::RunningSketch;

const MOST_TYPED_BYTES: usize = 1000;

struct Monitor<'a> {
    sketch: &'a mut RunningSketch,
    words: Words,
    /// The line for Serial, while the keyboard types there.
    typed: Option<String>,
    /// A terminal tells of no key's release, so `H` makes the next one stay down.
    holds_next: bool,
    /// The key under the mouse's button.
    clicked: Option<Key>,
}

pub fn play_sketch(sketch: &mut RunningSketch, catalog: &Catalog) -> anyhow::Result<()> {
    window::run(&mut Monitor {
        words: catalog.words([sketch.uno.config().language.as_str()]),
        sketch,
        typed: None,
        holds_next: false,
        clicked: None,
    })
}

impl Monitor<'_> {
    /// False for a key that keeps its usual meaning.
    fn type_in(
        &mut self,
        KeyEvent {
            code, modifiers, ..
        }: KeyEvent,
    ) -> bool {
        match (&mut self.typed, code) {
            (Some(line), KeyCode::Backspace) => _ = line.pop(),
            (Some(line), KeyCode::Char('h')) if modifiers == KeyModifiers::CONTROL => {
                _ = line.pop()
            }
            _ if modifiers == KeyModifiers::CONTROL => return false,
            (Some(line), KeyCode::Char(it)) if line.len() < MOST_TYPED_BYTES => line.push(it),
            (Some(line), KeyCode::Enter) => {
                (self.sketch.uno).send_serial((std::mem::take(line) + "\n").as_bytes());
            }
            (Some(_), KeyCode::Esc) => self.typed = None,
            (Some(_), _) => {}
            (None, KeyCode::Char('s' | 'S')) => self.typed = Some(String::new()),
            (None, KeyCode::Char('h' | 'H')) => self.holds_next ^= true,
            (None, KeyCode::Char('r' | 'R')) => self.sketch.reset(),
            (None, _) => return false,
        }
        true
    }

    /// The end of Serial and the gravest remark, above the line that is being typed.
    fn text(&self, area: Rect) -> Text<'static> {
        let folded = |line: &str| fold(line, area.width.into()).into_iter();
        let remarks = self.sketch.remarks();
        let mut foot = Vec::from_iter(
            remarks
                .iter()
                .take(1)
                .flat_map(|it| folded(it))
                .map(Line::reversed),
        );
        foot.extend(
            self.typed
                .as_ref()
                .and_then(|it| folded(&format!("> {it}_")).next_back()),
        );
        let said = String::from_utf8_lossy(self.sketch.serial_since(&mut 0)).replace('\r', "");
        let room = usize::from(area.height).saturating_sub(1 + foot.len());
        let mut lines = Vec::from_iter(said.lines().flat_map(folded).rev().take(room));
        lines.push(
            format!("{:─<1$}", "── Serial ", area.width.into())
                .dim()
                .into(),
        );
        lines.reverse();
        lines.resize(1 + room, Line::default());
        Text::from_iter(lines.into_iter().chain(foot))
    }
}

impl FrontPanel for Monitor<'_> {
    fn snapshot(&mut self) -> Snapshot {
        self.sketch.catch_up()
    }

    /// A key that is held is let go instead.
    fn tap(&mut self, key: Key) {
        match std::mem::take(&mut self.holds_next) || self.clicked == Some(key) {
            true => self.sketch.press(key),
            false => self.sketch.tap(key, Instant::now()),
        }
    }

    fn words(&self) -> Words {
        self.words.clone()
    }

    fn status(&mut self) -> String {
        self.words.say(match self.typed {
            Some(_) => "simulator-sketch-typing",
            None if self.holds_next => "simulator-sketch-holding",
            None => "simulator-sketch-keys",
        })
    }

    fn adapt(&self, view: &mut View, window: Rect, is_ascii: bool) {
        view.keys = self.sketch.keys();
        view.pressed.extend(&self.sketch.held);
        view.layout = Layout::for_a_sketch(window, is_ascii, &view.snapshot, !view.keys.is_empty());
        view.legend.keys = self.text(view.layout.legend);
        view.legend.quits.take_if(|_| self.typed.is_some());
        if let Some(pitch) = view.snapshot.pitch {
            view.status = format!("♪ {pitch} Hz  {}", view.status);
        }
    }

    fn intercept(&mut self, event: &Event, action: Option<Action>) -> Option<Action> {
        match (event, action) {
            (Event::Key(key), _) if !key.is_release() && self.type_in(*key) => return None,
            (Event::Mouse(_), Some(Action::Tap(key))) if !self.holds_next => {
                self.clicked = Some(key)
            }
            (Event::Mouse(mouse), _) if mouse.kind.is_up() => {
                self.clicked
                    .take()
                    .into_iter()
                    .for_each(|key| self.sketch.release(key));
            }
            _ => {}
        }
        action
    }
}

/// Breaks at spaces where it can.
fn fold(line: &str, width: usize) -> Vec<Line<'static>> {
    let letters = Vec::from_iter(printable(&line.replace('\t', " ")).chars());
    let (mut rest, mut rows) = (&letters[..], Vec::new());
    while rest.len() > width {
        let space = rest[..width].iter().rposition(|&it| it == ' ');
        let row;
        (row, rest) = rest.split_at(space.map_or(width, |at| at + 1));
        rows.push(String::from_iter(row).into());
    }
    rows.push(String::from_iter(rest).into());
    rows
}
