//! The emulated box as the page's script drives it. `browser/` tests the page itself.

use std::collections::BTreeMap;

use gridbox_engine::Catalog;
use serde_json::{Value, json};

use crate::{Emulated, page};

/// A box, and all that it has said.
struct Driven {
    emulated: Emulated,
    view: Value,
    files: Value,
    status: Value,
    buses: Vec<Value>,
    recorded: String,
    serial: String,
}

const PUPIL: &str = include_str!("../../bench/tests/pupil/pupil.hex");

impl Driven {
    fn start(files: Value) -> Driven {
        Driven::in_tab(files, 1)
    }

    fn in_tab(files: Value, seed: u32) -> Driven {
        let mut driven = Driven {
            emulated: Emulated::new(|_, _| {}),
            view: Value::Null,
            files: Value::Null,
            status: Value::Null,
            buses: Vec::new(),
            recorded: String::new(),
            serial: String::new(),
        };
        driven.tell(json!({ "start": { "files": files, "language": "en", "seed": seed } }));
        driven.wait(10);
        driven
    }

    fn tell(&mut self, request: Value) -> Value {
        self.attach(request, "")
    }

    fn attach(&mut self, request: Value, file: &str) -> Value {
        let answer = (self.emulated).answer(format!("{request}\n{file}").as_bytes());
        assert_eq!(answer["error"], Value::Null);
        answer
    }

    fn with_sketch() -> Driven {
        let mut driven = Driven::start(json!({}));
        driven.attach(json!({ "open_sketch": "pupil.hex" }), PUPIL);
        driven
    }

    /// Why the scenario fails, on the games or on the sketch with this config.
    fn failure(&mut self, text: &str, language: &str, config: Option<&str>) -> Value {
        let scenario = json!({ "text": text, "language": language, "config": config });
        let ran = self.attach(json!({ "scenario": scenario }), PUPIL)["ran"].take();
        assert!(ran["printed"].is_string());
        ran["failure"].clone()
    }

    /// One list of the latest group, with each line as its phrase's id and its values.
    fn list(&self, part: &str, is_repeat: bool) -> String {
        let group = self.buses.rsplit(|it| it["part"].is_null()).next().unwrap();
        let lines = (group.iter()).filter(|it| it["part"] == part && it["is_repeat"] == is_repeat);
        let lines = lines.map(|it| format!("{}{}\n", it["phrase"][0], it["phrase"][1]));
        String::from_iter(lines).replace('"', "")
    }

    fn wait(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds / 10 {
            let news = self.tell(json!({ "wait": 10 }));
            for (kept, name) in [
                (&mut self.view, "view"),
                (&mut self.files, "files"),
                (&mut self.status, "status"),
            ] {
                if !news[name].is_null() {
                    *kept = news[name].clone();
                }
            }
            let buses = news["buses"].as_array().cloned();
            self.buses.extend(buses.unwrap_or_default());
            self.recorded += news["recorded"].as_str().unwrap_or_default();
            let said = news["serial"].as_array().into_iter().flatten();
            (self.serial).extend(said.map(|it| char::from(it.as_u64().unwrap() as u8)));
        }
    }

    /// Every key goes down and up in the same instant.
    fn click(&mut self, keys: &str) {
        for key in keys.chars() {
            self.tell(json!({ "key": [key, true] }));
            self.tell(json!({ "key": [key, false] }));
        }
        self.wait(100 * keys.len() as u32);
    }

    fn text(&self) -> String {
        self.view["text"].to_string()
    }
}

#[test]
fn instant_clicks_all_count_and_the_game_outlasts_a_power_cut_and_a_reload() {
    let mut driven = Driven::start(json!({}));
    driven.click("8555555#5");
    let playing = driven.text();
    assert!(playing.contains("Player 2"), "{playing}");

    driven.tell(json!({ "power": false }));
    driven.wait(10);
    assert_eq!(driven.view["backlight"], false);
    driven.click("5");
    for mut driven in [Driven::start(driven.files.clone()), driven] {
        assert!(driven.text().contains("Resume"), "{}", driven.text());
        driven.click("5");
        assert_eq!(driven.text(), playing);
    }
}

