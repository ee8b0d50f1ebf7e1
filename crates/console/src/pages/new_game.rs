//! From a game's menu to its board: the players, then any rule that is new to one of them.
//! Each step opens over the one before, so going back needs no code.

use gridbox_engine::game::{Ask, NewGame, Players, Symbol};
use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::host::Plan;
use gridbox_sdk::{Icon, Key, Picture, Reply, Seat};

use super::confirm::confirm;
use super::names::ask_name;
use crate::context::Context;
use crate::page::{BACK, List, Nav, Page, open};
use crate::ui::{Pager, Turned};

pub const CANNOT_DEAL: Reply<Nav> = Reply::Refused("notice-cannot-deal");

/// Asks for the first thing about the players that is still unknown.
pub fn ask_next(new: NewGame, context: &mut Context) -> Reply<Nav> {
    match new.next(&context.words) {
        Some(Ask::Name(seat)) => open(ask_name(new, seat, ask_next)),
        Some(Ask::Symbol(seat)) => open(Symbols(new, seat).at(0)),
        Some(Ask::Choice(_)) | None => {
            begin(new.plan.clone(), new.players(&context.words), context)
        }
    }
}

pub fn begin(plan: Plan, players: Players, context: &mut Context) -> Reply<Nav> {
    let mut rules = plan.rules(&context.words);
    rules.retain(|rule| context.saved.told.is_new(rule, &players));
    if rules.is_empty() {
        return deal(plan, players, context);
    }
    let whole = plan.clone();
    let pager = Pager::new(plan.game.icon(), move |words| {
        let mut new = whole.rules(words);
        new.retain(|it| rules.iter().any(|rule| rule.id == it.id));
        new
    });
    open(Box::new(Rules {
        plan,
        players,
        pager,
    }))
}

fn deal(plan: Plan, players: Players, context: &mut Context) -> Reply<Nav> {
    if !context.saved.has_begun(plan.game) {
        let is_dealt = context.start(&plan, players);
        return if is_dealt {
            Reply::Chose(Nav::Board)
        } else {
            CANNOT_DEAL
        };
    }
    open(confirm(
        "confirm-drop-game",
        None,
        "keys-confirm",
        move |context| {
            let (done, nav) = match context.start(&plan, players.clone()) {
                true => ("done-drop-game", Nav::Board),
                false => ("notice-cannot-deal", Nav::Back),
            };
            context.done.push((PanelId::Host, done));
            nav
        },
    ))
}

struct Symbols(NewGame, Seat);

impl List for Symbols {
    type Entry = NewGame;

    fn title(&self, context: &Context) -> String {
        let name = self.0.player(self.1, &context.words).name(&context.words);
        context.words.with("title-symbol", &[("name", &name)])
    }

    fn entries(&self, _panel: PanelId, _context: &Context) -> Vec<(String, NewGame)> {
        let entry = |it: Symbol| Some((it.letter().into(), self.0.with_symbol(self.1, it)?));
        Symbol::USUAL.into_iter().filter_map(entry).collect()
    }

    fn choose(&self, new: NewGame, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        ask_next(new, context)
    }

    fn icon(&self) -> &'static Icon {
        self.0.plan.game.icon()
    }

    fn plan(&self, _context: &Context) -> Option<Plan> {
        Some(self.0.plan.clone())
    }
}

struct Rules {
    plan: Plan,
    players: Players,
    pager: Pager,
}

impl Page for Rules {
    fn press(&mut self, key: Key, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        self.pager
            .press(key, &context.words)
            .and_then(|turned| match turned {
                Turned::Back => BACK,
                Turned::Past => deal(self.plan.clone(), self.players.clone(), context),
            })
    }

    fn draw(&self, _panel: PanelId, context: &Context) -> Picture {
        self.pager.draw(&context.words)
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        Sheet {
            lines: vec![context.say("play-rules")],
            paragraphs: self.pager.paragraphs(&context.words),
            buttons: context.buttons([("sheet-back", ":*"), ("menu-play", ":#")]),
            ..Sheet::headed(self.plan.game.title(&context.words))
        }
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        vec!["help-rules"]
    }

    fn is_rules(&self) -> bool {
        true
    }
}
