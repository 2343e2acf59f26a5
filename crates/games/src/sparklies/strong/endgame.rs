//! The last chain of a classic game, searched move by move.
//!
//! With two cells free, the control move takes one, and the next player can do no more than take the
//! other. So there is no reply to fear, and a breadth-first search that ends has missed nothing.

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::WON;
use quadrille_core::search::{Meter, Thinking};
use rustc_hash::FxHashSet;

use super::super::engine::State;
use super::super::notation::Move;
use super::super::order::Step;
use super::judge::Judge;

pub(super) fn is_last_chain<const N: usize>(state: &State<N>) -> bool {
    state.is_plain && state.field.free.len() <= 1 + u32::from(state.step == Step::Control)
}

/// What the game comes to for `seat`, whose last chain has ended.
pub(super) fn result<const N: usize>(judge: Judge<N>, state: &State<N>, seat: Seat) -> i32 {
    match state.field.free.first() {
        Some(last) => judge.value(&judge.engine.after(state, Move::Control(last)), seat),
        None => judge.value(state, seat),
    }
}

/// The shortest turn that wins, or else the best that was seen before the positions, the budget or the memory ran out.
pub(super) fn best_turn<const N: usize>(
    judge: Judge<N>,
    start: &State<N>,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Option<Vec<Move>> {
    // Lists double as they grow, and the keys need room too.
    let most = thinking.memory / (4 * size_of::<State<N>>());
    // Each position, with the place of the one before it and the move between them.
    let (mut found, mut seen) = (vec![(start.clone(), 0, Move::Pass)], FxHashSet::default());
    let (mut moves, mut place, mut best) = (Vec::new(), 0, None::<(i32, usize, Move)>);
    while place < found.len()
        && found.len() < most
        && !meter.is_spent(thinking)
        && best.is_none_or(|(value, ..)| value < WON)
    {
        judge.engine.list_moves(&found[place].0, &mut moves);
        for mv in moves.drain(..) {
            let next = judge.engine.after(&found[place].0, mv);
            if next.step == Step::Over || next.mover != start.mover {
                let value = result(judge, &next, start.mover);
                best = best.filter(|&(other, ..)| other >= value).or(Some((value, place, mv)));
            } else if seen.insert(judge.key(&next)) {
                thinking.simulations += 1;
                found.push((next, place, mv));
            }
        }
        place += 1;
    }
    let (_, last_place, last_move) = best?;
    let steps = std::iter::successors(Some((last_place, last_move)), |&(place, _)| {
        (place > 0).then(|| (found[place].1, found[place].2))
    });
    let mut turn: Vec<_> = steps.map(|(_, mv)| mv).collect();
    turn.reverse();
    Some(turn)
}
