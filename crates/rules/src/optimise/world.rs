//! What each place holds, part of the way through a block.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Step, frame};
use crate::build::Bounds;
use crate::graph::{Facts, Graph, Node, Place};
use crate::layout::Cells;
use crate::limits::MAX_CHOICES;
use crate::rules::{Field, Rules};

pub(super) const RANDOM: Place = Place::Local(0);
pub(super) const MOVES_LEFT: Place = Place::Local(1);
/// The random moves that have been tried in this position, and were not legal.
pub(super) const TRIES: Place = Place::Local(2);
/// Of the [`Bag`](super::bag::Bag).
pub(super) const CELLS_LEFT: Place = Place::Local(3);
pub(super) const IS_FILLED: Place = Place::Local(4);
const FIRST_PART: usize = 5;
pub(super) const FIRST_FREE_LOCAL: usize = FIRST_PART + MAX_CHOICES;
pub(super) const WINNERS: Place = Place::Frame(frame::WINNERS);
pub(super) const ENDING: Place = Place::Frame(frame::ENDING);
pub(super) const HAPPENED: Place = Place::Frame(frame::HAPPENED);

/// A part of the move that is being made.
pub(super) fn part(index: usize) -> Place {
    Place::Local(FIRST_PART + index)
}

impl From<Field> for Place {
    fn from(field: Field) -> Self {
        Self::Field(field.word)
    }
}

#[derive(Clone)]
pub(super) struct World {
    /// For each place, its value now, and the last that was written to it.
    places: BTreeMap<Place, (Node, Node)>,
    /// The hashes that this block has added to the history.
    pub(super) remembered: i64,
}

impl World {
    /// At the start of a block, in a game that is not over.
    pub(super) fn new(graph: &mut Graph, rules: &Rules) -> Self {
        let (mut world, changing) = (Self { places: BTreeMap::new(), remembered: 0 }, changing_fields(rules));
        for &(word, bounds) in &rules.fields {
            let facts = match bounds {
                Bounds::Cells(most) => Facts::cells(rules.layout.cells, most),
                Bounds::Number(low, high) => Facts::Number(low, high),
            };
            let value = match bounds {
                _ if !changing.contains(&word) && facts.is_cells() => graph.cells(Cells::EMPTY),
                _ if !changing.contains(&word) => graph.number(rules.start[word] as i64),
                // With its index known, what follows from it can be looked up.
                Bounds::Cells(1) => {
                    let cell = graph.input(Place::Field(word), facts);
                    graph.first(cell)
                }
                _ => graph.input(Place::Field(word), facts),
            };
            world.assume(Place::Field(word), value);
        }
        let locals = [RANDOM, MOVES_LEFT, TRIES].into_iter().chain((0..MAX_CHOICES).map(part));
        for place in locals.chain((0..size_of::<frame::Frame>() / 8).map(Place::Frame)) {
            world.assume(place, graph.input(place, Facts::ANY_NUMBER));
        }
        let (progress, none) = (&rules.equipment.progress, graph.number(0));
        [WINNERS, ENDING, progress.stuck.into()].into_iter().for_each(|place| world.assume(place, none));
        if rules.seats.len() == 2 {
            [HAPPENED, progress.out.into()].into_iter().for_each(|place| world.assume(place, none));
        }
        world.declare_parts(graph, rules);
        world
    }

    /// Each piece has one kind and at most one owner, and what is on pieces is on nothing else.
    fn declare_parts(&self, graph: &mut Graph, Rules { equipment, .. }: &Rules) {
        let owners = equipment.players.iter().map(|player| (player.cells, Some(0)));
        let kinds = equipment.pieces.iter().map(|piece| (piece.cells, Some(1)));
        let marks = equipment.marks.iter().filter(|mark| mark.on_pieces).map(|mark| (mark.cells, None));
        for (field, family) in owners.chain(kinds).chain(marks) {
            graph.declare_part(self.get(field), self.get(equipment.occupied), family);
        }
    }

    pub(super) fn get(&self, place: impl Into<Place>) -> Node {
        self.places[&place.into()].0
    }

    pub(super) fn field_at(&self, word: usize) -> Option<Node> {
        self.places.get(&Place::Field(word)).map(|&(now, _)| now)
    }

    pub(super) fn set(&mut self, place: impl Into<Place>, value: Node) {
        self.places.entry(place.into()).and_modify(|(now, _)| *now = value);
    }

    /// Takes it that the place holds this already.
    pub(super) fn assume(&mut self, place: impl Into<Place>, value: Node) {
        self.places.insert(place.into(), (value, value));
    }

    /// The parts of the move that is being made.
    pub(super) fn parts(&self) -> [Node; MAX_CHOICES] {
        std::array::from_fn(|index| self.get(part(index)))
    }

    /// The input of each field that has changed, and what it has become.
    pub(super) fn changes_since(&self, graph: &Graph, before: &Self) -> FxHashMap<Node, Node> {
        let changed = self
            .places
            .iter()
            .filter(|&(&place, &(now, _))| matches!(place, Place::Field(_)) && now != before.get(place));
        changed.filter_map(|(&place, &(now, _))| Some((graph.input_at(place)?, now))).collect()
    }

    /// Writes what has changed.
    pub(super) fn written(&mut self) -> Step {
        let changed = self.places.iter_mut().filter(|(_, (now, written))| now != written);
        Step::Write(
            changed
                .map(|(&place, (now, written))| {
                    *written = *now;
                    (place, *now)
                })
                .collect(),
        )
    }
}

/// The words of the fields that a rule, or the order of play, can change.
fn changing_fields(rules: &Rules) -> FxHashSet<usize> {
    let procedures = rules
        .seats
        .iter()
        .flat_map(|seat| seat.moves.iter().map(|each| &each.effects).chain(&seat.before_turn).chain(&seat.after_turn));
    let outputs = procedures.chain(&rules.setup).flat_map(|procedure| &procedure.outputs);
    let (mut words, progress): (FxHashSet<_>, _) =
        (outputs.map(|output| output.word).collect(), &rules.equipment.progress);
    if words.contains(&progress.followups.word) {
        words.insert(progress.move_in_turn.word);
    }
    words.extend([progress.turn, progress.out, progress.last_mover, progress.stuck].map(|field| field.word));
    words
}
