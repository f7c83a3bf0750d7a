//! Tapes, cartridges and archives in the window.

use std::fs;

use crate::desktop::Desktop;
use crate::made::{self, Tape, cartridge};
use crate::quit;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_tape_loads_by_itself_and_the_menu_rewinds_it() {
    let mut desktop = Desktop::new();
    let tape = Tape::default().program("SUM", &made::sum(0x0801));
    fs::write(desktop.path("a.tap"), tape.image()).unwrap();
    desktop.open(&["a.tap"], " 42");
    desktop.menu("d r");
    desktop.type_text("verify\n");
    desktop.wait_for_text("OK");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_disks_of_an_archive_are_a_set() {
    let mut desktop = Desktop::new();
    let listing = "10 PRINT \"TURN\"\n20 OPEN 2,8,2,\"DATA\":GET#2,A$:CLOSE 2:IF A$<>\"D\" THEN 20\n30 PRINT \"FOUND\"";
    fs::write(desktop.path("a.bas"), listing).unwrap();
    desktop.succeeds(&["convert", "a.bas", "a.d64"]);
    let first = fs::read(desktop.path("a.d64")).unwrap();
    let archive = made::zip(&[("side2.d64", &made::disk()), ("side1.d64", &first)]);
    fs::write(desktop.path("a.zip"), archive).unwrap();
    desktop.open(&["a.zip"], "TURN");
    desktop.press("alt+n");
    desktop.wait_for_text("FOUND");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn starting_again_keeps_what_a_cartridge_has_saved() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("a.crt"), cartridge::counter()).unwrap();
    let saved = |desktop: &Desktop| {
        let files = fs::read_dir(desktop.path(""))
            .unwrap()
            .map(|file| file.unwrap().path());
        let mut saves = files.filter(|path| path.extension().is_some_and(|it| it == "sav"));
        saves
            .next()
            .map(|path| fs::read(path).unwrap()[cartridge::FIRST_BYTE])
    };
    desktop.open(&[], "READY.");
    desktop.open_file("a.crt");
    desktop.wait_until("the first save", || saved(&desktop) == Some(0x7f));
    desktop.menu("t");
    desktop.wait_until("the second save", || saved(&desktop) == Some(0x3f));
    quit(&mut desktop);
}
