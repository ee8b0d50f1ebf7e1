//! `gridbox config`: check the settings and the locale files, or print the settings.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use gridbox_config::Config;
use gridbox_panel::printable;

use crate::globals::Globals;
use crate::suite::sketches;
use crate::usage::Usage;
use crate::{config, logging};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether the config and the locale files are valid, or list their mistakes
    Check,
    /// Print every setting in force, as a valid config
    Show,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Show => write!(io::stdout(), "{}", globals.load_config()?)?,
        Action::Check => check(globals)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn check(globals: &Globals) -> anyhow::Result<()> {
    // Loading would warn of the mistakes that are listed here.
    logging::silence();
    let (_, catalog) = globals
        .load()
        .map_err(|error| suggest_sketch(error, globals))?;
    let locales = globals.locales();
    let (mistakes, notes) = locales.audit(&catalog);
    if !mistakes.is_empty() {
        return Err(Usage(mistakes.join("\n")).into());
    }
    for sketch in sketches::find(&globals.sketch)? {
        sketches::load(&sketch.path).map_err(Usage)?;
    }
    let mut out = io::stdout().lock();
    let valid = |path: &Path| format!("{} is valid.", printable(&path.to_string_lossy()));
    match globals.config_file() {
        Some(path) => writeln!(out, "{}", valid(&path))?,
        None => writeln!(out, "There is no config file: the defaults apply.")?,
    }
    for file in locales.files.values() {
        writeln!(out, "{}", valid(&file.path))?;
    }
    for note in notes {
        writeln!(out, "{}", printable(&note))?;
    }
    Ok(())
}

/// A box's mistake may be valid for a sketch, so only `--sketch` makes a file count as a sketch's.
fn suggest_sketch(error: anyhow::Error, globals: &Globals) -> anyhow::Error {
    let usual = Config::default().for_a_sketch();
    let named = globals.config.as_deref().filter(|it| it.is_file());
    let is_likely = (named.and_then(|path| config::load(path, &usual).ok()))
        .is_some_and(|it| it.arduino != usual.arduino || it.keypad.rows.is_empty());
    match is_likely && globals.sketch.is_empty() {
        true => Usage(format!(
            "{error}\nto check it as a sketch's wiring, add --sketch FILE"
        ))
        .into(),
        false => error,
    }
}
