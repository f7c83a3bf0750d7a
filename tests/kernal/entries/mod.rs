//! Every entry point by itself, each from many states of the machine.
//!
//! A case is seeded by its address, so a new entry changes no other's recording.

mod table;

use std::collections::BTreeSet;

use crate::c64::{JUMPS, RESUME_DEBT, RETURNS};
use breadbin::internals::kernal;

use crate::oracle::Oracle;
use crate::pair::Pair;
use crate::rig::{RETURN, WARM_START};
use crate::scenes::{self, Call, Scene};

const RECORDED_CASES: u64 = 24;
const ALL_CASES: u64 = 120;
const KERNAL_START: u16 = 0xE4AD;

/// What lies on the stack at an entry point, above the caller's return address.
#[derive(Clone, Copy)]
pub enum Stack {
    /// So many bytes.
    Pushed(u8),
    /// So many bytes, and another return address, since the routine may drop its caller.
    Nested(u8),
    /// The status, as an interrupt leaves it, and so many bytes.
    Interrupted(u8),
    /// Nothing, but the caller's address is the kind that RTI takes.
    Address,
}

#[derive(Clone, Copy)]
struct Entry {
    address: u16,
    scene: Scene,
    stack: Stack,
}

/// The table's entries, the places that only lead to them, and every way into a bare return.
fn entries() -> Vec<Entry> {
    let listed = table::ENTRIES
        .iter()
        .flat_map(|&(scene, stack, addresses)| {
            addresses.iter().map(move |&address| Entry {
                address,
                scene,
                stack,
            })
        });
    let mut entries: Vec<_> = listed.collect();
    for &(target, places) in JUMPS {
        let found = entries.iter().find(|entry| entry.address == target);
        let target = *found.expect("a jump leads to an entry");
        entries.extend(places.iter().map(|&address| Entry { address, ..target }));
    }
    for &(code, places) in RETURNS {
        const PULLS: [u8; 2] = [0x68, 0x28];
        for skipped in 0..code.len() {
            let pulls = code[skipped..].iter().filter(|byte| PULLS.contains(byte));
            let stack = Stack::Pushed(pulls.count() as u8);
            entries.extend(places.iter().map(|place| Entry {
                address: place + skipped as u16,
                scene: scenes::anything,
                stack,
            }));
        }
    }
    entries
}

fn enter(pair: &mut Pair, entry: Entry, call: &Call) {
    const DECIMAL: u8 = 0x08;
    pair.original.enter(entry.address, call.registers);
    if let Stack::Interrupted(_) | Stack::Address = entry.stack {
        pair.original.host.rts();
        pair.original.host.jsr(entry.address, RETURN + 1);
    }
    let count = match entry.stack {
        Stack::Pushed(count) | Stack::Nested(count) => count,
        Stack::Interrupted(count) => {
            let status = pair.byte() & !DECIMAL;
            pair.original.host.push(status);
            count
        }
        Stack::Address => 0,
    };
    for _ in 0..count {
        let byte = call.pushed.unwrap_or_else(|| pair.byte());
        pair.original.host.push(byte);
    }
    if let Stack::Nested(_) = entry.stack {
        pair.original.host.jsr(entry.address, WARM_START);
    }
    pair.original.host.system.cpu.set_status(call.status);
}

fn play(oracle: Oracle, cases: u64) -> Oracle {
    Pair::agree(oracle, 1, |pair| {
        scenes::stop_timers(&mut pair.original);
        let start = pair.original.clone();
        for entry in entries() {
            let mut has_returned = false;
            for case in 0..cases {
                pair.original.copy_state(&start);
                pair.seed(u64::from(entry.address) << 32 | case << 16);
                let mut call = scenes::scramble(pair);
                (entry.scene)(pair, &mut call);
                enter(pair, entry, &call);
                has_returned |= pair.compare_entered(call.scope);
            }
            assert!(has_returned, "${:04X} never returns", entry.address);
        }
    })
}

#[test]
fn as_recorded() {
    play(Oracle::recording("entries"), RECORDED_CASES);
}

#[test]
#[ignore = "needs the original ROMs"]
fn against_roms() {
    play(Oracle::roms(), ALL_CASES);
    if std::env::var_os("BREADBIN_RECORD").is_some() {
        play(Oracle::roms(), RECORDED_CASES).save("entries");
    }
}

/// The addresses in the section of the manual's page that has this heading.
fn documented(heading: &str) -> BTreeSet<u16> {
    let mut sections = include_str!("../../../docs/kernal.md").split("\n## ");
    let section = sections.find(|text| text.starts_with(heading)).unwrap();
    let words = section.split('$').skip(1);
    let addresses = words.filter_map(|word| u16::from_str_radix(word.get(..4)?, 16).ok());
    addresses.filter(|&at| at >= KERNAL_START).collect()
}

/// But for the steps of reading a tape that moves, which `tests/devices` compares as whole loads.
fn trapped() -> BTreeSet<u16> {
    let assembly = crate::c64::assembly();
    let reads_tape =
        |label| include_str!("../../../roms-free/kernal-tape.s").contains(&format!("\n{label}:"));
    let labels = kernal::TRAPS.iter().map(|&(label, _)| label);
    let addresses = labels
        .filter(|&label| !reads_tape(label))
        .filter_map(|label| assembly.symbol(label));
    addresses.filter(|&at| at != RESUME_DEBT).collect()
}

#[test]
fn every_trapped_or_documented_entry_has_a_case() {
    let tested: BTreeSet<_> = entries().iter().map(|entry| entry.address).collect();
    let jump_table = (0xFF81..=0xFFF3).step_by(3);
    let wanted = trapped().into_iter().chain(documented("Entry points"));
    let missing: Vec<_> = (wanted.chain(jump_table))
        .filter(|address| !tested.contains(address))
        .collect();
    assert!(missing.is_empty(), "{missing:04X?}");
}

#[test]
fn every_entry_in_the_table_is_documented() {
    let documented = documented("Entry points");
    let listed = table::ENTRIES.iter().flat_map(|row| row.2);
    let missing: Vec<_> = listed
        .filter(|&&address| address < 0xFF81 && !documented.contains(&address))
        .collect();
    assert!(missing.is_empty(), "{missing:04X?}");
}
