//! Whether a stored line is BASIC, found without running it.

mod detect;
mod frame;
mod grammar;
mod parser;

use std::ops::Range;

pub use frame::Fault;
pub use parser::{END_OF_LINE, Lexeme, Parser};

use crate::basic::tokens::{Dialect, token};

/// How many characters of a name count.
const SIGNIFICANT: usize = 2;

impl Dialect {
    /// Where BASIC would first stumble in a line, and over what.
    pub fn first_fault(self, stored: &[u8]) -> Option<(usize, Fault)> {
        let mut parser = Parser::new(self);
        let mut bytes = stored.iter().copied().chain([END_OF_LINE]).enumerate();
        bytes.find_map(|(at, byte)| Some((at, parser.feed(byte).err()?)))
    }

    /// Each byte of a line with what it is part of.
    pub fn lexemes(self, stored: &[u8]) -> impl Iterator<Item = (u8, Lexeme)> {
        let mut parser = Parser::new(self);
        stored.iter().map(move |&byte| {
            parser.feed_leniently(byte);
            (byte, parser.lexeme())
        })
    }

    /// Whether a statement can start with this byte's keyword.
    pub fn starts_statement(self, byte: u8) -> bool {
        grammar::Rule::of_statement(byte, self).is_some()
    }

    /// The line numbers that a line jumps to, and where each stands.
    pub fn targets(self, stored: &[u8]) -> Vec<(u32, Range<usize>)> {
        let mut parser = Parser::new(self);
        let mut targets: Vec<(u32, Range<usize>)> = Vec::new();
        for (at, &byte) in stored.iter().enumerate() {
            let goes_on = parser.is_in_target();
            parser.feed_leniently(byte);
            if parser.is_in_target() && byte.is_ascii_digit() {
                let digit = u32::from(byte - b'0');
                match targets.last_mut().filter(|_| goes_on) {
                    Some((number, span)) => {
                        (*number, span.end) =
                            (number.saturating_mul(10).saturating_add(digit), at + 1)
                    }
                    None => targets.push((digit, at..at + 1)),
                }
            }
        }
        targets
    }
}

/// [`Dialect::first_fault`] in V2.
pub fn first_fault(stored: &[u8]) -> Option<(usize, Fault)> {
    Dialect::V2.first_fault(stored)
}

/// [`Dialect::lexemes`] in V2.
pub fn lexemes(stored: &[u8]) -> impl Iterator<Item = (u8, Lexeme)> {
    Dialect::V2.lexemes(stored)
}

/// What the end of a line lies in, in V2.
pub fn last_lexeme(stored: &[u8]) -> Lexeme {
    let last = lexemes(stored).last();
    last.map_or(Lexeme::Other, |(_, lexeme)| lexeme)
}

/// [`Dialect::starts_statement`] in V2.
pub fn starts_statement(byte: u8) -> bool {
    Dialect::V2.starts_statement(byte)
}

/// [`Dialect::targets`] in V2.
pub fn targets(stored: &[u8]) -> Vec<(u32, Range<usize>)> {
    Dialect::V2.targets(stored)
}

/// A line without its spaces, remarks and data. Of a string only the closing quote is left.
pub fn code(dialect: Dialect, stored: &[u8]) -> Vec<u8> {
    dialect
        .lexemes(stored)
        .filter(|&(byte, lexeme)| lexeme.is_code() && byte != b' ')
        .map(|(byte, _)| byte)
        .collect()
}

/// The statements in a line's [`code`]. A condition counts as one.
pub fn statements(dialect: Dialect, code: &[u8]) -> impl Iterator<Item = &[u8]> {
    code.split(move |&byte| match byte {
        b':' | token::THEN => true,
        token::ELSE => dialect.is_structured(),
        _ => false,
    })
}

/// The keywords of a stored line that V2 lacks.
pub fn added_keywords(dialect: Dialect, stored: &[u8]) -> Vec<&'static str> {
    let code = code(dialect, stored);
    (0..code.len())
        .filter_map(|at| Some(dialect.added_keyword_at(&code[at..])?.0))
        .collect()
}

/// One end of a loop, with the significant letters of its variable; a bare `NEXT` has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopEnd {
    For(String),
    Next(String),
}

