//! The benchmarks. Where one has a throughput, its elements are emulated cycles.

mod cpu;
mod listings;
mod sound;

use criterion::{criterion_group, criterion_main};

criterion_group!(speed, cpu::benchmarks, listings::benchmarks, sound::benchmarks);
criterion_main!(speed);
