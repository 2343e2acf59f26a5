//! Drawing, and the selection.

use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, Kin, Pattern, Rect, Rule};
use quadrille_life::{Mirror, Sketch};

use super::course::Course;
use super::messages::{Area, Way, cell};
use super::shelf;

/// Cells that have been picked up. Until they are put down, moving them on uncovers what they lay over.
struct Lifted {
    held: Cells,
    under: Cells,
}

#[derive(Default)]
pub(super) struct Editor {
    selection: Option<Rect>,
    lifted: Option<Lifted>,
    /// Whether the stroke under way rubs out.
    rubs: bool,
}

/// Whatever is beyond the surface is left out.
fn commit(course: &mut Course, cells: Cells, continues: bool) -> Result<()> {
    let cells = course.rule().surface.rect().map_or(cells.clone(), |surface| cells.clipped(surface));
    course.edit(cells, course.rule().clone(), continues)
}

/// A pattern that is too vast to have coordinates cannot be edited.
fn editable(course: &mut Course) -> Result<Cells> {
    course.cells().and_then(|cells| cells.bounds().map(|_| cells))
}

/// The first of these, moved to have the second's middle. A quarter turn and its reverse round opposite ways, so that they cancel.
fn centred_on(rect: Rect, other: Rect) -> Rect {
    let start = |from: i64, length: u64, own: u64| from + (length as i64 - own as i64) / 2;
    Rect { x: start(other.x, other.width, rect.width), y: start(other.y, other.height, rect.height), ..rect }
}

impl Editor {
    pub(super) fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub(super) fn select(&mut self, rect: Option<Rect>) {
        (self.selection, self.lifted) = (rect, None);
    }

    pub(super) fn put_down(&mut self) {
        self.lifted = None;
    }

    pub(super) fn draw(&mut self, course: &mut Course, places: &[[i64; 2]], pen: u8, continues: bool) -> Result<()> {
        let (cells, rule, memory) = (editable(course)?, course.rule(), course.settings.memory);
        if !(1..=rule.last_state()).contains(&pen) {
            refuse!("under this rule a pen is a state from 1 to {}, not {pen}", rule.last_state());
        }
        let (kin, mut touched, mut drawn) = (rule.parts().kin, Sketch::new(memory), Sketch::new(memory));
        for (at, &place) in places.iter().enumerate() {
            let Rect { x, y, .. } = cell(place)?;
            let old = cells.state(x, y);
            let (is_inked, others) = match kin {
                Kin::Layers => (old & pen == pen, old & !pen),
                Kin::Ages | Kin::Lifespan => (old > 0, 0),
                _ => (old == pen, 0),
            };
            self.rubs = if at == 0 && !continues { is_inked } else { self.rubs };
            touched.run(x, y, 1, 1)?;
            drawn.run(x, y, 1, if self.rubs { others } else { others | pen })?;
        }
        self.put_down();
        commit(course, cells.except(&touched.finish()?).with(&drawn.finish()?), continues)
    }

    /// Going into two layers, both get the cells. A surface is put around them.
    pub(super) fn set_rule(&mut self, course: &mut Course, rule: Rule) -> Result<()> {
        let doubles = rule.parts().kin == Kin::Layers && course.rule().parts().kin != Kin::Layers;
        let Pattern { mut cells, rule, .. } = Pattern::new(course.cells()?, course.rule().clone()).under(rule);
        if doubles {
            cells = cells.restated(|_| 3);
        }
        if let Some(surface) = rule.surface.rect()
            && let Some(bounds) = cells.bounds()?.filter(|&bounds| surface.margin_around(bounds) < 0)
        {
            let Rect { x, y, .. } = centred_on(bounds, surface);
            cells = cells.moved(x - bounds.x, y - bounds.y, course.settings.memory)?;
        }
        course.edit(cells, rule, false).map(|()| self.put_down())
    }

    pub(super) fn shift(&mut self, course: &mut Course, [dx, dy]: [i32; 2], continues: bool) -> Result<()> {
        let Some((rect, lifted)) = self.lift(course)? else { return Ok(()) };
        self.lay(course, lifted, rect, rect.moved(dx.into(), dy.into()), continues)
    }

    pub(super) fn turn(&mut self, course: &mut Course, way: Way) -> Result<()> {
        let Some((rect, Lifted { held, under })) = self.lift(course)? else { return Ok(()) };
        let mirrors = match way {
            Way::Clockwise => &[Mirror::Diagonal, Mirror::LeftRight][..],
            Way::Anticlockwise => &[Mirror::Diagonal, Mirror::TopBottom],
            Way::LeftRight => &[Mirror::LeftRight],
            Way::TopBottom => &[Mirror::TopBottom],
        };
        let (held, image) =
            mirrors.iter().fold((held, rect), |(held, rect), &mirror| (held.mirrored(mirror), mirror.rect(rect)));
        let place = centred_on(image, rect);
        if let (Some(surface), Some(bounds)) = (course.rule().surface.rect(), held.bounds()?)
            && surface.margin_around(bounds.moved(place.x - image.x, place.y - image.y)) < 0
        {
            refuse!("turned, the cells would not fit on the surface; move them or widen it first");
        }
        self.lay(course, Lifted { held, under }, image, place, false)
    }

    pub(super) fn erase(&mut self, course: &mut Course) -> Result<()> {
        let Some((_, lifted)) = self.lift(course)? else { return Ok(()) };
        commit(course, lifted.under, false).map(|()| self.put_down())
    }

    /// Fills the selection at random.
    pub(super) fn sow(&mut self, course: &mut Course, density: f64) -> Result<()> {
        let Some((rect, Lifted { under, .. })) = self.lift(course)? else { return Ok(()) };
        let held = shelf::scattered(rect, density, course.rule(), course.settings.memory)?;
        self.lay(course, Lifted { held, under }, Rect::centred(rect.width, rect.height), rect, false)
    }

    pub(super) fn paste(&mut self, course: &mut Course, held: Cells, at: [i64; 2]) -> Result<()> {
        let Some(bounds) = held.bounds()? else { refuse!("there are no cells in it") };
        let (under, place) = (editable(course)?, centred_on(bounds, cell(at)?));
        self.lay(course, Lifted { held, under }, bounds, place, false)?;
        self.selection = Some(place);
        Ok(())
    }

    /// The selection, or else all the cells. A run under way has changed whatever was lifted before.
    fn lift(&mut self, course: &mut Course) -> Result<Option<(Rect, Lifted)>> {
        let cells = editable(course)?;
        let Some(rect) = self.selection.or(cells.bounds()?) else { return Ok(None) };
        let kept = self.lifted.as_ref().filter(|_| self.selection.is_some() && course.is_as_edited());
        Ok(Some(match kept {
            Some(Lifted { held, under }) => (rect, Lifted { held: held.clone(), under: under.clone() }),
            None => (rect, Lifted { held: cells.clipped(rect), under: cells.without(rect) }),
        }))
    }

    fn lay(
        &mut self,
        course: &mut Course,
        Lifted { held, under }: Lifted,
        from: Rect,
        to: Rect,
        continues: bool,
    ) -> Result<()> {
        Area::of(to).rect()?;
        let held = held.moved(to.x - from.x, to.y - from.y, course.settings.memory)?;
        commit(course, under.except(&held).with(&held), continues)?;
        (self.selection, self.lifted) = (self.selection.and(Some(to)), Some(Lifted { held, under }));
        Ok(())
    }
}
