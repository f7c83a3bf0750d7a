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
            let again = assemble_line(&first.to_string(), 0).unwrap();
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
    assert!(assemble_line("* = 5", 0).is_err());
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
