//! Play, study and balance games on grids.
//!
//! Write a game's rules against [`game::Game`] and [`search::Search`], add it to a
//! [`registry::Registry`], and it has saves, bots, tournaments and a command line.
//!
//! ```
//! use quadrille::game::{Record, Rng};
//!
//! let registry = quadrille::games::registry();
//! let mut game = registry.replay(&Record::new("sparklies").with([("size", "3")]))?;
//! game.play("Cb2 Ab2 Db2R", &mut Rng::new(1))?;
//! assert_eq!(game.position().scores(), [1, 0]);
//! # Ok::<(), quadrille::Error>(())
//! ```
//!
//! `examples/domineering.rs` adds a game. Of other crates, only `serde` 1 and `serde_json` 1 appear in this API.

// A module imports only from those above it.
mod error;
mod files;
mod text;
#[cfg(test)]
mod typescript;

pub mod grid;

pub mod game;

pub mod search;

pub mod life;

pub mod registry;

pub mod games;

pub mod lab;

mod server;

mod apps;

pub mod cli;

#[cfg(any(fuzzing, test))]
pub mod fuzzing;

pub use error::{Error, Result};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
