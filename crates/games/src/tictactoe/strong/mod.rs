//! The `strong` bot: alpha-beta, deepened for as long as its budget lasts.
//!
//! A forced block costs no depth, and at the horizon it still follows runs of forcing moves. With
//! few cells left it tries them all, to the end of the game. With many it tries only the best few.
//! Threads search the same root, and share only their table.

mod tally;

use quadrille_core::game::{Random, Seat};
use quadrille_core::grid::{Bits, Cell};
use quadrille_core::search::alphabeta::{Known, Table};
use quadrille_core::search::learning::chance;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Thinking};

use super::engine::Engine;
use super::state::State;
use tally::Tally;

/// Enough to solve any board of 16 cells.
const USUAL_NODES: u64 = 300_000;
/// A win is worth this, and one more for each cell that is still free, so that sooner is better.
const WIN: i32 = 30_000;
/// A lead of this much is reckoned as odds of e to 1.
const ODDS_UNIT: f32 = 500.0;
/// Up to this many useful cells, every one is tried.
const FULL_WIDTH: usize = 25;
const NARROW_WIDTH: usize = 12;
/// Up to this many free cells, it goes straight for the end of the game.
const SOLVABLE: i32 = 16;
const FORCING_DEPTH: i32 = 6;
/// A forced move is searched only to tell the chances.
const FORCED_DEPTH: i32 = 4;
/// Nodes in a millisecond, roughly. It sizes the table.
const NODES_A_MS: u64 = 500;
const NODES_A_CLOCK_READ: u64 = 64;

struct Strong(Budget);

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Alpha-beta: perfect on small boards, and sound at Gomoku";
    BotKind::new("strong", help, Budget::options(USUAL_NODES), |settings| Ok(Box::new(Strong(Budget::read(settings)?))))
}

impl<const N: usize> Bot<Engine<N>> for Strong {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, seat: Seat, thinking: &mut Thinking) -> Vec<Cell> {
        let meter = self.0.start(thinking);
        let (threads, positions) = (meter.threads(thinking), 3_u64.saturating_pow(state.free.len()));
        let known = Table::new((meter.whole_work(NODES_A_MS) * threads as u64).min(positions), thinking.memory);
        let search = |_, thinking: &mut Thinking| {
            // Equal moves are tried in a random order, or every game would be the same, and every thread's work.
            let rank = |cell| engine.board.steps_from_edge(cell).min(7) as u8 * 32 + thinking.rng.below(32) as u8;
            let (order, tally) = (engine.board.cells().map(rank).collect(), Tally::new(engine, state));
            AlphaBeta { tally, free: state.free, order, known: &known, meter, thinking }.best_move(seat)
        };
        let answers = thinking.together(0..threads, search);
        let weight = |(depth, value, _): (i32, i32, Cell)| (value >= WIN, depth);
        let (_, value, cell) =
            answers.iter().fold(answers[0], |best, &other| if weight(other) > weight(best) { other } else { best });
        let ours = chance(value as f32 / ODDS_UNIT);
        thinking.chances = (0..2).map(|side| if side == seat { ours } else { 1.0 - ours }).collect();
        vec![cell]
    }
}

enum Prospect {
    /// The value is plain, and this move is as good as any.
    Decided(i32, Cell),
    /// The only move that does not lose at once.
    Forced(Cell),
    Open,
}

struct AlphaBeta<'a, const N: usize> {
    tally: Tally,
    free: Bits<N>,
    order: Vec<u8>,
    known: &'a Table,
    meter: Meter,
    thinking: &'a mut Thinking,
}

