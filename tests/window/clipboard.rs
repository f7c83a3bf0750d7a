//! Pasting and copying.

use std::fs;

use breadbin::{Machine, Program};

use crate::desktop::Desktop;
use crate::{at_the_prompt, quit};

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn keys_typed_into_a_long_paste_come_after_it_and_a_recording_replays_it() {
    let line = |number: usize| match number % 50 {
        0 => format!("{number} a$=\"{}\":n=n+1\n", "Long".repeat(30)),
        _ => format!(
            "{number} n=n+1:pO49152,{}:rem line {number}\n",
            number % 256
        ),
    };
    let listing = (1..=300).map(line).collect::<String>() + "301 ?\"lines\";n\n";
    let mut desktop = Desktop::new();
    desktop.open(&["--record", "play.c64test"], "READY.");
    desktop.copy(&listing);
    desktop.press("ctrl+v");
    desktop.type_text("save\"p\",8\nrun\n");
    desktop.wait_for_text("LINES 300");
    quit(&mut desktop);

    let mut from_a_file = Machine::new();
    from_a_file.start(&Program::from_listing(&listing).unwrap());
    assert_eq!(
        fs::read(desktop.path("breadbin/disk/p.prg")).unwrap(),
        from_a_file.basic_program()
    );
    desktop.assert_replays("play.c64test");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_program_that_asks_gets_the_text_as_keys() {
    let desktop = crate::running("10 INPUT A,B:PRINT A*B", &[], "?");
    desktop.copy("6\n7\n");
    desktop.menu("c p");
    desktop.wait_for_text(" 42");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_screen_and_the_listing_are_copied() {
    let desktop = at_the_prompt();
    desktop.type_text("10?6*7\nrun\n");
    desktop.wait_for_text(" 42\n\nREADY.");
    let clipboard = || desktop.tool("xclip", &["-selection", "clipboard", "-o"]);
    desktop.menu("c l");
    desktop.wait_for_words("The listing is on the clipboard");
    assert_eq!(clipboard(), "10 PRINT6*7\n");
    desktop.menu("c s");
    desktop.wait_for_words("The screen is on the clipboard");
    assert!(clipboard().ends_with("10?6*7\nRUN\n 42\n\nREADY.\n"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_picture_of_a_listing_is_pasted_as_its_lines() {
    let desktop = at_the_prompt();
    let picture = desktop.path("page.png");
    let page = image::load_from_memory(include_bytes!("../pages/wheel.jpg")).unwrap();
    page.save(&picture).unwrap();
    desktop.tool(
        "xclip",
        &[
            "-selection",
            "clipboard",
            "-t",
            "image/png",
            picture.to_str().unwrap(),
        ],
    );
    desktop.press("shift+Insert");
    desktop.type_text("save\"p\",8\n?\"done\n");
    desktop.wait_for_text("\nDONE");
    desktop.succeeds(&["convert", "page.png", "read.prg"]);
    let [pasted, read] =
        ["breadbin/disk/p.prg", "read.prg"].map(|name| fs::read(desktop.path(name)).unwrap());
    assert_eq!(pasted, read);
}
