//! The sheet that a page shows, and taps on it.

use std::time::Duration;

use gridbox_engine::game::Player;
use gridbox_panel::PanelId::{self, Host, Player1, Player2, Watch};
use gridbox_panel::{Rng, Sheet, Tap};
use gridbox_sdk::Level;

use super::bench::{Bench, FLEETS, HANDS, options, people, variants};
use crate::guard::READING_TIME;
use crate::{ConsoleInput, Saved};

impl Bench {
    fn sheet(&self, panel: PanelId) -> Sheet {
        self.console.sheet(panel)
    }

    fn touch_at_once(&mut self, panel: PanelId, text: &str) {
        let (screen, text) = (self.sheet(panel).screen, text.into());
        self.input(ConsoleInput::Tap(panel, Tap { screen, text }));
    }

    /// Taps by somebody who has read each screen.
    fn touch(&mut self, panel: PanelId, texts: &[&str]) {
        for text in texts {
            self.wait(READING_TIME);
            self.touch_at_once(panel, text);
        }
    }

    fn choose(&mut self, label: &str) {
        let entries = self.sheet(Host).entries;
        let place = entries.iter().position(|entry| entry.starts_with(label));
        self.touch(Host, &[&place.expect(label).to_string()]);
    }

    fn ships_on(&self, panel: PanelId) -> Vec<usize> {
        Vec::from_iter(self.sheet(panel).charts.iter().map(|it| it.bars.len()))
    }

    /// Every tile whose face shows, in every chart.
    fn tiles_on(&self, panel: PanelId) -> String {
        let words = self.sheet(panel).charts.into_iter().flat_map(|it| it.rows);
        Vec::from_iter(words.flatten().filter(|word| word.contains(':'))).join(" ")
    }
}

/// Any of the game's own taps and buttons, or else the way on to them.
fn any_tap(sheet: &Sheet, rng: &mut Rng) -> Option<String> {
    let charts = || sheet.charts.iter();
    let taps = charts().flat_map(|it| it.taps.iter().map(|tap| &tap.1));
    let buttons = charts().flat_map(|it| it.buttons.iter().map(|button| &button.1));
    let buttons = Vec::from_iter(buttons.filter(|&text| text != "back"));
    let texts = match buttons.is_empty() || rng.below(2) == 0 {
        true => taps.chain(buttons).collect(),
        false => buttons,
    };
    let mut ways_on = sheet.buttons.iter().map(|button| &button.1);
    let way_on = ways_on.find(|&text| text == ":next" || text == ":look");
    rng.pick(&texts).copied().or(way_on).cloned()
}

#[test]
fn every_game_is_played_to_its_end_by_taps_alone() {
    let mut rng = Rng::new(1);
    for (number, plan) in variants().into_iter().enumerate() {
        let mut players = people(&plan);
        if number % 3 == 1 && plan.seats() == 2 {
            players.list[1] = Player::Computer(Level::Easy);
        }
        let mut bench = Bench::playing(options("ro", 1), &plan, players, false);
        if number % 3 == 2 {
            bench.input(ConsoleInput::Phones(vec![Player1, Player2]));
        }
        let is_over = (0..3_000).any(|_| {
            bench.wait(Duration::from_secs(2));
            bench.finish_thinking();
            bench.wait(READING_TIME);
            for panel in [Host, Player1, Player2] {
                if let Some(text) = any_tap(&bench.sheet(panel), &mut rng) {
                    bench.touch_at_once(panel, &text);
                }
            }
            bench.seating().game.table.status().outcome().is_some()
        });
        let sheet = format!("{:?}", bench.sheet(Host));
        assert!(is_over && !sheet.contains('\u{fffd}'), "{sheet}");
    }
}

#[test]
fn a_tap_for_one_screen_does_not_play_on_the_next() {
    let mut bench = Bench::dealt("morpion", false);
    let (screen, text) = (bench.sheet(Host).screen, "3-3".into());
    bench.touch(Host, &["1-1"]);
    bench.touch_at_once(Host, "2-2");
    bench.wait(READING_TIME);
    bench.input(ConsoleInput::Tap(Host, Tap { screen, text }));
    assert_eq!(bench.moves(), 1);
    bench.touch(Host, &["2-2", "2-2"]);
    assert_eq!(bench.moves(), 2);
    assert_eq!(bench.sheet(Host).notice, "That cell is already taken.");
}

