//! A short match between two ways of playing, to measure which suits a game.
//!
//! Each rotation starts from a position that quick play has reached, and the challenger takes each seat in turn. It can
//! stop between any two moves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille_core::game::{Game, Random, Rng, Turn};

use super::evaluation::Evaluation;
use super::lookahead::Lookahead;
use super::searcher::{Candidate, Searcher, Style};
use super::self_play::best_move;
use crate::play::{RuleGame, State};

/// The work for each move is chosen to allow about this many games.
const GAMES: u64 = 30;
const WORK_PER_MOVE: std::ops::RangeInclusive<u64> = 200..=20_000;
/// A game is judged by the evaluation once it has lasted this many times as long as a random one, or this many moves.
const MAX_LENGTH: f32 = 3.0;
const MAX_MOVES: usize = 300;
/// A rotation starts after up to this share of a random game's turns.
const HEAD_START: f32 = 0.3;
/// Real budgets are far larger than a contest's, and the challengers, which spend more on each position, gain more from
/// them. So a challenger does this many times the holder's work.
const CHALLENGERS_WORK: u64 = 3;
/// The challenger must beat an even share by this many standard errors.
const MARGIN: f32 = 0.7;
/// Where alpha-beta is not clearly better than a tree, its evaluation is poor, and a deeper search will not mend that.
const MARGIN_OVER_ALPHABETA: f32 = -1.0;
const MAX_MOVE_TIME: Duration = Duration::from_secs(1);
const BYTES: usize = 2 << 20;

#[derive(Clone)]
pub(super) struct Player {
    pub(super) evaluation: Arc<Evaluation>,
    pub(super) style: Style,
}

pub(super) struct Contest {
    /// The holder, and the challenger.
    players: [Player; 2],
    work_left: u64,
    work_per_move: u64,
    rng: Rng,
    /// The challenger's share of each game so far.
    scores: Vec<f32>,
    opening: State,
    game: Option<Playing>,
}

struct Playing {
    state: State,
    moves: usize,
    /// One for each seat.
    searchers: Vec<Searcher>,
}

impl Contest {
    pub(super) fn new(players: [Player; 2], work: u64) -> Self {
        let survey = &players[0].evaluation.patterns.survey;
        let work_per_move = (work / GAMES / (survey.turns as u64).clamp(10, MAX_MOVES as u64))
            .clamp(*WORK_PER_MOVE.start(), *WORK_PER_MOVE.end());
        let opening = survey.start.clone();
        Self { players, work_left: work, work_per_move, rng: Rng::new(2), scores: Vec::new(), opening, game: None }
    }

    /// Plays until its work is done, and gives the winner. It gives `None` if it is late first.
    pub(super) fn play(&mut self, game: &RuleGame, is_late: &dyn Fn() -> bool) -> Option<Player> {
        let seats = game.seat_names().len();
        while self.work_left > 0 && !self.is_one_sided(seats) {
            if is_late() {
                return None;
            }
            // A move that is cut short would change the result, so only one that takes far too long is.
            let began = Instant::now();
            let work = self.advance(game, seats, &|| began.elapsed() > MAX_MOVE_TIME && is_late());
            self.work_left = self.work_left.saturating_sub(work + 1);
        }
        let is_alphabeta = self.players.each_ref().map(|player| player.style == Style::AlphaBeta);
        let margin = if is_alphabeta == [true, false] { MARGIN_OVER_ALPHABETA } else { MARGIN };
        Some(self.players[usize::from(self.lead(seats) > margin)].clone())
    }

    /// How far the challenger is ahead, in standard errors, over the rotations that are whole.
    fn lead(&self, seats: usize) -> f32 {
        let (scores, even) = (&self.scores[..self.scores.len() / seats * seats], 1.0 / seats as f32);
        scores.iter().map(|score| score - even).sum::<f32>() / (even * (1.0 - even) * scores.len().max(1) as f32).sqrt()
    }

    fn is_one_sided(&self, seats: usize) -> bool {
        self.lead(seats).abs() > 3.0
    }

    /// Starts a game, makes a move or scores a game, and says how much work that took.
    fn advance(&mut self, game: &RuleGame, seats: usize, is_late: &dyn Fn() -> bool) -> u64 {
        let challenger = self.scores.len() % seats;
        let player = |seat| &self.players[usize::from(seat == challenger)];
        let mut judge = Lookahead::new(game, &self.players[0].evaluation, u64::MAX, is_late);
        let (survey, mut moves) = (&self.players[0].evaluation.patterns.survey, Vec::new());
        let Some(played) = &mut self.game else {
            if challenger == 0 {
                self.opening.clone_from(&survey.start);
                for made in 0..2 + self.rng.below((HEAD_START * survey.turns.min(MAX_MOVES as f32)) as usize + 1) {
                    if judge.settle(&mut self.opening, &mut self.rng) != Turn::Over
                        && judge.work() < self.work_left
                        && let Some(best) = best_move(&mut judge, &self.opening, &mut moves, &mut self.rng)
                    {
                        judge.make(&mut self.opening, if made < 2 { moves[self.rng.below(moves.len())] } else { best });
                    }
                }
            }
            let searchers =
                (0..seats).flat_map(|seat| Searcher::team(player(seat).style, 1, self.work_per_move, BYTES / seats));
            self.game = Some(Playing { state: self.opening.clone(), moves: 0, searchers: searchers.collect() });
            return judge.work();
        };
        let turns = played.state.number(game.rules.equipment.progress.turn) as f32;
        match judge.settle(&mut played.state, &mut self.rng) {
            Turn::Seat(seat) if turns < MAX_LENGTH * survey.turns + 20.0 && played.moves < MAX_MOVES => {
                let work = self.work_per_move * if seat == challenger { CHALLENGERS_WORK } else { 1 } / 2;
                let mut lookahead = Lookahead::new(game, &player(seat).evaluation, work, is_late);
                judge.list(&played.state, &mut moves);
                let candidates: Vec<_> = moves.iter().map(|&mv| Candidate { mv, bonus: 0.0 }).collect();
                let search = || {
                    played.searchers[seat].search(&mut lookahead, &played.state, &candidates, 0, &mut self.rng).best()
                };
                let mv = (moves.len() > 1).then(search).flatten().unwrap_or(moves[0]);
                judge.make(&mut played.state, mv);
                played.moves += 1;
                judge.work() + lookahead.work()
            }
            _ => {
                self.scores.push(judge.chances(&played.state)[challenger]);
                self.game = None;
                judge.work()
            }
        }
    }
}
