//! Programs that send code to the drive, or work the bus's lines.

use breadbin::{Machine, Model, Standard};

use crate::made::{self, BAM, LOADED, SAVED, fast_load, fast_save, with_code};
use crate::{assert_resumes, finish, start, with_originals};

fn with_disk(mut machine: Machine, image: &[u8], listing: &str) -> Machine {
    machine.insert_disk(image).unwrap();
    start(machine, listing)
}

fn running(listing: &str) -> Machine {
    with_disk(Machine::new(), &made::disk(), listing)
}

fn true_drive(mut machine: Machine) -> Machine {
    machine.use_true_drive();
    machine
}

fn assert_loads(mut machine: Machine) {
    assert_eq!(finish(&mut machine), "18 65 0");
    let loaded = Vec::from_iter((LOADED..LOADED + 256).map(|address| machine.peek(address)));
    assert_eq!(loaded, made::disk()[BAM..][..256]);
    assert_eq!(machine.take_notices(), [""; 0]);
}

#[test]
fn a_loader_that_counts_cycles_needs_no_setting() {
    for standard in [Standard::Pal, Standard::Ntsc] {
        let machine = || Machine::of(Model::C64, standard);
        for machine in [machine(), true_drive(machine())] {
            assert_loads(with_disk(machine, &made::disk(), &fast_load(8)));
        }
    }
}

#[test]
fn it_runs_in_any_drive_while_others_listen() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("a.d64");
    std::fs::write(&image, made::disk()).unwrap();
    for mut machine in [Machine::new(), true_drive(Machine::new())] {
        machine.mount_as(11, &image).unwrap();
        machine.mount_as(9, folder.path()).unwrap();
        assert_loads(start(machine, &fast_load(11)));
    }
    assert!(Machine::new().mount_as(12, &image).is_err());
}

fn assert_saves(mut machine: Machine) {
    assert_eq!(finish(&mut machine), "0 0");
    machine.run_for(2_000_000);
    let mut expected = made::disk();
    expected[SAVED].fill(2);
    assert!(machine.disk_image().unwrap() == expected);
}

#[test]
fn what_a_saver_writes_with_the_head_reaches_the_image() {
    assert_saves(running(&fast_save(2)));
}

#[test]
fn a_snapshot_at_any_cycle_changes_nothing() {
    assert_resumes(|| running(&fast_load(8)), 40_009);
    assert_resumes(|| running(&fast_save(1)), 40_009);
    let reading = "10 OPEN 2,8,2,\"DATA\":INPUT#2,A$:CLOSE 2";
    assert_resumes(|| true_drive(running(reading)), 10_007);
    let writing = "10 OPEN 3,8,3,\"ONE,S,W\":OPEN 2,8,2,\"TWO,S,W\":OPEN 4,8,4,\"#\":GET#4,A$:CLOSE 2:CLOSE 3";
    assert_resumes(|| running(writing), 1_009);
}

/// Each byte of the table goes out under ATN if the one before it says so.
const OWN_PROTOCOL: &str = "
* = $c000
        sei
        ldy #0
next:   lda message,y
        sta $fb
        ora #$10
        sta $dd00
        jsr pause
        lda $fb
        sta $dd00
-       bit $dd00
        bpl -
        cpy #4
        bne +
-       bit $dd00               ; The last of the message waits to be acknowledged.
        bmi -
-       bit $dd00
        bpl -
+       lda message+1,y
        sta $fc
        lda #8
        sta $fd
bits:   lda $fb
        lsr $fc
        bcs +
        ora #$20
+       ora #$10
        sta $dd00
        jsr hold
        and #$ef
        sta $dd00
        jsr hold
        dec $fd
        bne bits
        lda $fb
        ora #$10
        sta $dd00
        jsr pause
        iny
        iny
        cpy #8
        bne next
        lda #$07
        sta $dd00
        cli
        rts
hold:   ldx #12
        bne +
pause:  ldx #0
+       dex
        bne *-1
        rts
message: .byte $0f, $28, $0f, $6f, $07, \"X\", $0f, $3f";

fn assert_hears_the_lines(machine: Machine) {
    let listing = with_code(OWN_PROTOCOL, 8, "100 SYS 49152:INPUT#15,E:PRINT E");
    assert_eq!(
        finish(&mut with_disk(machine, &made::disk(), &listing)),
        "31"
    );
}

#[test]
fn a_program_that_works_the_lines_itself_is_heard() {
    assert_hears_the_lines(Machine::new());
}

/// Loaders go on from the lines that LISTEN, SECOND, CIOUT, UNLSN, TALK, TKSA, ACPTR and UNTLK leave.
fn assert_leaves_the_lines(machine: Machine) {
    let listing = "10 FOR I=1 TO 8:READ A,R:POKE 780,A:SYS R:PRINT PEEK(56576) AND 56;:NEXT:PRINT ST\n\
        20 DATA 8,65457,111,65427,88,65448,0,65454,8,65460,111,65430,0,65445,0,65451";
    assert_eq!(
        finish(&mut with_disk(machine, &made::disk(), listing)),
        "24 16 16 0 24 32 32 0 0"
    );
}

#[test]
fn the_kernal_leaves_the_lines_as_the_original_does() {
    assert_leaves_the_lines(Machine::new());
    assert_leaves_the_lines(true_drive(Machine::new()));
}

