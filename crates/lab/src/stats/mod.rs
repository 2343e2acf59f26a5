//! Confidence intervals, ratings and tests. `docs/designing/statistics.md` gives the methods.
//!
//! The games of a rotation have the same board, so they are not independent. Every interval here is therefore computed
//! from the variance between *rotations*.

#[cfg(test)]
mod coverage;
mod elo;
mod ratings;
mod share;
mod sprt;
mod sums;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub use elo::Elo;
pub(super) use elo::elo_of;
pub(super) use ratings::Meetings;
pub use ratings::Rating;
pub use share::Share;
pub use sprt::{Hypothesis, Scale, Sprt, SprtResult};
pub(super) use sums::Sums;

/// The points awarded for one game. Any number of winners up to 8 divides it exactly.
pub(crate) const POINTS: u64 = 840;

/// An estimated value, and the ends of its confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// Applies a non-decreasing function to the value and to both ends.
    pub(super) fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self { value: function(self.value), low: function(self.low), high: function(self.high) }
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let (one, other) = (self.low * factor, self.high * factor);
        Self { value: self.value * factor, low: one.min(other), high: one.max(other) }
    }

    /// The distance from the value to the further end of its interval.
    pub(super) fn half_width(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Its difference from an independent estimate, by Newcombe's method.
    pub(super) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let down = libm::hypot(self.value - self.low, other.high - other.value);
        Self { value, low: value - down, high: value + libm::hypot(self.high - self.value, other.value - other.low) }
    }

    /// The gap between two intervals, which is 0 if they overlap.
    pub(super) fn gap(self, other: Self) -> f64 {
        (self.low - other.high).max(other.low - self.high).max(0.0)
    }
}

/// A confidence level.
#[derive(Debug, Clone, Copy)]
pub(super) struct Confidence {
    /// The probability that the true value is above the interval.
    tail: f64,
    z: f64,
}

impl Confidence {
    /// 95%.
    pub(super) const NINETY_FIVE: Self = Self { tail: 0.025, z: 1.959_963_984_540_054 };

    /// The level at which all of `intervals` intervals hold at once with 95% confidence (the Bonferroni correction).
    pub(super) fn bonferroni(intervals: usize) -> Self {
        let tail = Self::NINETY_FIVE.tail / intervals.max(1) as f64;
        Self { tail, z: Normal::standard().inverse_cdf(1.0 - tail) }
    }

    fn t(self, degrees_of_freedom: u64) -> f64 {
        const MAX_DEGREES_OF_FREEDOM: u64 = 10_000;
        let student = StudentsT::new(0.0, 1.0, degrees_of_freedom as f64)
            .ok()
            .filter(|_| degrees_of_freedom < MAX_DEGREES_OF_FREEDOM);
        student.map_or(self.z, |student| student.inverse_cdf(1.0 - self.tail))
    }

    /// Wilson's score interval for a share of `trials` trials.
    fn wilson(self, share: f64, trials: f64) -> Estimate {
        let correction = self.z * self.z / trials;
        let centre = (share + correction / 2.0) / (1.0 + correction);
        let half_width =
            (correction * share * (1.0 - share) + correction * correction / 4.0).sqrt() / (1.0 + correction);
        Estimate {
            value: share,
            low: (centre - half_width).clamp(0.0, share),
            high: (centre + half_width).clamp(share, 1.0),
        }
    }
}
