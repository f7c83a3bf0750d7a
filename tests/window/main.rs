//! The real window, on a private X server.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod clipboard;
mod desktop;
mod layouts;
mod machines;
#[path = "../devices/made.rs"]
mod made;
mod media;
mod menu;
mod mishaps;
mod overlay;

use std::time::Duration;
use std::{fs, thread};

use breadbin::{Machine, Program};
use desktop::Desktop;

const YELLOW: usize = 7;
const LIGHT_RED: usize = 10;
const LIGHT_GREEN: usize = 13;

const RESCUED: &str = "breadbin/disk/unsaved-1.prg";

fn at_the_prompt() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.open(&["run"], "READY.");
    desktop
}

fn running(listing: &str, flags: &[&str], text: &str) -> Desktop {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("program.bas"), listing).unwrap();
    desktop.open(&[&["run", "program.bas"], flags].concat(), text);
    desktop
}

fn quit(desktop: &mut Desktop) {
    desktop.press("alt+q");
    assert!(desktop.wait_for_exit().success(), "{}", desktop.stderr());
}

/// What a `.prg` in the desktop's folder prints.
fn output_of(desktop: &Desktop, file: &str) -> String {
    let mut machine = Machine::new();
    machine.start(&Program::open(desktop.path(file)).unwrap());
    machine.run(1_000_000);
    machine.screen_text()
}

