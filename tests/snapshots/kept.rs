//! Snapshots that users could have kept. They must open in every later release: never make one again.
//!
//! Each was taken of the program beside it in `kept/`, in each version of the format at the same
//! cycle. The registers and the ending are what the first release gave.

use std::io::Read;
use std::path::Path;

use breadbin::{ErrorKind, Machine, Registers, Standard, Stop};
use ciborium::Value;

use crate::contents::{Contents, decode, edited, field};

const JAM: u8 = 0x02;

pub const VERSIONS: [u8; 2] = [1, 2];

/// Each one's name, its program counter, its A, X, Y, S and status, and how its screen ends.
#[rustfmt::skip]
pub const KEPT: [(&str, u16, [u8; 5], &str); 6] = [
    ("machine-code", 0xc04f, [0x80, 0x71, 0x7e, 0xf7, 0xa1], "50688\n3\n170\n1\nREADY.\n"),
    ("parked-debt", 0x033f, [0x00, 0xd4, 0x05, 0xec, 0xa5], "-27339  77 3\n\nREADY.\n"),
    ("def-fn", 0xb271, [0xff, 0x03, 0x0c, 0x68, 0xa1], " 9697.5  0  0\n\nREADY.\n"),
    ("open-files", 0xb272, [0xff, 0x00, 0x01, 0xe8, 0xa1], "ABF\nABCG\nDH\nEI\n\nREADY.\n"),
    ("ntsc", 0xb271, [0xff, 0x03, 0x0c, 0xe3, 0xa1], " 0 -1\n\nREADY.\n"),
    ("rom-in-ram", 0xbe03, [0x49, 0x1a, 0x03, 0xe4, 0x20], "PRINTED FROM RAM 20\n\nRELDY.\n"),
];

pub fn kept(name: &str, version: u8) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots/kept");
    let packed = std::fs::read(folder.join(format!("{name}.v{version}.gz"))).unwrap();
    let mut file = Vec::new();
    flate2::read::GzDecoder::new(&packed[..])
        .read_to_end(&mut file)
        .unwrap();
    file
}

fn ending(file: &[u8]) -> String {
    let mut machine = Machine::from_snapshot(file).unwrap();
    assert_eq!(machine.run(10_000_000), Stop::Ready);
    machine.screen_text()
}

#[test]
fn each_resumes_with_its_registers_and_ends_as_it_would_have() {
    for (name, pc, [a, x, y, s, status], end) in KEPT {
        for version in VERSIONS {
            let file = kept(name, version);
            let machine = Machine::from_snapshot(&file).unwrap();
            assert_eq!(
                machine.registers(),
                Registers {
                    a,
                    x,
                    y,
                    s,
                    pc,
                    status
                },
                "{name} {version}"
            );
            assert_eq!(machine.standard() == Standard::Ntsc, name == "ntsc");
            let screen = ending(&file);
            assert!(screen.ends_with(end), "{name} {version}:\n{screen}");
        }
    }
}

