//! Runs a scenario's steps in order, and stops at the first that fails.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fmt, fs};

use anyhow::{Context, bail};

use super::check::Check;
use super::parse::Scenario;
use super::rig::Rig;
use super::step::Step;
use super::{Target, svg};
use crate::boards::mock::Preview;
use crate::panel::{Frame, LCD_COLUMNS, Led, Moment, printable};

/// How often a waiting `expect` looks again.
const POLL: Duration = Duration::from_millis(20);

pub struct Failure {
    path: PathBuf,
    line: usize,
    step: String,
    pub reason: String,
    /// `None` if the box is out of reach.
    seen: Option<Frame>,
}

enum Stage<'a> {
    Emulated(&'a mut Rig),
    /// With how long an `expect` waits.
    Live(&'a mut dyn Target, Duration),
}

/// Runs on a new box with an empty disk. `show` writes to `out`.
pub fn run_emulated(scenario: &Scenario, out: &mut dyn Write) -> Option<Failure> {
    let mut rig = Rig::new(&scenario.config, scenario.seed);
    Stage::Emulated(&mut rig).run(scenario, out)
}

/// Runs on `target` as it stands. Ask [`Scenario::fit_for_live`] first.
pub fn run_live(
    scenario: &Scenario,
    target: &mut dyn Target,
    timeout: Duration,
    out: &mut dyn Write,
) -> Option<Failure> {
    Stage::Live(target, timeout).run(scenario, out)
}

impl Stage<'_> {
    fn run(&mut self, scenario: &Scenario, out: &mut dyn Write) -> Option<Failure> {
        scenario.lines.iter().find_map(|line| {
            let error = self.take(&line.step, out).err()?;
            Some(Failure {
                path: scenario.path.clone(),
                line: line.number,
                step: line.text.clone(),
                reason: format!("{error:#}"),
                seen: self.target().watch().ok(),
            })
        })
    }

    fn target(&mut self) -> &mut dyn Target {
        match self {
            Stage::Emulated(rig) => *rig,
            Stage::Live(target, _) => *target,
        }
    }

    fn take(&mut self, step: &Step, out: &mut dyn Write) -> anyhow::Result<()> {
        match step {
            Step::Press(keys) => keys.iter().try_for_each(|&key| self.target().tap(key))?,
            Step::Wait(span) => self.target().wait(*span)?,
            Step::Expect { check, within } => self.expect(check, *within)?,
            // The verdict matters even if nobody reads the output any more.
            Step::Show => drop(writeln!(out, "{}", displays(&self.target().watch()?))),
            Step::Screenshot(path) => self.screenshot(path)?,
            Step::Emulated(act) => match self {
                Stage::Emulated(rig) => rig.act(act)?,
                Stage::Live(..) => bail!("only the emulators can do this"),
            },
        }
        match self {
            Stage::Emulated(rig) => rig.audit(),
            Stage::Live(..) => Ok(()),
        }
    }

    fn expect(&mut self, check: &Check, within: Option<Duration>) -> anyhow::Result<()> {
        let (patience, start) = match self {
            Stage::Emulated(_) => (within.unwrap_or_default(), None),
            Stage::Live(_, timeout) => (within.unwrap_or(*timeout), Some(Instant::now())),
        };
        let mut waited = Duration::ZERO;
        while let Some(flaw) = check.flaw(self.target())? {
            match patience.saturating_sub(waited) {
                _ if patience.is_zero() => bail!(flaw),
                Duration::ZERO => bail!("after {patience:?}, {flaw}"),
                left => self.target().wait(left.min(POLL))?,
            }
            waited = start.map_or(waited + POLL, |start| start.elapsed());
        }
        Ok(())
    }

    /// Blinking LEDs are drawn lit, so that the picture does not depend on the instant.
    fn screenshot(&mut self, path: &Path) -> anyhow::Result<()> {
        let frame = self.target().watch()?;
        let mut snapshot = match self {
            Stage::Emulated(rig) => rig.snapshot(),
            Stage::Live(..) => Preview::default().snapshot(&frame, Moment::START),
        };
        snapshot.leds = frame.leds.map(|row| row.map(|led| led != Led::Off));
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder
            .and_then(|()| fs::write(path, svg::render(&snapshot)))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = format!("{}:{}: {}", self.path.display(), self.line, self.step);
        writeln!(f, "{}", printable(&place.replace('\t', " ")))?;
        for line in self.reason.lines() {
            writeln!(f, "  {}", printable(line))?;
        }
        let seen = self.seen.as_ref().map(displays);
        f.write_str(&seen.unwrap_or_default())
    }
}

/// The matrix beside the LCD.
fn displays(frame: &Frame) -> String {
    let edge = format!("+{}+", "-".repeat(LCD_COLUMNS));
    let [top, bottom] = frame.text().map(|line| format!("|{}|", printable(&line)));
    let note = match frame.awake {
        true => format!("brightness {}", frame.brightness),
        false => "backlight off".into(),
    };
    let beside = ["", &edge, &top, &bottom, &edge, &note, "", ""];
    let rows = frame.picture().into_iter().zip(beside);
    rows.map(|(leds, text)| format!("  {leds}   {text}").trim_end().to_owned() + "\n")
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn a_broken_chip_rule_fails_a_run_that_expects_nothing() {
        let mut config = Config::default();
        config.matrix.spi_hz = 125_000_000;
        let scenario = Scenario::parse(Path::new("t"), "wait 1s", &config, 0).unwrap();
        let failure = run_emulated(&scenario, &mut Vec::new()).unwrap();
        assert!(failure.reason.contains("datasheet"), "{failure}");
    }
}