#[test]
fn with_no_display_the_error_suggests_headless() {
    let home = tempfile::TempDir::new().unwrap();
    let output = assert_cmd::cargo::cargo_bin_cmd!("breadbin")
        .env_clear()
        .env("XDG_DATA_HOME", home.path())
        .assert()
        .code(2);
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("--headless"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_move_typed_in_nim_shows_on_the_screen() {
    let desktop = running(include_str!("../../programs/nim.bas"), &[], "5 PERFECT");
    let candles_in_row_b = || {
        let text = desktop.text();
        let row = text.lines().nth(9).unwrap();
        row.chars().filter_map(|c| c.to_digit(10)).next_back()
    };
    desktop.type_text("1");
    desktop.wait_for_text("DO YOU WANT TO START?");
    let before = candles_in_row_b().unwrap();
    desktop.type_text("yb");
    desktop.wait_for_text("HOW MANY FROM ROW B?");
    desktop.type_text("2");
    desktop.wait_until("the move", || {
        desktop.text().contains("YOU BLEW OUT 2 IN ROW B.")
            && candles_in_row_b() == Some(before - 2)
    });
    desktop.wait_for_text("I BLEW OUT");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_follows_the_hosts_layout() {
    for layout in ["de", "fr", "gb"] {
        let mut desktop = Desktop::new();
        desktop.tool("setxkbmap", &[layout]);
        desktop.open(&["run"], "READY.");
        desktop.type_text("?\"azqy0123456789+-*/=<>()[]@#$%&!?:;,.'\"\n");
        desktop.wait_for_text("\nAZQY0123456789+-*/=<>()[]@#$%&!?:;,.'\n");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn pasted_and_typed_lines_are_proofread() {
    let mut desktop = Desktop::new();
    desktop.open(&["run", "--proofreader"], "READY.");
    desktop.copy("PE 32 PRINT \"A B\"\r\n      ;X\r\nRUN\r\n");
    desktop.press("ctrl+v");
    desktop.wait_for_text("A B 0");
    desktop.wait_for_label(LIGHT_GREEN);
    desktop.type_text("fa 20 goto 11\n");
    desktop.wait_for_label(LIGHT_RED);
    assert!(desktop.stderr().contains("line 20"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pause_holds_the_machine_and_warp_hurries_it() {
    let listing = "10 PRINT \"{HOME}TI\";TI:IF TI$<\"000200\" THEN 10\n20 PRINT \"TWO MINUTES\"";
    let desktop = running(listing, &["--jiffies", "0"], "TI");
    desktop.press("alt+p");
    desktop.wait_for_label(YELLOW);
    let paused = desktop.text();
    thread::sleep(Duration::from_millis(300));
    assert_eq!(desktop.text(), paused);
    desktop.press("alt+p");
    desktop.press("alt+w");
    desktop.wait_for_text("TWO MINUTES");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_menu_covers_the_screen_and_esc_closes_it_without_stopping_the_program() {
    let desktop = running(
        "10 PRINT \"{12 DOWN}ASK\"\n20 WAIT 198,1:PRINT \"GOT\"",
        &[],
        "ASK",
    );
    desktop.press("F12");
    desktop.wait_until("the menu", || !desktop.text().contains("ASK"));
    desktop.press("Escape");
    desktop.wait_for_text("ASK");
    desktop.press("a");
    desktop.wait_for_text("GOT");
    assert!(!desktop.text().contains("BREAK"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_missing_sound_device_is_mentioned_once_and_not_at_all_when_muted() {
    for (flags, notices) in [(&[][..], 1), (&["--mute"], 0)] {
        let mut desktop = running("10 POKE 54296,15:PRINT \"LOUD\"", flags, "LOUD");
        desktop.xdotool(&["key", "--delay", "100", "alt+w", "alt+w"]);
        quit(&mut desktop);
        let stderr = desktop.stderr();
        assert_eq!(
            stderr.matches("no sound device").count(),
            notices,
            "{stderr}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_monitor_works_on_the_terminal_beside_the_window() {
    let listing = "10 PRINT \"BYTE\";PEEK(49152)";
    let mut desktop = running(listing, &["--monitor"], "");
    desktop.wait_for_label(YELLOW);
    desktop.type_on_the_terminal("> c000 2a");
    desktop.type_on_the_terminal("x");
    desktop.wait_for_text("BYTE 42");
    desktop.type_on_the_terminal("m c000 c000");
    desktop.wait_until("the dump", || desktop.stdout().contains("c000  2a"));
    desktop.type_on_the_terminal("quit");
    assert!(desktop.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_key_opens_the_monitor_and_the_window_follows_its_steps() {
    let mut desktop = running(
        "10 PRINT \"GOING\"\n20 GOTO 20\n30 PRINT \"STEPPED\"\n40 GOTO 40",
        &[],
        "GOING",
    );
    desktop.press("alt+d");
    desktop.wait_for_label(YELLOW);
    // The target of the GOTO in line 20.
    desktop.type_on_the_terminal("> 0815 \"3\"");
    desktop.type_on_the_terminal("st 3");
    desktop.wait_for_text("STEPPED");
    desktop.type_on_the_terminal("rst 2");
    desktop.wait_until("the text to go", || {
        let text = desktop.text();
        text.contains("GOING") && !text.contains("STEPPED")
    });
    desktop.type_on_the_terminal("x");
    desktop.wait_for_text("STEPPED");
    quit(&mut desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn stops_that_the_monitor_passes_over_do_not_slow_the_window() {
    // At one statement in each frame, this would outlast the wait.
    let listing = "10 FOR I=1 TO 999:::::::::::::::::::NEXT:PRINT \"DONE\"";
    let mut desktop = running(listing, &["--monitor"], "");
    desktop.type_on_the_terminal("watch i if i<0\nx");
    desktop.wait_for_text("DONE");
    quit(&mut desktop);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn fast_typing_arrives_whole_and_save_goes_to_the_users_folder() {
    let mut desktop = at_the_prompt();
    desktop.type_text("10 print \"aabb:[*]+@\";2^3<>(1)\nsave \"disk\",8\nsave \"tape\"\nrun\n");
    desktop.wait_for_text("AABB:[*]+@-1");
    desktop.xdotool(&["type", "print 6*7\n"]);
    desktop.wait_for_text(" 42");
    quit(&mut desktop);
    for file in ["breadbin/disk/disk.prg", "breadbin/disk/tape.prg"] {
        assert!(output_of(&desktop, file).contains("AABB"));
    }
    assert!(!desktop.path(RESCUED).exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn held_keys_and_joysticks_reach_the_program() {
    let listing = "10 PRINT \"{HOME}\";PEEK(197);PEEK(56320) AND 31;\"{2 SPACES}\":GOTO 10";
    let desktop = running(listing, &["--joystick", "2"], " 64  31");
    desktop.xdotool(&["keydown", "a"]);
    desktop.wait_for_text(" 10  31");
    desktop.xdotool(&["keyup", "a", "keydown", "Left", "keydown", "Control_R"]);
    desktop.wait_for_text(" 64  11");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_unsaved_program_is_kept_however_it_is_left() {
    let ways_out: [fn(&mut Desktop); 4] = [
        quit,
        |desktop| desktop.press("alt+r"),
        |desktop| desktop.signal("INT"),
        |desktop| desktop.signal("TERM"),
    ];
    for leave in ways_out {
        let mut desktop = at_the_prompt();
        desktop.type_text("1?6*7\nrun\n");
        desktop.wait_for_text(" 42");
        leave(&mut desktop);
        desktop.wait_until("the notice", || desktop.stderr().contains(RESCUED));
        assert!(output_of(&desktop, RESCUED).contains(" 42"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_unsaved_program_outlives_a_kill() {
    let desktop = at_the_prompt();
    desktop.type_text("1?6*7\n");
    desktop.wait_until("the copy", || desktop.path(RESCUED).exists());
    desktop.signal("KILL");
    assert!(output_of(&desktop, RESCUED).contains(" 42"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn hotkeys_save_a_screenshot_and_go_back_to_a_saved_state() {
    let desktop = at_the_prompt();
    desktop.type_text("a=42:?a+1\n");
    desktop.wait_for_text(" 43");
    desktop.press("alt+s");
    desktop.type_text("a=7:?a+1\n");
    desktop.wait_for_text(" 8\n");
    desktop.press("alt+l");
    desktop.wait_until("the old screen", || !desktop.text().contains(" 8\n"));
    desktop.type_text("?a*2\n");
    desktop.wait_for_text(" 84");
    desktop.press("alt+c");
    desktop.wait_until("the screenshot", || desktop.path("breadbin-1.png").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_jam_leaves_the_window_alive() {
    let listing = "10 POKE 49152,2:PRINT \"GO\":SYS 49152";
    let desktop = running(listing, &[], "GO");
    desktop.wait_until("the notice", || desktop.stderr().contains("$C000"));
    desktop.press("alt+r");
    desktop.wait_for_text("BYTES FREE");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_resized_window_keeps_the_pictures_shape() {
    let desktop = at_the_prompt();
    let border = desktop.pixels()(0, 0);
    desktop.xdotool(&["search", "--name", "breadbin", "windowsize", "768", "272"]);
    desktop.wait_until("bars on both sides", || {
        let pixel = desktop.pixels();
        [191, 192, 575, 576].map(|x| pixel(x, 0)) == [0, border, border, 0]
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_still_picture_is_drawn_again_when_the_window_comes_back() {
    let desktop = running("10 PRINT \"STILL\"\n20 GOTO 20", &["--mute"], "STILL");
    desktop.xdotool(&["search", "--class", "breadbin", "windowunmap", "--sync"]);
    desktop.wait_until("the bare desktop", || !desktop.text().contains("STILL"));
    desktop.xdotool(&["search", "--class", "breadbin", "windowmap", "--sync"]);
    desktop.wait_for_text("STILL");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn watch_restarts_a_listing_that_is_saved() {
    let desktop = running("10 PRINT \"FIRST\"", &["--watch"], "FIRST");
    fs::write(desktop.path("program.bas"), "10 PRINT \"SECOND\"").unwrap();
    desktop.wait_for_text("SECOND");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recorded_script_replays_the_play_exactly() {
    let listing = "10 X=RND(-TI):PRINT \"PRESS\"\n20 N=N+1:GET K$:IF K$=\"\" THEN 20\n\
                   30 PRINT K$;N;TI;RND(1);RND(0):IF K$<>\"Z\" THEN 20\n40 PRINT \"DONE\"";
    let mut desktop = running(listing, &["--record", "play.test"], "PRESS");
    desktop.type_text("a:z");
    desktop.wait_for_text("DONE");
    let first_answer = desktop.text().lines().nth(1).unwrap().to_owned();
    quit(&mut desktop);
    let script = fs::read_to_string(desktop.path("play.test")).unwrap();
    assert!(script.contains(&first_answer), "{script}");
    desktop.assert_replays("play.test");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_start_differs_unless_the_clock_is_given() {
    let desktop = Desktop::new();
    let listing = "10 PRINT RND(0):PRINT PEEK(53266):POKE 54290,128:PRINT PEEK(54299)";
    fs::write(desktop.path("a.bas"), listing).unwrap();
    let screens = |flags: &str| -> Vec<String> {
        let line = format!("run a.bas --mute --max-cycles 100000 --print screen {flags}");
        let arguments: Vec<_> = line.split_whitespace().collect();
        let run = |_| String::from_utf8(desktop.command(&arguments).output().unwrap().stdout);
        (0..5).map(run).map(Result::unwrap).collect()
    };
    let differ_in = |screens: &[String], row| {
        let mut rows = screens
            .iter()
            .map(|screen| screen.lines().nth(row).unwrap());
        let first = rows.next().unwrap();
        rows.any(|row| row != first)
    };
    let (free, fixed) = (screens(""), screens("--jiffies 7"));
    for row in 0..3 {
        assert!(differ_in(&free, row), "{free:?}");
        assert!(!differ_in(&fixed, row), "{fixed:?}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_recordings_and_the_cycle_limit_work_in_a_window() {
    let flags = "--keys 21\\n --max-cycles 1500000 --wav a.wav --gif a.gif --print screen";
    let desktop = Desktop::new();
    fs::write(desktop.path("double.bas"), "10 INPUT A:PRINT 2*A").unwrap();
    let mut command = desktop.command(&["run", "double.bas", "--mute"]);
    let output = command.args(flags.split(' ')).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 42"));
    let wav = hound::WavReader::open(desktop.path("a.wav")).unwrap();
    assert_eq!(wav.duration() * 10 / wav.spec().sample_rate, 15);
    assert!(fs::read(desktop.path("a.gif")).unwrap().starts_with(b"GIF"));
}
