//! Places at which the original calls one entry point, and then goes on at another.

use crate::basic::costs;
use crate::basic::error::{Error, Result};
use crate::basic::vm::{Routine, Vm};
use crate::model::Place;

const JSR_LEN: u16 = 3;

/// Each with what it calls.
#[rustfmt::skip]
const CALLS: &[(u16, u16)] = &[
    (0xa462, 0xa67a), (0xa471, 0xbdc2), (0xa47d, 0xff90), (0xa6a4, 0xa96b), (0xa89a, 0xa8a0),
    (0xa9ae, 0xaeff), (0xab13, 0x0073), (0xabaf, 0xe11e), (0xabb2, 0xabce), (0xabcb, 0xab21),
    (0xad84, 0x0073), (0xad87, 0xad24), (0xaea2, 0xbba2), (0xaec6, 0xb487), (0xaf9a, 0xffb7),
    (0xb08d, 0x0079), (0xb7ee, 0xb7f7), (0xb839, 0xb7f1), (0xbdd4, 0xbc49), (0xe12d, 0xb7f7),
    (0xe16c, 0xe1d4), (0xe1e3, 0xe257), (0xe254, 0xe20e), (0xe268, 0xb867), (0xe382, 0xa67a),
    (0xe43a, 0xbdcd), (0xe441, 0xab1e),
];

pub fn entries() -> impl Iterator<Item = (u16, Routine)> {
    CALLS.iter().map(|&(place, _)| (place, call as Routine))
}

fn call(vm: &mut Vm) -> Result {
    let (pc, family) = (vm.rt.cpu().pc, vm.rt.family());
    let (_, routine) = CALLS
        .iter()
        .find(|&&(place, _)| Place::address(place, family) == pc)
        .ok_or(Error::Syntax)?;
    vm.rt.charge(costs::CALL);
    vm.jsr(Place::address(*routine, family), pc + JSR_LEN)
}
