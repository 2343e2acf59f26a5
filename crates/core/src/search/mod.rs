//! Bots that play any game, and what a game must offer them.

#[doc(hidden)]
pub mod alphabeta;
mod bot;
mod bounds;
mod budget;
mod greedy;
mod kept;
#[doc(hidden)]
pub mod learning;
mod mcts;
mod parallel;
mod perft;
mod playout;
mod random;
mod searchable;
#[doc(hidden)]
pub mod solver;
mod tree;

pub use bot::{Bot, BotInfo, BotKind, Thinking};
pub use budget::{Budget, Meter};
#[doc(hidden)]
pub use mcts::Mcts;
pub(crate) use perft::perft;
pub use playout::playout;
#[doc(hidden)]
pub use random::RandomBot;
pub use searchable::Search;
#[doc(hidden)]
pub use searchable::random_moves;
pub use solver::{Solution, Value};

/// Runs `work` with AVX2 and the bit-counting instructions, if the processor has them. Only what is inlined gains.
#[inline(always)]
#[doc(hidden)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Every bot that can play `game`: the general ones, then its own.
pub(crate) fn bots_for<G: Search>(game: &G) -> Vec<BotKind<G>> {
    let mut bots = vec![random::kind(), greedy::kind(), mcts::kind()];
    bots.extend(game.own_bots());
    bots
}
