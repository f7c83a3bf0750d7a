//! `breadbin run` and `breadbin play`: how runs end, and what they print.

use serde_json::json;

use crate::{Desk, headless};

#[test]
fn the_final_screen_is_printed_by_default() {
    let ran = headless("10 print \"{clr}hi\";6*7", "");
    assert_eq!(
        (ran.status, ran.stdout.as_str(), ran.stderr.as_str()),
        (0, "HI 42\n\nREADY.\n", "")
    );
}

#[test]
fn each_way_to_end_has_its_status() {
    for (listing, status, end) in [
        ("10 END", 0, "ready"),
        ("10 INPUT A", 0, "waiting"),
        ("10 GET A$:GOTO 10", 0, "waiting"),
        ("10 WAIT 198,1", 0, "waiting"),
        ("10 PRINT 1/0", 1, "ready"),
        ("10 GOTO 10", 3, "limit"),
    ] {
        let ran = headless(listing, "--print json --max-cycles 50000000");
        assert_eq!(
            (ran.status, &ran.json()["end"]),
            (status, &json!(end)),
            "{listing}"
        );
    }
}

#[test]
fn json_names_the_error_and_its_line() {
    let report = headless("260 PRINT \"A\";(", "--print json").json();
    assert_eq!(report["error"], json!({"message": "SYNTAX", "line": 260}));
    assert_eq!(
        (&report["text"][0], &report["printed"][0]),
        (&json!("A"), &json!(65))
    );
    assert_eq!(report["screen_codes"].as_array().unwrap().len(), 1000);
}

#[test]
fn keys_reach_input_get_and_the_matrix() {
    let listing = "10 INPUT A$\n20 GET B$:IF B$=\"\" THEN 20\n30 K=PEEK(197):IF K=64 THEN 30\n40 PRINT A$;B$;K";
    headless(listing, "--keys ada{RETURN}xq").gives(0, &["ADAX 62"]);
    headless("10 GOTO 10", "--keys {STOP}").gives(0, &["BREAK IN 10"]);
}

#[test]
fn the_transcript_keeps_what_has_scrolled_away() {
    let ran = headless("10 FOR I=1 TO 40:PRINT I:NEXT", "--print transcript");
    assert_eq!(
        ran.stdout
            .lines()
            .map(str::trim)
            .take(2)
            .collect::<Vec<_>>(),
        ["1", "2"]
    );
}

#[test]
fn the_clock_and_the_television_standard_can_be_set() {
    headless("10 PRINT TI$", "--jiffies 216000").gives(0, &["010000"]);
    headless("10 PRINT \"PAL\";PEEK(678)", "--ntsc").gives(0, &["PAL 0"]);
}

#[test]
fn the_debug_cartridge_gives_the_status() {
    headless("10 POKE 55295,42", "--debug-cart").gives(42, &[]);
}

#[test]
fn the_profile_finds_the_slow_line() {
    let listing = "10 FOR I=1 TO 50\n20 A=SIN(I)\n30 NEXT";
    let profile = &headless(listing, "--profile --print json").json()["profile"];
    let slowest = &profile["lines"][1];
    assert_eq!(
        (&slowest["line"], &slowest["hits"]),
        (&json!(20), &json!(50))
    );
    assert!(slowest["share"].as_f64().unwrap() > 0.9);
}

#[test]
fn assembly_source_is_run_and_profiled() {
    let source =
        "* = $c000\nstart: jsr star\n jsr star\n rts\n* = $c100\nstar: lda #'*'\n jmp $ffd2";
    let desk = Desk::with(&[("stars.s", source), ("wrong.s", "* = 4096\n lda (1")]);
    desk.run("run stars.s --headless --profile")
        .gives(0, &["**", "$C100"]);
    desk.run("run wrong.s --headless")
        .gives(2, &["wrong.s", "2"]);
}

#[test]
fn a_halt_names_its_address() {
    headless("10 POKE 828,2:SYS 828", "").gives(3, &["JAM", "$033C"]);
    headless("10 SYS 48700", "").gives(3, &["$BE3C", "--roms"]);
}

#[test]
fn a_patch_to_the_rom_that_does_nothing_is_mentioned() {
    let copy = "10 FOR I=40960 TO 49151:POKE I,PEEK(I):NEXT\n";
    headless(&format!("{copy}20 POKE 46991,5:POKE 1,54:PRINT 1"), "")
        .gives(0, &["$B78F", "--roms"]);
    assert_eq!(
        headless(&format!("{copy}20 POKE 41848,65:POKE 1,54"), "").stderr,
        ""
    );
}

