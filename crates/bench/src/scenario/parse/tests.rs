//! Scenarios as people type them, right and wrong.

use std::time::Duration;

use gridbox_config::duration;
use gridbox_panel::Led;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::scenario::Form;

fn parse(text: &str) -> Result<Scenario, String> {
    Scenario::parse(
        Path::new("t"),
        text,
        &Config::default(),
        &crate::catalog(),
        0,
    )
}

fn steps(text: &str) -> String {
    let lines = parse(text).unwrap().lines;
    format!("{:?}", Vec::from_iter(lines.iter().map(|line| &line.step)))
}

fn refusal(text: &str) -> String {
    parse(text).err().unwrap()
}

#[test]
fn a_hash_is_a_key_after_press_and_a_comment_before_it() {
    let keys = "[Press([Five, A, Hash])]";
    for typed in ["press 5 A #", "  PRESS\t5a#  ", "press\u{a0}5, a, #"] {
        assert_eq!(steps(&format!("# press 1\n\n{typed}")), keys);
    }
}

#[test]
fn every_kind_of_quote_gives_the_same_text() {
    let plain = steps("expect lcd \"l'été 2\"");
    assert!(plain.contains(r#"Text(["l'été 2"])"#), "{plain}");
    for typed in [
        "“l’été 2”",
        "„l'e\u{301}te\u{301}\u{a0}2“",
        "«\u{202f}l'été 2\u{202f}»",
        "'l'été 2'",
    ] {
        assert_eq!(steps(&format!("Expect  LCD {typed}")), plain);
    }
}

#[test]
fn times_take_a_unit_and_nothing_ambiguous() {
    for typed in [
        "1500ms",
        "1.5s",
        "1,5 S",
        "1.5 seconds",
        "0.025min",
        "1.500s",
        "1,500ms",
    ] {
        assert_eq!(duration(typed), Ok(Duration::from_millis(1500)), "{typed}");
    }
    for typed in [
        "500", "1,500s", "-1s", "nan s", "inf s", "25h", "2m", "", "1.500ms",
    ] {
        assert!(duration(typed).is_err(), "{typed}");
    }
}

#[test]
fn openings_outrank_what_the_caller_gave() {
    let text = "seed 7\nLanguage FR\nconfig idle.dim_after_s = 5 # soon\nshow";
    let scenario = parse(text).unwrap();
    assert_eq!(
        (scenario.seed, scenario.config.language.as_str()),
        (7, "fr")
    );
    assert_eq!(scenario.config.idle.dim_after, Duration::from_secs(5));
}

#[test]
fn a_setting_takes_the_quotes_the_times_and_the_case_of_any_other_line() {
    let config = |line: &str| parse(&format!("{line}\nshow")).unwrap().config;
    let classic = config("config battleship.style = \"classic\"");
    for typed in [
        "“classic”",
        "«\u{202f}Classic\u{202f}»",
        "‚classic‘",
        "CLASSIC",
    ] {
        let line = format!("Config\u{a0}Battleship.Style\u{a0}= {typed}");
        assert_eq!(config(&line), classic, "{line}");
    }
    for typed in ["90", "90s", "1,5 MIN", "90000ms # soon"] {
        let idle = config(&format!("config idle.dim_after_s={typed}")).idle;
        assert_eq!(idle.dim_after, Duration::from_secs(90), "{typed}");
    }
    let rows = config("config keypad.rows = [“GPIO 4”, „header pin 11“, ‘BCM 27’]");
    assert_eq!(rows, config("config keypad.rows = [4, 17, 27]"));
}

#[test]
fn the_later_of_two_settings_holds_in_whichever_file() {
    let files = [("f", "config matrix.brightness = 9\nconfig language = ro")];
    let start = |text: &str| {
        let config = with_files(&format!("{text}\nshow"), &files).unwrap().config;
        (config.matrix.brightness, config.language)
    };
    let own = "config matrix.brightness = 1\nconfig matrix.brightness = 2\nlanguage fr";
    assert_eq!(start(own), (2, "fr".into()));
    assert_eq!(start(&format!("{own}\ninclude f")), (9, "ro".into()));
    assert_eq!(start(&format!("include f\n{own}")), (2, "fr".into()));
}

#[test]
fn settings_are_judged_together_and_blamed_on_their_own_lines() {
    let files = [
        ("pins", "config keypad.rows = [3, 2, 1, 0]"),
        ("bad", "\nconfig lcd.gap = 0"),
    ];
    let scenario = with_files("include pins\nconfig keypad.device = 1\nshow", &files).unwrap();
    assert_eq!(scenario.config.keypad.rows, [3, 2, 1, 0].map(Into::into));
    let told = with_files("include bad\nconfig lcd.gap = 2\nshow", &files).err();
    assert!(told.unwrap().starts_with("bad:2: lcd.gap is 0"));
    assert!(refusal("\nconfig buzzer.pin = 5\nshow").starts_with("t:2: pin 5 is used twice"));
}

#[test]
fn a_picture_row_may_start_with_a_hash() {
    let text = format!("expect matrix\n# O @ . ????\n{}", "????????\n".repeat(7));
    let mut pattern = Pattern::default();
    pattern[0][..4].copy_from_slice(&[Led::On, Led::Slow, Led::Cursor, Led::Off].map(Some));
    let scenario = parse(&text).unwrap();
    let Step::Expect { check, .. } = &scenario.lines[0].step else {
        panic!("not an expectation");
    };
    assert_eq!(*check, Check::Leds(vec![pattern]));
}

#[test]
fn each_mistake_has_its_line_and_remedy() {
    let rows = |count| format!("expect matrix\n{}", "#.......\n".repeat(count));
    for (text, remedy) in [
        ("pres 5", "the nearest is: press KEYS"),
        ("expcet lcd \"a\"", "the nearest is: expect lcd \"TEXT\""),
        ("expect matirx", "the nearest is: expect matrix"),
        ("powercut", "the nearest is: power cut"),
        ("\x1b[32mpress 5", "such as a colour code"),
        ("press 5 X", "`X` is not a key"),
        ("press 5 # add", "`add` is no comment"),
        ("wait 1s # rest", "a comment needs a line of its own"),
        ("wait 500", "`500` is not a time"),
        ("expect lcd Hit", "must be in quotes"),
        ("expect lcd \"Hit", "never closed"),
        ("expect lcd \"\"", "found on every screen"),
        ("expect line 5 \"a\"", "from 1 to 4"),
        ("cut power", "the nearest is: power cut"),
        ("Cut the power", "the nearest is: power cut"),
        ("power off", "the nearest is: power cut"),
        ("turn off", "the nearest is: power cut"),
        ("hide power", "the nearest is: hide power off"),
        ("expect beep", "the nearest is: expect sound"),
        ("print", "the nearest is: show"),
        ("press enter", "`enter` is not a key"),
        ("expect lcd shows \"a\"", "`shows` is not needed"),
        ("unplug the LCD", "`the` is not needed before `lcd`"),
        ("disconnect lcd", "the nearest is: unplug PART"),
        ("delay(500)", "wait TIME, as in `wait 500ms`"),
        (
            "check that the screen shows \"a\"",
            "nearest is: expect lcd \"",
        ),
        ("expect \"a\"", "nearest is: expect lcd \""),
        ("serial write \"a\"", "nearest is: send \""),
        ("reset", "the nearest is: restart"),
        ("Exercise 4", "a comment starts with #"),
        ("expect lcd \"a\" or", "must be in quotes"),
        ("expect serial \"\\r\"", "found in anything"),
        ("expect lit 5 to 4", "from 5 to 1024"),
        ("expect pin D13 on", "PIN low|high"),
        ("unplug lcf", "the nearest is `lcd`"),
        ("screenshot .bashrc", "must end in .svg"),
        ("config matrix.brightnes = 3", "`brightness`"),
        (&rows(7), "ends after 7 rows"),
        (&rows(9), "line 11 is a ninth row"),
        (&(rows(7) + "#..x...."), "line 10 is no row"),
        (&"press 5".repeat(1000), "over the limit"),
    ] {
        let told = refusal(&format!("# first\n{text}\nshow"));
        assert!(told.starts_with("t:2: ") && told.contains(remedy), "{told}");
        assert_eq!(told.lines().count(), 1, "{told}");
    }
    assert!(refusal("show\nseed 1").contains("t:2: `seed` says how the box starts"));
    assert_eq!(refusal("# nothing"), "t: it has no step to run");
    assert_eq!(refusal(&"junk\n".repeat(99)).lines().count(), MOST_MISTAKES);
}

#[test]
fn steps_that_a_target_cannot_take_are_refused_by_name() {
    let portable = parse("press 5\nwait 1s\nexpect dark within 2 s\nshow").unwrap();
    assert_eq!(portable.fit_for(&|need| Some(format!("{need:?}"))), Ok(()));
    let scenario = parse("seed 1\npress 5\nPower Cut").unwrap();
    let told = scenario
        .fit_for(&|need| Some(format!("{need:?}")))
        .unwrap_err();
    assert!(told.starts_with("t:1: `seed` needs Start"));
    assert!(told.contains("\nt:3: `power cut` needs Power"));
}

fn with_files(text: &str, files: &[(&str, &str)]) -> Result<Scenario, String> {
    let read_file = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|it| it.1.into()).ok_or("no such file".into())
    };
    let (config, catalog) = (Config::default(), crate::catalog());
    Scenario::parse_with(Path::new("t"), text, &config, &catalog, 0, &read_file)
}