impl<const N: usize> AlphaBeta<'_, N> {
    /// The depth that it finished, the value, and the move.
    fn best_move(&mut self, seat: Seat) -> (i32, i32, Cell) {
        let left = self.free.len() as i32;
        let (mut best, deepest) = match self.prospect(seat) {
            Prospect::Decided(value, cell) => return (left, value, cell),
            Prospect::Forced(cell) => ((0, 0, cell), if left > SOLVABLE { FORCED_DEPTH } else { left }),
            Prospect::Open => ((0, 0, self.moves(seat, 1, None)[0]), left.min(u8::MAX.into())),
        };
        for depth in (1..=deepest).filter(|&depth| left > SOLVABLE || depth <= 2 || depth == left) {
            let Some((value, cell)) = self.search(seat, depth, -i32::MAX, i32::MAX) else { break };
            best = (depth, value, cell);
            if value.abs() >= WIN {
                break;
            }
        }
        best
    }

    fn prospect(&self, seat: Seat) -> Prospect {
        let (mut win, mut block, mut blocks, mut any, mut is_live) = (None, 0, 0, 0, false);
        self.free.for_each(|cell| {
            let promises = &self.tally.promises[usize::from(cell)];
            if promises[seat].wins > 0 {
                win = Some(cell);
            }
            if promises[seat ^ 1].wins > 0 {
                (block, blocks) = (cell, blocks + 1);
            }
            is_live |= promises[0].worth + promises[1].worth > 0;
            any = cell;
        });
        let won = WIN + self.free.len() as i32;
        match (win, blocks) {
            (Some(cell), _) => Prospect::Decided(won, cell),
            (None, 0) if !is_live => Prospect::Decided(0, any),
            (None, 0) => Prospect::Open,
            (None, 1) => Prospect::Forced(block),
            (None, _) => Prospect::Decided(1 - won, block),
        }
    }

    /// The moves worth trying, best first. Past the horizon those are the ones that force a reply.
    fn moves(&self, seat: Seat, depth: i32, first: Option<Cell>) -> Vec<Cell> {
        let mut ranked = Vec::new();
        self.free.for_each(|cell| {
            let [ours, theirs] = [seat, seat ^ 1].map(|side| self.tally.promises[usize::from(cell)][side]);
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
    fn search(&mut self, seat: Seat, depth: i32, floor: i32, ceiling: i32) -> Option<(i32, Cell)> {
        self.thinking.simulations += 1;
        if self.thinking.simulations.is_multiple_of(NODES_A_CLOCK_READ) && self.meter.is_spent(self.thinking) {
            return None;
        }
        let depth = depth.min(self.free.len() as i32);
        match self.prospect(seat) {
            Prospect::Decided(value, cell) => return Some((value, cell)),
            Prospect::Forced(cell) => return Some((self.try_move(cell, seat, depth, floor, ceiling)?, cell)),
            Prospect::Open => {}
        }
        let known = self.known.get(self.tally.key);
        if let Some(known) = known
            && let Some(value) = known.settles(depth, floor, ceiling)
        {
            return Some((value, known.best));
        }

        // Having the move is worth something, so one's own lines count for more.
        let standing = (3 * self.tally.worth[seat] / 2 - self.tally.worth[seat ^ 1]).clamp(1 - WIN, WIN - 1);
        let mut best = (if depth > 0 { -i32::MAX } else { standing }, 0);
        if best.0 >= ceiling || depth <= -FORCING_DEPTH {
            return Some(best);
        }
        let is_wide = self.free.len() as usize > FULL_WIDTH;
        for (rank, cell) in self.moves(seat, depth, known.map(|known| known.best)).into_iter().enumerate() {
            let floor = floor.max(best.0);
            // Any move but the first is searched in full only if a shallower look shows that it could be the best.
            let is_late = is_wide && rank > 0 && depth > 2;
            let glance = if is_late { self.try_move(cell, seat, depth - 2, floor, floor + 1)? } else { i32::MAX };
            let value = if glance > floor { self.try_move(cell, seat, depth - 1, floor, ceiling)? } else { glance };
            if value > best.0 {
                best = (value, cell);
            }
            if value >= ceiling {
                break;
            }
        }
        if depth > 0 {
            let (value, is_at_least, is_at_most) = (best.0 as i16, best.0 > floor, best.0 < ceiling);
            self.known.put(self.tally.key, Known { value, depth: depth as u8, is_at_least, is_at_most, best: best.1 });
        }
        Some(best)
    }

    fn try_move(&mut self, cell: Cell, seat: Seat, depth: i32, floor: i32, ceiling: i32) -> Option<i32> {
        self.free ^= Bits::only(cell);
        self.tally.change(cell, seat, 1);
        let reply = self.search(seat ^ 1, depth, -ceiling, -floor);
        self.tally.change(cell, seat, -1);
        self.free ^= Bits::only(cell);
        reply.map(|(value, _)| -value)
    }
}
