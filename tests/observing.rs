//! Looking at a run changes nothing in it, to the cycle.

use std::fs;
use std::path::Path;

use breadbin::{Machine, Model, Program, Standard, Stop, Watchpoint};

/// Enough for most of the programs to end.
const CYCLES: u64 = 1_500_000;

/// A breakpoint here makes the 6510 enter each interrupt, which sprites delay differently.
const STOCK_INTERRUPT: u16 = 0xea31;

type Observer = (&'static str, fn(&mut Machine));

const OBSERVERS: [Observer; 6] = [
    ("a profile", Machine::start_profile),
    ("stops at statements", |machine| {
        machine.set_statement_stops(true)
    }),
    ("breakpoints on lines", |machine| {
        (0..100).for_each(|line| machine.set_line_breakpoint(10 * line, true))
    }),
    ("breakpoints everywhere", |machine| {
        (0..=u16::MAX)
            .for_each(|address| machine.set_breakpoint(address, address != STOCK_INTERRUPT))
    }),
    ("watchpoints everywhere", |machine| {
        let (range, load, store) = (0..=u16::MAX, true, true);
        machine.set_watchpoints(&[Watchpoint { range, load, store }]);
    }),
    ("picture and sound", |machine| {
        machine.set_drawing(true);
        machine.set_sample_rate(Some(8000));
    }),
];

#[derive(Debug, PartialEq)]
struct Outcome {
    end: Stop,
    cycles: u64,
    jiffies: u32,
    printed: Vec<u8>,
    variables: Vec<(String, breadbin::Value)>,
    screen: String,
}

fn outcome(program: &Program, keys: &str, observe: fn(&mut Machine)) -> Outcome {
    let mut machine = Machine::new();
    machine.start(program);
    machine.set_idle(0.5);
    machine.type_keys(keys).unwrap();
    observe(&mut machine);
    let end = loop {
        match machine.run(CYCLES.saturating_sub(machine.cycles())) {
            Stop::Breakpoint(_) | Stop::Statement { .. } | Stop::Watchpoint { .. } => {}
            end => break end,
        }
    };
    Outcome {
        end,
        cycles: machine.cycles(),
        jiffies: machine.jiffies(),
        printed: machine.printed().to_vec(),
        variables: machine.variables(),
        screen: machine.screen_text(),
    }
}

/// Each one's name, program and keys: those with interrupts of their own, and some of the recorded.
fn programs() -> Vec<(String, Program, String)> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let own = [
        "busy.bas",
        "kept/parked-debt.bas",
        "kept/rom-in-ram.bas",
        "kept/machine-code.s",
    ];
    let own = own.map(|name| {
        let program = Program::open(tests.join("snapshots").join(name)).unwrap();
        (name.into(), program, "ADA,12\nX".into())
    });
    let step = std::env::var("BREADBIN_EVERY").map_or(7, |step| step.parse().unwrap());
    let files = fs::read_dir(tests.join("cases"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut files: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|ending| ending == "jsonl"))
        .collect();
    files.sort();
    let rows: String = files
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    let recorded = rows.lines().step_by(step).map(|row| {
        let case: serde_json::Value = serde_json::from_str(row).unwrap();
        let text = |field: &str| case[field].as_str().unwrap().to_owned();
        (
            text("name"),
            Program::from_listing(&text("program")).unwrap(),
            text("keys"),
        )
    });
    own.into_iter().chain(recorded).collect()
}

#[test]
fn no_observer_changes_a_result() {
    let mut changes = String::new();
    for (name, program, keys) in programs() {
        let unobserved = outcome(&program, &keys, |_| {});
        for (observer, observe) in OBSERVERS {
            let observed = outcome(&program, &keys, observe);
            if observed != unobserved {
                let (cycles, usual) = (observed.cycles, unobserved.cycles);
                changes +=
                    &format!("{name}, with {observer}: {cycles} cycles, and {usual} without\n");
            }
        }
    }
    assert!(changes.is_empty(), "{changes}");
}

/// BASIC works ahead of the clock, but never past the end of a run.
#[test]
fn a_long_run_ends_in_the_same_statement_as_many_short_ones() {
    const SPRITES: &str = "FOR I=0 TO 7:POKE 53249+2*I,5*I:NEXT:POKE 53271,255:POKE 53269,255";
    const QUICK_TIMER: &str = "POKE 56325,16";
    for (model, preparation) in [
        (Model::C64, "REM"),
        (Model::C64, SPRITES),
        (Model::C64, QUICK_TIMER),
        (Model::Vic20, "REM"),
        (Model::Pet4032, "REM"),
        (Model::Pet8032, "REM"),
    ] {
        let listing = format!("10 {preparation}\n20 T=T+1:GOTO 20");
        let [mut long, mut short] = [(); 2].map(|()| {
            let mut machine = Machine::of(model, Standard::Pal);
            machine.start(&Program::from_listing_for(model, &listing).unwrap());
            machine
        });
        for cycles in [300_000, 5_003, 17_011, 40_009, 250_007, 6_000_011] {
            long.run_for(cycles);
            while short.cycles() < long.cycles() {
                short.run_for((long.cycles() - short.cycles()).min(400));
            }
            let state =
                |machine: &Machine| (machine.cycles(), machine.jiffies(), machine.variables());
            assert_eq!(state(&long), state(&short), "{model}: {preparation}");
        }
    }
}
