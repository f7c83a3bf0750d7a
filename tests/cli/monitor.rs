//! The monitor, driven through a pipe.

use crate::{Desk, Ran};

const LISTING: &str = "10 A=6:B$=\"HI\"\n20 POKE 828,A*7\n30 PRINT B$:END";
const SOURCE: &str =
    "* = $c000\nldx #5\nloop: jsr mark\ndex\nbne loop\nrts\n* = $c100\nmark: stx $0400\nrts";

fn monitor(file: &str, commands: &str) -> Ran {
    Desk::with(&[("a.bas", LISTING), ("a.s", SOURCE)])
        .pipe(&format!("run {file} --headless --monitor"), commands)
}

#[test]
fn basic_stops_at_a_line_and_shows_its_variables() {
    let ran = monitor("a.bas", "break line 20\nx\nvars\nstatement\nm 033c 033c\n");
    ran.gives(
        0,
        &[
            "POKE 828,A*7",
            "A = 6",
            "B$ = \"HI\"",
            "PRINT B$",
            "033c  2a",
        ],
    );
    assert!(!ran.stdout.contains("READY."));
}

#[test]
fn a_trace_shows_every_statement() {
    monitor("a.bas", "tron\nx\n").gives(0, &["A=6", "B$=\"HI\"", "END", "BASIC is at its prompt"]);
}

#[test]
fn a_watchpoint_sees_a_poke() {
    let ran = monitor("a.bas", "watch store 033c\nx\nm 033c 033c\n");
    ran.gives(0, &["033c  2a"]);
    assert!(!ran.stdout.contains("READY."));
}

#[test]
fn machine_code_is_stepped_and_timed() {
    monitor("a.s", "d c000 c005\nz\nsw reset\nn\nsw\n").gives(0, &["JSR mark", "X:05", " 16"]);
    monitor("a.s", "break c100 if x == 2\nx\nr\n").gives(0, &["X:02"]);
}

#[test]
fn memory_and_code_can_be_changed() {
    monitor("a.s", "a c100 stx $0401\n\n> c001 02\nx\nm 0400 0401\n").gives(0, &[" 01"]);
}

#[test]
fn text_is_written_as_in_a_script() {
    monitor(
        "a.s",
        "> 400 \"a{CLR}{STOP}\"\nm 400 402\n> 400 \"{WAIT 1}\"\n",
    )
    .gives(0, &["0400  41 93 03", "cannot hold a {WAIT}"]);
}

#[test]
fn a_wrong_command_is_explained_and_nothing_ends() {
    monitor("a.bas", "frobnicate\nm zz\nx\n").gives(0, &["no command `frobnicate`", "`zz`", "HI"]);
}

const COUNTING: &str = "10 DIM B(3,2):N$=\"ADA\":K%=1\n20 FOR X=1 TO 9\n30 Y=X*2:GOSUB 100\n40 NEXT\n\
    50 PRINT Y;N$;K%;B(1,2);FRE(0)<>0;N$:END\n100 POKE 828,X:IF X=3 THEN B(1,2)=7.5\n110 RETURN";

pub fn counting(flags: &str, commands: &str) -> Ran {
    Desk::with(&[("a.bas", COUNTING)])
        .pipe(&format!("run a.bas --headless --monitor {flags}"), commands)
}

#[test]
fn labels_name_places_in_commands_and_in_what_is_shown() {
    monitor("a.s", "break mark\nx\nbt\nd loop loop\n").gives(
        0,
        &[
            "#1 break at $c100 (mark)",
            "a.s:8  mark: stx $0400",
            "(1) .C:c002  20 00 c1    JSR mark",
            "loop:\n",
        ],
    );
    monitor("a.s", "break a.s:5\nx\n").gives(0, &["BNE loop"]);
    monitor(
        "a.s",
        "al 400 .screen\na mark sta screen+1\njmp .chrout\n\nd mark mark+3\n",
    )
    .gives(0, &["8d 01 04    STA screen+1", "4c d2 ff    JMP CHROUT"]);
    monitor(
        "a.s",
        "dl .mark\nd loop\nm mark\nm LOOP\ncl\nshl\nshl chro\n",
    )
    .gives(
        0,
        &[
            "JSR $C100",
            "no label `mark`",
            "but there is `loop`",
            "no such labels",
            "$ffd2 .CHROUT",
        ],
    );
}

