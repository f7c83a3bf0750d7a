//! `--machine`, and all the rest of the command on the VIC-20 and the PET.

use crate::{Desk, Ran, headless};

const MACHINES: [&str; 4] = ["vic20", "vic20+8k", "pet4032", "pet8032"];

/// The 8032 shows letters in lower case.
#[track_caller]
fn shows(ran: &Ran, status: i32, text: &str) {
    ran.gives(status, &[]);
    assert!(
        ran.stdout.to_uppercase().contains(text),
        "{text:?} is not in:\n{}",
        ran.stdout
    );
}

fn long_listing() -> String {
    (1..=80)
        .map(|line| format!("{line} REM {}\n", "X".repeat(60)))
        .collect()
}

#[test]
fn json_has_each_machines_cells() {
    for (machine, rows, cells, colours) in [
        ("vic20", 23, 506, 506),
        ("PET", 25, 1000, 0),
        ("pet8032", 25, 2000, 0),
    ] {
        let json = headless("10 PRINT 1", &format!("--machine {machine} --print json")).json();
        let lengths =
            ["text", "screen_codes", "colours"].map(|field| json[field].as_array().unwrap().len());
        assert_eq!(lengths, [rows, cells, colours], "{machine}");
    }
    assert_eq!(
        headless("10 POKE 36879,8", "--machine auto --print json").json()["machine"],
        "vic20"
    );
    headless("10 PRINT", "--machine vic21").gives(2, &["vic20+24k", "auto"]);
}

#[test]
fn convert_writes_the_machines_address_and_keywords() {
    let desk = Desk::with(&[("a.bas", "10 DLOAD")]);
    for (machine, prg) in [
        ("vic20+8k", &b"\x01\x12\x08\x12\x0a\0D\x93\0\0\0"[..]),
        ("pet", b"\x01\x04\x07\x04\x0a\0\xd6\0\0\0"),
    ] {
        desk.run(&format!("convert a.bas a.prg --machine {machine}"))
            .gives(0, &[]);
        assert_eq!(desk.read("a.prg"), prg);
    }
    desk.run("convert a.prg - --machine pet")
        .gives(0, &["10 DLOAD"]);
    desk.run("convert a.prg b.prg --machine vic20")
        .gives(0, &[]);
    assert!(desk.read("b.prg").starts_with(b"\x01\x10\x07\x10"));
}

#[test]
fn a_program_that_is_too_big_names_a_machine_that_fits() {
    let desk = Desk::with(&[("a.bas", &long_listing())]);
    let told = ["room for 3583; it fits a vic20+3k"];
    desk.run("run a.bas --headless --machine vic20")
        .gives(2, &told);
    desk.run("convert a.bas a.prg --machine vic20")
        .gives(2, &told);
    desk.run("check a.bas --machine vic20").gives(0, &told);
    desk.run("convert a.bas a.prg --machine vic20 --force")
        .gives(0, &[]);
    desk.run("run a.prg --headless --machine auto")
        .gives(0, &["taken for a vic20+3k"]);
}

#[test]
fn check_knows_the_machines_basic_and_its_longest_line() {
    let line = format!("10 PRINT\"{}\"\n20 DS=1\n30 SCOPY=1\n", "X".repeat(80));
    let desk = Desk::with(&[("a.bas", &line)]);
    let told = ["takes 85 keys", "drive's status", "COPY is hidden"];
    desk.run("check a.bas --machine pet").gives(0, &told);
    for flag in ["", "--machine vic20"] {
        assert_eq!(
            desk.run(&format!("check a.bas --json {flag}")).json()["warnings"],
            serde_json::json!([])
        );
    }
    assert_eq!(
        desk.run("fix a.bas --json --machine pet").json()["basic"],
        "4.0"
    );
}

#[test]
fn only_auto_moves_a_program_and_the_default_says_that_it_might() {
    let desk = Desk::with(&[("a.bas", "10 POKE 36879,8:PRINT PEEK(65532)")]);
    desk.run("convert a.bas a.prg").gives(0, &[]);
    for file in ["a.bas", "a.prg"] {
        let run = |flag| desk.run(&format!("run {file} --headless {flag}"));
        run("").gives(0, &[" 226", "see `--machine vic20`"]);
        run("--machine auto").gives(0, &[" 34", "taken for a vic20: it uses POKE 36879"]);
        assert_eq!(run("--machine vic20+3k").stderr, "");
    }
    headless("10 POKE 53280,0", "--machine pet").gives(0, &["meant for a C64"]);
}

