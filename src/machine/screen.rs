//! The screen as text, and what has been printed to it.

use super::{Machine, Transcriber, address};
use crate::model::Family;
use crate::petscii::{self, Charset};

/// The bits that choose the characters, in the VIC's register or the PET's VIA.
const CHARACTER_BASE: u8 = 0x0e;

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

    /// All rows as Unicode text, without blanks at their ends.
    pub fn screen_rows(&self) -> Vec<String> {
        let charset = self.charset();
        let text = |row: &[u8]| {
            let characters = row
                .iter()
                .map(|&code| petscii::screen_code_to_char(code, charset));
            characters.collect::<String>().trim_end().to_owned()
        };
        self.screen_codes()
            .chunks(self.model().columns().into())
            .map(text)
            .collect()
    }

    /// The screen code of each cell, from where the editor keeps the screen.
    pub fn screen_codes(&self) -> Vec<u8> {
        let start = self.screen_start();
        let ram = self.ram();
        ram[start..]
            .iter()
            .chain(ram)
            .take(address::screen(self.model()).len())
            .copied()
            .collect()
    }

    /// The colour number of each cell. A PET has none.
    pub fn colours(&self) -> Vec<u8> {
        let first = match self.family() {
            Family::C64 => 0,
            // Its colour RAM has room for two screens.
            Family::Vic20 => self.screen_start(),
            Family::Pet => return Vec::new(),
        };
        let cells = (first..).take(address::screen(self.model()).len());
        cells.map(|cell| self.board().colour(cell)).collect()
    }

    fn screen_start(&self) -> usize {
        match self.family() {
            Family::C64 | Family::Vic20 => usize::from(self.host.byte(address::SCREEN_PAGE)) << 8,
            Family::Pet => address::screen(self.model()).start.into(),
        }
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

    /// A program's own characters are read as upper case.
    pub(crate) fn charset(&self) -> Charset {
        let second_half_of_the_rom = match self.family() {
            Family::C64 => 0x06,
            Family::Vic20 => 0x02,
            Family::Pet => 0x0e,
        };
        let register = self.board().peek_io(self.at(address::VIC_MEMORY));
        match register & CHARACTER_BASE == second_half_of_the_rom {
            true => Charset::Lower,
            false => Charset::Upper,
        }
    }
}
