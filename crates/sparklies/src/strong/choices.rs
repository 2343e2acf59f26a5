//! The bot's candidate turns at the root of a classic search, played out move by move instead of sketched.
//!
//! The colours that a turn leaves decide what the next ones can do, on both sides. So the most
//! promising rotations are each ended in several ways, and their last active cells are given the
//! colours that look best.

use std::cmp::Reverse;

use quadrille_core::game::Random;
use quadrille_core::grid::Bits;
use quadrille_core::search::alphabeta::{Choice, WON, WORK_PER_MS};
use quadrille_core::search::{Meter, Thinking};
use rustc_hash::FxHashSet;

use super::super::chain;
use super::super::colour::Colour;
use super::super::engine::State;
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::Step;
use super::classic::{Classic, is_placing};
use super::endgame::{self, is_last_chain};
use super::turns::{Breadth, Sketch, Turns};
use super::waves::{Played, Waves};

/// Listing the choices may use the budget divided by this, and `chain` the same fraction of what is then left.
const BUDGET_DIVISOR: u32 = 2;
/// With this many free cells or fewer, the game is decided by what can be captured now.
const ENDGAME_FREE_CELLS: u32 = 6;
/// With a smaller budget, a full search of the last chain would find nothing that `chain` does not.
const MIN_FULL_SEARCH_WORK: u64 = 2000;
/// This many of the best rotations are each ended in several ways.
const MAX_ROTATIONS: usize = 24;
/// One ending of each rotation is kept, and one more for each doubling of the budget beyond this.
const BASE_WORK: u64 = 1000;

pub(super) struct Choices<'a, const N: usize> {
    classic: Classic<'a, N>,
    state: &'a State<N>,
    waves: Waves<'a, N>,
}

impl<'a, const N: usize> Choices<'a, N> {
    pub(super) fn new(classic: Classic<'a, N>, state: &'a State<N>) -> Self {
        Self { waves: Waves { engine: classic.0.engine, seat: state.mover }, classic, state }
    }

    /// Lists at least one choice, each with the moves to pass to [`Choices::complete`].
    pub(super) fn list(&self, meter: &Meter, thinking: &mut Thinking) -> Vec<(Vec<Move>, Choice<State<N>>)> {
        let singles = self.classic.single_moves(self.state).map(|(mv, node)| (vec![mv], Choice { node, bonus: 0 }));
        let (mut choices, mut seen): (Vec<_>, _) = (singles.collect(), FxHashSet::default());
        if !is_placing(self.state) {
            let turns = self.turns(meter, thinking).into_iter();
            let turns =
                turns.map(|turn| (turn.moves, Choice { node: self.classic.ended(self.state, &turn.field), bonus: 0 }));
            choices.extend(turns.filter(|(_, choice)| seen.insert(self.classic.0.key(&choice.node))));
        }
        choices
    }

    /// Extends a choice's moves into a whole legal turn.
    pub(super) fn complete(&self, planned: Vec<Move>) -> Vec<Move> {
        let (mut moves, mut state) = (Vec::new(), self.state.clone());
        if is_placing(&state) {
            return planned;
        }
        for mv in planned.into_iter().chain([Move::Pass]) {
            // A handicap's second activation is of no use in a first turn.
            let again = state.field.active.first().filter(|_| state.step == Step::Activate).map(Move::Activate);
            for mv in again.into_iter().chain([mv]) {
                if state.step != Step::Over && state.mover == self.state.mover {
                    self.waves.engine.make(&mut state, mv);
                    moves.push(mv);
                }
            }
        }
        moves
    }

