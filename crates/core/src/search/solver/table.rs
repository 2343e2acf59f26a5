//! What the solver has found out about positions. Threads share it without a lock.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::Seat;
use crate::grid::Bits;

/// The entries in one cache line.
const WAYS: usize = 8;
/// An entry is one word: the key's check, and then a fact's kind, its seat, its depth and the logarithm of its work.
const CHECK_SHIFT: u32 = 16;
pub(super) const MAX_DEPTH: u32 = 127;

/// A hash of a position, wide enough that a proof can rest on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64, u64);

impl Key {
    /// The key of anything that can be hashed.
    #[inline]
    pub fn of(value: &impl Hash) -> Self {
        let mut key = Self::default();
        value.hash(&mut key);
        key
    }

    /// Adds a word.
    #[inline(always)]
    #[must_use]
    pub fn with(self, word: u64) -> Self {
        let product = u128::from(self.1 ^ word ^ 0xA076_1D64_78BD_642F) * 0xE703_7ED1_A0B4_28DB;
        Self(Bits([word]).mixed_into(self.0), product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub(super) fn short(self) -> u64 {
        self.0
    }
}

impl From<Key> for u128 {
    fn from(Key(high, low): Key) -> Self {
        Self::from(high) << 64 | Self::from(low)
    }
}

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            *self = self.with(u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    /// The seat wins, in a proof that is so many moves deep.
    Wins(Seat, u32),
    CannotWin(Seat),
    /// No win was found for the seat within so many moves.
    NoWinWithin(Seat, u32),
}

pub(super) struct Table {
    words: Vec<AtomicU64>,
    /// Where the first whole cache line starts, and how many there are.
    first: usize,
    buckets: usize,
}

impl Table {
    /// The system supplies its memory only as that is used.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let buckets = (bytes / size_of::<[AtomicU64; WAYS]>()).max(2) - 1;
        let mut words: Vec<AtomicU64> = bytemuck::try_zeroed_vec((buckets + 1) * WAYS).ok()?;
        crate::huge_pages::advise(&mut words);
        Some(Self { first: words.as_ptr().align_offset(size_of::<[AtomicU64; WAYS]>()) % WAYS, words, buckets })
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        let index = ((u128::from(key.0) * self.buckets as u128) >> 64) as usize;
        &self.words[self.first + index * WAYS..][..WAYS]
    }

    /// Starts to bring a key's entries into the cache.
    #[inline(always)]
    pub(super) fn touch(&self, key: Key) {
        self.bucket(key)[0].load(Relaxed);
    }

    #[inline(always)]
    pub(super) fn facts(&self, key: Key) -> impl Iterator<Item = Fact> {
        let words = self.bucket(key).iter().map(|word| word.load(Relaxed));
        words.filter(move |word| (word ^ key.1) >> CHECK_SHIFT == 0).filter_map(|word| {
            let (seat, depth) = ((word >> 13 & 1) as Seat, (word >> 6) as u32 & MAX_DEPTH);
            [None, Some(Fact::Wins(seat, depth)), Some(Fact::CannotWin(seat)), Some(Fact::NoWinWithin(seat, depth))]
                [(word >> 14 & 3) as usize]
        })
    }

    /// It takes the place of the same kind of fact about the position, or else of the one that took the least work.
    #[inline]
    pub(super) fn put(&self, key: Key, fact: Fact, work: u64) {
        let (kind, seat, depth) = match fact {
            Fact::Wins(seat, depth) => (1, seat, depth),
            Fact::CannotWin(seat) => (2, seat, 0),
            Fact::NoWinWithin(seat, depth) => (3, seat, depth),
        };
        let name = key.1 >> CHECK_SHIFT << CHECK_SHIFT | kind << 14 | (seat as u64) << 13;
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if (word ^ name) >> 13 == 0 => 0,
            word => 1 + word % 64,
        };
        if let Some(slot) = self.bucket(key).iter().min_by_key(worth) {
            slot.store(name | u64::from(depth.min(MAX_DEPTH)) << 6 | u64::from((work | 2).ilog2()), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn keeps_each_kind_of_fact_for_its_key_alone(word: u64, seat in 0..2usize, depth in 0..=MAX_DEPTH, work: u64, bytes in 0..9999usize) {
            let (table, key) = (Table::new(bytes).unwrap(), Key::default().with(word));
            let facts = [Fact::Wins(seat, depth), Fact::CannotWin(1 - seat), Fact::NoWinWithin(seat, depth)];
            table.put(key, Fact::NoWinWithin(seat, 0), work);
            facts.into_iter().rev().for_each(|fact| table.put(key, fact, work));
            prop_assert!(table.facts(key).count() == 3 && table.facts(key).all(|fact| facts.contains(&fact)));
            prop_assert_eq!(table.facts(Key::default().with(!word)).count(), 0);
            prop_assert!(size_of_val(&*table.words) <= bytes.max(128));
        }
    }
}
