//! The pages open on one panel, and the notice that lies over them.

use std::time::Duration;

use gridbox_panel::{Key, Moment, PanelId, PlayingCue, earliest};
use gridbox_sdk::host::reason;
use gridbox_sdk::{Picture, Refusal, Reply};

use super::context::Context;
use super::notices::{self, Notice};
use super::page::{Nav, Page};
use super::pages;

const NOTICE_TIME: Duration = Duration::from_secs(2);
const BOX_ONLY: &str = "notice-box-only";

pub struct Stack {
    panel: PanelId,
    /// Home or the board.
    base: Box<dyn Page>,
    above: Vec<Box<dyn Page>>,
    /// The place in `above` of a question from the other box.
    question: Option<usize>,
    /// Oldest first, each until a key or until the time given.
    notices: Vec<(Notice, Option<Moment>)>,
    /// The last key, if it moved something.
    repeating: Option<Key>,
    /// Until a key, or until the time given.
    pub cue: Option<(PlayingCue, Moment)>,
}

impl Stack {
    pub fn new(panel: PanelId, base: Box<dyn Page>) -> Stack {
        Stack {
            panel,
            base,
            above: Vec::new(),
            question: None,
            notices: Vec::new(),
            repeating: None,
            cue: None,
        }
    }

    pub fn top(&self) -> &dyn Page {
        self.above.last().unwrap_or(&self.base).as_ref()
    }

    fn top_mut(&mut self) -> &mut dyn Page {
        self.above.last_mut().unwrap_or(&mut self.base).as_mut()
    }

    pub fn is_at_base(&self) -> bool {
        self.above.is_empty()
    }

    pub fn depth(&self) -> usize {
        self.above.len()
    }

    /// Whether the page on top came from another panel.
    pub fn is_asked(&self) -> bool {
        self.question
            .is_some_and(|place| place + 1 == self.above.len())
    }

    pub fn open(&mut self, page: Box<dyn Page>) {
        self.above.push(page);
    }

    pub fn open_help(&mut self, context: &Context) {
        self.open(pages::help(self.top(), self.panel, context));
    }

    pub fn close(&mut self) {
        self.above.pop();
        self.question.take_if(|place| *place == self.above.len());
    }

    pub fn ask(&mut self, question: Box<dyn Page>) {
        self.question = Some(self.above.len());
        self.open(question);
    }

    pub fn drop_question(&mut self) {
        if let Some(place) = self.question.take() {
            self.above.truncate(place);
        }
    }

    pub fn restart(&mut self, base: Box<dyn Page>) {
        *self = Stack::new(self.panel, base);
    }

    pub fn press(&mut self, key: Key, context: &mut Context) -> Reply<Nav> {
        let panel = self.panel;
        let is_barred = self.is_barred(context);
        // A phone can still back out of what somebody has left open.
        if is_barred && !self.is_at_base() && key != Key::Star {
            return Reply::Refused(BOX_ONLY);
        }
        match self.top_mut().press(key, panel, context) {
            Reply::Chose(Nav::Open(_)) if is_barred => Reply::Refused(BOX_ONLY),
            reply => reply,
        }
    }

    pub fn tap(&mut self, text: &str, context: &mut Context) -> Reply<Key> {
        let panel = self.panel;
        match self.is_barred(context) && !self.is_at_base() {
            true => Reply::Refused(BOX_ONLY),
            false => self.top_mut().tap(text, panel, context),
        }
    }

    fn is_barred(&self, context: &Context) -> bool {
        context.sender.is_phone() && self.base.leads_to_box_only(context)
    }

    /// Shows why a key did nothing, or lets it repeat.
    pub fn acknowledge(&mut self, key: Key, reply: &Reply<Nav>, context: &Context) {
        let (now, is_on_board) = (context.now, self.is_at_base() && context.seating.is_some());
        match *reply {
            Reply::Moved => self.repeating = Some(key),
            Reply::Refused(why) => self.notify(Notice::Text(why), Some(now)),
            Reply::Unused => self.notify(
                notices::of_unused_key(&context.options, is_on_board),
                Some(now),
            ),
            Reply::Done | Reply::Chose(_) => {}
        }
    }

    pub fn repeats(&self, key: Key) -> bool {
        self.repeating == Some(key)
    }

    pub fn forget_key(&mut self) {
        self.notices.clear();
        self.repeating = None;
        self.cue = None;
    }

    pub fn notify(&mut self, notice: Notice, fades_from: Option<Moment>) {
        self.withdraw(notice);
        self.notices
            .push((notice, fades_from.map(|now| now + NOTICE_TIME)));
    }

    pub fn has_notice(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn withdraw(&mut self, notice: Notice) {
        self.notices.retain(|&(shown, _)| shown != notice);
    }

    pub fn tick(&mut self, now: Moment) {
        self.notices
            .retain(|&(_, until)| until.is_none_or(|until| now < until));
        self.cue.take_if(|(_, until)| *until <= now);
        self.top_mut().tick(now);
    }

    pub fn deadline(&self) -> Option<Moment> {
        earliest(
            self.notices
                .iter()
                .map(|&(_, until)| until)
                .chain([self.top().deadline(), self.cue.map(|(_, until)| until)]),
        )
    }

    /// The latest notice that has words, as a whole sentence if there is one.
    pub fn notice(&self, context: &Context) -> Option<String> {
        let (words, seating) = (&context.words, context.seating.as_ref());
        self.notices.iter().rev().find_map(|it| match it.0 {
            Notice::Text(id) | Notice::Remark(id) => Some(reason(Refusal::new("", id), words)),
            Notice::About(id, seat) => {
                let name = &seating?.game.players.names(words)[seat];
                Some(words.with(id, &[("name", name)]))
            }
            Notice::Sign(_) => None,
        })
    }

    pub fn draw(&self, context: &Context) -> Picture {
        let mut picture = self.top().draw(self.panel, context);
        for (notice, _) in &self.notices {
            match notice {
                Notice::Text(text) => picture.note(&context.say(text)),
                Notice::Remark(text) if picture.is_on_grid() => picture.note(&context.say(text)),
                Notice::Remark(_) => {}
                Notice::About(text, seat) => {
                    if let Some(seating) = &context.seating {
                        let name = &seating.game.players.names(&context.words)[*seat];
                        picture.lines[1] = context.words.with(text, &[("name", name)]);
                        picture.underline = None;
                    }
                }
                Notice::Sign(icon) => picture = picture.with_icon(icon),
            }
        }
        picture
    }
}
