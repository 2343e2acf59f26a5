//! HashLife, Bill Gosper's algorithm. Each square that occurs is stored once, with what its middle becomes.
//!
//! The leaves are 16 by 16, and the kernel runs four of them at a time. The recursion can give up anywhere and lose
//! nothing, since all that it finished is in the store. That is how it is watched, and how its garbage is collected.

mod bounded;
mod collect;
mod exchange;
mod future;
mod index;
mod pages;
mod store;

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};

use super::{Engine, Running, STRETCH, Setup, Stretch};
use crate::cells::{MAX_LEVEL, TILE_LEVEL};
use crate::kernel::Window;
use crate::{Cells, Memory};
use future::Attempt;
use store::{EMPTY, Id, Store};

const WHAT: &str = "HashLife";
/// Nanoseconds for a node, and for a window under Conway's rule.
const NODE_COST: f64 = 150.0;
const WINDOW_COST: f64 = 60.0;
/// Ids have 31 bits, and an index twice as many slots as entries.
const MOST_BYTES: u64 = 32 << 30;
/// The first step is 2 to this power. They grow from there, so that there is progress to show.
const FIRST_POWER: u32 = 6;
const MOST_PURGES: u32 = 8;

pub(super) fn start(setup: &Setup, cells: &Cells) -> Result<Box<dyn Running>> {
    let Some(rect) = setup.rule.surface.rect() else { return Ok(Box::new(HashLife::new(setup, cells)?)) };
    // Beside its store it holds the cells before and after a step, and a landmark.
    let memory = if setup.counts_copies { setup.memory.shared_by(4) } else { setup.memory };
    Ok(Box::new(bounded::Bounded::new(HashLife::new(&Setup { memory, ..setup.clone() }, cells)?, rect, cells)))
}

/// It runs on the open plane.
struct HashLife {
    setup: Setup,
    store: Store,
    root: Id,
    level: u32,
    /// The generations since it was made.
    done: BigUint,
    /// By how many powers of two the steps are held back, since longer ones did not fit in memory.
    restraint: u32,
    /// The collections in this step that had to forget futures.
    purges: u32,
    unfinished: Vec<Id>,
    scratch: Vec<Window>,
}

