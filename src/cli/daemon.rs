//! `gridbox daemon`.

use std::process::ExitCode;

use super::Globals;

pub fn run(_globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("not built yet")
}

#[derive(clap::Args)]
pub struct JoinArgs {}

pub fn join(_args: JoinArgs, _globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("not built yet")
}
