//! What the computer's keys and mouse mean.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::layout::Layout;
use crate::panel::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Tap(Key),
    Repaint,
    Quit,
}

pub fn action(event: &Event, layout: &Layout) -> Option<Action> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => typed(key),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            let click = Position::new(mouse.column, mouse.row);
            Key::all()
                .find(|&key| layout.key(key).contains(click))
                .map(Action::Tap)
        }
        Event::Resize(..) => Some(Action::Repaint),
        _ => None,
    }
}

fn typed(event: &KeyEvent) -> Option<Action> {
    // Windows reports AltGr, which types `#` on many keyboards, as Control with Alt.
    if event.modifiers == KeyModifiers::CONTROL {
        return match event.code {
            KeyCode::Char('c' | 'd') => Some(Action::Quit),
            KeyCode::Char('l') => Some(Action::Repaint),
            _ => None,
        };
    }
    let key = match event.code {
        KeyCode::Char('q' | 'Q') => return Some(Action::Quit),
        KeyCode::Up => Key::Two,
        KeyCode::Down => Key::Eight,
        KeyCode::Left => Key::Four,
        KeyCode::Right => Key::Six,
        KeyCode::Enter | KeyCode::Char(' ') => Key::Five,
        KeyCode::Esc | KeyCode::Backspace => Key::Star,
        KeyCode::Tab => Key::Hash,
        KeyCode::Char('?') => Key::A,
        KeyCode::Char(symbol) => Key::from_symbol(symbol)?,
        _ => return None,
    };
    Some(Action::Tap(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_pad_keys_unless_control_is_held() {
        let meaning = |letter, modifiers| typed(&KeyEvent::new(KeyCode::Char(letter), modifiers));
        assert_eq!(meaning('c', KeyModifiers::NONE), Some(Action::Tap(Key::C)));
        assert_eq!(meaning('c', KeyModifiers::CONTROL), Some(Action::Quit));
        assert_eq!(meaning('a', KeyModifiers::CONTROL), None);
        assert_eq!(meaning('x', KeyModifiers::NONE), None);
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(meaning('#', alt_gr), Some(Action::Tap(Key::Hash)));
    }

    #[test]
    fn arrows_point_the_same_way_as_their_keys() {
        use KeyCode::{Down, Left, Right, Up};
        for (arrow, step) in [
            (Up, (-1, 0)),
            (Down, (1, 0)),
            (Left, (0, -1)),
            (Right, (0, 1)),
        ] {
            let Some(Action::Tap(key)) = typed(&arrow.into()) else {
                panic!("{arrow} is no key")
            };
            assert_eq!(key.direction().map(|to| (to.down, to.right)), Some(step));
        }
    }
}
