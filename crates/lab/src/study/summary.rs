//! A study's results: the contents of `summary.json`, from which the report and `summary.csv` are also made.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::advice::{self, Step};
use super::contrast::{self, Pick};
use super::findings;
use super::measures::Measure;
use super::results::Results;
use super::row::Row;
use super::tuning::{self, Best};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    pub title: String,
    pub game: String,
    pub(crate) seed: u64,
    /// Whether every game of this shard, or of the whole study, has been played.
    pub finished: bool,
    pub(crate) shard: (usize, usize),
    /// All games played, including those for the lower efforts, the skill traces and the heat maps.
    pub games: u64,
    pub planned_games: u64,
    pub findings: Vec<String>,
    /// Suggested commands that follow up the first finding.
    #[serde(default)]
    pub next: Vec<Step>,
    /// What a tuning picks, once it has finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<Best>,
    pub picks: Vec<Pick>,
    pub(crate) meanings: BTreeMap<Measure, String>,
    pub combinations: Vec<Row>,
    pub(crate) skipped: Vec<String>,
}

impl Summary {
    pub fn of(results: &Results<'_>, finished: bool) -> Self {
        let (study, progress) = (results.study, results.progress());
        let mut rows: Vec<_> =
            results.tallies.iter().enumerate().map(|(index, tally)| Row::of(study, index, tally)).collect();
        let order = results.race.iter().flat_map(|race| race.order(&results.tallies));
        order.enumerate().for_each(|(place, index)| rows[index].place = Some(place));
        let best = finished.then(|| tuning::best(&rows, results)).flatten();
        let (findings, next, picks) = match study.tuning {
            Some(_) => (
                tuning::findings(&rows, results, best.as_ref()),
                tuning::next(&rows, results, best.as_ref()),
                Vec::new(),
            ),
            None => (findings::of(&rows, results), advice::of(&rows, study), contrast::picks(&rows)),
        };
        let scope =
            findings::named_players(&rows, study).map(|players| format!(", as {players} it")).unwrap_or_default();
        Self {
            format: FORMAT,
            title: study.title.clone(),
            game: study.about.name.to_string(),
            seed: study.seed,
            finished,
            shard: (results.shard.index, results.shard.count),
            games: progress.done,
            planned_games: if finished { progress.done } else { progress.planned },
            findings,
            next,
            best,
            picks: picks.into_iter().map(|pick| Pick { why: pick.why + &scope, ..pick }).collect(),
            meanings: Measure::ALL.into_iter().map(|measure| (measure, measure.meaning().to_owned())).collect(),
            combinations: rows,
            skipped: study.skipped.clone(),
        }
    }

    /// A warning, if these are not all of the study's games.
    pub fn shortfall(&self) -> Option<String> {
        match self.shard {
            (index, count @ 2..) => {
                Some(format!("This is only shard {index}/{count} of the study. Merge the shards to see the whole."))
            }
            _ => (!self.finished)
                .then(|| "This study is unfinished, so these are only the games played so far.".to_owned()),
        }
    }
}
