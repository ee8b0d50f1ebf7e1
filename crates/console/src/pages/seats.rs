//! Who is away, the question that takes their seat over, and the news of it.

use gridbox_engine::game::Match;
use gridbox_panel::PanelId;
use gridbox_sdk::{Picture, Seat, Words};

use super::confirm::confirm;
use super::icons;
use crate::page::{Nav, Page};
use crate::seating::{News, Seating};
use crate::ui::with_more;

pub const NO_SEAT: [&str; 2] = ["board-no-seat-1", "board-no-seat-2"];

fn about(id: &str, seat: Seat, game: &Match, words: &Words) -> String {
    words.with(id, &[("name", &game.players.names(words)[seat])])
}

/// Says who is away, in place of the text of a screen that only waits.
pub fn with_absence(waiting: Picture, seating: &Seating, panel: PanelId, words: &Words) -> Picture {
    let Some(seat) = seating.away() else {
        return waiting;
    };
    let keys = match panel {
        PanelId::Host => "keys-take-over",
        _ => "board-seat-held",
    };
    let mut picture = Picture::new(
        about("board-away", seat, &seating.game, words),
        words.say(keys),
    );
    picture.leds = waiting.leds;
    picture
}

pub fn take_over(seat: Seat, game: &Match) -> Box<dyn Page> {
    confirm(
        "confirm-take-over",
        game.players.list.get(seat as usize).cloned(),
        "keys-move-here",
        move |context| {
            if let Some(seating) = context.seating.as_mut().filter(|it| it.is_away(seat)) {
                seating.take_over(seat, context.now);
                context.done.push((PanelId::Host, "done-take-over"));
            }
            Nav::Back
        },
    )
}

pub fn draw_news(seating: &Seating, panel: PanelId, words: &Words) -> Picture {
    let (seat, what) = match seating.news(panel) {
        Some(News::TakenOver(seat)) => (seat, "board-taken-over"),
        Some(News::OtherDevice(seat)) => (seat, "board-other-device"),
        None => return Picture::default(),
    };
    let name = &seating.game.players.names(words)[seat];
    let picture = Picture::new(name, words.say(what)).with_icon(icons::QUESTION);
    match panel {
        PanelId::Watch => picture,
        _ => with_more(picture),
    }
}
