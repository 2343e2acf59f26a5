//! Alpha-beta, for two seats and no dice.
//!
//! An evaluation costs about as much as a move here, so the last ply is searched one move at a time, in the order of
//! the history heuristic. Nearer the root, moves are ordered by their evaluations, and the later ones are reduced.

use std::cmp::Reverse;

use quadrille_core::game::{Game, Seat, Turn};
use quadrille_core::search::alphabeta::{Table, TableEntry};
use quadrille_core::search::learning::chance;

use super::evaluation::Chances;
use super::lookahead::Lookahead;
use super::searcher::{Candidate, Found};
use crate::play::{Move, State};

/// Values are log odds times this.
const ODDS_UNIT: f32 = 256.0;
/// A win is worth this, less its distance in plies.
const WIN: i32 = 30_000;
const MAX_PLY: usize = 120;
const DECIDED: i32 = WIN - 1000;
/// Depth is counted in quarters of a ply.
const ONE_PLY: i32 = 4;
/// Every root move is evaluated whatever the budget, unless that takes more than this.
const MAX_WORK_FOR_ROOT_MOVES: u64 = 200_000;
/// What the table and the ordering cost, in parts of a unit.
const PARTS_PER_NODE: usize = 6;
const MAX_FORCED_PLIES: i32 = 4;
/// A move is reduced by a quarter of a ply for each such margin by which its evaluation trails the best.
const MARGIN_PER_REDUCTION: i32 = 56;
/// At the last ply only so many moves are picked by their history, since a later one seldom causes a cutoff.
const SORTED_MOVES: usize = 4;
const TAGS: usize = 1 << TableEntry::TAG_BITS;
const HISTORY_SLOTS: usize = 1 << 13;

#[derive(Clone, Copy)]
struct Ranked {
    mv: Move,
    slot: u16,
    order: i32,
}

pub(super) struct AlphaBeta<'a, 'b> {
    lookahead: &'a mut Lookahead<'b>,
    table: &'a Table,
    /// For each seat and move, how often it has lately caused a cutoff.
    history: Vec<i16>,
    moves: Vec<Move>,
    spare: Vec<(State, Vec<Ranked>)>,
    /// Whether the search has had to judge a game that was not over.
    has_guessed: bool,
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub(super) fn new(lookahead: &'a mut Lookahead<'b>, table: &'a Table) -> Self {
        let (history, (moves, spare)) = (vec![0; HISTORY_SLOTS], Default::default());
        Self { lookahead, table, history, moves, spare, has_guessed: false }
    }

