//! Reading pictures of pages, on one core.

use std::io::Cursor;
use std::sync::Arc;

use breadbin::internals::listing::Options;
use breadbin::internals::page::{self, File};
use criterion::Criterion;
use image::ImageFormat;
use image::imageops::FilterType;

/// Three full columns of listing.
const PAGE: &[u8] = include_bytes!("../../programs/nim-page.jpg");
/// Letter paper at 300 dpi.
const SIZE: (u32, u32) = (2550, 3300);

pub fn benchmarks(criterion: &mut Criterion) {
    let scan = image::load_from_memory(PAGE).unwrap();
    let mut jpeg = Cursor::new(Vec::new());
    let scan = scan.resize_exact(SIZE.0, SIZE.1, FilterType::Triangle);
    scan.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let files = [File {
        name: "page".to_owned(),
        bytes: Arc::new(jpeg.into_inner()),
    }];
    let read = || {
        let contents = page::find(&files, None, |_, _| ()).unwrap();
        contents.programs[0]
            .read("page", &Options::default())
            .unwrap()
    };
    let one_core = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    criterion.bench_function("pages/300 dpi", |bencher| {
        bencher.iter(|| one_core.install(read));
    });
}
