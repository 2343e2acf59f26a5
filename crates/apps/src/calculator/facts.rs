//! Arithmetic facts, such as 7 × 8 = 56, and pools of them.

use std::fmt;
use std::ops::RangeInclusive;

use quadrille_core::game::Random;
use serde::{Deserialize, Serialize};

use super::language::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operation {
    pub(super) fn uses_tables(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    /// An operand below this makes a question trivial, as in + 0, × 0 and ÷ 1.
    pub(super) fn min_nontrivial_operand(self) -> u32 {
        if self.uses_tables() { 2 } else { 1 }
    }

    pub(super) fn name(self, language: Language) -> &'static str {
        let english = ["addition", "subtraction", "multiplication", "division"];
        language.pick(english, ["сложение", "вычитание", "умножение", "деление"])[self as usize]
    }
}

/// An operation and two operands. Subtraction and division are stored as their inverses: `Fact(Subtract, a, b)` asks
/// `(a + b) − a`, and the answer is `b`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Fact(pub(super) Operation, pub(super) u32, pub(super) u32);

impl Fact {
    fn total(self) -> u32 {
        if self.0.uses_tables() { self.1 * self.2 } else { self.1 + self.2 }
    }

    fn is_inverse(self) -> bool {
        matches!(self.0, Operation::Subtract | Operation::Divide)
    }

    pub(super) fn answer(self) -> u32 {
        if self.is_inverse() { self.2 } else { self.total() }
    }

    pub(super) fn is_trivial(self) -> bool {
        self.1.min(self.2) < self.0.min_nontrivial_operand()
    }

    pub(super) fn solved(self) -> String {
        format!("{self} = {}", self.answer())
    }
}

/// Writes the question, without its answer.
impl fmt::Display for Fact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = if self.is_inverse() { (self.total(), self.1) } else { (self.1, self.2) };
        write!(out, "{left} {} {right}", ['+', '−', '×', '÷'][self.0 as usize])
    }
}

/// The facts of one operation. There can be a million, so each row is a first operand and a range of second operands.
pub(super) struct Pool {
    pub(super) operation: Operation,
    pub(super) rows: Vec<(u32, RangeInclusive<u32>)>,
}

impl Pool {
    pub(super) fn len(&self) -> usize {
        self.rows.iter().map(|(_, seconds)| seconds.size_hint().0).sum()
    }

    pub(super) fn has(&self, Fact(operation, first, second): Fact) -> bool {
        let has = |first, second| self.rows.iter().any(|row| row.0 == first && row.1.contains(&second));
        operation == self.operation && (has(first, second) || (operation == Operation::Multiply && has(second, first)))
    }

    fn nth(&self, mut index: usize) -> Option<Fact> {
        self.rows.iter().find_map(|(first, seconds)| {
            let second = seconds.clone().nth(index);
            index = index.saturating_sub(seconds.size_hint().0);
            second.map(|second| Fact(self.operation, *first, second))
        })
    }

    /// Draws `count` distinct facts at random, or all if there are fewer.
    pub(super) fn sample(&self, count: usize, random: &mut impl Random) -> Vec<Fact> {
        let (all, mut indices) = (self.len(), Vec::new());
        while indices.len() < count.min(all) {
            indices.extend(Some(random.below(all)).filter(|index| !indices.contains(index)));
        }
        let facts = indices.into_iter().filter_map(|index| self.nth(index));
        if self.operation != Operation::Multiply {
            return facts.collect();
        }
        // A product is asked in both orders.
        let both = |fact @ Fact(operation, first, second)| {
            let turned = Fact(operation, second, first);
            if random.below(2) == 0 { [fact, turned] } else { [turned, fact] }
        };
        facts.flat_map(both).collect()
    }
}
