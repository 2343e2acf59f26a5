//! Three engines that run a pattern, behind one interface. They all give the same cells.
//!
//! - [`dense`] computes every cell of a rectangle.
//! - [`sparse`] computes only the tiles in which something is changing.
//! - [`hash`] is HashLife, which caches what each distinct square becomes.
//!
//! Rule tables have [`ranged`] and [`cellwise`] in place of the first two, and Larger than Life has only [`ranged`].
//!
//! Each implements [`Backend`], and works in slices of a few milliseconds. A [`Universe`] drives one engine at a time,
//! and [`auto`] tells it when to switch. The pattern passes from one engine to the next as [`Cells`].

mod auto;
mod cellwise;
mod dense;
mod hash;
mod ranged;
mod sparse;
#[cfg(test)]
mod tests;
mod tiling;
mod universe;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result};

use super::kernel::{Counter, Indexed, Instructions, Stepper};
use super::{Cells, Memory, Rect, Rule};
pub use universe::{Settings, Universe};

/// An engine returns after about this many nanoseconds of work, so that it can be watched, stopped or replaced.
const SLICE_NANOS: f64 = 2e6;

/// A way to run a pattern. They all give the same cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others suits the pattern, as it changes.
    #[default]
    Auto,
    /// Works out every cell of a rectangle. Best for soups.
    Dense,
    /// Works only where something is changing. Best for ash and scattered things.
    Sparse,
    /// HashLife, which never works the same thing out twice. Best for long runs of orderly patterns.
    Hash,
}

const NAMES: [(&str, Engine); 4] =
    [("auto", Engine::Auto), ("dense", Engine::Dense), ("sparse", Engine::Sparse), ("hash", Engine::Hash)];

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        named.map(|(_, engine)| *engine).ok_or_else(|| unknown("engine", text, NAMES.map(|(name, _)| name)))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(_, engine)| engine == self).map_or("", |(name, _)| name))
    }
}

/// Everything that an engine needs, other than the cells.
#[derive(Clone)]
struct Setup {
    rule: Rule,
    stepper: Stepper,
    threads: usize,
    memory: Memory,
    /// Whether copies of the cells count against `memory` too.
    counts_copies: bool,
}

/// What an engine did in one slice of work.
struct Progress {
    generations: BigUint,
    /// Estimated nanoseconds. Work is counted instead of timed, so that `auto` makes the same choices on every run.
    work: f64,
    /// New estimates for the dense and sparse engines, if this engine has any.
    costs: Option<FlatCosts>,
}

/// The estimated nanoseconds per generation on the dense engine and on the sparse one.
#[derive(Debug, Clone, Copy, Default)]
struct FlatCosts {
    dense: f64,
    sparse: f64,
}

impl FlatCosts {
    /// The cost of an engine that must not be chosen. It is finite because infinity times 0 generations is NaN.
    const PROHIBITIVE: f64 = 1e100;
}

/// An engine that holds a pattern.
trait Backend: Send {
    fn engine(&self) -> Engine;

    /// Does one slice of work, advancing by at most `limit` generations. `is_odd` is the current generation's parity.
    ///
    /// It fails only at the memory cap, and then leaves the cells as they were.
    fn run(&mut self, limit: &BigUint, is_odd: bool) -> Result<Progress>;

    fn population(&self) -> BigUint;

    /// Returns a copy of the cells, which must fit in `memory`.
    fn cells(&self, memory: Memory) -> Result<Cells>;

    fn bounds(&self, memory: Memory) -> Option<Rect> {
        self.cells(memory).ok()?.bounds().ok()?
    }

    /// The engine's heap size.
    fn bytes(&self) -> usize;

    /// Frees caches and scratch space, to leave room for a copy of the cells.
    fn shrink(&mut self);
}

const CONCRETE_ENGINES: [Engine; 3] = [Engine::Sparse, Engine::Dense, Engine::Hash];

impl Setup {
    fn new(rule: Rule, instructions: Instructions, threads: usize, memory: Memory) -> Self {
        Self { stepper: Stepper::new(&rule, instructions), rule, threads, memory, counts_copies: false }
    }

    fn start(&self, engine: Engine, cells: &Cells) -> Result<Box<dyn Backend>> {
        // The cells are soon freed, but the allocator keeps their many small blocks, so they still count against the
        // cap.
        let setup = &Self { memory: self.memory_beside(|| cells.bytes()), ..self.clone() };
        if let Some(counter) = Counter::new(&self.rule, self.stepper.instructions()) {
            return Ok(Box::new(ranged::Ranged::new(setup, Box::new(counter), Engine::Sparse, cells)?));
        }
        Ok(match engine {
            Engine::Dense if !self.stepper.is_bit_sliced() && ranged::supports(self.rule.surface) => {
                Box::new(ranged::Ranged::new(setup, Box::new(Indexed::new(&self.rule)), engine, cells)?)
            }
            Engine::Sparse | Engine::Dense if !self.stepper.is_bit_sliced() => {
                Box::new(cellwise::Cellwise::new(setup, cells)?)
            }
            Engine::Sparse if sparse::supports(self.rule.surface) => Box::new(sparse::Sparse::new(setup, cells)?),
            Engine::Sparse | Engine::Dense => Box::new(dense::Dense::new(setup, cells)?),
            Engine::Hash | Engine::Auto => hash::start(setup, cells)?,
        })
    }

    /// The memory that is left for an engine while a copy of the cells holds `bytes`, or the other way round.
    fn memory_beside(&self, bytes: impl FnOnce() -> usize) -> Memory {
        if self.counts_copies { self.memory.minus(bytes()) } else { self.memory }
    }
}

fn saturating_u64(number: &BigUint) -> u64 {
    number.to_u64().unwrap_or(u64::MAX)
}
