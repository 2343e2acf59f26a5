//! Builds [`Cells`] from cells that arrive in any order.

use quadrille_core::grid::low_bits;
use quadrille_core::{Result, refuse};
use rustc_hash::FxHashMap;

use super::{Bitmap, CENTRE_Y, Cells, Quad, Subtree, TILE, TILE_LEVEL};
use crate::Memory;
use crate::rect::MAX_COORDINATE;

/// A tile's column and row.
type TileCoords = (i64, i64);
/// The bytes that a tile needs beside its bitmaps: its entries in the list and the index, and later its quad.
const OVERHEAD: usize = 128 + Quad::BYTES;

/// Collects cells in a flat list of tiles, within a memory cap, and then builds the quadtree over them.
pub struct CellsBuilder {
    tiles: Vec<(TileCoords, Vec<Bitmap>)>,
    index: FxHashMap<TileCoords, usize>,
    /// The index of the tile that was drawn on last. The next write usually goes to that tile or the one after it.
    latest: usize,
    bytes: usize,
    memory: Memory,
}

impl CellsBuilder {
    pub fn new(memory: Memory) -> Self {
        Self { tiles: Vec::new(), index: FxHashMap::default(), latest: 0, bytes: 0, memory }
    }

    /// Sets one bit of the state in up to 64 cells, from (x, y) rightwards.
    #[inline]
    pub(crate) fn draw(&mut self, x: i64, y: i64, plane: usize, bits: u64) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        if x.unsigned_abs().max(y.unsigned_abs()) > (MAX_COORDINATE - TILE) as u64 {
            refuse!("a cell is further than 2^{} from the origin", MAX_COORDINATE.ilog2());
        }
        let (column, row) = (x >> TILE_LEVEL, (y - CENTRE_Y) >> TILE_LEVEL);
        let spread = u128::from(bits) << (x & (TILE - 1));
        for (column, bits) in [(column, spread as u64), (column + 1, (spread >> 64) as u64)] {
            if bits != 0 {
                self.bitmap((column, row), plane)?[((y - CENTRE_Y) & (TILE - 1)) as usize] |= bits;
            }
        }
        Ok(())
    }

    /// Draws a run of cells in one state.
    pub fn run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        for plane in (0..8).filter(|plane| state >> plane & 1 == 1) {
            for done in (0..length).step_by(64) {
                self.draw(x.saturating_add_unsigned(done), y, plane, low_bits(length - done))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn bitmap(&mut self, coords: TileCoords, plane: usize) -> Result<&mut Bitmap> {
        let holds = |at: usize| self.tiles.get(at).is_some_and(|tile| tile.0 == coords);
        if !holds(self.latest) {
            self.latest = if holds(self.latest + 1) { self.latest + 1 } else { self.find(coords) };
        }
        let planes = &mut self.tiles[self.latest].1;
        if planes.len() <= plane {
            let more = plane + 1 - planes.len();
            self.bytes += more * size_of::<Bitmap>();
            self.memory.check_fits(self.bytes, "the pattern")?;
            planes.reserve_exact(more);
            planes.resize(plane + 1, [0; _]);
        }
        Ok(&mut planes[plane])
    }

    fn find(&mut self, coords: TileCoords) -> usize {
        *self.index.entry(coords).or_insert_with(|| {
            self.bytes += OVERHEAD;
            self.tiles.push((coords, Vec::new()));
            self.tiles.len() - 1
        })
    }

    pub fn finish(self) -> Result<Cells> {
        let Self { tiles, mut bytes, memory, .. } = self;
        let mut layer: Vec<(TileCoords, Subtree)> =
            tiles.into_iter().map(|(coords, planes)| (coords, Quad::tile(planes))).collect();
        let mut level = TILE_LEVEL;
        while layer.iter().any(|((column, row), _)| !(-1..1).contains(column) || !(-1..1).contains(row)) {
            let mut parents: FxHashMap<TileCoords, [Subtree; 4]> = FxHashMap::default();
            for ((column, row), subtree) in layer {
                parents.entry((column >> 1, row >> 1)).or_default()[((row & 1) * 2 + (column & 1)) as usize] = subtree;
            }
            bytes += parents.len() * Quad::BYTES;
            memory.check_fits(bytes, "the pattern")?;
            layer = parents.into_iter().map(|(coords, quarters)| (coords, Quad::split(quarters))).collect();
            level += 1;
        }
        let mut quarters: [Subtree; 4] = Default::default();
        for ((column, row), subtree) in layer {
            quarters[((row + 1) * 2 + column + 1) as usize] = subtree;
        }
        Ok(Cells::from_tree(Quad::split(quarters), level + 1))
    }
}

impl Cells {
    /// Builds cells from each one's column, row and state. A cell that is listed twice gets the bits of both states.
    ///
    /// ```
    /// let blinker = quadrille_life::Cells::from_states([(0, 0, 1), (1, 0, 1), (2, 0, 1)])?;
    /// assert_eq!(blinker.population().to_u64(), Some(3));
    /// # Ok::<(), quadrille_core::Error>(())
    /// ```
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        let mut builder = CellsBuilder::new(Memory::default());
        cells.into_iter().try_for_each(|(x, y, state)| builder.run(x, y, 1, state))?;
        builder.finish()
    }
}
