//! When a pattern has settled into objects that will never meet again.

use std::collections::BTreeMap;

use num_integer::lcm;
use quadrille_core::Result;

use super::{Fate, Runs};
use crate::Pattern;
use crate::objects::{Cell, Cluster, Effort, Separator, listed};

const MAX_PERIOD: u64 = 4096;

fn cells_of(pattern: &Pattern) -> Result<Vec<Cell>> {
    Ok(pattern.cells.bounds()?.map(|bounds| listed(&pattern.cells, bounds)).unwrap_or_default())
}

/// The clusters of a pattern that has settled, after it has been watched for so many generations.
pub(super) fn clusters(pattern: &Pattern, watched: u64, separator: &mut Separator) -> Result<Option<Vec<Cluster>>> {
    let effort = Effort { max_period: watched.min(MAX_PERIOD), joins: 12, max_gap: 32 };
    Ok(separator.settled(&cells_of(pattern)?, pattern.generation.is_odd(), effort))
}

/// Whether they all move together, so that the whole pattern repeats.
pub(super) fn move_together(clusters: &[Cluster]) -> bool {
    let mut speeds = clusters.iter().filter_map(Cluster::path).map(|path| path.speed);
    speeds.next().is_none_or(|first| speeds.all(|speed| speed == first))
}

/// `clusters` are what `start` has become after `watched` generations.
pub(super) fn fate(start: &Pattern, watched: u64, clusters: &[Cluster], runs: &mut Runs) -> Result<Fate> {
    let has_settled = |pattern: &Pattern, generation: u64| {
        let mut expected: Vec<_> =
            clusters.iter().flat_map(|cluster| cluster.at(generation as i64 - watched as i64)).collect();
        expected.sort_unstable();
        Ok::<_, quadrille_core::Error>(
            pattern.cells.population() == (expected.len() as u64).into() && cells_of(pattern)? == expected,
        )
    };
    let (mut early, mut before, mut from) = (start.clone(), 0, if has_settled(start, 0)? { 0 } else { watched });
    while before + 1 < from {
        let step = (from - before) / 2;
        let middle = runs.after(&early, step)?;
        if has_settled(&middle, before + step)? {
            from = before + step
        } else {
            (early, before) = (middle, before + step)
        }
    }
    let (all, mut objects) = (clusters.iter().flat_map(Cluster::objects), BTreeMap::new());
    all.clone().for_each(|object| *objects.entry(object.code.to_string()).or_default() += 1);
    let (count, ships) = (all.clone().count() as u64, all.clone().filter(|object| object.travels).count() as u64);
    let periods = all.filter(|object| !object.travels || ships == count).map(|object| u128::from(object.period));
    let period = periods.fold(1, |all, period| lcm(all, period).min(u64::MAX.into())) as u64;
    Ok(Fate::Settles { from, period, ships, objects })
}