#[test]
fn a_saved_state_is_resumed() {
    let desk = Desk::with(&[("ask.bas", "10 A=6:INPUT B:PRINT A*B")]);
    desk.run("run ask.bas --headless --save-state half")
        .gives(0, &[]);
    desk.run("run half --headless --keys 7{RETURN}")
        .gives(0, &[" 42"]);
}

#[test]
fn bad_input_is_named_with_its_place_and_cause() {
    let desk = Desk::with(&[
        ("empty.bas", ""),
        ("name.bas", "10 PRINT \"{CLX}\""),
        ("high.bas", "64000 END"),
    ]);
    desk.write("short.prg", [1]);
    for (file, texts) in [
        ("absent.bas", &["absent.bas"][..]),
        ("empty.bas", &["empty.bas", "empty"]),
        ("name.bas", &["name.bas:1", "{CLX}"]),
        ("high.bas", &["high.bas:1", "63999"]),
        ("short.prg", &["short.prg"]),
    ] {
        desk.run(&format!("run {file} --headless")).gives(2, texts);
    }
    desk.run("run name.bas --headless --screenshot name.bas")
        .gives(2, &["is an input, and will not be overwritten"]);
}

#[test]
fn missing_and_wrong_sized_roms_are_named() {
    let desk = Desk::with(&[("a.bas", "10 END"), ("basic.bin", "short")]);
    desk.run("run a.bas --headless --roms .")
        .gives(2, &["basic.bin", "8192"]);
    desk.write("basic.bin", [0; 8192]);
    desk.run("run a.bas --headless --roms .")
        .gives(2, &["kernal"]);
}

#[test]
#[ignore = "needs Debian's open-roms"]
fn open_roms_boot_and_take_keys() {
    let flags =
        "--roms /usr/share/open-roms/C64 --max-cycles 5000000 --keys PRINT\"TYPED\"{RETURN}";
    let ran = headless("10 PRINT \"HELLO\"", flags);
    let rows: Vec<_> = ran.stdout.lines().collect();
    assert!(
        rows.contains(&"HELLO") && rows.contains(&"TYPED"),
        "{}",
        ran.stdout
    );
}

#[test]
fn every_listed_program_plays() {
    let desk = Desk::with(&[]);
    let list = desk.run("programs").stdout;
    let names: Vec<_> = list
        .lines()
        .map_while(|row| row.split_whitespace().next())
        .collect();
    assert_eq!(names, ["nim", "android-nim", "ace-nim", "matchstick-nim"]);
    for name in names {
        desk.run(&format!("play {name} --headless"))
            .gives(0, &["waiting"]);
    }
}

#[test]
fn shells_can_complete_the_commands() {
    Desk::with(&[])
        .run("completions bash")
        .gives(0, &["--headless", "android-nim"]);
}

#[test]
fn no_flag_that_only_observes_changes_the_result() {
    let desk = Desk::with(&[("p.bas", include_str!("../snapshots/busy.bas"))]);
    let result = |flags: &str, commands: &str| {
        let command = format!(r"run p.bas --headless --keys ADA,12\nX --print json {flags}");
        let ran = desk.pipe(&command, commands);
        let mut result: serde_json::Value =
            serde_json::from_str(ran.stdout.lines().last().unwrap()).unwrap();
        result.as_object_mut().unwrap().remove("profile");
        (ran.status, result)
    };
    let plain = result("", "");
    assert_eq!(plain.1["end"], "ready");
    let observers = [
        "--profile",
        "--screenshot o.png",
        "--gif o.gif",
        "--wav o.wav",
        "--save-state o.state",
        "--record o.c64test",
    ];
    for flags in observers.into_iter().chain([&*observers.join(" ")]) {
        assert_eq!(result(flags, ""), plain, "{flags}");
    }
    assert_eq!(result("--monitor", "break line 70\ntron\nx\nx\nq\n"), plain);
}

#[test]
fn a_file_needs_no_run_before_it_and_a_misspelt_subcommand_is_no_file() {
    let desk = Desk::with(&[("a.bas", "10 PRINT 6*7")]);
    desk.run("a.bas --headless").gives(0, &[" 42"]);
    desk.run("--headless a.bas").gives(0, &[" 42"]);
    desk.run("chekc a.bas").gives(2, &["check"]);
}
