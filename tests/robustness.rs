//! Nothing that a file or an emulated program does may panic or hang the host.

use breadbin::internals::{Family, Place};
use breadbin::{Machine, Model, Program, Standard};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Time for most programs to have done their worst.
const CYCLES: u64 = 400_000;

const WORK: &str =
    "DIM A$(9),B(3,3):DEF FNF(X)=X*X:FOR I=0 TO 9:A$(I)=STR$(I)+\"X\":GOSUB 900:NEXT";
const MORE_WORK: &str = "\
    500 PRINT FRE(0),A$(2);TAB(30);FNF(3);MID$(A$(1),2);TI$:READ Z,Z$:B(1,2)=Z:GET K$:N%=1\n\
    510 OPEN 1,3:PRINT#1,SIN(1):CLOSE 1:INPUT Q:LIST\n\
    900 RETURN:DATA 1,TWO";

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(
            std::env::var("BREADBIN_SEED").map_or(64, |seed| seed.parse().unwrap()),
        ),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Half are C64s.
fn model() -> impl Strategy<Value = Model> {
    prop_oneof![
        6 => Just(Model::C64),
        2 => Just(Model::Vic20),
        1 => Just(Model::Vic20Plus8k),
        2 => Just(Model::Pet4032),
        1 => Just(Model::Pet8032),
    ]
}

fn family(model: Model) -> Family {
    match model {
        Model::C64 => Family::C64,
        Model::Pet4032 | Model::Pet8032 => Family::Pet,
        _ => Family::Vic20,
    }
}

/// Mostly where the firmware and the chips keep their state.
fn address(model: Model) -> impl Strategy<Value = u16> + use<> {
    let [a, b, c, d] = match family(model) {
        Family::C64 => [
            0xd000..0xd030_u16,
            0xd400..0xd420,
            0xdc00..0xdc10,
            0xdd00..0xdd10,
        ],
        Family::Vic20 => [
            0x9000..0x9010,
            0x9110..0x9120,
            0x9120..0x9130,
            0x9130..0x9140,
        ],
        Family::Pet => [
            0xe810..0xe814,
            0xe820..0xe824,
            0xe840..0xe850,
            0xe880..0xe882,
        ],
    };
    let text = model.program_start() - 1;
    prop_oneof![
        6 => 0..0x100_u16,
        2 => 0x100..0x400_u16,
        2 => text..text + 0x200,
        1 => a,
        1 => b,
        1 => c,
        1 => d,
        1 => any::<u16>(),
    ]
}

fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![Just(0), Just(u8::MAX), any::<u8>()]
}

/// The addresses in the ROMs at which something is provided.
fn entry_points(model: Model) -> Vec<u16> {
    let rom = (0xa000..0xc000).chain(0xe000..=u16::MAX);
    rom.filter(|&address| breadbin::internals::provides(address))
        .filter_map(|address| Place::find(address, family(model)))
        .collect()
}

/// A model, with a value that suits it.
fn with_model<S: Strategy>(value: fn(Model) -> S) -> impl Strategy<Value = (Model, S::Value)> {
    model().prop_flat_map(move |model| (Just(model), value(model)))
}

fn listed(model: Model, listing: &str) -> Program {
    Program::from_listing_for(model, listing).unwrap()
}

