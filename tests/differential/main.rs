//! Generated programs, run on the built-in firmware and on the original ROMs.
//!
//! `BREADBIN_ROMS` names their folder, as `--roms` does. `BREADBIN_SEEDS` may choose the programs:
//!
//! ```sh
//! BREADBIN_ROMS=roms BREADBIN_SEEDS=0..20000 cargo test --test differential -- --ignored --nocapture
//! ```
//!
//! `BREADBIN_PROGRAMS` names a file for those that agree and are all BASIC, for `tools/fit_costs.py`.

mod case;
mod entries;
mod grammar;
mod moving;
mod outcome;
mod syntax;

use std::env;
use std::ops::Range;

use breadbin::internals::Family;
use breadbin::{Machine, Model, Roms, Standard, Stop};

use case::Case;
use grammar::{Dice, Grammar};
use outcome::{Difference, Outcome};

/// After so many cycles on the ROMs, a program is taken to be endless.
const PATIENCE: u64 = 4_000_000;
/// How many differences are shrunk and shown.
const SHOWN: usize = 40;

/// A write that restarts a timer from which RND(0) is made.
fn timer_restart(model: Model) -> (u16, u8) {
    match moving::family(model) {
        Family::C64 => (0xdc0e, 0x11),
        Family::Vic20 => (0x9119, 0x55),
        Family::Pet => (0xe849, 0x55),
    }
}

/// A machine at the prompt, kept as a snapshot because the ROMs take long to boot.
struct Booted(Vec<u8>);

impl Booted {
    fn on(roms: Roms) -> Self {
        Self(Machine::with(Standard::Pal, Some(roms)).snapshot())
    }

    fn built_in(model: Model) -> Self {
        Self(Machine::of(model, Standard::Pal).snapshot())
    }

    fn start(&self, case: &Case) -> Option<Machine> {
        let mut machine = Machine::from_snapshot(&self.0).unwrap();
        machine.set_idle(0.0);
        case.start(&mut machine).map(|()| machine)
    }

    fn run(&self, case: &Case, cycles: u64) -> Option<Outcome> {
        let mut machine = self.start(case)?;
        let stop = machine.run(cycles);
        Some(Outcome::of(&machine, stop))
    }

    /// A slip of the finger can make RND(0), which reads the timer.
    fn tells_the_time(&self, case: &Case, usual: &Outcome) -> bool {
        let mut machine = self.start(case).unwrap();
        let (register, value) = timer_restart(machine.model());
        machine.poke(register, value);
        let stop = machine.run(PATIENCE);
        Outcome::of(&machine, stop).difference(usual).is_some()
    }
}

fn original_roms(model: Model) -> Roms {
    let folder = env::var_os("BREADBIN_ROMS").expect("BREADBIN_ROMS is not set");
    Roms::open_for(model, Standard::Pal, folder).unwrap()
}

fn seeds() -> Range<u64> {
    let seeds = env::var("BREADBIN_SEEDS").unwrap_or("0..2000".into());
    let (first, end) = seeds
        .split_once("..")
        .expect("seeds are written as 0..2000");
    first.parse().unwrap()..end.parse().unwrap()
}

macro_rules! against_roms {
    ($($name:ident: $model:ident,)*) => {$(
        #[test]
        #[ignore = "needs the original ROMs, in the folder that BREADBIN_ROMS names"]
        fn $name() {
            compare_generated_programs(Model::$model);
        }
    )*};
}

against_roms! {
    generated_programs_against_roms: C64,
    vic20_programs_against_roms: Vic20,
    expanded_vic20_programs_against_roms: Vic20Plus8k,
    pet4032_programs_against_roms: Pet4032,
    pet8032_programs_against_roms: Pet8032,
}

