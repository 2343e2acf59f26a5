//! Short chains, searched capture by capture until they die out or start a quadrille.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::field::{Field, Neighbours};
use super::super::notation::Move;

/// Of the chains that die out, at most this many are kept, all with the largest gain.
const MAX_ENDINGS: usize = 3;

/// The moves after the control move, and the field that they lead to.
#[derive(Clone)]
pub(super) struct ShortChain<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) moves: Vec<Move>,
}

pub(super) struct ShortChains<'a, const N: usize> {
    near: &'a Neighbours<N>,
    seat: Seat,
    /// How many more captures the search may try.
    tries_left: usize,
    path: Vec<Move>,
    seen: Vec<u64>,
    gain: u32,
    /// The chains that capture most and then die out.
    pub(super) endings: Vec<ShortChain<N>>,
    /// A chain that could go on for ever.
    pub(super) endless: Option<ShortChain<N>>,
}

impl<'a, const N: usize> ShortChains<'a, N> {
    /// Tries each of `openings` as the activation, or goes on from the cells that are active already.
    pub(super) fn search(
        near: &'a Neighbours<N>,
        seat: Seat,
        field: &Field<N>,
        openings: Bits<N>,
        tries_left: usize,
    ) -> Self {
        let mut chains = Self {
            near,
            seat,
            tries_left,
            path: Vec::new(),
            seen: Vec::new(),
            gain: field.material(seat) + 1,
            endings: Vec::new(),
            endless: None,
        };
        if !field.active.is_empty() {
            chains.explore(field);
        }
        for cell in openings {
            chains.path = vec![Move::Activate(cell)];
            chains.explore(&field.activated(cell));
        }
        chains
    }

    fn explore(&mut self, field: &Field<N>) {
        let key = field.key(self.seat + 1);
        if self.endless.is_some() || self.seen.contains(&key) {
            return;
        }
        self.seen.push(key);
        let (gain, chain) = (field.material(self.seat), || ShortChain { field: *field, moves: self.path.clone() });
        if !field.free.is_empty() && can_rotate(self.near, field) {
            return self.endless = Some(chain());
        }
        if gain > self.gain {
            (self.gain, self.endings) = (gain, vec![chain()]);
        } else if gain == self.gain && self.endings.len() < MAX_ENDINGS {
            self.endings.push(chain());
        }
        if field.free.is_empty() {
            return;
        }
        for (cell, colour) in field.active.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            let captured = field.captures(self.near, self.seat, cell, colour);
            if !(captured - field.active).is_empty() {
                self.follow(field, &[cell], colour);
            }
            let uncaptured = (self.near.around(cell) & field.coloured(colour.prey())) - captured - field.active;
            let helpers =
                uncaptured.into_iter().fold(Bits::EMPTY, |all, prey| all | self.near.around(prey)) & field.active;
            helpers
                .into_iter()
                .filter(|&helper| helper < cell)
                .for_each(|helper| self.follow(field, &[helper, cell], colour));
        }
    }

    fn follow(&mut self, field: &Field<N>, cells: &[Cell], colour: Colour) {
        if self.tries_left == 0 {
            return;
        }
        self.tries_left -= 1;
        let (mut next, length) = (*field, self.path.len());
        for &cell in cells {
            if !next.free.is_empty() {
                next.deactivate(self.near, self.seat, cell, colour);
                self.path.push(Move::Deactivate(cell, colour));
            }
        }
        self.explore(&next);
        self.path.truncate(length);
    }
}

/// Whether a quadrille can start: two active cells share two neighbours that have one colour, or are active and so can
/// take it.
pub(super) fn can_rotate<const N: usize>(near: &Neighbours<N>, field: &Field<N>) -> bool {
    field.active.into_iter().any(|one| {
        field.active.into_iter().take_while(|&other| other < one).any(|other| {
            let common = near.around(one) & near.around(other);
            !common.is_empty()
                && Colour::ALL.iter().any(|&colour| (common & (field.coloured(colour) | field.active)).len() > 1)
        })
    })
}
