//! The order of play: whose step comes next, in a classic turn, in rounds of ticks, or by a schedule.

pub(super) mod schedule;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_core::game::Seat;

use super::field::Field;

/// What happens next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Control,
    Activate,
    Deactivate,
    Deal,
    Over,
}

/// One player's step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(super) struct Slot {
    pub(super) seat: Seat,
    pub(super) step: Step,
}

#[derive(Debug)]
pub(super) enum Order {
    /// Each in turn controls, activates, and deactivates for as long as they can.
    Classic,
    Rounds(Rounds),
    /// Repeated just as it is. Each time through is a round.
    Schedule(Vec<Slot>),
}

#[derive(Debug)]
pub(super) struct Rounds {
    /// The steps before the plain deactivations, with seats counted from the leader.
    opening: Vec<Slot>,
    pub(super) length: Length,
    leader: Leader,
}

/// When a round's deactivations end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Length {
    /// So many slots in each round. The last number repeats.
    Ticks(Vec<usize>),
    /// When all pass in a row.
    Agreement,
    /// When no cell is active.
    Quiet,
    /// When a position stands for the third time.
    Repetition,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Leader {
    /// Whoever would have had the next slot.
    Next,
    Fixed,
    Rotating,
    Fewest,
}

/// Something that happens at most once, near the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extra {
    /// A control move before the game, at most so many steps from the edge.
    Placement { seat: Seat, depth: u16 },
    /// This seat takes its first step of this kind twice.
    Twice { seat: Seat, step: Step },
    /// White may take Black's place, in place of White's first step.
    Swap,
}

/// How far play has come.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Clock {
    pub(super) round: usize,
    /// The steps of this round that have gone by, skipped ones too.
    pub(super) index: usize,
    /// Once a round of ticks is past its opening, the index of its last slot.
    pub(super) last_tick: usize,
    leader: Seat,
    /// Passes in a row.
    pub(super) passes: usize,
    /// A schedule's two players have changed places.
    swapped: bool,
    /// How often each position has stood in this round, if repetition ends it.
    seen: BTreeMap<u64, u8>,
    /// Whether the position now has stood before.
    pub(super) has_repeated: bool,
}

impl Clock {
    /// The same, remembering only a few of the positions that have stood twice, so that it is cheap to copy.
    pub(super) fn abridged(&self) -> Self {
        let seen = self.seen.iter().filter(|&(_, &times)| times > 1).take(8).map(|(&key, &times)| (key, times));
        Self { seen: seen.collect(), ..*self }
    }

    /// The second player takes the first one's place.
    pub(super) fn swap(&mut self) {
        (self.leader, self.swapped) = (self.leader ^ 1, true);
    }
}

#[inline]
pub(super) fn next_seat(seat: Seat, players: usize) -> Seat {
    if seat + 1 == players { 0 } else { seat + 1 }
}

impl Rounds {
    /// With `together`, each player controls, activates and uses a first slot before the next does.
    pub(super) fn new(players: usize, together: bool, length: Length, leader: Leader) -> Self {
        let steps = [Step::Control, Step::Activate, Step::Deactivate];
        let opening = match together {
            true => (0..players).flat_map(|seat| steps.map(|step| Slot { seat, step })).collect(),
            false => steps[..2].iter().flat_map(|&step| (0..players).map(move |seat| Slot { seat, step })).collect(),
        };
        Self { opening, length, leader }
    }

    #[inline(always)]
    pub(super) fn opening_slot(&self, index: usize, clock: &Clock, players: usize) -> Option<Slot> {
        let Slot { seat, step } = *self.opening.get(index)?;
        let seat = seat + clock.leader;
        Some(Slot { seat: if seat >= players { seat - players } else { seat }, step })
    }

    /// The index at which a round of ticks ends.
    #[inline]
    fn end(&self, round: usize, players: usize) -> Option<usize> {
        let Length::Ticks(ticks) = &self.length else { return None };
        Some(2 * players + ticks[round.min(ticks.len() - 1)])
    }

    #[inline(always)]
    fn after<const N: usize>(&self, last: Seat, clock: &mut Clock, field: &Field<N>, players: usize) -> Slot {
        if let Some(slot) = self.opening_slot(clock.index, clock, players) {
            return slot;
        }
        let seat = next_seat(last, players);
        let goes_on = match self.end(clock.round, players) {
            Some(end) => {
                clock.last_tick = end - 1;
                clock.index < end
            }
            None => self.stays_open(seat, clock, field, players),
        };
        if goes_on { Slot { seat, step: Step::Deactivate } } else { self.next_round(seat, clock, field, players) }
    }

    fn stays_open<const N: usize>(&self, seat: Seat, clock: &mut Clock, field: &Field<N>, players: usize) -> bool {
        match self.length {
            Length::Agreement => clock.passes < players,
            Length::Repetition => {
                let mut hasher = DefaultHasher::new();
                (field, seat).hash(&mut hasher);
                let times = clock.seen.entry(hasher.finish()).or_default();
                *times += 1;
                clock.has_repeated = *times == 2;
                *times < 3
            }
            Length::Quiet | Length::Ticks(_) => !field.active.is_empty(),
        }
    }

