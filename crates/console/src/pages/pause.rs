//! The pause menu.

use gridbox_engine::game::Action;
use gridbox_panel::PanelId;
use gridbox_sdk::{Icon, Key, Reply};

use super::confirm::confirm;
use super::icons;
use super::settings::settings;
use crate::context::Context;
use crate::page::{List, Nav, Page, open};
use crate::seating::Seating;

#[derive(Clone, Copy)]
enum Entry {
    Continue,
    Hint,
    Undo,
    Resign,
    Settings,
    Home,
    Help,
    OtherView,
}

struct Pause;

pub fn pause() -> Box<dyn Page> {
    Pause.at(0)
}

/// Whether an undo here would also take back what the person at another panel has played.
fn takes_back_rivals_move(seating: &Seating, panel: PanelId) -> bool {
    let (table, own) = (&seating.game.table, seating.seats_at(panel));
    let is_theirs = |seat| !own.contains(&seat) && seating.game.players.level(seat).is_none();
    table.allows_undo()
        && table.log().last().is_some_and(|last| is_theirs(last.seat))
        && table.log().iter().any(|played| own.contains(&played.seat))
}

/// Once in a position, so that a refusal stands.
fn ask_to_undo(seating: &mut Seating, panel: PanelId) -> Reply<Nav> {
    if std::mem::replace(&mut seating.has_asked_undo, true) {
        return Reply::Refused("notice-asked-already");
    }
    let (seat, rival) = (seating.place(panel).front, seating.rival(panel));
    Reply::Chose(Nav::Ask(
        rival,
        confirm("confirm-undo", None, "keys-confirm", move |context| {
            // It is refused only if the game has ended meanwhile.
            if let Some(seating) = context.seating.as_mut().filter(|it| it.has_asked_undo)
                && (seating.act(seat, &Action::Undo(vec![seat]), context.now)).is_ok()
            {
                context
                    .done
                    .extend([panel, rival].map(|it| (it, "done-undo")));
            }
            Nav::Back
        }),
    ))
}

impl List for Pause {
    type Entry = Entry;

    fn title(&self, context: &Context) -> String {
        context.say("title-pause")
    }

    fn entries(&self, panel: PanelId, context: &Context) -> Vec<(String, Entry)> {
        let has_seat = |seating: &&Seating| !seating.seats_at(panel).is_empty();
        let game = (context.seating.as_ref().filter(has_seat)).map(|seating| &seating.game);
        let has_moves_left = game.is_some_and(|game| game.table.status().outcome().is_none());
        let is_open = game.is_some_and(|game| game.result().is_none());
        let is_host = panel == PanelId::Host;
        let may_leave = context.seating.iter().all(|it| it.may_leave(panel));
        let lacks_letters = context.options.has_twelve_keys();
        let allows_undo = game.is_some_and(|game| game.table.allows_undo());
        let offered = [
            // A stuck game has nothing to go on with.
            (has_moves_left || !is_open, "menu-continue", Entry::Continue),
            (has_moves_left, "menu-hint", Entry::Hint),
            (is_open && allows_undo, "menu-undo", Entry::Undo),
            (is_open, "menu-resign", Entry::Resign),
            (is_host, "menu-settings", Entry::Settings),
            (may_leave, "menu-home", Entry::Home),
            (
                lacks_letters && has_moves_left,
                "menu-other-view",
                Entry::OtherView,
            ),
            (lacks_letters, "menu-help", Entry::Help),
        ];
        context.label(
            offered
                .into_iter()
                .filter_map(|(applies, label, entry)| applies.then_some((label, entry))),
        )
    }

    fn choose(&self, entry: Entry, panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let now = context.now;
        let Some(seating) = &mut context.seating else {
            return Reply::Chose(Nav::Home);
        };
        let seat = seating.place(panel).front;
        let done = match entry {
            Entry::Continue => Ok(()),
            Entry::Hint => seating.ask_for_hint(panel),
            Entry::Undo if takes_back_rivals_move(seating, panel) => {
                return ask_to_undo(seating, panel);
            }
            Entry::Undo => seating.act(seat, &Action::Undo(seating.seats_at(panel)), now),
            Entry::Resign => {
                let player = seating.game.players.list.get(seat as usize).cloned();
                return open(confirm(
                    "confirm-resign",
                    player,
                    "keys-confirm",
                    move |context| {
                        let is_seated = |it: &&mut Seating| it.seats_at(panel).contains(&seat);
                        if let Some(seating) = context.seating.as_mut().filter(is_seated) {
                            // It is refused only if the game has ended meanwhile.
                            let _ = seating.act(seat, &Action::Resign, context.now);
                        }
                        Nav::Board
                    },
                ));
            }
            Entry::Help => return Reply::Chose(Nav::Through(Key::A)),
            // It goes straight to the game, since the pause has covered any secrets.
            Entry::OtherView => {
                seating.look(panel);
                seating.press(panel, Key::B, true, now);
                Ok(())
            }
            Entry::Settings => return open(settings()),
            Entry::Home => return Reply::Chose(Nav::Home),
        };
        done.map_or_else(
            |refusal| Reply::Refused(refusal.phrase()),
            |()| Reply::Chose(Nav::Board),
        )
    }

    fn icon(&self) -> &'static Icon {
        icons::PAUSE
    }
}
