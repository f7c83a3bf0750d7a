//! The built-in firmware: ROM images with trap doors, and the loop that serves the traps.

pub mod font;
mod image;
mod stored;

use std::sync::Arc;

use crate::basic::{self, Basic};
use crate::board::{Cycle, Roms, Stop};
use crate::kernal::Host;
use image::{IMAGE, Image, Trap};

#[derive(Clone)]
pub struct Firmware {
    /// This release's, unless a snapshot has brought an older one.
    image: Arc<Image>,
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

impl Default for Firmware {
    fn default() -> Self {
        Self {
            image: Arc::clone(&IMAGE),
            basic: Basic::default(),
            patch_reported: false,
            next_patch_check: 0,
        }
    }
}

impl Firmware {
    pub fn roms(&self) -> Arc<Roms> {
        Arc::clone(&self.image.roms)
    }

    /// As [`System::run_until`](crate::board::System::run_until), but only a JAM that is no trap stops it.
    pub fn run_until(&mut self, host: &mut Host, deadline: Cycle) -> Stop {
        // Each continuation lets time pass before the next, unless the image is a damaged one.
        let mut continued_at = None;
        loop {
            if let Some(routine) = self.basic.passage(host.system.cpu.pc) {
                match host.system.take_stop() {
                    Some(stop) => return stop,
                    None => self.basic.serve(host, routine, deadline),
                }
                continue;
            }
            if !host.settle(deadline) {
                if host.system.board.now() >= deadline {
                    return Stop::Deadline;
                }
            } else if let Some(Trap::Continuation(routine)) = self.image.trap(host)
                && !host.system.board.wants_stop()
                && continued_at != Some(host.system.board.now())
            {
                continued_at = Some(host.system.board.now());
                self.basic.serve(host, routine, deadline);
                continue;
            }
            match (host.system.run_until(deadline), self.image.trap(host)) {
                (Stop::Jam, Some(Trap::Kernal(routine))) => host.run_trap(routine),
                (Stop::Jam, Some(Trap::Basic(routine) | Trap::Continuation(routine))) => {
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
        if let Some(address) = self.image.idle_patch(board) {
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
        match image::is_trap_door(host) && self.image.is_unprovided(pc) {
            true => format!(
                "the program has called ${pc:04X}, a part of the ROM that the built-in firmware \
                 does not provide; --roms runs original ROMs"
            ),
            false => host.system.explain_jam(),
        }
    }

    /// Nothing leads into an older image after this, so it gives way to this release's.
    pub fn reset(&mut self, host: &mut Host) {
        self.basic = Basic::default();
        self.image = Arc::clone(&IMAGE);
        host.system.board.set_roms(self.roms());
    }
}