#[test]
fn a_phone_plays_for_its_own_seat_and_is_told_whose_turn_it_is() {
    let mut bench = Bench::on_phones(FLEETS);
    for panel in [Player2, Host, Watch] {
        bench.touch(panel, &["2-2", ":look"]);
    }
    assert_eq!(bench.moves(), 0);
    bench.touch(Player1, &["2-2"]);
    let headings = [Player1, Player2, Watch].map(|panel| bench.sheet(panel).heading);
    assert_eq!(
        headings,
        ["Ștefănuț's turn", "Your turn", "Ștefănuț's turn"]
    );
    bench.touch(Player2, &["2-2"]);
    assert_eq!(bench.moves(), 2);
    let ships = [Player1, Player2, Host, Watch].map(|panel| bench.ships_on(panel));
    assert_eq!(ships, [[0, 3], [0, 3], [0, 0], [0, 0]]);
}

#[test]
fn at_the_box_a_fleet_shows_only_on_request_and_until_the_next_move() {
    let mut bench = Bench::dealt(FLEETS, false);
    assert_eq!(bench.ships_on(Host), [0, 0]);
    for covering in [":hide", "1-1", "2-2"] {
        bench.touch(Host, &[":look"]);
        assert_eq!(bench.ships_on(Host), [0, 3]);
        bench.touch(Host, &[covering]);
        assert_eq!(bench.ships_on(Host), [0, 0], "{covering}");
    }
    // The other player has yet to be given the box.
    bench.touch(Host, &[":look"]);
    bench.wait(Duration::from_secs(5));
    assert_eq!(bench.ships_on(Host), [0, 0]);
    assert_eq!(Bench::dealt(FLEETS, true).ships_on(Host), [0, 0]);
}

#[test]
fn a_hand_stays_covered_until_its_player_looks() {
    let mut bench = Bench::dealt(HANDS, false);
    assert_eq!(bench.sheet(Host).heading, "Pass to Éléonore");
    bench.touch(Host, &["6:6"]);
    assert_eq!(bench.tiles_on(Host), "");
    bench.touch(Host, &[":look"]);
    assert_eq!(bench.tiles_on(Host), "!6:6 1:2 0:0");
    bench.touch(Host, &["6:6"]);
    for _ in 0..5 {
        assert_eq!(bench.tiles_on(Host), "!6:6");
        bench.wait(READING_TIME);
    }
}

#[test]
fn a_phone_that_comes_back_shows_no_secret_until_it_is_asked() {
    let mut bench = Bench::on_phones(FLEETS);
    for phones in [vec![Player1], vec![Player1, Player2]] {
        bench.input(ConsoleInput::Phones(phones));
    }
    assert_eq!(bench.ships_on(Player2), [0, 0]);
    bench.touch(Player2, &[":look"]);
    assert_eq!(bench.ships_on(Player2), [0, 3]);
}

#[test]
fn a_tile_that_fits_both_ends_asks_for_one() {
    let hands = "dominoes --mode block --chain '3:4 4:1' --hand '1:3 5:5' --second-hand 1:6";
    let mut bench = Bench::on_phones(hands);
    bench.touch(Player1, &["1:3"]);
    let charts = bench.sheet(Player1).charts;
    let ends = [((0, 0), "1:3 left".into()), ((0, 1), "1:3 right".into())];
    assert_eq!(
        (&charts[1].taps[..], charts[2].buttons.len()),
        (&ends[..], 2)
    );
    bench.touch(Player1, &["1:3 left"]);
    assert_eq!(bench.tiles_on(Watch), "!1:3 3:4 4:1");
}

#[test]
fn between_two_hands_onlookers_see_the_finished_one_and_the_score() {
    let hands = "dominoes --mode block --target 100 --chain 3:1 --hand 1:4 --second-hand '4:6 0:2'";
    let mut bench = Bench::on_phones(hands);
    bench.touch(Player1, &["1:4", ":next"]);
    assert_eq!(bench.tiles_on(Watch), "3:1 !1:4 4:6 0:2");
    let title = &bench.sheet(Watch).charts[0].title;
    assert_eq!(title, "Éléonore: 0 tiles · 12 of 100 points");
    assert_eq!(bench.tiles_on(Player2), bench.tiles_on(Watch));
    assert_eq!(bench.tiles_on(Player1).split(' ').count(), 7);
}

