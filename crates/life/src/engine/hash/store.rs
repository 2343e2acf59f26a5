//! HashLife's nodes and leaves. Each distinct one is stored once (interned), so equal squares have equal ids.

use bytemuck::cast;

use super::hash_table::HashTable;
use super::leaves::Form;
use crate::kernel::prefetch;
use quadrille_core::grid::set_bits;
use quadrille_core::huge_pages::reserve;

/// A node's index in its list, or a leaf's index with the [`LEAF`] bit set. An empty square of any size is 0.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF: Id = 1 << 31;

/// One plane of a leaf, in the store's [`Form`].
pub(super) type Leaf = [u16; 16];

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) quarters: [Id; 4],
    /// The cached result: the node's central square, some generations later.
    pub(super) result: Id,
    /// Identifies the step that `result` was computed for. It is 0 if there is no result.
    pub(super) stamp: u32,
}

pub(super) struct Store {
    pub(super) nodes: Vec<Node>,
    /// Each leaf's planes.
    pub(super) leaves: Vec<Leaf>,
    pub(super) planes: usize,
    pub(super) form: Form,
    /// How many bits a state takes.
    pub(super) state_bits: usize,
    node_table: HashTable,
    leaf_table: HashTable,
}

/// How many nodes are looked at together: one for each bit of a mask.
pub(super) const GROUP: usize = u64::BITS as usize;

/// A bit for each answer. Unlike a branch or a list, this lets the next node's load start before the last one's ends.
#[inline(always)]
pub(super) fn mask_of(answers: impl DoubleEndedIterator<Item = bool>) -> u64 {
    answers.rev().fold(0, |mask, answer| mask << 1 | u64::from(answer))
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
    pub(super) fn new(form: Form, state_bits: usize) -> Self {
        let planes = if form == Form::Bits { state_bits } else { 1 };
        let (node_table, leaf_table) = (HashTable::of(1, |_| 0), HashTable::of(1, |_| 0));
        Self {
            nodes: vec![Node::default()],
            leaves: vec![Leaf::default(); planes],
            planes,
            form,
            state_bits,
            node_table,
            leaf_table,
        }
    }

    /// An upper bound on the heap size, which assumes that the hash tables are at their emptiest.
    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + HashTable::MAX_BYTES_PER_ENTRY)
            + self.leaves.len() * (size_of::<Leaf>() + HashTable::MAX_BYTES_PER_ENTRY)
    }

    #[inline(always)]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].quarters
    }

    #[inline(always)]
    pub(super) fn result(&self, id: Id) -> Id {
        self.nodes[id as usize].result
    }

    #[inline(always)]
    pub(super) fn planes_of(&self, leaf: Id) -> &[Leaf] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// Interns many nodes at once, so that their cache misses overlap.
    pub(super) fn intern_nodes(&mut self, all: &[[Id; 4]], ids: &mut Vec<Id>) {
        ids.resize(all.len(), EMPTY);
        let mut hashes = [0; GROUP];
        for (all, ids) in all.chunks(GROUP).zip(ids.chunks_mut(GROUP)) {
            for (hash, &quarters) in hashes.iter_mut().zip(all) {
                *hash = node_hash(quarters);
                self.node_table.prefetch(*hash);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes) {
                *id = self.node_table.guess(hash);
                prefetch(self.nodes.as_ptr().wrapping_add(*id as usize));
            }
            let is_wrong = ids.iter().zip(all).map(|(&id, &quarters)| self.quarters(id) != quarters);
            for at in set_bits(mask_of(is_wrong)).map(|at| at as usize) {
                ids[at] = self.intern_hashed(all[at], hashes[at]);
            }
        }
    }

    /// Prefetches a node's quarters, which are not leaves.
    #[inline(always)]
    pub(super) fn prefetch_quarters(&self, id: Id) {
        for quarter in self.quarters(id) {
            prefetch(self.nodes.as_ptr().wrapping_add(quarter as usize));
        }
    }

    /// Returns the id of the node with these quarters, and adds the node if it is new.
    pub(super) fn intern_node(&mut self, quarters: [Id; 4]) -> Id {
        self.intern_hashed(quarters, node_hash(quarters))
    }

    #[inline(always)]
    fn intern_hashed(&mut self, quarters: [Id; 4], hash: u64) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.node_table.find(hash, |id| self.nodes[id as usize].quarters == quarters).unwrap_or_else(|vacancy| {
            let id = self.nodes.len() as Id;
            reserve(&mut self.nodes, 1);
            self.nodes.push(Node { quarters, ..Node::default() });
            if !self.node_table.fill(vacancy, id) {
                self.rebuild_node_table();
            }
            id
        })
    }

    /// Returns the id of the leaf with these planes, and adds the leaf if it is new.
    #[inline(always)]
    pub(super) fn intern_leaf(&mut self, planes: &[Leaf]) -> Id {
        if planes.iter().all(|plane| *plane == Leaf::default()) {
            return EMPTY;
        }
        let is_same = |id| self.planes_of(id).iter().zip(planes).all(|(stored, plane)| stored == plane);
        LEAF | self.leaf_table.find(leaf_hash(planes), is_same).unwrap_or_else(|vacancy| {
            let id = (self.leaves.len() / self.planes) as Id;
            reserve(&mut self.leaves, planes.len());
            self.leaves.extend_from_slice(planes);
            if !self.leaf_table.fill(vacancy, id) {
                self.rebuild_leaf_table();
            }
            id
        })
    }

    /// Frees the hash tables, which become invalid when the garbage collector moves nodes.
    pub(super) fn drop_tables(&mut self) {
        (self.node_table, self.leaf_table) = (HashTable::default(), HashTable::default());
    }

    #[cold]
    pub(super) fn rebuild_node_table(&mut self) {
        self.node_table = HashTable::default();
        self.node_table = HashTable::of(self.nodes.len(), |id| node_hash(self.quarters(id)));
    }

    #[cold]
    pub(super) fn rebuild_leaf_table(&mut self) {
        self.leaf_table = HashTable::default();
        self.leaf_table = HashTable::of(self.leaves.len() / self.planes, |id| leaf_hash(self.planes_of(id)));
    }
}
