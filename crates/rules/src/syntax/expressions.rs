//! Reading an expression.

use super::cursor::{Cursor, Parsed, RESERVED};
use super::tokens::Kind;
use super::tree::{Binding, Expression, Form, Operator};
use crate::fault::{Fault, Span};
use crate::limits::{MAX_CHOICES, MAX_NAME, MAX_NESTING};

type Operators = &'static [(&'static str, Operator)];

const COMPARISONS: Operators = &[
    ("is not", Operator::IsNot),
    ("is", Operator::Is),
    ("not in", Operator::NotIn),
    ("in", Operator::In),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::More),
    (">=", Operator::AtLeast),
];
const SUMS: Operators = &[("|", Operator::Union), ("+", Operator::Plus), ("-", Operator::Minus)];
const PRODUCTS: Operators =
    &[("&", Operator::Intersection), ("*", Operator::Times), ("/", Operator::Divide), ("%", Operator::Remainder)];

impl Cursor<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.nested(|this| {
            let start = this.span();
            if !this.take("if") {
                return this
                    .chain(&[("or", Operator::Or)], |this| this.chain(&[("and", Operator::And)], Self::negation));
            }
            let example = |fault: Fault| fault.help("a value that depends on something is `if … then … else …`");
            let condition = this.expression()?;
            this.expect("then").map_err(example)?;
            let one = this.expression()?;
            this.expect("else").map_err(example)?;
            let other = this.expression()?;
            Ok(this.finished(start, Form::If(Box::new([condition, one, other]))))
        })
    }

    /// The expression after a keyword, if that keyword comes next.
    pub(super) fn expression_after(&mut self, keyword: &str) -> Parsed<Option<Expression>> {
        self.take(keyword).then(|| self.expression()).transpose()
    }

    pub(super) fn binding(&mut self) -> Parsed<Binding> {
        let name = self.name("a name of your own for it")?;
        self.expect("in")?;
        Ok(Binding { name, source: self.expression()?, filter: self.expression_after("where")? })
    }

    /// What stands in brackets after a name, if anything does.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        let opening = self.span();
        if !self.take("(") || self.take(")") {
            return Ok(Vec::new());
        }
        let values = self.listed(Self::expression)?;
        self.close(opening, ")").map(|()| values)
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(Fault::new(self.span(), format!("this is nested past the limit of {MAX_NESTING} deep"))
                .help("give a part of it a name with `define`"));
        }
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn finished(&self, start: Span, form: Form) -> Expression {
        Expression { form, span: self.since(start) }
    }

    fn operator(&mut self, operators: Operators) -> Option<Operator> {
        operators.iter().find(|(words, _)| self.take(words)).map(|&(_, operator)| operator)
    }

    fn chain(&mut self, operators: Operators, read: fn(&mut Self) -> Parsed<Expression>) -> Parsed<Expression> {
        let (start, first, mut rest) = (self.span(), read(self)?, Vec::new());
        while let Some(operator) = self.operator(operators) {
            rest.push((operator, read(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finished(start, Form::Chain(Box::new(first), rest)) })
    }

    fn negation(&mut self) -> Parsed<Expression> {
        let start = self.span();
        if self.take("not") {
            let inner = self.nested(Self::negation)?;
            return Ok(self.finished(start, Form::Not(Box::new(inner))));
        }
        let comparison = self.chain(COMPARISONS, |this| this.chain(&[("..", Operator::Range)], Self::sum))?;
        if self.at("=") || self.at("==") || self.at("!=") {
            return Err(Fault::new(self.span(), "this sign does not compare").help("write `is`, or `is not`"));
        }
        Ok(comparison)
    }

    pub(super) fn sum(&mut self) -> Parsed<Expression> {
        let sum = self.chain(SUMS, |this| this.chain(PRODUCTS, Self::signed))?;
        // People read `a - b & c` from left to right, and programmers do not.
        if let Form::Chain(_, rest) = &sum.form
            && SUMS.iter().any(|&(_, operator)| operator == rest[0].0)
            && let Some((_, term)) = rest.iter().find(|(_, term)| is_bare_intersection(term))
        {
            return Err(Fault::new(term.span, "this could be read in two ways")
                .help("add brackets to show whether `&` comes first or last"));
        }
        Ok(sum)
    }

    fn signed(&mut self) -> Parsed<Expression> {
        let start = self.span();
        if self.take("-") {
            let inner = self.nested(Self::signed)?;
            return Ok(self.finished(start, Form::Negative(Box::new(inner))));
        }
        let value = self.atom()?;
        if !self.take("as") {
            return Ok(value);
        }
        let player = self.atom()?;
        Ok(self.finished(start, Form::As(Box::new([value, player]))))
    }

    fn atom(&mut self) -> Parsed<Expression> {
        let start = self.span();
        let form = match self.peek() {
            Some(&Kind::Number(value)) => self.single(Form::Number(value)),
            Some(&Kind::Decimal(value)) => self.single(Form::Decimal(value)),
            Some(Kind::Text(word)) if word.chars().count() > MAX_NAME => {
                return Err(Fault::new(
                    start,
                    format!("expected a value, and this text is over the limit of {MAX_NAME} letters for one"),
                ));
            }
            Some(Kind::Text(word)) => self.single(Form::Word(word.to_lowercase())),
            _ if self.take("yes") => Form::Truth(true),
            _ if self.take("no") => match self.starts_value() {
                true => Form::Not(Box::new(self.nested(Self::sum)?)),
                false => Form::Truth(false),
            },
            _ if self.take("(") => {
                let inner = self.expression()?;
                self.close(start, ")")?;
                inner.form
            }
            _ if self.take("[") => {
                let members = if self.at("]") { Vec::new() } else { self.listed(Self::expression)? };
                self.close(start, "]")?;
                Form::List(members)
            }
            _ if self.at("if") => return Err(self.expected("a value").help("put `if … then … else …` in brackets")),
            _ => self.call()?,
        };
        Ok(self.finished(start, form))
    }

    fn single(&mut self, form: Form) -> Form {
        self.skip();
        form
    }

    fn starts_value(&self) -> bool {
        self.at("(") || matches!(self.peek(), Some(Kind::Name(name)) if !RESERVED.contains(&name.as_str()))
    }

    fn call(&mut self) -> Parsed<Form> {
        let (name, opening) = (self.name("a value")?, self.span());
        if !self.take("(") || self.take(")") {
            return Ok(Form::Name(name, Vec::new()));
        }
        let (mut values, mut bindings) = (self.listed(Self::expression)?, Vec::new());
        while values.len() == 1 && bindings.len() < MAX_CHOICES && (self.take("for each") || self.take("for")) {
            bindings.push(self.binding()?);
        }
        self.close(opening, ")")?;
        Ok(match values.pop_if(|_| !bindings.is_empty()) {
            Some(value) => Form::Gather(name, Box::new(value), bindings),
            None => Form::Name(name, values),
        })
    }

    fn close(&mut self, opening: Span, bracket: &str) -> Parsed<()> {
        match self.peek() {
            None => Err(Fault::new(opening, "this bracket is never closed")
                .help(format!("add `{bracket}`; lines that go on from this one are indented further"))),
            Some(_) if self.at("in") || self.at("where") => Err(self
                .expected(&format!("`{bracket}`"))
                .help("go through cells as in `any(… for cell in … where …)`")),
            Some(_) => self.expect(bracket),
        }
    }
}

/// Brackets around it would make its span start before its first part's.
fn is_bare_intersection(term: &Expression) -> bool {
    matches!(&term.form, Form::Chain(first, rest) if first.span.start == term.span.start && rest[0].0 == Operator::Intersection)
}
