//! Finding the listing, however the page lies and whatever else is on it.

use image::imageops::{self, crop_imm, interpolate_bilinear};
use image::{GrayImage, ImageFormat, Luma};

use super::pdf::{Page, document};
use super::{Desk, HARBOUR, assert_is_harbour, assert_nearly_harbour, encoded, grey};

const PROSE: &str = "The harbour master keeps a table of the tides, and this month we show
how your 64 can keep it for him. Type in the program, and save it before
you run it. 10 minutes should be enough, and 20 if you type with two
fingers. The lamp is lit whenever the water is too high or too low for";

fn assert_picture_is_harbour(picture: &GrayImage) {
    assert_is_harbour("page.png", encoded(picture, ImageFormat::Png));
}

/// A picture with a wide border, whose pixels come from where `source` says. Both count from the
/// middle.
pub fn warped(page: &GrayImage, source: impl Fn(f32, f32) -> (f32, f32)) -> GrayImage {
    const BORDER: u32 = 200;
    let (width, height) = (page.width() as f32, page.height() as f32);
    GrayImage::from_fn(page.width() + BORDER, page.height() + BORDER, |x, y| {
        let (x, y) = source(
            x as f32 - (width + BORDER as f32) / 2.0,
            y as f32 - (height + BORDER as f32) / 2.0,
        );
        interpolate_bilinear(page, x + width / 2.0, y + height / 2.0).unwrap_or(page[(0, 0)])
    })
}

#[test]
fn upside_down_and_sideways() {
    let page = grey("wheel.jpg");
    assert_picture_is_harbour(&imageops::rotate180(&page));
    assert_picture_is_harbour(&imageops::rotate90(&page));
}

#[test]
fn white_on_black() {
    let [wheel, pen] = ["wheel.jpg", "pen.jpg"].map(|name| {
        let mut page = grey(name);
        imageops::invert(&mut page);
        encoded(&page, ImageFormat::Png)
    });
    assert_is_harbour("page.png", wheel);
    assert_nearly_harbour("page.png", pen, 1);
}

#[test]
fn skewed_a_little_and_a_lot() {
    for degrees in [-2.0_f32, 9.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turn = |x: f32, y: f32| (x * cos + y * sin, y * cos - x * sin);
        assert_picture_is_harbour(&warped(&grey("wheel.jpg"), turn));
    }
}

#[test]
fn curved_and_shaded_towards_the_spine() {
    let sag = |x: f32, y: f32| (x, y - x.min(0.0).powi(2) / 5000.0 * (1.0 + y / 900.0));
    let mut photo = warped(&grey("pen.jpg"), sag);
    let width = photo.width() as f32;
    for (x, _, Luma([tone])) in photo.enumerate_pixels_mut() {
        *tone = (f32::from(*tone) * (0.45 + 0.55 * x as f32 / width)) as u8;
    }
    assert_nearly_harbour("page.png", encoded(&photo, ImageFormat::Png), 1);
}

#[test]
fn several_files_are_pages_and_may_overlap() {
    let page = grey("wheel.jpg");
    let part = |top: u32, bottom: u32| {
        let (top, bottom) = (page.height() * top / 10, page.height() * bottom / 10);
        crop_imm(&page, 0, top, page.width(), bottom - top).to_image()
    };
    let desk = Desk::new()
        .with_picture("1.png", &part(0, 7))
        .with_picture("2.png", &part(5, 10));
    desk.assert_reads("1.png 2.png", HARBOUR);
}

/// An article with an example in its text, a program that runs on overleaf, and two more.
pub fn issue() -> Vec<u8> {
    let (start, rest) = HARBOUR.split_at(HARBOUR.find("120 GET").unwrap());
    let article = Page::letter()
        .with_text("Times-Roman", 11, (60, 80), &[PROSE; 3].join("\n"))
        .with_text("Courier", 10, (80, 250), "10 POKE 53280,0")
        .with_text("Times-Roman", 11, (60, 280), PROSE);
    let first = Page::letter()
        .with_text("Times-Roman", 24, (60, 80), "Harbour Lights")
        .with_text("Times-Roman", 11, (60, 110), PROSE)
        .with_text("Courier", 10, (60, 180), start);
    let second = Page::letter()
        .with_text("Courier", 10, (60, 80), rest)
        .with_text("Times-Roman", 14, (60, 200), "Program 2: Lamp Test")
        .with_text(
            "Courier",
            10,
            (60, 220),
            "1000 FOR I=0 TO 15\n1010 POKE 53280,I\n1020 NEXT",
        )
        .with_text(
            "Courier",
            10,
            (60, 300),
            "1 REM ** FOG HORN **\n2 S=54272\n3 POKE S+24,15\n4 POKE S+1,4",
        );
    document(&[article, first, second], "")
}

#[test]
fn programs_are_told_apart_and_named() {
    let desk = Desk::new()
        .with("issue.pdf", issue())
        .with("expected.bas", HARBOUR);
    let report = desk.json("fix issue.pdf --all -o out");
    let programs = report["programs"].as_array().unwrap();
    let titles: Vec<_> = programs.iter().map(|program| &program["title"]).collect();
    assert_eq!(
        titles,
        ["Harbour Lights", "Program 2: Lamp Test", "FOG HORN"]
    );
    assert_eq!(
        desk.lines("out/harbour-lights.bas"),
        desk.lines("expected.bas")
    );
    assert_eq!(desk.lines(programs[2]["file"].as_str().unwrap()).len(), 4);
}

#[test]
fn an_example_in_an_article_is_no_program() {
    let desk = Desk::new().with("issue.pdf", issue());
    assert_eq!(
        desk.json("fix issue.pdf --all --pages 1")["programs"].as_array(),
        Some(&Vec::new())
    );
}

#[test]
fn checksums_of_an_unknown_kind_stay_out_of_the_program() {
    let listing = "10 A=1\n20 PRINT A\n30 A=A+12\n40 IF A<99 THEN 20\n50 END\n";
    let rows = listing.lines().zip([1984, 1131, 670, 2804, 437]);
    let rows: String = rows
        .map(|(line, code)| format!("{line:30}{code:>5}\n"))
        .collect();
    let page = Page::letter().with_text("Courier", 10, (60, 80), &rows);
    Desk::new()
        .with("run.pdf", document(&[page], ""))
        .assert_reads("run.pdf", listing);
}

#[test]
fn rows_for_mlx_are_machine_code() {
    let code: Vec<u8> = [0x00, 0xc0]
        .into_iter()
        .chain((0..64_u8).map(|n| n.wrapping_mul(37)))
        .collect();
    let desk = Desk::new().with("code.prg", &code);
    let rows = super::text(&desk.run("convert code.prg -").stdout);
    let page = Page::letter().with_text("Courier", 10, (60, 80), &rows);
    let desk = desk.with("mlx.pdf", document(&[page], ""));
    assert_eq!(desk.run("convert mlx.pdf - --prg").stdout, code);
}
