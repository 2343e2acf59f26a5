//! Learning an evaluation by TD(λ), from games in which each side looks one move ahead.
//!
//! It can stop between any two moves, and goes on later as if it had not.

use std::sync::Arc;

use quadrille_core::game::{Game, Random, Rng, Turn};

use super::evaluation::{Chances, Evaluation};
use super::lookahead::{Lookahead, fraction};
use super::parameters::Parameters;
use super::survey::{MAX_GAME_MOVES, Survey};
use crate::play::{Move, PARTS_PER_UNIT, RuleGame, State};

/// The weight of what followed, against the evaluation of the best move.
const LAMBDA: f32 = 0.9;
/// A later result counts for a little less, so that a winner gets on with it.
const DISCOUNT: f32 = 0.999;
/// A game opens with up to this many random moves, and one in so many of the rest is random too.
const RANDOM_OPENING: usize = 5;
const EXPLORE_ONE_IN: usize = 12;
/// In log odds. It breaks ties.
const NOISE: f32 = 0.02;
/// More games teach more than better ones do, so only so many moves are looked at, and fewer where they cost more.
const MAX_CANDIDATES: usize = 48;
const MAX_MOBILE_CANDIDATES: usize = 16;

/// A position that a move led to, with the chances after the best move from there and after the one that was made.
struct Step {
    state: State,
    best: Chances,
    made: Chances,
}

pub(super) struct Learner {
    pub(super) evaluation: Arc<Evaluation>,
    /// In parts of a unit.
    work: u64,
    play: SelfPlay,
}

struct SelfPlay {
    parameters: Parameters,
    rng: Rng,
    /// The game in progress. Only its first `made` steps are its own.
    state: State,
    steps: Vec<Step>,
    made: usize,
    /// The positions that have been fitted since the evaluation was last written, and the work that had been done then.
    fitted: usize,
    written_at: u64,
    moves: Vec<Move>,
}

impl Learner {
    pub(super) fn new(game: &RuleGame, survey: &Arc<Survey>, has_mobility: bool) -> Self {
        let evaluation = Arc::new(Evaluation::untrained(game, survey, has_mobility));
        let (parameters, state) = (Parameters::new(&game.rules.layout, &evaluation.patterns), survey.start.clone());
        let (steps, moves) = Default::default();
        let play = SelfPlay { parameters, rng: Rng::new(1), state, steps, made: 0, fitted: 0, written_at: 0, moves };
        Self { evaluation, work: 0, play }
    }

    /// Learns until it has done so many units of work in all. It gives `None` if it is late first.
    pub(super) fn learn(&mut self, game: &RuleGame, units: u64, is_late: &dyn Fn() -> bool) -> Option<()> {
        let (last, play) = (units * PARTS_PER_UNIT, &mut self.play);
        // Writing the weights then takes a small part of the time.
        let positions = 8 * self.evaluation.weights.len() / self.evaluation.patterns.starts.len().max(1) + 1;
        while self.work < last {
            let mut lookahead = Lookahead::new(game, &self.evaluation, u64::MAX, is_late);
            while play.fitted < positions && self.work < last {
                play.advance(&mut lookahead)?;
                self.work += lookahead.take_work() + 1;
            }
            drop(lookahead);
            play.parameters.write_to(Arc::make_mut(&mut self.evaluation));
            play.parameters.forget((play.written_at as f32 / self.work as f32).max(0.5));
            (play.fitted, play.written_at) = (0, self.work);
        }
        Some(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.play.parameters.bytes() + self.evaluation.bytes()
    }
}

impl SelfPlay {
    /// Makes one move, or learns from a game that is over. If it is late, nothing changes.
    fn advance(&mut self, lookahead: &mut Lookahead) -> Option<()> {
        let (game, mut rng) = (lookahead.game, self.rng.clone());
        if self.made == MAX_GAME_MOVES || game.turn(&self.state) == Turn::Over {
            self.fit(lookahead);
            return Some(());
        }
        if self.made == self.steps.len() {
            self.steps.push(Step { state: self.state.clone(), best: Chances::default(), made: Chances::default() });
        }
        let step = &mut self.steps[self.made];
        step.state.clone_from(&self.state);
        if lookahead.settle(&mut self.state, &mut rng) == Turn::Over {
            step.best = lookahead.chances(&self.state);
            step.made = step.best;
        } else {
            let Some(best) = best_move(lookahead, &self.state, &mut self.moves, &mut rng) else {
                self.state.clone_from(&step.state);
                return None;
            };
            let is_random = rng.below(RANDOM_OPENING + 1) > self.made || rng.below(EXPLORE_ONE_IN) == 0;
            let mv = if is_random { self.moves[rng.below(self.moves.len())] } else { best };
            step.best = lookahead.chances_after(&self.state, best, &mut rng);
            step.made = if mv == best { step.best } else { lookahead.chances_after(&self.state, mv, &mut rng) };
            lookahead.make(&mut self.state, mv);
        }
        (self.made, self.rng) = (self.made + 1, rng);
        Some(())
    }

    /// A random move is made up for by the difference in its evaluation, so the games after it still count (Q*(λ)).
    fn fit(&mut self, lookahead: &mut Lookahead) {
        let (evaluation, mut target) = (lookahead.accumulator.evaluation, lookahead.chances(&self.state));
        let even = 1.0 / evaluation.seats as f32;
        for Step { state, best, made } in self.steps[..self.made].iter().rev() {
            for seat in 0..evaluation.seats {
                let chance = (best[seat] + LAMBDA * (target[seat] - made[seat])).clamp(0.0, 1.0);
                target[seat] = even + DISCOUNT * (chance - even);
            }
            if !state.is_making() {
                self.parameters.fit(&mut lookahead.accumulator, state, &target);
                lookahead.spend(evaluation.patterns.starts.len() * 5 / 4);
            }
        }
        self.state.clone_from(&evaluation.patterns.survey.start);
        self.fitted += std::mem::take(&mut self.made).max(1);
    }
}

/// The move that looks best, unless it is late. Of many moves, only a random sample is looked at.
pub(super) fn best_move(
    lookahead: &mut Lookahead,
    state: &State,
    moves: &mut Vec<Move>,
    rng: &mut Rng,
) -> Option<Move> {
    let most = if lookahead.accumulator.evaluation.patterns.mobility.is_some() {
        MAX_MOBILE_CANDIDATES
    } else {
        MAX_CANDIDATES
    };
    lookahead.list(state, moves);
    while moves.len() > most {
        moves.swap_remove(rng.below(moves.len()));
    }
    let mut best = (f32::MIN, moves[0]);
    for &mv in &*moves {
        let worth = (!lookahead.is_late()).then(|| lookahead.worth(state, mv, rng))? + NOISE * fraction(rng);
        if worth > best.0 {
            best = (worth, mv);
        }
    }
    Some(best.1)
}
