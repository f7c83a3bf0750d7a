//! Whole programs that use RS-232, the tape's routines and the serial bus's inner ones, on today's
//! image and on those that older snapshots bring.

use std::io::Read;

use crate::c64::SERIAL_PORT;
use breadbin::{Key, Machine, Program, Standard, Stop};

use crate::scenes::files::disk_image;

const PATIENCE: u64 = 10_000_000;

/// A new machine, and some that go on with a released image, one of them in RAM. Each is at the prompt.
fn machines() -> impl Iterator<Item = Machine> {
    let kept = ["def-fn.v1", "def-fn.v2", "ntsc.v2", "rom-in-ram.v2"].map(|name| {
        let path = format!(
            "{}/tests/snapshots/kept/{name}.gz",
            env!("CARGO_MANIFEST_DIR")
        );
        let mut file = Vec::new();
        let mut unpacker = flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap());
        unpacker.read_to_end(&mut file).unwrap();
        Machine::from_snapshot(&file).unwrap()
    });
    kept.into_iter().chain([Machine::new()]).map(|mut machine| {
        assert_eq!(machine.run(PATIENCE), Stop::Ready);
        enter(&mut machine, "NEW\n{CLR}");
        machine
    })
}

fn enter(machine: &mut Machine, keys: &str) {
    machine.type_keys(keys).unwrap();
    assert_eq!(
        machine.run(PATIENCE),
        Stop::Ready,
        "{}",
        machine.screen_text()
    );
}

/// Waits for a start bit, and reads the line in the middle of `count` bits from there.
fn sample(machine: &mut Machine, baud: u64, count: u64) -> String {
    let level = |machine: &Machine| machine.peek(SERIAL_PORT) >> 2 & 1;
    let limit = machine.cycles() + PATIENCE;
    while level(machine) == 1 && machine.cycles() < limit {
        machine.run_for(100);
    }
    let clock = if machine.standard() == Standard::Pal {
        985_248
    } else {
        1_022_727
    };
    let start = machine.cycles();
    let bits = (0..count).map(|bit| {
        machine.run_for(start + (2 * bit + 1) * clock / (2 * baud) - machine.cycles());
        level(machine).to_string()
    });
    bits.collect()
}

#[test]
fn rs232_sends_words_with_their_parity_and_stop_bits_at_the_chosen_rate() {
    for mut machine in machines() {
        // 300 baud, seven bits, two stop bits; even parity.
        enter(&mut machine, "1 GET#2,A$\nOPEN 2,2,0,CHR$(166)+CHR$(96)\n");
        machine.type_keys("PRINT#2,\"AC\";\n").unwrap();
        let (a, c, rest) = ("0 1000001 0 11", "0 1100001 1 11", "1111");
        assert_eq!(
            sample(&mut machine, 300, 26),
            [a, c, rest].concat().replace(' ', "")
        );
        enter(&mut machine, "{CLR}GOTO 1\n");
        enter(&mut machine, "{CLR}PRINT PEEK(663);PEEK(673);PEEK(644)\n");
        assert_eq!(machine.screen_rows()[1], " 8  144  158");
    }
}

#[test]
fn loading_waits_for_rs232_and_says_what_it_does() {
    for mut machine in machines() {
        machine.insert_disk(&disk_image()).unwrap();
        enter(&mut machine, "OPEN 2,2,0,CHR$(6)\n{CLR}");
        enter(&mut machine, "PRINT#2,\"0123456789\":LOAD\"FILE\",8,1\n");
        let screen = machine.screen_text();
        assert!(
            screen.contains("\nSEARCHING FOR FILE\nLOADING\n"),
            "{screen}"
        );
        assert_eq!([0x2000, 0x2027].map(|at| machine.peek(at)), [1, 40]);
        assert_eq!(machine.peek(669), machine.peek(670), "the ring is empty");
        enter(
            &mut machine,
            "NEW\n1 REM\n{CLR}SAVE\"NEW\",8\nVERIFY\"NEW\",8\n",
        );
        let screen = machine.screen_text();
        assert!(
            screen.contains("SAVING NEW\n") && screen.contains("VERIFYING\nOK\n"),
            "{screen}"
        );
    }
}

