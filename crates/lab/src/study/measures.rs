//! What a study measures, and how each figure is written.

use serde::{Deserialize, Serialize};

use crate::stats::Estimate;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Advantage,
    Draws,
    Unfinished,
    Length,
    Rounds,
    Branching,
    Margin,
    LeadChanges,
    Comebacks,
    Decided,
    Skill,
    Centre,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    /// From 0 to 1, shown in percent.
    Share,
    /// The difference of two shares, shown in points.
    Difference,
    Count,
}

impl Measure {
    pub const ALL: [Self; 12] = [
        Self::Advantage,
        Self::Draws,
        Self::Unfinished,
        Self::Length,
        Self::Rounds,
        Self::Branching,
        Self::Margin,
        Self::LeadChanges,
        Self::Comebacks,
        Self::Decided,
        Self::Skill,
        Self::Centre,
    ];

    /// Its name in files, its title, its unit and its meaning.
    fn terms(self) -> (&'static str, &'static str, Unit, &'static str) {
        use Unit::{Count, Difference, Share};
        match self {
            Self::Advantage => (
                "advantage",
                "Seat advantage",
                Difference,
                "The first seat's score above an even share, in points out of 100; a draw is shared.",
            ),
            Self::Draws => ("draws", "Draws", Share, "The games that ended with several winners."),
            Self::Unfinished => {
                ("unfinished", "Unfinished games", Share, "The games that were stopped at the move cap.")
            }
            Self::Length => ("length", "Length", Count, "The players' moves in a game."),
            Self::Rounds => ("rounds", "Rounds", Count, "The most turns that any one player has in a game."),
            Self::Branching => ("branching", "Branching", Count, "The legal moves that a player has to choose from."),
            Self::Margin => ("margin", "Margin", Count, "The best final score less the next best."),
            Self::LeadChanges => (
                "lead_changes",
                "Lead changes",
                Count,
                "How often in a game the lead passes on, judged over a turn for each player.",
            ),
            Self::Comebacks => ("comebacks", "Comebacks", Share, "The wins by a player who was behind at half time."),
            Self::Decided => (
                "decided",
                "When it is decided",
                Share,
                "How much of the game has gone when the winner takes the lead for good.",
            ),
            Self::Skill => (
                "skill",
                "Skill",
                Share,
                "A bot's score against itself with half the thinking; the higher, the more that thought pays.",
            ),
            Self::Centre => (
                "centre",
                "The centre's worth",
                Difference,
                "The score after a first move in the middle of the board, less that after one on its edge, in points out of 100.",
            ),
        }
    }

    pub(crate) fn key(self) -> &'static str {
        self.terms().0
    }

    pub fn title(self) -> &'static str {
        self.terms().1
    }

    pub(crate) fn unit(self) -> Unit {
        self.terms().2
    }

    pub fn meaning(self) -> &'static str {
        self.terms().3
    }

    /// The start of a sentence that continues "from X to Y".
    pub(super) fn range_prefix(self) -> &'static str {
        match self {
            Self::Advantage => "in points out of 100, the first seat's advantage runs",
            Self::Draws => "the share of games that are drawn runs",
            Self::Unfinished => "the share of games that are left unfinished runs",
            Self::Length => "the moves in a game run",
            Self::Rounds => "each player's turns in a game run",
            Self::Branching => "the number of legal moves runs",
            Self::Margin => "the final margin runs",
            Self::LeadChanges => "the lead changes in a game run",
            Self::Comebacks => "the share of wins that are comebacks runs",
            Self::Decided => "the share of a game that has gone when it is decided runs",
            Self::Skill => "a bot's score against itself with half the thinking runs",
            Self::Centre => "in points out of 100, the centre's worth runs",
        }
    }

    /// The phrases for the combinations with the lowest and the highest value.
    pub(super) fn extremes(self) -> [&'static str; 2] {
        match self {
            Self::Advantage => ["is the hardest on the first seat", "is the kindest to the first seat"],
            Self::Draws => ["has the fewest draws", "has the most draws"],
            Self::Unfinished => ["is finished most often", "is left unfinished most often"],
            Self::Length => ["takes the fewest moves", "takes the most moves"],
            Self::Rounds => ["takes the fewest rounds", "takes the most rounds"],
            Self::Branching => ["has the fewest moves to choose from", "has the most moves to choose from"],
            Self::Margin => ["has the narrowest margins", "has the widest margins"],
            Self::LeadChanges => ["has the fewest lead changes", "has the most lead changes"],
            Self::Comebacks => ["has the fewest comebacks", "has the most comebacks"],
            Self::Decided => ["is decided the earliest", "is decided the latest"],
            Self::Skill => ["rewards thought the least", "rewards thought the most"],
            Self::Centre => ["makes the least of the centre", "makes the most of the centre"],
        }
    }
}

