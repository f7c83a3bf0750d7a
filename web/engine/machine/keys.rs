//! What a keyboard on the screen shows and types.

use breadbin::PALETTE;
use breadbin::internals::petscii::{COLOUR_CODES, Matrix, Modifier};
use breadbin::internals::player::glyph;
use breadbin_web::to_js;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
struct Legend {
    code: u8,
    /// The character, and its rows of pixels. A control code has neither.
    sign: Option<char>,
    glyph: Option<[u8; 8]>,
    colour: Option<[u8; 3]>,
}

#[derive(Serialize)]
struct Cap {
    plain: Option<Legend>,
    shift: Option<Legend>,
    commodore: Option<Legend>,
    control: Option<Legend>,
}

fn legend(code: u8) -> Legend {
    let (sign, glyph) = glyph(code).unzip();
    let colour = COLOUR_CODES.iter().position(|&other| other == code);
    Legend {
        code,
        sign,
        glyph,
        colour: colour.map(|number| PALETTE[number]),
    }
}

/// The C64's keys. The player finds what types the same on another machine.
#[wasm_bindgen(js_name = keyCaps, unchecked_return_type = "T.Cap[]")]
pub fn key_caps() -> JsValue {
    let cap = |key| {
        let with = |modifier| Matrix::C64.types(key, modifier).map(legend);
        Cap {
            plain: with(None),
            shift: with(Some(Modifier::Shift)),
            commodore: with(Some(Modifier::Commodore)),
            control: with(Some(Modifier::Control)),
        }
    };
    to_js(&Vec::from_iter(Matrix::C64.positions().map(cap)))
}
