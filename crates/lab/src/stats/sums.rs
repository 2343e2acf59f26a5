//! Shares and means over rotations of games, in constant memory.

use super::{Confidence, Estimate};

/// Running sums of an amount per game, grouped by rotation. A rotation with no games is left out.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sums {
    rotations: u64,
    games: u64,
    games_squared: u64,
    amount: f64,
    amount_squared: f64,
    amount_by_games: f64,
}

impl Sums {
    /// Adds one rotation, given the amount in each of its games.
    pub(crate) fn add(&mut self, rotation: impl IntoIterator<Item = f64>) {
        let (amount, games) = rotation.into_iter().fold((0.0, 0), |(sum, games), amount| (sum + amount, games + 1));
        self.rotations += u64::from(games > 0);
        self.games += games;
        self.games_squared += games * games;
        self.amount += amount;
        self.amount_squared += amount * amount;
        self.amount_by_games += amount * games as f64;
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(crate) fn total(&self) -> f64 {
        self.amount
    }

    /// The mean of amounts from 0 to 1, with Wilson's interval for the effective sample size: the number of independent
    /// games that would have the same variance.
    pub(crate) fn share(&self, confidence: Confidence) -> Option<Estimate> {
        /// A few rotations that happen to agree prove little, so this many of the greatest variance are added.
        const PRIOR_ROTATIONS: f64 = 2.0;
        let (games, rotations) = (self.games as f64, self.rotations as f64);
        let share = (self.games > 0).then(|| (self.amount / games).clamp(0.0, 1.0))?;
        let max_variance = share * (1.0 - share);
        let sum_of_squares = self.sum_of_squares() + PRIOR_ROTATIONS * max_variance * (games / rotations).powi(2);
        let variance = sum_of_squares / (games * games) * rotations / (rotations + 1.0);
        Some(
            confidence
                .wilson(share, if max_variance > 0.0 { (max_variance / variance).max(rotations) } else { rotations }),
        )
    }

    /// The mean of counts, with Student's t interval. It needs at least two rotations.
    pub(crate) fn mean(&self, confidence: Confidence) -> Option<Estimate> {
        let (games, rotations) = (self.games as f64, self.rotations as f64);
        let value = (self.rotations > 1).then(|| self.amount / games)?;
        // Even if all games so far agree, the next may differ by 1, so the sum of squares is at least 1.
        let half_width = confidence.t(self.rotations - 1)
            * (self.sum_of_squares().max(1.0) * rotations / (rotations - 1.0)).sqrt()
            / games;
        Some(Estimate { value, low: (value - half_width).max(0.0), high: value + half_width })
    }

    /// The sum of the rotations' squared residuals from the mean.
    fn sum_of_squares(&self) -> f64 {
        let mean = self.amount / self.games as f64;
        (self.amount_squared - 2.0 * mean * self.amount_by_games + mean * mean * self.games_squared as f64).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Share;
    use super::*;

    fn sums<const N: usize>(rotations: impl IntoIterator<Item = [f64; N]>) -> Sums {
        let mut sums = Sums::default();
        rotations.into_iter().for_each(|rotation| sums.add(rotation));
        sums
    }

    fn share(sums: Sums) -> String {
        Share::of(sums.share(Confidence::NINETY_FIVE)).to_string()
    }

    #[test]
    fn single_games_give_wilsons_interval() {
        assert_eq!(share(sums((0..100).map(|game| [f64::from(game < 70)]))), " 70.0%  (60.4 to 78.1)");
    }

    #[test]
    fn rotations_that_all_agree_still_give_an_interval() {
        assert_eq!(share(sums([[1.0, 1.0]; 10])), "100.0%  (72.2 to 100.0)");
        assert_eq!(share(sums([[0.0]])), "  0.0%  (0.0 to 79.3)");
        assert_eq!(share(sums([[1.0, 0.0]; 100])), " 50.0%  (48.6 to 51.4)");
    }

    #[test]
    fn a_mean_has_students_interval_and_needs_two_rotations() {
        let mean = sums([[10.0], [12.0], [14.0], [16.0], [18.0]]).mean(Confidence::NINETY_FIVE).unwrap();
        assert!((mean.value, (mean.half_width() * 1000.0).round()) == (14.0, 3926.0), "{mean:?}");
        assert!(sums([[3.0]; 3]).mean(Confidence::NINETY_FIVE).unwrap().half_width() > 1.0);
        assert_eq!(sums([[1.0, 2.0]]).mean(Confidence::NINETY_FIVE), None);
    }
}
