//! A study's results as figures: `summary.json`, from which the report and the table are made too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::combination::{Combination, Part};
use super::contrast::{self, Pick};
use super::findings;
use super::ledger::Ledger;
use super::measures::Measure;
use super::plan::Study;
use super::tally::Tally;
use crate::lab::stats::{Confidence, Estimate, Sums};
use crate::text::listed;

const FORMAT: u32 = 1;
/// Rules count as fair if every seat's score is shown to be this near to an even share.
pub(super) const FAIR_WITHIN: f64 = 0.05;
/// With more games than this unfinished or forfeited, an even score says little.
const MOST_NOT_PLAYED_OUT: f64 = 0.25;
/// Nor does it between bots whose scores are further than this from even, since the stronger wins from any seat.
const WELL_MATCHED: f64 = 0.1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Summary {
    format: u32,
    pub(crate) title: String,
    pub(crate) game: String,
    pub(crate) seed: u64,
    /// Whether every game of this shard, or of the whole study, has been played.
    pub(crate) finished: bool,
    pub(crate) shard: (usize, usize),
    /// With those of the skill traces and the heat maps.
    pub(crate) games: u64,
    pub(crate) planned_games: u64,
    pub(crate) findings: Vec<String>,
    pub(crate) picks: Vec<Pick>,
    pub(crate) meanings: BTreeMap<Measure, String>,
    pub(crate) combinations: Vec<Row>,
    pub(crate) skipped: Vec<String>,
}

/// One combination. Its intervals are 95%, each on its own.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) seats: Vec<String>,
    pub(crate) bots: Vec<String>,
    pub(crate) games: u64,
    pub(crate) forfeits: u64,
    pub(crate) verdict: Verdict,
    pub(crate) seat_wins: Vec<Estimate>,
    /// Only where the bots differ.
    pub(crate) bot_scores: Vec<Estimate>,
    pub(crate) advantage_elo: Option<Estimate>,
    pub(crate) measures: BTreeMap<Measure, Estimate>,
    pub(crate) skill_trace: Vec<Rung>,
    /// The first mover's score by the cell taken,
    pub(crate) cells: Vec<Cells>,
    /// and by its steps from the edge.
    pub(crate) rings: BTreeMap<u16, Estimate>,
    /// The measures again, with intervals that hold for all combinations at once. Every claim rests on these.
    #[serde(skip)]
    pub(in crate::lab) sure: BTreeMap<Measure, Estimate>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Rung {
    pub(crate) bot: String,
    pub(crate) against: String,
    pub(crate) games: u64,
    pub(crate) score: Estimate,
}

/// Cells that mirror each other.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Cells {
    pub(crate) names: Vec<String>,
    pub(crate) games: u64,
    pub(crate) score: Estimate,
    /// Whether it is shown to differ from the mean of all first moves.
    pub(crate) stands_out: bool,
    #[serde(skip)]
    pub(in crate::lab) places: Vec<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// These seats score more than an even share.
    Favours(Vec<String>),
    /// None is shown to, but these score less.
    Hinders(Vec<String>),
    Fair,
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
            Self::Undecided => f.write_str("undecided"),
            Self::NotAsked => Ok(()),
        }
    }
}

impl Summary {
    pub(crate) fn of(ledger: &Ledger<'_>, finished: bool) -> Self {
        let (study, progress) = (ledger.study, ledger.progress());
        let rows: Vec<_> =
            ledger.tallies.iter().enumerate().map(|(place, tally)| Row::of(study, place, tally)).collect();
        Self {
            format: FORMAT,
            title: study.title.clone(),
            game: study.about.name.to_owned(),
            seed: study.seed,
            finished,
            shard: (ledger.shard.index, ledger.shard.count),
            games: progress.done,
            planned_games: if finished { progress.done } else { progress.planned },
            findings: findings::of(&rows, study),
            picks: contrast::picks(&rows),
            meanings: Measure::ALL.into_iter().map(|measure| (measure, measure.meaning().to_owned())).collect(),
            combinations: rows,
            skipped: study.skipped.clone(),
        }
    }

    /// A warning, if these are not all of the study's games.
    pub(crate) fn shortfall(&self) -> Option<String> {
        match self.shard {
            (index, count @ 2..) => {
                Some(format!("This is only shard {index}/{count} of the study. Merge the shards to see the whole."))
            }
            _ => (!self.finished)
                .then(|| "This study is unfinished, so these are only the games played so far.".to_owned()),
        }
    }
}

