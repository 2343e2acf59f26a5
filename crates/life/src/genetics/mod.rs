//! Genetics: beings of three genders in a ring of cells, who breed by a table. `docs/life/genetics.md` gives the rules.

mod text;

use quadrille_core::game::{Random, Rng};
use quadrille_core::{Result, refuse};
use serde::{Deserialize, Serialize};

pub use text::{MAX_FILE_BYTES, PRESETS};

pub const GENDERS: [char; 3] = ['A', 'B', 'C'];
/// The possible pairs of neighbouring cells, one for each row of the table. Genders are 1 to 3, and 0 is an empty cell.
const PARENTS: [[u8; 2]; 9] = [[1, 1], [2, 2], [3, 3], [1, 2], [1, 3], [2, 3], [1, 0], [2, 0], [3, 0]];
/// The children's cells in order of birth, as offsets from the first parent towards the other cell of the pair.
const CHILD_OFFSETS: [isize; 4] = [1, 0, 2, -1];
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(crate) struct Brood {
    children: u8,
    /// 1, 2 or 3, for A, B or C.
    gender: u8,
    /// Each child's chance of survival, as a percentage.
    chance: u8,
}

/// Who survives when several children land on one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Crowding {
    One,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Founders {
    /// Each cell is as likely to be empty as to hold any one gender.
    Scattered,
    /// An A, a B and a C, evenly spaced.
    Three,
    /// An A in the middle.
    One,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Heredity {
    /// For A+A, B+B, C+C, A+B, A+C and B+C, and then for each of A, B and C beside an empty cell.
    broods: [Brood; PARENTS.len()],
    crowding: Crowding,
    start: Founders,
}

impl Brood {
    fn check(self) -> Result<()> {
        match self {
            Self { children, .. } if usize::from(children) > CHILD_OFFSETS.len() => {
                refuse!("there are 0 to {} children, not {children}", CHILD_OFFSETS.len())
            }
            Self { gender: 0 | 4.., .. } => refuse!("a gender is 1, 2 or 3"),
            Self { chance: chance @ 101.., .. } => refuse!("a chance is from 0 to 100, not {chance}"),
            _ => Ok(()),
        }
    }
}

/// A ring of cells that breeds by a [`Heredity`] table.
pub struct Ring {
    heredity: Heredity,
    /// Each cell's gender, or 0.
    pub cells: Vec<u8>,
    rng: Rng,
}

impl Ring {
    pub fn new(heredity: Heredity, width: usize, seed: u64) -> Result<Self> {
        for (brood, parents) in heredity.broods.iter().zip(PARENTS) {
            brood.check().map_err(|error| error.at(text::label(parents)))?;
        }
        if !WIDTHS.contains(&width) {
            refuse!("the ring has {} to {} cells, not {width}", WIDTHS.start(), WIDTHS.end());
        }
        let (mut cells, mut rng) = (vec![0; width], Rng::new(seed));
        match heredity.start {
            Founders::Scattered => cells.fill_with(|| rng.below(GENDERS.len() + 1) as u8),
            Founders::Three => (1..=3).for_each(|gender| cells[width * (2 * gender - 1) / 6] = gender as u8),
            Founders::One => cells[width / 2] = 1,
        }
        Ok(Self { heredity, cells, rng })
    }

    pub fn populations(&self) -> [usize; 3] {
        [1, 2, 3].map(|gender| self.cells.iter().filter(|&&cell| cell == gender).count())
    }

    pub fn step(&mut self) {
        let Self { heredity, cells, rng } = self;
        let width = cells.len();
        // Each cell's child so far, and how many have landed there.
        let mut next = vec![(0, 0); width];
        for at in 0..width {
            let pair = [cells[at], cells[(at + 1) % width]];
            let row = PARENTS.iter().position(|&[one, other]| pair == [one, other] || pair == [other, one]);
            let Some(brood) = row.map(|row| heredity.broods[row]) else { continue };
            let faces_left = pair[0] == 0 || (pair[1] != 0 && rng.below(2) == 0);
            for &child_offset in &CHILD_OFFSETS[..brood.children.into()] {
                if rng.below(100) < brood.chance.into() {
                    let offset = if faces_left { 1 - child_offset } else { child_offset };
                    let (child, landed) = &mut next[(at + width).wrapping_add_signed(offset) % width];
                    *landed += 1;
                    *child = if rng.below(*landed) == 0 { brood.gender } else { *child };
                }
            }
        }
        let survivor = |(child, landed)| if landed > 1 && heredity.crowding == Crowding::None { 0 } else { child };
        *cells = next.into_iter().map(survivor).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(table: &str, cells: &[u8], seed: u64) -> Vec<u8> {
        let mut ring = Ring::new(Heredity::read(table.as_bytes()).unwrap(), cells.len(), seed).unwrap();
        ring.cells = cells.to_vec();
        ring.step();
        ring.cells
    }

    #[test]
    fn children_replace_their_parents_in_the_nearest_cells() {
        assert_eq!(after("A+B 4 C 100", &[0, 0, 2, 1, 0, 0], 1), [0, 3, 3, 3, 3, 0]);
        assert_eq!(after("A+B 4 C 100", &[1, 0, 0, 0, 0, 2], 1), [3, 3, 0, 0, 3, 3]);
        assert_eq!(after("A 1 B 100", &[0, 0, 1, 0, 0], 1), [0, 2, 0, 2, 0]);
        assert_eq!(after("A 3 B 100\ncrowding: none", &[0, 0, 0, 1, 0, 0, 0], 1), [0, 2, 2, 0, 2, 2, 0]);
        assert_eq!(after("A+A 2 A 100", &[1, 2, 0, 3, 3], 1), [0; 5]);
    }

    #[test]
    fn chances_and_ties_are_as_the_table_says() {
        let count = |table: &str, cells: [u8; 4], gender: u8| {
            after(table, &cells.repeat(10_000), 1).into_iter().filter(|&cell| cell == gender).count() as i32
        };
        assert!((count("A+B 2 C 30", [1, 2, 0, 0], 3) - 6000).abs() < 250);
        assert!((count("A 1 A 100\nB 1 B 100", [1, 0, 2, 0], 1) - 10_000).abs() < 250);
        let leftwards = (0..2000).filter(|&seed| after("A+B 1 C 100", &[1, 2, 0, 0], seed)[0] == 3).count() as i32;
        assert!((leftwards - 1000).abs() < 90);
    }

    /// Compares how full the ring ends up and how many cells change (both in quarters), and how many genders are left.
    #[test]
    fn no_two_presets_behave_alike() {
        let character = |&(name, _, _): &(&str, _, _)| {
            let mut ring = Ring::new(Heredity::read(name.as_bytes()).unwrap(), 1000, 1).unwrap();
            (0..800).for_each(|_| ring.step());
            let before = ring.cells.clone();
            ring.step();
            let changed = before.iter().zip(&ring.cells).filter(|(then, now)| then != now).count();
            let populations = ring.populations();
            (
                populations.iter().sum::<usize>() / 251,
                populations.iter().filter(|&&count| count > 0).count(),
                changed / 251,
            )
        };
        let characters: Vec<_> = PRESETS.iter().map(character).collect();
        assert_eq!(characters.iter().collect::<std::collections::BTreeSet<_>>().len(), PRESETS.len(), "{characters:?}");
    }
}
