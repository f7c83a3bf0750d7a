//! Recordings made on an emulator with Commodore's ROMs, in `cases/`, played on the built-in firmware.

use std::fs;
use std::path::Path;

use breadbin::{Machine, Program, Stop};
use serde::Deserialize;

/// Below this, where the first interrupt happens to fall decides the count.
const SHORTEST_TIMED_RUN: u64 = 100_000;

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(default)]
    program: String,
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
fn play(case: &Case, program: &Program) -> Option<f64> {
    let name = &case.name;
    let mut machine = Machine::new();
    machine.start(program);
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

fn assert_on_time(mut errors: Vec<f64>) {
    errors.sort_by(f64::total_cmp);
    let [median, high] = [50, 95].map(|rank| errors[(errors.len() - 1) * rank / 100]);
    assert!(
        median <= 0.25 && high <= 1.5,
        "median {median}%, 95th percentile {high}%"
    );
}

#[test]
fn every_recording_is_matched_and_takes_as_long() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let (mut count, mut errors) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path
            .extension()
            .is_some_and(|extension| extension == "jsonl")
        {
            for row in fs::read_to_string(path).unwrap().lines() {
                let case: Case = serde_json::from_str(row).unwrap();
                errors.extend(play(&case, &Program::from_listing(&case.program).unwrap()));
                count += 1;
            }
        }
    }
    assert_eq!(count, 595);
    assert_on_time(errors);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_games_of_the_magazines_nim_are_matched() {
    #[derive(Deserialize)]
    struct Game {
        listing: String,
        /// Whole lines, which set the clock.
        errata: String,
        #[serde(flatten)]
        case: Case,
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/nim");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let play_game = |row: &str| {
        let game: Game = serde_json::from_str(row).unwrap();
        let listing = read(&game.listing) + &game.errata;
        play(&game.case, &Program::from_listing(&listing).unwrap()).unwrap()
    };
    assert_on_time(read("games.jsonl").lines().map(play_game).collect());
}
