//! Apgcodes: Catagolue's names for objects, which are the same in every phase and orientation.

use super::patch::{Cell, bounds};
use crate::Rule;
use crate::files::apgcode;
use crate::rule::{Family, SQUARES};

/// Catagolue names objects of up to this side.
pub(crate) const MAX_SIDE: u64 = 40;

/// Where a step across goes, and where a step down goes.
type Orientation = [[i64; 2]; 2];

fn turned([across, down]: Orientation, x: i64, y: i64) -> (i64, i64) {
    (x * across[0] + y * down[0], x * across[1] + y * down[1])
}

pub(crate) struct Coder {
    /// The turns and reflections that change nothing under the rule.
    orientations: Vec<Orientation>,
}

impl Coder {
    /// Only a rule of two states has apgcodes.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let rule = Some(rule.simplified()).filter(|rule| rule.last_state() == 1 && !rule.is_triangular())?;
        let keeps = |&orientation: &Orientation| match &rule.family {
            Family::Larger(larger) => larger.offsets().all(|(dx, dy)| {
                let (x, y) = turned(orientation, dx.into(), dy.into());
                larger.weight(x as i32, y as i32) == larger.weight(dx, dy)
            }),
            _ => (0..SQUARES).all(|square| {
                let cells =
                    (0..9).filter(|at| square >> at & 1 == 1).map(|at| turned(orientation, at % 3 - 1, at / 3 - 1));
                let image = cells
                    .filter(|(x, y)| x.abs().max(y.abs()) <= 1)
                    .fold(0, |image, (x, y)| image | 1 << (4 + 3 * y + x));
                rule.table.lives(image) == rule.table.lives(square)
            }),
        };
        let dihedral = |[across, down]: Orientation, turns: usize| {
            let turn = |last: &Orientation| Some(last.map(|[x, y]| <[i64; 2]>::from(turned([across, down], x, y))));
            let turns = std::iter::successors(Some([[1, 0], [0, 1]]), turn).take(turns);
            turns.flat_map(|[across, down]| [[across, down], [down, across]]).filter(keeps).collect::<Vec<_>>()
        };
        let (square, hexagonal) = (dihedral([[0, 1], [-1, 0]], 4), dihedral([[1, 1], [-1, 0]], 6));
        Some(Self { orientations: if square.len() < 8 && hexagonal.len() > square.len() { hexagonal } else { square } })
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        self.orientations.len() == 8
    }

    /// The shortest code over the phases and orientations, with ties broken alphabetically. It is `None` if no phase
    /// is small enough.
    pub(crate) fn code<'a>(
        &self,
        phases: impl IntoIterator<Item = &'a Vec<Cell>>,
        period: u64,
        travels: bool,
    ) -> Option<String> {
        let (mut best, mut population): (Option<String>, _) = (None, 0);
        for (phase, &orientation) in
            phases.into_iter().flat_map(|phase| self.orientations.iter().map(move |orientation| (phase, orientation)))
        {
            let cells: Vec<_> = phase
                .iter()
                .map(|cell| turned(orientation, cell.x, cell.y))
                .map(|(x, y)| Cell { x, y, state: 1 })
                .collect();
            let rect = bounds(&cells);
            if rect.width.max(rect.height) <= MAX_SIDE {
                let code =
                    apgcode::write(&cells.iter().map(|cell| (cell.x - rect.x, cell.y - rect.y)).collect::<Vec<_>>());
                best = best.filter(|best| (best.len(), best) < (code.len(), &code)).or(Some(code));
            }
            population = phase.len();
        }
        Some(format!("x{}_{}", prefix(population, period, travels), best?))
    }
}

/// `s` and a still life's population, `p` and an oscillator's period, or `q` and a spaceship's.
pub(super) fn prefix(population: usize, period: u64, travels: bool) -> String {
    match (travels, period) {
        (true, _) => format!("q{period}"),
        (false, 1) => format!("s{population}"),
        (false, _) => format!("p{period}"),
    }
}
