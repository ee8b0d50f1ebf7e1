//! The home menu: the games, then scores, settings and power.

use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::host::{Listing, Plan};
use gridbox_sdk::{Key, Picker, Picture, Reply};

use super::confirm::confirm;
use super::new_game::CANNOT_DEAL;
use super::scores::scores;
use super::settings::settings;
use super::start::{first_plan, start};
use super::{icons, resume};
use crate::context::Context;
use crate::notices;
use crate::notices::Notice;
use crate::page::{Nav, Page, open};
use crate::ui::Menu;

#[derive(Clone, Copy)]
enum Entry {
    Game(Listing),
    Scores,
    Settings,
    PowerOff,
}

struct Home(Menu);

/// Opens on `listing`, or else on the first entry.
pub fn home(listing: Option<Listing>, context: &Context) -> Box<dyn Page> {
    let mut games = context.options.catalog.games().iter();
    let place = games.position(|game| Some(game.id()) == listing.map(Listing::id));
    Box::new(Home(Menu(Picker::at(place.unwrap_or_default()))))
}

fn entries(context: &Context) -> Vec<Entry> {
    let games = context.options.catalog.games().iter().copied();
    let power_off = context.options.can_power_off.then_some(Entry::PowerOff);
    let others = [Entry::Scores, Entry::Settings]
        .into_iter()
        .chain(power_off);
    games.map(Entry::Game).chain(others).collect()
}

impl Page for Home {
    fn press(&mut self, key: Key, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let reply = self.0.press(key, &entries(context));
        reply.and_then(|picked| match picked {
            Some(Entry::Game(game)) if context.saved.game(game.id()).is_some() => {
                open(resume(game))
            }
            Some(Entry::Game(game)) => start(game, context).map_or(CANNOT_DEAL, open),
            Some(Entry::Scores) => open(scores()),
            Some(Entry::Settings) => open(settings()),
            Some(Entry::PowerOff) => open(confirm(
                "confirm-power-off",
                None,
                "keys-confirm",
                |context| {
                    context.done.push((PanelId::Host, "done-power-off"));
                    context.power_off();
                    Nav::Home
                },
            )),
            None => Reply::Unused,
        })
    }

    fn draw(&self, _panel: PanelId, context: &Context) -> Picture {
        let (entries, picker) = (entries(context), self.0.0);
        let other = |title, icon| (context.say(title), icon, "keys-open");
        let (title, icon, keys) = match picker.picked(&entries) {
            Some(Entry::Game(game)) => (game.title(&context.words), game.icon(), "keys-play"),
            Some(Entry::Scores) => other("menu-scores", icons::SCORES),
            Some(Entry::Settings) => other("menu-settings", icons::SETTINGS),
            Some(Entry::PowerOff) | None => other("menu-power-off", icons::POWER),
        };
        // Home goes on naming a missing part for as long as it is missing.
        let mut missing = context.missing.iter().copied().map(notices::of_missing);
        let fault = missing.find_map(|notice| match notice {
            Notice::Text(id) => Some(id),
            Notice::Remark(_) | Notice::About(..) | Notice::Sign(_) => None,
        });
        let note = match picker.picked(&entries) {
            Some(Entry::Game(game)) => game.note(&context.words),
            _ => None,
        };
        let (second, hint) = match (fault, note) {
            (Some(fault), _) => (context.say(fault), None),
            (None, Some(note)) => (note, Some("keys-ok")),
            _ if context.options.has_twelve_keys() => (context.say(keys), Some("keys-help-zero")),
            _ => (
                context.say(keys),
                context.options.full_keypad.then_some("keys-help"),
            ),
        };
        let picture = Picture::new(format!(">{title}"), second).with_icon(icon);
        let picture = self.0.counted(picture, entries.len());
        picture.with_extra(1, &hint.map(|id| context.say(id)).unwrap_or_default())
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        let label = |entry| match entry {
            Entry::Game(game) => match game.note(&context.words) {
                Some(note) => format!("{} · {note}", game.title(&context.words)),
                None => game.title(&context.words),
            },
            Entry::Scores => context.say("menu-scores"),
            Entry::Settings => context.say("menu-settings"),
            Entry::PowerOff => context.say("menu-power-off"),
        };
        let labels = entries(context).into_iter().map(label);
        self.0.sheet(context.say("menu-home"), labels.collect())
    }

    fn tap(&mut self, text: &str, _panel: PanelId, context: &mut Context) -> Reply<Key> {
        self.0.tap(text, entries(context).len())
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        vec!["help-menu"]
    }

    fn leads_to_box_only(&self, context: &Context) -> bool {
        matches!(
            self.0.0.picked(&entries(context)),
            Some(Entry::Settings | Entry::PowerOff)
        )
    }

    fn plan(&self, context: &Context) -> Option<Plan> {
        match self.0.0.picked(&entries(context)) {
            Some(&Entry::Game(game)) => first_plan(game, context),
            _ => None,
        }
    }
}
