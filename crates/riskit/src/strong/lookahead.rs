//! Looking one attack ahead.

use quadrille_core::game::{Random, Seat};
use quadrille_core::search::learning::{Net, chance};
use quadrille_core::search::{Search, Thinking};
use rustc_hash::FxHashMap;

use super::super::engine::{Engine, Move, State};
use super::super::odds::Odds;
use super::features;

/// Stacks can grow without limit, so the cache of odds is cleared when it reaches this size.
const MAX_CACHED_ODDS: usize = 20_000;

pub(super) struct Lookahead {
    odds: Odds,
    cache: FxHashMap<(u32, u32), f32>,
}

impl Lookahead {
    pub(super) fn new(engine: &Engine) -> Self {
        Self { odds: Odds::new(engine.scoring, engine.attacker_wins_ties), cache: FxHashMap::default() }
    }

    /// The chance that a move succeeds, and the states after it does and after it does not.
    pub(super) fn outcomes(&mut self, engine: &Engine, state: &State, mv: Move) -> (f32, [State; 2]) {
        let mut outcomes = [state.clone(), state.clone()];
        engine.make(&mut outcomes[0], mv);
        let Some(attack) = outcomes[0].rolling else { return (1.0, outcomes) };
        engine.conclude(&mut outcomes[0], attack, true, Default::default());
        engine.conclude(&mut outcomes[1], attack, false, Default::default());
        if self.cache.len() == MAX_CACHED_ODDS {
            self.cache.clear();
        }
        let stacks = (state.stack(attack.from), state.stack(attack.to));
        (*self.cache.entry(stacks).or_insert_with(|| self.odds.of(stacks.0, stacks.1) as f32), outcomes)
    }

    /// Every move with the chance of winning that it leaves the mover, the best first.
    pub(super) fn ranked(
        &mut self,
        engine: &Engine,
        net: &Net,
        state: &State,
        thinking: &mut Thinking,
    ) -> Vec<(Move, f32)> {
        let (mut moves, mut failure) = (Vec::new(), (None, 0.0));
        engine.moves(state, &mut moves);
        thinking.simulations += moves.len() as u64;
        let value = |mv: Move| {
            let (odds, [won, lost]) = self.outcomes(engine, state, mv);
            // A failed attack leaves the same state whatever its target, so it is evaluated once for each attacker.
            let from = mv.map(|attack| attack.from);
            if odds < 1.0 && failure.0 != from {
                failure = (from, chance_of(engine, net, &lost, state.mover));
            }
            (mv, odds * chance_of(engine, net, &won, state.mover) + (1.0 - odds) * failure.1)
        };
        let mut ranked: Vec<_> = moves.into_iter().map(value).collect();
        let first = thinking.rng.below(ranked.len());
        ranked.rotate_left(first);
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked
    }

    /// Each seat's chance of winning once the move is chosen.
    pub(super) fn chances(&mut self, engine: &Engine, net: &Net, state: &State, mv: Move) -> Vec<f32> {
        let (odds, outcomes) = self.outcomes(engine, state, mv);
        let of = |seat| {
            odds * chance_of(engine, net, &outcomes[0], seat)
                + (1.0 - odds) * chance_of(engine, net, &outcomes[1], seat)
        };
        let chances: Vec<_> = (0..engine.starts.len()).map(of).collect();
        let total = chances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        chances.into_iter().map(|chance| chance / total).collect()
    }
}

pub(super) fn chance_of(engine: &Engine, net: &Net, state: &State, seat: Seat) -> f32 {
    match state.owned[seat].is_empty() {
        true => 0.0,
        false if state.is_over => 1.0,
        false => chance(net.log_odds(&features::of(engine, state, seat))),
    }
}
