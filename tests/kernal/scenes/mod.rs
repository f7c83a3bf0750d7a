//! The states of the machine that entry points are called in. Whatever a routine does not rely on
//! is random, so that a leftover shows even if it is 0.

pub mod editor;
pub mod files;
pub mod rs232;
pub mod system;
pub mod tape;

use crate::c64::*;
use breadbin::internals::Cycle;
use breadbin::internals::asm::assemble;

use crate::pair::{Pair, Scope};
use crate::rig::{FRAME, Rig, SPARE};

// Places in [`Call::registers`].
const A: usize = 0;
const X: usize = 1;
const Y: usize = 2;
// Bits of [`Call::status`].
const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const INTERRUPT_DISABLE: u8 = 0x04;
const DECIMAL: u8 = 0x08;

/// How the processor arrives at an entry point.
pub struct Call {
    pub registers: [u8; 3],
    pub status: u8,
    /// What the caller has pushed, unless anything will do.
    pub pushed: Option<u8>,
    pub scope: Scope,
}

impl Call {
    fn set_flag(&mut self, flag: u8, set: bool) {
        self.status = self.status & !flag | if set { flag } else { 0 };
    }
}

/// Changes the original's machine, and the call, to suit an entry point.
pub type Scene = fn(&mut Pair, &mut Call);

pub fn anything(_: &mut Pair, _: &mut Call) {}

/// Leaves nothing that depends on how long the machine took to start.
pub fn stop_timers(rig: &mut Rig) {
    const LOAD: u8 = 0x10;
    for control in [CIA1_CONTROL_A, CIA2_CONTROL_A, CIA2_CONTROL_B] {
        rig.poke(control, LOAD);
    }
    let board = &mut rig.host.system.board;
    board.spend(
        2 * FRAME - board.now() % FRAME + FRAME / 4,
        Cycle::MAX,
        true,
    );
    board.load(CIA1_INTERRUPTS);
    rig.is_revealing = true;
}

pub fn scramble(pair: &mut Pair) -> Call {
    let kept = [
        OPEN_FILES,
        INPUT_DEVICE,
        OUTPUT_DEVICE,
        SERIAL_BYTE_HELD,
        RS232_INTERRUPTS,
    ];
    let zero_page = (0x0002..LAST_KEY).chain(RS232_INPUT_BUFFER..0x0100);
    // The original's errors leave a bit of the last three in V.
    let others = (RS232_CONTROL..IS_PAL).chain([0x02A9, 0x03A9, 0x10A9]);
    for address in zero_page.chain(others).filter(|at| !kept.contains(at)) {
        pair.poke_below(address, 256);
    }
    pair.original.poke(CLOCK, 0);
    Call {
        registers: [(); 3].map(|()| pair.byte()),
        status: pair.byte() & !DECIMAL,
        pushed: None,
        scope: Scope::Everything,
    }
}

impl Pair {
    fn poke_below(&mut self, address: u16, limit: usize) -> u8 {
        let value = self.below(limit);
        self.original.poke(address, value);
        value
    }

    fn is_one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    /// Aims STOP's vector at `source`, after which STOP counts as pressed from a few calls on.
    fn press_stop_soon(&mut self, source: &str) {
        const HANDLER: u16 = SPARE + 0x800;
        const CALLS_LEFT: u16 = HANDLER - 1;
        let source = format!("* = {HANDLER}\n{source}\n dec {CALLS_LEFT}\n rts");
        let code = assemble(&source).unwrap().segments.remove(0).bytes;
        self.original.poke_all(HANDLER, &code);
        self.original.poke_word(STOP_VECTOR, HANDLER);
        self.poke_one_of(CALLS_LEFT, &[1, 2, 5]);
    }

    /// Gives the current file a name of letters.
    fn name_file(&mut self, lengths: &[u8]) {
        let name = [(); 20].map(|()| b'A' + self.below(26));
        self.original.poke_all(SPARE, &name);
        self.original.poke_word(NAME_POINTER, SPARE);
        self.poke_one_of(NAME_LEN, lengths);
    }
}
