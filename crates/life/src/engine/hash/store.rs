//! HashLife's squares, each stored once.

use bytemuck::cast;

use super::index::Index;
use super::pages::make_room;
use crate::kernel::prefetch;

/// A node's place in its list, or a leaf's with [`LEAF`] set. An empty square of any size is 0.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF: Id = 1 << 31;
pub(super) const LEAF_LEVEL: u32 = 4;
pub(super) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// One plane of 16 by 16 cells. Its rows are in the order of a window's: every fourth, and then the next of each.
pub(super) type Leaf = [u16; LEAF_SIDE];

pub(super) fn leaf_row(y: usize) -> usize {
    y % 4 * 4 + y / 4
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) quarters: [Id; 4],
    /// What its middle becomes.
    pub(super) future: Id,
    /// Says how far off that future is. It is 0 if there is none.
    pub(super) stamp: u32,
}

pub(super) struct Store {
    pub(super) nodes: Vec<Node>,
    /// Each leaf's planes.
    pub(super) leaves: Vec<Leaf>,
    pub(super) planes: usize,
    node_index: Index,
    leaf_index: Index,
}

#[inline(always)]
fn mix(one: u64, other: u64) -> u64 {
    let product = u128::from(one ^ 0x9E37_79B9_7F4A_7C15) * u128::from(other ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn node_hash(quarters: [Id; 4]) -> u64 {
    let [north_west, north_east, south_west, south_east] = quarters.map(u64::from);
    mix(north_west | north_east << 32, south_west | south_east << 32)
}

#[inline(always)]
fn leaf_hash(planes: &[Leaf]) -> u64 {
    planes.iter().map(|&leaf| cast::<_, [u64; 4]>(leaf)).fold(0, |hash, [a, b, c, d]| mix(mix(a ^ hash, b), mix(c, d)))
}

impl Store {
    pub(super) fn new(planes: usize) -> Self {
        let (node_index, leaf_index) = (Index::of(1, |_| 0), Index::of(1, |_| 0));
        Self { nodes: vec![Node::default()], leaves: vec![Leaf::default(); planes], planes, node_index, leaf_index }
    }

    /// What it may take, with the indexes at their emptiest.
    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + Index::MOST_BYTES)
            + self.leaves.len() * (size_of::<Leaf>() + Index::MOST_BYTES)
    }

    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].quarters
    }

    #[inline(always)]
    pub(super) fn planes_of(&self, leaf: Id) -> &[Leaf] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// The nodes with these quarters. Looking for several at once lets their waits for memory overlap.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(&mut self, all: [[Id; 4]; N]) -> [Id; N] {
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        for at in 0..N {
            hashes[at] = node_hash(all[at]);
            prefetch(self.nodes.as_ptr().wrapping_add(self.node_index.guess(hashes[at]) as usize));
        }
        for at in 0..N {
            ids[at] = self.join_hashed(all[at], hashes[at]);
        }
        ids
    }

    /// Starts fetching the place where the node with these quarters will be looked for.
    #[inline(always)]
    pub(super) fn expect(&self, quarters: [Id; 4]) {
        self.node_index.prefetch(node_hash(quarters));
    }

    /// Starts fetching a node's quarters, if they are nodes.
    #[inline(always)]
    pub(super) fn expect_quarters(&self, id: Id) {
        for quarter in self.quarters(id) {
            prefetch(self.nodes.as_ptr().wrapping_add(quarter as usize));
        }
    }

    pub(super) fn join(&mut self, quarters: [Id; 4]) -> Id {
        self.join_hashed(quarters, node_hash(quarters))
    }

    #[inline(always)]
    fn join_hashed(&mut self, quarters: [Id; 4], hash: u64) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.node_index.find(hash, |id| self.nodes[id as usize].quarters == quarters).unwrap_or_else(|vacancy| {
            let id = self.nodes.len() as Id;
            make_room(&mut self.nodes, 1);
            self.nodes.push(Node { quarters, ..Node::default() });
            if !self.node_index.fill(vacancy, id) {
                self.index_nodes();
            }
            id
        })
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, planes: &[Leaf]) -> Id {
        if planes.iter().all(|plane| *plane == Leaf::default()) {
            return EMPTY;
        }
        let is_same = |id| self.planes_of(id).iter().zip(planes).all(|(stored, plane)| stored == plane);
        LEAF | self.leaf_index.find(leaf_hash(planes), is_same).unwrap_or_else(|vacancy| {
            let id = (self.leaves.len() / self.planes) as Id;
            make_room(&mut self.leaves, planes.len());
            self.leaves.extend_from_slice(planes);
            if !self.leaf_index.fill(vacancy, id) {
                self.index_leaves();
            }
            id
        })
    }

    /// Frees the indexes, which are no use while squares are being moved.
    pub(super) fn drop_indexes(&mut self) {
        (self.node_index, self.leaf_index) = (Index::default(), Index::default());
    }

    #[cold]
    pub(super) fn index_nodes(&mut self) {
        self.node_index = Index::default();
        self.node_index = Index::of(self.nodes.len(), |id| node_hash(self.quarters(id)));
    }

    #[cold]
    pub(super) fn index_leaves(&mut self) {
        self.leaf_index = Index::default();
        self.leaf_index = Index::of(self.leaves.len() / self.planes, |id| leaf_hash(self.planes_of(id)));
    }
}
