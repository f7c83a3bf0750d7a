//! Which of Commodore's machines a program was written for. The first rule that applies decides.

use std::fmt;
use std::ops::RangeInclusive;

use super::constants::arguments;
use super::facts::Facts;
use super::places::{
    C64_COLOURS, C64_RESET, C64_SCREEN, C64_SPARE_RAM, Computer, Kind, MEMORY_END_PAGE, PLACES,
};
use super::uses::{Use, Verb};
use crate::basic::tokens::{Dialect, token};
use crate::model::{Family, Model};

type Rule = fn(&Facts) -> Option<Verdict>;

const RULES: [Rule; 8] = [
    c64_machine_code,
    super_expander,
    later_keywords,
    c64_hardware,
    telling_addresses,
    heading,
    load_address,
    only_a_screen,
];

/// How many clues a verdict names.
const SHOWN: usize = 2;
const ACCESSES: [Verb; 4] = [Verb::Poke, Verb::Peek, Verb::Wait, Verb::Code];

/// Where programs for an unexpanded VIC-20 put the top of memory.
const VIC20_END_PAGES: RangeInclusive<u8> = 20..=30;

const C64_START: u16 = Model::C64.program_start();
/// And the Plus/4's.
const VIC20_START: u16 = Model::Vic20.program_start();
const EXPANDED_VIC20_START: u16 = Model::Vic20Plus8k.program_start();
/// And that of a VIC-20 with 3 KB more.
const PET_START: u16 = Model::Pet4032.program_start();
const C128_START: u16 = Dialect::V7.load_address();

