//! Disks of each kind, tapes, cartridges and archives.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::Desk;
use crate::made::{self, SAVED, Tape, cartridge, gzip, sum, zip};

const FILES: &str = "10 OPEN 2,8,2,\"LONG,S,W\":FOR I=1 TO N:PRINT#2,A$;I:NEXT:CLOSE 2\n\
    20 OPEN 2,8,2,\"PEOPLE,L,\"+CHR$(20):OPEN 15,8,15,\"P\"+CHR$(98)+CHR$(200)+CHR$(0)+CHR$(1):PRINT#2,\"ADA\":CLOSE 2\n\
    30 OPEN 2,8,2,\"LONG\":FOR I=1 TO N:INPUT#2,B$:NEXT:PRINT ST;RIGHT$(B$,4):CLOSE 2";

fn names(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.0.path()).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn each_kind_of_disk_is_made_filled_and_read() {
    for (image, free, rows) in [
        ("a.g64", 664, 1000),
        ("a.d71", 1328, 3000),
        ("a.d81", 3160, 8000),
    ] {
        let desk = Desk::with(&[(
            "files.bas",
            &format!("5 N={rows}:A$=\"{}\"\n{FILES}", "X".repeat(64)),
        )]);
        desk.run(&format!("disk create {image}")).gives(0, &[]);
        desk.run(&format!("disk list {image}"))
            .gives(0, &[&format!("{free} BLOCKS FREE")]);
        desk.run(&format!("disk add {image} files.bas"))
            .gives(0, &[]);
        desk.run(&format!("run {image} --headless --max-cycles 1000000000"))
            .gives(0, &[" 64 "]);
        desk.run(&format!("disk extract {image} -o out"))
            .gives(0, &[]);
        assert!(
            desk.read("out/long.seq")
                .ends_with(format!(" {rows} \r").as_bytes())
        );
        assert!(desk.read("out/people.20.rel")[199 * 20..].starts_with(b"ADA\r"));
    }
}

#[test]
fn drives_9_to_11_have_disks_of_their_own() {
    let listing = "10 OPEN 2,9,2,\"DATA\":OPEN 3,11,3,\"COPY,S,W\":INPUT#2,A$:PRINT#3,A$:CLOSE 3:OPEN 4,10,4,\"X\"";
    let desk = Desk::with(&[("a.bas", listing)]);
    desk.write("a.d64", made::disk());
    desk.run("run a.bas --headless --disk9 a.d64 --disk11 .")
        .gives(1, &["DEVICE NOT PRESENT"]);
    assert!(desk.read("copy.seq").starts_with(b"DA"));
}

#[test]
fn a_saver_writes_to_a_g64() {
    let check =
        "10 OPEN 2,8,2,\"#\":OPEN 15,8,15,\"U1 2 0 35 1\":GET#2,A$:INPUT#15,E:PRINT ASC(A$);E";
    let desk = Desk::with(&[("save.bas", &made::fast_save(3)), ("check.bas", check)]);
    desk.run("disk create a.g64").gives(0, &[]);
    desk.run("run save.bas --headless --disk a.g64")
        .gives(0, &[]);
    desk.run("run check.bas --headless --disk a.g64")
        .gives(0, &[" 3  0"]);
}

