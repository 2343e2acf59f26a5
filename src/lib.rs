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
//! This crate is the program, and re-exports the others. To compile no web server, depend on `quadrille-core` with
//! `quadrille-games`, `quadrille-lab` or `quadrille-life`.
//!
//! `examples/domineering.rs` adds a game. Of other crates, only `serde` 1 and `serde_json` 1 appear in this API.

pub mod cli;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod fuzzing;

#[doc(inline)]
pub use quadrille_core::{Error, Name, Result, game, grid, registry, search};
#[doc(inline)]
pub use quadrille_games as games;
#[doc(inline)]
pub use quadrille_games::rules;
#[doc(inline)]
pub use quadrille_lab as lab;
#[doc(inline)]
pub use quadrille_life as life;
