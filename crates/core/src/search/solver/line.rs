//! A game that shows a proved result. As far as the table tells, the winner hurries and the loser holds out.

use rustc_hash::FxHashSet;

use super::worker::Worker;
use super::{Value, Verdict};
use crate::game::{Seat, Turn};
use crate::search::Search;

/// The positions that are tried, in looking for a line that ends.
const MAX_POSITIONS: usize = 20_000;
/// After so many moves in a row, a seat would rather end its turn.
const LONG_RUN: usize = 8;

struct Step<G: Search> {
    state: G::State,
    /// The moves that are still to be tried, with the best last, and the one that is being tried.
    untried: Vec<G::Move>,
    made: Option<G::Move>,
}

/// The moves, whether they reach the end of the game, and else whether they come back to a position.
pub(super) fn of<G: Search>(
    game: &G,
    worker: &mut Worker<G>,
    start: &G::State,
    value: Value,
) -> (Vec<String>, bool, bool) {
    let written =
        |steps: &[Step<G>]| steps.iter().filter_map(|step| Some(game.write_move_at(&step.state, step.made?))).collect();
    let (mut seen, mut steps, mut endless) = (FxHashSet::from_iter([game.key(start)]), Vec::<Step<G>>::new(), None);
    let mut next = Some(start.clone());
    worker.run_on();
    while seen.len() < MAX_POSITIONS {
        if let Some(state) = next.take() {
            let Turn::Seat(mover) = game.turn(&state) else { return (written(&steps), true, false) };
            let run = steps
                .iter()
                .rev()
                .take(LONG_RUN)
                .take_while(|step| game.turn(&step.state) == Turn::Seat(mover))
                .count();
            let Some(untried) = best_moves(game, worker, &state, (steps.len(), run), value) else { break };
            steps.push(Step { state, untried, made: None });
        }
        let Some(step) = steps.last_mut() else { break };
        step.made = step.untried.pop();
        let Some(mv) = step.made else {
            steps.pop();
            continue;
        };
        let mut state = step.state.clone();
        game.apply(&mut state, mv);
        if game.turn(&state) == Turn::Over || seen.insert(game.key(&state)) {
            next = Some(state);
        } else {
            endless.get_or_insert_with(|| written(&steps));
        }
    }
    endless.map_or_else(|| (written(&steps), false, false), |line| (line, false, true))
}

/// Some moves that keep the value, with the best last. There are none if the work runs out.
fn best_moves<G: Search>(
    game: &G,
    worker: &mut Worker<G>,
    state: &G::State,
    (ply, run): (usize, usize),
    value: Value,
) -> Option<Vec<G::Move>> {
    let (mover, mut moves) = (game.turn(state).seat()?, Vec::new());
    let (attacker, is_lost): (Seat, _) = (value.winner().unwrap_or(1 - mover), value == Value::Win(1 - mover));
    // A search makes sure of one move, in case the table has dropped it.
    let found =
        if is_lost { None } else { worker.ask(state, ply, attacker, Some(3)).ok()?.1.filter(|_| value != Value::Draw) };
    let found = if is_lost || found.is_some() { found } else { worker.ask(state, ply, attacker, None).ok()?.1 };
    game.moves(state, &mut moves);
    let ranked = moves.into_iter().filter_map(|mv| {
        let mut child = state.clone();
        game.apply(&mut child, mv);
        let known = match game.turn(&child) {
            Turn::Over => Some((game.winners(&child).sole().map_or(Verdict::NoWin, Verdict::Won), 0)),
            _ => worker.known(&child, ply + 1, attacker),
        };
        let wanted = value.winner().map_or(Verdict::NoWin, Verdict::Won);
        // What the table does not have was too quick to be worth keeping.
        let height = known.map_or(1, |(_, height)| height as i32);
        let hands_over = run == LONG_RUN && game.turn(&child) != Turn::Seat(mover) && value != Value::Win(mover);
        let rank = (hands_over, if is_lost { height } else { -height }, (worker.guess(&child, mover) * 1024.0) as i32);
        (is_lost || Some(mv) == found || known.is_some_and(|(verdict, _)| verdict == wanted)).then_some((rank, mv))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    Some(ranked.into_iter().map(|(_, mv)| mv).collect())
}
