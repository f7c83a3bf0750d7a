//! Calls to DOS from BASIC, beside what the original ROM in the drive's processor answers.
//!
//! In `calls.txt`, `==` names a case, `>` gives the original's answer, and `!` ours with the reason,
//! where that differs on purpose.

use breadbin::{Machine, Program, Roms, Standard, Stop};

/// 900 prints the status, 910 N bytes of channel C, 920 the drive's byte at A, and 930 the directory.
const ROUTINES: &str = r#"800 GOSUB 900:END
900 INPUT#15,E,E$,T,S:PRINT E;E$;T;S:RETURN
910 FOR I=1 TO N:GET#C,A$:PRINT ASC(A$+CHR$(0));"/";ST;:NEXT:PRINT:RETURN
920 PRINT#15,"M-R"CHR$(A-INT(A/256)*256)CHR$(A/256):GET#15,A$,B$:PRINT ASC(A$+CHR$(0)):RETURN
930 OPEN 9,8,0,"$":FOR I=1 TO 34:GET#9,A$:NEXT
931 GET#9,A$:IF A$>" " AND A$<"[" AND A$<>CHR$(34) THEN PRINT A$;
932 IF ST=0 THEN 931
933 PRINT:CLOSE 9:RETURN"#;

struct Case {
    name: &'static str,
    listing: String,
    original: &'static str,
    ours: &'static str,
}

fn cases() -> impl Iterator<Item = Case> {
    include_str!("calls.txt").split("== ").skip(1).map(|text| {
        let marked = |mark| text.lines().find_map(|row| row.strip_prefix(mark));
        let rows = text
            .lines()
            .skip(1)
            .filter(|row| !row.starts_with(['>', '!']));
        let rows = (10..)
            .step_by(10)
            .zip(rows)
            .map(|(number, row)| format!("{number} {row}\n"));
        let original = marked("> ").unwrap();
        Case {
            name: text.lines().next().unwrap(),
            listing: format!(
                "5 OPEN 15,8,15,\"I\":C=2\n{}{ROUTINES}",
                String::from_iter(rows)
            ),
            original,
            ours: marked("! ").map_or(original, |row| row.split_once(" -- ").unwrap().0),
        }
    })
}

fn answer(case: &Case, roms: Option<Roms>, is_true_drive: bool) -> String {
    let mut machine = Machine::with(Standard::Pal, roms);
    machine.start(&Program::from_listing(&case.listing).unwrap());
    machine.insert_disk(&crate::disk()).unwrap();
    if is_true_drive {
        machine.use_true_drive();
    }
    assert_eq!(machine.run(60_000_000), Stop::Ready, "{}", case.name);
    let transcript = machine.transcript();
    Vec::from_iter(
        transcript
            .split_whitespace()
            .filter(|word| *word != "READY."),
    )
    .join(" ")
}

#[test]
fn the_answers_are_the_originals_at_once_and_over_the_lines() {
    for case in cases() {
        for is_true_drive in [false, true] {
            assert_eq!(
                answer(&case, None, is_true_drive),
                case.ours,
                "{}",
                case.name
            );
        }
    }
}

#[test]
#[ignore = "needs the original ROMs"]
fn against_roms() {
    let roms = Roms::open(std::env::var("BREADBIN_ROMS").unwrap()).unwrap();
    for case in cases() {
        assert_eq!(
            answer(&case, Some(roms.clone()), true),
            case.original,
            "{}",
            case.name
        );
        assert_eq!(
            answer(&case, Some(roms.clone()), false),
            case.ours,
            "{}",
            case.name
        );
    }
}
