//! The recognizer that warns of mistakes in listings, held to the compiler that runs them.
//! `src/listing/syntax/parser.rs` lists where they differ by design.

use std::fs;
use std::path::Path;

use breadbin::internals::{Dialect, Firmware, Judge, Prg, Verdict, crunch, listing, token::*};

use crate::case::Case;
use crate::grammar::{Dice, Grammar};

const PROGRAMS: u64 = 300;
const MUTANTS_PER_LINE: usize = 100;
/// The link and the number that come before a line's text.
const LINE_HEADER: usize = 4;
const LAST_LINE: f64 = 63999.0;
/// So many open parentheses are within the recognizer's reach in any statement.
const DEEPEST_CHECKED: i32 = 6;

fn stored_lines(prg: &Prg) -> Vec<Vec<u8>> {
    let (mut lines, mut rest) = (Vec::new(), &prg.bytes[..]);
    while let Some(text) = rest.get(LINE_HEADER..).filter(|_| rest[1] != 0) {
        let length = text.iter().position(|&byte| byte == 0).unwrap();
        lines.push(text[..length].to_vec());
        rest = &text[length + 1..];
    }
    lines
}

fn generated_lines(grammar: &Grammar) -> Vec<Vec<u8>> {
    let lines = (0..PROGRAMS).flat_map(|seed| {
        let text = Case::generate(grammar, "program", seed).lines.join("\n");
        stored_lines(&listing::load(text.as_bytes(), "", &Default::default()).unwrap())
    });
    lines.collect()
}

fn recorded_lines() -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut lines = Vec::new();
    for name in ["control", "errors", "programs", "strings", "tokenizer"] {
        let cases = fs::read_to_string(folder.join(name).with_extension("jsonl")).unwrap();
        for case in cases.lines() {
            let case: serde_json::Value = serde_json::from_str(case).unwrap();
            let hex = case["prg"].as_str().unwrap_or("0108");
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            let file: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
            lines.extend(stored_lines(&Prg::parse(&file).unwrap()));
        }
    }
    lines
}

/// The line with a byte or two dropped, or junk put before them or in their place.
fn mutant(line: &[u8], grammar: &Grammar, dice: &mut Dice) -> Vec<u8> {
    let junk = grammar.expand("junk", dice).replace('↑', "^");
    let junk = match (dice.below(4), junk.as_str()) {
        (0, _) => Vec::new(),
        (_, "π") => vec![PI],
        _ => crunch(junk.as_bytes()),
    };
    let start = dice.below(line.len() + 1);
    let end = line.len().min(start + dice.below(3));
    [&line[..start], &junk, &line[end..]].concat()
}

fn listed(stored: &[u8]) -> String {
    let spelled = |&byte: &u8| match Dialect::V2.keyword_at(&[byte]) {
        Some((word, _)) => word.to_lowercase(),
        None => char::from(byte).into(),
    };
    stored.iter().map(spelled).collect()
}

/// The statements of a line, without spaces. Of a string only the closing quote is left.
fn statements(stored: &[u8]) -> Vec<Vec<u8>> {
    let mut is_quoted = false;
    let mut code = stored.to_vec();
    code.retain(|&byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && byte != b' '
    });
    code.split(|&byte| byte == b':').map(Vec::from).collect()
}

/// Whether the byte at `at` is one that BASIC never reads, or minds only when the line runs.
fn is_overlooked(line: &[u8], at: usize) -> bool {
    let before = statements(&line[..at]).pop().unwrap();
    let digits = before.iter().rev().take_while(|byte| byte.is_ascii_digit());
    let follows_target = matches!(
        before[..before.len() - digits.count()],
        [.., GOTO | GOSUB | RUN | THEN] | [.., GO, TO]
    );
    let is_odd_counter = before.contains(&NEXT) && matches!(line.get(at), Some(b'$' | b'%' | b'('));
    // The compiler leaves the range of `LIST` to the ROM.
    follows_target || is_odd_counter || before.contains(&LIST)
}

/// Whether the fault at `at` is a string in the argument of `PEEK`, or before a comparison.
fn is_taken_for_number(line: &[u8], at: usize) -> bool {
    let before = statements(&line[..at]).pop().unwrap();
    let after = statements(&line[at..]).swap_remove(0);
    let is_relation = |byte: &u8| (GREATER..=LESS).contains(byte);
    match after[..] {
        [b')', ..] => before.contains(&PEEK) || after.get(1).is_some_and(is_relation),
        [b'$' | b'"' | STR | CHR..=MID, ..] => after.iter().any(is_relation),
        _ => false,
    }
}

fn jumps_too_far(statement: &[u8]) -> bool {
    let is_jump = |byte: &u8| matches!(*byte, GOTO | GOSUB | THEN | GO);
    let targets = statement.rsplit(is_jump).next().unwrap();
    let is_too_great = |digits: &[u8]| {
        let number = str::from_utf8(digits).unwrap().parse::<f64>();
        number.is_ok_and(|number| number > LAST_LINE)
    };
    statement.iter().any(is_jump)
        && targets
            .split(|byte| !byte.is_ascii_digit())
            .any(is_too_great)
}

fn is_deep(statement: &[u8]) -> bool {
    let mut depth = 0;
    statement.iter().any(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth > DEEPEST_CHECKED
    })
}

#[test]
fn the_recognizer_and_the_compiler_find_fault_with_the_same_lines() {
    let (grammar, mut judge, mut dice) = (
        Grammar::read(),
        Judge::new(Firmware::default().roms()),
        Dice(0),
    );
    let mut lines = [generated_lines(&grammar), recorded_lines()].concat();
    lines.sort();
    lines.dedup();
    for index in 0..lines.len() * MUTANTS_PER_LINE {
        lines.push(mutant(
            &lines[index / MUTANTS_PER_LINE],
            &grammar,
            &mut dice,
        ));
    }

    let (mut sound, mut faulty, mut by_design, mut different) = (0, 0, 0, Vec::new());
    for line in &lines {
        match (Dialect::V2.first_fault(line), judge.verdict(line)) {
            (None, Verdict::Sound) => sound += 1,
            (Some(_), Verdict::Faulty) => faulty += 1,
            (_, Verdict::Undecided) => {}
            (Some((at, _)), _) if is_overlooked(line, at) || is_taken_for_number(line, at) => {
                by_design += 1
            }
            (None, _)
                if statements(line)
                    .iter()
                    .any(|code| jumps_too_far(code) || is_deep(code)) =>
            {
                by_design += 1
            }
            (fault, _) => different.push(format!("{} {fault:?}", listed(line))),
        }
    }
    let total = lines.len();
    println!("{total} lines: {sound} sound, {faulty} faulty, {by_design} differ by design");
    different.sort_by_key(String::len);
    let shown = &different[..different.len().min(crate::SHOWN)];
    assert!(shown.is_empty(), "{} differ: {shown:#?}", different.len());
    assert!(sound.min(faulty) > total / 4 && by_design < total / 25);
}
