//! Asking a player for a name: a recent one, a number, or one typed on the keys.

use gridbox_engine::game::{NewGame, Player};
use gridbox_panel::{Moment, PanelId, Sheet};
use gridbox_sdk::{Icon, Key, Picture, Reply, Seat};

use super::icons;
use crate::context::Context;
use crate::page::{BACK, List, Nav, Page, open};
use crate::ui::NameEntry;

/// What follows the name.
type Next = fn(NewGame, &mut Context) -> Reply<Nav>;

#[derive(Clone)]
struct Names {
    /// `None` before a game is set up. Player two is then a guest who is waiting for one.
    new: Option<(NewGame, Next)>,
    seat: Seat,
}

pub fn ask_name(new: NewGame, seat: Seat, next: Next) -> Box<dyn Page> {
    let new = Some((new, next));
    Names { new, seat }.at(0)
}

/// The host is then offered this name first for player two.
pub fn ask_guest() -> Box<dyn Page> {
    let (new, seat) = (None, Seat::Second);
    Names { new, seat }.at(0)
}

/// For a box that knows no name yet.
pub fn ask_first_name(context: &Context) -> Box<dyn Page> {
    let (new, seat) = (None, Seat::First);
    Names { new, seat }.typing(context)
}

impl Names {
    fn is_free(&self, player: &Player, context: &Context) -> bool {
        let seated = |new: &NewGame| new.with_player(self.seat, player.clone(), &context.words);
        self.new
            .as_ref()
            .is_none_or(|(new, _)| seated(new).is_some())
    }

    fn accept(&self, player: Player, context: &mut Context) -> Reply<Nav> {
        let Some((new, next)) = &self.new else {
            if self.seat == Seat::First {
                context.edit().remember_name(&player);
                context.done.push((PanelId::Host, "done-name"));
                return BACK;
            }
            context.guest_player = Some(player);
            return Reply::Chose(Nav::Board);
        };
        match new.with_player(self.seat, player, &context.words) {
            Some(new) => next(new, context),
            None => Reply::Refused("notice-name-taken"),
        }
    }

    fn typing(self, context: &Context) -> Box<dyn Page> {
        let entry = NameEntry::new(&context.words);
        Box::new(Typing { names: self, entry })
    }

    fn numbered(&self, id: &str, context: &Context) -> String {
        context.words.with(id, &[("number", &self.seat.number())])
    }
}

impl List for Names {
    /// `None` is a name yet to be typed.
    type Entry = Option<Player>;

    fn title(&self, context: &Context) -> String {
        self.numbered("title-name", context)
    }

    fn entries(&self, _panel: PanelId, context: &Context) -> Vec<(String, Option<Player>)> {
        let guest = context.guest_player.clone().filter(|_| context.has_guest);
        let recent = context.saved.names.iter().cloned().map(Player::Named);
        let others = recent.chain([Player::Numbered(self.seat.number())]);
        let others = others.filter(|it| !guest.as_ref().is_some_and(|guest| guest.is(it)));
        let first = guest.clone().filter(|_| self.seat == Seat::Second);
        let ready = first
            .into_iter()
            .chain(others)
            .filter(|it| self.is_free(it, context));
        // A six-wire keypad has no key to finish typing with.
        let typed = (context.options.has_bottom_row).then(|| (context.say("menu-new-name"), None));
        ready
            .map(|player| (player.name(&context.words), Some(player)))
            .chain(typed)
            .collect()
    }

    fn choose(&self, player: Option<Player>, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        match player {
            Some(player) => self.accept(player, context),
            None => open(self.clone().typing(context)),
        }
    }

    fn widen(&self, sheet: &mut Sheet, _panel: PanelId, context: &Context) {
        sheet.heading = self.numbered("sheet-who", context);
    }

    fn icon(&self) -> &'static Icon {
        self.new
            .as_ref()
            .map_or(icons::WAITING, |(new, _)| new.plan.game.icon())
    }
}

struct Typing {
    names: Names,
    entry: NameEntry,
}

impl Page for Typing {
    fn press(&mut self, key: Key, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let reply = self.entry.press(key, context.now);
        reply.and_then(|name| name.map_or(BACK, |it| self.names.accept(Player::Named(it), context)))
    }

    fn draw(&self, _panel: PanelId, context: &Context) -> Picture {
        self.entry
            .draw(&self.names.numbered("title-typing", context))
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        Sheet {
            asks_name: true,
            lines: vec![self.entry.text()],
            buttons: context.buttons([("sheet-back", ":*")]),
            ..Sheet::headed(self.names.numbered("sheet-who", context))
        }
    }

    fn tap(&mut self, text: &str, _panel: PanelId, _context: &mut Context) -> Reply<Key> {
        self.entry.fill(text)
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        vec!["help-name"]
    }

    fn deadline(&self) -> Option<Moment> {
        self.entry.deadline()
    }

    fn tick(&mut self, now: Moment) {
        self.entry.tick(now);
    }
}
