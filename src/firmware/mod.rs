//! The built-in firmware: ROM images with trap doors, and the loop that serves the traps.

pub mod font;
mod image;
mod source;
mod stored;

use std::sync::Arc;

use crate::basic::{self, Basic};
use crate::board::{Cycle, Roms, Standard, Stop};
use crate::kernal::{self, Host};
use crate::model::{Family, Model};
use crate::snapshot::chunks::basic::Reported;
use image::{Image, Trap};
pub use source::placed;

/// A copy of the ROM is compared with the image about once a second.
const PATCH_CHECK_CYCLES: Cycle = 1 << 20;

#[derive(Clone)]
pub struct Firmware {
    /// This release's, unless a snapshot has brought an older one.
    image: Arc<Image>,
    basic: Basic,
    reported: Reported,
    /// Whether the board knows which bytes of the image are not the original's.
    reads_watched: bool,
    /// When to look at a copy of the ROM again.
    next_patch_check: Cycle,
}

fn c64_image() -> &'static Image {
    Image::of((Model::C64, Standard::Pal))
}

/// Whether `address` is an entry point or part of the C64 firmware's own code or data.
pub fn provides(address: u16) -> bool {
    c64_image().provides(address)
}

/// The places of the C64's BASIC at which native code takes over.
pub fn basic_entries() -> impl Iterator<Item = u16> {
    let addresses = basic::traps(Family::C64).into_iter().map(|trap| trap.0);
    addresses.filter(|&address| !c64_image().is_labelled(address))
}

impl Default for Firmware {
    fn default() -> Self {
        Self::new(Model::C64, Standard::Pal)
    }
}

impl Firmware {
    pub fn new(model: Model, standard: Standard) -> Self {
        Self {
            image: Arc::clone(Image::of((model, standard))),
            basic: Basic::default(),
            reported: Reported {
                patch: false,
                read: false,
            },
            reads_watched: false,
            next_patch_check: 0,
        }
    }

    pub fn roms(&self) -> Arc<Roms> {
        Arc::clone(&self.image.roms)
    }

    /// As [`System::run_until`](crate::board::System::run_until), but only a JAM that is no trap stops it.
    pub fn run_until(&mut self, host: &mut Host, deadline: Cycle) -> Stop {
        if !std::mem::replace(&mut self.reads_watched, true) && !self.reported.read {
            let image = Arc::clone(&self.image);
            (host.system.board).watch_rom_reads(Arc::new(move |address| image.is_foreign(address)));
        }
        let stop = self.serve_until(host, deadline);
        if let Some(address) = host.system.board.take_rom_read(stop != Stop::Deadline) {
            self.reported.read = true;
            host.notice(format!(
                "the program has read ${address:04X} as data, a part of the ROM where the built-in \
                 firmware has not the original's bytes; --roms runs original ROMs"
            ));
        }
        stop
    }

    fn serve_until(&mut self, host: &mut Host, deadline: Cycle) -> Stop {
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
                (Stop::Jam, Some(Trap::Basic(routine, correction))) => {
                    self.check_patches(host);
                    self.basic.serve_call(host, routine, correction, deadline);
                }
                (Stop::Jam, Some(Trap::Continuation(routine))) => {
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
        if self.reported.patch
            || board.now() < self.next_patch_check
            || !board.is_ram(board.at(basic::rom::START))
        {
            return;
        }
        self.next_patch_check = board.now() + PATCH_CHECK_CYCLES;
        if let Some(address) = self.image.idle_patch(board) {
            self.reported.patch = true;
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
            true if kernal::is_monitor(host, pc) => {
                "the program has entered the PET's machine-language monitor, by BRK or SYS. The \
                 built-in firmware has none; --roms runs original ROMs"
                    .into()
            }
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
        self.image = Arc::clone(Image::of(self.image.edition));
        self.reads_watched = false;
        host.system.board.set_roms(self.roms());
        self.show_places(host);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The addresses such as `$A437` in the manual's pages that lie in the ROMs.
    fn documented() -> Vec<u16> {
        let pages = [
            include_str!("../../docs/firmware.md"),
            include_str!("../../docs/kernal.md"),
        ];
        let words = pages.into_iter().flat_map(|page| page.split('$').skip(1));
        let addresses = words.filter_map(|word| u16::from_str_radix(word.get(..4)?, 16).ok());
        addresses
            .filter(|&address| c64_image().byte(address).is_some())
            .collect()
    }

    /// A resumed snapshot would lead the one place's callers to the other.
    #[test]
    fn no_two_places_have_one_name() {
        for &(address, name) in &c64_image().labels {
            assert_eq!(c64_image().address_of(name), Some(address), "{name}");
        }
    }

    #[test]
    fn every_address_in_the_manual_is_provided() {
        let documented = documented();
        let missing: Vec<_> = documented
            .iter()
            .filter(|&&address| !provides(address))
            .collect();
        assert!(
            documented.len() > 300 && missing.is_empty(),
            "{missing:04X?} of {}",
            documented.len()
        );
    }

    #[test]
    fn the_tables_that_the_manual_names_lead_to_what_is_provided() {
        let word = |at| u16::from_le_bytes([at, at + 1].map(|at| c64_image().byte(at).unwrap()));
        let statements = (0xa00c..0xa052).step_by(2).map(|at| word(at) + 1);
        let functions = (0xa052..0xa080).step_by(2).map(word);
        let operators = (0xa081..0xa09e).step_by(3).map(|at| word(at) + 1);
        let vectors = (0xe447..0xe453).chain(0xfd30..0xfd50).step_by(2).map(word);
        let jumps = (0xff81..=0xfff3)
            .step_by(3)
            .chain((0xf6fb..=0xf713).step_by(3));
        for address in statements
            .chain(functions)
            .chain(operators)
            .chain(vectors)
            .chain(jumps)
        {
            assert!(
                provides(address) || c64_image().byte(address).is_none(),
                "${address:04X}"
            );
        }
    }
}
