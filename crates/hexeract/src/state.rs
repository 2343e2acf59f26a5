//! The turn-based game's types and its order of turns. The bots and the trait impls in `rules.rs` both build on them.

use quadrille_core::game::{Game, Seat, Seats};

use super::action::{Action, Amount, Currency, Who};
use super::calendar::{FIRST_MONDAY, Moment, WEEK};
use super::variant::Variant;
use super::world::{ActionError, World};

pub(super) const SEATS: [&str; 6] = ["Red", "Blue", "Green", "Yellow", "Violet", "Orange"];
const WEEKS_BEFORE_ABSENCE: u16 = 4;

pub(super) struct Rules {
    pub(super) variant: Variant,
    pub(super) players: usize,
    pub(super) weeks: u16,
    pub(super) late: u16,
    pub(super) absent: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) world: World,
    /// The current week, from 1.
    pub(super) week: u16,
    pub(super) seat: Seat,
    pub(super) winners: Option<Seats>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Act(Action),
    End,
}

pub(super) fn monday(week: u16) -> Moment {
    FIRST_MONDAY + Moment::from(week) * WEEK
}

impl Rules {
    /// Like [`World::check`], but also refuses actions that make sense only in a log, or that would change nothing.
    pub(super) fn allow(
        &self,
        State { world, seat, .. }: &State,
        action: Action,
    ) -> std::result::Result<(), ActionError> {
        let who = *seat as Who;
        world.check(who, action)?;
        Err(ActionError::Because(match action {
            Action::Deregister | Action::Deactivate => "a seat stays in the game to its end",
            Action::SeeTheTruth([None, ..]) => "name at least one winner",
            Action::Climb if world.spaces.holds(who, world.person(who).space) => "that Vertoken is held already",
            Action::Object(to) if !world.intents.is_unanswered(to, who, world.now()) => "the objection stands already",
            _ => return Ok(()),
        }))
    }

    fn is_away(&self, seat: Seat, week: u16) -> bool {
        let leaves = self.late + WEEKS_BEFORE_ABSENCE;
        seat + 1 == self.players && (week <= self.late || (leaves < week && week <= leaves + self.absent))
    }

    pub(super) fn next_turn(&self, state: &mut State) {
        state.seat += 1;
        if state.seat < self.players && !self.is_away(state.seat, state.week) {
            return;
        }
        state.seat = 0;
        if state.week == self.weeks {
            // A solo player who runs out of time loses.
            let leaders = Seats::leading(self.players, |seat| self.score(state, seat));
            state.winners = Some(if self.players == 1 { Seats::NONE } else { leaders });
        } else {
            state.week += 1;
            self.begin_week(state);
        }
    }

    pub(super) fn begin_week(&self, State { world, week, .. }: &mut State) {
        world.advance(monday(*week), |_, _| ());
        for seat in 0..self.players {
            let who = seat as Who;
            if !world.person(who).is_player() && !self.is_away(seat, *week) {
                world.apply(who, Action::Register);
            }
            // One point a week simulates the outside game, which also pays seats that are away.
            world.credit(who, Amount(self.variant.has_points.into(), Currency::Point));
        }
    }
}
