//! Repair without checksums.

use super::*;

fn guessed(text: &str) -> Listing {
    let options = Options {
        guess: true,
        ..Options::default()
    };
    let mut listing = Listing::read(text.as_bytes(), NAME, &options).unwrap();
    listing.repair(|_, _| ());
    listing
}

#[track_caller]
fn assert_restored(scan: &str, truth: &str) {
    assert_eq!(guessed(scan).to_text(), truth, "{scan}");
}

#[test]
fn keywords_grammar_names_and_targets_are_evidence() {
    for (printed, scanned) in [
        ("POKE 53280", "P0KE 53280"),
        ("FOR I=1", "F0R l=1"),
        ("G>N0", "G>NO"),
        ("LEFT$(G$", "LEFTS(GS"),
        ("THEN 190", "THEN l9O"),
        ("{2 DOWN}", "{2 DOWN)"),
        ("150 PRINT", "l5O PRINT"),
        ("\";G$", "\":G$"),
    ] {
        assert_restored(&GAME.replacen(printed, scanned, 1), GAME);
    }
}

#[test]
fn a_name_or_a_number_is_restored_with_no_other_to_go_by() {
    assert_restored(
        "80 PRINT \"{D0WN}\"\n90 GOSUB 70\nlOO END\n",
        "80 PRINT \"{DOWN}\"\n90 GOSUB 70\n100 END\n",
    );
}

#[test]
fn sound_programs_are_left_as_they_are() {
    for path in scans_with(".bas") {
        let text = listing::print(
            &load(std::fs::read(&path).unwrap()).unwrap(),
            Layout::default(),
        );
        assert_restored(&text, &text);
    }
}

#[test]
fn a_habit_of_the_scanner_is_learned() {
    assert_restored(&GAME.replace('$', "*"), GAME);
    assert_restored(&GAME.replace('0', "@"), GAME);
    let text =
        "10 READ A,B$\n20 IF A<>1 THEN 10\n30 IF B$<>\"X\" THEN 10\n40 IF LEN(B$)<>A THEN 20\n";
    assert_restored(&text.replace("<>", "O"), text);
}

#[test]
fn line_numbers_show_what_a_zero_is_read_as() {
    for digit in ["6", "8", "9"] {
        let numbers: Vec<_> = guessed(&GAME.replace('0', digit))
            .report()
            .statuses()
            .map(|line| line.0)
            .collect();
        assert_eq!(numbers, Vec::from_iter((100..=200).step_by(10)), "{digit}");
        let checked = printed(GAME, Scheme::Proofreader).replace("0 ", &format!("{digit} "));
        assert_eq!(load(checked), Ok(prg(GAME)), "{digit}");
    }
}

#[test]
fn numbers_that_go_by_ones_are_believed() {
    let text: String = (1..40)
        .map(|number| format!("{number} PRINT A\n"))
        .collect();
    assert_restored(&text, &text);
}

const LOADER: &str = "10 FOR I=828 TO 851:READ A:POKE I,A:S=S+A:NEXT
20 IF S<>2972 THEN PRINT \"ERROR IN DATA\":STOP
30 DATA 162,0,169,1,157,0,4,169
40 DATA 5,157,0,216,232,208,243,169
50 DATA 65,32,210,255,206,73,143,96
";

#[test]
fn data_is_read_as_machine_code() {
    let code = "10 DATA 162,0,189,16,192,240,6\n20 DATA 32,210,255,232,208,245,169,1\n30 DATA 141,32,208,96\n40 END\n50 END\n";
    // Either 249 or 169 could be a misreading, but only `240` is a likely opcode.
    assert_restored(&code.replace("0 ", "9 ").replace("240", "249"), code);
}

#[test]
fn a_total_or_a_sum_on_each_line_settles_a_number() {
    let unsummed = LOADER.replace("S<>2972", "S<0");
    assert!(
        guessed(&unsummed.replace("143", "14B"))
            .to_text()
            .contains("148")
    );
    assert_restored(&LOADER.replace("143", "14B"), LOADER);
    let rows =
        "10 DATA 17,44,91,152\n20 DATA 48,21,77,146\n30 DATA 12,14,71,97\n40 DATA 90,11,12,113\n";
    assert_restored(&rows.replace("48,", "43,"), rows);
}

