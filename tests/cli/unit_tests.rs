//! Scripts that test machine code, and their coverage.

use crate::{Desk, Ran};

const SOURCE: &str = "* = $c000
start   inc count
        lda count
        cmp #200
        bne start
        lda #3
        sta $d7ff
done    rts
add     stx count
        adc count
        bcc +
        iny
+       rts
stuck   jmp stuck
crash   brk
count   .word 0";

fn test(steps: &str) -> Ran {
    Desk::with(&[
        ("a.s", SOURCE),
        ("a.c64test", &format!("breadbin-test 1\nrun a.s\n{steps}")),
    ])
    .run("test a.c64test")
}

#[test]
fn a_routine_is_called_with_registers_and_flags() {
    let steps = "call add a=250 x=10, c = 1\nexpect register a = 5\nexpect register y > 0\nexpect flag c = 1\n\
        expect flag z = 0\nexpect cycles = 18\nwait 7000 cycles\ncall add x=<count+1\nexpect cycles = 17\nexpect register a = <count+1";
    test(steps).gives(0, &[]);
    test("call add a=1 x=1\nexpect register a >= 3")
        .gives(1, &["A:02 X:01", "is 2, not at least 3"]);
    test("call add\nexpect cycles < 17").gives(1, &["the call has taken 17 cycles"]);
    test("call CHROUT a=42\nexpect \"*\"").gives(0, &[]);
}

#[test]
fn the_program_goes_on_after_a_call() {
    test("wait memory count >= 100\nexpect word count = 100\ncall add x=190\nwait until done\nexpect memory count = 200 0\nwait\nexpect \"READY\"")
        .gives(0, &[]);
}

#[test]
fn a_routine_that_does_not_return_fails_with_the_cause() {
    test("timeout 2 frames\ncall stuck")
        .gives(1, &["has not returned: after 2 frames it is at $c01a"]);
    test("call crash").gives(1, &["perhaps after a BRK"]);
    test("timeout 1 second\nwait memory count > 200").gives(1, &["after 1 s", "holds 200"]);
}

#[test]
fn a_wrong_label_is_found_before_anything_runs() {
    test("expect \"never\"\ncall Add").gives(
        2,
        &["a.c64test:4: there is no label `Add`, but there is `add`"],
    );
    test("poke count count").gives(2, &["not a number from 0 to 255"]);
}

#[test]
fn the_debug_cartridge_is_there_for_a_script_that_asks_about_it() {
    test("wait\nexpect status = 3\nexpect register pc = done").gives(0, &[]);
    test("wait\nexpect status = 0").gives(1, &["the status is 3, not 0"]);
    test("expect status = 0").gives(1, &["nothing has been written"]);
}

#[test]
fn variables_and_files_are_compared() {
    let run = |steps: &str| {
        let script = format!(
            "breadbin-test 1\ndisk\nrun\n| 10 FOR I=1 TO 9:NEXT:A$=\"M\"\n| 20 OPEN 2,8,2,\"HI SCORE,S,W\":PRINT#2,\"ADA\":CLOSE 2\n{steps}"
        );
        Desk::with(&[("a.c64test", &script)]).run("test a.c64test")
    };
    run("wait variable I > 4\nexpect variable I = 5\nexpect no file \"HI*\"\nwait\nexpect variable I <= 10\nexpect variable A$ > \"L\"\n\
         expect variable I <> 9\nexpect file \"HI SCORE\" = \"ADA\\n\"\nexpect file \"hi score\" has 68 65\nexpect file HI*")
    .gives(0, &[]);
    run("wait\nexpect file \"HI SCORE\" = \"ADA\"")
        .gives(1, &["has 4 bytes, which begin \"ADA{RETURN}\""]);
    run("wait\nexpect file OTHER").gives(1, &["FILE NOT FOUND"]);
    run("wait\nexpect no file \"HI SCORE\"").gives(1, &["is on the disk"]);
}

#[test]
fn coverage_adds_up_the_lines_of_all_scripts() {
    let desk = Desk::with(&[
        ("a.s", SOURCE),
        (
            "b.bas",
            "10 REM ONLY\n\n20 FOR I=1 TO 3\n30 IF I=9 THEN 50\n40 NEXT:END\n50 PRINT\n60 DATA 1",
        ),
        ("one.c64test", "breadbin-test 1\nrun a.s\ncall add"),
        (
            "two.c64test",
            "breadbin-test 1\nrun ./a.s\ncall add\ncall add",
        ),
        ("basic.c64test", "breadbin-test 1\nrun b.bas\nwait"),
        (
            "inline.c64test",
            "breadbin-test 1\nrun\n| 10 END\n| 20 STOP\nwait",
        ),
    ]);
    desk.run("test --coverage .")
        .gives(0, &["coverage: 8 of 20 lines"]);
    let lcov = String::from_utf8(desk.read("lcov.info")).unwrap();
    for record in [
        "DA:8,0\nDA:9,3\nDA:10,3\nDA:11,3\nDA:12,0\nDA:13,3\nDA:14,0\nDA:15,0\nLF:14\nLH:4\nend_of_record",
        "b.bas\nDA:3,1\nDA:4,3\nDA:5,3\nDA:6,0\nLF:4\nLH:3\n",
        "inline.c64test\nDA:3,1\nDA:4,0\n",
    ] {
        assert!(lcov.contains(record), "{record}\n{lcov}");
    }
    desk.run("test . --coverage a.s")
        .gives(2, &["this is an input"]);
}

#[test]
fn each_wait_for_a_place_is_for_another_visit() {
    let visit = |count| format!("wait until start\nexpect memory count = {count}\n");
    test(&[visit(0), visit(1), "call done\n".into(), visit(2)].concat()).gives(0, &[]);
}

#[test]
fn basic_goes_on_after_a_call_at_any_moment() {
    let calls = "wait 1777 cycles\ncall RDTIM\nwait variable I > 0\ncall 828\n".repeat(40);
    let script = format!(
        "breadbin-test 1\nrun\n| 10 FOR I=1 TO 300:S=S+I*2:A$=STR$(I):NEXT\npoke 828 $60\n{calls}wait\nexpect variable S = 90300"
    );
    Desk::with(&[("a.c64test", &script)])
        .run("test a.c64test")
        .gives(0, &[]);
}
