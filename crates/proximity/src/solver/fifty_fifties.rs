//! Fifty-fifties: guesses that no later information can avoid.
//!
//! Two layouts form a *fifty-fifty* if they differ by swapping a pair of cells, or the diagonals of a 2×2 block, and
//! every cell that could tell them apart is a mine. One of the two is lost whatever is played, so a guess that fails in
//! it costs nothing.

use quadrille_core::grid::Cell;

use super::super::setup::Minefield;
use super::odds::Chance;
use super::{Knowledge, Status};

/// A fifty-fifty that needs more unknown cells than this to be mines is too rare to matter.
const MAX_SUPPOSED: usize = 2;

/// The layouts in which a given cell holds the mine of a fifty-fifty.
pub(super) struct FiftyFifty {
    pub(super) suppose: Vec<(Cell, Status)>,
    /// An upper bound on the probability of these layouts.
    pub(super) at_most: f64,
}

pub(super) fn around(rules: &Minefield, known: &Knowledge, chances: &[Chance], cell: Cell) -> Vec<FiftyFifty> {
    let unknown = |direction| rules.board.step(cell, direction).filter(|&other| known.is_unknown(other));
    let pairs = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .filter_map(|direction| fifty_fifty(rules, known, chances, &[cell], &[unknown(direction)?]));
    let blocks = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(|(x, y)| {
        fifty_fifty(rules, known, chances, &[cell, unknown((x, y))?], &[unknown((x, 0))?, unknown((0, y))?])
    });
    pairs.chain(blocks).collect()
}

fn fifty_fifty(
    rules: &Minefield,
    known: &Knowledge,
    chances: &[Chance],
    mines: &[Cell],
    safe: &[Cell],
) -> Option<FiftyFifty> {
    let touches = |cells: &[Cell], other| cells.iter().filter(|&&cell| rules.around.of(cell).contains(&other)).count();
    let mut suppose = Vec::new();
    for &other in mines.iter().chain(safe).flat_map(|&cell| rules.around.of(cell)) {
        let is_settled = known.status(other) == Status::Mine || suppose.contains(&(other, Status::Mine));
        if is_settled
            || mines.contains(&other)
            || safe.contains(&other)
            || touches(mines, other) == touches(safe, other)
        {
            continue;
        }
        if !known.is_unknown(other) || suppose.len() == MAX_SUPPOSED {
            return None;
        }
        suppose.push((other, Status::Mine));
    }
    let chance = |cell: &Cell| chances[usize::from(*cell)];
    let needed = suppose.iter().map(|(cell, _)| cell).chain(mines).chain(safe);
    let at_most = needed.map(|cell| chance(cell).mine).fold(0.5, f64::min);
    suppose.extend(mines.iter().map(|&cell| (cell, Status::Mine)).chain(safe.iter().map(|&cell| (cell, Status::Safe))));
    Some(FiftyFifty { suppose, at_most })
}
