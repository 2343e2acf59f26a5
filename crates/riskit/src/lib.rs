//! Risk It, a game of stacks and dice by Brett Paufler.
//!
//! `docs/playing/riskit.md` gives the rules, and says which are his and which are reconstructed.

mod bots;
mod dice;
mod drawing;
mod encoding;
mod engine;
mod kind;
mod odds;
mod rules;
mod scene;
mod strong;

pub use kind::RiskIt;
#[doc(hidden)]
pub use strong::train;
