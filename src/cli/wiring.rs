//! `gridbox wiring`.

use std::process::ExitCode;

use super::Globals;

pub fn run(_globals: &Globals) -> anyhow::Result<ExitCode> {
    anyhow::bail!("not built yet")
}
