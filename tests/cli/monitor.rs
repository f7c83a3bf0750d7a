//! The monitor, driven through a pipe.

use crate::{Desk, Ran};

const LISTING: &str = "10 A=6:B$=\"HI\"\n20 POKE 828,A*7\n30 PRINT B$:END";
const SOURCE: &str =
    "* = $c000\nldx #5\nloop: jsr mark\ndex\nbne loop\nrts\n* = $c100\nmark: stx $0400\nrts";

fn monitor(file: &str, commands: &str) -> Ran {
    Desk::with(&[("a.bas", LISTING), ("a.s", SOURCE)])
        .pipe(&format!("run {file} --headless --monitor"), commands)
}

#[test]
fn basic_stops_at_a_line_and_shows_its_variables() {
    let ran = monitor("a.bas", "break line 20\nx\nvars\nstatement\nm 033c 033c\n");
    ran.gives(
        0,
        &[
            "POKE 828,A*7",
            "A = 6",
            "B$ = \"HI\"",
            "PRINT B$",
            "033c  2a",
        ],
    );
    assert!(!ran.stdout.contains("READY."));
}

#[test]
fn a_trace_shows_every_statement() {
    monitor("a.bas", "tron\nx\n").gives(0, &["A=6", "B$=\"HI\"", "END", "BASIC is at its prompt"]);
}

#[test]
fn a_watchpoint_sees_a_poke() {
    let ran = monitor("a.bas", "watch store 033c\nx\nm 033c 033c\n");
    ran.gives(0, &["033c  2a"]);
    assert!(!ran.stdout.contains("READY."));
}

#[test]
fn machine_code_is_stepped_and_timed() {
    monitor("a.s", "d c000 c005\nz\nsw reset\nn\nsw\n").gives(0, &["JSR $C100", "X:05", " 16"]);
    monitor("a.s", "break c100 if x == 2\nx\nr\n").gives(0, &["X:02"]);
}

#[test]
fn memory_and_code_can_be_changed() {
    monitor("a.s", "a c100 stx $0401\n\n> c001 02\nx\nm 0400 0401\n").gives(0, &[" 01"]);
}

#[test]
fn a_wrong_command_is_explained_and_nothing_ends() {
    monitor("a.bas", "frobnicate\nm zz\nx\n").gives(0, &["no command `frobnicate`", "`zz`", "HI"]);
}
