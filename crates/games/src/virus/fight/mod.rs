//! A fight: two to four colonies in one walled field, or one alone in the test dish.
//!
//! These rules have a [`VERSION`], which takes in the prices and the order in which the generator is used. Stored games
//! and championships name it, so what a version does must never change.

mod field;
mod planes;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use quadrille_core::game::{Random, Rng, Seats};
use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::traits::{SHAPE, Virus};
pub use field::Field;

pub const VERSION: u32 = 1;
pub const MOST_COLONIES: usize = 4;
pub(crate) const SIZES: RangeInclusive<u16> = 32..=128;
pub(crate) const GENERATIONS: RangeInclusive<u16> = 1..=5000;

/// Where a fight takes place, and for how long.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Dish {
    /// The cells along a side.
    pub size: u16,
    /// The time limit.
    pub generations: u16,
}

impl Dish {
    pub const USUAL: Self = Self { size: 64, generations: 1000 };

    pub fn new(size: u64, generations: u64) -> Result<Self> {
        let within = |name, value: u64, range: std::ops::RangeInclusive<u16>| match value.try_into() {
            Ok(value) if range.contains(&value) => Ok(value),
            _ => refuse!("{name} must be from {} to {}, not {value}", range.start(), range.end()),
        };
        Ok(Self { size: within("size", size, SIZES)?, generations: within("generations", generations, GENERATIONS)? })
    }

    pub fn check(self) -> Result<()> {
        Self::new(self.size.into(), self.generations.into()).map(drop)
    }

    /// Fights to the end. `watch` is shown every generation, from 0.
    pub fn fight(self, viruses: &[Virus], seed: u32, mut watch: impl FnMut(&Field)) -> Outcome {
        let mut field = Field::new(viruses, self.size.into(), seed);
        let (fewest, mut lasted) = (viruses.len().min(2), vec![0; viruses.len()]);
        loop {
            watch(&field);
            let (generations, areas) = (field.generation(), field.areas());
            lasted.iter_mut().zip(areas).filter(|(_, area)| **area > 0).for_each(|(lasted, _)| *lasted = generations);
            if generations == self.generations || areas.iter().filter(|&&area| area > 0).count() < fewest {
                return Outcome { seed, generations, areas: areas.to_vec(), lasted };
            }
            field.step();
        }
    }
}

/// How a fight ended.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Outcome {
    pub seed: u32,
    /// How long it lasted.
    pub generations: u16,
    /// The cells that each colony was left with.
    pub areas: Vec<u16>,
    /// The last generation in which each had any.
    pub lasted: Vec<u16>,
}

impl Outcome {
    /// Several share a draw.
    pub fn winners(&self) -> Seats {
        Seats::leading(self.areas.len(), |seat| self.areas[seat].into())
    }
}

/// Each colony's first cells. The places are drawn together, and each shape is turned and flipped at random.
fn starts(viruses: &[Virus], size: usize, rng: &mut Rng) -> Vec<Vec<(usize, usize)>> {
    let (margin, apart) = (size / 8, size / 3);
    let places = loop {
        let mut coordinate = || margin + rng.below(size - 2 * margin - SHAPE + 1);
        let places: Vec<_> = viruses.iter().map(|_| (coordinate(), coordinate())).collect();
        let is_apart = |at: usize| {
            places[..at].iter().all(|&(x, y)| x.abs_diff(places[at].0).max(y.abs_diff(places[at].1)) >= apart)
        };
        if (0..places.len()).all(is_apart) {
            break places;
        }
    };
    let placed = |(virus, (left, top)): (&Virus, (usize, usize))| {
        let turn = rng.below(8);
        let flipped = |at: usize, bit: usize| if turn & bit == 0 { at } else { SHAPE - 1 - at };
        let cells = virus.cells().map(|(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        cells.map(|(x, y)| (left + flipped(x, 1), top + flipped(y, 2))).collect()
    };
    viruses.iter().zip(places).map(placed).collect()
}
