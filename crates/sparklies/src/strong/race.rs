//! The classic game on hexagons, which is a race to [ignite](chain::ignition).
//!
//! A sketch there promises the whole board whenever a quadrille starts, though many can only turn on the spot. So the bot
//! looks for ignitions move by move: its own now, and after each of its turns the next player's and its own next one.

use std::cmp::Reverse;

use quadrille_core::game::{Random, Seat};
use quadrille_core::grid::Bits;
use quadrille_core::search::alphabeta::Choice;
use quadrille_core::search::{Meter, Thinking};

use super::super::chain;
use super::super::engine::{Engine, State};
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::{Step, next_seat};
use super::waves::{Played, Waves};

/// A threat counts for more if it survives the loss of the cell that it needs, up to so many times.
const MAX_THREATS: u32 = 3;
/// A cell further than this from a rival's cannot stop it from igniting.
const BLOCKING_DISTANCE: u32 = 3;
/// So many turns are looked at however little budget there is.
const MIN_TURNS: usize = 6;
/// A sweep is random and may stall, so it is tried several times.
const MIN_SWEEPS: usize = 4;
const MAX_SWEEPS: usize = 100;

pub(super) fn applies<const N: usize>(engine: &Engine<N>, state: &State<N>) -> bool {
    engine.lattice.is_hex && engine.is_classic() && state.step == Step::Control && !super::classic::is_placing(state)
}

/// A turn that ignites, and then takes all that it can.
pub(super) fn sweep<const N: usize>(
    engine: &Engine<N>,
    state: &State<N>,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Option<Played<N>> {
    let waves = Waves { engine, seat: state.mover };
    let mut ignitions = chain::Ignitions::new(engine, &state.field, state.mover);
    let mut ignited = waves.replay(&state.field, ignitions.next(&mut thinking.simulations)?);
    let mut best = ignited.clone();
    for attempt in 0..MAX_SWEEPS {
        if best.field.free.is_empty() || attempt >= MIN_SWEEPS && meter.is_spent(thinking) {
            break;
        }
        // The edge of the board may smother one ignition, and not another.
        if attempt > 0
            && let Some(moves) = ignitions.next(&mut thinking.simulations)
        {
            ignited = waves.replay(&state.field, moves);
        }
        let turn = super::sweep::sweep(waves, ignited.clone(), &mut thinking.rng, &mut thinking.simulations);
        best = std::cmp::max_by_key(best, turn, |turn| (turn.field.free.is_empty(), turn.field.material(state.mover)));
    }
    Some(best)
}

/// Keeps the choices that do best in the race, of those that there is time to look at.
pub(super) fn narrow<const N: usize>(
    engine: &Engine<N>,
    state: &State<N>,
    choices: &mut Vec<(Vec<Move>, Choice<State<N>>)>,
    meter: &Meter,
    thinking: &mut Thinking,
) {
    let (seat, rival) = (state.mover, next_seat(state.mover, engine.players));
    let is_threatened = chain::ignition(engine, &state.field, rival, &mut thinking.simulations).is_some();
    let near_rival = engine.lattice.grown(*state.field.owned_by(rival), BLOCKING_DISTANCE);
    let distance = |field: &Field<N>| {
        let rings = std::iter::successors(Some(*field.owned_by(rival)), |&near| {
            Some(engine.lattice.grown(near, 1)).filter(|&wider| wider != near)
        });
        rings.take_while(|near| !near.meets(*field.owned_by(seat))).count()
    };
    choices.sort_by_cached_key(|(_, choice)| {
        let (field, gained) = (&choice.node.field, *choice.node.field.owned_by(seat) - *state.field.owned_by(seat));
        (
            Reverse(field.material(seat)),
            !gained.meets(if is_threatened { near_rival } else { engine.interior[0] }),
            thinking.rng.bits(),
        )
    });
    // If nothing blocks, a rival's chain may yet stall before it reaches a far cell. Some of those come first.
    if is_threatened {
        let mut far: Vec<_> = (0..choices.len())
            .filter(|&index| choices[index].1.node.field.owned_by(seat).meets(engine.interior[0]))
            .collect();
        far.sort_by_cached_key(|&index| Reverse(distance(&choices[index].1.node.field)));
        far.into_iter().take(MIN_TURNS).enumerate().for_each(|(place, index)| choices.swap(place, index));
    }
    let mut ranks = Vec::new();
    for (_, Choice { node, .. }) in &*choices {
        if ranks.len() >= MIN_TURNS && meter.is_spent(thinking) {
            break;
        }
        let work = &mut thinking.simulations;
        ranks.push(match node.step {
            Step::Over if super::evaluator::margin(engine, node, seat) > 0 => (true, u32::MAX, 0),
            Step::Over => (false, 0, 0),
            _ if chain::ignition(engine, &node.field, rival, work).is_none() => {
                let has_most = 2 * node.field.owned_by(seat).len() > engine.lattice.cells.len();
                (true, if has_most { MAX_THREATS + 1 } else { threats(engine, node.field, seat, work) }, 0)
            }
            _ if ranks.len() < MIN_TURNS => {
                (false, threats(engine, node.field, seat, work).min(1), distance(&node.field))
            }
            _ => (false, 0, 0),
        });
    }
    let (best, mut ranks) = (ranks.iter().copied().max(), ranks.into_iter());
    choices.retain(|_| ranks.next() == best);
}

/// How many ways to ignite `seat` has, each with another control move.
fn threats<const N: usize>(engine: &Engine<N>, mut field: Field<N>, seat: Seat, work: &mut u64) -> u32 {
    let mut count = 0;
    while count < MAX_THREATS
        && let Some([Move::Control(cell), ..]) = chain::ignition(engine, &field, seat, work).as_deref()
    {
        field.take(Bits::only(*cell), next_seat(seat, engine.players));
        count += 1;
    }
    count
}