/// `BREADBIN_KILLS` says how often.
#[test]
fn a_kill_while_a_saver_writes_leaves_a_whole_image() {
    let desk = Desk::with(&[("save.bas", &made::fast_save(255))]);
    for kill in 0..std::env::var("BREADBIN_KILLS").map_or(10, |kills| kills.parse().unwrap()) {
        let mut expected = made::disk();
        desk.write("a.d64", &expected);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_breadbin"));
        command.args(["run", "save.bas", "--headless", "--disk", "a.d64"]);
        let mut run = command
            .current_dir(desk.0.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while desk.read("a.d64") == expected {
            assert!(run.try_wait().unwrap().is_none(), "it has written nothing");
        }
        std::thread::sleep(Duration::from_micros(kill * 7919 % 50_000));
        run.kill().unwrap();
        run.wait().unwrap();
        let image = desk.read("a.d64");
        expected[SAVED].fill(image[SAVED.start]);
        assert!(image == expected, "after kill {kill}");
    }
}

#[test]
fn a_tape_runs_and_gives_its_files_up() {
    let desk = Desk::with(&[(
        "read.bas",
        "10 OPEN 1,1,0,\"NAMES\":INPUT#1,A$:PRINT A$;\"!\"",
    )]);
    desk.write(
        "a.tap",
        Tape::default()
            .program("SUM", &sum(0x0801))
            .data("NAMES", "ADA\r")
            .image(),
    );
    desk.run("run a.tap --headless").gives(0, &[" 42"]);
    desk.run("run read.bas --headless --tape a.tap")
        .gives(0, &["ADA!"]);
    desk.run("disk list a.tap").gives(0, &["\"SUM\"", "SEQ"]);
    desk.run("convert a.tap -").gives(0, &["10 PRINT6*7"]);
    desk.write(
        "vic.tap",
        Tape::default().program("SUM", &sum(0x1001)).image(),
    );
    desk.run("run vic.tap --headless --print json")
        .gives(0, &["\"vic20\""]);
}

#[test]
fn a_type_in_keeps_its_data_on_tape_with_no_window() {
    let both = "10 OPEN 1,1,1,\"D\":PRINT#1,42:CLOSE 1\n20 OPEN 1,1,0,\"D\":INPUT#1,A:PRINT A+1";
    let desk = Desk::with(&[
        ("both.bas", both),
        ("read.bas", both.lines().last().unwrap()),
    ]);
    desk.run("run both.bas --headless")
        .gives(0, &[" 43", "--tape FOLDER keeps it"]);
    desk.run("run read.bas --headless")
        .gives(1, &["--tape gives one"]);
    desk.run("run both.bas --headless --tape .").gives(0, &[]);
    desk.run("run read.bas --headless --tape .")
        .gives(0, &[" 43"]);
}

#[test]
fn a_cartridges_saves_lie_beside_it_and_no_script_sees_them() {
    let script = "breadbin-test 1\nrun game.crt\nwait 1 frame\nexpect memory $8000 = 127\n";
    let desk = Desk::with(&[("a.c64test", script)]);
    desk.write("game.crt", cartridge::counter());
    for count in [0x7f, 0x3f] {
        desk.run("run game.crt --headless --debug-cart")
            .gives(count, &[]);
    }
    desk.run("test a.c64test").gives(0, &[]);
    assert!(desk.read("game.crt") == cartridge::counter());
    let names = names(&desk);
    assert!(
        matches!(&names[..], [_, a, b] if [a, b].iter().any(|name| name.ends_with(".sav"))),
        "{names:?}"
    );
}

#[test]
fn any_input_may_be_packed() {
    let (desk, prg) = (Desk::with(&[]), sum(0x0801));
    let tape = Tape::default().program("SUM", &prg).image();
    desk.write("a.bas.gz", gzip(b"10 PRINT 6*7"));
    desk.write("a.tap.gz", gzip(&tape));
    desk.write(
        "a.zip",
        zip(&[
            ("README.txt", b"Dear user"),
            ("__MACOSX/._a.prg", b"x"),
            ("in/a.prg.gz", &gzip(&prg)),
        ]),
    );
    for file in ["a.bas.gz", "a.tap.gz", "a.zip", "a.zip/in/a.prg.gz"] {
        desk.run(&format!("run {file} --headless"))
            .gives(0, &[" 42"]);
    }
    desk.run("run a.zip/b.prg --headless")
        .gives(2, &["a.zip/b.prg", "no such file"]);
}

#[test]
fn an_archive_is_never_changed_and_its_names_reach_no_folder() {
    let desk = Desk::with(&[("save.bas", "10 SAVE \"NEW\",8")]);
    let archive = zip(&[
        ("../../up\x1b[2J.d64", &made::disk()),
        ("/z.d64", &made::disk()),
    ]);
    desk.write("a.zip", &archive);
    desk.run("run save.bas --headless --disk a.zip")
        .gives(0, &["will not be kept"]);
    desk.run("disk add a.zip save.bas").gives(2, &["a.zip"]);
    let ran = desk.run("convert a.zip a.prg --force");
    assert!(
        ran.stderr.contains("a.zip/z.d64") && !ran.stderr.contains('\x1b'),
        "{}",
        ran.stderr
    );
    assert!(desk.read("a.zip") == archive);
    assert!(!names(&desk).iter().any(|name| name.ends_with(".d64")));
}

#[test]
fn what_is_damaged_or_too_large_is_refused_with_the_cause() {
    let desk = Desk::with(&[]);
    let (vast, whole) = (vec![0; 17 << 20], zip(&[("a.prg", &sum(0x0801))]));
    let mut flipped = whole.clone();
    flipped[38] ^= 1;
    let nested = (0..5).fold(sum(0x0801), |bytes, _| gzip(&bytes));
    for (name, bytes, cause) in [
        ("vast.zip", zip(&[("a.d64", &vast)]), "limit"),
        ("vast.d64.gz", gzip(&vast), "limit"),
        ("cut.zip", whole[..50].into(), "damaged"),
        ("flipped.zip", flipped, "damaged"),
        ("empty.zip", zip(&[]), "no file"),
        ("nested.gz", nested, "times over"),
        ("cut.crt", cartridge::greeting()[..999].into(), "cut short"),
        (
            "cut.tap",
            Tape::default().data("A", "").image()[..999].into(),
            "cut short",
        ),
        ("cut.g64", b"GCR-1541\0\x54\xf8\x1e".into(), "cut short"),
    ] {
        desk.write(name, bytes);
        desk.run(&format!("run {name} --headless"))
            .gives(2, &[name, cause]);
    }
}

#[test]
fn a_script_has_all_the_devices() {
    let script = "breadbin-test 1\ndisk9 a.d64\ntrue-drive\ntape a.tap\nrun\n\
        |10 OPEN 2,9,2,\"DATA\":GET#2,A$:PRINT A$;\"ISK\":WAIT 1,16,16\n\
        |20 OPEN 1:INPUT#1,A$:PRINT A$\n\
        wait \"DISK\"\ndatasette play\nwait \"ADA\"\ndatasette rewind\ninsert10 a.d64\n";
    let plugged = "breadbin-test 1\ncartridge a.crt\nwait \"PLUGGED\"\n";
    let desk = Desk::with(&[("a.c64test", script), ("b.c64test", plugged)]);
    desk.write("a.d64", made::disk());
    desk.write("a.tap", Tape::default().data("NAMES", "ADA\r").image());
    desk.write("a.crt", cartridge::greeting());
    desk.run("test .").gives(0, &["2 passed"]);
}

#[test]
fn a_run_with_them_is_recorded_and_replayed() {
    let desk = Desk::with(&[("a.bas", &made::fast_load(9))]);
    desk.write("a.d64", made::disk());
    desk.write(
        "a.tap",
        Tape::default().program("SUM", &sum(0x0801)).image(),
    );
    desk.run("run a.bas --headless --disk9 a.d64 --true-drive --record a.c64test")
        .gives(0, &[" 18  65"]);
    desk.run("run a.tap --headless --record b.c64test")
        .gives(0, &[" 42"]);
    desk.run("test .").gives(0, &["2 passed"]);
}

#[cfg(unix)]
#[test]
fn an_image_for_the_tape_may_come_through_a_pipe() {
    let desk = Desk::with(&[(
        "a.bas",
        "10 OPEN 1,1,0,\"DATA\":GET#1,A$:PRINT \"READ\";LEN(A$)",
    )]);
    let mut command = desk.command("run a.bas --headless --tape /dev/stdin");
    let output = command.write_stdin(made::disk()).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("READ 1"),
        "{output:?}"
    );
}
