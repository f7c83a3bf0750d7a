//! The compiled units, found by their addresses and dropped when their text changes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::address::{INPUT_BUFFER, MEMORY_END, VARIABLES_START};
use super::code::{Hooks, Instruction, Op, Origin, Rule, Site};
use super::compiler::compile;
use super::memory::{Memory, page};
use super::rom;
use crate::board::Board;

/// With more instructions than this, most have been dropped, so all are compiled afresh.
const MAX_INSTRUCTIONS: usize = 1 << 17;
/// The 4 KB block from $C000, which is never anything but RAM.
const UPPER_RAM: u8 = 0xc;
const ADDRESSES: usize = 1 << 16;

#[derive(Clone)]
struct Entry {
    origin: Origin,
    instructions: Range<usize>,
    /// The last byte of its text.
    end: u16,
}

#[derive(Clone)]
pub struct Cache {
    /// All units, one after another. A dropped unit stays until the next is added, as it may be running.
    pub instructions: Vec<Instruction>,
    sites: Vec<Site>,
    /// For each instruction, its unit.
    owners: Vec<u32>,
    units: Vec<Entry>,
    /// For each address, 1 more than the first instruction of the statement there, or 0.
    statements: Box<[u32; ADDRESSES]>,
    /// The first instruction of every other unit, by its rule, its start and its given character.
    others: FxHashMap<(Rule, u16, Option<u8>), usize>,
    /// What the units that are kept have been compiled for.
    pub hooks: Hooks,
    /// For each page, the units whose text touches it.
    pages: Vec<Vec<u32>>,
    all_dropped: bool,
    /// Changes whenever a unit may have been dropped or moved.
    generation: u64,
}

/// Whether every change to this text would be seen. BASIC's writes to its own data are not, and
/// neither is a change of banks.
fn can_be_watched(board: &Board, start: u16, end: u16) -> bool {
    let among_data = end >= board.word(VARIABLES_START) && start < board.word(MEMORY_END);
    let under_rom = end >= board.at(rom::START)
        && !(page(start) >> 4 == UPPER_RAM && page(end) >> 4 == UPPER_RAM);
    start >= INPUT_BUFFER - 1 && !among_data && !under_rom
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            instructions: Vec::new(),
            sites: Vec::new(),
            owners: Vec::new(),
            units: Vec::new(),
            statements: vec![0; ADDRESSES].try_into().expect("the length is right"),
            others: FxHashMap::default(),
            hooks: Hooks::default(),
            pages: vec![Vec::new(); 256],
            all_dropped: false,
            generation: 0,
        }
    }
}

impl Cache {
    /// The first instruction of the unit for `rule` at `start`, if one is kept.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find(&self, rule: Rule, start: u16, given: Option<u8>) -> Option<usize> {
        match (rule, given) {
            (Rule::Statement, None) => {
                (self.statements[usize::from(start)] as usize).checked_sub(1)
            }
            _ => self.others.get(&(rule, start, given)).copied(),
        }
    }

    /// The instructions of the unit with just this origin, compiled now if need be.
    pub fn fetch(&mut self, board: &mut Board, origin: &Origin) -> Range<usize> {
        match self
            .find(origin.rule, origin.start, origin.given)
            .map(|first| self.unit(first))
        {
            Some(unit) if unit.origin == *origin => unit.instructions.clone(),
            _ => self.add(board, origin),
        }
    }

    fn unit(&self, instruction: usize) -> &Entry {
        &self.units[self.owners[instruction] as usize]
    }

    pub fn origin(&self, instruction: usize) -> &Origin {
        &self.unit(instruction).origin
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    #[inline]
    pub fn site(&self, instruction: usize) -> Site {
        self.sites[instruction]
    }

    /// The instruction of `unit` that can pause, and has `pauses_before` such before it.
    pub fn pause(&self, unit: Range<usize>, pauses_before: u16) -> Option<usize> {
        let passed =
            self.sites[unit.clone()].partition_point(|site| site.pauses_before <= pauses_before);
        (unit.start + passed)
            .checked_sub(1)
            .filter(|_| passed < unit.len())
    }

    /// The [`Op::Rejoin`] of `unit` that has this ordinal.
    pub fn rejoin(&self, mut unit: Range<usize>, wanted: u16) -> Option<usize> {
        unit.find(|&index| matches!(self.instructions[index].op, Op::Rejoin { ordinal, .. } if ordinal == wanted))
    }

    fn add(&mut self, board: &mut Board, origin: &Origin) -> Range<usize> {
        if self.instructions.len() > MAX_INSTRUCTIONS {
            self.drop_all();
        }
        if std::mem::take(&mut self.all_dropped) {
            self.generation += 1;
            self.instructions.clear();
            self.sites.clear();
            self.owners.clear();
            self.units.clear();
        }
        let unit = compile(board, origin);
        let (id, first) = (self.units.len() as u32, self.instructions.len());
        self.instructions.extend(unit.instructions);
        self.sites.extend(unit.sites);
        self.owners.resize(self.instructions.len(), id);
        if origin.hooks == self.hooks && can_be_watched(board, origin.start, unit.end) {
            (origin.start..=unit.end).for_each(|address| board.watch(address));
            (page(origin.start)..=page(unit.end))
                .for_each(|page| self.pages[usize::from(page)].push(id));
            match (origin.rule, origin.given) {
                (Rule::Statement, None) => {
                    self.statements[usize::from(origin.start)] = first as u32 + 1
                }
                (rule, given) => drop(self.others.insert((rule, origin.start, given), first)),
            }
        }
        let instructions = first..self.instructions.len();
        self.units.push(Entry {
            origin: origin.clone(),
            instructions: instructions.clone(),
            end: unit.end,
        });
        instructions
    }

    /// Drops the units whose text holds `address`.
    pub fn drop_at(&mut self, address: u16) {
        self.generation += 1;
        self.pages[usize::from(page(address))].retain(|&id| {
            let Entry { origin, end, .. } = &self.units[id as usize];
            let touched = (origin.start..=*end).contains(&address);
            match (origin.rule, origin.given) {
                _ if !touched => {}
                (Rule::Statement, None) => self.statements[usize::from(origin.start)] = 0,
                (rule, given) => drop(self.others.remove(&(rule, origin.start, given))),
            }
            !touched
        });
    }

    pub fn drop_all(&mut self) {
        self.generation += 1;
        if !std::mem::replace(&mut self.all_dropped, true) {
            self.units
                .iter()
                .for_each(|unit| self.statements[usize::from(unit.origin.start)] = 0);
            self.others.clear();
            self.pages.iter_mut().for_each(Vec::clear);
        }
    }
}
