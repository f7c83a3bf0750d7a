//! The steps of INPUT, GET and READ. While an item is read, the text pointer is on that.

use super::reading::NUMBER_TEXT;
use super::variables::assign;
use super::{Entry, at};
use crate::basic::address::{
    CHRGET, CHRGOT, CONTINUE_POINTER, DATA_POINTER, INPUT_POINTER, INPUT_SOURCE, INTEGER_FLAG,
    SAVED_TEXT_POINTER, TEXT_POINTER, VALUE_TYPE,
};
use crate::basic::code::Rule;
use crate::basic::error::Result;
use crate::basic::memory::page;
use crate::basic::name::Type;
use crate::basic::runtime::Source;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::model::Place;

const ASSIGN_ITEM: Place = at(0xac8c);
const ITEM_ASSIGNED: Place = at(0xac91);
const BEGIN_AGAIN: Place = at(0xab72);

pub const ENTRIES: &[Entry] = &[
    // NOTQTI, INPCON with the source in A and the items at X and Y, and INLOOP
    (at(0xabce), |vm| vm.interpret(Rule::Answer)),
    (at(0xac0f), |vm| {
        vm.rt.set_byte(INPUT_SOURCE, vm.rt.cpu_ref().a);
        vm.rt.set_word(INPUT_POINTER, vm.rt.host.xy());
        vm.interpret(Rule::Items(source(vm)))
    }),
    (at(0xac15), |vm| vm.interpret(Rule::Items(source(vm)))),
    // DATBK and STRDN2: an item, and what follows one.
    (at(0xac51), |vm| {
        vm.rt.set_word(INPUT_POINTER, vm.rt.word(TEXT_POINTER));
        vm.jsr(vm.rt.host.own(rom::READ_ITEM), ASSIGN_ITEM)
    }),
    (ASSIGN_ITEM, |vm| {
        vm.rt.host.jsr(ITEM_ASSIGNED, ITEM_ASSIGNED);
        assign(
            vm,
            Type::from_flag(vm.rt.byte(VALUE_TYPE)),
            vm.rt.byte(INTEGER_FLAG),
        )
    }),
    (ITEM_ASSIGNED, |vm| {
        vm.rt.set_word(INPUT_POINTER, vm.rt.word(TEXT_POINTER));
        if !vm.rt.item_ends_well(source(vm))? {
            return redo(vm);
        }
        vm.rt.set_word(TEXT_POINTER, vm.rt.word(SAVED_TEXT_POINTER));
        vm.interpret(Rule::MoreItems(source(vm)))
    }),
    (rom::READ_ITEM, |vm| {
        vm.rt.set_word(TEXT_POINTER, vm.rt.word(INPUT_POINTER));
        vm.jsr(CHRGET, vm.rt.host.own(rom::ITEM_BEGUN))
    }),
    (rom::ITEM_BEGUN, |vm| {
        if Type::from_flag(vm.rt.byte(VALUE_TYPE)) == Type::Number {
            return vm.jsr(NUMBER_TEXT, vm.rt.host.own(rom::ITEM_READ));
        }
        let before = vm.rt.word(INPUT_POINTER);
        vm.rt.set_word(INPUT_POINTER, vm.rt.word(TEXT_POINTER));
        vm.rt
            .parse_string_item(source(vm), before, vm.rt.cpu_ref().a)?;
        vm.rt.set_word(TEXT_POINTER, vm.rt.word(INPUT_POINTER));
        vm.rts(0)
    }),
    (rom::REREAD_ITEM, |vm| {
        vm.rt.set_word(TEXT_POINTER, vm.rt.word(INPUT_POINTER));
        vm.jsr(CHRGOT, vm.rt.host.own(rom::ITEM_READ))
    }),
    (rom::ITEM_READ, |vm| {
        vm.rt.set_word(INPUT_POINTER, vm.rt.word(TEXT_POINTER));
        vm.rts(0)
    }),
    // TRMNOK: an item that is followed by junk, and the same for INPUT.
    (at(0xab4d), |vm| {
        vm.rt.refuse_item(source(vm)).and_then(|()| redo(vm))
    }),
    (at(0xab62), |vm| {
        vm.rt.refuse_item(Source::Input).and_then(|()| redo(vm))
    }),
    (BEGIN_AGAIN, |vm| {
        let statement = vm.rt.word(CONTINUE_POINTER);
        vm.rt.set_word(TEXT_POINTER, statement);
        vm.rt.load_ay(statement);
        vm.rt.host.load_y(page(statement));
        vm.rts(costs::SMALL_ROUTINE)
    }),
    (rom::SAY_REDO, redo),
    (at(0xacf4), say_extra_ignored),
    (rom::SAY_EXTRA_IGNORED, say_extra_ignored),
    // RESFIN
    (at(0xa827), |vm| {
        vm.rt.set_word(DATA_POINTER, vm.rt.ay());
        vm.rts(costs::SMALL_ROUTINE)
    }),
];

fn source(vm: &Vm) -> Source {
    Source::from_flag(vm.rt.byte(INPUT_SOURCE))
}

fn redo(vm: &mut Vm) -> Result {
    vm.rt.load_ay(rom::REDO_TEXT);
    vm.jsr(rom::PRINT_MESSAGE, BEGIN_AGAIN)
}

fn say_extra_ignored(vm: &mut Vm) -> Result {
    super::output::print_message(vm, rom::EXTRA_IGNORED_TEXT)
}
