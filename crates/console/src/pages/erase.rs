//! Erasing one name, or all of them, with their scores.

use gridbox_engine::game::Player;
use gridbox_panel::PanelId;
use gridbox_sdk::{Icon, Reply};

use super::confirm::confirm;
use super::icons;
use crate::Erased;
use crate::context::Context;
use crate::page::{List, Nav, Page, open};

struct Erase;

pub fn erase() -> Box<dyn Page> {
    Erase.at(0)
}

impl List for Erase {
    type Entry = Erased;

    fn title(&self, context: &Context) -> String {
        context.say("title-erase")
    }

    fn entries(&self, _panel: PanelId, context: &Context) -> Vec<(String, Erased)> {
        let saved = &context.saved;
        let recent = Vec::from_iter(saved.names.iter().cloned().map(Player::Named));
        let scored = saved.scores.iter().map(|score| &score.player);
        let others = scored.filter(|player| !recent.iter().any(|it| it.is(player)));
        let one = |player: &Player| (player.name(&context.words), Erased::One(player.clone()));
        let all = context.label([("menu-all-names", Erased::Everybody)]);
        recent.iter().chain(others).map(one).chain(all).collect()
    }

    fn choose(&self, erased: Erased, panel: PanelId, _context: &mut Context) -> Reply<Nav> {
        let (question, about) = match &erased {
            Erased::One(player) => ("confirm-forget", Some(player.clone())),
            Erased::Everybody => ("confirm-erase", None),
        };
        open(confirm(question, about, "keys-erase", move |context| {
            context.forget(erased.clone());
            context.done.push((panel, "done-erase"));
            Nav::BackTo(erase())
        }))
    }

    fn icon(&self) -> &'static Icon {
        icons::SETTINGS
    }
}
