//! Making moves and judging positions, while counting the work that it takes.

use quadrille_core::game::{Game, Random, Rng, Seat, Seats, Turn};
use quadrille_core::search::Search;

use super::evaluation::{Accumulator, Chances, Evaluation};
use crate::play::{Costs, Move, PARTS_PER_UNIT, RuleGame, State};

/// A move that waits for dice has changed nothing yet, so it is judged by the mean of this many throws.
const THROWS: usize = 4;
/// The log odds that stand for a finished game.
const CERTAIN: f32 = 1000.0;
const UNITS_BETWEEN_CLOCK_READINGS: u64 = 128;
const MAX_PLAYOUT_MOVES: usize = 2_000;

pub(super) struct Lookahead<'a> {
    pub(super) game: &'a RuleGame,
    pub(super) accumulator: Accumulator<'a>,
    /// The position after the last move that was judged.
    pub(super) child: State,
    costs: Costs,
    /// The work so far, the most that it may do, and when the clock is next read, all in parts of a unit.
    work: u64,
    allowed: u64,
    next_reading: u64,
    is_late: &'a dyn Fn() -> bool,
    was_late: bool,
}

impl<'a> Lookahead<'a> {
    /// It is spent after so many units of work, or once it `is_late`.
    pub(super) fn new(
        game: &'a RuleGame,
        evaluation: &'a Evaluation,
        units: u64,
        is_late: &'a dyn Fn() -> bool,
    ) -> Self {
        let (accumulator, mut costs) = (Accumulator::new(game, evaluation), evaluation.patterns.survey.costs);
        if evaluation.patterns.mobility.is_some() {
            costs.make += 2 * (costs.list + evaluation.patterns.survey.moves);
        }
        let (child, allowed) = (evaluation.patterns.survey.start.clone(), units.saturating_mul(PARTS_PER_UNIT));
        Self { game, accumulator, child, costs, work: 0, allowed, next_reading: 0, is_late, was_late: false }
    }

    /// In units.
    pub(super) fn work(&self) -> u64 {
        self.work / PARTS_PER_UNIT
    }

    /// Counts other work, in parts of a unit.
    #[inline]
    pub(super) fn spend(&mut self, parts: usize) {
        self.work += parts as u64;
    }

    /// What has been spent since this was last asked, in parts of a unit.
    pub(super) fn take_work(&mut self) -> u64 {
        self.next_reading = self.next_reading.saturating_sub(self.work);
        std::mem::take(&mut self.work)
    }

    #[inline]
    pub(super) fn is_spent(&mut self) -> bool {
        self.work >= self.allowed || self.is_late()
    }

    #[inline]
    pub(super) fn is_late(&mut self) -> bool {
        if self.work >= self.next_reading {
            let slowest = self.costs.make.saturating_mul(self.game.moves_between_clock_readings() as u64);
            self.next_reading = self.work + slowest.min(UNITS_BETWEEN_CLOCK_READINGS * PARTS_PER_UNIT);
            self.was_late = self.was_late || (self.is_late)();
        }
        self.was_late
    }

    #[inline]
    pub(super) fn list(&mut self, state: &State, moves: &mut Vec<Move>) {
        moves.clear();
        self.game.moves(state, moves);
        self.work += self.costs.list + moves.len() as u64;
    }

    #[inline]
    pub(super) fn make(&mut self, state: &mut State, mv: Move) {
        self.game.apply(state, mv);
        self.work += self.costs.make;
    }

    /// The same, for a position that will not be judged.
    #[inline]
    pub(super) fn make_unjudged(&mut self, state: &mut State, mv: Move) {
        self.game.apply(state, mv);
        self.work += self.accumulator.evaluation.patterns.survey.costs.make - PARTS_PER_UNIT / 2;
    }

    /// Throws any dice that are due, and says whose turn it is then.
    #[inline]
    pub(super) fn settle(&mut self, state: &mut State, rng: &mut Rng) -> Turn {
        while self.game.turn(state) == Turn::Chance {
            self.game.roll(state, rng);
            self.work += self.costs.throw;
        }
        self.game.turn(state)
    }

    /// Plays at random, until the game ends or has gone on for very long.
    #[inline]
    pub(super) fn play_out(&mut self, state: &mut State, rng: &mut Rng) {
        let (stride, mut left) = (self.game.moves_between_clock_readings(), MAX_PLAYOUT_MOVES);
        while self.settle(state, rng) != Turn::Over && left > 0 && (left == MAX_PLAYOUT_MOVES || !self.is_spent()) {
            let made = self.game.play_at_random(state, rng, stride.min(left));
            (left, self.work) = (left - made, self.work + made as u64 * self.costs.playout_move);
        }
    }

    #[inline]
    pub(super) fn chances(&mut self, state: &State) -> Chances {
        if self.game.turn(state) == Turn::Over {
            shares(state.outcome.winners)
        } else {
            self.accumulator.chances(state)
        }
    }

    /// The log odds that the mover wins after a move.
    #[inline]
    pub(super) fn worth(&mut self, state: &State, mv: Move, rng: &mut Rng) -> f32 {
        self.make_child(state, mv);
        let is_plain = self.game.turn(&self.child) != Turn::Over && !self.child.is_making();
        if is_plain && self.accumulator.evaluation.seats == 2 {
            return self.accumulator.log_odds(&self.child, state.seat);
        }
        let chance = self.chances_of_child(rng)[state.seat].min(1.0);
        let limit = if self.game.turn(&self.child) == Turn::Over { CERTAIN } else { CERTAIN / 10.0 };
        libm::logf(chance / (1.0 - chance)).clamp(-limit, limit)
    }

    pub(super) fn chances_after(&mut self, state: &State, mv: Move, rng: &mut Rng) -> Chances {
        self.make_child(state, mv);
        self.chances_of_child(rng)
    }

    #[inline]
    fn make_child(&mut self, state: &State, mv: Move) {
        self.child.clone_from(state);
        self.game.apply(&mut self.child, mv);
        self.work += self.costs.make;
    }

    fn chances_of_child(&mut self, rng: &mut Rng) -> Chances {
        if self.game.turn(&self.child) == Turn::Over {
            return shares(self.child.outcome.winners);
        } else if !self.child.is_making() {
            return self.accumulator.chances(&self.child);
        }
        let mut mean = Chances::default();
        for _ in 0..THROWS {
            let mut thrown = self.child.clone();
            self.game.roll(&mut thrown, rng);
            self.work += self.costs.throw + self.costs.make;
            mean.iter_mut().zip(self.chances(&thrown)).for_each(|(mean, chance)| *mean += chance / THROWS as f32);
        }
        mean
    }
}

/// Each seat's share of a result.
#[inline]
pub(super) fn shares(winners: Seats) -> Chances {
    let (mut shares, share) = (Chances::default(), 1.0 / winners.iter().count().max(1) as f32);
    winners.iter().for_each(|seat: Seat| shares[seat] = share);
    shares
}

/// A random number from 0 to 1.
#[inline]
pub(super) fn fraction(rng: &mut Rng) -> f32 {
    (rng.bits() >> 40) as f32 / (1 << 24) as f32
}
