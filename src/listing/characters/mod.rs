//! Characters as files, typesetters and scanners leave them.

mod charset;
mod likeness;
mod typography;

pub use charset::Encoding;
pub use likeness::{digit_like, edit_distance, number_like};
pub use typography::{is_typeset, plain_characters, simplify};

/// Marks the character before it as underlined, which in print means SHIFT.
pub const UNDERLINE: char = '\u{332}';
/// Marks the character before it as overlined, which in print means the Commodore key.
pub const OVERLINE: char = '\u{305}';

/// `text` with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_directional = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c.is_control() || is_directional(c) {
                '?'
            } else {
                c
            }
        })
        .collect()
}
