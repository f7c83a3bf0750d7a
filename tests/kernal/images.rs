//! How each machine's KERNAL is laid out.

use std::collections::BTreeMap;

use breadbin::internals::asm::{Assembly, assemble};
use breadbin::internals::{Family, kernal, placed};
use breadbin::{Model, Standard};

/// One for each KERNAL.
const MODELS: [Model; 4] = [Model::C64, Model::Vic20, Model::Pet4032, Model::Pet8032];

pub const CODE_START: u16 = 0xA000;
pub const CODE_LEN: usize = 0x6000;

pub fn family(model: Model) -> Family {
    match model {
        Model::C64 => Family::C64,
        Model::Pet4032 | Model::Pet8032 => Family::Pet,
        _ => Family::Vic20,
    }
}

/// The original ROMs, from [`CODE_START`] on.
pub fn original(model: Model, standard: Standard) -> Vec<u8> {
    let folder = std::env::var("BREADBIN_ROMS").expect("BREADBIN_ROMS names a folder");
    let roms = breadbin::Roms::open_for(model, standard, folder).unwrap();
    let machine = breadbin::Machine::with(standard, Some(roms));
    (CODE_START..=u16::MAX)
        .map(|address| machine.peek(address))
        .collect()
}

pub fn assembly(model: Model) -> Assembly {
    assemble(&placed(&kernal::source(model), family(model))).unwrap_or_else(|error| {
        let source = kernal::source(model);
        panic!(
            "{model}: {error} in {:?}",
            source.lines().nth(error.line - 1)
        )
    })
}

/// Each byte, by its address.
pub fn image(model: Model, standard: Standard) -> BTreeMap<u16, u8> {
    let code = (assembly(model).segments.into_iter()).map(|part| (part.address, part.bytes));
    let mut image = BTreeMap::new();
    for (start, bytes) in code.chain(kernal::tables(model, standard)) {
        for (address, byte) in (start..=u16::MAX).zip(bytes) {
            let old = image.insert(address, byte);
            assert_eq!(old, None, "{model}: ${address:04X} is taken");
        }
    }
    image
}

#[test]
fn no_table_or_exit_overwrites_anything() {
    for model in MODELS {
        assert!(image(model, Standard::Pal).len() > 400);
    }
}

/// The PETs' key tables have codes where there is no key. Ours have none.
#[test]
#[ignore = "needs the original ROMs"]
fn the_tables_that_native_code_makes_are_right_against_roms() {
    const NO_KEY: u8 = 0xFF;
    /// The calls that a PET lacks lie where the original has nothing.
    const PETS_OWN: std::ops::Range<u16> = 0xFDF9..0xFEB0;
    let machines = MODELS.map(|model| (model, Standard::Pal));
    for (model, standard) in machines.into_iter().chain([(Model::Vic20, Standard::Ntsc)]) {
        let rom = original(model, standard);
        for (start, bytes) in kernal::tables(model, standard) {
            for (address, byte) in (start..).zip(bytes) {
                let is_gap =
                    family(model) == Family::Pet && (byte == NO_KEY || PETS_OWN.contains(&address));
                let wanted = rom[usize::from(address - CODE_START)];
                assert!(byte == wanted || is_gap, "{model}: ${address:04X}");
            }
        }
    }
}
