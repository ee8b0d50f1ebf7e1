//! The end of a game: the result, then what to do next.

use super::new_game::CANNOT_DEAL;
use crate::console::page::Nav;
use crate::console::sitting::Sitting;
use crate::console::world::World;
use crate::panel::{Key, PanelId};
use crate::ui::{Language, Phrase, Picture, Reply};

pub const KEYS: Phrase = Phrase::new(
    "#: rematch\n*: home\nB: other view",
    "#: revanche\n*: accueil\nB: autre vue",
    "#: revanșă\n*: acasă\nB: altă vedere",
);

const GAME_OVER: Phrase = Phrase::new("Game over", "Partie terminée", "Joc încheiat");
const UNSCORED: Phrase = Phrase::new("Scores are full", "Scores pleins", "Clasament plin");
const UNDO: Phrase = Phrase::new("0:undo", "0:annuler", "0:anulează");
const HOSTS_KEYS: Phrase = Phrase::new("5:again   4:home", "5:rejouer 4:menu", "5:iar    4:acasă");
const GUESTS_KEYS: Phrase = Phrase::new("5:again", "5:rejouer", "5:iar");

pub fn press(key: Key, panel: PanelId, world: &mut World) -> Reply<Nav> {
    let now = world.now;
    let Some(sitting) = &mut world.sitting else {
        return Reply::Unused;
    };
    let place = sitting.place_mut(panel);
    match key {
        Key::Five | Key::Six | Key::Eight if !place.has_read_result => place.has_read_result = true,
        Key::Two => place.has_read_result = false,
        Key::B => place.shows_other_view ^= true,
        Key::Zero => {
            return sitting
                .undo(panel, now)
                .map_or_else(|refusal| Reply::Refused(refusal.brief), |()| Reply::Done);
        }
        Key::Four | Key::Star if panel == PanelId::Host => return Reply::Chose(Nav::Home),
        Key::Five | Key::Hash => {
            let (plan, lineup) = (sitting.contest.table.plan(), sitting.contest.lineup.clone());
            if !world.start(plan.as_ref(), lineup.swapped()) {
                return Reply::Refused(CANNOT_DEAL);
            }
        }
        _ => return Reply::Unused,
    }
    Reply::Done
}

pub fn draw(sitting: &Sitting, panel: PanelId, language: Language) -> Picture {
    let (contest, place) = (&sitting.contest, sitting.place(panel));
    let mut picture = contest.table.draw_ending(place.shows_other_view);
    if let Some(outcome) = contest
        .table
        .status()
        .outcome()
        .filter(|_| !place.has_read_result)
    {
        picture.lines = contest.announce(outcome, language);
        return picture.with_extra(0, "5>").with_extra(0, ">");
    }
    let first = match contest.result() {
        None => UNDO,
        Some(_) if sitting.is_unscored => UNSCORED,
        Some(_) => GAME_OVER,
    };
    let second = if panel == PanelId::Host {
        HOSTS_KEYS
    } else {
        GUESTS_KEYS
    };
    picture.lines = [first, second].map(|line| line.of(language).into());
    picture
}
