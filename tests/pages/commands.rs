//! Running what was read, and what the user is told of its doubts.

use std::path::Path;

use image::GrayImage;
use image::imageops::replace;

use super::layouts::issue;
use super::pdf::{Page, document};
use super::{Desk, HARBOUR, bytes_of, grey, text};

/// The Commodore printer's page, with the `12):` of line 30 torn out.
fn torn() -> GrayImage {
    let mut page = grey("commodore.jpg");
    let (x, y) = (page.width() * 25 / 100, page.height() * 146 / 1000);
    let (width, height) = (page.width() / 12, page.height() / 28);
    let patch = GrayImage::from_pixel(width, height, page[(0, 0)]);
    replace(&mut page, &patch, x.into(), y.into());
    page
}

#[test]
fn the_readmes_page_is_nim() {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
    let [page, listing] =
        ["nim-page.jpg", "nim.bas"].map(|name| std::fs::read(programs.join(name)).unwrap());
    let desk = Desk::new()
        .with("nim-page.jpg", page)
        .with("nim.bas", listing);
    let [from_page, from_listing] = ["nim-page.jpg", "nim.bas"]
        .map(|name| desk.run(&format!("run {name} --headless --keys 5YA1")));
    assert!(from_page.status.success(), "{}", text(&from_page.stderr));
    assert!(text(&from_page.stderr).contains("135 lines"));
    assert_eq!(text(&from_page.stdout), text(&from_listing.stdout));
}

#[test]
fn a_torn_line_is_doubtful_and_the_least_certain_come_first() {
    let desk = Desk::new().with_picture("page.png", &torn());
    let report = desk.json("fix page.png");
    let lines = report["lines"].as_array().unwrap();
    let confidence = |number: u16| {
        lines.iter().find(|line| line["number"] == number).unwrap()["confidence"]
            .as_f64()
            .unwrap()
    };
    assert!(confidence(30) < 0.5 && confidence(100) > 0.9, "{report}");
    assert!(lines.iter().all(|line| line["status"] == "guessed"));
    let told = text(&desk.run("fix page.png").stdout);
    let number = |row: &str| {
        row.strip_prefix("guessed: line ")?
            .split(',')
            .next()?
            .parse()
            .ok()
    };
    let shown: Vec<u16> = told.lines().filter_map(number).collect();
    assert!(
        told.starts_with("guessed: ") && shown.contains(&30),
        "{told}"
    );
    assert!(
        shown.is_sorted_by_key(|&number| confidence(number)),
        "{told}"
    );
}

#[test]
fn an_error_in_a_doubtful_line_is_explained_and_errata_mend_it() {
    let line = HARBOUR
        .lines()
        .find(|line| line.starts_with("30 "))
        .unwrap();
    let desk = Desk::new()
        .with_picture("page.png", &torn())
        .with("errata", line);
    let output = desk.run("run page.png --headless");
    let told = text(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(told.contains("doubtful lines: 30"), "{told}");
    assert!(
        told.contains("ERROR IN 30, a doubtful line") && told.contains("read as: 30 "),
        "{told}"
    );
    let mended = desk.run("run page.png --headless --errata errata");
    assert!(text(&mended.stdout).contains("ALL BOATS ARE HOME"));
    assert!(!text(&mended.stderr).contains("lines: 30"));
}

#[test]
fn a_fragment_of_errata_applies_to_what_was_read() {
    let desk = Desk::new()
        .with("page.jpg", bytes_of("commodore.jpg"))
        .with("errata", "100 ~ NORTH ~ SOUTH");
    let read = text(&desk.run("fix page.jpg -o -").stdout);
    let mended = text(&desk.run("fix page.jpg --errata errata -o -").stdout);
    assert!(read.contains("NORTH PIER"));
    assert_eq!(mended, read.replace("NORTH", "SOUTH"));
}

#[test]
fn the_proof_sheet_has_the_strips_and_keeps_text_as_text() {
    let desk = Desk::new().with_picture("a&b.png", &torn());
    desk.run("fix a&b.png --proof proof.html");
    let sheet = desk.read("proof.html");
    assert!(sheet.contains(r#"<img alt="line 30 as printed" src="data:image/png;base64,iVBOR"#));
    assert!(sheet.contains("a&amp;b.png") && !sheet.contains("a&b"));
    assert!(!sheet.contains("line 100 as printed") && !sheet.contains("://"));
}

#[test]
fn a_line_that_fails_its_checksum_runs_as_it_was_read() {
    let desk = Desk::new().with("harbour.bas", HARBOUR);
    let printed =
        text(&desk.run("convert harbour.bas - --checksums").stdout).replace("PIER", "QUAY");
    let page = Page::letter().with_text("Courier", 9, (40, 80), &printed);
    let output = desk
        .with("page.pdf", document(&[page], ""))
        .run("run page.pdf --headless");
    assert!(output.status.success());
    assert!(
        text(&output.stderr).contains("damaged: line 100"),
        "{}",
        text(&output.stderr)
    );
    assert!(text(&output.stdout).contains("ALL BOATS ARE HOME"));
}

#[test]
fn one_of_several_programs_is_picked_by_its_heading() {
    let desk = Desk::new().with("issue.pdf", issue());
    let menu = text(&desk.run("run issue.pdf --headless --pages 2-3").stderr);
    assert!(
        menu.contains("1  Harbour Lights (lines 10 to 210, from page 2)"),
        "{menu}"
    );
    desk.assert_reads("issue.pdf --pages 2-3 --program harbour", HARBOUR);
}

#[test]
fn a_recording_of_several_pages_replays() {
    let desk = Desk::new()
        .with("issue.pdf", issue())
        .with("page.jpg", bytes_of("pen.jpg"));
    let recorded = desk.run("run issue.pdf page.jpg --pages 1 --headless --record game.c64test");
    assert!(recorded.status.success(), "{}", text(&recorded.stderr));
    let script = desk.read("game.c64test");
    assert!(
        script.contains("pages 1\n") && script.contains("run \"issue.pdf\"\npage \"page.jpg\"\n"),
        "{script}"
    );
    assert!(desk.run("test game.c64test").status.success());
}

#[test]
fn an_unknown_name_damages_its_line_and_no_more() {
    let page = Page::letter().with_text(
        "Courier",
        10,
        (60, 80),
        &HARBOUR.replace("{RED}", "{SCARLET}"),
    );
    let desk = Desk::new().with("page.pdf", document(&[page], ""));
    let report = desk.json("fix page.pdf -o read.bas");
    assert_eq!(report["lines"][6]["status"], "damaged");
    assert!(desk.read("read.bas").contains("{SCARLET}"));
    assert_eq!(
        desk.lines("read.bas --force").len(),
        HARBOUR.lines().count()
    );
}
