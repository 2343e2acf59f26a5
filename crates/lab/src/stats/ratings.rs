//! Ratings for any number of bots, in games of any number of seats.
//!
//! A bot's expected share of a game's points is its strength divided by the total strength of all who play. This is
//! Luce's model, which for two seats is Elo's. The intervals use the sandwich estimator, so they hold even where the
//! model fits badly.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Confidence, POINTS};

const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;

type Matrix = Vec<Vec<f64>>;

/// A bot's strength in Elo above the mean of all, and the ends of its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub elo: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Sums over the rotations of each set of bots that has met.
#[derive(Debug, Default)]
pub(crate) struct Meetings(BTreeMap<Vec<usize>, Meeting>);

#[derive(Debug)]
struct Meeting {
    rotations: f64,
    /// Each bot's points, in games.
    points: Vec<f64>,
    /// For every two bots, the sum over rotations of the product of their points.
    products: Matrix,
}

impl Meetings {
    /// Adds a rotation, given each bot's [`POINTS`].
    pub(crate) fn add(&mut self, lineup: &[usize], points: &[u64]) {
        let size = lineup.len();
        let empty = || Meeting { rotations: 0.0, points: vec![0.0; size], products: vec![vec![0.0; size]; size] };
        let meeting = self.0.entry(lineup.to_vec()).or_insert_with(empty);
        let games = |bot: usize| points[bot] as f64 / POINTS as f64;
        meeting.rotations += 1.0;
        (0..size).for_each(|bot| meeting.points[bot] += games(bot));
        pairs(size).for_each(|(one, other)| meeting.products[one][other] += games(one) * games(other));
    }

    /// Returns `None` unless the games link every bot to every other, directly or through other bots.
    pub(crate) fn ratings(&self, bots: usize) -> Option<Vec<Rating>> {
        let fit = Fit::new(self, bots);
        let mut strengths = vec![0.0; bots];
        for _ in 0..200 {
            let (gradient, information, _) = fit.at(&strengths);
            let step: Vec<f64> = inverse(information)?.iter().map(|row| dot(row, &gradient)).collect();
            let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
            // Cap the length of a Newton step, since a long one overshoots.
            strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
            if longest < 1e-9 {
                break;
            }
        }
        let (_, information, covariance) = fit.at(&strengths);
        let rate = |(row, strength): (&Vec<f64>, f64)| {
            let variance = dot(row, &covariance.iter().map(|column| dot(row, column)).collect::<Vec<_>>());
            let (elo, half_width) =
                (strength * ELO_PER_UNIT, Confidence::NINETY_FIVE.z * variance.max(0.0).sqrt() * ELO_PER_UNIT);
            Rating { elo, low: elo - half_width, high: elo + half_width }
        };
        Some(inverse(information)?.iter().zip(strengths).map(rate).collect())
    }
}

struct Fit<'a> {
    meetings: &'a Meetings,
    bots: usize,
    /// The prior: extra wins for each bot in each meeting, about one in all, so that an unbeaten bot has a finite
    /// rating.
    prior: f64,
    /// The mean leverage. Residuals understate the variance by about this fraction, which is added back.
    leverage: f64,
}

impl<'a> Fit<'a> {
    fn new(meetings: &'a Meetings, bots: usize) -> Self {
        let seats: usize = meetings.0.keys().map(Vec::len).sum();
        let rotations: f64 = meetings.0.values().map(|meeting| meeting.rotations).sum();
        Self { meetings, bots, prior: bots as f64 / seats as f64, leverage: ((bots - 1) as f64 / rotations).min(1.0) }
    }

    /// Returns the log-likelihood's gradient, the information matrix, and the covariance of the rotations' gradients.
    fn at(&self, strengths: &[f64]) -> (Vec<f64>, Matrix, Matrix) {
        let square = vec![vec![0.0; self.bots]; self.bots];
        let (mut gradient, mut information, mut covariance) = (vec![0.0; self.bots], square.clone(), square);
        for (lineup, Meeting { rotations, points, products }) in &self.meetings.0 {
            let powers: Vec<_> = lineup.iter().map(|&bot| libm::exp(strengths[bot])).collect();
            let shares: Vec<_> = powers.iter().map(|power| power / powers.iter().sum::<f64>()).collect();
            let played: f64 = points.iter().sum();
            let games = played + self.prior * lineup.len() as f64;
            // Every game awards all its points, so a rotation's number of games is the sum of its points.
            let by_size: Vec<f64> = products.iter().map(|row| row.iter().sum()).collect();
            let sizes_squared: f64 = by_size.iter().sum();
            for (seat, &bot) in lineup.iter().enumerate() {
                gradient[bot] += points[seat] + self.prior - games * shares[seat];
            }
            for (one, other) in pairs(lineup.len()) {
                let (a, b, same) = (shares[one], shares[other], f64::from(one == other));
                let residual = products[one][other] - a * by_size[other] - b * by_size[one] + a * b * sizes_squared;
                let prior = self.prior * (same - a - b + a * b * lineup.len() as f64);
                let expected = games * (same * a - a * b);
                information[lineup[one]][lineup[other]] += expected;
                covariance[lineup[one]][lineup[other]] +=
                    residual + prior + self.leverage * expected * played / rotations;
            }
        }
        // Only differences in strength are identifiable. This fixes the mean strength, and changes nothing else.
        pairs(self.bots).for_each(|(one, other)| information[one][other] += 1.0);
        (gradient, information, covariance)
    }
}

fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |one| (0..size).map(move |other| (one, other)))
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Gauss–Jordan elimination in place, which needs no pivoting on a positive definite matrix.
fn inverse(mut matrix: Matrix) -> Option<Matrix> {
    for step in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = Some(std::mem::replace(&mut pivot_row[step], 1.0)).filter(|&pivot| pivot > 1e-6)?;
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let times = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, pivot_value)| *value -= times * pivot_value);
        }
        matrix[step] = pivot_row;
    }
    Some(matrix)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(bots: usize, wins: &[([usize; 2], [usize; 2])]) -> Option<Vec<Rating>> {
        let mut meetings = Meetings::default();
        for (lineup, [first, second]) in wins {
            (0..*first).for_each(|_| meetings.add(lineup, &[POINTS, 0]));
            (0..*second).for_each(|_| meetings.add(lineup, &[0, POINTS]));
        }
        meetings.ratings(bots)
    }

    #[test]
    fn odds_of_ten_to_one_are_400_elo_all_along_a_chain() {
        let ratings = rated(3, &[([0, 1], [10_000, 1000]), ([1, 2], [10_000, 1000])]).unwrap();
        assert_eq!(ratings.iter().map(|rating| rating.elo.round()).collect::<Vec<_>>(), [400.0, 0.0, -400.0]);
    }

    #[test]
    fn an_unbeaten_bot_has_a_finite_rating_and_unconnected_bots_have_none() {
        let ratings = rated(3, &[([0, 1], [5000, 0]), ([0, 2], [5000, 0]), ([1, 2], [5000, 0])]).unwrap();
        assert!(ratings[0].low > ratings[1].high && ratings[1].low > ratings[2].high, "{ratings:?}");
        assert!(ratings[0].high < 3000.0);
        assert_eq!(rated(4, &[([0, 1], [5, 5]), ([2, 3], [5, 5])]), None);
        assert_eq!(rated(2, &[]), None);
    }
}