    /// Deepens until the work is spent or the game is decided. A deeper thread's move gets more votes.
    pub(super) fn deepen(&mut self, state: &State, candidates: &[Candidate], thread: usize) -> Found {
        let (mut child, mut ranked) = (state.clone(), Vec::new());
        for &Candidate { mv, bonus } in candidates {
            ranked.push((mv, self.value_after(state, mv, &mut child, 1), (bonus * ODDS_UNIT) as i32));
            if self.lookahead.is_late() || self.lookahead.work() > MAX_WORK_FOR_ROOT_MOVES {
                break;
            }
        }
        let with = |value: i32, bonus: i32| {
            if value.abs() >= DECIDED { value } else { (value + bonus).clamp(1 - DECIDED, DECIDED - 1) }
        };
        ranked.sort_by_key(|&(_, value, bonus)| Reverse(with(value, bonus)));
        let ((mut best, top, _), mut reached) = (ranked[0], ONE_PLY);
        let mut value = top;
        // Threads search different depths, or they would all do the same work.
        let depths = (2 * ONE_PLY + (thread % 2) as i32 * ONE_PLY / 2..u8::MAX.into()).step_by(ONE_PLY as usize);
        'deepening: for depth in depths {
            if value.abs() >= DECIDED || !std::mem::take(&mut self.has_guessed) {
                break;
            }
            let (mut found, mut leader) = (-WIN, 0);
            for (rank, &(mv, guess, bonus)) in ranked.iter().enumerate() {
                self.make(state, mv, &mut child);
                let (less, floor) = (Self::reduction(rank, top - guess, depth) / 2, with(found, -bonus));
                let Some(worth) = self.probe(&child, state.seat, (depth - ONE_PLY, less, 1), (floor, WIN), rank == 0)
                else {
                    break 'deepening;
                };
                if worth > floor {
                    (found, leader) = (with(worth, bonus), rank);
                    // If every move loses, the last best one has the loss that is hardest to find.
                    if worth > -DECIDED {
                        (best, value) = (mv, worth);
                    }
                }
            }
            (value, reached) = (if found <= -DECIDED { found } else { value }, depth);
            ranked[..=leader].rotate_right(1);
        }
        let mut chances = Chances::default();
        chances[state.seat] = chance(value as f32 / ODDS_UNIT);
        chances[1 - state.seat] = 1.0 - chances[state.seat];
        let votes = if value >= DECIDED { f32::MAX / 1024.0 } else { libm::exp2f(reached as f32 / 4.0) };
        Found { votes: vec![(best, votes)], chances }
    }

    #[inline]
    fn make(&mut self, state: &State, mv: Move, child: &mut State) {
        child.clone_from(state);
        self.lookahead.make(child, mv);
    }

    #[inline]
    fn value_after(&mut self, state: &State, mv: Move, child: &mut State, ply: usize) -> i32 {
        self.make(state, mv, child);
        self.value(child, state.seat, ply)
    }

    #[inline]
    fn value(&mut self, state: &State, seat: Seat, ply: usize) -> i32 {
        if self.lookahead.game.turn(state) == Turn::Over {
            return state
                .outcome
                .winners
                .sole()
                .map_or(0, |winner| (WIN - ply as i32) * if winner == seat { 1 } else { -1 });
        }
        self.has_guessed = true;
        ((self.lookahead.accumulator.log_odds(state, seat) * ODDS_UNIT) as i32).clamp(1 - DECIDED, DECIDED - 1)
    }

    /// A child's value for the seat that chose it. Unless it is the first, a narrow and reduced search comes first.
    #[inline]
    fn probe(
        &mut self,
        child: &State,
        seat: Seat,
        (depth, reduction, ply): (i32, i32, usize),
        (alpha, beta): (i32, i32),
        is_first: bool,
    ) -> Option<i32> {
        let mut search = |depth: i32, alpha: i32, beta: i32| match self.lookahead.game.turn(child) {
            Turn::Seat(next) if ply < MAX_PLY && (depth > 0 || self.is_forcing(child, depth)) => match next == seat {
                true => self.search(child, depth, ply, alpha, beta),
                false => self.search(child, depth, ply, -beta, -alpha).map(|value| -value),
            },
            _ => Some(self.value(child, seat, ply)),
        };
        if !is_first && depth > 0 && (reduction > 0 || beta > alpha + 1) {
            let value = search(depth - reduction, alpha, alpha + 1)?;
            if value <= alpha {
                return Some(value);
            }
        }
        search(depth, alpha, beta)
    }

    /// Whether a position at the horizon has only one move, such as a capture, and so is worth following.
    #[inline]
    fn is_forcing(&mut self, state: &State, depth: i32) -> bool {
        self.lookahead.accumulator.evaluation.patterns.survey.is_often_forced
            && depth > -MAX_FORCED_PLIES * ONE_PLY
            && {
                self.lookahead.list(state, &mut self.moves);
                self.moves.len() == 1
            }
    }

    fn search(&mut self, state: &State, depth: i32, ply: usize, alpha: i32, beta: i32) -> Option<i32> {
        self.lookahead.spend(PARTS_PER_NODE);
        let key = self.lookahead.game.liveness().hash(state);
        let entry = self.table.get(key);
        if let Some(entry) = entry {
            let value = from_table(entry.value.into(), ply as i32);
            let entry = TableEntry {
                value: value as i16,
                depth: if value.abs() >= DECIDED { u8::MAX } else { entry.depth },
                ..entry
            };
            if let Some(value) = entry.cutoff(depth, alpha, beta) {
                self.has_guessed |= entry.depth < u8::MAX;
                return Some(value);
            }
        }
        let (mut child, mut ranked) = self.spare.pop().unwrap_or_else(|| (state.clone(), Vec::new()));
        let had_guessed = std::mem::take(&mut self.has_guessed);
        let found = self.search_moves(
            state,
            (&mut child, &mut ranked),
            entry.map(|entry| entry.best),
            (depth, ply),
            (alpha, beta),
        );
        self.spare.push((child, ranked));
        let (value, slot) = found?;
        let depth = if self.has_guessed { depth.clamp(0, 254) as u8 } else { u8::MAX };
        self.has_guessed |= had_guessed;
        let (is_lower_bound, is_upper_bound, best) = (value > alpha, value < beta, slot % TAGS as u16);
        let stored = from_table(value, -(ply as i32)) as i16;
        self.table.put(key, TableEntry { value: stored, depth, is_lower_bound, is_upper_bound, best });
        Some(value)
    }

    /// The best value, and the history slot of the move that has it.
    #[inline]
    fn search_moves(
        &mut self,
        state: &State,
        (child, ranked): (&mut State, &mut Vec<Ranked>),
        favourite: Option<u16>,
        (depth, ply): (i32, usize),
        (alpha, beta): (i32, i32),
    ) -> Option<(i32, u16)> {
        self.lookahead.list(state, &mut self.moves);
        ranked.clear();
        ranked.extend(self.moves.iter().map(|&mv| {
            let slot = (mv.hashed(state.seat) >> 40) as usize % HISTORY_SLOTS;
            let is_favourite = favourite == Some((slot % TAGS) as u16);
            Ranked { mv, slot: slot as u16, order: if is_favourite { i32::MAX } else { self.history[slot].into() } }
        }));
        // A forced move costs no depth.
        let below = if ranked.len() == 1 && depth > 0 { depth } else { depth - ONE_PLY };
        let (mut best, mut top) = ((-WIN, 0), None);
        for rank in 0..ranked.len() {
            // The table's move may cause a cutoff before any other is evaluated.
            let is_evaluated = below > 0 && (rank > 0 || ranked.iter().all(|each| each.order != i32::MAX));
            if is_evaluated && top.is_none() {
                for each in &mut ranked[rank..] {
                    each.order =
                        (!self.lookahead.is_spent()).then(|| self.value_after(state, each.mv, child, ply + 1))?;
                }
                ranked[rank..].sort_by_key(|each| Reverse(each.order));
                top = Some(ranked[rank].order);
            } else if !is_evaluated && rank < SORTED_MOVES {
                let next = (rank..ranked.len()).max_by_key(|&index| ranked[index].order).unwrap_or(rank);
                ranked.swap(rank, next);
            }
            let each = ranked[rank];
            let less = top.map_or(0, |top| Self::reduction(rank, top - each.order, depth));
            let floor = alpha.max(best.0);
            let value = if is_evaluated && (below <= less && each.order <= floor || each.order.abs() >= DECIDED) {
                each.order
            } else if self.lookahead.is_spent() {
                return None;
            } else {
                self.make(state, each.mv, child);
                self.probe(child, state.seat, (below, less, ply + 1), (floor, beta), rank == 0)?
            };
            if value > best.0 {
                best = (value, each.slot);
            }
            if value >= beta {
                let score = &mut self.history[usize::from(each.slot)];
                *score += (1024 - *score) / 8;
                for tried in &ranked[..rank] {
                    let score = &mut self.history[usize::from(tried.slot)];
                    *score -= *score / 8;
                }
                break;
            }
        }
        Some(best)
    }

    /// How much less deeply to search the move of this rank, whose evaluation trails the best by `behind`.
    #[inline]
    fn reduction(rank: usize, behind: i32, depth: i32) -> i32 {
        if rank == 0 {
            return 0;
        }
        (1 + (rank as i32 + 1).ilog2() as i32 * 3 + behind.max(0) / MARGIN_PER_REDUCTION).min(depth / 2 + ONE_PLY)
    }
}

/// The table has a win's distance from its own position, and the search has it from the root.
#[inline]
fn from_table(value: i32, ply: i32) -> i32 {
    if value.abs() >= DECIDED { value - ply * value.signum() } else { value }
}
