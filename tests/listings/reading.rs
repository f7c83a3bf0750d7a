//! Notations, checksums, articles, errata and bad input.

use breadbin::internals::listing::{Errata, Style};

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
fn every_notation_is_detected() {
    let expected = prg("10 PRINT\"{$93}{5 $11}HI{$C1}{$B0}{$81}\":END");
    let spellings = [
        (
            Style::Compute,
            "10 PRINT\"{CLR}{5 DOWN}HIA\u{332}[<A>][<1>]\":END",
        ),
        (
            Style::AhoyEarly,
            "10 PRINT\"{SC}{CD}{CD}{CD}{CD}{CD}HI{s A}{c A}{OR}\":END",
        ),
        (
            Style::Ahoy,
            "10 PRINT\"[CLEAR][5\"[DOWN]\"]HI[s A][c A][c 1]\":END",
        ),
        (
            Style::SixtyFourEr,
            "10 PRINT\"{CLR,5DOWN}HIA\u{332}A\u{305}{ORANGE}\":END",
        ),
        (
            Style::Petcat,
            "  10 print\"{clr}{5 down}hiA{CBM-A}{orng}\":end",
        ),
        (
            Style::Tok64,
            "start tok64 HI\n10 PRINT\"{clear}{down*5}hiA{cm a}{129}\":END\nstop tok64",
        ),
        (Style::Unicode, "10 PRINT\"{CLR}{5 DOWN}HI♠┌[<1>]\":END"),
    ];
    for (style, text) in spellings {
        assert_eq!(json(&read(text))["style"], style.name());
        assert_eq!(prg(text), expected, "{style}");
    }
}

#[test]
fn every_key_has_a_spelling_in_every_notation() {
    for (&style, code) in Style::ALL
        .iter()
        .flat_map(|style| (1..=u8::MAX).map(move |code| (style, code)))
    {
        let program = prg(&format!("10 PRINT\"{{${code:02X}}}.{{3 ${code:02X}}}\""));
        let text = listing::print(
            &program,
            Layout {
                style,
                ..Layout::default()
            },
        );
        assert!(!text.contains("{="), "{style}: {text}");
        assert_eq!(load(text), Ok(program));
    }
}

#[test]
fn a_modified_key_is_not_taken_for_a_name() {
    assert_eq!(
        prg("10 PRINT\"[s C][c Y][SC][CY]\""),
        prg("10 PRINT\"{$C3}{$B7}{$93}{$9F}\"")
    );
}

#[test]
fn pi_may_be_written_as_any_of_its_codes() {
    assert_eq!(prg("10 a={126}*{222}"), prg("10 A=π*π"));
}

#[test]
fn the_notation_can_be_overridden() {
    let text = b"10 print\"Hi\"";
    let options = Options {
        style: Some(Style::Plain),
        ..Options::default()
    };
    assert_eq!(
        listing::load(text, NAME, &options).unwrap(),
        prg("10 PRINT\"HI\"")
    );
    assert_eq!(load(text).unwrap(), prg("10 PRINT\"{SHIFT H}I\""));
}

#[test]
fn square_brackets_round_no_name_are_text() {
    assert_eq!(
        prg("10 PRINT\"[CLEAR][3\".\"][1=FASTEST]\""),
        prg("10 PRINT\"{CLR}...[1=FASTEST]\"")
    );
}

#[test]
fn every_scheme_is_detected_and_notices_a_change() {
    for &scheme in Scheme::FOR_BASIC {
        let text = printed(GAME, scheme);
        assert_eq!(read(&text).scheme(), Some(scheme));
        assert_eq!(read(&text).report().count(Status::Ok), 11, "{scheme}");
        let changed = read(&text.replace("THEN 110", "THEN 120"));
        assert_eq!(lines_with(&changed, Status::Damaged), [200], "{scheme}");
    }
}

#[test]
fn the_old_proofreader_is_read_as_transcribers_write_it() {
    let listing = read("10 print :rem238\n20 goto 10 : rem 252\n63999 data 1, 2,-3 :rem 73");
    assert_eq!(lines_with(&listing, Status::Ok), [10, 20, 63999]);
}

#[test]
fn ahoy_codes_may_stand_in_a_table() {
    let listing = read(
        "10 PRINT\n20 GOTO 10\n32 PRINT \"A B\";X\n\nBUG REPELLENT LINE CODES\nLINE # 10: JJ  LINE # 20: PH\nLINE # 32: AA",
    );
    assert_eq!(listing.scheme(), Some(Scheme::Ahoy2));
    assert_eq!(lines_with(&listing, Status::Damaged), [32]);
}

#[test]
fn a_code_in_a_table_may_look_like_a_keyword() {
    let listing = read("10 PRINT\n20 GOTO 10\n30 END\n\n10 JJ\n20 PH\n30 IF");
    assert_eq!(lines_with(&listing, Status::Damaged), [30]);
}

#[test]
fn ahoy_2_carries_an_open_quote_from_line_to_line() {
    let listing = read("5 PRINT  JJ\n10 PRINT \"A  PJ\n20 A = 1  GG");
    assert_eq!(lines_with(&listing, Status::Ok), [5, 10, 20]);
}

#[test]
fn a_remark_is_not_taken_for_a_checksum() {
    assert_eq!(
        read("10 A=1:REM 5\n20 B=2:REM 6\n30 NEXT AB").scheme(),
        None
    );
}

const MLX: &str = "C000:00 00 00 00 00 00 00 00 81\nC008:01 02 03 04 05 06 07 08 81\n";

#[test]
fn mlx_rows_become_machine_code() {
    let bytes = [[0; 8], [1, 2, 3, 4, 5, 6, 7, 8]].concat();
    assert_eq!(
        prg(&format!("Program 1: Demo\n\n{MLX}")),
        Prg {
            address: 0xc000,
            bytes
        }
    );
    assert_eq!(prg(&MLX.replace("C008:01 02", "COO8:0l O2")), prg(MLX));
    assert_eq!(
        lines_with(&repaired(&MLX.replace("04", "C7")), Status::Damaged),
        [0xc008]
    );
    let gap = read(&format!("{MLX}CFF8:80 40 20 10 08 04 02 01 43"));
    assert_eq!(lines_with(&gap, Status::Missing), [0xc010]);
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
