//! Finished exams: their grades, and the facts that they show to be weak.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::facts::Fact;
use super::settings::Settings;

/// How many of the latest exams are used to find weak facts. Older misses no longer matter.
pub(super) const RECENT_EXAMS: usize = 100;
const MAX_MISSES_SHOWN: usize = 12;
/// A miss adds this much to a fact's weakness, and each right first try takes 1 away.
const WEAKNESS_PER_MISS: usize = 2;
const MAX_WEAKNESS: usize = 6;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The time of the last answer, in milliseconds since 1970.
    pub(super) time: i64,
    pub(super) milliseconds: i64,
    pub(super) settings: Settings,
    /// The facts that were answered correctly at the first try.
    pub(super) right: Vec<Fact>,
    pub(super) missed: Vec<Fact>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Grade {
    pub(super) grade: u8,
    pub(super) right: usize,
    pub(super) questions: usize,
    pub(super) seconds: u32,
}

impl Entry {
    pub(super) fn grade(&self) -> Grade {
        let (right, questions) = (self.right.len(), self.right.len() + self.missed.len());
        let grade = 2 + [50, 75, 90].into_iter().filter(|percent| right * 100 >= percent * questions).count() as u8;
        Grade { grade, right, questions, seconds: ((self.milliseconds + 500) / 1000) as u32 }
    }

    pub(super) fn finished(&self) -> Timestamp {
        Timestamp::from_millisecond(self.time).unwrap_or_default()
    }
}

#[derive(Default)]
struct Tally {
    asked: usize,
    missed: usize,
    weakness: usize,
}

fn tallies(entries: &[Entry]) -> BTreeMap<Fact, Tally> {
    let mut tallies = BTreeMap::<Fact, Tally>::new();
    for entry in &entries[entries.len().saturating_sub(RECENT_EXAMS)..] {
        let tries = entry.right.iter().map(|fact| (fact, false)).chain(entry.missed.iter().map(|fact| (fact, true)));
        for (&fact, is_missed) in tries {
            let tally = tallies.entry(fact).or_default();
            tally.asked += 1;
            tally.missed += usize::from(is_missed);
            tally.weakness = if is_missed {
                MAX_WEAKNESS.min(tally.weakness + WEAKNESS_PER_MISS)
            } else {
                tally.weakness.saturating_sub(1)
            };
        }
    }
    tallies
}

/// Each weak fact, repeated in proportion to its weakness.
pub(super) fn weak_facts(entries: &[Entry]) -> Vec<Fact> {
    tallies(entries).into_iter().flat_map(|(fact, tally)| std::iter::repeat_n(fact, tally.weakness)).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Diary {
    name: String,
    /// The oldest first.
    exams: Vec<DiaryRow>,
    often_missed: Vec<Miss>,
    /// The exam under way, if any of it has been answered. A child who gives up leaves no other trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    unfinished: Option<Unfinished>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Unfinished {
    last_answered: String,
    settings: Settings,
    /// How many were right at the first try.
    right: usize,
    /// Each with its right answer.
    missed: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DiaryRow {
    finished: String,
    settings: Settings,
    result: Grade,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Miss {
    fact: String,
    missed: usize,
    asked: usize,
}

impl Diary {
    pub(super) fn new(name: String, entries: Vec<Entry>, under_way: Option<&Entry>) -> Self {
        let unfinished = under_way.filter(|entry| entry.right.len() + entry.missed.len() > 0).map(|entry| Unfinished {
            last_answered: entry.finished().to_string(),
            settings: entry.settings.clone(),
            right: entry.right.len(),
            missed: entry.missed.iter().map(|fact| fact.solved()).collect(),
        });
        let mut misses: Vec<_> = tallies(&entries).into_iter().filter(|(_, tally)| tally.missed > 0).collect();
        misses.sort_by_key(|(_, tally)| Reverse((tally.missed, tally.weakness)));
        let miss = |(fact, Tally { asked, missed, .. }): (Fact, _)| Miss { fact: fact.solved(), missed, asked };
        let line = |entry: Entry| DiaryRow {
            finished: entry.finished().to_string(),
            result: entry.grade(),
            settings: entry.settings,
        };
        let often_missed = misses.into_iter().take(MAX_MISSES_SHOWN).map(miss).collect();
        Self { name, exams: entries.into_iter().map(line).collect(), often_missed, unfinished }
    }
}
