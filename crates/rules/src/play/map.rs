//! The map of cells for a study. A game need not have its board's symmetries, so each is tried on random games.

use quadrille_core::game::{Game, Map, Random, Rng};
use quadrille_core::grid::{Cell, Symmetry};
use quadrille_core::search::Search;
use quadrille_core::work_limits;

use super::turns::Stage;
use super::{Move, RuleGame, State};
use crate::interpreter::Dice;
use crate::layout::Direction;
use crate::program::{Meaning, Part};
use crate::rules::Rules;

/// The random moves on which a symmetry is tried, unless they could take more than so many operations.
const MOVES: u64 = 2_000;
const OPERATIONS: u64 = 2_000_000_000;

impl RuleGame {
    /// Those of the board's symmetries that so many random moves bear out.
    pub(crate) fn likely_symmetries(&self, moves: u64) -> Vec<Symmetry> {
        Symmetry::passing(self.rules.layout.symmetries(), |symmetry| self.is_symmetry(symmetry, moves.min(MOVES)))
    }

    pub(super) fn measured_map(&self) -> Map {
        let (symmetries, depths) = (self.likely_symmetries(OPERATIONS / self.rules.cost.max(1)), self.rules.depths());
        Map::measured(&self.rules.layout.board, self.rules.layout.surface, |cell| {
            let class = symmetries.iter().map(|symmetry| symmetry.image(cell)).fold(cell, Cell::min);
            ((class, 0), depths[usize::from(cell)])
        })
    }

    /// Whether the images of random games have the images of their legal moves, and the same results.
    fn is_symmetry(&self, symmetry: &Symmetry, moves: u64) -> bool {
        let mapped =
            |part: Part| if let Meaning::Cell(cell) = part.meaning() { Part(symmetry.image(cell)) } else { part };
        let mapped_move = |mv: Move| Move { choices: mv.choices.map(mapped), ..mv };
        let sorted = |mut moves: Vec<Move>| {
            moves.sort_unstable_by_key(|mv| (mv.kind, mv.choices.map(|part| part.0)));
            moves
        };
        let listed = |state: &State| {
            let mut moves = Vec::new();
            self.moves(state, &mut moves);
            moves
        };
        let (mut rng, mut state, mut twin) = (Rng::new(0), self.start(), self.start());
        let mut has_finished = false;
        for _ in 0..moves {
            let progress = |state: &State| (state.seat, state.outcome, state.stage == Stage::Choosing);
            if progress(&state) != progress(&twin) || work_limits::check_time().is_err() {
                return false;
            }
            match state.stage {
                Stage::Over => (state, twin, has_finished) = (self.start(), self.start(), true),
                Stage::Choosing => {
                    let moves = listed(&state);
                    let mv = moves[rng.below(moves.len())];
                    if sorted(moves.into_iter().map(mapped_move).collect()) != sorted(listed(&twin)) {
                        return false;
                    }
                    self.apply(&mut state, mv);
                    self.apply(&mut twin, mapped_move(mv));
                }
                _ => {
                    let drawn = self.rules.drawn(&state, &mut rng);
                    let images: Vec<_> = drawn.iter().copied().map(mapped).collect();
                    let resumed = self.rules.resume(&mut state, &mut Dice::Given(drawn.iter()));
                    if resumed.and(self.rules.resume(&mut twin, &mut Dice::Given(images.iter()))).is_err() {
                        return false;
                    }
                }
            }
        }
        has_finished
    }
}

impl Rules {
    /// Each cell's steps from the edge or from a hole. Joined edges are ignored.
    fn depths(&self) -> Vec<u16> {
        let (layout, mut depths) = (&self.layout, vec![0; self.layout.board.cell_count()]);
        let mut inner = layout.cells;
        while !inner.is_empty() {
            let has_inner = |cell, way: Direction| {
                layout.board.step(cell, (way.right, way.down)).is_some_and(|next| inner.contains(next))
            };
            inner = inner
                .into_iter()
                .filter(|&cell| layout.directions().iter().all(|&(_, way)| has_inner(cell, way)))
                .collect();
            inner.for_each(|cell| depths[usize::from(cell)] += 1);
        }
        depths
    }
}
