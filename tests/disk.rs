//! `breadbin disk`, and interchange with other programs' images.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

const BREADBIN: &str = env!("CARGO_BIN_EXE_breadbin");

/// A folder with some files and an empty `a.d64`, in which commands run.
struct Bench(TempDir);

/// Each file's name and length.
const FILES: [(&str, usize); 4] = [
    ("one.prg", 3),
    ("two.prg", 254),
    ("big.prg", 50_000),
    ("log.seq", 700),
];

fn contents(len: usize) -> Vec<u8> {
    [1, 8]
        .into_iter()
        .chain((2..len).map(|index| (index % 251) as u8))
        .collect()
}

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        for (name, len) in FILES {
            bench.write(name, &contents(len));
        }
        bench.ok("breadbin disk create a.d64 --name games --id 87");
        bench
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        let mut command = Command::new(if program == "breadbin" {
            BREADBIN
        } else {
            program
        });
        command.args(words).current_dir(self.0.path());
        command
    }

    /// Standard output and standard error of a command that must succeed.
    fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
    }

    fn fails(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{line}: {output:?}"
        );
    }

    fn assert_extracts_all(&self, image: &str) {
        self.ok(&format!("breadbin disk extract {image} -o out --force"));
        for (name, len) in FILES {
            assert!(
                self.read(&format!("out/{name}")) == contents(len),
                "{name} of {image}"
            );
        }
    }
}

const ADD_ALL: &str = "breadbin disk add a.d64 one.prg two.prg big.prg log.seq";

#[test]
fn added_files_are_listed_and_extracted() {
    let bench = Bench::new();
    bench.ok(ADD_ALL);
    let listing = "\
0 \"GAMES           \" 87 2A
1    \"ONE\"              PRG
1    \"TWO\"              PRG
197  \"BIG\"              PRG
3    \"LOG\"              SEQ
462 BLOCKS FREE.
";
    assert_eq!(bench.ok("breadbin disk list a.d64"), listing);
    bench.assert_extracts_all("a.d64");
    assert_eq!(
        bench
            .ok("breadbin disk extract a.d64 t* -o some")
            .lines()
            .count(),
        1
    );
    bench.fails(
        "breadbin disk extract a.d64 none",
        "no file matches \"NONE\"",
    );
}

#[test]
fn a_listing_is_converted_to_a_new_disk() {
    let bench = Bench::new();
    bench.write("a.txt", b"10 PRINT 6*7\n");
    bench.ok("breadbin convert a.txt the-answer-to-it-all.d64");
    let directory = bench.ok("breadbin disk list the-answer-to-it-all.d64");
    assert!(
        directory.contains("1    \"THE-ANSWER-TO-IT\" PRG"),
        "{directory}"
    );
    let screen = bench.ok("breadbin run the-answer-to-it-all.d64 --headless");
    assert!(screen.contains(" 42"), "{screen}");
}

#[test]
fn converting_onto_a_disk_loses_nothing() {
    let bench = Bench::new();
    bench.ok(ADD_ALL);
    bench.write("old.txt", b"10 PRINT 1\n");
    bench.write("new.txt", b"10 PRINT 2\n");
    bench.ok("breadbin convert old.txt a.d64");
    let image = bench.read("a.d64");
    bench.fails("breadbin convert new.txt a.d64", "holds \"A\" already");
    assert!(bench.read("a.d64") == image);
    bench.ok("breadbin convert new.txt a.d64 --force");
    let listing = bench.ok("breadbin convert a.d64 - --program a");
    assert!(listing.contains("10 PRINT 2"), "{listing}");
    bench.assert_extracts_all("a.d64");

    bench.write("notes.d64", b"not a disk");
    bench.fails("breadbin convert new.txt notes.d64 --force", "notes.d64");
    assert_eq!(bench.read("notes.d64"), b"not a disk");
}

#[test]
fn nothing_is_replaced_unasked() {
    let bench = Bench::new();
    bench.ok(ADD_ALL);
    let image = bench.read("a.d64");
    bench.write("one.prg", b"edited");
    for line in ["create a.d64", "add a.d64 one.prg", "extract a.d64 one"] {
        bench.fails(&format!("breadbin disk {line}"), "--force replaces it");
    }
    assert!(bench.read("a.d64") == image && bench.read("one.prg") == b"edited");
    bench.ok("breadbin disk add a.d64 one.prg --force");
    bench.ok("breadbin disk extract a.d64 one -o out");
    assert_eq!(bench.read("out/one.prg"), b"edited");
}

#[test]
fn files_are_added_all_or_none() {
    let bench = Bench::new();
    let empty = bench.read("a.d64");
    bench.write("huge.prg", &contents(160_000));
    bench.fails(
        "breadbin disk add a.d64 big.prg huge.prg",
        "huge.prg: 72, DISK FULL",
    );
    assert!(bench.read("a.d64") == empty);
}

