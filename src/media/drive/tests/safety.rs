//! Nothing is lost, nothing escapes, and nothing hangs.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::media::t64::tests::archive;

const BAM: usize = 357 * 256;
const DIRECTORY: usize = BAM + 256;
/// Track 17, sector 0, where the first file starts.
const FIRST_FILE: usize = 336 * 256;

fn image_with_a_file() -> Vec<u8> {
    let mut drive = blank_disk();
    drive.save("NIM", &[7; 600]);
    drive.bytes()
}

fn patched(offset: usize, bytes: &[u8]) -> Drive {
    let mut image = image_with_a_file();
    image[offset..][..bytes.len()].copy_from_slice(bytes);
    in_memory(&image).unwrap()
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_full_disk_keeps_the_old_file() {
    let mut drive = blank_disk();
    assert_eq!(drive.save("ALL", &vec![1; 664 * 254]), OK);
    let full = drive.bytes();
    assert_eq!(drive.save("MORE", b"x"), "72, DISK FULL,00,00");
    assert_eq!(
        drive.save("@:ALL", &vec![2; 664 * 254 + 1]),
        "72, DISK FULL,00,00"
    );
    assert_eq!(drive.put(2, "ALL,A", b"x"), "72, DISK FULL,00,00");
    assert!(drive.bytes() == full);
    assert_eq!(drive.save("@:ALL", &vec![2; 664 * 254]), OK);
}

#[test]
fn a_directory_holds_144_files() {
    let mut drive = blank_disk();
    for number in 0..144 {
        assert_eq!(drive.save(&format!("F{number}"), b"x"), OK);
    }
    assert_eq!(drive.save("MORE", b"x"), "72, DISK FULL,00,00");
    assert_eq!(drive.names("$").len(), 144);
}

#[test]
fn a_read_only_image_and_a_tape_are_write_protected() {
    let (mut disk, path, _folder) = mounted_disk();
    disk.save("FILE 0", b"x");
    make_read_only(&path);
    for mut drive in [disk, in_memory(&archive(&[(0xc001, b"x")])).unwrap()] {
        assert_eq!(drive.save("NIM", b"x"), "26, WRITE PROTECT ON,00,00");
        for command in ["S:*", "N:X,YY", "R:A=FILE 0", "C:A=FILE 0", "V"] {
            assert_eq!(
                drive.send(command),
                "26, WRITE PROTECT ON,00,00",
                "{command}"
            );
        }
        assert_eq!(drive.names("$"), ["FILE 0"]);
    }
}

#[test]
fn another_version_byte_protects_a_disk() {
    assert_eq!(
        patched(BAM + 2, b"B").save("X", b"x"),
        "73,CBM DOS V2.6 1541,00,00"
    );
}

#[test]
fn what_another_program_adds_to_a_mounted_image_is_kept() {
    let (mut drive, path, _folder) = mounted_disk();
    drive.open(2, b"MINE,S,W");
    Drive::mount(&path).unwrap().save("THEIRS", b"x");
    drive.close(2);
    assert_eq!(Drive::mount(&path).unwrap().names("$"), ["THEIRS", "MINE"]);
}

#[test]
fn a_file_left_open_is_stored_but_replaces_nothing() {
    on_each_volume(|drive| {
        drive.put(2, "OLD,S,W", b"whole");
        for (channel, name) in [(2, &b"NEW,S,W"[..]), (3, b"@:OLD,S,W")] {
            drive.open(channel, name);
            drive.print(channel, b"half");
        }
        drive.close_all();
        assert_eq!(drive.take_notices().len(), 2);
        assert_eq!(
            ["NEW", "OLD", "OLD.1"].map(|name| drive.get(2, name)),
            [&b"half"[..], b"whole", b"half"]
        );
    });
}

#[test]
fn damaged_chains_give_errors() {
    for (link, status) in [([17, 0], "17,00"), ([99, 0], "99,00"), ([17, 21], "17,21")] {
        let mut drive = patched(FIRST_FILE, &link);
        assert_eq!(drive.load("NIM"), b"");
        assert_eq!(
            drive.status(),
            format!("66,ILLEGAL TRACK OR SECTOR,{status}")
        );
        assert!(drive.take_notices()[0].contains("\"NIM\" is damaged"));
    }
    assert!(matches!(
        Medium::from_image(vec![0; 1000], Path::new("a.d64")),
        Err(Error::Damaged(_, cause)) if cause.contains("1000 bytes")
    ));
}

#[test]
fn a_looping_directory_is_read_once_and_never_written() {
    let mut drive = patched(DIRECTORY, &[18, 1]);
    assert_eq!(drive.names("$"), ["NIM"]);
    assert_eq!(drive.load("NIM").len(), 600);
    assert_eq!(drive.save("X", b"x"), "66,ILLEGAL TRACK OR SECTOR,18,01");
}

#[test]
fn a_wrong_bam_does_not_cost_a_file() {
    let mut drive = patched(BAM + 17 * 4, &[21, 0xff, 0xff, 0x1f]);
    drive.save("OTHER", &[1; 5000]);
    assert_eq!(drive.load("NIM"), [7; 600]);
}

#[cfg(feature = "cli")]
#[test]
fn a_geos_file_is_taken_whole_with_its_icon_and_its_records() {
    const SLOT_LEN: usize = 32;
    let mut drive = blank_disk();
    let info = [&[3, 21][..], &[9; 252]].concat();
    for (name, data) in [
        ("APP", &[0; 254][..]),
        ("I", &info),
        ("A", &[1; 300]),
        ("B", &[2; 5]),
    ] {
        drive.put(2, &format!("{name},U,W"), data);
    }
    let mut image = drive.bytes();
    let start = |file: usize| [3, 4].map(|field| image[DIRECTORY + file * SLOT_LEN + field]);
    let (info_block, table) = (start(1), [start(2), [0, 0xff], start(3)].concat());
    image[DIRECTORY + 21..][..4].copy_from_slice(&[info_block[0], info_block[1], 1, 6]);
    image[FIRST_FILE + 2..][..table.len()].copy_from_slice(&table);

    let drive = in_memory(&image).unwrap();
    let entries = drive.directory().unwrap().entries;
    assert!(drive.geos_file(&entries[2]).is_none());
    let file = drive.geos_file(&entries[0]).unwrap().unwrap();
    let blocks: Vec<_> = file.chunks(254).collect();
    assert!(blocks[0][3..].starts_with(b"APP") && blocks[0][30..].starts_with(b"PRG formatted"));
    assert_eq!(blocks[1], info);
    assert_eq!(blocks[2][..8], [2, 47, 0, 0xff, 1, 6, 0, 0]);
    assert_eq!(
        blocks[3..],
        [&[1; 254][..], &[&[1; 46][..], &[0; 208]].concat(), &[2; 5]]
    );
}

#[test]
fn error_bytes_are_read_errors_until_the_block_is_written() {
    let mut image = image_with_a_file();
    image.extend((0..683).map(|block| if block == FIRST_FILE / 256 { 5 } else { 1 }));
    let mut drive = in_memory(&image).unwrap();
    assert_eq!(
        (drive.load("NIM"), drive.status()),
        (vec![], "23,READ ERROR,17,00".into())
    );
    drive.open(2, b"#");
    assert_eq!(
        [drive.send("U2 2 0 17 0"), drive.send("U1 2 0 17 0")],
        [OK, OK]
    );
}

#[test]
fn a_folder_keeps_its_other_files_from_harm() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["notes.txt", "Game.PRG", "locked.prg", ".hidden"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    make_read_only(&folder.path().join("locked.prg"));
    let mut drive = Drive::mount(folder.path()).unwrap();
    assert_eq!(drive.names("$"), ["GAME", "LOCKED", "NOTES.TXT"]);
    assert_eq!(drive.get(2, "NOTES.TXT,S,R"), b"notes.txt");
    assert_eq!(drive.load("GAME.PRG"), b"Game.PRG");
    for status in [
        drive.save("@:NOTES.TXT", b"x"),
        drive.send("R:X=NOTES.TXT"),
        drive.send("N:X,YY"),
    ] {
        assert_eq!(status, "26, WRITE PROTECT ON,00,00");
    }
    assert_eq!(drive.send("S:*"), "01, FILES SCRATCHED,01,00");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("a");
    fs::create_dir(&inner).unwrap();
    fs::write(outer.path().join("secret.prg"), "secret").unwrap();
    let mut drive = Drive::mount(&inner).unwrap();
    let names = [
        "../SECRET",
        "..\\SECRET",
        "%2E%2E/SECRET",
        "..",
        ".",
        "./../X",
        "X\0/../Y",
        "../*",
    ];
    for name in names {
        assert_ne!(drive.load(name), b"secret");
        drive.save(&format!("@0:{name}"), b"x");
        drive.save("MINE", b"x");
        drive.send(&format!("S:{name}"));
        drive.send(&format!("R:{name}=MINE"));
    }
    assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 2);
    assert_eq!(
        fs::read(outer.path().join("secret.prg")).unwrap(),
        b"secret"
    );
    assert_eq!(drive.load(".."), b"x");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    let (outside, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let secret = outside.path().join("secret");
    fs::write(&secret, "secret").unwrap();
    std::os::unix::fs::symlink(&secret, folder.path().join("soft.prg")).unwrap();
    std::os::unix::fs::symlink(
        outside.path().join("new"),
        folder.path().join("dangling.prg"),
    )
    .unwrap();
    fs::hard_link(&secret, folder.path().join("hard.prg")).unwrap();

    let mut drive = Drive::mount(folder.path()).unwrap();
    assert_eq!(drive.load("SOFT"), b"");
    assert_eq!(drive.save("@:SOFT", b"x"), "63, FILE EXISTS,00,00");
    assert_eq!(drive.save("DANGLING", b"x"), "63, FILE EXISTS,00,00");
    assert_eq!(drive.save("@:HARD", b"x"), OK);
    assert_eq!(drive.send("R:SOFT=HARD"), "63, FILE EXISTS,00,00");
    assert_eq!(fs::read(&secret).unwrap(), b"secret");
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
}

/// Names and commands, from pieces that DOS gives a meaning to and from any bytes.
fn message() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<_> =
        "NIM|A|@0:|*|?|$|#|,W|,A|,L,|,|=|:|S:|R:|C:|N:|V|P\x02|U1 2 0 |U2 2 0 |B-R 2 0 |B-W 2 0 \
        |B-P 2 |B-A 0 |B-F 0 |18 0|18 1|17 0|M-R|M-W|UJ"
            .split('|')
            .map(petscii)
            .collect();
    let piece = prop_oneof![4 => select(pieces), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat())
}

