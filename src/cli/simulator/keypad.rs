//! The drawn keypad, and the legend that says what its keys do.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::theme::{self, Theme};
use crate::panel::Key;

/// The pad's key, what else types it, and what it does.
const LEGEND: [(&str, &str, &str); 10] = [
    ("2 4 6 8", "arrows", "move"),
    ("1 3 7 9", "", "diagonals"),
    ("5", "Enter", "choose, fire"),
    ("*", "Esc", "back"),
    ("#", "Tab", "OK"),
    ("0", "", "extra"),
    ("A", "?", "help"),
    ("B", "", "other view"),
    ("C", "", "type a cell"),
    ("D", "", "pause"),
];

pub fn key(key: Key, is_pressed: bool, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    // As on the common membrane pad: blue digits, and the rest red.
    let (ink, ground) = match key.digit() {
        _ if is_pressed => (theme::BLACK, theme::PRESSED_KEY),
        Some(_) => (theme::WHITE, theme::DIGIT_KEY),
        None => (theme::WHITE, theme::OTHER_KEY),
    };
    let face = Rect {
        width: area.width - 1,
        ..area
    };
    let mut label = key.to_string();
    if face.height > 1 {
        theme.panel(face, ground, buffer);
        label.extend(arrow(key).into_iter().flat_map(|arrow| [' ', arrow]));
    } else {
        buffer.set_style(face, theme.ink(ink, ground));
    }
    let mut style = theme.ink(ink, ground).bold();
    if is_pressed && !theme.coloured {
        style = style.reversed();
    }
    buffer.set_string(
        face.x + (face.width - 1) / 2,
        face.y + face.height / 2,
        label,
        style,
    );
}

fn arrow(key: Key) -> Option<char> {
    match key {
        Key::Two => Some('↑'),
        Key::Four => Some('←'),
        Key::Six => Some('→'),
        Key::Eight => Some('↓'),
        _ => None,
    }
}

pub fn legend(area: Rect, buffer: &mut Buffer) {
    let lines = LEGEND.map(|(keys, also, meaning)| {
        Line::from_iter([
            format!("{keys:>7}  ").bold(),
            format!("{also:8}").dim(),
            meaning.into(),
        ])
    });
    Text::from_iter(lines).render(area, buffer);
}
