//! The screen as text, and what has been printed to it.

use super::{Machine, Transcriber, address};
use crate::petscii::{self, Charset};

pub const COLUMNS: usize = 40;
pub const CELLS: usize = 25 * COLUMNS;
/// The bits of the VIC's memory register that place the characters.
const CHARACTER_BASE: u8 = 0x0e;
/// The second half of the character ROM. A program's own characters are read as upper case.
const LOWER_CASE_SET: u8 = 0x06;

impl Machine {
    /// The screen as Unicode text, without blanks at the ends of rows and without blank rows at the
    /// bottom. Every row ends in a newline. Reverse video is not shown.
    pub fn screen_text(&self) -> String {
        let rows = self.screen_rows();
        let used = rows
            .iter()
            .rposition(|row| !row.is_empty())
            .map_or(0, |last| last + 1);
        rows[..used].iter().flat_map(|row| [row, "\n"]).collect()
    }

    /// All 25 rows as Unicode text, without blanks at their ends.
    pub fn screen_rows(&self) -> Vec<String> {
        let charset = self.charset();
        let text = |row: &[u8]| {
            let characters = row
                .iter()
                .map(|&code| petscii::screen_code_to_char(code, charset));
            characters.collect::<String>().trim_end().to_owned()
        };
        self.screen_codes().chunks(COLUMNS).map(text).collect()
    }

    /// The 1,000 screen codes, from where the editor keeps the screen.
    pub fn screen_codes(&self) -> Vec<u8> {
        let start = usize::from(self.host.byte(address::SCREEN_PAGE)) << 8;
        let ram = self.ram();
        ram[start..]
            .iter()
            .chain(ram)
            .take(CELLS)
            .copied()
            .collect()
    }

    /// The colour number of each of the 1,000 cells.
    pub fn colours(&self) -> Vec<u8> {
        (0..CELLS).map(|cell| self.board().colour(cell)).collect()
    }

    /// Each byte that the screen editor has been given since the start, typed keys included, up to
    /// 4 MB.
    pub fn printed(&self) -> &[u8] {
        &self.host.printed
    }

    /// [`printed`](Self::printed) as Unicode text. A move of the cursor to another row starts a new
    /// line, a move to the right is a space, and other control codes are left out.
    pub fn transcript(&self) -> String {
        Transcriber::default().transcribe(self.printed(), Some(self.charset()))
    }

    pub(crate) fn charset(&self) -> Charset {
        match self.board().peek_io(address::VIC_MEMORY) & CHARACTER_BASE {
            LOWER_CASE_SET => Charset::Lower,
            _ => Charset::Upper,
        }
    }
}
