//! Random number generators.

use rand::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A source of chance. Being our own trait, it keeps `rand`'s version out of the public interface.
pub trait Random {
    /// 64 uniformly random bits.
    fn bits(&mut self) -> u64;

    /// A number from 0 up to but not including `bound`, which must be positive.
    ///
    /// The bias is at most `bound` in 2⁶⁴, too little to be worth a retry loop.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }
}

/// The seeded generator, xoshiro256++, which gives the same numbers on every machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated generators under a seed, named by a path such as `[game, bot]`.
    pub fn stream(seed: u64, path: &[u64]) -> Self {
        let scramble = |value| SplitMix64::seed_from_u64(value).next_u64();
        Self::new(path.iter().fold(seed, |key, &step| scramble(scramble(key) ^ step)))
    }
}

impl Random for Rng {
    #[inline]
    fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }
}

/// The cryptographic generator, for served games: nobody can work out what comes next.
#[doc(hidden)]
pub struct SecureRandom;

impl Random for SecureRandom {
    fn bits(&mut self) -> u64 {
        rand::rng().next_u64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_differ_by_seed_and_by_every_step_of_the_path() {
        let paths: [(u64, &[u64]); 6] = [(0, &[]), (0, &[0]), (0, &[1]), (1, &[0]), (0, &[0, 1]), (0, &[1, 0])];
        let firsts: std::collections::BTreeSet<_> =
            paths.iter().map(|(seed, path)| Rng::stream(*seed, path).bits()).collect();
        assert_eq!(firsts.len(), paths.len());
    }
}
