//! A virus: its name, its eight traits, and what they cost.

#![doc(hidden)]

use std::ops::RangeInclusive;

use arrayvec::ArrayString;
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

pub const BUDGET: u32 = 100;
pub(crate) const NEIGHBOURS: u8 = 8;
/// The sides of the die. Reproduction, ageing and aggressiveness are chances out of this number.
pub(crate) const DIE_SIDES: u8 = 8;
pub(crate) const MAX_LIFESPAN: u8 = 16;
/// The side of the square that a starting shape is drawn in.
pub(crate) const SHAPE_SIDE: usize = 5;
pub(crate) const MAX_NAME_CHARS: usize = 24;

/// Indexed by the number of neighbours. Birth on 0 would fill the field at once, so it is not allowed.
pub const BIRTH_PRICES: [u32; 9] = [0, 30, 22, 12, 8, 5, 3, 2, 1];
pub const SURVIVAL_PRICES: [u32; 9] = [2, 3, 4, 4, 4, 4, 4, 3, 3];

pub(crate) type Name = ArrayString<{ 4 * MAX_NAME_CHARS }>;

/// `birth` and `survival` are bit sets of neighbour counts. A virus built from input must pass `Virus::check`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Virus {
    pub name: Name,
    pub birth: u16,
    pub survival: u16,
    pub aggressiveness: u8,
    pub reproduction: u8,
    pub ageing: u8,
    pub lifespan: u8,
    /// The first age at which a cell breeds, and the last.
    pub breeding: [u8; 2],
    /// A bit for each cell in reading order, from the lowest.
    pub shape: u32,
}

pub(crate) fn members(set: u16) -> impl Iterator<Item = u8> {
    (0..16).filter(move |count| set >> count & 1 == 1)
}

pub fn name(text: &str) -> Result<Name> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        refuse!("a name has 1 to {MAX_NAME_CHARS} letters or signs, unlike {}", quoted(&name));
    }
    Ok(Name::from(&name).unwrap_or_default())
}

impl Virus {
    /// Each trait's name and price.
    pub fn prices(&self) -> [(&'static str, u32); 8] {
        let counts = |set, prices: [u32; 9]| members(set).filter_map(|count| prices.get(usize::from(count))).sum();
        let [first, last] = self.breeding.map(u32::from);
        [
            ("birth", counts(self.birth, BIRTH_PRICES)),
            ("survival", counts(self.survival, SURVIVAL_PRICES)),
            ("aggressiveness", 5 * u32::from(self.aggressiveness)),
            ("reproduction", 3 * u32::from(self.reproduction)),
            ("ageing", 2 * u32::from(DIE_SIDES.saturating_sub(self.ageing))),
            ("lifespan", self.lifespan.into()),
            ("breeding", (last + 1).saturating_sub(first) + if first == 1 { 4 } else { 0 }),
            ("shape", self.shape.count_ones() / 2),
        ]
    }

    pub fn price(&self) -> u32 {
        self.prices().iter().map(|(_, price)| price).sum()
    }

    /// Fails if a trait is out of range, or if the price is over the budget.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_ranges()?;
        if self.price() > BUDGET {
            let prices = self.prices().map(|(name, price)| format!("{name} {price}")).join(", ");
            let (name, price) = (quoted(&self.name), self.price());
            refuse!("{name} costs {price}, which is {} over the budget of {BUDGET} ({prices})", price - BUDGET);
        }
        Ok(())
    }

    pub(super) fn check_ranges(&self) -> Result<()> {
        let within = |name: &str, value: u8, range: RangeInclusive<u8>| match range.contains(&value) {
            true => Ok(()),
            false => refuse!("{name} is from {} to {}, not {value}", range.start(), range.end()),
        };
        members(self.birth).try_for_each(|count| within("a birth count", count, 1..=NEIGHBOURS))?;
        members(self.survival).try_for_each(|count| within("a survival count", count, 0..=NEIGHBOURS))?;
        within("aggressiveness", self.aggressiveness, 0..=DIE_SIDES)?;
        within("reproduction", self.reproduction, 1..=DIE_SIDES)?;
        within("ageing", self.ageing, 1..=DIE_SIDES)?;
        within("the lifespan", self.lifespan, 1..=MAX_LIFESPAN)?;
        within("with this lifespan, the last breeding age", self.breeding[1], 1..=self.lifespan)?;
        within("the first breeding age", self.breeding[0], 1..=self.breeding[1])?;
        if self.shape == 0 || self.shape >> (SHAPE_SIDE * SHAPE_SIDE) != 0 {
            refuse!("a starting shape has at least one cell, and fits in {SHAPE_SIDE} by {SHAPE_SIDE}");
        }
        Ok(())
    }

    /// The column and row of each cell of the starting shape.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let shape = self.shape;
        (0..SHAPE_SIDE * SHAPE_SIDE).filter(move |at| shape >> at & 1 == 1).map(|at| (at % SHAPE_SIDE, at / SHAPE_SIDE))
    }
}