/// The fields of version 1 of a chunk, as today's version has them.
fn migrated(chunk: &str, mut fields: Value) -> Value {
    /// Puts `new` fields in the place of an old one, whose value they are given.
    fn replace(map: &mut Value, old: &str, new: impl FnOnce(Value) -> Vec<(&'static str, Value)>) {
        let map = map.as_map_mut().unwrap();
        let at = map
            .iter()
            .position(|(name, _)| *name == old.into())
            .unwrap();
        let new = new(map.remove(at).1);
        map.splice(
            at..at,
            new.into_iter().map(|(name, value)| (name.into(), value)),
        );
    }
    let with_false = |first: &str, value, second: &str| {
        Value::Map(vec![(first.into(), value), (second.into(), false.into())])
    };
    match chunk {
        "basic" => {
            replace(&mut fields, "patch_reported", |patch| {
                vec![("reported", with_false("patch", patch, "read"))]
            });
            for paused in field(&mut fields, "paused").as_array_mut().unwrap() {
                replace(field(paused, "origin"), "operands_hooked", |operands| {
                    vec![
                        ("given", Value::Null),
                        ("hooks", with_false("operands", operands, "characters")),
                    ]
                });
            }
        }
        "sid" => replace(&mut fields, "clock", |clock| {
            vec![("model", "Mos6581".into()), ("clock", clock)]
        }),
        "drive8" => replace(&mut fields, "memory", |memory| {
            let none_is_new = Value::Array(vec![false.into(); 4]);
            vec![
                ("memory", memory),
                ("order", Value::Array(Vec::new())),
                ("is_buffer_new", none_is_new),
            ]
        }),
        _ => {}
    }
    fields
}

/// A copy of the ROMs gains what is new too, but only where it had nothing, and only as today's has it.
fn fill_gaps_in_the_copy(old: &mut Value, mut new: Value) {
    let (today, new) = (Machine::new(), field(&mut new, "bytes").as_bytes().unwrap());
    let old = field(old, "bytes").as_bytes_mut().unwrap();
    for address in (0xa000..=0xbfff).chain(0xe000..=0xffff) {
        let at = usize::from(address);
        if old[at] == JAM && new[at] == today.peek(address) {
            old[at] = new[at];
        }
    }
}

#[test]
fn each_is_stored_again_as_it_was_in_every_field() {
    for (name, ..) in KEPT {
        let kept_chunks = Contents::of(&kept(name, 2)).chunks;
        for version in VERSIONS {
            let again = Machine::from_snapshot(&kept(name, version))
                .unwrap()
                .snapshot();
            let again = Contents::of(&again).chunks;
            // The firmware gains what is new, and version 1 knows less of open files.
            let is_comparable =
                |chunk: &str| chunk != "firmware" && (version, chunk) != (1, "drive8");
            for old in kept_chunks
                .iter()
                .filter(|chunk| is_comparable(&chunk.name))
            {
                let new = again.iter().find(|new| new.name == old.name).unwrap();
                let (new, mut old_fields) = (decode(&new.fields), decode(&old.fields));
                if (name, old.name.as_str()) == ("rom-in-ram", "ram") {
                    fill_gaps_in_the_copy(&mut old_fields, new.clone());
                }
                assert!(
                    new == migrated(&old.name, old_fields),
                    "{name} {version}: {}",
                    old.name
                );
            }
        }
    }
}

#[test]
fn one_of_version_1_goes_on_in_mid_input() {
    let mut machine = Machine::from_snapshot(include_bytes!("kept/busy.v1")).unwrap();
    assert_eq!(machine.screen_text(), "NAME AND NUMBER? AD\n");
    machine.type_keys("A,12\nX").unwrap();
    assert_eq!(machine.run(10_000_000), Stop::Ready);
    let screen = machine.screen_text();
    assert!(screen.contains("ADA 12 X 2870"), "{screen}");
}

/// As if an earlier release had had its printing loop elsewhere, in the image and in the copy in RAM,
/// and `filler` in the place of ours.
fn with_printing_moved(contents: &mut Contents, filler: Option<u8>) {
    const OURS: u16 = 0xbe00;
    let mut len = 0;
    contents.edit("firmware.code", |code| {
        let ours = item(code, "address", OURS.into());
        len = field(ours, "bytes").as_bytes().unwrap().len();
        let mut other = ours.clone();
        *field(ours, "address") = THEIRS.into();
        *field(&mut other, "bytes") = vec![filler.unwrap_or_default(); len].into();
        code.as_array_mut().unwrap().extend(filler.map(|_| other));
    });
    contents.edit("ram.bytes", |ram| {
        let (ram, ours) = (ram.as_bytes_mut().unwrap(), usize::from(OURS));
        ram.copy_within(ours..ours + len, THEIRS.into());
        ram[ours..][..len].fill(filler.unwrap_or(JAM));
    });
    contents.edit("cpu.pc", |pc| *pc = (THEIRS + 3).into());
}

const THEIRS: u16 = 0xbe80;

/// The item of a list whose field `name` has this `value`.
fn item<'a>(list: &'a mut Value, name: &str, value: Value) -> &'a mut Value {
    let mut items = list.as_array_mut().unwrap().iter_mut();
    items
        .find(|item| *field(&mut Value::clone(item), name) == value)
        .unwrap()
}

#[test]
fn native_code_finds_its_places_where_the_stored_firmware_has_them() {
    const BRK: u8 = 0x00;
    let file = edited(&kept("rom-in-ram", 2), |contents| {
        with_printing_moved(contents, Some(BRK));
        contents.edit("firmware.labels", |labels| {
            *field(item(labels, "name", "print_text".into()), "address") = THEIRS.into();
        });
    });
    assert_eq!(ending(&file), ending(&kept("rom-in-ram", 2)));
}

#[test]
fn a_place_that_the_stored_firmware_lacks_is_added_to_it_and_to_its_copy() {
    let file = edited(&kept("rom-in-ram", 2), |contents| {
        with_printing_moved(contents, None);
        contents.edit("firmware.labels", |labels| {
            let lacking = item(labels, "name", "print_text".into()).clone();
            labels
                .as_array_mut()
                .unwrap()
                .retain(|label| *label != lacking);
        });
    });
    assert_eq!(ending(&file), ending(&kept("rom-in-ram", 2)));
}

#[test]
fn an_absent_chunk_takes_its_default() {
    let without = |names: &[&str]| {
        edited(&kept("def-fn", 2), |contents| {
            contents
                .chunks
                .retain(|chunk| !names.contains(&chunk.name.as_str()));
        })
    };
    let spare = ["sid", "cia2", "keyboard", "bus", "keys", "idle", "firmware"];
    assert_eq!(ending(&without(&spare)), ending(&without(&[])));
    let bare = edited(&kept("def-fn", 2), |contents| contents.chunks.clear());
    assert!(ending(&bare).ends_with("BYTES FREE\n\nREADY.\n"));
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let refusal = |change: fn(&mut Contents)| {
        let error = Machine::from_snapshot(&edited(&kept("ntsc", 2), change)).unwrap_err();
        (error.kind(), error.to_string())
    };
    assert_eq!(
        refusal(|contents| contents.edit("vic.matrix.column", |column| *column = 41.into())),
        (
            ErrorKind::Damaged,
            "the snapshot is damaged at vic.matrix.column: 41 is above 40".into()
        )
    );
    let newer: [fn(&mut Contents); 3] = [
        |contents| contents.machine = "plus4".into(),
        |contents| contents.chunks[0].name = "teleporter".into(),
        |contents| contents.chunks[0].version = u16::MAX,
    ];
    for (kind, message) in newer.map(refusal) {
        assert!(
            kind == ErrorKind::Unsupported && message.contains("newer breadbin"),
            "{message}"
        );
    }
}
