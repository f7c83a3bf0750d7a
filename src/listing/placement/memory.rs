//! The smallest model of a machine that will do.

use super::facts::{Context, Facts};
use super::places::{
    MEMORY_END_PAGE, PET_SCREEN, PET_WIDE_SCREEN, VIC20_CHARACTER_SET, VIC20_COLOURS,
    VIC20_EXPANDED_COLOURS, VIC20_SCREEN,
};
use super::room::{ensure_fits, has_ram, room};
use super::uses::{Use, Verb};
use crate::basic::tokens::token;
use crate::media::Prg;
use crate::model::Model::{self, *};

/// The smallest first, each with the word for its memory.
const VIC20S: [(Model, &str); 5] = [
    (Vic20, "5K"),
    (Vic20Plus3k, "3K"),
    (Vic20Plus8k, "8K"),
    (Vic20Plus16k, "16K"),
    (Vic20Plus24k, "24K"),
];
/// In the order in which they count. One that no model is left for is passed over.
const NEEDS: [fn(&Facts) -> Option<Need>; 7] = [
    room_for_the_file,
    code_stays_in_place,
    screen_stays_in_place,
    room_for_the_variables,
    ram_where_it_pokes,
    as_when_it_was_saved,
    as_the_heading_says,
];
/// With more memory than this model has, the screen and the program move.
const LARGEST_SMALL: Model = Vic20Plus3k;
/// The KERNAL's page of the screen, and the VIC's register that has a bit of it.
const SCREEN_FINDERS: [u16; 2] = [648, 36866];

/// What a program asks of its machine.
struct Need {
    models: Vec<Model>,
    reason: String,
}

impl Need {
    fn new(reason: String, is_met: impl Fn(Model) -> bool) -> Option<Self> {
        let models = VIC20S.iter().map(|&(model, _)| model);
        Some(Self {
            models: models.filter(|&model| is_met(model)).collect(),
            reason,
        })
    }
}

/// With the reason for any more memory than the least.
pub fn vic20(facts: &Facts) -> (Model, Option<String>) {
    let (mut left, mut reason) = (VIC20S.map(|(model, _)| model).to_vec(), None);
    for mut need in NEEDS.iter().filter_map(|need| need(facts)) {
        need.models.retain(|model| left.contains(model));
        if let Some(&smallest) = need.models.first() {
            reason = if smallest == left[0] {
                reason
            } else {
                Some(need.reason)
            };
            left = need.models;
        }
    }
    (left[0], reason)
}

/// Whether `model` is a VIC-20 that the program and its variables would overfill.
pub fn is_crowded(prg: &Prg, model: Model) -> bool {
    let is_vic20 = VIC20S.iter().any(|&(vic20, _)| vic20 == model);
    let need = || room_for_the_variables(&Facts::of(prg, Context::default()));
    is_vic20 && need().is_some_and(|need| !need.models.contains(&model))
}

fn room_for_the_file(facts: &Facts) -> Option<Need> {
    let reason = format!("has {} bytes", facts.prg.bytes.len());
    Need::new(reason, |model| ensure_fits(facts.prg, model).is_ok())
}

fn code_stays_in_place(facts: &Facts) -> Option<Need> {
    let reason = format!("has machine code at {}", facts.own_entry()?.address);
    Need::new(reason, |model| model.program_start() == facts.prg.address)
}

fn is_small(model: Model) -> bool {
    model.memory_end() <= LARGEST_SMALL.memory_end()
}

/// Unless the program looks for its screen, or knows both places.
fn screen_stays_in_place(facts: &Facts) -> Option<Need> {
    /// The high bits of the VIC's register place the screen.
    const SMALL_SCREEN: u8 = 0xF;
    const EXPANDED_SCREEN: u8 = 0xC;
    let verbs = [Verb::Poke, Verb::Peek];
    let sets = |screen| {
        let does = |found: &Use| found.value.is_some_and(|value| value >> 4 == screen);
        let mut uses = facts.uses.iter().copied();
        uses.find(|found| found.address == VIC20_CHARACTER_SET && does(found))
    };
    let small = (facts.find(&verbs, VIC20_COLOURS))
        .or_else(|| sets(SMALL_SCREEN))
        .or_else(|| facts.find(&verbs, VIC20_SCREEN));
    let expanded = (facts.find(&verbs, VIC20_EXPANDED_COLOURS)).or_else(|| sets(EXPANDED_SCREEN));
    let looks = |&at: &u16| facts.find(&[Verb::Peek], at..=at).is_some();
    match (small, expanded) {
        _ if SCREEN_FINDERS.iter().any(looks) => None,
        (Some(_), None) => Need::new("has its screen at 7680".into(), is_small),
        (None, Some(_)) => Need::new("has its screen at 4096".into(), |model| !is_small(model)),
        _ => None,
    }
}

