//! Sparklies, a game of chain reactions by Douglas Reay and Alex Churchill.
//!
//! `docs/sparklies.md` gives the rules and the notation.

mod chain;
mod colour;
mod drawing;
mod engine;
mod field;
mod notation;
mod rules;
mod save;
mod scene;
mod setup;
mod shortcuts;

pub use setup::Sparklies;

use crate::search::Search;

/// The classic 9×9 game with its types not erased, for benchmarks and for search of your own.
pub fn classic() -> impl Search {
    engine::Engine::<2>::new(setup::Setup::dealt(9))
}
