//! What a position is worth: the count if the game is over, and otherwise what a net makes of it.

use quadrille_core::game::Seat;
use quadrille_core::search::alphabeta::{ODDS_UNIT, WON};
use quadrille_core::search::learning::{Net, chance};

use super::super::engine::{Engine, State};
use super::super::order::Step;
use super::features;

/// No opinion is as good as a game won.
const SUREST: f32 = 15.0;
/// The nets were trained on boards that fit in so many words. They see land as a share of the board, so on a larger
/// one a cell counts for too little beside a threat,
pub(super) const TRAINED_WORDS: usize = 2;
/// and each cell of the lead is given this much more,
const A_CELL: i32 = 32;
/// up to what still leaves a value short of a win.
const MOST_FOR_CELLS: i32 = 4500;

/// In the order that [`shipped_net`] expects. `cargo run --release --example train` makes them.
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
pub(super) struct Judge<'a, const N: usize> {
    pub(super) engine: &'a Engine<N>,
    pub(super) net: &'a Net,
}

impl<const N: usize> Judge<'_, N> {
    /// A seat's cells less its best rival's.
    fn margin(&self, state: &State<N>, seat: Seat) -> i32 {
        let cells = |seat| state.field.owned_by(seat).len() as i32;
        cells(seat) - (0..self.engine.players).filter(|&other| other != seat).map(cells).max().unwrap_or(0)
    }

    pub(super) fn value(&self, state: &State<N>, seat: Seat) -> i32 {
        if state.step == Step::Over {
            let margin = self.margin(state, seat);
            return margin.signum() * WON + margin;
        }
        // Of two players, only the mover is judged, and the other has the opposite.
        let judged = if self.engine.players == 2 { state.mover } else { seat };
        let log_odds = self.net.log_odds(&features::of(self.engine, state, judged));
        let value = (log_odds.clamp(-SUREST, SUREST) * ODDS_UNIT) as i32 * if judged == seat { 1 } else { -1 };
        // Classic play is about whole regions, and needs no help.
        if N <= TRAINED_WORDS || self.engine.is_classic() {
            return value;
        }
        value + (A_CELL * self.margin(state, seat)).clamp(-MOST_FOR_CELLS, MOST_FOR_CELLS)
    }

    /// Each seat's chance, once search has found that going on to `next` is worth `value` to `seat`.
    pub(super) fn chances(&self, next: &State<N>, seat: Seat, value: i32) -> Vec<f32> {
        let seats = 0..self.engine.players;
        // With more than two, search takes the others to be in league, which is too gloomy for a forecast.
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
