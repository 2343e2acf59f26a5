//! Random patterns.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::low_bits;
use quadrille_core::{Result, refuse};

use super::{Bitmap, Cells, CellsBuilder, TILE};
use crate::{Memory, Rect};

/// The density is rounded to this many binary digits.
const PRECISION: u32 = 16;

impl Cells {
    /// A rectangle around the origin in which each cell is alive with the chance `density`.
    ///
    /// A seed gives the same soup on every machine.
    pub fn soup(width: u32, height: u32, density: f64, seed: u64, memory: Memory) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            refuse!("a soup's density is from 0 to 1, not {density}");
        }
        let rect = Rect::centred(width.into(), height.into());
        let tiles = u128::from(width.div_ceil(TILE as u32)) * u128::from(height.div_ceil(TILE as u32));
        memory.check_fits(tiles * size_of::<Bitmap>() as u128, &format!("a soup of {width}x{height}"))?;
        let chance = (density * f64::from(1 << PRECISION)).round() as u32;
        let (mut rng, mut builder) = (Rng::new(seed), CellsBuilder::new(memory));
        for y in rect.y..rect.bottom() {
            for x in (rect.x..rect.right()).step_by(64) {
                builder.draw(x, y, 0, random_word(chance, &mut rng) & low_bits((rect.right() - x) as u64))?;
            }
        }
        builder.finish()
    }
}

/// Returns 64 random cells, each alive with the probability `chance / 2^PRECISION`.
///
/// It reads the bits of `chance` from the lowest. For a 1 it ORs in a random word, which halves the probability of a
/// dead cell. For a 0 it ANDs one in, which halves the probability of a live cell.
fn random_word(chance: u32, rng: &mut Rng) -> u64 {
    let certain = if chance >> PRECISION == 1 { u64::MAX } else { 0 };
    let digits = chance.trailing_zeros()..PRECISION;
    digits.fold(certain, |word, digit| if chance >> digit & 1 == 1 { word | rng.bits() } else { word & rng.bits() })
}
