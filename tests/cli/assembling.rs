//! `convert` and `run` with assembly source that includes other files.

use crate::Desk;

const MAIN: &str = "* = $c000\n.include \"lib/io.s\"\nSIZE = 3\nstart say \"hi\"\n@end rts\nfont .incbin \"font.bin\", 1, 2";
const IO: &str = ".include \"names.s\"\n.macro say words\n jmp +\n@text .text words, 0\n+ lda #<@text\n ldy #>@text\n jsr STROUT\n.endmacro";

fn project() -> Desk {
    let desk = Desk::with(&[("a.s", MAIN), ("font.bin", "WXYZ")]);
    std::fs::create_dir(desk.0.path().join("lib")).unwrap();
    desk.write("lib/io.s", IO);
    desk.write("lib/names.s", "\u{feff}STROUT = $ab1e\r\n");
    desk
}

#[test]
fn source_becomes_a_program_and_its_labels() {
    let desk = project();
    desk.run("run a.s --headless").gives(0, &["HI"]);
    desk.run("convert a.s a.prg").gives(0, &[]);
    desk.run("run a.prg --headless").gives(0, &["HI"]);
    assert!(desk.read("a.prg").ends_with(b"\x60XY"));
    let labels = "; Labels from breadbin\nal C:ab1e .STROUT\nal C:c000 .start\nal C:c00d .start@end\nal C:c00e .font\n";
    assert_eq!(String::from_utf8(desk.read("a.lbl")).unwrap(), labels);
    desk.run("convert a.s a.d64").gives(0, &[]);
    desk.run("run a.d64 --headless").gives(0, &["HI"]);
}

#[test]
fn nobodys_file_is_overwritten() {
    let desk = project();
    desk.write("a.lbl", "al C:c000 .mine");
    desk.run("convert a.s a.prg")
        .gives(0, &["a.lbl is not breadbin's"]);
    assert_eq!(desk.read("a.lbl"), b"al C:c000 .mine");
    desk.run("convert a.s font.bin --prg")
        .gives(2, &["this is an input"]);
    desk.run("convert a.s a.prg --labels font.bin")
        .gives(2, &["this is an input"]);
    assert_eq!(desk.read("font.bin"), b"WXYZ");
}

#[test]
fn no_result_of_a_run_or_a_test_replaces_an_included_file() {
    let desk = project();
    desk.write("a.c64test", "breadbin-test 1\nrun a.s\nwait");
    for command in [
        "run a.s --headless --printer lib/io.s",
        "run a.s --headless --screenshot font.bin",
        "test a.c64test --junit font.bin",
        "test a.c64test --coverage font.bin",
    ] {
        desk.run(command).gives(2, &["this is an input"]);
    }
    assert_eq!(desk.read("lib/io.s"), IO.as_bytes());
    assert_eq!(desk.read("font.bin"), b"WXYZ");
}

#[test]
fn a_mistake_in_an_included_file_is_placed_there() {
    let desk = project();
    desk.write("lib/names.s", "\nSTROUT = $1ab1e");
    desk.run("convert a.s a.prg").gives(
        2,
        &["lib/io.s:7:6: 109342 ($1AB1E) does not fit in an address, in the macro called at 4"],
    );
    desk.write("lib/names.s", ".include \"names.s\"");
    desk.run("run a.s --headless").gives(
        2,
        &["lib/names.s:1:1: macros and included files nest more than 32 deep"],
    );
    desk.write("lib/names.s", ".incbin \"../lib\"");
    desk.run("run a.s --headless")
        .gives(2, &["not a plain file"]);
}

#[test]
fn basic_is_converted_as_basic_whatever_it_is_called() {
    let desk = Desk::with(&[("a.asm", "10 PRINT 6*7")]);
    desk.run("convert a.asm a.prg").gives(0, &[]);
    desk.run("run a.prg --headless").gives(0, &[" 42"]);
}
