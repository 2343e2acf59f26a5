//! All the games so far, added up, and how many are left.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::journal::Line;
use super::plan::{Study, breakdown};
use super::schedule::Slot;
use super::shard::Shard;
use super::tally::{Game, Tally};
use crate::bots::name_of;

/// After so many forfeits and nothing else, an engine is taken to be broken.
const HOPELESS_FORFEITS: u64 = 20;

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
struct Account {
    done: u64,
    /// The number after that of its last game.
    next: u64,
    round: Vec<Game>,
    /// The games that this run has played, and the time that they took.
    timed: u64,
    seconds: f64,
}

pub struct Results<'a> {
    pub(crate) study: &'a Study,
    pub(super) shard: Shard,
    pub(super) tallies: Vec<Tally>,
    /// Which series are precise enough.
    pub(super) closed: Arc<[AtomicBool]>,
    /// The length of the journal.
    pub(super) bytes: u64,
    accounts: Vec<Account>,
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
            closed: study.series.iter().map(|_| AtomicBool::new(false)).collect(),
            bytes: 0,
            accounts: study.series.iter().map(|_| Account::default()).collect(),
            first_forfeit: None,
            began: Instant::now(),
        }
    }

    /// A game may have been begun before its series was closed.
    pub(super) fn wants(&self, slot: Slot) -> bool {
        !self.closed[slot.series].load(Ordering::Relaxed)
    }

    /// Adds the next game, whose line has so many bytes.
    pub(super) fn add(&mut self, slot: Slot, line: Line, bytes: usize) {
        let (series, account) = (&self.study.series[slot.series], &mut self.accounts[slot.series]);
        if let (None, Some(forfeit)) = (&self.first_forfeit, &line.ending.forfeit) {
            self.first_forfeit = line.bots.get(forfeit.seat).map(|bot| format!("{} {}", name_of(bot), forfeit.reason));
        }
        account.round.push(Game { ending: line.ending, course: line.course.unwrap_or_default(), offset: self.bytes });
        (account.done, account.next) = (account.done + 1, slot.number + 1);
        self.bytes += bytes as u64;
        if account.round.len() as u64 == series.round_size || slot.number + 1 == series.games {
            let (tally, combination) =
                (&mut self.tallies[series.combination], &self.study.combinations[series.combination]);
            tally.add_round(combination, series.part, slot.number / series.round_size, &account.round);
            account.round.clear();
            if self.study.may_stop_early(series) && Some(tally.precision(series.part).1) <= self.study.precision {
                self.closed[slot.series].store(true, Ordering::Relaxed);
            }
        }
    }

    /// What went wrong, if every main game has been lost to a forfeit and there is no hope of the rest.
    pub(super) fn broken_engine(&self, is_finished: bool) -> Option<&str> {
        let (cause, mains) = (self.first_forfeit.as_deref()?, || self.tallies.iter().map(|tally| &tally.main));
        let void = mains().try_fold(0, |void, main| (main.games() == 0).then_some(void + main.void))?;
        let is_hopeless = void >= HOPELESS_FORFEITS && mains().all(|main| main.void > 0);
        (is_hopeless || (is_finished && void > 0 && self.shard.count == 1)).then_some(cause)
    }

    /// What the games so far were for.
    pub(super) fn breakdown(&self) -> String {
        breakdown(self.study.series.iter().zip(&self.accounts).map(|(series, account)| (series.part, account.done)))
    }

    /// For each series, the number from which its games are still to be played.
    pub(super) fn next_numbers(&self) -> Vec<u64> {
        self.accounts.iter().map(|account| account.next).collect()
    }

    /// Notes how long a game took to play.
    pub(super) fn time(&mut self, slot: Slot, taken: Duration) {
        self.accounts[slot.series].timed += 1;
        self.accounts[slot.series].seconds += taken.as_secs_f64();
    }

    /// The time that the bots have taken in this run, on all threads together.
    pub fn playing_seconds(&self) -> f64 {
        self.accounts.iter().map(|account| account.seconds).sum()
    }

    /// Each series goes at its own pace, since a game on one board may take a hundred times as long as on another.
    pub fn progress(&self) -> Progress {
        let (spent, timed) = (self.playing_seconds(), self.accounts.iter().map(|account| account.timed).sum::<u64>());
        let (mut done, mut planned, mut work_left) = (0, 0, 0.0);
        for (place, account) in self.accounts.iter().enumerate() {
            let left = self.expected(place).saturating_sub(account.done);
            let pace = if account.timed > 0 { account.seconds / account.timed as f64 } else { spent / timed as f64 };
            (done, planned, work_left) =
                (done + account.done, planned + account.done + left, work_left + pace * left as f64);
        }
        Progress {
            done,
            planned,
            seconds_left: (spent > 0.0).then(|| self.began.elapsed().as_secs_f64() * work_left / spent),
        }
    }

    fn expected(&self, place: usize) -> u64 {
        let (series, most) = (&self.study.series[place], self.study.share_of(place, self.shard));
        match self.study.precision.filter(|_| self.study.may_stop_early(series)) {
            Some(_) if self.closed[place].load(Ordering::Relaxed) => 0,
            Some(precision) => {
                let (games, widest) = self.tallies[series.combination].precision(series.part);
                most.min((games.max(1) as f64 * (widest / precision).powi(2)).ceil() as u64)
            }
            None => most,
        }
    }
}
