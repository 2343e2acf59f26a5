//! Evaluates a position: by counting cells if the game is over, and otherwise with a net.

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::{ODDS_UNIT, WON};
use quadrille_core::search::learning::{Net, chance};

use super::super::engine::{Engine, State};
use super::super::order::Step;
use super::features;

/// A net's output is clamped to this, so that it always ranks below a real win.
const MAX_LOG_ODDS: f32 = 15.0;
/// The nets were trained on boards that fit in this many words. They see land as a share of the board, so on a larger
/// board they undervalue a cell compared with a threat.
pub(super) const TRAINED_WORDS: usize = 2;
/// To correct that on larger boards, each cell of the lead adds this to the value.
const CORRECTION_PER_CELL: i32 = 32;
/// The correction is capped at this, which keeps the value below a win.
const MAX_CORRECTION: i32 = 4500;

/// The nets, in the order that [`shipped_net`] expects. `cargo run --release --example train` makes them.
static NETS: [Net; 4] = [
    Net::from_bytes(include_bytes!("weights/classic-square.f32")),
    Net::from_bytes(include_bytes!("weights/classic-hex.f32")),
    Net::from_bytes(include_bytes!("weights/rounds-square.f32")),
    Net::from_bytes(include_bytes!("weights/rounds-hex.f32")),
];

pub(super) fn shipped_net<const N: usize>(engine: &Engine<N>) -> &'static Net {
    &NETS[2 * usize::from(!engine.is_classic()) + usize::from(engine.lattice.is_hex)]
}

#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a, const N: usize> {
    pub(super) engine: &'a Engine<N>,
    pub(super) net: &'a Net,
}

impl<const N: usize> Evaluator<'_, N> {
    /// A seat's cells minus those of its best rival.
    fn margin(&self, state: &State<N>, seat: Seat) -> i32 {
        let cells = |seat| state.field.owned_by(seat).len() as i32;
        cells(seat) - (0..self.engine.players).filter(|&other| other != seat).map(cells).max().unwrap_or(0)
    }

    pub(super) fn value(&self, state: &State<N>, seat: Seat) -> i32 {
        if state.step == Step::Over {
            let margin = self.margin(state, seat);
            return margin.signum() * WON + margin;
        }
        // With two players, the net evaluates only the mover, and the other player gets the negated value.
        let evaluated = if self.engine.players == 2 { state.mover } else { seat };
        let log_odds = self.net.log_odds(&features::of(self.engine, state, evaluated));
        let value =
            (log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS) * ODDS_UNIT) as i32 * if evaluated == seat { 1 } else { -1 };
        // The classic game is decided by whole regions, so it needs no correction.
        if N <= TRAINED_WORDS || self.engine.is_classic() {
            return value;
        }
        value + (CORRECTION_PER_CELL * self.margin(state, seat)).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }

    /// Each seat's chance of winning, given that the search values `next` at `value` for `seat`.
    pub(super) fn chances(&self, next: &State<N>, seat: Seat, value: i32) -> Vec<f32> {
        let seats = 0..self.engine.players;
        // With more than two players the search assumes that the others cooperate, which is too pessimistic for a
        // forecast.
        let value = |other| match other == seat {
            true if self.engine.players == 2 || value >= WON => value,
            false if self.engine.players == 2 || value >= WON => -value,
            _ => self.value(next, other),
        };
        let chances: Vec<_> = seats.map(|other| chance(value(other) as f32 / ODDS_UNIT)).collect();
        let total: f32 = chances.iter().sum();
        chances.into_iter().map(|chance| chance / total).collect()
    }

    pub(super) fn key(&self, state: &State<N>) -> u64 {
        let clock = &state.clock;
        let moment = [
            clock.round,
            clock.index,
            clock.passes.min(self.engine.players),
            state.mover,
            state.step as usize,
            state.extra.is_some().into(),
        ];
        let moment =
            moment.into_iter().fold(0_u64, |key, part| key.wrapping_mul(0x0100_0193).wrapping_add(part as u64));
        state.field.key(self.engine.players) ^ moment.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }
}
