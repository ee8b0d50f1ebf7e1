//! The rules of timing and electricity that a driver has broken.

use std::time::Duration;

use crate::panel::Moment;

/// A broken driver breaks the same rule without end; the first few tell the story.
const KEPT: usize = 32;
/// How long a driver has to recover from a fault that it could not see.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Findings {
    pub violations: Vec<String>,
    excused_until: Moment,
}

impl Findings {
    pub fn report(&mut self, at: Moment, rule: &str) {
        if at >= self.excused_until && self.violations.len() < KEPT {
            let seconds = at.since(Moment::START).as_secs_f64();
            self.violations.push(format!("{rule} (at {seconds:.6} s)"));
        }
    }

    /// After an injected fault, sound bytes mean other things to the chip. That is not held
    /// against the driver.
    pub fn excuse(&mut self, from: Moment) {
        self.excused_until = from + GRACE;
    }
}
