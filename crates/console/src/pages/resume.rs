//! The offer to go on with a stored game.

use gridbox_panel::PanelId;
use gridbox_sdk::host::{Listing, Plan};
use gridbox_sdk::{Icon, Reply};

use super::new_game::CANNOT_DEAL;
use super::start::start;
use crate::context::Context;
use crate::page::{BACK, List, Nav, Page, open};

#[derive(Clone, Copy)]
enum Entry {
    Resume,
    NewGame,
    Home,
}

struct Offer(Listing);

pub fn resume(game: Listing) -> Box<dyn Page> {
    Offer(game).at(0)
}

impl List for Offer {
    type Entry = Entry;

    fn title(&self, context: &Context) -> String {
        self.0.title(&context.words)
    }

    fn entries(&self, _panel: PanelId, context: &Context) -> Vec<(String, Entry)> {
        let entries = [
            ("menu-resume", Entry::Resume),
            ("menu-new-game", Entry::NewGame),
            ("menu-home", Entry::Home),
        ];
        // Another tab may have ended the game.
        let has_ended = context.saved.game(self.0.id()).is_none();
        context.label(entries.into_iter().skip(has_ended.into()))
    }

    fn choose(&self, entry: Entry, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let game = self.0;
        match entry {
            Entry::Resume => {
                context.resume(game);
                Reply::Chose(Nav::Board)
            }
            // The old game goes only when the new one is dealt.
            Entry::NewGame => start(game, context).map_or(CANNOT_DEAL, open),
            Entry::Home => BACK,
        }
    }

    fn icon(&self) -> &'static Icon {
        self.0.icon()
    }

    fn plan(&self, context: &Context) -> Option<Plan> {
        Some(context.saved.game(self.0.id())?.plan.clone())
    }
}
