//! A state's source of chance.

use quadrille::game::{Random, Rng};

/// A generator that knows how far it has come, so that it can be pickled.
#[derive(Clone)]
pub(crate) struct Dice {
    rng: Rng,
    seed: u64,
    draws: u64,
    forks: u64,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), seed, draws: 0, forks: 0 }
    }

    /// Another each time. It says nothing of what this one will draw, and does not change that.
    pub(crate) fn fork(&mut self) -> Self {
        self.forks += 1;
        Self::new(Rng::stream(self.seed, &[self.forks]).bits())
    }

    pub(crate) fn saved(&self) -> (u64, u64, u64) {
        (self.seed, self.draws, self.forks)
    }

    pub(crate) fn restored((seed, draws, forks): (u64, u64, u64)) -> Self {
        let mut dice = Self { forks, ..Self::new(seed) };
        for _ in 0..draws {
            dice.bits();
        }
        dice
    }
}

impl Random for Dice {
    fn bits(&mut self) -> u64 {
        self.draws += 1;
        self.rng.bits()
    }
}
