//! The menu: opening programs, disks, states, rewinding and settings.

use std::fs;
use std::io::Write;
use std::process::Command;

use breadbin::Machine;

use crate::desktop::{Desktop, GAMEPADS, SETTINGS};
use crate::{RESCUED, at_the_prompt, output_of, quit, running};

/// It shows its name, and counts the keys.
fn counter(name: &str) -> String {
    format!(
        "10 PRINT \"{{HOME}}{name}\";N;\"KEYS\"\n20 GET K$:IF K$=\"\" THEN 20\n30 N=N+1:GOTO 10\n"
    )
}

/// Makes an image in the desktop's folder, with a program for each name and listing.
fn make_disk(desktop: &Desktop, image: &str, programs: &[(&str, &str)]) {
    desktop.succeeds(&["disk", "create", image]);
    for (name, listing) in programs {
        let file = format!("{name}.bas");
        fs::write(desktop.path(&file), listing).unwrap();
        desktop.succeeds(&["disk", "add", image, &file]);
        fs::remove_file(desktop.path(&file)).unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_nim_opens_by_letters_by_arrows_by_the_mouse_and_as_a_recent_program() {
    let mut desktop = Desktop::new();
    desktop.open(&[], "READY.");
    desktop.wait_for_words("F12 opens the menu");
    desktop.menu("b 1");
    desktop.wait_for_text("5 PERFECT");

    desktop.menu("Down Return Up Return");
    desktop.wait_for_text("BYTES FREE");
    desktop.xdotool(&["mousemove", "300", "300", "click", "3"]);
    desktop.click_on("Built-in programs");
    desktop.click_on("Nim by Candlelight");
    desktop.wait_for_text("5 PERFECT");
    quit(&mut desktop);

    desktop.open(&[], "READY.");
    desktop.menu("e Return");
    desktop.wait_for_text("5 PERFECT");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_gamepad_works_the_menu_and_the_joystick() {
    const BUTTON: u8 = 1;
    const AXIS: u8 = 2;
    const START: u8 = 7;
    let mut desktop = Desktop::new();
    let device = desktop.path(GAMEPADS).join("js99");
    fs::create_dir(desktop.path(GAMEPADS)).unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(&device)
            .status()
            .unwrap()
            .success()
    );
    fs::write(
        desktop.path("a.bas"),
        "10 PRINT \"{HOME}PORT\";PEEK(56320) AND 31;\"{2 SPACES}\":GOTO 10",
    )
    .unwrap();
    desktop.open(&["a.bas"], "PORT 31");
    let mut pad = fs::File::options().write(true).open(device).unwrap();
    let mut send = |kind, number, values: &[i16]| {
        for value in values {
            pad.write_all(&[&[0; 4], &value.to_ne_bytes()[..], &[kind, number]].concat())
                .unwrap();
        }
    };
    send(AXIS, 0, &[i16::MIN]);
    send(BUTTON, 0, &[1]);
    desktop.wait_for_text("PORT 11");
    send(AXIS, 0, &[0]);
    send(BUTTON, 0, &[0]);
    send(BUTTON, START, &[1, 0]);
    send(AXIS, 1, &[i16::MAX, 0]);
    send(BUTTON, 0, &[1, 0, 1, 0]);
    desktop.wait_for_text("5 PERFECT");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_program_gets_its_second_disk_and_a_recording_replays_that() {
    let first = "10 PRINT \"INSERT DISK 2\":WAIT 198,1:POKE 198,0:LOAD \"PART2\",8";
    let mut desktop = Desktop::new();
    make_disk(
        &desktop,
        "quest (disk 1).d64",
        &[("intro", first), ("notes", "10 PRINT \"NOTES\"")],
    );
    make_disk(
        &desktop,
        "quest (disk 2).d64",
        &[("part2", "10 PRINT \"THE SECOND PART\"")],
    );
    desktop.open(&["--record", "play.c64test"], "READY.");
    desktop.open_file("disk 1");
    desktop.wait_for_words("There are 2 programs");
    desktop.press("Return");
    desktop.wait_for_text("INSERT DISK 2");
    desktop.press("F12");
    desktop.click_on("Next disk: quest (disk 2).d64");
    desktop.wait_for_words("Drive 8 has quest (disk 2).d64");
    desktop.press("alt+s");
    desktop.press("space");
    desktop.wait_for_text("THE SECOND PART");

    // The state brings its disk back.
    desktop.menu("t");
    desktop.wait_until("the restart", || !desktop.text().contains("SECOND"));
    desktop.press("alt+l");
    desktop.wait_for_words("State loaded");
    desktop.press("space");
    desktop.wait_for_text("THE SECOND PART");
    quit(&mut desktop);
    desktop.assert_replays("play.c64test");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_disk_is_created_and_ejected() {
    let desktop = at_the_prompt();
    desktop.menu("d c");
    desktop.type_text("1?6*7\nsave\"a\",8\n?\"done\n");
    desktop.wait_for_text("\nDONE");
    assert!(output_of(&desktop, "breadbin/disks/disk-1.d64").contains(" 42"));
    desktop.menu("d e");
    desktop.type_text("save\"b\",8\n");
    desktop.wait_until("the file", || desktop.path("breadbin/disk/b.prg").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_program_has_its_own_states_and_the_first_releases_is_there_too() {
    let mut desktop = Desktop::new();
    let mut old = Machine::new();
    old.type_keys("?\"FROM\";\" BEFORE\"\n").unwrap();
    old.run(1_000_000);
    fs::create_dir_all(desktop.path("breadbin/states")).unwrap();
    fs::write(desktop.path("breadbin/states/quick.state"), old.snapshot()).unwrap();
    for name in ["CAT", "DOG"] {
        fs::write(desktop.path(&format!("{name}.bas")), counter(name)).unwrap();
    }
    desktop.open(&["CAT.bas"], "CAT 0 KEYS");
    for count in 1..=2 {
        desktop.press("a");
        desktop.wait_for_text(&format!("CAT {count} KEYS"));
        desktop.menu("s s");
    }
    desktop.open_file("dog");
    desktop.wait_for_text("DOG 0 KEYS");
    desktop.press("alt+l");
    desktop.wait_for_text("FROM BEFORE");
    desktop.menu("t");
    desktop.wait_for_text("DOG 0 KEYS");
    desktop.type_text("abc");
    desktop.wait_for_text("DOG 3 KEYS");
    desktop.press("alt+s");
    quit(&mut desktop);

    desktop.open(&["CAT.bas"], "CAT 0 KEYS");
    for (keys, text) in [
        ("s 2", "CAT 1 KEYS"),
        ("s 1", "CAT 2 KEYS"),
        ("s 3", "FROM BEFORE"),
        ("s Down Right d 1", "CAT 1 KEYS"),
    ] {
        desktop.menu(keys);
        desktop.wait_for_text(text);
    }
    desktop.open_file("dog");
    desktop.wait_for_text("DOG 0 KEYS");
    desktop.press("alt+l");
    desktop.wait_for_text("DOG 3 KEYS");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn rewinding_undoes_keys_and_a_recording_replays_that() {
    let mut desktop = running(&counter("CAT"), &["--record", "play.c64test"], "CAT 0 KEYS");
    desktop.type_text("abcdefgh");
    desktop.wait_for_text("CAT 8 KEYS");
    desktop.xdotool(&["keydown", "F10"]);
    desktop.wait_until("the past", || {
        !desktop.text().contains("CAT") || desktop.text().contains("CAT 0")
    });
    desktop.xdotool(&["keyup", "F10"]);
    desktop.wait_for_text("CAT 0 KEYS");
    desktop.type_text("ab");
    desktop.wait_for_text("CAT 2 KEYS");
    quit(&mut desktop);
    desktop.assert_replays("play.c64test");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_that_cannot_be_opened_harms_nothing_and_one_that_can_leaves_a_copy_of_the_edits() {
    let desktop = at_the_prompt();
    let damaged = "FA 20 GOTO 11\nPE 32 PRINT \"A B\";Y+Z*Q\n";
    for (name, bytes) in [
        ("cut.d64", &[1; 1000][..]),
        ("empty.bas", b""),
        ("old.state", &Machine::new().snapshot()[..99]),
        ("typo.bas", damaged.as_bytes()),
    ] {
        fs::write(desktop.path(name), bytes).unwrap();
    }
    desktop.type_text("1?6*7\n");
    desktop.wait_for_text("1?6*7\n");
    for (name, words) in [
        ("cut", "cut.d64:"),
        ("empty", "the file is empty"),
        ("old", "old.state:"),
        ("typo", "Run it as it is"),
    ] {
        desktop.open_file(name);
        desktop.wait_for_words(words);
        desktop.press("F12");
    }
    desktop.type_text("run\n");
    desktop.wait_for_text(" 42");
    desktop.menu("b 1");
    desktop.wait_for_text("5 PERFECT");
    assert!(output_of(&desktop, RESCUED).contains(" 42"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_issue_lists_its_programs_and_marked_pages_are_read_together() {
    let desktop = at_the_prompt();
    let program = |name: &str| {
        (1..=12)
            .map(|line| format!("{line}0 PRINT \"{name}\";{line}\n"))
            .collect::<String>()
    };
    let issue = format!(
        "Program 1: Apples\n\n{}\nProgram 2: Pears\n\n{}",
        program("APPLE"),
        program("PEAR")
    );
    for (name, text) in [
        ("issue.txt", issue.as_str()),
        ("page 9.txt", "10 A=6\n"),
        ("page 10.txt", "20 PRINT \"PAGES\";A*7\n"),
    ] {
        fs::write(desktop.path(name), text).unwrap();
    }
    desktop.open_file("issue");
    desktop.click_on("Pears");
    desktop.wait_for_text("PEAR 12");
    desktop.menu("o p a g e Right Down Return");
    desktop.wait_for_text("PAGES 42");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn settings_last_and_flags_do_not() {
    let listing = "10 PRINT \"{HOME}PORT\";PEEK(56320) AND 31;\"{2 SPACES}\":GOTO 10";
    let mut desktop = running(listing, &["--positional"], "PORT 31");
    desktop.menu("g 1 i k j l space F12");
    quit(&mut desktop);
    let stored = fs::read_to_string(desktop.path(SETTINGS)).unwrap();
    assert!(
        stored.contains("KeyI") && !stored.contains("positional"),
        "{stored}"
    );
    desktop.open(&["program.bas"], "PORT 31");
    desktop.xdotool(&["keydown", "j", "keydown", "space"]);
    desktop.wait_for_text("PORT 11");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_has_a_class_narrow_pixels_and_a_full_screen() {
    let mut desktop = Desktop::new();
    fs::remove_file(desktop.path(SETTINGS)).unwrap();
    desktop.open(&[], "");
    let width = || {
        desktop.tool(
            "xdotool",
            &[
                "search",
                "--sync",
                "--class",
                "breadbin",
                "getwindowgeometry",
            ],
        )
    };
    assert!(width().contains("719x544"), "{}", width());
    desktop.press("F11");
    desktop.wait_until("the full screen", || width().contains("768x544"));
    desktop.press("F11");
    desktop.wait_until("the window", || width().contains("719x544"));
}
