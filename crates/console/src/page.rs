//! What every screen of the console has in common, and the menu that most of them are.

use gridbox_panel::{Moment, PanelId, Sheet};
use gridbox_sdk::host::Plan;
use gridbox_sdk::{Icon, Key, Picker, Picture, Reply};

use super::context::Context;
use crate::ui::Menu;

/// Where a key leads.
pub enum Nav {
    Open(Box<dyn Page>),
    Back,
    /// Closes the page, and puts this one in place of the one below.
    BackTo(Box<dyn Page>),
    /// Closes the page, and gives this key to the one below.
    Through(Key),
    /// Opens a page on another panel, and returns to the board on this one.
    Ask(PanelId, Box<dyn Page>),
    Board,
    /// The game in progress is kept.
    Home,
}

pub const BACK: Reply<Nav> = Reply::Chose(Nav::Back);

pub fn open(page: Box<dyn Page>) -> Reply<Nav> {
    Reply::Chose(Nav::Open(page))
}

pub trait Page: Send {
    fn press(&mut self, key: Key, panel: PanelId, context: &mut Context) -> Reply<Nav>;

    fn draw(&self, panel: PanelId, context: &Context) -> Picture;

    /// The same screen, for a page in a browser.
    fn sheet(&self, panel: PanelId, context: &Context) -> Sheet;

    /// Takes the text of a tap on the sheet. It may choose a key, which is then pressed.
    fn tap(&mut self, _text: &str, _panel: PanelId, _context: &mut Context) -> Reply<Key> {
        Reply::Unused
    }

    /// The ids of the phrases that say what the keys do here.
    fn help(&self, panel: PanelId, context: &Context) -> Vec<&'static str>;

    /// Whose rules the help goes on with, when no game is being played.
    fn plan(&self, _context: &Context) -> Option<Plan> {
        None
    }

    /// Whether it is the rules that stand before a game.
    fn is_rules(&self) -> bool {
        false
    }

    fn deadline(&self) -> Option<Moment> {
        None
    }

    fn tick(&mut self, _now: Moment) {}

    /// Whether phones are kept out of the pages that are open over this one.
    fn leads_to_box_only(&self, _context: &Context) -> bool {
        false
    }

    /// A brightness to try out.
    fn brightness(&self) -> Option<u8> {
        None
    }
}

/// A page that is a title and entries to choose from.
pub trait List: Send + Sized + 'static {
    type Entry: Clone;

    fn title(&self, context: &Context) -> String;

    /// Each with a label of 15 letters at most.
    fn entries(&self, panel: PanelId, context: &Context) -> Vec<(String, Self::Entry)>;

    fn choose(&self, entry: Self::Entry, panel: PanelId, context: &mut Context) -> Reply<Nav>;

    fn icon(&self) -> &'static Icon;

    /// Says at length what the LCD has no room for.
    fn widen(&self, _sheet: &mut Sheet, _panel: PanelId, _context: &Context) {}

    /// As [`Page::plan`].
    fn plan(&self, _context: &Context) -> Option<Plan> {
        None
    }

    /// As [`Page::brightness`], for the entry at `place`.
    fn brightness(&self, _place: usize) -> Option<u8> {
        None
    }

    /// The page, opened at this entry.
    fn at(self, place: usize) -> Box<dyn Page> {
        Box::new(ListPage {
            list: self,
            menu: Menu(Picker::at(place)),
        })
    }
}

struct ListPage<L> {
    list: L,
    menu: Menu,
}

impl<L: List> Page for ListPage<L> {
    fn press(&mut self, key: Key, panel: PanelId, context: &mut Context) -> Reply<Nav> {
        self.menu
            .press(key, &self.list.entries(panel, context))
            .and_then(|picked| match picked {
                Some((_, entry)) => self.list.choose(entry, panel, context),
                None => BACK,
            })
    }

    fn draw(&self, panel: PanelId, context: &Context) -> Picture {
        let entries = self.list.entries(panel, context);
        let label = self.menu.0.picked(&entries).map_or("", |(label, _)| label);
        let picture = Picture::new(self.list.title(context), format!(">{label}"));
        (self.menu.counted(picture, entries.len()))
            .with_extra(1, &context.say("keys-ok"))
            .with_icon(self.list.icon())
    }

    fn sheet(&self, panel: PanelId, context: &Context) -> Sheet {
        let entries = self.list.entries(panel, context);
        let labels = entries.into_iter().map(|(label, _)| label);
        let mut sheet = Sheet {
            buttons: context.buttons([("sheet-back", ":*")]),
            ..self.menu.sheet(self.list.title(context), labels.collect())
        };
        self.list.widen(&mut sheet, panel, context);
        sheet
    }

    fn tap(&mut self, text: &str, panel: PanelId, context: &mut Context) -> Reply<Key> {
        self.menu.tap(text, self.list.entries(panel, context).len())
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        vec!["help-menu"]
    }

    fn plan(&self, context: &Context) -> Option<Plan> {
        self.list.plan(context)
    }

    fn brightness(&self) -> Option<u8> {
        self.list.brightness(self.menu.0.place())
    }
}