    fn turns(&self, whole: &Meter, thinking: &mut Thinking) -> Vec<Played<N>> {
        let meter = &whole.share(BUDGET_DIVISOR, thinking);
        let (Waves { engine, seat }, state) = (self.waves, self.state);
        let mut sketches = Vec::new();
        let keep = &mut |field: &Field<N>, sketch: Sketch<N>| {
            sketches.push((field.material(seat), sketch.moves.to_vec(), Sketch { moves: &[], ..sketch }));
        };
        Turns::new(engine, seat, &state.field, Breadth::All, keep).list(state.step == Step::Control);
        // Play out the largest gains first, in case the time runs out.
        sketches.sort_by_cached_key(|&(material, ..)| (Reverse(material), thinking.rng.bits()));
        let (mut turns, mut rotations, mut shared) = (Vec::new(), Vec::new(), Vec::new());
        for (_, moves, sketch) in &sketches {
            rotations.extend(sketch.reach.map(|_| turns.len()));
            turns.push(self.play_out(Sketch { moves, ..*sketch }, &mut shared));
            if meter.is_out_of_time(thinking) {
                break;
            }
        }
        // `chain` finds what no sketch does: chains that prepare their own colours, and nearly all those on hexagons.
        let falls_short = engine.lattice.is_hex && turns.iter().all(|turn| turn.field.material(seat) < sketches[0].0);
        if state.is_plain && (falls_short || state.field.free.len() <= ENDGAME_FREE_CELLS) {
            let share = whole.share(BUDGET_DIVISOR, thinking);
            rotations.push(turns.len());
            turns.push(self.waves.replay(&state.field, chain::best_turn(engine, state, usize::MAX, &share, thinking)));
        }
        if is_last_chain(state) && whole.whole_work(WORK_PER_MS) >= MIN_FULL_SEARCH_WORK {
            let evaluator = self.classic.0;
            let result = |turn: &Played<N>| endgame::result(evaluator, &self.classic.ended(state, &turn.field), seat);
            if turns.iter().all(|turn| result(turn) < WON) {
                let found = endgame::best_turn(evaluator, state, whole, thinking);
                turns.extend(found.map(|moves| self.waves.replay(&state.field, moves)));
            }
            return turns
                .into_iter()
                .max_by_key(|turn| (result(turn), Reverse(turn.moves.len())))
                .into_iter()
                .collect();
        }
        rotations.sort_by_cached_key(|&index| Reverse(self.worth(&turns[index].field, thinking)));
        let kept = 1 + (meter.whole_work(WORK_PER_MS) / BASE_WORK).max(1).ilog2() as usize;
        for index in rotations.into_iter().take(MAX_ROTATIONS) {
            if meter.is_spent(thinking) {
                break;
            }
            let mut endings = self.waves.endings(turns[index].clone());
            endings.sort_by_cached_key(|ending| Reverse(self.worth(&ending.field, thinking)));
            for ending in endings.into_iter().take(kept) {
                turns.extend([self.with_best_colours(ending.clone(), meter, thinking), ending]);
            }
        }
        turns
    }

    /// Plays out a sketch. `shared` caches each rotation for all the control moves that are too far away to affect it.
    fn play_out<'s>(&self, sketch: Sketch<'s, N>, shared: &mut Vec<(Sketch<'s, N>, Played<N>)>) -> Played<N> {
        let (Waves { engine, seat }, field) = (self.waves, &self.state.field);
        let is_far = |cell, reach| !engine.lattice.grown(Bits::only(cell), 2).meets(reach | *field.owned_by(seat));
        let (cell, bare) = match sketch {
            Sketch { control: Some(cell), reach: Some(reach), last: None, .. } if is_far(cell, reach) => {
                (cell, Sketch { control: None, ..sketch })
            }
            _ => return self.waves.play_out(field, &sketch),
        };
        let index = shared.iter().position(|(other, _)| *other == bare).unwrap_or_else(|| {
            shared.push((bare, self.waves.play_out(field, &bare)));
            shared.len() - 1
        });
        let mut turn = shared[index].1.clone();
        turn.field.take(Bits::only(cell), seat);
        turn.moves.insert(0, Move::Control(cell));
        turn
    }

    /// Gives each cell that is left active near the border the colour that looks best.
    fn with_best_colours(&self, mut turn: Played<N>, meter: &Meter, thinking: &mut Thinking) -> Played<N> {
        let Waves { engine, seat } = self.waves;
        let mut untried: Bits<N> = engine.lattice.grown(engine.lattice.cells - *turn.field.owned_by(seat), 2);
        let mut best = self.worth(&turn.field, thinking);
        while let Some(cell) = (turn.field.active & untried).first().filter(|_| !meter.is_spent(thinking)) {
            untried -= Bits::only(cell);
            let mut chosen = None;
            for colour in Colour::ALL.into_iter().filter(|&colour| !turn.field.coloured(colour).contains(cell)) {
                let mut field = turn.field;
                field.deactivate(&engine.near, seat, cell, colour);
                let worth = self.worth(&field, thinking);
                if worth > best {
                    (best, chosen) = (worth, Some(Move::Deactivate(cell, colour)));
                }
            }
            chosen.into_iter().for_each(|mv| self.waves.make(&mut turn, mv));
        }
        turn
    }

    /// The value to the mover of ending the turn with this field.
    fn worth(&self, field: &Field<N>, thinking: &mut Thinking) -> i32 {
        thinking.simulations += 1;
        self.classic.0.value(&self.classic.ended(self.state, field), self.state.mover)
    }
}
