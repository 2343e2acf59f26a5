//! The words that compiled code shares with its caller, beside a position's fields.

use quadrille_core::game::Seat;

use crate::limits::{MAX_CHOICES, MAX_OF_A_KIND};

pub(crate) type Frame = [u64; PARTS + MAX_CHOICES];

/// The seat and the stage, as [`stage`] joins them. For listing moves it is the seat alone.
pub(crate) const STAGE: usize = 0;
/// The generator's state, and whether dice may be thrown with it.
pub(crate) const RANDOM: usize = 1;
pub(crate) const ROLLS: usize = 2;
/// The random moves that are still to be made.
pub(crate) const MOVES_LEFT: usize = 3;
/// A bit for each winner; the ending that finished the game, counted from 1; and a bit for each that has happened.
pub(crate) const WINNERS: usize = 4;
pub(crate) const ENDING: usize = 5;
pub(crate) const HAPPENED: usize = 6;
/// The moves that have been listed.
pub(crate) const LISTED: usize = 7;
/// The parts of the move that is being made.
pub(crate) const PARTS: usize = 8;

/// A lower stage is the making of that kind of move. Code that stops at an event waits for its dice, and code that
/// starts at one takes it that the event has run.
pub(crate) const BEFORE_TURN: usize = MAX_OF_A_KIND;
pub(crate) const CHOOSING: usize = MAX_OF_A_KIND + 1;
pub(crate) const AFTER_TURN: usize = MAX_OF_A_KIND + 2;
pub(crate) const MOVED: usize = MAX_OF_A_KIND + 3;
pub(crate) const OVER: usize = MAX_OF_A_KIND + 4;
pub(crate) const STAGES: usize = MAX_OF_A_KIND + 5;

#[inline]
pub(crate) fn stage(seat: Seat, stage: usize) -> usize {
    seat * STAGES + stage
}
