//! BASIC 4's string heap. Two bytes follow each string: the address of its descriptor, or if it is
//! garbage its length and $FF. So the collector needs one walk down the heap.
//!
//! A string counts as garbage until it is assigned, which is the original's flaw too: a collection
//! in the middle of an expression gives up the room of that expression's temporaries.

use super::arrays::arrays;
use super::{Descriptor, Runtime};
use crate::basic::address::{HEAP_BOTTOM, HEAP_CURSOR, INDEX, MEMORY_END};
use crate::basic::error::Result;
use crate::basic::memory::{LOWER_HALF_END, Memory, page};
use crate::basic::name::Kind;
use crate::basic::pet_costs;

pub const LINK_SIZE: u16 = 2;
/// In place of a link's high byte.
pub const GARBAGE: u8 = 0xff;

impl Descriptor {
    /// Where the link of a string on the heap lies.
    pub(super) fn link(self) -> u16 {
        self.start.wrapping_add(self.length.into())
    }
}

impl Runtime<'_> {
    /// An empty string takes no room. Its address is what the original has in a register.
    #[inline(never)]
    pub(super) fn allocate_linked(&mut self, length: u8) -> Result<Descriptor> {
        if length == 0 {
            self.charge(pet_costs::ALLOCATE_NOTHING);
            let start = u16::from_le_bytes([0, page(self.string())]);
            return Ok(Descriptor { length, start });
        }
        self.charge(pet_costs::ALLOCATE);
        let size = u16::from(length) + LINK_SIZE;
        let start = match self.room_for(size) {
            Some(start) => start,
            None => self.room_after_collecting(size)?,
        };
        let string = Descriptor { length, start };
        self.mark_garbage(string);
        self.set_word(INDEX, string.link());
        self.set_word(HEAP_BOTTOM, start);
        self.set_word(HEAP_CURSOR, start);
        Ok(string)
    }

    pub(super) fn mark_garbage(&mut self, string: Descriptor) {
        self.set_bytes(string.link(), [string.length, GARBAGE]);
    }

    /// Whether `string` has a link. The text of DS$ has one too, which is left alone.
    fn is_linked(&mut self, string: Descriptor) -> bool {
        if string.length == 0 {
            return false;
        }
        self.charge(pet_costs::TEST_STRING);
        let is_linked = (self.word(HEAP_BOTTOM)..LOWER_HALF_END).contains(&string.start)
            && !self.is_disk_status(string);
        self.charge(u32::from(is_linked) * pet_costs::FIND_LINK);
        is_linked
    }

    #[inline(never)]
    pub(super) fn release_linked(&mut self, string: Descriptor, was_temporary: bool) {
        self.charge_on_pet(pet_costs::RELEASE);
        if !was_temporary {
            return;
        }
        self.charge(pet_costs::RELEASE_TEMPORARY);
        if self.is_linked(string) {
            self.mark_garbage(string);
            if string.start == self.word(HEAP_BOTTOM) {
                self.charge(pet_costs::RECLAIM);
                self.set_word(HEAP_BOTTOM, string.link().wrapping_add(LINK_SIZE));
            }
        }
    }

    /// Before the descriptor at `target` is given `string`.
    #[inline(never)]
    pub(super) fn link(&mut self, string: Descriptor, target: u16) {
        self.charge(pet_costs::ASSIGN);
        if self.is_linked(string) {
            self.set_word(string.link(), target);
        }
        let replaced = Descriptor::read(self.board(), target);
        if self.is_linked(replaced) {
            self.mark_garbage(replaced);
        }
    }

    /// Mends the links to the arrays' descriptors, which have moved up by `distance`.
    pub(super) fn follow_moved_arrays(&mut self, distance: u16) {
        self.charge(pet_costs::FOLLOW_ARRAYS);
        for array in arrays(self.board()).collect::<Vec<_>>() {
            self.charge(pet_costs::FOLLOW_ARRAY);
            if array.name.kind() != Kind::String {
                continue;
            }
            for element in (array.elements..array.end).step_by(Descriptor::SIZE.into()) {
                let string = Descriptor::read(self.board(), element);
                self.charge(pet_costs::FOLLOW_ELEMENT);
                if string.length == 0 {
                    continue;
                }
                self.charge(pet_costs::FOLLOW_STRING);
                if string.link() >= self.word(HEAP_BOTTOM) {
                    self.charge(pet_costs::FOLLOW_LINK);
                    let moved = self.word(string.link()).wrapping_add(distance);
                    self.set_word(string.link(), moved);
                }
            }
        }
    }

    #[cold]
    pub(super) fn collect_linked(&mut self) {
        self.charge(pet_costs::COLLECT);
        let bottom = self.word(HEAP_BOTTOM);
        let (mut from, mut to) = (self.word(MEMORY_END), self.word(MEMORY_END));
        while from > bottom {
            let link = from.saturating_sub(LINK_SIZE);
            if let [length, GARBAGE] = self.board().seen(link) {
                self.charge(pet_costs::COLLECT_GARBAGE);
                from = link.saturating_sub(length.into());
                continue;
            }
            let descriptor = self.board().seen_word(link);
            let length = u16::from(self.board().seen_byte(descriptor));
            let has_gap = from != to;
            from = link.saturating_sub(length);
            to = to.saturating_sub(length + LINK_SIZE);
            if has_gap {
                self.charge(
                    pet_costs::COLLECT_MOVED + u32::from(length) * pet_costs::COLLECT_CHARACTER,
                );
                self.board_mut().copy(from, length + LINK_SIZE, to);
                // The link of a spoilt heap may lead anywhere.
                for (offset, byte) in (1..).zip(to.to_le_bytes()) {
                    self.board_mut().poke(descriptor.wrapping_add(offset), byte);
                }
            } else {
                self.charge(pet_costs::COLLECT_KEPT);
            }
        }
        self.set_word(HEAP_BOTTOM, to);
        self.set_word(HEAP_CURSOR, to);
        self.owe();
    }
}
