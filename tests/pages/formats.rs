//! The same page in every kind of file.

use std::io::Cursor;

use image::imageops::{rotate90, rotate270};
use image::{GrayImage, ImageFormat, Rgba, RgbaImage};
use tiff::decoder::Decoder;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::pdf::{Page, document};
use super::{Desk, HARBOUR, assert_is_harbour, bytes_of, encoded, grey};

pub fn jpeg_page(picture: &GrayImage) -> Page {
    let data = encoded(picture, ImageFormat::Jpeg);
    Page::scan(
        picture.dimensions(),
        "/BitsPerComponent 8/Filter/DCTDecode",
        data,
    )
}

/// The size of the fax, and its Group 4 data.
fn fax() -> ((u32, u32), Vec<u8>) {
    let file = bytes_of("wheel-fax.tif");
    let mut tiff = Decoder::new(Cursor::new(&file)).unwrap();
    let [start, length] = [Tag::StripOffsets, Tag::StripByteCounts]
        .map(|tag| tiff.get_tag_u32(tag).unwrap() as usize);
    (tiff.dimensions().unwrap(), file[start..][..length].to_vec())
}

#[test]
fn webp_and_a_fax_in_tiff() {
    for name in ["wheel.webp", "wheel-fax.tif"] {
        assert_is_harbour(name, bytes_of(name));
    }
}

#[test]
fn a_png_with_no_paper_and_a_misleading_name() {
    let page = grey("wheel.jpg");
    let ink = RgbaImage::from_fn(page.width(), page.height(), |x, y| {
        Rgba([0, 0, 0, !page[(x, y)][0]])
    });
    let mut png = Cursor::new(Vec::new());
    ink.write_to(&mut png, ImageFormat::Png).unwrap();
    assert_is_harbour("page.prg", png.into_inner());
}

/// Turning alone would be found out without the tag, so this picture is mirrored too.
#[test]
fn a_jpeg_is_held_as_its_exif_says() {
    const TRANSPOSED: u8 = 5;
    let page = grey("wheel.jpg");
    let stored = GrayImage::from_fn(page.height(), page.width(), |x, y| page[(y, x)]);
    let jpeg = encoded(&stored, ImageFormat::Jpeg);
    let orientation = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, TRANSPOSED, 0, 0];
    let exif = [&b"Exif\0\0MM\0*\0\0\0\x08\0\x01"[..], &orientation, &[0; 4]].concat();
    let segment = [0xff, 0xe1, 0, exif.len() as u8 + 2];
    assert_is_harbour(
        "photo.jpg",
        [&jpeg[..2], &segment, &exif, &jpeg[2..]].concat(),
    );
}

#[test]
fn pages_are_picked_from_a_tiff() {
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file).unwrap();
    for page in [grey("pen.jpg"), grey("wheel.jpg")] {
        tiff.write_image::<colortype::Gray8>(page.width(), page.height(), &page)
            .unwrap();
    }
    let desk = Desk::new().with("two.tif", file.into_inner());
    let report = desk.json("fix two.tif --pages 2");
    assert_eq!(report["scheme"], "proofreader");
    assert_eq!(report["lines"][0]["page"], 2);
}

#[test]
fn a_pdf_with_a_rotated_jpeg() {
    let page = grey("wheel.jpg");
    for (stored, rotation) in [(rotate270(&page), 90), (rotate90(&page), 270)] {
        assert_is_harbour(
            "scan.pdf",
            document(&[jpeg_page(&stored).rotated(rotation)], ""),
        );
    }
}

#[test]
fn a_pdf_with_jpeg_2000() {
    let page = Page::scan(
        grey("wheel.jpg").dimensions(),
        "/BitsPerComponent 8/Filter/JPXDecode",
        bytes_of("wheel.jp2"),
    );
    assert_is_harbour("scan.pdf", document(&[page], ""));
}

#[test]
fn a_pdf_with_ccitt() {
    let (size, data) = fax();
    let entries = format!(
        "/BitsPerComponent 1/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns {}/Rows {}>>",
        size.0, size.1
    );
    assert_is_harbour(
        "scan.pdf",
        document(&[Page::scan(size, &entries, data)], ""),
    );
}

/// JBIG2 has a region that is coded as a fax is.
#[test]
fn a_pdf_with_jbig2() {
    const PAGE_INFORMATION: u8 = 48;
    const GENERIC_REGION: u8 = 38;
    const IS_MMR: u8 = 1;
    let (size, data) = fax();
    let extent = [size.0, size.1, 0, 0].map(u32::to_be_bytes).concat();
    let segment = |number: u8, kind: u8, body: Vec<u8>| {
        [
            &[0, 0, 0, number, kind, 0, 1][..],
            &(body.len() as u32).to_be_bytes(),
            &body,
        ]
        .concat()
    };
    let stream = [
        segment(0, PAGE_INFORMATION, [&extent[..], &[0; 3]].concat()),
        segment(
            1,
            GENERIC_REGION,
            [&extent[..], &[0, IS_MMR], &data].concat(),
        ),
    ];
    let page = Page::scan(
        size,
        "/BitsPerComponent 1/Filter/JBIG2Decode",
        stream.concat(),
    );
    assert_is_harbour("scan.pdf", document(&[page], ""));
}

/// No eye could tell these apart, so they must come from the text itself.
#[test]
fn real_text_in_a_pdf_is_taken_as_it_is() {
    let listing = format!("{HARBOUR}300 PRINT\"O0O0 I1I1 0OO0\":O0=1:OO=2\n");
    for font in ["Courier", "Times-Roman"] {
        let page = Page::letter().with_text(font, 10, (60, 80), &listing);
        Desk::new()
            .with("text.pdf", document(&[page], ""))
            .assert_reads("text.pdf", &listing);
    }
}

#[test]
fn the_hidden_text_over_a_scan_is_not_believed() {
    let page = jpeg_page(&grey("wheel.jpg")).hiding().with_text(
        "Courier",
        9,
        (20, 60),
        &HARBOUR.replace('0', "8"),
    );
    assert_is_harbour("scan.pdf", document(&[page], ""));
}
