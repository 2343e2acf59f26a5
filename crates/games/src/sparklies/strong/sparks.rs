//! Short chains, searched capture by capture until they die out or set a quadrille going.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::field::{Field, Neighbours};
use super::super::notation::Move;

/// Of the chains that die out, only so many of the most gainful are kept.
const MOST_ENDINGS: usize = 3;

/// The moves after the control move, and the field that they lead to.
#[derive(Clone)]
pub(super) struct Spark<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) moves: Vec<Move>,
}

pub(super) struct Sparks<'a, const N: usize> {
    near: &'a Neighbours<N>,
    seat: Seat,
    /// Captures still to be tried.
    patience: usize,
    path: Vec<Move>,
    seen: Vec<u64>,
    gain: u32,
    /// The most gainful chains that capture something and then die out.
    pub(super) endings: Vec<Spark<N>>,
    /// A chain that could go on for ever.
    pub(super) live: Option<Spark<N>>,
}

impl<'a, const N: usize> Sparks<'a, N> {
    /// Tries each of `openings` as the activation, or goes on from the cells that are active already.
    pub(super) fn search(
        near: &'a Neighbours<N>,
        seat: Seat,
        field: &Field<N>,
        openings: Bits<N>,
        patience: usize,
    ) -> Self {
        let mut sparks = Self {
            near,
            seat,
            patience,
            path: Vec::new(),
            seen: Vec::new(),
            gain: field.standing(seat) + 1,
            endings: Vec::new(),
            live: None,
        };
        if !field.active.is_empty() {
            sparks.explore(field);
        }
        for cell in openings {
            sparks.path = vec![Move::Activate(cell)];
            sparks.explore(&field.activated(cell));
        }
        sparks
    }

    fn explore(&mut self, field: &Field<N>) {
        let key = field.key(self.seat + 1);
        if self.live.is_some() || self.seen.contains(&key) {
            return;
        }
        self.seen.push(key);
        let (gain, spark) = (field.standing(self.seat), || Spark { field: *field, moves: self.path.clone() });
        if !field.free.is_empty() && is_live(self.near, field) {
            return self.live = Some(spark());
        }
        if gain > self.gain {
            (self.gain, self.endings) = (gain, vec![spark()]);
        } else if gain == self.gain && self.endings.len() < MOST_ENDINGS {
            self.endings.push(spark());
        }
        if field.free.is_empty() {
            return;
        }
        for (cell, colour) in field.active.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))) {
            let captured = field.captures(self.near, self.seat, cell, colour);
            if !(captured - field.active).is_empty() {
                self.follow(field, &[cell], colour);
            }
            let escaped = (self.near.around(cell) & field.coloured(colour.prey())) - captured - field.active;
            let helpers =
                escaped.into_iter().fold(Bits::EMPTY, |all, prey| all | self.near.around(prey)) & field.active;
            helpers
                .into_iter()
                .filter(|&helper| helper < cell)
                .for_each(|helper| self.follow(field, &[helper, cell], colour));
        }
    }

    fn follow(&mut self, field: &Field<N>, cells: &[Cell], colour: Colour) {
        if self.patience == 0 {
            return;
        }
        self.patience -= 1;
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

/// Whether two active cells have two neighbours in common that are alike, or can be made so.
pub(super) fn is_live<const N: usize>(near: &Neighbours<N>, field: &Field<N>) -> bool {
    field.active.into_iter().any(|one| {
        field.active.into_iter().take_while(|&other| other < one).any(|other| {
            let common = near.around(one) & near.around(other);
            !common.is_empty()
                && Colour::ALL.iter().any(|&colour| (common & (field.coloured(colour) | field.active)).len() > 1)
        })
    })
}
