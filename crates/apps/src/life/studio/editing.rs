//! Drawing, and the selection.

use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, FamilyKind, Pattern, Rect, Rule};
use quadrille_life::{CellsBuilder, Mirror};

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

impl Editor {
    pub(super) fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub(super) fn select(&mut self, rect: Option<Rect>) {
        (self.selection, self.floating) = (rect, None);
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

    /// Changes the rule. On a change to two layers, both layers get the cells. If the cells overhang the new surface,
    /// they are centred on it.
    pub(super) fn set_rule(&mut self, history: &mut History, rule: Rule) -> Result<()> {
        let doubles = rule.parts().kind == FamilyKind::Layers && history.rule().parts().kind != FamilyKind::Layers;
        let Pattern { mut cells, rule, .. } = Pattern::new(history.cells()?, history.rule().clone()).with_rule(rule);
        if doubles {
            cells = cells.map_states(|_| 3);
        }
        if let Some(surface) = rule.surface.rect()
            && let Some(bounds) = cells.bounds()?.filter(|&bounds| surface.margin_around(bounds) < 0)
        {
            let Rect { x, y, .. } = centred_on(bounds, surface);
            cells = cells.moved(x - bounds.x, y - bounds.y, history.settings.memory)?;
        }
        history.edit(cells, rule, false).map(|()| self.anchor())
    }

    pub(super) fn shift(&mut self, history: &mut History, [dx, dy]: [i32; 2], continues: bool) -> Result<()> {
        let Some((rect, floating)) = self.lift(history)? else { return Ok(()) };
        self.move_floating(history, floating, rect, rect.moved(dx.into(), dy.into()), continues)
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
        let target = centred_on(image, rect);
        if let (Some(surface), Some(bounds)) = (history.rule().surface.rect(), held.bounds()?)
            && surface.margin_around(bounds.moved(target.x - image.x, target.y - image.y)) < 0
        {
            refuse!("turned, the cells would not fit on the surface; move them or widen it first");
        }
        self.move_floating(history, Floating { held, under }, image, target, false)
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
    }

    pub(super) fn paste(&mut self, history: &mut History, held: Cells, at: [i64; 2]) -> Result<()> {
        let Some(bounds) = held.bounds()? else { refuse!("there are no cells in it") };
        let (under, target) = (editable(history)?, centred_on(bounds, cell(at)?));
        self.move_floating(history, Floating { held, under }, bounds, target, false)?;
        self.selection = Some(target);
        Ok(())
    }

    /// Picks up the selection, or all the cells if there is none. An earlier floating selection is reused only if the
    /// pattern has not run since.
    fn lift(&mut self, history: &mut History) -> Result<Option<(Rect, Floating)>> {
        let cells = editable(history)?;
        let Some(rect) = self.selection.or(cells.bounds()?) else { return Ok(None) };
        let kept = self.floating.as_ref().filter(|_| self.selection.is_some() && history.is_as_edited());
        Ok(Some(match kept {
            Some(Floating { held, under }) => (rect, Floating { held: held.clone(), under: under.clone() }),
            None => (rect, Floating { held: cells.clipped(rect), under: cells.without(rect) }),
        }))
    }

    /// Moves the floating cells from `from` to `to`, and records the edit. They stay floating.
    fn move_floating(
        &mut self,
        history: &mut History,
        Floating { held, under }: Floating,
        from: Rect,
        to: Rect,
        continues: bool,
    ) -> Result<()> {
        Area::of(to).rect()?;
        let held = held.moved(to.x - from.x, to.y - from.y, history.settings.memory)?;
        commit(history, under.masked_by(&held).union(&held), continues)?;
        (self.selection, self.floating) = (self.selection.and(Some(to)), Some(Floating { held, under }));
        Ok(())
    }
}
