//! Soups: rectangles of random cells.

use quadrille_core::game::{Random, SecureRandom};
use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, FamilyKind, Memory, Pattern, Rect, Rule};

const MAX_SOUP_SIDE: u64 = 16_384;

/// Makes a square soup, clipped to the rule's surface.
pub(super) fn square(size: u16, density: f64, rule: &Rule, memory: Memory) -> Result<Pattern> {
    let square = Rect::centred(size.into(), size.into());
    let rect = rule.surface.rect().map_or(square, |surface| surface.overlap(square));
    Ok(Pattern::new(random_cells(rect, density, rule, memory)?, rule.clone()))
}

/// Makes random cells around the origin, in a rectangle of the given size. Two layers are filled independently.
pub(super) fn random_cells(
    Rect { width, height, .. }: Rect,
    density: f64,
    rule: &Rule,
    memory: Memory,
) -> Result<Cells> {
    if width.max(height) > MAX_SOUP_SIDE {
        refuse!("a soup here is up to {MAX_SOUP_SIDE} cells a side");
    }
    let layer = || Cells::soup(width as u32, height as u32, density, SecureRandom.bits(), memory);
    if rule.parts().kind == FamilyKind::Layers { Ok(layer()?.union(&layer()?.map_states(|_| 2))) } else { layer() }
}
