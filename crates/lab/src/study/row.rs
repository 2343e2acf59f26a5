//! The results of one combination: a row of a study's summary.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::combination::{Combination, Part};
use super::measures::{Measure, Unit, apportioned};
use super::plan::Study;
use super::proof::Proof;
use super::tally::Tally;
use super::verdict::Verdict;
use crate::stats::{Confidence, Estimate, Sums};

/// The results of one combination. Each interval is at 95% confidence, with no correction for multiple comparisons.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub options: BTreeMap<String, String>,
    pub seats: Vec<String>,
    pub(crate) bots: Vec<String>,
    /// The number of main games, without any rotation that had a forfeit.
    pub games: u64,
    pub(crate) forfeits: u64,
    #[serde(default)]
    pub(crate) late_moves: u64,
    pub verdict: Verdict,
    /// The result of perfect play, if it was proved.
    #[serde(default)]
    pub proof: Option<Proof>,
    /// What the bots' games alone showed, if the proof points another way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bots_verdict: Option<Verdict>,
    /// In a tuning: its place from 0, the stage that its figures are from, and a bot's score against itself with a
    /// sixteenth of the thinking.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) place: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) depth: Option<Estimate>,
    pub(crate) seat_wins: Vec<Estimate>,
    /// Empty if every seat has the same bot.
    pub(crate) bot_scores: Vec<Estimate>,
    pub(crate) advantage_elo: Option<Estimate>,
    pub measures: BTreeMap<Measure, Estimate>,
    /// The result at each effort, from the lowest to the highest. Empty if a bot was named.
    #[serde(default)]
    pub(crate) efforts: Vec<Effort>,
    pub(crate) skill_trace: Vec<SkillStep>,
    /// The first mover's score, by the cell that it took.
    pub(crate) cells: Vec<CellClass>,
    /// The first mover's score, by that cell's distance from the edge.
    pub(crate) rings: BTreeMap<u16, Estimate>,
    /// The measures with Bonferroni-adjusted intervals, which hold for all combinations at once. Every claim uses
    /// these.
    #[serde(skip)]
    pub(crate) adjusted: BTreeMap<Measure, Estimate>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Effort {
    /// The bot with its nominal budget, before each rotation scales it.
    pub(crate) bot: String,
    pub(crate) games: u64,
    /// The first seat's score.
    pub(crate) score: Estimate,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SkillStep {
    pub(crate) bot: String,
    pub(crate) against: String,
    pub(crate) games: u64,
    pub(crate) score: Estimate,
}

/// The results for one class of symmetric cells.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct CellClass {
    pub(crate) names: Vec<String>,
    pub(crate) games: u64,
    pub(crate) score: Estimate,
    /// Whether it is shown to differ from the mean of all first moves.
    pub(crate) stands_out: bool,
    #[serde(skip)]
    pub(crate) indices: Vec<u16>,
}

/// One way for a game to end, with its share rounded so that all of them add up.
pub(crate) struct Outcome {
    pub(crate) share: Estimate,
    pub(crate) written: String,
}

impl Row {
    pub(super) fn of(study: &Study, index: usize, tally: &Tally) -> Self {
        let combination = &study.combinations[index];
        let shares = |all: &[Sums]| all.iter().filter_map(|sums| sums.share(Confidence::NINETY_FIVE)).collect();
        let measures = |confidence| {
            Measure::ALL
                .into_iter()
                .filter_map(|measure| Some((measure, tally.estimate(measure, confidence)?)))
                .collect()
        };
        let own_series = &study.series[study.series_of(index)];
        let main_series = own_series.iter().find(|series| Some(series.part) == tally.main_part);
        let seats: Vec<_> = combination.seats().iter().map(|seat| seat.to_string()).collect();
        let verdict = Verdict::of(study, combination, tally);
        let is_contradicted = tally.proof.as_ref().is_some_and(|proof| proof.contradicts(&verdict, &seats));
        let stage = study.tuning.as_ref().and(tally.main_part).map(|part| match part {
            Part::Heat => "heat",
            Part::Check(_) => "check",
            _ => "final",
        });
        let efforts = own_series.iter().rev().filter_map(|series| {
            let seat_tally = match series.part {
                Part::Main if !tally.lower.is_empty() => &tally.main,
                Part::Effort(step) => tally.lower.get(&step)?,
                _ => return None,
            };
            let score = seat_tally.scores[0].share(Confidence::NINETY_FIVE)?;
            Some(Effort { bot: series.bots[0].clone(), games: seat_tally.games(), score })
        });
        let skill_steps = own_series.iter().filter_map(|series| {
            let Part::Skill(halvings) = series.part else { return None };
            let (sums, [bot, against]) =
                (tally.skill_steps.get(&halvings)?, [0, 1].map(|seat| series.bots[seat].clone()));
            Some(SkillStep { bot, against, games: sums.games(), score: sums.share(Confidence::NINETY_FIVE)? })
        });
        Self {
            label: combination.label.clone(),
            options: combination
                .start
                .settings()
                .given()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            seats,
            bots: main_series.map_or(&combination.bots, |series| &series.bots).clone(),
            games: tally.main.games(),
            forfeits: tally.forfeits,
            late_moves: tally.late_moves,
            bots_verdict: is_contradicted.then(|| verdict.clone()),
            // A named bot's verdict is only about that bot, so it stands.
            verdict: if is_contradicted && !combination.is_named { Verdict::DependsOnSkill } else { verdict },
            proof: tally.proof.clone(),
            place: None,
            stage: stage.map(str::to_owned),
            depth: tally.depth.share(Confidence::NINETY_FIVE),
            seat_wins: shares(&tally.main.wins),
            bot_scores: if combination.has_one_bot() { Vec::new() } else { shares(&tally.bot_scores) },
            advantage_elo: tally.elo(),
            measures: measures(Confidence::NINETY_FIVE),
            efforts: efforts.collect(),
            skill_trace: skill_steps.collect(),
            cells: cells(study, combination, tally).unwrap_or_default(),
            rings: tally
                .rings
                .iter()
                .filter_map(|(&depth, sums)| Some((depth, sums.share(Confidence::NINETY_FIVE)?)))
                .collect(),
            adjusted: measures(Confidence::bonferroni(study.combinations.len())),
        }
    }

