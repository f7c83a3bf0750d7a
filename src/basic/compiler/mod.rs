//! Compiles one statement or expression at a time.
//!
//! Compiling has no effect on the machine. Where the text is wrong, the code raises the error
//! after doing whatever the original would have done first.

mod disk;
mod expression;
mod files;
mod flow;
mod fuse;
mod input;
pub mod judge;
mod operand;
mod print;
mod reading;
mod statement;

use super::code::{Delivery, Instruction, Op, Origin, Rule, Site, Unit};
use super::error::{Error, Result};
use super::name::{Kind, Type};
use super::rom::STACK_RESERVE;
use super::runtime::Occasion;
use super::text::Text;
use crate::board::Board;
use crate::model::{Address, Family};
use operand::Reference;

/// The bytes that a JSR pushes.
const RETURN_ADDRESS: u16 = 2;

/// The last instruction never lets the VM go on, so the rest of the text is not compiled.
struct Ended;

type Compiled<T = ()> = std::result::Result<T, Ended>;

struct Compiler<'a> {
    board: &'a Board,
    origin: &'a Origin,
    text: Text<'a>,
    unit: Unit,
    /// What the original would have pushed on the 6510's stack, its own return address included.
    depth: u16,
    /// For the next instruction.
    least_stack: u16,
    stack_checked_at: u16,
    pauses: u16,
    rejoins: u16,
    /// The first character, until it has been taken.
    given: Option<u8>,
    /// The character that 6502 code has fetched, with its place.
    fetched: Option<(u16, u8)>,
    /// Whether a string before a relation has been taken for a number, and awaits its comparison.
    string_forgotten: bool,
}

pub fn compile(board: &Board, origin: &Origin) -> Unit {
    /// Enough for most statements.
    const USUAL_LENGTH: usize = 16;
    let mut compiler = Compiler {
        board,
        origin,
        text: Text::new(board, origin.start),
        unit: Unit {
            instructions: Vec::with_capacity(USUAL_LENGTH),
            sites: Vec::with_capacity(USUAL_LENGTH),
            end: origin.start,
        },
        depth: RETURN_ADDRESS,
        least_stack: 0,
        stack_checked_at: origin.start,
        pauses: 0,
        rejoins: 0,
        given: origin.given,
        fetched: None,
        string_forgotten: false,
    };
    if compiler.rule(origin.rule).is_ok() {
        compiler.finish();
    }
    compiler.unit
}

