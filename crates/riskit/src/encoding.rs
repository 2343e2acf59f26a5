//! Risk It as numbers. The actions are a board of attackers for each direction, and then a pass.

use quadrille_core::game::{Encoding, Planes, Seat};
use quadrille_core::grid::Cell;

use super::engine::{CELLS, DIRECTIONS, Engine, Move, State};

impl Encoding<Self> for Engine {
    fn action_count(&self) -> usize {
        DIRECTIONS.len() * CELLS + 1
    }

    fn action(&self, mv: Move) -> usize {
        let attack = mv.and_then(|attack| {
            let direction =
                DIRECTIONS.iter().position(|&offset| attack.from.wrapping_add_signed(offset) == attack.to)?;
            Some(direction * CELLS + usize::from(attack.from))
        });
        attack.unwrap_or(DIRECTIONS.len() * CELLS)
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.board.shape()
    }

    fn observe(&self, state: &State, seat: Seat, planes: &mut Planes) {
        let seats = self.starts.len();
        Planes::sides(seat, seats).for_each(|(side, name)| planes.set(name, &state.owned[side].0));
        planes.each("units", 0..=u32::MAX.into(), |cell| state.stack(cell as Cell).into());
        planes.seat(seat, seats);
    }
}
