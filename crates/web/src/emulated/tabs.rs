//! Tabs share one save, and local storage has no lock: of two that write at one instant, the later
//! wins. So each save says which writes it has seen, and a tab puts back what it finds left out.

use std::collections::VecDeque;

use gridbox_console::Saved;
use gridbox_console::store::SAVE;
use gridbox_engine::Catalog;
use serde_json::Value;

use crate::game_box::Files;

/// It opens the save's first line, as a field that the box itself passes over.
const STAMP: &str = "{\"tabs\":";
const MOST_TABS: usize = 64;
/// Far more than one tab writes before it hears of another's write.
const MOST_UNSEEN: usize = 16;

#[derive(Default)]
pub struct Tabs {
    pub id: u32,
    writes: u64,
    /// Each tab's id and its count of writes, the last to write first.
    seen: Vec<(u32, u64)>,
    /// The save as it was last read or written.
    known: String,
    /// The number of each write since the last read, and the save before it.
    unseen: VecDeque<(u64, String)>,
}

impl Tabs {
    /// These files, as they are to be stored.
    pub fn write(&mut self, mut files: Files) -> Files {
        let Some(save) = files.get_mut(SAVE).filter(|it| it.starts_with("{\n")) else {
            return files;
        };
        self.writes += 1;
        let before = std::mem::replace(&mut self.known, save.clone());
        self.unseen.push_back((self.writes, before));
        (self.unseen).retain(|it| it.0 + MOST_UNSEEN as u64 > self.writes);
        self.seen.retain(|it| it.0 != self.id);
        self.seen.insert(0, (self.id, self.writes));
        self.seen.truncate(MOST_TABS);
        save.replace_range(..1, &format!("{STAMP}{},", serde_json::json!(self.seen)));
        files
    }

    /// Takes the stamp off the `stored` save. If that lacks changes that this tab has made to its
    /// `own`, it returns a save that has both.
    pub fn read(&mut self, stored: &mut Files, own: &Files, catalog: &Catalog) -> Option<String> {
        let theirs = stored.get_mut(SAVE)?;
        let stamp = take_stamp(theirs);
        let known = std::mem::replace(&mut self.known, theirs.clone());
        let mut unseen = std::mem::take(&mut self.unseen).into_iter();
        self.seen = stamp?;
        let count = (self.seen.iter().find(|it| it.0 == self.id)).map_or(0, |it| it.1);
        let base = unseen.find(|it| it.0 > count).map_or(known, |it| it.1);
        let own = own.get(SAVE).filter(|&own| *own != base)?;

        let json = |text: &str| serde_json::from_str::<Value>(text).ok();
        let base = json(&base).or_else(|| json(&Saved::default().to_text(None)))?;
        let theirs = json(theirs)?;
        let both = Some(merged(&base, &json(own)?, &theirs)).filter(|it| *it != theirs)?;
        let (saved, _) = Saved::parse(&both.to_string(), catalog).ok()?;
        Some(saved.to_text(None))
    }
}

fn take_stamp(save: &mut String) -> Option<Vec<(u32, u64)>> {
    let (stamp, rest) = save.strip_prefix(STAMP)?.split_once(",\n")?;
    let seen = serde_json::from_str(stamp).ok()?;
    *save = format!("{{\n{rest}");
    Some(seen)
}

/// Both sides' changes to `base`. Null stands for what a side lacks.
fn merged(base: &Value, own: &Value, theirs: &Value) -> Value {
    let moves = |game: &Value| game["moves"].as_array().map_or(0, Vec::len);
    match (own, theirs) {
        _ if own == base => theirs.clone(),
        _ if theirs == base => own.clone(),
        // What has ended or been erased stays so.
        (Value::Null, _) | (_, Value::Null) => Value::Null,
        // One game cannot go two ways.
        _ if moves(own) > moves(theirs) => own.clone(),
        (Value::Object(_), Value::Object(fields)) if !fields.contains_key("players") => {
            let names = [own, theirs].into_iter().flat_map(Value::as_object);
            let field = |name: &String| merged(&base[name], &own[name], &theirs[name]);
            let fields = names.flatten().map(|(name, _)| (name.clone(), field(name)));
            Value::Object(fields.collect())
        }
        (Value::Array(own_items), Value::Array(items)) => {
            let added = own_items.iter().filter(|it| find(theirs, it).is_null());
            let item = |it| merged(find(base, it), find(own, it), find(theirs, it));
            let items = items.iter().chain(added).map(item);
            items.filter(|it| !it.is_null()).collect()
        }
        _ => theirs.clone(),
    }
}

/// The item of `list` that is about the same thing as `item`.
fn find<'a>(list: &'a Value, item: &Value) -> &'a Value {
    let is_same = |other: &&Value| match item {
        Value::Object(_) => {
            (["game", "player", "rival", "level"].iter()).all(|it| other[it] == item[it])
        }
        _ => *other == item,
    };
    (list.as_array().into_iter().flatten().find(is_same)).unwrap_or(&Value::Null)
}
