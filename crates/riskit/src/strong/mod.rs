//! The `strong` bot: exact odds over a learned evaluation, and short playouts of its best few attacks.
//!
//! In a playout every seat takes the attack that looks best to it. Both outcomes of each roll are evaluated, so the
//! roll's luck can be subtracted from the result. That cuts the variance, and a few playouts are enough.

mod features;
mod lookahead;
mod training;

use std::sync::Arc;

use quadrille_core::game::{Random, Seat};
use quadrille_core::search::learning::Net;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Thinking};

use super::engine::{Engine, Move, State};
use lookahead::Lookahead;
pub use training::train;

const DEFAULT_SIMS: u64 = 20_000;
const CANDIDATES: usize = 4;
/// Turns in a playout, after the candidate's own.
const PLAYOUT_TURNS: usize = 7;
/// A move's one-step evaluation has the weight of this many playouts.
const EVALUATION_WEIGHT: f32 = 2.0;

/// `cargo run --release --example train` makes it.
static NET: Net = Net::from_bytes(include_bytes!("weights.f32"));

struct Strong {
    budget: Budget,
    /// A net in training, which replaces the shipped one.
    net: Option<Arc<Net>>,
    /// One for each thread.
    lookaheads: Vec<Lookahead>,
}

pub(super) fn kind() -> BotKind<Engine> {
    let help = "Weighs each attack's odds, with a judgement learned by playing itself";
    BotKind::new("strong", help, Budget::options(DEFAULT_SIMS), |settings| {
        Ok(Box::new(Strong { budget: Budget::read(settings)?, net: None, lookaheads: Vec::new() }))
    })
}

impl Bot<Engine> for Strong {
    fn plan(&mut self, engine: &Engine, state: &State, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let (meter, net) = (self.budget.start(thinking), self.net.as_deref().unwrap_or(&NET));
        self.lookaheads.resize_with(meter.threads(thinking), || Lookahead::new(engine));
        let mut ranked = self.lookaheads[0].ranked(engine, net, state, thinking);
        ranked.truncate(CANDIDATES);
        let moves: Vec<_> = ranked.iter().map(|&(mv, _)| mv).collect();
        let play_out =
            |lookahead, thinking: &mut Thinking| playouts(engine, net, lookahead, state, &moves, &meter, thinking);
        for sums in thinking.in_parallel(self.lookaheads.iter_mut().filter(|_| moves.len() > 1), play_out) {
            ranked.iter_mut().zip(sums).for_each(|((_, value), sum)| *value += sum / EVALUATION_WEIGHT);
        }
        let best = ranked.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)).and_then(|&(mv, _)| mv);
        thinking.chances = self.lookaheads[0].chances(engine, net, state, best);
        vec![best]
    }
}

/// The sum of each move's results, over as many playouts of each as there is time for.
fn playouts(
    engine: &Engine,
    net: &Net,
    lookahead: &mut Lookahead,
    state: &State,
    moves: &[Move],
    meter: &Meter,
    thinking: &mut Thinking,
) -> Vec<f32> {
    let mut sums = vec![0.0; moves.len()];
    loop {
        // Every move is played out with the same rolls, so that they compare fairly.
        let rolls: [f32; PLAYOUT_TURNS + 1] =
            std::array::from_fn(|_| thinking.rng.below(1 << 24) as f32 / (1 << 24) as f32);
        let playout = |&first: &Move| {
            let (mut now, mut luck, mut value) = (state.clone(), 0.0, 0.0);
            for (turn, roll) in rolls.into_iter().enumerate() {
                if now.is_over {
                    break;
                }
                if meter.is_spent(thinking) {
                    return None;
                }
                let mv = if turn == 0 { first } else { lookahead.ranked(engine, net, &now, thinking)[0].0 };
                let (odds, outcomes) = lookahead.outcomes(engine, &now, mv);
                let values = outcomes.each_ref().map(|outcome| lookahead::chance_of(engine, net, outcome, state.mover));
                let [won, lost] = outcomes;
                (now, value) = if roll < odds { (won, values[0]) } else { (lost, values[1]) };
                luck += value - (odds * values[0] + (1.0 - odds) * values[1]);
            }
            Some(value - luck)
        };
        let Some(results) = moves.iter().map(playout).collect::<Option<Vec<_>>>() else { return sums };
        sums.iter_mut().zip(results).for_each(|(sum, result)| *sum += result);
        thinking.simulations += 1;
    }
}
