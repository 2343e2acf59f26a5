//! The `strong` bot: exact odds over a learned evaluation, and short playouts of its best few attacks.
//!
//! In a playout every seat takes the attack that looks best to it. Each roll's luck is known, since
//! both outcomes have been valued, and is taken off the result. So a few playouts say a lot.

mod course;
mod features;
mod outlook;

use std::sync::Arc;

use quadrille_core::game::{Random, Seat};
use quadrille_core::search::learning::Net;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Thinking};

use super::engine::{Engine, Move, State};
pub(crate) use course::train;
use outlook::Outlook;

const USUAL_SIMS: u64 = 20_000;
const CANDIDATES: usize = 4;
/// Turns in a playout, after the candidate's own.
const PLAYOUT: usize = 7;
/// The first look at a move counts as so many playouts.
const FIRST_LOOK: f32 = 2.0;

/// `cargo run --release --example train` makes it.
static NET: Net = Net::from_bytes(include_bytes!("weights.f32"));

struct Strong {
    budget: Budget,
    /// In place of the shipped one.
    net: Option<Arc<Net>>,
    /// One for each thread.
    outlooks: Vec<Outlook>,
}

pub(super) fn kind() -> BotKind<Engine> {
    let help = "Weighs each attack's odds, with a judgement learned by playing itself";
    BotKind::new("strong", help, Budget::options(USUAL_SIMS), |settings| {
        Ok(Box::new(Strong { budget: Budget::read(settings)?, net: None, outlooks: Vec::new() }))
    })
}

impl Bot<Engine> for Strong {
    fn plan(&mut self, engine: &Engine, state: &State, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let (meter, net) = (self.budget.start(thinking), self.net.as_deref().unwrap_or(&NET));
        self.outlooks.resize_with(meter.threads(thinking), || Outlook::new(engine));
        let mut ranked = self.outlooks[0].ranked(engine, net, state, thinking);
        ranked.truncate(CANDIDATES);
        let moves: Vec<_> = ranked.iter().map(|&(mv, _)| mv).collect();
        let play_out =
            |outlook, thinking: &mut Thinking| playouts(engine, net, outlook, state, &moves, &meter, thinking);
        for sums in thinking.together(self.outlooks.iter_mut().filter(|_| moves.len() > 1), play_out) {
            ranked.iter_mut().zip(sums).for_each(|((_, value), sum)| *value += sum / FIRST_LOOK);
        }
        let best = ranked.iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)).and_then(|&(mv, _)| mv);
        thinking.chances = self.outlooks[0].chances(engine, net, state, best);
        vec![best]
    }
}

/// The sum of each move's results, over as many playouts of each as there is time for.
fn playouts(
    engine: &Engine,
    net: &Net,
    outlook: &mut Outlook,
    state: &State,
    moves: &[Move],
    meter: &Meter,
    thinking: &mut Thinking,
) -> Vec<f32> {
    let mut sums = vec![0.0; moves.len()];
    loop {
        // Every move meets the same rolls.
        let rolls: [f32; PLAYOUT + 1] = std::array::from_fn(|_| thinking.rng.below(1 << 24) as f32 / (1 << 24) as f32);
        let playout = |&first: &Move| {
            let (mut now, mut luck, mut value) = (state.clone(), 0.0, 0.0);
            for (turn, roll) in rolls.into_iter().enumerate() {
                if now.is_over {
                    break;
                }
                if meter.is_spent(thinking) {
                    return None;
                }
                let mv = if turn == 0 { first } else { outlook.ranked(engine, net, &now, thinking)[0].0 };
                let (odds, outcomes) = outlook.outcomes(engine, &now, mv);
                let values = outcomes.each_ref().map(|outcome| outlook::chance_of(engine, net, outcome, state.mover));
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
