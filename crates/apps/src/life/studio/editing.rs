//! Drawing, and the selection.

use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, FamilyKind, Pattern, Rect, Rule};
use quadrille_life::{CellsBuilder, Memory, Mirror};

use super::edges;
use super::history::History;
use super::messages::{Area, Transform, cell};
use crate::life::soup;

/// A floating selection. Until it is anchored, moving `held` again uncovers the cells `under` it.
struct Floating {
    held: Cells,
    under: Cells,
}

#[derive(Default)]
pub(super) struct Editor {
    selection: Option<Rect>,
    floating: Option<Floating>,
    /// Whether a paste made the selection.
    is_pasted: bool,
    /// Whether the current stroke erases.
    is_erasing: bool,
}

/// Records an edit, without any cells that are outside the surface.
fn commit(history: &mut History, cells: Cells, continues: bool) -> Result<()> {
    let cells = history.rule().surface.rect().map_or(cells.clone(), |surface| cells.clipped(surface));
    history.edit(cells, history.rule().clone(), continues)
}

/// Returns the current cells, or fails if they reach too far to have coordinates.
fn editable(history: &mut History) -> Result<Cells> {
    history.cells().and_then(|cells| cells.bounds().map(|_| cells))
}

/// Moves `rect` to have the same centre as `other`. A quarter turn and its reverse round in opposite directions, so
/// that they cancel.
fn centred_on(rect: Rect, other: Rect) -> Rect {
    let start = |from: i64, length: u64, own: u64| from + (length as i64 - own as i64) / 2;
    Rect { x: start(other.x, other.width, rect.width), y: start(other.y, other.height, rect.height), ..rect }
}

/// Puts cells under another rule. On a change to two layers, both layers get the cells. If the cells overhang the new
/// surface, they are centred on it.
pub(super) fn convert(pattern: Pattern, rule: Rule, memory: Memory) -> Result<Pattern> {
    let doubles = rule.parts().kind == FamilyKind::Layers && pattern.rule.parts().kind != FamilyKind::Layers;
    let mut pattern = pattern.with_rule(rule);
    if doubles {
        pattern.cells = pattern.cells.map_states(|_| 3);
    }
    centre_if_overhanging(pattern, memory)
}

/// Fails if the cells are larger than their surface.
pub(super) fn centre_if_overhanging(mut pattern: Pattern, memory: Memory) -> Result<Pattern> {
    if let Some(surface) = pattern.rule.surface.rect()
        && let Some(bounds) = pattern.cells.bounds()?.filter(|&bounds| surface.margin_around(bounds) < 0)
    {
        let Rect { x, y, .. } = centred_on(bounds, surface);
        pattern.cells = pattern.cells.moved(x - bounds.x, y - bounds.y, memory)?;
    }
    pattern.check().map(|()| pattern)
}

impl Editor {
    pub(super) fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub(super) fn select(&mut self, rect: Option<Rect>) {
        (self.selection, self.floating, self.is_pasted) = (rect, None, false);
    }

    /// A paste is selected only so that it can be put in place. Once it runs, its cells leave the selection behind.
    pub(super) fn deselect_paste(&mut self) {
        if self.is_pasted {
            self.select(None);
        }
    }

    pub(super) fn anchor(&mut self) {
        self.floating = None;
    }

    pub(super) fn draw(&mut self, history: &mut History, stroke: &[[i64; 2]], pen: u8, continues: bool) -> Result<()> {
        let (cells, rule, memory) = (editable(history)?, history.rule(), history.settings.memory);
        if !(1..=rule.last_state()).contains(&pen) {
            refuse!("under this rule a pen is a state from 1 to {}, not {pen}", rule.last_state());
        }
        let (kind, mut touched, mut drawn) = (rule.parts().kind, CellsBuilder::new(memory), CellsBuilder::new(memory));
        for (at, &coordinates) in stroke.iter().enumerate() {
            let Rect { x, y, .. } = cell(coordinates)?;
            let old = cells.state(x, y);
            let (has_pen_state, others) = match kind {
                FamilyKind::Layers => (old & pen == pen, old & !pen),
                FamilyKind::Ages | FamilyKind::Lifespan => (old > 0, 0),
                _ => (old == pen, 0),
            };
            self.is_erasing = if at == 0 && !continues { has_pen_state } else { self.is_erasing };
            touched.run(x, y, 1, 1)?;
            drawn.run(x, y, 1, if self.is_erasing { others } else { others | pen })?;
        }
        self.anchor();
        commit(history, cells.masked_by(&touched.finish()?).union(&drawn.finish()?), continues)
    }

