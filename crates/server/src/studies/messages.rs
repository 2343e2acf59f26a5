//! The JSON messages about studies.

use std::collections::BTreeMap;

use quadrille_lab::study::{Measure, Progress, Row, Step, Summary, by_fairness};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(super) struct NewStudy {
    /// The text of a study's TOML file.
    pub(super) text: String,
}

/// The size of a study, before it is started.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudyOutline {
    pub(super) combinations: usize,
    pub(super) games: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum StudyState {
    Running,
    Stopped,
    Finished,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudyHeading {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) game: String,
    pub(super) state: StudyState,
    /// In milliseconds since 1970.
    pub(super) began: u64,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudyView {
    #[serde(flatten)]
    pub(super) heading: StudyHeading,
    pub(super) text: String,
    /// What limits a visitor's small study. The host's have none.
    limits: Option<String>,
    pub(super) progress: Progress,
    /// Why it stopped, if it failed.
    pub(super) error: Option<String>,
    findings: Vec<String>,
    next: Vec<Step>,
    /// Each measure's title and meaning.
    measures: Vec<(&'static str, &'static str)>,
    /// The fairest first.
    rows: Vec<StudyRow>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StudyRow {
    label: String,
    options: BTreeMap<String, String>,
    games: u64,
    verdict: String,
    /// Each seat, and its share of the wins.
    wins: Vec<(String, f64)>,
    /// One for each measure.
    figures: Vec<Option<String>>,
    /// Why this combination was picked, if it is among those that differ most.
    pick: Option<String>,
}

impl StudyView {
    /// The same study, with later results.
    pub(super) fn with(&self, summary: Summary) -> Self {
        Self::new(&self.heading.id, self.heading.began, &self.text, self.limits.is_some(), summary)
    }

    pub(super) fn new(id: &str, began: u64, text: &str, is_small: bool, summary: Summary) -> Self {
        let rows = &summary.combinations;
        let measures: Vec<_> = Measure::ALL
            .into_iter()
            .filter(|measure| rows.iter().any(|row| row.measures.contains_key(measure)))
            .collect();
        let row = |(index, row): (usize, &Row)| StudyRow {
            label: row.label.clone(),
            options: row.options.clone(),
            games: row.games,
            verdict: row.conclusion(),
            wins: row.seats.iter().cloned().zip(row.rounded_wins()).collect(),
            figures: measures.iter().map(|&measure| row.written(measure)).collect(),
            pick: summary.picks.iter().find(|pick| pick.combination == index).map(|pick| pick.why.clone()),
        };
        let state = if summary.finished { StudyState::Finished } else { StudyState::Stopped };
        Self {
            rows: by_fairness(rows).into_iter().map(|index| row((index, &rows[index]))).collect(),
            measures: measures.iter().map(|measure| (measure.title(), measure.meaning())).collect(),
            heading: StudyHeading { id: id.to_owned(), title: summary.title, game: summary.game, state, began },
            text: text.to_owned(),
            limits: text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|_| is_small)
                .map(str::to_owned),
            progress: Progress { done: summary.games, planned: summary.planned_games, seconds_left: None },
            error: None,
            findings: summary.findings,
            next: summary.next,
        }
    }
}
