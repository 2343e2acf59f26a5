//! A game with ticks or a schedule, as a search over single moves.

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::{Choice, Model};

use super::super::engine::State;
use super::super::notation::Move;
use super::super::order::{RoundLength, Step};
use super::evaluator::Evaluator;

/// The bonus for ending an open round starts after this many steps for each player.
const BONUS_DELAY: usize = 10;
/// The bonus then grows by this much with each step.
const BONUS_PER_STEP: usize = 16;

pub(super) struct Ticks<'a, const N: usize>(pub(super) Evaluator<'a, N>);

impl<const N: usize> Ticks<'_, N> {
    pub(super) fn choices(&self, state: &State<N>) -> Vec<(Vec<Move>, Choice<State<N>>)> {
        let (mut moves, state) = (Vec::new(), &State { clock: state.clock.abridged(), ..*state });
        self.0.engine.list_moves(state, &mut moves);
        let choice = |mv| {
            let node = self.0.engine.after(state, mv);
            (vec![mv], Choice { bonus: self.ending_bonus(state, mv, &node), node })
        };
        moves.into_iter().map(choice).collect()
    }

    /// A bonus for moves that bring an open round to its end. Without it, two bots could rotate for ever.
    fn ending_bonus(&self, state: &State<N>, mv: Move, after: &State<N>) -> i32 {
        let engine = self.0.engine;
        let overdue = state.clock.index.saturating_sub(BONUS_DELAY * engine.players);
        let bonus = (overdue * BONUS_PER_STEP).min(100_000) as i32;
        match engine.order.open_end() {
            // A quiet round ends only when no cell is active, so passing would not end it.
            Some(RoundLength::Quiet) => {
                bonus
                    * (state.field.active.len() as i32 - after.field.active.len() as i32 + i32::from(mv != Move::Pass))
            }
            Some(_) if mv == Move::Pass => bonus,
            _ => 0,
        }
    }
}

impl<const N: usize> Model for Ticks<'_, N> {
    type Node = State<N>;

    fn mover(&self, state: &State<N>) -> Option<Seat> {
        (state.step != Step::Over).then_some(state.mover)
    }

    fn children(&self, state: &State<N>, _: bool, children: &mut Vec<State<N>>) {
        let (engine, field) = (self.0.engine, &state.field);
        let close = || engine.lattice.grown(engine.lattice.cells - field.free, 2) & field.free;
        let mut moves = Vec::new();
        if state.step == Step::Control && state.extra.is_none() {
            moves.extend(close().into_iter().map(Move::Control));
        }
        if moves.is_empty() {
            engine.list_moves(state, &mut moves);
        }
        children.extend(moves.into_iter().map(|mv| self.0.engine.after(state, mv)));
    }

    fn order_hint(&self, parent: &State<N>, child: &State<N>) -> u32 {
        child.field.material(parent.mover) + (*child.field.owned_by(parent.mover) & child.field.active).len()
    }

    fn value(&self, state: &State<N>, seat: Seat) -> i32 {
        self.0.value(state, seat)
    }

    fn key(&self, state: &State<N>) -> u64 {
        self.0.key(state)
    }
}
