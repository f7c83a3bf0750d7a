//! What is written in the border: a notice below the text, and labels above it.

use std::collections::VecDeque;
use std::time::Duration;

use super::picture::{Picture, Point, colour};
use super::{font, text};

const PADDING: usize = 3;
/// The rows of a notice may touch, since few letters reach the edge of their cell.
const ROW_HEIGHT: usize = font::HEIGHT - 1;
const SHORTEST_NOTICE: Duration = Duration::from_millis(1500);
const READING_TIME_PER_CHARACTER: Duration = Duration::from_millis(50);
const LONGEST_NOTICE: Duration = Duration::from_secs(10);
const LOG_LEN: usize = 50;

#[derive(Default)]
pub struct Overlay {
    /// With the time when it came.
    notice: Option<(String, Duration)>,
    /// The latest first.
    log: VecDeque<String>,
    /// For the top left corner, with its colour.
    label: Option<(String, u8)>,
}

impl Overlay {
    /// Shows `text` for as long as it takes to read, or until something else is said.
    pub fn say(&mut self, text: impl Into<String>, now: Duration) {
        self.notice = Some((text.into(), now));
    }

    /// The same for what the user may want to read again. Things of one moment show together.
    pub fn report(&mut self, text: String, now: Duration) {
        self.log.truncate(LOG_LEN - 1);
        self.log.push_front(text.clone());
        match &mut self.notice {
            Some((notice, since)) if *since == now => *notice += &format!(" · {text}"),
            _ => self.say(text, now),
        }
    }

    pub fn log(&self) -> impl Iterator<Item = &String> {
        self.log.iter()
    }

    /// Shows the checksum of the line just entered, against the one typed before it, if any.
    pub fn show_proof(&mut self, line: u16, code: &str, printed: Option<&str>) {
        self.label = Some(match printed {
            None => (format!("{code} {line}"), colour::WHITE),
            Some(printed) if printed == code => {
                (format!("{code} {line} matches"), colour::LIGHT_GREEN)
            }
            Some(printed) => (
                format!("{code} {line} should be {printed}"),
                colour::LIGHT_RED,
            ),
        });
    }

    pub fn hide_proof(&mut self) {
        self.label = None;
    }

    /// `hint` has the top left corner unless a proof does, and `badge` the top right.
    pub fn draw(
        &mut self,
        picture: &mut Picture,
        hint: Option<&str>,
        badge: Option<&str>,
        now: Duration,
    ) {
        match (&self.label, hint) {
            (Some((proof, colour)), _) => label(picture, 0, proof, *colour),
            (None, Some(hint)) => label(picture, 0, hint, colour::LIGHT_GREY),
            (None, None) => {}
        }
        if let Some(badge) = badge {
            label(
                picture,
                picture.points_across() - label_width(badge),
                badge,
                colour::YELLOW,
            );
        }
        self.notice
            .take_if(|(text, since)| now >= *since + reading_time(text));
        if let Some((text, _)) = &self.notice {
            draw_notice(picture, text);
        }
    }
}

/// In the bottom right corner.
pub fn draw_drive_light(picture: &mut Picture) {
    const SIZE: Point = Point { x: 10, y: 3 };
    let x = picture.points_across() - SIZE.x - 2 * PADDING;
    let y = picture.height - SIZE.y - 2 * PADDING;
    picture.fill(
        Point { x: x - 1, y: y - 1 },
        SIZE.x + 2,
        SIZE.y + 2,
        colour::BLACK,
    );
    picture.fill(Point { x, y }, SIZE.x, SIZE.y, colour::LIGHT_RED);
}

fn reading_time(text: &str) -> Duration {
    let time = READING_TIME_PER_CHARACTER.saturating_mul(text::width(text) as u32);
    (SHORTEST_NOTICE + time).min(LONGEST_NOTICE)
}

fn draw_notice(picture: &mut Picture, notice: &str) {
    let columns = (picture.points_across() - 2 * PADDING) / font::WIDTH;
    let most_rows = (picture.border() - 1) / ROW_HEIGHT;
    let rows = text::wrap(notice, columns, most_rows, " (F12, Messages)");
    let height = (rows.len() * ROW_HEIGHT + PADDING).min(picture.border());
    let top = picture.height - height;
    picture.fill(
        Point { x: 0, y: top },
        picture.points_across(),
        height,
        colour::BLACK,
    );
    for (row, text) in rows.iter().enumerate() {
        let y = top + row * ROW_HEIGHT;
        picture.write(Point { x: PADDING, y }, text, colour::WHITE);
    }
}

fn label_width(text: &str) -> usize {
    text::width(text) * font::WIDTH + 2 * PADDING
}

fn label(picture: &mut Picture, x: usize, text: &str, ink: u8) {
    picture.fill(
        Point { x, y: 0 },
        label_width(text),
        font::HEIGHT + 1,
        colour::BLACK,
    );
    picture.write(
        Point {
            x: x + PADDING,
            y: 0,
        },
        text,
        ink,
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Machine, Standard};

    const SECOND: Duration = Duration::from_secs(1);

    fn prompt(standard: Standard) -> Picture {
        Machine::with(standard, None).next_frame().into()
    }

    fn drawn(overlay: &mut Overlay, standard: Standard, now: Duration) -> Picture {
        let mut picture = prompt(standard);
        overlay.draw(&mut picture, None, None, now);
        picture
    }

    #[test]
    fn a_notice_replaces_the_last_and_then_goes() {
        let (mut both, mut second) = (Overlay::default(), Overlay::default());
        both.report("The first".into(), Duration::ZERO);
        both.report("Saved".into(), SECOND);
        second.say("Saved", SECOND);
        let shown = drawn(&mut both, Standard::Pal, SECOND);
        assert!(shown.pixels.contains(&colour::WHITE));
        assert!(shown == drawn(&mut second, Standard::Pal, SECOND));
        assert!(drawn(&mut both, Standard::Pal, 4 * SECOND) == prompt(Standard::Pal));
        assert_eq!(Vec::from_iter(both.log()), ["Saved", "The first"]);
    }

    #[test]
    fn a_flood_of_odd_notices_keeps_off_the_text() {
        for standard in [Standard::Pal, Standard::Ntsc] {
            let mut overlay = Overlay::default();
            for _ in 0..100 {
                overlay.report("\u{1b}[31m日本 ".repeat(500), SECOND);
            }
            let (before, after) = (prompt(standard), drawn(&mut overlay, standard, SECOND));
            let screen = before
                .pixels
                .iter()
                .rposition(|&pixel| pixel == colour::BLUE)
                .unwrap();
            assert_eq!(before.pixels[..=screen], after.pixels[..=screen]);
            assert!(before != after);
        }
    }

    #[test]
    fn a_wrong_checksum_shows_in_red() {
        let mut overlay = Overlay::default();
        for (printed, ink) in [("GB", colour::LIGHT_GREEN), ("XX", colour::LIGHT_RED)] {
            overlay.show_proof(10, "GB", Some(printed));
            assert!(
                drawn(&mut overlay, Standard::Pal, SECOND)
                    .pixels
                    .contains(&ink)
            );
        }
    }
}
