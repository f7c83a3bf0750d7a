//! The commands that destroy or replace, beside what a true 1541 in VICE made of them.
//!
//! `tools/record_1541.py` has recorded `cases.jsonl`. A case that `differs` says why.

mod calls;

use std::collections::HashSet;
use std::io::Read;

use breadbin::{Machine, Program, Stop};
use serde::Deserialize;

const BLOCK_LEN: usize = 256;
const SLOT_LEN: usize = 32;
const STATUSES: u16 = 0xc000;

#[derive(Deserialize)]
struct Case {
    steps: Vec<String>,
    differs: Option<String>,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Outcome {
    /// After each step, the error's number and its track.
    statuses: Vec<u8>,
    /// Each one's name, type byte, and the CRC-32 of its contents.
    files: Vec<String>,
}

fn chain(image: &[u8], [track, sector]: [u8; 2]) -> impl Iterator<Item = &[u8]> {
    let block = |track: u8, sector: u8| {
        let sectors = |track| match track {
            ..18 => 21,
            18..25 => 19,
            25..31 => 18,
            _ => 17,
        };
        let before = (1..track).map(sectors).sum::<usize>() + usize::from(sector);
        (track > 0).then(|| &image[before * BLOCK_LEN..][..BLOCK_LEN])
    };
    std::iter::successors(block(track, sector), move |last| block(last[0], last[1]))
}

fn files(image: &[u8]) -> Vec<String> {
    let describe = |slot: &[u8]| {
        let data = chain(image, [slot[3], slot[4]]).flat_map(|block| match block {
            [0, last, ..] => block.get(2..=usize::from(*last)).unwrap_or_default(),
            _ => &block[2..],
        });
        let name = slot[5..21].iter().take_while(|&&byte| byte != 0xa0);
        let name: String = name.map(|&byte| char::from(byte)).collect();
        let crc = crc32fast::hash(&data.copied().collect::<Vec<_>>());
        format!("{name} {:02x} {crc:08x}", slot[2])
    };
    let slots = chain(image, [18, 1]).flat_map(|block| block.chunks(SLOT_LEN));
    slots.filter(|slot| slot[2] != 0).map(describe).collect()
}

fn play(steps: &[String], image: &[u8]) -> Outcome {
    let mut rows = vec![r#"OPEN 15,8,15,"I""#.to_owned()];
    for step in steps {
        let is_basic = step.starts_with("OPEN ") || step.starts_with("CLOSE ");
        rows.push(if is_basic {
            step.clone()
        } else {
            format!(r#"PRINT#15,"{step}""#)
        });
        rows.push("GOSUB 900".into());
    }
    rows.push(format!("CLOSE 15:POKE {STATUSES},N:END"));
    let listing: String = (10..)
        .zip(rows)
        .map(|(number, row)| format!("{number} {row}\n"))
        .collect();
    let note =
        format!("900 INPUT#15,E,E$,T,S:POKE {STATUSES}+N+1,E:POKE {STATUSES}+N+2,T:N=N+2:RETURN");

    let mut machine = Machine::new();
    machine.start(&Program::from_listing(&(listing + &note)).unwrap());
    machine.insert_disk(image).unwrap();
    assert_eq!(
        (machine.run(10_000_000), machine.error()),
        (Stop::Ready, None)
    );
    let statuses = (STATUSES + 1..).take(machine.peek(STATUSES).into());
    Outcome {
        statuses: statuses.map(|address| machine.peek(address)).collect(),
        files: files(machine.disk_image().unwrap()),
    }
}

fn disk() -> Vec<u8> {
    let mut image = Vec::new();
    let mut packed = flate2::read::GzDecoder::new(&include_bytes!("disk.d64.gz")[..]);
    packed.read_to_end(&mut image).unwrap();
    image
}

#[test]
fn the_drive_answers_as_a_1541_and_never_destroys_more() {
    let image = disk();
    let before: HashSet<_> = files(&image).into_iter().collect();
    let mut faults = String::new();
    for row in include_str!("cases.jsonl").lines() {
        let case: Case = serde_json::from_str(row).unwrap();
        let (ours, theirs) = (play(&case.steps, &image), case.outcome);
        let mut spared = theirs.files.iter().filter(|file| before.contains(*file));
        let is_harmless = spared.all(|file| ours.files.contains(file));
        if !is_harmless || (ours == theirs) == case.differs.is_some() {
            faults += &format!("{:?}\n  {ours:?}\n  {theirs:?}\n", case.steps);
        }
    }
    assert!(faults.is_empty(), "{faults}");
}
