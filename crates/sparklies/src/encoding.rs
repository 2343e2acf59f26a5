//! Sparklies as numbers. The actions are a board of controls, one of activations and one of deactivations to each
//! colour, and then a pass and a swap.

use quadrille_core::game::{Encoding, Planes, Seat};

use super::colour::Colour;
use super::engine::{Engine, State};
use super::notation::Move;
use super::order::Step;

const BOARDS: usize = 2 + Colour::ALL.len();

impl<const N: usize> Encoding<Self> for Engine<N> {
    fn action_count(&self) -> usize {
        BOARDS * self.shape.board.cell_count() + 2
    }

    fn action(&self, mv: Move) -> usize {
        let (board, cell) = match mv {
            Move::Control(cell) => (0, cell),
            Move::Activate(cell) => (1, cell),
            Move::Deactivate(cell, colour) => (2 + colour as usize, cell),
            Move::Pass => (BOARDS, 0),
            Move::Swap => (BOARDS, 1),
        };
        board * self.shape.board.cell_count() + usize::from(cell)
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.shape.board.shape()
    }

    fn observe(&self, State { field, mover, step, clock, extra, .. }: &State<N>, seat: Seat, planes: &mut Planes) {
        Planes::sides(seat, self.players).for_each(|(side, name)| planes.set(name, &field.owned_by(side).0));
        for (colour, name) in Colour::ALL.into_iter().zip(["red", "green", "blue"]) {
            planes.set(name, &field.coloured(colour).0);
        }
        planes.set("active", &field.active.0);
        planes.flag("my move", *mover == seat);
        for (each, name) in [(Step::Control, "control"), (Step::Activate, "activate"), (Step::Deactivate, "deactivate")]
        {
            planes.flag(name, *step == each);
        }
        planes.flag("handicap or swap to come", extra.is_some());
        if !self.is_classic() {
            let count = 0..=i64::from(i32::MAX);
            planes.number("round", count.clone(), clock.round as i64);
            planes.number("step in the round", count.clone(), clock.index as i64);
            planes.number("ticks left", count.clone(), clock.last_tick.saturating_sub(clock.index) as i64);
            planes.number("passes in a row", count, clock.passes as i64);
            Planes::sides(seat, self.players)
                .for_each(|(side, name)| planes.flag(format_args!("lead: {name}"), side == clock.leader));
        }
        planes.seat(seat, self.players);
    }
}
