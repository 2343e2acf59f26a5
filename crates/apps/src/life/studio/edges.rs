//! What a surface's edge does to an edit. Cells go round a torus, and stop at a wall, so that none is lost.
//!
//! A selection on a torus has its top left corner on the torus, and may hang over the right and bottom edges.

use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, Memory, Pattern, Rect, Rule};

/// Returns the part of `rect` that is on the surface, if there is any.
pub(super) fn clip(rect: Rect, rule: &Rule) -> Option<Rect> {
    Some(rule.surface.rect().map_or(rect, |surface| surface.overlap(rect))).filter(|rect| rect.area() > 0)
}

/// Takes a selection that has been moved, and the bounds of its cells. Returns the selection, shrunk if it is larger
/// than the surface, and how much further both must move to come to rest.
pub(super) fn settle(selection: Rect, bounds: Option<Rect>, rule: &Rule) -> Result<(Rect, [i64; 2])> {
    let Some(surface) = rule.surface.rect() else { return Ok((selection, [0, 0])) };
    let fits = |rect: Rect| rect.width <= surface.width && rect.height <= surface.height;
    if let Some(Rect { width, height, .. }) = bounds.filter(|&bounds| !fits(bounds)) {
        refuse!(
            "{width} × {height} cells would not fit on the surface, which is {} × {}; make it larger first",
            surface.width,
            surface.height
        );
    }
    let selection = if fits(selection) { selection } else { bounds.unwrap_or(surface) };
    let rect = if rule.surface.wraps() { selection } else { bounds.unwrap_or(selection) };
    let correction = |at: i64, length: u64, start: i64, room: u64| match rule.surface.wraps() {
        true => start + (at - start).rem_euclid(room as i64) - at,
        false => at.clamp(start, start + (room - length) as i64) - at,
    };
    let dx = correction(rect.x, rect.width, surface.x, surface.width);
    Ok((selection, [dx, correction(rect.y, rect.height, surface.y, surface.height)]))
}

/// Returns the cells with those that overhang a torus wrapped round it.
pub(super) fn wrap(cells: Cells, rule: &Rule, memory: Memory) -> Result<Cells> {
    let mut pattern = Pattern::new(cells, rule.clone());
    pattern.wrap(memory).map(|()| pattern.cells)
}

/// If the selection overhangs a torus, moves it to the top left corner, and all the cells with it.
pub(super) fn roll(cells: &Cells, selection: Rect, rule: &Rule, memory: Memory) -> Result<Option<(Cells, Rect)>> {
    let torus = rule.surface.rect().filter(|torus| rule.surface.wraps() && torus.margin_around(selection) < 0);
    let Some(torus) = torus else { return Ok(None) };
    let (dx, dy) = (torus.x - selection.x, torus.y - selection.y);
    Ok(Some((wrap(cells.moved(dx, dy, memory)?, rule, memory)?, selection.moved(dx, dy))))
}
