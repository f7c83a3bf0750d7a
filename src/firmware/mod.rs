//! The built-in firmware: ROM images with trap doors, and the loop that serves the traps.

pub mod font;
mod image;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::basic::{self, Basic};
use crate::board::{Cycle, Roms, Stop};
use crate::kernal::Host;
use image::{IMAGE, Trap};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Firmware {
    basic: Basic,
    /// Whether the user has been told that a patch to a copy of the ROM does nothing.
    patch_reported: bool,
    /// When to look at a copy of the ROM again.
    next_patch_check: Cycle,
}

/// Whether `address` is an entry point or part of the firmware's own code or data.
pub fn provides(address: u16) -> bool {
    IMAGE.provides(address)
}

/// A copy of the ROM is compared with the image about once a second.
const PATCH_CHECK_CYCLES: Cycle = 1 << 20;

impl Firmware {
    pub fn roms() -> Arc<Roms> {
        IMAGE.roms.clone()
    }

    /// As [`System::run_until`](crate::board::System::run_until), but only a JAM that is no trap stops it.
    pub fn run_until(&mut self, host: &mut Host, deadline: Cycle) -> Stop {
        loop {
            if !host.settle(deadline) {
                if host.system.board.now() >= deadline {
                    return Stop::Deadline;
                }
            } else if let Some(routine) = basic::continuation(host.system.cpu.pc)
                && image::is_trap_door(host)
                && !host.system.board.wants_stop()
            {
                self.basic.serve(host, routine, deadline);
                continue;
            }
            match (host.system.run_until(deadline), IMAGE.trap(host)) {
                (Stop::Jam, Some(Trap::Kernal(routine))) => host.run_trap(routine),
                (Stop::Jam, Some(Trap::Basic(routine))) => {
                    self.check_patches(host);
                    self.basic.serve(host, routine, deadline);
                }
                (stop, _) => return stop,
            }
        }
    }

    #[inline]
    fn check_patches(&mut self, host: &mut Host) {
        let board = &host.system.board;
        if self.patch_reported
            || board.now() < self.next_patch_check
            || !board.is_ram(basic::rom::START)
        {
            return;
        }
        self.next_patch_check = board.now() + PATCH_CHECK_CYCLES;
        if let Some(address) = IMAGE.idle_patch(board) {
            self.patch_reported = true;
            host.notice(format!(
                "the program has changed ${address:04X} in its copy of the ROM. The built-in \
                 firmware has no code there, so that may have no effect; --roms runs original ROMs"
            ));
        }
    }

    /// Why the processor has halted.
    pub fn explain_jam(&self, host: &Host) -> String {
        let pc = host.system.cpu.pc;
        match image::is_trap_door(host) && IMAGE.is_unprovided(pc) {
            true => format!(
                "the program has called ${pc:04X}, a part of the ROM that the built-in firmware \
                 does not provide; --roms runs original ROMs"
            ),
            false => host.system.explain_jam(),
        }
    }

    pub fn reset(&mut self) {
        self.basic = Basic::default();
    }
}
