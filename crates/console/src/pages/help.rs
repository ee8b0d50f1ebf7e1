//! The help: this screen's keys, then the rules.

use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::host::Paragraph;
use gridbox_sdk::{Key, Picture, Reply};

use super::icons;
use crate::context::Context;
use crate::page::{BACK, Nav, Page};
use crate::ui::Pager;

/// With how many of its paragraphs are about keys.
struct Help(Pager, usize);

pub fn help(page: &dyn Page, panel: PanelId, context: &Context) -> Box<dyn Page> {
    let plan = match &context.seating {
        Some(seating) => Some(seating.game.plan.clone()),
        None => page.plan(context),
    };
    let keys = page.help(panel, context);
    let count = keys.len();
    let pager = Pager::new(icons::QUESTION, move |words| {
        let keys = keys.iter().map(|&id| Paragraph {
            id: id.into(),
            text: words.say(id),
            icon: None,
        });
        let rules = plan.iter().flat_map(|it| it.rules(words));
        keys.chain(rules).collect()
    });
    Box::new(Help(pager, count))
}

impl Page for Help {
    fn press(&mut self, key: Key, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        match self.0.press(key, &context.words) {
            // `A` again closes it, as does any key that turns no page.
            Reply::Chose(_) | Reply::Unused => BACK,
            _ => Reply::Done,
        }
    }

    fn draw(&self, _panel: PanelId, context: &Context) -> Picture {
        self.0.draw(&context.words)
    }

    fn sheet(&self, _panel: PanelId, context: &Context) -> Sheet {
        // A finger needs no keys, so the rules come first.
        let mut paragraphs = self.0.paragraphs(&context.words);
        paragraphs.rotate_left(self.1);
        Sheet {
            lines: vec![context.say("sheet-how-to-tap")],
            paragraphs,
            buttons: context.buttons([("sheet-back", ":A")]),
            ..Sheet::headed(context.say("menu-help"))
        }
    }

    fn help(&self, _panel: PanelId, _context: &Context) -> Vec<&'static str> {
        Vec::new()
    }
}
