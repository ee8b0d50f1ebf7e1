//! The panels' screens, and what a key does to them.

use gridbox_panel::{
    Cell, Cue, Frame, Key, LCD_COLUMNS, Led, MATRIX_SIDE, Moment, PanelId, Part, PlayingCue,
    earliest, lcd_line,
};
use gridbox_sdk::{Picture, Reply, Spot, spread};

use crate::context::Context;
use crate::guard::{Guard, TapGuard};
use crate::idle::{Alertness, Idle};
use crate::messages::ConsoleInput;
use crate::notices::{self, Notice};
use crate::options::ConsoleOptions;
use crate::page::Nav;
use crate::pages;
use crate::saved::Saved;
use crate::seating::{Seating, Stage, TOO_SOON, Thought};
use crate::stack::Stack;
use crate::touch::is_switch;

const MIDDLE: Cell = Cell::new(3, 3);

pub struct Console {
    pub(crate) context: Context,
    pub(crate) host: Stack,
    /// The other panels, in their order.
    pub(crate) others: [Stack; PanelId::ALL.len() - 1],
    pub(crate) guards: [Guard; PanelId::ALL.len()],
    pub(crate) tap_guards: [TapGuard; PanelId::ALL.len()],
    pub(crate) idle: Idle,
    cues_played: u8,
}

pub(crate) fn first_screen(context: &Context) -> Stack {
    let last_played = context.saved.last_played();
    let mut host = Stack::new(PanelId::Host, pages::home(last_played, context));
    if let Some(game) = last_played {
        host.open(pages::resume(game));
    }
    host
}

fn still_shapes(picture: &Picture) -> String {
    let shape = |(cell, &led): (Cell, &Led)| {
        let given = picture.shapes.iter().find(|it| it.0 == cell);
        match (given.map(|it| it.1), led) {
            (Some(Spot::Cross), _) => 'x',
            (Some(Spot::Ring), _) | (None, Led::Slow) => 'o',
            _ => '.',
        }
    };
    let leds = Cell::all(MATRIX_SIDE as u8).zip(picture.leds.as_flattened());
    leds.map(shape).collect()
}

impl Console {
    pub fn new(options: ConsoleOptions, saved: Saved, now: Moment) -> Console {
        let idle = Idle::new(options.dim_after, options.sleep_after, now);
        let context = Context::new(options, saved, now);
        let host = first_screen(&context);
        let [_, others @ ..] = PanelId::ALL;
        Console {
            context,
            host,
            others: others.map(|panel| Stack::new(panel, pages::board())),
            guards: Default::default(),
            tap_guards: Default::default(),
            idle,
            cues_played: 0,
        }
    }

    /// Goes on with the game that would be on offer.
    pub fn resume(&mut self) {
        if let Some(game) = self.context.saved.last_played() {
            self.context.resume(game);
            self.host.restart(pages::board());
        }
    }

