//! The `strong` bot: alpha-beta over a learned evaluation.
//!
//! In a game with ticks, a step of the search is one move, and a value is a lead in cells. In the classic game a step is
//! a whole turn. `turns.rs` *sketches* such a turn, which estimates its result without finding its moves, so that the
//! search can look many turns ahead.

mod choices;
mod classic;
mod endgame;
mod evaluator;
mod features;
mod race;
mod short_chains;
mod sweep;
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
use quadrille_core::search::alphabeta::{AlphaBeta, Choice, WON};
use quadrille_core::search::learning::Net;
use quadrille_core::search::{Bot, BotKind, Budget, Mcts, Meter, Thinking};

use super::engine::{Engine, State};
use super::notation::Move;
use choices::Choices;
use classic::Classic;
use evaluator::{Evaluator, lead_of, shipped_net};
use ticks::Ticks;
pub use training::train;

const DEFAULT_SIMS: u64 = 20_000;
/// The time to check and record one move, which is held back from the budget.
const TIME_PER_MOVE: Duration = Duration::from_nanos(700);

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

/// The shipped net's log odds that a seat wins.
pub(super) fn log_odds<const N: usize>(engine: &Engine<N>, state: &State<N>, seat: Seat) -> f32 {
    let evaluator = Evaluator { engine, net: shipped_net(engine) };
    evaluator.log_odds(state, evaluator.value(state, seat))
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
        // A net in training learns to judge sketches, and the race does not use those.
        let is_race = race::applies(engine, state) && self.net.is_none();
        let swept = is_race.then(|| race::sweep(engine, state, &meter.share(2, thinking), thinking)).flatten();
        let swept =
            swept.map(|turn| (turn.moves, Choice { node: Classic(evaluator).ended(state, &turn.field), bonus: 0 }));
        let is_won = swept.as_ref().is_some_and(|(_, choice)| evaluator.value(&choice.node, seat) >= WON);
        let mut choices = if is_won { Vec::new() } else { choices(evaluator, state, &meter, thinking) };
        choices.extend(swept);
        if is_race && choices.len() > 1 {
            race::narrow(engine, state, &mut choices, &meter.sparing(Duration::from_millis(1)), thinking);
        }
        let (mut plans, choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let meter = meter.sparing(TIME_PER_MOVE * plans.iter().map(Vec::len).max().unwrap_or(0) as u32);
        let verdict = match engine.is_classic() {
            true => self.search.choose(&Classic(evaluator), seat, &choices, &meter, thinking),
            false => self.search.choose(&Ticks(evaluator), seat, &choices, &meter, thinking),
        };
        let (next, value) = (&choices[verdict.best].node, verdict.value - choices[verdict.best].bonus);
        thinking.chances = match self.net.is_some() && !engine.is_classic() {
            true => evaluator.values(next, seat, value).map(lead_of).collect(),
            false => evaluator.chances(next, seat, value),
        };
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
