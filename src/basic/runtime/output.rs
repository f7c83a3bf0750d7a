//! Printing. To the screen it is native; a hook or a file needs the 6510 for each character.

use super::{Descriptor, Runtime};
use crate::basic::address::{CHANNEL, INDEX, TAB_COLUMN};
use crate::basic::memory::Memory;
use crate::basic::{costs, pet_costs, rom};
use crate::kernal::{self, address::CURSOR_COLUMN};
use crate::model::Family;
use crate::petscii::control;

/// Files from this number up get a line feed after each return.
const FIRST_LINE_FEED_CHANNEL: u8 = 128;

/// The routine that is still to be called to do the printing, with the registers set for it.
pub type Pending = Option<u16>;

/// A comma moves on to the next multiple of this.
fn zone_width(family: Family) -> u8 {
    match family {
        Family::Vic20 => 11,
        Family::C64 | Family::Pet => 10,
    }
}

impl Runtime<'_> {
    /// `STRPRT`: the accumulator's string.
    pub fn print_string(&mut self) -> Pending {
        self.charge(costs::PRINT_STRING);
        let string = self.release_string();
        self.print_text(string)
    }

    pub fn print_text(&mut self, Descriptor { length, start }: Descriptor) -> Pending {
        let text = (0..length).map(|offset| {
            self.host
                .system
                .board
                .peek(start.wrapping_add(offset.into()))
        });
        if !kernal::output_is_stock(self.host) || kernal::takes_time(self.host, text) {
            self.set_word(INDEX, start);
            (self.cpu().x, self.cpu().y) = (length, 0);
            return Some(self.host.own(rom::PRINT_TEXT));
        }
        for offset in 0..length {
            self.charge(costs::PRINT_TEXT_CHARACTER);
            self.print_natively(self.board().seen_byte(start.wrapping_add(offset.into())));
        }
        None
    }

    /// `character`, `count` times over.
    fn print_run(&mut self, character: u8, count: u8) -> Pending {
        if !kernal::output_is_stock(self.host) {
            (self.cpu().x, self.cpu().y) = (count, character);
            return Some(self.host.own(rom::PRINT_RUN));
        }
        (0..count).for_each(|_| self.print_natively(character));
        None
    }

    /// `OUTDO`, when the output is stock.
    #[inline]
    fn print_natively(&mut self, character: u8) {
        self.charge(costs::PRINT_CHARACTER);
        self.charge_on_pet(pet_costs::PRINT_CHARACTER);
        self.owe();
        kernal::print(self.host, character);
    }

    /// `CRDO`
    pub fn print_new_line(&mut self) -> Pending {
        if self.wants_line_feed() || !kernal::output_is_stock(self.host) {
            return Some(self.at(rom::NEW_LINE));
        }
        self.print_natively(control::RETURN);
        self.charge(costs::NEW_LINE);
        None
    }

    pub fn wants_line_feed(&self) -> bool {
        self.byte(CHANNEL) >= FIRST_LINE_FEED_CHANNEL
    }

    /// The cursor skips over the screen, and a file gets spaces.
    pub fn gap(&self) -> u8 {
        if self.byte(CHANNEL) == 0 {
            control::RIGHT
        } else {
            b' '
        }
    }

    /// `OUTSPC`, `width` times.
    pub fn print_gap(&mut self, width: u8) -> Pending {
        self.charge(u32::from(width) * costs::PRINT_GAP_CHARACTER);
        self.print_run(self.gap(), width)
    }

    pub fn print_zone(&mut self) -> Pending {
        let (column, width) = (self.byte(CURSOR_COLUMN), zone_width(self.family()));
        self.charge(u32::from(column / width) * costs::PASS_ZONE);
        self.print_gap(width - column % width)
    }

    pub fn note_column(&mut self) {
        self.set_byte(TAB_COLUMN, self.byte(CURSOR_COLUMN));
    }

    pub fn print_tab(&mut self) -> Pending {
        self.print_gap((self.integer() as u8).saturating_sub(self.byte(TAB_COLUMN)))
    }
}
