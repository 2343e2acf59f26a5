//! The Hexeract, a six-dimensional board that secretsnail proposed for the nomic Agora.
//!
//! `docs/playing/hexeract.md` gives the rules. The game here and the Hexor's log are played on the same `World`.

pub(crate) mod action;
mod bots;
pub(crate) mod calendar;
pub(crate) mod drawing;
pub(crate) mod notation;
pub(crate) mod offers;
mod rules;
pub(crate) mod scene;
mod setup;
pub(crate) mod shape;
pub(crate) mod variant;
pub(crate) mod ways;
pub(crate) mod words;
pub(crate) mod world;

pub use setup::Hexeract;
