//! Choosing cells at random, for new boards and for sampled ones.

use quadrille_core::game::Random;
use quadrille_core::grid::Cell;

/// Puts mines on `count` of `cells`.
pub(super) fn place_mines(mines: &mut [bool], cells: &mut [Cell], count: usize, random: &mut dyn Random) {
    for &cell in choose(cells, count, random) {
        mines[usize::from(cell)] = true;
    }
}

/// Shuffles a random `count` of `cells` to the front, and returns those.
pub(super) fn choose<'a>(cells: &'a mut [Cell], count: usize, random: &mut dyn Random) -> &'a [Cell] {
    for index in 0..count {
        cells.swap(index, index + random.below(cells.len() - index));
    }
    &cells[..count]
}
