use super::{Choice, Context, Placement, ensure_fits, names_a_machine, relocated};
use crate::basic::tokens::Dialect::{self, *};
use crate::listing::{Listing, Options};
use crate::media::Prg;
use crate::model::Model::{self, *};
use crate::program_text::{END_MARK, Header, stored_len};

fn program(line: &str, address: u16, dialect: Dialect) -> Prg {
    let stored = dialect.crunch(line.as_bytes());
    let link = address + stored_len(stored.len()) as u16;
    let bytes = [&Header { link, number: 10 }.before(&stored)[..], &END_MARK].concat();
    Prg { address, bytes }
}

fn hint(line: &str, address: Option<u16>, dialect: Dialect) -> Option<String> {
    let context = Context {
        address,
        dialect,
        headings: &[],
    };
    let prg = program(line, address.unwrap_or(C64.program_start()), dialect);
    let notice = Placement::of(&prg, context).notice(Choice::Assumed)?;
    notice.split(';').next().map(str::to_owned)
}

/// The machine for a text, and why.
fn auto(text: &str) -> (Model, String) {
    let options = Options {
        machine: Choice::Auto,
        ..Options::default()
    };
    let listing = Listing::read(text.as_bytes(), "", &options).unwrap();
    (
        listing.model().unwrap_or_default(),
        listing.notices().join("\n"),
    )
}

#[track_caller]
fn assert_placed(cases: &[(&str, Model, &str)]) {
    for &(text, model, reason) in cases {
        let (found, notice) = auto(text);
        assert!(
            found == model && notice.contains(reason),
            "{text}: {found}, {notice}"
        );
    }
}

fn with_code(line: &str, address: u16, code: &[u8]) -> Model {
    let mut prg = program(line, address, V2);
    prg.bytes.extend(code);
    Placement::of_bytes(&prg, true).model()
}

fn remarks(bytes: usize) -> String {
    let line = |number| format!("{number} REM {}\n", "X".repeat(43));
    (100..).take(bytes / 50).map(line).collect()
}

#[test]
#[rustfmt::skip]
fn the_machine_is_named_with_the_reasons() {
    for (line, start, dialect, ending) in [
        ("POKE 36879,8:POKE 36878,15:POKE 7680,81", None, V2, "VIC-20: it uses POKE 36879 and POKE 7680"),
        ("IF A THEN V=36878", Some(0x0801), V2, "VIC-20: it uses the address 36878"),
        ("POKE 7700,1", Some(0x1001), V2, "VIC-20: it uses POKE 7700 and the load address $1001"),
        ("S=32768:K=PEEK(151)", None, V2, "PET: it uses the address 32768 and PEEK(151)"),
        ("SYS(64790)", None, V2, "PET: it uses SYS 64790"),
        ("DOPEN#1,\"A\"", None, V4, "PET: it uses DOPEN"),
        ("POKE 65305,0", None, V2, "Plus/4 or C16: it uses POKE 65305"),
        ("SCNCLR:POKE 65305,0", None, V7, "Plus/4 or C16: it uses SCNCLR"),
        ("SCNCLR:DO:LOOP", None, V7, "C128 or Plus/4: it uses SCNCLR and DO"),
        ("SCNCLR:FAST:POKE 53280,0", None, V7, "C128: it uses FAST and SCNCLR"),
        ("PRINT 1", Some(0x1c01), V7, "C128: it uses the load address $1C01"),
    ] {
        let expected = format!("this seems meant for a {ending}");
        assert_eq!(hint(line, start, dialect), Some(expected));
    }
}

#[test]
fn programs_that_may_be_for_the_c64_get_no_hint() {
    for line in [
        "IF V THEN POKE 36879,8:POKE 53280,0",
        "V=36878:IF C THEN V=54296",
        "POKE 32768,1:SYS 36876:SYS 59410",
        "A=8000:B=38500:C=151:D=158:E=99999999999",
        "IF A=36879 THEN PRINT \"POKE 36879\":REM POKE 36879",
    ] {
        assert_eq!(hint(line, Some(0x1001), V2), None, "{line}");
    }
}

#[test]
fn c64_machine_code() {
    let vic20s = [0x8d, 0x0f, 0x90, 0x8d, 0x05, 0x90, 0x60];
    assert_eq!(with_code("SYS2061", 0x0801, &vic20s), C64);
    assert_eq!(
        with_code("SYS4109", 0x1001, &[0x8d, 0x20, 0xd0, 0x60]),
        Vic20
    );
}

#[test]
fn code_with_no_basic_needs_two_registers_outside_itself() {
    let model = |address, bytes: &[u8]| {
        Placement::of_bytes(
            &Prg {
                address,
                bytes: bytes.into(),
            },
            true,
        )
    };
    let vic20s = [0x8d, 0x0f, 0x90, 0x8d, 0x05, 0x90, 0x60];
    assert_eq!(model(0x1800, &vic20s).model(), Vic20);
    assert_eq!(model(0x1800, &vic20s[3..]).model(), C64);
    assert_eq!(
        model(0x9000, &vic20s.repeat(3)).notice(Choice::Assumed),
        None
    );
}

