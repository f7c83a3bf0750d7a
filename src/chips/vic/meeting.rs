//! Where the sprites of a span meet each other and the graphics.

use super::cells::Cells;
use super::interrupts::Interrupts;
use super::paint::Painter;
use super::strip::Strip;

/// Notes the collisions of `strips`, which come frontmost first, and paints what shows of them.
#[inline(never)]
pub(super) fn meet(
    strips: &[Strip],
    cells: &Cells,
    behind: u8,
    mut painter: Option<&mut Painter>,
    interrupts: &mut Interrupts,
) {
    let (mut with_sprites, mut with_graphics) = (0, 0);
    let mut reach = 0;
    for (index, strip) in strips.iter().enumerate() {
        let own = 1 << strip.sprite;
        let mut hidden = 0;
        // Sprites often stand in a row from left to right.
        for front in strips[..index].iter().take_while(|_| strip.start < reach) {
            let overlap = front.opaque_from(strip.start) & strip.opaque();
            with_sprites |= u8::from(overlap != 0) * (own | 1 << front.sprite);
            hidden |= overlap;
        }
        reach = reach.max(strip.end());
        let can_hide = painter.is_some() && behind & own != 0;
        if can_hide || interrupts.sprite_graphics.sprites & own == 0 {
            let overlap = cells.foreground_under(strip);
            with_graphics |= u8::from(overlap != 0) * own;
            hidden |= if can_hide { overlap } else { 0 };
        }
        if let Some(painter) = &mut painter {
            painter.sprite(strip, hidden);
        }
    }
    interrupts.note_collisions(with_sprites, with_graphics, u8::MAX);
}