impl HashLife {
    fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let store = Store::new(setup.stepper.planes());
        let (unfinished, scratch) = (Vec::new(), Vec::new());
        let mut life = Self {
            setup: setup.clone(),
            store,
            root: EMPTY,
            level: 0,
            done: BigUint::ZERO,
            restraint: 0,
            purges: 0,
            unfinished,
            scratch,
        };
        life.load(cells)?;
        Ok(life)
    }

    fn most_bytes(&self) -> usize {
        // Large pages round each list up, and counting the cells takes a table.
        let Setup { memory, counts_copies, .. } = self.setup;
        let spare = if counts_copies { memory.bytes() / 8 } else { 0 };
        (memory.bytes() - spare).min(MOST_BYTES).try_into().unwrap_or(usize::MAX)
    }

    fn load(&mut self, cells: &Cells) -> Result<()> {
        let most_bytes = self.most_bytes();
        let root = self.store.import(cells, most_bytes).or_else(|| {
            self.store.collect(&mut [], true);
            self.store.import(cells, most_bytes)
        });
        (self.root, self.level) = (root.ok_or_else(|| self.setup.memory.reached(WHAT))?, cells.level());
        self.unfinished.clear();
        Ok(())
    }

    /// The middle of the root, if nothing is outside it.
    fn middle(&self) -> Option<[Id; 4]> {
        let quarters = self.store.quarters(self.root).map(|quarter| self.store.quarters(quarter));
        let is_alone = |at: usize| (0..4).all(|inner| inner == 3 - at || quarters[at][inner] == EMPTY);
        (0..4).all(is_alone).then(|| [0, 1, 2, 3].map(|at| quarters[at][3 - at]))
    }

    /// A node of the given level, with the root in its middle.
    fn padded(&mut self, level: u32) -> Id {
        (self.level..level).fold(self.root, |node, _| {
            let [a, b, c, d] = self.store.quarters(node);
            let quarters = self.store.join_all([[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]]);
            self.store.join(quarters)
        })
    }

    fn make_room(&mut self) -> Result<()> {
        let most_bytes = self.most_bytes();
        for (lean, tolerable) in [(false, most_bytes), (true, most_bytes / 2)] {
            if self.store.bytes() <= tolerable {
                return Ok(());
            }
            self.unfinished.push(self.root);
            self.store.collect(&mut self.unfinished, lean);
            self.root = self.unfinished.pop().unwrap_or(EMPTY);
            self.purges += u32::from(lean);
        }
        // With less room than this it would do little but collect.
        if self.store.bytes() > most_bytes / 4 * 3 { Err(self.setup.memory.reached(WHAT)) } else { Ok(()) }
    }

    /// Works towards a step of 2 to `power` generations, and says whether it got there and at what cost.
    fn attempt(&mut self, power: u32, is_odd: bool) -> Result<(bool, f64)> {
        self.make_room()?;
        // Nothing outruns a cell a generation, so this leaves room for all that the pattern can become.
        let level = (self.level + 2).max(power + 3);
        if level > MAX_LEVEL {
            refuse!("the pattern is wider than the limit of 2^{MAX_LEVEL} cells");
        }
        let (padded, most_bytes) = (self.padded(level), self.most_bytes());
        self.unfinished.clear();
        let Self { setup: Setup { stepper, .. }, store, unfinished, scratch, .. } = self;
        let (is_odd, window_cost) = (is_odd && stepper.flashes(), WINDOW_COST * stepper.effort());
        let most_nodes = (STRETCH / NODE_COST) as u64;
        let mut attempt = Attempt {
            store,
            stepper,
            power,
            is_odd,
            most_bytes,
            most_nodes,
            nodes: 0,
            windows: 0,
            unfinished,
            scratch,
        };
        let future = attempt.futures([padded], level);
        let work = (attempt.nodes + 1) as f64 * NODE_COST + attempt.windows as f64 * window_cost;
        let Some([future]) = future else { return Ok((false, work)) };
        (self.root, self.level) = (future, level - 1);
        while let Some(quarters) = self.middle().filter(|_| self.level > TILE_LEVEL + 1) {
            (self.root, self.level) = (self.store.join(quarters), self.level - 1);
        }
        Ok((true, work))
    }
}

impl Running for HashLife {
    fn engine(&self) -> Engine {
        Engine::Hash
    }

    fn run(&mut self, most: &BigUint, is_odd: bool) -> Result<Stretch> {
        if self.root == EMPTY {
            return Ok(Stretch { generations: most.clone(), work: 0.0, outlook: None });
        }
        let grown = self.done.bits().saturating_sub(1).max(FIRST_POWER.into());
        // A flashing rule's futures are stamped with the generation that they start from, so it keeps to even ones.
        let power = if is_odd && self.setup.stepper.flashes() {
            0
        } else {
            grown.saturating_sub(self.restraint.into()).min(most.bits() - 1) as u32
        };
        let (is_done, work) = self.attempt(power, is_odd)?;
        let generations = BigUint::from(is_done) << power;
        self.done += &generations;
        // A step that keeps forgetting its own parts takes exponentially long.
        (self.restraint, self.purges) = match (is_done, self.purges) {
            (false, MOST_PURGES..) => (grown as u32 - power.saturating_sub(1), 0),
            (false, purges) => (self.restraint, purges),
            (true, purges) => (self.restraint.saturating_sub(u32::from(purges == 0)), 0),
        };
        Ok(Stretch { generations, work, outlook: None })
    }

    fn population(&self) -> BigUint {
        self.store.population(self.root, self.level)
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn shrink(&mut self) {
        // Collecting takes time, which is wasted unless memory is short.
        if self.store.bytes() > self.most_bytes() / 2 {
            self.unfinished.clear();
            self.store.collect(std::slice::from_mut(&mut self.root), true);
        }
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        self.store.export(self.root, self.level, memory)
    }
}
