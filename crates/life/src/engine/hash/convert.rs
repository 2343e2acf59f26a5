//! Converts between HashLife's nodes and [`Cells`], and counts a node's population.

use num_bigint::BigUint;
use quadrille_core::Result;
use rustc_hash::FxHashMap;

use super::store::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Store, leaf_row};
use crate::cells::{Bitmap, FoldNode, Quad, Subtree, TILE_LEVEL};
use crate::{Cells, Memory};

/// Up to this level, a square's population fits in a `u64`.
const MAX_U64_LEVEL: u32 = 31;

/// The top left corner of one of a tile's sixteen leaves: quarter `inner` of quarter `outer`.
fn leaf_corner(outer: usize, inner: usize) -> (usize, usize) {
    ((outer % 2 * 2 + inner % 2) * LEAF_SIDE, (outer / 2 * 2 + inner / 2) * LEAF_SIDE)
}

impl Store {
    /// Adds the cells and returns their root, or `None` if the store would grow beyond `max_bytes`.
    pub(super) fn import(&mut self, cells: &Cells, max_bytes: usize) -> Option<Id> {
        let mut planes = vec![Leaf::default(); self.planes];
        let root = cells.try_fold(|part| {
            let quarters = match part {
                FoldNode::Split(_, quarters) => quarters.map(|quarter| quarter.unwrap_or(EMPTY)),
                FoldNode::Tile(bitmaps) => [0, 1, 2, 3].map(|outer| {
                    let leaves = [0, 1, 2, 3].map(|inner| {
                        let (x, top) = leaf_corner(outer, inner);
                        planes.fill(Leaf::default());
                        for (leaf, bitmap) in planes.iter_mut().zip(bitmaps) {
                            (0..LEAF_SIDE).for_each(|y| leaf[leaf_row(y)] = (bitmap[top + y] >> x) as u16);
                        }
                        self.intern_leaf(&planes)
                    });
                    self.intern_node(leaves)
                }),
            };
            if self.bytes() > max_bytes { Err(()) } else { Ok(self.intern_node(quarters)) }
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

    fn tile(&self, id: Id) -> Vec<Bitmap> {
        let mut bitmaps = vec![[0; _]; self.planes];
        for (outer, node) in self.quarters(id).into_iter().enumerate() {
            for (inner, leaf) in self.quarters(node).into_iter().enumerate() {
                let (x, top) = leaf_corner(outer, inner);
                for (bitmap, leaf) in bitmaps.iter_mut().zip(self.planes_of(leaf)) {
                    (0..LEAF_SIDE).for_each(|y| bitmap[top + y] |= u64::from(leaf[leaf_row(y)]) << x);
                }
            }
        }
        bitmaps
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
        self.bytes += Quad::BYTES + if level == TILE_LEVEL { self.store.planes * size_of::<Bitmap>() } else { 0 };
        self.memory.check_fits(self.bytes, "the pattern")?;
        let subtree = if level == TILE_LEVEL {
            Quad::tile(self.store.tile(id))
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
        if level == LEAF_LEVEL {
            let words = self.store.planes_of(id).iter().map(|&leaf| bytemuck::cast::<_, [u64; 4]>(leaf));
            let occupied = words.fold([0; 4], |any, words| [0, 1, 2, 3].map(|at| any[at] | words[at]));
            return occupied.iter().map(|word| u64::from(word.count_ones())).sum();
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
