//! Boards: which cells there are, what they are called, which touch, and sets of them.

mod bits;
mod board;
mod drawing;
mod general;
mod lattice;
mod pick;
mod surface;

pub(crate) use bits::Bits;
pub(crate) use board::{Board, Cell};
pub use general::{Dimension, Grid};
pub(crate) use lattice::{Lattice, Ways, once_and_twice};
pub(crate) use surface::{Surface, Surroundings};
