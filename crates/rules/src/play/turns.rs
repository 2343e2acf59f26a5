//! The order of play: which procedure runs when, and what an ending does.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_core::game::{Random, Seat, Seats};
use quadrille_core::grid::{Cell, set_bits};

use super::{History, Move};
use crate::interpreter::{Conclusion, Context, Dice, Effects, Stop};
use crate::program::{Part, Procedure};
use crate::rules::{Field, MoveProcedures, Rules};
use crate::syntax::tree::Verdict;

/// A position in a game from a rule file.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) fields: Box<[u64]>,
    pub(super) history: History,
    pub(crate) seat: Seat,
    pub(super) stage: Stage,
    pub(crate) outcome: Outcome,
}

/// What happens next. A state rests at a procedure only while that waits for its dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Setup,
    BeforeTurn,
    Choosing,
    Making(Move),
    AfterTurn,
    Over,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Outcome {
    /// A bit for each seat that has lost.
    pub(super) out: u8,
    pub(crate) winners: Seats,
    /// The ending that finished the game. A game that is over without one had no move left.
    pub(crate) ended_by: Option<u8>,
    /// A bit for each ending that has happened.
    pub(crate) happened: u64,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { fields: self.fields.clone(), history: self.history.clone(), ..*self }
    }

    /// It keeps its allocations, so that a search can start each playout without one.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.fields.clone_from(&other.fields);
        self.history.0.clone_from(&other.history.0);
        (self.seat, self.stage, self.outcome) = (other.seat, other.stage, other.outcome);
    }
}

impl Stage {
    pub(super) fn awaits_dice(self) -> bool {
        !matches!(self, Self::Choosing | Self::Over)
    }
}

impl Outcome {
    pub(crate) fn is_out(&self, seat: Seat) -> bool {
        self.out >> seat & 1 == 1
    }

    fn still_in(&self, seats: usize) -> Seats {
        (0..seats).filter(|&seat| !self.is_out(seat)).collect()
    }