impl Compiler<'_> {
    fn rule(&mut self, rule: Rule) -> Compiled {
        // Each routine below counts the JSR that reaches it, which here has been counted already.
        if !matches!(rule, Rule::Statement | Rule::Arguments(_) | Rule::Loops) {
            self.depth = 0;
        }
        let delivery = match rule {
            Rule::Statement => return self.statement(),
            Rule::Arguments(keyword) => return self.arguments(keyword),
            Rule::LoadParameters => return self.load_parameters(),
            Rule::OpenParameters => return self.open_parameters(),
            Rule::FileName => return self.file_name(),
            Rule::FunctionBody => return self.function_body(),
            Rule::Loops => return self.loops(Op::NextTarget),
            Rule::Answer => return self.answer(),
            Rule::Items(source) => return self.each_item(source),
            Rule::MoreItems(source) => return self.more_items(source),
            Rule::LoadName => return self.load_name(),
            Rule::LoadDevice => return self.load_device(),
            Rule::Constant => {
                self.advance();
                Delivery::Value(self.constant()?)
            }
            Rule::Expression => Delivery::Value(self.expression()?),
            Rule::Parenthesised => Delivery::Parenthesised(self.parenthesised()?),
            Rule::Operand => Delivery::Operand(self.stock_operand()?),
            Rule::Number => self.number().map(|()| Delivery::Number)?,
            Rule::Subscript => self.subscript().map(|()| Delivery::Value(Type::Number))?,
            Rule::Byte => self.byte().map(|()| Delivery::Byte)?,
            Rule::AddressAndByte => self.address_and_byte().map(|()| Delivery::Byte)?,
            Rule::Variable => {
                let reference = self.reference()?;
                self.locate(reference)
            }
            Rule::Declaration => {
                let reference = self.reference()?;
                self.declare(reference)
            }
            Rule::PlainVariable => {
                let reference = Reference::Simple(self.plain_variable()?);
                self.locate(reference)
            }
            Rule::Element(name) => {
                let reference = self.subscripts(name.into())?;
                self.locate(reference)
            }
            Rule::Dimensions(name) => {
                let reference = self.subscripts(name.into())?;
                self.declare(reference)
            }
            Rule::FunctionName => Delivery::Variable(self.bare_function_name(Op::Locate)?),
            Rule::DefinedFunction => {
                self.function_name(Op::Locate)?;
                self.emit(Op::NoteFunction);
                Delivery::Variable(Kind::Float)
            }
        };
        self.emit(Op::Deliver(delivery));
        Ok(())
    }

    fn emit(&mut self, op: Op) {
        let cycles = std::mem::take(&mut self.text.cycles);
        let least_stack = saturated(std::mem::take(&mut self.least_stack));
        self.unit.instructions.push(Instruction {
            op,
            cycles,
            least_stack,
        });
        self.unit.sites.push(Site {
            text_pointer: self.text.position,
            stack_checked_at: self.stack_checked_at,
            depth: saturated(self.depth),
            pauses_before: self.pauses,
        });
        self.pauses = self.pauses.saturating_add(op.can_pause().into());
        self.depend_on(self.text.position);
        fuse::tail(&mut self.unit);
    }

    /// Emits an instruction that can tell the time.
    fn emit_timed(&mut self, op: Op) {
        self.emit(Op::Settle(Occasion::Always));
        self.emit(op);
    }

    fn call(&mut self, routine: impl Address) {
        self.emit(Op::Call(self.board.at(routine)));
    }

    fn leave(&mut self, routine: impl Address) -> Ended {
        self.end_with(Op::Leave(self.board.at(routine)))
    }

    fn set_byte(&mut self, variable: impl Address, value: u8) {
        let address = self.board.at(variable);
        self.emit(Op::SetByte { address, value });
    }

    /// Stores the byte that has just been evaluated.
    fn store_byte(&mut self, variable: impl Address) {
        self.emit(Op::StoreByte(self.board.at(variable)));
    }

    fn is_pet(&self) -> bool {
        self.board.family() == Family::Pet
    }

    /// What BASIC 4 takes more than V2 for the step that has just been charged.
    fn charge_on_pet(&mut self, cycles: i32) {
        if self.is_pet() {
            self.text.cycles = self.text.cycles.saturating_add_signed(cycles);
        }
    }

    fn end_with(&mut self, op: Op) -> Ended {
        self.emit(op);
        Ended
    }

    fn finish(&mut self) -> Ended {
        self.end_with(Op::Finish {
            end: self.text.position,
        })
    }

    fn raise(&mut self, error: Error) -> Ended {
        self.end_with(Op::Raise(error))
    }

    fn or_raise<T>(&mut self, result: Result<T>) -> Compiled<T> {
        result.map_err(|error| self.raise(error))
    }

    fn charge(&mut self, cycles: u32) {
        self.text.cycles = self.text.cycles.saturating_add(cycles);
    }

    fn depend_on(&mut self, address: u16) {
        self.unit.end = self.unit.end.max(address);
    }

    fn require(&mut self, found: Type, wanted: Type) -> Compiled {
        if found == wanted {
            Ok(())
        } else {
            Err(self.raise(Error::TypeMismatch))
        }
    }

    /// Where `skip` would lead from here, and how long it would take.
    fn look_past(&mut self, skip: fn(&mut Text)) -> (u16, u32) {
        let mut rest = Text::new(self.board, self.text.position);
        skip(&mut rest);
        self.depend_on(rest.position);
        (rest.position, rest.cycles)
    }

    /// Compiles `part` with `bytes` more on the stack.
    fn deeper<T>(
        &mut self,
        bytes: u16,
        part: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        self.depth += bytes;
        let result = part(self)?;
        self.depth -= bytes;
        Ok(result)
    }

    /// `GETSTK`: there must be room on the stack for `bytes` more.
    fn need_stack(&mut self, bytes: u16) -> Compiled {
        let least = self.depth + RETURN_ADDRESS + bytes + STACK_RESERVE;
        if least > self.least_stack {
            (self.least_stack, self.stack_checked_at) = (least, self.text.position);
        }
        // This also bounds the compiler's own recursion.
        if least > u8::MAX.into() {
            Err(self.raise(Error::OutOfMemory))
        } else {
            Ok(())
        }
    }
}

fn saturated(value: u16) -> u8 {
    value.try_into().unwrap_or(u8::MAX)
}
