//! A result that stays up until it is read, although the player at the other box has gone on.

use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::{Key, Picture, Reply};

use super::{ending, table};
use crate::context::Context;
use crate::page::{Nav, Page};
use crate::seating::Stage;

/// The pages that are left, of which the first is showing, and the sheet that has them all.
struct Unread(Vec<Picture>, Sheet);

/// The end of a game or of a round as a page of its own, unless the player has turned past it.
pub fn unread(panel: PanelId, context: &Context) -> Option<Box<dyn Page>> {
    context.words.address(panel);
    let (seating, words) = (context.seating.as_ref()?, &context.words);
    let pages = match seating.stage(panel) {
        Stage::Ended if seating.place(panel).ending_page == 0 => {
            vec![ending::draw(seating, panel, words)]
        }
        Stage::LastMove => seating.pages_left(panel, words),
        _ => return None,
    };
    (!pages.is_empty()).then(|| Box::new(Unread(pages, table::sheet(seating, panel, context))) as _)
}

impl Page for Unread {
    fn press(&mut self, key: Key, _panel: PanelId, _context: &mut Context) -> Reply<Nav> {
        match key {
            Key::A | Key::D => Reply::Chose(Nav::Through(key)),
            _ if self.0.len() > 1 => {
                self.0.remove(0);
                Reply::Done
            }
            Key::Five | Key::Hash | Key::Star => Reply::Chose(Nav::Back),
            _ => Reply::Chose(Nav::Through(key)),
        }
    }

    fn draw(&self, _panel: PanelId, _context: &Context) -> Picture {
        self.0[0].clone()
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        Sheet {
            buttons: context.buttons([("menu-continue", ":next")]),
            ..self.1.clone()
        }
    }

    fn tap(&mut self, _text: &str, _panel: PanelId, _context: &mut Context) -> Reply<Key> {
        self.0.truncate(1);
        Reply::Chose(Key::Five)
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        Vec::new()
    }
}
