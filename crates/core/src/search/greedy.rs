//! The bot that looks one move ahead.

use super::playout::{reward, settle};
use super::searchable::margin;
use super::{Bot, BotKind, Search, Thinking};
use crate::game::{Random, Seat, Turn};

struct Greedy;

pub(super) fn kind<G: Search>() -> BotKind<G> {
    BotKind::new("greedy", "Takes whatever gains most at once", Vec::new(), |_| Ok(Box::new(Greedy)))
}

impl<G: Search> Bot<G> for Greedy {
    fn plan(&mut self, game: &G, view: &G::View, seat: Seat, thinking: &mut Thinking) -> Vec<G::Move> {
        let rng = &mut thinking.rng;
        let state = game.sample(view, rng);
        let mut moves = Vec::new();
        game.moves(&state, &mut moves);
        thinking.simulations += moves.len() as u64;

        // Among equals it ends its turn, or it could shuffle for ever without gain.
        let end_turn = game.end_turn(&state);
        let best = moves.into_iter().max_by_key(|&mv| {
            let mut after = state.clone();
            game.apply(&mut after, mv);
            let result = match settle(game, &mut after, rng) {
                Turn::Over => reward(game.winners(&after), seat),
                _ => 0,
            };
            (result, margin(game, &after, seat), Some(mv) == end_turn, rng.bits())
        });
        best.into_iter().collect()
    }
}