fn compare_generated_programs(model: Model) {
    let (built_in, original) = (Booted::built_in(model), Booted::on(original_roms(model)));
    let run = |case: &Case| {
        Some((
            built_in.run(case, 2 * PATIENCE)?,
            original.run(case, PATIENCE)?,
        ))
    };
    let difference = |case: &Case| run(case).and_then(|(ours, theirs)| ours.difference(&theirs));

    let grammar = Grammar::of(model);
    let (mut different, mut endless, mut failing, mut set_aside) = (Vec::new(), 0, 0, 0);
    let mut crashing = 0;
    let (mut cycle_errors, mut fit_for_fitting) = (Vec::new(), String::new());
    for seed in seeds() {
        let case = Case::generate(&grammar, "program", seed);
        let (ours, theirs) = run(&case).unwrap_or_else(|| panic!("cannot load {seed}:\n{case}"));
        failing += usize::from(theirs.ended_in_error());
        if let Some(Difference { kind, .. }) = ours.difference(&theirs) {
            if ours.crashes_as(&theirs) {
                crashing += 1;
                continue;
            }
            if theirs.waits_for_tape() || original.tells_the_time(&case, &theirs) {
                set_aside += 1;
                continue;
            }
            different.push(seed);
            if different.len() <= SHOWN {
                let case = case.shrunk(|case| difference(case).is_some_and(|new| new.kind == kind));
                println!(
                    "seed {seed}: {kind} {}\n{case}",
                    difference(&case).unwrap().detail
                );
            }
        } else if theirs.stop == Stop::Limit {
            endless += 1;
        } else {
            let error = 100.0 * ours.cycles.abs_diff(theirs.cycles) as f64 / theirs.cycles as f64;
            cycle_errors.push((error, seed));
            if case.code.is_empty() && !theirs.ended_in_error() {
                let keys: String = case.typed.iter().map(|keys| format!("{keys}\n")).collect();
                let row = serde_json::json!({"program": case.lines.join("\n"), "keys": keys});
                fit_for_fitting += &format!("{row}\n");
            }
        }
    }
    if let Some(path) = env::var_os("BREADBIN_PROGRAMS") {
        std::fs::write(path, fit_for_fitting).unwrap();
    }

    cycle_errors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let percentile = |rank: usize| cycle_errors[(cycle_errors.len() - 1) * rank / 100];
    let [(median, _), (high, _), (worst, worst_seed)] = [50, 95, 100].map(percentile);
    println!(
        "{} programs on the {model}: {} differ, {failing} end in an error, {crashing} crash alike, \
         {endless} were cut short, {set_aside} need the time or a tape\n\
         cycle error: median {median:.3}%, 95th percentile {high:.3}%, \
         worst {worst:.3}% (seed {worst_seed})",
        seeds().count(),
        different.len(),
    );
    println!("{}", Case::generate(&grammar, "program", worst_seed));
    assert!(different.is_empty(), "these seeds differ: {different:?}");
    assert!(median <= 1.0 && high <= 5.0, "the cycles are too far out");
}

#[test]
fn pauses_and_snapshots_change_nothing_in_generated_programs() {
    for (model, programs) in [
        (Model::C64, 300),
        (Model::Vic20, 100),
        (Model::Pet4032, 100),
    ] {
        run_in_pieces(model, programs);
    }
}

fn run_in_pieces(model: Model, programs: u64) {
    let (grammar, built_in) = (Grammar::of(model), Booted::built_in(model));
    for seed in 0..programs {
        let case = Case::generate(&grammar, "program", seed);
        let whole = built_in.run(&case, PATIENCE).unwrap();
        if whole.stop == Stop::Limit {
            continue;
        }
        let (mut machine, mut dice) = (built_in.start(&case).unwrap(), Dice(seed));
        let stop = loop {
            match machine.run(1 + dice.below(whole.cycles as usize / 4) as u64) {
                Stop::Limit => machine = Machine::from_snapshot(&machine.snapshot()).unwrap(),
                stop => break stop,
            }
        };
        let pieced = Outcome::of(&machine, stop);
        if let Some(Difference { kind, detail }) = pieced.difference(&whole) {
            panic!("seed {seed}: {kind} {detail}\n{case}");
        }
        assert_eq!(pieced.cycles, whole.cycles, "seed {seed}:\n{case}");
    }
}
