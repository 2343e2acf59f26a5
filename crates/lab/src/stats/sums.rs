//! Shares and means over rounds of games, in constant memory.

use super::{Confidence, Estimate};

/// Each round gives an amount, over some number of games. A round with no games is left out.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sums {
    rounds: u64,
    games: u64,
    games_squared: u64,
    amount: f64,
    amount_squared: f64,
    amount_by_games: f64,
}

impl Sums {
    /// Adds one round, given the amount in each of its games.
    pub(crate) fn add(&mut self, round: impl IntoIterator<Item = f64>) {
        let (amount, games) = round.into_iter().fold((0.0, 0), |(sum, games), amount| (sum + amount, games + 1));
        self.rounds += u64::from(games > 0);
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

    /// For amounts from 0 to 1: Wilson's interval, over as many independent games as would scatter as much.
    pub(crate) fn share(&self, confidence: Confidence) -> Option<Estimate> {
        /// A few rounds that happen to agree prove little, so the scatter starts with this many of the worst kind.
        const DOUBTS: f64 = 2.0;
        let (games, rounds) = (self.games as f64, self.rounds as f64);
        let share = (self.games > 0).then(|| (self.amount / games).clamp(0.0, 1.0))?;
        let spread = share * (1.0 - share);
        let scatter = self.scatter() + DOUBTS * spread * (games / rounds).powi(2);
        let variance = scatter / (games * games) * rounds / (rounds + 1.0);
        Some(confidence.wilson(share, if spread > 0.0 { (spread / variance).max(rounds) } else { rounds }))
    }

    /// For counts: Student's interval, which takes two rounds.
    pub(crate) fn mean(&self, confidence: Confidence) -> Option<Estimate> {
        let (games, rounds) = (self.games as f64, self.rounds as f64);
        let value = (self.rounds > 1).then(|| self.amount / games)?;
        // Even if all so far agree, the next might be out by one.
        let reach = confidence.t(self.rounds - 1) * (self.scatter().max(1.0) * rounds / (rounds - 1.0)).sqrt() / games;
        Some(Estimate { value, low: (value - reach).max(0.0), high: value + reach })
    }

    /// The sum of the squares by which the rounds miss the mean.
    fn scatter(&self) -> f64 {
        let mean = self.amount / self.games as f64;
        (self.amount_squared - 2.0 * mean * self.amount_by_games + mean * mean * self.games_squared as f64).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Share;
    use super::*;

    fn sums<const N: usize>(rounds: impl IntoIterator<Item = [f64; N]>) -> Sums {
        let mut sums = Sums::default();
        rounds.into_iter().for_each(|round| sums.add(round));
        sums
    }

    fn share(sums: Sums) -> String {
        Share::of(sums.share(Confidence::USUAL)).to_string()
    }

    #[test]
    fn single_games_give_wilsons_interval() {
        assert_eq!(share(sums((0..100).map(|game| [f64::from(game < 70)]))), " 70.0%  (60.4 to 78.1)");
    }

    #[test]
    fn rounds_that_all_agree_still_leave_room_for_doubt() {
        assert_eq!(share(sums([[1.0, 1.0]; 10])), "100.0%  (72.2 to 100.0)");
        assert_eq!(share(sums([[0.0]])), "  0.0%  (0.0 to 79.3)");
        assert_eq!(share(sums([[1.0, 0.0]; 100])), " 50.0%  (48.6 to 51.4)");
    }

    #[test]
    fn a_mean_has_students_interval_and_takes_two_rounds() {
        let mean = sums([[10.0], [12.0], [14.0], [16.0], [18.0]]).mean(Confidence::USUAL).unwrap();
        assert!((mean.value, (mean.reach() * 1000.0).round()) == (14.0, 3926.0), "{mean:?}");
        assert!(sums([[3.0]; 3]).mean(Confidence::USUAL).unwrap().reach() > 1.0);
        assert_eq!(sums([[1.0, 2.0]]).mean(Confidence::USUAL), None);
    }
}
