//! Three ways to run a pattern, behind one interface.

mod auto;
mod dense;
mod hash;
mod sparse;
#[cfg(test)]
mod tests;
mod universe;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result};

use super::kernel::{Instructions, Stepper};
use super::{Cells, Memory, Rule};
pub use universe::{Settings, Universe};

/// An engine returns after about this much work, in nanoseconds, so that it can be watched, stopped or replaced.
const STRETCH: f64 = 2e6;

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

/// What an engine is built from, other than cells.
#[derive(Clone)]
struct Setup {
    rule: Rule,
    stepper: Stepper,
    threads: usize,
    memory: Memory,
    /// Whether copies of the cells count against `memory` too.
    counts_copies: bool,
}

/// What a stretch of work came to.
struct Stretch {
    generations: BigUint,
    /// Estimated nanoseconds. Being counted and not timed, they lead `auto` to the same choices on every run.
    work: f64,
    /// What a generation would now cost the dense and the sparse engine, if it is known.
    outlook: Option<Outlook>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Outlook {
    dense: f64,
    sparse: f64,
}

impl Outlook {
    /// Finite, so that it can be multiplied by no generations.
    const UNTHINKABLE: f64 = 1e100;
}

trait Running: Send {
    fn engine(&self) -> Engine;

    /// Does a stretch of work towards at most `most` generations, from an odd or an even one.
    ///
    /// The only error is a lack of room, which leaves the cells as they were.
    fn run(&mut self, most: &BigUint, is_odd: bool) -> Result<Stretch>;

    fn population(&self) -> BigUint;

    /// A copy, which may take so much memory.
    fn cells(&self, memory: Memory) -> Result<Cells>;

    /// What it takes on the heap.
    fn bytes(&self) -> usize;

    /// Frees what it can make again, to leave room for a copy of the cells.
    fn shrink(&mut self);
}

const RUNNABLE: [Engine; 3] = [Engine::Sparse, Engine::Dense, Engine::Hash];

impl Setup {
    fn new(rule: Rule, instructions: Instructions, threads: usize, memory: Memory) -> Self {
        Self { stepper: Stepper::new(&rule, instructions), rule, threads, memory, counts_copies: false }
    }

    fn start(&self, engine: Engine, cells: &Cells) -> Result<Box<dyn Running>> {
        // The cells are soon freed, but the allocator keeps their many small blocks, for the next copy to use.
        let setup = &Self { memory: self.beside(|| cells.bytes()), ..self.clone() };
        Ok(match engine {
            Engine::Sparse if sparse::suits(self.rule.surface) => Box::new(sparse::Sparse::new(setup, cells)?),
            Engine::Sparse | Engine::Dense => Box::new(dense::Dense::new(setup, cells)?),
            Engine::Hash | Engine::Auto => hash::start(setup, cells)?,
        })
    }

    /// What an engine may take beside a copy of the cells, or a copy beside an engine.
    fn beside(&self, bytes: impl FnOnce() -> usize) -> Memory {
        if self.counts_copies { self.memory.less(bytes()) } else { self.memory }
    }
}

fn capped(number: &BigUint) -> u64 {
    number.to_u64().unwrap_or(u64::MAX)
}
