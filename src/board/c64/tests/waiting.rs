//! Sprints and leaps give the same results as a processor that is stepped on the plain bus, with the
//! chips woken after every instruction.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::board::sprint::sprint;
use crate::board::waiting::Waiting;

/// Loops that wait, and are leapt over. `#n` is any number, and each interrupt counts in $10.
const WAITS: [&str; 9] = [
    "lda #n\n- cmp $d012 : bne -",
    "- ldx #n : cpx $d012 : bne -",
    "- ldy $d012 : cpy #n : bne -",
    "lda #n : sta $11\n- lda $d012 : cmp $11 : bne -",
    "- bit $d011 : bpl -",
    "- lda $d011 : rol : bcs -",
    "cli : lda $10\n- cmp $10 : beq -",
    "cli : ldx $10\n- lda $dc01 : and #$10 : beq + : cpx $10 : beq -\n+",
    "cli : jmp *",
];

/// Loops that only look as if they did, and what changes the chips' plans.
const OTHERS: [&str; 16] = [
    "- lda $d012 : and #$0f : cmp #3 : bne -",
    "- lda $d012 : cmp #$80 : bcc -",
    "lda #n\n- ldx $d012 : cmp $d012 : bne -",
    "- lda $d011 : cmp $d012 : bne -",
    "lda $10\n- cli : sei : cmp $10 : beq -",
    "- lda $dc04 : cmp #$f0 : bcc -",
    "lda #$17 : sta $dc0f\n- bit $dc01 : bmi -\nlda #0 : sta $dc0f",
    "ldy #n\n- inc $0400 : dey : bne -",
    "sei",
    "lda #n : pha : plp : cld",
    "lda #n : sta $d012",
    "lda #n : sta $d015",
    "lda #n : sta $d010",
    "lda #n : and #$1f : ora #$10 : sta $d011",
    "lda #n : and #$07 : ora #1 : sta $d01a : lda $d01e",
    "lda #n : sta $dd05 : lda #$81 : sta $dd0d : lda #$19 : sta $dd0e",
];

/// `body` for ever, under raster and timer interrupts, with sprites all over the screen.
fn running(body: &str, standard: Standard) -> System {
    let mut system = system_of(
        standard,
        &format!(
            "   ldx #15
            -   lda places,x : sta $d000,x : dex : bpl -
                lda #$20 : sta $dc05 : sta $dc07 : lda #$81 : sta $dc0d : sta $dc0e : sta $d01a
            again:
                {body}
                jmp again
            irq: pha : inc $10 : asl $d019 : lda $dc0d : pla : rti
            nmi: inc $10 : bit $dd0d : rti
            places: .byte 30, 40, 99, 70, 110, 72, 200, 130, 250, 160, 10, 190, 97, 220, 120, 250
            * = $fffa
                .word nmi, 0, irq"
        ),
    );
    system.cpu.s = 0xff;
    system
}

fn fragment() -> impl Strategy<Value = String> {
    // The last wait has no end, so it is rare.
    let sources = prop_oneof![
        12 => prop::sample::select(&WAITS[..WAITS.len() - 1]),
        1 => Just(WAITS[WAITS.len() - 1]),
        16 => prop::sample::select(&OTHERS[..]),
    ];
    // The raster counter's lowest values come twice in a frame, and 0 a cycle late.
    let number =
        prop_oneof![3 => any::<u8>(), 1 => prop::sample::select(&[0, 1, 6, 0x37, 0x38][..])];
    (sources, number).prop_map(|(source, n)| source.replace("#n", &format!("#{n}")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(6510),
        max_shrink_iters: 200,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sprints_and_leaps_give_the_state_of_single_steps(
        standard in prop_oneof![Just(Standard::Pal), Just(Standard::Ntsc)],
        fragments in prop::collection::vec(fragment(), 1..12),
        runs in prop::collection::vec((prop_oneof![1..300u64, 1..30_000u64], any::<bool>()), 24),
    ) {
        let mut quick = running(&fragments.join("\n"), standard);
        let mut stepped = quick.clone();
        for (cycles, is_space_held) in runs {
            let deadline = quick.board.now() + cycles;
            prop_assert_eq!(quick.run_until(deadline), Stop::Deadline);
            while stepped.board.now() < deadline {
                stepped.cpu.step(&mut stepped.board);
                stepped.board.wake_video();
            }
            let [ours, right] = [&quick, &stepped].map(|System { cpu, board, .. }| {
                let mut board = board.clone();
                board.wake_video();
                let memory = board.ram()[..0x800].to_vec();
                (board.now(), cpu.stored(board.now()), board.vic().essence(), memory)
            });
            prop_assert_eq!(ours, right);
            for system in [&mut quick, &mut stepped] {
                match is_space_held {
                    true => system.board.press(Key::Space),
                    false => system.board.release(Key::Space),
                }
            }
        }
    }
}

#[test]
fn most_of_the_time_in_each_kind_of_wait_is_leapt_over() {
    const CYCLES: Cycle = 3000;
    for wait in WAITS {
        let System {
            mut cpu, mut board, ..
        } = system(&wait.replace("#n", "#200"));
        // The top bit of the raster counter is clear at first.
        if wait.contains("bcs") {
            board.idle_until(0x100 * 63 + 200);
        }
        let (mut waiting, end, mut instructions) = (Waiting::default(), board.now() + CYCLES, 0);
        while board.now() < end {
            let lap = sprint(&mut cpu, &mut board, &Default::default(), 0);
            waiting.look(&cpu, &mut board, lap.touch, end);
            instructions += 1;
        }
        assert!(instructions < 100, "{instructions} instructions of {wait}");
    }
}
