//! What every part of Quadrille is built on: boards, the traits that a game implements, the bots that play any game,
//! and the registry of games by name.
//!
//! Items marked `#[doc(hidden)]` are for Quadrille's other crates, and may change in any release.

mod error;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod format;
pub mod game;
pub mod grid;
pub mod huge_pages;
mod name;
pub mod registry;
pub mod search;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;
#[doc(hidden)]
pub mod text;
#[cfg(test)]
mod toy_game;
#[doc(hidden)]
pub mod work_limits;

pub use error::{Error, Result};
pub use name::Name;
