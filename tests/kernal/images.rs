//! How each machine's KERNAL is laid out.

use std::collections::BTreeMap;

use breadbin::internals::asm::{Assembly, assemble};
use breadbin::internals::{Family, kernal, placed};
use breadbin::{Model, Standard};

/// One for each KERNAL.
const MODELS: [Model; 4] = [Model::C64, Model::Vic20, Model::Pet4032, Model::Pet8032];

pub fn assembly(model: Model) -> Assembly {
    let family = match model {
        Model::C64 => Family::C64,
        Model::Pet4032 | Model::Pet8032 => Family::Pet,
        _ => Family::Vic20,
    };
    assemble(&placed(&kernal::source(model), family)).unwrap_or_else(|error| {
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
