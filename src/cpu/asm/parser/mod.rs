//! From lines of source to statements.

mod expansion;

use std::collections::HashMap;

use super::error::{Fault, Place};
use super::expression::Expression;
use super::mnemonics::Mnemonic;
use super::scanner::Scanner;
use super::sources::{Files, SOURCE_LIMIT, Source};
use super::statement::{Extent, Program, Statement};
use crate::cpu::Mode;
use crate::petscii;

/// How a data directive stores quoted text.
#[derive(Clone, Copy, PartialEq)]
enum Text {
    Petscii,
    ScreenCodes,
    /// PETSCII with bit 7 set in the last character, as in BASIC's table of keywords.
    Shifted,
}

pub(super) fn parse<'a>(
    source: &'a Source<'a>,
    files: Option<&'a dyn Files>,
) -> Result<Program<'a>, Fault> {
    let mut parser = Parser {
        source,
        files,
        scanner: source.scanner(),
        program: Program::default(),
        macros: HashMap::new(),
        texts: Vec::new(),
        tally: Tally::default(),
    };
    if source.text().len() > SOURCE_LIMIT {
        let message = format!("the source is larger than {} MB", SOURCE_LIMIT >> 20);
        return Err(Fault::new(0, message));
    }
    parser.lines().map(|()| parser.program)
}

struct Parser<'a> {
    source: &'a Source<'a>,
    files: Option<&'a dyn Files>,
    scanner: Scanner<'a>,
    program: Program<'a>,
    macros: HashMap<&'a str, Macro<'a>>,
    /// The parameters of the present macro that were given quoted text.
    texts: Vec<(&'a str, Vec<u8>)>,
    tally: Tally,
}

#[derive(Clone)]
struct Macro<'a> {
    parameters: Vec<&'a str>,
    body: Scanner<'a>,
}

/// How much has been read from macros and included files.
#[derive(Default)]
struct Tally {
    depth: usize,
    macro_depth: usize,
    files: usize,
    bytes: usize,
}

impl<'a> Parser<'a> {
    /// Reads to the end of the scanner's text.
    fn lines(&mut self) -> Result<(), Fault> {
        loop {
            while !self.scanner.at_line_end() {
                self.statement()?;
            }
            if !self.scanner.next_line() {
                return Ok(());
            }
        }
    }

    fn push(&mut self, place: Place, statement: Statement) {
        self.program.statements.push((place, statement));
    }

    fn expression(&mut self) -> Result<Expression, Fault> {
        self.program
            .terms
            .parse(&mut self.scanner, &mut self.program.symbols)
    }

    /// Reads a label, or a statement and the colon that may part it from the next.
    fn statement(&mut self) -> Result<(), Fault> {
        let start = self.scanner;
        let place = start.place();
        if self.scanner.accept(b'*') {
            self.scanner.expect(b'=')?;
            self.origin(place)?;
        } else if let Some(name) = self.scanner.anonymous_label() {
            return self.label(name, place);
        } else {
            let Some(word) = self.scanner.word() else {
                return Err(start.expected("a label, an instruction or a directive"));
            };
            if let Some(name) = word.strip_prefix(['.', '!']) {
                self.directive(name, place)?;
            } else if self.accept_equals() {
                let symbol = self.program.symbols.define(word, place)?;
                let value = self.expression()?;
                self.push(place, Statement::Constant(symbol, value));
            } else if let Some(mnemonic) = Mnemonic::find(word) {
                self.instruction(mnemonic, place)?;
            } else if self.macros.contains_key(word) {
                self.call_macro(word, place)?;
            } else if word.eq_ignore_ascii_case("org") && !self.scanner.at_statement_end() {
                self.origin(place)?;
            } else {
                self.check_label(word, start)?;
                return self.label(word, place);
            }
        }
        if self.scanner.accept(b':') || self.scanner.at_line_end() {
            Ok(())
        } else {
            Err(self.scanner.expected("the end of the line"))
        }
    }

