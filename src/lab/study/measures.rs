//! What a study measures, and how each figure is written.

use serde::{Deserialize, Serialize};

use crate::lab::stats::Estimate;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Measure {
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
pub(in crate::lab) enum Unit {
    /// From 0 to 1, shown in percent.
    Share,
    /// The difference of two shares, shown in points.
    Difference,
    Count,
}

impl Measure {
    pub(crate) const ALL: [Self; 12] = [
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

    pub(in crate::lab) fn key(self) -> &'static str {
        self.terms().0
    }

    pub(crate) fn title(self) -> &'static str {
        self.terms().1
    }

    pub(in crate::lab) fn unit(self) -> Unit {
        self.terms().2
    }

    pub(crate) fn meaning(self) -> &'static str {
        self.terms().3
    }

    /// How to start a sentence that goes on with its range.
    pub(super) fn lead_in(self) -> &'static str {
        match self {
            Self::Advantage => "In points out of 100, the first seat's advantage runs",
            Self::Draws => "The share of games that are drawn runs",
            Self::Unfinished => "The share of games that are left unfinished runs",
            Self::Length => "The moves in a game run",
            Self::Rounds => "The rounds in a game run",
            Self::Branching => "The number of legal moves runs",
            Self::Margin => "The final margin runs",
            Self::LeadChanges => "The lead changes in a game run",
            Self::Comebacks => "The share of wins that are comebacks runs",
            Self::Decided => "The share of a game that has gone when it is decided runs",
            Self::Skill => "A bot's score against itself with half the thinking runs",
            Self::Centre => "In points out of 100, the centre's worth runs",
        }
    }

    /// What to say of a combination that has the least of it, and of one that has the most.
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
    /// One figure, to so many decimals.
    pub(in crate::lab) fn plain(self, value: f64, decimals: usize) -> String {
        let scale = 10_f64.powi(decimals as i32);
        // Adding 0 turns a negative zero into a plain one.
        let value = (value * self.factor() * scale).round() / scale + 0.0;
        match self {
            Self::Share => format!("{value:.decimals$}%"),
            Self::Difference if value != 0.0 => format!("{value:+.decimals$}").replace('-', "−"),
            _ => format!("{value:.decimals$}").replace('-', "−"),
        }
    }

    /// `71% ± 3`, or both ends if the interval is lopsided. It has no more digits than the interval earns.
    pub(in crate::lab) fn written(self, estimate: Estimate) -> String {
        let [down, up] =
            [estimate.value - estimate.low, estimate.high - estimate.value].map(|side| side * self.factor());
        let reach = down.max(up);
        let decimals = usize::from(reach < 0.95) + usize::from(reach > 0.0 && reach < 0.095);
        let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|value| self.plain(value, decimals));
        let overshoots = self != Self::Difference && estimate.low >= 0.0 && reach > estimate.value * self.factor()
            || self == Self::Share && reach > 100.0 * (1.0 - estimate.value);
        match overshoots || reach > 1.5 * down.min(up) {
            true => format!("{value} ({} to {})", low.trim_end_matches('%'), high.trim_end_matches('%')),
            false => format!("{value} ± {reach:.decimals$}"),
        }
    }

    fn factor(self) -> f64 {
        if self == Self::Count { 1.0 } else { 100.0 }
    }
}

#[test]
fn a_figure_has_the_digits_that_its_interval_earns() {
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
