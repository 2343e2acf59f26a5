//! Intents to enter a fenced space, and objections to them.

use std::collections::{BTreeMap, BTreeSet};

use super::super::action::Who;
use super::super::calendar::{DAY, Moment};
use super::{ActionError, Space};

const MIN_INTENT_AGE: Moment = 4 * DAY;
const MAX_INTENT_AGE: Moment = 14 * DAY;
const AFTER_WITHDRAWAL: Moment = DAY;

/// When an intent was announced, and a sequence number that orders intents of the same instant.
type Stamp = (Moment, u32);
const LAST: Stamp = (Moment::MAX, 0);

/// An objection covers every intent that was open when it was made, so it stores the stamp of the latest one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Objection {
    standing: Option<Stamp>,
    withdrawn: Option<(Stamp, Moment)>,
}

impl Objection {
    /// The latest intent covered and the time of withdrawal, if the withdrawal is so recent that it still blocks entry.
    fn recent_withdrawal(&self, now: Moment) -> Option<(Stamp, Moment)> {
        self.withdrawn.filter(|&(_, when)| now - when < AFTER_WITHDRAWAL)
    }
}

/// An intent or objection that is still in force. In a list, an objection covers the intents before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notice {
    Intent(Space, Moment),
    Withdrawn(Who, Moment),
    Objection(Who),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Intents {
    by_age: BTreeMap<(Who, Stamp), Space>,
    by_space: BTreeSet<(Who, Space, Stamp)>,
    /// Keyed by the player who announced the intents, and then by the objector.
    objections: BTreeMap<(Who, Who), Objection>,
    announced: u32,
}

impl Intents {
    /// The player's open intents, oldest first.
    fn open(&self, who: Who, now: Moment) -> impl DoubleEndedIterator<Item = (Stamp, Space)> {
        self.by_age.range((who, (now - MAX_INTENT_AGE, 0))..(who, LAST)).map(|(&(_, stamp), &space)| (stamp, space))
    }

    pub fn announce(&mut self, who: Who, space: Space, now: Moment) {
        self.lapse_before(who, now - MAX_INTENT_AGE);
        self.announced += 1;
        self.by_age.insert((who, (now, self.announced)), space);
        self.by_space.insert((who, space, (now, self.announced)));
    }

    pub(super) fn lapse_before(&mut self, who: Who, moment: Moment) {
        for ((_, stamp), space) in self.by_age.extract_if((who, (Moment::MIN, 0))..(who, (moment, 0)), |_, _| true) {
            self.by_space.remove(&(who, space, stamp));
        }
    }

    fn standing(&self, to: Who, objector: Who) -> Option<Stamp> {
        self.objections.get(&(to, objector))?.standing
    }

    pub(crate) fn has_open(&self, who: Who, now: Moment) -> bool {
        self.open(who, now).next().is_some()
    }

    pub(crate) fn spaces(&self, who: Who, now: Moment) -> BTreeSet<Space> {
        self.open(who, now).map(|(_, space)| space).collect()
    }

    /// Whether `to` has an open intent that `objector` has yet to object to.
    pub(crate) fn is_unanswered(&self, to: Who, objector: Who, now: Moment) -> bool {
        self.open(to, now).next_back().map(|(stamp, _)| stamp) > self.standing(to, objector)
    }

    pub(crate) fn is_objecting(&self, to: Who, objector: Who, now: Moment) -> bool {
        self.open(to, now).next().is_some_and(|(stamp, _)| Some(stamp) <= self.standing(to, objector))
    }

    pub fn object(&mut self, to: Who, objector: Who, now: Moment) {
        let last = self.open(to, now).next_back().map(|(stamp, _)| stamp);
        self.objections.entry((to, objector)).or_default().standing = last;
    }

    pub fn withdraw(&mut self, to: Who, objector: Who, now: Moment) {
        let objection = self.objections.entry((to, objector)).or_default();
        objection.withdrawn = objection.standing.take().map(|last| (last, now));
    }

    /// The oldest intent that lets `who` enter the space now. `counts` says whose objections count.
    pub(super) fn usable(
        &self,
        who: Who,
        space: Space,
        counts: impl Fn(Who) -> bool,
        now: Moment,
    ) -> Result<Stamp, ActionError> {
        let oldest_after = |stamp: Stamp| {
            let later = self.by_space.range((who, space, (stamp.0, stamp.1 + 1))..(who, space, LAST));
            later.map(|&(.., stamp)| stamp).next()
        };
        let is_old_enough = |stamp: &Stamp| now - stamp.0 >= MIN_INTENT_AGE;
        let oldest = oldest_after((now - MAX_INTENT_AGE, 0))
            .ok_or("no intent to enter that space is open; one lasts 14 days")?;
        let mut best = Some(oldest).filter(is_old_enough).ok_or("the intent is not yet 4 days old")?;
        for (&(_, owner), objection) in
            self.objections.range((who, 0)..=(who, Who::MAX)).filter(|(key, _)| counts(key.1))
        {
            let recent_withdrawal = objection.recent_withdrawal(now).map(|(last, _)| last);
            for (last, error) in [
                (objection.standing, ActionError::Objected(owner)),
                (recent_withdrawal, ActionError::JustWithdrawn(owner)),
            ] {
                if let Some(last) = last.filter(|&last| last >= best) {
                    best = oldest_after(last).filter(is_old_enough).ok_or(error)?;
                }
            }
        }
        Ok(best)
    }

    pub(super) fn spend(&mut self, who: Who, space: Space, stamp: Stamp) {
        self.by_age.remove(&(who, stamp));
        self.by_space.remove(&(who, space, stamp));
    }

    /// The player's intents and the objections to them, in an order that rebuilds this state when replayed.
    pub fn notices(&self, who: Who, now: Moment) -> Vec<Notice> {
        let mut notices: Vec<_> =
            self.open(who, now).map(|(stamp, space)| (stamp, Notice::Intent(space, stamp.0))).collect();
        let Some(&(oldest, _)) = notices.first() else { return Vec::new() };
        for (&(_, objector), objection) in self.objections.range((who, 0)..=(who, Who::MAX)) {
            let withdrawn =
                objection.recent_withdrawal(now).map(|(last, when)| (last, Notice::Withdrawn(objector, when)));
            let standing = objection.standing.map(|last| (last, Notice::Objection(objector)));
            notices.extend(withdrawn.into_iter().chain(standing).filter(|&(last, _)| last >= oldest));
        }
        notices.sort_unstable();
        notices.into_iter().map(|(_, notice)| notice).collect()
    }
}
