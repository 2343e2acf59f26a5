//! Larger than Life, and its higher-range forms: rules that count the live cells within some range.

mod notation;
mod shape;

use super::next::fading;
pub(super) use notation::{is_larger, read};
use shape::Shape;

/// Counts from the first to the last, in order and apart.
pub(crate) type Spans = Vec<[i32; 2]>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Larger {
    range: i32,
    pub(crate) last_state: u8,
    /// In MCell's notation, whether a live cell counts itself. The HROT notation has no such field.
    counts_middle: Option<bool>,
    pub(crate) survival: Spans,
    pub(crate) birth: Spans,
    shape: Shape,
    /// Whether empty space comes to life, and whether it then stays alive.
    pub(super) background: [bool; 2],
}

fn holds(spans: &Spans, count: i32) -> bool {
    spans.get(spans.partition_point(|span| span[1] < count)).is_some_and(|span| span[0] <= count)
}

impl Larger {
    /// How far a change can spread in one generation, across or down.
    pub(crate) fn reach(&self) -> i32 {
        if self.shape == Shape::Lettered('L') { 2 * self.range } else { self.range }
    }

    /// Whether every other cell, as on a chessboard, has its neighbourhood upside down.
    pub(crate) fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    /// What a live cell at this offset adds to the count.
    pub(crate) fn weight(&self, dx: i32, dy: i32) -> i32 {
        let (weight, middle) = (self.shape.weight(self.range, dx, dy), i32::from(self.counts_middle == Some(true)));
        match self.shape {
            _ if (dx, dy) != (0, 0) => weight,
            Shape::Weighted { .. } => weight,
            Shape::Lettered('G') => weight + middle,
            _ => middle,
        }
    }

    /// What a cell's weight is multiplied by in each state, unless only state 1 counts.
    pub(crate) fn state_weights(&self) -> Option<&[u8]> {
        if let Shape::Weighted { states, .. } = &self.shape { states.as_deref() } else { None }
    }

    /// The offsets of the square that holds the neighbourhood.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let reach = self.reach();
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)))
    }

    /// The count when every cell is alive.
    pub(crate) fn total(&self) -> i32 {
        self.offsets().map(|(dx, dy)| self.weight(dx, dy)).sum()
    }

    pub(crate) fn lives(&self, is_alive: bool, count: i32) -> bool {
        holds(if is_alive { &self.survival } else { &self.birth }, count)
    }

    fn find_background(&self) -> [bool; 2] {
        let empty = self.state_weights().map_or(0, |weights| i32::from(weights[0]) * self.total());
        let is_born = self.lives(false, empty);
        [is_born, is_born && self.lives(true, self.total())]
    }

    /// The next state of a cell, from the state at each offset.
    pub(crate) fn next_state(&self, is_flipped: bool, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let worth =
            |state: u8| self.state_weights().map_or(u8::from(state == 1), |weights| weights[usize::from(state)]);
        let term = |(dx, dy): (i32, i32)| {
            self.weight(dx, if is_flipped { -dy } else { dy }) * i32::from(worth(state_at(dx, dy)))
        };
        let state = state_at(0, 0);
        fading(state, self.lives(state == 1, self.offsets().map(term).sum()), self.last_state)
    }
}
