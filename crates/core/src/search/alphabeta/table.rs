//! A transposition table, which threads share without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An entry is one word, so no thread can read a torn one. It holds the key's top bits, to detect collisions.
pub struct Table(Box<[AtomicU64]>);

/// What a search of some depth showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TableEntry {
    pub value: i16,
    pub depth: u8,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    /// A tag that identifies the best move, in `TAG_BITS` bits.
    pub best: u16,
}

impl TableEntry {
    pub const TAG_BITS: u32 = 10;

    /// The value, if it makes a search to this depth with this window unnecessary.
    #[inline]
    pub fn cutoff(self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let value = i32::from(self.value);
        let is_enough = (self.is_lower_bound || value <= alpha) && (self.is_upper_bound || value >= beta);
        (i32::from(self.depth) >= depth && is_enough).then_some(value)
    }
}

const CHECK_SHIFT: u32 = 26 + TableEntry::TAG_BITS;

impl Table {
    /// A table of about `entries` entries, in at most `bytes` bytes.
    pub fn new(entries: u64, bytes: usize) -> Self {
        Self((0..Self::size(entries, bytes)).map(|_| AtomicU64::new(0)).collect())
    }

    fn size(entries: u64, bytes: usize) -> usize {
        let max_entries = (bytes / size_of::<AtomicU64>()).max(1);
        (entries.clamp(1, max_entries as u64) as usize).next_power_of_two().min(1 << max_entries.ilog2())
    }

    /// Whether [`Table::new`] would make one of this size.
    pub(crate) fn has_size_for(&self, entries: u64, bytes: usize) -> bool {
        self.0.len() == Self::size(entries, bytes)
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<TableEntry> {
        let word = self.slot(key).load(Relaxed);
        ((word ^ key) >> CHECK_SHIFT == 0 && word >> 24 & 3 != 0).then_some(TableEntry {
            value: word as i16,
            depth: (word >> 16) as u8,
            is_lower_bound: word >> 24 & 1 == 1,
            is_upper_bound: word >> 25 & 1 == 1,
            best: (word >> 26) as u16 % (1 << TableEntry::TAG_BITS),
        })
    }

    #[inline]
    pub fn put(&self, key: u64, entry: TableEntry) {
        let word = u64::from(entry.value as u16)
            | u64::from(entry.depth) << 16
            | u64::from(entry.is_lower_bound) << 24
            | u64::from(entry.is_upper_bound) << 25
            | u64::from(entry.best % (1 << TableEntry::TAG_BITS)) << 26;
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
            let (table, entry) = (Table::new(64, 1 << 20), TableEntry { value, depth, is_lower_bound: bounds & 1 == 1, is_upper_bound: bounds > 1, best });
            prop_assert_eq!(table.get(key), None);
            table.put(key, entry);
            prop_assert_eq!((table.get(key), table.get(key ^ 1 << 63)), (Some(entry), None));
        }

        #[test]
        fn never_takes_more_than_it_is_allowed(entries: u64, bytes in 8..1usize << 20) {
            prop_assert!(size_of_val(&*Table::new(entries, bytes).0) <= bytes);
        }
    }
}
