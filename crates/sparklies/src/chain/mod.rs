//! The `chain` bot, which plans one whole turn and does not look at the reply.
//!
//! A good turn can be hundreds of moves long, far beyond a tree search. So this runs a beam search over *links*, which
//! are short runs of moves that capture something, such as half a rotation of a quadrille. It widens the beam for as
//! long as its budget lasts. The control move is not chosen until a link needs it; otherwise the same chain would fill
//! the beam once for every free cell.

mod beam;
mod evaluator;
mod ignition;
mod link;
mod opening;
mod steps;

use quadrille_core::game::{OptionSpec, Seat};
use quadrille_core::grid::Bits;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Thinking};

use super::engine::{Engine, State};
use super::notation::Move;
use super::order::Step;
use beam::{Beam, Plan};
use evaluator::Evaluator;
pub(super) use ignition::{Ignitions, ignition};

const MAX_WIDTH: usize = 2048;
/// When no link has used the control move, the plan is played out with this many candidate cells.
const CONTROLS_TRIED: usize = 6;

struct Chain {
    budget: Budget,
    length: usize,
    idle_ticks: usize,
}

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Searches its whole turn for the best chain, and rotates quadrilles";
    let mut options = Budget::options(20_000);
    options.push(OptionSpec::integer(
        "length",
        1..=100_000,
        "The most deactivations that it sees ahead; usually any number",
    ));
    BotKind::new("chain", help, options, |settings| {
        let length = settings.optional("length")?.unwrap_or(usize::MAX);
        Ok(Box::new(Chain { budget: Budget::read(settings)?, length, idle_ticks: 0 }))
    })
}

impl<const N: usize> Bot<Engine<N>> for Chain {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, seat: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let meter = self.budget.start(thinking);
        if !state.is_plain || (state.step != Step::Deactivate && !state.field.active.is_empty()) {
            let evaluator = Evaluator::new(&engine.shape, seat, engine.players);
            return vec![steps::choose(engine, &evaluator, state, self.length, &mut self.idle_ticks, &meter, thinking)];
        }
        best_turn(engine, state, self.length, &meter, thinking)
    }
}

/// Plans the rest of a plain classic turn, with at most `length` deactivations.
pub(super) fn best_turn<const N: usize>(
    engine: &Engine<N>,
    state: &State<N>,
    length: usize,
    meter: &Meter,
    thinking: &mut Thinking,
) -> Vec<Move> {
    let evaluator = Evaluator::new(&engine.shape, state.mover, engine.players);
    let (mut beam, mut width) = (Beam::new(engine, &evaluator, state, length), 1);
    while beam.search(width, meter, thinking) && width < MAX_WIDTH {
        width = (width * 3).min(MAX_WIDTH);
    }
    complete(engine, &evaluator, state, &beam.into_best())
}

/// Turns a plan into a whole legal turn.
fn complete<const N: usize>(
    engine: &Engine<N>,
    evaluator: &Evaluator<N>,
    start: &State<N>,
    plan: &Plan<N>,
) -> Vec<Move> {
    let controls = match (start.step, plan.line.control) {
        (Step::Control, Some(cell)) => vec![Some(cell)],
        (Step::Control, None) => {
            let field = &plan.line.field;
            let mut spare: Vec<_> =
                if field.free.is_empty() { start.field.free } else { field.free }.into_iter().collect();
            spare.sort_by_cached_key(|&cell| {
                let mut taken = *field;
                taken.take(Bits::only(cell), start.mover);
                -evaluator.value(&taken, false)
            });
            spare.into_iter().take(CONTROLS_TRIED).map(Some).collect()
        }
        _ => vec![None],
    };
    let turns = controls.into_iter().map(|control| {
        play_out(engine, start, control.map(Move::Control).into_iter().chain(plan.moves.iter().copied()))
    });
    turns.min_by_key(|(_, end)| -evaluator.value(&end.field, false)).map(|(moves, _)| moves).unwrap_or_default()
}

/// Plays `planned` and ends the turn. A cell controlled early only adds captures, so the rest of
/// the plan stays legal, though the game may end sooner than planned.
fn play_out<const N: usize>(
    engine: &Engine<N>,
    start: &State<N>,
    planned: impl Iterator<Item = Move>,
) -> (Vec<Move>, State<N>) {
    let (mut moves, mut state) = (Vec::new(), start.clone());
    for mv in planned.chain([Move::Pass]) {
        if state.step == Step::Over || state.mover != start.mover {
            break;
        }
        engine.make(&mut state, mv);
        moves.push(mv);
    }
    (moves, state)
}
