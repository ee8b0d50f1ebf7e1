//! Starts the players' programs, and ends them all.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use gridbox_engine::game::{Player, Program, Protocol};
use gridbox_engine::play::{Process, Venue};
use gridbox_sdk::host::Plan;

use super::players::programs;
use crate::runtime::programs::{Running, Sandbox, Supervisor};
use crate::usage::Usage;

/// Starts the programs of one run.
pub struct Launcher {
    move_time: Duration,
    /// `None` if there are no programs.
    sandbox: Option<Arc<Sandbox>>,
}

/// Dropping it ends the programs, and removes what they wrote.
pub struct Guard(Option<Supervisor>, Option<Arc<Sandbox>>);

impl Launcher {
    /// Checks that the programs among `players` can play. After a signal has ended them,
    /// `interrupted` must bring gridbox to its end.
    pub fn supervise<'a>(
        move_time: Duration,
        is_confined: bool,
        players: impl IntoIterator<Item = &'a Player>,
        plan: &Plan,
        interrupted: impl FnOnce() + Send + 'static,
    ) -> anyhow::Result<(Launcher, Guard)> {
        let players = Vec::from_iter(players);
        let mut levels = players.iter().filter_map(|it| it.level());
        if levels.any(|level| !plan.game.levels.contains(&level)) {
            log::warn!("in this game the computer plays at random, at every level");
        }
        let programs: Vec<&Program> = programs(players).collect();
        if programs.iter().any(|it| it.protocol == Protocol::Gomocup) && !plan.suits_gomocup() {
            let advice = "a Gomocup engine plays only a game with five to align";
            return Err(Usage(format!("{advice}: try --size 9 --align 5")).into());
        }
        let sandbox = (!programs.is_empty()).then(|| Sandbox::new(is_confined).map(Arc::new));
        let sandbox = sandbox.transpose()?;
        let kept = sandbox.clone();
        let supervisor = Supervisor::then(move || {
            kept.iter().for_each(|sandbox| sandbox.remove());
            interrupted();
        });
        let guard = Guard(Some(supervisor?), sandbox.clone());
        Ok((Launcher { move_time, sandbox }, guard))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Supervisor::end_all);
        self.1.iter().for_each(|sandbox| sandbox.remove());
    }
}

impl Venue for Launcher {
    fn launch(&self, program: &Program, seed: u32) -> io::Result<Box<dyn Process>> {
        let sandbox = self.sandbox.clone().ok_or(ErrorKind::NotFound)?;
        let running = Running::start(program, seed, self.move_time, sandbox).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::NotFound => "there is no such program".into(),
                _ => error.to_string(),
            };
            let file = program.command.first().map_or("", String::as_str);
            io::Error::other(Usage(format!(
                "cannot start {file}: {cause}. A script needs its interpreter, as in \"cmd:python3 bot.py\""
            )))
        });
        Ok(Box::new(running?))
    }
}

/// Brings out a mistake of the user's that came through a game, so that the exit status shows it.
pub fn blame(error: io::Error) -> anyhow::Error {
    error
        .downcast::<Usage>()
        .map_or_else(Into::into, Into::into)
}
