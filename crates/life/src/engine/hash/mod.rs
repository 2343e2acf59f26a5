//! HashLife, Bill Gosper's algorithm. It is the fastest on long runs of patterns that repeat in space and time.
//!
//! The pattern is a quadtree. A *node* of level n is a square of side 2ⁿ, made of four quarters, down to small
//! *leaves*. A hash table ensures that each distinct square is stored once, however often it occurs.
//!
//! A change spreads by one cell per generation at most, so a node's cells determine its central square, of half the
//! side, for the next 2ⁿ⁻² generations. That later square is the node's *result*. It is computed recursively from the
//! results of smaller nodes, and cached in the node, so a square that occurs again costs one lookup. The recursion ends
//! at nodes of four leaves, which the kernel runs directly. To take a step, the engine pads the root with empty space
//! and replaces it with its result.
//!
//! The recursion can stop at any point without losing work, since every finished result is cached. The engine stops it
//! regularly, to report progress and to collect garbage, and then starts again from the root.
//!
//! - [`store`] holds the nodes and leaves, and finds them through [`hash_table`].
//! - [`recursion`] computes results, and [`leaves`] those of the smallest nodes.
//! - [`gc`] collects garbage when memory is short.
//! - [`convert`] imports and exports [`Cells`].
//! - [`bounded`] adapts all this to a bounded grid.

mod bounded;
mod convert;
mod gc;
mod hash_table;
mod leaves;
mod recursion;
mod store;

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};

use super::{Backend, Engine, Progress, SLICE_NANOS, Setup};
use crate::cells::{MAX_LEVEL, TILE_LEVEL};

use crate::{Cells, Memory};
use leaves::Kernel;
use recursion::{Attempt, Frame};
use store::{EMPTY, Id, Store};

const WHAT: &str = "HashLife";
/// The estimated nanoseconds to compute a node.
const NODE_COST: f64 = 70.0;
/// Limits the store, because ids have 31 bits and a hash table has at least twice as many slots as entries.
const MAX_BYTES: u64 = 32 << 30;
/// A larger batch is no faster.
const MAX_BATCH: usize = 256;
/// The memory that there must be for each node of a batch, on each level. The batches' lists take a twentieth of it.
const BYTES_PER_BATCHED_NODE: usize = 4096;
/// The first step is 2 to this power generations. Steps then grow, so that a long run shows progress early.
const FIRST_POWER: u32 = 6;
/// After this many aggressive collections in one step, a shorter step is tried instead.
const MAX_AGGRESSIVE_COLLECTIONS: u32 = 8;

pub(super) fn start(setup: &Setup, cells: &Cells) -> Result<Box<dyn Backend>> {
    let Some(rect) = setup.rule.surface.rect() else { return Ok(Box::new(HashLife::new(setup, cells)?)) };
    // Beside its store, it holds three copies of the cells: before a step, after it, and the checkpoint.
    let memory = if setup.counts_copies { setup.memory.divided_by(4) } else { setup.memory };
    Ok(Box::new(bounded::Bounded::new(HashLife::new(&Setup { memory, ..setup.clone() }, cells)?, rect, cells)))
}

/// HashLife on the open plane.
struct HashLife {
    setup: Setup,
    store: Store,
    root: Id,
    level: u32,
    /// The generations that this engine has run.
    done: BigUint,
    /// How many times the step length is halved, because longer steps did not fit in memory.
    backoff: u32,
    /// How many collections in this step had to discard cached results.
    aggressive_collections: u32,
    /// The work so far on this step.
    step_work: f64,
    unfinished: Vec<Id>,
    frames: Vec<Frame>,
    kernel: Kernel,
}

