//! The rules of timing and electricity that a driver can break.

use std::fmt;
use std::time::Duration;

/// A broken driver breaks the same rule without end, and the first few of each are enough to find it.
const KEPT: u64 = 32;
/// How long a driver has to recover from a fault that it could not see.
const GRACE: Duration = Duration::from_secs(5);

/// A rule of timing or electricity. Each variant names the way in which it is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rule {
    /// The LCD had not finished its last instruction when E rose. If it still had not when E fell,
    /// it lost this one.
    #[error("LCD: written to while busy")]
    LcdBusy,
    /// RS or R/W changed as E rose, or while it was high.
    #[error("LCD set-up: RS or R/W changed with E rising or high")]
    LcdSetUp,
    /// RS, R/W or a data line changed as E fell.
    #[error("LCD hold: RS, R/W or data changed with E falling")]
    LcdHold,
    /// The SPI clock is too fast for the MAX7219, which ignores the word.
    #[error("matrix: the SPI clock is over 10 MHz")]
    MatrixClock,
    /// One transaction did not hold a whole number of words for the MAX7219.
    #[error("matrix: chip select rose after other than whole words of 16 bits")]
    MatrixWordLength,
    /// A pin was read less than 10 µs after another was released.
    #[error("keypad: a column was read before a released row had time to rise")]
    KeypadRiseTime,
    /// The pin with this number was read while nothing held it high or low.
    #[error("keypad: GPIO {0} was read while it floats")]
    KeypadFloating(u32),
    /// Pressed keys joined two outputs of different levels.
    #[error("keypad: keys short a pin driven high to one driven low")]
    KeypadShort,
}

/// One breach of a rule. It prints as its [explanation](Violation::explanation) and its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// What the driver did wrong.
    pub rule: Rule,
    /// The time on the chip's clock.
    pub at: Duration,
    pub(crate) detail: Detail,
}

/// What was sent, and by how much it missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The byte is `None` for a read.
    Early {
        wait: Wait,
        is_data: bool,
        byte: Option<u8>,
    },
    /// The pin that should have stood still, and the data lines as the LCD took them.
    Moved {
        pin: &'static str,
        data: u8,
    },
    Fast {
        word: u16,
        hz: u64,
    },
    Cut {
        word: u16,
        bits: u32,
    },
    Rising {
        waited: Duration,
        needed: Duration,
    },
    Floating,
    Joined {
        high: u32,
        low: u32,
    },
}

/// A wait that the LCD was not given in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub after: &'static str,
    pub waited: Duration,
    pub needed: Duration,
    /// It was over by the time that E fell, which is when the chip takes the data.
    pub was_outlasted: bool,
}

#[derive(Default)]
pub struct Violations {
    pub list: Vec<Violation>,
    /// In the order in which the rules were first broken.
    pub counts: Vec<(Rule, u64)>,
    excused_until: Duration,
}

impl Violation {
    /// Whether the chip dropped or garbled what was sent. Otherwise it went on, as real ones
    /// usually do.
    pub fn is_loss(&self) -> bool {
        match self.detail {
            Detail::Early { wait, byte, .. } => byte.is_some() && !wait.was_outlasted,
            Detail::Cut { bits, .. } => bits > 0,
            Detail::Fast { .. } => true,
            _ => false,
        }
    }

    /// What was sent, by how much it missed, and whether anything was lost, in plain words.
    pub fn explanation(&self) -> String {
        match self.detail {
            Detail::Early {
                wait,
                is_data,
                byte,
            } => {
                let (waited, needed) = (microseconds(wait.waited), microseconds(wait.needed));
                let when = format!("{waited} µs after {}, which takes {needed}", wait.after);
                let Some(byte) = byte else {
                    return format!("the LCD was read {when}, so its answer may be wrong");
                };
                let sent = match (is_data, byte) {
                    (true, b' '..=b'}') => format!("the letter '{}'", char::from(byte)),
                    (true, _) => format!("the data {byte:#04X}"),
                    (false, _) => format!("the command {byte:#04X}"),
                };
                let outcome = match self.is_loss() {
                    true => "and lost that byte",
                    false => "but E fell late enough for it to take that byte",
                };
                format!("the LCD was written to {when}, {outcome}: {sent}")
            }
            Detail::Moved { pin, data } => {
                let when = match self.rule {
                    Rule::LcdSetUp => "as E rose or was high, and must be steady 40 ns before",
                    _ => "as E fell, and must stay for 10 ns more",
                };
                let nibble = data >> 4;
                format!(
                    "the LCD's {pin} changed {when}; D7 to D4 were {nibble:04b}, and nothing was lost"
                )
            }
            Detail::Fast { word, hz } => format!(
                "the matrix was clocked at {:.1} MHz, but takes 10 at most, and lost {word:#06X}",
                hz as f64 / 1e6
            ),
            Detail::Cut { word, bits } => format!(
                "the matrix takes words of 16 bits, but was sent {bits}, so it acted on {word:#06X}"
            ),
            Detail::Rising { waited, needed } => format!(
                "the keypad was read {} µs after a row was let go, which takes {} to rise",
                microseconds(waited),
                microseconds(needed)
            ),
            Detail::Joined { high, low } => {
                format!("keys join GPIO {high}, which is driven high, to GPIO {low}, which is low")
            }
            Detail::Floating => self.rule.to_string(),
        }
    }
}

/// `1,520`. No chip waits for as long as a second.
fn microseconds(span: Duration) -> String {
    match span.as_micros() {
        count @ ..1000 => count.to_string(),
        count => format!("{},{:03}", count / 1000, count % 1000),
    }
}

impl Violations {
    pub fn report(&mut self, at: Duration, rule: Rule, detail: Detail) {
        if at < self.excused_until {
            return;
        }
        let place = self.counts.iter().position(|&(counted, _)| counted == rule);
        let place = place.unwrap_or_else(|| {
            self.counts.push((rule, 0));
            self.counts.len() - 1
        });
        self.counts[place].1 += 1;
        if self.counts[place].1 <= KEPT {
            self.list.push(Violation { rule, at, detail });
        }
    }

    pub fn take(&mut self) -> Vec<Violation> {
        self.counts.clear();
        std::mem::take(&mut self.list)
    }

    /// After an injected fault the chip misreads correct bytes, which is not the driver's doing.
    pub fn excuse(&mut self, from: Duration) {
        self.excused_until = from + GRACE;
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} (at {:.6} s)",
            self.explanation(),
            self.at.as_secs_f64()
        )
    }
}