#[test]
fn a_word_that_is_a_number_stays_one_and_the_label_is_pointed_out() {
    monitor("a.s", "al c100 .fade\nbreak fade\nbreak .fade\n").gives(
        0,
        &[
            "`.fade` is the label",
            "#1 break at $fade\n",
            "#2 break at $c100 (fade)",
        ],
    );
}

#[test]
fn labels_beside_a_program_are_found_and_others_are_loaded() {
    let desk = Desk::with(&[("a.s", SOURCE), ("more.vs", "al C:0400 .cell")]);
    desk.run("convert a.s a.prg").gives(0, &[]);
    desk.pipe(
        "run a.prg --headless --monitor",
        "ll \"more.vs\"\nd mark\nsl \"all.lbl\"\n",
    )
    .gives(0, &["mark:", "STX cell"]);
    assert!(
        String::from_utf8(desk.read("all.lbl"))
            .unwrap()
            .contains("al C:0400 .cell\nal C:c002 .loop")
    );
    desk.write("a.lbl", "al C:c000 .one\nal nowhere .two");
    let cause = "a.lbl:2: `nowhere` is not an address";
    desk.run("run a.prg --headless --labels a.lbl")
        .gives(2, &[cause]);
    desk.run("run a.prg --headless --profile")
        .gives(0, &[cause, "$C100"]);
    assert_eq!(desk.run("run a.prg --headless").stderr, "");
}

#[test]
fn expressions_have_operators_registers_and_memory() {
    for (expression, value) in [
        ("mark + 2*3", "$c106"),
        (">mark", "$00c1"),
        ("<loop+1", "$0003"),
        ("+10 | %1 << 4", "$001a"),
        ("(7/2)*2", "$0006"),
        ("@loop", "$0020"),
        ("@rom:d000 == @ram:d000", "$0000"),
        (".pc+1", "$c001"),
        ("1<2 && !0", "$0001"),
        ("1-2", "-1"),
        ("(1", "a `)` is missing"),
        ("\"A\"+1", "text can only be compared"),
    ] {
        monitor("a.s", &format!("p {expression}\n"))
            .gives(0, &[&format!("p {expression}\n"), value]);
    }
    monitor("a.s", "> 400 <mark >mark +10 1+1\nm 400 400 + 3\n").gives(0, &["0400  00 c1 0a 02 "]);
    monitor("a.s", &format!("p {}\n", "(".repeat(4000))).gives(0, &["more than 200 parts"]);
}

#[test]
fn conditions_test_memory_and_the_raster() {
    monitor("a.s", "break mark if @0400 == 3 && .x > 1\nx\n").gives(0, &["X:02"]);
    monitor("a.s", "break mark\ncond 1 if x == 1\nx\n").gives(0, &["X:01"]);
    let waiting = Desk::with(&[("a.s", "* = $c000\nstart jmp start")]);
    waiting
        .pipe(
            "run a.s --headless --monitor",
            "break start if rl == +100\nx\nr\n",
        )
        .gives(0, &[" 100 00"]);
}

#[test]
fn checkpoints_ignore_hits_trace_and_take_vices_words() {
    monitor("a.s", "break exec mark\nignore 1 3\nx\n").gives(0, &["X:02"]);
    monitor("a.s", "break store 0400 0401\nx\n").gives(0, &["store at $0400, which holds $05"]);
    monitor("a.s", "break mark\ncommand 1 \"p .x*2; x\"\nx\n")
        .gives(0, &["+10 ", "+2 ", "BASIC is at its prompt"]);
    let ran = monitor("a.s", "trace mark\nx\n");
    ran.gives(0, &["BASIC is at its prompt"]);
    assert_eq!(ran.stdout.matches("STX $0400").count(), 5);
}

