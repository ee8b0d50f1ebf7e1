//! Hands each input to the part of the console that takes it, and guards each new screen.

use gridbox_panel::{Key, Moment, PanelId, Press};

use crate::console::Console;
use crate::guard::{Guard, READING_TIME, Screen, Turn};
use crate::idle::Alertness;
use crate::messages::{ConsoleInput, Effect};
use crate::notices::{self, Notice};
use crate::seating::Stage;

impl Console {
    pub fn handle(&mut self, now: Moment, input: ConsoleInput) -> Vec<Effect> {
        self.context.now = now;
        self.idle.tick(now);
        self.host.tick(now);
        self.others.iter_mut().for_each(|stack| stack.tick(now));
        match input {
            ConsoleInput::Key(..) if self.ignores(&input) => {}
            ConsoleInput::Key(sender, Press { key, .. }) => {
                self.context.sender = sender;
                let panel = self.shown(sender);
                self.take_key(panel, key);
            }
            ConsoleInput::Tap(panel, tap) => self.tap(panel, &tap),
            ConsoleInput::Reload(save) => self.reload(&save),
            ConsoleInput::Tick => {}
            ConsoleInput::Part { part, working } => self.part_changed(part, working),
            ConsoleInput::Guest(joined) => self.guest_changed(joined),
            ConsoleInput::Phones(phones) => self.phones_changed(phones),
            ConsoleInput::Thought(thought) => self.take_thought(thought),
            ConsoleInput::Storage(news) => self.announce(notices::of_storage(news)),
            ConsoleInput::Deal(deal) => self.context.stated_deal = Some(deal),
            ConsoleInput::Rehearsal(true) => self.start_rehearsal(),
            ConsoleInput::Rehearsal(false) => self.end_rehearsal(),
        }
        if self.context.take_moves() {
            self.board_changed();
        }
        for (panel, done) in std::mem::take(&mut self.context.done) {
            self.stack_mut(panel).notify(Notice::Text(done), Some(now));
        }
        if let Some(seating) = &mut self.context.seating {
            seating.game.is_calm = self.context.saved.settings.calm;
        }
        let effects = self.context.take_effects(self.is_playing());
        self.guard_new_screens();
        effects
    }

    pub(crate) fn take_key(&mut self, panel: PanelId, key: Key) {
        self.guard_press(panel, key, |it| {
            it.keeping_result(panel, |it| it.press(panel, key))
        });
    }

    pub(crate) fn screen(&self, panel: PanelId) -> Screen {
        let turn = self.context.seating.as_ref().map(|seating| {
            let (seat, table) = (seating.place(panel).front, &seating.game.table);
            Turn {
                stage: seating.stage(panel),
                seat,
                may_act: table.status().may_act(seat),
                own_moves: table.log().iter().filter(|it| it.seat == seat).count(),
            }
        });
        Screen {
            is_asleep: self.idle.alertness() == Alertness::Asleep,
            pages: self.stack(panel).depth(),
            turn,
        }
    }

    fn shows_grid(&self, panel: PanelId) -> bool {
        self.context.seating.is_some() && self.picture(panel).is_on_grid()
    }

    /// Guards each screen that has changed since the last call, by a timer or by somebody else.
    fn guard_new_screens(&mut self) {
        for panel in PanelId::ALL {
            self.guard_taps(panel, READING_TIME);
            let screen = self.screen(panel);
            let guard = &mut self.guards[panel as usize];
            if std::mem::replace(&mut guard.screen, screen) != screen {
                guard.raise(self.context.now);
            }
        }
    }

    /// Makes a press of `key`, and guards the screen that it leads to. `press` returns false if
    /// it was dropped, which does not prolong the wait: a key that is hammered acts in the end.
    fn guard_press(&mut self, panel: PanelId, key: Key, press: impl FnOnce(&mut Console) -> bool) {
        let (now, guard) = (self.context.now, self.guards[panel as usize]);
        let (before, was_grid) = (self.screen(panel), self.shows_grid(panel));
        let was_rules = self.stack(panel).top().is_rules();
        self.context.is_hasty = guard.is_hasty(key, now);
        if !press(self) {
            return;
        }
        let (screen, is_grid) = (self.screen(panel), self.shows_grid(panel));
        // A stray key says nothing of whether a hand-over has been read.
        if screen == before && screen.turn.is_some_and(|it| it.stage == Stage::HandOver) {
            return;
        }
        let until = match is_grid {
            // A row of 5s may be a cell that is typed and then played.
            true if was_grid && screen == before && guard.key == Some(key) => guard.until,
            true if was_grid && screen == before => now,
            _ => now + READING_TIME,
        };
        let has_moved_on = screen.turn != before.turn && screen.pages == before.pages;
        // The `#` that skips the rules may be on its way to a question or a game that has none.
        let has_led_on = !was_rules && (before.turn.is_none() || screen.pages > before.pages);
        let is_ok = matches!(key, Key::Five | Key::Hash);
        let key = (!(is_ok && (has_moved_on || has_led_on))).then_some(key);
        let was_told = before.turn.is_some_and(|it| it.stage == Stage::LastMove);
        self.guards[panel as usize] = Guard {
            screen,
            until,
            key,
            is_new_grid: is_grid && (was_rules || was_told),
        };
    }
}