/// Below the top of memory as the program sets it.
fn room_for_the_variables(facts: &Facts) -> Option<Need> {
    const VARIABLE: usize = 7;
    /// There is no telling how long strings get.
    const STRING: usize = 8;
    const STRING_IN_ARRAY: usize = 4;
    let size = |(&(name, is_array), &elements): (&([u8; 3], bool), &usize)| {
        VARIABLE
            + match (name, is_array) {
                ([.., b'$'], false) => STRING,
                (_, false) => 0,
                ([.., b'$'], true) => elements * (3 + STRING_IN_ARRAY),
                ([.., b'%'], true) => elements * 2,
                (_, true) => elements * 5,
            }
    };
    let needed = facts.extent.text + facts.variables.iter().map(size).sum::<usize>();
    let top = facts.find(&[Verb::Poke], MEMORY_END_PAGE..=MEMORY_END_PAGE);
    let top = top
        .and_then(|poke| poke.value)
        .map_or(u16::MAX, |page| u16::from(page) << 8);
    Need::new(format!("needs about {needed} bytes"), |model| {
        needed + usize::from(model.memory_end().saturating_sub(top)) <= room(model)
    })
}

fn ram_where_it_pokes(facts: &Facts) -> Option<Need> {
    /// From a cell of the screen to its colour. It is all that is seen of a sum with a variable.
    const COLOUR_OFFSET: u16 = *VIC20_COLOURS.start() - *VIC20_SCREEN.start();
    let is_expansion = |&address: &u16| {
        !has_ram(Vic20, address)
            && VIC20S.iter().any(|&(model, _)| has_ram(model, address))
            && usize::from(address.abs_diff(COLOUR_OFFSET)) > VIC20_SCREEN.len()
    };
    let uses = facts
        .uses
        .iter()
        .filter(|found| matches!(found.verb, Verb::Poke | Verb::Sys));
    let highest = uses.map(|found| found.address).filter(is_expansion).max()?;
    Need::new(format!("needs RAM at {highest}"), |model| {
        has_ram(model, highest)
    })
}

fn as_when_it_was_saved(facts: &Facts) -> Option<Need> {
    let start = facts
        .address
        .filter(|&start| start != Vic20.program_start())?;
    Need::new("was saved with more memory".into(), |model| {
        model.program_start() == start
    })
}

fn as_the_heading_says(facts: &Facts) -> Option<Need> {
    let heading = facts.heading.as_ref()?;
    let &(least, word) = VIC20S.iter().find(|(_, word)| heading.has(word))?;
    Need::new(format!("asks for {word}"), |model| {
        room(model) >= room(least)
    })
}

pub fn pet(facts: &Facts) -> (Model, Option<String>) {
    let is_headed = |name| (facts.heading.as_ref()).is_some_and(|heading| heading.has(name));
    let has_rows_of = |columns: &[u8]| {
        let mut pokes = facts
            .statements
            .iter()
            .filter(|code| code.starts_with(&[token::POKE]));
        let is_factor = |pair: &[&[u8]]| match *pair {
            [[before @ .., token::TIMES], after] => {
                before == columns
                    || after.split(|byte| !byte.is_ascii_digit()).next() == Some(columns)
            }
            _ => false,
        };
        pokes.any(|code| {
            let terms = code.split_inclusive(|byte| !byte.is_ascii_alphanumeric());
            Vec::from_iter(terms).windows(2).any(is_factor)
        })
    };
    let is_wide = is_headed("8032") && !is_headed("4032")
        || facts.find(&[Verb::Poke], PET_WIDE_SCREEN).is_some()
        || facts.find(&[Verb::Poke], PET_SCREEN).is_some()
            && has_rows_of(b"80")
            && !has_rows_of(b"40");
    match is_wide {
        true => (Pet8032, Some("has 80 columns".into())),
        false => (Pet4032, None),
    }
}
