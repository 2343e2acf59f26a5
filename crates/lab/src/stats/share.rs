//! A share of the games, with its 95% confidence interval.

use std::fmt;

use serde::Serialize;

use super::Estimate;

/// A share from 0 to 1, and the ends of its 95% interval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The share that was seen.
    pub share: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Share {
    /// With no estimate, because there were no games, the interval runs from 0 to 1.
    pub(crate) fn of(estimate: Option<Estimate>) -> Self {
        let Estimate { value, low, high } = estimate.unwrap_or(Estimate { value: 0.0, low: 0.0, high: 1.0 });
        Self { share: value, low, high }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.1}%  ({:.1} to {:.1})", 100.0 * self.share, 100.0 * self.low, 100.0 * self.high)
    }
}
