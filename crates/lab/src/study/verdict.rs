//! Whether a rule set is fair. `docs/designing/statistics.md` says what each verdict takes.

use quadrille_core::text::listed;
use serde::{Deserialize, Serialize};

use super::combination::{Combination, Part};
use super::measures::Measure;
use super::plan::Study;
use super::tally::{SeatTally, Tally};
use crate::stats::{Confidence, Estimate, Sums};

/// Rules count as fair if every seat's score is shown to be this near to an even share.
pub(super) const FAIR_WITHIN: f64 = 0.05;
/// Rules are not called fair if more than this share of the games is unfinished.
const MAX_UNFINISHED: f64 = 0.25;
/// Rules are not called fair if a bot's score is further than this from even, since a much stronger bot wins from any
/// seat.
const MAX_BOT_LEAD: f64 = 0.1;
/// A lead that shrinks as the effort rises must still be at least this many times the amount that it shrank by.
const MIN_LEAD_PER_FALL: f64 = 2.0;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// These seats score more than an even share.
    Favours(Vec<String>),
    /// No seat is shown to score more than an even share, but these score less.
    Hinders(Vec<String>),
    Fair,
    /// No other verdict holds at the top efforts, and the seats' scores are shown to change with the effort. Or else
    /// a proof contradicts the verdict of a study that names no bot.
    DependsOnSkill,
    Undecided,
    /// There is one seat, or different bots kept their seats.
    NotAsked,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Favours(seats) => write!(f, "favours {}", listed(seats)),
            Self::Hinders(seats) => write!(f, "is hard on {}", listed(seats)),
            Self::Fair => write!(f, "fair to within {} points", 100.0 * FAIR_WITHIN),
            Self::DependsOnSkill => f.write_str("depends on skill"),
            Self::Undecided => f.write_str("undecided"),
            Self::NotAsked => Ok(()),
        }
    }
}

impl Verdict {
    pub(super) fn of(study: &Study, combination: &Combination, tally: &Tally) -> Self {
        let seats = combination.seats();
        if seats.len() == 1 || (study.fixed_seats && !combination.has_one_bot()) {
            return Self::NotAsked;
        }
        // With two seats, one score determines the other, so they count as one comparison.
        let compared =
            if let Some(Part::Check(place)) = tally.main_part { place as usize + 1 } else { study.combinations.len() };
        let adjusted = Confidence::bonferroni(compared * if seats.len() == 2 { 1 } else { seats.len() });
        let unfinished = tally.estimate(Measure::Unfinished, adjusted).map_or(1.0, |share| share.value);
        let is_matched =
            |bot: &Sums| (bot.total() / bot.games() as f64 - 1.0 / seats.len() as f64).abs() <= MAX_BOT_LEAD;
        let can_be_fair =
            unfinished <= MAX_UNFINISHED && (combination.has_one_bot() || tally.bot_scores.iter().all(is_matched));
        let efforts: Vec<_> = [&tally.main].into_iter().chain(tally.lower.values()).collect();
        match Self::of_efforts(&efforts, seats, adjusted) {
            Self::Fair if !can_be_fair => Self::Undecided,
            verdict => verdict,
        }
    }

    /// `efforts` starts with the top effort. With named bots that is the only one.
    fn of_efforts(efforts: &[&SeatTally], seats: &[impl AsRef<str>], adjusted: Confidence) -> Self {
        let leads =
            |seat: usize, confidence| -> Vec<_> { efforts.iter().map(|one| lead(one, seat, confidence)).collect() };
        let seats_with_lead = |sign: f64| -> Vec<_> {
            let signed =
                |seat, confidence| leads(seat, confidence).into_iter().map(|lead| lead.times(sign)).collect::<Vec<_>>();
            let has_lead =
                |&seat: &usize| signed(seat, adjusted)[0].low > 0.0 && persists(&signed(seat, Confidence::NINETY_FIVE));
            (0..seats.len()).filter(has_lead).map(|seat| seats[seat].as_ref().to_owned()).collect()
        };
        let is_level = |seat| {
            let (top, next) = (leads(seat, adjusted)[0], leads(seat, Confidence::NINETY_FIVE).get(1).copied());
            top.low >= -FAIR_WITHIN
                && top.high <= FAIR_WITHIN
                && next.is_none_or(|next| next.low <= FAIR_WITHIN && next.high >= -FAIR_WITHIN)
        };
        let changes = |seat| {
            let all = leads(seat, Confidence::bonferroni(efforts.len()));
            all.iter().any(|one| all.iter().any(|&other| one.minus(other).low > 0.0))
        };
        let (ahead, behind) = (seats_with_lead(1.0), seats_with_lead(-1.0));
        match () {
            () if (0..seats.len()).all(is_level) => Self::Fair,
            () if !ahead.is_empty() => Self::Favours(ahead),
            () if !behind.is_empty() => Self::Hinders(behind),
            () if (0..seats.len()).any(changes) => Self::DependsOnSkill,
            () => Self::Undecided,
        }
    }

