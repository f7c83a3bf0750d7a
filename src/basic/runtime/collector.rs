//! The garbage collector of BASIC V2.
//!
//! The original scans every descriptor for the highest string not yet moved, moves that one, and
//! starts again. Sorting gives the same heap at once, and the cycles follow from the order.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::arrays::arrays;
use super::variables::{NAME_SIZE, VARIABLE_SIZE};
use super::{Descriptor, Runtime};
use crate::basic::address::{
    ARRAYS_END, ARRAYS_START, HEAP_BOTTOM, MEMORY_END, NEXT_TEMPORARY, TEMPORARIES, VARIABLES_START,
};
use crate::basic::costs;
use crate::basic::memory::Memory;
use crate::basic::name::{Kind, Name};
use crate::board::Board;

/// What one scan meets.
struct Scan {
    heap: Range<u16>,
    /// The strings on the heap, each with the address of its descriptor, in the order met.
    live: Vec<(u16, Descriptor)>,
    /// What it takes when none of them is the highest so far.
    cycles: u64,
}

impl Scan {
    fn of(board: &Board, top: u16) -> Self {
        let mut scan = Self {
            heap: board.word(ARRAYS_END)..top,
            live: Vec::new(),
            cycles: costs::COLLECT_SCAN.into(),
        };
        for temporary in (board.at(TEMPORARIES)..board.byte(NEXT_TEMPORARY).into())
            .step_by(Descriptor::SIZE.into())
        {
            scan.visit(board, temporary, costs::COLLECT_ELEMENT);
        }
        for variable in
            (board.word(VARIABLES_START)..board.word(ARRAYS_START)).step_by(VARIABLE_SIZE.into())
        {
            if Name(board.bytes(variable)).kind() == Kind::String {
                scan.visit(
                    board,
                    variable.saturating_add(NAME_SIZE),
                    costs::COLLECT_STRING_VARIABLE,
                );
            } else {
                scan.cycles += u64::from(costs::COLLECT_VARIABLE);
            }
        }
        for array in arrays(board) {
            scan.cycles += u64::from(costs::COLLECT_ARRAY);
            if array.name.kind() == Kind::String {
                scan.cycles += u64::from(costs::COLLECT_STRING_ARRAY);
                for element in (array.elements..array.end).step_by(Descriptor::SIZE.into()) {
                    scan.visit(board, element, costs::COLLECT_ELEMENT);
                }
            }
        }
        scan
    }

    fn visit(&mut self, board: &Board, address: u16, cycles: u32) {
        let string = Descriptor::read(board, address);
        self.cycles += u64::from(cycles);
        if string.length == 0 {
            return;
        }
        self.cycles += u64::from(costs::COLLECT_CANDIDATE);
        if self.heap.contains(&string.start) {
            self.live.push((address, string));
        }
    }
}

/// How often a string is the highest met so far, over all scans. `ranks` holds the scan that moves
/// each string, in the order met. A string leads once every earlier one above it has been moved.
fn times_leading(ranks: &[u64]) -> u64 {
    let mut earlier = BTreeSet::new();
    let scans_leading = |&rank: &u64| {
        let first_scan = earlier
            .range(..rank)
            .next_back()
            .map_or(0, |above| above + 1);
        earlier.insert(rank);
        rank + 1 - first_scan
    };
    ranks.iter().map(scans_leading).sum()
}

impl Runtime<'_> {
    /// `GARBAG`
    #[cold]
    pub fn collect_garbage(&mut self) {
        match self.is_pet() {
            true => self.collect_linked(),
            false => self.collect_below(self.word(MEMORY_END)),
        }
    }

    /// The same for the strings below `top`, which end there afterwards.
    pub fn collect_below(&mut self, top: u16) {
        let Scan {
            live,
            cycles: scan_cycles,
            ..
        } = Scan::of(self.board(), top);
        let mut order: Vec<usize> = (0..live.len()).collect();
        order.sort_unstable_by_key(|&index| Reverse((live[index].1.start, index)));
        let mut ranks = vec![0; live.len()];
        let (mut bottom, mut moved_bytes) = (top, 0);
        for (rank, index) in (0..).zip(order) {
            ranks[index] = rank;
            let (address, Descriptor { length, start }) = live[index];
            // Only a POKE makes two descriptors share characters, and so a string move downwards.
            if start < bottom {
                bottom = bottom.saturating_sub(length.into());
                self.board_mut().copy(start, length.into(), bottom);
                Descriptor {
                    length,
                    start: bottom,
                }
                .write(self.board_mut(), address);
                moved_bytes += u64::from(length);
            }
        }
        self.set_word(HEAP_BOTTOM, bottom);
        self.owe();
        let count = live.len() as u64;
        self.host.owe_long(
            (count + 1) * scan_cycles
                + times_leading(&ranks) * u64::from(costs::COLLECT_LEADER)
                + count * u64::from(costs::COLLECT_MOVE)
                + moved_bytes * u64::from(costs::MOVE_BYTE),
        );
    }
}