#[test]
fn repeats_nest() {
    let nested = "Repeat 2 times\n  press 1\n  repeat 2\n\tpress 2\n  end\nEND repeat\nshow";
    let round = "press 1\npress 2\npress 2\n";
    assert_eq!(steps(nested), steps(&format!("{round}{round}show")));
    assert_eq!(
        parse(nested)
            .unwrap()
            .fit_for(&|need| Some(format!("{need:?}"))),
        Ok(())
    );
}

#[test]
fn an_include_starts_from_its_own_folder_and_keeps_its_own_places() {
    let files = [
        (
            "a b/start",
            "seed 7\nconfig idle.dim_after_s = 5\ninclude keys",
        ),
        ("a b/keys", "\npress 1\nunplug lcd"),
    ];
    let text = "include \"a b\\start\"\nrepeat 2\ninclude 'a b/keys'\nend";
    let scenario = with_files(text, &files).unwrap();
    assert_eq!(scenario.seed, 7);
    assert_eq!(scenario.config.idle.dim_after, Duration::from_secs(5));
    let last = &scenario.lines[5];
    assert_eq!((&*last.path, last.number), (Path::new("a b/keys"), 3));
    let told = scenario
        .fit_for(&|need| Some(format!("{need:?}")))
        .unwrap_err();
    assert!(told.contains("keys:3: `unplug` needs Plug"), "{told}");
}

