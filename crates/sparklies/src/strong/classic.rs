//! Classic play as a search over whole turns.

use quadrille_core::game::Seat;
use quadrille_core::grid::Bits;
use quadrille_core::search::alphabeta::Model;

use super::super::engine::State;
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::{Extra, PlayerStep, Step, next_seat};
use super::evaluator::Evaluator;
use super::turns::{Breadth, Sketch, Turns};

pub(super) struct Classic<'a, const N: usize>(pub(super) Evaluator<'a, N>);

impl<const N: usize> Classic<'_, N> {
    /// The state after a turn that leaves this field.
    #[inline]
    pub(super) fn ended(&self, state: &State<N>, field: &Field<N>) -> State<N> {
        let is_spent =
            state.may_swap() || matches!(state.extra, Some(Extra::Twice { seat, .. }) if seat == state.mover);
        let (extra, mover) = (state.extra.filter(|_| !is_spent), next_seat(state.mover, self.0.engine.players));
        let step = if field.free.is_empty() { Step::Over } else { Step::Control };
        let mut next =
            State { field: *field, mover, step, extra, is_plain: extra.is_none(), clock: Default::default() };
        next.field.active = Bits::EMPTY;
        next
    }

    /// The moves outside a normal turn (a handicap's control move, or a swap), and the state after each.
    pub(super) fn single_moves(&self, state: &State<N>) -> impl Iterator<Item = (Move, State<N>)> {
        let mut moves = Vec::new();
        if is_placing(state) {
            self.0.engine.list_moves(state, &mut moves);
        } else if state.may_swap() {
            moves.push(Move::Swap);
        }
        moves.into_iter().map(|mv| (mv, self.0.engine.after(state, mv)))
    }
}

/// Whether the mover has a control move that a handicap gives, before any turn.
pub(super) fn is_placing<const N: usize>(state: &State<N>) -> bool {
    match state.extra {
        Some(Extra::Placement { .. }) => true,
        Some(Extra::Twice { seat, step: Step::Control }) => {
            state.player_step() == PlayerStep { seat, step: Step::Control }
        }
        _ => false,
    }
}

impl<const N: usize> Model for Classic<'_, N> {
    type Node = State<N>;

    fn mover(&self, state: &State<N>) -> Option<Seat> {
        (state.step != Step::Over).then_some(state.mover)
    }

    fn children(&self, state: &State<N>, is_deep: bool, children: &mut Vec<State<N>>) {
        children.extend(self.single_moves(state).map(|(_, next)| next));
        if !is_placing(state) {
            let add = &mut |field: &Field<N>, _: Sketch<N>| children.push(self.ended(state, field));
            let breadth = if is_deep { Breadth::Wide } else { Breadth::Near };
            Turns::new(self.0.engine, state.mover, &state.field, breadth, add).list(true);
        }
    }

    fn order_hint(&self, parent: &State<N>, child: &State<N>) -> u32 {
        child.field.material(parent.mover)
    }

    fn value(&self, state: &State<N>, seat: Seat) -> i32 {
        self.0.value(state, seat)
    }

    fn key(&self, state: &State<N>) -> u64 {
        self.0.key(state)
    }
}