/// Whatever has happened, the machine keeps its time, and can be drawn, heard, read and saved.
fn survives(model: Model, program: &Program, keys: &str) {
    let mut machine = Machine::of(model, Standard::Pal);
    machine.set_sample_rate(Some(8000));
    machine.start(program);
    machine.type_keys(keys).unwrap();
    while machine.cycles() < CYCLES {
        let before = machine.cycles();
        machine.run_for(CYCLES / 4);
        assert!(machine.cycles() > before);
    }
    assert!(machine.cycles() < 2 * CYCLES);
    machine.next_frame();
    machine.variables();
    let resumed = Machine::from_snapshot(&machine.snapshot()).unwrap();
    assert_eq!(resumed.screen_text(), machine.screen_text());
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_pokes((model, pokes) in with_model(|model| vec((address(model), byte()), 1..8))) {
        let pokes: String = pokes.iter().map(|(address, byte)| format!(":POKE{address},{byte}")).collect();
        let listing = format!("10 {WORK}\n20 {pokes}\n{MORE_WORK}");
        survives(model, &listed(model, &listing), "1\n5 REM\nRUN 500\nCONT\n");
    }

    #[test]
    fn any_call_into_the_roms(
        (model, entry) in with_model(|model| proptest::sample::select(entry_points(model))),
        [a, x, y, status] in [byte(), byte(), byte(), byte()],
        pokes in vec((0..0x100_u16, byte()), 0..3),
        text in "(|,1|,A\\$\\(1\\)|\"A\",8|\\(I\\)|10)",
    ) {
        let pokes: String = pokes.iter().map(|(address, byte)| format!(":POKE{address},{byte}")).collect();
        let call = format!("POKE780,{a}:POKE781,{x}:POKE782,{y}:POKE783,{status}{pokes}:SYS({entry}){text}");
        survives(model, &listed(model, &format!("10 {WORK}\n20 {call}\n{MORE_WORK}")), "1\nLIST\n");
    }

    /// Every so many characters, it moves the text pointer and gives another.
    #[test]
    fn any_wedge(model in model(), period in 1..40_u8, [step, character] in [byte(), byte()]) {
        let chrget = Place::find(0x73, family(model)).unwrap();
        let [pointer, compare, rest] = [7, 9, 13].map(|offset| chrget + offset);
        let wedge = format!(
            "*=828\n lda #$4c\n sta {compare}\n lda #<hook\n sta {compare}+1\n lda #>hook\n sta {compare}+2\n rts
             hook: dec 2\n bpl usual\n lda #{period}\n sta 2\n lda {pointer}\n adc #{step}\n sta {pointer}\n lda #{character}
             usual: cmp #58\n bcs done\n jmp {rest}\ndone: rts"
        );
        let code = breadbin::internals::asm::assemble(&wedge).unwrap().segments.remove(0).bytes;
        let pokes: String = (828..).zip(code).map(|(at, byte)| format!("{} POKE{at},{byte}\n", at - 800)).collect();
        let listing = format!("10 {WORK}\n{pokes}100 SYS828\n{MORE_WORK}");
        survives(model, &listed(model, &listing), "1\nRUN 500\n");
    }

    #[test]
    fn any_bytes_as_basic_text(model in model(), text in vec(prop_oneof![32..96_u8, 128..204_u8, any::<u8>()], 0..300)) {
        let [low, high] = model.program_start().to_le_bytes();
        let prg = [&[low, high, 1, high + 1, 10, 0], &text[..], &[0; 3]].concat();
        if let Ok(program) = Program::from_prg(&prg) {
            survives(model, &program, "LIST\n10\nRUN\n");
        }
    }

    #[test]
    fn any_bytes_as_a_program_file(model in model(), bytes in vec(any::<u8>(), 0..600)) {
        if let Ok(program) = Program::from_prg(&bytes) {
            survives(model, &program, "");
        }
    }

    #[test]
    fn any_keys(model in model(), keys in vec(any::<u8>(), 0..200)) {
        let keys: String = keys.iter().map(|code| format!("{{${code:02X}}}")).collect();
        survives(model, &listed(model, "10 INPUT A$,B"), &keys);
    }

    #[test]
    fn a_damaged_snapshot_is_refused(place in any::<prop::sample::Index>(), flips in 1..=u8::MAX, cut in any::<bool>()) {
        let mut snapshot = Machine::new().snapshot();
        let place = place.index(snapshot.len());
        if cut { snapshot.truncate(place) } else { snapshot[place] ^= flips }
        prop_assert!(Machine::from_snapshot(&snapshot).is_err());
    }
}
