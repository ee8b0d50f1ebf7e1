//! A finished game as the pages of a report. A page holds only what has changed, and no player's
//! name, so that the games of a tournament share most of their pages.

use std::collections::BTreeMap;

use gridbox_panel::ChartText;
use gridbox_sdk::{Chart, Words};
use serde::Serialize;

use super::replay::mistake;
use crate::game::{Match, Player, Program};

/// What stands for each seat's name.
const NAMES: [&str; 2] = ["\u{e001}", "\u{e002}"];

/// A page is these lists, by name. `report.js` in `gridbox-web` reads them.
type Lists = BTreeMap<String, Vec<Item>>;

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum Item {
    Number(usize),
    Spot(String),
    Bar((u8, u8), (u8, u8)),
    /// A chart's title, its form, whether it is small, and its legend.
    Head(String, String, bool, Vec<(String, String)>),
    /// The seat that moved or else 0, what happened, and a remark on it.
    Said(u8, String, Option<String>),
}

/// A page for the start, for each move and for the end. Each is the splices that make it of the one
/// before, as JSON: a list's name, a place, how many items go, and those that come.
pub fn review(game: &Match, words: &Words) -> Result<Vec<Vec<String>>, String> {
    let mut past = game.rewound()?;
    let nameless = |name: &str| Program {
        name: name.into(),
        ..Program::default()
    };
    past.players.list = NAMES.map(nameless).map(Player::Program).into();
    let mut shown = Lists::new();
    let mut turn_to = |charts: Vec<ChartText>, said: Vec<Item>| {
        let mut lists = Lists::from([
            ("said".into(), said),
            ("count".into(), vec![Item::Number(charts.len())]),
        ]);
        lists.extend(charts.into_iter().enumerate().flat_map(flatten));
        let changed =
            |(name, new): (String, _)| splice(&name.clone(), shown.entry(name).or_default(), new);
        Vec::from_iter(lists.into_iter().filter_map(changed))
    };
    let start = past.describe_last_move(words).charts;
    let mut charts = laid_open(start, &past, words);
    let mut pages = vec![turn_to(charts.clone(), Vec::new())];
    for (played, blunder) in game.table.log().iter().zip(game.table.blunders()) {
        let _ = past.table.play(played.seat, &played.notation);
        let now = past.describe_last_move(words);
        let remark = blunder.map(|it| mistake(&it, words));
        charts = laid_open(now.charts, &past, words);
        let said = Item::Said(played.seat.into(), now.told, remark);
        pages.push(turn_to(charts.clone(), vec![said]));
    }
    game.resigner()
        .into_iter()
        .for_each(|seat| past.table.resign(seat));
    if let Some(outcome) = past.table.status().outcome() {
        let (headline, end) = past.announce(outcome, words);
        let forfeit = game.resigner().zip(game.forfeit.as_ref());
        let why = forfeit.map(|(seat, it)| it.cause(NAMES[seat as usize], words));
        let verdict = why
            .as_ref()
            .map_or(end.verdict, |_| words.say("forfeit-verdict"));
        let said = Item::Said(0, format!("{headline}\n{verdict}"), why);
        pages.push(turn_to(charts, vec![said]));
    }
    Ok(pages)
}

/// The onlookers' charts, with each player's secrets on them.
fn laid_open(mut charts: Vec<Chart>, game: &Match, words: &Words) -> Vec<ChartText> {
    for chart in &mut charts {
        let own = chart.owner.map(|seat| game.describe(seat, words).charts);
        if let Some(own) = own.into_iter().flatten().find(|it| it.owner == chart.owner) {
            (chart.rows, chart.bars) = (own.rows, own.bars);
        }
    }
    ChartText::all(&charts)
}

/// The spots go in one list and the marks in another, so that a move is a short splice of each.
fn flatten((place, chart): (usize, ChartText)) -> [(String, Vec<Item>); 5] {
    let spots = || chart.rows.iter().flatten();
    let marked = spots().enumerate().filter(|it| it.1.starts_with('!'));
    let head = Item::Head(chart.title, chart.form, chart.small, chart.legend);
    let bars = chart.bars.iter().map(|&(from, to)| Item::Bar(from, to));
    let widths = chart.rows.iter().map(|row| Item::Number(row.len()));
    let unmarked = spots().map(|it| Item::Spot(it.trim_start_matches('!').into()));
    [
        ("head", vec![head]),
        ("bars", bars.collect()),
        ("widths", widths.collect()),
        ("spots", unmarked.collect()),
        ("marked", marked.map(|it| Item::Number(it.0)).collect()),
    ]
    .map(|(name, list)| (format!("{name}{place}"), list))
}

/// Turns `old` into `new`, and tells how.
fn splice(name: &str, old: &mut Vec<Item>, new: Vec<Item>) -> Option<String> {
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let kept = ends.take_while(|(a, b)| a == b).count();
    let (gone, come) = (old.len() - start - kept, &new[start..new.len() - kept]);
    let splice = (gone + come.len() > 0).then_some((name, start, gone, come));
    let text = splice.and_then(|it| serde_json::to_string(&it).ok());
    *old = new;
    text
}
