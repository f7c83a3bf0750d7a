//! What is written over the machine's picture: messages, badges and the key help.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::hotkey;
use super::keyboard::Layout;
use super::picture::{CELL, Picture, Point};

const BLACK: u8 = 0;
const WHITE: u8 = 1;
const YELLOW: u8 = 7;
const LIGHT_RED: u8 = 10;
const LIGHT_GREEN: u8 = 13;
const LIGHT_GREY: u8 = 15;

const PADDING: usize = 3;
const ROW_HEIGHT: usize = CELL + 1;
const MOST_MESSAGE_ROWS: usize = 6;
const SHORTEST_MESSAGE: Duration = Duration::from_millis(1500);
const READING_TIME_PER_CHARACTER: Duration = Duration::from_millis(50);

const HELP_COLUMNS: usize = 44;
/// Each half of a help row has a host key, and this far to its right what that does.
const HELP_KEY_COLUMNS: usize = 8;

const COMMON_KEYS: [(&str, &str); 8] = [
    ("Esc", "RUN/STOP"),
    ("PgUp", "RESTORE"),
    ("Tab", "Commodore"),
    ("Ctrl", "CTRL"),
    ("Home", "CLR/HOME"),
    ("Bksp", "INST/DEL"),
    ("Ctrl+1", "colours 1-8"),
    ("Tab+1", "colours 9-16"),
];
const TYPING_KEYS: [(&str, &str); 6] = [
    ("End", "£"),
    ("Insert", "INST"),
    ("^ PgDn", "↑"),
    ("_", "←"),
    ("F9", "pi"),
    ("F1-F8", "f1-f8"),
];
const POSITIONAL_KEYS: [(&str, &str); 6] = [
    ("- =", "+ -"),
    ("[ ]", "@ *"),
    ("; '", ": ;"),
    ("Insert", "£"),
    ("PgDn", "↑"),
    ("Caps", "SHIFT LOCK"),
];
const JOYSTICK_KEYS: [(&str, &str); 4] = [
    ("Arrows", "move"),
    ("Ctrl", "fire"),
    ("Keypad", "other port"),
    ("0 or 5", "its fire"),
];

#[derive(Default)]
pub struct Overlay {
    /// Each with the time when it goes.
    messages: VecDeque<(String, Instant)>,
    /// The Proofreader's verdict on the last line, and its colour.
    proof: Option<(String, u8)>,
}

impl Overlay {
    /// Shows `text` for as long as it takes to read.
    pub fn say(&mut self, text: impl Into<String>, now: Instant) {
        let text = text.into();
        let reading_time = READING_TIME_PER_CHARACTER * text.chars().count() as u32;
        if self.messages.len() == MOST_MESSAGE_ROWS {
            self.messages.pop_front();
        }
        self.messages
            .push_back((text, now + SHORTEST_MESSAGE + reading_time));
    }

    /// Shows the checksum of the line just entered, against the one typed before it, if any.
    pub fn show_proof(&mut self, line: u16, code: &str, printed: Option<&str>) {
        self.proof = Some(match printed {
            None => (format!("{code} {line}"), WHITE),
            Some(printed) if printed == code => (format!("{code} {line} matches"), LIGHT_GREEN),
            Some(printed) => (format!("{code} {line} should be {printed}"), LIGHT_RED),
        });
    }

    /// Draws in the border: the proof and `badge` at the top, the latest messages at the bottom.
    pub fn draw(&mut self, picture: &mut Picture, badge: Option<&str>, now: Instant) {
        if let Some((proof, colour)) = &self.proof {
            label(picture, 0, proof, *colour);
        }
        if let Some(badge) = badge {
            label(picture, picture.width - label_width(badge), badge, YELLOW);
        }
        self.messages.retain(|&(_, until)| now < until);
        let columns = (picture.width - 2 * PADDING) / CELL;
        let rows: Vec<String> = (self.messages.iter())
            .flat_map(|(text, _)| wrap(text, columns))
            .collect();
        let rows = &rows[rows.len().saturating_sub(MOST_MESSAGE_ROWS)..];
        if rows.is_empty() {
            return;
        }
        let height = rows.len() * ROW_HEIGHT + PADDING;
        let top = picture.height - height;
        picture.fill(Point { x: 0, y: top }, picture.width, height, BLACK);
        for (row, text) in rows.iter().enumerate() {
            let y = top + PADDING + row * ROW_HEIGHT;
            picture.write(Point { x: PADDING, y }, text, WHITE);
        }
    }
}

fn label_width(text: &str) -> usize {
    text.chars().count() * CELL + 2 * PADDING
}

fn label(picture: &mut Picture, x: usize, text: &str, colour: u8) {
    let height = ROW_HEIGHT + PADDING;
    picture.fill(Point { x, y: 0 }, label_width(text), height, BLACK);
    let (x, y) = (x + PADDING, PADDING);
    picture.write(Point { x, y }, text, colour);
}

