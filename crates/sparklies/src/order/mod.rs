//! The order of play: whose step comes next, in the classic game, in a game with ticks, or by a schedule.
//!
//! A *tick* is one player's chance to deactivate one cell. A *round* of a game with ticks is a control and an
//! activation for each player, and then ticks, which the players take in turn.

pub(super) mod schedule;
mod words;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_core::game::Seat;

use super::field::Field;

/// What happens next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Control,
    Activate,
    Deactivate,
    Deal,
    Over,
}

/// A step, and the seat that takes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayerStep {
    pub(super) seat: Seat,
    pub(super) step: Step,
}

#[derive(Debug)]
pub(super) enum Order {
    /// Each player in turn controls, activates, and deactivates for as long as they can.
    Classic,
    Ticks(TickRounds),
    /// A list of steps that repeats. Each time through is a round.
    Schedule(Vec<PlayerStep>),
}

/// The rules for the rounds of a game with ticks.
#[derive(Debug)]
pub(super) struct TickRounds {
    /// The controls and activations that open a round, with any first ticks among them. Seats count from the leader.
    opening: Vec<PlayerStep>,
    pub(super) length: RoundLength,
    leader: Leader,
}

/// When a round's deactivations end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum RoundLength {
    /// The number of ticks in each round. The last number repeats.
    Ticks(Vec<usize>),
    /// When all pass in a row.
    Agreement,
    /// When no cell is active.
    Quiet,
    /// When a position occurs for the third time.
    Repetition,
}

/// Who moves first in the next round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Leader {
    /// Whoever would have had the next tick.
    Next,
    Fixed,
    Rotating,
    Fewest,
}

/// A one-off change to the order of play near the start, from a handicap or the swap rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extra {
    /// A control move before the game, at most `depth` steps from the edge.
    Placement { seat: Seat, depth: u16 },
    /// This seat takes its first step of this kind twice.
    Twice { seat: Seat, step: Step },
    /// White may take over Black's position instead of taking a first step.
    Swap,
}

/// The current point in the order of play.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Clock {
    pub(super) round: usize,
    /// The number of steps so far in this round, including skipped ones.
    pub(super) index: usize,
    /// The index of the round's last tick, once a round of fixed length is past its opening. Otherwise 0.
    pub(super) last_tick: usize,
    pub(super) leader: Seat,
    /// Passes in a row.
    pub(super) passes: usize,
    /// Whether the swap rule has exchanged the two seats of a schedule.
    swapped: bool,
    /// How often each position has occurred in this round, by hash. Used only with `until=repetition`.
    seen: BTreeMap<u64, u8>,
    /// Whether the current position has occurred before in this round.
    pub(super) has_repeated: bool,
}

impl Clock {
    /// A clock that is cheap to copy, because it remembers only a few of the positions that have occurred twice.
    pub(super) fn abridged(&self) -> Self {
        let seen = self.seen.iter().filter(|&(_, &times)| times > 1).take(8).map(|(&key, &times)| (key, times));
        Self { seen: seen.collect(), ..*self }
    }

    /// Exchanges the first two seats, for the swap rule.
    pub(super) fn swap(&mut self) {
        (self.leader, self.swapped) = (self.leader ^ 1, true);
    }
}

#[inline]
pub(super) fn next_seat(seat: Seat, players: usize) -> Seat {
    if seat + 1 == players { 0 } else { seat + 1 }
}

impl TickRounds {
    /// With `together`, each player controls, activates and takes a first tick before the next does.
    pub(super) fn new(players: usize, together: bool, length: RoundLength, leader: Leader) -> Self {
        let steps = [Step::Control, Step::Activate, Step::Deactivate];
        let opening = match together {
            true => (0..players).flat_map(|seat| steps.map(|step| PlayerStep { seat, step })).collect(),
            false => {
                steps[..2].iter().flat_map(|&step| (0..players).map(move |seat| PlayerStep { seat, step })).collect()
            }
        };
        Self { opening, length, leader }
    }

    #[inline(always)]
    pub(super) fn opening_step(&self, index: usize, clock: &Clock, players: usize) -> Option<PlayerStep> {
        let PlayerStep { seat, step } = *self.opening.get(index)?;
        let seat = seat + clock.leader;
        Some(PlayerStep { seat: if seat >= players { seat - players } else { seat }, step })
    }

