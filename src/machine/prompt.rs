//! Typing a program in at the prompt, checksums and all.

use super::{Machine, address};
use crate::listing;

/// BASIC's input buffer holds this many bytes.
const INPUT_BUFFER_LEN: usize = 89;

/// A program line that has been entered, with its New Proofreader code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnteredLine {
    pub number: u16,
    pub code: String,
    /// The code that was typed in front of it.
    pub printed_code: Option<String>,
}

/// What has happened to the program in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// A line was entered or deleted, which left this `.prg`.
    Changed(Vec<u8>),
    Saved,
}

#[derive(Default)]
pub struct Typing {
    entered_line: Option<EnteredLine>,
    /// Whether BASIC is storing a line.
    pub storing: bool,
    edit: Option<Edit>,
    /// Whether the editor had no key to take when it last looked.
    pub editor_is_idle: bool,
}

impl Machine {
    /// The BASIC program in memory, as the `.prg` file that `SAVE` would write.
    pub fn basic_program(&self) -> Vec<u8> {
        let start = self.host.word(address::PROGRAM_START);
        let end = self.host.word(address::PROGRAM_END);
        let text = self.ram().get(start.into()..end.into()).unwrap_or_default();
        [&start.to_le_bytes(), text].concat()
    }

    #[cfg(feature = "player")]
    pub(crate) fn take_entered_line(&mut self) -> Option<EnteredLine> {
        self.typing.entered_line.take()
    }

    /// The last thing that has happened to the program since the last call.
    #[cfg(feature = "player")]
    pub(crate) fn take_edit(&mut self) -> Option<Edit> {
        self.typing.edit.take()
    }

    pub(super) fn prompt_is_back(&mut self) {
        if std::mem::take(&mut self.typing.storing) {
            self.typing.edit = Some(Edit::Changed(self.basic_program()));
        }
        let stored: Vec<_> = self
            .drives()
            .filter_map(|drive| drive.take_stored())
            .collect();
        if stored.iter().any(|file| *file == self.basic_program()) {
            self.typing.edit = Some(Edit::Saved);
        }
    }

    /// Takes a checksum off the front of the line in the input buffer, before BASIC sees it.
    pub(super) fn line_is_entered(&mut self) {
        let buffer = &self.ram()[usize::from(address::INPUT_BUFFER)..][..INPUT_BUFFER_LEN];
        let typed: Vec<u8> = buffer
            .iter()
            .copied()
            .take_while(|&byte| byte != 0)
            .collect();
        let (printed_code, line) = match listing::split_checksum(&typed) {
            Some((code, line)) => (Some(code), line),
            None => (None, &typed[..]),
        };
        let (Some(number), Some(code)) = (line_number(line), listing::proofread(line)) else {
            return;
        };
        if let Some(printed) = printed_code {
            self.store(address::INPUT_BUFFER, &[line, &[0]].concat());
            if printed != code {
                let message = format!("line {number} gives checksum {code}, not {printed}");
                self.host.notice(message);
            }
        }
        self.typing.storing = true;
        self.typing.entered_line = Some(EnteredLine {
            number,
            code,
            printed_code: printed_code.map(str::to_owned),
        });
    }
}

fn line_number(line: &[u8]) -> Option<u16> {
    let digits = line.iter().filter(|&&byte| byte != b' ');
    let digits = digits.take_while(|byte| byte.is_ascii_digit());
    digits
        .map(|&digit| char::from(digit))
        .collect::<String>()
        .parse()
        .ok()
}
