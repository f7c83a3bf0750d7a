//! Repair, on single kinds of damage and on the output of a real OCR engine.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::*;

/// Each line's text, without the spaces outside quotes.
fn texts(listing: &Listing) -> BTreeMap<u64, String> {
    let tight = |text: &str| {
        let text = text.replace("{SPACE}", " ").replace('↑', "^");
        let parts = text.split('"').enumerate().map(|(at, part)| {
            if at % 2 == 0 {
                part.replace(' ', "")
            } else {
                part.to_owned()
            }
        });
        parts.collect::<Vec<_>>().join("\"")
    };
    let report = json(listing);
    let lines = report["lines"].as_array().unwrap().iter();
    lines
        .filter_map(|line| Some((line["number"].as_u64()?, tight(line["text"].as_str()?))))
        .collect()
}

fn assert_restored(scheme: Scheme, printed_part: &str, scanned_part: &str) {
    let text = printed(GAME, scheme);
    assert!(text.contains(printed_part), "{printed_part}");
    let listing = repaired(&text.replacen(printed_part, scanned_part, 1));
    assert_eq!(
        texts(&listing),
        texts(&read(GAME)),
        "{scheme}: {scanned_part}"
    );
    assert_eq!(
        listing.report().count(Status::Repaired),
        1,
        "{scheme}: {scanned_part}"
    );
    assert_eq!(read(&listing.to_text()).report().count(Status::Ok), 11);
}

#[test]
fn each_kind_of_misreading_is_undone() {
    let damage = [
        ("G>N0", "G>NO"),
        ("FOR I=1", "F0R 1=l"),
        ("LEFT$(G$", "LEFTS(G5"),
        ("RIGHT!", "RIGHT1"),
        ("\";G$", "\":G$"),
        ("*100)", "*100"),
        ("READ D", "REEAD D"),
        ("PLAY", "PALY"),
        ("{3 SPACES}", " {3 SPACES} "),
        ("{2 DOWN}", "(2 D0WN}"),
        ("TOO HIGH", "TOOHIGH"),
        ("G=VAL", "G=VAL©"),
        ("150 PRINT", "15O PRINT"),
        ("180 PRINT", "130 PRINT"),
    ];
    for (printed, scanned) in damage {
        assert_restored(Scheme::Proofreader, printed, scanned);
    }
}

#[test]
fn every_scheme_guides_a_repair() {
    for &scheme in Scheme::FOR_BASIC {
        assert_restored(scheme, "THEN 190", "THEN l9O");
    }
}

#[test]
fn a_misread_checksum_is_mended() {
    let listing = repaired("J6 10 PRINT\nFA 20 GOTO 10");
    assert_eq!(listing.to_text(), "JG 10 PRINT\nFA 20 GOTO 10\n");
    assert_eq!(json(&listing)["lines"][0]["reasons"][0], "misread `JG`");
}

#[test]
fn a_lost_underline_is_restored() {
    let text = "10 PRINT CHR$(14)\n20 PRINT \"{SHIFT W}ELCOME TO THE GAME\"\n";
    let scan = printed(text, Scheme::Proofreader).replace("{SHIFT W}", "W");
    assert_eq!(load(scan), Ok(prg(text)));
}

#[test]
fn spaces_that_no_checksum_sees_are_mended() {
    let damage = [
        ("\";G$", "\" ;G$"),
        ("TAB(5)", "TAB (5)"),
        ("GOTO 120", "G OTO 120"),
        ("VAL(", "VA L("),
        ("T AND D", "TAND D"),
    ];
    for (printed_part, scanned) in damage {
        assert_eq!(
            load(printed(GAME, Scheme::Proofreader).replace(printed_part, scanned)),
            Ok(prg(GAME)),
            "{scanned}"
        );
    }
}

#[test]
fn a_listing_without_checksums_is_never_altered() {
    let text = "10 INPUT \"A\" ;B:PRINT TAB (3):F0R\n";
    assert_eq!(repaired(text).to_text(), text);
}

