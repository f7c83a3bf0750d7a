//! Where on its page a line is said to stand, and reading a part of a page.

use std::sync::Arc;

use breadbin::internals::page::{self, Book, File, Framing, Outline};
use image::imageops;
use image::{GrayImage, ImageFormat, Luma};

use super::layouts::warped;
use super::{encoded, grey};

/// In pixels. A capital is about 20 high.
const TOLERANCE: f32 = 12.0;

/// The outline of each line's first row, in pixels.
fn outlines(picture: &GrayImage, framing: Framing) -> Vec<Outline> {
    let file = File {
        name: "page.png".into(),
        bytes: Arc::new(encoded(picture, ImageFormat::Png)),
    };
    let findings = Book::open(&file).unwrap().page(1).framed(framing).read();
    let programs = page::gather(vec![findings]).unwrap().programs;
    let in_pixels = |[x, y]: [f32; 2]| [x * picture.width() as f32, y * picture.height() as f32];
    let rows = (0..).map_while(|index| programs[0].excerpts(index).first());
    rows.map(|row| row.outline.map(in_pixels)).collect()
}

/// `back` takes a point of the changed page to where it is on the page as it was.
#[track_caller]
fn assert_same(seen: &[Outline], wanted: &[Outline], back: impl Fn(f32, f32) -> (f32, f32)) {
    assert_eq!(seen.len(), wanted.len());
    for (&[x, y], wanted) in seen.as_flattened().iter().zip(wanted.as_flattened()) {
        let (x, y) = back(x, y);
        let distance = (x - wanted[0]).hypot(y - wanted[1]);
        assert!(distance < TOLERANCE, "({x}, {y}) is not {wanted:?}");
    }
}

#[test]
fn painting_out_a_lines_place_takes_that_line_away() {
    let mut page = grey("wheel.jpg");
    let mut places = outlines(&page, Framing::WHOLE);
    let [[left, top], [right, _], [_, bottom]] = places.remove(14);
    let (width, height) = ((right - left) as u32, (bottom - top) as u32);
    let patch = GrayImage::from_pixel(width, height, Luma(page[(0, 0)].0));
    imageops::replace(&mut page, &patch, left as i64, top as i64);
    assert_same(&outlines(&page, Framing::WHOLE), &places, |x, y| (x, y));
}

#[test]
fn places_follow_a_page_that_is_turned_or_skewed() {
    let page = grey("wheel.jpg");
    let (width, height) = (page.width() as f32, page.height() as f32);
    let upright = outlines(&page, Framing::WHOLE);

    // The reader turns it by itself, or is told to.
    for quarters in [0, 3] {
        let framing = Framing {
            quarters,
            ..Framing::WHOLE
        };
        let sideways = outlines(&imageops::rotate90(&page), framing);
        assert_same(&sideways, &upright, |x, y| (y, height - x));
    }

    let (sin, cos) = 9.0_f32.to_radians().sin_cos();
    let turn = |x: f32, y: f32| (x * cos + y * sin, y * cos - x * sin);
    let skewed = warped(&page, turn);
    assert_same(&outlines(&skewed, Framing::WHOLE), &upright, |x, y| {
        let (x, y) = turn(
            x - skewed.width() as f32 / 2.0,
            y - skewed.height() as f32 / 2.0,
        );
        (x + width / 2.0, y + height / 2.0)
    });
}

#[test]
fn a_region_gives_its_own_lines_at_their_places_on_the_page() {
    let page = grey("wheel.jpg");
    let all = outlines(&page, Framing::WHOLE);
    let top = f64::from(all[7][0][1]) / f64::from(page.height());
    let framing = Framing {
        region: [0.01, top, 1.0, 1.0],
        quarters: 0,
    };
    assert_same(&outlines(&page, framing), &all[7..], |x, y| (x, y));
}
