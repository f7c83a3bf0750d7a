//! The benchmarks. Where one has a throughput, its elements are emulated cycles, unless its
//! module says otherwise.

mod chips;
mod cpu;
mod floats;
mod listings;
mod pages;
mod programs;
mod scaling;
mod sound;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};

fn brief() -> Criterion {
    let criterion = Criterion::default().sample_size(10);
    criterion
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
}

criterion_group! {
    name = speed;
    config = brief();
    targets = programs::benchmarks, chips::benchmarks, scaling::benchmarks, cpu::benchmarks, floats::benchmarks,
        sound::benchmarks, listings::benchmarks, pages::benchmarks
}
criterion_main!(speed);
