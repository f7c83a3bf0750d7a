//! Whether a stored line is BASIC, found without running it.

mod grammar;
mod parser;

use std::ops::Range;

pub use parser::{END_OF_LINE, Fault, Lexeme, Parser};

use crate::basic::tokens::token;

/// Where BASIC would first stumble in a line, and over what.
pub fn first_fault(stored: &[u8]) -> Option<(usize, Fault)> {
    let mut parser = Parser::default();
    let mut bytes = stored.iter().copied().chain([END_OF_LINE]).enumerate();
    bytes.find_map(|(at, byte)| Some((at, parser.feed(byte).err()?)))
}

/// Each byte of a line with what it is part of.
pub fn lexemes(stored: &[u8]) -> impl Iterator<Item = (u8, Lexeme)> {
    let mut parser = Parser::default();
    stored.iter().map(move |&byte| {
        parser.feed_leniently(byte);
        (byte, parser.lexeme())
    })
}

/// Whether a statement can start with this byte's keyword.
pub fn starts_statement(byte: u8) -> bool {
    grammar::Rule::of_statement(byte).is_some()
}

/// The line numbers that a line jumps to, and where each stands.
pub fn targets(stored: &[u8]) -> Vec<(u32, Range<usize>)> {
    let mut parser = Parser::default();
    let mut targets: Vec<(u32, Range<usize>)> = Vec::new();
    for (at, &byte) in stored.iter().enumerate() {
        let goes_on = parser.is_in_target();
        parser.feed_leniently(byte);
        if parser.is_in_target() && byte.is_ascii_digit() {
            let digit = u32::from(byte - b'0');
            match targets.last_mut().filter(|_| goes_on) {
                Some((number, span)) => {
                    (*number, span.end) = (number.saturating_mul(10).saturating_add(digit), at + 1)
                }
                None => targets.push((digit, at..at + 1)),
            }
        }
    }
    targets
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
    let code: Vec<u8> = lexemes(stored)
        .filter(|&(byte, lexeme)| lexeme.is_code() && byte != b' ')
        .map(|(byte, _)| byte)
        .collect();
    let name = |text: &[u8]| {
        text.iter()
            .take_while(|byte| byte.is_ascii_alphanumeric())
            .take(2)
            .map(|&byte| char::from(byte))
            .collect()
    };
    let mut ends = Vec::new();
    for statement in code.split(|&byte| byte == b':' || byte == token::THEN) {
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
        ] {
            assert_eq!(fault(line), Some(Fault::TypeMismatch), "{line}");
        }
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
