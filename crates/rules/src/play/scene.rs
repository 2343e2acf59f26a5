//! A position as data.

use std::collections::BTreeMap;

use quadrille_core::game::Seat;
use quadrille_core::grid::Cell;
use serde::Serialize;

use super::State;
use super::turns::Stage;
use crate::rules::{Field, Rules};

/// What is on the board and beside it, by the names in the rule file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Scene {
    /// Each cell that has something on it, by name.
    cells: BTreeMap<String, SceneCell>,
    /// One value for a counter that is shared, and otherwise one for each seat.
    pub(super) counters: BTreeMap<String, Vec<i64>>,
    pub(super) hands: BTreeMap<String, Vec<i64>>,
    /// The seats that have lost.
    pub(super) out: Vec<Seat>,
    /// Why the game is over.
    pub(super) ending: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct SceneCell {
    piece: Option<String>,
    owner: Option<Seat>,
    marks: Vec<String>,
    /// Those that are not 0.
    numbers: BTreeMap<String, i64>,
}

/// What is on one cell, as indices into the equipment.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Contents {
    pub(super) piece: Option<usize>,
    pub(super) owner: Option<Seat>,
    pub(super) marks: Vec<usize>,
    /// Those that are not 0, each with its value.
    pub(super) numbers: Vec<(usize, i64)>,
}

impl Rules {
    pub(super) fn contents(&self, state: &State, cell: Cell) -> Contents {
        let equipment = &self.equipment;
        let value =
            |bits: &[Field]| bits.iter().rev().fold(0, |value, &bit| 2 * value + i64::from(state.has(bit, cell)));
        let numbers = equipment.numbers.iter().map(|number| value(&number.bits)).enumerate();
        Contents {
            piece: equipment.pieces.iter().position(|piece| state.has(piece.cells, cell)),
            owner: equipment.players.iter().position(|player| state.has(player.cells, cell)),
            marks: (0..equipment.marks.len()).filter(|&mark| state.has(equipment.marks[mark].cells, cell)).collect(),
            numbers: numbers.filter(|&(_, value)| value != 0).collect(),
        }
    }

    pub(super) fn scene(&self, state: &State) -> Scene {
        let equipment = &self.equipment;
        let shown = |Contents { piece, owner, marks, numbers }| SceneCell {
            piece: piece.map(|piece| equipment.pieces[piece].name.clone()),
            owner,
            marks: marks.into_iter().map(|mark| equipment.marks[mark].name.clone()).collect(),
            numbers: numbers
                .into_iter()
                .map(|(number, value)| (equipment.numbers[number].name.clone(), value))
                .collect(),
        };
        let cell = |(cell, contents)| (self.layout.board.name(cell), shown(contents));
        let contents = self.layout.cells.into_iter().map(|cell| (cell, self.contents(state, cell)));
        let values =
            |name: &String, fields: &[Field]| (name.clone(), fields.iter().map(|&field| state.number(field)).collect());
        let in_hand = equipment.pieces.iter().filter(|piece| !piece.hands.is_empty());
        Scene {
            cells: contents.filter(|(_, contents)| *contents != Contents::default()).map(cell).collect(),
            counters: equipment.counters.iter().map(|counter| values(&counter.name, &counter.values)).collect(),
            hands: in_hand.map(|piece| values(&piece.name, &piece.hands)).collect(),
            out: (0..self.seats.len()).filter(|&seat| state.outcome.is_out(seat)).collect(),
            ending: (state.stage == Stage::Over).then(|| self.why_over(state)),
        }
    }

    fn why_over(&self, state: &State) -> String {
        match state.outcome.ended_by.map(|ending| &self.endings[usize::from(ending)].1) {
            Some(rule) => {
                rule.text.clone().unwrap_or_else(|| format!("Line {} of the rules: {}.", rule.line, rule.name))
            }
            None => format!(
                "{} has no move, and the rules give no result for that.",
                self.equipment.players[state.seat].name
            ),
        }
    }
}
