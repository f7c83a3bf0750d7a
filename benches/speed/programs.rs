//! Whole programs through the library. Each run includes a new machine, its boot, the start of
//! the program and the check of its result, but not the reading of its listing.

use std::fs;
use std::path::Path;

use breadbin::{Machine, Model, Program, Standard, Stop};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};

const WORKLOADS: [(&str, &str); 6] = [
    ("loops", " 1499  1499"),
    ("sieve", " 1899"),
    ("mandelbrot", " 10255"),
    ("functions", " 4218.47927"),
    ("strings", "AJVDBP ZPHBUU 857910"),
    ("machine-code", " 50110"),
];

/// A program, and what is done with it.
pub struct Run<'a> {
    pub model: Model,
    pub program: Program,
    pub disk: Option<Vec<u8>>,
    pub keys: &'a str,
    /// What must be on the screen at the end.
    pub result: &'a str,
    /// Whether every frame is drawn, and all sound made.
    pub rendered: bool,
}

impl<'a> Run<'a> {
    pub fn new(listing: &str, result: &'a str) -> Self {
        Self::on(Model::C64, listing, result)
    }

    pub fn on(model: Model, listing: &str, result: &'a str) -> Self {
        Self::of(
            model,
            Program::from_listing_for(model, listing).unwrap(),
            result,
        )
    }

    pub fn of(model: Model, program: Program, result: &'a str) -> Self {
        Self {
            model,
            program,
            disk: None,
            keys: "",
            result,
            rendered: false,
        }
    }

    /// Gives the cycles that it took.
    fn once(&self) -> u64 {
        let mut machine = Machine::of(self.model, Standard::Pal);
        if self.rendered {
            machine.set_drawing(true);
            machine.set_sample_rate(Some(48_000));
        }
        if let Some(disk) = &self.disk {
            machine.insert_disk(disk).unwrap();
        }
        machine.start(&self.program);
        machine.type_keys(self.keys).unwrap();
        assert_eq!(machine.run(u64::MAX), Stop::Ready);
        let screen = machine.screen_text();
        assert!(
            machine.error().is_none() && screen.contains(self.result),
            "{screen}"
        );
        machine.cycles()
    }

    /// `elements` turns the cycles of a run into what the throughput counts.
    pub fn measure(
        &self,
        group: &mut BenchmarkGroup<WallTime>,
        name: &str,
        elements: impl Fn(u64) -> u64,
    ) {
        group.throughput(Throughput::Elements(elements(self.once())));
        group.bench_function(name, |bencher| bencher.iter(|| self.once()));
    }
}

fn read(path: &str) -> Option<String> {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).ok()
}

pub fn benchmarks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("workloads");
    for (name, result) in WORKLOADS {
        // A later line 10 replaces the first, and asks for one round.
        let listing = read(&format!("benches/workloads/{name}.bas")).unwrap() + "\n10 N=1";
        let mut run = Run::new(&listing, result);
        run.measure(&mut group, name, |cycles| cycles);
        if name == "machine-code" {
            run.rendered = true;
            run.measure(&mut group, "machine-code-rendered", |cycles| cycles);
            continue;
        }
        for model in [Model::Vic20Plus24k, Model::Pet4032] {
            let result = match (name, model) {
                // Its RND gives other numbers.
                ("functions", Model::Pet4032) => " 4152.31331",
                ("strings", Model::Pet4032) => "ADOWYG ZTNPSU 858541",
                _ => result,
            };
            let run = Run::on(model, &listing, result);
            run.measure(&mut group, &format!("{name}-{model}"), |cycles| cycles);
        }
    }
    group.finish();

    let mut group = criterion.benchmark_group("nim");
    // One candle from the first row that has any, until the game is lost.
    let keys = format!("5Y{}Q", "A1B1C1D1".repeat(9));
    let ours = Run {
        keys: &keys,
        ..Run::new(&read("programs/nim.bas").unwrap(), "READY.")
    };
    ours.measure(&mut group, "candlelight", |cycles| cycles);
    if let (Some(listing), Some(games)) = (
        read("../shared/nim/compute-nim.bas"),
        read("../shared/nim/games.jsonl"),
    ) {
        let game: serde_json::Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
        let [errata, keys] = ["errata", "keys"].map(|field| game[field].as_str().unwrap());
        let theirs = Run {
            keys,
            ..Run::new(&(listing + errata), "READY.")
        };
        theirs.measure(&mut group, "magazine", |cycles| cycles);
    }
}
