//! A finite grid with its locations numbered, and the nested map that shows it.

use std::fmt;
use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use quadrille_core::grid::{Dimension, Grid};
use quadrille_core::{Result, refuse};

pub const MAX_DIMENSIONS: usize = 8;
/// Keeps each coordinate to one digit.
pub(super) const MAX_WIDTH: u8 = 9;
const MAX_SPACES: usize = 6561;

/// A fixed location on the grid, as an index in which the last coordinate changes fastest. A swap changes which space
/// is at a point.
pub type Point = u16;
pub type Coordinates = ArrayVec<u8, MAX_DIMENSIONS>;

pub struct Shape {
    grid: Grid,
    pub(crate) widths: Coordinates,
    pub(crate) wraps: Vec<bool>,
    pub(crate) centre: Point,
    pub(crate) corners: Vec<Point>,
    coordinates: Vec<Coordinates>,
    neighbours: Vec<ArrayVec<Point, { 2 * MAX_DIMENSIONS }>>,
}

impl Shape {
    pub(super) fn new(widths: Coordinates, wraps: Vec<bool>) -> Result<Self> {
        let count = widths.iter().map(|&width| usize::from(width)).product::<usize>();
        if count > MAX_SPACES {
            refuse!("that makes {count} spaces, and the limit is {MAX_SPACES}");
        }
        let dimension =
            |(&width, &wraps): (&u8, _)| if wraps { Dimension::Wrapping } else { Dimension::Finite }(width.into());
        let grid = Grid::new(widths.iter().zip(&wraps).map(dimension))?;
        let coordinates_of = |point: usize| {
            let stride = |axis: usize| widths[axis + 1..].iter().map(|&width| usize::from(width)).product::<usize>();
            (0..widths.len()).map(|axis| (point / stride(axis) % usize::from(widths[axis])) as u8).collect()
        };
        let coordinates = (0..count).map(coordinates_of).collect();
        let mut shape =
            Self { grid, widths, wraps, centre: 0, corners: Vec::new(), coordinates, neighbours: Vec::new() };
        shape.centre = shape.number(shape.widths.iter().map(|&width| i64::from(width / 2)));
        shape.corners = shape.points().filter(|&point| shape.inner_axes(point).next().is_none()).collect();
        for point in 0..count {
            let location: Vec<_> = shape.coordinates[point].iter().map(|&coordinate| i64::from(coordinate)).collect();
            let around = shape.grid.neighbours(&location)?.into_iter().map(|one| shape.number(one)).collect();
            shape.neighbours.push(around);
        }
        Ok(shape)
    }

    pub fn space_count(&self) -> usize {
        self.coordinates.len()
    }

    pub fn points(&self) -> std::ops::Range<Point> {
        0..self.space_count() as Point
    }

    pub fn point(&self, location: &[i64]) -> Result<Point> {
        self.grid.locate(location).map(|location| self.number(location))
    }

    pub fn coordinates(&self, point: Point) -> &[u8] {
        &self.coordinates[usize::from(point)]
    }

    pub fn neighbours(&self, point: Point) -> &[Point] {
        &self.neighbours[usize::from(point)]
    }

    /// The dimensions in which the point is at neither end.
    pub(super) fn inner_axes(&self, point: Point) -> impl Iterator<Item = usize> {
        let coordinates = self.coordinates(point);
        (0..coordinates.len()).filter(move |&axis| (1..self.widths[axis] - 1).contains(&coordinates[axis]))
    }

    /// The number of single steps between two points, ignoring fences.
    pub(crate) fn distance(&self, one: Point, other: Point) -> u32 {
        let (one, other) = (self.coordinates(one), self.coordinates(other));
        let along = |axis: usize| {
            let apart = one[axis].abs_diff(other[axis]);
            u32::from(if self.wraps[axis] { apart.min(self.widths[axis] - apart) } else { apart })
        };
        (0..one.len()).map(along).sum()
    }

    /// `011112`
    pub fn digits(&self, point: Point) -> String {
        self.coordinates(point).iter().map(|coordinate| char::from(b'0' + coordinate)).collect()
    }

    /// `[0,1,1,1,1,2]`
    pub fn location(&self, point: Point) -> String {
        let mut text: String =
            self.coordinates(point).iter().flat_map(|coordinate| [',', char::from(b'0' + coordinate)]).collect();
        text.replace_range(..1, "[");
        text + "]"
    }

    /// The point's column and row on the map. Dimensions 1, 3, 5… run across and 2, 4, 6… run down. Earlier dimensions
    /// form the outer blocks.
    pub(super) fn on_map(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|side| {
            let axes = self.coordinates(point).iter().zip(&self.widths).skip(side).step_by(2);
            axes.fold(0, |at, (&coordinate, &width)| at * usize::from(width) + usize::from(coordinate))
        })
    }

    /// For each column (side 0) or row (side 1) of the map: its coordinates, and how many nested blocks begin there.
    pub(super) fn map_headers(&self, side: usize) -> Vec<(Coordinates, usize)> {
        let first = |coordinates: &&Coordinates| {
            coordinates.iter().skip(1 - side).step_by(2).all(|&coordinate| coordinate == 0)
        };
        let header = |coordinates: &Coordinates| {
            let own: Coordinates = coordinates.iter().copied().skip(side).step_by(2).collect();
            let zeros = own.iter().rev().take_while(|&&coordinate| coordinate == 0).count();
            let blocks = if zeros == own.len() { 0 } else { zeros };
            (own, blocks)
        };
        self.coordinates.iter().filter(first).map(header).collect()
    }

    fn number(&self, location: impl IntoIterator<Item = i64>) -> Point {
        location
            .into_iter()
            .zip(&self.widths)
            .fold(0, |point, (coordinate, &width)| point * Point::from(width) + coordinate as Point)
    }
}

// Every other field is derived from the grid.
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
