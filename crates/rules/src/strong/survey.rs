//! What random games show of a game, before anything is learned.

use quadrille_core::game::{Game, Random, Rng, Turn};
use quadrille_core::grid::Symmetry;
use quadrille_core::search::Search;

use super::contents::Contents;
use super::patterns::Counter;
use crate::play::{Costs, PARTS_PER_UNIT, RuleGame, State};
use crate::rules::Field;

/// It stops at the first of these: so many games, moves or units of work.
const MAX_GAMES: usize = 40;
const MAX_MOVES: u64 = 20_000;
const MAX_WORK: u64 = 100_000;
/// It reads no clock, so it must be short even if every move costs the most that the rules allow.
const MAX_OPERATIONS: u64 = 1_000_000_000;
/// Every symmetry of the board is tried, so rules that allow only a few moves are given none.
const MIN_MOVES_FOR_SYMMETRIES: u64 = 20;
const MAX_SAMPLES: usize = 500;
const MAX_TINY_POSITIONS: usize = 1_000;
/// A game that goes on for longer than this is given up, here and in learning.
pub(super) const MAX_GAME_MOVES: usize = 1_000;

pub(super) struct Survey {
    pub(super) start: State,
    pub(super) costs: Costs,
    pub(super) contents: Contents,
    pub(super) counters: Vec<Counter>,
    pub(super) symmetries: Vec<Symmetry>,
    /// Whether chance has a part after the set-up.
    pub(super) has_dice: bool,
    /// Whether one position in ten has only one move.
    pub(super) is_often_forced: bool,
    /// Whether every way to play the game has been listed, so that there is little to learn.
    pub(super) is_tiny: bool,
    /// The turns in a typical game, and the legal moves in a typical position.
    pub(super) turns: f32,
    pub(super) moves: u64,
}

impl Survey {
    pub(super) fn of(game: &RuleGame) -> Self {
        let (start, costs, mut rng) = (game.start(), game.costs(), Rng::new(0));
        let most = (MAX_WORK * PARTS_PER_UNIT / (costs.list + costs.make))
            .min(MAX_OPERATIONS / game.rules.cost.max(1))
            .clamp(2, MAX_MOVES) as usize;
        let (mut samples, mut turns, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        let (mut made, mut listed, mut forced) = (0, 0, 0);
        while turns.len() < MAX_GAMES && made < most {
            let (mut state, last) = (start.clone(), most.min(made + MAX_GAME_MOVES));
            while made < last && game.turn(&state) != Turn::Over {
                if game.turn(&state) == Turn::Chance {
                    game.roll(&mut state, &mut rng);
                    continue;
                }
                moves.clear();
                game.moves(&state, &mut moves);
                game.apply(&mut state, moves[rng.below(moves.len())]);
                (made, listed, forced) = (made + 1, listed + moves.len(), forced + usize::from(moves.len() == 1));
                match rng.below(made) {
                    _ if samples.len() < MAX_SAMPLES => samples.push(state.clone()),
                    place @ ..MAX_SAMPLES => samples[place].clone_from(&state),
                    _ => {}
                }
            }
            turns.push(state.number(game.rules.equipment.progress.turn));
        }
        turns.sort_unstable();
        Self {
            contents: Contents::new(game, &samples),
            counters: counted_fields(game).map(|field| Counter::new(field, &samples)).collect(),
            symmetries: game.likely_symmetries((most as u64 / 4).saturating_sub(MIN_MOVES_FOR_SYMMETRIES)),
            has_dice: game.rules.has_dice(),
            is_often_forced: 10 * forced > made,
            is_tiny: has_no_more_positions_than(game, &start, most.min(MAX_TINY_POSITIONS)),
            turns: turns[turns.len() / 2] as f32,
            moves: (listed / made.max(1)) as u64,
            start,
            costs,
        }
    }
}

fn has_no_more_positions_than(game: &RuleGame, start: &State, most: usize) -> bool {
    let (mut waiting, mut moves, mut found) = (vec![start.clone()], Vec::new(), 1);
    while let Some(state) = waiting.pop() {
        moves.clear();
        match game.turn(&state) {
            Turn::Chance => return false,
            Turn::Over => {}
            _ => game.moves(&state, &mut moves),
        }
        found += moves.len();
        if found > most {
            return false;
        }
        for &mv in &moves {
            let mut child = state.clone();
            game.apply(&mut child, mv);
            waiting.push(child);
        }
    }
    true
}

fn counted_fields(game: &RuleGame) -> impl Iterator<Item = Field> {
    let equipment = &game.rules.equipment;
    let counters = equipment.counters.iter().flat_map(|counter| &counter.values);
    let fields = counters.chain(equipment.pieces.iter().flat_map(|piece| &piece.hands)).copied();
    // With more than two seats, whose turn it is has a table too.
    let last_mover = (game.rules.seats.len() > 2).then_some(equipment.progress.last_mover);
    fields.filter(|&field| game.liveness().matters(field)).chain(last_mover)
}
