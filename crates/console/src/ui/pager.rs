//! Text too long for the LCD, turned by key and never by a timer.

use gridbox_sdk::host::Paragraph;
use gridbox_sdk::{Icon, Key, LCD_COLUMNS, Picture, Reply, Words};

const MORE: &str = "5>";
/// What the two lines hold, beside that mark.
const ROOM: [usize; 2] = [LCD_COLUMNS, LCD_COLUMNS - 1 - MORE.len()];

/// It is worded when it is shown, since the language may change.
type Text = Box<dyn Fn(&Words) -> Vec<Paragraph> + Send>;

pub struct Pager {
    text: Text,
    icon: &'static Icon,
    place: usize,
}

/// How the reader left the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turned {
    Past,
    Back,
}

impl Pager {
    /// `icon` goes beside the paragraphs that have none.
    pub fn new(
        icon: &'static Icon,
        text: impl Fn(&Words) -> Vec<Paragraph> + Send + 'static,
    ) -> Pager {
        let (text, place) = (Box::new(text), 0);
        Pager { text, icon, place }
    }

    /// The same text, whole.
    pub fn paragraphs(&self, words: &Words) -> Vec<String> {
        (self.text)(words).into_iter().map(|it| it.text).collect()
    }

    fn pages(&self, words: &Words) -> Vec<Picture> {
        let mut pages = Vec::new();
        for paragraph in (self.text)(words) {
            let page = |[first, second]: [String; 2]| {
                Picture::new(first, second).with_icon(paragraph.icon.unwrap_or(self.icon))
            };
            pages.extend(paged(&paragraph.text).into_iter().map(page));
        }
        pages
    }

    pub fn press(&mut self, key: Key, words: &Words) -> Reply<Turned> {
        let count = self.pages(words).len();
        match key {
            Key::Five | Key::Six | Key::Eight if self.place + 1 < count => self.place += 1,
            Key::Five | Key::Six | Key::Eight | Key::Hash => return Reply::Chose(Turned::Past),
            Key::Two | Key::Four if self.place > 0 => self.place -= 1,
            Key::Two | Key::Four | Key::Star => return Reply::Chose(Turned::Back),
            _ => return Reply::Unused,
        }
        Reply::Done
    }

    pub fn draw(&self, words: &Words) -> Picture {
        let mut read = self.pages(words).into_iter().take(self.place + 1);
        with_more(read.next_back().unwrap_or_default())
    }
}

/// Shows that `5` turns the page, at the bottom right.
pub fn with_more(page: Picture) -> Picture {
    page.with_extra(1, MORE)
}

/// A sentence or a written line starts a page, unless it fits whole under the one before.
fn paged(text: &str) -> Vec<[String; 2]> {
    let mut lines: Vec<String> = Vec::new();
    for sentence in text.lines().flat_map(|line| line.split_inclusive(". ")) {
        let mut rest = sentence.trim();
        if lines.len() % 2 == 1 && rest.chars().count() > ROOM[1] {
            lines.push(String::new());
        }
        while !rest.is_empty() {
            let cut = rest.char_indices().nth(ROOM[lines.len() % 2]);
            // A word that is longer than a line goes on in the next.
            let end = cut.map_or(rest.len(), |(at, letter)| {
                rest[..at + letter.len_utf8()].rfind(' ').unwrap_or(at)
            });
            lines.push(rest[..end].trim_end().into());
            rest = rest[end..].trim_start();
        }
    }
    let page = |two: &[String]| [two[0].clone(), two.get(1).cloned().unwrap_or_default()];
    lines.chunks(2).map(page).collect()
}

#[cfg(test)]
mod tests {
    use gridbox_panel::BUILT_IN_LANGUAGES;

    use super::*;

    #[test]
    fn lines_break_between_words_and_count_letters_not_bytes() {
        assert_eq!(
            paged("Câștigă cine așa face\nok. Yes. No. A longer sentence."),
            [
                ["Câștigă cine așa", "face"],
                ["ok.", "Yes."],
                ["No.", ""],
                ["A longer", "sentence."]
            ]
        );
    }

    #[test]
    fn no_letter_of_a_long_word_is_lost() {
        assert_eq!(
            paged("Spielfeldbegrenzung ok"),
            [["Spielfeldbegrenz", "ung ok"]]
        );
    }

    #[test]
    fn the_mark_never_lands_inside_a_built_in_sentence() {
        let catalog = crate::catalog();
        let english = catalog.template("en", "");
        let groups = english.split("\n\n## ");
        let ids = groups.filter(|group| group.starts_with("Shown on the LCD a page at a time"));
        let ids = ids
            .flat_map(str::lines)
            .filter_map(|it| it.split_once(" ="));
        let ids = Vec::from_iter(ids.map(|it| it.0).filter(|&id| id != "name-accents"));
        assert!(ids.len() > 30, "{ids:?}");
        let mut split = Vec::new();
        for words in BUILT_IN_LANGUAGES.map(|code| catalog.words([code])) {
            for id in &ids {
                let text = words.with(id, &[("align", &5), ("target", &500)]);
                let sentences = text.lines().flat_map(|line| line.split_inclusive(". "));
                split.extend(sentences.filter(|it| paged(it).len() > 1).map(String::from));
            }
        }
        assert_eq!(split, [""; 0]);
    }
}
