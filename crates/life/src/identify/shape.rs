//! What is compared between generations.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_core::Result;
use quadrille_core::grid::set_bits;

use crate::cells::{TILE, occupied};
use crate::rule::{Family, Surface};
use crate::{Memory, Pattern};

#[derive(PartialEq)]
pub(super) struct Shape {
    /// History's marks are left out, since they change nothing.
    pattern: Pattern,
    has_live_background: bool,
}

impl Shape {
    pub(super) fn of(Pattern { cells, rule, generation, .. }: &Pattern) -> Self {
        let unmarked = |state| if state == rule.last_state() { state } else { state % 2 };
        let cells = if rule.family == Family::History { cells.restated(unmarked) } else { cells.clone() };
        Self {
            pattern: Pattern::new(cells, rule.clone()),
            has_live_background: rule.has_live_background(generation.is_odd()),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pattern.cells.is_empty()
    }

    /// A place that moves with the shape, or the origin if its place matters.
    pub(super) fn anchor(&self, memory: Memory) -> Result<(i64, i64)> {
        let cells = &self.pattern.cells;
        Ok(match self.pattern.rule.surface {
            Surface::Open => cells.bounds()?.map_or((0, 0), |bounds| (bounds.x, bounds.y)),
            Surface::Walled(_) => (0, 0),
            Surface::Torus(torus) => {
                cells.allow_in_full(memory)?;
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

    /// On a torus, by less than half its size each way.
    pub(super) fn shift_to(&self, later: &Self, memory: Memory) -> Result<(i64, i64)> {
        let (from, to) = (self.anchor(memory)?, later.anchor(memory)?);
        let shortest = |way: i64, round: u64| (way + round as i64 / 2).rem_euclid(round as i64) - round as i64 / 2;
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

    /// The same wherever the shape is.
    pub(super) fn fingerprint(self, memory: Memory) -> Result<u64> {
        let (x, y) = self.anchor(memory)?;
        let (Self { pattern, has_live_background }, mut hasher) = (self.moved((-x, -y), memory)?, DefaultHasher::new());
        has_live_background.hash(&mut hasher);
        pattern.cells.tiles().into_iter().for_each(|(square, planes)| (square.x, square.y, planes).hash(&mut hasher));
        Ok(hasher.finish())
    }
}

/// Where something on a ring starts. If no one gap is the widest it has no start, and this is 0.
fn after_widest_gap(places: &BTreeSet<i64>, round: u64) -> i64 {
    let before = places.last().map(|last| last - round as i64).into_iter().chain(places.iter().copied());
    let mut gaps: Vec<_> = places.iter().zip(before).map(|(&place, before)| (place - before, place)).collect();
    gaps.sort_unstable();
    match gaps[..] {
        [.., next, widest] if next.0 == widest.0 => 0,
        [.., widest] => widest.1,
        [] => 0,
    }
}