impl Unit {
    /// Formats one value with `decimals` decimal places.
    pub(crate) fn plain(self, value: f64, decimals: usize) -> String {
        let scale = 10_f64.powi(decimals as i32);
        // Adding 0 turns a negative zero into a plain one.
        let value = (value * self.factor() * scale).round() / scale + 0.0;
        match self {
            Self::Share => format!("{value:.decimals$}%"),
            Self::Difference if value != 0.0 => format!("{value:+.decimals$}").replace('-', "−"),
            _ => format!("{value:.decimals$}").replace('-', "−"),
        }
    }

    /// Formats an estimate as `71% ± 3`, or with both ends if the interval is asymmetric. The wider the interval, the
    /// fewer the decimal places.
    pub(crate) fn written(self, estimate: Estimate) -> String {
        self.written_as(estimate, estimate.value, self.decimals(estimate))
    }

    pub(super) fn decimals(self, estimate: Estimate) -> usize {
        let half_width = estimate.half_width() * self.factor();
        usize::from(half_width < 0.95) + usize::from(half_width > 0.0 && half_width < 0.095)
    }

    /// Like [`Unit::written`], for a value that has been rounded already.
    pub(super) fn written_as(self, estimate: Estimate, rounded: f64, decimals: usize) -> String {
        let [down, up] =
            [estimate.value - estimate.low, estimate.high - estimate.value].map(|side| side * self.factor());
        let half_width = down.max(up);
        let [value, low, high] =
            [rounded, estimate.low.min(rounded), estimate.high.max(rounded)].map(|value| self.plain(value, decimals));
        let overshoots = self != Self::Difference && estimate.low >= 0.0 && half_width > estimate.value * self.factor()
            || self == Self::Share && half_width > 100.0 * (1.0 - estimate.value);
        match overshoots || half_width > 1.5 * down.min(up) {
            true => format!("{value} ({} to {})", low.trim_end_matches('%'), high.trim_end_matches('%')),
            false => format!("{value} ± {half_width:.decimals$}"),
        }
    }

    fn factor(self) -> f64 {
        if self == Self::Count { 1.0 } else { 100.0 }
    }
}

/// Rounds shares to `decimals` decimal places of a percent, keeping their sum, by the largest remainder method.
pub(super) fn apportioned(shares: &[Estimate], decimals: usize) -> Vec<f64> {
    let whole = 100.0 * 10_f64.powi(decimals as i32);
    let exact: Vec<_> = shares.iter().map(|share| share.value * whole).collect();
    let mut rounded: Vec<_> = exact.iter().map(|exact| exact.floor()).collect();
    let spare = (exact.iter().sum::<f64>() - rounded.iter().sum::<f64>()).round();
    let mut order: Vec<_> = (0..shares.len()).collect();
    order.sort_by(|&one, &other| exact[other].fract().total_cmp(&exact[one].fract()));
    order.into_iter().take(spare as usize).for_each(|index| rounded[index] += 1.0);
    rounded.into_iter().map(|rounded| rounded / whole).collect()
}

#[test]
fn rounded_shares_add_up_and_stay_within_a_point() {
    for games in 1..60 {
        for (first, second) in (0..=games).flat_map(|first| (0..=games - first).map(move |second| (first, second))) {
            let shares = [first, second, games - first - second].map(|count| Estimate {
                value: f64::from(count) / f64::from(games),
                low: 0.0,
                high: 1.0,
            });
            let rounded = apportioned(&shares, 0);
            assert_eq!(rounded.iter().map(|share| (share * 100.0).round()).sum::<f64>(), 100.0, "{shares:?}");
            assert!(shares.iter().zip(rounded).all(|(share, rounded)| (share.value - rounded).abs() < 0.01));
        }
    }
}

#[test]
fn a_wider_interval_gives_fewer_decimals() {
    for (unit, [value, low, high], written) in [
        (Unit::Share, [0.712, 0.68, 0.742], "71% ± 3"),
        (Unit::Share, [1.0, 0.963, 1.0], "100% (96 to 100)"),
        (Unit::Difference, [-0.0001, -0.05, 0.05], "0 ± 5"),
        (Unit::Difference, [-0.123, -0.127, -0.119], "−12.3 ± 0.4"),
        (Unit::Count, [16.0, 0.0, 39.0], "16 (0 to 39)"),
        (Unit::Count, [1.234, 1.2, 1.268], "1.23 ± 0.03"),
    ] {
        assert_eq!(unit.written(Estimate { value, low, high }), written);
    }
}
