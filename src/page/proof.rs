//! A proof sheet: each doubtful line beside its strip of the page, in one HTML file.

use std::fmt::Write;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text;
use image::{GrayImage, ImageFormat};

use super::program::Program;
use crate::listing::{Doubt, Listing, printable};

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>breadbin proof sheet</title>
<style>
body { font: 16px system-ui, sans-serif; margin: 2em; color: #222; background: #fff }
table { border-collapse: collapse; width: 100% }
th, td { border-top: 1px solid #ccc; padding: .6em; text-align: left; vertical-align: top }
img { display: block; max-width: 48vw; border: 1px solid #ddd; margin-bottom: 4px }
code { display: block; font-size: 18px; white-space: pre-wrap; overflow-wrap: anywhere }
small, .other { color: #666 }
small { display: block }
</style>
<h1>Proof sheet</h1>
<p>The least certain lines come first. To correct one, put it in a file as it should be, and name
that file with <kbd>--errata</kbd>.</p>
"#;

/// The sheet for programs and their readings. Those from text have no strips to show.
pub fn sheet<'a>(programs: impl IntoIterator<Item = (Option<&'a Program>, &'a Listing)>) -> String {
    let mut html = HEAD.to_owned();
    for (program, listing) in programs {
        let report = listing.report();
        let (title, summary) = (text(listing.title()), text(&report.summary()));
        let _ = writeln!(html, "<h2>{title}</h2>\n<p>{summary}</p>");
        let rows: String = report
            .doubts()
            .iter()
            .map(|doubt| row(doubt, program))
            .collect();
        html += &match rows.is_empty() {
            true => "<p>No line is in doubt.</p>\n".to_owned(),
            false => format!("<table>\n<tr><th>Sure<th>As printed<th>As read\n{rows}</table>\n"),
        };
    }
    html + "</html>\n"
}

fn text(text: &str) -> String {
    encode_text(&printable(text)).into_owned()
}

fn row(doubt: &Doubt, program: Option<&Program>) -> String {
    let line = program.zip(doubt.index).into_iter();
    let excerpts = line.flat_map(|(program, index)| program.excerpts(index));
    let strips: String = excerpts
        .map(|row| image(&row.strip, doubt.number))
        .collect();
    let other = |other: &String| format!("<code class=other>{}</code>", text(other));
    let others: String = doubt.alternatives.iter().map(other).collect();
    format!(
        "<tr><td>{:.0}%<small>{}</small><td>{strips}<small>{}</small><td><code>{} {}</code>{}{others}\n",
        (doubt.confidence * 100.0).floor(),
        doubt.status.name(),
        text(&doubt.source),
        doubt.number,
        text(&doubt.text),
        if others.is_empty() {
            ""
        } else {
            "<small>or</small>"
        },
    )
}

fn image(strip: &GrayImage, number: u16) -> String {
    let mut png = Cursor::new(Vec::new());
    // Writing to memory does not fail.
    let _ = strip.write_to(&mut png, ImageFormat::Png);
    let data = BASE64_STANDARD.encode(png.into_inner());
    format!(r#"<img alt="line {number} as printed" src="data:image/png;base64,{data}">"#)
}
