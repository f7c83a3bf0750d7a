//! Programs that other people's tools have built, debugged by name.

use std::process::Command;

use crate::Desk;

const C_SOURCE: &str = r#"#include <stdio.h>
unsigned total;
unsigned square(unsigned n) {
    return n * n;
}
void add_up(void) {
    unsigned char i;
    for (i = 1; i <= 5; ++i)
        total += square(i);
}
int main(void) {
    add_up();
    if (total == 1)
        puts("never");
    printf("%u\n", total);
    return 0;
}
"#;

const ACME_SOURCE: &str = "
* = $c000
border = $d020
start   ldx #5
.loop   jsr flash
        dex
        bne .loop
        rts
flash   stx border
        rts
";

fn built(name: &str, source: &str, command: &str) -> Desk {
    let desk = Desk::with(&[(name, source)]);
    let mut words = command.split(' ');
    let mut command = Command::new(words.next().unwrap());
    assert!(
        command
            .args(words)
            .current_dir(desk.0.path())
            .status()
            .unwrap()
            .success()
    );
    desk
}

#[test]
#[ignore = "needs cc65"]
fn a_c_program_is_debugged_profiled_and_tested_by_name() {
    let desk = built(
        "sum.c",
        C_SOURCE,
        "cl65 -g -t c64 -Ln sum.lbl -Wl --dbgfile,sum.dbg -o sum.prg sum.c",
    );
    let commands = "break square if a == 3\nx\nbt\nback\nlw total total+1\ndel\nbreak sum.c:15\nx\np @total\nx\n";
    desk.pipe("run sum.prg --headless --monitor --profile", commands)
        .gives(
            0,
            &[
                "sum.c:3  unsigned square(unsigned n) {",
                "JSR _add_up           _main                sum.c:12",
                "back\nsum.c:9  total += square(i);",
                "JSR _square           A:03",
                "STA _total+1",
                "+55",
                "1  _main\n",
                "1  _add_up\n",
                "5  _square\n",
            ],
        );
    desk.write("sum.c64test", "breadbin-test 1\nrun sum.prg\nwait until main\ncall square a=20\nexpect register a = 144\nexpect register x = 1\nwait\nexpect \"55\"\nexpect word total = 55");
    desk.run("test sum.c64test --coverage").gives(0, &[]);
    let lcov = String::from_utf8(desk.read("lcov.info")).unwrap();
    assert!(
        lcov.matches("SF:").count() == 1 && lcov.contains("DA:4,6\n") && lcov.contains("DA:14,0\n"),
        "{lcov}"
    );
}

#[test]
#[ignore = "needs ACME"]
fn an_acme_program_is_debugged_and_profiled_by_name() {
    let desk = built(
        "flash.a",
        ACME_SOURCE,
        "acme --format cbm --outfile flash.prg --vicelabels flash.vs flash.a",
    );
    desk.pipe(
        "run flash.prg --headless --monitor --profile",
        "break .flash\nx\nx\nback\ndel\nx\n",
    )
    .gives(
        0,
        &[
            "STX border",
            "JSR flash             A:00 X:04",
            "1  start\n",
            "5  flash\n",
        ],
    );
}
