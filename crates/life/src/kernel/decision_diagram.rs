//! The circuit for an arbitrary transition table: a binary decision diagram, interpreted from a list of gates.

use super::circuit::{Circuit, Triple};
use super::lanes::{Lanes, MAX_VECTOR_WORDS};
use crate::rule::TransitionTable;

const NEVER: u8 = 0;
const ALWAYS: u8 = 1;
/// After the two constant wires come the nine cells, in the order of a square's bits, and then at most 141 gates.
const FIRST_CELL: u8 = 2;
const FIRST_GATE: u8 = FIRST_CELL + 9;

/// A wire's value in the upper row and in the lower.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wire([u64; 2 * MAX_VECTOR_WORDS]);

#[derive(Clone)]
pub(super) struct DecisionDiagram {
    /// Each gate is a multiplexer of three wires: a cell, the output if that cell is alive, and the output if it is
    /// dead.
    gates: Vec<[u8; 3]>,
    answer: u8,
    wires: Box<[Wire; 256]>,
}

impl DecisionDiagram {
    pub(super) fn new(table: &TransitionTable) -> Self {
        let mut gates = Vec::new();
        let answer = decide(table, 0, 9, &mut gates);
        let mut wires = Box::new([Wire([0; _]); _]);
        wires[usize::from(ALWAYS)] = Wire([u64::MAX; _]);
        Self { gates, answer, wires }
    }

    pub(super) fn gates(&self) -> usize {
        self.gates.len()
    }
}

/// Adds gates for the squares that differ from `first` only in their lowest `bits`, and returns their output wire.
fn decide(table: &TransitionTable, first: u16, bits: u8, gates: &mut Vec<[u8; 3]>) -> u8 {
    let Some(bit) = bits.checked_sub(1) else { return if table.lives(first) { ALWAYS } else { NEVER } };
    match [FIRST_CELL + bit, decide(table, first | 1 << bit, bit, gates), decide(table, first, bit, gates)] {
        [_, alive, dead] if alive == dead => alive,
        [cell, ALWAYS, NEVER] => cell,
        gate => {
            let at = gates.iter().position(|known| *known == gate).unwrap_or_else(|| {
                gates.push(gate);
                gates.len() - 1
            });
            FIRST_GATE + at as u8
        }
    }
}

impl Wire {
    #[inline(always)]
    fn get<V: Lanes>(&self) -> [V; 2] {
        [V::load(&self.0), V::load(&self.0[V::WORDS..])]
    }

    #[inline(always)]
    fn set<V: Lanes>(&mut self, upper: V, lower: V) {
        upper.store(&mut self.0);
        lower.store(&mut self.0[V::WORDS..]);
    }
}

impl<V: Lanes> Circuit<V> for &mut DecisionDiagram {
    #[inline(always)]
    fn triple(west: V, centre: V, east: V) -> Triple<V> {
        [east, west, centre]
    }

    #[inline(always)]
    fn next_rows(&mut self, rows: [Triple<V>; 4]) -> [V; 2] {
        let wires = &mut *self.wires;
        for row in 0..3 {
            for (column, part) in [0, 2, 1].into_iter().enumerate() {
                wires[usize::from(FIRST_CELL) + (2 - row) * 3 + column].set(rows[row][part], rows[row + 1][part]);
            }
        }
        for (at, &[cell, alive, dead]) in self.gates.iter().enumerate() {
            let (cell, alive): ([V; 2], [V; 2]) = (wires[usize::from(cell)].get(), wires[usize::from(alive)].get());
            let dead = wires[usize::from(dead)].get();
            let wire = FIRST_GATE.wrapping_add(at as u8);
            wires[usize::from(wire)].set(cell[0].choose(alive[0], dead[0]), cell[1].choose(alive[1], dead[1]));
        }
        wires[usize::from(self.answer)].get()
    }
}
