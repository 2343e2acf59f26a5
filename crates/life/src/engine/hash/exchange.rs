//! Between HashLife's nodes and a pattern's cells.

use num_bigint::BigUint;
use quadrille_core::Result;
use rustc_hash::FxHashMap;

use super::store::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Store, leaf_row};
use crate::cells::{Bitmap, Branch, Part, Quad, TILE_LEVEL};
use crate::{Cells, Memory};

/// A square of up to this level has a population that fits a word.
const WORD_LEVEL: u32 = 31;

/// Where one of a tile's sixteen leaves starts.
fn leaf_corner(outer: usize, inner: usize) -> (usize, usize) {
    ((outer % 2 * 2 + inner % 2) * LEAF_SIDE, (outer / 2 * 2 + inner / 2) * LEAF_SIDE)
}

impl Store {
    /// The root of the cells, unless they take more than `most_bytes`.
    pub(super) fn import(&mut self, cells: &Cells, most_bytes: usize) -> Option<Id> {
        let mut planes = vec![Leaf::default(); self.planes];
        let root = cells.try_fold(|part| {
            let quarters = match part {
                Part::Split(_, quarters) => quarters.map(|quarter| quarter.unwrap_or(EMPTY)),
                Part::Tile(bitmaps) => [0, 1, 2, 3].map(|outer| {
                    let leaves = [0, 1, 2, 3].map(|inner| {
                        let (x, top) = leaf_corner(outer, inner);
                        planes.fill(Leaf::default());
                        for (leaf, bitmap) in planes.iter_mut().zip(bitmaps) {
                            (0..LEAF_SIDE).for_each(|y| leaf[leaf_row(y)] = (bitmap[top + y] >> x) as u16);
                        }
                        self.leaf(&planes)
                    });
                    self.join(leaves)
                }),
            };
            if self.bytes() > most_bytes { Err(()) } else { Ok(self.join(quarters)) }
        });
        root.ok().map(|root| root.unwrap_or(EMPTY))
    }

    pub(super) fn export(&self, root: Id, level: u32, memory: Memory) -> Result<Cells> {
        let mut export = Export { store: self, known: FxHashMap::default(), bytes: 0, memory };
        Ok(Cells::from_tree(export.branch(root, level)?, level))
    }

    pub(super) fn population(&self, root: Id, level: u32) -> BigUint {
        Census { store: self, small: FxHashMap::default(), large: FxHashMap::default() }.large(root, level)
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
    known: FxHashMap<Id, Branch>,
    bytes: usize,
    memory: Memory,
}

impl Export<'_> {
    fn branch(&mut self, id: Id, level: u32) -> Result<Branch> {
        if let Some(branch) = self.known.get(&id).or((id == EMPTY).then_some(&None)) {
            return Ok(branch.clone());
        }
        self.bytes += Quad::BYTES + if level == TILE_LEVEL { self.store.planes * size_of::<Bitmap>() } else { 0 };
        self.memory.allow(self.bytes, "the pattern")?;
        let branch = if level == TILE_LEVEL {
            Quad::tile(self.store.tile(id))
        } else {
            let mut quarters: [Branch; 4] = Default::default();
            for (branch, id) in quarters.iter_mut().zip(self.store.quarters(id)) {
                *branch = self.branch(id, level - 1)?;
            }
            Quad::split(quarters)
        };
        self.known.insert(id, branch.clone());
        Ok(branch)
    }
}

struct Census<'a> {
    store: &'a Store,
    small: FxHashMap<Id, u64>,
    large: FxHashMap<Id, BigUint>,
}

impl Census<'_> {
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
        if level <= WORD_LEVEL || id == EMPTY {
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
