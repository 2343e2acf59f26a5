//! An expression in the unknowns of a position, kept only as a hash.
//!
//! The operands of an `and`, an `or` or a sum are added into the hash, so their order and grouping make no difference.
//! Terms with equal hashes have equal values in every position. The converse need not hold.

use std::ops::{BitAnd, BitOr, Not};

use crate::play::mixed;
use crate::program::Arithmetic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Term {
    Known(i64),
    /// 0 or 1. It has a form, a hash, and whether it is negated.
    Truth(Form, u64, bool),
    /// A sum that is too small to reach the ends of 64 bits, where the order of adding would matter.
    Sum(u64),
    Number(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Other,
    And,
    Or,
}

pub(super) const FALSE: Term = Term::Known(0);
pub(super) const TRUE: Term = Term::Known(1);

/// A hash of some words in order.
pub(super) fn hash_of(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| mixed(mixed(hash, word), 1))
}

impl Term {
    pub(super) fn unknown_truth(name: u64) -> Self {
        Self::Truth(Form::Other, name, false)
    }

    pub(super) fn hash(self) -> u64 {
        hash_of(match self {
            Self::Known(number) => [0, number as u64],
            Self::Truth(form, hash, is_negated) => [4 + 2 * form as u64 + u64::from(is_negated), hash],
            Self::Sum(hash) => [1, hash],
            Self::Number(hash) => [2, hash],
        })
    }

    pub(super) fn known(self) -> Option<i64> {
        if let Self::Known(number) = self { Some(number) } else { None }
    }

    fn is_truth(self) -> bool {
        matches!(self, Self::Known(0 | 1) | Self::Truth(..))
    }

    /// Whether it is not 0.
    pub(super) fn holds(self) -> Self {
        match self {
            Self::Known(number) => Self::Known((number != 0).into()),
            Self::Truth(..) => self,
            _ => Self::unknown_truth(self.hash()),
        }
    }

    fn joined(self, other: Self, form: Form) -> Self {
        let neutral = if form == Form::And { TRUE } else { FALSE };
        let operands = |term: Self| match term {
            Self::Truth(own, operands, false) if own == form => operands,
            _ => term.hash(),
        };
        match (self, other) {
            (term, other) | (other, term) if other == neutral => term,
            (Self::Known(_), _) | (_, Self::Known(_)) => !neutral,
            _ => Self::Truth(form, operands(self).wrapping_add(operands(other)), false),
        }
    }

    pub(super) fn select(self, one: Self, other: Self) -> Self {
        match self.holds() {
            TRUE => one,
            holds if holds == FALSE || one == other => other,
            holds if one.is_truth() && other.is_truth() => holds & one | !holds & other,
            holds => Self::Number(hash_of([holds, one, other].map(Self::hash))),
        }
    }

    pub(super) fn arithmetic(self, how: Arithmetic, other: Self) -> Self {
        use Arithmetic::{Add, And, Equal, Less, Max, Min, Multiply, Or};
        let addends = |term| match term {
            Self::Sum(addends) => Some(addends),
            Self::Known(number) if number.unsigned_abs() < 1 << 32 => Some(TRUE.hash().wrapping_mul(number as u64)),
            _ => term.is_truth().then(|| term.hash()),
        };
        let are_truths = self.is_truth() && other.is_truth();
        match (how, self, other) {
            (_, Self::Known(a), Self::Known(b)) => return Self::Known(how.of(a, b)),
            (And | Min | Multiply, ..) if are_truths => return self & other,
            (Or | Max, ..) if are_truths => return self | other,
            (Equal, term, FALSE) | (Equal, FALSE, term) => return !term,
            _ => {}
        }
        let mut operands = [self.hash(), other.hash()];
        if matches!(how, Add | Multiply | Min | Max | Equal | And | Or) {
            operands.sort_unstable();
        }
        let hash = hash_of([how as u64, operands[0], operands[1], 0]);
        match (how, addends(self), addends(other)) {
            // A sum that is added to itself could grow without bound.
            (Add, Some(a), Some(b)) if self.is_truth() || other.is_truth() => Self::Sum(a.wrapping_add(b)),
            (Equal | Less, ..) => Self::unknown_truth(hash),
            _ => Self::Number(hash),
        }
    }
}

impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self.holds() {
            Self::Truth(form, hash, is_negated) => Self::Truth(form, hash, !is_negated),
            holds => Self::Known((holds == FALSE).into()),
        }
    }
}

/// Both must be truths.
impl BitAnd for Term {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.joined(other, Form::And)
    }
}

impl BitOr for Term {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.joined(other, Form::Or)
    }
}
