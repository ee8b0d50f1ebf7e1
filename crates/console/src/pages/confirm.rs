//! A last chance before something is lost. Yes is not on 5, so hammering that key never gives it.

use gridbox_engine::game::Player;
use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::{Key, Picture, Reply, Words};

use super::icons;
use crate::context::Context;
use crate::page::{BACK, Nav, Page};
use crate::seating::TOO_SOON;

struct Confirm<F> {
    question: &'static str,
    /// Whom it names.
    about: Option<Player>,
    /// The id of the second line, which may go on with the question.
    keys: &'static str,
    act: F,
}

/// Unless the next screen shows it, `act` tells through [`Context::done`] what it has done.
pub fn confirm(
    question: &'static str,
    about: Option<Player>,
    keys: &'static str,
    act: impl Fn(&mut Context) -> Nav + Send + 'static,
) -> Box<dyn Page> {
    Box::new(Confirm {
        question,
        about,
        keys,
        act,
    })
}

impl<F> Confirm<F> {
    fn asked(&self, words: &Words) -> String {
        match &self.about {
            Some(player) => words.with(self.question, &[("name", &player.name(words))]),
            None => words.say(self.question),
        }
    }
}

impl<F: Fn(&mut Context) -> Nav + Send> Page for Confirm<F> {
    fn press(&mut self, key: Key, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        match key {
            Key::Hash if context.is_hasty => Reply::Refused(TOO_SOON),
            Key::One | Key::Hash => Reply::Chose((self.act)(context)),
            Key::Five => Reply::Refused("notice-yes-is-one"),
            Key::A => Reply::Unused,
            _ => BACK,
        }
    }

    fn draw(&self, _panel: PanelId, context: &Context) -> Picture {
        Picture::new(self.asked(&context.words), context.say(self.keys)).with_icon(icons::QUESTION)
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        // What the second line has before its keys belongs to the question.
        let keys = context.say(self.keys);
        let question = format!(
            "{} {}",
            self.asked(&context.words),
            keys.split('1').next().unwrap_or_default()
        );
        Sheet {
            buttons: context.buttons([("sheet-no", ":*"), ("sheet-yes", ":1")]),
            ..Sheet::headed(question.trim().into())
        }
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        vec!["help-confirm"]
    }
}
