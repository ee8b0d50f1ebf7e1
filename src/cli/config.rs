//! `gridbox config`: check the settings in force, or print them.

use std::io::{self, Write};
use std::process::ExitCode;

use super::Globals;
use crate::panel::printable;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether the config is valid, or list its mistakes
    Check,
    /// Print every setting in force, as a valid config
    Show,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let config = globals.load_config()?;
    let mut out = io::stdout().lock();
    match (args.action, globals.config_file()) {
        (Action::Show, _) => write!(out, "{config}")?,
        (Action::Check, Some(path)) => {
            writeln!(out, "{} is valid.", printable(&path.to_string_lossy()))?
        }
        (Action::Check, None) => writeln!(out, "There is no config file: the defaults apply.")?,
    }
    Ok(ExitCode::SUCCESS)
}
