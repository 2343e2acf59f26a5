//! Bots that play any game, and what a game must offer them.

mod bot;
mod budget;
mod greedy;
mod mcts;
mod perft;
mod playout;
mod random;
mod searchable;
mod tree;

pub use bot::{Bot, BotInfo, BotKind, Thinking};
pub use budget::{Budget, Meter};
pub(crate) use perft::perft;
pub use playout::playout;
pub use searchable::Search;

/// Every bot that can play `game`: the general ones, then its own.
pub(crate) fn bots_for<G: Search>(game: &G) -> Vec<BotKind<G>> {
    let mut bots = vec![random::kind(), greedy::kind(), mcts::kind()];
    bots.extend(game.own_bots());
    bots
}
