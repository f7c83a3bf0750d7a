//! Checking the type of the last value, which `VALTYP` holds.

use crate::basic::address::VALUE_TYPE;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::name::Type;
use crate::basic::vm::Vm;
use crate::cpu::Flag;

pub(super) fn require(vm: &Vm, wanted: Type) -> Result {
    ensure(
        Type::from_flag(vm.rt.byte(VALUE_TYPE)) == wanted,
        Error::TypeMismatch,
    )
}

/// The same with the flags of `CHKVAL`, which tests the type with BIT.
pub(super) fn check_type(vm: &mut Vm, wanted: Type) -> Result {
    require(vm, wanted)?;
    let (mask, found) = (vm.rt.cpu().a, vm.rt.byte(VALUE_TYPE));
    vm.rt.host.test_bits(mask, found);
    vm.rt.cpu().set_flag(Flag::Carry, wanted == Type::String);
    Ok(())
}
