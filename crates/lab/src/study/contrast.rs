//! The few combinations that differ most, which are the ones worth playing by hand.
//!
//! The first is the fairest, and each later one is the furthest from those before it. Only the gaps between intervals
//! count as distance, so that noise alone does not cause a pick.

use quadrille_core::text::listed;
use serde::{Deserialize, Serialize};

use super::measures::{Measure, Unit};
use super::row::{Row, by_fairness};
use crate::stats::Estimate;

const MAX_PICKS: usize = 4;
/// Each measure is divided by its range, or by this minimum, so that a slight difference stays slight.
const MIN_SPAN_OF_SHARES: f64 = 0.5;
const MIN_SPAN_OF_COUNTS: f64 = 1.5;
const MAX_REASONS: usize = 3;
/// A pick must be this far from every other, as a share of the distance between the first two.
const MIN_RELATIVE_DISTANCE: f64 = 0.2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pick {
    /// Its index among the combinations.
    pub combination: usize,
    /// What sets it apart from the other picks.
    pub why: String,
}

pub(super) fn picks(rows: &[Row]) -> Vec<Pick> {
    let Some(&fairest) = by_fairness(rows).first().filter(|&&index| !rows[index].verdict.is_unfair()) else {
        return Vec::new();
    };
    let spans = Measure::ALL.map(|measure| {
        let all = || rows.iter().filter_map(|row| scaled(row, measure));
        let span =
            all().map(|one| one.value).fold(f64::MIN, f64::max) - all().map(|one| one.value).fold(f64::MAX, f64::min);
        span.max(if measure.unit() == Unit::Count { MIN_SPAN_OF_COUNTS } else { MIN_SPAN_OF_SHARES })
    });
    let distance = |one: usize, other: usize| {
        let part = |(measure, span): (Measure, f64)| {
            Some(scaled(&rows[one], measure)?.gap(scaled(&rows[other], measure)?) / span)
        };
        Measure::ALL.into_iter().zip(spans).filter_map(part).map(|part| part * part).sum::<f64>().sqrt()
    };
    let furthest_from = |picked: &[usize]| {
        let nearest = |row| picked.iter().map(|&pick| distance(row, pick)).fold(f64::MAX, f64::min);
        (0..rows.len())
            .map(|row| (row, nearest(row)))
            .fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    let (mut picked, mut min_distance) = (vec![fairest], 0.0_f64);
    while picked.len() < MAX_PICKS
        && let (next, distance) = furthest_from(&picked)
        && distance > min_distance
    {
        picked.push(next);
        min_distance = min_distance.max(MIN_RELATIVE_DISTANCE * distance);
    }
    picked
        .iter()
        .filter(|_| picked.len() > 1)
        .map(|&combination| Pick { combination, why: why(combination, &picked, rows) })
        .collect()
}

/// Puts counts on a logarithmic scale, so that 20 moves are as far from 40 as 200 are from 400.
fn scaled(row: &Row, measure: Measure) -> Option<Estimate> {
    let estimate = *row.adjusted.get(&measure)?;
    Some(if measure.unit() == Unit::Count { estimate.map(libm::log1p) } else { estimate })
}

fn why(pick: usize, picked: &[usize], rows: &[Row]) -> String {
    use Measure::*;
    let reason = |measure: Measure| {
        let own = rows[pick].adjusted.get(&measure)?;
        let others: Vec<_> = picked
            .iter()
            .filter(|&&other| other != pick)
            .map(|&other| rows[other].adjusted.get(&measure))
            .collect::<Option<_>>()?;
        let ends = [others.iter().all(|other| own.high < other.low), others.iter().all(|other| own.low > other.high)];
        Some(measure.extremes()[ends.iter().position(|&is_end| is_end)?].to_owned())
    };
    let by_importance =
        [Advantage, Skill, Length, Comebacks, Decided, LeadChanges, Draws, Unfinished, Centre, Margin, Branching];
    let reasons: Vec<_> = by_importance.into_iter().filter_map(reason).take(MAX_REASONS).collect();
    if !reasons.is_empty() {
        return listed(&reasons);
    }
    let sets_apart = |other: usize| {
        let gap = |measure| Some(rows[pick].adjusted.get(&measure)?.gap(*rows[other].adjusted.get(&measure)?));
        by_importance.into_iter().find(|&measure| gap(measure).is_some_and(|gap| gap > 0.0))
    };
    let difference = |measure: Measure| {
        let others = picked.iter().filter(|&&other| sets_apart(other) == Some(measure));
        let labels: Vec<_> = others.map(|&other| rows[other].label.clone()).collect();
        (!labels.is_empty()).then(|| format!("in {} from {}", measure.title().to_lowercase(), listed(&labels)))
    };
    format!("differs {}", by_importance.into_iter().filter_map(difference).collect::<Vec<_>>().join(", and "))
}