#[test]
fn a_resignation_lays_both_fleets_open_and_sleep_keeps_the_onlookers_board() {
    let mut bench = Bench::dealt(FLEETS, false);
    bench.touch(Host, &[":D"]);
    bench.choose("Resign");
    bench.touch(Host, &[":1"]);
    bench.wait(Duration::from_secs(3600));
    assert_eq!(bench.sheet(Watch).heading, "Ștefănuț won");
    assert_eq!(bench.ships_on(Watch), [3, 3]);
    assert_eq!(bench.sheet(Host).heading, "The box is asleep");
    assert_eq!(bench.sheet(Host).charts, []);
    bench.touch(Host, &[&bench.sheet(Host).buttons[0].1]);
    assert_eq!(bench.ships_on(Host), [3, 3]);
}

#[test]
fn a_name_comes_whole_from_a_keyboard_or_is_refused_with_the_cause() {
    let mut bench = Bench::new(options("en", 0), Saved::default());
    for label in ["Morpion", "Two people", "New name"] {
        bench.choose(label);
    }
    for (name, cause) in [
        ("Alexandre", "8 at most"),
        (" ", "Type a name"),
        ("", "Type a name"),
    ] {
        bench.touch(Host, &[name]);
        assert_eq!(bench.sheet(Host).notice, cause);
    }
    bench.touch(Host, &[" e\u{301}léOnore"]);
    assert_eq!(bench.sheet(Host).heading, "ÉléOnore's mark");
}

#[test]
fn another_copys_save_leaves_this_game_on_show_unless_it_has_ended_there() {
    let mut first = Bench::dealt("morpion", false);
    first.touch(Host, &["1-1"]);
    let open = |save: &str| Bench::new(options("en", 0), super::bench::loaded(save));
    let mut second = open(first.stored.last().unwrap());
    let mut follow = |second: &Bench| {
        let writes = first.stored.len();
        first.input(ConsoleInput::Reload(second.stored.last().unwrap().clone()));
        assert_eq!(first.stored.len(), writes);
        first.sheet(Host)
    };
    second.touch(Host, &[":language fr"]);
    assert_eq!(follow(&second).heading, "Au tour de Ștefănuț");
    second.choose("Reprendre");
    second.touch(Host, &["2-1"]);
    assert_eq!(follow(&second).heading, "Au tour d'Éléonore");
    second.touch(Host, &["1-2", "2-2", "1-3"]);
    assert!(!follow(&second).is_in_game);
}

#[test]
fn between_hands_the_heading_names_the_winner_until_a_player_goes_on() {
    let deal = "dominoes --mode block --target 100 --hand 6:6 --second-hand '1:2 3:3'";
    let mut bench = Bench::on_phones(deal);
    bench.touch(Player1, &["6:6"]);
    for panel in [Host, Player1, Player2, Watch] {
        let heading = bench.sheet(panel).heading;
        assert_eq!(heading, "Éléonore wins the hand, and scores 9.");
    }
    bench.touch(Player1, &[":next"]);
    assert!(bench.sheet(Player1).heading.ends_with("turn"));
}

#[test]
fn the_boxs_page_has_a_button_for_an_absent_players_seat() {
    let mut bench = Bench::on_phones("morpion");
    let button = ("Take the seat".into(), ":5".into());
    assert!(!bench.sheet(Host).buttons.contains(&button));
    bench.input(ConsoleInput::Phones(vec![Player2]));
    assert!(bench.sheet(Host).buttons.contains(&button));
    assert!(!bench.sheet(Player2).buttons.contains(&button));
    bench.touch(Host, &[":5", ":1"]);
    assert_eq!(bench.sheet(Host).heading, "Your turn");
}

#[test]
fn another_copys_save_leaves_a_menu_open_but_not_the_offer_of_a_game_that_has_ended() {
    let mut playing = Bench::dealt("morpion", false);
    playing.touch(Host, &["1-1"]);
    let saved = super::bench::loaded(playing.stored.last().unwrap());
    let mut idle = Bench::new(options("en", 0), saved);
    assert_eq!(idle.sheet(Host).entries[0], "Resume");
    playing.touch(Host, &["2-1", "1-2", "2-2", "1-3"]);
    idle.input(ConsoleInput::Reload(playing.stored.last().unwrap().clone()));
    assert_eq!(idle.sheet(Host).entries, ["New game", "Home"]);
}
