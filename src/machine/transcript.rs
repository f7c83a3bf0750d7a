//! Printed PETSCII as lines of Unicode text.

use crate::petscii::control::{
    CLEAR, DOWN, HOME, LOWER_CASE, RETURN, RIGHT, SHIFTED_RETURN, UP, UPPER_CASE,
};
use crate::petscii::{self, Charset};

/// Turns a stream into text, a piece at a time.
pub struct Transcriber {
    charset: Charset,
    line_is_empty: bool,
}

impl Default for Transcriber {
    fn default() -> Self {
        Self {
            charset: Charset::Upper,
            line_is_empty: true,
        }
    }
}

impl Transcriber {
    /// `showing` is the character set on the screen afterwards, which a POKE may have chosen.
    pub fn transcribe(&mut self, codes: &[u8], showing: Option<Charset>) -> String {
        if !codes.contains(&LOWER_CASE) && !codes.contains(&UPPER_CASE) {
            self.charset = showing.unwrap_or(self.charset);
        }
        codes.iter().filter_map(|&code| self.take(code)).collect()
    }

    /// The newline that the text still lacks, if any.
    #[cfg(any(test, feature = "cli"))]
    pub fn finish(&mut self) -> String {
        self.transcribe(&[HOME], None)
    }

    fn take(&mut self, code: u8) -> Option<char> {
        let character = match code {
            RETURN | SHIFTED_RETURN => '\n',
            // What is printed somewhere else on the screen gets a line of its own.
            CLEAR | HOME | UP | DOWN if !self.line_is_empty => '\n',
            RIGHT => ' ',
            LOWER_CASE | UPPER_CASE => {
                self.charset = if code == LOWER_CASE {
                    Charset::Lower
                } else {
                    Charset::Upper
                };
                return None;
            }
            _ => petscii::to_char(code, self.charset)?,
        };
        self.line_is_empty = character == '\n';
        Some(character)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::petscii::control::RED;

    #[test]
    fn moving_the_cursor_starts_one_new_line_and_colours_are_dropped() {
        let codes = [
            CLEAR, b'A', RIGHT, RED, b'B', HOME, DOWN, DOWN, b'C', RETURN, RETURN,
        ];
        assert_eq!(
            Transcriber::default().transcribe(&codes, None),
            "A B\nC\n\n"
        );
    }

    #[test]
    fn the_character_set_carries_over_from_piece_to_piece() {
        let mut transcriber = Transcriber::default();
        assert_eq!(
            transcriber.transcribe(&[0xC1, LOWER_CASE, 0xC1], Some(Charset::Lower)),
            "♠A"
        );
        assert_eq!(transcriber.transcribe(b"A", None), "a");
        assert_eq!(transcriber.transcribe(b"A", Some(Charset::Upper)), "A");
        assert_eq!(transcriber.finish(), "\n");
    }
}