#[test]
fn super_expander() {
    assert_placed(&[
        (
            "10 GRAPHIC 2:COLOR 1,1,0,0\n20 CIRCLE 2,511,511,80,90",
            Vic20,
            "Super Expander",
        ),
        ("10 J=RJOY(0)", Vic20, "Super Expander"),
        ("10 GRAPHIC 1:COLOR 1,2,3\n20 SCNCLR", C64, "C128 or Plus/4"),
    ]);
}

#[test]
fn later_keywords() {
    assert_placed(&[
        ("10 DOPEN#1,\"A\"\n20 DCLOSE#1", Pet4032, "DOPEN and DCLOSE"),
        (
            "10 FAST:BANK 15",
            C64,
            "meant for a C128: it uses FAST and BANK; a c64 has to do",
        ),
        (
            "10 REM FOR THE C16\n20 SCNCLR:VOL 8",
            C64,
            "meant for a Plus/4 or C16",
        ),
    ]);
}

#[test]
fn c64_hardware() {
    assert_placed(&[
        ("10 POKE 36879,8:V=53248:POKE V+32,0", C64, "POKE 53280"),
        ("10 REM VIC VERSION\n20 POKE 49152,0", C64, "POKE 49152"),
        (";==1001==\n10 POKE 55296,1", C64, "POKE 55296"),
    ]);
}

#[test]
fn telling_addresses() {
    assert_placed(&[
        (
            "10 GOSUB 30:POKE V+15,8\n20 END\n30 V=9*4096:RETURN",
            Vic20,
            "POKE 36879",
        ),
        (
            "10 SYS 828\n20 DATA 169,8,141\n30 DATA 15,144,96",
            Vic20,
            "$900F in machine code",
        ),
        (
            "10 READ A\n20 DATA 169,8,141,15,144,96",
            C64,
            "nothing points",
        ),
        (
            "10 POKE 56,28:FOR I=7168 TO 7175:POKE I,0:NEXT",
            Vic20,
            "POKE 7168 and POKE 56",
        ),
        ("10 POKE 59468,14", Pet4032, "POKE 59468"),
        ("10 A=7680:B=7168:PRINT A-B", C64, "nothing points"),
        ("10 POKE 59468,14:POKE 1024+X,81", C64, "nothing points"),
        (";==0801==\n10 POKE 32768,0:POKE 158,0", C64, "$0801"),
        (";==1201==\n10 PRINT", Vic20Plus8k, "$1201"),
    ]);
}

#[test]
fn a_program_for_two_machines_gets_no_hint_on_either() {
    let notices = |model| {
        let options = Options {
            machine: Choice::Named(model),
            ..Options::default()
        };
        let text = b"10 IF V THEN POKE 36879,8:POKE 7680,1\n20 IF P THEN POKE 59468,12";
        Listing::read(text, "", &options).unwrap().notices().len()
    };
    assert_eq!([Vic20, Pet4032, C64].map(notices), [0, 0, 1]);
}

#[test]
fn heading() {
    assert_placed(&[
        (
            "Program 2: VIC Version\n\n10 PRINT\n20 END",
            Vic20,
            "headed `Program 2: VIC Version`",
        ),
        (
            "# Sums For The PET\n\nIt is short, and it adds.\n\n10 PRINT\n20 END",
            Pet4032,
            "headed",
        ),
        ("10 REM FOR THE VIC-20 AND THE 64\n20 END", C64, "headed"),
        (
            "10 REM PET SHOP BY VIC SMITH\n20 END",
            C64,
            "nothing points",
        ),
    ]);
    for text in [
        "The VIC-II Chip",
        "My Pet Project",
        "64 Squares",
        "FOR 64 SQUARES",
        "VIC CHIP DEMO",
    ] {
        assert!(!names_a_machine(text), "{text}");
    }
}

#[test]
fn load_address() {
    assert_placed(&[
        (";==1001==\n10 PRINT", Vic20, "$1001"),
        (";==0401==\n10 PRINT", Pet4032, "$0401"),
    ]);
    let mut saved_with_its_zero = program("PRINT", 0x0401, V2);
    saved_with_its_zero.address -= 1;
    saved_with_its_zero.bytes.insert(0, 0);
    assert_eq!(
        Placement::of_bytes(&saved_with_its_zero, true).model(),
        Pet4032
    );
}