    /// The number of steps in this round, unless it is an open round.
    #[inline]
    fn end(&self, round: usize, players: usize) -> Option<usize> {
        let RoundLength::Ticks(ticks) = &self.length else { return None };
        Some(2 * players + ticks[round.min(ticks.len() - 1)])
    }

    #[inline(always)]
    fn after<const N: usize>(&self, last: Seat, clock: &mut Clock, field: &Field<N>, players: usize) -> PlayerStep {
        if let Some(player_step) = self.opening_step(clock.index, clock, players) {
            return player_step;
        }
        let seat = next_seat(last, players);
        let goes_on = match self.end(clock.round, players) {
            Some(end) => {
                clock.last_tick = end - 1;
                clock.index < end
            }
            None => self.stays_open(seat, clock, field, players),
        };
        if goes_on { PlayerStep { seat, step: Step::Deactivate } } else { self.next_round(seat, clock, field, players) }
    }

    fn stays_open<const N: usize>(&self, seat: Seat, clock: &mut Clock, field: &Field<N>, players: usize) -> bool {
        match self.length {
            RoundLength::Agreement => clock.passes < players,
            RoundLength::Repetition => {
                let mut hasher = DefaultHasher::new();
                (field, seat).hash(&mut hasher);
                let times = clock.seen.entry(hasher.finish()).or_default();
                *times += 1;
                clock.has_repeated = *times == 2;
                *times < 3
            }
            RoundLength::Quiet | RoundLength::Ticks(_) => !field.active.is_empty(),
        }
    }

    fn next_round<const N: usize>(
        &self,
        next: Seat,
        clock: &mut Clock,
        field: &Field<N>,
        players: usize,
    ) -> PlayerStep {
        let mut seats_in_turn = (1..=players).map(|offset| (clock.leader + offset) % players);
        let leader = match self.leader {
            Leader::Next => Some(next),
            Leader::Fixed => None,
            Leader::Rotating => seats_in_turn.next(),
            Leader::Fewest => seats_in_turn.min_by_key(|&seat| field.owned_by(seat).len()),
        };
        (clock.leader, clock.round, clock.index) = (leader.unwrap_or(clock.leader), clock.round + 1, 0);
        clock.last_tick = 0;
        if !clock.seen.is_empty() {
            clock.seen.clear();
        }
        PlayerStep { seat: clock.leader, step: Step::Control }
    }
}

impl Order {
    pub(super) fn first(&self) -> PlayerStep {
        match self {
            Self::Schedule(steps) => steps[0],
            Self::Classic | Self::Ticks(_) => PlayerStep { seat: 0, step: Step::Control },
        }
    }

    /// Advances the clock from `last`, and returns the next step, playable or not. All the deactivations of a classic
    /// turn count as one step.
    #[inline(always)]
    pub(super) fn after<const N: usize>(
        &self,
        last: PlayerStep,
        clock: &mut Clock,
        field: &Field<N>,
        players: usize,
    ) -> PlayerStep {
        clock.index += 1;
        match (self, last.step) {
            (Self::Ticks(rounds), _) => rounds.after(last.seat, clock, field, players),
            (Self::Schedule(steps), _) => {
                if clock.index == steps.len() {
                    (clock.round, clock.index) = (clock.round + 1, 0);
                }
                PlayerStep { seat: steps[clock.index].seat ^ usize::from(clock.swapped), ..steps[clock.index] }
            }
            (Self::Classic, Step::Control) => PlayerStep { step: Step::Activate, ..last },
            (Self::Classic, Step::Activate) => PlayerStep { step: Step::Deactivate, ..last },
            (Self::Classic, _) => PlayerStep { seat: next_seat(last.seat, players), step: Step::Control },
        }
    }

    /// Skips the remaining ticks of a round of fixed length, for when no cell is active. Returns the last of them.
    #[inline]
    pub(super) fn skip_idle_ticks(&self, player_step: PlayerStep, clock: &mut Clock, players: usize) -> PlayerStep {
        let Self::Ticks(rounds) = self else { return player_step };
        match rounds.end(clock.round, players).filter(|_| clock.index >= rounds.opening.len()) {
            Some(end) => {
                let skipped = end - 1 - std::mem::replace(&mut clock.index, end - 1);
                PlayerStep { seat: ((player_step.seat + skipped) as u32 % players as u32) as Seat, ..player_step }
            }
            None => player_step,
        }
    }

