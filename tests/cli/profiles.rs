//! The tree of calls, and flame graphs.

use crate::Desk;

const SOURCE: &str = "* = $c000\nstart jsr twice\n jsr once\n rts\ntwice jsr once\n jsr once\n lda #42\n jmp $ffd2\nonce nop\n rts";

/// The folded stacks, and the JSON of the same run.
fn stacks(name: &str, text: &str) -> (Vec<(String, u64)>, serde_json::Value) {
    let desk = Desk::with(&[(name, text)]);
    let json = desk
        .run(&format!(
            "run {name} --headless --profile --print json --flamegraph f"
        ))
        .json();
    let row = |row: &str| {
        row.rsplit_once(' ')
            .map(|(path, cycles)| (path.into(), cycles.parse().unwrap()))
            .unwrap()
    };
    (
        String::from_utf8(desk.read("f"))
            .unwrap()
            .lines()
            .map(row)
            .collect(),
        json,
    )
}

#[test]
fn a_routine_is_counted_under_each_of_its_callers() {
    let (stacks, json) = stacks("a.s", SOURCE);
    let own = |path: &str| {
        stacks
            .iter()
            .find(|(own, _)| own == path)
            .map(|&(_, cycles)| cycles)
    };
    assert_eq!(
        ["start", "start;once", "start;twice", "start;twice;once"].map(own),
        [18, 8, 17, 16].map(Some)
    );
    assert!(own("start;twice;CHROUT") > Some(50));
    assert_eq!(
        json["cycles"],
        stacks.iter().map(|(_, cycles)| cycles).sum::<u64>()
    );
    let twice = &json["profile"]["calls"][1];
    assert_eq!(
        (&twice["name"], &twice["depth"], &twice["own_cycles"]),
        (&"twice".into(), &1.into(), &17.into())
    );
    assert_eq!(
        twice["cycles"],
        17 + 16 + own("start;twice;CHROUT").unwrap()
    );
}

#[test]
fn a_line_is_counted_under_the_gosubs_that_have_led_to_it() {
    let (stacks, json) = stacks(
        "a.bas",
        "10 FOR I=1 TO 9:GOSUB 30:NEXT\n20 GOSUB 40:END\n30 FOR J=1 TO 2:GOSUB 40:NEXT:RETURN\n40 RETURN",
    );
    let mut paths: Vec<_> = stacks
        .iter()
        .map(|(path, _)| path.replace("line_", ""))
        .collect();
    paths.sort();
    assert_eq!(
        paths,
        ["(firmware)", "10", "10;30", "10;30;40", "20", "20;40"]
    );
    assert_eq!(
        json["cycles"],
        stacks.iter().map(|(_, cycles)| cycles).sum::<u64>()
    );
}

#[test]
fn the_tables_have_names() {
    let desk = Desk::with(&[("a.s", SOURCE)]);
    desk.run("run a.s --headless --profile")
        .gives(0, &["3  once\n", "      CHROUT\n"]);
    assert!(
        !desk
            .run("run a.s --headless --flamegraph f")
            .stdout
            .contains("cycles")
    );
}