    fn next_round<const N: usize>(&self, next: Seat, clock: &mut Clock, field: &Field<N>, players: usize) -> Slot {
        let mut rotation = (1..=players).map(|places| (clock.leader + places) % players);
        let leader = match self.leader {
            Leader::Next => Some(next),
            Leader::Fixed => None,
            Leader::Rotating => rotation.next(),
            Leader::Fewest => rotation.min_by_key(|&seat| field.owned_by(seat).len()),
        };
        (clock.leader, clock.round, clock.index) = (leader.unwrap_or(clock.leader), clock.round + 1, 0);
        clock.last_tick = 0;
        if !clock.seen.is_empty() {
            clock.seen.clear();
        }
        Slot { seat: clock.leader, step: Step::Control }
    }
}

impl Order {
    pub(super) fn first(&self) -> Slot {
        match self {
            Self::Schedule(slots) => slots[0],
            Self::Classic | Self::Rounds(_) => Slot { seat: 0, step: Step::Control },
        }
    }

    /// Moves the clock on from `last`, and gives the slot that it comes to, playable or not.
    /// A classic turn's deactivations count as one slot.
    #[inline(always)]
    pub(super) fn after<const N: usize>(
        &self,
        last: Slot,
        clock: &mut Clock,
        field: &Field<N>,
        players: usize,
    ) -> Slot {
        clock.index += 1;
        match (self, last.step) {
            (Self::Rounds(rounds), _) => rounds.after(last.seat, clock, field, players),
            (Self::Schedule(slots), _) => {
                if clock.index == slots.len() {
                    (clock.round, clock.index) = (clock.round + 1, 0);
                }
                Slot { seat: slots[clock.index].seat ^ usize::from(clock.swapped), ..slots[clock.index] }
            }
            (Self::Classic, Step::Control) => Slot { step: Step::Activate, ..last },
            (Self::Classic, Step::Activate) => Slot { step: Step::Deactivate, ..last },
            (Self::Classic, _) => Slot { seat: next_seat(last.seat, players), step: Step::Control },
        }
    }

    /// With no cell active, all that is left of a round of ticks is skipped. Gives its last slot.
    #[inline]
    pub(super) fn skip_idle_ticks(&self, slot: Slot, clock: &mut Clock, players: usize) -> Slot {
        let Self::Rounds(rounds) = self else { return slot };
        match rounds.end(clock.round, players).filter(|_| clock.index >= rounds.opening.len()) {
            Some(end) => {
                let skipped = end - 1 - std::mem::replace(&mut clock.index, end - 1);
                Slot { seat: ((slot.seat + skipped) as u32 % players as u32) as Seat, ..slot }
            }
            None => slot,
        }
    }

    /// The slots from `now` on, as far as they can be foreseen.
    pub(super) fn ahead<const N: usize>(
        &self,
        now: Slot,
        clock: &Clock,
        field: &Field<N>,
        players: usize,
    ) -> impl Iterator<Item = Slot> {
        let (round, mut clock) = (clock.round, clock.clone());
        let depends_on_play = matches!(self, Self::Rounds(Rounds { leader: Leader::Fewest, .. }));
        std::iter::successors(Some(now), move |&last| {
            clock.passes = 0;
            clock.seen.clear();
            Some(self.after(last, &mut clock, field, players)).filter(|_| !depends_on_play || clock.round == round)
        })
    }

    /// The deactivation slots that this round still has, where that is fixed.
    pub(super) fn ticks_left(&self, clock: &Clock, players: usize) -> Option<usize> {
        let ticks =
            |slots: &[Slot]| slots.iter().skip(clock.index).filter(|slot| slot.step == Step::Deactivate).count();
        match self {
            Self::Classic => None,
            Self::Schedule(slots) => Some(ticks(slots)),
            Self::Rounds(rounds) => {
                Some(ticks(&rounds.opening) + rounds.end(clock.round, players)? - clock.index.max(rounds.opening.len()))
            }
        }
    }

    /// The deactivation slots before the next control step, up to `most`, and who is likely to have that step.
    #[inline]
    pub(super) fn outlook(&self, now: Slot, clock: &Clock, players: usize, most: usize) -> (usize, Seat) {
        match self {
            Self::Classic => (0, now.seat),
            Self::Schedule(slots) => {
                let mut ahead =
                    slots[clock.index..].iter().chain(slots).skip_while(|slot| slot.step != Step::Deactivate);
                let ticks = ahead.clone().take(most).take_while(|slot| slot.step == Step::Deactivate).count();
                (ticks, ahead.nth(ticks).map_or(now.seat, |slot| slot.seat ^ usize::from(clock.swapped)))
            }
            Self::Rounds(rounds) => {
                let Some(end) = rounds.end(clock.round, players) else { return (most / 2, now.seat) };
                let places = match rounds.leader {
                    Leader::Next => end,
                    Leader::Fixed => 0,
                    Leader::Rotating | Leader::Fewest => 1,
                };
                ((end - clock.index).min(most), (clock.leader + places) % players)
            }
        }
    }

    /// What ends a round that has no fixed length.
    pub(super) fn open_end(&self) -> Option<&Length> {
        match self {
            Self::Rounds(Rounds { length, .. }) if !matches!(length, Length::Ticks(_)) => Some(length),
            _ => None,
        }
    }

    /// The most steps that there are to each control move, where that is fixed.
    pub(super) fn steps_a_control(&self, players: usize) -> usize {
        match self {
            Self::Rounds(Rounds { length: Length::Ticks(ticks), .. }) => 3 + ticks.iter().max().unwrap_or(&0) / players,
            Self::Schedule(slots) => {
                slots.len().div_ceil(slots.iter().filter(|slot| slot.step == Step::Control).count())
            }
            _ => 0,
        }
    }
}
