//! What has changed since the page was last told.

use serde::Serialize;
use serde_json::{Value, json};

use super::Emulated;
use crate::View;

/// `page/types.d.ts` has the same.
#[derive(Default, PartialEq, Serialize)]
pub struct Status {
    is_on: bool,
    is_recording: bool,
    unplugged: Vec<&'static str>,
    broken_rules: Vec<String>,
    /// The rest is of a sketch.
    seconds: Option<u64>,
    crash: Option<String>,
    hints: Vec<String>,
}

impl Emulated {
    pub(super) fn news(&mut self) -> Value {
        self.tape.take_if(|tape| !tape.play(&mut self.recorded));
        let mut status = Status {
            is_on: self.is_on(),
            is_recording: self.tape.is_some(),
            unplugged: self.unplugged.iter().map(|part| part.name()).collect(),
            ..Status::default()
        };
        let (view, serial) = match &mut self.sketch {
            Some(sketch) => {
                status.broken_rules = sketch.broken_rules();
                status.seconds = Some(sketch.played.uno.now().as_secs());
                status.crash.clone_from(&sketch.crash);
                // Some hints hold a figure that is always changing.
                status.hints = match status.seconds == self.status.seconds {
                    true => self.status.hints.clone(),
                    false => sketch.hints(&status.broken_rules),
                };
                let view = View::of_displays(&sketch.snapshot(), "");
                let view = view.with_switches_of(self.games.sheet());
                (view, std::mem::take(&mut sketch.said))
            }
            None => {
                status.broken_rules = self.games.broken_rules();
                (self.games.view(), Vec::new())
            }
        };
        // A recording may have begun and ended since the last news.
        self.status.is_recording |= !self.recorded.is_empty() && !status.is_recording;
        let (buses, recorded) = (
            self.analyser.take_lines(),
            std::mem::take(&mut self.recorded),
        );
        let files = if_new(&mut self.files, self.games.files()).cloned();
        let mut news = json!({
            "view": if_new(&mut self.view, Some(view)),
            "files": files.map(|it| self.tabs.write(it)),
            "status": if_new(&mut self.status, status),
            "buses": (!buses.is_empty()).then_some(buses),
            "serial": (!serial.is_empty()).then_some(serial),
            "recorded": (!recorded.is_empty()).then_some(recorded),
        });
        if (news.as_object()).is_some_and(|it| it.values().all(Value::is_null)) {
            news = Value::Null;
        }
        news
    }
}

fn if_new<T: PartialEq>(told: &mut T, now: T) -> Option<&T> {
    let is_new = *told != now;
    *told = now;
    is_new.then_some(told)
}
