//! HashLife's recursion, which computes a node's result: its central square, some generations later.

use quadrille_core::grid::set_bits;

use super::leaves::Kernel;
use super::store::{EMPTY, Id, Store};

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
    pub(super) max_bytes: usize,
    pub(super) max_nodes: u64,
    /// How many nodes and windows it has computed.
    pub(super) nodes: u64,
    pub(super) windows: u64,
    /// The nodes that were in progress when it stopped. The garbage collector must keep them.
    pub(super) unfinished: &'a mut Vec<Id>,
}

impl Attempt<'_> {
    #[inline(always)]
    fn power_at(&self, level: u32) -> u32 {
        self.power.min(level - 2)
    }

    /// Encodes the step's length and starting parity, which a cached result must match. It is never 0.
    #[inline(always)]
    fn stamp(&self, level: u32) -> u32 {
        2 * self.power_at(level) + 2 + u32::from(self.is_odd)
    }

    /// Returns the results of some nodes of one level, which is at least a window's, or `None` if a limit is reached.
    #[inline(always)]
    pub(super) fn results<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Option<[Id; N]> {
        let (stamp, mut results) = (self.stamp(level), [EMPTY; N]);
        let unknown = self.cached_results(&ids, stamp, &mut results);
        if unknown == 0 {
            return Some(results);
        }
        if level == self.lowest {
            self.run_windows(&ids, unknown, &mut results);
            return Some(results);
        }
        let indices = |set: u32| set_bits(set.into()).map(|at| at as usize % N);
        indices(unknown).for_each(|at| self.store.prefetch_quarters(ids[at]));
        indices(unknown)
            .for_each(|at| self.straddling(ids[at]).into_iter().for_each(|four| self.store.prefetch_slot(four)));
        // Each result is interned only after all have been computed, which gives the prefetch of its slot time to
        // finish.
        let (mut quarters, mut finished) = ([[EMPTY; 4]; N], 0);
        for at in indices(unknown) {
            let Some(found) = self.compute_quarters(ids[at], level) else { break };
            self.store.prefetch_slot(found);
            (quarters[at], finished) = (found, finished | 1 << at);
        }
        for at in indices(finished) {
            results[at] = self.store.intern_node(quarters[at]);
            let node = &mut self.store.nodes[ids[at] as usize];
            (node.result, node.stamp) = (results[at], stamp);
        }
        if finished != unknown {
            self.unfinished.extend(ids);
            return None;
        }
        Some(results)
    }

    /// Copies out the cached results, and returns a bit set of the nodes that have no valid one.
    #[inline(always)]
    fn cached_results<const N: usize>(&self, ids: &[Id; N], stamp: u32, results: &mut [Id; N]) -> u32 {
        let mut unknown = 0;
        for at in 0..N {
            let node = &self.store.nodes[ids[at] as usize];
            results[at] = node.result;
            unknown |= u32::from((node.stamp != stamp) & (ids[at] != EMPTY)) << at;
        }
        unknown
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

    /// Computes the four quarters of a node's result.
    ///
    /// The results of nine overlapping half-size squares cover the first half of the time. They are regrouped into four
    /// squares, whose results cover the second half. If the step is shorter than this node allows, the nine cover all
    /// of it, and the four squares are only cropped to their centres.
    fn compute_quarters(&mut self, id: Id, level: u32) -> Option<[Id; 4]> {
        if self.nodes >= self.max_nodes || self.store.bytes() > self.max_bytes {
            return None;
        }
        let corners = self.store.quarters(id);
        let [north, west, middle, east, south] = self.store.intern_nodes(self.straddling(id));
        let nine = [corners[0], north, corners[1], west, middle, east, corners[2], south, corners[3]];
        let n = self.results(nine, level - 1)?;
        let fours =
            [[n[0], n[1], n[3], n[4]], [n[1], n[2], n[4], n[5]], [n[3], n[4], n[6], n[7]], [n[4], n[5], n[7], n[8]]];
        let quarters = if self.power >= level - 2 {
            let four = self.store.intern_nodes(fours);
            let Some(quarters) = self.results(four, level - 1) else {
                self.unfinished.extend(nine);
                return None;
            };
            quarters
        } else {
            fours.map(|four| self.middle(four, level - 2))
        };
        self.nodes += 1;
        Some(quarters)
    }

    /// Returns the square of the same level that is centred where these four meet.
    fn middle(&mut self, four: [Id; 4], level: u32) -> Id {
        if level >= self.lowest {
            let inner = [0, 1, 2, 3].map(|at| self.store.quarters(four[at])[3 - at]);
            return self.store.intern_node(inner);
        }
        let mut middle = [EMPTY];
        self.kernel.run(self.store, &[four], 0, false, &mut middle);
        middle[0]
    }

    /// Runs the kernel on all the nodes in the bit set `unknown` at once.
    fn run_windows(&mut self, ids: &[Id], unknown: u32, results: &mut [Id]) {
        let (mut squares, mut found, indices) =
            ([[EMPTY; 4]; 9], [EMPTY; 9], || set_bits(unknown.into()).map(|at| at as usize));
        squares.iter_mut().zip(indices()).for_each(|(square, at)| *square = self.store.quarters(ids[at]));
        let (count, stamp) = (unknown.count_ones() as usize, self.stamp(self.lowest));
        self.kernel.run(self.store, &squares[..count], 1 << self.power_at(self.lowest), self.is_odd, &mut found);
        for (result, at) in found.into_iter().zip(indices()) {
            let node = &mut self.store.nodes[ids[at] as usize];
            (node.result, node.stamp, results[at]) = (result, stamp, result);
        }
        self.windows += count as u64;
    }
}
