//! The menu that starts a game: who plays, and the game's options, each as an entry of its own.

use std::collections::BTreeMap;

use gridbox_engine::game::{NewGame, Player, Players};
use gridbox_panel::{PanelId, Sheet};
use gridbox_sdk::host::{Front, Listing, Plan, Question};
use gridbox_sdk::{Icon, LCD_COLUMNS, Level, Reply, Seat, Words};

use super::names::ask_first_name;
use super::new_game::{ask_next, begin};
use crate::context::Context;
use crate::page::{List, Nav, Page, open};

#[derive(Clone)]
struct Start {
    /// With no question answered.
    first: Plan,
    /// The language of `chosen` and `questions`.
    words: Words,
    /// The label of each answer that was chosen, by its question's title.
    chosen: BTreeMap<String, String>,
    /// The default of each is the answer in force.
    questions: Vec<Question<Plan>>,
    /// What those answers lead to.
    plan: Plan,
}

#[derive(Clone)]
enum Entry {
    /// Against the computer, if there is a level.
    Play(Option<Level>),
    Question(usize),
    Name,
    Again(Box<(Plan, Players)>),
}

/// The answers to one of the menu's questions.
struct Answers(Start, usize);

/// With every option at its default.
pub fn first_plan(listing: Listing, context: &Context) -> Option<Plan> {
    Some(Start::of(listing, context)?.plan)
}

pub fn start(listing: Listing, context: &Context) -> Option<Box<dyn Page>> {
    Some(Start::of(listing, context)?.at(0))
}

fn with_answer(question: &Question<Plan>) -> String {
    let (title, answer) = (&question.title, &question.answers[question.default].0);
    let colon = if title.ends_with('?') { "" } else { ":" };
    format!("{title}{colon} {answer}")
}

impl Start {
    fn of(listing: Listing, context: &Context) -> Option<Start> {
        let stated = context.stated_deal.as_ref();
        let stated = stated.filter(|stated| stated.game.id() == listing.id());
        let given = stated.map(|it| it.options.clone()).unwrap_or_default();
        let first = context.options.house_rules.plan(listing, given).ok()?;
        Some(Start::new(first, BTreeMap::new(), &context.words))
    }

    /// A question may depend on those before it, so a chosen answer holds only while it is offered.
    fn new(first: Plan, chosen: BTreeMap<String, String>, words: &Words) -> Start {
        let (mut plan, mut questions) = (first.clone(), Vec::new());
        while let Some(mut question) = plan.question(Front::Panel, words) {
            let mut labels = question.answers.iter().map(|(label, _)| label);
            let place = labels.position(|label| Some(label) == chosen.get(&question.title));
            question.default = place.unwrap_or(question.default);
            plan = question.answers[question.default].1.clone();
            questions.push(question);
        }
        Start {
            first,
            words: words.clone(),
            chosen,
            questions,
            plan,
        }
    }

    /// A question, for a reader who may have another language than the one who opened the menu.
    fn worded(&self, place: usize, words: &Words) -> Question<Plan> {
        let (own, earlier) = (&self.questions[place], self.questions[..place].last());
        let plan = earlier.map_or(&self.first, |it| &it.answers[it.default].1);
        let other = (words.code() != self.words.code()).then(|| plan.question(Front::Panel, words));
        Question {
            default: own.default,
            ..other.flatten().unwrap_or_else(|| own.clone())
        }
    }

    /// With no room for both, the question stands there until an answer has been chosen.
    fn label(&self, place: usize, words: &Words) -> String {
        let question = self.worded(place, words);
        let (title, answer) = (&question.title, &question.answers[question.default].0);
        match with_answer(&question) {
            both if both.chars().count() < LCD_COLUMNS => both,
            _ if self.chosen.contains_key(&self.questions[place].title) => answer.clone(),
            _ => title.clone(),
        }
    }
}

impl List for Start {
    type Entry = Entry;

    fn title(&self, context: &Context) -> String {
        context.say("title-start")
    }

    fn entries(&self, _panel: PanelId, context: &Context) -> Vec<(String, Entry)> {
        let (saved, words) = (&context.saved, &context.words);
        let mut entries = context.label([("menu-play", Entry::Play(None))]);
        if self.plan.seats() == 2 {
            entries = context.label([("menu-two-people", Entry::Play(None))]);
            let robot = |&level| (Player::robot_label(level, words), Entry::Play(Some(level)));
            entries.extend(self.plan.game.levels.iter().map(robot));
        }
        let questions = 0..self.questions.len();
        entries.extend(questions.map(|place| (self.label(place, words), Entry::Question(place))));
        // Once the box knows a name, it asks everybody for theirs.
        if saved.names.is_empty() && self.plan.has_names() && context.options.has_bottom_row {
            entries.push((context.say("menu-your-name"), Entry::Name));
        }
        let last = saved.last_setup(self.plan.game).map(Box::new);
        entries.extend(context.label(last.map(|it| ("menu-play-again", Entry::Again(it)))));
        entries
    }

    fn choose(&self, entry: Entry, _panel: PanelId, context: &mut Context) -> Reply<Nav> {
        let level = match entry {
            Entry::Play(level) => level,
            Entry::Question(place) => {
                return open(Answers(self.clone(), place).at(self.questions[place].default));
            }
            Entry::Name => return open(ask_first_name(context)),
            Entry::Again(last) => return begin(last.0, last.1, context),
        };
        let (new, words) = (NewGame::new(self.plan.clone()), &context.words);
        let robot = level.and_then(|it| new.with_player(Seat::Second, Player::Computer(it), words));
        let new = robot.unwrap_or(new);
        match new.players(words) {
            players if players.people().len() == 1 && context.saved.names.is_empty() => {
                begin(new.plan, players, context)
            }
            _ => ask_next(new, context),
        }
    }

    fn widen(&self, sheet: &mut Sheet, panel: PanelId, context: &Context) {
        sheet.lines = vec![self.plan.game.title(&context.words)];
        for (label, (_, entry)) in sheet.entries.iter_mut().zip(self.entries(panel, context)) {
            if let Entry::Question(place) = entry {
                *label = with_answer(&self.worded(place, &context.words));
            }
        }
    }

    fn icon(&self) -> &'static Icon {
        self.plan.game.icon()
    }

    fn plan(&self, _context: &Context) -> Option<Plan> {
        Some(self.plan.clone())
    }
}

impl List for Answers {
    type Entry = usize;

    fn title(&self, context: &Context) -> String {
        self.0.worded(self.1, &context.words).title
    }

    fn entries(&self, _panel: PanelId, context: &Context) -> Vec<(String, usize)> {
        let answers = self.0.worded(self.1, &context.words).answers.into_iter();
        answers.map(|it| it.0).zip(0..).collect()
    }

    fn choose(&self, answer: usize, _panel: PanelId, _context: &mut Context) -> Reply<Nav> {
        let (mut start, question) = (self.0.clone(), &self.0.questions[self.1]);
        (start.chosen).insert(question.title.clone(), question.answers[answer].0.clone());
        let start = Start::new(start.first, start.chosen, &start.words);
        Reply::Chose(Nav::BackTo(start.at(0)))
    }

    fn icon(&self) -> &'static Icon {
        self.0.icon()
    }

    fn plan(&self, context: &Context) -> Option<Plan> {
        self.0.plan(context)
    }
}