    /// An ending for a player who is out does not count, and nor does any after the one that finishes the game.
    fn conclude(&mut self, Conclusion { verdict, seat, ending }: Conclusion, seats: usize) {
        if self.ended_by.is_some() || self.is_out(seat) {
            return;
        }
        self.happened |= 1 << ending;
        self.out |= u8::from(verdict == Verdict::Lose) << seat;
        let winners = if verdict == Verdict::Win { Seats::only(seat) } else { self.still_in(seats) };
        if verdict != Verdict::Lose || winners.sole().is_some() {
            (self.winners, self.ended_by) = (winners, Some(ending as u8));
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn number(&self, field: Field) -> i64 {
        self.fields[field.word] as i64
    }

    /// Whether a move has been chosen, and waits for its dice.
    #[inline]
    pub(crate) fn is_making(&self) -> bool {
        matches!(self.stage, Stage::Making(_))
    }

    pub(super) fn has(&self, field: Field, cell: Cell) -> bool {
        self.fields[field.word + usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    fn set(&mut self, field: Field, number: i64) {
        self.fields[field.word] = number as u64;
    }
}

impl Rules {
    pub(super) fn start(&self) -> State {
        let (history, outcome) = Default::default();
        let mut state = State { fields: self.start.as_slice().into(), history, seat: 0, stage: Stage::Setup, outcome };
        self.play_on(&mut state);
        state
    }

    /// What a procedure reads beside the fields, and the fields.
    pub(super) fn context<'a>(&'a self, state: &'a State) -> (Context<'a>, &'a [u64]) {
        (Context::new(&self.layout, &state.history), &state.fields)
    }

    /// A bit for each kind of move that the seat to move may try.
    pub(super) fn kinds_on_offer(&self, state: &State) -> u64 {
        match state.number(self.equipment.progress.followups) {
            0 => self.opening_moves,
            followups => followups as u64,
        }
    }

    pub(super) fn list_moves(&self, state: &State, moves: &mut Vec<Move>) {
        self.list_by(state, moves, |each| &each.legality);
    }

    pub(super) fn list_by(&self, state: &State, moves: &mut Vec<Move>, procedure: fn(&MoveProcedures) -> &Procedure) {
        let (context, fields) = self.context(state);
        for kind in set_bits(self.kinds_on_offer(state)) {
            let _ = context.search(procedure(&self.seats[state.seat].moves[kind as usize]), fields, &mut |choices| {
                moves.push(Move { kind: kind as u8, choices });
                Continue(())
            });
        }
    }

    fn has_move(&self, state: &State) -> bool {
        let (context, fields) = self.context(state);
        let mut offered = set_bits(self.kinds_on_offer(state)).map(|kind| &self.seats[state.seat].moves[kind as usize]);
        offered.any(|each| context.search(&each.legality, fields, &mut |_| Break(())).is_break())
    }

    pub(super) fn score(&self, state: &State, seat: Seat) -> Option<i64> {
        self.seats[seat].score.as_ref().map(|score| self.value_of(score, state) as i64)
    }

    fn value_of(&self, procedure: &Procedure, state: &State) -> u64 {
        let ((context, fields), mut value) = (self.context(state), [0]);
        context.examine(procedure, fields, &[], &mut value).map_or(0, |_| value[0])
    }

    pub(super) fn make(&self, state: &mut State, mv: Move) {
        state.set(self.equipment.progress.followups, 0);
        state.stage = Stage::Making(mv);
        self.play_on(state);
    }

    /// The draws that the waiting procedure makes with these dice.
    pub(super) fn drawn(&self, state: &State, random: &mut dyn Random) -> Vec<Part> {
        let mut drawn = Vec::new();
        let _ = self.advance(&mut state.clone(), &mut Dice::Rolled(random, Some(&mut drawn)));
        drawn
    }

    /// Gives the waiting procedure its dice, and plays on. If they do not serve, nothing changes.
    pub(super) fn resume(&self, state: &mut State, dice: &mut Dice) -> Result<(), Stop> {
        self.advance(state, dice).map(|()| self.play_on(state))
    }

    /// Until a player must choose, dice are needed, or the game is over.
    pub(super) fn play_on(&self, state: &mut State) {
        while state.stage.awaits_dice() && self.advance(state, &mut Dice::None).is_ok() {}
    }

    fn advance(&self, state: &mut State, dice: &mut Dice) -> Result<(), Stop> {
        self.run_stage(state, dice).map(|()| self.leave_stage(state))
    }

    /// Runs the stage's own procedure, if it has one.
    pub(super) fn run_stage(&self, state: &mut State, dice: &mut Dice) -> Result<(), Stop> {
        let Stage::Making(mv) = state.stage else {
            return self.event(state).map_or(Ok(()), |event| self.run(event, state, &[], dice));
        };
        let hash = self.hash.as_ref().map(|hash| self.value_of(hash, state));
        self.run(&self.seats[state.seat].moves[usize::from(mv.kind)].effects, state, mv.parts(), dice)?;
        hash.into_iter().for_each(|hash| state.history.push(hash));
        state.set(self.equipment.progress.last_mover, state.seat as i64);
        Ok(())
    }

    fn event(&self, state: &State) -> Option<&Procedure> {
        match state.stage {
            Stage::Setup => self.setup.as_ref(),
            Stage::BeforeTurn => self.seats[state.seat].before_turn.as_ref(),
            Stage::AfterTurn => self.seats[state.seat].after_turn.as_ref(),
            Stage::Making(_) | Stage::Choosing | Stage::Over => None,
        }
    }

    pub(super) fn leave_stage(&self, state: &mut State) {
        if matches!(state.stage, Stage::Making(_)) || state.stage != Stage::Setup && self.event(state).is_some() {
            self.judge(&self.seats[state.seat].endings, state);
        }
        match state.stage {
            Stage::Setup => state.stage = Stage::BeforeTurn,
            Stage::BeforeTurn => self.offer_turn(state),
            Stage::Making(_) => self.offer_followups(state),
            Stage::AfterTurn => self.pass_turn(state),
            Stage::Choosing | Stage::Over => {}
        }
        if state.outcome.ended_by.is_some() {
            state.stage = Stage::Over;
        }
    }

    fn is_playing(state: &State) -> bool {
        state.outcome.ended_by.is_none() && !state.outcome.is_out(state.seat)
    }

    fn offer_turn(&self, state: &mut State) {
        let is_stuck = Self::is_playing(state) && !self.has_move(state);
        if Self::is_playing(state) {
            state.set(self.equipment.progress.stuck, is_stuck.into());
            self.judge(&self.seats[state.seat].stuck_endings, state);
            state.set(self.equipment.progress.stuck, 0);
        }
        if !Self::is_playing(state) {
            self.pass_turn(state);
        } else if is_stuck {
            (state.stage, state.outcome.winners) = (Stage::Over, state.outcome.still_in(self.seats.len()));
        } else {
            state.stage = Stage::Choosing;
        }
    }

    /// If none of the followups is legal, the turn just ends.
    fn offer_followups(&self, state: &mut State) {
        let progress = &self.equipment.progress;
        let made = state.number(progress.move_in_turn);
        state.set(progress.move_in_turn, made + 1);
        state.stage = Stage::Choosing;
        if !Self::is_playing(state) || state.number(progress.followups) == 0 || !self.has_move(state) {
            state.set(progress.move_in_turn, made);
            state.set(progress.followups, 0);
            state.stage = Stage::AfterTurn;
        }
    }

    fn pass_turn(&self, state: &mut State) {
        if state.outcome.ended_by.is_some() {
            return;
        }
        let (progress, seats) = (&self.equipment.progress, self.seats.len());
        let first = (state.number(progress.handed_to) as usize).checked_sub(1).unwrap_or(state.seat + 1);
        let next = (first..first + seats).map(|seat| seat % seats).find(|&seat| !state.outcome.is_out(seat));
        state.set(progress.turn, state.number(progress.turn) + 1);
        state.set(progress.move_in_turn, 1);
        state.set(progress.handed_to, 0);
        (state.seat, state.stage) = (next.unwrap_or(state.seat), Stage::BeforeTurn);
    }

    fn judge(&self, endings: &Procedure, state: &mut State) {
        if !endings.body.is_empty() && state.outcome.ended_by.is_none() {
            let judged = self.run(endings, state, &[], &mut Dice::None);
            debug_assert_eq!(judged, Ok(()), "an ending has no choices or dice");
        }
    }

    fn run(&self, procedure: &Procedure, state: &mut State, choices: &[Part], dice: &mut Dice) -> Result<(), Stop> {
        let mut outcome = state.outcome;
        let conclude = &mut |conclusion| outcome.conclude(conclusion, self.seats.len());
        Context::new(&self.layout, &state.history).apply(
            procedure,
            &mut state.fields,
            choices,
            &mut Effects { dice, conclude },
        )?;
        state.set(self.equipment.progress.out, outcome.out.into());
        if outcome.ended_by.is_some_and(|ending| self.endings[usize::from(ending)].0 == Verdict::End) {
            let scores: Vec<_> = outcome.winners.iter().map(|seat| (self.score(state, seat), seat)).collect();
            let best = scores.iter().map(|&(score, _)| score).max();
            outcome.winners =
                scores.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, seat)| seat).collect();
        }
        state.outcome = outcome;
        Ok(())
    }
}
