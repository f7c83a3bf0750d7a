use proptest::prelude::*;

use super::number;
use crate::listing::text::{Row, rows};
use crate::listing::{Options, load};

fn numbered(text: &str) -> Result<Option<Vec<Row>>, String> {
    number(&rows(text.as_bytes()).unwrap())
        .map_err(|(place, cause)| format!("{}:{}: {cause}", place.row, place.column))
}

/// The rows that the source becomes, headers included.
fn listing(text: &str) -> Vec<String> {
    let rows = numbered(text)
        .unwrap()
        .unwrap_or_else(|| panic!("no source: {text}"));
    rows.into_iter().map(|row| row.text).collect()
}

fn lines(text: &str) -> Vec<String> {
    let mut rows = listing(text);
    rows.retain(|row| !row.starts_with(';'));
    rows
}

#[test]
fn labels_become_line_numbers() {
    let source = "# Tea\nStart:\n  gosub PrintLine\n  on k goto start, done,Start\n\
        if k then PrintLine\nif k then printa\nPrintLine:\n  print \"goto start\":return\n\
        done: go to start:rem goto start";
    assert_eq!(
        lines(source),
        [
            "1 gosub 5",
            "2 on k goto 1, 6,1",
            "3 if k then 5",
            "4 if k then printa",
            "5 print \"goto start\":return",
            "6 go to 1:rem goto start"
        ]
    );
}

#[test]
fn each_line_keeps_its_row() {
    let rows = numbered("!- tea\n\ntop:\nprint 1\n; again\ngoto top")
        .unwrap()
        .unwrap();
    let places: Vec<_> = rows.iter().map(|row| row.number).collect();
    assert_eq!(places, [1, 4, 6]);
}

#[test]
fn a_statement_before_a_colon_is_no_label() {
    assert_eq!(
        lines(
            "top:\nprint:print\nnexti:\nsys49152:\ngosubtop:return\nifathengototop\ndata goto x,it's"
        ),
        [
            "1 print:print",
            "2 nexti:",
            "3 sys49152:",
            "4 gosub1:return",
            "5 ifathengoto1",
            "6 data goto x,it's"
        ]
    );
}

#[test]
fn a_label_at_the_end_ends_the_program() {
    assert_eq!(lines("goto out\na=1\nout:"), ["1 goto 3", "2 a=1", "3 END"]);
}

#[test]
fn c64list_source_is_built() {
    let source = "{loadaddr:$1001}\n{number:10}{step:5}\n' Tea\n{:main-loop}\n\
        print \"{down:2}Hi\" ' it's a greeting\non a gosub {:sub.a},{:main-loop}\n\
        {nice:100}\n{:sub.a} return";
    assert_eq!(
        listing(source),
        [
            ";breadbin c64list",
            ";==1001==",
            "10 print \"{down:2}Hi\"",
            "15 on a gosub 100,10",
            "100 return"
        ]
    );
}

#[test]
fn c64studio_source_is_built() {
    let source = "#RetroDevStudio.MetaData.BASIC:2049,BASIC V2,uppercase,100,10\n#TEA\n\
        UNUSED\nGOSUBLABEL20\nLIST -LABEL20\n\nLABEL20\nGETA$:IFA$=\"\"THEN LABEL20\nRETURN";
    assert_eq!(
        lines(source),
        [
            "100 GOSUB120",
            "110 LIST -120",
            "120 GETA$:IFA$=\"\"THEN 120",
            "130 RETURN"
        ]
    );
}

#[test]
fn numbered_c64studio_source_only_loses_its_comments() {
    let source = "#C64Studio.MetaData.BASIC:7169,BASIC V7\n10 IF A THEN BEGIN\n#TEA\n20 A=1 'ONE";
    assert_eq!(
        listing(source)[1..],
        [";==1c01==", "10 IF A THEN BEGIN", "20 A=1 'ONE"]
    );
}

#[test]
fn keywords_may_be_abbreviated() {
    assert_eq!(
        lines("rE a\npO 828,a\ndA 1,2\n?a;\"ok\""),
        ["1 rE a", "2 pO 828,a", "3 dA 1,2", "4 ?a;\"ok\""]
    );
}

