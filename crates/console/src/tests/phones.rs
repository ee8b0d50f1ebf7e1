//! Players on their phones, and onlookers.

use std::time::Duration;

use gridbox_panel::PanelId::{Guest, Host, Player1, Player2, Watch};
use gridbox_panel::{Key, PanelId, Rng, Tap};
use gridbox_sdk::Seat;

use super::bench::{Bench, options, people, variants};
use crate::{ConsoleInput, Saved};

const DOMINOES: &str = "dominoes --mode block --chain 3:1 --hand '1:4 5:5' --second-hand '4:6 0:2'";

#[test]
fn every_game_is_played_to_its_end_on_two_phones() {
    for plan in variants() {
        let mut bench = Bench::playing(options("fr", 1), &plan, people(&plan), false);
        bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
        assert_eq!(bench.seating().seats_at(Host), []);
        bench.play_to_the_end(&mut Rng::new(1));
        assert!(!bench.console.sheet(Watch).charts.is_empty());
    }
}

/// The deals differ in their secrets alone, and the keys only look.
#[test]
fn with_two_phones_the_box_and_onlookers_cannot_tell_two_deals_apart() {
    let mut secrets_seen = 0;
    for plan in variants().into_iter().filter(|plan| plan.seats() == 2) {
        let deal = |seed| Bench::playing(options("en", seed), &plan, people(&plan), false);
        let (mut twins, mut rng) = ([1, 2].map(deal), Rng::new(1));
        for bench in &mut twins {
            bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
            for panel in [Host, Player1, Player2] {
                while bench.seating().news(panel).is_some() {
                    bench.tap(panel, Key::Five);
                }
                bench.seating().uncover(panel);
            }
        }
        for _ in 0..30 {
            let panel = *rng.pick(&[Host, Player1, Player2]).unwrap();
            let keys = [Key::B, Key::Six, Key::Zero, Key::Five];
            let key = *rng.pick(&keys[..3 + usize::from(panel == Host)]).unwrap();
            twins.iter_mut().for_each(|bench| bench.tap(panel, key));
            let [one, other] = twins.each_ref().map(|bench| &bench.console);
            for panel in [Host, Watch] {
                assert_eq!(one.sheet(panel).charts, other.sheet(panel).charts);
            }
            assert_eq!(one.frame(Host), other.frame(Host));
            assert_eq!(one.frame(Watch), other.frame(Watch));
            secrets_seen += usize::from(one.frame(Player1) != other.frame(Player1));
        }
    }
    assert!(secrets_seen > 0);
}

#[test]
fn a_phone_takes_its_seat_from_a_second_box_and_keeps_its_player_in_a_rematch() {
    let mut bench = Bench::dealt(DOMINOES, true);
    bench.input(ConsoleInput::Phones(vec![Player2]));
    assert_eq!(bench.seating().seats_at(Guest), []);
    bench.play_to_the_end(&mut Rng::new(1));
    bench.wait(std::time::Duration::from_secs(1));
    bench.press(Player2, "5");
    assert_eq!(bench.seating().seats_at(Player2), [Seat::First]);
}

fn at_home_with_phones() -> Bench {
    let mut bench = Bench::new(options("en", 0), Saved::default());
    bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
    bench
}

/// Steps down the menu to `entry`, and chooses it.
fn choose(bench: &mut Bench, panel: PanelId, entry: &str) {
    for _ in 0..10 {
        if bench.lcd(panel).contains(&format!(">{entry}")) {
            return bench.press(panel, "5");
        }
        bench.press(panel, "8");
    }
    panic!("no {entry} on {}", bench.lcd(panel));
}