/// The `FOR`s and `NEXT`s of a line, in order.
pub fn loop_ends(stored: &[u8]) -> Vec<LoopEnd> {
    if !stored.contains(&token::FOR) && !stored.contains(&token::NEXT) {
        return Vec::new();
    }
    // Loops are alike in all dialects, and this one knows `ELSE`.
    let code = code(Dialect::V7, stored);
    let name = |text: &[u8]| {
        text.iter()
            .take_while(|byte| byte.is_ascii_alphanumeric())
            .take(SIGNIFICANT)
            .map(|&byte| char::from(byte))
            .collect()
    };
    let mut ends = Vec::new();
    for statement in statements(Dialect::V7, &code) {
        match statement {
            [token::FOR, rest @ ..] => ends.push(LoopEnd::For(name(rest))),
            [token::NEXT, rest @ ..] => ends.extend(
                rest.split(|&byte| byte == b',')
                    .map(name)
                    .map(LoopEnd::Next),
            ),
            _ => {}
        }
    }
    ends
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::tokens::crunch;

    fn fault(line: &str) -> Option<Fault> {
        first_fault(&crunch(line.as_bytes())).map(|(_, fault)| fault)
    }

    #[test]
    fn basic_is_accepted() {
        let lines = [
            "FORI=1TO9STEP-.5E+1:NEXTI,J:NEXT",
            "IF A$<>\"\" AND NOT B$>=C$+D$ THEN IF X GOTO 10",
            "PRINT TAB(3)A$\"X\"B;,SPC(2)-1\"OPEN",
            "A$(1,N%)=MID$(B$,2)+LEFT$((C$),FN A(1))+CHR$(-(A$=B$))",
            "INPUT \"A\";B,C$:GET#1,A$:INPUT#1,A:PRINT#1:CMD 4,\"A\"",
            "DEF FNA(X)=X^2:ON X GOSUB 1,,3:GO TO 5:LIST -20",
            "DATA \":\",=:OPEN 1,8,2,\"A\":LOAD:SYS 828,1 TO 2:WAIT 1,2:REM )",
            "A=((((((((((((1))))))))))))::",
        ];
        for line in lines {
            assert_eq!(fault(line), None, "{line}");
        }
    }

    #[test]
    fn broken_statements_are_syntax_errors() {
        for line in [
            "PRINT (1",
            "A=1)",
            "FOR I=1",
            "IF A B",
            "SCORE=1",
            "POKE 1",
            "A=2*",
            "DATA 1:1",
            "ON X THEN 1",
            "FOR I%=1 TO 2",
            "IF A<<B THEN 1",
        ] {
            assert_eq!(fault(line), Some(Fault::Syntax), "{line}");
        }
    }

    #[test]
    fn a_space_after_the_prompt_of_input_is_a_syntax_error() {
        assert_eq!(fault("INPUT \"A\" ;B"), Some(Fault::Syntax));
    }

    #[test]
    fn mixed_types_are_mismatches() {
        for line in [
            "A=B$",
            "A$=1",
            "A$=B$-C$",
            "A=LEN(B)",
            "IF A$=1 THEN 1",
            "IF A OR B$ THEN 1",
            "A=1+(B$)",
            "A$=-B$",
            "A=1<2<B$",
            "A=A$=B$=C$",
        ] {
            assert_eq!(fault(line), Some(Fault::TypeMismatch), "{line}");
        }
    }

    #[test]
    fn later_dialects_have_their_own_statements_and_functions() {
        let fault = |dialect: Dialect, line: &str| {
            let found = dialect.first_fault(&dialect.crunch(line.as_bytes()));
            found.map(|(_, fault)| fault)
        };
        for line in [
            "DO WHILE A<3:SCNCLR:DRAW 1,2,3 TO 4,5:LOOP:TRAP 10:RESUME NEXT",
            "IF JOY(1)>RDOT(0) THEN 10:ELSE IF A THEN EXIT:ELSE 20",
            "PRINT USING \"#:#\";A,B:PRINT#4,USING F$;A:CHAR ,1,2,\":\"",
            "RESTORE 10:RESTORE:GETKEY A$:GET#1,A$:MID$(A$(1),2,1)=HEX$(DEC(B$))",
            "A=INSTR(A$,ERR$(ER),2)+INSTR(A$,\"B\")",
        ] {
            assert_eq!(fault(Dialect::V35, line), None, "{line}");
            assert_eq!(fault(Dialect::V7, line), None, "{line}");
            assert!(fault(Dialect::V2, line).is_some(), "{line}");
        }
        for (dialect, line, expected) in [
            (
                Dialect::V7,
                "IF A THEN BEGIN:FAST:SWAP 1,2:BEND:ELSE SLOW",
                None,
            ),
            (Dialect::V7, "A=XOR(POT(1),POINTER(A$)):GO 64:GO TO 1", None),
            (Dialect::V7, "RUN \"A\",U9:RUN 10:RUN", None),
            (Dialect::V35, "A=RLUM(1)", None),
            (
                Dialect::V4,
                "DOPEN#1,\"A\",W:IF DS THEN DCLOSE:CATALOG D0",
                None,
            ),
            (Dialect::V4, "RESTORE 10", Some(Fault::Syntax)),
            (Dialect::V7, "SLOW:A=FAST", Some(Fault::Syntax)),
            (Dialect::V7, "A=HEX$(1)", Some(Fault::TypeMismatch)),
            (Dialect::V7, "A$=BUMP(1)", Some(Fault::TypeMismatch)),
        ] {
            assert_eq!(fault(dialect, line), expected, "{line}");
        }
    }

    #[test]
    fn else_leads_to_targets_and_loops() {
        let line = Dialect::V7.crunch(b"IF JOY(1) THEN 1:ELSE 2:ELSE NEXT");
        assert_eq!(Dialect::V7.targets(&line), [(1, 9..10), (2, 13..14)]);
        assert_eq!(loop_ends(&line), [LoopEnd::Next(String::new())]);
    }

    #[test]
    fn targets_and_loops_are_found() {
        let line = crunch(b"FOR ABC=1 TO 2:ON X GOTO 1 0,20:LIST 5:IF A THEN 30:NEXT:NEXT I,J");
        assert_eq!(
            targets(&line)
                .iter()
                .map(|target| target.0)
                .collect::<Vec<_>>(),
            [10, 20, 30]
        );
        let next = |name: &str| LoopEnd::Next(name.into());
        assert_eq!(
            loop_ends(&line),
            [LoopEnd::For("AB".into()), next(""), next("I"), next("J")]
        );
    }
}
