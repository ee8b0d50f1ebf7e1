//! A press that was meant for one screen never reveals or plays on the next.

use std::time::Duration;

use gridbox_panel::PanelId::{Host, Player1, Player2};

use super::bench::{Bench, FLEETS, HANDS, options};
use crate::Saved;
use crate::guard::READING_TIME;

const COVERED: &str = "Pass to Ștefănuț|5:look in secret";

#[test]
fn a_press_for_the_last_move_does_not_open_the_rivals_hand() {
    // The move is on show for 1.5 s, so the presses come before, across and after its end.
    for delay in (0..1600).step_by(100) {
        let mut bench = Bench::dealt(HANDS, false);
        bench.press(Host, "55");
        bench.wait(Duration::from_millis(delay));
        bench.hurry(Host, "55");
        assert_eq!(bench.lcd(Host), COVERED, "{delay}");
        bench.wait(READING_TIME);
        bench.hurry(Host, "5");
        assert!(bench.lcd(Host).ends_with("|>+6:1  3:3  2:5"), "{delay}");
    }
}

#[test]
fn no_second_key_gets_past_the_guard() {
    for (delay, keys) in [(1000, "#5"), (1000, "5#"), (1550, "65")] {
        let mut bench = Bench::dealt(HANDS, false);
        bench.press(Host, "55");
        bench.wait(Duration::from_millis(delay));
        bench.hurry(Host, keys);
        assert_eq!(bench.lcd(Host), COVERED, "{keys}");
        bench.wait(READING_TIME);
        bench.hurry(Host, "5#");
        assert_eq!(bench.moves(), 1, "{keys}");
    }
}

#[test]
fn a_double_press_on_the_hand_over_lays_no_tile() {
    let mut bench = Bench::dealt(HANDS, false);
    bench.wait(READING_TIME);
    bench.hurry(Host, "55");
    assert!(bench.lcd(Host).ends_with("|>+6:6  1:2  0:0"));
    assert_eq!(bench.moves(), 0);
}

#[test]
fn a_double_press_on_the_last_ship_fires_no_shot() {
    let mut bench = Bench::new(options("en", 0), Saved::default());
    bench.press(Host, "5 225 85 5 5 5 # 5 555 5 5 555");
    assert_eq!(bench.lcd(Host), "Player 1  0 sunk|R1C1 5:fire");
    bench.hurry(Host, "5");
    assert_eq!(bench.moves(), 2);
}

#[test]
fn a_double_press_on_the_last_page_of_the_help_plays_no_move() {
    let mut bench = Bench::dealt("morpion", false);
    bench.press(Host, "A");
    while !bench.console.host.is_at_base() {
        bench.hurry(Host, "5");
    }
    bench.hurry(Host, "5");
    assert_eq!(bench.moves(), 0);
}

#[test]
fn a_double_press_on_the_last_page_of_the_rules_plays_no_move_and_the_lcd_says_why() {
    let mut bench = Bench::new(options("en", 0), Saved::default());
    bench.press(Host, "8");
    while bench.console.context.seating.is_none() {
        bench.hurry(Host, "5");
    }
    bench.hurry(Host, "55");
    assert_eq!(bench.moves(), 0);
    assert!(bench.lcd(Host).ends_with("|Get ready   R1C1"));
    bench.wait(Duration::from_millis(100));
    assert!(bench.lcd(Host).contains("|R1C1 free"));
    bench.hurry(Host, "5");
    assert_eq!(bench.moves(), 1);
}

#[test]
fn a_double_press_on_a_miss_does_not_fire_the_rivals_shot() {
    let mut bench = Bench::dealt(FLEETS, false);
    bench.press(Host, "C445");
    bench.hurry(Host, "555");
    assert_eq!(bench.moves(), 1);
}

#[test]
fn a_press_on_the_rivals_miss_fires_no_shot() {
    for waiting in ["", "BB", "66", "C33"] {
        let mut bench = Bench::on_phones(FLEETS);
        bench.press(Player2, waiting);
        bench.press(Player1, "C445");
        bench.wait(READING_TIME);
        bench.hurry(Player2, "55");
        assert_eq!(bench.moves(), 1, "{waiting}");
        bench.wait(READING_TIME);
        bench.hurry(Player2, "5");
        assert_eq!(bench.moves(), 2, "{waiting}");
    }
}

#[test]
fn a_key_that_was_on_its_way_does_not_answer_the_rivals_question() {
    let mut bench = Bench::on_phones("morpion");
    bench.press(Player1, "5");
    bench.press(Player2, "C225");
    bench.press(Player1, "D885");
    bench.hurry(Player2, "1");
    assert!(bench.lcd(Player2).starts_with("Undo your move?"));
}

#[test]
fn a_press_for_the_last_move_starts_no_rematch_and_one_for_the_rematch_plays_no_move() {
    for keys in ["55", "#5", "5#"] {
        let mut bench = Bench::dealt("morpion", false);
        bench.press(Host, "C115 85 35 85 35");
        bench.hurry(Host, keys);
        assert_eq!(bench.lcd(Host), "Éléonore won|step 5   5:again", "{keys}");
        bench.wait(Duration::from_secs(1));
        bench.hurry(Host, keys);
        assert_eq!(bench.moves(), 0, "{keys}");
    }
}

#[test]
fn a_press_for_rules_that_are_not_shown_again_plays_no_move() {
    for keys in ["55", "5#"] {
        let mut bench = Bench::new(options("en", 0), Saved::default());
        bench.press(Host, "8 5 85 # D25 5 85 8");
        bench.hurry(Host, keys);
        assert_eq!(bench.moves(), 0, "{keys}");
    }
}

#[test]
fn a_double_ok_confirms_nothing() {
    let mut bench = Bench::dealt("morpion", false);
    bench.press(Host, "D888");
    bench.hurry(Host, "## * 5#");
    assert_eq!(bench.seating().game.result(), None);
    bench.wait(READING_TIME);
    bench.hurry(Host, "#");
    assert!(bench.seating().game.result().is_some());
}

#[test]
fn quick_players_lose_no_press_that_is_meant() {
    let mut bench = Bench::dealt("morpion", false);
    bench.hurry(Host, "C115 85 35 C225 C135");
    assert_eq!(bench.moves(), 5);
}
