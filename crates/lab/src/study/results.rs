//! The results of a study's games so far, and its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::combination::Part;
use super::journal::Line;
use super::plan::{Study, breakdown};
use super::schedule::GameId;
use super::shard::Shard;
use super::tally::{Game, Tally};
use super::tuning::{Race, Tuning, effort_of};
use crate::bots::name_of;

/// An engine is considered broken once this many main games have been discarded for forfeits and none has counted.
const MAX_DISCARDED_GAMES: u64 = 20;

/// How far a run has got.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Progress {
    pub done: u64,
    /// It is a forecast, if the study stops once it is precise enough.
    pub planned: u64,
    pub seconds_left: Option<f64>,
}

#[derive(Default)]
struct SeriesState {
    done: u64,
    /// The number of its last game, plus 1.
    next: u64,
    rotation: Vec<Game>,
    /// How many games this run has played. `seconds` is the time that they took.
    timed: u64,
    seconds: f64,
}

pub struct Results<'a> {
    pub(crate) study: &'a Study,
    pub(super) shard: Shard,
    pub(super) tallies: Vec<Tally>,
    pub(super) race: Option<Race<'a>>,
    /// For each series, whether it has stopped early: it is precise enough, or a tuning has dropped it.
    pub(super) closed: Arc<[AtomicBool]>,
    /// The length of the journal.
    pub(super) bytes: u64,
    states: Vec<SeriesState>,
    /// The bot that was the first to forfeit, and why.
    first_forfeit: Option<String>,
    /// When this run began to play.
    pub(super) began: Instant,
}

impl<'a> Results<'a> {
    pub(super) fn new(study: &'a Study, shard: Shard) -> Self {
        Self {
            study,
            shard,
            tallies: study.combinations.iter().map(|combination| Tally::new(combination.seats().len())).collect(),
            race: study.tuning.as_ref().map(|tuning| Race::new(tuning, study.combinations.len())),
            closed: study.series.iter().map(|_| AtomicBool::new(false)).collect(),
            bytes: 0,
            states: study.series.iter().map(|_| SeriesState::default()).collect(),
            first_forfeit: None,
            began: Instant::now(),
        }
    }

    /// Whether a game still counts. It does not if its series was closed while it was being played.
    pub(super) fn wants(&self, game_id: GameId) -> bool {
        !self.closed[game_id.series].load(Ordering::Relaxed)
    }

    pub(super) fn journal_bytes(&self) -> u64 {
        self.bytes
    }

    /// Adds the next game. `bytes` is the length of its line in the journal.
    pub(super) fn add(&mut self, game_id: GameId, line: Line, bytes: usize) {
        let (series, state) = (&self.study.series[game_id.series], &mut self.states[game_id.series]);
        if let (None, Some(forfeit)) = (&self.first_forfeit, &line.ending.forfeit) {
            self.first_forfeit = line.bots.get(forfeit.seat).map(|bot| format!("{} {}", name_of(bot), forfeit.reason));
        }
        state.rotation.push(Game {
            ending: line.ending,
            metrics: line.metrics.unwrap_or_default(),
            offset: self.bytes,
        });
        (state.done, state.next) = (state.done + 1, game_id.number + 1);
        let (most, tally) = (self.study.games_listed(), &mut self.tallies[series.combination]);
        tally.games += 1;
        let listed = tally.listed.entry(series.part).or_default();
        listed.extend((listed.len() < most).then_some(self.bytes));
        self.bytes += bytes as u64;
        if state.rotation.len() as u64 == series.rotation_size || game_id.number + 1 == series.games {
            let (tally, combination) =
                (&mut self.tallies[series.combination], &self.study.combinations[series.combination]);
            tally.add_rotation(combination, series.part, game_id.number / series.rotation_size, &state.rotation);
            state.rotation.clear();
            if self.study.may_stop_early(series) && Some(tally.precision(series.part).1) <= self.study.precision {
                self.closed[game_id.series].store(true, Ordering::Relaxed);
            }
        }
        if let Some(race) = &mut self.race {
            race.add(series.combination, series.part, &self.tallies, |combination, is_closed| {
                let closing =
                    self.study.series_of(combination).filter(|&index| is_closed(self.study.series[index].part));
                closing.for_each(|index| self.closed[index].store(true, Ordering::Relaxed));
            });
        }
    }