#[test]
fn errors_are_named_with_their_lines() {
    for machine in MACHINES {
        for (listing, message) in [
            ("10 X", "SYNTAX"),
            ("10 GOTO 5", "UNDEF'D STATEMENT"),
            ("10 PRINT#1", "FILE NOT OPEN"),
        ] {
            let ran = headless(listing, &format!("--machine {machine} --print json"));
            let error = serde_json::json!({"message": message, "line": 10});
            assert_eq!((ran.status, &ran.json()["error"]), (1, &error), "{machine}");
        }
    }
}

#[test]
fn keys_reach_input_get_and_the_matrix_and_stop_breaks_in() {
    for machine in MACHINES {
        let run = |listing: &str, keys: &str| {
            headless(listing, &format!("--machine {machine} --keys {keys}"))
        };
        shows(
            &run(
                "10 INPUT A\n20 GET B$:IF B$=\"\" THEN 20\n30 PRINT A;B$B$",
                r"7\nQ",
            ),
            0,
            " 7 QQ",
        );
        let waiting = if machine.starts_with("pet") { 158 } else { 198 };
        shows(
            &run(&format!("10 WAIT {waiting},1:GET A$:PRINT A$A$"), "A"),
            0,
            "AA",
        );
        shows(&run("10 GOTO 10", "{STOP}"), 0, "BREAK IN");
        run("10 GET A$:GOTO 10", "A").gives(0, &["the program is waiting"]);
    }
}

#[test]
fn a_state_brings_its_machine_and_resumes_to_the_cycle() {
    let desk = Desk::with(&[("a.bas", "10 FOR I=1 TO 60:PRINT I;TI:NEXT")]);
    for machine in MACHINES {
        let run = format!("run a.bas --headless --machine {machine} --print json");
        desk.run(&format!("{run} --max-cycles 300000 --save-state a.state"))
            .gives(3, &[]);
        assert_eq!(
            desk.run("run a.state --headless --print json").json(),
            desk.run(&run).json()
        );
    }
}

#[test]
fn a_recorded_script_names_its_machine() {
    let desk = Desk::with(&[("a.bas", "10 POKE 59468,12:INPUT A:PRINT A*PEEK(65532)")]);
    desk.run(r"run a.bas --headless --machine auto --keys 2\n --record a.c64test")
        .gives(0, &[" 44"]);
    let script = String::from_utf8(desk.read("a.c64test")).unwrap();
    assert!(script.contains("\nmachine pet4032\n"), "{script}");
    desk.write(
        "b.c64test",
        include_str!("../../programs/matchstick-nim.c64test"),
    );
    desk.write("c.c64test", "breadbin-test 1\nmachine vic20\nrun\n|10 A=5:PRINT SPC(20)\"EDGE\"\nwait\nexpect \"EDGE\"\nexpect variable A = 5\n");
    desk.run("test .").gives(0, &["3 passed"]);
    desk.write("d.c64test", "breadbin-test 1\nmachine c65\n");
    desk.run("test d.c64test")
        .gives(2, &["the machines are c64, vic20"]);
}

#[test]
fn a_program_starts_from_a_disk_and_uses_the_drive_and_the_printer() {
    let listing = "10 OPEN 1,8,2,\"N,S,W\":PRINT#1,42:CLOSE 1\n20 OPEN 1,8,2,\"N\":INPUT#1,A:CLOSE 1\n30 OPEN 4,4:PRINT#4,A+1:CLOSE 4:PRINT A";
    for machine in MACHINES {
        let desk = Desk::with(&[("a.bas", listing)]);
        desk.run(&format!("convert a.bas a.d64 --machine {machine}"))
            .gives(0, &[]);
        desk.run(&format!(
            "run a.d64 --headless --machine {machine} --printer a.txt"
        ))
        .gives(0, &[" 42"]);
        assert_eq!(
            String::from_utf8(desk.read("a.txt")).unwrap().trim(),
            "43",
            "{machine}"
        );
    }
}

#[test]
fn machine_code_is_entered_and_profiled() {
    let source = "* = $1800\nstart: lda #'*'\n jsr $ffd2\n rts\n";
    let desk = Desk::with(&[("a.s", source), ("a.bas", "10 FOR I=1 TO 9\n20 NEXT")]);
    for machine in MACHINES {
        let profile = |file| {
            desk.run(&format!(
                "run {file} --headless --machine {machine} --profile --print json"
            ))
            .json()
        };
        let code = profile("a.s");
        assert_eq!(
            (&code["text"][0], &code["profile"]["routines"][0]["address"]),
            (&"*".into(), &0x1800.into()),
            "{machine}"
        );
        assert_eq!(
            code["profile"]["routines"].as_array().unwrap().len(),
            1,
            "{machine}"
        );
        let lines = &profile("a.bas")["profile"]["lines"];
        assert_eq!(
            (&lines[1]["line"], &lines[1]["hits"]),
            (&20.into(), &9.into()),
            "{machine}"
        );
    }
    desk.write("b.s", "* = $c000\n rts\n");
    desk.run("run b.s --headless --machine pet")
        .gives(2, &["$C000", "it fits a c64"]);
}

