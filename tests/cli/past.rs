//! Going back in the monitor.

use crate::monitor::counting;
use crate::{Desk, Ran};

/// With interrupts of their own, sprites, and BASIC that is interrupted in the middle of its work.
const BUSY: [(&str, &str); 3] = [
    ("busy.bas", include_str!("../snapshots/busy.bas")),
    (
        "debt.bas",
        include_str!("../snapshots/kept/parked-debt.bas"),
    ),
    ("code.s", include_str!("../snapshots/kept/machine-code.s")),
];

/// The rows that show an instruction with its registers and cycle.
fn places(ran: &Ran) -> Vec<&str> {
    ran.stdout
        .lines()
        .filter(|row| row.starts_with(".C:") && row.contains("SP:"))
        .collect()
}

#[test]
fn steps_back_and_the_history_retrace_the_steps_forward() {
    const STEPS: usize = 300;
    let desk = Desk::with(&BUSY);
    for (name, _) in BUSY {
        let run = |commands: String| {
            desk.pipe(
                &format!("run {name} --headless --monitor"),
                &format!("z +2000\n{commands}"),
            )
        };
        let ran = run(format!(
            "z +{STEPS}\nchis +{STEPS}\nback\n{}",
            "\n".repeat(STEPS - 1)
        ));
        let rows = places(&ran);
        let (forward, rest) = rows[2000..].split_at(STEPS + 1);
        let (history, back) = rest.split_at(STEPS);
        assert_eq!(history, &forward[..STEPS], "{name}");
        assert!(back.iter().rev().eq(&forward[..STEPS]), "{name}");
    }
}

#[test]
fn going_back_and_on_again_changes_no_result() {
    let desk = Desk::with(&BUSY);
    let detours = "z +900\nback +500\nlw a2\nwatch store 0400 07ff\nx\nx\nx\nrx\ndel\nz +9\nlw 0400 07ff\nchis\nx\nback 9\nx\n";
    for (name, _) in BUSY {
        let result = |flags: &str, commands: &str| {
            let command = format!(
                r"run {name} --headless --keys ADA,12\nX --max-cycles 3000000 --print json {flags}"
            );
            let ran = desk.pipe(&command, commands);
            ran.stdout[ran.stdout.find("{\"machine").unwrap()..].to_owned()
        };
        assert_eq!(result("--monitor", detours), result("", ""), "{name}");
    }
}

#[test]
fn the_last_write_is_found_far_back_even_if_it_changed_nothing() {
    let source = "* = $c000\nstart lda #7\nsta cell\nagain sta cell\nlda #9\n\
        - inx\nbne -\niny\nbne -\nsec\nsbc #1\nbne -\ndone rts\ncell .byte 0";
    let desk = Desk::with(&[("a.s", &source.replace("#9", "#120"))]);
    desk.pipe(
        "run a.s --headless --monitor",
        "until done\nlw cell\n\n\nback 9\nback\n",
    )
    .gives(
        0,
        &[
            "a.s:4  again sta cell",
            "a.s:3  sta cell",
            "nothing has written to",
            "error: the history begins here",
        ],
    );
}

#[test]
fn basic_goes_back_to_the_statement_that_wrote() {
    counting(
        "",
        "x\nlw y\nlw 033c\nbt\nlw b(1,2)\np x\nrst 2\nlw ?n$\nlw q\n",
    )
    .gives(
        0,
        &[
            "Y last changed here, from 16 to 18\n30 Y=X*2",
            "cycles ago\n100 POKE 828,X",
            "(1) GOSUB in line 30",
            "from 0 to 7.5\n100 IF X=3",
            "X = 3",
            "rst 2\n30 GOSUB 100",
            "from \"\" to \"ADA\"\n10 N$=",
            "Q has not changed",
        ],
    );
}

#[test]
fn running_back_stops_at_a_checkpoint_and_undoes_later_edits() {
    counting(
        "",
        "break line 40 if x=2 or x=6\nx\nx\nlet k%=5\nst 2\nrst\np k%\nrx\np k%\nrx\np x\nrx\n",
    )
    .gives(
        0,
        &[
            "p k%\nK% = 5",
            "p k%\nK% = 1",
            "X = 2",
            "no checkpoint is met earlier",
        ],
    );
}

#[test]
fn looking_into_the_past_writes_no_file_and_finds_those_that_were_written() {
    let listing = "10 OPEN 2,8,2,\"F,S,W\":PRINT#2,7:CLOSE 2\n20 OPEN 2,8,2,\"F,S,R\":INPUT#2,A:CLOSE 2\n\
        30 OPEN 1,8,15,\"R:G=F\":CLOSE 1\n40 SAVE \"P\",8\n50 OPEN 1,8,15,\"S:P\":CLOSE 1\n60 B=1";
    let desk = Desk::with(&[("a.bas", listing)]);
    std::fs::create_dir(desk.0.path().join("folder")).unwrap();
    desk.run("disk create a.d64").gives(0, &[]);
    for disk in ["folder", "a.d64"] {
        let command = format!("run a.bas --headless --monitor --disk {disk}");
        desk.pipe(
            &command,
            "break line 50\nx\nchis +999\nlw a\nrst 2\nrst 2\n",
        )
        .gives(0, &["rst 2\n10 CLOSE 2"]);
        let files = desk
            .pipe(
                &format!("run - --headless --disk {disk} --keys LIST\\n"),
                "10 LOAD\"$\",8",
            )
            .stdout;
        assert!(
            files.contains("\"G\"") && files.contains("\"P\"") && !files.contains("\"F\""),
            "{files}"
        );
    }
}
