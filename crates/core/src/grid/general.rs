//! Grids as the first rule of secretsnail's proposal, The Hexeract, defines them.

use std::collections::BTreeMap;

use crate::{Result, refuse};

/// One dimension of a [`Grid`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// Its entries run from 0 up to, but not including, this width.
    Finite(u32),
    /// Any entry will do, and those that are equal modulo this width are the same.
    Wrapping(u32),
    /// Any entry will do, and all differ. With no width to wrap at, one that is also said to wrap is no different.
    Infinite,
}

impl Dimension {
    fn reduced(self, entry: i64) -> Option<i64> {
        match self {
            Self::Finite(width) => (0..width.into()).contains(&entry).then_some(entry),
            Self::Wrapping(width) => Some(entry.rem_euclid(width.into())),
            Self::Infinite => Some(entry),
        }
    }
}

/// A space for each location. A location has an entry for each dimension.
///
/// ```
/// use quadrille_core::grid::{Dimension, Grid};
///
/// let mut grid = Grid::new([Dimension::Wrapping(2), Dimension::Finite(3)])?;
/// assert_eq!(grid.locate(&[2, 1])?, [0, 1]);
/// assert_eq!(grid.neighbours(&[0, 0])?, [[1, 0], [0, 1]]);
/// grid.swap(&[0, 0], &[1, 2])?;
/// assert_eq!(grid.space_at(&[1, 2])?, [0, 0]);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    dimensions: Vec<Dimension>,
    /// The spaces that are not where they were made, by where they are.
    moved: BTreeMap<Vec<i64>, Vec<i64>>,
}

impl Grid {
    /// It needs a dimension, and no width may be 0.
    pub fn new(dimensions: impl IntoIterator<Item = Dimension>) -> Result<Self> {
        let dimensions: Vec<_> = dimensions.into_iter().collect();
        if dimensions.is_empty() {
            refuse!("a grid needs at least one dimension");
        }
        if let Some(at) = dimensions.iter().position(|one| matches!(one, Dimension::Finite(0) | Dimension::Wrapping(0)))
        {
            refuse!("dimension {} has no width", at + 1);
        }
        Ok(Self { dimensions, moved: BTreeMap::new() })
    }

    /// Its dimensions, from the first.
    pub fn dimensions(&self) -> &[Dimension] {
        &self.dimensions
    }

    /// The location with each wrapping entry reduced, or why it is not on the grid.
    pub fn locate(&self, location: &[i64]) -> Result<Vec<i64>> {
        if location.len() != self.dimensions.len() {
            refuse!("a location on this grid has {} entries, not {}", self.dimensions.len(), location.len());
        }
        let reduce = |(at, (dimension, &entry)): (usize, (&Dimension, &i64))| match dimension.reduced(entry) {
            Some(entry) => Ok(entry),
            None => refuse!("the location is off the grid: entry {} cannot be {entry}", at + 1),
        };
        self.dimensions.iter().zip(location).enumerate().map(reduce).collect()
    }

    /// The locations that differ from this by 1 in one entry, each once, a dimension at a time.
    ///
    /// Where a dimension of width 1 wraps, a space is its own neighbour.
    pub fn neighbours(&self, location: &[i64]) -> Result<Vec<Vec<i64>>> {
        let (location, mut neighbours) = (self.locate(location)?, Vec::new());
        for (axis, dimension) in self.dimensions.iter().enumerate() {
            for entry in [-1, 1].into_iter().filter_map(|step| dimension.reduced(location[axis].checked_add(step)?)) {
                let mut neighbour = location.clone();
                neighbour[axis] = entry;
                if !neighbours.contains(&neighbour) {
                    neighbours.push(neighbour);
                }
            }
        }
        Ok(neighbours)
    }

    /// Whether one is among the other's [`Grid::neighbours`].
    pub fn are_adjacent(&self, one: &[i64], other: &[i64]) -> Result<bool> {
        Ok(self.neighbours(one)?.contains(&self.locate(other)?))
    }

    /// The space that is at a location now, named by the location at which it was made.
    pub fn space_at(&self, location: &[i64]) -> Result<Vec<i64>> {
        let location = self.locate(location)?;
        Ok(self.moved.get(&location).cloned().unwrap_or(location))
    }

    /// Has the spaces at two locations change places.
    pub fn swap(&mut self, one: &[i64], other: &[i64]) -> Result<()> {
        for (location, space) in
            [(self.locate(one)?, self.space_at(other)?), (self.locate(other)?, self.space_at(one)?)]
        {
            match location == space {
                true => self.moved.remove(&location),
                false => self.moved.insert(location, space),
            };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Dimension::{Finite, Infinite, Wrapping};
    use super::*;

    #[test]
    fn the_rules_own_examples_hold() {
        let grid = |first, second| Grid::new([first, second]).unwrap();
        let flat = grid(Finite(2), Finite(3));
        assert_eq!(flat.locate(&[1, 2]), Ok(vec![1, 2]));
        assert!([&[2, 1][..], &[-1, 0], &[1], &[0, 0, 0]].iter().all(|location| flat.locate(location).is_err()));
        assert_eq!(grid(Wrapping(2), Finite(3)).locate(&[2, 1]), Ok(vec![0, 1]));
        assert_eq!(flat.are_adjacent(&[1, 2], &[1, 0]), Ok(false));
        assert_eq!(grid(Wrapping(2), Wrapping(3)).are_adjacent(&[1, 2], &[1, 0]), Ok(true));
        assert_eq!(grid(Infinite, Wrapping(1)).neighbours(&[i64::MIN, 7]).unwrap(), [[i64::MIN + 1, 0], [i64::MIN, 0]]);
        assert!(Grid::new([]).is_err() && Grid::new([Infinite, Wrapping(0)]).is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn adjacency_runs_both_ways_and_a_swap_undoes_itself(
            axes in prop::collection::vec((prop_oneof![(1..5u32).prop_map(Finite), (1..5u32).prop_map(Wrapping), Just(Infinite)], -2..5i64), 1..5),
        ) {
            let (dimensions, location): (Vec<_>, Vec<_>) = axes.into_iter().unzip();
            let fresh = Grid::new(dimensions).unwrap();
            for neighbour in fresh.neighbours(&location).unwrap_or_default() {
                prop_assert_eq!(fresh.are_adjacent(&neighbour, &location), Ok(true));
                let mut grid = fresh.clone();
                grid.swap(&location, &neighbour).unwrap();
                prop_assert_eq!(grid.space_at(&location), Ok(neighbour.clone()));
                grid.swap(&neighbour, &location).unwrap();
                prop_assert_eq!(&grid, &fresh);
            }
        }
    }
}
