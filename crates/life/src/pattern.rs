//! Cells, with all that a file says about them.

use std::mem::discriminant;

use quadrille_core::{Result, refuse};

use super::cells::CellsBuilder;
use super::rule::{Family, WALL};
use super::{Cells, Count, Memory, Rule};

/// Cells, with all that a file says about them.
///
/// Under a rule with birth on no neighbours (B0), the cells are those that differ from the background.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// Their states, and where they are.
    pub cells: Cells,
    /// The rule, including its surface.
    pub rule: Rule,
    /// The generation number.
    pub generation: Count,
    /// One line each. A file's name and author are the comments that start `Name: ` and `Author: `.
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

    /// Changes the rule. If the new one gives the states other meanings, or lacks some, only the live cells are kept.
    #[doc(hidden)]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        let are_states_alike = match (&self.rule.family, &rule.family) {
            (_, Family::Table(_)) => true,
            (Family::History | Family::Super, Family::History | Family::Super) => true,
            (Family::Generations { .. } | Family::Larger(_), Family::Generations { .. } | Family::Larger(_)) => true,
            (old, new) => discriminant(old) == discriminant(new),
        };
        if self.rule.last_state() > 1 && (!are_states_alike || self.cells.last_state() > rule.last_state()) {
            self.cells = self.cells.map_states(|state| self.rule.is_alive(state).into());
        }
        Self { rule, ..self }
    }

    /// The live cells under the two-state rule, if its other states are only marks or ages that change nothing.
    pub(crate) fn without_marks(&self) -> Self {
        let is_plain = match self.rule.family {
            Family::History | Family::Super => self.cells.map_states(|state| (state == WALL).into()).is_empty(),
            Family::Ageing { mortal, .. } => !mortal,
            _ => false,
        };
        if is_plain {
            self.clone().with_rule(Rule { family: Family::Plain, ..self.rule.clone() })
        } else {
            self.clone()
        }
    }

    /// Fails if a cell is in a state that the rule lacks, or outside its surface.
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

    /// Wraps round any cells that overhang a torus's edge, provided that the pattern is no larger than the torus.
    #[doc(hidden)]
    pub fn wrap(&mut self, memory: Memory) -> Result<()> {
        let Some(torus) = self.rule.surface.rect().filter(|_| self.rule.surface.wraps()) else { return Ok(()) };
        let Some(bounds) = self.cells.bounds()? else { return Ok(()) };
        if torus.margin_around(bounds) >= 0 || bounds.width > torus.width || bounds.height > torus.height {
            return Ok(());
        }
        let memory = memory.minus(self.cells.bytes());
        self.cells.check_fits_expanded(memory)?;
        let (width, height) = (torus.width as i64, torus.height as i64);
        let (across, down) = ((bounds.x - torus.x).div_euclid(width), (bounds.y - torus.y).div_euclid(height));
        let mut builder = CellsBuilder::new(memory);
        for (dx, dy) in [0, 1, 2, 3].map(|at| ((across + at % 2) * width, (down + at / 2) * height)) {
            self.cells.copy_to(&mut builder, torus.moved(dx, dy), -dx, -dy)?;
        }
        self.cells = builder.finish()?;
        Ok(())
    }
}
