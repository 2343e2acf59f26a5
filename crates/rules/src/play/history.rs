//! The hashes of earlier positions, for counting repetitions.

use quadrille_core::search::vectorised;

use crate::limits::MAX_HISTORY;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct History(pub(super) Vec<u64>);

impl History {
    pub(crate) const NONE: &'static Self = &Self(Vec::new());

    pub(crate) fn push(&mut self, hash: u64) {
        if self.0.len() == MAX_HISTORY {
            self.0.remove(0);
        }
        self.0.push(hash);
    }

    /// A hash of them all, in any order. Each is mixed first, or their movers' bits could be exchanged.
    #[inline]
    pub(crate) fn sum(&self) -> u64 {
        self.0.iter().fold(0, |sum, &hash| sum.wrapping_add(super::mixed(0, hash)))
    }

    /// How many are equal to a hash in these of its bits.
    pub(crate) fn count(&self, hash: u64, bits: u64) -> usize {
        vectorised(
            #[inline(always)]
            || self.0.iter().filter(|&&earlier| (earlier ^ hash) & bits == 0).count(),
        )
    }
}
