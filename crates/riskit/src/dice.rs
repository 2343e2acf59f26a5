//! Ten-sided dice marked 0 to 9, and how a roll is scored.

use std::cmp::Ordering;

use quadrille_core::game::Random;
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

pub(super) const FACES: usize = 10;
/// The chance that one die does not show zero.
pub(super) const NO_ZERO: f64 = 0.9;

/// How many dice show each face.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Dice([u32; FACES]);

impl Dice {
    #[inline]
    pub(super) fn roll<R: Random + ?Sized>(count: u32, random: &mut R) -> Self {
        let mut dice = Self::default();
        (0..count).for_each(|_| dice.0[random.below(FACES)] += 1);
        dice
    }

    /// Reads a digit for each of `count` dice.
    pub(super) fn read(digits: &str, count: u32) -> Result<Self> {
        if digits.len() != count as usize || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            refuse!("a stack of {count} rolls a digit for each unit, not {}", quoted(digits));
        }
        let mut dice = Self::default();
        digits.bytes().for_each(|digit| dice.0[usize::from(digit - b'0')] += 1);
        Ok(dice)
    }

    /// A digit for each die, highest first.
    pub(super) fn write(&self) -> String {
        (0..FACES).rev().map(|face| face.to_string().repeat(self.0[face] as usize)).collect()
    }

    #[inline]
    fn sum(&self) -> u64 {
        if self.0[0] > 0 { 0 } else { (0..).zip(self.0).map(|(face, count)| face * u64::from(count)).sum() }
    }

    /// The product as its exponents of 2, 3, 5 and 7, which cannot overflow as the product would.
    fn powers(&self) -> [f64; 4] {
        let [_, _, two, three, four, five, six, seven, eight, nine] = self.0.map(f64::from);
        [two + 2.0 * four + six + 3.0 * eight, three + six + 2.0 * nine, five, seven]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scoring {
    /// The sum, or nothing if any die shows zero.
    Sum,
    Product,
}

impl Scoring {
    #[inline]
    pub(super) fn compare(self, one: &Dice, other: &Dice) -> Ordering {
        if self == Self::Sum || one.0[0] > 0 || other.0[0] > 0 {
            return one.sum().cmp(&other.sum());
        }
        let (ours, theirs) = (one.powers(), other.powers());
        log_of(std::array::from_fn(|prime| ours[prime] - theirs[prime])).partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    /// The score, for people to read.
    pub(super) fn total(self, dice: &Dice) -> String {
        if self == Self::Sum || dice.0[0] > 0 {
            return dice.sum().to_string();
        }
        let product = (0_u64..)
            .zip(dice.0)
            .try_fold(1_u64, |product, (face, count)| product.checked_mul(face.checked_pow(count)?));
        product.map_or_else(|| format!("about 10^{:.0}", log_of(dice.powers())), |product| product.to_string())
    }

    /// The mean score of a stack. With product scoring it is capped at 400 dice, to avoid overflow.
    pub(super) fn expected(self, units: u32) -> f64 {
        match self {
            Self::Sum => 5.0 * f64::from(units) * NO_ZERO.powi(units as i32),
            Self::Product => 4.5_f64.powi(units.min(400) as i32),
        }
    }
}

fn log_of(powers: [f64; 4]) -> f64 {
    powers.iter().zip([2.0_f64, 3.0, 5.0, 7.0]).map(|(power, prime)| power * prime.log10()).sum()
}
