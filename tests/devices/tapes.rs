//! The datasette.

use breadbin::{Machine, Model, Program, Standard};

use crate::made::{Tape, sum, with_code};
use crate::{assert_resumes, finish, start, with_originals};

const MACHINES: [(Model, u16); 2] = [(Model::C64, 0x0801), (Model::Vic20, 0x1001)];

fn playing(mut machine: Machine, tape: &Tape) -> Machine {
    machine.start(&Program::from_bytes(&tape.image(), "a.tap").unwrap());
    machine
}

fn beside(mut machine: Machine, tape: &Tape, listing: &str) -> Machine {
    machine.insert_tape(&tape.image()).unwrap();
    start(machine, listing)
}

fn assert_loads(machine: Machine, tape: &Tape) {
    let printed = finish(&mut playing(machine, tape));
    assert!(printed.ends_with("42"), "{printed}");
}

#[test]
fn the_first_program_starts() {
    for (model, address) in MACHINES {
        let tape = Tape::default().program("SUM", &sum(address));
        assert_loads(Machine::of(model, Standard::Pal), &tape);
    }
}

#[test]
fn a_tape_may_run_fast_or_slowly_and_waver() {
    for percent in [88, 112] {
        let mut tape = Tape::default().program("SUM", &sum(0x0801));
        for (index, pulse) in tape.0.iter_mut().enumerate() {
            *pulse = (usize::from(*pulse) * percent / 100 + index * index % 5 - 2) as u8;
        }
        assert_loads(Machine::new(), &tape);
    }
}

/// `back` pulses from its end, a bit is the other way round.
fn garbled(back: &[usize]) -> Tape {
    let mut tape = Tape::default().program("SUM", &sum(0x0801));
    let len = tape.0.len();
    back.iter()
        .for_each(|back| tape.0.swap(len - back, len - back + 1));
    tape
}

/// The same bit of the program, in each copy.
const IN_SECOND_COPY: usize = 78 + 1 + 20 * 5 - 4;
const IN_FIRST_COPY: usize = IN_SECOND_COPY + 79 + 21 * 20 + 1;

#[test]
fn one_copy_mends_the_other_and_two_bad_ones_are_an_error() {
    assert_loads(Machine::new(), &garbled(&[IN_FIRST_COPY]));
    assert_loads(Machine::new(), &garbled(&[IN_SECOND_COPY]));
    let tape = garbled(&[IN_FIRST_COPY, IN_SECOND_COPY]);
    let printed = finish(&mut beside(Machine::new(), &tape, "10 LOAD"));
    assert!(printed.contains("?LOAD ERROR"), "{printed}");
}

const READING: &str =
    "10 OPEN 1,1,0,\"SCO\"\n20 INPUT#1,A:T=T+A:IF ST=0 THEN 20\n30 PRINT T;ST:CLOSE 1";

fn scores() -> Tape {
    let numbers: String = (1..=100).map(|number| format!("{number}\r")).collect();
    (Tape::default().data("OTHER", "7\r")).data("SCORES", &numbers)
}

#[test]
fn a_data_file_is_found_by_name_and_read_to_its_end() {
    for (model, _) in MACHINES {
        let printed = finish(&mut beside(
            Machine::of(model, Standard::Pal),
            &scores(),
            READING,
        ));
        assert!(printed.ends_with("5050 64"), "{printed}");
    }
}

#[test]
fn the_end_of_the_tape_ends_the_search() {
    let mut machine = beside(Machine::new(), &scores(), "10 LOAD \"NONE\"");
    assert!(finish(&mut machine).contains("BREAK"));
    assert!(machine.take_notices()[0].contains("end"));
}

/// Counts the time from edge to edge, and takes a long pulse for a 1.
const TURBO: &str = "
* = $c000
        jsr $f817
        sei
        lda #$0b
        sta $d011
        lda #$17
        sta $01
-       jsr pulse
        rol $fb
        lda $fb
        cmp #$09
        bne -
        lda #1
        sta $fb
-       jsr pulse
        rol $fb
        bcc -
        lda #$1b
        sta $d011
        cli
        rts
pulse:  ldx #0
        lda #$10
-       inx
        bit $dc0d
        beq -
        cpx #30
        rts";

fn turbo(machine: Machine) -> Machine {
    let bits = |byte: u8| (0..8).rev().map(move |bit| 26 + 30 * (byte >> bit & 1));
    let tape = Tape(
        [0; 200]
            .into_iter()
            .chain([9, 42, 0])
            .flat_map(bits)
            .collect(),
    );
    let listing = with_code(TURBO, 8, "100 SYS 49152:PRINT PEEK(251)");
    beside(machine, &tape, listing.split_once('\n').unwrap().1)
}

#[test]
fn a_turbo_loader_measures_the_pulses_itself() {
    assert!(finish(&mut turbo(Machine::new())).ends_with("42"));
}

#[test]
fn a_snapshot_at_any_cycle_changes_nothing() {
    assert_resumes(|| turbo(Machine::new()), 20_011);
    for (model, address) in MACHINES {
        let tape = Tape::default().program("SUM", &sum(address));
        assert_resumes(
            || playing(Machine::of(model, Standard::Pal), &tape),
            300_007,
        );
    }
}

#[test]
#[ignore = "needs the original ROMs"]
fn the_same_is_printed_against_roms() {
    for (model, address) in MACHINES {
        let tape = scores()
            .program("FIRST", &sum(address))
            .program("SUM", &sum(address));
        for listing in [
            READING,
            "10 POKE 157,128:LOAD \"SU\"",
            "10 POKE 157,128:VERIFY",
        ] {
            let [ours, theirs] = [Machine::of(model, Standard::Pal), with_originals(model)]
                .map(|machine| finish(&mut beside(machine, &tape, listing)));
            assert_eq!(ours, theirs);
        }
    }
    assert!(finish(&mut turbo(with_originals(Model::C64))).ends_with("42"));
}