#[test]
fn lines_that_have_run_together_are_parted() {
    let joined = |text: &str| text.replacen('\n', " ", 3).replace("\n190", " 190");
    assert_restored(&joined(GAME), GAME);
    for &scheme in &[
        Scheme::Proofreader,
        Scheme::OldProofreader,
        Scheme::Checksummer3,
    ] {
        let text = printed(GAME, scheme);
        assert_eq!(load(text.replacen('\n', " ", 1)), Ok(prg(GAME)), "{scheme}");
    }
    assert_restored(
        "Type it:\n10 A=1\n20 30 40\nB=2 C=3\nD=4\n50 END",
        "10 A=1\n20 B=2\n30 C=3\n40 D=4\n50 END\n",
    );
}

#[test]
fn accents_are_dropped_and_no_word_is_invented() {
    for word in ["ZURÜCK, Café", "ZURU\u{308}CK, Cafe\u{301}"] {
        let text = guessed(&format!("10 PRÍNT \"{word}\"\n")).to_text();
        assert_eq!(text.to_uppercase(), "10 PRINT \"ZURUCK, CAFE\"\n");
    }
    let listing = guessed("10 REM ПРИВЕТ\n20 END\n");
    assert_eq!(lines_with(&listing, Status::Damaged), [10]);
}

#[test]
fn a_parting_is_reported_as_a_guess() {
    let listing = guessed("10 A=1 20 B=2\n30 PRINT A+B\n");
    assert_eq!(lines_with(&listing, Status::Guessed), [20]);
}

#[test]
fn a_number_within_a_line_starts_no_other() {
    let text = "10 IF A = 20 GOTO 50\n30 PRINT \"40 GOTO 10\"\n50 REM SEE LINE 60 FOR DETAILS\n70 ON A GOTO 10, 30\n";
    assert_restored(text, text);
}

#[test]
fn what_is_past_mending_is_doubted() {
    let scan = GAME.replace("TAB(5)\"TOO HIGH\":GOTO 120", "Tk8(%\"T#O Hl&H':6*T");
    let doubts = guessed(&scan).report().doubts();
    assert_eq!(doubts[0].number, 140);
    assert!(doubts[0].confidence < 0.5 && doubts.iter().all(|doubt| doubt.number != 190));
}

#[test]
fn small_letters_and_remarks_before_routines_are_no_slips() {
    for text in [
        "10 PRINT \"you lose\":GOSUB 100\n20 PRINT \"invalid line\";\"o\"\n100 RETURN\n",
        "10 fO i=1 to 9:pO 1024+i,1:nE\n",
        "10 PRINT\"{7 SHIFT Q}[<B>][<K>]{SHIFT I}[<J>]{SHIFT U}[<G>]\"\n",
        "10 print \"Q\";\"Well done\"\n",
        "10 END\n99 REM A\n100 A=1\n199 REM B\n200 B=1\n299 REM C\n300 C=1\n399 REM D\n400 D=1\n",
    ] {
        assert_restored(text, text);
    }
}

#[test]
fn a_variable_that_is_never_given_a_value_is_suspect() {
    let text = "10 GET A$:A=ASC(A$+CHR$(0))\n20 PRINT A\n30 GOTO 10\n";
    assert_restored(&text.replace("(0)", "(O)").replace("GOTO", "G0T0"), text);
}

#[test]
fn numbers_that_were_read_as_a_column_get_their_texts() {
    let rows = GAME.lines().filter_map(|row| row.split_once(' '));
    let (numbers, texts): (Vec<_>, Vec<_>) = rows.unzip();
    let scan = format!(
        "{}\n\n{}",
        numbers.join("\n").replace("130", "l3O"),
        texts.join("\n")
    );
    assert_restored(&scan, GAME);
}
