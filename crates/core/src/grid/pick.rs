//! Picking a random member of a bit set: the hot spot of every random playout.
//!
//! Plain x86-64 has no instruction to count bits or to find the nth one, so the processor is asked
//! at run time whether it has POPCNT and BMI2.

use super::{Bits, Cell};

impl<const N: usize> Bits<N> {
    /// The member that a uniformly random `roll` falls on. The set must not be empty.
    #[inline]
    pub fn pick(&self, roll: u64) -> Cell {
        self.choose::<1, 0>(roll).0
    }

    /// Gives each member `SLOTS` slots, adds one spare, and says which of them `roll` falls on:
    /// a member and the number of its slot, or `None` for the spare.
    #[inline]
    pub fn pick_slot<const SLOTS: u32>(&self, roll: u64) -> Option<(Cell, u32)> {
        Some(self.choose::<SLOTS, 1>(roll)).filter(|&(_, slot)| slot < SLOTS)
    }

    #[inline]
    fn choose<const SLOTS: u32, const SPARE: u32>(&self, roll: u64) -> (Cell, u32) {
        #[cfg(target_arch = "x86_64")]
        if has_bit_instructions() {
            // SAFETY: the function needs only BMI2 and POPCNT, and both were detected.
            #[allow(unsafe_code)]
            return unsafe { self.choose_bmi2::<SLOTS, SPARE>(roll) };
        }
        self.choose_portable::<SLOTS, SPARE>(roll)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi2,popcnt")]
    fn choose_bmi2<const SLOTS: u32, const SPARE: u32>(&self, roll: u64) -> (Cell, u32) {
        self.choose_with::<SLOTS, SPARE>(roll, |word, rank| std::arch::x86_64::_pdep_u64(1 << rank, word))
    }

    #[cfg_attr(target_arch = "x86_64", cold)]
    fn choose_portable<const SLOTS: u32, const SPARE: u32>(&self, roll: u64) -> (Cell, u32) {
        self.choose_with::<SLOTS, SPARE>(roll, |word, rank| (0..rank).fold(word, |rest, _| rest & (rest - 1)))
    }

    /// `from_rank` gives a word whose lowest set bit is the `rank`th set bit of its argument.
    /// A spare comes back as slot number `SLOTS`.
    #[inline(always)]
    fn choose_with<const SLOTS: u32, const SPARE: u32>(
        &self,
        roll: u64,
        from_rank: impl Fn(u64, u32) -> u64,
    ) -> (Cell, u32) {
        let slots = self.len() * SLOTS;
        let chosen = ((u128::from(roll) * u128::from(slots + SPARE)) >> 64) as u32;
        if SPARE > 0 && chosen >= slots {
            return (0, SLOTS);
        }
        let (mut index, mut rank) = (0, chosen / SLOTS);
        while index + 1 < N && rank >= self.0[index].count_ones() {
            rank -= self.0[index].count_ones();
            index += 1;
        }
        (index as Cell * 64 + from_rank(self.0[index], rank).trailing_zeros() as Cell, chosen % SLOTS)
    }
}

/// Asking the standard library about two features costs a tenth of a whole move, so a positive answer is cached.
#[cfg(target_arch = "x86_64")]
#[inline]
fn has_bit_instructions() -> bool {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static FOUND: AtomicBool = AtomicBool::new(false);

    #[cold]
    fn detect() -> bool {
        let found = is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt");
        if found {
            FOUND.store(true, Relaxed);
        }
        found
    }
    FOUND.load(Relaxed) || detect()
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(512))]

        #[test]
        fn both_paths_pick_the_member_of_that_rank(members in btree_set(0..704u16, 1..300), roll: u64) {
            let set: Bits<11> = members.iter().copied().collect();
            let rank = (u128::from(roll) * members.len() as u128) >> 64;
            let expected = *members.iter().nth(rank as usize).unwrap();
            prop_assert_eq!(set.pick(roll), expected);
            prop_assert_eq!(set.choose_portable::<1, 0>(roll).0, expected);
        }

        #[test]
        fn slots_are_laid_end_to_end_with_the_spare_last(members in btree_set(0..128u16, 0..4), roll: u64) {
            let set: Bits<2> = members.iter().copied().collect();
            let slots: Vec<_> = members.iter().flat_map(|&cell| [(cell, 0), (cell, 1), (cell, 2)]).collect();
            let chosen = (u128::from(roll) * (slots.len() as u128 + 1)) >> 64;
            prop_assert_eq!(set.pick_slot::<3>(roll), slots.get(chosen as usize).copied());
            prop_assert_eq!(set.choose_portable::<3, 1>(roll), set.choose::<3, 1>(roll));
        }
    }
}