#[test]
fn the_test_of_a_line_is_basic() {
    counting("", "break line 30 if x == 5\nx\nvars\n").gives(0, &["X = 5", "Y = 8"]);
    counting(
        "",
        "break line 40 if b(1,1+1)>7.4 and n$=\"ADA\" and not peek(828)=3\nx\np x\n",
    )
    .gives(0, &["X = 4"]);
    counting("", "st 6\nbreak ffd2 if x == 5\n")
        .gives(0, &["`x` is the register here; `?x` is the variable"]);
}

#[test]
fn variables_are_watched_and_set_on_every_machine() {
    let commands = "watch y if y>16\nx\nlet y=.1\nlet n$=\"one\"\nlet n$=\"two\"\nlet k%=-3\nlet b(1,2)=y*20\n\
        let z=1\nlet k%=\"a\"\nx\n";
    for machine in ["c64", "vic20", "pet"] {
        counting(&format!("--machine {machine}"), commands).gives(
            0,
            &[
                "Y has changed from 16 to 18",
                " .1 TWO-3  2 -1 TWO",
                "has not made it",
                "it holds a number",
            ],
        );
    }
}

#[test]
fn brk_stops_the_machine_before_it_runs() {
    let desk = Desk::with(&[("a.s", "* = $c000\nlda #1\nbrk")]);
    let run = |commands| desk.pipe("run a.s --headless --monitor", commands);
    run("x\nr\nx\n").gives(0, &["BRK at $c002", ".;c002 01", "BASIC is at its prompt"]);
    assert!(!run("brk off\nx\n").stdout.contains("BRK at"));
}

#[test]
fn banks_show_what_the_processor_does_not_see() {
    let commands = "bank ram\n> d020 55\nm d020 d020\nbank cpu\n> 1 34\nbank io\n> d020 02\nio d020\nbank rom\nd ffd2 ffd2\n";
    monitor("a.s", commands).gives(0, &["d020  55", "EXTCOL f2", "JMP (IBSOUT)"]);
}

#[test]
fn an_empty_line_repeats_a_step_and_nothing_else() {
    let ran = monitor("a.s", "z\n\n\nr\n\nr\nm 0\n\n");
    ran.gives(0, &[">C:0080"]);
    assert_eq!(ran.stdout.matches(".;c103").count(), 2);
}

#[test]
fn a_file_of_commands_comes_first_and_then_the_machine_runs() {
    let desk = Desk::with(&[
        ("a.s", SOURCE),
        ("first", "; set up\nbreak c000\nbreak mark\nfrob\n"),
        ("self", "pb self"),
    ]);
    desk.pipe("run a.s --headless --moncommands first", "x\n")
        .gives(
            0,
            &[
                "first:4: there is no command `frob`",
                "#1 break at $c000\na.s:2",
                "STX $0400",
            ],
        );
    let held = desk.run("run a.s --headless --moncommands first --monitor");
    assert_eq!(held.stdout.matches("#1").count(), 1);
    desk.run("run a.s --headless --moncommands self")
        .gives(0, &["have played one another"]);
    desk.run("run a.s --headless --moncommands none")
        .gives(2, &["none"]);
}

#[test]
fn a_change_of_a_variable_is_not_lost_in_a_stop_within_its_statement() {
    counting("", "st 5\nwatch y\nz\nx\n").gives(0, &["Y has changed from 0 to 2"]);
}

#[test]
fn labels_beside_source_add_to_its_own_unless_they_were_made_from_it() {
    let desk = Desk::with(&[
        ("a.s", SOURCE),
        ("a.lbl", "al C:0400 .cell\nal C:1234 .mark"),
    ]);
    let shown = || desk.pipe("run a.s --headless --monitor", "d mark\n");
    shown().gives(0, &["STX cell"]);
    desk.write("a.lbl", "; Labels from breadbin\nal C:0400 .cell");
    shown().gives(0, &["STX $0400"]);
}

#[test]
fn a_long_name_is_watched_as_a_variable_if_the_program_has_it() {
    let desk = Desk::with(&[("a.bas", "10 HITS=3\n20 A=4")]);
    desk.pipe(
        "run a.bas --headless --monitor",
        "watch hits\nwatch misses\nwatch ?a\nx\nx\n",
    )
    .gives(
        0,
        &[
            "no label `misses`",
            "HI has changed from 0 to 3",
            "A has changed from 0 to 4",
        ],
    );
}
