//! Reading listings. Here the elements of a throughput are lines.

use std::hint::black_box;

use breadbin::internals::crunch;
use breadbin::internals::listing::{self, Listing, Options, Status};
use criterion::{BatchSize, Criterion, Throughput};

const NIM: &str = include_str!("../../programs/nim.bas");
const SCANS: [&str; 3] = [
    include_str!("../../tests/scans/adventure-parser.scan1.txt"),
    include_str!("../../tests/scans/expression-evaluator.scan2.txt"),
    include_str!("../../tests/scans/statistics-and-regression.scan1.txt"),
];

pub fn benchmarks(criterion: &mut Criterion) {
    let options = Options::default();
    let mut group = criterion.benchmark_group("listings");

    let texts: Vec<_> = NIM
        .lines()
        .filter_map(|row| row.splitn(3, ' ').last())
        .collect();
    group.throughput(Throughput::Elements(texts.len() as u64));
    group.bench_function("tokenize", |bencher| {
        bencher.iter(|| {
            texts
                .iter()
                .map(|text| crunch(black_box(text.as_bytes())).len())
                .sum::<usize>()
        });
    });
    group.bench_function("load", |bencher| {
        bencher.iter(|| listing::load(black_box(NIM.as_bytes()), "nim", &options).unwrap());
    });

    let scans = SCANS.map(|scan| Listing::read(scan.as_bytes(), "scan", &options).unwrap());
    let damaged: usize = scans
        .iter()
        .map(|scan| scan.report().count(Status::Damaged))
        .sum();
    group
        .throughput(Throughput::Elements(damaged as u64))
        .sample_size(10);
    group.bench_function("repair", |bencher| {
        let repair =
            |scans: &mut [Listing; 3]| scans.iter_mut().for_each(|scan| scan.repair(|_, _| ()));
        bencher.iter_batched_ref(|| scans.clone(), repair, BatchSize::SmallInput);
    });
    group.finish();
}