fn traffic() -> impl Strategy<Value = Vec<(u8, u8, Vec<u8>)>> {
    prop::collection::vec(
        (0..6u8, select(vec![0, 1, 2, 2, 3, 15, 15]), message()),
        0..60,
    )
}

fn play(drive: &mut Drive, traffic: &[(u8, u8, Vec<u8>)]) {
    for (action, channel, message) in traffic {
        match action {
            0..3 => drive.open(*channel, message),
            3 => drive.print(*channel, message),
            4 => drop(drive.input(*channel)),
            _ => drive.close(*channel),
        }
    }
    drive.close_all();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1541), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_traffic_to_any_damaged_disk_leaves_a_drive_that_answers(
        damage in prop::collection::vec((select(vec![BAM, DIRECTORY, FIRST_FILE]), 0..64usize, prop_oneof![0..22u8, any::<u8>()]), 0..30),
        extra in select(vec![0, 683, 85 * 256, 85 * 256 + 768]),
        filler in 0..4u8,
        traffic in traffic(),
    ) {
        let mut image = image_with_a_file();
        image.resize(image.len() + extra, filler);
        for (block, offset, byte) in damage {
            image[block + offset] = byte;
        }
        let mut drive = in_memory(&image).unwrap();
        let _ = drive.program(None);
        play(&mut drive, &traffic);
        prop_assert_eq!(drive.send("UJ"), "73,CBM DOS V2.6 1541,00,00");
        prop_assert_eq!(drive.bytes().len(), image.len());
    }

    #[test]
    fn file_traffic_keeps_the_bam_exact(mut traffic in traffic()) {
        traffic.retain(|(_, _, message)| !message.iter().any(|byte| b"BU".contains(byte)));
        let mut drive = in_memory(&image_with_a_file()).unwrap();
        play(&mut drive, &traffic);
        let before = drive.bytes();
        prop_assert_eq!(drive.send("V"), OK);
        prop_assert!(drive.bytes() == before);
    }

    #[test]
    fn any_bytes_are_a_tape_or_an_error(damage in prop::collection::vec(any::<(Index, u8)>(), 0..12), cut: Index) {
        let mut bytes = archive(&[(0xc010, &[1; 16]), (0xc3c6, &[2; 40])]);
        for (index, byte) in damage {
            *index.get_mut(&mut bytes) = byte;
        }
        for bytes in [&bytes[..], &bytes[..cut.index(bytes.len())]] {
            if let Ok(prg) = in_memory(bytes).and_then(|drive| drive.program(None)) {
                prop_assert!(prg.bytes.len() < bytes.len());
            }
        }
    }

    #[test]
    fn any_bytes_are_a_program_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        if let Ok(prg) = Prg::parse(&bytes) {
            prop_assert_eq!(prg.to_bytes(), bytes);
        }
    }
}