/// Any line matches one checksum in 256 as it stands, and most after some change.
#[test]
fn a_line_with_the_checksum_of_another_is_seldom_called_repaired() {
    let text = include_str!("../../programs/nim.bas");
    let rows: Vec<_> = text.lines().collect();
    let mut scan: Vec<_> = rows.iter().map(|&row| row.to_owned()).collect();
    for at in (1..rows.len()).step_by(3) {
        scan[at].replace_range(..2, &rows[at - 1][..2]);
    }
    let before = read(&scan.join("\n")).report().count(Status::Damaged);
    let after = repaired(&scan.join("\n")).report().count(Status::Repaired);
    assert!(before > 40 && after * 10 < before, "{after} of {before}");
}

#[derive(Debug, Default)]
struct Score {
    damaged: usize,
    restored: usize,
    false_repairs: usize,
    spoiled: usize,
}

impl Score {
    fn add(&mut self, scan: &Path) {
        let name = scan.file_name().unwrap().to_str().unwrap();
        let truth = scan
            .with_file_name(name.split('.').next().unwrap())
            .with_extension("bas");
        let scan = fs::read_to_string(scan).unwrap();
        let listing = repaired(&scan);
        let (before, after) = (texts(&read(&scan)), texts(&listing));
        let trusted = [Status::Ok, Status::Repaired]
            .map(|status| lines_with(&listing, status))
            .concat();
        for (number, text) in texts(&read(&fs::read_to_string(truth).unwrap())) {
            let (was_right, is_right) = (
                before.get(&number) == Some(&text),
                after.get(&number) == Some(&text),
            );
            self.damaged += usize::from(!was_right);
            self.restored += usize::from(!was_right && is_right);
            self.spoiled += usize::from(was_right && !is_right);
            self.false_repairs += usize::from(!is_right && trusted.contains(&(number as u16)));
        }
    }
}

#[test]
fn nine_in_ten_lines_of_our_own_scans_are_restored() {
    let mut score = Score::default();
    scans_with(".scan").iter().for_each(|scan| score.add(scan));
    assert!(
        score.damaged > 90 && score.restored * 100 >= score.damaged * 90,
        "{score:?}"
    );
    assert!(score.false_repairs <= 1 && score.spoiled == 0, "{score:?}");
}

#[test]
fn printed_columns_read_as_their_programs() {
    for path in scans_with(".bas") {
        let printed = fs::read_to_string(path.with_extension("printed.txt")).unwrap();
        assert_eq!(load(&printed), load(fs::read(&path).unwrap()), "{path:?}");
        assert_eq!(
            repaired(&printed).report().count(Status::Repaired),
            0,
            "{path:?}"
        );
    }
}

const NIM_SCAN: &str = "../shared/nim/compute-nim.scan.txt";

#[test]
#[ignore = "reads ../shared"]
fn most_of_the_shared_nim_scan_is_restored_unaided() {
    let mut score = Score::default();
    score.add(Path::new(NIM_SCAN));
    assert!(
        score.restored >= 29 && score.false_repairs <= 1 && score.spoiled == 0,
        "{score:?}"
    );
}

#[test]
#[ignore = "reads ../shared"]
fn with_its_errata_the_shared_nim_scan_is_the_printed_program() {
    let errata = listing::Errata::parse(
        include_bytes!("../../programs/compute-nim.errata"),
        "errata",
    )
    .unwrap();
    let options = Options {
        errata: vec![errata],
        ..Options::default()
    };
    let mut listing = Listing::read(&fs::read(NIM_SCAN).unwrap(), NAME, &options).unwrap();
    listing.repair(|_, _| ());
    let truth = read(&fs::read_to_string("../shared/nim/compute-nim.bas").unwrap());
    assert_eq!(texts(&listing), texts(&truth));
    assert_eq!(json(&listing)["warnings"], Value::Array(Vec::new()));
}