#[test]
fn reading_a_tape_header_asks_for_play_until_stop_is_pressed() {
    for mut machine in machines() {
        machine.type_keys("SYS 63276\n").unwrap();
        machine.run_for(2_000_000);
        assert!(machine.screen_text().ends_with("\nPRESS PLAY ON TAPE\n"));
        assert!(machine.take_notices().concat().contains("datasette"));
        machine.press(Key::RunStop);
        assert_eq!(machine.run(100_000), Stop::Ready);
        assert_eq!([780, 783].map(|at| machine.peek(at) & 1), [0, 1], "error 0");
    }
}

#[test]
fn a_copy_of_the_rom_does_without_the_space_of_the_tapes_routines() {
    const SOURCE: &str = "
        * = $c000
        ldy #0 : sty $fb
        lda #$a0 : jsr copy
        lda #$e0 : jsr copy
        lda #$35 : sta 1
-       lda #0 : sta $f72c,y : sta $f82c,y : sta $f92c,y : sta $fa2c,y
        iny : bne -
        lda #$c0 : jsr $ff90
        lda #1 : ldx #8 : ldy #0 : jsr $ffba
        lda #1 : ldx #<name : ldy #>name : jsr $ffbd
        lda #0 : jmp $ffd5
copy    sta $fc : ldx #$20
-       lda ($fb),y : sta ($fb),y
        iny : bne -
        inc $fc : dex : bne -
        rts
name    .text \"x\"";
    let mut machine = Machine::new();
    machine.start(&Program::from_assembly(SOURCE).unwrap());
    assert_eq!(machine.run(PATIENCE), Stop::Ready);
    let screen = machine.screen_text();
    assert!(screen.contains("SEARCHING FOR X\nI/O ERROR #5"), "{screen}");
}

/// Fast loaders and copiers put the commands together themselves.
#[test]
fn the_drive_hears_bytes_that_go_by_the_inner_routines() {
    const SOURCE: &str = "
        * = $c000
        lda #$28 : jsr $ed11            ; LISTEN
        lda #$f0 : sta $95 : jsr $ed36  ; open channel 0
        jsr $edbe
        lda #'*' : sta $95 : jsr $ed40
        lda #$3f : jsr $ed11 : jsr $ee03
        lda #$48 : jsr $ed11            ; TALK
        lda #$60 : sta $95 : jsr $ed40
        jsr $edcc
        jsr $ee13 : sta $ae
        jsr $ee13 : sta $af
        lda #8 : sta $ba
        lda #0 : sta $93 : sta $b9
        jmp $f501";
    let mut machine = Machine::new();
    machine.insert_disk(&disk_image()).unwrap();
    machine.start(&Program::from_assembly(SOURCE).unwrap());
    assert_eq!(machine.run(PATIENCE), Stop::Ready);
    assert!((1..=40).eq((0x2000..0x2028).map(|at| machine.peek(at))));
}

/// Native code leads to these places in any image, and an older one can only gain what it lacks.
#[test]
fn the_released_image_has_nothing_where_new_steps_are() {
    /// These it has, with the same meaning.
    const RELEASED: [u16; 10] = [
        0xF12B, 0xF12F, 0xF5AF, 0xF5C1, 0xF5D2, 0xF5EA, 0xF68F, 0xFCEF, 0xFEBC, 0xFF48,
    ];
    let hex = |text: &str| u16::from_str_radix(&text[..4], 16).unwrap();
    let steps = include_str!("../../src/kernal/address/steps.rs")
        .split("0x")
        .skip(1);
    let new: Vec<_> = steps.map(hex).filter(|at| !RELEASED.contains(at)).collect();
    assert!(new.len() > 40);
    for line in include_str!("../../src/snapshot/version_1/image.txt").lines() {
        if let ["code", start, bytes] = line.split(' ').collect::<Vec<_>>()[..] {
            let mut taken = (hex(start)..=u16::MAX).take(bytes.len() / 2);
            assert_eq!(taken.find(|at| new.contains(at)), None);
        }
    }
}
