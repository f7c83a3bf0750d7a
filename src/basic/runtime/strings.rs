//! Making, joining, cutting, comparing and assigning strings.

use std::cmp::Ordering;

use super::heap::string;
use super::{Descriptor, Relation, Runtime};
use crate::basic::address::{
    FAC, HEAP_BOTTOM, INPUT_BUFFER, LITERAL_END, SEARCH_CHARACTER, STRING_BUFFER, STRING_POINTER,
    TARGET_POINTER, VALUE_TYPE, VARIABLE_POINTER, VARIABLES_START,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac};
use crate::basic::memory::{Memory, page};
use crate::basic::name::Type;
use crate::basic::text::Text;
use crate::basic::{costs, pet_costs};
use crate::petscii::QUOTE;

/// Nine digits, with four bytes for each.
pub const POWERS_OF_TEN_LEN: u8 = 36;

impl Runtime<'_> {
    /// `STRLIT`: text that stays where it is, unless that is a buffer.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn literal(&mut self, start: u16, length: u8) -> Result {
        self.charge(costs::STRING_LITERAL + u32::from(length) * costs::LITERAL_CHARACTER);
        let mut string = Descriptor { length, start };
        if page(start) == page(STRING_BUFFER) || page(start) == page(INPUT_BUFFER) {
            string = self.allocate(length)?;
            self.append(start, length);
        }
        self.push_temporary(string)
    }

    /// The same for text in quotes, which the original has searched for its end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn quoted_literal(&mut self, start: u16, length: u8) -> Result {
        self.set_bytes(SEARCH_CHARACTER, [QUOTE; 2]);
        self.literal(start, length)
    }

    /// The text from `start` up to a zero byte or one of `stops`. Gives where it ends, past a quote.
    pub fn literal_until(&mut self, start: u16, stops: [u8; 2]) -> Result<u16> {
        let length = Text::new(self.board(), start).span(stops);
        let end = start.wrapping_add(length.into());
        let end = end.wrapping_add((self.board().seen_byte(end) == b'"').into());
        self.set_word(LITERAL_END, end);
        self.set_bytes(SEARCH_CHARACTER, stops);
        self.set_byte(STRING_POINTER, start as u8);
        self.set_byte(VALUE_TYPE, Type::String.flag());
        self.literal(start, length).map(|()| end)
    }

    /// Writes `text` and a zero byte to a buffer in the first two pages.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fill_buffer(&mut self, buffer: u16, text: &[u8]) {
        let room = &mut self.board_mut().ram_mut()[usize::from(buffer)..][..=text.len()];
        room[..text.len()].copy_from_slice(text);
        room[text.len()] = 0;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn buffered_literal(&mut self, buffer: u16, text: &[u8]) -> Result {
        self.fill_buffer(buffer, text);
        self.literal(buffer, text.len() as u8)
    }

    /// Turns the accumulator into a string, by way of `buffer`. `FOUT` counts its way through the
    /// powers of ten in `VARPNT`.
    pub fn format_into(&mut self, buffer: u16) -> Result {
        if !self.fac.is_zero() {
            self.set_byte(VARIABLE_POINTER, POWERS_OF_TEN_LEN);
        }
        match float::format(self.fac, &mut self.cycles) {
            Ok(ref text) => self.buffered_literal(buffer, text),
            Err(error) => Err(error.into()),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn concatenate(&mut self, left: Fac) -> Result {
        let (left, right) = (string(left), self.string());
        let (left_length, right_length) =
            (self.board().seen_byte(left), self.board().seen_byte(right));
        let joined = self.allocate(
            left_length
                .checked_add(right_length)
                .ok_or(Error::StringTooLong)?,
        )?;
        // A garbage collection may just have moved both.
        self.append(Descriptor::read(self.board(), left).start, left_length);
        let tail = self.release(right);
        self.append(tail.start, tail.length);
        self.release(left);
        self.push_temporary(joined)
    }

    /// At most `limit` characters of `source`, from an offset that `offset` picks by its length.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn slice(&mut self, source: u16, limit: u8, offset: impl FnOnce(u8) -> u8) -> Result {
        let available = self.board().seen_byte(source);
        let offset = offset(available);
        if self.is_pet() {
            // Which gives an empty part the address 0.
            self.set_string(0);
        }
        let part = self.allocate(available.saturating_sub(offset).min(limit))?;
        let whole = self.release(source);
        self.append(whole.start.wrapping_add(offset.into()), part.length);
        self.push_temporary(part)
    }

    /// LEFT$, with the length in the accumulator.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn left(&mut self, source: Fac) -> Result {
        self.slice(string(source), self.integer() as u8, |_| 0)
    }

    /// RIGHT$, with the length in the accumulator.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn right(&mut self, source: Fac) -> Result {
        let length = self.integer() as u8;
        self.slice(string(source), length, |available| {
            available.saturating_sub(length)
        })
    }

    /// MID$, with the length in the accumulator.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn middle(&mut self, source: Fac, position: Fac) -> Result {
        let offset = (position.mantissa() as u8)
            .checked_sub(1)
            .ok_or(Error::IllegalQuantity)?;
        self.slice(string(source), self.integer() as u8, |_| offset)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn compare_strings(&mut self, left: Fac, relation: Relation) {
        let (right, left) = (self.release_string(), self.release(string(left)));
        let (mut alike, shared) = (0, left.length.min(right.length));
        let mut ordering = Ordering::Equal;
        while alike < shared {
            let ours = self
                .board()
                .seen_byte(left.start.wrapping_add(alike.into()));
            let theirs = self
                .board()
                .seen_byte(right.start.wrapping_add(alike.into()));
            if ours != theirs {
                self.charge(costs::COMPARE_DIFFERENCE);
                ordering = ours.cmp(&theirs);
                break;
            }
            alike += 1;
        }
        self.charge(u32::from(alike) * costs::COMPARE_CHARACTER);
        self.load_truth(relation, ordering.then(left.length.cmp(&right.length)));
    }

    /// Assigns the accumulator's string. One that another variable holds on the heap is copied.
    #[inline(always)]
    pub fn store_string(&mut self) -> Result {
        self.charge(costs::STORE_STRING);
        let mut source = self.string();
        let mut value = Descriptor::read(self.board(), source);
        let is_status = self.is_pet() && self.is_disk_status(value);
        if value.start >= self.word(HEAP_BOTTOM) || is_status {
            self.charge(costs::STORE_HEAP_STRING);
            if source >= self.word(VARIABLES_START) || is_status {
                value = self.allocate(value.length)?;
                self.append(Descriptor::read(self.board(), source).start, value.length);
                self.construct(value);
                self.charge(costs::STORE_COPY);
                if self.is_pet() {
                    self.charge(pet_costs::ASSIGN_COPY);
                    self.pop_temporary(source);
                }
                source = self.at(FAC);
            }
        }
        self.assign(source, value);
        Ok(())
    }

    /// Gives `value`, which the descriptor at `source` held, to the variable at `FORPNT`.
    #[inline(always)]
    pub fn assign(&mut self, source: u16, value: Descriptor) {
        self.pop_temporary(source);
        let target = self.word(TARGET_POINTER);
        if self.is_pet() {
            self.apart(|rt| rt.link(value, target));
        }
        value.write(self.board_mut(), target);
    }

    /// The first character of the accumulator's string.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn first_character(&mut self) -> Result<u8> {
        let string = self.release_string();
        ensure(string.length > 0, Error::IllegalQuantity)?;
        Ok(self.board().seen_byte(string.start))
    }

    /// VAL of these characters.
    pub(super) fn value_of(&mut self, string: Descriptor) -> Result {
        self.charge(costs::VAL_TEXT);
        let characters = self
            .host
            .system
            .board
            .view(string.start, string.length.into());
        let (number, _) = float::parse(&characters, &mut self.cycles);
        // The original puts a zero byte after the string meanwhile, which an overflow leaves there.
        let end = string.start.wrapping_add(string.length.into());
        self.fac = number.inspect_err(|_| self.board_mut().store(end, 0))?;
        Ok(())
    }
}
