//! A paste is judged by the program that it leaves, beside the one that the same text gives as a file.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::listing::proofread;
use crate::machine::Program;

fn typing(text: &str) -> Option<Typing> {
    Typing::of_text(text, "the clipboard", None, crate::Model::C64, |_, _| ()).unwrap()
}

fn paste_into(machine: &mut Machine, text: &str) {
    let mut paste = Paste::of_typing(typing(text).unwrap());
    while !paste.is_over(machine) {
        for input in paste.next_frame(machine) {
            machine.apply(&input);
        }
        assert!(paste.is_being_taken(machine), "{}", machine.screen_text());
        machine.run_for(machine.cycles_left_in_frame());
    }
    machine.run(10_000_000);
}

fn pasted(text: &str) -> Machine {
    let mut machine = Machine::new();
    paste_into(&mut machine, text);
    machine
}

fn loaded(listing: &str) -> Vec<u8> {
    let mut machine = Machine::new();
    machine.start(&Program::from_listing(listing).unwrap());
    machine.basic_program()
}

#[test]
fn a_listing_gives_the_program_that_its_file_does() {
    let long = (60..250)
        .step_by(10)
        .chain(77..=81)
        .map(|len| format!("{:X<len$}\n", format!("{len} PRINT \"")));
    let plain: String = long.clone().collect();
    let checked: String = long
        .map(|line| format!("{} {line}", proofread(line.as_bytes()).unwrap()))
        .collect();
    for listing in [
        include_str!("../../../programs/nim.bas"),
        "10 print \"Hello{clr}\"\n20 pO53280,0:?\"a\"\n30 rem {clr}{del}x",
        "\u{feff}10\u{a0}PRINT “{CLR}”\r\n20 END",
        &plain,
        &checked,
    ] {
        assert_eq!(
            pasted(listing).basic_program(),
            loaded(listing),
            "{listing}"
        );
    }
}

#[test]
fn lines_join_the_program_in_memory_whatever_is_on_the_screen() {
    let long = format!("20 A$=\"{}\"", "X".repeat(100));
    let mut machine = pasted("10 A=1\n20 B=2\n30 C=3\n40 D=4\n");
    machine
        .type_keys("PRINT \"{CLR}{DOWN}{DOWN}{DOWN}{20 RIGHT}JUNK{HOME}\"\n\"")
        .unwrap();
    machine.run(1_000_000);
    paste_into(&mut machine, &format!("5 Z=9\n{long}\n30\n"));
    assert_eq!(
        machine.basic_program(),
        loaded(&format!("5 Z=9\n10 A=1\n{long}\n40 D=4"))
    );
}

#[test]
fn commands_are_carried_out_in_their_places() {
    let mut machine = pasted("1 PRINT \"OLD\"\n");
    paste_into(&mut machine, "new\npO49152,42\n10 print peek(49152)\nrun\n");
    assert!(
        machine.screen_text().ends_with("RUN\n 42\n\nREADY.\n"),
        "{}",
        machine.screen_text()
    );
    assert_eq!(
        typing("pO1,2").unwrap().entries,
        [Entry::Keys(b"P\xcf1,2".into())]
    );
    let after_a_remark =
        typing("10 PRINT \"THIS ROW IS LONG ENOUGH TO BE WRAPPED\":REM END\nSAVE \"P\",8\n");
    assert_eq!(
        after_a_remark.unwrap().entries[1],
        Entry::Keys(b"SAVE \"P\",8\r".into())
    );
    assert_eq!(
        pasted("10 IF A THEN\n   RUN\n").basic_program(),
        loaded("10 IF A THEN\n   RUN\n")
    );
}

#[test]
fn an_article_gives_its_lines_and_no_commands() {
    let article = "First clear the memory with\nNEW\nand then type this in.\n\n10 PRINT 1\n20 PRINT 2\n30 GOTO 10\n";
    let typing = typing(article).unwrap();
    assert_eq!((typing.entries.len(), typing.rows_left_out), (3, 3));
}

#[test]
fn a_damaged_line_goes_in_and_is_named() {
    let summary = Paste::of_typing(typing("FA 20 GOTO 11\n").unwrap()).summary;
    assert_eq!(summary, "Pasting 1 line; check line 20");
}

#[test]
fn a_line_that_does_not_fit_in_memory_is_refused() {
    let mut machine = pasted("POKE 55,64:POKE 56,8:CLR\n");
    paste_into(&mut machine, &format!("10 REM {}\n", "X".repeat(100)));
    assert_eq!(machine.basic_program(), [1, 8, 0, 0]);
    assert!(machine.take_notices()[0].contains("line 10"));
}

#[test]
fn other_text_is_keys() {
    assert!(typing("hello there").is_none());
    for (cursor, text) in [
        (Cursor::AtThePrompt, "10"),
        (Cursor::InALine, "10 A\n"),
        (Cursor::InAProgram, "1\n2\n"),
    ] {
        assert!(!cursor.takes_as_listing(text).unwrap());
    }
    assert_eq!(
        Paste::of_keys("\u{feff}a “{CLR}”\r\nb").unwrap().keys,
        b"A \"\x93\"\rB"
    );
    let error = Paste::of_keys("A\n{CLEER}").err().unwrap();
    assert!(format!("{error:#}").starts_with("row 2: unknown name {CLEER}"));
    assert!(
        Cursor::InAProgram
            .takes_as_listing(&"A".repeat(MOST_BYTES + 1))
            .is_err()
    );
}

#[test]
fn any_byte_arrives_in_quotes_or_out() {
    for shape in ["PRINT \"*", "PRINT \"*A\"", "REM *", "REM *A", "*A"] {
        let line = |byte| {
            format!(
                "{byte} {}\n",
                shape.replace('*', &format!("{{${byte:02X}}}"))
            )
        };
        let listing: String = (1..=u8::MAX).map(line).collect();
        assert!(
            pasted(&listing).basic_program() == loaded(&listing),
            "{shape}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_pair_of_bytes_arrives(lines in prop::collection::vec((any::<bool>(), 1..=u8::MAX, 1..=u8::MAX), 40)) {
        let line = |(number, &(is_quoted, first, second)): (usize, &(bool, u8, u8))| {
            let opening = if is_quoted { "PRINT \"" } else { "REM " };
            format!("{number} {opening}{{${first:02X}}}{{${second:02X}}}\n")
        };
        let listing: String = (1..).zip(&lines).map(line).collect();
        prop_assert_eq!(pasted(&listing).basic_program(), loaded(&listing));
    }
}