    /// The verdict, with any proof, and in a tuning the stage that it is from.
    pub fn conclusion(&self) -> String {
        let verdict =
            self.stage.as_ref().map_or(self.verdict.to_string(), |stage| format!("{}, in its {stage}", self.verdict));
        self.proof
            .iter()
            .fold(verdict, |verdict, proof| format!("{verdict}; with perfect play {}", proof.written(&self.seats)))
    }

    /// Each seat's expected score in a fair game.
    pub(crate) fn even_share(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    /// Each seat's wins, then the draws, and then the unfinished games.
    fn shares(&self) -> Vec<Estimate> {
        let none = Estimate { value: 0.0, low: 0.0, high: 0.0 };
        let others = [Measure::Draws, Measure::Unfinished].map(|measure| *self.measures.get(&measure).unwrap_or(&none));
        self.seat_wins.iter().copied().chain(others).collect()
    }

    /// The values of [`Row::shares`], all formatted with the same number of decimal places.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        let shares = self.shares();
        let decimals = self.seat_wins.iter().map(|&wins| Unit::Share.decimals(wins)).min().unwrap_or(0);
        let outcome = |(&share, rounded)| Outcome { share, written: Unit::Share.written_as(share, rounded, decimals) };
        shares.iter().zip(apportioned(&shares, decimals)).map(outcome).collect()
    }

    /// Each seat's share of the wins, in whole hundredths that add up.
    pub fn rounded_wins(&self) -> impl Iterator<Item = f64> {
        apportioned(&self.shares(), 0).into_iter().take(self.seat_wins.len())
    }

    /// The best seat's share of the wins minus the worst seat's.
    pub(super) fn win_gap(&self) -> f64 {
        let wins = || self.seat_wins.iter().map(|wins| wins.value);
        wins().fold(0.0, f64::max) - wins().fold(1.0, f64::min)
    }

    pub fn written(&self, measure: Measure) -> Option<String> {
        Some(measure.unit().written(*self.measures.get(&measure)?))
    }
}

/// The indices of the combinations, sorted: fair, then undecided, then unfair, and within each the most even first.
/// A tuning has its own order.
pub fn by_fairness(rows: &[Row]) -> Vec<usize> {
    let rank = |row: &Row| match row.verdict {
        _ if let Some(place) = row.place => ((false, false, false), place as f64),
        Verdict::NotAsked => ((true, true, true), 0.0),
        _ => ((row.games == 0, row.verdict.is_unfair(), row.verdict != Verdict::Fair), row.win_gap()),
    };
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by(|&one, &other| {
        let (one, other) = (rank(&rows[one]), rank(&rows[other]));
        one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
    });
    order
}

fn cells(study: &Study, combination: &Combination, tally: &Tally) -> Option<Vec<CellClass>> {
    let (openings, adjusted) =
        (combination.openings.as_ref()?, Confidence::bonferroni(tally.classes.len() * study.combinations.len()));
    let mean = tally.openings.share(Confidence::NINETY_FIVE)?;
    let class = |(&class, sums): (&usize, &Sums)| {
        let indices = openings.classes[class].clone();
        let (names, stands_out) =
            (indices.iter().map(|&cell| openings.map.name(cell)).collect(), sums.share(adjusted)?.gap(mean) > 0.0);
        Some(CellClass { names, games: sums.games(), score: sums.share(Confidence::NINETY_FIVE)?, stands_out, indices })
    };
    let mut cells: Vec<_> = tally.classes.iter().filter_map(class).collect();
    cells.sort_by_key(|cells| cells.indices[0]);
    Some(cells)
}
