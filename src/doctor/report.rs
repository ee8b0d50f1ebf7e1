//! The doctor's findings, grouped by subject.

use std::collections::HashMap;
use std::fmt;

use gridbox_hardware::board::PartError;
use gridbox_panel::printable;

const SUBJECTS: [&str; 9] = [
    "config", "board", "gridbox", "keypad", "matrix", "lcd", "buzzer", "serial", "saves",
];
const FAULT: &str = "FAULT";
const FIX: &str = "fix";

#[derive(Default)]
pub struct Diagnosis(HashMap<&'static str, Findings>);

/// The lines about one subject, each with its mark. A fix follows each fault and each warning.
#[derive(Default)]
pub struct Findings(Vec<(&'static str, String)>);

impl Diagnosis {
    /// `subject` is one of [`SUBJECTS`].
    pub fn on(&mut self, subject: &'static str) -> &mut Findings {
        self.0.entry(subject).or_default()
    }

    pub fn faults(&self) -> usize {
        self.0.values().map(|it| it.verdicts().len()).sum()
    }
}

impl Findings {
    pub fn ok(&mut self, text: impl ToString) {
        self.0.push(("ok", text.to_string()));
    }

    pub fn note(&mut self, text: impl ToString) {
        self.0.push(("note", text.to_string()));
    }

    pub fn fault(&mut self, text: impl ToString, fix: impl ToString) {
        (self.0).extend([(FAULT, text.to_string()), (FIX, fix.to_string())]);
    }

    /// For what works today, but may not be what the user wants. It is not counted as a fault.
    pub fn warn(&mut self, text: impl ToString, fix: impl ToString) {
        (self.0).extend([("warn", text.to_string()), (FIX, fix.to_string())]);
    }

    /// A driver's remedy is a guess, so it is left out if the problem has been told with its cause.
    pub fn error(&mut self, error: PartError) {
        if !(self.0.iter()).any(|(_, text)| text.starts_with(&error.problem)) {
            self.fault(error.problem, error.remedy);
        }
    }

    /// Each fault and its remedy, on a line.
    pub fn verdicts(&self) -> Vec<String> {
        let faults = self.0.windows(2).filter(|pair| pair[0].0 == FAULT);
        Vec::from_iter(faults.map(|pair| format!("{}; {}", pair[0].1, pair[1].1)))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for mut heading in SUBJECTS {
            for (mark, text) in self.0.get(heading).iter().flat_map(|it| &it.0) {
                writeln!(f, "{heading:8} {mark:5}  {}", printable(text))?;
                heading = "";
            }
        }
        match self.faults() {
            0 => writeln!(f, "\nNo fault found."),
            1 => writeln!(f, "\n1 fault found."),
            count => writeln!(f, "\n{count} faults found."),
        }?;
        let is_told = |subject| self.0.get(subject).is_some_and(|it| !it.0.is_empty());
        if !is_told("matrix") && !is_told("keypad") {
            return Ok(());
        }
        writeln!(
            f,
            "A matrix cannot be detected, nor can a keypad that nobody touches."
        )?;
        writeln!(f, "`gridbox setup` tries both with you.")
    }
}
