//! The bot that plays any legal move.

#![doc(hidden)]

use super::{Bot, BotKind, Search, Thinking};
use crate::game::Seat;

pub struct RandomBot;

pub(super) fn kind<G: Search>() -> BotKind<G> {
    BotKind::new("random", "Plays any legal move", Vec::new(), |_| Ok(Box::new(RandomBot)))
}

impl<G: Search> Bot<G> for RandomBot {
    fn plan(&mut self, game: &G, view: &G::View, _: Seat, thinking: &mut Thinking) -> Vec<G::Move> {
        let state = game.sample(view, &mut thinking.rng);
        vec![game.random_move(&state, &mut thinking.rng)]
    }
}
