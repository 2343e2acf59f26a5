//! The `strong` bot: alpha-beta, deepened for as long as its budget lasts.
//!
//! A forced block costs no depth, and at the horizon it still follows runs of forcing moves. With
//! few cells left it tries them all, to the end of the game. With many it tries only the best few.
//! Threads search the same root, and share only their table.

mod evaluation;

use quadrille_core::game::{Random, Seat};
use quadrille_core::grid::{Bits, Cell};
use quadrille_core::search::alphabeta::{Table, TableEntry};
use quadrille_core::search::learning::chance;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Thinking};

use super::engine::Engine;
use super::state::State;
use evaluation::Evaluation;

/// Enough to solve any board of 16 cells.
const DEFAULT_NODES: u64 = 300_000;
/// A win is worth this, and one more for each cell that is still free, so that sooner is better.
const WIN: i32 = 30_000;
/// A value of this much is taken as odds of e to 1.
const ODDS_UNIT: f32 = 500.0;
/// Up to this many useful cells, every one is tried.
const FULL_WIDTH: usize = 25;
const NARROW_WIDTH: usize = 12;
/// With this many free cells or fewer, it skips the middle depths and searches to the end of the game.
const MAX_SOLVABLE_CELLS: i32 = 16;
const FORCING_DEPTH: i32 = 6;
/// A forced move is searched only to estimate the chances of winning.
const FORCED_DEPTH: i32 = 4;
/// Nodes in a millisecond, roughly. It sizes the table.
const NODES_PER_MS: u64 = 500;
const NODES_PER_CLOCK_READ: u64 = 64;

struct Strong(Budget);

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Alpha-beta: perfect on small boards, and sound at Gomoku";
    BotKind::new("strong", help, Budget::options(DEFAULT_NODES), |settings| {
        Ok(Box::new(Strong(Budget::read(settings)?)))
    })
}

impl<const N: usize> Bot<Engine<N>> for Strong {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, seat: Seat, thinking: &mut Thinking) -> Vec<Cell> {
        let meter = self.0.start(thinking);
        let (threads, positions) = (meter.threads(thinking), 3_u64.saturating_pow(state.free.len()));
        let known = Table::new((meter.whole_work(NODES_PER_MS) * threads as u64).min(positions), thinking.memory);
        let search = |_, thinking: &mut Thinking| {
            // Equal moves are tried in a random order. Otherwise every game would be the same, and all threads would do
            // the same work.
            let rank = |cell| engine.board.steps_from_edge(cell).min(7) as u8 * 32 + thinking.rng.below(32) as u8;
            let (order, evaluation) = (engine.board.cells().map(rank).collect(), Evaluation::new(engine, state));
            AlphaBeta { evaluation, free: state.free, order, known: &known, meter, thinking }.best_move(seat)
        };
        let answers = thinking.in_parallel(0..threads, search);
        let weight = |(depth, value, _): (i32, i32, Cell)| (value >= WIN, depth);
        let (_, value, cell) =
            answers.iter().fold(answers[0], |best, &other| if weight(other) > weight(best) { other } else { best });
        let ours = chance(value as f32 / ODDS_UNIT);
        thinking.chances = (0..2).map(|side| if side == seat { ours } else { 1.0 - ours }).collect();
        vec![cell]
    }
}

enum Situation {
    /// The value is known without search, and this move achieves it.
    Decided(i32, Cell),
    /// The only move that does not lose at once.
    Forced(Cell),
    Open,
}

struct AlphaBeta<'a, const N: usize> {
    evaluation: Evaluation,
    free: Bits<N>,
    order: Vec<u8>,
    known: &'a Table,
    meter: Meter,
    thinking: &'a mut Thinking,
}

