//! Evaluates a position: by counting cells if the game is over, and otherwise with a net.

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::{ODDS_UNIT, WON};
use quadrille_core::search::learning::{Net, chance};

use super::super::engine::{Engine, State};
use super::super::order::Step;
use super::features;

/// A net's output is clamped to this, so that it always ranks below a real win.
const MAX_LOG_ODDS: f32 = 15.0;
/// With ticks, a net gives the cells that a seat can expect to add to its lead, divided by this.
pub(super) const CELLS_PER_OUTPUT: f32 = 8.0;
/// A cell of the lead has this value, up to a lead that decides the game. Further cells have less, to stay below a win.
const VALUE_PER_CELL: f32 = 96.0;
const LARGE_LEAD: f32 = 150.0;
const SHARE_OF_FURTHER_CELLS: f32 = 0.08;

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
    pub(super) fn value(&self, state: &State<N>, seat: Seat) -> i32 {
        if state.step == Step::Over {
            let margin = margin(self.engine, state, seat);
            return margin.signum() * WON + margin;
        }
        // With two players, the net evaluates only the mover, and the other player gets the negated value.
        let evaluated = if self.engine.players == 2 { state.mover } else { seat };
        let log_odds = self.net.log_odds(&features::of(self.engine, state, evaluated));
        let output = log_odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS) * if evaluated == seat { 1.0 } else { -1.0 };
        if self.engine.is_classic() {
            return (output * ODDS_UNIT) as i32;
        }
        let lead = margin(self.engine, state, seat) as f32 + CELLS_PER_OUTPUT * output;
        let plain = lead.clamp(-LARGE_LEAD, LARGE_LEAD);
        (VALUE_PER_CELL * (plain + SHARE_OF_FURTHER_CELLS * (lead - plain))) as i32
    }

    /// The log odds of a win that a value stands for.
    pub(super) fn log_odds(&self, state: &State<N>, value: i32) -> f32 {
        if self.engine.is_classic() || value.abs() >= WON {
            return value as f32 / ODDS_UNIT;
        }
        // This scale was fitted to the results of its own games, on boards from 5×5 to 15×15.
        lead_of(value) / (0.8 + 0.45 * (state.field.free.len() as f32).sqrt())
    }

    /// Each seat's value, given that the search values `next` at `value` for `seat`.
    pub(super) fn values(&self, next: &State<N>, seat: Seat, value: i32) -> impl Iterator<Item = i32> {
        // With more than two players the search assumes that the others cooperate, which is too pessimistic for a
        // forecast.
        (0..self.engine.players).map(move |other| match other == seat {
            true if self.engine.players == 2 || value >= WON => value,
            false if self.engine.players == 2 || value >= WON => -value,
            _ => self.value(next, other),
        })
    }

    /// Each seat's chance of winning, given that the search values `next` at `value` for `seat`.
    pub(super) fn chances(&self, next: &State<N>, seat: Seat, value: i32) -> Vec<f32> {
        let chances: Vec<_> = self.values(next, seat, value).map(|value| chance(self.log_odds(next, value))).collect();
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

/// The lead in cells that a value stands for, in a game with ticks.
pub(super) fn lead_of(value: i32) -> f32 {
    if value.abs() >= WON {
        return (value - value.signum() * WON) as f32;
    }
    let cells = value as f32 / VALUE_PER_CELL;
    let plain = cells.clamp(-LARGE_LEAD, LARGE_LEAD);
    plain + (cells - plain) / SHARE_OF_FURTHER_CELLS
}

/// A seat's cells minus those of its best rival.
pub(super) fn margin<const N: usize>(engine: &Engine<N>, state: &State<N>, seat: Seat) -> i32 {
    let cells = |seat| state.field.owned_by(seat).len() as i32;
    cells(seat) - (0..engine.players).filter(|&other| other != seat).map(cells).max().unwrap_or(0)
}
