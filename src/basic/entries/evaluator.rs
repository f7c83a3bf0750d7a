//! What machine code calls to read its parameters from the program, and to reach variables.

use super::Entry;
use crate::basic::address::{
    ARRAYS_END, CHRGET, LINE_POINTER, MOVE_DESTINATION_END, MOVE_SOURCE_END, MULTIPLICAND,
    MULTIPLIER, VALUE_TYPE, VARIABLE_NAME, VARIABLE_POINTER,
};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::Memory;
use crate::basic::name::{Name, Type};
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;

/// `FRMEVL`
const EXPRESSION: u16 = 0xad9e;
/// `CHKCLS`
const EXPECT_CLOSING: u16 = 0xaef7;
/// `CHKCOM`
pub(super) const EXPECT_COMMA: u16 = 0xaefd;
/// `GETBYT`
const BYTE: u16 = 0xb79e;

pub const ENTRIES: &[Entry] = &[
    // FRMNUM, CHKNUM, CHKSTR and CHKVAL
    (0xad8a, |vm| vm.interpret(Rule::Number)),
    (rom::REQUIRE_NUMBER, |vm| check_type(vm, Type::Number)),
    (0xad8f, |vm| check_type(vm, Type::String)),
    (0xad90, |vm| match vm.rt.flag(Flag::Carry) {
        true => check_type(vm, Type::String),
        false => check_type(vm, Type::Number),
    }),
    (EXPRESSION, |vm| vm.interpret(Rule::Expression)),
    (rom::STOCK_OPERAND, |vm| vm.interpret(Rule::Operand)),
    (0xae8a, |vm| vm.interpret(Rule::Operand)),
    // The same with the first character fetched, and ISVAR.
    (0xae8d, |vm| reread(vm, Rule::Operand)),
    (0xae92, |vm| reread(vm, Rule::Operand)),
    (0xae9a, |vm| reread(vm, Rule::Operand)),
    (0xaebd, |vm| reread(vm, Rule::Operand)),
    (0xaf28, |vm| reread(vm, Rule::Operand)),
    // PARCHK, its second half, and SYNCHR
    (0xaef1, |vm| vm.interpret(Rule::Parenthesised)),
    (0xaef4, |vm| vm.jsr(EXPRESSION, EXPECT_CLOSING)),
    (EXPECT_CLOSING, |vm| expect(vm, b')')),
    (0xaefa, |vm| expect(vm, b'(')),
    (EXPECT_COMMA, |vm| expect(vm, b',')),
    (0xaeff, |vm| expect(vm, vm.rt.cpu_ref().a)),
    // PTRGET, ORDVAR and ISLETC
    (0xb08b, |vm| vm.interpret(Rule::Variable)),
    (0xb0e7, |vm| {
        vm.refresh();
        let address = vm
            .rt
            .locate(Name(vm.rt.board().bytes(VARIABLE_NAME)).into())?;
        vm.rt.set_word(VARIABLE_POINTER, address);
        vm.rt
            .set_word(LINE_POINTER, address.wrapping_sub(size_of::<Name>() as u16));
        vm.rt.load_ay(address);
        vm.rts(0)
    }),
    (0xb113, |vm| {
        let is_letter = vm.rt.cpu().a.is_ascii_uppercase();
        vm.rt.cpu().set_flag(Flag::Carry, is_letter);
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // Assignment to the variable at FORPNT: an integer, a number, a string.
    (0xa9c4, |vm| vm.rt.store_integer().and_then(|()| vm.rts(0))),
    (0xa9d6, |vm| vm.rt.store_float().and_then(|()| vm.rts(0))),
    (0xa9da, |vm| vm.rt.store_string().and_then(|()| vm.rts(0))),
    (0xaa2c, |vm| vm.rt.store_string().and_then(|()| vm.rts(0))),
    (rom::FAC_TO_WORD, |vm| {
        let value = vm.rt.convert_to_integer()?;
        vm.rt.leave_registers_of_conversion();
        [vm.rt.cpu().a, vm.rt.cpu().y] = value.to_be_bytes();
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // INTIDX, POSINT and AYINT
    (0xb1b2, |vm| vm.interpret(Rule::Subscript)),
    (0xb1b5, |vm| reread(vm, Rule::Subscript)),
    (0xb1b8, |vm| {
        require(vm, Type::Number)?;
        vm.rt.convert_to_subscript()?;
        vm.rts(costs::SMALL_ROUTINE)
    }),
    (0xb1bf, |vm| {
        vm.rt.convert_to_integer().and_then(|_| vm.rts(0))
    }),
    // GTBYTC, GETBYT, CONINT, GETNUM, COMBYT and GETADR
    (0xb79b, |vm| vm.jsr(CHRGET, BYTE)),
    (BYTE, |vm| vm.interpret(Rule::Byte)),
    (0xb7a1, |vm| {
        require(vm, Type::Number)?;
        vm.rt.cpu().x = vm.rt.convert_to_byte()?;
        vm.rt.reread_into_registers();
        vm.rts(costs::TO_BYTE + costs::CHRGOT_LOW)
    }),
    (0xb7eb, |vm| vm.interpret(Rule::AddressAndByte)),
    (0xb7f1, |vm| vm.jsr(EXPECT_COMMA, BYTE)),
    (0xe200, |vm| vm.jsr(EXPECT_COMMA, BYTE)),
    (0xb7f7, |vm| {
        let address = vm.rt.convert_to_address()?;
        vm.rt.leave_registers_of_conversion();
        [vm.rt.cpu().y, vm.rt.cpu().a] = address.to_le_bytes();
        vm.rts(costs::TO_ADDRESS)
    }),
    // BLTU, BLTUC and REASON
    (0xa3b8, |vm| {
        vm.rt
            .grow_arrays_to(vm.rt.ay().into())
            .and_then(|_| move_block(vm))
    }),
    (0xa3bb, |vm| {
        vm.rt.set_word(ARRAYS_END, vm.rt.ay());
        move_block(vm)
    }),
    (0xa3bf, move_block),
    (0xa408, |vm| {
        vm.rt.make_room(vm.rt.ay().into())?;
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // UMULT: the product in X and Y.
    (0xb357, |vm| {
        let product = vm
            .rt
            .multiply(vm.rt.word(MULTIPLIER), vm.rt.word(MULTIPLICAND))?;
        vm.rt.load_xy(product);
        vm.rt.cpu().a = vm.rt.cpu().y;
        vm.rts(0)
    }),
    // GETSTK, for A pairs of bytes
    (0xa3fb, |vm| {
        let least = 2 * u16::from(vm.rt.cpu().a) + rom::STACK_RESERVE;
        ensure(u16::from(vm.rt.cpu().s) >= least, Error::OutOfMemory)?;
        vm.rts(costs::SMALL_ROUTINE)
    }),
];

pub(super) fn require(vm: &Vm, wanted: Type) -> Result {
    ensure(
        Type::from_flag(vm.rt.byte(VALUE_TYPE)) == wanted,
        Error::TypeMismatch,
    )
}

fn check_type(vm: &mut Vm, wanted: Type) -> Result {
    require(vm, wanted)?;
    vm.rt.cpu().set_flag(Flag::Carry, wanted == Type::String);
    vm.rts(costs::SMALL_ROUTINE)
}

/// For a rule that begins after the current character, when that one is to be read too.
pub(super) fn reread(vm: &mut Vm, rule: Rule) -> Result {
    vm.rt.read_program(|text| text.step_back());
    vm.interpret(rule)
}

fn expect(vm: &mut Vm, wanted: u8) -> Result {
    ensure(
        vm.rt.read_program(|text| text.current()) == wanted,
        Error::Syntax,
    )?;
    vm.rt.charge(costs::SMALL_ROUTINE);
    vm.rt.cpu().y = 0;
    vm.jump(CHRGET)
}

/// The bytes from `LOWTR` to `HIGHTR`, so that they end at `HIGHDS`. The last byte moves first,
/// and the chips take part, as programs copy the ROMs and the colours this way.
fn move_block(vm: &mut Vm) -> Result {
    let (source_end, end) = (
        vm.rt.word(MOVE_SOURCE_END),
        vm.rt.word(MOVE_DESTINATION_END),
    );
    let length = source_end.wrapping_sub(vm.rt.word(LINE_POINTER));
    let board = vm.rt.board_mut();
    for back in 1..=length {
        let byte = board.load(source_end.wrapping_sub(back));
        board.poke(end.wrapping_sub(back), byte);
    }
    (vm.rt.cpu().x, vm.rt.cpu().y) = (0, 0);
    vm.rts(costs::MOVE_BLOCK + u32::from(length) * costs::MOVE_BYTE)
}
