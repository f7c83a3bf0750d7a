//! A directory as the BASIC program that `LOAD"$",8` brings.

use super::name::{NAME_LEN, PADDING};
use super::volume::{Directory, Entry, MAX_FILES};
use crate::petscii::control::REVERSE_ON;
use crate::program_text::{END_MARK, Header};

/// The start of BASIC on a PET, for which the drive's DOS was first written.
const LOAD_ADDRESS: u16 = 0x0401;
/// Any link that is not zero will do, since BASIC links the lines anew after a LOAD.
const DUMMY_LINK: u16 = 0x0101;
/// Every file's line takes 32 bytes in all, and programs that read the directory count on it.
const ENTRY_TEXT_LEN: usize = 27;
const FOOTER_TEXT_LEN: usize = 25;

impl Directory {
    /// Each line's number and its text in PETSCII: the title, the files, and the blocks free.
    pub fn lines(&self) -> Vec<(u16, Vec<u8>)> {
        let title = [
            &[REVERSE_ON, b'"'],
            &self.title.padded()[..],
            b"\" ",
            &self.id,
        ]
        .concat();
        let mut lines = vec![(0, title.into_iter().map(unshift_space).collect())];
        lines.extend(
            self.entries
                .iter()
                .map(|entry| (entry.blocks, entry_text(entry))),
        );
        lines.push((
            self.blocks_free,
            format!("{:FOOTER_TEXT_LEN$}", "BLOCKS FREE.").into_bytes(),
        ));
        lines
    }

    pub(super) fn into_program(mut self) -> Vec<u8> {
        self.entries.truncate(MAX_FILES);
        let mut program = LOAD_ADDRESS.to_le_bytes().to_vec();
        for (number, text) in self.lines() {
            let link = DUMMY_LINK;
            program.extend(Header { link, number }.before(&text));
        }
        program.extend(END_MARK);
        program
    }
}

fn entry_text(entry: &Entry) -> Vec<u8> {
    let indent = match entry.blocks {
        ..10 => 3,
        10..100 => 2,
        _ => 1,
    };
    // The quote closes at the first shifted space, and the rest of the name shows after it.
    let mut name = entry.name.padded().to_vec();
    name.push(PADDING);
    let end = name
        .iter()
        .position(|&byte| byte == PADDING || byte == b'"')
        .unwrap_or(NAME_LEN);
    name[end] = b'"';

    let mut text = vec![b' '; indent];
    text.push(b'"');
    text.extend(name.into_iter().map(unshift_space));
    text.push(if entry.is_closed { b' ' } else { b'*' });
    text.extend(entry.kind.label().bytes());
    text.push(if entry.is_locked { b'<' } else { b' ' });
    text.resize(ENTRY_TEXT_LEN, b' ');
    text
}

fn unshift_space(byte: u8) -> u8 {
    if byte == PADDING { b' ' } else { byte }
}
