//! The part of a pattern that is compared between generations to find a repeat.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_core::Result;
use quadrille_core::grid::set_bits;

use crate::cells::{TILE, occupied};
use crate::rule::{Family, Surface, WALL};
use crate::{Memory, Pattern, Rect};

#[derive(PartialEq)]
pub(super) struct Shape {
    /// Under a History or Super rule the marks are removed, since they do not affect what lives.
    pattern: Pattern,
    has_live_background: bool,
}

impl Shape {
    pub(super) fn of(Pattern { cells, rule, generation, .. }: &Pattern) -> Self {
        let unmarked = |state| if state == WALL { state } else { state % 2 };
        let cells = if matches!(rule.family, Family::History | Family::Super) {
            cells.map_states(unmarked)
        } else {
            cells.clone()
        };
        Self {
            pattern: Pattern::new(cells, rule.clone()),
            has_live_background: rule.has_live_background(generation.is_odd()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pattern.cells.is_empty()
    }

    /// Returns a reference point that moves with the shape. Between walls, where position matters, it is the origin.
    fn anchor(&self, memory: Memory) -> Result<(i64, i64)> {
        let (x, y) = self.corner(memory)?;
        // A triangle that moves an odd number of steps is the other way up.
        Ok((x - i64::from(self.pattern.rule.is_triangular()) * ((x + y) & 1), y))
    }

    fn corner(&self, memory: Memory) -> Result<(i64, i64)> {
        let cells = &self.pattern.cells;
        Ok(match self.pattern.rule.surface {
            surface @ (Surface::Open | Surface::Walled(_) | Surface::Joined(..)) => {
                let ([across, down], bounds) = (surface.endless(), cells.bounds()?.unwrap_or(Rect::centred(0, 0)));
                (if across { bounds.x } else { 0 }, if down { bounds.y } else { 0 })
            }
            Surface::Torus(torus) => {
                cells.check_fits_expanded(memory)?;
                let (mut columns, mut rows) = (BTreeSet::new(), BTreeSet::new());
                for (square, planes) in cells.tiles() {
                    let words = || (0..TILE as usize).map(|row| occupied(planes, row));
                    rows.extend((square.y..).zip(words()).filter(|(_, word)| *word != 0).map(|(y, _)| y));
                    columns.extend(set_bits(words().fold(0, |any, word| any | word)).map(|x| square.x + i64::from(x)));
                }
                (after_widest_gap(&columns, torus.width), after_widest_gap(&rows, torus.height))
            }
        })
    }

    /// Returns how far the shape moved to become `later`. On a torus this is the shorter way round.
    pub(super) fn shift_to(&self, later: &Self, memory: Memory) -> Result<(i64, i64)> {
        let (from, to) = (self.anchor(memory)?, later.anchor(memory)?);
        let shortest =
            |distance: i64, length: u64| (distance + length as i64 / 2).rem_euclid(length as i64) - length as i64 / 2;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        Ok(self
            .pattern
            .rule
            .surface
            .rect()
            .map_or((dx, dy), |rect| (shortest(dx, rect.width), shortest(dy, rect.height))))
    }

    pub(super) fn moved(mut self, (dx, dy): (i64, i64), memory: Memory) -> Result<Self> {
        self.pattern.cells = self.pattern.cells.moved(dx, dy, memory)?;
        self.pattern.wrap(memory).map(|()| self)
    }

    /// A hash of the shape relative to its anchor, so that a moved shape has the same one.
    pub(super) fn fingerprint(self, memory: Memory) -> Result<u64> {
        let (x, y) = self.anchor(memory)?;
        let (Self { pattern, has_live_background }, mut hasher) = (self.moved((-x, -y), memory)?, DefaultHasher::new());
        has_live_background.hash(&mut hasher);
        pattern.cells.tiles().into_iter().for_each(|(square, planes)| (square.x, square.y, planes).hash(&mut hasher));
        Ok(hasher.finish())
    }
}

/// Returns the coordinate that follows the widest gap between `coordinates`, on an axis that wraps. Returns 0 if two
/// gaps tie for widest.
fn after_widest_gap(coordinates: &BTreeSet<i64>, length: u64) -> i64 {
    let before = coordinates.last().map(|last| last - length as i64).into_iter().chain(coordinates.iter().copied());
    let mut gaps: Vec<_> =
        coordinates.iter().zip(before).map(|(&coordinate, before)| (coordinate - before, coordinate)).collect();
    gaps.sort_unstable();
    match gaps[..] {
        [.., next, widest] if next.0 == widest.0 => 0,
        [.., widest] => widest.1,
        [] => 0,
    }
}