    /// The steps from `now` on, as far as they can be foreseen.
    pub(super) fn ahead<const N: usize>(
        &self,
        now: PlayerStep,
        clock: &Clock,
        field: &Field<N>,
        players: usize,
    ) -> impl Iterator<Item = PlayerStep> {
        let (round, mut clock) = (clock.round, clock.clone());
        let depends_on_play = matches!(self, Self::Ticks(TickRounds { leader: Leader::Fewest, .. }));
        std::iter::successors(Some(now), move |&last| {
            clock.passes = 0;
            clock.seen.clear();
            Some(self.after(last, &mut clock, field, players)).filter(|_| !depends_on_play || clock.round == round)
        })
    }

    /// The number of ticks left in this round, if its length is fixed.
    pub(super) fn ticks_left(&self, clock: &Clock, players: usize) -> Option<usize> {
        let ticks = |steps: &[PlayerStep]| {
            steps.iter().skip(clock.index).filter(|player_step| player_step.step == Step::Deactivate).count()
        };
        match self {
            Self::Classic => None,
            Self::Schedule(steps) => Some(ticks(steps)),
            Self::Ticks(rounds) => {
                Some(ticks(&rounds.opening) + rounds.end(clock.round, players)? - clock.index.max(rounds.opening.len()))
            }
        }
    }

    /// The number of ticks before the next control step, up to `limit`, and who is likely to take that step.
    #[inline]
    pub(super) fn ticks_before_control(
        &self,
        now: PlayerStep,
        clock: &Clock,
        players: usize,
        limit: usize,
    ) -> (usize, Seat) {
        match self {
            Self::Classic => (0, now.seat),
            Self::Schedule(steps) => {
                let mut ahead = steps[clock.index..]
                    .iter()
                    .chain(steps)
                    .skip_while(|player_step| player_step.step != Step::Deactivate);
                let ticks =
                    ahead.clone().take(limit).take_while(|player_step| player_step.step == Step::Deactivate).count();
                (ticks, ahead.nth(ticks).map_or(now.seat, |player_step| player_step.seat ^ usize::from(clock.swapped)))
            }
            Self::Ticks(rounds) => {
                let Some(end) = rounds.end(clock.round, players) else { return (limit / 2, now.seat) };
                let offset = match rounds.leader {
                    Leader::Next => end,
                    Leader::Fixed => 0,
                    Leader::Rotating | Leader::Fewest => 1,
                };
                ((end - clock.index).min(limit), (clock.leader + offset) % players)
            }
        }
    }

    /// The parts of a clock that can make a difference. Without the others, an open round can come back to a position.
    pub(super) fn essentials<'a>(&self, clock: &'a Clock, players: usize) -> impl Hash + use<'a> {
        // A handicap asks only whether it is the first round.
        let (last_round, index) = match self {
            Self::Classic => (0, 0),
            Self::Schedule(_) => (1, clock.index),
            Self::Ticks(TickRounds { length: RoundLength::Ticks(ticks), .. }) => (ticks.len().max(2) - 1, clock.index),
            Self::Ticks(rounds) => (1, clock.index.min(rounds.opening.len())),
        };
        let passes = if self.open_end() == Some(&RoundLength::Agreement) { clock.passes.min(players) } else { 0 };
        ([clock.round.min(last_round), index, clock.leader, passes, clock.swapped.into()], &clock.seen)
    }

    /// What ends a round that has no fixed length.
    pub(super) fn open_end(&self) -> Option<&RoundLength> {
        match self {
            Self::Ticks(TickRounds { length, .. }) if !matches!(length, RoundLength::Ticks(_)) => Some(length),
            _ => None,
        }
    }

    /// An estimate of the steps for each control move, or 0 if rounds have no fixed length.
    pub(super) fn steps_per_control(&self, players: usize) -> usize {
        match self {
            Self::Ticks(TickRounds { length: RoundLength::Ticks(ticks), .. }) => {
                3 + ticks.iter().max().unwrap_or(&0) / players
            }
            Self::Schedule(steps) => {
                steps.len().div_ceil(steps.iter().filter(|player_step| player_step.step == Step::Control).count())
            }
            _ => 0,
        }
    }
}