#[test]
fn includes_and_repeats_have_limits() {
    let large = "#".repeat(600_000);
    let files = [
        ("self", "include self"),
        ("bomb", "include bomb\ninclude bomb\ninclude bomb"),
        ("open", "repeat 2\nshow"),
        ("empty", ""),
        ("large", &large),
    ];
    for (text, start) in [
        ("include absent", "t:1: no such file"),
        ("include a b", "t:1: `b` is not expected"),
        ("include self", "self:1: includes go over 8 deep"),
        ("include bomb", "bomb:1: includes go over 8 deep"),
        ("include open\nend", "open:1: this `repeat` has no `end`"),
        (&"include empty\n".repeat(1001), "t:1001: this is over"),
        ("include large\ninclude large", "t:2: the included files"),
        ("show\nend", "t:2: no `repeat` is open"),
        ("repeat 0\nshow\nend", "t:1: `0` is not a number from 1"),
        ("repeat 10001\nshow\nend", "t:1: `10001` is not"),
        (
            "repeat 101\nrepeat 10000\nshow\nend\nend",
            "t:5: this repeats",
        ),
    ] {
        let told = with_files(text, &files).err().unwrap();
        assert!(told.starts_with(start), "{told}");
    }
    let most = parse("repeat 100\nrepeat 10000\nshow\nend\nend").unwrap();
    assert_eq!(most.lines.len(), 1_000_000);
}

#[test]
fn every_example_is_a_step_of_its_form() {
    for Form { name, example, .. } in FORMS {
        let text = match *name {
            "repeat" => format!("{example}\nshow\nend"),
            "end" => format!("repeat 2\nshow\n{example}"),
            _ => format!("{example}\nshow"),
        };
        assert!(example.starts_with(name), "{example}");
        assert_eq!(with_files(&text, &[("start.steps", "")]).err(), None);
    }
}

#[test]
fn a_check_takes_its_two_times_in_either_order() {
    let both = steps("expect dark within 2s for 1s");
    assert!(
        both.contains("within: Some(2s), lasting: Some(1s)"),
        "{both}"
    );
    assert_eq!(steps("expect dark FOR 1 s within 2 s"), both);
}

#[test]
fn the_manual_lists_every_step() {
    let manual = include_str!("../../../../../docs/scenarios.md").replace("\\|", "|");
    for usage in FORMS.iter().map(Form::usage) {
        assert!(manual.contains(&format!("| `{usage}` |")), "{usage}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_or_refused_with_its_place(
        form in 0..FORMS.len(),
        rest in "([ \"'«»“=#,.0-9a-dms\n-]|\\PC){0,24}",
    ) {
        if let Err(told) = parse(&format!("{} {rest}", FORMS[form].name)) {
            prop_assert!(told.starts_with("t:"), "{}", told);
        }
    }
}
