//! The sequential probability ratio test: play until one of two differences in Elo explains the games far better.
//!
//! As in fishtest, each hypothesis uses the maximum-likelihood distribution of results that satisfies it. The usual
//! quadratic approximation of the log-likelihood ratio can be a thousand times too large in a one-sided match.

use std::fmt;

use quadrille_core::{Result, refuse};
use serde::Serialize;

use super::elo::{Moments, NORMALISED_ELO, games_in, scores};

const MAX_ELO: f64 = 200.0;
/// Replaces a count of zero, so that no result has a probability of zero.
const MIN_COUNT: f64 = 0.001;

/// The units of a test's bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scale {
    /// Normalised Elo, with which a test takes about as long in any game.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// What a test can accept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first bot is ahead by `elo0` or less.
    H0,
    /// It is ahead by `elo1` or more.
    H1,
}

/// A test of whether the first of two bots is ahead by `elo1` rather than by `elo0`.
///
/// ```
/// use quadrille_lab::{Hypothesis, Sprt};
///
/// assert_eq!(Sprt::new(0.0, 10.0).of_pairs([10, 80, 200, 160, 30]).accepted, Some(Hypothesis::H1));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lower bound.
    pub elo0: f64,
    /// The upper bound.
    pub elo1: f64,
    /// The chance of accepting H1 wrongly.
    pub alpha: f64,
    /// The chance of accepting H0 wrongly.
    pub beta: f64,
    /// The units of the bounds.
    pub model: Scale,
}

/// The state of a test after some games.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtResult {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub lower: f64,
    /// The ratio at which H1 is accepted.
    pub upper: f64,
    /// The verdict, once there is one.
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// A test in normalised Elo, with `alpha` and `beta` both 0.05.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, model: Scale::Normalized }
    }

    /// Evaluates the test on the numbers of games lost, drawn and won.
    pub fn of_games(&self, counts: [u64; 3]) -> SprtResult {
        self.of(&counts)
    }

    /// Evaluates the test on the numbers of pairs of games that scored 0, ½, 1, 1½ and 2.
    pub fn of_pairs(&self, counts: [u64; 5]) -> SprtResult {
        self.of(&counts)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { elo0, elo1, alpha, beta, .. } = *self;
        if !(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) {
            refuse!("an SPRT needs a lower and then a higher bound, within ±{MAX_ELO} Elo, not {elo0} and {elo1}");
        }
        match [alpha, beta].into_iter().find(|&risk| !(risk > 0.0 && risk < 0.5)) {
            Some(risk) => refuse!("an SPRT's alpha and beta must be above 0 and below 0.5, not {risk}"),
            None => Ok(()),
        }
    }

    pub(crate) fn of(&self, counts: &[u64]) -> SprtResult {
        let weights: Vec<_> = counts.iter().map(|&count| (count as f64).max(MIN_COUNT)).collect();
        let [null, other] = [self.elo0, self.elo1].map(|elo| match self.model {
            Scale::Logistic => with_mean(&weights, 1.0 / (1.0 + libm::exp10(-elo / 400.0))),
            Scale::Normalized => with_deviations(&weights, elo * games_in(counts).sqrt() / NORMALISED_ELO),
        });
        let llr = (0..counts.len()).map(|kind| weights[kind] * libm::log(other[kind] / null[kind])).sum();
        let (lower, upper) = (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha));
        let accepted = (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0));
        SprtResult { test: *self, llr, lower, upper, accepted }
    }
}

impl fmt::Display for SprtResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, model, .. }, llr, lower, upper, accepted } = self;
        let unit = if *model == Scale::Normalized { "normalised Elo" } else { "Elo" };
        write!(f, "LLR {llr:.2} ({lower:.2}, {upper:.2}) for [{elo0}, {elo1}] in {unit}: ")?;
        f.write_str(match accepted {
            Some(Hypothesis::H1) => "H1 is accepted, so the first bot passes",
            Some(Hypothesis::H0) => "H0 is accepted, so the first bot fails",
            None => "undecided",
        })
    }
}

/// The maximum-likelihood distribution with this mean score.
fn with_mean(observed: &[f64], mean: f64) -> Vec<f64> {
    maximum_likelihood(observed, &scores(observed.len()).map(|score| score - mean).collect::<Vec<_>>())
}

/// The maximum-likelihood distribution whose mean is `deviations` standard deviations above ½.
fn with_deviations(observed: &[f64], deviations: f64) -> Vec<f64> {
    let mut fitted = vec![1.0 / observed.len() as f64; observed.len()];
    // The constraint is not linear, so linearise it at the last fit and repeat until the fit converges.
    for _ in 0..30 {
        let Moments { mean, variance, .. } = Moments::of(&fitted);
        let excess =
            |score: f64| score - 0.5 - deviations * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
        let excesses: Vec<_> = scores(observed.len()).map(excess).collect();
        if excesses.iter().all(|&excess| excess >= 0.0) || excesses.iter().all(|&excess| excess <= 0.0) {
            break;
        }
        let last = std::mem::replace(&mut fitted, maximum_likelihood(observed, &excesses));
        if last.iter().zip(&fitted).all(|(last, now)| (last - now).abs() < 1e-10) {
            break;
        }
    }
    fitted
}

/// The maximum-likelihood distribution under which `values`, which have both signs, have a mean of 0.
fn maximum_likelihood(observed: &[f64], values: &[f64]) -> Vec<f64> {
    let reweighted = |multiplier: f64| {
        observed.iter().zip(values).map(move |(observed, value)| observed / (1.0 + multiplier * value))
    };
    let end = |further: fn(f64, f64) -> f64| -1.0 / values.iter().copied().fold(0.0, further);
    let (mut low, mut high) = (end(f64::max), end(f64::min));
    for _ in 0..55 {
        let multiplier = low.midpoint(high);
        let mean: f64 = reweighted(multiplier).zip(values).map(|(chance, value)| chance * value).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = multiplier;
    }
    let total: f64 = observed.iter().sum();
    reweighted(low.midpoint(high)).map(|weight| weight / total).collect()
}
