//! Tournaments, and what can be concluded from them.

mod arena;
mod chronicle;
mod report;
mod share;
mod tally;

pub use arena::Arena;
pub(crate) use chronicle::{Chronicle, Story};
pub(crate) use report::Report;
pub use share::Share;
pub use tally::{Length, Standings};
