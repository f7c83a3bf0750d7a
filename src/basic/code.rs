//! What the compiler makes and the VM runs.
//!
//! As in the original, the accumulator holds the value being worked on. A string is the address
//! of its descriptor in the accumulator's low word. Pending operands wait on the operand stack.

use super::error::Error;
use super::float::Fac;
use super::name::{Kind, Name, Type, Variable};
use super::runtime::{Function, Occasion, Parameter, Relation, Source};

/// The grammar rule by which a piece of text is read. Machine code can ask for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// The statement after the current character.
    Statement,
    /// What follows this keyword's token in a statement.
    Arguments(u8),
    /// `FRMEVL`
    Expression,
    /// `FRMNUM`
    Number,
    /// `PARCHK`
    Parenthesised,
    /// `EVAL`, on the operand after the current character, without going through its vector.
    Operand,
    /// `GETBYT`
    Byte,
    /// `GETNUM`
    AddressAndByte,
    /// A number that must lie from 0 to 32767.
    Subscript,
    /// `PTRGET`
    Variable,
    /// The name, device and secondary address of LOAD, SAVE and VERIFY.
    LoadParameters,
    /// The same for OPEN, with the file number first.
    OpenParameters,
    /// A string, as the KERNAL's file name.
    FileName,
    /// The formula of a DEF FN.
    FunctionBody,
    /// `FIN`, on the number after the current character.
    Constant,
    /// `PTRGET` for DIM.
    Declaration,
    /// `PTRGET` for FOR and DEF, which allow no integer and no array.
    PlainVariable,
    /// `PTRGET` for a function.
    FunctionName,
    /// `GETFNM`: FN and a name.
    DefinedFunction,
    /// `ISARY`: the subscripts of this array.
    Element(Name),
    /// The same for DIM.
    Dimensions(Name),
    /// NEXT, once its first variable has been found.
    Loops,
    /// INPUT, after its prompt.
    Answer,
    /// The variables that take items from here, from the first.
    Items(Source),
    /// The same after one of them.
    MoreItems(Source),
    /// The name of LOAD, SAVE and VERIFY and all that follows, with the defaults as they are.
    LoadName,
    /// The same after the name.
    LoadDevice,
}

/// The 6502 code that a program has put in the interpreter's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks {
    /// Every operand goes through a changed `IEVAL` vector.
    pub operands: bool,
    /// Every character goes through a wedge in `CHRGET`.
    pub characters: bool,
}

/// What 6502 code has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Value(Type),
    Character(u8),
}

/// How a call to 6502 code for an operand or a character turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub end: u16,
    pub found: Found,
}

/// All that is needed, besides the text, to compile a unit again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub rule: Rule,
    pub start: u16,
    /// The character after `start`, if 6502 code has fetched it already and may have changed it.
    pub given: Option<u8>,
    pub hooks: Hooks,
    /// The outcomes known so far, each with the ordinal of its [`Op::Rejoin`].
    pub outcomes: Vec<(u16, Outcome)>,
}

impl Origin {
    pub fn new(rule: Rule, start: u16, given: Option<u8>, hooks: Hooks) -> Self {
        Self {
            rule,
            start,
            given,
            hooks,
            outcomes: Vec::new(),
        }
    }
}

/// One statement or expression, compiled.
pub struct Unit {
    pub instructions: Vec<Instruction>,
    pub sites: Vec<Site>,
    /// The last byte of text that it depends on.
    pub end: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// What the original takes from the last instruction to this one, whatever the data.
    pub cycles: u32,
    /// With the 6510's stack pointer below this, the original is out of memory by now.
    pub least_stack: u8,
}

/// Where the original would be at an instruction. Only pauses and errors need to know.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub text_pointer: u16,
    /// The text pointer when it looked for the room that `least_stack` stands for.
    pub stack_checked_at: u16,
    /// The bytes that it would have pushed on the 6510's stack since the unit began.
    pub depth: u8,
    /// How many instructions before this one can pause. Snapshots name a place by this count,
    /// which does not change when the compiler learns to fuse more instructions.
    pub pauses_before: u16,
}

/// Where the original would go on after a GOTO or GOSUB.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub line: u16,
    /// The zero byte that ends the jump's own line.
    pub line_end: u16,
}

