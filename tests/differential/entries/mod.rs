//! Every entry point of BASIC, called on both firmwares in the scenes in which the original itself
//! passes it. Registers, flags, memory and time must agree, but for what `leftovers.txt` lists.
//!
//! `BREADBIN_RECORD=1`, with the ROMs, writes `recorded.gz` again. That is for new entry points.

mod difference;
mod rig;
mod scene;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Write};

use breadbin::Model;
use breadbin::internals::{Family, basic_entries, exits};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::case::Case;
use crate::grammar::{Dice, Grammar};
use crate::{Booted, original_roms};
use difference::differences;
use rig::{Effect, Rig};
use scene::{Harvest, Scene};

const RECORDING: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/differential/entries/recorded.gz"
);
/// Scenes for each entry point.
const RECORDED: usize = 8;
const PLAYED: usize = 60;
const PROGRAMS: u64 = 3000;
/// The KERNAL begins here.
const BASIC_END: u16 = 0xe4ad;

/// The traps, and whatever else the manual says that a program may call.
fn entries() -> BTreeSet<u16> {
    let rows = include_str!("../../../docs/firmware.md").lines();
    let table = rows
        .skip_while(|row| !row.starts_with("| Group"))
        .take_while(|row| row.starts_with('|'));
    let words = table.flat_map(|row| row.split('$').skip(1));
    let documented = words.filter_map(|word| u16::from_str_radix(word.get(..4)?, 16).ok());
    documented
        .filter(|&address| address < BASIC_END)
        .chain(basic_entries())
        .collect()
}

/// For each entry point, what it may leave otherwise than the original does.
fn leftovers() -> BTreeMap<u16, BTreeSet<String>> {
    let mut allowed = BTreeMap::<_, BTreeSet<_>>::new();
    let text = include_str!("leftovers.txt").replace("\n ", " ");
    for (entries, names) in text
        .lines()
        .filter(|row| !row.starts_with('#'))
        .filter_map(|row| row.split_once(':'))
    {
        let number = |hex: &str| u16::from_str_radix(hex.trim_start_matches('$'), 16).unwrap();
        let spelled_out = names
            .split_whitespace()
            .flat_map(|name| match name.split_once('-') {
                Some((first, last)) => (number(first)..=number(last))
                    .map(|at| format!("${at:02X}"))
                    .collect(),
                None => vec![name.to_owned()],
            });
        for entry in entries.split_whitespace() {
            allowed
                .entry(number(entry))
                .or_default()
                .extend(spelled_out.clone());
        }
    }
    allowed
}

fn assert_agreement(plays: &[(Scene, Effect)]) {
    let (built_in, allowed) = (Rig::built_in(), leftovers());
    let mut faults = BTreeMap::<u16, BTreeMap<String, String>>::new();
    for (scene, theirs) in plays {
        let found = match built_in.play(scene) {
            Some((ours, before)) => differences(scene.entry, &ours, theirs, &before),
            None => vec![("end".to_owned(), 0, theirs.end.into())],
        };
        for (name, ours, theirs) in found {
            if !allowed
                .get(&scene.entry)
                .is_some_and(|allowed| allowed.contains(&name))
            {
                let text = scene.text().replace(' ', "_");
                let example = format!("{name}={ours:x}/{theirs:x}@{text}");
                faults
                    .entry(scene.entry)
                    .or_default()
                    .entry(name)
                    .or_insert(example);
            }
        }
    }
    for (entry, examples) in &faults {
        let examples: Vec<_> = examples.values().cloned().collect();
        println!("{entry:04X}: {}", examples.join(" "));
    }
    let mut untried = entries();
    plays
        .iter()
        .for_each(|(scene, _)| _ = untried.remove(&scene.entry));
    println!("{} calls of {} entry points", plays.len(), entries().len());
    assert!(untried.is_empty(), "no scene calls {untried:04X?}");
    assert_eq!(faults.len(), 0, "entry points differ, as ours/theirs");
}

#[test]
fn as_recorded() {
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(RECORDING).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    assert_agreement(&postcard::from_bytes::<Vec<_>>(&bytes).unwrap());
}

#[test]
fn no_state_makes_an_entry_point_panic() {
    let rounds = std::env::var("BREADBIN_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    let (built_in, mut dice) = (Rig::built_in(), Dice(0));
    for entry in (0..rounds).flat_map(|_| entries()) {
        built_in.play(&Scene::random(entry, &mut dice));
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that BREADBIN_ROMS names"]
fn against_roms() {
    let (roms, grammar) = (original_roms(Model::C64), Grammar::read());
    for (address, code) in exits::code(Family::C64) {
        let image = [roms.basic(), roms.kernal()][usize::from(address >= 0xe000)];
        assert!(
            image[usize::from(address) % image.len()..].starts_with(&code),
            "${address:04X}"
        );
    }
    let (original, booted) = (Rig::original(&roms), Booted::on(roms));
    let mut harvest = Harvest::new(entries().into_iter(), PLAYED);
    for seed in 0..PROGRAMS {
        // Every fifth goes where the others seldom do.
        let rule = if seed % 5 == 0 {
            "rare_ways"
        } else {
            "program"
        };
        harvest.watch(
            booted.start(&Case::generate(&grammar, rule, seed)).unwrap(),
            &original,
        );
    }
    let played = |scene| (original.play(&scene).unwrap().0, scene);
    let plays: Vec<_> = harvest
        .scenes
        .into_iter()
        .map(played)
        .map(|(effect, scene)| (scene, effect))
        .collect();
    if std::env::var_os("BREADBIN_RECORD").is_some() {
        record(&plays);
    }
    assert_agreement(&plays);
}

fn record(plays: &[(Scene, Effect)]) {
    let mut counts = BTreeMap::<u16, usize>::new();
    let is_wanted = |(scene, _): &&(Scene, _)| {
        let count = counts.entry(scene.entry).or_default();
        *count += 1;
        *count <= RECORDED
    };
    let kept: Vec<_> = plays.iter().filter(is_wanted).collect();
    let mut file = GzEncoder::new(File::create(RECORDING).unwrap(), Compression::best());
    file.write_all(&postcard::to_stdvec(&kept).unwrap())
        .unwrap();
    file.finish().unwrap();
}