    pub fn frame(&self, panel: PanelId) -> Frame {
        let brightness = match self.idle.alertness() {
            Alertness::Asleep => return Frame::DARK,
            Alertness::Dim => 0,
            Alertness::Awake => self
                .host
                .top()
                .brightness()
                .unwrap_or(self.context.brightness()),
        };
        let mut picture = self.picture(panel);
        if self.unready_until(panel).is_some() && !self.stack(panel).has_notice() {
            let cell = picture.lines[1].split(' ').next().unwrap_or_default();
            picture.lines[1] = spread(&self.context.say("notice-get-ready"), cell);
            picture.underline = None;
        }
        // A line that is too long is cut, and its underline may go with the rest.
        let underline = picture.underline.filter(|&column| column < LCD_COLUMNS);
        let calm = |led| {
            if led == Led::Slow && self.context.saved.settings.calm {
                Led::On
            } else {
                led
            }
        };
        Frame {
            leds: picture.leds.map(|row| row.map(calm)),
            lines: picture.lines.each_ref().map(|line| lcd_line(line)),
            underline: underline.map(|column| (1, column)),
            brightness,
            awake: true,
            cue: self.stack(panel).cue.map(|(cue, _)| cue),
            language: self.context.words.code().into(),
            shapes: match self.context.saved.settings.calm {
                true => still_shapes(&picture),
                false => String::new(),
            },
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        let seating = self.context.seating.as_ref();
        let game = seating.and_then(|seating| seating.deadline(self.is_playing()));
        let panels = PanelId::ALL.map(|panel| self.stack(panel).deadline());
        let guards = PanelId::ALL.map(|panel| self.unready_until(panel));
        let own = [self.idle.deadline(), game];
        earliest(panels.into_iter().chain(guards).chain(own))
    }

    fn unready_until(&self, panel: PanelId) -> Option<Moment> {
        self.guards[panel as usize].unready_until(self.context.now)
    }

    /// Whether this is a repeat that moves nothing, a tap on an earlier sheet, or the answer to a job
    /// that has been replaced.
    pub fn ignores(&self, input: &ConsoleInput) -> bool {
        match input {
            ConsoleInput::Key(panel, press) => {
                press.repeat && !self.stack(self.shown(*panel)).repeats(press.key)
            }
            ConsoleInput::Tap(panel, tap) => {
                !is_switch(&tap.text) && tap.screen != self.sheet(*panel).screen
            }
            ConsoleInput::Thought(thought) => thought.number != self.context.jobs_given,
            _ => false,
        }
    }

    pub(crate) fn picture(&self, panel: PanelId) -> Picture {
        self.context.words.address(panel);
        self.stack(self.shown(panel)).draw(&self.context)
    }

    /// The panel whose pages this one has. Between games, phones and onlookers share the box's.
    pub(crate) fn shown(&self, panel: PanelId) -> PanelId {
        let is_idle = self.context.seating.is_none() && self.stack(panel).is_at_base();
        match is_idle && panel != PanelId::Guest {
            true => PanelId::Host,
            false => panel,
        }
    }

    pub(crate) fn stack(&self, panel: PanelId) -> &Stack {
        match panel {
            PanelId::Host => &self.host,
            other => &self.others[other as usize - 1],
        }
    }

    pub(crate) fn has_seat(&self, panel: PanelId) -> bool {
        let seating = self.context.seating.as_ref();
        seating.is_some_and(|seating| !seating.seats_at(panel).is_empty())
    }

    /// Whether no player is in a menu.
    pub(crate) fn is_playing(&self) -> bool {
        let is_away = |panel| !self.stack(panel).is_at_base() && self.has_seat(panel);
        !PanelId::ALL.into_iter().any(is_away)
    }

    /// False if the key was dropped as hasty.
    pub(crate) fn press(&mut self, panel: PanelId, key: Key) -> bool {
        self.context.words.address(self.context.sender);
        if self.context.sender == PanelId::Host {
            self.context.options.learn_from(key);
        }
        let stack = match panel {
            PanelId::Host => &mut self.host,
            other => &mut self.others[other as usize - 1],
        };
        stack.forget_key();
        if self.idle.rouse(self.context.now) == Alertness::Asleep {
            self.context.hide_secrets();
            return true;
        }
        if self.context.is_hasty && stack.is_asked() {
            return false;
        }
        let is_help = key == Key::A || (key == Key::Zero && self.context.options.has_twelve_keys());
        let reply = stack.press(key, &mut self.context);
        let is_refused = matches!(reply, Reply::Refused(_));
        match reply {
            Reply::Refused(TOO_SOON) => return false,
            Reply::Chose(nav) => self.navigate(panel, nav),
            Reply::Unused if is_help => stack.open_help(&self.context),
            reply => stack.acknowledge(key, &reply, &self.context),
        }
        if is_refused {
            self.play_cue(panel, Cue::Refusal, None);
        }
        true
    }

    /// One player's rematch, leaving or next move does not take the result off the other's screen.
    pub(crate) fn keeping_result<T>(
        &mut self,
        panel: PanelId,
        act: impl FnOnce(&mut Console) -> T,
    ) -> T {
        let is_reading = |&other: &PanelId| {
            other != panel && self.has_seat(other) && self.stack(other).is_at_base()
        };
        let other = PanelId::ALL.into_iter().find(is_reading);
        let unread = |context: &Context| pages::unread(other?, context);
        let before = unread(&self.context);
        let outcome = act(self);
        if let (Some(other), Some(page), None) = (other, before, unread(&self.context)) {
            self.stack_mut(other).open(page);
        }
        outcome
    }

    pub(crate) fn play_cue(&mut self, panel: PanelId, cue: Cue, at: Option<Cell>) {
        let (settings, seating) = (&self.context.saved.settings, &self.context.seating);
        let is_still = settings.calm || seating.as_ref().is_some_and(|it| it.is_still);
        self.cues_played = self.cues_played.wrapping_add(1);
        let playing = PlayingCue {
            cue,
            number: self.cues_played,
            at: (!is_still).then_some(at.unwrap_or(MIDDLE)),
            is_audible: !settings.muted,
        };
        let until = self.context.now + playing.length();
        self.stack_mut(panel).cue = Some((playing, until));
    }

    pub(crate) fn stack_mut(&mut self, panel: PanelId) -> &mut Stack {
        match panel {
            PanelId::Host => &mut self.host,
            other => &mut self.others[other as usize - 1],
        }
    }

    pub(crate) fn navigate(&mut self, panel: PanelId, nav: Nav) {
        match nav {
            Nav::Open(page) => self.stack_mut(panel).open(page),
            Nav::BackTo(page) => {
                self.stack_mut(panel).close();
                self.stack_mut(panel).close();
                self.stack_mut(panel).open(page);
            }
            Nav::Back => self.stack_mut(panel).close(),
            Nav::Through(key) => {
                self.stack_mut(panel).close();
                self.context.is_hasty = true;
                self.press(panel, key);
            }
            Nav::Ask(other, page) => {
                self.stack_mut(other).ask(page);
                let now = self.context.now;
                self.stack_mut(panel).restart(pages::board());
                self.stack_mut(panel)
                    .notify(Notice::Text("notice-asked"), Some(now));
            }
            Nav::Home => {
                let left = self.context.leave_game();
                self.host.restart(pages::home(left, &self.context));
                for stack in &mut self.others {
                    stack.restart(pages::board());
                }
            }
            Nav::Board => self.stack_mut(panel).restart(pages::board()),
        }
    }

    /// A held key, a refusal or a question from before a move does not apply after it, and an
    /// ending interrupts the other panel's menus.
    pub(crate) fn board_changed(&mut self) {
        let is_over = self.context.is_game_over();
        let cue = self.context.seating.as_mut().and_then(|it| it.cue.take());
        for panel in PanelId::ALL {
            self.stack_mut(panel).forget_key();
            self.stack_mut(panel).drop_question();
            if is_over {
                self.stack_mut(panel).restart(pages::board());
            }
            let has_game = |it: &Seating| it.stage(panel) != Stage::Empty;
            let has_game = self.context.seating.as_ref().is_some_and(has_game);
            if let Some((cue, at)) = cue.filter(|_| has_game) {
                self.play_cue(panel, cue, at);
            }
        }
    }

    pub(crate) fn take_thought(&mut self, thought: Thought) {
        let (now, is_playing) = (self.context.now, self.is_playing());
        let hinted = self
            .context
            .seating
            .as_mut()
            .and_then(|seating| seating.take_thought(thought, is_playing, now));
        if let Some(panel) = hinted.filter(|&panel| self.stack(panel).is_at_base()) {
            self.stack_mut(panel).notify(notices::HINT, Some(now));
            self.guards[panel as usize].raise(now);
        }
    }

    pub(crate) fn part_changed(&mut self, part: Part, working: bool) {
        let was_working = !self.context.missing.contains(&part);
        self.context.missing.retain(|&missing| missing != part);
        if working {
            return self.host.withdraw(notices::of_missing(part));
        }
        self.context.missing.push(part);
        if was_working {
            self.announce(notices::of_missing(part));
        }
    }

    /// At home a notice waits for somebody to read it. Elsewhere it hides something, so it soon goes.
    pub(crate) fn announce(&mut self, notice: Notice) {
        let is_home = self.context.seating.is_none() && self.host.is_at_base();
        self.host
            .notify(notice, (!is_home).then_some(self.context.now));
    }
}
