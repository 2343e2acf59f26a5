//! The order of a study's games, and which shard plays each.

use std::sync::atomic::{AtomicBool, Ordering};

use super::combination::{Part, Series};
use super::plan::Study;
use super::shard::Shard;

/// Every series gets a part of its games in each pass, so that the results fill in evenly and the time left is known early.
const PASSES: u64 = 100;

/// A game, by its series and its number in that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) series: usize,
    pub(super) number: u64,
}

impl Study {
    /// A shard's games in order. It leaves out the rest of any series once that is marked in `closed`.
    pub(super) fn slots<'a>(&'a self, shard: Shard, closed: &'a [AtomicBool]) -> impl Iterator<Item = Slot> + 'a {
        let batches = (0..PASSES)
            .flat_map(|pass| self.series.iter().enumerate().map(move |(place, series)| (pass, place, series)));
        batches.flat_map(move |(pass, place, series)| {
            let [first, end] =
                [pass, pass + 1].map(|pass| (series.rounds() * pass).div_ceil(PASSES) * series.round_size);
            let numbers = (first..end.min(series.games)).take_while(move |_| !closed[place].load(Ordering::Relaxed));
            numbers
                .map(move |number| Slot { series: place, number })
                .filter(move |&slot| self.owner(slot, shard.count) == shard.index)
        })
    }

    /// Rounds are dealt out in turn, but a series that may stop early stays with one shard, which can tell when.
    pub(super) fn owner(&self, slot: Slot, shards: usize) -> usize {
        let series = &self.series[slot.series];
        match self.may_stop_early(series) {
            true => series.combination % shards,
            false => (slot.series + (slot.number / series.round_size) as usize) % shards,
        }
    }

    /// About how many of a series' games are a shard's.
    pub(super) fn share_of(&self, place: usize, shard: Shard) -> u64 {
        let series = &self.series[place];
        if self.may_stop_early(series) {
            return series.games * u64::from(series.combination % shard.count == shard.index);
        }
        let first = (shard.index + shard.count - place % shard.count) % shard.count;
        (series.rounds().saturating_sub(first as u64).div_ceil(shard.count as u64) * series.round_size)
            .min(series.games)
    }

    pub(super) fn may_stop_early(&self, series: &Series) -> bool {
        self.precision.is_some() && matches!(series.part, Part::Main | Part::Effort(_))
    }
}

impl Series {
    fn rounds(&self) -> u64 {
        self.games.div_ceil(self.round_size)
    }
}
