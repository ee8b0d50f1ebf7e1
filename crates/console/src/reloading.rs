//! Going on from a save that another copy of this box has written.

use gridbox_engine::game::Match;
use gridbox_panel::PanelId;
use serde_json::Value;

use super::console::{Console, first_screen};
use super::page::Nav;
use super::saved::Saved;

fn is_same(one: &Match, other: &Match) -> bool {
    let deal = |game: &Match| serde_json::from_str::<Value>(game.table.deal().get()).ok();
    deal(one) == deal(other) && one.table.log() == other.table.log()
}

impl Console {
    /// The screen stays, unless the other copy has ended its game or played on in it. Nothing is
    /// stored, or the two would answer each other for ever.
    pub(super) fn reload(&mut self, save: &str) {
        let Ok((mut saved, _)) = Saved::parse(save, &self.context.options.catalog) else {
            return;
        };
        let own = self.context.seating.as_ref().map(|seating| &seating.game);
        let theirs = own.and_then(|game| saved.take_game(game.listing().id()));
        let stays = own.is_none_or(|own| match &theirs {
            Some(theirs) => is_same(own, theirs),
            None => own.result().is_some(),
        });
        if !stays {
            self.navigate(PanelId::Host, Nav::Home);
        }
        self.context.go_back_to(saved);
        match theirs {
            _ if stays => {}
            Some(game) => {
                self.context.sit(game).cover_resumed();
                self.navigate(PanelId::Host, Nav::Board);
            }
            None => self.host = first_screen(&self.context),
        }
    }
}
