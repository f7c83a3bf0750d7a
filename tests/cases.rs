//! Recordings made on an emulator with Commodore's ROMs, in `cases/`, played on the built-in firmware.

use std::fs;
use std::path::Path;

use breadbin::{Machine, Model, Program, Roms, Standard, Stop};
use serde::Deserialize;

/// Below this, where the first interrupt happens to fall decides the count.
const SHORTEST_TIMED_RUN: u64 = 100_000;
/// The most error of the cycles in percent, as the median and the 95th percentile.
const C64_ERROR: [f64; 2] = [0.25, 1.5];
const OTHERS_ERROR: [f64; 2] = [0.5, 3.0];

#[derive(Deserialize)]
struct Case {
    name: String,
    /// A C64 is not named.
    machine: Option<String>,
    #[serde(default)]
    program: String,
    /// A game has a file in place of a program, ...
    listing: Option<String>,
    /// ... and whole lines that set the clock.
    #[serde(default)]
    errata: String,
    prg: Option<String>,
    keys: String,
    printed: String,
    screen: String,
    colours: String,
    end: String,
    error: Option<Reported>,
    cycles: u64,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Reported {
    message: String,
    line: Option<u16>,
}

fn hex(bytes: &[u8], digits: usize) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:0digits$x}"))
        .collect()
}

fn escaped(printed: &[u8]) -> String {
    let spell = |&code: &u8| match code {
        b'\r' => "\n".to_owned(),
        b' '..=b'[' | b']' => char::from(code).to_string(),
        _ => format!("{{${code:02X}}}"),
    };
    printed.iter().map(spell).collect()
}

/// Asserts all but the time. Gives the error of that in percent, if the run is long enough.
fn play(case: &Case, folder: &Path, machine: fn(Model) -> Machine) -> Option<f64> {
    let model = (case.machine.as_deref()).map(|name| Model::named(name).unwrap());
    let read = |name| fs::read_to_string(folder.join(name)).unwrap() + &case.errata;
    let listing = case.listing.as_ref().map_or(case.program.clone(), read);
    let program = match model {
        Some(model) => Program::from_listing_for(model, &listing),
        None => Program::from_listing(&listing),
    };
    let mut machine = machine(model.unwrap_or_default());
    let name = format!("{} on a {}", case.name, machine.model());
    machine.start(&program.unwrap());
    if let Some(prg) = &case.prg {
        assert_eq!(hex(&machine.basic_program(), 2), *prg, "{name}");
    }
    machine.type_keys(&case.keys).unwrap();
    let end = match machine.run(2 * case.cycles + 20_000_000) {
        Stop::Ready => "ready",
        Stop::Waiting | Stop::Idle => "waiting",
        _ => "limit",
    };
    let error = (machine.error().cloned()).map(|error| Reported {
        message: error.message,
        line: error.line,
    });
    assert_eq!(escaped(machine.printed()), case.printed, "{name}");
    assert_eq!(hex(&machine.screen_codes(), 2), case.screen, "{name}");
    assert_eq!(hex(&machine.colours(), 1), case.colours, "{name}");
    assert_eq!((end, &error), (case.end.as_str(), &case.error), "{name}");
    let difference = machine.cycles().abs_diff(case.cycles);
    (case.cycles >= SHORTEST_TIMED_RUN).then(|| 100.0 * difference as f64 / case.cycles as f64)
}

fn assert_on_time(mut errors: Vec<f64>, [most_median, most_high]: [f64; 2]) {
    errors.sort_by(f64::total_cmp);
    let [median, high] = [50, 95].map(|rank| errors[(errors.len() - 1) * rank / 100]);
    assert!(
        median <= most_median && high <= most_high,
        "median {median}%, 95th percentile {high}%"
    );
}

/// Plays the `count` cases in the files of `folder` whose names have this `ending`.
fn play_all(folder: &str, ending: &str, count: usize, machine: fn(Model) -> Machine) -> Vec<f64> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut cases: Vec<Case> = Vec::new();
    for entry in fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.to_string_lossy().ends_with(ending) {
            let rows = fs::read_to_string(path).unwrap();
            cases.extend(
                rows.lines()
                    .map(|row| serde_json::from_str::<Case>(row).unwrap()),
            );
        }
    }
    assert_eq!(cases.len(), count);
    cases
        .iter()
        .filter_map(|case| play(case, &folder, machine))
        .collect()
}

fn built_in(model: Model) -> Machine {
    Machine::of(model, Standard::Pal)
}

#[test]
fn every_recording_is_matched_and_takes_as_long() {
    assert_on_time(play_all("tests/cases", ".jsonl", 595, built_in), C64_ERROR);
}

#[test]
fn so_is_every_recording_of_a_vic_20() {
    let errors = [("vic20-basic.jsonl", 315), ("vic20-own.jsonl", 25)]
        .map(|(file, count)| play_all("tests/cases/machines", file, count, built_in));
    assert_on_time(errors.concat(), OTHERS_ERROR);
}

#[test]
fn so_is_every_recording_of_a_pet() {
    let errors = [("pet-basic.jsonl", 262), ("pet-own.jsonl", 19)]
        .map(|(file, count)| play_all("tests/cases/machines", file, count, built_in));
    assert_on_time(errors.concat(), OTHERS_ERROR);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_games_of_the_magazines_nim_are_matched() {
    assert_on_time(
        play_all("../shared/nim", "games.jsonl", 5, built_in),
        C64_ERROR,
    );
    assert_on_time(
        play_all("../shared/machines", "-nim.jsonl", 10, built_in),
        OTHERS_ERROR,
    );
}

/// This holds the boards and the observer to the recordings, with no firmware of ours.
#[test]
#[ignore = "needs the VIC-20's and the PETs' ROMs in folders of $BREADBIN_ROMS"]
fn the_other_machines_recordings_are_matched_against_roms() {
    let original = |model| {
        let roms = Roms::open_for(
            model,
            Standard::Pal,
            std::env::var("BREADBIN_ROMS").unwrap(),
        );
        Machine::with(Standard::Pal, Some(roms.unwrap()))
    };
    assert_on_time(
        play_all("tests/cases/machines", ".jsonl", 621, original),
        C64_ERROR,
    );
}
