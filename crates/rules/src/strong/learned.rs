//! What has been learned about one game, shared by all its bots.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use super::contest::Player;
use super::disk;
use super::survey::Survey;
use super::training::Training;
use crate::play::RuleGame;

/// The amounts of learning that are kept at once.
const KEPT: usize = 6;
const WAIT: Duration = Duration::from_millis(2);

/// An amount of learning, in units of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Amount {
    pub(super) work: u64,
    /// Whether it is for the solver.
    pub(super) is_guide: bool,
}

#[derive(Default)]
pub(crate) struct Learned {
    survey: OnceLock<Arc<Survey>>,
    /// The most recently used come first.
    all: Mutex<VecDeque<(Amount, Arc<Slot>)>>,
}

#[derive(Default)]
struct Slot {
    done: OnceLock<Player>,
    /// Whoever holds the lock is training. One who gives up leaves the work here for the next.
    training: Mutex<Option<Training>>,
    bytes: AtomicUsize,
}

impl Learned {
    /// The player that this much learning gives. If it is late first, it gives the best that there is so far as an error.
    pub(super) fn player(&self, game: &RuleGame, amount: Amount, is_late: &dyn Fn() -> bool) -> Result<Player, Player> {
        let (survey, slot) = (self.survey.get_or_init(|| Arc::new(Survey::of(game))), self.slot(amount));
        let mut training = loop {
            if let Some(player) = slot.done.get() {
                return Ok(player.clone());
            }
            match slot.training.try_lock() {
                Ok(training) if slot.done.get().is_none() => break training,
                Err(TryLockError::Poisoned(training)) => break training.into_inner(),
                _ if is_late() => {
                    return Err(self.best_done().unwrap_or_else(|| Training::new(game, survey, 0, true).player()));
                }
                _ => std::thread::sleep(WAIT),
            }
        };
        let player =
            training.is_none().then(|| disk::read(game, survey, amount)).flatten().map(Ok).unwrap_or_else(|| {
                let training =
                    training.get_or_insert_with(|| Training::new(game, survey, amount.work, amount.is_guide));
                slot.bytes.store(training.bytes(), Relaxed);
                training.run(game, is_late).ok_or_else(|| training.player())?;
                disk::write(game, amount, &training.player());
                Ok(training.player())
            })?;
        *training = None;
        slot.bytes.store(player.evaluation.bytes(), Relaxed);
        Ok(slot.done.get_or_init(|| player).clone())
    }

    fn slot(&self, amount: Amount) -> Arc<Slot> {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = all.iter().position(|&(known, _)| known == amount).and_then(|index| all.remove(index));
        let slot = slot.map(|(_, slot)| slot).unwrap_or_default();
        all.truncate(KEPT - 1);
        all.push_front((amount, Arc::clone(&slot)));
        slot
    }

    fn best_done(&self) -> Option<Player> {
        let all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let done = all.iter().filter_map(|(amount, slot)| Some((amount.work, slot.done.get()?)));
        done.max_by_key(|&(work, _)| work).map(|(_, player)| player.clone())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.lock().unwrap_or_else(PoisonError::into_inner).iter().map(|(_, slot)| slot.bytes.load(Relaxed)).sum()
    }
}

impl std::fmt::Debug for Learned {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} bytes of learning", self.bytes())
    }
}
