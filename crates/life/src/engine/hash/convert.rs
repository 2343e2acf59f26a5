//! Converts between HashLife's nodes and [`Cells`], and counts a node's population.

use num_bigint::BigUint;
use quadrille_core::Result;
use rustc_hash::FxHashMap;

use super::store::{EMPTY, Id, Leaf, Store};
use crate::cells::{Bitmap, FoldNode, Quad, Subtree, TILE_LEVEL};
use crate::{Cells, Memory};

/// Up to this level, a square's population fits in a `u64`.
const MAX_U64_LEVEL: u32 = 31;

/// The top left corner of a quarter of the square of this level that starts at (x, y).
fn corner(x: usize, y: usize, level: u32, quarter: usize) -> (usize, usize) {
    (x + ((quarter % 2) << (level - 1)), y + ((quarter / 2) << (level - 1)))
}

impl Store {
    /// Adds the cells and returns their root, or `None` if the store would grow beyond `max_bytes`.
    pub(super) fn import(&mut self, cells: &Cells, max_bytes: usize) -> Option<Id> {
        let mut planes = vec![Leaf::default(); self.planes];
        let root = cells.try_fold(|part| {
            let id = match part {
                FoldNode::Split(_, quarters) => self.intern_node(quarters.map(|quarter| quarter.unwrap_or(EMPTY))),
                FoldNode::Tile(bitmaps) => self.import_part(bitmaps, (0, 0), TILE_LEVEL, &mut planes),
            };
            if self.bytes() > max_bytes { Err(()) } else { Ok(id) }
        });
        root.ok().map(|root| root.unwrap_or(EMPTY))
    }

    pub(super) fn export(&self, root: Id, level: u32, memory: Memory) -> Result<Cells> {
        let mut export = Export { store: self, cache: FxHashMap::default(), bytes: 0, memory };
        Ok(Cells::from_tree(export.subtree(root, level)?, level))
    }

    pub(super) fn population(&self, root: Id, level: u32) -> BigUint {
        PopulationCounter { store: self, small: FxHashMap::default(), large: FxHashMap::default() }.large(root, level)
    }

    fn import_part(&mut self, bitmaps: &[Bitmap], (x, y): (usize, usize), level: u32, planes: &mut [Leaf]) -> Id {
        if level == self.form.level() {
            self.form.read(bitmaps, x, y, planes);
            return self.intern_leaf(planes);
        }
        let quarters = [0, 1, 2, 3].map(|at| self.import_part(bitmaps, corner(x, y, level, at), level - 1, planes));
        self.intern_node(quarters)
    }

    fn export_part(&self, id: Id, (x, y): (usize, usize), level: u32, bitmaps: &mut [Bitmap]) {
        if level == self.form.level() {
            return self.form.write(self.planes_of(id), x, y, bitmaps);
        }
        for (at, quarter) in self.quarters(id).into_iter().enumerate().filter(|&(_, quarter)| quarter != EMPTY) {
            self.export_part(quarter, corner(x, y, level, at), level - 1, bitmaps);
        }
    }
}

struct Export<'a> {
    store: &'a Store,
    cache: FxHashMap<Id, Subtree>,
    bytes: usize,
    memory: Memory,
}

impl Export<'_> {
    fn subtree(&mut self, id: Id, level: u32) -> Result<Subtree> {
        if let Some(subtree) = self.cache.get(&id).or((id == EMPTY).then_some(&None)) {
            return Ok(subtree.clone());
        }
        self.bytes += Quad::BYTES + if level == TILE_LEVEL { self.store.state_bits * size_of::<Bitmap>() } else { 0 };
        self.memory.check_fits(self.bytes, "the pattern")?;
        let subtree = if level == TILE_LEVEL {
            let mut bitmaps = vec![[0; _]; self.store.state_bits];
            self.store.export_part(id, (0, 0), level, &mut bitmaps);
            Quad::tile(bitmaps)
        } else {
            let mut quarters: [Subtree; 4] = Default::default();
            for (subtree, id) in quarters.iter_mut().zip(self.store.quarters(id)) {
                *subtree = self.subtree(id, level - 1)?;
            }
            Quad::split(quarters)
        };
        self.cache.insert(id, subtree.clone());
        Ok(subtree)
    }
}

struct PopulationCounter<'a> {
    store: &'a Store,
    small: FxHashMap<Id, u64>,
    large: FxHashMap<Id, BigUint>,
}

impl PopulationCounter<'_> {
    fn small(&mut self, id: Id, level: u32) -> u64 {
        if id == EMPTY {
            return 0;
        }
        if level == self.store.form.level() {
            return self.store.form.population(self.store.planes_of(id));
        }
        if let Some(&count) = self.small.get(&id) {
            return count;
        }
        let count = self.store.quarters(id).into_iter().map(|quarter| self.small(quarter, level - 1)).sum();
        self.small.insert(id, count);
        count
    }

    fn large(&mut self, id: Id, level: u32) -> BigUint {
        if level <= MAX_U64_LEVEL || id == EMPTY {
            return self.small(id, level).into();
        }
        if let Some(count) = self.large.get(&id) {
            return count.clone();
        }
        let mut count = BigUint::ZERO;
        for quarter in self.store.quarters(id) {
            count += self.large(quarter, level - 1);
        }
        self.large.insert(id, count.clone());
        count
    }
}
