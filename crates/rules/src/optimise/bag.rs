//! Where a move just uses up its cell, as placing a stone does, random moves are drawn from a bag of the cells.
//!
//! The bag is filled once for a playout. A draw from it need not wait for the move before, as a search of a set must.

use super::Step;
use super::picking::Picker;
use super::translate::Translator;
use super::world::{self, CELLS_LEFT, IS_FILLED, World};
use crate::graph::{Domain, FALSE, Facts, Graph, Node, Op, TRUE};
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(super) struct Bag {
    pub(super) kind: usize,
    cells: Node,
}

impl Bag {
    /// Every other kind of move empties the bag, so there is one only if they are all like a pass, with no choices.
    pub(super) fn new(
        graph: &mut Graph,
        rules: &Rules,
        start: &mut World,
        pickers: &mut [Vec<Picker>],
        after_moves: &[World],
    ) -> Option<Self> {
        let (kind, cells) =
            pickers[0].iter().enumerate().find_map(|(kind, picker)| Some((kind, picker.sole_set()?)))?;
        let chosen = graph.known_in(start.get(world::part(0)), Domain::Cells(cells));
        let chosen = graph.only(chosen);
        let rest = graph.difference(cells, chosen);
        let leaves = |graph: &mut Graph, after: &World, expected| {
            let now = graph.substitute(cells, &mut after.changes_since(graph, start));
            graph.is_subset(now, expected) && graph.is_subset(expected, now)
        };
        let is_of_sets_alone =
            |&part: &Node| !matches!(graph.op(part), Op::Input(_) | Op::Remembered) || graph.is_cells(part);
        let mut serves = graph.parts_of(cells).iter().all(is_of_sets_alone);
        for ((seat, own), after_moves) in rules.seats.iter().zip(&*pickers).zip(after_moves.chunks(rules.moves.len())) {
            serves &= own[kind].sole_set() == Some(cells)
                && own.iter().filter(|picker| picker.count != FALSE && picker.most_parts() > 0).count() == 1
                && seat.moves.iter().all(|each| each.candidates.is_none())
                && after_moves[kind].get(rules.equipment.progress.followups) == FALSE
                && leaves(graph, &after_moves[kind], rest);
            for event in seat.before_turn.iter().chain(&seat.after_turn) {
                let after = Translator::new(graph, rules, start, event).applied();
                serves &= leaves(graph, &after, cells);
            }
        }
        serves.then_some(())?;
        let left = graph.input(CELLS_LEFT, Facts::Number(0, graph.most(cells).into()));
        start.assume(CELLS_LEFT, left);
        start.assume(IS_FILLED, graph.input(IS_FILLED, Facts::TRUTH));
        pickers.iter_mut().for_each(|own| own[kind].count_by(graph, left));
        Some(Self { kind, cells })
    }

    /// Brings its count up to date after a kind of move, or with none at the start of a call.
    pub(super) fn count(self, graph: &mut Graph, before: &World, after: &mut World, kind: Option<usize>) {
        if kind == Some(self.kind) {
            return after.set(CELLS_LEFT, graph.plus(before.get(CELLS_LEFT), -1));
        }
        let cells = graph.substitute(self.cells, &mut after.changes_since(graph, before));
        after.set(CELLS_LEFT, graph.count(cells));
        after.set(IS_FILLED, FALSE);
    }

    /// Makes the cell of that rank the move's first part.
    pub(super) fn draw(self, graph: &mut Graph, world: &World, rank: Node) -> [Step; 2] {
        let fill = vec![Step::FillBag(self.cells), Step::Write(vec![(IS_FILLED, TRUE)])];
        let (is_empty, last) = (graph.not(world.get(IS_FILLED)), graph.plus(world.get(CELLS_LEFT), -1));
        [Step::rarely(is_empty, fill), Step::Draw { bag: self.cells, rank, last, into: world::part(0) }]
    }
}
