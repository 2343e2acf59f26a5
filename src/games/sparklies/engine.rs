//! The order of play, on bit sets.

use super::colour::Colour;
use super::field::{Field, Neighbours, SEATS};
use super::notation::Move;
use super::setup::Setup;
use crate::error::{Result, refuse};
use crate::game::{Random, Rng, Seat};
use crate::grid::{Bits, Board};

pub(super) const SEAT_NAMES: [&str; SEATS] = ["Black", "White"];

/// What happens next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Control,
    Activate,
    Deactivate,
    Deal,
    Over,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) mover: Seat,
    pub(super) step: Step,
}

impl<const N: usize> State<N> {
    pub(super) fn deal(&mut self, colours: &[Colour]) {
        self.field.deal(colours);
        self.step = if self.field.free.is_empty() { Step::Over } else { Step::Control };
    }

    #[inline]
    fn end_turn(&mut self) {
        self.mover = (self.mover + 1) % SEATS;
        self.step = Step::Control;
    }
}

/// The rules for one board, whose cells fit in `N` words.
#[derive(Debug)]
pub(super) struct Engine<const N: usize> {
    pub(super) board: Board,
    pub(super) near: Neighbours<N>,
    pub(super) first: State<N>,
}

impl<const N: usize> Engine<N> {
    pub(super) fn new(setup: Setup) -> Self {
        let mut first = State { field: Field::new(&setup.owners), mover: 0, step: Step::Deal };
        if let Some(colours) = &setup.colours {
            first.deal(colours);
        }
        Self { near: Neighbours::of(&setup.board), board: setup.board, first }
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(super) fn make(&self, state: &mut State<N>, mv: Move) {
        let field = &mut state.field;
        match mv {
            Move::Control(cell) => {
                field.take(self.near.only(cell), state.mover);
                state.step = if field.free.is_empty() { Step::Over } else { Step::Activate };
            }
            Move::Activate(cell) => {
                field.active.insert(cell);
                state.step = Step::Deactivate;
            }
            Move::Deactivate(cell, colour) => {
                field.deactivate(&self.near, state.mover, cell, colour);
                if field.active.is_empty() {
                    state.end_turn();
                } else if field.free.is_empty() {
                    state.step = Step::Over;
                }
            }
            Move::Pass => {
                field.active = Bits::EMPTY;
                state.end_turn();
            }
        }
    }

    pub(super) fn list_moves(state: &State<N>, moves: &mut Vec<Move>) {
        let field = &state.field;
        match state.step {
            Step::Control => moves.extend(field.free.into_iter().map(Move::Control)),
            Step::Activate => moves.extend(field.owned_by(state.mover).into_iter().map(Move::Activate)),
            Step::Deactivate => {
                for cell in field.active {
                    moves.extend(Colour::ALL.map(|colour| Move::Deactivate(cell, colour)));
                }
                moves.push(Move::Pass);
            }
            Step::Deal | Step::Over => {}
        }
    }

    #[inline(always)]
    pub(super) fn draw_move(state: &State<N>, rng: &mut Rng) -> Move {
        let field = &state.field;
        match state.step {
            Step::Control => Move::Control(field.free.pick(rng.bits())),
            Step::Activate => Move::Activate(field.owned_by(state.mover).pick(rng.bits())),
            _ => match field.active.pick_slot::<3>(rng.bits()) {
                Some((cell, slot)) => Move::Deactivate(cell, Colour::ALL[slot as usize]),
                None => Move::Pass,
            },
        }
    }

    /// Says why a move is illegal, if it is.
    pub(super) fn explain(&self, state: &State<N>, mv: Move) -> Result<()> {
        let (field, mover) = (&state.field, SEAT_NAMES[state.mover]);
        let whose = |cell| field.owner(cell).map_or("free".to_owned(), |seat| format!("{}'s", SEAT_NAMES[seat]));
        match (state.step, mv) {
            (Step::Control, Move::Control(cell)) if !field.free.contains(cell) => {
                refuse!("{} is already {}, and only a free cell can be controlled", self.board.name(cell), whose(cell))
            }
            (Step::Activate, Move::Activate(cell)) if field.owner(cell) != Some(state.mover) => {
                refuse!("{} is {}, and {mover} can activate only {mover}'s cells", self.board.name(cell), whose(cell))
            }
            (Step::Deactivate, Move::Deactivate(cell, _)) if !field.active.contains(cell) => {
                refuse!("{} is not active, so {mover} cannot deactivate it", self.board.name(cell))
            }
            (Step::Control, Move::Control(_))
            | (Step::Activate, Move::Activate(_))
            | (Step::Deactivate, Move::Deactivate(..) | Move::Pass) => Ok(()),
            (Step::Control, _) => refuse!("{mover} must control a free cell now"),
            (Step::Activate, _) => refuse!("{mover} must activate a cell now"),
            (Step::Deactivate, _) => refuse!("{mover} must deactivate an active cell now, or end the turn with D-"),
            (Step::Deal | Step::Over, _) => refuse!("nobody is to move"),
        }
    }
}
