//! Playing a game out at random.

use super::Search;
use crate::game::{Rng, Seat, Seats, Turn};

/// Plays random moves until the game ends or reaches its move cap, and says how many it made.
#[inline(always)]
pub fn playout<G: Search>(game: &G, state: &mut G::State, rng: &mut Rng) -> usize {
    playout_until(game, state, rng, || false)
}

/// The same, but a game whose moves can be slow is given up once it `is_late`.
#[inline(always)]
pub(super) fn playout_until<G: Search>(
    game: &G,
    state: &mut G::State,
    rng: &mut Rng,
    is_late: impl Fn() -> bool,
) -> usize {
    let (cap, stride, mut made) = (game.move_cap(), game.moves_between_clock_readings(), 0);
    while made < cap && settle(game, state, rng) != Turn::Over && !(stride < cap && made >= stride && is_late()) {
        made += game.play_at_random(state, rng, stride.min(cap - made));
    }
    made
}

/// Lets chance act for as long as it is chance's turn, and says whose turn it is then.
#[inline]
pub(super) fn settle<G: Search>(game: &G, state: &mut G::State, rng: &mut Rng) -> Turn {
    loop {
        match game.turn(state) {
            Turn::Chance => game.roll(state, rng),
            turn => return turn,
        }
    }
}

/// 1 for a win, 0 for a share in a draw, -1 for a loss.
#[inline]
pub(super) fn reward(winners: Seats, seat: Seat) -> i32 {
    if winners == Seats::only(seat) {
        1
    } else if winners.contains(seat) {
        0
    } else {
        -1
    }
}