impl Row {
    fn of(study: &Study, place: usize, tally: &Tally) -> Self {
        let combination = &study.combinations[place];
        let shares = |all: &[Sums]| all.iter().filter_map(|sums| sums.share(Confidence::USUAL)).collect();
        let measures = |confidence| {
            Measure::ALL
                .into_iter()
                .filter_map(|measure| Some((measure, tally.estimate(measure, confidence)?)))
                .collect()
        };
        let own_series = study.series[study.series.partition_point(|series| series.combination < place)..].iter();
        let rungs = own_series.take_while(|series| series.combination == place).filter_map(|series| {
            let Part::Skill(rung) = series.part else { return None };
            let (sums, [bot, against]) = (tally.rungs.get(&rung)?, [0, 1].map(|seat| series.bots[seat].clone()));
            Some(Rung { bot, against, games: sums.games(), score: sums.share(Confidence::USUAL)? })
        });
        Self {
            label: combination.label.clone(),
            options: combination
                .start
                .settings()
                .given()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            seats: combination.seats().iter().map(|&seat| seat.to_owned()).collect(),
            bots: combination.bots.clone(),
            games: tally.games(),
            forfeits: tally.forfeits,
            verdict: verdict(study, combination, tally),
            seat_wins: shares(&tally.seat_wins),
            bot_scores: if combination.has_one_bot() { Vec::new() } else { shares(&tally.bot_scores) },
            advantage_elo: tally.elo(),
            measures: measures(Confidence::USUAL),
            skill_trace: rungs.collect(),
            cells: cells(study, combination, tally).unwrap_or_default(),
            rings: tally
                .rings
                .iter()
                .filter_map(|(&depth, sums)| Some((depth, sums.share(Confidence::USUAL)?)))
                .collect(),
            sure: measures(Confidence::among(study.combinations.len())),
        }
    }

    /// The share of a game that is each seat's due.
    pub(in crate::lab) fn par(&self) -> f64 {
        1.0 / self.seats.len() as f64
    }

    pub(crate) fn written(&self, measure: Measure) -> Option<String> {
        Some(measure.unit().written(*self.measures.get(&measure)?))
    }
}

fn verdict(study: &Study, combination: &Combination, tally: &Tally) -> Verdict {
    let seats = combination.seats();
    if seats.len() == 1 || (study.fixed_seats && !combination.has_one_bot()) {
        return Verdict::NotAsked;
    }
    // Of two seats, one's score tells the other's.
    let sure = Confidence::among(study.combinations.len() * if seats.len() == 2 { 1 } else { seats.len() });
    let leads: Vec<_> = tally
        .seat_scores
        .iter()
        .filter_map(|sums| Some(sums.share(sure)?.map(|score| score - 1.0 / seats.len() as f64)))
        .collect();
    let those = |is_so: fn(&Estimate) -> bool| -> Vec<_> {
        leads.iter().zip(seats).filter(|(lead, _)| is_so(lead)).map(|(_, &seat)| seat.to_owned()).collect()
    };
    let (ahead, behind) = (those(|lead| lead.low > 0.0), those(|lead| lead.high < 0.0));
    let is_level = those(|lead| lead.low >= -FAIR_WITHIN && lead.high <= FAIR_WITHIN).len() == seats.len();
    let games = tally.games() as f64;
    let unfinished = tally.estimate(Measure::Unfinished, sure).map_or(1.0, |share| share.value);
    let is_matched = |bot: &Sums| (bot.total() / games - 1.0 / seats.len() as f64).abs() <= WELL_MATCHED;
    let is_telling = unfinished + tally.forfeits as f64 / games <= MOST_NOT_PLAYED_OUT
        && (combination.has_one_bot() || tally.bot_scores.iter().all(is_matched));
    match () {
        () if is_level && is_telling => Verdict::Fair,
        () if !ahead.is_empty() => Verdict::Favours(ahead),
        () if !behind.is_empty() => Verdict::Hinders(behind),
        () => Verdict::Undecided,
    }
}

fn cells(study: &Study, combination: &Combination, tally: &Tally) -> Option<Vec<Cells>> {
    let (openings, sure) =
        (combination.openings.as_ref()?, Confidence::among(tally.classes.len() * study.combinations.len()));
    let mean = tally.openings.share(Confidence::USUAL)?;
    let class = |(&class, sums): (&usize, &Sums)| {
        let places = openings.classes[class].clone();
        let (names, stands_out) =
            (places.iter().map(|&cell| openings.map.name(cell)).collect(), sums.share(sure)?.gap(mean) > 0.0);
        Some(Cells { names, games: sums.games(), score: sums.share(Confidence::USUAL)?, stands_out, places })
    };
    let mut cells: Vec<_> = tally.classes.iter().filter_map(class).collect();
    cells.sort_by_key(|cells| cells.places[0]);
    Some(cells)
}
