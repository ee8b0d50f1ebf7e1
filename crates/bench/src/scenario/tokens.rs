//! One line as words and quoted texts, the way people and their editors write them.

use std::collections::VecDeque;
use std::time::Duration;

use gridbox_config::duration;
use gridbox_drivers::lcd::usual_form;
use gridbox_panel::{Key, fold, nearest};
use unicode_normalization::UnicodeNormalization;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»'];
pub const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚'];

/// A value, or what is wrong with it.
pub type Parsed<T> = Result<T, String>;

struct Word {
    text: String,
    quoted: bool,
}

/// The words of a line that have not been read yet.
pub struct Tokens(VecDeque<Word>);

impl Tokens {
    pub fn split(line: &str) -> Parsed<Tokens> {
        let mut words = VecDeque::new();
        let mut rest = line.trim();
        while !rest.is_empty() {
            let (word, after) = next_word(rest)?;
            words.push_back(word);
            rest = after.trim_start();
        }
        Ok(Tokens(words))
    }

    /// Takes the words of `phrase` if they come next, in any letter case.
    pub fn take(&mut self, phrase: &str) -> bool {
        let count = phrase.split(' ').count();
        let found = self.start(count) == phrase;
        if found {
            self.0.drain(..count.min(self.0.len()));
        }
        found
    }

    /// Up to `count` words, as far as the first quote, in lower case.
    pub fn start(&self, count: usize) -> String {
        let bare = self.0.iter().take(count).take_while(|word| !word.quoted);
        let words: Vec<String> = bare.map(|word| fold(&word.text)).collect();
        words.join(" ")
    }

    pub fn word(&mut self) -> Parsed<String> {
        let word = self.0.pop_front().map(|word| word.text);
        word.ok_or_else(|| "the line ends too soon".into())
    }

    pub fn rest(&mut self) -> Vec<String> {
        self.0.drain(..).map(|word| word.text).collect()
    }

    pub fn quoted(&mut self) -> Parsed<String> {
        match self.0.pop_front() {
            Some(Word { text, quoted: true }) => Ok(text),
            Some(Word { text, .. }) if self.0.iter().any(|word| word.quoted) => {
                Err(format!("`{text}` is not needed before the text"))
            }
            _ => Err("the text must be in quotes".into()),
        }
    }

    /// A quoted text, in the one form that the LCD has for letters that look alike.
    pub fn lcd_text(&mut self) -> Parsed<String> {
        let plain = |letter: char| match letter {
            space if space.is_whitespace() => ' ',
            letter => usual_form(letter),
        };
        Ok(self.quoted()?.nfc().map(plain).collect())
    }

    /// A quoted text in which `\n`, `\r`, `\t` and `\\` mean what they do in a sketch.
    pub fn serial_text(&mut self) -> Parsed<String> {
        let plain =
            |piece: &str| (piece.replace("\\n", "\n").replace("\\r", "\r")).replace("\\t", "\t");
        Ok(Vec::from_iter(self.quoted()?.split("\\\\").map(plain)).join("\\"))
    }

    /// One text, or several with `or` between them.
    pub fn texts(&mut self, read: fn(&mut Tokens) -> Parsed<String>) -> Parsed<Vec<String>> {
        let mut texts = vec![read(self)?];
        while self.take("or") {
            texts.push(read(self)?);
        }
        Ok(texts)
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let typed = self.word()?;
        let find = |word: &str| choices.iter().find(|(name, _)| *name == fold(word));
        find(&typed).map(|&(_, value)| value).ok_or_else(|| {
            if let Some((name, _)) = self.0.iter().find_map(|word| find(&word.text)) {
                return format!("`{typed}` is not needed before `{name}`");
            }
            let closest = nearest(&typed, choices.iter().map(|(name, _)| *name));
            let closest = closest.unwrap_or_default();
            format!("`{typed}` is not a choice here (the nearest is `{closest}`)")
        })
    }

    pub fn number(&mut self, lowest: u64, highest: u64) -> Parsed<u64> {
        let typed = self.word()?;
        let number = typed.parse().ok();
        number
            .filter(|number| (lowest..=highest).contains(number))
            .ok_or_else(|| format!("`{typed}` is not a number from {lowest} to {highest}"))
    }

    pub fn time(&mut self) -> Parsed<Duration> {
        let mut typed = self.word()?;
        let next = self.start(1);
        if next.starts_with(char::is_alphabetic) && next != "for" && next != "within" {
            typed = format!("{typed} {}", self.word()?);
        }
        duration(&typed)
    }

    /// All the rest: `5 6 #`, `56#` and `5, 6, #` are the same.
    pub fn keys(&mut self) -> Parsed<Vec<Key>> {
        let words = self.rest();
        // In `press 5 # add`, the remark would otherwise be four more keys.
        let is_prose = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        if let Some([_, word]) = words.windows(2).find(|w| w[0] == "#" && is_prose(&w[1])) {
            return Err(format!(
                "`#` is a key here, so `{word}` is no comment (give it a line of its own)"
            ));
        }
        let symbols = (words.iter()).flat_map(|word| word.chars().map(move |it| (word, it)));
        let keys = symbols
            .filter(|&(_, symbol)| symbol != ',' && !symbol.is_whitespace())
            .map(|(word, symbol)| {
                Key::from_symbol(symbol).ok_or_else(|| {
                    let typed = if is_prose(word) {
                        word.clone()
                    } else {
                        symbol.into()
                    };
                    format!("`{typed}` is not a key (0 to 9, A to D, * or #)")
                })
            })
            .collect::<Parsed<Vec<Key>>>()?;
        if keys.is_empty() {
            return Err("no key is named".into());
        }
        Ok(keys)
    }

    pub fn end(&self) -> Parsed<()> {
        match self.0.front() {
            None => Ok(()),
            Some(word) if word.text.starts_with('#') => {
                Err("a comment needs a line of its own".into())
            }
            Some(word) => Err(format!("`{}` is not expected here", word.text)),
        }
    }
}

/// A quote closes only at the end of a word, so that a text may hold an apostrophe.
fn next_word(line: &str) -> Parsed<(Word, &str)> {
    let opened = [DOUBLE_QUOTES, SINGLE_QUOTES]
        .into_iter()
        .find_map(|marks| Some((marks, line.strip_prefix(marks)?)));
    let Some((marks, inner)) = opened else {
        let (text, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // `--hand="4:6 6:1"` is an option and its value.
        let is_option = text.starts_with("--") && text.contains('=');
        let (text, rest) = line
            .split_once('=')
            .filter(|_| is_option)
            .unwrap_or((text, rest));
        let (text, quoted) = (text.to_owned(), false);
        return Ok((Word { text, quoted }, rest));
    };
    let (text, rest) = inner
        .match_indices(marks)
        .map(|(at, mark)| (&inner[..at], &inner[at + mark.len()..]))
        .find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
        .ok_or("a quote is never closed")?;
    // French puts spaces inside its quotes.
    let is_french = line.starts_with('«');
    let text = if is_french { text.trim() } else { text }.to_owned();
    Ok((Word { text, quoted: true }, rest))
}
