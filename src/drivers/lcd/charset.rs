//! From Unicode to the LCD's codes: the ROM where both common ROMs agree, then the eight custom
//! glyphs, then the plain letter.

use unicode_normalization::UnicodeNormalization;

use super::glyphs::dots_of;
use crate::panel::Frame;

pub const GLYPH_SLOTS: usize = 8;

/// Whether the LCD can show `letter` as itself, given a free slot.
#[cfg(test)]
pub fn can_show(letter: char) -> bool {
    in_rom(letter).is_some() || dots_of(letter).is_some()
}

/// How many custom glyphs `frame` asks for. Past eight, the last ones lose their accents.
#[cfg(test)]
pub fn glyphs_needed(frame: &Frame) -> usize {
    wanted_glyphs(frame).len()
}

/// The characters of `frame` that need a glyph, once each, in reading order.
pub fn wanted_glyphs(frame: &Frame) -> Vec<char> {
    let mut wanted = Vec::new();
    for letter in frame.lines.as_flattened().iter().copied().map(usual_form) {
        if in_rom(letter).is_none() && dots_of(letter).is_some() && !wanted.contains(&letter) {
            wanted.push(letter);
        }
    }
    wanted
}

/// The code that shows `letter` best, while the slots hold these glyphs.
pub fn code(letter: char, slots: &[Option<char>; GLYPH_SLOTS]) -> u8 {
    let letter = usual_form(letter);
    let slot = || slots.iter().position(|&held| held == Some(letter));
    in_rom(letter)
        .or_else(|| slot().map(|slot| slot as u8))
        .or_else(|| plain(letter).and_then(in_rom))
        .unwrap_or(b'?')
}

/// The Japanese ROM has `¥` and `→` where ASCII has `\` and `~`.
fn in_rom(letter: char) -> Option<u8> {
    matches!(letter, ' '..='[' | ']'..='}').then_some(letter as u8)
}

/// Characters that five dots by eight cannot tell from another.
fn usual_form(letter: char) -> char {
    match letter {
        'ş' => 'ș',
        'Ş' => 'Ș',
        'ţ' => 'ț',
        'Ţ' => 'Ț',
        '‘' | '’' => '\'',
        '‐'..='—' => '-',
        '\u{a0}' | '\u{202f}' => ' ',
        _ => letter,
    }
}

fn plain(letter: char) -> Option<char> {
    const UNDECOMPOSED: [(char, char); 9] = [
        ('▶', '>'),
        ('œ', 'o'),
        ('Œ', 'O'),
        ('ø', 'o'),
        ('Ø', 'O'),
        ('ł', 'l'),
        ('Ł', 'L'),
        ('đ', 'd'),
        ('Đ', 'D'),
    ];
    let listed = UNDECOMPOSED.iter().find(|pair| pair.0 == letter);
    // Only letters: without its stroke, `≠` would say the opposite.
    let base = || letter.nfd().next().filter(char::is_ascii_alphabetic);
    listed.map(|pair| pair.1).or_else(base)
}
