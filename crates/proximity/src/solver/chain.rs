//! Counting the ways to lay mines along the frontier, without listing them.
//!
//! A *clue* is an open number that touches an unknown cell, and the *frontier* is the unknown cells that touch a clue.
//! Cells that touch the same clues form a *group*, and groups that share clues form a *chain*.
//!
//! A chain is counted by dynamic programming, one group at a time. All that matters about the earlier groups is how
//! many mines they gave each unfinished clue, and how many in all, so layouts that agree on that share a *node*. The
//! work therefore grows with the frontier's width, not its length.

use std::ops::Range;

use quadrille_core::grid::{Cell, Surroundings};
use rustc_hash::FxHashMap;

use super::super::setup::Minefield;
use super::Knowledge;

/// A node's key has this many four-bit slots, each counting an unfinished clue's mines. The top bits hold the total.
const SLOTS: u32 = 28;
const TOTAL_SHIFT: u32 = 4 * SLOTS;
/// A frontier that needs more edges is too hard. Reaching this limit takes a few milliseconds.
const MAX_EDGES: usize = 200_000;
/// With this many nodes or fewer, a linear search beats hashing.
const FEW_NODES: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    Impossible,
    TooHard,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    key: u128,
    /// The number of layouts of the earlier groups that lead to this node.
    pub(super) ways: f64,
}

impl Node {
    pub(super) fn mines(&self) -> usize {
        (self.key >> TOTAL_SHIFT) as usize
    }
}

/// A transition between two nodes, which puts some mines in a group.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) mines: u8,
    /// The number of ways to arrange those mines in the group.
    pub(super) ways: u8,
}

#[derive(Debug, Clone)]
pub(super) struct Group {
    pub(super) cells: Range<usize>,
    pub(super) edges: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Chain {
    pub(super) groups: Range<usize>,
    /// The nodes after its last group: one for each number of mines that it can hold.
    pub(super) ends: Range<usize>,
}

#[derive(Debug, Clone, Copy)]
struct Clue {
    need: i8,
    /// The number of its unknown cells that are not in a group yet.
    left: i8,
    slot: Option<u32>,
}

/// The range of mines that a clue may have once the current group is decided.
#[derive(Debug, Clone, Copy, Default)]
struct Bound {
    shift: u32,
    min: i8,
    max: i8,
}

#[derive(Debug, Default)]
pub(super) struct Frontier {
    pub(super) cells: Vec<Cell>,
    pub(super) groups: Vec<Group>,
    pub(super) chains: Vec<Chain>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    clues: Vec<Clue>,
    /// For each cell that is not in a group yet, the numbers (from 1) of the clues that it touches, packed in 16 bits
    /// each.
    touching: Vec<u128>,
    open: Vec<usize>,
    free_slots: u32,
    by_key: FxHashMap<u128, usize>,
}

impl Frontier {
    pub(super) fn count(&mut self, rules: &Minefield, known: &Knowledge, clues: &[Cell]) -> Result<(), Failure> {
        let counted = self.read_clues(rules, known, clues).and_then(|()| {
            (0..clues.len()).try_for_each(|clue| {
                if self.clues[clue].left > 0 { self.add_chain(rules, clues, clue) } else { Ok(()) }
            })
        });
        if counted.is_err() {
            clues.iter().flat_map(|&clue| rules.around.of(clue)).for_each(|&cell| self.touching[usize::from(cell)] = 0);
        }
        counted
    }

    fn read_clues(&mut self, rules: &Minefield, known: &Knowledge, clues: &[Cell]) -> Result<(), Failure> {
        self.cells.clear();
        self.groups.clear();
        self.chains.clear();
        self.nodes.clear();
        self.edges.clear();
        self.clues.clear();
        self.touching.resize(rules.board.cell_count(), 0);
        for (number, &clue) in (1..).zip(clues) {
            let (need, left) = (known.need(clue), known.unknown_near(clue) as i8);
            if !(0..=left).contains(&need) {
                return Err(Failure::Impossible);
            }
            self.clues.push(Clue { need, left, slot: None });
            for cell in known.unknown_around(rules, clue) {
                let touching = &mut self.touching[usize::from(cell)];
                *touching = *touching << 16 | number;
            }
        }
        Ok(())
    }