    fn accept_equals(&mut self) -> bool {
        if !matches!(self.scanner.peek(), b'e' | b'E' | b'.') {
            return self.scanner.accept(b'=');
        }
        let mut ahead = self.scanner;
        let word = ahead.word().unwrap_or_default();
        let found = word.trim_start_matches('.').eq_ignore_ascii_case("equ");
        if found {
            self.scanner = ahead;
        }
        found
    }

    /// Keeps a misspelt mnemonic from passing for a label without a colon.
    fn check_label(&self, word: &str, start: Scanner) -> Result<(), Fault> {
        let mut ahead = self.scanner;
        let hint = match ahead.word() {
            Some(next) if next.starts_with(['.', '!']) || Mnemonic::find(next).is_some() => {
                return Ok(());
            }
            Some(next) if self.macros.contains_key(next) => return Ok(()),
            // In `loop lad #1`, it is the second word that is at fault.
            Some(_) if start.at_line_start() && !ahead.at_line_end() && ahead.peek() != b',' => {
                return Ok(());
            }
            None if matches!(ahead.peek(), b':' | b'*') => return Ok(()),
            None if ahead.at_line_end() && (start.at_line_start() || word.starts_with('@')) => {
                return Ok(());
            }
            None if ahead.at_line_end() => "; an indented label needs a colon",
            _ => "",
        };
        Err(Fault::new(
            start.place(),
            format!("`{word}` is not an instruction{hint}"),
        ))
    }

    fn label(&mut self, name: &'a str, place: Place) -> Result<(), Fault> {
        self.scanner.accept(b':');
        let symbol = self.program.symbols.define_label(name, place)?;
        self.push(place, Statement::Label(symbol));
        Ok(())
    }

    fn origin(&mut self, place: Place) -> Result<(), Fault> {
        let address = self.expression()?;
        self.push(place, Statement::Origin(address));
        Ok(())
    }

    fn directive(&mut self, name: &str, place: Place) -> Result<(), Fault> {
        match name.to_ascii_lowercase().as_str() {
            "org" => self.origin(place),
            "byte" | "byt" | "db" | "text" | "asc" | "pet" => self.bytes(Text::Petscii),
            "screen" | "scr" => self.bytes(Text::ScreenCodes),
            "shift" => self.bytes(Text::Shifted),
            "word" | "dw" | "addr" => self.words(),
            "fill" | "res" | "ds" => self.fill(Extent::Count, place),
            "align" => self.fill(Extent::Alignment, place),
            "macro" => self.define_macro(place),
            "endmacro" | "endmac" | "endm" => Err(Fault::new(place, "no macro has begun")),
            "include" | "source" | "src" => self.include(place),
            "incbin" | "binary" | "bin" => self.include_bytes(place),
            _ => Err(Fault::new(place, format!("`.{name}` is not a directive"))),
        }
    }

    fn bytes(&mut self, form: Text) -> Result<(), Fault> {
        loop {
            let place = self.scanner.place();
            let statement = match self.text(form)? {
                Some(codes) => Statement::Text(codes),
                None => Statement::Byte(self.expression()?),
            };
            self.push(place, statement);
            if !self.scanner.accept(b',') {
                return Ok(());
            }
        }
    }

    /// Quoted text or a parameter that has some, unless it is only the start of an expression such
    /// as `"A"+128`.
    fn text(&mut self, form: Text) -> Result<Option<Vec<u8>>, Fault> {
        let mut ahead = self.scanner;
        let mut codes = if matches!(ahead.peek(), b'"' | b'\'') {
            ahead.text()?
        } else if let Some(word) = ahead.word()
            && let Some((_, codes)) = self.texts.iter().find(|(name, _)| *name == word)
        {
            let codes = codes.clone();
            self.count(codes.len(), self.scanner.place())?;
            codes
        } else {
            return Ok(None);
        };
        if codes.len() == 1 && !ahead.at_statement_end() && ahead.peek() != b',' {
            return Ok(None);
        }
        self.scanner = ahead;
        match (form, &mut codes[..]) {
            (Text::ScreenCodes, codes) => {
                codes
                    .iter_mut()
                    .for_each(|code| *code = petscii::to_screen_code(*code));
            }
            (Text::Shifted, [.., last]) => *last |= petscii::SHIFT,
            _ => {}
        }
        Ok(Some(codes))
    }

