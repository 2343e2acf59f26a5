//! A finite grid with its locations numbered, and the nested map that shows it.

use std::fmt;
use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use quadrille_core::grid::{Dimension, Grid};
use quadrille_core::{Result, refuse};

pub const MOST_DIMENSIONS: usize = 8;
/// So that an entry is one digit.
pub(super) const WIDEST: u8 = 9;
const MOST_SPACES: usize = 6561;

/// A location's number. The last entry changes fastest.
pub type Place = u16;
pub type Entries = ArrayVec<u8, MOST_DIMENSIONS>;

pub struct Shape {
    grid: Grid,
    pub(crate) widths: Entries,
    pub(crate) wraps: Vec<bool>,
    pub(crate) centre: Place,
    pub(crate) corners: Vec<Place>,
    entries: Vec<Entries>,
    neighbours: Vec<ArrayVec<Place, { 2 * MOST_DIMENSIONS }>>,
}

impl Shape {
    pub(super) fn new(widths: Entries, wraps: Vec<bool>) -> Result<Self> {
        let count = widths.iter().map(|&width| usize::from(width)).product::<usize>();
        if count > MOST_SPACES {
            refuse!("that makes {count} spaces, and the limit is {MOST_SPACES}");
        }
        let dimension =
            |(&width, &wraps): (&u8, _)| if wraps { Dimension::Wrapping } else { Dimension::Finite }(width.into());
        let grid = Grid::new(widths.iter().zip(&wraps).map(dimension))?;
        let entries_of = |place: usize| {
            let stride = |axis: usize| widths[axis + 1..].iter().map(|&width| usize::from(width)).product::<usize>();
            (0..widths.len()).map(|axis| (place / stride(axis) % usize::from(widths[axis])) as u8).collect()
        };
        let entries = (0..count).map(entries_of).collect();
        let mut shape = Self { grid, widths, wraps, centre: 0, corners: Vec::new(), entries, neighbours: Vec::new() };
        shape.centre = shape.number(shape.widths.iter().map(|&width| i64::from(width / 2)));
        shape.corners = shape.places().filter(|&place| shape.inner_axes(place).next().is_none()).collect();
        for place in 0..count {
            let location: Vec<_> = shape.entries[place].iter().map(|&entry| i64::from(entry)).collect();
            let around = shape.grid.neighbours(&location)?.into_iter().map(|one| shape.number(one)).collect();
            shape.neighbours.push(around);
        }
        Ok(shape)
    }

    pub fn space_count(&self) -> usize {
        self.entries.len()
    }

    pub fn places(&self) -> std::ops::Range<Place> {
        0..self.space_count() as Place
    }

    pub fn place(&self, location: &[i64]) -> Result<Place> {
        self.grid.locate(location).map(|location| self.number(location))
    }

    pub fn entries(&self, place: Place) -> &[u8] {
        &self.entries[usize::from(place)]
    }

    pub fn neighbours(&self, place: Place) -> &[Place] {
        &self.neighbours[usize::from(place)]
    }

    /// The dimensions in which it is at neither end.
    pub(super) fn inner_axes(&self, place: Place) -> impl Iterator<Item = usize> {
        let entries = self.entries(place);
        (0..entries.len()).filter(move |&axis| (1..self.widths[axis] - 1).contains(&entries[axis]))
    }

    /// In single steps, with nothing in the way.
    pub(crate) fn distance(&self, one: Place, other: Place) -> u32 {
        let (one, other) = (self.entries(one), self.entries(other));
        let along = |axis: usize| {
            let apart = one[axis].abs_diff(other[axis]);
            u32::from(if self.wraps[axis] { apart.min(self.widths[axis] - apart) } else { apart })
        };
        (0..one.len()).map(along).sum()
    }

    /// `011112`
    pub fn digits(&self, place: Place) -> String {
        self.entries(place).iter().map(|entry| char::from(b'0' + entry)).collect()
    }

    /// `[0,1,1,1,1,2]`
    pub fn location(&self, place: Place) -> String {
        let mut text: String = self.entries(place).iter().flat_map(|entry| [',', char::from(b'0' + entry)]).collect();
        text.replace_range(..1, "[");
        text + "]"
    }

    /// Its column and row on the map. The odd dimensions run across and the even ones down, the earlier the coarser.
    pub(super) fn on_map(&self, place: Place) -> [usize; 2] {
        [0, 1].map(|side| {
            let axes = self.entries(place).iter().zip(&self.widths).skip(side).step_by(2);
            axes.fold(0, |at, (&entry, &width)| at * usize::from(width) + usize::from(entry))
        })
    }

    /// For each column of the map (side 0) or row (side 1): its entries, and how many blocks begin there.
    pub(super) fn rulings(&self, side: usize) -> Vec<(Entries, usize)> {
        let first = |entries: &&Entries| entries.iter().skip(1 - side).step_by(2).all(|&entry| entry == 0);
        let ruling = |entries: &Entries| {
            let own: Entries = entries.iter().copied().skip(side).step_by(2).collect();
            let zeros = own.iter().rev().take_while(|&&entry| entry == 0).count();
            let blocks = if zeros == own.len() { 0 } else { zeros };
            (own, blocks)
        };
        self.entries.iter().filter(first).map(ruling).collect()
    }

    fn number(&self, location: impl IntoIterator<Item = i64>) -> Place {
        location
            .into_iter()
            .zip(&self.widths)
            .fold(0, |place, (entry, &width)| place * Place::from(width) + entry as Place)
    }
}

// All the rest follows from the grid.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.hash(state);
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.dimensions().fmt(f)
    }
}