#[test]
fn only_a_screen() {
    assert_placed(&[
        ("10 POKE 32768+X,81", Pet4032, "POKE 32768"),
        ("10 POKE 7900,81", Vic20, "POKE 7900"),
        (
            "10 FOR I=7168+C*8 TO 7175+C*8:READ B:POKE I,B:NEXT",
            Vic20,
            "POKE 7168",
        ),
        (
            "10 FOR I=8000 TO 15999:POKE I,0:NEXT",
            C64,
            "nothing points",
        ),
        (
            "10 FOR I=32768 TO 32770:READ A:POKE I,A:NEXT:SYS 32768",
            C64,
            "nothing points",
        ),
    ]);
}

#[test]
fn room_for_the_file() {
    for (bytes, model) in [
        (3000, Vic20),
        (4000, Vic20Plus3k),
        (9000, Vic20Plus8k),
        (25000, Vic20Plus24k),
        (30000, C64),
    ] {
        assert_eq!(
            auto(&format!("10 POKE 36879,8\n{}", remarks(bytes))).0,
            model
        );
    }
}

#[test]
fn code_stays_in_place() {
    assert_eq!(with_code("DIM A(900):SYS4120", 0x1001, &[0x60; 9]), Vic20);
    assert_eq!(
        with_code("SYS1037", 0x0401, &[0x8d, 0x0f, 0x90, 0x60]),
        Vic20Plus3k
    );
}

#[test]
fn screen_stays_in_place() {
    assert_placed(&[
        ("10 DIM A(2000):POKE 7680,1:POKE 38400,2", Vic20, ""),
        ("10 DIM A(2000):POKE 36869,255", Vic20, ""),
        (
            "10 DIM A(2000):POKE 36869,240:S=PEEK(648)",
            Vic20Plus8k,
            "needs about",
        ),
        (
            "10 POKE 36879,8:POKE 4096,1:POKE 37888,2",
            Vic20Plus8k,
            "screen at 4096",
        ),
    ]);
}

#[test]
fn room_for_the_variables() {
    assert_placed(&[
        ("10 POKE 36879,8:DIM A%(1500)", Vic20, ""),
        (
            "10 POKE 36879,8:N=30:DIM A(N,N)",
            Vic20Plus3k,
            "needs about 48",
        ),
        (
            "10 POKE 36879,8:POKE 56,20:CLR:DIM A(300)",
            Vic20Plus3k,
            "needs about",
        ),
    ]);
}

#[test]
fn ram_where_it_pokes() {
    assert_placed(&[
        ("10 POKE 36879,8:POKE 20000,1", Vic20Plus16k, "RAM at 20000"),
        ("10 POKE 36879,8:SYS 2000", Vic20Plus3k, "RAM at 2000"),
        ("10 POKE 36879,8:INPUT P:POKE P+30720,1", Vic20, ""),
    ]);
}

#[test]
fn as_when_it_was_saved() {
    assert_placed(&[(";==0401==\n10 POKE 36879,8", Vic20Plus3k, "saved with more")]);
}

#[test]
fn as_the_heading_says() {
    assert_placed(&[(
        "10 REM VIC-20 WITH 16K\n20 END",
        Vic20Plus16k,
        "asks for 16K",
    )]);
}

#[test]
fn a_pet_gets_eighty_columns_if_it_shows_them() {
    assert_placed(&[
        ("10 POKE 34000,81", Pet8032, "80 columns"),
        ("10 POKE 32768+80*Y+X,81", Pet8032, "80 columns"),
        ("10 POKE 32768+Y*40+X,80*C", Pet4032, ""),
        ("10 REM CBM 8032\n20 END", Pet8032, "80 columns"),
    ]);
}

#[test]
fn basic_moves_to_its_machine_and_what_cannot_is_refused() {
    assert_eq!(
        relocated(&program("PRINT", 0x0801, V2), Vic20),
        program("PRINT", 0x1001, V2)
    );
    let code = |address| Prg {
        address,
        bytes: vec![0x60],
    };
    assert_eq!(ensure_fits(&code(0x1800), Vic20), Ok(()));
    for (address, ending) in [(0x4000, "it fits a vic20+16k"), (0xc000, "it fits a c64")] {
        let misfit = ensure_fits(&code(address), Vic20).unwrap_err().to_string();
        assert!(misfit.ends_with(ending), "{misfit}");
    }
}

#[test]
fn no_bytes_upset_the_judge() {
    let mut seed = 1_u32;
    let mut next = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize
    };
    let alphabet = b"\0\0(),.:019AE$\x81\x83\x86\x8f\x97\x9e\xa4\xaa\xab\xac\xad\xae\xb2\xc2\xcd";
    for _ in 0..3000 {
        let address = [0, 0x0400, 0x0401, 0x0801, 0x1001, 0x1c01, 0xff00, 0xffff][next() % 8];
        let bytes = (0..next() % 200)
            .map(|_| alphabet[next() % alphabet.len()])
            .collect();
        let prg = Prg { address, bytes };
        assert_eq!(
            ensure_fits(&prg, Placement::of_bytes(&prg, true).model()),
            Ok(())
        );
    }
}
