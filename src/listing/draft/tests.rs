use super::*;
use crate::listing::{Layout, Scheme, load, print};
use crate::media::Prg;
use crate::model::Model;

const GAME: &str = "10 PRINT \"{CLR}HELLO\"\n20 A=A+1:IF A<9 THEN 20\n30 PRINT A\n";

fn prg(text: &str) -> Prg {
    load(text.as_bytes(), "game", &Options::default()).unwrap()
}

fn draft(text: &str) -> Draft {
    let mut listing = Listing::read(text.as_bytes(), "game", &Options::default()).unwrap();
    listing.repair(|_, _| ());
    Draft::of(&listing)
}

fn with_checksums(scheme: Scheme) -> String {
    let layout = Layout {
        scheme: Some(scheme),
        ..Layout::default()
    };
    print(&prg(GAME), layout)
}

fn edited(draft: &Draft, old: &str, new: &str) -> Draft {
    assert!(draft.text.contains(old));
    Draft {
        text: draft.text.replace(old, new),
        ..draft.clone()
    }
}

fn part(draft: &Draft, row: usize, columns: &std::ops::Range<usize>) -> String {
    let row = draft.text.lines().nth(row - 1).unwrap();
    row.chars().take(columns.end).skip(columns.start).collect()
}

#[test]
fn every_kind_of_checksum_is_found_in_its_row_and_fails_after_a_change() {
    for &scheme in Scheme::FOR_BASIC {
        let sound = draft(&with_checksums(scheme));
        let changed = edited(&sound, "A<9", "A<8");
        for (draft, damaged) in [(&sound, None), (&changed, Some(20))] {
            let proof = draft.proof(Choice::Open).unwrap();
            assert_eq!(proof.lines.len(), 3, "{scheme}");
            for (line, listed) in proof
                .lines
                .iter()
                .zip(draft.listing(Choice::Open).unwrap().lines)
            {
                assert_eq!(line.is_damaged, line.number == damaged, "{scheme}");
                assert_eq!(line.is_changed, line.is_damaged, "{scheme}");
                assert_eq!(part(draft, line.row, &line.body), listed.numbered_text());
                let checksum = line.checksum.as_ref();
                assert_eq!(checksum.map(|at| part(draft, line.row, at)), listed.code);
            }
        }
    }
}

#[test]
fn a_change_outlasts_the_next_reading_of_the_file() {
    for &scheme in Scheme::FOR_BASIC {
        let changed = edited(&draft(&with_checksums(scheme)), "A<9", "A<8");
        let expected = prg(&GAME.replace("A<9", "A<8"));
        assert_eq!(prg(&changed.to_text().unwrap()), expected, "{scheme}");
    }
}

#[test]
fn checksums_that_are_typed_into_an_empty_draft_are_recognised() {
    let draft = Draft {
        text: with_checksums(Scheme::Proofreader),
        ..Draft::default()
    };
    let proof = draft.proof(Choice::Open).unwrap();
    assert_eq!(proof.lines.len(), 3);
    assert!((proof.lines.iter()).all(|line| line.checksum.is_some() && !line.is_damaged));
    assert!(
        Draft::default()
            .proof(Choice::Open)
            .unwrap()
            .lines
            .is_empty()
    );
}

#[test]
fn half_a_line_disturbs_no_other_and_warnings_have_their_places() {
    let draft = edited(&draft(GAME), "30 PRINT A", "1\nRINT\n30 GOTO 99");
    let proof = draft.proof(Choice::Open).unwrap();
    let origins = Vec::from_iter(proof.lines.iter().map(|line| line.origin));
    assert_eq!(origins, [Some(0), Some(1), None, Some(2)]);
    let said = |words: &str| {
        let remark = proof.remarks.iter().find(|it| it.message.contains(words));
        remark.map(|remark| part(&draft, remark.row, &remark.columns))
    };
    assert_eq!(said("no line 99").as_deref(), Some("99"));
    assert_eq!(said("left out").as_deref(), Some("RINT"));
}

#[test]
fn a_line_whose_number_is_corrected_keeps_its_origin() {
    let proof = edited(&draft(GAME), "20 A", "25 A").proof(Choice::Open);
    let line = &proof.unwrap().lines[1];
    assert_eq!((line.origin, line.is_changed), (Some(1), true));
}

#[test]
fn the_errata_of_a_draft_make_the_same_program_of_its_file() {
    let file = with_checksums(Scheme::Proofreader);
    let original = draft(&file);
    let last = original.text.lines().last().unwrap();
    let changed = edited(&edited(&original, "A<9", "A<8"), last, "40 END");
    let errata = changed.errata().unwrap();
    assert_eq!(errata, "20 A=A+1:IF A<8 THEN 20\n30\n40 END\n");
    let errata = Errata::parse(errata.as_bytes(), "errata").unwrap();
    let options = Options {
        errata: vec![errata.clone()],
        ..Options::default()
    };
    let expected = changed.listing(Choice::Open).unwrap().to_prg();
    assert_eq!(load(file.as_bytes(), "game", &options), expected);
    assert_eq!(Ok(prg(&original.corrected(errata).unwrap())), expected);
}

#[test]
fn changes_are_carried_over_to_a_longer_reading() {
    let mut earlier = edited(&draft(GAME), "30 PRINT A", "15 REM\n50 END");
    earlier = edited(&earlier, "A<9", "A<8");
    earlier.readings[0].is_kept = true;
    let mut longer = draft(&format!("5 REM\n{GAME}40 STOP\n"));
    longer.carry_over(&earlier).unwrap();
    assert_eq!(
        longer.text,
        "5 REM\n10 PRINT \"{CLR}HELLO\"\n15 REM\n20 A=A+1:IF A<8 THEN 20\n40 STOP\n50 END\n"
    );
    let kept = Vec::from_iter(longer.readings.iter().map(|read| read.is_kept));
    assert_eq!(kept, [false, true, false, false, false]);
}

#[test]
fn a_draft_gives_the_program_and_the_machine_that_its_listing_gave() {
    let code = Prg {
        address: 0xC000,
        bytes: (0..=40).collect(),
    };
    let texts = [
        include_str!("../../../programs/nim.bas"),
        include_str!("../../../tests/scans/calendar.scan1.txt"),
        "Program 2: VIC Version\n\n10 PRINT \"A\"\n20 GOTO 10\n",
        "10 dO:pO1,2\n20 print\"{clr}Hi\"\n",
        ";==1001==\n10 PRINT\n",
        &print(&code, Layout::default()),
    ];
    let options = Options {
        machine: Choice::Open,
        ..Options::default()
    };
    let placed = |listing: &Listing| (listing.model(), listing.to_prg_for(Model::Vic20));
    for text in texts {
        let mut listing = Listing::read(text.as_bytes(), "game", &options).unwrap();
        listing.repair(|_, _| ());
        let stored = serde_json::to_string(&Draft::of(&listing)).unwrap();
        let draft: Draft = serde_json::from_str(&stored).unwrap();
        let again = draft.listing(Choice::Open).unwrap();
        assert_eq!(placed(&again), placed(&listing), "{text}");
        assert_eq!(draft.errata().unwrap(), "");
    }
}
