//! Which step was meant by a line that is none.

use strsim::jaro_winkler;

use super::grammar::{FORMS, Form};

/// Below this likeness, two words have nothing to do with each other.
const ALIKE: f64 = 0.8;
const FILLERS: [&str; 8] = ["the", "a", "an", "that", "to", "is", "for", "of"];
/// A word of the language, and what people write for it.
const SYNONYMS: [(&str, &str); 16] = [
    ("press", "tap type push click key enter hit"),
    ("wait", "sleep delay pause"),
    ("expect", "check assert verify see test ensure"),
    ("lcd", "screen display text"),
    ("lit", "count leds"),
    ("restart", "reset reboot"),
    ("send", "write input"),
    ("unplug", "disconnect remove pull"),
    ("plug", "connect reconnect replug"),
    ("power", "turn switch"),
    ("cut", "cycle loss failure"),
    ("sound", "buzzer beep tone"),
    ("scramble", "garble corrupt"),
    ("show", "print"),
    ("clear", "forget flush"),
    ("repeat", "loop"),
];

/// `typed` holds the line's words up to its first quote, in lower case. Their order does not count.
pub fn meant(typed: &str) -> Option<&'static Form> {
    let own = |word| {
        let synonym = SYNONYMS
            .iter()
            .find(|(_, all)| all.split(' ').any(|it| it == word));
        synonym.map_or(word, |&(own, _)| own)
    };
    let words = typed
        .split([' ', '-', '_', ':', '(', '.'])
        .filter(|it| !FILLERS.contains(it));
    let words = Vec::from_iter(words.map(own));
    // Each word of a name counts for it if it was typed, and against it if not.
    let score = |form: &Form| {
        let likeness = |wanted: &str| {
            words
                .iter()
                .map(|it| jaro_winkler(it, wanted))
                .fold(0.0, f64::max)
        };
        let worth = |likeness: f64| if likeness < ALIKE { -0.4 } else { likeness };
        let joined = worth(likeness(&form.name.replace(' ', "")));
        let apart: f64 = form.name.split(' ').map(likeness).map(worth).sum();
        // `powercut` is a whole name, and `expect` only the start of many.
        if joined > 0.96 {
            apart.max(joined)
        } else {
            apart
        }
    };
    // `power off` is two thirds of `hide power off`, and means something else.
    let forms = (FORMS.iter()).filter(|it| !it.name.starts_with("hide") || words.contains(&"hide"));
    let scored = forms.map(|form| (form, score(form)));
    let best = scored
        .filter(|&(_, score)| score > 0.0)
        .min_by(|a, b| b.1.total_cmp(&a.1));
    best.map(|(form, _)| form)
}
