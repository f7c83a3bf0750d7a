//! What depends on how lines lie on the screen, which is in one of three ways.
//!
//! | Machine | A line is | The cursor's row is |
//! |---|---|---|
//! | C64, VIC-20 | Up to two or four linked rows | The one that it is on |
//! | PET 4032 | One row, or a pair | Its line's first |
//! | PET 8032 | A row of the window | The one that it is on |

use super::pet::{pairs, window};
use super::{cursor, gaps, lines};
use crate::kernal::{Host, Variant};

macro_rules! by_layout {
    ($($(#[$doc:meta])* $name:ident: $linked:path,)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(host: &mut Host) {
            match host.variant() {
                Variant::C64 | Variant::Vic20 => $linked(host),
                Variant::Pet4032 => pairs::$name(host),
                Variant::Pet8032 => window::$name(host),
            }
        }
    )*};
}

by_layout! {
    /// Works out the line's pointer and length from the cursor's row.
    place: cursor::place,
    /// Steps past a character just written.
    advance: cursor::advance,
    /// Moves to the next line, scrolling if there is none.
    next_line: cursor::next_line,
    /// Moves to the start of the next line.
    new_line: cursor::new_line,
    home: cursor::home,
    clear_screen: cursor::clear_screen,
    scroll: lines::scroll,
    right: cursor::right,
    left: cursor::left,
    down: cursor::down,
    up: cursor::up,
    /// Pulls the rest of the line over the cell left of the cursor.
    delete: gaps::delete,
    /// Opens a gap under the cursor, if there is room or the line can grow.
    insert: gaps::insert,
}
