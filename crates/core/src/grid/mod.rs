//! Boards: which cells there are, what they are called, which touch, and sets of them.

mod bits;
mod board;
mod drawing;
mod general;
mod lattice;
mod pick;
mod surface;
mod symmetry;
mod word;

#[doc(hidden)]
pub use bits::Bits;
#[doc(hidden)]
pub use board::{Board, Cell, CellName};
pub use general::{Dimension, Grid};
#[doc(hidden)]
pub use lattice::{Directions, Lattice, once_and_twice};
#[doc(hidden)]
pub use surface::{Surface, Surroundings};
#[doc(hidden)]
pub use symmetry::Symmetry;
#[doc(hidden)]
pub use word::{low_bits, set_bits};