    fn add_chain(&mut self, rules: &Minefield, clues: &[Cell], first: usize) -> Result<(), Failure> {
        let first_group = self.groups.len();
        let mut layer = self.nodes.len()..self.nodes.len() + 1;
        self.nodes.push(Node { key: 0, ways: 1.0 });
        self.open.clear();
        self.free_slots = (1 << SLOTS) - 1;
        let mut next = Some(first);
        while let Some(clue) = next {
            layer = self.add_group(rules.around.of(clues[clue]), layer)?;
            // Finishing each clue as soon as possible keeps few slots in use.
            next = self.open.iter().copied().min_by_key(|&clue| self.clues[clue].left);
        }
        self.chains.push(Chain { groups: first_group..self.groups.len(), ends: layer });
        Ok(())
    }

    /// Makes a group from some of `around`, and returns the layer of nodes that follows `layer`.
    fn add_group(&mut self, around: &[Cell], layer: Range<usize>) -> Result<Range<usize>, Failure> {
        let (first_cell, first_edge, first_node) = (self.cells.len(), self.edges.len(), self.nodes.len());
        let mut shared = 0;
        for &cell in around {
            let touching = &mut self.touching[usize::from(cell)];
            if *touching != 0 && (shared == 0 || shared == *touching) {
                shared = std::mem::take(touching);
                self.cells.push(cell);
            }
        }
        let size = (self.cells.len() - first_cell) as i8;

        let (mut bounds, mut count) = ([Bound::default(); Surroundings::MAX], 0);
        let (mut each_mine, mut closed, mut freed) = (1 << TOTAL_SHIFT, 0, 0);
        while shared != 0 {
            let index = usize::from(shared as u16) - 1;
            let slot = self.slot_of(index)?;
            let clue = &mut self.clues[index];
            clue.left -= size;
            bounds[count] = Bound { shift: 4 * slot, min: clue.need - clue.left, max: clue.need };
            each_mine += 1 << (4 * slot);
            if clue.left == 0 {
                closed += (clue.need as u128) << (4 * slot);
                freed |= 1 << slot;
                self.open.retain(|&open| open != index);
            }
            count += 1;
            shared >>= 16;
        }
        self.free_slots |= freed;

        let hashes = layer.len() > FEW_NODES;
        if hashes {
            self.by_key.clear();
        }
        for from in layer {
            let node = self.nodes[from];
            let (min, max) = bounds[..count].iter().fold((0, size), |(min, max), bound| {
                let had = (node.key >> bound.shift) as i8 & 15;
                (min.max(bound.min - had), max.min(bound.max - had))
            });
            for mines in min..max + 1 {
                let to = self.node_for(node.key + each_mine * mines as u128 - closed, first_node, hashes);
                let ways = CHOOSE[size as usize][mines as usize];
                self.nodes[to].ways += node.ways * f64::from(ways);
                self.edges.push(Edge { from: from as u32, to: to as u32, mines: mines as u8, ways });
            }
        }
        self.groups.push(Group { cells: first_cell..self.cells.len(), edges: first_edge..self.edges.len() });
        match self.edges.len() {
            edges if edges == first_edge => Err(Failure::Impossible),
            edges if edges > MAX_EDGES => Err(Failure::TooHard),
            _ => Ok(first_node..self.nodes.len()),
        }
    }

    fn slot_of(&mut self, clue: usize) -> Result<u32, Failure> {
        if let Some(slot) = self.clues[clue].slot {
            return Ok(slot);
        }
        if self.free_slots == 0 {
            return Err(Failure::TooHard);
        }
        let slot = self.free_slots.trailing_zeros();
        self.free_slots &= self.free_slots - 1;
        self.clues[clue].slot = Some(slot);
        self.open.push(clue);
        Ok(slot)
    }

    #[inline]
    fn node_for(&mut self, key: u128, first: usize, hashes: bool) -> usize {
        let new = self.nodes.len();
        let found = match hashes {
            true => *self.by_key.entry(key).or_insert(new),
            false => self.nodes[first..].iter().position(|node| node.key == key).map_or(new, |index| first + index),
        };
        if found == new {
            self.nodes.push(Node { key, ways: 0.0 });
        }
        found
    }
}

/// Pascal's triangle.
const CHOOSE: [[u8; 9]; 9] = {
    let (mut rows, mut index) = ([[0; 9]; 9], 0);
    while index < 81 {
        let (n, k) = (index / 9, index % 9);
        rows[n][k] = if k == 0 {
            1
        } else if n == 0 {
            0
        } else {
            rows[n - 1][k - 1] + rows[n - 1][k]
        };
        index += 1;
    }
    rows
};
