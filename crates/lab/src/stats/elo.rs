//! The Elo statistics of a match between two bots, as fishtest and fastchess define them.

use std::fmt;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Confidence, Estimate};

/// Normalised Elo for each standard deviation of one game's score.
pub(super) const NORMALISED_ELO: f64 = 800.0 / std::f64::consts::LN_10;

/// How much stronger the first of two bots is. Intervals and errors are at 95% confidence.
///
/// ```
/// let elo = quadrille_lab::Elo::of_pairs([34, 54, 63, 64, 75]);
/// assert_eq!(elo.to_string(), "+55.6 ± 27.7");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// The mean score, from 0 to 1.
    pub score: f64,
    /// The difference in Elo.
    pub elo: f64,
    /// Half the width of the interval of `elo`.
    pub elo_error: f64,
    /// The lower end of that interval.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
    /// Normalised Elo, which does not depend on how often games are drawn.
    pub nelo: f64,
    /// Half the width of the interval of `nelo`.
    pub nelo_error: f64,
    /// The likelihood of superiority: the probability, in percent, that the first bot is the stronger.
    pub los_percent: f64,
    /// Whether the results were too few or too uniform for the usual formulas. If so, every field but `score` counts
    /// one extra best result and one extra worst result, and after a one-sided match only the end of the interval that
    /// is nearer to 0 is meaningful.
    pub padded: bool,
}

impl Elo {
    /// Computes it from the numbers of games lost, drawn and won.
    pub fn of_games(counts: [u64; 3]) -> Self {
        Self::of(&counts)
    }

    /// Computes it from the numbers of pairs of games that scored 0, ½, 1, 1½ and 2.
    pub fn of_pairs(counts: [u64; 5]) -> Self {
        Self::of(&counts)
    }

    pub(crate) fn of(counts: &[u64]) -> Self {
        let z = Confidence::NINETY_FIVE.z;
        let mut weights: Vec<_> = counts.iter().map(|&count| count as f64).collect();
        let observed = Moments::of(&weights);
        let padded = !(observed.variance > 0.0 && z * observed.error() < observed.mean.min(1.0 - observed.mean));
        if padded {
            weights[0] += 1.0;
            weights[counts.len() - 1] += 1.0;
        }
        let moments @ Moments { mean, variance, .. } = Moments::of(&weights);
        let error = moments.error();
        let score = match padded {
            true => Confidence::NINETY_FIVE.wilson(mean, mean * (1.0 - mean) / (error * error)),
            false => Estimate { value: mean, low: mean - z * error, high: mean + z * error },
        };
        let Estimate { value: elo, low, high } = score.map(elo_of);
        let normalised = NORMALISED_ELO / (variance * games_in(counts)).sqrt();
        Self {
            score: if observed.total > 0.0 { observed.mean } else { mean },
            elo,
            elo_error: (high - low) / 2.0,
            low,
            high,
            nelo: (mean - 0.5) * normalised,
            nelo_error: z * error * normalised,
            los_percent: 100.0 * Normal::standard().cdf((mean - 0.5) / error),
            padded,
        }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { padded: false, .. } => write!(f, "{:+.1} ± {:.1}", self.elo, self.elo_error),
            Self { score: 1.0, .. } => write!(f, "{:+.0} or more", self.low),
            Self { score: 0.0, .. } => write!(f, "{:+.0} or less", self.high),
            _ => write!(f, "from {:+.0} to {:+.0}", self.low, self.high),
        }
    }
}

/// The difference in Elo at which this is the expected score.
pub(crate) fn elo_of(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}

/// The number of games in one result: 1 for three counts (single games), and 2 for five (pairs).
pub(super) fn games_in(counts: &[u64]) -> f64 {
    (counts.len() / 2) as f64
}

/// The score of each of `kinds` possible results, evenly spaced from 0 to 1.
pub(super) fn scores(kinds: usize) -> impl Iterator<Item = f64> + Clone {
    (0..kinds).map(move |kind| kind as f64 / (kinds - 1) as f64)
}

#[derive(Clone, Copy)]
pub(super) struct Moments {
    total: f64,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

impl Moments {
    /// The mean and variance of the [`scores`], with these weights.
    pub(super) fn of(weights: &[f64]) -> Self {
        let total: f64 = weights.iter().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            scores(weights.len()).zip(weights).map(|(score, weight)| value(score) * weight).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        Self { total, mean, variance: mean_of(&|score| (score - mean).powi(2)) }
    }

    fn error(self) -> f64 {
        (self.variance / self.total).sqrt()
    }
}
