//! What search has found out about positions, shared by its threads without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An entry is one word, so no thread sees half of another's. The top bits of the key check it.
pub struct Table(Box<[AtomicU64]>);

/// What a search of some depth showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub value: i16,
    pub depth: u8,
    pub is_at_least: bool,
    pub is_at_most: bool,
    /// Names the best move, in [`Known::BEST_BITS`].
    pub best: u16,
}

impl Known {
    pub(crate) const BEST_BITS: u32 = 10;

    /// The value, if that settles a search to this depth between these bounds.
    #[inline]
    pub fn settles(self, depth: i32, floor: i32, ceiling: i32) -> Option<i32> {
        let value = i32::from(self.value);
        let is_enough = (self.is_at_least || value <= floor) && (self.is_at_most || value >= ceiling);
        (i32::from(self.depth) >= depth && is_enough).then_some(value)
    }
}

const CHECK_SHIFT: u32 = 26 + Known::BEST_BITS;

impl Table {
    /// Room for about so many entries, in at most so many bytes.
    pub fn new(entries: u64, bytes: usize) -> Self {
        Self((0..Self::size(entries, bytes)).map(|_| AtomicU64::new(0)).collect())
    }

    fn size(entries: u64, bytes: usize) -> usize {
        let most = (bytes / size_of::<AtomicU64>()).max(1);
        (entries.clamp(1, most as u64) as usize).next_power_of_two().min(1 << most.ilog2())
    }

    /// Whether [`Table::new`] would make one of this size.
    pub(crate) fn suits(&self, entries: u64, bytes: usize) -> bool {
        self.0.len() == Self::size(entries, bytes)
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Known> {
        let word = self.slot(key).load(Relaxed);
        ((word ^ key) >> CHECK_SHIFT == 0 && word >> 24 & 3 != 0).then_some(Known {
            value: word as i16,
            depth: (word >> 16) as u8,
            is_at_least: word >> 24 & 1 == 1,
            is_at_most: word >> 25 & 1 == 1,
            best: (word >> 26) as u16 % (1 << Known::BEST_BITS),
        })
    }

    #[inline]
    pub fn put(&self, key: u64, known: Known) {
        let word = u64::from(known.value as u16)
            | u64::from(known.depth) << 16
            | u64::from(known.is_at_least) << 24
            | u64::from(known.is_at_most) << 25
            | u64::from(known.best % (1 << Known::BEST_BITS)) << 26;
        self.slot(key).store(word | key >> CHECK_SHIFT << CHECK_SHIFT, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn gives_back_what_was_put_and_only_for_its_key(key: u64, value: i16, depth: u8, bounds in 1..4u8, best in 0..1024u16) {
            let (table, known) = (Table::new(64, 1 << 20), Known { value, depth, is_at_least: bounds & 1 == 1, is_at_most: bounds > 1, best });
            prop_assert_eq!(table.get(key), None);
            table.put(key, known);
            prop_assert_eq!((table.get(key), table.get(key ^ 1 << 63)), (Some(known), None));
        }

        #[test]
        fn never_takes_more_than_it_is_allowed(entries: u64, bytes in 8..1usize << 20) {
            prop_assert!(size_of_val(&*Table::new(entries, bytes).0) <= bytes);
        }
    }
}
