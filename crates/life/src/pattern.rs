//! Cells, with all that a file says about them.

use std::mem::discriminant;

use quadrille_core::{Result, refuse};

use super::cells::Sketch;
use super::{Cells, Count, Memory, Rule};

/// Cells, with all that a file says about them.
///
/// Under a rule with birth on no neighbours (B0), the cells are those that differ from the background.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// Their states, and where they are.
    pub cells: Cells,
    /// What they live by, and on what surface.
    pub rule: Rule,
    /// How long they have been run.
    pub generation: Count,
    /// A line each. A file's name and author are those that start `Name: ` and `Author: `.
    pub comments: Vec<String>,
}

impl Pattern {
    /// At generation 0, with no comments.
    pub fn new(cells: Cells, rule: Rule) -> Self {
        Self { cells, rule, ..Self::default() }
    }

    /// The same pattern, with another generation number. Nothing is run.
    #[must_use]
    pub fn at_generation(self, generation: Count) -> Self {
        Self { generation, ..self }
    }

    /// The same pattern, with these comments in place of its own.
    #[must_use]
    pub fn with_comments(self, comments: Vec<String>) -> Self {
        Self { comments, ..self }
    }

    /// The same cells under another rule. If that is of another family, or lacks some of the states, only the live ones stay.
    #[doc(hidden)]
    pub fn under(mut self, rule: Rule) -> Self {
        let is_kin = discriminant(&self.rule.family) == discriminant(&rule.family);
        if self.rule.last_state() > 1 && (!is_kin || self.cells.last_state() > rule.last_state()) {
            self.cells = self.cells.restated(|state| self.rule.is_alive(state).into());
        }
        Self { rule, ..self }
    }

    /// Refuses cells that the rule has no state or no place for.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        let (state, rule) = (self.cells.last_state(), &self.rule);
        if state > rule.last_state() {
            refuse!("a cell is in state {state}, but the last state of {rule} is {}", rule.last_state());
        }
        let Some(surface) = rule.surface.rect() else { return Ok(()) };
        match self.cells.bounds()? {
            Some(bounds) if surface.margin_around(bounds) < 0 => refuse!(
                "the pattern is {}x{} at ({}, {}), and does not fit in the {}x{} at ({}, {}) of {rule}",
                bounds.width,
                bounds.height,
                bounds.x,
                bounds.y,
                surface.width,
                surface.height,
                surface.x,
                surface.y
            ),
            _ => Ok(()),
        }
    }

    /// Brings round any cells that hang over a torus's edge, if that puts none on top of another.
    pub(crate) fn wrap(&mut self, memory: Memory) -> Result<()> {
        let Some(torus) = self.rule.surface.rect().filter(|_| self.rule.surface.wraps()) else { return Ok(()) };
        let Some(bounds) = self.cells.bounds()? else { return Ok(()) };
        if torus.margin_around(bounds) >= 0 || bounds.width > torus.width || bounds.height > torus.height {
            return Ok(());
        }
        let memory = memory.less(self.cells.bytes());
        self.cells.allow_in_full(memory)?;
        let (width, height) = (torus.width as i64, torus.height as i64);
        let (across, down) = ((bounds.x - torus.x).div_euclid(width), (bounds.y - torus.y).div_euclid(height));
        let mut sketch = Sketch::new(memory);
        for (dx, dy) in [0, 1, 2, 3].map(|at| ((across + at % 2) * width, (down + at / 2) * height)) {
            self.cells.copy_to(&mut sketch, torus.moved(dx, dy), -dx, -dy)?;
        }
        self.cells = sketch.finish()?;
        Ok(())
    }
}
