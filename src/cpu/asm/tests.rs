use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::cpu::Instruction;

fn bytes(source: &str) -> Vec<u8> {
    assemble(&format!("* = $1000\n{source}"))
        .unwrap()
        .flatten()
        .unwrap()
        .bytes
}

#[test]
fn every_opcode_survives_disassembly_and_assembly() {
    let mut same_opcode = 0;
    for opcode in 0..=255 {
        for operand in [[0x34, 0x12], [0xFB, 0x00]] {
            let memory = [opcode, operand[0], operand[1]];
            let first = Instruction::decode(0, |address| memory[usize::from(address)]);
            let again = assemble_line(&first.to_string(), 0, &|_| None).unwrap();
            let second = Instruction::decode(0, |address| again[usize::from(address)]);
            assert_eq!(second.to_string(), first.to_string());
            assert_eq!(again[1..], first.bytes()[1..]);
            same_opcode += usize::from(again[0] == opcode);
        }
    }
    // The rest are duplicates: 22 NOPs, 11 JAMs, an ANC and an SBC.
    assert_eq!(same_opcode, 2 * (256 - 35));
}

#[test]
fn the_documented_opcode_is_preferred() {
    assert_eq!(
        bytes("nop\nSBC #1\njam\nisb 2"),
        [0xEA, 0xE9, 1, 0x02, 0xE7, 2]
    );
}

#[test]
fn addressing_modes() {
    for (line, expected) in [
        ("asl", &[0x0A][..]),
        ("ROR A", &[0x6A]),
        ("lda $fb", &[0xA5, 0xFB]),
        ("lda $00fb", &[0xAD, 0xFB, 0]),
        ("lda $0000+2", &[0xAD, 2, 0]),
        ("lda $fb , Y", &[0xB9, 0xFB, 0]),
        ("ldx $fb,y", &[0xB6, 0xFB]),
        ("lda ( $fb ),y", &[0xB1, 0xFB]),
        ("lda ($fb,X)", &[0xA1, 0xFB]),
        ("lda (1+2)*3,x", &[0xB5, 9]),
        ("jmp ($0314)", &[0x6C, 0x14, 0x03]),
        ("jmp 2", &[0x4C, 2, 0]),
        ("bne *", &[0xD0, 0xFE]),
        ("asl area\narea = 3", &[0x06, 3]),
    ] {
        assert_eq!(bytes(line), expected, "{line}");
    }
}

#[test]
fn expressions() {
    for (expression, expected) in [
        ("1+2*3", 7),
        ("[1+2]*3", 9),
        ("10-3-2", 5),
        ("%101 | 0x10", 21),
        ("17 % 5 + 17/5", 5),
        ("1<<4>>1", 8),
        ("$ff ^ $0f & 3", 0xFC),
        ("-1", 0xFF),
        ("~$80", 0x7F),
        (">$12ff+1", 0x13),
        ("<$1234 | $80", 0xB4),
        (">*", 0x10),
        ("'a'+1", 66),
        ("';'", 59),
        ("\"£\"", 92),
    ] {
        assert_eq!(
            bytes(&format!("lda #{expression}")),
            [0xA9, expected],
            "{expression}"
        );
    }
}

#[test]
fn data() {
    assert_eq!(bytes(".byte 1, \"Hi\", 'a'|128, -1"), [1, 72, 73, 193, 255]);
    assert_eq!(bytes(".text \"a\"\"b\""), *b"A\"B");
    assert_eq!(bytes(".screen \"@a1\", 65"), [0, 1, 49, 65]);
    assert_eq!(bytes(".shift \"end\", \"+\""), *b"EN\xC4\xAB");
    assert_eq!(bytes("!word $1234, *"), [0x34, 0x12, 0x02, 0x10]);
    assert_eq!(
        bytes(".fill 2\n.FILL 1, 7\n.align 4, 9\n.align 4"),
        [0, 0, 7, 9]
    );
}

#[test]
fn labels_of_all_kinds() {
    let source = "
first   ldx #0 : inx
@loop:  bne @loop
second
  third: bne @loop
@loop
-       bne +
-       bne -
+       bne +
+       rts
size equ * - first";
    assert_eq!(
        bytes(source),
        [
            0xA2, 0, 0xE8, 0xD0, 0xFE, 0xD0, 0, 0xD0, 2, 0xD0, 0xFE, 0xD0, 0, 0x60
        ]
    );
    let assembly = assemble(&format!(".org 256{source}")).unwrap();
    assert_eq!(assembly.symbols.len(), 4);
    assert_eq!(
        ["third", "size"].map(|name| assembly.symbol(name)),
        [Some(261), Some(14)]
    );
}

