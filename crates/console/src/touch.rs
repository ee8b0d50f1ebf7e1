//! Each panel's sheet, and what a tap on it does.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use gridbox_panel::{Cue, Key, PanelId, Sheet, Tap};
use gridbox_sdk::Reply;

use crate::console::Console;
use crate::guard::{DOUBLE_TAP_TIME, READING_TIME, Screen, TapGuard};
use crate::idle::Alertness;
use crate::notices::Notice;
use crate::seating::Stage;

pub fn is_switch(text: &str) -> bool {
    matches!(text.split_once(' '), Some((":language" | ":sound", _)))
}

impl Console {
    pub fn sheet(&self, panel: PanelId) -> Sheet {
        self.context.words.address(panel);
        // Onlookers are shown no menu, since they could choose nothing from it.
        let panel = if panel == PanelId::Watch {
            panel
        } else {
            self.shown(panel)
        };
        let (context, stack) = (&self.context, self.stack(panel));
        let is_asleep = self.idle.alertness() == Alertness::Asleep;
        let mut sheet = Sheet::headed(context.say("sheet-asleep"));
        if is_asleep && panel != PanelId::Watch {
            sheet.buttons = context.buttons([("sheet-wake", ":#")]);
        } else {
            sheet = stack.top().sheet(panel, context);
            for id in stack.top().help(panel, context) {
                sheet.keys.extend(context.say(id).lines().map(String::from));
            }
        }
        if panel == PanelId::Watch {
            (sheet.buttons, sheet.keys) = Default::default();
        }
        let wake = is_asleep.then(|| context.say("sheet-how-to-wake"));
        if let Some(notice) = wake.or_else(|| stack.notice(context)) {
            sheet.notice = notice;
        }
        Sheet {
            screen: self.number(&sheet, panel),
            language: context.words.code().into(),
            is_muted: context.saved.settings.muted,
            is_in_game: context.seating.is_some(),
            ..sheet
        }
    }

    /// It is made of what the sheet offers, and so tells nothing more than the sheet does.
    fn number(&self, sheet: &Sheet, panel: PanelId) -> u32 {
        let mut hasher = DefaultHasher::new();
        let moves = self.screen(panel).turn.map(|it| (it.seat, it.own_moves));
        (moves, &sheet.heading, &sheet.entries, &sheet.buttons).hash(&mut hasher);
        for chart in &sheet.charts {
            (&chart.title, &chart.taps, &chart.buttons).hash(&mut hasher);
        }
        hasher.finish() as u32
    }

    /// A page goes on showing the board while the LCD tells of the last move.
    fn tapped_screen(&self, panel: PanelId) -> Screen {
        let mut screen = self.screen(panel);
        if let (Some(turn), Some(seating)) = (&mut screen.turn, &self.context.seating)
            && seating.takes_taps(panel)
        {
            turn.stage = Stage::Board;
        }
        screen
    }

    /// Drops taps for this long, if the screen has changed since the last call.
    pub(crate) fn guard_taps(&mut self, panel: PanelId, span: Duration) {
        let (screen, until) = (self.tapped_screen(panel), self.context.now + span);
        let guard = &mut self.tap_guards[panel as usize];
        if guard.screen != screen {
            *guard = TapGuard { screen, until };
        }
    }

    pub(crate) fn tap(&mut self, sender: PanelId, tap: &Tap) {
        self.context.sender = sender;
        let panel = self.shown(sender);
        let (now, guard) = (self.context.now, self.tap_guards[panel as usize]);
        if self.switch(&tap.text) {
            if self.idle.rouse(now) == Alertness::Asleep {
                self.context.hide_secrets();
            }
            return;
        }
        if now < guard.until || tap.screen != self.sheet(sender).screen {
            return;
        }
        let symbol = tap.text.strip_prefix(':').and_then(|it| it.parse().ok());
        let reply = match symbol.and_then(Key::from_symbol) {
            Some(key) => Reply::Chose(key),
            None if self.idle.alertness() == Alertness::Asleep => Reply::Chose(Key::Five),
            None => self.keeping_result(panel, |it| it.tap_page(panel, &tap.text)),
        };
        if let Reply::Chose(key) = reply {
            self.take_key(panel, key);
        } else if let Reply::Refused(why) = reply {
            self.stack_mut(panel).notify(Notice::Text(why), Some(now));
            self.play_cue(panel, Cue::Refusal, None);
        }
        // Whoever goes on in a menu, or on their own board, need not read it again.
        let place = |screen: Screen| screen.turn.map(|it| (it.seat, it.stage));
        let next = self.sheet(sender);
        let goes_on = place(self.tapped_screen(panel)) == place(guard.screen)
            && (next.is_own_turn || !next.entries.is_empty());
        let span = if goes_on {
            DOUBLE_TAP_TIME
        } else {
            READING_TIME
        };
        if tap.screen != next.screen {
            self.tap_guards[panel as usize].until = now + span;
        }
        self.guard_taps(panel, span);
    }

    fn tap_page(&mut self, panel: PanelId, text: &str) -> Reply<Key> {
        self.idle.rouse(self.context.now);
        let stack = match panel {
            PanelId::Host => &mut self.host,
            other => &mut self.others[other as usize - 1],
        };
        stack.forget_key();
        stack.tap(text, &mut self.context)
    }

    /// A page's switches work on every screen. False if `text` is from none of them.
    fn switch(&mut self, text: &str) -> bool {
        match text.split_once(' ') {
            Some((":language", code)) => self.context.speak(code),
            Some((":sound", state)) if self.context.sender == PanelId::Host => {
                self.context.edit().settings.muted = state == "off";
            }
            _ => return false,
        }
        true
    }
}
