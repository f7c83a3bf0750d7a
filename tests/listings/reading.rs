//! Articles, errata and bad input.

use breadbin::internals::listing::Errata;

use super::*;

#[test]
fn a_program_is_tokenized_and_linked() {
    let expected = b"\x01\x08\x0b\x08\x0a\x00\x99\"\x93\"1\0\x11\x08\x14\x00\x80\0\0\0";
    assert_eq!(
        prg("20 STOP\n10 ?\"{CLR}\"1\n30 END\n20 END\n30\n").to_bytes(),
        expected
    );
}

#[test]
fn files_are_read_as_people_save_them() {
    let text = printed(GAME, Scheme::Proofreader);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let escaped = text
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    let files: [Vec<u8>; 14] = [
        format!("\x1b[1;32m{text}\x1b[0m").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\n\n").into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.bytes().map(|byte| if byte == b'"' { 0x94 } else { byte }).collect(),
        text.replace("0 ", "0\t").into(),
        text.replace(' ', "\u{a0}").replace('"', "”").into(),
        text.replace("?\"", "?&rdqup;").into(),
        format!("Guess My Number\n\n{text}").into(),
        format!("# Guess\n\n```basic\n{text}```\n").into(),
        format!("<html><head><title>1 2</title></head><body><p>Type it in.</p><pre>{escaped}</pre></body></html>").into(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(load(file), Ok(prg(GAME)), "file {index}");
    }
}

#[test]
fn a_wrapped_listing_is_found_in_an_article() {
    for scheme in [
        None,
        Some(Scheme::Proofreader),
        Some(Scheme::OldProofreader),
        Some(Scheme::Ahoy3),
        Some(Scheme::Checksummer3),
    ] {
        let wrapped = listing::print(
            &prg(GAME),
            Layout {
                scheme,
                width: Some(38),
                ..Layout::default()
            },
        );
        let flush: String = wrapped
            .lines()
            .map(|row| format!("{}\n", row.trim_start()))
            .collect();
        for rows in [wrapped, flush] {
            let page_break = rows[..rows.find("160 FOR").unwrap()].rfind('\n').unwrap();
            let (first, second) = rows.split_at(page_break);
            let article = format!(
                "Guess My Number\n\n64 owners will like this game. It picks a number below\n100 and lets you guess.\n\n\
                 {first}\n\n86 COMPUTE! October 1987\n{second}\nNext month we add sound.\n"
            );
            assert_eq!(load(&article), Ok(prg(GAME)), "{article}");
        }
    }
}

#[test]
fn a_checksum_vouches_for_rows_that_look_like_prose() {
    let program = prg("10 IF 0 THEN THIS IS NOT BASIC\n\
         140 POKE S,0 : POKE S+1,44-C*4 : REM FREQUENCY CHANGE WHILE LOOPING\n\
         150 POKE 53270,PEEK(53270)OR16 : REM TURN ON COLOUR");
    let layout = Layout {
        scheme: Some(Scheme::Proofreader),
        width: Some(38),
        ..Layout::default()
    };
    let rows = listing::print(&program, layout);
    assert!(!rows.starts_with(';'), "{rows}");
    assert_eq!(load(rows.replace("\n       ", "\n")), Ok(program));
}

#[test]
fn a_tilde_marks_a_cut_unless_it_is_pi() {
    assert_eq!(
        prg("10 PRINT \"A LONG ROW THAT IS CU~\nT HERE\""),
        prg("10 PRINT \"A LONG ROW THAT IS CUT HERE\"")
    );
    assert_eq!(prg(";breadbin petcat\n0 {ctrl-a}~\n  1"), prg("0 {$01}π1"));
}

#[test]
fn one_of_several_programs_is_picked_by_number_or_name() {
    let text = format!("Program 1: Guess\n{GAME}\nProgram 2: Loader\n10 LOAD\"GUESS\",8\n");
    let error = load(&text).unwrap_err();
    assert!(
        error.contains("1  Program 1: Guess (lines 100 to 200")
            && error.contains("2  Program 2: Loader"),
        "{error}"
    );
    for wanted in ["2", "loader"] {
        let options = Options {
            program: Some(wanted.into()),
            ..Options::default()
        };
        assert_eq!(
            listing::load(text.as_bytes(), NAME, &options).unwrap(),
            prg("10 LOAD\"GUESS\",8")
        );
    }
}

fn with_errata(text: &str, errata: &str) -> Result<Listing, String> {
    let read = |errata| {
        Listing::read(
            text.as_bytes(),
            NAME,
            &Options {
                errata: vec![errata],
                ..Options::default()
            },
        )
    };
    Errata::parse(errata.as_bytes(), "errata")
        .and_then(read)
        .map_err(|error| error.to_string())
}

#[test]
fn errata_add_replace_delete_and_amend() {
    let listing = with_errata(
        "JG 10 PRINT X\nFA 20 STOP\nAA 30 END\nAA 40 END",
        "# Note\n10 ~ X ~\n15 A=1\n20 GOTO 10\n30\n40 STOP\n",
    )
    .unwrap();
    assert_eq!(
        listing.to_prg().unwrap(),
        prg("10 PRINT\n15 A=1\n20 GOTO 10\n40 STOP")
    );
    assert_eq!(lines_with(&listing, Status::Ok), [10, 20]);
    assert_eq!(lines_with(&listing, Status::Unchecked), [15, 40]);
    assert_eq!(read(&listing.to_text()).report().count(Status::Ok), 4);
}

#[test]
fn errata_that_do_not_fit_are_refused() {
    let error = |errata| with_errata("10 PRINT A", errata).unwrap_err();
    assert_eq!(
        error("\n20 ~ A ~ B"),
        "errata:2:4: the listing has no line 20"
    );
    assert_eq!(
        error("10 ~ Z ~ B"),
        "errata:1:4: line 10 has no `Z`; it reads: PRINT A"
    );
    assert!(error("10 ~ A").starts_with("errata:1:1: a row of errata is"));
    assert!(error("PRINT").starts_with("errata:1:1: a row of errata is"));
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let long_line = format!("10 REM{}", "X".repeat(300));
    let long_program: String = (1..2000)
        .map(|number| format!("{number} REM{}\n", "X".repeat(40)))
        .collect();
    let cases: [(&[u8], &str); 9] = [
        (b"", "page.txt: the file is empty"),
        (
            b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0",
            "page.txt: the file is neither text nor a program",
        ),
        (
            &vec![b' '; 17 << 20],
            "page.txt: the text is over the limit of 16 MiB",
        ),
        (b"Dear reader,", "page.txt: no listing found"),
        (
            b"10 END\n20 PRINT\"{DWN}\"",
            "page.txt:2:10: unknown name {DWN}; did you mean {DOWN}?",
        ),
        (
            b"10 END\n64000 END",
            "page.txt:2:1: line number 64000 is over 63999",
        ),
        (
            long_line.as_bytes(),
            "page.txt:1:4: the line is longer than",
        ),
        (
            long_program.as_bytes(),
            "page.txt:1381:6: the program runs past the end of memory",
        ),
        (
            b"JG 10 PRINT\nAA 20 GOTO 10",
            "page.txt:2:7: line 20 is damaged",
        ),
    ];
    for (file, expected) in cases {
        let error = load(file).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn damaged_first_lines_are_kept_after_a_title() {
    let lines = "10 P0KE 53280,0\nlOO G0SUB 120\n110 0PEN 1,8\n120 1=5\n130 END\n";
    assert_eq!(read(&format!("Program 1: Tea\n{lines}")).to_text(), lines);
}

#[test]
fn every_flaw_is_reported_in_one_pass() {
    let listing = read("10 PRINT\"{D0WN}{RED]}\"\nlOO END\n110 DATA ~8\n64000 END");
    let reasons = |line: usize| {
        json(&listing)["lines"][line]["reasons"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([0, 1, 2, 3].map(reasons), [2, 1, 1, 1]);
    assert_eq!(listing.report().count(Status::Damaged), 4);
}

#[test]
fn a_slashed_zero_is_a_zero_except_in_a_word() {
    assert_eq!(
        prg("1Ø IFA=ØTHENPRINT\"2Ø\""),
        prg("10 IFA=0THENPRINT\"20\"")
    );
    assert!(
        load("10 PRINT\"SØREN\"")
            .unwrap_err()
            .contains("no key for 'Ø'")
    );
}

#[test]
fn padding_may_come_before_the_last_line_end() {
    assert_eq!(load("10 END\x1a\x1a\r\n"), load("10 END"));
}

#[test]
fn in_a_regular_layout_every_row_is_read_whatever_it_holds() {
    let text = "10 {=20}and so on, we say\n   that it ends.\n20 :[REM\n30 END\n";
    let listing = read(text);
    assert_eq!(lines_with(&listing, Status::Unchecked), [10, 20, 30]);
    assert_eq!(json(&listing)["left_out"], serde_json::json!([]));
}

#[test]
fn rows_that_leave_nothing_in_their_line_upset_no_other() {
    let cut_checksum = "10 PRINT :rem 238\n20 GOTO 10 :rem 252\n200 lO0 B=2 :rem\n    12\n";
    assert_eq!(lines_with(&read(cut_checksum), Status::Ok), [10, 20]);
    let only_a_mark = "10 END\n200 lO0 PRINT \"A~~\n~\n£\"\n300 END\n";
    assert!(json(&read(only_a_mark)).to_string().contains("A£"));
}