/// What an entry point leaves in the 6510's registers.
#[derive(Clone, Copy, Debug)]
pub enum Delivery {
    Value(Type),
    /// A number, with the flags of the check that it is one.
    Number,
    /// A value, with the flags of the character after it.
    Parenthesised(Type),
    /// A value, with the text pointer just where its reading has ended.
    Operand(Type),
    Byte,
    Variable(Kind),
    /// TI$, which has no place of its own.
    ClockText,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Op {
    // Operands.
    Constant(Fac),
    Literal {
        start: u16,
        length: u8,
    },
    LoadFloat(Variable),
    LoadOther(Variable),
    /// The last subscript is in the accumulator, and the others on the stack.
    LoadElement {
        array: Variable,
        dimensions: u8,
    },
    Clock,
    ClockText,
    Status,
    DiskStatus,
    DiskStatusText,

    // Operators, whose left operand is on the stack.
    /// Rounds the accumulator, and pushes it.
    Push,
    /// Pushes a string or an integer.
    PushExact,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Compare(Relation),
    CompareStrings(Relation),
    Concatenate,
    Negate,
    Not,

    // A push, a load and an operator in one.
    AddConstant(Fac),
    SubtractConstant(Fac),
    MultiplyByConstant(Fac),
    DivideByConstant(Fac),
    CompareWithConstant(Relation, Fac),
    AddVariable(Variable),
    SubtractVariable(Variable),
    MultiplyByVariable(Variable),
    DivideByVariable(Variable),
    CompareWithVariable(Relation, Variable),
    CompareStringWithVariable(Relation, Variable),
    /// [`Op::LoadFloat`] and [`Op::ToSubscript`] in one.
    LoadSubscript(Variable),

    // Conversions, which leave an integer in the accumulator's low word.
    ToSubscript,
    ToByte,
    ToPeekAddress,
    /// Leaves the address in `LINNUM` too.
    ToAddress,
    /// From the string of a new TI$.
    ToJiffies,

    Function(Function),
    ReleaseString,
    Peek,
    /// Leaves the accumulator's byte, as MID$'s length, when none is given.
    WholeLength,
    Left,
    Right,
    Mid,
    /// Pushes the address of a function's definition.
    PushFunction(Variable),
    /// Gives the argument to the function's parameter, and runs its body.
    CallFunction,
    /// Gives the parameter its old value back.
    EndFunction,
    /// Runs the 6502 code of USR on a value of this type.
    User(Type),
    /// Goes on if 6502 code has read what the compiler took it to, and else compiles again.
    Rejoin {
        ordinal: u16,
        assumed: Option<Outcome>,
    },

    // Assignment, to the target in `FORPNT`.
    Target(Variable),
    TargetElement {
        array: Variable,
        dimensions: u8,
    },
    /// TI$ is looked for in vain.
    TargetClock,
    StoreFloat,
    StoreInteger,
    StoreString,
    SetClock,
    /// Looks a variable up, and creates it if need be.
    Locate(Variable),
    LocateElement {
        array: Variable,
        dimensions: u8,
    },
    Dimension {
        array: Variable,
        dimensions: u8,
    },
    NoteFunction,
    Define {
        body: u16,
    },
    RequireProgram,

    // Control. Each `end` is where the text pointer is left.
    Finish {
        end: u16,
    },
    /// [`Op::StoreFloat`] and [`Op::Finish`] in one.
    StoreFloatAndFinish {
        end: u16,
    },
    StoreStringAndFinish {
        end: u16,
    },
    FinishIfFalse {
        end: u16,
        cycles: u32,
    },
    /// Becomes [`Op::Goto`] once the line has been found.
    FindAndGoto(Jump),
    Goto {
        line: u16,
        end: u16,
    },
    /// Skips this many instructions unless the byte in the accumulator is `choice`.
    Choose {
        choice: u8,
        skip: u16,
    },
    Gosub {
        end: u16,
    },
    Return,
    /// Drops an earlier loop over the target, and makes room for this one's frame.
    BeginFor,
    PushLimit,
    EndFor {
        end: u16,
    },
    /// Loops, or else drops the frame and goes on with the next instruction.
    Next(Option<Variable>),
    NextTarget,
    Raise(Error),
    Deliver(Delivery),

    // 6502 code.
    /// Pays the cycles owed, before something that can tell the time.
    Settle(Occasion),
    Call(u16),
    /// Leaves the rest of the statement to the routine at this address.
    Leave(u16),
    SetByte {
        address: u16,
        value: u8,
    },
    StoreByte(u16),
    /// Leaves what a search for this character or the line's end does.
    NoteSearch(u8),
    /// Ends the statement too.
    Poke {
        end: u16,
    },
    /// Goes back to the [`Op::Settle`] before it until the bits show.
    Wait,

    // Output.
    FormatNumber,
    PrintString,
    PrintGap,
    PrintNewLine,
    PrintZone,
    NoteColumn,
    PrintTab,
    PrintSpaces,

    // Input.
    Restore,
    BeginItems(Source),
    /// Goes back to the [`Op::Call`] before it, or ends the statement, if nothing was typed.
    CheckAnswer {
        statement_end: u16,
    },
    /// Finds READ's next item.
    FindData,
    /// Calls for another line or key if the last one is used up.
    FetchItem(Source),
    ParseItem(Source, Type),
    /// Ends the statement with REDO FROM START, or an error, if an item is followed by junk.
    EndItem(Source),
    EndItems(Source),
    /// Gives the keyboard back, if GET# has taken it.
    EndGet,

    // Files.
    SelectChannel(u16),
    SetFileName,
    DefaultSecondaryAddress,
    DiskParameter(Parameter),
    /// Readies the command with this token, once its parameters have been taken.
    DiskCommand(u8),
}

impl Op {
    /// Whether the VM may come to a halt after this instruction, to resume at the next.
    pub fn can_pause(self) -> bool {
        matches!(
            self,
            Self::Settle(_)
                | Self::Call(_)
                | Self::CallFunction
                | Self::User(_)
                | Self::PrintString
                | Self::PrintGap
                | Self::PrintNewLine
                | Self::PrintZone
                | Self::PrintTab
                | Self::PrintSpaces
                | Self::FetchItem(_)
                | Self::EndItems(_)
                | Self::EndGet
                | Self::SelectChannel(_)
        )
    }
}
