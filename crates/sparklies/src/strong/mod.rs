//! The `strong` bot: alpha-beta over a learned evaluation.
//!
//! In a game with ticks, a step of the search is one move. In the classic game it is a whole turn. `turns.rs`
//! *sketches* such a turn, which estimates its result without finding its moves, so that the search can look many turns
//! ahead.

mod choices;
mod classic;
mod endgame;
mod evaluator;
mod features;
mod short_chains;
#[cfg(test)]
mod tests;
mod threats;
mod ticks;
mod training;
mod turns;
mod waves;

use std::f32::consts::SQRT_2;
use std::sync::Arc;
use std::time::Duration;

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::{AlphaBeta, Choice};
use quadrille_core::search::learning::Net;
use quadrille_core::search::{Bot, BotKind, Budget, Mcts, Meter, Thinking};

use super::engine::{Engine, State};
use super::notation::Move;
use super::order::Step;
use super::{chain, opening};
use choices::Choices;
use classic::Classic;
use evaluator::{Evaluator, TRAINED_WORDS, shipped_net};
use ticks::Ticks;
pub use training::train;

const DEFAULT_SIMS: u64 = 20_000;
/// The time to check and record one move, which is held back from the budget.
const TIME_PER_MOVE: Duration = Duration::from_nanos(700);
/// A chain that sweeps a hexagon can take this many moves for each cell.
const MOVES_PER_CELL: u32 = 120;

struct Strong {
    budget: Budget,
    /// A net in training, which replaces the shipped one.
    net: Option<Arc<Net>>,
    search: AlphaBeta,
}

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Looks several turns ahead, with a judgement learned by playing itself";
    BotKind::new("strong", help, Budget::options(DEFAULT_SIMS), |settings| {
        Ok(Box::new(Strong::new(Budget::read(settings)?, None)))
    })
}

impl Strong {
    fn new(budget: Budget, net: Option<Arc<Net>>) -> Self {
        Self { budget, net, search: AlphaBeta::default() }
    }
}

impl<const N: usize> Bot<Engine<N>> for Strong {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, seat: Seat, thinking: &mut Thinking) -> Vec<Move> {
        // The nets know nothing of goals.
        if engine.goal.is_some() {
            return Mcts::new(self.budget, SQRT_2).plan(engine, state, seat, thinking);
        }
        let meter = self.budget.start(thinking);
        let evaluator = Evaluator { engine, net: self.net.as_deref().unwrap_or(shipped_net(engine)) };
        // On a large hexagon one chain sweeps the board, and sketches of it promise far more than they deliver.
        if N > TRAINED_WORDS && engine.lattice.is_hex && state.is_plain && state.step == Step::Control {
            let meter = meter.sparing(TIME_PER_MOVE * MOVES_PER_CELL * engine.lattice.cells.len());
            let turn = chain::best_turn(engine, state, usize::MAX, &meter, thinking);
            let mut next = state.clone();
            turn.iter().for_each(|&mv| engine.make(&mut next, mv));
            thinking.chances = evaluator.chances(&next, seat, evaluator.value(&next, seat));
            return turn;
        }
        let mut choices = choices(evaluator, state, &meter, thinking);
        // A net in training must see every opening, so only the shipped net uses the rules of thumb.
        if !engine.is_classic() && self.net.is_none() {
            let swap = opening::swaps(engine, state, &mut thinking.rng).then_some(Move::Swap);
            match swap.or_else(|| opening::first_cell(engine, state, &mut thinking.rng)) {
                Some(only) => choices.retain(|(moves, _)| *moves == [only]),
                None => choices.retain(|(moves, _)| *moves != [Move::Swap]),
            }
        }
        let (mut plans, choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let meter = meter.sparing(TIME_PER_MOVE * plans.iter().map(Vec::len).max().unwrap_or(0) as u32);
        let verdict = match engine.is_classic() {
            true => self.search.choose(&Classic(evaluator), seat, &choices, &meter, thinking),
            false => self.search.choose(&Ticks(evaluator), seat, &choices, &meter, thinking),
        };
        thinking.chances =
            evaluator.chances(&choices[verdict.best].node, seat, verdict.value - choices[verdict.best].bonus);
        completed(evaluator, state, plans.swap_remove(verdict.best))
    }
}

fn choices<const N: usize>(
    evaluator: Evaluator<N>,
    state: &State<N>,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Vec<(Vec<Move>, Choice<State<N>>)> {
    match evaluator.engine.is_classic() {
        true => Choices::new(Classic(evaluator), state).list(meter, thinking),
        false => Ticks(evaluator).choices(state),
    }
}

fn completed<const N: usize>(evaluator: Evaluator<N>, state: &State<N>, moves: Vec<Move>) -> Vec<Move> {
    if evaluator.engine.is_classic() { Choices::new(Classic(evaluator), state).complete(moves) } else { moves }
}
