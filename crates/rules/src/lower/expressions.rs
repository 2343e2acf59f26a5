//! Working out what an expression stands for.

use super::Lowerer;
use super::control::Carry;
use super::values::{Items, Sort, Value};
use crate::build::{Bounds, FAULTY_NUMBER, NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::limits::MAX_LIST;
use crate::operations::Inputs;
use crate::program::{Arithmetic, Register};
use crate::syntax::tree::{Binding, Expression, Form, Name, Operator};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gathering {
    Any,
    All,
    Count,
    Sum,
    Product,
    Most,
    Least,
    Union,
    Common,
}

pub(crate) const GATHERINGS: [(&str, Gathering); 9] = [
    ("any", Gathering::Any),
    ("all", Gathering::All),
    ("count", Gathering::Count),
    ("sum", Gathering::Sum),
    ("product", Gathering::Product),
    ("most", Gathering::Most),
    ("least", Gathering::Least),
    ("union", Gathering::Union),
    ("common", Gathering::Common),
];

/// A gathering that is under way.
struct Gathered {
    how: Gathering,
    /// The place in the world of the result so far.
    place: usize,
    /// Bounds on the result, which a loop's variable does not have by itself.
    low: i64,
    high: i64,
}

pub(super) fn is_gathering(key: &str) -> bool {
    GATHERINGS.iter().any(|(name, _)| *name == key)
}

impl<'a> Lowerer<'a> {
    pub(super) fn value(&mut self, expression: &'a Expression) -> Value {
        self.deeper(expression.span, |this| this.value_here(expression)).unwrap_or(Value::Faulty)
    }

    fn value_here(&mut self, Expression { form, span }: &'a Expression) -> Value {
        match form {
            Form::Number(number) => Value::Number(self.build.fixed(*number)),
            Form::Decimal(thousandths) => Value::Decimal(self.build.fixed(*thousandths)),
            Form::Truth(truth) => Value::Truth(if *truth { YES } else { NO }),
            Form::Word(word) => Items::just(Sort::Word, self.word(word)).into(),
            Form::Name(name, given) => self.named(name, given, *span),
            Form::List(members) => self.list(members, *span),
            Form::Not(inner) => {
                let truth = self.truth(inner);
                Value::Truth(self.build.not(truth))
            }
            Form::Negative(inner) => {
                let value = self.value(inner);
                self.operate(Operator::Minus, (Value::Number(NO), *span), (value, inner.span))
            }
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::As(parts) => self.as_player(&parts[0], &parts[1]),
            Form::If(parts) => self.conditional(parts, *span),
            Form::Gather(name, value, bindings) => self.gathering(name, value, bindings),
        }
    }

    fn list(&mut self, members: &'a [Expression], span: Span) -> Value {
        if members.len() > MAX_LIST {
            return self.fail(Fault::new(span, format!("this is over the limit of {MAX_LIST} members in a list")));
        }
        let values: Vec<_> = members.iter().map(|member| self.value(member)).collect();
        if values.iter().any(Value::is_faulty) {
            return Value::Faulty;
        }
        if let Some(&Value::Items(Items { sort, .. })) = values.first()
            && values.iter().all(|value| matches!(value, Value::Items(items) if items.sort == sort))
        {
            let mut all = Vec::new();
            for value in &values {
                if let Value::Items(items) = value {
                    items.members.iter().for_each(|&member| self.include(&mut all, member, span));
                }
            }
            return Items::list(sort, all).into();
        }
        let are_cells = values.first().is_some_and(Value::has_cells);
        let member = |(value, member): (Value, &Expression)| match are_cells {
            true => Value::Cells(self.expect_cells(&value, member.span)),
            false => Value::Number(self.expect_number(&value, member.span)),
        };
        Value::List(values.into_iter().zip(members).map(member).collect())
    }

    fn chain(&mut self, first: &'a Expression, rest: &'a [(Operator, Expression)]) -> Value {
        let mut left = (self.value(first), first.span);
        for (operator, next) in rest {
            let span = left.1.to(next.span);
            let value = if let Operator::And | Operator::Or = operator {
                // The right side is worked out only if it matters.
                let so_far = self.expect_truth(&left.0, left.1);
                let matters = if *operator == Operator::And { so_far } else { self.build.not(so_far) };
                let right = self.when(matters, |this| this.truth(next)).unwrap_or(so_far);
                match self.build.is_fixed(right) {
                    true => self.operate(*operator, (Value::Truth(so_far), span), (Value::Truth(right), span)),
                    false => Value::Truth(self.build.select(matters, right, so_far)),
                }
            } else {
                let right = (self.value(next), next.span);
                self.operate(*operator, left, right)
            };
            left = (value, span);
        }
        left.0
    }

    fn conditional(&mut self, [condition, one, other]: &'a [Expression; 3], span: Span) -> Value {
        let holds = self.truth(condition);
        let fails = self.build.not(holds);
        match (self.when(holds, |this| this.value(one)), self.when(fails, |this| this.value(other))) {
            (Some(one), Some(other)) => self.either(holds, one, other, span),
            (one, other) => one.or(other).unwrap_or(Value::Faulty),
        }
    }

    /// One value if the condition holds, and otherwise the other.
    pub(super) fn either(&mut self, condition: Register, one: Value, other: Value, span: Span) -> Value {
        match (one, other) {
            (one, other) if one.is_faulty() || other.is_faulty() => Value::Faulty,
            (Value::Number(a), Value::Number(b)) => Value::Number(self.build.select(condition, a, b)),
            (Value::Range(a, b), Value::Range(c, d)) => {
                Value::Range(self.build.select(condition, a, c), self.build.select(condition, b, d))
            }
            (one @ (Value::Number(_) | Value::Decimal(_)), other @ (Value::Number(_) | Value::Decimal(_))) => {
                let (a, b) = (self.expect_decimal(&one, span), self.expect_decimal(&other, span));
                Value::Decimal(self.build.select(condition, a, b))
            }
            (Value::Items(one), Value::Items(other)) if one.sort == other.sort => {
                let members = self.pairwise(&one, &other, span, |build, a, b| build.select(condition, a, b));
                let (is_single, is_list) = (one.is_single && other.is_single, one.is_list || other.is_list);
                Items { sort: one.sort, members, is_single, is_list }.into()
            }
            (Value::Items(items), Value::List(none)) if none.is_empty() => {
                let none = Items::list(items.sort, []);
                self.either(condition, items.into(), none.into(), span)
            }
            (Value::List(none), Value::Items(items)) if none.is_empty() => {
                self.either(condition, Items::list(items.sort, []).into(), items.into(), span)
            }
            (one, other) if one.has_cells() && other.has_cells() => {
                let (a, b) = (self.expect_cells(&one, span), self.expect_cells(&other, span));
                Value::Cells(self.build.select(condition, a, b))
            }
            (one, other)
                if [&one, &other].iter().all(|value| value.has_cells() || matches!(value, Value::Truth(_))) =>
            {
                let (a, b) = (self.expect_truth(&one, span), self.expect_truth(&other, span));
                Value::Truth(self.build.select(condition, a, b))
            }
            (Value::List(_), Value::List(_)) => {
                self.fail(Fault::new(span, "only an option can decide between lists of numbers"))
            }
            (one, other) => self.fail(Fault::new(
                span,
                format!("this is {} in one case, and {} in the other", one.noun(), other.noun()),
            )),
        }
    }

    /// For several players, their cells are joined, their numbers are added, and a truth holds if it does for any.
    fn as_player(&mut self, expression: &'a Expression, players: &'a Expression) -> Value {
        let (value, span) = (self.value(players), expression.span);
        let Some(players) = self.expect_items(value, Sort::Player, players.span) else { return Value::Faulty };
        let mut seats: Vec<_> = players.indices().collect();
        if seats.is_empty() {
            // Its kind of value still has to be found.
            seats.push((0, NO));
        }
        let mut all = None;
        for (seat, truth) in seats {
            let value = self.as_seat(seat, |this| this.value(expression));
            let (nothing, join) = match &value {
                Value::Number(_) | Value::Decimal(_) => (Value::Number(NO), Operator::Plus),
                Value::Truth(_) => (Value::Truth(NO), Operator::Or),
                Value::Items(items) => (Items::one_of(items.sort, []).into(), Operator::Union),
                _ => (Value::Cells(NO_CELLS), Operator::Union),
            };
            let value = if truth == YES { value } else { self.either(truth, value, nothing, span) };
            all = Some(match (all, value) {
                (None, value) => value,
                (Some(Value::Items(all)), Value::Items(more)) if all.sort == more.sort => {
                    let members = self.pairwise(&all, &more, span, |build, a, b| build.or(a, b));
                    Items { members, is_single: players.is_single && all.is_single && more.is_single, ..all }.into()
                }
                (Some(all), value) => self.operate(join, (all, span), (value, span)),
            });
        }
        all.unwrap_or(Value::Faulty)
    }

    fn gathering(&mut self, name: &Name, value: &'a Expression, bindings: &'a [Binding]) -> Value {
        let Some(&(_, how)) = GATHERINGS.iter().find(|(key, _)| *key == name.key) else {
            let names = GATHERINGS.map(|(name, _)| name);
            let fault = Fault::new(name.span, format!("`{}` cannot go through things with `for`", name.written));
            return self.fail(fault.help(format!("choose from {}", names.join(", "))).suggesting(&name.key, names));
        };
        let start = match how {
            // `any` keeps whether there has been none yet, so that both loops can stop as soon as this fails.
            Gathering::Any | Gathering::All | Gathering::Product => YES,
            Gathering::Count | Gathering::Sum => NO,
            Gathering::Most => self.build.fixed(i64::MIN),
            Gathering::Least => self.build.fixed(i64::MAX),
            Gathering::Union => NO_CELLS,
            Gathering::Common => self.build.fixed_cells(self.build.layout().cells),
        };
        let mut gathered = Gathered { how, place: self.world.len(), low: 0, high: 0 };
        self.world.push(start);
        self.gather(&mut gathered, value, bindings, 1);
        let result = self.world.pop().unwrap_or(FAULTY_NUMBER);
        let narrowed = |this: &mut Self, number| {
            this.build.narrow(number, Bounds::Number(gathered.low, gathered.high));
            Value::Number(number)
        };
        match how {
            Gathering::Any => Value::Truth(self.build.not(result)),
            Gathering::All => Value::Truth(result),
            Gathering::Product => Value::Number(result),
            Gathering::Count | Gathering::Sum => narrowed(self, result),
            Gathering::Most | Gathering::Least => {
                let had_none = self.build.arithmetic(Arithmetic::Equal, result, start);
                let result = self.build.select(had_none, NO, result);
                narrowed(self, result)
            }
            Gathering::Union => {
                self.build.narrow(result, Bounds::Cells(gathered.high.try_into().unwrap_or(u32::MAX)));
                Value::Cells(result)
            }
            Gathering::Common => Value::Cells(result),
        }
    }

    /// `rounds` is the most times that the loops around this one run it.
    fn gather(&mut self, gathered: &mut Gathered, value: &'a Expression, bindings: &'a [Binding], rounds: i64) {
        let (how, place) = (gathered.how, gathered.place);
        if let [binding, inner @ ..] = bindings {
            let proceed = matches!(how, Gathering::Any | Gathering::All).then_some(place);
            let carry = Carry { places: place..place + 1, proceed };
            return self.for_each(binding, &carry, &mut |this, more| {
                this.gather(gathered, value, inner, rounds.saturating_mul(more))
            });
        }
        let mut term = match how {
            Gathering::Any | Gathering::All | Gathering::Count => self.truth(value),
            Gathering::Union | Gathering::Common => self.cells(value),
            _ => self.number(value),
        };
        let (low, high) =
            if how == Gathering::Union { (0, self.build.most(term).into()) } else { self.build.range(term) };
        (gathered.low, gathered.high) = match how {
            Gathering::Most | Gathering::Least => (gathered.low.min(low), gathered.high.max(high)),
            _ => (
                gathered.low.saturating_add(low.min(0).saturating_mul(rounds)),
                gathered.high.saturating_add(high.max(0).saturating_mul(rounds)),
            ),
        };
        if how == Gathering::Any {
            term = self.build.not(term);
        }
        let so_far = self.world[place];
        self.world[place] = match how {
            Gathering::Any | Gathering::All => self.build.and(so_far, term),
            Gathering::Count | Gathering::Sum => self.build.arithmetic(Arithmetic::Add, so_far, term),
            Gathering::Product => self.build.arithmetic(Arithmetic::Multiply, so_far, term),
            Gathering::Most => self.build.arithmetic(Arithmetic::Max, so_far, term),
            Gathering::Least => self.build.arithmetic(Arithmetic::Min, so_far, term),
            Gathering::Union => self.build.union(so_far, term),
            Gathering::Common => self.build.intersection(so_far, term),
        };
    }
}