#[test]
fn phones_choose_leave_resume_and_replay_a_game_with_no_key_at_the_box() {
    let mut bench = at_home_with_phones();
    choose(&mut bench, Player2, "Dominoes");
    for panel in [Host, Player1, Watch] {
        assert_eq!(bench.lcd(panel), bench.lcd(Player2));
    }
    bench.press(Player1, "55");
    bench.press(Player2, "5#");
    assert_eq!(bench.seating().seats_at(Player2), [Seat::Second]);

    bench.press(Player2, "D");
    choose(&mut bench, Player2, "Home");
    choose(&mut bench, Player1, "Dominoes");
    choose(&mut bench, Player1, "Resume");
    assert!([Player1, Player2].map(|it| bench.seating().is_covering(it)) == [true; 2]);

    for (key, is_replayed) in [("5", true), ("*", false)] {
        bench.play_to_the_end(&mut Rng::new(1));
        bench.wait(Duration::from_secs(2));
        bench.press(Player1, key);
        assert_eq!(bench.console.context.seating.is_some(), is_replayed);
        assert!(!bench.console.context.is_game_over());
        // The other player has the result until they have read it.
        bench.press(Player2, "5");
    }
    assert!(bench.lcd(Player2).starts_with(">Dominoes"));
}

#[test]
fn a_lone_seat_goes_to_the_phone_that_asked_and_the_other_is_told_and_cannot_leave() {
    for (player, other) in [(Player1, Player2), (Player2, Player1)] {
        let mut bench = at_home_with_phones();
        bench.press(player, "585#");
        assert_eq!(bench.seating().seats_at(player), [Seat::First]);
        assert_eq!(bench.lcd(other), "You have no seat|in this game");
        bench.press(other, "D85*");
        assert!(bench.console.context.seating.is_some());
    }
}

#[test]
fn a_phone_is_kept_out_of_settings_and_power_off() {
    for entry in ["Settings", "Power off"] {
        let mut bench = at_home_with_phones();
        choose(&mut bench, Player1, entry);
        assert!(bench.lcd(Player1).ends_with("Use the box"));
        bench.press(Host, "5");
        for key in Key::all().filter(|&key| key != Key::Star) {
            bench.tap(Player1, key);
            assert!(bench.lcd(Player1).ends_with("Use the box"));
        }
        bench.wait(Duration::from_secs(1));
        let (screen, text) = (bench.console.sheet(Player1).screen, "1".into());
        bench.input(ConsoleInput::Tap(Player1, Tap { screen, text }));
        assert_eq!(bench.console.sheet(Host).picked, 0);
        bench.press(Player1, "*");
        assert!(bench.lcd(Host).starts_with(&format!(">{entry}")));
    }
}

#[test]
fn a_phones_language_is_its_own_and_rewords_what_is_open() {
    let mut bench = at_home_with_phones();
    let switch = |bench: &mut Bench, code| {
        let (screen, text) = (0, format!(":language {code}"));
        bench.input(ConsoleInput::Tap(Player1, Tap { screen, text }));
    };
    // The game's menu, the answers to a question, the rules, the board, help, and a confirmation.
    for keys in ["885", "88885", "*2222555", "#", "A", "AD885"] {
        bench.press(Player1, keys);
        let seen = |bench: &Bench, panel| (bench.lcd(panel), bench.console.sheet(panel));
        let (english, others) = (seen(&bench, Player1), [Host, Player2, Watch]);
        let (before, writes) = (others.map(|it| seen(&bench, it)), bench.stored.len());
        switch(&mut bench, "ro");
        let (lcd, sheet) = seen(&bench, Player1);
        assert_ne!(lcd, english.0);
        assert_ne!(sheet.heading, english.1.heading);
        for text in sheet.paragraphs.iter().chain(&sheet.entries) {
            assert!(!english.1.paragraphs.contains(text) && !text.contains("for two"));
        }
        assert_eq!(others.map(|it| seen(&bench, it)), before);
        assert_eq!(bench.stored.len(), writes);
        switch(&mut bench, "en");
    }
    assert!(bench.lcd(Player1).contains("resign?"));
}

#[test]
fn a_tap_counts_on_a_shared_menu_in_a_phones_own_language() {
    let mut bench = at_home_with_phones();
    bench.wait(Duration::from_secs(1));
    for text in [":language fr", "2"] {
        let (screen, text) = (bench.console.sheet(Player1).screen, text.into());
        bench.input(ConsoleInput::Tap(Player1, Tap { screen, text }));
    }
    let question = |panel| bench.console.sheet(panel).entries[4].clone();
    assert_eq!(question(Player1), "Quel jeu ? À 2 sans pioche");
    assert_eq!(question(Player2), "Which game? Block, for two");
}
