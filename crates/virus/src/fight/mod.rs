//! A fight: two to four colonies in one walled field, or one alone in the test dish.
//!
//! [`VERSION`] covers these rules, the prices and the order of random draws. Stored games and championships record it,
//! so the behaviour of a version must never change.

mod field;
mod planes;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use quadrille_core::game::{Random, Rng, Seats};
use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::traits::{SHAPE_SIDE, Virus};
pub use field::Field;

pub const VERSION: u32 = 1;
pub const MAX_COLONIES: usize = 4;
pub(crate) const SIZES: RangeInclusive<u16> = 32..=128;
pub(crate) const GENERATIONS: RangeInclusive<u16> = 1..=5000;

/// The field's size and the fight's time limit.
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

    /// Runs a fight to its end. `watch` is called for every generation, from 0.
    pub fn fight(self, viruses: &[Virus], seed: u32, mut watch: impl FnMut(&Field)) -> Outcome {
        let mut field = Field::new(viruses, self.size.into(), seed);
        let (min_alive, mut lasted) = (viruses.len().min(2), vec![0; viruses.len()]);
        loop {
            watch(&field);
            let (generations, areas) = (field.generation(), field.areas());
            lasted.iter_mut().zip(areas).filter(|(_, area)| **area > 0).for_each(|(lasted, _)| *lasted = generations);
            if generations == self.generations || areas.iter().filter(|&&area| area > 0).count() < min_alive {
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
    /// How long the fight lasted.
    pub generations: u16,
    /// The cells that each colony was left with.
    pub areas: Vec<u16>,
    /// The last generation in which each colony had any cells.
    pub lasted: Vec<u16>,
}

impl Outcome {
    /// The colonies with the largest area. More than one means a draw.
    pub fn winners(&self) -> Seats {
        Seats::leading(self.areas.len(), |seat| self.areas[seat].into())
    }
}

/// Each colony's starting cells. All the origins are redrawn until they are far enough apart, and each shape is turned
/// and flipped at random.
fn starts(viruses: &[Virus], size: usize, rng: &mut Rng) -> Vec<Vec<(usize, usize)>> {
    let (margin, apart) = (size / 8, size / 3);
    let origins = loop {
        let mut coordinate = || margin + rng.below(size - 2 * margin - SHAPE_SIDE + 1);
        let origins: Vec<_> = viruses.iter().map(|_| (coordinate(), coordinate())).collect();
        let is_apart = |at: usize| {
            origins[..at].iter().all(|&(x, y)| x.abs_diff(origins[at].0).max(y.abs_diff(origins[at].1)) >= apart)
        };
        if (0..origins.len()).all(is_apart) {
            break origins;
        }
    };
    let placed = |(virus, (left, top)): (&Virus, (usize, usize))| {
        let turn = rng.below(8);
        let flipped = |at: usize, bit: usize| if turn & bit == 0 { at } else { SHAPE_SIDE - 1 - at };
        let cells = virus.cells().map(|(x, y)| if turn & 4 == 0 { (x, y) } else { (y, x) });
        cells.map(|(x, y)| (left + flipped(x, 1), top + flipped(y, 2))).collect()
    };
    viruses.iter().zip(origins).map(placed).collect()
}