/// Two tabs of one browser, in games of Morpion and of Dominoes.
fn two_tabs() -> [Driven; 2] {
    let mut first = Driven::start(json!({}));
    first.click("8555555#5");
    let mut second = Driven::in_tab(first.files.clone(), 2);
    second.click("*85555#");
    let mut tabs = [first, second];
    settle(&mut tabs, 1);
    tabs
}

/// Each tab follows the other's last write, from that of `last` on. Returns the save at rest.
fn settle(tabs: &mut [Driven; 2], last: usize) -> Value {
    for writer in (last..last + 4).map(|it| it % 2) {
        let (stored, reader) = (tabs[writer].files.clone(), &mut tabs[1 - writer]);
        reader.files = stored.clone();
        reader.tell(json!({ "follow": stored }));
        reader.wait(600);
        if reader.files == stored {
            return serde_json::from_str(stored["state.json"].as_str().unwrap()).unwrap();
        }
    }
    panic!("the tabs answer each other for ever");
}

#[test]
fn tabs_that_save_at_one_instant_lose_no_move_setting_or_score() {
    let moves = |save: &Value, id: &str| {
        let mut games = save["games"].as_array().unwrap().iter();
        Some(
            games.find(|it| it["game"] == id)?["moves"]
                .as_array()?
                .len(),
        )
    };
    for last in 0..2 {
        let mut tabs = two_tabs();
        tabs[0].click("C215C125");
        tabs[0].tell(json!({ "tap": { "screen": 0, "text": ":sound off" } }));
        tabs[0].wait(10);
        for _ in 0..2 {
            tabs[1].wait(600);
            tabs[1].click("5");
        }
        let save = settle(&mut tabs, last);
        assert_eq!(moves(&save, "morpion"), Some(3));
        assert_eq!(moves(&save, "dominoes"), Some(1));
        assert_eq!(save["settings"]["muted"], true);
        assert!(tabs[0].text().contains("step 4"), "{}", tabs[0].text());

        tabs[0].click("C225C135");
        tabs[1].wait(2000);
        tabs[1].click("D8851");
        let save = settle(&mut tabs, last);
        assert_eq!(save["games"], json!([]));
        for score in [0, 1].map(|place| &save["scores"][place]) {
            assert_eq!(score["games"].as_object().unwrap().len(), 2, "{score}");
            assert_eq!(score["against"].as_array().unwrap().len(), 2, "{score}");
        }
    }
}

#[test]
fn a_move_that_another_tab_takes_back_stays_undone() {
    let mut first = Driven::start(json!({}));
    first.click("8555555#5");
    let mut tabs = [Driven::in_tab(first.files.clone(), 2), first];
    tabs[0].click("5D885");
    assert_eq!(settle(&mut tabs, 0)["games"][0]["moves"], json!([]));
    assert!(tabs[1].text().contains("step 1"), "{}", tabs[1].text());
}

#[test]
fn a_move_is_heard_and_then_all_is_quiet() {
    let mut driven = Driven::start(json!({}));
    driven.click("8555555#");
    driven.tell(json!({ "key": ["5", true] }));
    driven.wait(20);
    assert!(driven.view["pitch"].is_number());
    driven.wait(1000);
    assert!(driven.view["pitch"].is_null());
}