/// Something in a program that points to a machine.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Clue {
    Keyword(&'static str),
    LoadAddress(u16),
    Address(Use),
    Heading(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub computer: Computer,
    /// Otherwise it is only the best guess.
    pub is_sure: bool,
    clues: Vec<Clue>,
}

impl Verdict {
    fn sure(computer: Computer, clues: impl IntoIterator<Item = Clue>) -> Option<Self> {
        Some(Self {
            computer,
            is_sure: true,
            clues: Vec::from_iter(clues),
        })
    }

    fn guess(computer: Computer, clue: Clue) -> Option<Self> {
        Some(Self {
            computer,
            is_sure: false,
            clues: vec![clue],
        })
    }
}

pub fn verdict(facts: &Facts) -> Verdict {
    let nothing = Verdict {
        computer: Computer::C64,
        is_sure: false,
        clues: Vec::new(),
    };
    RULES.iter().find_map(|rule| rule(facts)).unwrap_or(nothing)
}

/// A file at the C64's address that starts its own machine code could run nowhere else.
fn c64_machine_code(facts: &Facts) -> Option<Verdict> {
    facts
        .own_entry()
        .filter(|_| facts.prg.address == C64_START)?;
    Verdict::sure(Computer::C64, [Clue::LoadAddress(C64_START)])
}

/// The VIC-20's cartridge has many keywords of BASIC 3.5, but other tokens, and four colours.
fn super_expander(facts: &Facts) -> Option<Verdict> {
    const GRAPHIC: u8 = 0xCD;
    const OWN_FUNCTIONS: [&str; 3] = ["RJOY(", "RPOT(", "RCOLR("];
    let is_its = |statement: &Vec<u8>| {
        let colour = facts.dialect.crunch(b"COLOR");
        let colours = statement
            .strip_prefix(&colour[..])
            .map(|list| arguments(list).count());
        let calls = |name: &&str| {
            let name = facts.dialect.crunch(name.as_bytes());
            statement.windows(name.len()).any(|word| word == name)
        };
        matches!(statement[..], [GRAPHIC, b'0'..=b'4']) && facts.address != Some(C64_START)
            || colours == Some(4)
            || facts.dialect == Dialect::V2 && OWN_FUNCTIONS.iter().any(calls)
    };
    (c64_use(facts).is_none() && facts.statements.iter().any(is_its)).then_some(())?;
    let cartridge = "the Super Expander cartridge (which breadbin lacks)";
    Verdict::sure(Computer::Vic20, [Clue::Keyword(cartridge)])
}

fn later_keywords(facts: &Facts) -> Option<Verdict> {
    let uses_c64 = c64_use(facts).is_some();
    if facts.keywords.is_empty() || uses_c64 && facts.dialect != Dialect::V7 {
        return None;
    }
    let is_shared = |word: &&str| Dialect::V35.keywords().any(|other| other == *word);
    // Those that only the C128 has say most.
    let mut keywords = facts.keywords.clone();
    keywords.sort_by_key(is_shared);
    let otherwise = telling_addresses(facts).or_else(|| heading(facts));
    let computer = match (facts.dialect, otherwise.map(|verdict| verdict.computer)) {
        (Dialect::V4, _) => Computer::Pet,
        (Dialect::V35, _) => Computer::Plus4,
        _ if uses_c64 || !keywords.iter().all(is_shared) => Computer::C128,
        (_, Some(computer @ (Computer::C128 | Computer::Plus4))) => computer,
        _ => Computer::C128OrPlus4,
    };
    Verdict::sure(computer, keywords.into_iter().map(Clue::Keyword))
}

/// Even beside another machine's, since then it is written for both.
fn c64_hardware(facts: &Facts) -> Option<Verdict> {
    let found = c64_use(facts)?;
    // A C128 has the same chips.
    (facts.address != Some(C128_START)).then_some(())?;
    Verdict::sure(Computer::C64, [Clue::Address(found)])
}

fn c64_use(facts: &Facts) -> Option<Use> {
    let chip = clues_to(Computer::C64, facts)
        .into_iter()
        .find_map(|(_, clue)| match clue {
            Clue::Address(found) => Some(found),
            _ => None,
        });
    // Code that is called at another machine's address is not the C64's, whatever it seems to do.
    let is_elsewhere = [VIC20_START, EXPANDED_VIC20_START, PET_START].contains(&facts.prg.address);
    let chip = chip
        .filter(|found| found.verb != Verb::Code || !is_elsewhere || facts.own_entry().is_none());
    chip.or_else(|| facts.find(&[Verb::Poke, Verb::Assign], C64_COLOURS))
        .or_else(|| facts.find(&[Verb::Poke], C64_SPARE_RAM))
        .or_else(|| facts.find(&[Verb::Sys], C64_RESET..=C64_RESET))
}

/// One chip or routine, or two other places. Where anything speaks for the C64, only the former.
fn telling_addresses(facts: &Facts) -> Option<Verdict> {
    let is_enough = |(_, clues): &(_, Vec<(Kind, Clue)>)| match clues[..] {
        [(Kind::Chip | Kind::Routine, _), ..] => true,
        [_, _, ..] => !leans_to_c64(facts),
        _ => false,
    };
    let (computer, clues) = [
        Computer::C128,
        Computer::Plus4,
        Computer::Pet,
        Computer::Vic20,
    ]
    .into_iter()
    .map(|computer| (computer, clues_to(computer, facts)))
    .filter(is_enough)
    .max_by_key(|(_, clues)| clues.len())?;
    // A PET's program that was moved to the C64 often keeps a POKE that does no harm there.
    let is_moved = computer == Computer::Pet
        && clues.iter().all(|(kind, _)| *kind != Kind::Screen)
        && facts.find(&[Verb::Poke], C64_SCREEN).is_some()
        && facts.address != Some(PET_START);
    Verdict::sure(computer, clues.into_iter().map(|(_, clue)| clue)).filter(|_| !is_moved)
}

/// Which of the VIC-20's and the PET's chips it uses.
pub fn served(facts: &Facts) -> Vec<Family> {
    let has_chip =
        |&computer: &Computer| matches!(clues_to(computer, facts)[..], [(Kind::Chip, _), ..]);
    let computers = [Computer::Vic20, Computer::Pet]
        .into_iter()
        .filter(has_chip);
    computers.filter_map(Computer::family).collect()
}

fn leans_to_c64(facts: &Facts) -> bool {
    let heading = facts.heading.as_ref();
    facts.address == Some(C64_START)
        || heading.is_some_and(|heading| heading.computers.contains(&Computer::C64))
        || facts.address.is_none() && facts.find(&[Verb::Poke], C64_SCREEN).is_some()
}

/// The strongest first.
fn clues_to(computer: Computer, facts: &Facts) -> Vec<(Kind, Clue)> {
    let places = PLACES.iter().filter(|place| place.0 == computer);
    let used = places.filter_map(|(_, kind, place)| {
        let start = *place.start();
        let found = match kind {
            Kind::Routine => facts.find(&[Verb::Sys], place.clone()),
            Kind::Chip => (facts.find(&ACCESSES, place.clone()))
                .or_else(|| facts.find(&[Verb::Assign], place.clone())),
            _ if !facts.has(&[token::POKE, token::PEEK, token::WAIT]) => None,
            // Any number may fall inside a screen, but its start is telling.
            Kind::Screen | Kind::Variable => (facts.find(&ACCESSES, place.clone()))
                .or_else(|| facts.find(&[Verb::Assign], start..=start)),
        };
        Some((*kind, Clue::Address(found?)))
    });
    let mut clues: Vec<_> = used.collect();
    let top = facts.find(&[Verb::Poke], MEMORY_END_PAGE..=MEMORY_END_PAGE);
    let is_vic20s = |poke: &Use| {
        poke.value
            .is_some_and(|page| VIC20_END_PAGES.contains(&page))
    };
    if let Some(poke) = top.filter(|poke| computer == Computer::Vic20 && is_vic20s(poke)) {
        clues.push((Kind::Variable, Clue::Address(poke)));
    }
    let kind = match (computer, facts.address) {
        (Computer::C128, Some(C128_START)) | (Computer::Vic20, Some(EXPANDED_VIC20_START)) => {
            Some(Kind::Routine)
        }
        (Computer::Pet | Computer::Vic20, Some(PET_START))
        | (Computer::Plus4 | Computer::Vic20, Some(VIC20_START)) => Some(Kind::Variable),
        _ => None,
    };
    clues.extend(kind.zip(facts.address.map(Clue::LoadAddress)));
    clues.sort_by_key(|&(kind, _)| kind);
    clues
}

/// Of several machines, the one that we have, and the C64 before all.
fn heading(facts: &Facts) -> Option<Verdict> {
    let heading = facts.heading.as_ref()?;
    let ours = [Computer::C64, Computer::Vic20, Computer::Pet].into_iter();
    let mut named = ours.chain(heading.computers.iter().copied());
    let computer = named.find(|computer| heading.computers.contains(computer))?;
    let verdict = Verdict::sure(computer, [Clue::Heading(heading.text.clone())])?;
    Some(Verdict {
        is_sure: heading.computers.iter().all(|&other| other == computer),
        ..verdict
    })
}

fn load_address(facts: &Facts) -> Option<Verdict> {
    let start = facts.address?;
    let computer = match start {
        C64_START => Computer::C64,
        VIC20_START => Computer::Vic20,
        PET_START => Computer::Pet,
        _ => return None,
    };
    Verdict::guess(computer, Clue::LoadAddress(start))
}

/// With no machine code, a C64 has no use for what is poked to another machine's screen.
fn only_a_screen(facts: &Facts) -> Option<Verdict> {
    if facts.has(&[token::SYS, token::USR]) || leans_to_c64(facts) {
        return None;
    }
    let mut screens = PLACES
        .iter()
        .filter(|(computer, kind, _)| *kind == Kind::Screen && computer.family().is_some());
    // A loop that runs far beyond it fills something else.
    let is_overrun = |screen: &RangeInclusive<u16>| {
        let mut loops = facts
            .loops
            .iter()
            .filter(|run| screen.contains(run.start()));
        loops.any(|run| usize::from(run.end().saturating_sub(*screen.end())) > screen.len())
    };
    screens.find_map(|(computer, _, screen)| {
        (!is_overrun(screen)).then_some(())?;
        Verdict::guess(
            *computer,
            Clue::Address(facts.find(&[Verb::Poke], screen.clone())?),
        )
    })
}

impl fmt::Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keyword(word) => formatter.write_str(word),
            Self::LoadAddress(start) => write!(formatter, "the load address ${start:04X}"),
            Self::Heading(text) => write!(formatter, "`{text}`"),
            Self::Address(Use { verb, address, .. }) => match verb {
                Verb::Poke => write!(formatter, "POKE {address}"),
                Verb::Peek => write!(formatter, "PEEK({address})"),
                Verb::Wait => write!(formatter, "WAIT {address}"),
                Verb::Sys => write!(formatter, "SYS {address}"),
                Verb::Assign => write!(formatter, "the address {address}"),
                Verb::Code => write!(formatter, "${address:04X} in machine code"),
            },
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clues: Vec<_> = self.clues.iter().take(SHOWN).map(Clue::to_string).collect();
        match self.clues[..] {
            [] => formatter.write_str("nothing points to another machine"),
            [Clue::Heading(_)] => write!(formatter, "it is headed {}", clues[0]),
            _ => write!(formatter, "it uses {}", clues.join(" and ")),
        }
    }
}
