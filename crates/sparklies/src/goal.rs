//! A pattern for Black to make in one turn, which turns a position into a puzzle.

use quadrille_core::grid::{Bits, Cell, Surface};
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::colour::Colour;
use super::field::{Field, Neighbours};
use super::shape::Shape;

/// A cell that Black must own, its colour, and whether it must be active.
pub(super) type RequiredCell = (Cell, Colour, bool);

/// A goal as the option gives it, before it is expanded into patterns.
#[derive(Debug)]
pub(super) enum GoalSpec {
    /// Any 2×2 block in two colours, chequered, with the beaten colour's cells active.
    Quadrille,
    /// The whole board, chequered and active in the same way.
    Chequer,
    Cells(Vec<RequiredCell>),
}

impl GoalSpec {
    /// Reads `quadrille`, `chequer`, or cells such as `b2G* c2B`, in which a star means active.
    pub(super) fn read(text: &str, shape: &Shape) -> Result<Self> {
        let wanted = |word: &str| {
            let mut letters = word.trim_end_matches('*').chars();
            let Some(colour) = letters.next_back().and_then(Colour::from_letter).filter(|_| word.len() > 2) else {
                refuse!("expected quadrille, chequer, or cells such as b2G* c2B, not {}", quoted(word));
            };
            Ok((shape.read_cell(letters.as_str())?, colour, word.ends_with('*')))
        };
        match text.to_lowercase().as_str() {
            "quadrille" | "chequer" if shape.surface != Surface::Flat => refuse!("{text} needs a square board"),
            "quadrille" => Ok(Self::Quadrille),
            "chequer" => Ok(Self::Chequer),
            _ => text.split(' ').map(wanted).collect::<Result<_>>().map(Self::Cells),
        }
    }
}

#[derive(Debug)]
pub(super) struct Pattern<const N: usize> {
    colours: [Bits<N>; 3],
    active: Bits<N>,
}

impl<const N: usize> Pattern<N> {
    fn new(cells: &[RequiredCell]) -> Self {
        let those = |test: &dyn Fn(&RequiredCell) -> bool| {
            cells.iter().filter(|wanted| test(wanted)).map(|wanted| wanted.0).collect()
        };
        Self {
            colours: Colour::ALL.map(|colour| those(&|wanted| wanted.1 == colour)),
            active: those(&|wanted| wanted.2),
        }
    }

    fn miscoloured(&self, field: &Field<N>) -> Bits<N> {
        Colour::ALL
            .into_iter()
            .fold(Bits::EMPTY, |wrong, colour| wrong | (self.colours[colour as usize] - field.coloured(colour)))
    }

    pub(super) fn is_met(&self, field: &Field<N>) -> bool {
        let cells = self.colours[0] | self.colours[1] | self.colours[2];
        (self.miscoloured(field) | (cells - *field.owned_by(0)) | (self.active - field.active)).is_empty()
    }

    /// A lower bound on the deactivations that make this pattern, capped at `to_beat`. Each cell of the wrong colour
    /// needs one. A cell that must become active needs a neighbour to be deactivated, which adds one unless a neighbour
    /// is already counted.
    fn distance(&self, field: &Field<N>, near: &Neighbours<N>, to_beat: u32) -> u32 {
        let wrong = self.miscoloured(field);
        let (mut distance, mut turning) = (wrong.len(), wrong);
        if distance < to_beat {
            (((wrong | self.active) - field.active) | (wrong & self.active)).for_each(|cell| {
                if !near.around(cell).meets(turning) {
                    turning |= near.around(cell);
                    distance += 1;
                }
            });
        }
        distance.min(to_beat)
    }
}

/// A set of patterns. Making any one of them reaches the goal.
#[derive(Debug)]
pub(super) struct Goal<const N: usize>(pub(super) Vec<Pattern<N>>);

impl<const N: usize> Goal<N> {
    pub(super) fn new(spec: &GoalSpec, shape: &Shape) -> Self {
        let board = &shape.board;
        let block = |corner| {
            [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|way| shape.surface.step(board, corner, way)).collect()
        };
        let areas: Vec<Vec<Cell>> = match spec {
            GoalSpec::Cells(cells) => return Self(vec![Pattern::new(cells)]),
            GoalSpec::Quadrille => shape.cells().filter_map(block).collect(),
            GoalSpec::Chequer => vec![shape.cells().collect()],
        };
        let mut patterns = Vec::new();
        for (area, parity, colour) in
            areas.iter().flat_map(|area| (0..6).map(move |way| (area, way % 2, Colour::ALL[usize::from(way / 2)])))
        {
            let wanted = |&cell: &Cell| match (board.coordinates(cell).0 + board.coordinates(cell).1) % 2 == parity {
                true => (cell, colour, false),
                false => (cell, colour.prey(), true),
            };
            patterns.push(Pattern::new(&area.iter().map(wanted).collect::<Vec<_>>()));
        }
        Self(patterns)
    }

    pub(super) fn is_met(&self, field: &Field<N>) -> bool {
        self.0.iter().any(|pattern| pattern.is_met(field))
    }

    /// A lower bound on the deactivations needed to reach the goal.
    pub(super) fn distance(&self, field: &Field<N>, near: &Neighbours<N>) -> u32 {
        self.0.iter().fold(u32::MAX, |min, pattern| pattern.distance(field, near, min))
    }
}
