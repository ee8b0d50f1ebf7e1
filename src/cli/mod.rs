//! The command line: one module a command. This file only parses, dispatches and picks the exit
//! status.

mod attach;
mod bench_opponents;
mod config;
mod connect;
mod ctl;
mod daemon;
mod decode;
mod doctor;
#[cfg(windows)]
mod double_click;
mod flags;
mod flash;
mod generate;
mod play;
mod players;
mod replay;
mod script;
mod sketch;
mod tournament;
mod web;
mod wiring;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use gridbox_panel::printable;
use gridbox_sdk::host::Listing;

use crate::globals::Globals;
use crate::usage::Usage;
use crate::{logging, output};

/// A game box, played on a keypad, an LED matrix and an LCD.
///
/// With no command, gridbox runs the box on real devices. Add --mock to play in this terminal.
#[derive(Parser)]
#[command(name = "gridbox", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game as plain lines of text
    Play(play::Args),
    /// Have programs and computer levels play each other, and print the standings
    Tournament(tournament::Args),
    /// Step through a saved game, and find its mistakes
    Replay(replay::Args),
    /// Run scenarios on emulated chips, or on a live box
    Script(script::Args),
    /// Print the screens in a logic analyser's capture
    Decode(decode::Args),
    /// Send one request to a live box
    Ctl(ctl::Args),
    /// Show a live box in this terminal
    Attach(attach::Args),
    /// Serve the box to browsers: phones as private panels, and a projector
    Web(web::Args),
    /// Make this box player two's own panel
    Join(daemon::JoinArgs),
    /// Look for faults in the wiring and the system, and give their remedies
    Doctor(doctor::Args),
    /// Turn the buses on, test the parts, learn how they are wired, and save that to the config
    Setup(doctor::Parts),
    /// Print a numbered list of each part's wires, for the config in force
    Wiring(wiring::Args),
    /// Write gridbox's firmware to an Arduino Uno or Nano
    Flash(flash::Args),
    /// Check or print the config
    Config(config::Args),
    /// Measure this machine
    #[command(subcommand)]
    Bench(Bench),
    /// Print the man page, shell completions, or the phrases to translate
    Generate(generate::Args),
}

#[derive(Subcommand)]
enum Bench {
    /// Time redraws and a key scan, beside the stock LCD driver
    Display,
    /// Play each computer level against the textbook baselines
    Opponents(bench_opponents::Args),
}

fn flags_alone() -> clap::Command {
    Globals::augment_args(clap::Command::new("gridbox"))
}

fn command(games: &[Listing]) -> clap::Command {
    let program = Cli::command()
        .mut_subcommand("play", |command| play::with_games(command, games))
        .mut_subcommand("tournament", |command| {
            tournament::with_games(command, games)
        });
    flags::offer(program)
}

pub fn run(games: Vec<Listing>) -> ExitCode {
    let _old_reports = output::flags::set_old_reports_aside();
    match parse_and_dispatch(games) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines: Vec<String> = format!("{error:#}").lines().map(printable).collect();
            // With standard error gone too, the status is all that is left to say.
            let _ = writeln!(io::stderr(), "gridbox: {}", lines.join("\n"));
            #[cfg(windows)]
            if double_click::is_likely() {
                double_click::keep_window_open();
            }
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn parse_and_dispatch(games: Vec<Listing>) -> anyhow::Result<ExitCode> {
    // The commands' tree would stay in a box's memory, so it is built only for a line that needs it.
    let matches = flags_alone().try_get_matches().or_else(|_| {
        (command(&games).try_get_matches())
            .map_err(|error| flags::explain(&error).unwrap_or_else(|| error.exit()))
    })?;
    flags::check(&matches)?;
    let mut globals = Globals::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    globals.games = games;
    logging::start();
    match matches.subcommand() {
        Some(_) => dispatch(&matches, globals),
        None if !globals.sketch.is_empty() => sketch::run(&globals),
        #[cfg(windows)]
        None if double_click::is_likely() => double_click::run(globals),
        None => daemon::run(&globals),
    }
}

/// It stays a function, so that `tools.ld` can set the commands' code aside.
#[inline(never)]
fn dispatch(matches: &ArgMatches, globals: Globals) -> anyhow::Result<ExitCode> {
    match Command::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
        Command::Play(args) => play::run(args, matches, &globals),
        Command::Tournament(args) => tournament::run(args, matches, &globals),
        Command::Replay(args) => replay::run(args, &globals),
        Command::Script(args) => script::run(args, &globals),
        Command::Decode(args) => decode::run(args, &globals),
        Command::Ctl(args) => ctl::run(args, &globals),
        Command::Attach(args) => attach::run(args, &globals),
        Command::Web(args) => web::run(args, globals),
        Command::Join(args) => daemon::join(args, &globals),
        Command::Doctor(args) => doctor::run(args, &globals),
        Command::Setup(parts) => crate::setup::run(&globals, &parts.chosen()),
        Command::Wiring(args) => wiring::run(args, &globals),
        Command::Flash(args) => flash::run(args, globals),
        Command::Config(args) => config::run(args, &globals),
        Command::Bench(Bench::Display) => crate::display_bench::run(&globals),
        Command::Bench(Bench::Opponents(args)) => bench_opponents::run(args, &globals),
        Command::Generate(args) => generate::run(args, self::command(&globals.games), &globals),
    }
}

/// Whether the reader of our output has left, as `head` does. A failure on a link or a device
/// carries context, so only a bare error counts.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next();
    outermost
        .and_then(|cause| cause.downcast_ref::<io::Error>())
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
