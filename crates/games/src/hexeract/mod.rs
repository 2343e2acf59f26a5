//! The Hexeract, a six-dimensional board that secretsnail proposed for the nomic Agora.
//!
//! `docs/playing/hexeract.md` gives the rules. The game here and the Hexor's log are played on the same `World`.

#[doc(hidden)]
pub mod action;
mod bots;
#[doc(hidden)]
pub mod calendar;
#[doc(hidden)]
pub mod drawing;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod offers;
mod rules;
#[doc(hidden)]
pub mod scene;
mod setup;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod variant;
#[doc(hidden)]
pub mod ways;
#[doc(hidden)]
pub mod words;
#[doc(hidden)]
pub mod world;

pub use setup::Hexeract;
