//! Virus as numbers. An action picks a ready-made virus, and there is no board.

use quadrille_core::game::{Encoding, Planes, Seat};

use super::Virus;
use super::ready::ready_made;
use super::state::{Rules, View};

impl Encoding<Self> for Rules {
    fn action_count(&self) -> usize {
        ready_made().len()
    }

    fn action(&self, virus: Virus) -> usize {
        ready_made().iter().position(|ready| *ready == virus).unwrap_or_default()
    }

    fn plane_shape(&self) -> Vec<usize> {
        vec![ready_made().len()]
    }

    fn observe(&self, view: &View, seat: Seat, planes: &mut Planes) {
        for (side, name) in Planes::sides(seat, self.players) {
            planes.each(name, 0..=1, |action| (view.picks.get(side) == Some(&Some(ready_made()[action]))).into());
        }
        planes.seat(seat, self.players);
    }
}
