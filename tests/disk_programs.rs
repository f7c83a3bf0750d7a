//! BASIC programs that use drive 8, on the built-in firmware and on the original ROMs.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

fn breadbin(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_breadbin"));
    command
        .current_dir(folder)
        .env_remove("BREADBIN_DEFAULT_ROMS");
    command
}

/// A folder that holds an empty `a.d64` and an empty folder, `files`.
fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        breadbin(folder.path())
            .args(["disk", "create", "a.d64"])
            .status()
            .unwrap()
            .success()
    );
    fs::create_dir(folder.path().join("files")).unwrap();
    folder
}

fn run_command(folder: &Path, disk: &str, listing: &str) -> Command {
    fs::write(folder.join("p.bas"), listing).unwrap();
    let mut command = breadbin(folder);
    command.args([
        "run",
        "p.bas",
        "--headless",
        "--print",
        "transcript",
        "--max-cycles",
        "200000000",
        "--disk",
        disk,
    ]);
    command
}

/// Standard output with each run of blanks as one space, and standard error.
fn outputs(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    (
        printed.split_whitespace().collect::<Vec<_>>().join(" "),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// What each is about, its listing, the keys typed after it, and what is printed.
const PROGRAMS: &[[&str; 4]] = &[
    [
        "save, verify and load",
        "10 PRINT\"HI\"",
        "SAVE\"P\",8\nVERIFY\"P\",8\n10 PRINT\"HO\"\nVERIFY\"P\",8\nLOAD\"?\",8\nRUN\nLOAD\"Q\",8\n",
        "HI READY. SAVE\"P\",8 SAVING P READY. VERIFY\"P\",8 SEARCHING FOR P VERIFYING OK READY. \
         10 PRINT\"HO\" VERIFY\"P\",8 SEARCHING FOR P VERIFYING ?VERIFY ERROR READY. \
         LOAD\"?\",8 SEARCHING FOR ? LOADING READY. RUN HI READY. \
         LOAD\"Q\",8 SEARCHING FOR Q ?FILE NOT FOUND ERROR READY.",
    ],
    [
        "the directory",
        "10 SAVE\"ONE\",8:SAVE\"@0:ONE\",8:SAVE\"TWO\",8
         20 OPEN 1,8,0,\"$:T*\":FOR I=1 TO 36:GET#1,A$:NEXT
         30 GET#1,A$:IF A$<>\"\" THEN PRINT A$;:GOTO 30",
        "",
        "\"TWO\" PRG READY.",
    ],
    [
        "sequential files and ST",
        "10 OPEN 2,8,2,\"LOG,S,W\":PRINT#2,\"ONE\";\",\";2:CLOSE 2
         20 OPEN 2,8,2,\"LOG,A\":PRINT#2,\"XY\";:CLOSE 2
         30 OPEN 2,8,2,\"LOG,S,R\":INPUT#2,A$,B:PRINT A$;B;ST
         40 FOR I=1 TO 3:GET#2,A$:PRINT ASC(A$);ST:NEXT:CLOSE 2",
        "",
        "ONE 2 0 88 0 89 64 199 66 READY.",
    ],
    [
        "the command channel",
        "10 OPEN 15,8,15:GOSUB 90:SAVE\"A\",8:SAVE\"A\",8:GOSUB 90
         20 PRINT#15,\"R:B=A\":GOSUB 90:OPEN 2,8,2,\"A\":GOSUB 90:CLOSE 2
         30 CLOSE 15:OPEN 15,8,15,\"S0:*\"
         90 INPUT#15,E,E$,T,S:PRINT E;E$;T;S:IF E<>1 THEN RETURN",
        "",
        "73 CBM DOS V2.6 1541 0 0 63 FILE EXISTS 0 0 0 OK 0 0 62 FILE NOT FOUND 0 0 1 FILES SCRATCHED 1 0 READY.",
    ],
    [
        "relative files",
        "10 OPEN 15,8,15:OPEN 2,8,2,\"R,L,\"+CHR$(20)
         20 FOR R=300 TO 1 STEP -100:GOSUB 90:PRINT#2,\"N\";R;\",\";R*2:NEXT:CLOSE 2
         30 OPEN 2,8,2,\"R\":R=200:GOSUB 90:INPUT#2,A$,B:PRINT A$;B;ST
         40 GET#2,A$:PRINT ASC(A$):END
         90 PRINT#15,\"P\"CHR$(98)CHR$(R AND 255)CHR$(R/256)CHR$(1):INPUT#15,E:PRINT E:RETURN",
        "",
        "50 0 0 0 N 200 400 64 255 READY.",
    ],
    [
        "a listing sent to a file, and a load to the file's own address",
        "10 IF A THEN PRINT PEEK(49152):END
         20 OPEN 1,8,1,\"CODE\":CMD 1,CHR$(0)+CHR$(192)+\"*\":PRINT#1:CLOSE 1
         30 A=1:LOAD\"CODE\",8,1",
        "",
        "42 READY.",
    ],
];

fn programs_print_as_they_should(flags: &[&str]) {
    for [about, listing, keys, expected] in PROGRAMS {
        let folder = workspace();
        for disk in ["a.d64", "files"] {
            let (printed, errors) = outputs(
                run_command(folder.path(), disk, listing)
                    .args(["--keys", keys])
                    .args(flags),
            );
            assert_eq!(printed, *expected, "{about}, on {disk}: {errors}");
        }
    }
}

#[test]
fn programs_use_the_drive_on_the_built_in_firmware() {
    programs_print_as_they_should(&[]);
}

#[test]
#[ignore = "needs the original ROMs in $BREADBIN_ROMS"]
fn programs_use_the_drive_against_roms() {
    programs_print_as_they_should(&["--roms", &std::env::var("BREADBIN_ROMS").unwrap()]);
}

#[test]
fn a_block_is_read() {
    let listing = "10 OPEN 15,8,15:OPEN 5,8,5,\"#\":PRINT#15,\"U1\";5;0;18;0:PRINT#15,\"B-P\";5;162
                   20 GET#5,A$,B$:PRINT A$B$";
    assert_eq!(
        outputs(&mut run_command(workspace().path(), "a.d64", listing)).0,
        "64 READY."
    );
}

#[test]
fn run_starts_the_first_or_a_named_program_with_its_disk_in_the_drive() {
    let folder = workspace();
    let keys = "10 PRINT 1:LOAD\"TWO\",8\nSAVE\"ONE\",8\n10 PRINT 2\nSAVE\"TWO\",8\n";
    outputs(run_command(folder.path(), "a.d64", "10 REM").args(["--keys", keys]));
    let run = |more: &[&str]| {
        outputs(
            breadbin(folder.path())
                .args(["run", "a.d64", "--headless"])
                .args(more),
        )
    };
    assert_eq!(run(&[]).0, "1 2 READY.");
    assert_eq!(run(&["--program", "tw*"]).0, "2 READY.");
    assert!(
        run(&["--program", "three"])
            .1
            .contains("no program that matches \"THREE\"")
    );
}

#[test]
fn a_program_finds_its_own_name_and_drive_and_goes_on_to_the_next_part() {
    let folder = workspace();
    let first = "10 FOR I=1 TO PEEK(183):POKE 780,PEEK(40959-PEEK(183)+I):SYS 65490:NEXT
                 20 D=PEEK(186):OPEN 1,D,15:INPUT#1,E:PRINT E:LOAD\"TWO\",D";
    for (name, listing) in [("one.prg", first), ("two.prg", "10 PRINT 2")] {
        fs::write(folder.path().join(name), listing).unwrap();
    }
    let run = |arguments: &str| outputs(breadbin(folder.path()).args(arguments.split(' '))).0;
    run("disk add a.d64 one.prg two.prg");
    assert_eq!(run("run a.d64 --headless"), "* 0 2 READY.");
    assert_eq!(run("run a.d64 --headless --program one"), "ONE 0 2 READY.");
}

#[test]
fn the_user_hears_what_the_program_does_not_say() {
    for (listing, notice) in [
        (
            "10 SAVE\"A\",8:SAVE\"A\",8",
            "\"A\" was not saved: 63, FILE EXISTS",
        ),
        (
            "10 OPEN 1,8,15,\"M-E\"+CHR$(52)+CHR$(210):FOR I=1 TO 99:NEXT",
            "$D234",
        ),
        ("10 OPEN 2,8,2,\"LOG,S,W\":PRINT#2,\"KEPT\"", "left open"),
    ] {
        let folder = workspace();
        let (_, errors) = outputs(&mut run_command(folder.path(), "files", listing));
        assert!(errors.contains(notice), "{listing}: {errors}");
        if listing.contains("LOG") {
            assert_eq!(
                fs::read(folder.path().join("files/log.seq")).unwrap(),
                b"KEPT\r"
            );
        }
    }
}

#[test]
fn a_kill_while_a_program_writes_leaves_a_whole_file() {
    let listing = "10 A$=CHR$(65+N-INT(N/26)*26):N=N+1:FOR I=1 TO 7:A$=A$+A$:NEXT
                   20 OPEN 2,8,2,\"@0:F,S,W\":FOR I=1 TO 5:PRINT#2,A$;:NEXT:CLOSE 2:IF N=1 THEN PRINT
                   30 GOTO 10";
    for (pause, disk) in (0..16).zip(["a.d64", "files"].into_iter().cycle()) {
        let folder = workspace();
        let mut command = run_command(folder.path(), disk, listing);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        // The program prints once the first file is stored.
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        std::thread::sleep(Duration::from_micros(pause * 700));
        child.kill().unwrap();
        child.wait().unwrap();

        assert_eq!(
            outputs(breadbin(folder.path()).args(["disk", "extract", disk])).1,
            ""
        );
        let file = fs::read(folder.path().join("f.seq")).unwrap();
        assert!(file == [file[0]; 640], "{disk} after {pause}");
    }
}
