//! Playing a game out at random.

use super::Search;
use crate::game::{Rng, Seat, Seats, Turn};

/// Plays random moves until the game ends or reaches its move cap, and says how many it made.
pub fn playout<G: Search>(game: &G, state: &mut G::State, rng: &mut Rng) -> usize {
    // A local copy lets the generator live in registers.
    let mut local_rng = rng.clone();
    let cap = game.move_cap();
    let mut made = 0;
    while made < cap {
        match game.turn(state) {
            Turn::Seat(_) => {
                let mv = game.random_move(state, &mut local_rng);
                game.apply(state, mv);
                made += 1;
            }
            Turn::Chance => {
                *rng = local_rng;
                game.roll(state, rng);
                local_rng = rng.clone();
            }
            Turn::Over => break,
        }
    }
    *rng = local_rng;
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
