//! New disks, the programs on one, and the disks that belong together.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::media::cartridge::Crt;
use crate::media::{Drive, File, Format, Kind, Name, natural_order};
use crate::petscii::{self, Charset};

/// The words after which a letter counts a disk, though nothing parts them.
const COUNTED: [&str; 3] = ["side", "disk", "part"];
/// A longer number is a year, or an issue's.
const MOST_DIGITS: usize = 2;

pub fn blank() -> Vec<u8> {
    Drive::blank_image(&Name::from_host("breadbin"), *b"64", "".as_ref())
}

/// A new disk with a `.prg`, named as nearly after `title` as DOS allows.
pub fn with_program(title: &str, prg: Vec<u8>) -> Result<Vec<u8>> {
    let words = title.split(|character: char| !character.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let file = File {
        name: Name::from_host(if name.is_empty() { "program" } else { &name }).truncated(),
        kind: Kind::Program,
        data: prg,
    };
    let mut drive = Drive::lent(&blank())?;
    (drive.add(&[file], false)).map_err(|(_, status)| anyhow!("{status}"))?;
    Ok(drive.image().unwrap_or_default().into())
}

pub fn ensure_readable(image: &[u8], file: &Path) -> Result<()> {
    Ok(match Format::of(image, file) {
        Some(Format::Cartridge) => Crt::parse(image).map(drop),
        _ => Drive::lent(image).map(drop),
    }?)
}

/// With their sizes in blocks. Entries of no size only adorn the directory, unless `LOAD "*"` takes one.
pub fn programs_in(image: &[u8], file: &Path) -> Vec<(Name, u16)> {
    let drive = Drive::from_image(image, file).ok();
    let directory = drive.and_then(|drive| drive.directory().ok());
    (directory
        .into_iter()
        .flat_map(|directory| directory.entries))
    .filter(|entry| entry.kind == Kind::Program && entry.is_closed)
    .enumerate()
    .filter(|(index, entry)| *index == 0 || entry.blocks > 0)
    .map(|(_, entry)| (entry.name, entry.blocks))
    .collect()
}

/// In quotes, with shifted letters as capitals, and dots for the graphics that the menu's font lacks.
pub fn legible(name: &Name) -> String {
    let character = |&code: &u8| {
        petscii::to_char(code, Charset::Lower)
            .filter(char::is_ascii)
            .unwrap_or('·')
    };
    format!(
        "\"{}\"",
        String::from_iter(name.as_bytes().iter().map(character))
    )
}

/// Of `names`, the one that comes after `own` in its set, or else the first.
pub fn next_name(own: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let (own_pattern, own_place) = (pattern(own), natural_order(own));
    let set = names.filter(|name| {
        name != own && (pattern(name) == own_pattern || differ_in_last_letter(name, own))
    });
    set.min_by_key(|name| (natural_order(name) < own_place, natural_order(name)))
}

/// The name, with `#` for whatever may count disks or sides.
fn pattern(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let characters: Vec<_> = stem.to_lowercase().chars().collect();
    let kind = |character: &char| (character.is_ascii_digit(), character.is_alphabetic());
    let generalised = |word: &[char]| match (word, String::from_iter(word)) {
        (['0'..='9', ..], _) if word.len() <= MOST_DIGITS => "#".into(),
        ([before @ .., 'a'..='h'], _)
            if before.is_empty()
                || COUNTED
                    .iter()
                    .any(|noun| String::from_iter(before).ends_with(noun)) =>
        {
            String::from_iter(before) + "#"
        }
        (_, word) => word,
    };
    String::from_iter(
        characters
            .chunk_by(|a, b| kind(a) == kind(b))
            .map(generalised),
    ) + &extension.to_lowercase()
}

/// As `QUESTA.D64` and `QUESTB.D64` do.
fn differ_in_last_letter(first: &str, second: &str) -> bool {
    let without = |name: &str| {
        let name = name.to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        Some(format!(
            "{}.{extension}",
            stem.strip_suffix(['a', 'b', 'c', 'd'])?
        ))
    };
    without(first).is_some() && without(first) == without(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directorys_adornments_are_no_programs() {
        const DIRECTORY: usize = 0x16600;
        const ENTRY_LEN: usize = 32;
        const CLOSED_PROGRAM: u8 = 0x82;
        let mut image = Drive::blank_image(&Name::from_host("demo"), *b"64", "".as_ref());
        let files: [(&[u8], u8); 3] = [(b"START", 0), (b"\xc3\xc3", 0), (b"\xceOTE\xb1", 9)];
        for (entry, (name, blocks)) in image[DIRECTORY..].chunks_mut(ENTRY_LEN).zip(files) {
            entry[2..5].copy_from_slice(&[CLOSED_PROGRAM, 1, 0]);
            entry[5..21].fill(petscii::SHIFTED_SPACE);
            entry[5..][..name.len()].copy_from_slice(name);
            entry[30] = blocks;
        }
        let programs = programs_in(&image, Path::new("demo.d64"));
        let names = Vec::from_iter(programs.iter().map(|(name, _)| legible(name)));
        assert_eq!(names, ["\"start\"", "\"Note·\""]);
    }

    #[test]
    fn the_next_disk_is_found_under_the_names_that_sets_have() {
        let sets = [
            &["game1.d64", "game2.d64", "game10.d64"][..],
            &[
                "Quest (1985)(Disk 1 of 2 Side A).d64",
                "Quest (1985)(Disk 1 of 2 Side B).d64",
                "Quest (1985)(Disk 2 of 2 Side A).d64",
            ],
            &["demo_sidea.d64", "demo_sideb.d64"],
            &["zork-a.d64", "ZORK-B.D64"],
            &["ULTIMAA.D64", "ULTIMAB.D64"],
        ];
        let strangers = [
            "game.d64",
            "game2.prg",
            "Quest (1986)(Disk 1 of 2 Side A).d64",
            "ULTIMAX.D64",
        ];
        let all = || {
            sets.iter()
                .copied()
                .flatten()
                .chain(&strangers)
                .map(|&name| name.to_owned())
        };
        for set in sets {
            for (name, next) in set.iter().zip(set.iter().cycle().skip(1)) {
                assert_eq!(next_name(name, all()).as_deref(), Some(*next));
            }
        }
        assert!(
            strangers
                .iter()
                .all(|name| next_name(name, all()).is_none())
        );
    }
}
