//! The `strong` bot: alpha-beta over a learned evaluation.
//!
//! In rounds a step of the search is one move. In the classic game it is a whole turn, which
//! `turns.rs` sketches without finding its moves, so that the search can look many turns ahead.

mod choices;
mod classic;
mod course;
mod endgame;
mod features;
mod ground;
mod judge;
mod rounds;
mod sparks;
#[cfg(test)]
mod tests;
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
pub(crate) use course::train;
use judge::{Judge, TRAINED_WORDS, shipped_net};
use rounds::Rounds;

const USUAL_SIMS: u64 = 20_000;
/// To check a move and write it down,
const TIME_A_MOVE: Duration = Duration::from_nanos(700);
/// of which a sweep of a hexagon can take so many.
const MOVES_A_CELL: u32 = 120;

struct Strong {
    budget: Budget,
    /// In place of the shipped one.
    net: Option<Arc<Net>>,
    search: AlphaBeta,
}

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Looks several turns ahead, with a judgement learned by playing itself";
    BotKind::new("strong", help, Budget::options(USUAL_SIMS), |settings| {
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
        let judge = Judge { engine, net: self.net.as_deref().unwrap_or(shipped_net(engine)) };
        // On a large hexagon one chain sweeps the board, and sketches of it promise far more than they deliver.
        if N > TRAINED_WORDS && engine.lattice.is_hex && state.is_plain && state.step == Step::Control {
            let meter = meter.sparing(TIME_A_MOVE * MOVES_A_CELL * engine.lattice.cells.len());
            let turn = chain::best_turn(engine, state, usize::MAX, &meter, thinking);
            let mut next = state.clone();
            turn.iter().for_each(|&mv| engine.make(&mut next, mv));
            thinking.chances = judge.chances(&next, seat, judge.value(&next, seat));
            return turn;
        }
        let mut choices = choices(judge, state, &meter, thinking);
        // A net in training must meet every opening.
        if !engine.is_classic() && self.net.is_none() {
            let swap = opening::swaps(engine, state, &mut thinking.rng).then_some(Move::Swap);
            match swap.or_else(|| opening::first_cell(engine, state, &mut thinking.rng)) {
                Some(only) => choices.retain(|(moves, _)| *moves == [only]),
                None => choices.retain(|(moves, _)| *moves != [Move::Swap]),
            }
        }
        let (mut plans, choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let meter = meter.sparing(TIME_A_MOVE * plans.iter().map(Vec::len).max().unwrap_or(0) as u32);
        let verdict = match engine.is_classic() {
            true => self.search.choose(&Classic(judge), seat, &choices, &meter, thinking),
            false => self.search.choose(&Rounds(judge), seat, &choices, &meter, thinking),
        };
        thinking.chances =
            judge.chances(&choices[verdict.best].node, seat, verdict.value - choices[verdict.best].bonus);
        completed(judge, state, plans.swap_remove(verdict.best))
    }
}

fn choices<const N: usize>(
    judge: Judge<N>,
    state: &State<N>,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Vec<(Vec<Move>, Choice<State<N>>)> {
    match judge.engine.is_classic() {
        true => Choices::new(Classic(judge), state).list(meter, thinking),
        false => Rounds(judge).choices(state),
    }
}

fn completed<const N: usize>(judge: Judge<N>, state: &State<N>, moves: Vec<Move>) -> Vec<Move> {
    if judge.engine.is_classic() { Choices::new(Classic(judge), state).complete(moves) } else { moves }
}
