//! Where the parts of the menu are, and how they look.

use std::path::PathBuf;

use super::page::Item;
use super::view::View;
use crate::player::command::Command;
use crate::player::font;
use crate::player::picture::{Picture, Point, colour};
use crate::player::text::{shorten, width, wrap};

const MARGIN: usize = 12;
const TOP: usize = 4;
const PADDING: usize = 6;
const ROW: usize = font::HEIGHT;
/// The title's bar, and the hints' at the foot.
const BAR: usize = ROW + 2;
const GAP: usize = 3;
const SCROLL_BAR: usize = 2;
/// A text leaves at least this many rows to the items below it.
const FEWEST_ITEM_ROWS: usize = 5;
/// An item's letter, and the space after it.
const LETTER_COLUMNS: usize = 2;

pub enum Spot {
    Title,
    /// Among the items that show.
    Row(usize),
    Elsewhere,
    Outside,
}

#[derive(Default)]
pub struct Layout {
    width: usize,
    bottom: usize,
    text: Vec<String>,
    first_row: usize,
    /// How many items can show.
    pub rows: usize,
    /// The items have less room where there are previews.
    items_width: usize,
}

impl Layout {
    /// The border below stays free for notices.
    pub fn new(picture: &Picture, view: &View) -> Self {
        let page = &view.page;
        let (width, bottom) = (
            picture.points_across() - 2 * MARGIN,
            picture.height - picture.border(),
        );
        let all_rows = (bottom - TOP - 2 * BAR - GAP) / ROW;
        let for_items = page.items.len().min(FEWEST_ITEM_ROWS);
        let text = wrap(&page.text, columns(width), all_rows - for_items - 1, "");
        let text_rows = text.len() + usize::from(!text.is_empty());
        let has_previews = page.items.iter().any(|item| item.preview.is_some());
        Self {
            width,
            bottom,
            text,
            first_row: TOP + BAR + GAP + text_rows * ROW,
            rows: (all_rows - text_rows).max(1),
            items_width: width
                - if has_previews {
                    picture.points_across() / 2 + GAP
                } else {
                    0
                },
        }
    }

    pub fn spot(&self, Point { x, y }: Point) -> Spot {
        let row = y.checked_sub(self.first_row).map(|y| y / ROW);
        match row.filter(|&row| row < self.rows && x < MARGIN + self.items_width) {
            _ if !(MARGIN..MARGIN + self.width).contains(&x)
                || !(TOP..self.bottom).contains(&y) =>
            {
                Spot::Outside
            }
            Some(row) => Spot::Row(row),
            None if y < TOP + BAR => Spot::Title,
            None => Spot::Elsewhere,
        }
    }

    pub fn draw(
        &self,
        picture: &mut Picture,
        view: &View,
        pages: &[PathBuf],
        preview: Option<&Picture>,
    ) {
        picture.fill(
            Point { x: MARGIN, y: TOP },
            self.width,
            self.bottom - TOP,
            colour::BLACK,
        );
        let title = shorten(&view.page.title, columns(self.width) - LETTER_COLUMNS);
        self.draw_bar(picture, TOP, &format!("◂ {title}"), colour::WHITE);
        match view.search.as_str() {
            "" => self.draw_bar(picture, self.bottom - BAR, &hints(view), colour::LIGHT_GREY),
            search => self.draw_bar(
                picture,
                self.bottom - BAR,
                &format!("Find: {search}_"),
                colour::YELLOW,
            ),
        }
        for (row, text) in self.text.iter().enumerate() {
            picture.write(at(0, TOP + BAR + GAP + row * ROW), text, colour::LIGHT_GREY);
        }
        if let Some(percent) = view.page.progress {
            let whole = self.width - 2 * PADDING;
            picture.fill(at(0, self.first_row), whole, ROW / 2, colour::DARK_GREY);
            picture.fill(
                at(0, self.first_row),
                whole * percent / 100,
                ROW / 2,
                colour::LIGHT_GREEN,
            );
        }
        for (row, index) in (view.top..view.len()).take(self.rows).enumerate() {
            if let Some(item) = view.item(index) {
                self.draw_item(picture, view, item, row, pages);
            }
        }
        self.draw_scroll_bar(picture, view);
        if let Some(preview) = preview {
            picture.inset(
                Point {
                    x: MARGIN + self.items_width,
                    y: self.first_row,
                },
                preview,
            );
        }
    }

    fn draw_bar(&self, picture: &mut Picture, y: usize, text: &str, ink: u8) {
        picture.fill(Point { x: MARGIN, y }, self.width, BAR, colour::DARK_GREY);
        picture.write(at(0, y), &shorten(text, columns(self.width)), ink);
    }

    fn draw_item(
        &self,
        picture: &mut Picture,
        view: &View,
        item: &Item,
        row: usize,
        pages: &[PathBuf],
    ) {
        let y = self.first_row + row * ROW;
        let is_selected = view.top + row == view.selected && item.command.is_some();
        if is_selected {
            picture.fill(
                Point {
                    x: MARGIN,
                    y: y + 1,
                },
                self.items_width - 2 * SCROLL_BAR,
                ROW,
                colour::BLUE,
            );
        }
        let has_letters = view
            .page
            .items
            .first()
            .is_some_and(|item| item.letter.is_some());
        let indent = if has_letters { LETTER_COLUMNS } else { 0 };
        if let Some(letter) = item.letter {
            picture.write(at(0, y), &letter.to_string(), colour::YELLOW);
        }
        let mark = match &item.second_command {
            Some(Command::MarkPage(file)) => pages.iter().position(|page| page == file),
            _ => None,
        };
        let detail = mark.map_or(item.detail.clone(), |index| format!("page {}", index + 1));
        let room = columns(self.items_width) - indent;
        let detail = shorten(
            &detail,
            room.saturating_sub(width(&item.label) + 1).max(room / 2),
        );
        let label = shorten(
            &item.label,
            room - width(&detail) - usize::from(!detail.is_empty()),
        );
        picture.write(at(indent, y), &label, colour::WHITE);
        let ink = if is_selected || item.command.is_none() {
            colour::LIGHT_GREY
        } else {
            colour::GREY
        };
        picture.write(at(indent + room - width(&detail), y), &detail, ink);
    }

    fn draw_scroll_bar(&self, picture: &mut Picture, view: &View) {
        if view.len() > self.rows {
            let height = |items: usize| self.rows * ROW * items / view.len();
            let corner = Point {
                x: MARGIN + self.items_width - SCROLL_BAR - 1,
                y: self.first_row + height(view.top),
            };
            picture.fill(corner, SCROLL_BAR, height(self.rows).max(GAP), colour::GREY);
        }
    }
}

fn columns(width: usize) -> usize {
    (width - 2 * PADDING) / font::WIDTH
}

fn at(column: usize, y: usize) -> Point {
    Point {
        x: MARGIN + PADDING + column * font::WIDTH,
        y,
    }
}

fn hints(view: &View) -> String {
    let page = &view.page;
    let choosing = match page.items.iter().any(|item| item.command.is_some()) {
        true if page.is_searchable => "Type to find",
        true => "↑↓ and Enter, or a letter",
        false if page.items.is_empty() => "",
        false => "↑↓ scroll",
    };
    let hints = [choosing, page.hint, "Esc goes back"];
    Vec::from_iter(hints.into_iter().filter(|hint| !hint.is_empty())).join(" · ")
}
