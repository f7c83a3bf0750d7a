//! The places in BASIC's ROM where native code takes over.
//!
//! A routine that needs 6502 code calls it with a return address that is another entry, where the
//! original would go on too. So nothing is kept outside emulated memory in between.

mod arithmetic;
mod arrays;
mod calls;
mod clock;
mod commands;
mod crunch;
mod errors;
mod evaluator;
mod files;
mod functions;
mod items;
mod list;
mod mantissa;
mod moves;
mod output;
mod pet;
mod prompt;
mod reading;
mod room;
mod slices;
mod start;
mod statements;
mod strings;
mod timing;
mod types;
mod variables;

use rustc_hash::FxHashSet;

use super::error::Result;
use super::rom;
use super::vm::{Routine, Vm};
use crate::model::{Address, Family, Place};

/// A place in the ROM, with what stands in for the code there.
type Entry = (Place, Routine);

/// The place that the C64 has at `address`.
const fn at(address: u16) -> Place {
    Place::of(address)
}

/// Every trap of a machine, with the cycles that it takes more than its routine charges.
pub fn traps(family: Family) -> Vec<(u16, Routine, i8)> {
    let mut traps = Vec::new();
    if family == Family::Pet {
        traps.extend(pet::entries().map(|(address, routine)| (address, routine, timing::USUAL)));
    }
    let shared = shared_entries().map(|(place, routine)| (place.c64(), routine));
    let mut shared: Vec<_> = shared.chain(calls::entries()).collect();
    // Where several of the C64's places are one, the first is the routine and the others lead to it.
    shared.sort_by_key(|&(place, _)| place);
    let mut taken: FxHashSet<u16> = traps.iter().map(|trap| trap.0).collect();
    let corrections = timing::corrections();
    for (place, routine) in shared {
        let correction = corrections.get(&place).copied().unwrap_or(timing::USUAL);
        let address = Place::find(place, family).filter(|&address| taken.insert(address));
        traps.extend(address.map(|address| (address, routine, correction)));
    }
    traps
}

fn shared_entries() -> impl Iterator<Item = Entry> {
    [
        arithmetic::ENTRIES,
        arrays::ENTRIES,
        clock::ENTRIES,
        commands::ENTRIES,
        crunch::ENTRIES,
        errors::ENTRIES,
        evaluator::ENTRIES,
        files::ENTRIES,
        functions::ENTRIES,
        items::ENTRIES,
        list::ENTRIES,
        mantissa::ENTRIES,
        moves::ENTRIES,
        output::ENTRIES,
        prompt::ENTRIES,
        reading::ENTRIES,
        room::ENTRIES,
        slices::ENTRIES,
        start::ENTRIES,
        statements::ENTRIES,
        strings::ENTRIES,
        variables::ENTRIES,
    ]
    .into_iter()
    .flatten()
    .copied()
    .chain(statements::compiled_statements())
}

/// What goes on once the debt is paid, where the program counter rests for that. These are called
/// with no fetch, so that a pause takes no time.
pub const CONTINUATIONS: [Entry; 2] = [
    (rom::OPERATION_SETTLES, |vm| vm.resume()),
    (rom::STATEMENT_SETTLES, |vm| vm.go_on()),
];

/// The three ways in which a routine ends.
impl Vm<'_> {
    fn rts(&mut self, cycles: u32) -> Result {
        self.rt.charge(cycles);
        self.rt.host.rts();
        Ok(())
    }

    fn jump(&mut self, target: impl Address) -> Result {
        self.rt.host.jump(target);
        Ok(())
    }

    fn jsr(&mut self, target: impl Address, return_to: impl Address) -> Result {
        self.rt.host.jsr(target, return_to);
        Ok(())
    }
}
