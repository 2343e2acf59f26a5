//! A share of the games, with its 95% confidence interval.
//!
//! The games of a round have the same board, so they are not independent. Wilson's interval is
//! therefore taken over an *effective* number of games, found from how much the rounds differ, and
//! kept between the number of rounds and the number of games.

use std::fmt;

use serde::Serialize;

/// The normal quantile for 95%, two-sided.
const Z: f64 = 1.959_963_984_540_054;

/// A share from 0 to 1, and the ends of its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The share that was seen.
    pub share: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.1}%  ({:.1} to {:.1})", 100.0 * self.share, 100.0 * self.low, 100.0 * self.high)
    }
}

/// Sums over rounds of `hits` in `games`. Whole numbers add up alike in any order.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) hits: u64,
    games: u64,
    rounds: u64,
    hits_squared: u64,
    hits_by_games: u64,
    games_squared: u64,
}

impl Count {
    pub(super) fn add_round(&mut self, hits: u64, games: u64) {
        self.hits += hits;
        self.games += games;
        self.rounds += 1;
        self.hits_squared += hits * hits;
        self.hits_by_games += hits * games;
        self.games_squared += games * games;
    }

    pub(super) fn share(&self) -> Share {
        let (games, rounds) = (self.games as f64, self.rounds as f64);
        let share = self.hits as f64 / games;
        let spread = share * (1.0 - share);
        let scatter = self.hits_squared as f64 - 2.0 * share * self.hits_by_games as f64
            + share * share * self.games_squared as f64;
        let effective = if spread == 0.0 || self.rounds < 2 {
            rounds
        } else {
            let variance = scatter.max(0.0) / (games * games) * rounds / (rounds - 1.0);
            (spread / variance).clamp(rounds, games)
        };
        let pull = Z * Z / effective;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * spread + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Share { share, low: (centre - reach).clamp(0.0, share), high: (centre + reach).clamp(share, 1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Random, Rng};

    fn share_of(rounds: impl IntoIterator<Item = (u64, u64)>) -> Share {
        let mut count = Count::default();
        rounds.into_iter().for_each(|(hits, games)| count.add_round(hits, games));
        count.share()
    }

    #[test]
    fn single_games_give_wilsons_interval() {
        let share = share_of((0..100).map(|game| (u64::from(game < 70), 1)));
        assert_eq!(share.to_string(), " 70.0%  (60.4 to 78.1)");
    }

    #[test]
    fn a_one_sided_match_has_an_interval() {
        assert_eq!(share_of([(2, 2); 10]).to_string(), "100.0%  (72.2 to 100.0)");
        assert_eq!(share_of([(0, 1)]).to_string(), "  0.0%  (0.0 to 79.3)");
    }

    #[test]
    fn intervals_cover_the_truth_when_the_board_decides_both_games() {
        let mut rng = Rng::new(1);
        let covered = (0..4000).filter(|_| {
            let share = share_of((0..100).map(|_| (2 * u64::from(rng.below(10) < 7), 2)));
            (share.low..=share.high).contains(&0.7)
        });
        assert!((3720..=3880).contains(&covered.count()));
    }
}
