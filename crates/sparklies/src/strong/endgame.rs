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
use super::evaluator::Evaluator;

pub(super) fn is_last_chain<const N: usize>(state: &State<N>) -> bool {
    state.is_plain && state.field.free.len() <= 1 + u32::from(state.step == Step::Control)
}

/// The final value to `seat` after its last chain, once the next player has taken any cell that is still free.
pub(super) fn result<const N: usize>(evaluator: Evaluator<N>, state: &State<N>, seat: Seat) -> i32 {
    match state.field.free.first() {
        Some(last) => evaluator.value(&evaluator.engine.after(state, Move::Control(last)), seat),
        None => evaluator.value(state, seat),
    }
}

/// The shortest turn that wins, or else the best that was seen before the positions, the budget or the memory ran out.
pub(super) fn best_turn<const N: usize>(
    evaluator: Evaluator<N>,
    start: &State<N>,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Option<Vec<Move>> {
    // Leave a margin, because a `Vec` doubles as it grows and `seen` needs memory too.
    let max_positions = thinking.memory / (4 * size_of::<State<N>>());
    // Each entry is a position, the index of its parent, and the move between them.
    let (mut found, mut seen) = (vec![(start.clone(), 0, Move::Pass)], FxHashSet::default());
    let (mut moves, mut index, mut best) = (Vec::new(), 0, None::<(i32, usize, Move)>);
    while index < found.len()
        && found.len() < max_positions
        && !meter.is_spent(thinking)
        && best.is_none_or(|(value, ..)| value < WON)
    {
        evaluator.engine.list_moves(&found[index].0, &mut moves);
        for mv in moves.drain(..) {
            let next = evaluator.engine.after(&found[index].0, mv);
            if next.step == Step::Over || next.mover != start.mover {
                let value = result(evaluator, &next, start.mover);
                best = best.filter(|&(other, ..)| other >= value).or(Some((value, index, mv)));
            } else if seen.insert(evaluator.key(&next)) {
                thinking.simulations += 1;
                found.push((next, index, mv));
            }
        }
        index += 1;
    }
    let (_, last_index, last_move) = best?;
    let steps = std::iter::successors(Some((last_index, last_move)), |&(index, _)| {
        (index > 0).then(|| (found[index].1, found[index].2))
    });
    let mut turn: Vec<_> = steps.map(|(_, mv)| mv).collect();
    turn.reverse();
    Some(turn)
}