#[test]
fn a_keys_group_holds_what_it_caused_and_the_repairs_are_set_apart() {
    let mut driven = Driven::start(json!({}));
    driven.wait(500);
    driven.click("8");
    driven.wait(500);
    let caused = ["keypad", "matrix", "lcd"].map(|part| driven.list(part, false));
    assert!(caused[0].contains("page-scan-row[1]\n"), "{caused:?}");
    assert!(caused[0].contains("page-scan-found[3,2,8]\n"), "{caused:?}");
    assert!(caused[1].starts_with("page-bus-leds["), "{caused:?}");
    assert!(caused[2].contains("page-bus-write[Morpion"), "{caused:?}");

    driven.wait(20_000);
    assert_eq!(
        ["keypad", "matrix", "lcd"].map(|part| driven.list(part, false)),
        caused
    );
    let repairs = driven.list("matrix", true) + &driven.list("lcd", true);
    for id in
        "shutdown-off test-off decode-off scanned[8] brightness resync[3] resync[2]".split(' ')
    {
        assert!(
            repairs.contains(&format!("page-bus-{id}")),
            "{id} in {repairs}"
        );
    }
    assert!(!repairs.contains("36") && driven.status["broken_rules"] == json!([]));
}

#[test]
fn a_lost_nibble_shows_whenever_it_comes_and_is_then_mended() {
    let mut driven = Driven::start(json!({}));
    for pause in [500, 1300, 2900] {
        driven.wait(pause);
        let sound = driven.text();
        driven.tell(json!("lose_nibble"));
        for _ in 0..2 {
            driven.wait(1000);
            assert_ne!(driven.text(), sound);
        }
        driven.wait(1500);
        assert_eq!(driven.text(), sound);
    }
}

#[test]
fn a_game_of_keys_and_taps_is_recorded_as_a_scenario_that_passes() {
    let save = include_str!("../../../tests/saves/format-2.json");
    for files in [json!({}), json!({ "state.json": save })] {
        let mut driven = Driven::start(files);
        driven.tell(json!({ "record": true }));
        driven.click("*");
        for text in ["1", ":language ro", "0", "1", ":5", "0", ":5", ":5", ":#"] {
            driven.wait(700);
            let screen = driven.view["screen"].as_u64().unwrap();
            // The first is meant for another screen.
            for screen in [screen ^ 1, screen] {
                driven.tell(json!({ "tap": { "screen": screen, "text": text } }));
            }
        }
        driven.click("5855");
        driven.wait(3000);
        assert_eq!(driven.status["is_recording"], true, "{}", driven.recorded);
        driven.tell(json!({ "record": false }));
        driven.click("8");
        let text = driven.recorded.clone();
        assert_eq!(text.matches("\npage taps").count(), 10, "{text}");
        assert_eq!(driven.failure(&text, "fr", None), Value::Null, "{text}");
        assert_ne!(
            driven.failure(&text.replacen("page taps \":lang", "# ", 2), "en", None),
            Value::Null
        );
    }
}

#[test]
fn a_sketch_is_played_and_recorded_as_a_scenario_that_passes() {
    let mut driven = Driven::with_sketch();
    let wiring = driven.tell(json!({ "wire": { "lcd.size": "20x4", "buzzer.pin": "" } }));
    assert_eq!(wiring["wiring"]["fields"]["keypad.rows"], "D7 D6 D5 D8");
    driven.tell(json!({ "record": true }));
    driven.tell(json!({ "send": "- \\n \"it's\"" }));
    driven.wait(500);
    driven.click("12D*");
    driven.tell(json!({ "key": ["3", true] }));
    driven.wait(730);
    driven.tell(json!({ "key": ["3", false] }));
    driven.wait(200);
    assert!(driven.text().contains("\"123 "), "{}", driven.text());
    assert!(driven.serial.ends_with("254\r\n"), "{}", driven.serial);
    assert!(
        driven
            .list("keypad", false)
            .contains("page-scan-found[1,3,3]")
    );
    assert_eq!(driven.list("lcd", false), "page-bus-write[3]\n");
    for request in [
        json!("lose_nibble"),
        json!({ "plug": ["matrix", false] }),
        json!("reset"),
        json!({ "power": false }),
        json!({ "power": true }),
        json!({ "send": "c" }),
        json!({ "record": false }),
    ] {
        driven.tell(request);
        driven.wait(400);
    }
    assert!(
        driven.status["broken_rules"]
            .to_string()
            .contains("after Clear")
    );
    let text = driven.recorded.clone();
    for step in
        "press D,hold 3,expect line 4,expect matrix,expect serial \"254\",power cut".split(',')
    {
        assert!(text.contains(step), "{step} in {text}");
    }
    assert_eq!(driven.failure(&text, "en", Some("")), Value::Null, "{text}");
    assert_ne!(
        driven.failure(&text.replace("press 2", "press 5"), "en", Some("")),
        Value::Null
    );
}

