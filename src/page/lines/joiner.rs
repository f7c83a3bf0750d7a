//! Giving each row of a column its part: to start a line, to go on with one, or neither.

use super::head::{Head, Heads};
use super::line::Line;
use super::piece::Piece;
use super::wrap::{Stance, Wrap};
use crate::listing::scan::{self, Row};
use crate::page::origin::Origin;

/// In heights of a capital: a row that is farther below another does not continue it.
const ADJACENT: f32 = 3.3;
/// In pitches: how far a row may be out of place, and how far the numbers may be out of line.
const ASTRAY: f32 = 1.4;
const RAGGED: f32 = 2.5;

/// How far below the first sure line number one is believed that has no clear statement.
const LEADING_UP: u16 = 100;

enum Role {
    Start(Head),
    Rest,
    /// Above the first number, where a line of the column before may end.
    Lead,
    /// A speck or a rule.
    Nothing,
    Stray,
}

#[derive(Clone)]
pub struct Lead {
    pub piece: Piece,
    pub indented: f32,
    /// Whether it is indented as only the later row of a line is.
    pub hangs: bool,
}

#[derive(Default)]
pub struct Joined {
    pub lead: Vec<Lead>,
    pub lines: Vec<Line>,
    pub left_out: Vec<Row>,
}

pub struct Joiner<'a> {
    joined: Joined,
    wrap: &'a Wrap,
    has_code: bool,
    is_spaced: bool,
    /// Of the last line, or at first of the first.
    stance: Stance,
    /// That of the first sure head.
    first_number: u16,
    /// The baseline of the last row that was used.
    above: f32,
    /// Rows that are left out only if more lines follow; otherwise the listing has just ended.
    strays: Vec<Row>,
}

impl<'a> Joiner<'a> {
    pub fn join(pieces: Vec<Piece>, heads: &Heads, wrap: &'a Wrap, origin: &Origin) -> Joined {
        let first = |(piece, head): (&Piece, &Option<Head>)| {
            head.as_ref()
                .map(|head| (Stance::of(piece, head), head.value))
        };
        let Some((stance, first_number)) = pieces.iter().zip(&heads.rows).find_map(first) else {
            return Joined::default();
        };
        let mut joiner = Self {
            joined: Joined::default(),
            wrap,
            has_code: heads.has_code,
            is_spaced: heads.are_spaced(),
            stance,
            first_number,
            above: f32::MIN,
            strays: Vec::new(),
        };
        for (piece, sure) in pieces.into_iter().zip(&heads.rows) {
            let role = match sure.clone().filter(|_| joiner.joined.lines.is_empty()) {
                Some(first) => Role::Start(first),
                None => joiner.role(&piece),
            };
            joiner.take(piece, role, origin);
        }
        joiner.finish()
    }

    fn role(&self, piece: &Piece) -> Role {
        let last = self.joined.lines.last();
        let is_speck = piece.is_slight() && !last.is_some_and(Line::is_full);
        if is_speck || piece.is_rule() && !last.is_some_and(Line::ends_quoted) {
            return Role::Nothing;
        }
        match (self.head(piece), last) {
            (Some(head), _) => Role::Start(head),
            _ if !piece.is_alike || piece.is_litter() => Role::Stray,
            (None, None) => Role::Lead,
            (None, Some(line)) if self.continues(piece, line) => Role::Rest,
            (None, Some(_)) => Role::Stray,
        }
    }

    fn head(&self, piece: &Piece) -> Option<Head> {
        // Where later rows start under the number, a search for damage would find one in any.
        let may_be_damaged =
            self.wrap.hangs || self.has_code || piece.start() < self.stance.number - 0.5;
        let head = match Head::at(&piece.cells, 0, self.has_code) {
            Some(head) if head.is_statement => head,
            plain => Head::despite_damage(&piece.cells)
                .filter(|_| may_be_damaged)
                .or(plain)?,
        };
        let is_print = piece.is_alike && !piece.is_litter() || head.is_statement;
        (is_print && self.starts_line(piece, &head)).then_some(head)
    }

    /// Whether a row that begins with a number is a new line, and not the rest of the last.
    fn starts_line(&self, piece: &Piece, head: &Head) -> bool {
        let start = Stance::of(piece, head).number;
        let Some(last) = self.joined.lines.last() else {
            let is_aligned = (start - self.stance.number).abs() < RAGGED;
            let leads_up = (1..=LEADING_UP).contains(&self.first_number.saturating_sub(head.value));
            return is_aligned
                && head.is_spaced()
                && (head.is_statement || self.wrap.hangs || leads_up);
        };
        let is_in_step = last.is_followed_by(head.value);
        if self.wrap.hangs {
            let is_outdented = self.wrap.indentation(self.stance, start) < -ASTRAY;
            return is_outdented || head.is_statement && head.is_spaced() && is_in_step;
        }
        let is_in_order = head.value > last.value || head.number.len() >= last.number.len();
        let has_nothing_to_continue = !last.is_full() && start < self.stance.text;
        head.is_spaced() == self.is_spaced
            && (is_in_step || head.is_statement && is_in_order || has_nothing_to_continue)
    }

    fn continues(&self, piece: &Piece, line: &Line) -> bool {
        let is_in_place = self.wrap.indentation(self.stance, piece.start()) > -ASTRAY;
        let is_wanted = self.wrap.hangs || line.may_go_on();
        let is_only_checksum = piece.cells.is_empty();
        piece.y - self.above < ADJACENT && (is_in_place && is_wanted || is_only_checksum)
    }

    fn take(&mut self, piece: Piece, role: Role, origin: &Origin) {
        let (y, indented) = (piece.y, self.wrap.indentation(self.stance, piece.start()));
        let Joined {
            lead,
            lines,
            left_out,
        } = &mut self.joined;
        match (role, lines.last_mut()) {
            (Role::Start(head), last) => {
                if let Some(last) = last.filter(|_| !self.strays.is_empty()) {
                    last.may_lack_a_row = true;
                }
                self.stance = Stance::of(&piece, &head);
                lines.push(Line::new(piece, &head, origin, self.wrap));
                left_out.append(&mut self.strays);
            }
            (Role::Rest, Some(line)) => line.append(piece, indented, self.wrap),
            (Role::Lead, _) => lead.push(Lead {
                piece,
                indented,
                hangs: self.wrap.hangs && indented > -ASTRAY,
            }),
            (Role::Stray, Some(_)) => {
                let row = piece.as_text();
                let is_near = piece.is_alike && !piece.is_litter() && y - self.above < ADJACENT;
                return match is_near && !row.text.starts_with("READY") {
                    true => left_out.push(row),
                    false => self.strays.push(row),
                };
            }
            // What is above a heading is no part of a line.
            (Role::Stray, None) => return lead.clear(),
            (Role::Nothing | Role::Rest, _) => return,
        }
        self.above = y;
    }

    fn finish(mut self) -> Joined {
        let Joined {
            lines, left_out, ..
        } = &mut self.joined;
        for mut line in std::mem::take(lines) {
            while let Some(next) = line.split_off_next() {
                lines.push(std::mem::replace(&mut line, next));
            }
            lines.push(line);
        }
        for line in lines.iter_mut() {
            line.cut_at_rule();
            line.drop_far_speck();
        }
        // A page's number and its running foot stand where one more line might.
        if let [.., before, last] = &lines[..]
            && !before.is_followed_by(last.value)
            && !scan::is_statement(&last.spelling())
        {
            left_out.push(Row {
                number: last.row,
                text: format!("{} {}", last.value, last.spelling()),
            });
            lines.pop();
        }
        self.joined
    }
}
