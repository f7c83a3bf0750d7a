//! Files that cannot be read are refused, with the cause.

use image::{GrayImage, ImageFormat, Luma};

use super::formats::jpeg_page;
use super::layouts::issue;
use super::pdf::{Page, document};
use super::{Desk, HARBOUR, bytes_of, encoded, grey, text};

#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, cause: &str) {
    let output = desk.run(arguments);
    let told = text(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{told}");
    assert!(told.contains(cause), "{told}");
}

#[track_caller]
fn assert_file_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let desk = Desk::new().with("page", bytes);
    assert_refused(&desk, "run page --headless", &format!("page: {cause}"));
}

#[test]
fn a_truncated_file() {
    let png = encoded(&grey("wheel.jpg"), ImageFormat::Png);
    let files = ["wheel.jpg", "wheel.webp", "wheel-fax.tif"].map(bytes_of);
    for file in files.into_iter().chain([png, issue()]) {
        assert_file_refused(&file[..file.len() * 2 / 3], "the file is truncated");
    }
}

#[test]
fn a_phones_own_format() {
    let start = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";
    assert_file_refused(start, "this is a HEIC or AVIF photo; save it as a JPEG");
}

#[test]
fn an_encrypted_pdf() {
    let key = "00".repeat(32);
    let trailer =
        format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>");
    assert_file_refused(
        document(&[Page::letter()], &trailer),
        "the file is encrypted",
    );
}

#[test]
fn a_blank_page() {
    let paper = GrayImage::from_pixel(800, 1100, Luma([230]));
    for file in [
        encoded(&paper, ImageFormat::Png),
        document(&[Page::letter()], ""),
    ] {
        assert_file_refused(file, "no listing found: the page is blank");
    }
}

#[test]
fn print_that_is_too_small() {
    let thumbnail = image::imageops::thumbnail(&grey("wheel.jpg"), 110, 180);
    assert_file_refused(
        encoded(&thumbnail, ImageFormat::Png),
        "no listing found: there is no legible print",
    );
}

#[test]
fn prose_alone() {
    let desk = Desk::new().with("issue.pdf", issue());
    assert_refused(
        &desk,
        "fix issue.pdf --pages 1",
        "there is print, but no rows with line numbers",
    );
}

#[test]
fn too_many_pixels_before_any_is_decoded() {
    const HEADER: std::ops::Range<usize> = 12..29;
    let mut png = encoded(&GrayImage::new(1, 1), ImageFormat::Png);
    png[16..24].copy_from_slice([20_000_u32; 2].map(u32::to_be_bytes).as_flattened());
    let crc = crc32fast::hash(&png[HEADER]);
    png[HEADER.end..][..4].copy_from_slice(&crc.to_be_bytes());
    let scan = Page::scan(
        (20_000, 20_000),
        "/BitsPerComponent 8/Filter/DCTDecode",
        Vec::new(),
    );
    for file in [png, document(&[scan], "")] {
        assert_file_refused(file, "the picture has 20000 by 20000 pixels");
    }
}

#[test]
fn too_many_pages_and_pages_that_are_not_there() {
    let pages: Vec<_> = (0..2001).map(|_| Page::letter()).collect();
    let desk = Desk::new().with("book.pdf", document(&pages, ""));
    assert_refused(&desk, "fix book.pdf", "more pages than the limit of 2000");
    assert_refused(
        &desk,
        "fix book.pdf --pages 7-2002",
        "there is no page 2002; the last is 2001",
    );
}

#[test]
fn one_broken_page_is_named_and_the_rest_are_read() {
    let broken = Page::scan(
        (600, 800),
        "/BitsPerComponent 8/Filter/DCTDecode",
        b"no JPEG".to_vec(),
    );
    let desk = Desk::new().with(
        "issue.pdf",
        document(&[broken, jpeg_page(&grey("wheel.jpg"))], ""),
    );
    assert!(
        text(&desk.run("fix issue.pdf").stderr).contains("issue.pdf, page 1: the file is damaged")
    );
    desk.assert_reads("issue.pdf", HARBOUR);
}

#[test]
fn a_picture_is_never_overwritten() {
    let desk = Desk::new()
        .with("page.jpg", bytes_of("wheel.jpg"))
        .with("page.bas", HARBOUR);
    assert_refused(
        &desk,
        "fix page.jpg --in-place",
        "--in-place is for one file of text",
    );
    assert_refused(&desk, "fix page.jpg -o page.jpg", "will not be overwritten");
    assert_refused(
        &desk,
        "fix page.jpg --proof page.jpg",
        "will not be overwritten",
    );
    assert_refused(&desk, "fix page.jpg page.bas", "all pictures or all text");
    assert_eq!(
        std::fs::read(desk.0.path().join("page.jpg")).unwrap(),
        bytes_of("wheel.jpg")
    );
}
