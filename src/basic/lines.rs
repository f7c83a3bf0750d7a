//! The program's chain of lines: searching it, and mending its links.

use super::address::PROGRAM_START;
use super::costs;
use super::error::{Error, Result, ensure};
use super::memory::{Memory, page};
use super::text::REACH;
use super::tokens::MAX_LINE_NUMBER;
use crate::board::Board;
use crate::program_text::{HEADER_LEN, Header, relinked_len, stored_len};

/// No more lines fit in memory. A longer chain is a loop.
const MAX_LINES: usize = 0x1_0000 / stored_len(0);

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub address: u16,
    pub link: u16,
    pub number: u16,
}

impl Line {
    /// The line at `address`, unless the program ends there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn at(board: &Board, address: u16) -> Option<Self> {
        let Header { link, number } = Header::parse(board.seen(address))?;
        Some(Self {
            address,
            link,
            number,
        })
    }
}

fn chain(board: &Board, start: u16) -> impl Iterator<Item = Line> {
    std::iter::successors(Line::at(board, start), |line| Line::at(board, line.link)).take(MAX_LINES)
}

/// One round of `LINGET`: `number` with another digit.
pub fn append_digit(number: u16, digit: u8) -> Result<u16> {
    ensure(number <= MAX_LINE_NUMBER / 10, Error::Syntax)?;
    Ok(number * 10 + u16::from(digit))
}

/// The outcome of a search for a line number.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The line, or the place where it would go.
    pub address: u16,
    pub found: bool,
    pub cycles: u32,
}

impl Search {
    /// The search passed `earlier` lines by their high bytes alone, and `near` more.
    fn after(earlier: usize, near: usize, address: u16, found: bool) -> Self {
        let passing =
            (earlier + near) as u32 * costs::SEARCH_LINE + near as u32 * costs::SEARCH_NEAR_LINE;
        Self {
            address,
            found,
            cycles: costs::SEARCH + passing,
        }
    }
}

/// `FNDLNC`: follows the links from the line at `start` to the first whose number is not lower.
pub fn search(board: &Board, start: u16, number: u16) -> Search {
    let (mut earlier, mut near, mut address) = (0, 0, start);
    for line in chain(board, start) {
        if line.number >= number {
            return Search::after(earlier, near, address, line.number == number);
        }
        match page(line.number) < page(number) {
            true => earlier += 1,
            false => near += 1,
        }
        address = line.link;
    }
    Search::after(earlier, near, address, false)
}

/// `LNKPRG`: points each line's link past the zero byte that ends it. Returns the address of the
/// program's end mark, and the cycles taken.
pub fn relink(board: &mut Board) -> (u16, u32) {
    let (mut address, mut cycles) = (board.word(PROGRAM_START), costs::RELINK);
    while Line::at(board, address).is_some() {
        let text = board.view(address.saturating_add(HEADER_LEN), REACH + 1);
        let length = relinked_len(&text).unwrap_or(text.len());
        let Some(next) = address.checked_add(stored_len(length) as u16) else {
            break;
        };
        board.store_slice(address, &next.to_le_bytes());
        cycles += costs::RELINK_LINE + length.saturating_sub(1) as u32 * costs::RELINK_CHARACTER;
        address = next;
    }
    (address, cycles)
}

/// The chain, remembered so that a jump takes the host no longer in a long program.
#[derive(Clone, Default)]
pub struct LineIndex {
    /// Empty until first needed.
    lines: Vec<Line>,
    /// Whether both addresses and numbers rise, as they do unless a program has POKEd them.
    orderly: bool,
}

impl LineIndex {
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Whether a search may have depended on the byte at `address`.
    pub fn depends_on(&self, address: u16) -> bool {
        let Some(last) = self.lines.last() else {
            return false;
        };
        let holds = |start: u16, length| address.wrapping_sub(start) < length;
        let before = &self.lines[..self.lines.partition_point(|line| line.address <= address)];
        !self.orderly
            || holds(last.link, 2)
            || before
                .last()
                .is_some_and(|line| holds(line.address, HEADER_LEN))
    }

    /// The same as [`search`].
    pub fn search(&mut self, board: &mut Board, start: u16, number: u16) -> Search {
        if self.lines.is_empty() {
            self.build(board);
        }
        let first = self.lines.binary_search_by_key(&start, |line| line.address);
        let (true, Ok(first)) = (self.orderly, first) else {
            return search(board, start, number);
        };
        let lines = &self.lines[first..];
        let earlier = lines.partition_point(|line| page(line.number) < page(number));
        let passed = lines.partition_point(|line| line.number < number);
        let address = lines[..passed].last().map_or(start, |line| line.link);
        let found = lines.get(passed).is_some_and(|line| line.number == number);
        Search::after(earlier, passed - earlier, address, found)
    }

    fn build(&mut self, board: &mut Board) {
        self.lines.extend(chain(board, board.word(PROGRAM_START)));
        self.orderly = self
            .lines
            .is_sorted_by(|a, b| a.address < b.address && a.number <= b.number);
        let headers = self.lines.iter().map(|line| (line.address, HEADER_LEN));
        for (start, length) in headers.chain(self.lines.last().map(|last| (last.link, 2))) {
            (0..length).for_each(|offset| board.watch(start.wrapping_add(offset)));
        }
    }
}
