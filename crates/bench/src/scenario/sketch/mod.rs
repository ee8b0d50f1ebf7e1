//! Anybody's sketch on the emulated Uno, as a scenario's target.

mod inquest;
mod played;
mod recording;
mod retrial;

use std::io;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use gridbox_config::{Config, LcdSize, Pin};
use gridbox_panel::Key;

pub use played::{Input, PlayedSketch};

use super::check::Check;
use super::report::Failure;
use super::runner::{Output, Runner};
use super::serial::Monitor;
use super::sight::{Aspect, Level, Sight};
use super::step::{Act, Need, Scenario, Step};
use super::target::{Target, USUAL_BOUNCE, Wait};
use crate::uno::{Program, Uno};

/// A key is down for this long, and then up for as long.
const STROKE: Duration = Duration::from_millis(80);
/// A sketch waits for nobody, so a screen may soon be gone.
const POLL: Duration = Duration::from_millis(1);

struct Sketch {
    uno: Uno,
    bounce: Duration,
    /// When the keys that lead up to the latest check began. `None` before any key.
    keys_since: Option<Duration>,
    has_looked: bool,
    has_crashed: bool,
}

/// Refuses the steps that no sketch could take with this scenario's wiring.
pub fn fit_for_a_sketch(scenario: &Scenario) -> Result<(), String> {
    let config = &scenario.config;
    scenario.fit_for(&|need| match need {
        Need::Game | Need::Status | Need::Strays | Need::EmulatedBox => {
            Some("gridbox's own program, and this is a sketch".into())
        }
        Need::Blinking => Some("gridbox's own program; of a sketch, a check is a snapshot".into()),
        Need::LargeLcd if config.lcd.size == LcdSize::Lcd1602 => {
            Some(r#"a larger LCD; put lcd.size = "20x4" in the config"#.into())
        }
        _ => None,
    })?;
    for line in &scenario.lines {
        let refused = |why| format!("{}:{}: {why}", line.path.display(), line.number);
        is_wired_for(&line.step, config).map_err(refused)?;
    }
    Ok(())
}

fn is_wired_for(step: &Step, config: &Config) -> Result<(), String> {
    let (rows, columns) = (config.keypad.rows.len(), config.keypad.columns.len());
    let is_absent = |key: &&Key| key.position().0 >= rows || key.position().1 >= columns;
    match step {
        Step::Press(keys) | Step::Act(Act::Hold(keys)) => match keys.iter().find(is_absent) {
            Some(_) if rows == 0 => Err("the config has no keypad".into()),
            Some(key) => Err(format!(
                "the config's keypad has {rows} rows and {columns} columns, and so no key {key}"
            )),
            None => Ok(()),
        },
        Step::Expect { check, .. } => match check {
            Check::Pin(name, _) => Pin::of_a_sketch(name).map(drop),
            Check::Leds(_) | Check::Lit(_) | Check::Brightness(_)
                if config.arduino.matrix_pins.is_empty() =>
            {
                Err("the config has no matrix".into())
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Runs on a new board, and writes its pins to `trace` as VCD. Ask [`fit_for_a_sketch`] first.
pub fn run_sketch(
    scenario: &Scenario,
    program: &Program,
    trace: Option<Box<dyn io::Write + Send>>,
    out: &mut dyn Output,
) -> (Option<Failure>, io::Result<()>) {
    let mut sketch = Sketch::new(program, &scenario.config, scenario.seed);
    if let Some(file) = trace {
        sketch.uno.start_trace(file);
    }
    let (target, monitor) = (&mut sketch, &mut Monitor::default());
    let mut failure = Runner {
        target,
        monitor,
        out,
    }
    .run(scenario, scenario.lines.len());
    let traced = sketch.uno.end_trace();
    match &mut failure {
        Some(failure) => inquest::explain(failure, scenario, program, sketch, monitor),
        None => (inquest::notes(scenario, &sketch).iter())
            .for_each(|note| out.print(&format!("note: {note}"))),
    }
    (failure, traced)
}

impl Sketch {
    fn new(program: &Program, config: &Config, seed: u64) -> Sketch {
        Sketch {
            uno: Uno::new(program, config, seed),
            bounce: USUAL_BOUNCE,
            keys_since: None,
            has_looked: true,
            has_crashed: false,
        }
    }

    fn shift(&mut self, keys: &[Key], shift: fn(&mut Uno, Key, Duration)) -> anyhow::Result<()> {
        if std::mem::take(&mut self.has_looked) {
            self.keys_since = Some(self.uno.now());
        }
        keys.iter().try_for_each(|&key| {
            shift(&mut self.uno, key, self.bounce);
            self.advance(STROKE)
        })
    }

    /// Lasts until the bytes have arrived, and then gives the sketch as long as for a key.
    fn send(&mut self, text: &str) -> anyhow::Result<()> {
        let room = crate::uno::MOST_SERIAL_BYTES - self.uno.unsent_serial();
        ensure!(text.len() <= room, "1 MiB is waiting for Serial.begin()");
        self.uno.send_serial(text.as_bytes());
        loop {
            let unsent = self.uno.unsent_serial();
            self.advance(STROKE)?;
            if self.uno.unsent_serial() == unsent {
                return Ok(());
            }
        }
    }
}

impl Target for Sketch {
    fn press(&mut self, key: Key) -> anyhow::Result<()> {
        self.shift(&[key], Uno::press)?;
        self.shift(&[key], Uno::release)
    }

    fn advance(&mut self, span: Duration) -> anyhow::Result<()> {
        Ok(self
            .uno
            .run(span)
            .inspect_err(|_| self.has_crashed = true)?)
    }

    fn look(&mut self, _: Aspect) -> anyhow::Result<Sight> {
        self.has_looked = true;
        let snapshot = self.uno.snapshot();
        let sight = Sight::from(snapshot.frame());
        Ok(Sight {
            whole_lcd: Some(snapshot.text()),
            snapshot: Some(snapshot),
            ..sight
        })
    }

    fn take_serial(&mut self) -> anyhow::Result<Vec<u8>> {
        self.has_looked = true;
        Ok(self.uno.take_serial())
    }

    fn level(&mut self, pin: &str) -> anyhow::Result<Level> {
        self.has_looked = true;
        let pin = Pin::of_a_sketch(pin).map_err(|why| anyhow!(why))?;
        Ok(Level {
            is_high: self.uno.level(pin),
            glimpses: self.uno.take_glimpses(pin),
        })
    }

    fn act(&mut self, act: &Act) -> anyhow::Result<()> {
        match act {
            Act::Hold(keys) => self.shift(keys, Uno::press)?,
            Act::Release(keys) => self.shift(keys, Uno::release)?,
            Act::Bounce(span) => self.bounce = *span,
            Act::Send(text) => self.send(text)?,
            Act::Fault(fault) => self.uno.inject(*fault),
            Act::PowerCut => self.uno.cut_power(),
            Act::Restart => self.uno.reset(),
            _ => bail!("this step needs gridbox's own program"),
        }
        Ok(())
    }

    fn linger(&mut self, wait: &mut Wait) -> anyhow::Result<bool> {
        let span = wait.next_span(POLL);
        span.map_or(Ok(false), |span| self.advance(span).map(|()| true))
    }
}