impl HashLife {
    fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let (kernel, store) = Kernel::new(setup);
        let mut life = Self {
            setup: setup.clone(),
            store,
            root: EMPTY,
            level: 0,
            done: BigUint::ZERO,
            backoff: 0,
            aggressive_collections: 0,
            step_work: 0.0,
            unfinished: Vec::new(),
            frames: Vec::new(),
            kernel,
        };
        life.load(cells)?;
        Ok(life)
    }

    fn max_bytes(&self) -> usize {
        // Leave some spare, because huge pages round each list up, and counting the population needs a table.
        let Setup { memory, counts_copies, .. } = self.setup;
        let spare = if counts_copies { memory.bytes() / 8 } else { 0 };
        (memory.bytes() - spare)
            .saturating_sub(self.kernel.bytes() as u64)
            .min(MAX_BYTES)
            .try_into()
            .unwrap_or(usize::MAX)
    }

    fn load(&mut self, cells: &Cells) -> Result<()> {
        let max_bytes = self.max_bytes();
        let root = self.store.import(cells, max_bytes).or_else(|| {
            self.store.collect(&mut [], true);
            self.store.import(cells, max_bytes)
        });
        (self.root, self.level) = (root.ok_or_else(|| self.setup.memory.cap_error(WHAT))?, cells.level());
        self.unfinished.clear();
        Ok(())
    }

    /// Returns the quarters of the root's central square, if all the rest of the root is empty.
    fn middle(&self) -> Option<[Id; 4]> {
        let quarters = self.store.quarters(self.root).map(|quarter| self.store.quarters(quarter));
        let is_alone = |at: usize| (0..4).all(|inner| inner == 3 - at || quarters[at][inner] == EMPTY);
        (0..4).all(is_alone).then(|| [0, 1, 2, 3].map(|at| quarters[at][3 - at]))
    }

    /// Returns a node of the given level, with the root at its centre and empty space around.
    fn padded(&mut self, level: u32) -> Id {
        (self.level..level).fold(self.root, |node, _| {
            let [a, b, c, d] = self.store.quarters(node);
            let quarters =
                [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]].map(|four| self.store.intern_node(four));
            self.store.intern_node(quarters)
        })
    }

    /// Collects garbage if the store is over its limit: first gently, and then aggressively if that freed too little.
    fn collect_if_full(&mut self) -> Result<()> {
        let max_bytes = self.max_bytes();
        for (is_aggressive, threshold) in [(false, max_bytes), (true, max_bytes / 2)] {
            if self.store.bytes() <= threshold {
                return Ok(());
            }
            self.unfinished.push(self.root);
            self.store.collect(&mut self.unfinished, is_aggressive);
            self.root = self.unfinished.pop().unwrap_or(EMPTY);
            self.aggressive_collections += u32::from(is_aggressive);
        }
        // With less free space than this, nearly all the time would go on garbage collection.
        if self.store.bytes() > max_bytes / 4 * 3 { Err(self.setup.memory.cap_error(WHAT)) } else { Ok(()) }
    }

    /// How many nodes of a level to work on at once. They all have to stay in memory, so it is fewer if that is short.
    fn batch_size(&self) -> usize {
        let is_short = self.backoff + self.aggressive_collections > 0;
        if is_short { 1 } else { (self.max_bytes() / (self.frames.len() * BYTES_PER_BATCHED_NODE)).clamp(1, MAX_BATCH) }
    }

    /// Each attempt has to find its way down from the root again, so a long step gets longer slices.
    fn slice_work(&self) -> f64 {
        (self.step_work / 4.0).clamp(SLICE_NANOS, 8.0 * SLICE_NANOS)
    }

    /// Works on a step of 2 to the `power` generations. Returns whether it finished, and the work that it did.
    fn attempt(&mut self, power: u32, is_odd: bool) -> Result<(bool, f64)> {
        self.collect_if_full()?;
        // The pattern grows by one cell per generation at most, so this much padding holds all that it can become.
        let level = (self.level + 2).max(power + 3);
        if level > MAX_LEVEL {
            refuse!("the pattern is wider than the limit of 2^{MAX_LEVEL} cells");
        }
        let (padded, max_bytes) = (self.padded(level), self.max_bytes());
        self.unfinished.clear();
        self.frames.resize_with(level as usize + 1, Frame::default);
        let (batch, max_nodes) = (self.batch_size(), (self.slice_work() / NODE_COST) as u64);
        let Self { setup, store, unfinished, kernel, frames, .. } = self;
        let (is_odd, lowest) = (is_odd && setup.stepper.flashes(), store.form.level() + 1);
        let mut attempt = Attempt {
            store,
            kernel,
            lowest,
            power,
            is_odd,
            batch,
            max_bytes,
            max_nodes,
            nodes: 0,
            windows: 0,
            unfinished,
        };
        let result = attempt.result(padded, frames);
        let work = (attempt.nodes + 1) as f64 * NODE_COST + attempt.kernel.take_work(attempt.windows);
        self.step_work = if result.is_some() { 0.0 } else { self.step_work + work };
        let Some(result) = result else { return Ok((false, work)) };
        (self.root, self.level) = (result, level - 1);
        while let Some(quarters) = self.middle().filter(|_| self.level > TILE_LEVEL + 1) {
            (self.root, self.level) = (self.store.intern_node(quarters), self.level - 1);
        }
        Ok((true, work))
    }
}

impl Backend for HashLife {
    fn engine(&self) -> Engine {
        Engine::Hash
    }

    fn run(&mut self, limit: &BigUint, is_odd: bool) -> Result<Progress> {
        if self.root == EMPTY {
            return Ok(Progress { generations: limit.clone(), work: 0.0, costs: None });
        }
        let grown = self.done.bits().saturating_sub(1).max(FIRST_POWER.into());
        // Under a flashing rule a cached result holds for one parity only, so take a single step to an even generation.
        let power = if is_odd && self.setup.stepper.flashes() {
            0
        } else {
            grown.saturating_sub(self.backoff.into()).min(limit.bits() - 1) as u32
        };
        let (is_done, work) = self.attempt(power, is_odd)?;
        let generations = BigUint::from(is_done) << power;
        self.done += &generations;
        // A step whose partial results keep being discarded takes exponentially long, so back off to a shorter one.
        (self.backoff, self.aggressive_collections) = match (is_done, self.aggressive_collections) {
            (false, MAX_AGGRESSIVE_COLLECTIONS..) => (grown as u32 - power.saturating_sub(1), 0),
            (false, aggressive_collections) => (self.backoff, aggressive_collections),
            (true, aggressive_collections) => (self.backoff.saturating_sub(u32::from(aggressive_collections == 0)), 0),
        };
        Ok(Progress { generations, work, costs: None })
    }

    fn population(&self) -> BigUint {
        self.store.population(self.root, self.level)
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn shrink(&mut self) {
        // Garbage collection takes time, so skip it unless memory is short.
        if self.store.bytes() > self.max_bytes() / 2 {
            self.unfinished.clear();
            self.store.collect(std::slice::from_mut(&mut self.root), true);
        }
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        self.store.export(self.root, self.level, memory)
    }
}