impl<const N: usize> AlphaBeta<'_, N> {
    /// Returns the deepest completed depth, the value, and the best move.
    fn best_move(&mut self, seat: Seat) -> (i32, i32, Cell) {
        let left = self.free.len() as i32;
        let (mut best, deepest) = match self.situation(seat) {
            Situation::Decided(value, cell) => return (left, value, cell),
            Situation::Forced(cell) => ((0, 0, cell), if left > MAX_SOLVABLE_CELLS { FORCED_DEPTH } else { left }),
            Situation::Open => ((0, 0, self.moves(seat, 1, None)[0]), left.min(u8::MAX.into())),
        };
        for depth in (1..=deepest).filter(|&depth| left > MAX_SOLVABLE_CELLS || depth <= 2 || depth == left) {
            let Some((value, cell)) = self.search(seat, depth, -i32::MAX, i32::MAX) else { break };
            best = (depth, value, cell);
            if value.abs() >= WIN {
                break;
            }
        }
        best
    }

    fn situation(&self, seat: Seat) -> Situation {
        let (mut win, mut block, mut blocks, mut any, mut is_live) = (None, 0, 0, 0, false);
        self.free.for_each(|cell| {
            let cell_values = &self.evaluation.cell_values[usize::from(cell)];
            if cell_values[seat].wins > 0 {
                win = Some(cell);
            }
            if cell_values[seat ^ 1].wins > 0 {
                (block, blocks) = (cell, blocks + 1);
            }
            is_live |= cell_values[0].worth + cell_values[1].worth > 0;
            any = cell;
        });
        let won = WIN + self.free.len() as i32;
        match (win, blocks) {
            (Some(cell), _) => Situation::Decided(won, cell),
            (None, 0) if !is_live => Situation::Decided(0, any),
            (None, 0) => Situation::Open,
            (None, 1) => Situation::Forced(block),
            (None, _) => Situation::Decided(1 - won, block),
        }
    }

    /// The moves worth trying, best first. Past the horizon those are the ones that force a reply.
    fn moves(&self, seat: Seat, depth: i32, first: Option<Cell>) -> Vec<Cell> {
        let mut ranked = Vec::new();
        self.free.for_each(|cell| {
            let [ours, theirs] = [seat, seat ^ 1].map(|side| self.evaluation.cell_values[usize::from(cell)][side]);
            let worth = if Some(cell) == first { i32::MAX } else { 5 * ours.worth + 4 * theirs.worth };
            if worth > 0 && (depth > 0 || ours.threats > 0) {
                ranked.push((std::cmp::Reverse((worth, self.order[usize::from(cell)])), cell));
            }
        });
        if ranked.len() > FULL_WIDTH {
            ranked.select_nth_unstable(NARROW_WIDTH);
            ranked.truncate(NARROW_WIDTH);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }

    /// The value to `seat` and its best move, unless the budget runs out.
    fn search(&mut self, seat: Seat, depth: i32, alpha: i32, beta: i32) -> Option<(i32, Cell)> {
        self.thinking.simulations += 1;
        if self.thinking.simulations.is_multiple_of(NODES_PER_CLOCK_READ) && self.meter.is_spent(self.thinking) {
            return None;
        }
        let depth = depth.min(self.free.len() as i32);
        match self.situation(seat) {
            Situation::Decided(value, cell) => return Some((value, cell)),
            Situation::Forced(cell) => return Some((self.try_move(cell, seat, depth, alpha, beta)?, cell)),
            Situation::Open => {}
        }
        let known = self.known.get(self.evaluation.key);
        if let Some(known) = known
            && let Some(value) = known.cutoff(depth, alpha, beta)
        {
            return Some((value, known.best));
        }

        // Having the move is worth something, so one's own lines count for more.
        let static_value =
            (3 * self.evaluation.worth[seat] / 2 - self.evaluation.worth[seat ^ 1]).clamp(1 - WIN, WIN - 1);
        let mut best = (if depth > 0 { -i32::MAX } else { static_value }, 0);
        if best.0 >= beta || depth <= -FORCING_DEPTH {
            return Some(best);
        }
        let is_wide = self.free.len() as usize > FULL_WIDTH;
        for (rank, cell) in self.moves(seat, depth, known.map(|known| known.best)).into_iter().enumerate() {
            let alpha = alpha.max(best.0);
            // Any move but the first is searched in full only if a shallower look shows that it could be the best.
            let is_late = is_wide && rank > 0 && depth > 2;
            let probe = if is_late { self.try_move(cell, seat, depth - 2, alpha, alpha + 1)? } else { i32::MAX };
            let value = if probe > alpha { self.try_move(cell, seat, depth - 1, alpha, beta)? } else { probe };
            if value > best.0 {
                best = (value, cell);
            }
            if value >= beta {
                break;
            }
        }
        if depth > 0 {
            let (value, is_lower_bound, is_upper_bound) = (best.0 as i16, best.0 > alpha, best.0 < beta);
            self.known.put(
                self.evaluation.key,
                TableEntry { value, depth: depth as u8, is_lower_bound, is_upper_bound, best: best.1 },
            );
        }
        Some(best)
    }

    fn try_move(&mut self, cell: Cell, seat: Seat, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.free ^= Bits::only(cell);
        self.evaluation.change(cell, seat, 1);
        let reply = self.search(seat ^ 1, depth, -beta, -alpha);
        self.evaluation.change(cell, seat, -1);
        self.free ^= Bits::only(cell);
        reply.map(|(value, _)| -value)
    }
}
