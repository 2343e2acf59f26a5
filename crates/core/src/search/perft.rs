//! Counting move sequences, to hold a move generator to known numbers.

use super::Search;
use super::playout::settle;
use crate::game::{Rng, Turn};
use crate::{Result, refuse};

const MAX_DEPTH: usize = 64;

/// The sequences of exactly `depth` players' moves. Each draws its chance from a copy of `rng`.
pub(crate) fn perft<G: Search>(game: &G, state: &G::State, depth: usize, rng: &Rng) -> Result<u64> {
    if depth > MAX_DEPTH {
        refuse!("depth {depth} is over the limit of {MAX_DEPTH}");
    }
    game.prepare();
    Ok(count(game, state.clone(), rng.clone(), &mut vec![Vec::new(); depth]))
}

/// `lists` holds a move list to reuse for each level still to go.
fn count<G: Search>(game: &G, mut state: G::State, mut rng: Rng, lists: &mut [Vec<G::Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
    if settle(game, &mut state, &mut rng) == Turn::Over {
        return 0;
    }
    moves.clear();
    game.moves(&state, moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    let below = |&mv| {
        let mut next = state.clone();
        game.apply(&mut next, mv);
        count(game, next, rng.clone(), deeper)
    };
    moves.iter().map(below).sum()
}