#[test]
fn the_manual_s_example_assembles() {
    let manual = include_str!("../../../docs/assembler.md");
    let example = manual
        .split("```")
        .find_map(|part| part.strip_prefix("asm"));
    let code = assemble(example.unwrap()).unwrap().flatten().unwrap();
    assert_eq!(code.address, 0xC000);
    assert!(code.bytes.ends_with(b"\x60HELLO, WORLD\r\0"));
}

#[test]
fn forward_references_get_the_shortest_form() {
    let source = "lda low\nlda high\nhigh rts\nlow = lower + 1\nlower = 1";
    assert_eq!(bytes(source), [0xA5, 2, 0xAD, 0x05, 0x10, 0x60]);
}

#[test]
fn the_origin_may_move_anywhere() {
    let assembly = assemble("* = $ffff\n.byte 1\n* = $fffc\n.byte 2\n* = $10").unwrap();
    assert_eq!(assembly.segments.len(), 2);
    assert_eq!(
        assembly.flatten(),
        Some(Segment {
            address: 0xFFFC,
            bytes: vec![2, 0, 0, 1]
        })
    );
}

#[test]
fn line_ends_and_byte_order_marks_make_no_difference() {
    let clean = "* = 2 ; start\nloop\n\tjmp loop\n";
    for saved in [
        format!("\u{FEFF}{}\x1A", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r").replace(' ', "\u{A0}"),
    ] {
        assert_eq!(assemble(&saved), assemble(clean));
        assert_eq!(assemble(&saved.replace("jmp", "jnp")).unwrap_err().line, 3);
    }
}

#[test]
fn errors_give_line_column_and_cause() {
    for (source, expected) in [
        (" lad #1", "2:2: `lad` is not an instruction"),
        ("loop lad #1", "2:6: `lad` is not an instruction"),
        (
            " rst",
            "2:2: `rst` is not an instruction; an indented label needs a colon",
        ),
        (".bite 1", "2:1: `.bite` is not a directive"),
        ("lda", "2:4: `lda` needs an operand"),
        ("inx 1", "2:5: `inx` takes no operand"),
        ("sta #1", "2:5: `sta` does not have this addressing mode"),
        ("lda 1,z", "2:7: expected `x` or `y`, found 'z'"),
        (
            "lda 1 \x1B",
            "2:7: expected the end of the line, found '\\u{1b}'",
        ),
        ("lda #256", "2:6: 256 ($100) does not fit in a byte"),
        (
            "lda ($100),y",
            "2:6: 256 ($100) does not fit in the zero page",
        ),
        (
            "lda $fg",
            "2:5: this is not a hexadecimal number of up to 32 bits",
        ),
        (
            "bne *+130",
            "2:5: a branch reaches -128 to 127 bytes, not 128",
        ),
        (
            "Loop jmp loop",
            "2:10: `loop` is not defined, but `Loop` is",
        ),
        (
            "a:\n@x:\nb: jmp @x",
            "4:8: `@x` is not defined within reach of this line",
        ),
        ("x = 1\nx:", "3:1: `x` is already defined"),
        (
            ".byte 1/0",
            "2:7: division by zero, or a result beyond 64 bits",
        ),
        (".text \"£é\"", "2:9: PETSCII has no 'é'"),
        (".text \"a", "2:7: this quotation mark is never closed"),
        (".fill -1", "2:7: -1 is not a possible size"),
        (".fill $f001", "2:1: this runs past $FFFF"),
        (
            "nop\n* = $fff\n.word 0",
            "4:7: this overlaps earlier bytes at $1000",
        ),
        (
            ".fill 1-(end&1)\nend:",
            "3:1: this value is still changing after 50 passes",
        ),
    ] {
        let error = assemble(&format!("* = $1000\n{source}")).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn hopeless_sources_are_refused() {
    let message = |source: &str| assemble(source).unwrap_err().message;
    assert!(message("nop").contains("no address yet"));
    assert!(message("a = b\nb = a").contains("depends on itself"));
    assert!(message(&format!("a = {}", "(".repeat(100_000))).contains("nested too deeply"));
    assert!(message(&" ".repeat(SOURCE_LIMIT + 1)).contains("larger than 4 MB"));
    assert!(assemble_line("* = 5", 0, &|_| None).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6510),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_bytes_or_an_error_within_it(
        text in r#"(lda |bne |\.fill |\.align |\.byte |\* ?= ?|\$ffffffff|<<|x|a|[-+*/%<>~(),:;#@'"é\n 019]){0,12}"#
    ) {
        match assemble(&format!("* = $fffa\n{text}")) {
            Ok(assembly) => for Segment { address, bytes } in assembly.segments {
                prop_assert!(usize::from(address) + bytes.len() <= 0x1_0000);
            },
            Err(error) => prop_assert!(error.line <= 2 + text.matches('\n').count()),
        }
    }
}

#[test]
fn a_macro_has_its_own_local_labels_and_takes_the_callers() {
    let source = ".macro wait turns, then\n ldx #turns\n- dex\n bne -\n beq +\n+ jmp then\n.endmacro\n\
        top bcc +\n@again wait 2, @again\n wait 3+1, +\n+ rts";
    let plain = "bcc @c\n@a ldx #2\n dex\n bne *-1\n beq *+2\n jmp @a\n ldx #4\n dex\n bne *-1\n beq *+2\n jmp @c\n@c rts";
    assert_eq!(bytes(source), bytes(plain));
}

#[test]
fn a_macro_takes_text_and_calls_others() {
    let source = ".macro put it\n .screen it\n.endm\n.macro twice it\n put it : put it\n.endm\n\
        .macro load it\n lda #it+1\n.endm\n twice \"ab\"\n twice \"c\"\n twice 9\n load \"a\"";
    assert_eq!(bytes(source), [1, 2, 1, 2, 3, 3, 9, 9, 0xA9, b'B']);
}

#[test]
fn a_mistake_in_a_macro_names_the_call_too() {
    for (source, message) in [
        (
            ".macro m v\n lda #v\n.endm\n m 1\n m 300",
            "3:7: 300 ($12C) does not fit in a byte, in the macro called at 6",
        ),
        (".macro m v\n.endm\n m", "4:2: `m` takes 1 argument"),
        (".macro m\n.endm\n m 1", "4:2: `m` takes 0 arguments"),
        (
            ".macro m\nsame nop\n.endm\n m\n m",
            "3:1: `same` is already defined, in the macro called at 6",
        ),
        (".macro m\n nop", "2:1: this macro has no `.endmacro`"),
        (".macro lda\n.endm", "2:1: `lda` is already defined"),
        (
            ".macro m\n m\n.endm\n m",
            "3:2: macros and included files nest more than 32 deep, in the macro called at 5",
        ),
        (
            ".include \"a.s\"",
            "2:10: this source has no folder to include files from",
        ),
    ] {
        assert_eq!(
            assemble(&format!("* = $1000\n{source}"))
                .unwrap_err()
                .to_string(),
            message
        );
    }
}

#[test]
fn macros_that_multiply_are_refused() {
    let doubling =
        (1..30).map(|level| format!(".macro m{level}\n m{0} : m{0}\n.endm\n", level - 1));
    let source = format!(".macro m0\n.endm\n{} m29", doubling.collect::<String>());
    assert!(
        assemble(&source)
            .unwrap_err()
            .message
            .contains("more than 4 MB")
    );
}

#[test]
fn the_map_has_the_names_and_the_line_of_each_instruction() {
    struct Library;
    impl Files for Library {
        fn text(&self, _: &Path) -> Result<String, String> {
            Ok(".macro two\n@in nop\n nop\n.endm\r\nhelper rts".into())
        }
        fn bytes(&self, _: &Path) -> Result<Vec<u8>, String> {
            Err("there is none".into())
        }
    }
    let source = "* = $1000\nN = 2\ncell = 2\n.include \"lib.s\"\nmain two\n@on lda cell+1\n ldx #N\n .byte 0";
    let (_, map) = assemble_file(source, Path::new("src/main.s"), &Library).unwrap();
    assert_eq!(map.files, [Path::new("src/main.s"), Path::new("src/lib.s")]);
    let names = map.names.iter().map(|name| (name.text.as_str(), name.role));
    let roles = [
        ("N", Role::Number),
        ("cell", Role::Address),
        ("helper", Role::Label),
        ("main", Role::Label),
        ("main@on", Role::Local),
    ];
    assert_eq!(Vec::from_iter(names), roles);
    let lines = map
        .lines
        .iter()
        .map(|line| (line.file, line.number, line.addresses.start() - 0x1000));
    assert_eq!(
        Vec::from_iter(lines),
        [(1, 5, 0), (0, 5, 1), (0, 5, 2), (0, 6, 3), (0, 7, 5)]
    );
}
