//! The order of a study's games, and which shard plays each.

use std::sync::atomic::{AtomicBool, Ordering};

use super::combination::{Part, Series};
use super::plan::Study;
use super::shard::Shard;

/// The schedule makes this many passes, each with a part of every series, so that results fill in evenly and the time
/// left can be estimated early.
const PASSES: u64 = 100;
const TUNING_PASSES: u64 = 4;

/// Identifies a game by its series and its number within that series.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct GameId {
    pub(super) series: usize,
    pub(super) number: u64,
}

impl Study {
    /// A shard's games in order. It leaves out the rest of any series once that is marked in `closed`.
    pub(super) fn schedule<'a>(&'a self, shard: Shard, closed: &'a [AtomicBool]) -> impl Iterator<Item = GameId> + 'a {
        // A tuning has several rounds, each with some games of one part. Any other study is one round of them all.
        let rounds =
            self.tuning.iter().flat_map(|tuning| &tuning.rounds).map(Some).chain(self.tuning.is_none().then_some(None));
        let passes = if self.tuning.is_some() { TUNING_PASSES } else { PASSES };
        let batches = rounds.flat_map(move |round| {
            let is_in = move |(_, series): &(usize, &Series)| round.is_none_or(|round| round.part == series.part);
            (0..passes)
                .flat_map(move |pass| self.series.iter().enumerate().filter(is_in).map(move |each| (round, pass, each)))
        });
        batches.flat_map(move |(round, pass, (series_index, series))| {
            let games = round.map_or(0..series.games, |round| round.games.clone());
            let rotations = (games.end - games.start).div_ceil(series.rotation_size);
            let [first, end] =
                [pass, pass + 1].map(|pass| games.start + (rotations * pass).div_ceil(passes) * series.rotation_size);
            let numbers =
                (first..end.min(games.end)).take_while(move |_| !closed[series_index].load(Ordering::Relaxed));
            numbers
                .map(move |number| GameId { series: series_index, number })
                .filter(move |&game_id| self.owner(game_id, shard.count) == Some(shard.index))
        })
    }

    /// The shard that plays a game. Shards take rotations in turn, except that whatever may stop early stays with one
    /// shard, which then has all the results that decide when. What follows a tuning's heats is played as they are merged.
    pub(super) fn owner(&self, game_id: GameId, shards: usize) -> Option<usize> {
        let series = &self.series[game_id.series];
        match &self.tuning {
            Some(tuning) if series.part == Part::Heat => Some(tuning.heats[series.combination] % shards),
            Some(_) => (shards == 1).then_some(0),
            None if self.may_stop_early(series) => Some(series.combination % shards),
            None => Some((game_id.series + (game_id.number / series.rotation_size) as usize) % shards),
        }
    }

    /// About how many games of a series a shard plays.
    pub(super) fn share_of(&self, series_index: usize, shard: Shard) -> u64 {
        let series = &self.series[series_index];
        if self.may_stop_early(series) {
            return series.games * u64::from(series.combination % shard.count == shard.index);
        }
        let first = (shard.index + shard.count - series_index % shard.count) % shard.count;
        (series.rotations().saturating_sub(first as u64).div_ceil(shard.count as u64) * series.rotation_size)
            .min(series.games)
    }

    pub(super) fn may_stop_early(&self, series: &Series) -> bool {
        self.precision.is_some() && matches!(series.part, Part::Main | Part::Effort(_))
    }
}

impl Series {
    fn rotations(&self) -> u64 {
        self.games.div_ceil(self.rotation_size)
    }
}