    fn words(&mut self) -> Result<(), Fault> {
        loop {
            let word = self.expression()?;
            self.push(word.place, Statement::Word(word));
            if !self.scanner.accept(b',') {
                return Ok(());
            }
        }
    }

    fn fill(&mut self, extent: Extent, place: Place) -> Result<(), Fault> {
        let amount = self.expression()?;
        let value = self
            .scanner
            .accept(b',')
            .then(|| self.expression())
            .transpose()?;
        self.push(
            place,
            Statement::Fill {
                extent,
                amount,
                value,
            },
        );
        Ok(())
    }

    fn instruction(&mut self, mnemonic: &Mnemonic, place: Place) -> Result<(), Fault> {
        let start = self.scanner;
        let ([short, long], operand) = self.operand(mnemonic)?;
        let (short, long) = (mnemonic.encoding(short), mnemonic.encoding(long));
        let preferred = if start.at_long_address() {
            long.or(short)
        } else {
            short.or(long)
        };
        let Some(encoding) = preferred else {
            let problem = match operand {
                None => "needs an operand",
                Some(_) if mnemonic.encoding(Mode::Implied).is_some() => "takes no operand",
                Some(_) => "does not have this addressing mode",
            };
            return Err(Fault::new(
                start.place(),
                format!("`{}` {problem}", mnemonic.name),
            ));
        };
        let wider = long.filter(|long| long.mode != encoding.mode);
        self.push(
            place,
            Statement::Instruction {
                encoding,
                wider,
                operand,
            },
        );
        Ok(())
    }

    /// The operand, and the two modes that are written as it is: the shorter first.
    fn operand(&mut self, mnemonic: &Mnemonic) -> Result<([Mode; 2], Option<Expression>), Fault> {
        let start = self.scanner;
        if start.at_statement_end() {
            return Ok(([Mode::Implied, Mode::Accumulator], None));
        }
        if self.scanner.accept(b'#') {
            return Ok(([Mode::Immediate; 2], Some(self.expression()?)));
        }
        if self.scanner.accept(b'(') {
            let pointer = self.expression()?;
            if let Some(mode) = self.indirect_mode()? {
                return Ok(([mode; 2], Some(pointer)));
            }
        } else if mnemonic.encoding(Mode::Accumulator).is_some()
            && self.scanner.accept(b'a')
            && self.scanner.at_statement_end()
        {
            return Ok(([Mode::Accumulator; 2], None));
        }
        self.scanner = start;
        let address = self.expression()?;
        let modes = if !self.scanner.accept(b',') {
            match mnemonic.encoding(Mode::Relative) {
                Some(_) => [Mode::Relative; 2],
                None => [Mode::ZeroPage, Mode::Absolute],
            }
        } else if self.scanner.accept(b'x') {
            [Mode::ZeroPageX, Mode::AbsoluteX]
        } else if self.scanner.accept(b'y') {
            [Mode::ZeroPageY, Mode::AbsoluteY]
        } else {
            return Err(self.scanner.expected("`x` or `y`"));
        };
        Ok((modes, Some(address)))
    }

    /// What follows `(pointer`. `None` if the parenthesis only groups, as in `(a+b)*2`.
    fn indirect_mode(&mut self) -> Result<Option<Mode>, Fault> {
        if self.scanner.accept(b',') {
            self.scanner.expect(b'x')?;
            self.scanner.expect(b')')?;
            return Ok(Some(Mode::IndirectX));
        }
        self.scanner.expect(b')')?;
        if self.scanner.accept(b',') {
            self.scanner.expect(b'y')?;
            return Ok(Some(Mode::IndirectY));
        }
        Ok(self.scanner.at_statement_end().then_some(Mode::Indirect))
    }
}
