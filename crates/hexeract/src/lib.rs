//! The Hexeract, a six-dimensional board that secretsnail proposed for the nomic Agora.
//!
//! `docs/playing/hexeract.md` gives the rules. This game and the `hexeract_log` app share the same `World`.

#[doc(hidden)]
pub mod action;
mod bots;
#[doc(hidden)]
pub mod calendar;
#[doc(hidden)]
pub mod drawing;
mod encoding;
mod kind;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod offers;
#[doc(hidden)]
pub mod paths;
#[doc(hidden)]
pub mod people;
mod rules;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod shape;
mod state;
#[doc(hidden)]
pub mod variant;
#[doc(hidden)]
pub mod words;
#[doc(hidden)]
pub mod world;

pub use kind::Hexeract;