#[test]
fn numbered_and_unnumbered_rows_may_be_mixed() {
    assert_eq!(
        lines("a=1\nprint a\n100 rem show\n\tprint a\n\tgoto 100"),
        [
            "1 a=1",
            "2 print a",
            "100 rem show",
            "101 print a",
            "102 goto 100"
        ]
    );
    assert_eq!(
        lines("#linestep 10\n50 a=1\n:\n#lineskip 500\nend"),
        ["50 a=1", "60 :", "500 end"]
    );
}

#[test]
fn a_directive_says_what_capitals_mean() {
    let built = |text: &str| load(text.as_bytes(), "", &Options::default()).unwrap();
    for (directive, keys) in [
        ("#lowercase", "{SHIFT H}I"),
        ("{alpha:alt}", "{SHIFT H}I"),
        ("#upper", "HI"),
        ("{alpha:normal}", "HI"),
    ] {
        let rows = listing(&format!("{directive}\n10 print \"Hi\""));
        assert_eq!(
            built(&rows.join("\n")),
            built(&format!("10 PRINT \"{keys}\""))
        );
    }
}

#[test]
fn what_cannot_be_built_is_refused_with_place_and_cause() {
    for (source, message) in [
        ("a=1\n  goto there", "2:8: the label `there` is not defined"),
        (
            "a=1\nif a then there",
            "2:11: the label `there` is not defined",
        ),
        ("{:a}\ngoto {:b}", "2:6: the label `b` is not defined"),
        (
            "top:\na=1\nTop: goto top",
            "3:1: the label `Top` is already defined in row 1",
        ),
        (
            "10 A=1\n#include \"b.bas\"",
            "2:1: the directive `#include \"b.bas\"` is not supported",
        ),
        (
            "{step:x}\na=1",
            "1:1: the directive `{step:x}` is not supported",
        ),
        (
            "#upper\na=1\n#lower",
            "3:1: `#lower` is supported only before the first line",
        ),
        (
            "#upper\nprint 'Hi'",
            "2:7: a string in single quotes is not supported",
        ),
        (
            "#upper\na=1\n@lives=3",
            "3:1: a variable's alias is not supported",
        ),
        (
            "a=1\nb=2\nc=3\n2 end",
            "4:1: line 2 cannot follow the rows above, which reach 3",
        ),
        (
            "#upper\n63999 a=1\nend",
            "3:1: line number 64000 is over 63999",
        ),
        (
            "A=1\nGOTO 120",
            "2:6: there is no line 120, for the rows have no numbers",
        ),
    ] {
        assert_eq!(numbered(source), Err(message.to_owned()));
    }
}

#[test]
fn listings_and_articles_are_left_alone() {
    for text in [
        "",
        "10 A=1\n20 GOTO 10",
        "# Tea\n10 A=1\n; more\n20 GOTO 10",
        ";breadbin plain\n10 A=1\nB=2\nC=3",
        "Read me",
        "Notes:\n10 A=1\n20 END",
        "Here is how labels work:\ntop:\ngoto top",
        "```\ntop:\ngoto top\n```",
        "10 A=1:\n   B=2\n20 C=3:\n   D=4",
        "10 PRINT \"A\":GO\nTO 20\n20 PRINT \"{CLR}\n{2 DOWN}\"",
        "lO A=1\nZO B=2\n30 C=3",
        "MG 10 A=1\nFA 20 B=2",
        "10 A=1\nB=2\nC=3\n40 GOTO 20",
        "10\n20\nA=1\nB=2",
        "#include <stdio.h>\nint main() {\n}",
    ] {
        assert_eq!(numbered(text), Ok(None), "{text}");
    }
}

#[test]
fn scanned_listings_are_left_alone() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scans");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().flatten().collect();
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert_eq!(numbered(&text), Ok(None), "{file:?}");
    }
}

proptest! {
    #[test]
    fn any_source_is_numbered_in_order_or_refused(
        text in "(#upper\n)?(goto|go|to|then|list|data|rem|a:|a|\\{:a\\}|\\{step:9\\}|[ ,:'\"{}é@=\n-]|\n){0,40}"
    ) {
        if let Ok(Some(rows)) = numbered(&text) {
            let numbers = rows.iter().filter_map(|row| row.text.split(' ').next()?.parse::<u16>().ok());
            prop_assert!(numbers.is_sorted_by(|a, b| a < b));
        }
    }
}
