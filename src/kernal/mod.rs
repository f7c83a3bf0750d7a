//! Our own KERNAL, for every machine: Rust routines behind traps, joined by a little 6502 code.
//!
//! A routine does its work at once, leaves the registers that the original leaves, and owes the
//! cycles that the original takes. [`Host::settle`] pays them.

pub mod address;
mod clock;
mod costs;
mod debt;
mod devices;
mod editor;
mod flags;
mod host;
mod interrupt;
mod io;
mod keyboard;
mod nmi;
mod owing;
mod parking;
mod printer;
mod settle;
mod setup;
mod stored;
mod tables;
mod traps;
mod variant;

use crate::model::Model;
use variant::Variant;

pub use clock::jiffies;
pub use debt::Debt;
pub use host::{Host, Routine};
pub use io::channels::{output_is_stock, print, takes_time};
pub use io::hooks::ROM_HOOKS;
pub use io::serial;
pub use keyboard::{is_keyboard_address, stop_is_down, stop_is_stock};
pub use tables::{exit_code, tables};
pub use traps::TRAPS;

/// Whether `address` is a way into the PET's machine-language monitor, which is not provided.
pub fn is_monitor(host: &Host, address: u16) -> bool {
    host.is_pet() && address::pet::MONITOR.contains(&address)
}

/// The 6502 side of `model`'s KERNAL, whose places `firmware` has yet to give their addresses.
pub fn source(model: Model) -> String {
    const COMMON: [&str; 4] = [
        include_str!("../../roms-free/kernal.s"),
        include_str!("../../roms-free/kernal-editor.s"),
        include_str!("../../roms-free/kernal-io.s"),
        include_str!("../../roms-free/kernal-tables.s"),
    ];
    const PORTS: &str = concat!(
        include_str!("../../roms-free/kernal-serial.s"),
        include_str!("../../roms-free/kernal-tape.s")
    );
    const PET: &str = include_str!("../../roms-free/kernal-pet.s");
    let own = match Variant::of(model) {
        Variant::C64 => [PORTS, include_str!("../../roms-free/kernal-c64.s")],
        Variant::Vic20 => [PORTS, include_str!("../../roms-free/kernal-vic20.s")],
        Variant::Pet4032 => [PET, include_str!("../../roms-free/kernal-pet4032.s")],
        Variant::Pet8032 => [PET, include_str!("../../roms-free/kernal-pet8032.s")],
    };
    COMMON.concat() + &own.concat()
}
