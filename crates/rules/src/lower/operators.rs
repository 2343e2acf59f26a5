//! What each sign and comparison does with each kind of value.

use super::Lowerer;
use super::values::{Item, Items, Sort, THOUSAND, Value};
use crate::build::{Builder, NO, YES};
use crate::fault::{Fault, Span};
use crate::program::{Arithmetic, Register};
use crate::syntax::tree::Operator;

/// A value, and where it is written.
pub(super) type Operand = (Value, Span);

impl Lowerer<'_> {
    pub(super) fn operate(&mut self, operator: Operator, left: Operand, right: Operand) -> Value {
        if left.0.is_faulty() || right.0.is_faulty() {
            return Value::Faulty;
        }
        let (span, is_numeric) = (left.1.to(right.1), matches!(left.0, Value::Number(_) | Value::Decimal(_)));
        let truth = match operator {
            Operator::Union | Operator::Intersection => return self.on_sets(operator, left, right),
            Operator::Minus if !is_numeric => return self.on_sets(operator, left, right),
            Operator::Plus if !is_numeric && matches!(left.0, Value::Cells(_) | Value::Items(_)) => {
                return self.fail(Fault::new(span, "`+` adds numbers").help("join cells or directions with `|`"));
            }
            Operator::Plus => return self.on_numbers(Arithmetic::Add, left, right),
            Operator::Minus => return self.on_numbers(Arithmetic::Subtract, left, right),
            Operator::Times => return self.on_numbers(Arithmetic::Multiply, left, right),
            Operator::Divide => return self.on_numbers(Arithmetic::Divide, left, right),
            Operator::Remainder => return self.on_numbers(Arithmetic::Remainder, left, right),
            Operator::Range => {
                return Value::Range(self.expect_number(&left.0, left.1), self.expect_number(&right.0, right.1));
            }
            Operator::And | Operator::Or => {
                let (a, b) = (self.expect_truth(&left.0, left.1), self.expect_truth(&right.0, right.1));
                if operator == Operator::And { self.build.and(a, b) } else { self.build.or(a, b) }
            }
            Operator::Is | Operator::IsNot => self.equal(left, right),
            Operator::In | Operator::NotIn => self.within(left, right),
            Operator::Less | Operator::AtLeast => self.compare(Arithmetic::Less, &left, &right),
            Operator::More | Operator::AtMost => self.compare(Arithmetic::Less, &right, &left),
        };
        let is_negated = matches!(operator, Operator::IsNot | Operator::NotIn | Operator::AtLeast | Operator::AtMost);
        Value::Truth(if is_negated { self.build.not(truth) } else { truth })
    }

    fn on_sets(&mut self, operator: Operator, (left, left_span): Operand, (right, right_span): Operand) -> Value {
        // A cell can have several marks, so these are always joined as the cells that they are on.
        if let (Value::Items(a), Value::Items(b)) = (&left, &right)
            && (a.sort == b.sort && a.sort != Sort::Mark && (a.is_list || b.is_list))
        {
            let members = self.pairwise(a, b, left_span.to(right_span), |build, a, b| match operator {
                Operator::Union => build.or(a, b),
                Operator::Intersection => build.and(a, b),
                _ => build.select(b, NO, a),
            });
            let items = Items::list(a.sort, members.into_iter().filter(|&(_, truth)| truth != NO));
            return Items { is_single: items.is_single || a.is_single && operator != Operator::Union, ..items }.into();
        }
        if let Value::Truth(_) = left {
            let message = format!("expected cells, but {} is yes or no", self.quote(left_span));
            return self.fail(Fault::new(left_span, message).help("join conditions with `and` and `or`"));
        }
        let (a, b) = (self.expect_cells(&left, left_span), self.expect_cells(&right, right_span));
        Value::Cells(match operator {
            Operator::Union => self.build.union(a, b),
            Operator::Intersection => self.build.intersection(a, b),
            _ => self.build.difference(a, b),
        })
    }

    /// Every item of either, with a truth made from its two truths.
    pub(super) fn pairwise(
        &mut self,
        one: &Items,
        other: &Items,
        span: Span,
        join: impl Fn(&mut Builder, Register, Register) -> Register,
    ) -> Vec<(Item, Register)> {
        let mut members = Vec::new();
        one.members.iter().chain(&other.members).for_each(|&(item, _)| self.include(&mut members, (item, NO), span));
        members.iter_mut().for_each(|(item, truth)| *truth = join(&mut self.build, one.has(*item), other.has(*item)));
        members
    }

    pub(super) fn on_numbers(
        &mut self,
        how: Arithmetic,
        (left, left_span): Operand,
        (right, right_span): Operand,
    ) -> Value {
        if !matches!(left, Value::Decimal(_)) && !matches!(right, Value::Decimal(_)) {
            let (a, b) = (self.expect_number(&left, left_span), self.expect_number(&right, right_span));
            return Value::Number(self.build.arithmetic(how, a, b));
        }
        let (mut a, b) = (self.expect_decimal(&left, left_span), self.expect_decimal(&right, right_span));
        if how == Arithmetic::Divide {
            a = self.build.with_fixed(Arithmetic::Multiply, a, THOUSAND);
        }
        let result = self.build.arithmetic(how, a, b);
        Value::Decimal(self.build.with_fixed(
            Arithmetic::Divide,
            result,
            if how == Arithmetic::Multiply { THOUSAND } else { 1 },
        ))
    }

    fn compare(&mut self, how: Arithmetic, left: &Operand, right: &Operand) -> Register {
        match self.on_numbers(how, left.clone(), right.clone()) {
            Value::Number(truth) | Value::Decimal(truth) => truth,
            other => self.expect_truth(&other, left.1),
        }
    }

    fn equal(&mut self, left: Operand, right: Operand) -> Register {
        let span = left.1.to(right.1);
        let faulty = match (&left.0, &right.0) {
            (Value::Number(_) | Value::Decimal(_), _) | (_, Value::Number(_) | Value::Decimal(_)) => {
                return self.compare(Arithmetic::Equal, &left, &right);
            }
            (&Value::Truth(a), &Value::Truth(b)) => return self.build.arithmetic(Arithmetic::Equal, a, b),
            (Value::Items(a), Value::Items(b)) if a.sort == b.sort => {
                self.check_words(a, b, right.1);
                let alike = self.pairwise(a, b, span, |build, a, b| build.arithmetic(Arithmetic::Equal, a, b));
                return alike.into_iter().fold(YES, |all, (_, alike)| self.build.and(all, alike));
            }
            (a, b) if a.has_cells() && b.has_cells() => self.fail(
                Fault::new(span, "`is` does not compare cells")
                    .help("write `cell in empty` to ask where a cell is, or `no mine` to ask whether there are none"),
            ),
            (a, b) => self.fail(Fault::new(span, format!("this compares {} with {}", a.noun(), b.noun()))),
        };
        self.expect_truth(&faulty, span)
    }

    /// A word that an option can never be is a slip of the pen.
    fn check_words(&mut self, known: &Items, written: &Items, span: Span) {
        let is_known = |item| known.members.iter().any(|&(each, _)| each == item);
        if known.sort == Sort::Word
            && known.members.len() > 1
            && let Some(&(Item::Index(word), _)) =
                written.members.iter().find(|&&(item, truth)| truth == YES && !is_known(item))
            && written.members.iter().all(|&(_, truth)| truth == YES)
        {
            let words = known
                .members
                .iter()
                .filter_map(|&(item, _)| if let Item::Index(word) = item { Some(&*self.words[word]) } else { None });
            let words: Vec<_> = words.collect();
            let fault = Fault::new(span, format!("this is never \"{}\"", self.words[word]));
            self.report(fault.help(format!("it is one of {}", words.join(", "))));
        }
    }

    /// Whether there is something on the left, and all of it is on the right.
    fn within(&mut self, left: Operand, right: Operand) -> Register {
        let (is_there, is_outside) = match (&left.0, &right.0) {
            (_, &Value::Range(low, high)) => {
                let below = self.compare(Arithmetic::Less, &left, &(Value::Number(low), right.1));
                let above = self.compare(Arithmetic::Less, &(Value::Number(high), right.1), &left);
                (YES, self.build.or(below, above))
            }
            (Value::Number(_), Value::List(members)) => {
                let is_there = members.iter().fold(NO, |any, member| {
                    let alike = self.compare(Arithmetic::Equal, &left, &(member.clone(), right.1));
                    self.build.or(any, alike)
                });
                (is_there, NO)
            }
            (Value::Items(a), Value::Items(b)) if a.sort == b.sort && (b.is_list || a.sort != Sort::Mark) => {
                self.check_words(a, b, right.1);
                let outside = self.pairwise(a, b, left.1, |build, a, b| build.select(b, NO, a));
                (self.any_of(a), self.any_of(&Items::list(a.sort, outside)))
            }
            _ => {
                let (a, b) = (self.expect_cells(&left.0, left.1), self.expect_cells(&right.0, right.1));
                if self.build.most(a) == 1 {
                    return self.build.meets(a, b);
                }
                let outside = self.build.difference(a, b);
                (self.build.any(a), self.build.any(outside))
            }
        };
        self.build.select(is_outside, NO, is_there)
    }
}
