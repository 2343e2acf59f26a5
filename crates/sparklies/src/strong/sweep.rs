//! Takes the whole of a hexagon, from a chain that has ignited.
//!
//! Among one's own cells of mixed colours, a deactivation can usually capture two or more, so active cells multiply.
//! This tries random ones near what is left to take, and makes each move that gains a cell or keeps the chain alive.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::field::Field;
use super::super::notation::Move;
use super::waves::{Played, Waves};

/// With fewer active cells than this near the front, none is spent without getting one back.
const RESERVE: u32 = 6;
/// After so many tries without a gain, cells further from the front take part. After so many such steps it gives up.
const TRIES_PER_WIDENING: u32 = 40;
const MAX_WIDENINGS: u32 = 30;

/// It keeps the moves up to its last gain, and ends the game only if that wins it.
pub(super) fn sweep<const N: usize>(waves: Waves<N>, mut turn: Played<N>, rng: &mut Rng, work: &mut u64) -> Played<N> {
    let (lattice, seat) = (&waves.engine.lattice, waves.seat);
    let (mut kept, mut idle, mut front) = ((turn.field, turn.moves.len()), 0, Bits::EMPTY);
    while !turn.field.free.is_empty() && !turn.field.active.is_empty() && idle < TRIES_PER_WIDENING * MAX_WIDENINGS {
        let own = *turn.field.owned_by(seat);
        if idle % TRIES_PER_WIDENING == 0 {
            front =
                lattice.grown(if idle == 0 { lattice.touching(own).1 - own } else { front }, 1 + u32::from(idle == 0));
        }
        let ready = turn.field.active & front;
        (idle, *work) = (idle + 1, *work + 1);
        if ready.is_empty() {
            idle = idle.next_multiple_of(TRIES_PER_WIDENING);
            continue;
        }
        let cell = ready.pick(rng.bits());
        let merit = |colour| {
            Some((merit(waves, &turn.field, cell, colour, ready.len() > RESERVE)?, rng.bits(), colour as usize))
        };
        if let Some((_, _, colour)) = Colour::ALL.into_iter().filter_map(merit).max() {
            waves.make(&mut turn, Move::Deactivate(cell, Colour::ALL[colour]));
            if *turn.field.owned_by(seat) != own {
                (kept, idle) = ((turn.field, turn.moves.len()), 0);
            }
        }
    }
    turn.moves.truncate(kept.1);
    Played { field: kept.0, moves: turn.moves }
}

/// How good a deactivation is, if it is worth making.
fn merit<const N: usize>(
    Waves { engine, seat }: Waves<N>,
    field: &Field<N>,
    cell: Cell,
    colour: Colour,
    can_spend: bool,
) -> Option<u32> {
    let (own, captured) = (*field.owned_by(seat), field.captures(&engine.near, seat, cell, colour));
    if (field.free - captured).is_empty() {
        let rivals =
            (0..engine.players).filter(|&other| other != seat).map(|other| (*field.owned_by(other) - captured).len());
        return ((own | captured).len() > rivals.max()?).then_some(u32::MAX);
    }
    // It prepares a capture if it gives its colour to a cell that another active one touches.
    let missed = (engine.near.around(cell) & field.coloured(colour.prey())) - own - captured;
    let prepares = missed.into_iter().any(|prey| (engine.near.around(prey) & field.active).len() > 1);
    let (gained, activated) = ((captured - own).len(), (captured - field.active).len());
    (activated > 0 || prepares && can_spend).then_some(3 * gained + 2 * activated + 2 * u32::from(prepares))
}
