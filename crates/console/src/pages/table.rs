//! The game on a page in a browser: whose turn it is, the whole board, and what can be tapped.

use gridbox_panel::{ChartText, Moment, PanelId, Sheet};
use gridbox_sdk::{Key, Reply, Seat, Status};

use super::seats;
use crate::context::Context;
use crate::seating::{Seating, Stage};

pub fn sheet(seating: &Seating, panel: PanelId, context: &Context) -> Sheet {
    let mut sheet = story(seating, panel, context);
    sheet.charts = ChartText::all(&seating.charts(panel, &context.words));
    let (stage, is_over) = (seating.stage(panel), seating.game.result().is_some());
    let is_playing = matches!(stage, Stage::Board | Stage::Waiting) || seating.takes_taps(panel);
    let has_secrets = is_playing && seating.has_secrets();
    let is_open = seating.shows_secrets(panel);
    let waits = stage == Stage::LastMove && !seating.takes_taps(panel) && seating.lingers(panel);
    let is_held_up = seating.away().is_some() && matches!(stage, Stage::Public | Stage::Waiting);
    let offered = [
        (
            is_held_up && panel == PanelId::Host,
            "sheet-take-seat",
            ":5",
        ),
        (
            stage == Stage::HandOver || (has_secrets && !is_open),
            "sheet-look",
            ":look",
        ),
        (
            has_secrets && is_open && !seating.is_private(panel),
            "sheet-hide",
            ":hide",
        ),
        (waits || stage == Stage::News, "menu-continue", ":next"),
        (
            stage == Stage::Ended && is_over,
            "menu-play-again",
            ":again",
        ),
        (is_over && seating.may_leave(panel), "menu-home", ":home"),
        (!is_over, "title-pause", ":D"),
        (!is_over, "menu-help", ":A"),
    ];
    for (_, label, text) in offered.into_iter().filter(|it| it.0) {
        sheet.buttons.extend(context.buttons([(label, text)]));
    }
    sheet
}

/// Whose turn it is or who won, over what happened last.
fn story(seating: &Seating, panel: PanelId, context: &Context) -> Sheet {
    let (game, words) = (&seating.game, &context.words);
    let names = game.players.names(words);
    let about = |id, seat: Seat| words.with(id, &[("name", &names[seat])]);
    let (stage, front) = (seating.stage(panel), seating.place(panel).front);
    let told = (!game.table.log().is_empty()).then(|| game.describe_last_move(words));
    let ends_round = told.as_ref().is_some_and(|it| !it.more.is_empty());
    let told = told.map(|it| it.caption.unwrap_or(it.told));
    let mut sheet = Sheet {
        lines: told
            .iter()
            .flat_map(|it| it.lines())
            .map(String::from)
            .collect(),
        is_own_turn: seating.takes_taps(panel),
        notice: seating
            .away()
            .map_or(String::new(), |it| about("board-away", it)),
        ..Sheet::default()
    };
    let is_alone = seating.seats_at(panel).len() == 1;
    sheet.heading = match game.table.status() {
        Status::Over(outcome) => {
            let (headline, description) = game.announce(outcome, words);
            sheet.lines = vec![description.verdict];
            headline
        }
        _ if stage == Stage::HandOver && seating.is_crowded(panel) => {
            words.say("board-link-shared")
        }
        _ if stage == Stage::HandOver && !is_alone => about("board-pass-to", front),
        status if is_alone && status.may_act(front) => words.say("sheet-your-turn"),
        Status::Turn(seat) => about("sheet-turn", seat),
        Status::Both if sheet.is_own_turn => about("sheet-turn", front),
        Status::Both => words.say("sheet-both"),
    };
    // While a round's end is on the board, its winner matters more than whose turn comes next.
    if ends_round && matches!(stage, Stage::LastMove | Stage::Public) && sheet.lines.len() == 1 {
        std::mem::swap(&mut sheet.heading, &mut sheet.lines[0]);
    }
    if stage == Stage::News {
        let news = seats::draw_news(seating, panel, words).lines.join(" ");
        sheet.notice = news.trim_end_matches("5>").trim().into();
    } else if stage == Stage::Public && panel.is_phone() {
        sheet.notice = seats::NO_SEAT.map(|id| words.say(id)).join(" ") + ".";
    }
    sheet
}

pub fn tap(text: &str, seating: &mut Seating, panel: PanelId, now: Moment) -> Reply<Key> {
    match (seating.stage(panel), text) {
        (Stage::Ended, ":again" | ":home") => {
            seating.place_mut(panel).ending_page = 0;
            return Reply::Chose(if text == ":home" {
                Key::Star
            } else {
                Key::Five
            });
        }
        (Stage::News, ":next") => seating.turn_news(panel),
        (Stage::LastMove, ":next") => seating.skip_telling(panel, now),
        (_, ":look" | ":hide") => seating.peek(panel, text == ":look"),
        _ => return seating.tap(panel, text, now).and_then(|()| Reply::Done),
    }
    Reply::Done
}
