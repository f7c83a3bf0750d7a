//! No damaged image, and no code in the drive, panics or hangs the host.
//!
//! `BREADBIN_SEED` picks other cases, and `PROPTEST_CASES` more of them.

use std::sync::LazyLock;

use breadbin::{Machine, Program};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::made::{self, Tape, cartridge};
use crate::start;

const LISTING: &str = "10 OPEN 15,8,15,\"V\":OPEN 2,8,2,\"N,L,\"+CHR$(9):PRINT#2,1:CLOSE 2\n\
    20 SAVE \"NEW\",8:PRINT#15,\"M-W\"CHR$(0)CHR$(0)CHR$(8)CHR$(144)\"     \"CHR$(17)CHR$(0)\n\
    30 PRINT#15,\"C:TWO=NEW\":PRINT#15,\"S:*\":LOAD \"$\",8";

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(
            std::env::var("BREADBIN_SEED").map_or(64, |seed| seed.parse().unwrap()),
        ),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A disk with a program, as the command makes it.
fn disk_named(name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_breadbin"));
    let command = command
        .current_dir(folder.path())
        .args(["convert", "-", name]);
    command.write_stdin(LISTING).assert().success();
    std::fs::read(folder.path().join(name)).unwrap()
}

/// Each with where its structure begins.
static FILES: LazyLock<Vec<(&str, Vec<u8>, usize)>> = LazyLock::new(|| {
    let tape = Tape::default()
        .program("SUM", &made::sum(0x0801))
        .data("A", "1\r");
    let prg = made::sum(0x0801);
    vec![
        ("a.g64", disk_named("a.g64"), 0),
        ("a.g64", disk_named("a.g64"), 684 + 17 * 7930),
        ("a.d71", disk_named("a.d71"), made::BAM),
        ("a.d81", disk_named("a.d81"), 39 * 40 * 256),
        ("a.tap", tape.image(), 0),
        ("a.tap", tape.image(), 5000),
        ("a.crt", cartridge::greeting(), 0),
        ("a.crt", cartridge::counter(), 0),
        (
            "a.crt",
            cartridge::image(
                cartridge::GMOD2,
                cartridge::LOW,
                &[(3, 0x8000, prg.clone())],
            ),
            0,
        ),
        (
            "a.zip",
            made::zip(&[("a.prg.gz", &made::gzip(&prg)), ("b/c.txt", b"text")]),
            0,
        ),
        ("a.prg.gz", made::gzip(&prg), 0),
    ]
});

fn exercise(mut machine: Machine, cycles: u64) {
    machine.run_for(cycles);
    let mut machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
    machine.run_for(50_000);
    machine.reset();
    machine.run_for(50_000);
    machine.unmount();
}

/// Every address that the manual says programs may call in the drive.
fn entries() -> Vec<u16> {
    let words = include_str!("../../docs/drive.md").split('$').skip(1);
    let addresses = words.filter_map(|word| u16::from_str_radix(word.get(..4)?, 16).ok());
    addresses.filter(|&address| address >= 0xc000).collect()
}

/// Mostly such as go on, and touch the variables, the VIAs and the ROM's routines.
fn instruction() -> impl Strategy<Value = String> {
    let place = prop_oneof![
        0..0x100_u16,
        0..0x60_u16,
        0x1800..0x1810_u16,
        0x1c00..0x1c10_u16
    ];
    prop_oneof![
        6 => (any::<u8>(), place).prop_map(|(value, place)| format!(" lda #{value}\n sta {place}")),
        4 => (any::<[u8; 3]>(), select(entries()))
            .prop_map(|([a, x, y], entry)| format!(" lda #{a}\n ldx #{x}\n ldy #{y}\n jsr {entry}")),
        1 => any::<[u8; 3]>().prop_map(|[a, b, c]| format!(" .byte {a}, {b}, {c}")),
    ]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn damaged_files(
        which in any::<Index>(),
        changes in vec((prop_oneof![0..96_usize, 0..1024_usize, any::<usize>()], prop_oneof![any::<u8>(), Just(0), Just(0xff)]), 1..12),
        cut in proptest::option::weighted(0.15, any::<Index>()),
    ) {
        let (name, mut file, start) = which.get(&FILES).clone();
        let len = file.len();
        for (place, byte) in changes {
            file[start.wrapping_add(place) % len] = byte;
        }
        file.truncate(cut.map_or(len, |cut| cut.index(len)));
        if let Ok(program) = Program::from_bytes(&file, name) {
            let mut machine = Machine::new();
            machine.start(&program);
            exercise(machine, if name == "a.tap" { 4_000_000 } else { 1_500_000 });
        }
    }

    #[test]
    fn random_code_in_the_drive(code in vec(instruction(), 1..24), is_a_job in any::<bool>()) {
        let source = format!("* = $0500\n{}\n jmp $0500", code.join("\n"));
        let rows = match is_a_job {
            true => "100 PRINT#15,\"M-W\"CHR$(10)CHR$(0)CHR$(1)CHR$(18):PRINT#15,\"M-W\"CHR$(2)CHR$(0)CHR$(1)CHR$(224)",
            false => "100 PRINT#15,\"U3\"",
        };
        let rows = format!("{rows}\n110 POKE 56576,RND(1)*64:GOTO 110");
        let mut machine = Machine::new();
        machine.insert_disk(&made::disk()).unwrap();
        exercise(start(machine, &made::with_code(&source, 8, &rows)), 3_000_000);
    }
}
