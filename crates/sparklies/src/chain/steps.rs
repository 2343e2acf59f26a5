//! How `chain` plays when the players' steps are interleaved, as in a game with ticks.
//!
//! It runs a beam search over its own next steps as if nobody else moved. That assumption weakens with depth, so later
//! gains count for less.

use std::cmp::Reverse;

use quadrille_core::game::Random;
use quadrille_core::grid::Bits;
use quadrille_core::search::{Meter, Thinking};

use super::super::colour::Colour;
use super::super::engine::{Engine, State};
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::{Extra, RoundLength, Step};
use super::evaluator::Evaluator;
use super::opening;

const HORIZON: usize = 8;
const MAX_WIDTH: usize = 729;
/// The value of an own active cell, and the cost of a rival's. Cells stay active, so this counts even at the horizon.
const ACTIVE_CELL_BONUS: i32 = 25;
/// The bot tries to end an open round after this many of its ticks with no gain in sight.
const MAX_IDLE_TICKS: usize = 6;
/// It also tries to end an open round that has lasted this many steps for each cell of the board.
const MAX_STEPS_PER_CELL: usize = 4;

#[derive(Clone, Copy)]
struct Line<const N: usize> {
    first: Move,
    field: Field<N>,
    /// The sum of its values after each step, so that an early gain counts many times.
    sum: i64,
    tie_break: u64,
}

/// `idle` counts the ticks in a row that had no gain in sight.
pub(super) fn choose<const N: usize>(
    engine: &Engine<N>,
    evaluator: &Evaluator<N>,
    state: &State<N>,
    length: usize,
    idle: &mut usize,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Move {
    if opening::swaps(engine, state, &mut thinking.rng) {
        return Move::Swap;
    }
    if state.extra == Some(Extra::Swap)
        && let Some(first) = opening::first_cell(engine, state, &mut thinking.rng)
    {
        return first;
    }
    let search = Search { engine, evaluator, state, horizon: length.min(HORIZON) };
    let (mut best, mut width) = (search.pass(1, None, thinking), 3);
    while width <= MAX_WIDTH && !meter.is_spent(thinking) {
        best = search.pass(width, Some(meter), thinking).or(best);
        width *= 3;
    }
    let Some(best) = best else { return engine.draw_move(state, &mut thinking.rng) };
    let cells = |field: &Field<N>| field.owned_by(state.mover).len();
    *idle = if cells(&best.field) > cells(&state.field) || state.step != Step::Deactivate { 0 } else { *idle + 1 };
    let is_idle = *idle > MAX_IDLE_TICKS || state.clock.index > MAX_STEPS_PER_CELL * engine.shape.board.cell_count();
    match engine.order.open_end().filter(|_| is_idle && state.step == Step::Deactivate) {
        // A quiet round ends only when no cell is active, so passing would not end it.
        Some(RoundLength::Quiet) => search.quietest(thinking),
        Some(_) => Move::Pass,
        None => best.first,
    }
}

struct Search<'a, const N: usize> {
    engine: &'a Engine<N>,
    evaluator: &'a Evaluator<N>,
    state: &'a State<N>,
    horizon: usize,
}

impl<const N: usize> Search<'_, N> {
    /// The best line, unless the meter runs out first.
    fn pass(&self, width: usize, meter: Option<&Meter>, thinking: &mut Thinking) -> Option<Line<N>> {
        let Self { engine, state, .. } = self;
        let ahead = engine.steps_ahead(state).take(HORIZON * engine.players);
        let mut lines = vec![Line { first: Move::Pass, field: state.field, sum: 0, tie_break: 0 }];
        let mut moves = Vec::new();
        for (depth, player_step) in
            ahead.filter(|player_step| player_step.seat == state.mover).take(self.horizon).enumerate()
        {
            let mut next = Vec::new();
            for line in &lines {
                if meter.is_some_and(|meter| meter.is_spent(thinking)) {
                    return None;
                }
                match depth {
                    0 => engine.list_moves(state, &mut moves),
                    _ => self.list_later(&line.field, player_step.step, &mut moves),
                }
                for mv in moves.drain(..).filter(|&mv| mv != Move::Swap) {
                    thinking.simulations += 1;
                    let field = self.after(line.field, mv);
                    let (first, sum) =
                        (if depth == 0 { mv } else { line.first }, line.sum + i64::from(self.value(&field)));
                    next.push(Line { first, field, sum, tie_break: thinking.rng.bits() });
                }
            }
            next.sort_unstable_by_key(|line| Reverse((line.sum, line.tie_break)));
            next.truncate(width);
            lines = next;
        }
        lines.first().copied()
    }

    fn list_later(&self, field: &Field<N>, step: Step, moves: &mut Vec<Move>) {
        let mine = if field.free.is_empty() { Bits::EMPTY } else { *field.owned_by(self.state.mover) };
        moves.push(Move::Pass);
        match step {
            Step::Control => moves.extend(field.free.into_iter().map(Move::Control)),
            Step::Activate => moves.extend((mine - field.active).into_iter().map(Move::Activate)),
            _ => moves.extend(
                (mine & field.active)
                    .into_iter()
                    .flat_map(|cell| Colour::ALL.map(|colour| Move::Deactivate(cell, colour))),
            ),
        }
    }

    fn after(&self, mut field: Field<N>, mv: Move) -> Field<N> {
        match mv {
            Move::Control(cell) => field.take(Bits::only(cell), self.state.mover),
            Move::Activate(cell) => field.active.insert(cell),
            Move::Deactivate(cell, colour) => field.deactivate(&self.engine.near, self.state.mover, cell, colour),
            Move::Pass | Move::Swap => {}
        }
        field
    }

    fn value(&self, field: &Field<N>) -> i32 {
        let mine = (field.active & *field.owned_by(self.state.mover)).len() as i32;
        self.evaluator.value(field, false) + ACTIVE_CELL_BONUS * (2 * mine - field.active.len() as i32)
    }

    /// The deactivation that leaves fewest cells active.
    fn quietest(&self, thinking: &mut Thinking) -> Move {
        let moves = self
            .state
            .movers_active_cells()
            .into_iter()
            .flat_map(|cell| Colour::ALL.map(|colour| Move::Deactivate(cell, colour)));
        moves
            .min_by_key(|&mv| (self.after(self.state.field, mv).active.len(), thinking.rng.below(8)))
            .unwrap_or(Move::Pass)
    }
}
