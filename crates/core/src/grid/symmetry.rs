//! The turns and reflections that fit a board.

#![doc(hidden)]

use super::{Bits, Board, Cell, Surface, set_bits};

/// Where a turn or a reflection takes each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symmetry(Box<[Cell]>);

impl Symmetry {
    /// All but the identity. Hexagons must lie as in a [`Surface::Rhombus`].
    pub fn all(board: &Board, surface: Surface) -> Vec<Self> {
        let is_hexagonal = !matches!(surface, Surface::Flat | Surface::Wrap);
        let cells: Vec<_> = board.cells().filter(|&cell| surface.has(board, cell)).collect();
        let places: Vec<_> =
            cells.iter().map(|&cell| board.coordinates(cell)).map(|(x, y)| (x as i16, y as i16)).collect();
        let corner = |places: &[(i16, i16)]| {
            places.iter().fold((i16::MAX, i16::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)))
        };
        let turned = |(x, y): (i16, i16), _| (-y, if is_hexagonal { x + y } else { x });
        let symmetry = |(turns, is_mirrored): (u8, bool)| {
            let moved = places.iter().map(|&(x, y)| (0..turns).fold(if is_mirrored { (y, x) } else { (x, y) }, turned));
            let moved: Vec<_> = moved.collect();
            let ((left, top), (moved_left, moved_top)) = (corner(&places), corner(&moved));
            let mut images: Box<[_]> = board.cells().collect();
            for (&cell, (x, y)) in cells.iter().zip(moved) {
                let image = board.cell_at((x - moved_left + left) as u16, (y - moved_top + top) as u16);
                images[usize::from(cell)] = image.filter(|&image| surface.has(board, image))?;
            }
            Some(Self(images))
        };
        let ways = (0..if is_hexagonal { 6 } else { 4 }).flat_map(|turns| [(turns, false), (turns, true)]);
        let mut all = Vec::new();
        // On a board of one row, some are the same as others.
        for found in ways.filter_map(symmetry) {
            if !all.contains(&found) && board.cells().any(|cell| found.image(cell) != cell) {
                all.push(found);
            }
        }
        all
    }

    /// Those that pass a test. One that is the product of two that have passed is not put to it.
    pub fn passing(all: Vec<Self>, mut passes: impl FnMut(&Self) -> bool) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for symmetry in all {
            let is_product =
                |one: &Self, other: &Self| one.0.iter().map(|&cell| other.image(cell)).eq(symmetry.0.iter().copied());
            if found.iter().any(|one| found.iter().any(|other| is_product(one, other))) || passes(&symmetry) {
                found.push(symmetry);
            }
        }
        found
    }

    #[inline]
    pub fn image(&self, cell: Cell) -> Cell {
        self.0[usize::from(cell)]
    }

    #[inline]
    pub fn of_set<const N: usize>(&self, cells: Bits<N>) -> Bits<N> {
        let mut images = Bits::EMPTY;
        self.map_words(&cells.0, &mut images.0);
        images
    }

    /// The same, for a set that is given as its words.
    #[inline]
    pub fn map_words(&self, cells: &[u64], images: &mut [u64]) {
        images.fill(0);
        for (first, &word) in (0..).step_by(64).zip(cells) {
            for image in set_bits(word).map(|bit| self.image(first + bit as Cell)) {
                images[usize::from(image / 64)] |= 1 << (image % 64);
            }
        }
    }
}

#[test]
fn each_board_has_its_symmetries_and_they_keep_neighbours_together() {
    let boards = [
        (4, 4, Surface::Flat, 7),
        (4, 3, Surface::Wrap, 3),
        (5, 1, Surface::Flat, 1),
        (5, 5, Surface::Hexagon, 11),
        (4, 4, Surface::Rhombus, 3),
    ];
    for (width, height, surface, count) in boards {
        let board = Board::new(width, height);
        let (all, around) = (Symmetry::all(&board, surface), super::Surroundings::new(&board, surface));
        assert_eq!(all.len(), count);
        for (symmetry, cell) in all.iter().flat_map(|each| board.cells().map(move |cell| (each, cell))) {
            let set = |cell| around.of(cell).iter().copied().collect::<Bits<1>>();
            assert!(!surface.has(&board, cell) || symmetry.of_set(set(cell)) == set(symmetry.image(cell)));
        }
    }
}