    pub(crate) fn is_unfair(&self) -> bool {
        matches!(self, Self::Favours(_) | Self::Hinders(_))
    }
}

/// A seat's score minus an even share. The interval allows for any result in the discarded games, since an engine may
/// fail more often when it is losing.
fn lead(seat_tally: &SeatTally, seat: usize, confidence: Confidence) -> Estimate {
    let even_share = 1.0 / seat_tally.scores.len() as f64;
    let Estimate { value, low, high } =
        seat_tally.scores[seat].share(confidence).unwrap_or(Estimate { value: even_share, low: 0.0, high: 1.0 });
    let discarded = seat_tally.discarded as f64 / (seat_tally.games() + seat_tally.discarded).max(1) as f64;
    Estimate { value, low: low * (1.0 - discarded), high: high * (1.0 - discarded) + discarded }
        .map(|score| score - even_share)
}

/// Whether a lead at the top effort also shows at the next one, and is not shrinking too fast as the effort rises.
fn persists(leads: &[Estimate]) -> bool {
    let [top, next, ..] = *leads else { return true };
    let fall = next.minus(top);
    next.low > 0.0 && (fall.low <= 0.0 || top.value >= MIN_LEAD_PER_FALL * fall.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict, given the first seat's percentage of wins at each effort from the top down.
    fn verdict(percents: &[u64], games: u64, discarded: u64) -> String {
        let seat_tally = |&percent: &u64| {
            let mut scores = vec![Sums::default(); 2];
            for game in 0..games {
                let is_won = game % 100 < percent;
                scores[0].add([f64::from(is_won)]);
                scores[1].add([f64::from(!is_won)]);
            }
            SeatTally { wins: scores.clone(), scores, discarded }
        };
        let efforts: Vec<_> = percents.iter().map(seat_tally).collect();
        Verdict::of_efforts(&efforts.iter().collect::<Vec<_>>(), &["Black", "White"], Confidence::NINETY_FIVE)
            .to_string()
    }

    #[test]
    fn a_claim_must_hold_at_the_top_two_efforts() {
        for (percents, games, expected) in [
            (&[72, 66, 40][..], 300, "favours Black"),
            (&[30, 35, 33], 300, "favours White"),
            (&[70], 300, "favours Black"),
            (&[65, 35, 50], 300, "depends on skill"),
            (&[53, 33, 50], 300, "depends on skill"),
            (&[50, 51, 75], 300, "depends on skill"),
            (&[60, 80, 90], 300, "depends on skill"),
            (&[85, 95, 99], 300, "favours Black"),
            (&[55, 50, 44], 300, "depends on skill"),
            (&[57, 54, 55], 300, "undecided"),
            (&[50, 52, 70], 2000, "fair to within 5 points"),
            (&[50, 62, 70], 2000, "depends on skill"),
        ] {
            assert_eq!(verdict(percents, games, 0), expected, "{percents:?}");
        }
    }

    #[test]
    fn forfeited_games_might_have_gone_either_way() {
        assert_eq!(verdict(&[70], 300, 10), "favours Black");
        assert_eq!(verdict(&[70], 300, 300), "undecided");
        assert_eq!(verdict(&[50], 2000, 500), "undecided");
        assert_eq!(verdict(&[0], 0, 50), "undecided");
    }
}