#[test]
fn a_crash_ends_a_recording_which_still_passes_and_a_wrong_address_gets_a_hint() {
    let mut driven = Driven::with_sketch();
    driven.tell(json!({ "record": true }));
    driven.tell(json!({ "send": "" }));
    driven.wait(300);
    driven.tell(json!("reset"));
    driven.tell(json!({ "send": "r" }));
    driven.click("1");
    assert!(driven.status["crash"].is_string() && driven.status["is_recording"] == false);
    assert_eq!(
        driven.failure(&driven.recorded.clone(), "en", Some("")),
        Value::Null
    );
    driven.tell(json!({ "power": false }));
    driven.tell(json!({ "power": true }));
    driven.tell(json!({ "send": "a" }));
    driven.wait(4000);
    assert!(
        driven.status["hints"].to_string().contains("0x3F"),
        "{}",
        driven.status
    );
}

#[test]
fn a_bad_file_or_pin_is_refused_and_the_sketch_goes_on() {
    let mut driven = Driven::with_sketch();
    driven.tell(json!({ "send": "" }));
    driven.wait(300);
    for (request, file, why) in [
        (
            json!({ "open_sketch": "a.ino" }),
            "void setup() {}\nvoid loop() {}",
            "Export",
        ),
        (
            json!({ "open_config": "a.toml" }),
            "\r\n[keypad]\r\nrow = 1",
            "a.toml:3:",
        ),
        (json!({ "open_text": "a.txt" }), "\0", "zero byte"),
        (json!({ "wire": { "keypad.rows": "D99" } }), "", "no pin"),
    ] {
        let refusal = driven.attach(request, file)["refusal"].to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
    driven.wait(10);
    assert!(driven.text().contains("Hello"));
    driven.tell(json!("close_sketch"));
    driven.wait(10);
    assert!(driven.text().contains("Battleship"));
}

#[test]
fn the_editors_example_passes_in_every_language() {
    let catalog = Catalog::new(&gridbox_games::all(), &BTreeMap::new());
    for words in catalog.languages() {
        let text = format!("\u{feff}{}", page::example(&catalog, words));
        assert_eq!(
            Driven::start(json!({})).failure(&text, words.code(), None),
            Value::Null
        );
    }
}

#[test]
fn a_users_phrase_stays_text_in_the_page() {
    let file = "page-sound = </script><b>/* script */";
    let locales = BTreeMap::from([("de".into(), file.into())]);
    let page = page(&Catalog::new(&[], &locales), Some("panel"));
    assert!(page.contains(r"\u003c/script>\u003cb>/* script */"));
    assert!(!page.contains("\nimport "));
}

#[test]
fn a_pasted_scenario_runs_whole_up_to_the_limit_and_is_refused_past_it() {
    let (last, limit) = (
        "expect lcd \"Chess\"",
        gridbox_bench::scenario::MAX_FILE_BYTES,
    );
    for (bytes, said) in [(limit, "Chess"), (limit + 1, "over the limit of 1024 KiB")] {
        let mut steps = format!("press 8\n{}", "# A comment.\n".repeat(80_000));
        steps += &"\n".repeat(bytes - steps.len() - last.len());
        let failure = Driven::start(json!({})).failure(&(steps + last), "en", None);
        assert!(failure.as_str().unwrap().contains(said), "{failure}");
    }
}