/// Breaks `text` between words, and a word only when it is longer than a row.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let word: Vec<char> = word.chars().collect();
        match rows.last_mut() {
            Some(row) if row.chars().count() + word.len() < columns => {
                row.push(' ');
                row.extend(word);
            }
            _ => rows.extend(word.chunks(columns).map(String::from_iter)),
        }
    }
    rows
}

/// Covers the middle of the picture with the keys of `layout`.
pub fn draw_help(picture: &mut Picture, layout: Layout) {
    let sections = help_sections(layout);
    let rows: usize = sections.iter().map(|(_, keys)| keys.len() / 2 + 2).sum();
    let (width, height) = ((HELP_COLUMNS + 2) * CELL, (rows + 1) * ROW_HEIGHT);
    let (x, y) = ((picture.width - width) / 2, (picture.height - height) / 2);
    picture.fill(Point { x, y }, width, height, BLACK);
    let at = |column: usize, row: usize| Point {
        x: x + (column + 1) * CELL,
        y: y + (row + 1) * ROW_HEIGHT,
    };
    let mut top = 0;
    for (heading, keys) in sections {
        picture.write(at(0, top), &heading, YELLOW);
        for (index, (key, meaning)) in keys.iter().enumerate() {
            let (column, row) = (index % 2 * HELP_COLUMNS / 2, top + 1 + index / 2);
            picture.write(at(column, row), key, WHITE);
            picture.write(at(column + HELP_KEY_COLUMNS, row), meaning, LIGHT_GREY);
        }
        top += keys.len() / 2 + 2;
    }
}

/// A heading, and host keys with what they do.
type HelpSection = (String, Vec<(String, &'static str)>);

fn help_sections(layout: Layout) -> [HelpSection; 3] {
    let (heading, own_keys) = match layout {
        Layout::Typing => ("C64 keys, typing layout", TYPING_KEYS),
        Layout::Positional => ("C64 keys, positional layout", POSITIONAL_KEYS),
    };
    let (_, modifier) = hotkey::MODIFIER;
    let owned = |(key, meaning): (&str, &'static str)| (key.to_owned(), meaning);
    let c64_keys = COMMON_KEYS.into_iter().chain(own_keys).map(owned);
    let hotkeys = hotkey::LETTERS.map(|(key, _, words)| (format!("{modifier}+{key:?}"), words));
    [
        (heading.to_owned(), c64_keys.collect()),
        (
            format!("Joysticks, after {modifier}+J"),
            JOYSTICK_KEYS.map(owned).into(),
        ),
        ("Emulator".to_owned(), hotkeys.into()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLUE: u8 = 6;

    /// As low as an NTSC picture, the lower of the two.
    fn blank() -> Picture {
        Picture {
            width: 384,
            height: 247,
            pixels: vec![BLUE; 384 * 247],
        }
    }

    fn drawn(overlay: &mut Overlay, now: Instant) -> Picture {
        let mut picture = blank();
        overlay.draw(&mut picture, None, now);
        picture
    }

    #[test]
    fn a_message_shows_and_then_goes() {
        let (mut overlay, now) = (Overlay::default(), Instant::now());
        overlay.say("Saved", now);
        assert!(drawn(&mut overlay, now).pixels.contains(&WHITE));
        assert!(drawn(&mut overlay, now + Duration::from_secs(3)) == blank());
    }

    #[test]
    fn a_flood_of_odd_messages_leaves_the_top_of_the_picture_alone() {
        let (mut overlay, now) = (Overlay::default(), Instant::now());
        for _ in 0..100 {
            overlay.say("\u{1b}[31m日本 ".repeat(500), now);
        }
        let picture = drawn(&mut overlay, now);
        assert!(picture.pixels[..384 * 180].iter().all(|&c| c == BLUE));
    }

    #[test]
    fn words_stay_whole_unless_they_fill_a_row() {
        assert_eq!(
            wrap("kept in /a/long/path now", 8),
            ["kept in", "/a/long/", "path now"]
        );
    }

    #[test]
    fn a_wrong_checksum_shows_in_red() {
        let mut overlay = Overlay::default();
        for (printed, colour) in [("GB", LIGHT_GREEN), ("XX", LIGHT_RED)] {
            overlay.show_proof(10, "GB", Some(printed));
            assert!(drawn(&mut overlay, Instant::now()).pixels.contains(&colour));
        }
    }

    #[test]
    fn the_help_fits_its_columns_and_the_picture() {
        for layout in [Layout::Typing, Layout::Positional] {
            for (key, meaning) in help_sections(layout).into_iter().flat_map(|(_, keys)| keys) {
                assert!(key.chars().count() < HELP_KEY_COLUMNS, "{key}");
                assert!(HELP_KEY_COLUMNS + meaning.chars().count() < HELP_COLUMNS / 2);
            }
            let mut picture = blank();
            draw_help(&mut picture, layout);
            assert!(picture.pixels.contains(&YELLOW));
            assert!(picture.pixels.ends_with(&[BLUE; 384]));
        }
    }
}
