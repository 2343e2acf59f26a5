//! A part of a study that can be played on its own.

use std::str::FromStr;

/// Part `index` of `count`, counting from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: usize,
    pub(super) count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    pub const MAX_COUNT: usize = 1000;

    /// Its share of the numbers below `total`.
    pub fn part_of(self, total: u64) -> std::ops::Range<u64> {
        let start = |index: usize| (u128::from(total) * index as u128 / self.count as u128) as u64;
        start(self.index)..start(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
        match numbers {
            Some((index, count)) if index < count && count <= Self::MAX_COUNT => Ok(Self { index, count }),
            _ => Err(format!(
                "write I/N, where N is at most {} and I counts from 0 to N - 1, as in 0/4",
                Self::MAX_COUNT
            )),
        }
    }
}
