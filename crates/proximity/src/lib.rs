//! Proximity, Brett Paufler's Minesweeper. `docs/playing/proximity.md` gives the rules and the notation.

mod drawing;
mod encoding;
mod field;
mod hint;
mod kind;
mod laying;
mod mbf;
mod notation;
mod random;
mod rules;
mod scene;
mod setup;
mod solver;

pub use kind::Proximity;
