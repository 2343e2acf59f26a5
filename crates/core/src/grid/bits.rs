//! A set of cells in `N` machine words.

#![doc(hidden)]

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::Cell;

/// Bit `i` stands for the `i`th cell in reading order. `a - b` is set difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const FULL: Self = Self([u64::MAX; N]);
    pub const CAPACITY: usize = 64 * N;

    #[inline]
    pub fn only(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Visits the members in reading order. In a hot loop this beats the iterator.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Cell)) {
        for (first, mut word) in (0..).step_by(64).zip(self.0) {
            while word != 0 {
                visit(first + word.trailing_zeros() as Cell);
                word &= word - 1;
            }
        }
    }

    /// Moves every member `count` cells earlier, for `count` from 1 to 63.
    #[inline]
    pub fn shifted_back(self, count: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] >> count | self.0.get(i + 1).map_or(0, |next| next << (64 - count))))
    }

    /// Moves every member `count` cells later, for `count` from 1 to 63.
    #[inline]
    pub fn shifted_on(self, count: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] << count | if i > 0 { self.0[i - 1] >> (64 - count) } else { 0 }))
    }

    /// Moves every member any number of cells later, or earlier if `count` is negative.
    #[inline]
    pub fn moved(self, count: i32) -> Self {
        let word = |index: i32| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let (words, bits) = (count.div_euclid(64), count.rem_euclid(64));
        Self(std::array::from_fn(|i| {
            ((word(i as i32 - words) << 64 | word(i as i32 - words - 1)) << bits >> 64) as u64
        }))
    }

    /// The cells whose byte passes a test.
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8], passes: impl Fn(u8) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for (word, bytes) in set.0.iter_mut().zip(bytes.as_chunks::<64>().0) {
            let flags: [u8; 64] = std::array::from_fn(|index| passes(bytes[index]).into());
            for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
                // The product gathers the low bit of each byte into its top byte.
                *word |= u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
            }
        }
        set
    }

    /// Adds the set to a running hash.
    #[inline]
    pub fn mixed_into(self, key: u64) -> u64 {
        self.0.into_iter().fold(key, |key, word| {
            let product = u128::from(key ^ word ^ Bits::MIX_SALT) * u128::from(Bits::MIX_FACTOR);
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// The first member in reading order.
    #[inline]
    pub fn first(self) -> Option<Cell> {
        self.into_iter().next()
    }
}

/// A board of one word can be shifted and masked as a number.
impl Bits<1> {
    /// The constants of [`Bits::mixed_into`].
    pub const MIX_SALT: u64 = 0x243F_6A88_85A3_08D3;
    pub const MIX_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

    pub fn from_word(word: u64) -> Self {
        Self([word])
    }

    pub fn word(self) -> u64 {
        self.0[0]
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Cell;
    type IntoIter = Members<N>;

    #[inline]
    fn into_iter(self) -> Members<N> {
        Members(self)
    }
}

/// The members of a set, in reading order.
pub struct Members<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Members<N> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        for (index, word) in self.0.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros();
                *word &= *word - 1;
                return Some(index as Cell * 64 + bit as Cell);
            }
        }
        None
    }
}

impl<const N: usize> FromIterator<Cell> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }
}

macro_rules! wordwise {
    ($op:ident $method:ident, $assign_op:ident $assign_method:ident, $combine:expr) => {
        impl<const N: usize> $op for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| $combine(self.0[i], other.0[i])))
            }
        }

        impl<const N: usize> $assign_op for Bits<N> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

wordwise!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
wordwise!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
wordwise!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
wordwise!(Sub sub, SubAssign sub_assign, |keep: u64, drop: u64| keep & !drop);

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    fn listed(set: Bits<4>) -> Vec<Cell> {
        set.into_iter().collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn behaves_as_an_ordered_set(a in btree_set(0..256u16, 0..80), b in btree_set(0..256u16, 0..80), count in 1..64u16) {
            let (x, y): (Bits<4>, Bits<4>) = (a.iter().copied().collect(), b.iter().copied().collect());
            prop_assert_eq!(listed(x & y), Vec::from_iter(&a & &b));
            prop_assert_eq!(listed(x | y), Vec::from_iter(&a | &b));
            prop_assert_eq!(listed(x ^ y), Vec::from_iter(&a ^ &b));
            prop_assert_eq!(listed(x - y), Vec::from_iter(&a - &b));
            prop_assert_eq!((x.len() as usize, x.is_empty(), x.meets(y)), (a.len(), a.is_empty(), !a.is_disjoint(&b)));
            prop_assert!((0..256).all(|cell| x.contains(cell) == a.contains(&cell)));
            let mut visited = Vec::new();
            x.for_each(|cell| visited.push(cell));
            prop_assert_eq!(visited, listed(x));
            let moved: Vec<_> = a.iter().filter_map(|cell| cell.checked_sub(count)).collect();
            prop_assert_eq!(listed(x.shifted_back(count.into())), moved);
        }
    }
}