/// The name is put in the command buffer, as if it had come with an OPEN of channel 0.
fn assert_opens_for_code(machine: Machine) {
    let source = "* = $0500\n lda #'A'\n sta $0200\n lda #'B'\n sta $0201\n lda #2\n sta $a3\n\
        lda #0\n sta $83\n lda #$f0\n sta $84\n lda $024f\n ora #$04\n sta $024f\n jsr $c146\n\
        ldy #4\n lda ($30),y\n sta $05ff\n jmp $c194";
    let rows = "100 PRINT#15,\"U3\":PRINT#15,\"M-R\"CHR$(255)CHR$(5):GET#15,A$:PRINT A$";
    assert_eq!(
        finish(&mut with_disk(
            machine,
            &made::disk(),
            &with_code(source, 8, rows)
        )),
        "B"
    );
}

#[test]
fn code_has_dos_open_a_file_and_finds_its_first_block() {
    assert_opens_for_code(Machine::new());
}

/// Jobs read the first sector of each track from 0 on. Each from 2 on has another error throughout.
fn assert_finds_errors(machine: Machine) {
    let mut image = made::disk();
    image[3 * 21 * 256 + 9] = 42;
    let errors = [1, 2, 3, 4, 5, 9].into_iter().flat_map(|error| [error; 21]);
    image.extend(errors.chain([1; 683 - 6 * 21]));
    let listing = "10 OPEN 15,8,15,\"I\":FOR T=0 TO 6\n\
        20 PRINT#15,\"M-W\"CHR$(6)CHR$(0)CHR$(2)CHR$(T)CHR$(0):PRINT#15,\"M-W\"CHR$(0)CHR$(0)CHR$(1)CHR$(128)\n\
        30 PRINT#15,\"M-R\"CHR$(0)CHR$(0):GET#15,A$:IF A$>CHR$(127) THEN 30\n\
        40 IF T>0 THEN PRINT ASC(A$);\n\
        50 IF T=4 THEN PRINT#15,\"M-R\"CHR$(9)CHR$(3):GET#15,A$:PRINT ASC(A$);\n\
        60 NEXT";
    assert_eq!(
        finish(&mut with_disk(machine, &image, listing)),
        "1 2 3 4 42 5 9"
    );
}

#[test]
fn error_bytes_are_on_the_tracks() {
    assert_finds_errors(Machine::new());
}

/// Forty jobs run a routine that looks behind the head for a sync mark, and each ends with error 3.
#[test]
fn a_track_of_one_byte_has_no_sync_mark() {
    const HALF_TRACKS: usize = 84;
    let place = (12 + 8 * HALF_TRACKS as u32).to_le_bytes();
    let (places, speeds) = (place.repeat(HALF_TRACKS), [0; 4 * HALF_TRACKS]);
    let image = [
        &b"GCR-1541\0\x54\x01\0"[..],
        &places,
        &speeds,
        b"\x01\0\x55",
    ]
    .concat();
    let rows = "100 FOR I=1 TO 40:PRINT#15,\"M-W\"CHR$(8)CHR$(0)CHR$(2)CHR$(18)CHR$(0)\n\
        110 PRINT#15,\"M-W\"CHR$(1)CHR$(0)CHR$(1)CHR$(224)\n\
        120 PRINT#15,\"M-R\"CHR$(1)CHR$(0):GET#15,A$:IF A$>CHR$(127) THEN 120\n\
        130 T=T+ASC(A$):NEXT:PRINT T";
    for routine in ["$f4d4", "$f556"] {
        let listing = with_code(&format!("* = $0400\n jmp {routine}"), 8, rows);
        let mut machine = with_disk(Machine::new(), &image, &listing);
        assert_eq!(finish(&mut machine), "120", "{routine}");
    }
}

#[test]
fn a_part_of_the_rom_that_is_missing_is_named() {
    let mut machine = running("10 OPEN 15,8,15,\"M-E\"+CHR$(52)+CHR$(210)");
    machine.run_for(2_000_000);
    let notices = machine.take_notices();
    assert!(
        matches!(&notices[..], [notice] if notice.contains("$D234") && notice.contains("--roms")),
        "{notices:?}"
    );
}

#[test]
fn a_vic_20_has_the_processor_too() {
    let source = "* = $0500\n lda #42\n sta $0510\n rts";
    let rows = "100 PRINT#15,\"U3\":PRINT#15,\"M-R\"CHR$(16)CHR$(5):GET#15,A$:PRINT ASC(A$)";
    let machine = || Machine::of(Model::Vic20, Standard::Pal);
    for machine in [machine(), true_drive(machine())] {
        assert_eq!(
            finish(&mut with_disk(
                machine,
                &made::disk(),
                &with_code(source, 8, rows)
            )),
            "42"
        );
    }
}

#[test]
#[ignore = "needs the original ROMs"]
fn the_same_programs_against_roms() {
    for original in [
        || with_originals(Model::C64),
        || true_drive(with_originals(Model::C64)),
    ] {
        assert_loads(with_disk(original(), &made::disk(), &fast_load(8)));
        assert_saves(with_disk(original(), &made::disk(), &fast_save(2)));
        assert_hears_the_lines(original());
        assert_leaves_the_lines(original());
        assert_finds_errors(original());
        assert_opens_for_code(original());
    }
}