#[test]
fn a_name_on_a_disk_cannot_choose_where_it_is_extracted() {
    let bench = Bench::new();
    bench.ok("breadbin disk add a.d64 one.prg --name ../%1b[x");
    assert!(!bench.ok("breadbin disk list a.d64").contains('\x1b'));
    bench.ok("breadbin disk extract a.d64 -o out");
    assert_eq!(bench.read("out/%2e.%2f%1b[x.prg"), contents(3));
}

#[test]
fn a_damaged_disk_gives_up_its_sound_files() {
    let bench = Bench::new();
    bench.ok(ADD_ALL);
    let mut image = bench.read("a.d64");
    let first_block = 336 * 256;
    image[first_block..][..2].copy_from_slice(&[17, 0]);
    bench.write("a.d64", &image);
    bench.fails(
        "breadbin disk extract a.d64 -o out",
        "\"ONE\" is damaged: its blocks form a loop",
    );
    assert!(bench.read("out/big.prg") == contents(50_000));
}

#[test]
fn other_files_are_told_apart() {
    let bench = Bench::new();
    for (name, start, cause) in [
        ("x", &b"C64 CARTRIDGE   "[..], "cartridge image (.crt)"),
        (
            "x",
            b"C64-TAPE-RAW\x01\0\0\0\0\0\x01",
            "tape image is damaged",
        ),
        ("x", b"GCR-1541", "table of tracks"),
        (
            "x.d64",
            b"",
            "x.d64: the disk image is damaged: it has 100 bytes",
        ),
        ("x", b"", "not the image of a disk"),
    ] {
        bench.write(name, &[start, &[0; 100]].concat());
        bench.fails(&format!("breadbin disk list {name}"), cause);
    }
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let bench = Bench::new();
    let add = |(name, _)| {
        bench
            .command(&format!("breadbin disk add a.d64 {name}"))
            .spawn()
            .unwrap()
    };
    for mut child in FILES.map(add) {
        assert!(child.wait().unwrap().success());
    }
    bench.assert_extracts_all("a.d64");
}

#[test]
fn a_kill_leaves_the_old_image_or_the_new() {
    let bench = Bench::new();
    let old = bench.read("a.d64");
    bench.ok(ADD_ALL);
    let new = bench.read("a.d64");
    for step in 0..60 {
        bench.write("a.d64", &old);
        let mut child = bench
            .command(ADD_ALL)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_micros(step * 150));
        child.kill().unwrap();
        child.wait().unwrap();
        let image = bench.read("a.d64");
        assert!(image == old || image == new, "step {step}");
    }
}

#[test]
#[ignore = "needs cc1541"]
fn cc1541_and_breadbin_read_each_others_images() {
    let bench = Bench::new();
    bench.ok(ADD_ALL);
    // -V refuses an image that is not valid.
    assert!(
        bench
            .ok("cc1541 -V -f extra -w one.prg a.d64")
            .contains("461 blocks free")
    );
    bench.assert_extracts_all("a.d64");

    let files = "-f one -w one.prg -f two -w two.prg -f big -w big.prg -f log -T SEQ -w log.seq";
    for (image, layout, free) in [
        ("b.d64", "-q", 462),
        ("c.d64", "-4 -r 36", 547),
        ("d.d64", "-5 -r 36", 547),
    ] {
        bench.ok(&format!(
            "cc1541 {layout} {} {image}",
            files.replace("-f two", "-r 1 -f two")
        ));
        assert!(
            bench
                .ok(&format!("breadbin disk list {image}"))
                .contains(&format!("{free} BLOCKS FREE"))
        );
        bench.write("rest.prg", &contents(free * 254));
        bench.ok(&format!("breadbin disk add {image} rest.prg"));
        bench.assert_extracts_all(image);
    }
}

#[test]
#[ignore = "needs cbmconvert"]
fn cbmconvert_and_breadbin_read_each_others_images() {
    let bench = Bench::new();
    // Enough records for two side sectors. cbmconvert spells the record length in hex.
    let records = contents(30 * 1200);
    bench.write("people.30.rel", &records);
    bench.ok(&format!("{ADD_ALL} people.30.rel"));
    let theirs = Bench(tempfile::tempdir().unwrap());
    theirs.write("a.d64", &bench.read("a.d64"));
    assert_eq!(
        theirs.ok("cbmconvert -v1 -N -d a.d64"),
        "",
        "it has warnings"
    );
    assert!(theirs.read("people.l1E") == records);
    assert!(
        FILES
            .iter()
            .all(|&(name, len)| theirs.read(name) == contents(len))
    );

    theirs.ok("cbmconvert -D4 b.d64 -d a.d64");
    theirs.assert_extracts_all("b.d64");
    assert!(theirs.read("out/people.30.rel") == records);
}
