//! Converts between [`Cells`] and rows that have a byte for each cell.

use quadrille_core::Result;
use quadrille_core::grid::{low_bits, set_bits};

use super::{Cells, CellsBuilder, occupied, state_in};
use crate::Rect;

impl Cells {
    /// Calls `visit` with the column, row and state of each non-empty cell in `window`, in no particular order.
    ///
    /// ```
    /// let (cells, mut seen) = (quadrille_life::Cells::from_states([(-1, 70, 2)])?, Vec::new());
    /// cells.for_each_in(cells.bounds()?.expect("there is one"), |x, y, state| seen.push((x, y, state)));
    /// assert_eq!(seen, [(-1, 70, 2)]);
    /// # Ok::<(), quadrille_core::Error>(())
    /// ```
    pub fn for_each_in(&self, window: Rect, mut visit: impl FnMut(i64, i64, u8)) {
        self.tiles_in(window, &mut |tile, planes| {
            let part = tile.overlap(window);
            for y in part.y..part.bottom() {
                let row = (y - tile.y) as usize;
                for column in set_bits(occupied(planes, row) & low_bits(part.width) << (part.x - tile.x)) {
                    visit(tile.x + i64::from(column), y, state_in(planes, column, row));
                }
            }
        });
    }
}

impl CellsBuilder {
    /// Draws a row of states, from (x, y) rightwards.
    pub fn draw_bytes(&mut self, x: i64, y: i64, states: &[u8]) -> Result<()> {
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            for plane in set_bits(states.iter().fold(0, |any, state| any | state).into()) {
                let bits = states.iter().rev().fold(0, |bits, state| bits << 1 | u64::from(state >> plane & 1));
                self.draw(x, y, plane as usize, bits)?;
            }
        }
        Ok(())
    }
}
