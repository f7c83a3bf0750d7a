//! Writes the bytes of a settled program, and checks that every value fits.

use std::ops::RangeInclusive;

use super::assembly::Segment;
use super::error::{Fault, Place};
use super::expression::{Expression, Unknown};
use super::mnemonics::Encoding;
use super::statement::{Program, Statement};
use crate::cpu::Mode;

const MEMORY_SIZE: usize = 0x1_0000;
const NO_ORIGIN: &str = "there is no address yet: begin with a line such as `* = $c000`";

/// The values that fit somewhere, and the name of that place.
struct Room(RangeInclusive<i64>, &'static str);

/// Negative numbers are stored in two's complement. The range takes in `~` of any byte.
const BYTE: Room = Room(-0x100..=0xFF, "a byte");
const WORD: Room = Room(-0x1_0000..=0xFFFF, "a word");
const ZERO_PAGE: Room = Room(0..=0xFF, "the zero page");
const ADDRESS: Room = Room(0..=0xFFFF, "an address");

pub(super) fn segments(program: &Program, origin: Option<i64>) -> Result<Vec<Segment>, Fault> {
    let mut emitter = Emitter {
        program,
        here: origin,
        segments: Vec::new(),
        taken: vec![0; MEMORY_SIZE / 64],
    };
    for (index, (place, statement)) in program.statements.iter().enumerate() {
        emitter
            .statement(*place, statement)
            .map_err(|fault| match program.call_of(index) {
                Some(call) => fault.called_at(call),
                None => fault,
            })?;
    }
    Ok(emitter.segments)
}

struct Emitter<'a> {
    program: &'a Program<'a>,
    here: Option<i64>,
    segments: Vec<Segment>,
    /// A bit for each address.
    taken: Vec<u64>,
}

impl Emitter<'_> {
    fn statement(&mut self, place: Place, statement: &Statement) -> Result<(), Fault> {
        match *statement {
            Statement::Label(_) => self.here(place).map(drop),
            Statement::Constant(_, value) => self.value(value).map(drop),
            Statement::Origin(address) => {
                self.here = Some(self.fitted(address, ADDRESS)?.into());
                Ok(())
            }
            Statement::Instruction {
                encoding: Encoding { opcode, mode },
                operand,
                ..
            } => {
                let operand = operand.map_or(Ok(0), |operand| self.operand(operand, mode))?;
                let [low, high] = operand.to_le_bytes();
                self.put(place, &[opcode, low, high][..mode.length().into()])
            }
            Statement::Byte(value) => self.put(place, &[self.fitted(value, BYTE)? as u8]),
            Statement::Word(value) => self.put(place, &self.fitted(value, WORD)?.to_le_bytes()),
            Statement::Text(ref codes) => self.put(place, codes),
            Statement::Fill {
                extent,
                amount,
                value,
            } => {
                let number = self.value(amount)?;
                let length = extent.length(number, self.here(place)?).ok_or_else(|| {
                    Fault::new(amount.place, format!("{number} is not a possible size"))
                })?;
                let value = value.map_or(Ok(0), |value| self.fitted(value, BYTE))?;
                self.put(place, &vec![value as u8; length as usize])
            }
        }
    }

    fn here(&self, place: Place) -> Result<i64, Fault> {
        self.here.ok_or_else(|| Fault::new(place, NO_ORIGIN))
    }

    fn operand(&self, operand: Expression, mode: Mode) -> Result<u16, Fault> {
        match mode {
            Mode::Immediate => self.fitted(operand, BYTE),
            Mode::Relative => {
                let next = self.here(operand.place)? + i64::from(mode.length());
                let distance = self.fitted(operand, ADDRESS)?.wrapping_sub(next as u16) as i16;
                i8::try_from(distance)
                    .map(|_| distance as u16)
                    .map_err(|_| {
                        let message = format!("a branch reaches -128 to 127 bytes, not {distance}");
                        Fault::new(operand.place, message)
                    })
            }
            _ if mode.length() == 2 => self.fitted(operand, ZERO_PAGE),
            _ => self.fitted(operand, ADDRESS),
        }
    }

    fn fitted(&self, expression: Expression, Room(range, name): Room) -> Result<u16, Fault> {
        let shown = match self.value(expression)? {
            value if range.contains(&value) => return Ok(value as u16),
            value @ ..0 => value.to_string(),
            value => format!("{value} (${value:X})"),
        };
        Err(Fault::new(
            expression.place,
            format!("{shown} does not fit in {name}"),
        ))
    }

    fn value(&self, expression: Expression) -> Result<i64, Fault> {
        let Program { terms, symbols, .. } = self.program;
        terms.evaluate(expression, symbols, self.here).map_err(|unknown| {
            let message = match unknown {
                Unknown::Arithmetic => "division by zero, or a result beyond 64 bits".into(),
                Unknown::Here => NO_ORIGIN.into(),
                Unknown::Symbol(symbol) => format!(
                    "`{}` has no value: it depends on itself, on a division by zero or on a missing `* =`",
                    symbols.name(symbol)
                ),
            };
            Fault::new(expression.place, message)
        })
    }

    fn put(&mut self, place: Place, bytes: &[u8]) -> Result<(), Fault> {
        let start = self.here(place)? as usize;
        let end = start + bytes.len();
        if end > MEMORY_SIZE {
            return Err(Fault::new(place, "this runs past $FFFF"));
        }
        for address in start..end {
            let (word, bit) = (&mut self.taken[address / 64], 1 << (address % 64));
            if *word & bit != 0 {
                return Err(Fault::new(
                    place,
                    format!("this overlaps earlier bytes at ${address:04X}"),
                ));
            }
            *word |= bit;
        }
        match self.segments.last_mut() {
            _ if bytes.is_empty() => {}
            Some(last) if usize::from(last.address) + last.bytes.len() == start => {
                last.bytes.extend_from_slice(bytes);
            }
            _ => self.segments.push(Segment {
                address: start as u16,
                bytes: bytes.to_vec(),
            }),
        }
        self.here = Some(end as i64);
        Ok(())
    }
}
