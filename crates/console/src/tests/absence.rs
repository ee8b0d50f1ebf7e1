//! Phones and second boxes that drop out, come back or change hands.

use std::time::Duration;

use gridbox_panel::PanelId::{Guest, Host, Player1, Player2, Watch};
use gridbox_panel::{Key, Rng};
use gridbox_sdk::Seat;

use super::bench::{Bench, FLEETS, HANDS, loaded, options};
use crate::ConsoleInput;

const AWAY: &str = "Éléonore is away|5:take the seat";
const COVERED: &str = "Pass to Éléonore|5:look in secret";

fn with_first_phone_asleep(deal: &str) -> Bench {
    let mut bench = Bench::on_phones(deal);
    bench.input(ConsoleInput::Phones(vec![Player2]));
    bench
}

/// The deals differ only in the secrets of the player who is away.
#[test]
fn short_of_a_take_over_no_key_at_the_box_shows_plays_or_resigns_for_an_absent_player() {
    // Every question is answered with 1 or #.
    let keys = Vec::from_iter(Key::all().filter(|key| ![Key::One, Key::Hash].contains(key)));
    let twins = [
        [HANDS.into(), HANDS.replace("1:2 0:0", "4:5 0:3")],
        [FLEETS.into(), FLEETS.replacen("1-1:1-2", "7-1:7-2", 1)],
    ];
    for (deals, seed) in twins
        .iter()
        .flat_map(|it| (0..8).map(move |seed| (it, seed)))
    {
        let mut twins = deals.each_ref().map(|deal| with_first_phone_asleep(deal));
        let mut rng = Rng::new(seed);
        for _ in 0..40 {
            let key = *rng.pick(&keys).unwrap();
            twins.iter_mut().for_each(|bench| bench.tap(Host, key));
            let [one, other] = twins.each_ref().map(|bench| &bench.console);
            assert_eq!(one.frame(Host), other.frame(Host));
            let Some(seating) = &one.context.seating else {
                break;
            };
            assert!(seating.game.table.log().is_empty() && seating.game.result().is_none());
        }
    }
}

#[test]
fn the_pause_menu_offers_no_resignation_for_an_absent_player() {
    let mut bench = with_first_phone_asleep(HANDS);
    bench.press(Host, "D");
    for _ in 0..8 {
        assert!(!bench.lcd(Host).contains("Resign"));
        bench.press(Host, "8");
    }
}

#[test]
fn every_panel_says_who_is_away_and_the_phone_comes_back_covered() {
    let mut bench = with_first_phone_asleep(HANDS);
    assert_eq!(bench.lcd(Host), AWAY);
    for panel in [Player2, Watch] {
        assert_eq!(bench.lcd(panel), "Éléonore is away|The seat is held");
    }
    bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
    assert!(bench.lcd(Player2).ends_with("|Éléonore is back"));
    assert_eq!(bench.lcd(Player1), COVERED);
    bench.press(Player1, "5");
    assert!(bench.lcd(Player1).ends_with("|>+6:6  1:2  0:0"));
}

#[test]
fn a_take_over_is_confirmed_and_told_to_everybody_even_the_absent_player() {
    let mut bench = with_first_phone_asleep(HANDS);
    bench.press(Host, "55*");
    assert_eq!(bench.lcd(Host), AWAY);
    bench.press(Host, "51");
    assert_eq!(bench.lcd(Host), "Pass to Éléonore|Seat moved");
    bench.wait(Duration::from_secs(2));
    assert_eq!(bench.lcd(Host), COVERED);
    for panel in [Player2, Watch] {
        assert!(bench.lcd(panel).contains("is at the box"));
    }
    bench.press(Host, "5");
    assert!(bench.lcd(Host).ends_with("|>+6:6  1:2  0:0"));

    bench.wait(Duration::from_secs(60));
    bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
    assert!(bench.lcd(Player1).contains("is at the box"));
    assert!(bench.lcd(Player2).contains("is at the box"));
    assert_eq!(bench.seating().seats_at(Host), []);
}

#[test]
fn a_player_who_comes_back_before_the_confirmation_keeps_the_seat() {
    let mut bench = with_first_phone_asleep(HANDS);
    bench.press(Host, "5");
    bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
    bench.press(Host, "1");
    assert_eq!(bench.seating().seats_at(Player1), [Seat::First]);
}

#[test]
fn a_seat_is_still_held_after_a_restart() {
    let save = Bench::on_phones(HANDS).stored.pop().unwrap();
    let mut bench = Bench::new(options("en", 0), loaded(&save));
    bench.press(Host, "5");
    assert_eq!(bench.lcd(Host), AWAY);
}

#[test]
fn a_second_box_that_drops_out_keeps_its_seat_until_it_is_taken_over() {
    let mut bench = Bench::dealt(HANDS, true);
    bench.press(Host, "5");
    bench.input(ConsoleInput::Guest(false));
    assert_eq!(bench.lcd(Host), "Ștefănuț is away|5:take the seat");
    bench.press(Host, "51");
    assert_eq!(bench.lcd(Host), "Pass to Ștefănuț|Seat moved");
    bench.input(ConsoleInput::Guest(true));
    assert!(bench.lcd(Guest).contains("is at the box"));
}

#[test]
fn a_second_device_on_a_link_finds_the_hand_covered_and_everybody_is_told() {
    let mut bench = Bench::on_phones(HANDS);
    assert!(bench.lcd(Player1).ends_with("|>+6:6  1:2  0:0"));
    bench.input(ConsoleInput::Phones(vec![Player1, Player1, Player2]));
    for panel in [Host, Player1, Player2, Watch] {
        let shown = bench.lcd(panel);
        assert!(shown.starts_with("Éléonore") && shown.contains("on new device"));
    }
    bench.press(Player1, "5");
    assert_eq!(bench.lcd(Player1), "Link is shared!|5:look in secret");
}

#[test]
fn a_phone_that_takes_a_seat_from_the_box_finds_it_covered_and_the_box_is_told() {
    let mut bench = Bench::dealt(HANDS, false);
    bench.input(ConsoleInput::Phones(vec![Player1]));
    assert_eq!(bench.lcd(Player1), COVERED);
    assert!(bench.lcd(Host).contains("on new device"));
}

#[test]
fn a_resumed_game_shows_no_hand_at_once() {
    let save = Bench::on_phones(HANDS).stored.pop().unwrap();
    let mut bench = Bench::new(options("en", 0), loaded(&save));
    bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
    bench.press(Host, "5");
    assert_eq!(bench.lcd(Player1), COVERED);
}

/// The bench checks the fit of whatever is shown.
#[test]
fn the_news_fits_in_each_language() {
    for language in gridbox_panel::BUILT_IN_LANGUAGES {
        let mut bench = Bench::on_phones(HANDS);
        bench.console.context.words.of_box = crate::catalog().words([language]);
        bench.input(ConsoleInput::Phones(vec![Player2]));
        bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
        bench.input(ConsoleInput::Phones(vec![Player1, Player1, Player2]));
        bench.press(Player1, "5");
        bench.input(ConsoleInput::Phones(vec![Player2]));
        bench.wait(Duration::from_secs(11));
        bench.press(Host, "51");
        assert_eq!(bench.seating().seats_at(Host), [Seat::First]);
    }
}
