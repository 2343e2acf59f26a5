//! What a game may add to the reports of tournaments and studies.

use super::{Game, Map, Seat};
use crate::Name;

/// Extra detail for the lab's reports, from [`Game::reporting`]. Every game gets a report without it.
pub trait Reporting<G: Game> {
    /// What a seat holds after the last move, as amounts whose names never change. With none, its score is reported.
    fn holdings(&self, _state: &G::State, _seat: Seat) -> Vec<(Name, i64)> {
        Vec::new()
    }

    /// A seat's colour in charts, as red, green and blue, if its name calls for one.
    fn seat_colour(&self, _seat: Seat) -> Option<[u8; 3]> {
        None
    }

    /// Curves that help to explain these rules, for a tournament's report.
    fn curves(&self) -> Vec<Curve> {
        Vec::new()
    }

    /// The shape of the board, for a study's map of what each cell is worth.
    fn map(&self) -> Option<Map> {
        None
    }

    /// The cell of the [`Reporting::map`] that a move takes, if it takes one.
    fn cell_taken(&self, _mv: G::Move) -> Option<u16> {
        None
    }
}

/// Adds nothing.
impl<G: Game> Reporting<G> for () {}

/// Some quantities that vary with a whole number.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// What it shows.
    pub title: Name,
    /// What the number counts.
    pub across: Name,
    /// Each line's name, and its values at 0, 1, 2 and so on.
    pub lines: Vec<(Name, Vec<f64>)>,
}

impl Curve {
    /// A curve with these lines.
    pub fn new(title: impl Into<Name>, across: impl Into<Name>, lines: Vec<(impl Into<Name>, Vec<f64>)>) -> Self {
        let lines = lines.into_iter().map(|(name, values)| (name.into(), values)).collect();
        Self { title: title.into(), across: across.into(), lines }
    }
}