#[test]
fn a_long_sum_is_no_wait_for_a_key() {
    for machine in MACHINES {
        let flags = format!("--machine {machine} --idle 1 --print json");
        let end = |listing| headless(listing, &flags).json()["end"].clone();
        assert_eq!(end("10 FOR I=1 TO 9999:NEXT"), "ready", "{machine}");
        assert_eq!(end("10 GET A$:GOTO 10"), "waiting", "{machine}");
    }
}

#[test]
fn a_scanners_stray_spaces_are_mended_for_every_machine() {
    let listing = "10 INPUT \"N\" ;A:PRINT TAB (3);A+1\n20 REM THE END\n";
    for machine in MACHINES {
        let flags = format!(r"--machine {machine} --guess --keys 41\n");
        headless(listing, &flags).gives(0, &["    42"]);
    }
}

#[test]
fn a_pet_says_that_it_has_no_monitor() {
    for listing in ["10 SYS 4", "10 SYS 1024", "10 SYS 54386"] {
        let ran = headless(listing, "--machine pet");
        assert!(
            ran.stderr.contains("machine-language monitor"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn only_a_vic20_cannot_begin_a_files_line_with_tab() {
    let listing = "10 OPEN 1,3:PRINT#1,TAB(2)7";
    headless(listing, "--machine vic20").gives(1, &["?SYNTAX"]);
    headless(listing, "--machine pet").gives(0, &["   7"]);
}

#[test]
fn a_pet_names_a_files_error() {
    headless("10 PRINT#2", "--machine pet").gives(1, &["?FILE NOT OPEN ERROR IN  10"]);
}

#[test]
fn a_scan_sheds_its_spaces_where_a_vic20_has_no_room_for_them() {
    let sums: String = (20..170)
        .map(|line| format!("{line} A = A + 1 : B = B + 2\n"))
        .collect();
    let listing =
        format!("10 DIM C(99):PRINT TAB (1)\"A B\";\n{sums}200 PRINT A:REM T H E  E N D\n");
    let [small, large] = ["vic20", "vic20+3k"]
        .map(|machine| headless(&listing, &format!("--guess --machine {machine}")));
    small.gives(0, &["A B 150", "without the spaces"]);
    large.gives(0, &["A B 150"]);
    assert!(!large.stderr.contains("without the spaces"));
}

#[test]
fn the_debug_cartridge_is_where_each_machine_has_it() {
    headless("10 POKE 37135,7", "--machine vic20 --debug-cart").gives(7, &[]);
    headless("10 POKE 35839,7", "--machine pet --debug-cart").gives(7, &[]);
}

#[test]
fn the_monitor_follows_basic_4() {
    let desk = Desk::with(&[("a.bas", "10 A=5\n20 DCLOSE")]);
    desk.pipe(
        "run a.bas --headless --machine pet --monitor",
        "break line 20\ng\nvars\nlist\nquit\n",
    )
    .gives(0, &["A = 5", "20 DCLOSE"]);
}

#[test]
fn each_machine_takes_its_own_font_and_no_other_machines_images() {
    let desk = Desk::with(&[("a.bas", "10 PRINT \"FONT\";PEEK(33024)")]);
    desk.write("chargen.bin", [90; 4096]);
    desk.run("run a.bas --headless --machine vic20 --roms .")
        .gives(0, &["FONT 90"]);
    desk.run("run a.bas --headless --machine pet --roms .")
        .gives(2, &["has 2048 bytes"]);
    desk.write("basic.bin", [&[0x94, 0xe3][..], &[0; 8190]].concat());
    desk.write("kernal.bin", [0; 8192]);
    desk.run("run a.bas --headless --machine vic20 --roms .")
        .gives(2, &["basic ROM of a c64, not of a vic20"]);
    let mut with_default = desk.command("run a.bas --headless --machine vic20");
    Ran::of(with_default.env("BREADBIN_DEFAULT_ROMS", ".")).gives(0, &["FONT 0"]);
    std::fs::create_dir(desk.0.path().join("PET")).unwrap();
    desk.write("PET/characters.bin", [0; 2048]);
    desk.run("run a.bas --headless --machine pet --roms .")
        .gives(0, &["FONT"]);
}
