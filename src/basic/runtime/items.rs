//! The items that INPUT, GET and READ take: finding them, and parsing them.

use super::{DIRECT_MODE, Runtime};
use crate::basic::address::{
    CHANNEL, CURRENT_LINE, DATA_LINE, DATA_POINTER, INPUT_BUFFER, INPUT_POINTER, INPUT_SOURCE,
    PROGRAM_START,
};
use crate::basic::error::{Error, Result};
use crate::basic::lines::Line;
use crate::basic::memory::{Memory, page};
use crate::basic::name::Type;
use crate::basic::text::{REACH, Text, is_end};
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs};
use crate::program_text::HEADER_LEN;

/// Where items come from, as `INPFLG` tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Input = 0x00,
    Get = 0x40,
    Read = 0x98,
}

impl Source {
    pub fn from_flag(flag: u8) -> Self {
        match flag.cast_signed() {
            0 => Self::Input,
            1.. => Self::Get,
            _ => Self::Read,
        }
    }
}

/// `INPPTR` is left just before an item, at a comma or the like.
const BEFORE_BUFFER: u16 = INPUT_BUFFER - 1;

impl Runtime<'_> {
    pub fn restore(&mut self) {
        self.charge(costs::RESTORE);
        let start = self.word(PROGRAM_START);
        self.cpu().sum(start as u8, !1, true);
        self.load_ay(start.wrapping_sub(1));
        self.host.load_y(page(start.wrapping_sub(1)));
        self.set_word(DATA_POINTER, start.wrapping_sub(1));
    }

    pub fn begin_items(&mut self, source: Source) {
        let pointer = match source {
            Source::Read => self.word(DATA_POINTER),
            Source::Input => {
                self.set_byte(BEFORE_BUFFER, b',');
                BEFORE_BUFFER
            }
            Source::Get => {
                self.board_mut().store(INPUT_BUFFER + 1, 0);
                INPUT_BUFFER + 1
            }
        };
        self.set_byte(INPUT_SOURCE, source as u8);
        self.set_word(INPUT_POINTER, pointer);
    }

    fn read_input<T>(&mut self, reader: impl FnOnce(&mut Text) -> T) -> T {
        let (result, position) = self.read_text(self.word(INPUT_POINTER), reader);
        self.set_word(INPUT_POINTER, position);
        result
    }

    /// Whether the buffer has no item left. If so, the next item is expected at its start.
    pub fn needs_refill(&mut self) -> bool {
        let used_up = is_end(self.read_input(|text| text.reread()));
        if used_up {
            self.set_word(INPUT_POINTER, BEFORE_BUFFER);
        }
        used_up
    }

    /// Moves on to the next DATA statement, unless this one has another item.
    pub fn find_data(&mut self) -> Result {
        let mut data_line = self.word(DATA_LINE);
        let (board, start) = (self.board(), self.word(INPUT_POINTER));
        let mut text = Text::new(board, start);
        let mut found = !is_end(text.reread());
        let must_search = !found;
        // The search ends with the program, or else with memory.
        while !found && usize::from(text.position) + 2 * REACH < usize::from(u16::MAX) {
            text.cycles += costs::PASS_STATEMENT;
            text.skip_statement();
            if text.current() == 0 {
                let Some(line) = Line::at(board, text.position.wrapping_add(1)) else {
                    break;
                };
                data_line = line.number;
                text.cycles += costs::PASS_LINE;
                text.position = text.position.wrapping_add(HEADER_LEN);
            }
            text.position = text.position.wrapping_add(1);
            // BASIC 4 misses a DATA that has a space before it.
            let first = match self.is_pet() {
                true => {
                    text.cycles += pet_costs::PASS_STATEMENT;
                    text.current()
                }
                false => text.reread(),
            };
            found = first == token::DATA;
        }
        let Text {
            position, cycles, ..
        } = text;
        self.charge(cycles);
        if must_search {
            self.note_search(b':');
        }
        self.set_word(DATA_LINE, data_line);
        self.set_word(INPUT_POINTER, position);
        if found { Ok(()) } else { Err(Error::OutOfData) }
    }

    /// Loads the next item into the accumulator.
    pub fn parse_item(&mut self, source: Source, wanted: Type) -> Result {
        let before = self.word(INPUT_POINTER);
        let first = self.read_input(|text| text.advance());
        if wanted == Type::Number {
            self.fac = self.read_input(|text| text.number())?;
            return Ok(());
        }
        self.parse_string_item(source, before, first)
    }

    /// The string that follows `before`, where `first` has been fetched.
    pub fn parse_string_item(&mut self, source: Source, before: u16, first: u8) -> Result {
        self.charge(costs::STRING_ITEM);
        let start = self.word(INPUT_POINTER);
        let end = match (source, first) {
            (Source::Get, _) => self.literal_until(before.wrapping_add(1), [0; 2]),
            (_, b'"') => self.literal_until(start.wrapping_add(1), [b'"'; 2]),
            _ => self.literal_until(start, [b':', b',']),
        }?;
        self.set_word(INPUT_POINTER, end);
        Ok(())
    }

    /// Whether the item was followed by a comma or the end. Only a typed answer may fail that.
    pub fn item_ends_well(&mut self, source: Source) -> Result<bool> {
        let next = self.read_input(|text| text.reread());
        if is_end(next) || next == b',' {
            return Ok(true);
        }
        self.refuse_item(source).map(|()| false)
    }

    /// `TRMNOK`: fails, unless the user can be asked again.
    pub fn refuse_item(&mut self, source: Source) -> Result {
        match source {
            Source::Input if self.byte(CHANNEL) == 0 => return Ok(()),
            Source::Input => return Err(Error::FileData),
            Source::Read => self.set_word(CURRENT_LINE, self.word(DATA_LINE)),
            Source::Get => self.set_bytes(CURRENT_LINE, [DIRECT_MODE; 2]),
        }
        Err(Error::Syntax)
    }

    /// Ends the list of variables. Gives whether to say EXTRA IGNORED.
    pub fn end_items(&mut self, source: Source) -> bool {
        let pointer = self.word(INPUT_POINTER);
        if source == Source::Read {
            self.set_word(DATA_POINTER, pointer);
            return false;
        }
        self.board().seen_byte(pointer) != 0 && self.byte(CHANNEL) == 0
    }
}
