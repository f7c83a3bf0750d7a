//! Ten times the lines, variables, live strings or run length, and programs that change their own
//! text. In `scaling` the elements are turns of the main loop, so the rates should stay flat.

use criterion::Criterion;

use crate::programs::Run;

const TURNS: u64 = 50_000;

/// A subroutine is called from beyond `count` other lines.
fn lines(count: u64) -> String {
    let filler: String = (1..=count)
        .map(|number| format!("{number} REM\n"))
        .collect();
    format!(
        "0 GOTO 9001\n{filler}9000 T=T+1:RETURN\n9001 FOR I=1 TO {TURNS}:GOSUB 9000:NEXT:PRINT T"
    )
}

/// The loop's variables are made after `count` others.
fn variables(count: u64) -> String {
    let name = |index: u64| {
        let (letter, digit) = (char::from(b'A' + (index / 30 % 26) as u8), index % 10);
        format!(
            "{letter}{digit}{}",
            ["", "%", "$"][(index / 10 % 3) as usize]
        )
    };
    let others: String = (0..count)
        .map(|index| format!("{index} DIM {}\n", name(index)))
        .collect();
    format!("{others}9000 FOR I=1 TO {TURNS}:T=T+1:NEXT:PRINT T")
}

/// `count` strings stay alive while garbage is made and collected.
fn strings(count: u64) -> String {
    format!(
        "10 DIM A$({count}):FOR I=1 TO {count}:A$(I)=STR$(I):NEXT\n\
         20 FOR I=1 TO {TURNS}:B$=\"GAR\"+\"BAGE\":T=T+1:NEXT:PRINT T"
    )
}

const POKES_ITS_CODE: &str = "\
    10 P=PEEK(61)+256*PEEK(62):FOR I=1 TO 5000:POKE P+62,48+(I AND 1)\n\
    20 T=T+0:NEXT:PRINT T";
const KEEPS_DATA_IN_ITS_TEXT: &str = "\
    10 REM XXXXXXXXXXXXXXXX\n\
    20 FOR I=1 TO 5000:POKE 2055+(I AND 15),65+(I AND 1):T=T+PEEK(2055+(I AND 15))-65:NEXT:PRINT T";

pub fn benchmarks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scaling");
    let mut measure = |name: String, listing: String, turns: u64| {
        Run::new(&listing, &format!(" {turns}\n")).measure(&mut group, &name, |_| turns);
    };
    for factor in [1, 10] {
        let turns = TURNS * factor;
        measure(
            format!("lines/{}", 300 * factor),
            lines(300 * factor),
            TURNS,
        );
        measure(
            format!("variables/{}", 70 * factor),
            variables(70 * factor),
            TURNS,
        );
        measure(
            format!("strings/{}", 200 * factor),
            strings(200 * factor),
            TURNS,
        );
        measure(
            format!("turns/{turns}"),
            format!("10 FOR I=1 TO {turns}:T=T+1:NEXT:PRINT T"),
            turns,
        );
    }
    group.finish();

    let mut group = criterion.benchmark_group("self-changing");
    for (name, listing) in [("code", POKES_ITS_CODE), ("data", KEEPS_DATA_IN_ITS_TEXT)] {
        Run::new(listing, " 2500\n").measure(&mut group, name, |cycles| cycles);
    }
}
