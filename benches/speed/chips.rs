//! Programs that keep the chips or the drive at work, headless and rendered. Runs are as in `programs`.

#[path = "../../tests/devices/made.rs"]
mod made;

use breadbin::{Model, Program};
use criterion::Criterion;

use crate::programs::Run;

const SOURCES: [(&str, &[u8]); 2] = [
    ("demo", include_bytes!("../workloads/demo.s")),
    ("game", include_bytes!("../workloads/game.s")),
];
/// What both print: the frames that they have shown.
const FRAMES: &str = "100";

/// A voice sounds while BASIC scrolls the screen.
const OTHER_MACHINES: [(Model, &str); 2] = [
    (Model::Vic20, "POKE 36878,15:POKE 36876,200"),
    (Model::Pet4032, "POKE 59467,16:POKE 59466,15:POKE 59464,99"),
];

pub fn benchmarks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("chips");
    let mut measure = |name: &str, mut run: Run| {
        run.measure(&mut group, name, |cycles| cycles);
        run.rendered = true;
        run.measure(&mut group, &format!("{name}-rendered"), |cycles| cycles);
    };
    for (name, source) in SOURCES {
        measure(
            name,
            Run::of(
                Model::C64,
                Program::from_bytes(source, "workload.s").unwrap(),
                FRAMES,
            ),
        );
    }
    for (model, sound) in OTHER_MACHINES {
        let listing = format!("10 {sound}:FOR I=1 TO 200:PRINT I*I:NEXT");
        measure(&model.to_string(), Run::on(model, &listing, " 40000"));
    }
    group.finish();

    let mut group = criterion.benchmark_group("drive");
    for (name, listing, result) in [
        ("fast-loader", made::fast_load(8), " 18  65\n 0"),
        (
            "fast-saver",
            made::fast_save(10),
            " 0  0  0  0  0  0  0  0  0  0",
        ),
    ] {
        let run = Run {
            disk: Some(made::disk()),
            ..Run::new(&listing, result)
        };
        run.measure(&mut group, name, |cycles| cycles);
    }
}
