//! The text of a saved web page, or of hOCR. Old pages leave `<` bare in listings, so `IF A<B THEN` must
//! come through, where a strict parser would see a tag.

use super::row::{Row, Rows};
use crate::listing::characters::UNDERLINE;
use crate::listing::limits::MAX_ROWS;

const BLOCKS: &str = "address article aside blockquote body br caption center dd div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html li listing main nav ol p pre section table tbody textarea thead title tr tt ul xmp";
const CELLS: &str = "td th";
const CAPITALIZED_INLINE: &str = "a b big code em font i img link meta nobr small span strong u";
const PREFORMATTED: &str = "listing pre textarea xmp";
const HIDDEN: &str = "script style svg template";
/// The classes with which hOCR, the output of OCR programs, marks a row and a word.
const HOCR_ROWS: [&str; 5] = [
    "ocr_line",
    "ocrx_line",
    "ocr_header",
    "ocr_caption",
    "ocr_textfloat",
];
const HOCR_WORD: &str = "ocrx_word";
const LONGEST_TAG: usize = 4096;

fn is_one_of(names: &str, name: &str) -> bool {
    names
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_html(text: &str) -> bool {
    let start = text.trim_start();
    let is_markup = |row: &str| {
        let row = row.trim();
        let tag = row
            .rfind('<')
            .and_then(|at| Tag::parse(&row[at..]).filter(|tag| at + tag.length == row.len()));
        let is_numbered = row.starts_with(|c: char| c.is_ascii_digit());
        tag.is_some_and(|tag| {
            is_one_of("br", tag.name) || tag.closes && !is_numbered && is_one_of(BLOCKS, tag.name)
        })
    };
    start.starts_with("<!")
        || start.starts_with("<?")
        || Tag::parse(start).is_some()
        || text.contains('>') && text.lines().any(is_markup)
}

struct Tag<'a> {
    name: &'a str,
    attributes: &'a str,
    closes: bool,
    length: usize,
}

impl<'a> Tag<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let inside = text.strip_prefix('<')?;
        let end = inside
            .bytes()
            .take(LONGEST_TAG)
            .position(|byte| matches!(byte, b'<' | b'>'))?;
        let (inside, after) = inside.split_at(end);
        let closes = inside.starts_with('/');
        let inside = inside.trim_matches('/');
        let (name, attributes) = inside
            .split_once(char::is_whitespace)
            .unwrap_or((inside, ""));
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-:".contains(c))
        };
        let is_known = [BLOCKS, CELLS, CAPITALIZED_INLINE, HIDDEN]
            .iter()
            .any(|names| is_one_of(names, name))
            || name.starts_with(|c: char| c.is_ascii_lowercase()) && (name.len() > 2 || closes);
        let first_attribute = attributes.split('=').next().unwrap_or_default().trim();
        let has_attributes = is_word(first_attribute) && attributes.contains('=')
            || attributes.contains("=\"") && name.len() > 2;
        let is_tag = after.starts_with('>')
            && is_word(name)
            && is_known
            && (attributes.trim().is_empty() || has_attributes);
        is_tag.then_some(Self {
            name,
            attributes,
            closes,
            length: end + 2,
        })
    }
}

#[derive(Default)]
struct Page {
    rows: Rows,
    /// The rows of the source since the last block tag.
    block: Vec<Row>,
    /// Whether tags mark the words, so that spaces in the source mean nothing.
    has_words: bool,
    follows_break: bool,
    preformatted: bool,
    underlined: bool,
}

impl Page {
    fn add_text(&mut self, text: &str, first_row: usize) {
        for (number, piece) in (first_row..).zip(text.split('\n')) {
            let piece = if self.has_words { piece.trim() } else { piece };
            let piece = if self.underlined {
                underline(piece)
            } else {
                piece.to_owned()
            };
            let is_full = self.block.len() > MAX_ROWS;
            match self.block.last_mut() {
                Some(row) if number == first_row || self.has_words => row.text += &piece,
                Some(row) if row.text.is_empty() && piece.is_empty() => row.number = number,
                _ if is_full => self.rows.push(number, &piece),
                _ => self.block.push(Row {
                    number,
                    text: piece,
                }),
            }
        }
    }

    /// Where `<br>` marks the rows, those of the source mean nothing. Elsewhere they are kept,
    /// since a style sheet may have asked for that.
    fn end_block(&mut self, is_break: bool) {
        if !self.preformatted && (is_break || self.follows_break) {
            self.block.retain(|row| !row.text.trim().is_empty());
            let pieces: Vec<_> = self.block.iter().map(|row| row.text.trim_ascii()).collect();
            if let Some(first) = self.block.first() {
                self.rows.push(first.number, &pieces.join(" "));
            }
            self.block.clear();
        }
        for row in self.block.drain(..) {
            self.rows.push(row.number, &row.text);
        }
        self.follows_break = is_break;
    }

    fn add_tag(&mut self, tag: &Tag, row: usize) {
        if is_one_of("u", tag.name) {
            self.underlined = !tag.closes;
        } else if HOCR_ROWS.iter().any(|class| tag.attributes.contains(class)) && tag.name != "meta"
        {
            self.end_block(true);
        } else if tag.attributes.contains(HOCR_WORD) && tag.name != "meta" {
            self.has_words = true;
            self.block
                .last_mut()
                .into_iter()
                .for_each(|row| row.text.push(' '));
        } else if is_one_of(CELLS, tag.name) && tag.closes {
            self.add_text(" ", row);
        } else if is_one_of(BLOCKS, tag.name) {
            self.end_block(is_one_of("br", tag.name));
            self.underlined = false;
            if is_one_of(PREFORMATTED, tag.name) {
                self.preformatted = !tag.closes;
            }
        }
    }
}

fn underline(text: &str) -> String {
    html_escape::decode_html_entities(text)
        .chars()
        .flat_map(|c| [c, UNDERLINE])
        .collect()
}

/// The length of `text` up to and including `end` and the `>` that follows, in either case.
fn length_through(text: &str, end: &str) -> usize {
    let found = text
        .as_bytes()
        .windows(end.len())
        .position(|part| part.eq_ignore_ascii_case(end.as_bytes()));
    found
        .and_then(|at| Some(at + text[at..].find('>')? + 1))
        .unwrap_or(text.len())
}

pub fn rows(html: &str) -> Rows {
    let mut page = Page::default();
    let (mut rest, mut row) = (html, 1);
    while !rest.is_empty() {
        let length = match Tag::parse(rest) {
            Some(tag) if !tag.closes && is_one_of(HIDDEN, tag.name) => {
                length_through(rest, &format!("</{}", tag.name))
            }
            Some(tag) => {
                page.add_tag(&tag, row);
                tag.length
            }
            None if rest.starts_with("<!--") => length_through(rest, "-->"),
            None if page.rows.filled == 0 && (rest.starts_with("<!") || rest.starts_with("<?")) => {
                length_through(rest, ">")
            }
            None => {
                let length = rest
                    .bytes()
                    .skip(1)
                    .position(|byte| byte == b'<')
                    .map_or(rest.len(), |at| at + 1);
                page.add_text(&rest[..length], row);
                length
            }
        };
        row += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    page.end_block(false);
    page.rows
}
