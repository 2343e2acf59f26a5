//! Boards: which cells there are, what they are called, which touch, and sets of them.

mod bits;
mod board;
mod pick;

pub(crate) use bits::Bits;
pub(crate) use board::{Board, Cell};