    /// Returns the first forfeit's cause if every main game was discarded for a forfeit, and either the study is over
    /// or there have been too many to go on.
    pub(super) fn broken_engine(&self, is_finished: bool) -> Option<&str> {
        let (cause, mains) = (self.first_forfeit.as_deref()?, || self.tallies.iter().map(|tally| &tally.main));
        let discarded =
            mains().try_fold(0, |discarded, main| (main.games() == 0).then_some(discarded + main.discarded))?;
        let is_over_limit = discarded >= MAX_DISCARDED_GAMES && mains().all(|main| main.discarded > 0);
        (is_over_limit || (is_finished && discarded > 0 && self.shard.count == 1)).then_some(cause)
    }

    /// Says how many of the games so far served each purpose.
    pub(super) fn breakdown(&self) -> String {
        breakdown(self.study.series.iter().zip(&self.states).map(|(series, state)| (series.part, state.done)))
    }

    /// For each series, the number from which its games are still to be played.
    pub(super) fn next_numbers(&self) -> Vec<u64> {
        self.states.iter().map(|state| state.next).collect()
    }

    /// Notes how long a game took to play.
    pub(super) fn time(&mut self, game_id: GameId, taken: Duration) {
        self.states[game_id.series].timed += 1;
        self.states[game_id.series].seconds += taken.as_secs_f64();
    }

    /// The time that the bots have taken in this run, on all threads together.
    pub fn playing_seconds(&self) -> f64 {
        self.states.iter().map(|state| state.seconds).sum()
    }

    /// The time left is estimated for each series separately, since games on one board may take a hundred times as long
    /// as on another.
    pub fn progress(&self) -> Progress {
        let (spent, timed) = (self.playing_seconds(), self.states.iter().map(|state| state.timed).sum::<u64>());
        if let Some(tuning) = &self.study.tuning {
            return self.tuning_progress(tuning, spent);
        }
        let (mut done, mut planned, mut work_left) = (0, 0, 0.0);
        for (index, state) in self.states.iter().enumerate() {
            let left = self.expected(index).saturating_sub(state.done);
            let seconds_per_game =
                if state.timed > 0 { state.seconds / state.timed as f64 } else { spent / timed as f64 };
            (done, planned, work_left) =
                (done + state.done, planned + state.done + left, work_left + seconds_per_game * left as f64);
        }
        Progress {
            done,
            planned,
            seconds_left: (spent > 0.0).then(|| self.began.elapsed().as_secs_f64() * work_left / spent),
        }
    }

    /// A tuning's games take time in step with their effort. It expects only one check, until that fails.
    fn tuning_progress(&self, tuning: &Tuning, spent: f64) -> Progress {
        let own_heats = (self.shard.index..tuning.heat_count).step_by(self.shard.count).count() as u64;
        let (mut done, mut planned, mut work_done, mut work_left) = (0, 0, 0.0, 0.0);
        for (part, _) in tuning.parts() {
            let states = || {
                self.study
                    .series
                    .iter()
                    .zip(&self.states)
                    .filter(|(series, _)| series.part == part)
                    .map(|(_, state)| state)
            };
            let (played, timed) =
                (states().map(|state| state.done).sum::<u64>(), states().map(|state| state.timed).sum::<u64>());
            let all: u64 = tuning.rounds.iter().filter(|round| round.part == part).map(|round| round.planned()).sum();
            let expected = match part {
                Part::Heat => all * own_heats / tuning.heat_count as u64,
                Part::Check(1..) if played == 0 => 0,
                _ => all * u64::from(self.shard.count == 1),
            };
            let left = expected.saturating_sub(played);
            (done, planned) = (done + played, planned + played + left);
            (work_done, work_left) =
                (work_done + effort_of(part) * timed as f64, work_left + effort_of(part) * left as f64);
        }
        Progress {
            done,
            planned,
            seconds_left: (spent > 0.0).then(|| self.began.elapsed().as_secs_f64() * work_left / work_done),
        }
    }

    fn expected(&self, index: usize) -> u64 {
        let (series, max_games) = (&self.study.series[index], self.study.share_of(index, self.shard));
        match self.study.precision.filter(|_| self.study.may_stop_early(series)) {
            Some(_) if self.closed[index].load(Ordering::Relaxed) => 0,
            Some(precision) => {
                let (games, widest) = self.tallies[series.combination].precision(series.part);
                max_games.min((games.max(1) as f64 * (widest / precision).powi(2)).ceil() as u64)
            }
            None => max_games,
        }
    }
}
