//! HashLife's recursion, which computes a node's result: its central square, some generations later.
//!
//! Nearly every step of it is a cache miss. So it takes a batch of nodes through each step together, and their misses
//! overlap.

use quadrille_core::grid::set_bits;

use super::leaves::{Kernel, MAX_SQUARES};
use super::store::{EMPTY, GROUP, Id, Store, mask_of};

/// The lists for one batch. There is one for each level, which is kept to save allocating.
#[derive(Default)]
pub(super) struct Frame {
    /// The quarters of some squares, and those squares' ids.
    quarters: Vec<[Id; 4]>,
    squares: Vec<Id>,
    nines: Vec<[Id; 9]>,
    unknown: Vec<Id>,
}

/// One attempt at a step. It stops at its limits of work and memory, and the results that it has found stay in the
/// store for the next attempt.
pub(super) struct Attempt<'a> {
    pub(super) store: &'a mut Store,
    pub(super) kernel: &'a mut Kernel,
    /// The level of a node of four leaves.
    pub(super) lowest: u32,
    /// The step is 2 to this power generations. A node that is too small for that advances as far as it can.
    pub(super) power: u32,
    pub(super) is_odd: bool,
    pub(super) batch: usize,
    pub(super) max_bytes: usize,
    pub(super) max_nodes: u64,
    /// How many nodes and windows it has computed.
    pub(super) nodes: u64,
    pub(super) windows: u64,
    /// The nodes that were in progress when it stopped. The garbage collector must keep them.
    pub(super) unfinished: &'a mut Vec<Id>,
}

impl Attempt<'_> {
    fn power_at(&self, level: u32) -> u32 {
        self.power.min(level - 2)
    }

    /// Encodes the step's length and starting parity, which a cached result must match. It is never 0.
    fn stamp(&self, level: u32) -> u32 {
        2 * self.power_at(level) + 2 + u32::from(self.is_odd)
    }

    /// Returns the result of a node, or `None` if a limit is reached. There is a frame for each level up to the node's.
    pub(super) fn result(&mut self, id: Id, frames: &mut [Frame]) -> Option<Id> {
        self.find_results(&[id], &mut Vec::new(), frames).map(|()| self.store.result(id))
    }

    /// Gives a result to each of these nodes, whose level is that of the last frame.
    fn find_results(&mut self, ids: &[Id], unknown: &mut Vec<Id>, frames: &mut [Frame]) -> Option<()> {
        let level = frames.len() as u32 - 1;
        // A node is stamped as it is listed, so it is listed once.
        let (stamp, nodes) = (self.stamp(level), &mut self.store.nodes);
        nodes[EMPTY as usize].stamp = stamp;
        unknown.clear();
        for ids in ids.chunks(GROUP) {
            for at in set_bits(mask_of(ids.iter().map(|&id| nodes[id as usize].stamp != stamp))) {
                let id = ids[at as usize];
                if std::mem::replace(&mut nodes[id as usize].stamp, stamp) != stamp {
                    unknown.push(id);
                }
            }
        }
        let mut left = &unknown[..];
        if level == self.lowest {
            left.chunks(MAX_SQUARES).for_each(|batch| self.run_windows(batch));
            return Some(());
        }
        while !left.is_empty() {
            let (batch, rest) = left.split_at(left.len().min(self.batch));
            if self.compute(batch, frames).is_none() {
                left.iter().for_each(|&id| self.store.nodes[id as usize].stamp = 0);
                self.unfinished.extend(ids);
                return None;
            }
            left = rest;
        }
        Some(())
    }

    /// The results of nine overlapping half-size squares cover the first half of the time. They are regrouped into four
    /// squares, whose results cover the second half. If the step is shorter than this node allows, the nine cover all
    /// of it, and the four squares are only cropped to their centres.
    fn compute(&mut self, batch: &[Id], frames: &mut [Frame]) -> Option<()> {
        if self.nodes + self.windows >= self.max_nodes || self.store.bytes() > self.max_bytes {
            return None;
        }
        let (Frame { quarters, squares, nines, unknown }, below) = frames.split_last_mut()?;
        let level = below.len() as u32;

        batch.iter().for_each(|&id| self.store.prefetch_quarters(id));
        quarters.clear();
        batch.iter().for_each(|&id| quarters.extend(self.straddling(id)));
        self.store.intern_nodes(quarters, squares);
        nines.clear();
        nines.extend(batch.iter().zip(squares.as_chunks().0).map(|(&id, &[north, west, middle, east, south])| {
            let corners = self.store.quarters(id);
            [corners[0], north, corners[1], west, middle, east, corners[2], south, corners[3]]
        }));
        self.find_results(nines.as_flattened(), unknown, below)?;

        quarters.clear();
        for nine in &*nines {
            let [a, b, c, d, e, f, g, h, i] = std::array::from_fn(|at| self.store.result(nine[at]));
            quarters.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
        if self.power >= level - 2 {
            self.store.intern_nodes(quarters, squares);
            if self.find_results(squares, unknown, below).is_none() {
                self.unfinished.extend(nines.as_flattened());
                return None;
            }
            squares.iter_mut().for_each(|id| *id = self.store.result(*id));
        } else {
            self.crop(quarters, level - 2, squares);
        }

        self.store.intern_nodes(squares.as_chunks().0, unknown);
        batch.iter().zip(&*unknown).for_each(|(&id, &result)| self.store.nodes[id as usize].result = result);
        self.nodes += batch.len() as u64;
        Some(())
    }

    /// Returns the quarters of the five squares that straddle the node's own quarters: north, west, middle, east and
    /// south.
    #[inline(always)]
    fn straddling(&self, id: Id) -> [[Id; 4]; 5] {
        let corners = self.store.quarters(id);
        let (a, b) = (self.store.quarters(corners[0]), self.store.quarters(corners[1]));
        let (c, d) = (self.store.quarters(corners[2]), self.store.quarters(corners[3]));
        [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]
    }

    /// For each four squares of this level, finds the one that is centred where they meet.
    fn crop(&mut self, fours: &mut [[Id; 4]], level: u32, middles: &mut Vec<Id>) {
        if level >= self.lowest {
            fours.iter_mut().for_each(|four| *four = std::array::from_fn(|at| self.store.quarters(four[at])[3 - at]));
            return self.store.intern_nodes(fours, middles);
        }
        middles.resize(fours.len(), EMPTY);
        for (fours, middles) in fours.chunks(MAX_SQUARES).zip(middles.chunks_mut(MAX_SQUARES)) {
            self.kernel.run(self.store, fours, 0, false, middles);
        }
    }

    fn run_windows(&mut self, batch: &[Id]) {
        let (mut squares, mut results) = ([[EMPTY; 4]; MAX_SQUARES], [EMPTY; MAX_SQUARES]);
        squares.iter_mut().zip(batch).for_each(|(square, &id)| *square = self.store.quarters(id));
        let generations = 1 << self.power_at(self.lowest);
        self.kernel.run(self.store, &squares[..batch.len()], generations, self.is_odd, &mut results);
        batch.iter().zip(results).for_each(|(&id, result)| self.store.nodes[id as usize].result = result);
        self.windows += batch.len() as u64;
    }
}
