//! How one axis of a surface is cut into tiles.

use std::ops::Range;

use crate::engine::tiling::{CORE, HALO};

const TILE_SIDE: i64 = CORE as i64;

#[derive(Debug, Clone, Copy)]
pub(super) struct Axis {
    origin: i64,
    /// The length in cells, or `None` on the open plane.
    length: Option<i64>,
    wraps: bool,
}

impl Axis {
    pub(super) const OPEN: Self = Self { origin: 0, length: None, wraps: false };

    pub(super) fn bounded(origin: i64, length: u64, wraps: bool) -> Self {
        Self { origin, length: Some(length as i64), wraps }
    }

    fn tiles(self) -> Option<i64> {
        self.length.map(|length| (length + TILE_SIDE - 1) / TILE_SIDE)
    }

    /// The first cell of a tile. The last tile but one shrinks if necessary, so that no tile is narrower than a halo.
    fn start(self, tile: i64) -> i64 {
        self.origin
            + match self.length {
                Some(length) if tile * TILE_SIDE >= length => length,
                Some(length) if tile > 0 => (tile * TILE_SIDE).min(length - HALO as i64),
                _ => tile * TILE_SIDE,
            }
    }

    pub(super) fn cells(self, tile: i64) -> Range<i64> {
        self.start(tile)..self.start(tile + 1)
    }

    pub(super) fn tile_at(self, cell: i64) -> i64 {
        let tile = (cell - self.origin).div_euclid(TILE_SIDE);
        tile + i64::from(cell >= self.start(tile + 1))
    }

    /// The tile that is `steps` away from `tile`, unless it is beyond a wall.
    pub(super) fn beside(self, tile: i64, steps: i64) -> Option<i64> {
        match self.tiles() {
            Some(tiles) if self.wraps => Some((tile + steps).rem_euclid(tiles)),
            Some(tiles) => Some(tile + steps).filter(|tile| (0..tiles).contains(tile)),
            None => Some(tile + steps),
        }
    }

    /// A bit mask of the columns (or rows) of a tile's window that are not beyond a wall.
    pub(super) fn within_walls(self, tile: i64) -> u32 {
        let near = if self.beside(tile, -1).is_some() { u32::MAX } else { u32::MAX << HALO };
        let cells = self.cells(tile);
        near & if self.beside(tile, 1).is_some() {
            u32::MAX
        } else {
            (1 << (HALO as i64 + cells.end - cells.start)) - 1
        }
    }
}
