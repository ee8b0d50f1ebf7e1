//! The game itself, and the screens that stand before it for a moment.

use gridbox_engine::game::Match;
use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::{Key, Led, Picture, Refusal, Reply, Words};

use super::names::ask_guest;
use super::pause::pause;
use super::{ending, icons, seats, table};
use crate::context::Context;
use crate::page::{Nav, Page, open};
use crate::seating::{Seating, Stage, TOO_SOON};

const NO_GAME: [&str; 2] = ["guest-no-game-1", "guest-no-game-2"];

struct BoardPage;

pub fn board() -> Box<dyn Page> {
    Box::new(BoardPage)
}

fn two_lines([first, second]: [&str; 2], words: &Words) -> Picture {
    Picture::new(words.say(first), words.say(second)).with_icon(icons::WAITING)
}

/// The seat's own matrix, under the name of the player that it waits for.
fn draw_waiting(seating: &Seating, panel: PanelId, words: &Words) -> Picture {
    let (place, table) = (seating.place(panel), &seating.game.table);
    let scene = seating.game.scene(place.front, words);
    let mut picture = Picture::new(
        &scene.names[place.front.other()],
        words.say("board-thinking"),
    );
    if seating.is_covering(panel) {
        return picture.with_icon(icons::WAITING);
    }
    picture.leds = table
        .draw(&scene)
        .leds
        .map(|row| row.map(|led| if led == Led::Cursor { Led::On } else { led }));
    picture
}

/// The last move, from the onlooker's view.
fn draw_public(game: &Match, words: &Words) -> Picture {
    if game.table.log().is_empty() {
        let title = game.listing().title(words);
        return Picture::new(title, words.say("board-begun")).with_icon(game.listing().icon());
    }
    game.describe_last_move(words).last_move
}

impl Page for BoardPage {
    fn press(&mut self, key: Key, panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let now = context.now;
        let Some(seating) = &mut context.seating else {
            return if matches!(key, Key::Five | Key::Hash) && panel == PanelId::Guest {
                open(ask_guest())
            } else {
                Reply::Done
            };
        };
        let is_telling = seating.stage(panel) == Stage::LastMove;
        if is_telling && !seating.stop_telling(panel, key, now) {
            return Reply::Done;
        }
        let is_hasty = context.is_hasty || is_telling;
        let away = seating.away().filter(|_| panel == PanelId::Host);
        let not_your_turn = Refusal::NOT_YOUR_TURN.phrase();
        let reply = match (seating.stage(panel), key) {
            (Stage::Empty, _) => return Reply::Done,
            // No game gets these, so they work on every screen of every game.
            (_, Key::A | Key::D) => Reply::Unused,
            (Stage::Ended, _) => ending::press(key, panel, context),
            (Stage::News, _) | (Stage::HandOver, Key::Five | Key::Hash) if is_hasty => {
                Reply::Refused(TOO_SOON)
            }
            (Stage::News, _) => {
                seating.turn_news(panel);
                Reply::Done
            }
            (Stage::HandOver, Key::Five | Key::Hash) => {
                seating.uncover(panel);
                Reply::Done
            }
            (Stage::HandOver, Key::Star | Key::Four | Key::B) if seating.back_out(panel) => {
                Reply::Done
            }
            (Stage::Waiting, Key::Five | Key::Hash) => Reply::Refused(not_your_turn),
            (Stage::Public, Key::Five | Key::Hash) if away.is_some() => {
                Reply::Refused(not_your_turn)
            }
            (Stage::Waiting, Key::Star)
            | (Stage::Public | Stage::HandOver | Stage::LastMove, _) => Reply::Unused,
            (Stage::Waiting, _) => {
                seating.look(panel);
                // The player may aim meanwhile.
                if seating.stage(panel) == Stage::Board {
                    seating.press(panel, key, true, now);
                }
                Reply::Done
            }
            (Stage::Board, _) => seating
                .press(panel, key, is_hasty, now)
                .and_then(|()| Reply::Done),
        };
        match (reply, key, away.zip(context.seating.as_ref())) {
            (Reply::Refused(why), _, Some((seat, seating))) if why == not_your_turn => {
                open(seats::take_over(seat, &seating.game))
            }
            (Reply::Unused, Key::D | Key::Star, _) => {
                context.hide_secrets();
                open(pause())
            }
            (reply, ..) => reply,
        }
    }

    fn draw(&self, panel: PanelId, context: &Context) -> Picture {
        let words = &context.words;
        let Some(seating) = &context.seating else {
            let name = context.guest_player.as_ref().map(|it| it.name(words));
            let name = name.unwrap_or_else(|| words.say("guest-no-game-1"));
            return Picture::new(name, words.say("keys-guest-name")).with_icon(icons::WAITING);
        };
        let game = &seating.game;
        let scene = game.scene(seating.place(panel).front, words);
        match seating.stage(panel) {
            Stage::Empty => two_lines(NO_GAME, words),
            Stage::Public if panel.is_phone() => two_lines(seats::NO_SEAT, words),
            Stage::Public => seats::with_absence(draw_public(game, words), seating, panel, words),
            Stage::News => seats::draw_news(seating, panel, words),
            Stage::Ended => ending::draw(seating, panel, words),
            Stage::LastMove => seating.draw_telling(panel, words),
            Stage::HandOver => Picture::new(
                match seating.is_crowded(panel) {
                    true => words.say("board-link-shared"),
                    false => words.with("board-pass-to", &[("name", &scene.name())]),
                },
                words.say("keys-look"),
            )
            .with_icon(game.listing().icon()),
            Stage::Waiting => {
                seats::with_absence(draw_waiting(seating, panel, words), seating, panel, words)
            }
            Stage::Board => {
                let mut picture = game.table.draw(&scene);
                if picture.is_on_grid() && !game.table.status().may_act(scene.seat) {
                    picture.note(&words.say(Refusal::NOT_YOUR_TURN.phrase()));
                }
                picture
            }
        }
    }

    fn sheet(&self, panel: PanelId, context: &Context) -> Sheet {
        match &context.seating {
            Some(seating) => table::sheet(seating, panel, context),
            None => Sheet::headed(context.say("sheet-no-game")),
        }
    }

    fn tap(&mut self, text: &str, panel: PanelId, context: &mut Context) -> Reply<Key> {
        let seating = context.seating.as_mut();
        seating.map_or(Reply::Unused, |it| table::tap(text, it, panel, context.now))
    }

    fn help(&self, panel: PanelId, context: &Context) -> Vec<&'static str> {
        let Some(seating) = &context.seating else {
            return Vec::new();
        };
        let keys = match seating.stage(panel) {
            Stage::Ended if seating.game.result().is_none() => Vec::new(),
            Stage::Ended => vec!["help-ending"],
            Stage::Public if panel.is_phone() => vec!["help-no-seat"],
            Stage::Public | Stage::Waiting if seating.away().is_some() => vec!["help-away"],
            Stage::Public => vec!["help-phones"],
            Stage::HandOver => vec!["help-hand-over"],
            Stage::News => vec!["help-news"],
            _ => seating.game.table.help(seating.place(panel).front),
        };
        [keys, vec!["help-pause"]].concat()
    }
}
