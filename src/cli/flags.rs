//! Where each flag has an effect. Anywhere else it is refused, and the help leaves it out.

use std::iter::successors;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use gridbox_sdk::Level;

use crate::usage::Usage;

/// A flag, the commands in which it has an effect, and what it needs for that.
type Rule = (&'static str, &'static [&'static str], Need);

/// What a flag needs of the rest of the line, in words and as a test.
type Need = (&'static str, fn(&Line) -> bool);

/// `gridbox` with no command.
const BOX: &str = "";

const NOTHING: Need = ("", |_| true);
const MOCK: Need = ("--mock", |line| line.has("mock"));
const DEVICES: Need = ("real devices, so leave out --mock", |line| {
    !line.has("mock")
});
const WIRING: Need = (
    "real devices to try rppal on, so leave out --mock",
    |line| !(line.has("mock") && line.says("backend", "rppal")),
);
const OWN_BOX: Need = (
    "a box that `web` starts itself, with --mock or --backend arduino and without --connect",
    |line| !line.has("connect") && (line.has("mock") || line.says("backend", "arduino")),
);
const SAVES: Need = ("a box that is not --under-test", |line| {
    !line.has("under-test")
});
const LIVE: Need = ("--connect or --fixture", |line| line.is_live());
const EMULATED: Need = ("emulated chips, and this is a live box", |line| {
    !line.is_live()
});
const CONFIG: Need = ("--config", |line| line.has("config") || line.has("sketch"));
const SKETCH: Need = ("--sketch", |line| line.has("sketch"));
const UNO: Need = (
    "gridbox's own program, and a sketch runs on an Arduino",
    |line| !line.has("sketch") || line.says("backend", "arduino"),
);
const NO_SKETCH: Need = ("gridbox's own program, so leave out --sketch", |line| {
    !line.has("sketch")
});
const SCRIPTED: Need = (
    "a scenario to trace a sketch, as in `gridbox script`",
    |line| !line.has("sketch"),
);
const PROGRAM: Need = ("a program among the players", |line| line.has_program());

/// A flag that has no rule has an effect wherever it is declared.
#[rustfmt::skip]
const RULES: &[Rule] = &[
    ("seed", &[BOX, "play", "tournament", "script", "bench opponents"], NOTHING),
    ("seed", &["setup"], MOCK),
    ("seed", &["web"], OWN_BOX),
    ("mock", &[BOX, "join", "doctor", "setup", "bench display"], NOTHING),
    ("mock", &["web"], OWN_BOX),
    ("headless", &[BOX, "join"], MOCK),
    ("backend", &[BOX, "join", "web", "doctor", "setup", "bench display"], WIRING),
    ("backend", &["wiring", "config"], NOTHING),
    ("backend", &["web"], OWN_BOX),
    ("backend", &["script"], EMULATED),
    ("backend", &["script"], CONFIG),
    ("backend", &[BOX, "web", "script", "config"], UNO),
    ("sketch", &[BOX, "web"], MOCK),
    ("sketch", &["script"], EMULATED),
    ("sketch", &["config"], NOTHING),
    ("csv", &["script"], SKETCH),
    ("csv", &["tournament"], NOTHING),
    ("serial", &[BOX, "join", "wiring", "config show"], NOTHING),
    ("serial", &["web"], OWN_BOX),
    ("serial", &[BOX, "web"], NO_SKETCH),
    ("serial", &["doctor"], DEVICES),
    ("under-test", &[BOX, "web"], NO_SKETCH),
    ("under-test", &["web"], OWN_BOX),
    ("trace", &[BOX, "join", "web"], MOCK),
    ("trace", &["script"], EMULATED),
    ("trace", &[BOX, "web"], SCRIPTED),
    ("new-links", &["web"], NO_SKETCH),
    ("record", &[BOX, "web"], NO_SKETCH),
    ("record", &[BOX, "web"], SAVES),
    ("record", &["web"], OWN_BOX),
    ("timeout", &["script"], LIVE),
    ("keep", &["script"], LIVE),
    ("move-time", &["play", "tournament"], PROGRAM),
    ("unconfined", &["play", "tournament"], PROGRAM),
];

/// What was typed: the matches of `gridbox`, and of each command beneath it.
struct Line<'a>(Vec<&'a ArgMatches>);

fn rules_for(flag: &str) -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(move |(name, ..)| *name == flag)
}

fn commands_for(flag: &str) -> impl Iterator<Item = &'static str> {
    rules_for(flag).flat_map(|(_, commands, _)| commands.iter().copied())
}

