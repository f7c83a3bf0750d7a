use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A C function of two lines, the source that the compiler has made of it, and a table.
const DEBUG_FILE: &str = "version\tmajor=2,minor=0
file\tid=0,name=\"a, b.s\",size=1,mtime=0x1,mod=0
file\tid=1,name=\"a.c\",size=1,mtime=0x1,mod=0
file\tid=2,name=\"table.s\",size=1,mtime=0x1,mod=1
line\tid=0,file=1,line=3,type=1,span=0
line\tid=1,file=1,line=5,type=1,span=1
line\tid=2,file=0,line=20,span=0+1
line\tid=3,file=2,line=1,span=2
seg\tid=0,name=\"CODE\",start=0x000840,size=0x0010,type=ro,oname=\"a.prg\"
span\tid=0,seg=0,start=0,size=3
span\tid=1,seg=0,start=3,size=2
span\tid=2,seg=0,start=5,size=4,type=1
sym\tid=0,name=\"L0001\",val=0x840,seg=0,type=lab
sym\tid=1,name=\"_twice\",val=0x840,seg=0,type=lab
sym\tid=2,name=\"pushax\",type=imp";

fn of_labels(text: &str) -> Symbols {
    let mut symbols = Symbols::of(Family::C64);
    symbols.add_linked(labels::parse(text, drop).unwrap());
    symbols
}

#[test]
fn labels_are_read_as_each_assembler_writes_them() {
    let symbols = of_labels(
        "al 00085A ._add_up\nal C:c009 .mark\n\nal c002 .start:_loop\nbreak c000\n\
         AL $c000 start ; the entry\nal 8:0300 .job\nal C:12345 .large",
    );
    let values =
        ["add_up", ".mark", "start:_loop", "start", "job", "large"].map(|name| symbols.value(name));
    assert_eq!(
        values,
        [
            Some(0x85a),
            Some(0xc009),
            Some(0xc002),
            Some(0xc000),
            None,
            None
        ]
    );
    assert_eq!(symbols.describe(0xc004).unwrap(), "start+$4");
    assert_eq!(symbols.functions(), [0x85a].into());
}

#[test]
fn a_programs_names_go_before_the_firmwares() {
    let symbols = of_labels("al C:ffd2 .show\nal C:c000 .plot");
    assert_eq!(symbols.name(0xffd2), Some("show"));
    assert_eq!(
        ["chrout", "plot", "PLOT"].map(|name| symbols.value(name)),
        [0xffd2, 0xc000, 0xfff0].map(Some)
    );
}

#[test]
fn each_machine_has_the_firmwares_names_at_its_own_addresses() {
    let value = |family, name| Symbols::of(family).value(name);
    assert_eq!(
        [Family::C64, Family::Vic20, Family::Pet].map(|family| value(family, "LINPRT")),
        [0xbdcd, 0xddcd, 0xcf83].map(Some)
    );
    assert_eq!(value(Family::Pet, "SETLFS"), None);
    assert_eq!(value(Family::C64, "EXTCOL"), Some(0xd020));
    assert_eq!(value(Family::C64, "SIGVOL"), Some(0xd418));
    for family in [Family::C64, Family::Vic20, Family::Pet] {
        for (name, address) in firmware::names(family) {
            assert_eq!(value(family, name), Some(address), "{name}");
        }
    }
}

#[test]
fn written_labels_are_read_back() {
    let names = of_labels("al c000 .start\nal c002 .start@loop")
        .own_names()
        .to_vec();
    assert_eq!(of_labels(&labels::write(&names)).own_names(), names);
}

#[test]
fn a_debug_file_gives_the_lines_that_were_written_by_hand() {
    let mut symbols = Symbols::default();
    symbols.add_linked(cc65::parse(DEBUG_FILE, |name| name.into()).unwrap());
    let c = Path::new("a.c");
    assert_eq!(
        Vec::from_iter(symbols.lines()),
        [(c, 3, 0x840), (c, 5, 0x843)]
    );
    assert_eq!(
        [0x842, 0x845].map(|address| symbols.line_at(address)),
        [Some((c, 3)), None]
    );
    assert_eq!(
        (symbols.value("a.c:4"), symbols.name(0x840)),
        (Some(0x843), Some("_twice"))
    );
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    for (line, cause) in [
        ("start = $c000", "such as `al C:c000 .start`"),
        ("al C:c0g0 .start", "`C:c0g0` is not an address"),
        ("al X:c000 .start", "`X:c000` is not an address"),
        ("al c000", "an address and a name"),
        ("al c000 .a\u{1b}[2J", "is not a name"),
    ] {
        let (number, message) = labels::parse(&format!("al 0 .zero\n{line}"), drop).unwrap_err();
        assert!(
            number == 2 && message.contains(cause),
            "{line}: {number}: {message}"
        );
    }
    for (right, wrong, line, cause) in [
        ("major=2", "major=3", 1, "only version 2"),
        ("span=0+1", "span=0+7", 7, "no `span` with the id 7"),
        ("start=3", "start=x", 11, "`start` is `x`"),
        ("\"a.c\"", "\"a.c", 3, "never closed"),
        ("line=5,", "", 6, "has no `line`"),
    ] {
        let (number, message) =
            cc65::parse(&DEBUG_FILE.replace(right, wrong), |name| name.into()).unwrap_err();
        assert!(
            number == line && message.contains(cause),
            "{wrong}: {number}: {message}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_read_or_refused_on_one_of_its_lines(
        at in 0..DEBUG_FILE.len(),
        len in 0..4_usize,
        damage in "(0xffffffffffffffff|[\n,=\"+0-9]|.){0,3}",
    ) {
        let text = [&DEBUG_FILE[..at], &damage, &DEBUG_FILE[(at + len).min(DEBUG_FILE.len())..]].concat();
        let labels = format!("al C:c0{damage}0 .a{damage}");
        for (read, text) in [(cc65::parse(&text, |name| name.into()), &text), (labels::parse(&labels, drop), &labels)] {
            match read {
                Ok(map) => Symbols::default().add_linked(map),
                Err((line, _)) => prop_assert!((1..=text.lines().count()).contains(&line)),
            }
        }
    }
}