    pub(super) fn set_rule(&mut self, history: &mut History, rule: Rule) -> Result<()> {
        let selection = self.selection.filter(|_| rule.surface == history.rule().surface);
        let Pattern { cells, rule, .. } = convert(history.pattern(true)?, rule, history.settings.memory)?;
        history.edit(cells, rule, false)?;
        (self.selection, self.floating) = (selection, None);
        Ok(())
    }

    pub(super) fn shift(&mut self, history: &mut History, [dx, dy]: [i32; 2], continues: bool) -> Result<()> {
        let Some((rect, floating)) = self.lift(history)? else { return Ok(()) };
        self.move_floating(history, floating, rect, rect.moved(dx.into(), dy.into()), continues).map(drop)
    }

    pub(super) fn turn(&mut self, history: &mut History, transform: Transform) -> Result<()> {
        let Some((rect, Floating { held, under })) = self.lift(history)? else { return Ok(()) };
        let mirrors = match transform {
            Transform::Clockwise => &[Mirror::Diagonal, Mirror::LeftRight][..],
            Transform::Anticlockwise => &[Mirror::Diagonal, Mirror::TopBottom],
            Transform::LeftRight => &[Mirror::LeftRight],
            Transform::TopBottom => &[Mirror::TopBottom],
        };
        let (held, image) =
            mirrors.iter().fold((held, rect), |(held, rect), &mirror| (held.mirrored(mirror), mirror.rect(rect)));
        self.move_floating(history, Floating { held, under }, image, centred_on(image, rect), false).map(drop)
    }

    pub(super) fn erase(&mut self, history: &mut History) -> Result<()> {
        let Some((_, floating)) = self.lift(history)? else { return Ok(()) };
        commit(history, floating.under, false).map(|()| self.anchor())
    }

    /// Fills the selection at random.
    pub(super) fn fill_randomly(&mut self, history: &mut History, density: f64) -> Result<()> {
        let Some((rect, Floating { under, .. })) = self.lift(history)? else { return Ok(()) };
        let held = soup::random_cells(rect, density, history.rule(), history.settings.memory)?;
        self.move_floating(history, Floating { held, under }, Rect::centred(rect.width, rect.height), rect, false)
            .map(drop)
    }

    pub(super) fn paste(&mut self, history: &mut History, held: Cells, at: [i64; 2]) -> Result<()> {
        let Some(bounds) = held.bounds()? else { refuse!("there are no cells in it") };
        let (under, target) = (editable(history)?, centred_on(bounds, cell(at)?));
        let placed = self.move_floating(history, Floating { held, under }, bounds, target, false)?;
        (self.selection, self.is_pasted) = (Some(placed), true);
        Ok(())
    }

    /// Picks up the selection, or all the cells if there is none. An earlier floating selection is reused only if the
    /// pattern has not run since.
    fn lift(&mut self, history: &mut History) -> Result<Option<(Rect, Floating)>> {
        let cells = editable(history)?;
        let Some(rect) = self.selection.or(cells.bounds()?) else { return Ok(None) };
        let kept = self.floating.as_ref().filter(|_| self.selection.is_some() && history.is_as_edited());
        if let Some(Floating { held, under }) = kept {
            return Ok(Some((rect, Floating { held: held.clone(), under: under.clone() })));
        }
        let (rule, memory) = (history.rule(), history.settings.memory);
        let Some((rolled, inside)) = edges::roll(&cells, rect, rule, memory)? else {
            return Ok(Some((rect, Floating { held: cells.clipped(rect), under: cells.without(rect) })));
        };
        let held = rolled.clipped(inside).moved(rect.x - inside.x, rect.y - inside.y, memory)?;
        let under = cells.masked_by(&edges::wrap(held.clone(), rule, memory)?);
        Ok(Some((rect, Floating { held, under })))
    }

    /// Moves the floating cells from `from` to `to`, and records the edit. They stay floating. Returns where they
    /// came to rest, which an edge may make differ from `to`.
    fn move_floating(
        &mut self,
        history: &mut History,
        Floating { held, under }: Floating,
        from: Rect,
        to: Rect,
        continues: bool,
    ) -> Result<Rect> {
        Area::of(to).rect()?;
        let (rule, memory, dx, dy) = (history.rule(), history.settings.memory, to.x - from.x, to.y - from.y);
        let (to, [more_x, more_y]) = edges::settle(to, held.bounds()?.map(|bounds| bounds.moved(dx, dy)), rule)?;
        let (to, held) = (to.moved(more_x, more_y), held.moved(dx + more_x, dy + more_y, memory)?);
        let placed = edges::wrap(held.clone(), rule, memory)?;
        commit(history, under.masked_by(&placed).union(&placed), continues)?;
        (self.selection, self.floating) = (self.selection.and(Some(to)), Some(Floating { held, under }));
        Ok(to)
    }
}
