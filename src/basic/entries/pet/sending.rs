//! Sending a command's text to a drive.

use super::fail;
use crate::basic::error::Result;
use crate::basic::memory::Memory;
use crate::basic::status::DEVICE_ABSENT;
use crate::basic::vm::Vm;
use crate::kernal::address::{DEVICE, NAME_LEN, NAME_POINTER, SECONDARY_ADDRESS, STATUS};
use crate::kernal::serial;

/// In the KERNAL's messages.
const ABSENT_MESSAGE: u8 = 0x74;

/// Sends the file name after this secondary address. Gives whether the device is there.
pub(super) fn send_name(vm: &mut Vm, secondary: u8) -> bool {
    let (start, length) = (vm.rt.word(NAME_POINTER), vm.rt.byte(NAME_LEN));
    let name = vm.rt.board().view(start, length.into()).into_owned();
    vm.rt.set_byte(SECONDARY_ADDRESS, secondary);
    vm.rt.owe();
    serial::listen(vm.rt.host, vm.rt.byte(DEVICE));
    serial::secondary(vm.rt.host, secondary);
    let is_present = vm.rt.byte(STATUS) & DEVICE_ABSENT == 0;
    if is_present {
        (name.into_iter()).for_each(|byte| serial::send(vm.rt.host, byte));
        serial::unlisten(vm.rt.host);
    }
    is_present
}

pub(super) fn fail_as_absent(vm: &mut Vm) -> Result {
    fail(vm, ABSENT_MESSAGE)
}
