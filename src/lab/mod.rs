//! Tournaments, and what can be concluded from them.

mod arena;
mod share;
mod tally;

pub use arena::Arena;
pub use share::Share;
pub use tally::{Length, Standings};
