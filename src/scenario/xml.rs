//! Keeps a user's text from becoming markup.

use crate::panel::printable;

/// One line of text, fit for an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "?")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
