//! PDF pages, drawn at the resolution of the scans in them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, InterpreterWarning, SoftMask, interpret_page,
};
use hayro::hayro_syntax::LoadPdfError;
pub use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::GrayImage;

use super::{Picture, ensure_within_limit, luma};
use crate::page::error::Cause;
use crate::page::letter::Letter;

/// Pixels along a page's longer side: for real text, and at most.
const TEXT_SIDE: f64 = 2800.0;
const LONGEST_SIDE: f64 = 4200.0;
/// A font's units.
const EM: f64 = 1000.0;

pub fn open(bytes: Arc<Vec<u8>>) -> Result<Pdf, Cause> {
    const END: &[u8] = b"%%EOF";
    const LONGEST_TRAILER: usize = 1 << 16;
    let tail = &bytes[bytes.len().saturating_sub(LONGEST_TRAILER)..];
    if !tail.windows(END.len()).any(|window| window == END) {
        return Err(Cause::Truncated);
    }
    match Pdf::new(bytes) {
        Ok(pdf) if pdf.pages().is_empty() => Err(Cause::Damaged("it has no pages".to_owned())),
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(_)) => Err(Cause::Encrypted),
        Err(_) => Err(Cause::Damaged("its pages cannot be found".to_owned())),
    }
}

pub fn render(pdf: &Pdf, index: usize) -> Result<Picture, Cause> {
    let page = &pdf.pages()[index];
    let (width, height) = page.render_dimensions();
    let (width, height) = (f64::from(width), f64::from(height));
    let contents = Contents::of(page, Rect::new(0.0, 0.0, width, height));
    contents.largest_scan.map_or(Ok(()), ensure_within_limit)?;
    let is_scan = contents.scanned_area > width * height / 2.0;
    let side = width.max(height);
    let least = if is_scan { 0.0 } else { TEXT_SIDE / side };
    let scale = contents.resolution.max(least).min(LONGEST_SIDE / side) as f32;
    ensure_within_limit((
        (width as f32 * scale) as u32,
        (height as f32 * scale) as u32,
    ))?;
    let grey = draw(page, scale)?;
    // The text that comes with a scan is some other program's reading of it.
    let letters = contents.letters.into_iter().filter(|_| !is_scan);
    let letters = letters.map(|letter| letter.scaled(scale)).collect();
    Ok(Picture::of_page(grey, letters))
}

fn draw(page: &Page, scale: f32) -> Result<GrayImage, Cause> {
    let has_failed = Arc::new(AtomicBool::new(false));
    let sink = Arc::clone(&has_failed);
    let interpreter = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            let is_failure = matches!(warning, InterpreterWarning::ImageDecodeFailure);
            sink.fetch_or(is_failure, Ordering::Relaxed);
        }),
        ..InterpreterSettings::default()
    };
    let renderer = RenderSettings {
        force_image_interpolation: true,
        hinting: false,
        ..RenderSettings::default()
    };
    let size = PixmapSettings {
        x_scale: scale,
        y_scale: scale,
        bg_color: WHITE,
    };
    // A cache that outlived the page would grow with the file.
    let pixmap = hayro::render(page, &RenderCache::new(), &interpreter, &renderer, &size);
    if has_failed.load(Ordering::Relaxed) {
        return Err(Cause::Damaged("a picture cannot be decoded".to_owned()));
    }
    let grey = pixmap.data().iter().map(|p| luma(p.r, p.g, p.b)).collect();
    GrayImage::from_raw(pixmap.width().into(), pixmap.height().into(), grey).ok_or(Cause::Blank)
}

/// What a page would draw, found without decoding any picture.
#[derive(Default)]
struct Contents {
    largest_scan: Option<(u32, u32)>,
    scanned_area: f64,
    /// The finest scan's pixels to a point.
    resolution: f64,
    letters: Vec<Letter>,
}

impl Contents {
    fn of(page: &Page, bounds: Rect) -> Self {
        let (cache, mut contents) = (InterpreterCache::new(), Self::default());
        let transform = Affine::new(page.initial_transform(true).as_coeffs());
        let settings = InterpreterSettings::default();
        let mut context = Context::new(transform, bounds, &cache, page.xref(), settings);
        interpret_page(page, &mut context, &mut contents);
        contents
    }
}

impl<'a> Device<'a> for Contents {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let size = (image.width(), image.height());
        let pixels = |(width, height): (u32, u32)| f64::from(width) * f64::from(height);
        let area = props.transform.determinant().abs() * pixels(size);
        self.scanned_area += area;
        // Archives keep the print in a fine mask over a coarse picture.
        let mask = |key: &[u8]| {
            let Image::Raster(raster) = &image else {
                return None;
            };
            let mask: Stream = raster.stream().dict().get(key)?;
            Some((mask.dict().get(b"Width")?, mask.dict().get(b"Height")?))
        };
        for size in [Some(size), mask(b"Mask"), mask(b"SMask")]
            .into_iter()
            .flatten()
        {
            if pixels(size) > self.largest_scan.map_or(0.0, pixels) {
                self.largest_scan = Some(size);
            }
            self.resolution = self.resolution.max((pixels(size) / area).sqrt());
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_visible = !matches!(mode, DrawMode::Invisible);
        for glyph in run.glyphs().iter().filter(|_| is_visible) {
            let Glyph::Outline(outline) = &**glyph else {
                continue;
            };
            let (Some(BfString::Char(character)), Some(advance)) =
                (glyph.as_unicode(), outline.advance_width())
            else {
                continue;
            };
            let transform = props.transform * glyph.transform();
            let start = transform * Point::ZERO;
            let end = transform * (Point::ZERO + Vec2::new(f64::from(advance).min(EM * 2.0), 0.0));
            self.letters.push(Letter {
                character,
                left: start.x as f32,
                right: end.x as f32,
                baseline: start.y as f32,
            });
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}
