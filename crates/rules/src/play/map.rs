//! The map of cells for a study. A game need not have its board's symmetries, so each is tried on random games.

use quadrille_core::game::{Map, Random, Rng};
use quadrille_core::grid::Cell;
use quadrille_core::work_limits;

use super::turns::Stage;
use super::{Move, State};
use crate::interpreter::Dice;
use crate::layout::Direction;
use crate::program::{Meaning, Part};
use crate::rules::Rules;

/// The random moves on which a symmetry is tried, unless they could take more than so many operations.
const MOVES: u64 = 2_000;
const OPERATIONS: u64 = 2_000_000_000;

impl Rules {
    pub(super) fn map(&self) -> Map {
        let mut symmetries: Vec<Vec<Cell>> = Vec::new();
        for image in self.board_symmetries() {
            // One symmetry followed by another needs no trial.
            let is_product = |one: &Vec<Cell>, other: &Vec<Cell>| {
                one.iter().map(|&cell| other[usize::from(cell)]).eq(image.iter().copied())
            };
            if symmetries.iter().any(|one| symmetries.iter().any(|other| is_product(one, other)))
                || self.is_symmetry(&image)
            {
                symmetries.push(image);
            }
        }
        let depths = self.depths();
        Map::measured(&self.layout.board, self.layout.surface, |cell| {
            let class = symmetries.iter().map(|image| image[usize::from(cell)]).fold(cell, Cell::min);
            ((class, 0), depths[usize::from(cell)])
        })
    }

    /// Where each turn or reflection that fits the board takes each cell.
    fn board_symmetries(&self) -> Vec<Vec<Cell>> {
        let (layout, board) = (&self.layout, &self.layout.board);
        let place = |cell| {
            let (x, y) = board.coordinates(cell);
            Direction { right: x as i16, down: y as i16 }
        };
        let corner = |places: &[Direction]| {
            places.iter().fold((i16::MAX, i16::MAX), |(x, y), place| (x.min(place.right), y.min(place.down)))
        };
        let places: Vec<_> = layout.cells.into_iter().map(place).collect();
        let image = |(turns, is_mirrored): (i64, bool)| {
            let mirrored =
                |way: Direction| if is_mirrored { Direction { right: way.down, down: way.right } } else { way };
            let moved: Vec<_> = places.iter().map(|&place| layout.turned(mirrored(place), turns)).collect();
            let ((left, top), (moved_left, moved_top)) = (corner(&places), corner(&moved));
            let mut image: Vec<_> = board.cells().collect();
            for (cell, Direction { right, down }) in layout.cells.into_iter().zip(moved) {
                let target = board.cell_at((right - moved_left + left) as u16, (down - moved_top + top) as u16);
                image[usize::from(cell)] = target.filter(|&target| layout.cells.contains(target))?;
            }
            Some(image)
        };
        (0..layout.turns()).flat_map(|turns| [(turns, false), (turns, true)]).skip(1).filter_map(image).collect()
    }

    /// Whether the images of random games have the images of their legal moves, and the same results.
    fn is_symmetry(&self, image: &[Cell]) -> bool {
        let mapped =
            |part: Part| if let Meaning::Cell(cell) = part.meaning() { Part(image[usize::from(cell)]) } else { part };
        let mapped_move = |mv: Move| Move { choices: mv.choices.map(mapped), ..mv };
        let sorted = |mut moves: Vec<Move>| {
            moves.sort_unstable_by_key(|mv| (mv.kind, mv.choices.map(|part| part.0)));
            moves
        };
        let listed = |state: &State| {
            let mut moves = Vec::new();
            self.list_moves(state, &mut moves);
            moves
        };
        let (mut rng, mut state, mut twin) = (Rng::new(0), self.start(), self.start());
        let mut has_finished = false;
        for _ in 0..MOVES.min(OPERATIONS / self.cost.max(1)) {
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
                    self.make(&mut state, mv);
                    self.make(&mut twin, mapped_move(mv));
                }
                _ => {
                    let drawn = self.drawn(&state, &mut rng);
                    let images: Vec<_> = drawn.iter().copied().map(mapped).collect();
                    let resumed = self.resume(&mut state, &mut Dice::Given(drawn.iter()));
                    if resumed.and(self.resume(&mut twin, &mut Dice::Given(images.iter()))).is_err() {
                        return false;
                    }
                }
            }
        }
        has_finished
    }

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
