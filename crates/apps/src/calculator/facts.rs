//! One piece of arithmetic, and sets of them.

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
    pub(super) fn is_of_tables(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    /// A part below this does no work, as in + 0, × 0 and ÷ 1.
    pub(super) fn least_worthwhile(self) -> u32 {
        if self.is_of_tables() { 2 } else { 1 }
    }

    pub(super) fn name(self, language: Language) -> &'static str {
        let english = ["addition", "subtraction", "multiplication", "division"];
        language.pick(english, ["сложение", "вычитание", "умножение", "деление"])[self as usize]
    }
}

/// An operation and two parts. Subtraction and division take the first from the whole, and leave the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Fact(pub(super) Operation, pub(super) u32, pub(super) u32);

impl Fact {
    fn whole(self) -> u32 {
        if self.0.is_of_tables() { self.1 * self.2 } else { self.1 + self.2 }
    }

    fn is_reversed(self) -> bool {
        matches!(self.0, Operation::Subtract | Operation::Divide)
    }

    pub(super) fn answer(self) -> u32 {
        if self.is_reversed() { self.2 } else { self.whole() }
    }

    pub(super) fn is_trivial(self) -> bool {
        self.1.min(self.2) < self.0.least_worthwhile()
    }

    pub(super) fn solved(self) -> String {
        format!("{self} = {}", self.answer())
    }
}

/// The question.
impl fmt::Display for Fact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = if self.is_reversed() { (self.whole(), self.1) } else { (self.1, self.2) };
        write!(out, "{left} {} {right}", ['+', '−', '×', '÷'][self.0 as usize])
    }
}

/// Facts of one operation. There can be a million, so they are kept as each first part with its run of second parts.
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

    fn nth(&self, mut place: usize) -> Option<Fact> {
        self.rows.iter().find_map(|(first, seconds)| {
            let second = seconds.clone().nth(place);
            place = place.saturating_sub(seconds.size_hint().0);
            second.map(|second| Fact(self.operation, *first, second))
        })
    }

    /// At least so many different ones, or else all, in any order.
    pub(super) fn sample(&self, count: usize, chance: &mut impl Random) -> Vec<Fact> {
        let (all, mut places) = (self.len(), Vec::new());
        while places.len() < count.min(all) {
            places.extend(Some(chance.below(all)).filter(|place| !places.contains(place)));
        }
        let facts = places.into_iter().filter_map(|place| self.nth(place));
        if self.operation != Operation::Multiply {
            return facts.collect();
        }
        // A table is asked both ways round.
        let both = |fact @ Fact(operation, first, second)| {
            let turned = Fact(operation, second, first);
            if chance.below(2) == 0 { [fact, turned] } else { [turned, fact] }
        };
        facts.flat_map(both).collect()
    }
}