/// Whether the command `inner` is `outer`, or one of those beneath it.
fn is_within(inner: &str, outer: &str) -> bool {
    let rest = inner.strip_prefix(outer);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// Hands the program's flags down to the commands in which they have an effect.
pub fn offer(program: Command) -> Command {
    let has_rule = |arg: &Arg| rules_for(arg.get_long().unwrap_or_default()).count() > 0;
    let program = program.mut_args(|arg| {
        let is_everywhere = !has_rule(&arg);
        arg.global(is_everywhere)
    });
    let flags = Vec::from_iter(program.get_arguments().filter(|it| has_rule(it)).cloned());
    program.mut_subcommands(|command| offer_to(command, "", &flags))
}

fn offer_to(mut command: Command, parent: &str, flags: &[Arg]) -> Command {
    let name = format!("{parent}{}", command.get_name());
    for flag in flags {
        let takers = || commands_for(flag.get_long().unwrap_or_default());
        if takers().any(|taker| is_within(taker, &name)) {
            // clap shares a global flag's value with every level, so it may stand at any of them.
            let is_own = takers().any(|taker| taker == name);
            command = command.arg(flag.clone().global(is_own).display_order(None));
        }
    }
    command.mut_subcommands(|inner| offer_to(inner, &format!("{name} "), flags))
}

/// Refuses a flag that this run would ignore.
pub fn check(matches: &ArgMatches) -> Result<(), Usage> {
    let levels = successors(Some(matches), |level| Some(level.subcommand()?.1));
    let line = Line(levels.collect());
    let names = Vec::from_iter(line.0.iter().filter_map(|level| level.subcommand_name()));
    let name = names.join(" ");
    for flag in RULES
        .iter()
        .map(|&(flag, ..)| flag)
        .filter(|it| line.has(it))
    {
        let is_here = |(_, commands, _): &&Rule| commands.iter().any(|it| is_within(&name, it));
        let here = Vec::from_iter(rules_for(flag).filter(is_here).map(|&(.., need)| need));
        if here.is_empty() {
            return Err(misplaced(flag));
        } else if let Some((need, _)) = here.iter().find(|(_, is_met)| !is_met(&line)) {
            return Err(Usage::ignored(flag, &format!("it needs {need}")));
        }
    }
    Ok(())
}

/// Our words for a flag that clap does not know here, if it belongs to another command.
pub fn explain(error: &clap::Error) -> Option<Usage> {
    match (error.kind(), error.get(ContextKind::InvalidArg)?) {
        (ErrorKind::UnknownArgument, ContextValue::String(typed)) => {
            let (flag, ..) = rules_for(typed.strip_prefix("--")?).next()?;
            Some(misplaced(flag))
        }
        _ => None,
    }
}

fn misplaced(flag: &str) -> Usage {
    let mut commands = Vec::from_iter(commands_for(flag));
    commands.sort();
    commands.dedup();
    let typed = |command: &&str| format!("`{}`", format!("gridbox {command}").trim_end());
    let commands = Vec::from_iter(commands.iter().map(typed));
    Usage::ignored(flag, &format!("it is for {}", commands.join(", ")))
}

impl Line<'_> {
    /// The values that were typed for an argument, at any level.
    fn values(&self, name: &str) -> Vec<String> {
        let id = name.replace('-', "_");
        let is_typed = |level: &&&ArgMatches| {
            matches!(level.try_contains_id(&id), Ok(true))
                && level.value_source(&id) == Some(ValueSource::CommandLine)
        };
        let levels = self.0.iter().filter(is_typed);
        let values = levels.filter_map(|level| level.get_raw(&id)).flatten();
        Vec::from_iter(values.map(|value| value.to_string_lossy().to_lowercase()))
    }

    fn has(&self, flag: &str) -> bool {
        !self.values(flag).is_empty()
    }

    fn says(&self, flag: &str, value: &str) -> bool {
        self.values(flag).iter().any(|typed| typed == value)
    }

    fn is_live(&self) -> bool {
        self.has("connect") || self.has("fixture")
    }

    fn has_program(&self) -> bool {
        let is_built_in = |typed: &String| {
            let named = typed.split_once('=').filter(|it| !it.0.contains(':'));
            let who = named.map_or(typed.as_str(), |(_, who)| who).trim();
            who == "human" || Level::ALL.iter().any(|level| level.name() == who)
        };
        let seats = ["first", "second", "players"].map(|name| self.values(name));
        !seats.iter().flatten().all(is_built_in)
    }
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;
    use crate::cli::{Cli, command};

    fn program() -> Command {
        command(crate::catalog().games())
    }

    fn parse(line: &str) -> Result<Cli, Usage> {
        let words = ["gridbox"].into_iter().chain(line.split(' '));
        let matches = program().try_get_matches_from(words);
        let matches = matches.map_err(|error| explain(&error).expect(line))?;
        check(&matches).map(|()| Cli::from_arg_matches(&matches).unwrap())
    }

    #[test]
    fn a_flag_without_effect_is_refused_wherever_it_stands() {
        for (line, flag) in [
            ("play morpion --serial x", "serial"),
            ("play --under-test morpion", "under-test"),
            ("--backend rppal play morpion", "backend"),
            ("bench --seed 1 display", "seed"),
            ("bench opponents --mock", "mock"),
            ("config check --serial x", "serial"),
            ("flash --mock", "mock"),
            ("--headless", "headless"),
            ("--mock --headless web", "headless"),
            ("--mock --backend RPPAL", "backend"),
            ("--under-test --record a.scenario", "record"),
            ("--mock join --seed 1", "seed"),
            ("setup --seed 1", "seed"),
            ("web --seed 1", "seed"),
            ("web --backend linux", "backend"),
            ("web --mock --connect x", "mock"),
            ("script a --timeout 5s", "timeout"),
            ("script a --connect x --trace t.vcd", "trace"),
            ("play morpion --first Hard --move-time 2", "move-time"),
            ("tournament morpion A=easy hard --move-time 2", "move-time"),
            ("play morpion --unconfined", "unconfined"),
            ("script a --csv marks.csv", "csv"),
            ("script a --sketch b --connect x", "sketch"),
            ("script a --sketch b --backend linux", "backend"),
            ("--sketch b", "sketch"),
            ("web --sketch b --backend arduino", "sketch"),
            ("--mock --sketch b join", "sketch"),
            ("--mock --sketch b --under-test", "under-test"),
            ("--mock --sketch b web --record a.scenario", "record"),
        ] {
            let Usage(told) = parse(line).err().expect(line);
            assert!(
                told.contains(&format!("ignore --{flag};")),
                "{line}: {told}"
            );
        }
    }

    #[test]
    fn a_flag_with_an_effect_is_read_wherever_it_stands() {
        for line in [
            "--seed 7 --mock --headless --backend arduino",
            "--seed 7 play morpion --first cmd:bot=easy --move-time 2",
            "play --seed 7 morpion",
            "tournament morpion easy cmd:bot --seed 7 --move-time 2",
            "bench --seed 7 opponents",
            "--mock setup --seed 7",
            "web --backend arduino --seed 7",
            "script a --connect x --timeout 2 --seed 7",
        ] {
            assert_eq!(parse(line).expect(line).globals.seed, Some(7), "{line}");
        }
        assert!(parse("generate man --config a --state-dir b --socket c --lang fr").is_ok());
    }

    #[test]
    fn a_command_offers_just_the_flags_that_it_takes() {
        let mut program = program();
        program.build();
        let flags_of = |name: &str| {
            let words = name.split_whitespace();
            let command = words.fold(&program, |it, word| it.find_subcommand(word).unwrap());
            Vec::from_iter(command.get_arguments().filter_map(Arg::get_long))
        };
        for (flag, commands, _) in RULES {
            for name in *commands {
                assert!(flags_of(name).contains(flag), "{name} {flag}");
            }
        }
        assert!(!flags_of("play morpion").contains(&"serial"));
        let everywhere = ["config", "state-dir", "socket", "lang", "help"];
        assert_eq!(flags_of("generate man"), everywhere);
    }
}
