//! The kinds of value that an expression can have, and when one can stand for another.

use quadrille_core::game::Seat;

use super::Lowerer;
use crate::build::{FAULTY_CELLS, FAULTY_NUMBER, NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::layout::Direction;
use crate::limits::MAX_LIST;
use crate::program::{Arithmetic, Register};
use crate::syntax::tree::Expression;

/// A decimal is kept as a whole number of these parts of one.
pub(super) const THOUSAND: i64 = 1000;

#[derive(Debug, Clone)]
pub(super) enum Value {
    Cells(Register),
    Number(Register),
    Decimal(Register),
    Truth(Register),
    Range(Register, Register),
    Items(Items),
    /// Of numbers, or of sets of cells.
    List(Vec<Self>),
    /// Its fault has been reported.
    Faulty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Direction,
    Player,
    Piece,
    Mark,
    Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Direction(Direction),
    /// A seat, or an index among the pieces, marks or words.
    Index(usize),
}

/// Some of a few things that are known beforehand, each with the truth of whether it is among them.
#[derive(Debug, Clone)]
pub(super) struct Items {
    pub(super) sort: Sort,
    /// No item is there twice.
    pub(super) members: Vec<(Item, Register)>,
    /// At most one of the truths holds.
    pub(super) is_single: bool,
    /// Going through it gives its items. One player, piece or mark gives the cells that it is on.
    pub(super) is_list: bool,
}

impl Sort {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Direction => "a direction",
            Self::Player => "a player",
            Self::Piece => "a kind of piece",
            Self::Mark => "a mark",
            Self::Word => "a word",
        }
    }

    fn has_cells(self) -> bool {
        !matches!(self, Self::Direction | Self::Word)
    }
}

impl Items {
    /// At most one of these.
    pub(super) fn one_of(sort: Sort, members: impl IntoIterator<Item = (Item, Register)>) -> Self {
        Self { sort, members: members.into_iter().collect(), is_single: true, is_list: !sort.has_cells() }
    }

    pub(super) fn just(sort: Sort, index: usize) -> Self {
        Self::one_of(sort, [(Item::Index(index), YES)])
    }

    pub(super) fn list(sort: Sort, members: impl IntoIterator<Item = (Item, Register)>) -> Self {
        let members: Vec<_> = members.into_iter().collect();
        Self { sort, is_single: members.len() <= 1, members, is_list: true }
    }

    pub(super) fn directions(ways: impl IntoIterator<Item = Direction>) -> Self {
        Self::list(Sort::Direction, ways.into_iter().map(|way| (Item::Direction(way), YES)))
    }

    pub(super) fn has(&self, item: Item) -> Register {
        self.members.iter().find(|&&(known, _)| known == item).map_or(NO, |&(_, truth)| truth)
    }

    pub(super) fn possible(&self) -> impl Iterator<Item = (Item, Register)> {
        self.members.iter().copied().filter(|&(_, truth)| truth != NO)
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = (usize, Register)> {
        self.possible()
            .filter_map(|(item, truth)| if let Item::Index(index) = item { Some((index, truth)) } else { None })
    }

    pub(super) fn ways(&self) -> impl Iterator<Item = (Direction, Register)> {
        self.possible()
            .filter_map(|(item, truth)| if let Item::Direction(way) = item { Some((way, truth)) } else { None })
    }
}

impl From<Items> for Value {
    fn from(items: Items) -> Self {
        Self::Items(items)
    }
}

impl Value {
    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Cells(_) | Self::Faulty => "a set of cells",
            Self::Number(_) => "a number",
            Self::Decimal(_) => "a number with a point",
            Self::Truth(_) => "yes or no",
            Self::Range(..) => "a range of numbers",
            Self::Items(items) => items.sort.noun(),
            Self::List(_) => "a list",
        }
    }

    pub(super) fn is_faulty(&self) -> bool {
        match *self {
            Self::Faulty => true,
            Self::Cells(register) | Self::Number(register) | Self::Decimal(register) | Self::Truth(register) => {
                register <= FAULTY_NUMBER
            }
            Self::Range(low, high) => low.min(high) <= FAULTY_NUMBER,
            Self::Items(_) | Self::List(_) => false,
        }
    }

    pub(super) fn has_cells(&self) -> bool {
        match self {
            Self::Cells(_) => true,
            Self::Items(items) => items.sort.has_cells(),
            Self::List(members) => members.iter().all(Self::has_cells),
            _ => false,
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn mismatch(&mut self, wanted: &str, value: &Value, span: Span) {
        if value.is_faulty() {
            return;
        }
        let fault = Fault::new(span, format!("expected {wanted}, but {} is {}", self.quote(span), value.noun()));
        self.report(match (wanted, value) {
            ("a number", Value::Decimal(_)) => fault.help("`whole(…)` rounds it down"),
            ("a number", Value::Truth(_)) => fault.help("write `(if … then 1 else 0)`"),
            ("a number", _) if value.has_cells() => fault.help("`count(…)` says how many cells there are"),
            ("a player", Value::Cells(_)) => fault.help("`me` and `opponent` are players, and so is `owner(cell)`"),
            ("a kind of piece", Value::Cells(_)) => fault.help("`kind(cell)` is the kind of piece on a cell"),
            ("cells", Value::Truth(_)) if self.quote(span).split(' ').any(|word| ["and", "or"].contains(&word)) => {
                fault.help("join cells with `|`, as in `a1 | b1`")
            }
            ("a condition", Value::Number(_)) => fault.help("compare it, as in `… > 0`"),
            ("cells", Value::Items(items)) if items.sort == Sort::Direction => {
                fault.help("`step(cells, direction)` gives the cells that way")
            }
            _ => fault,
        });
    }

    pub(super) fn expect_cells(&mut self, value: &Value, span: Span) -> Register {
        match value {
            Value::Cells(cells) => *cells,
            Value::Items(items) if items.sort.has_cells() => items.indices().fold(NO_CELLS, |all, (index, truth)| {
                let field = match items.sort {
                    Sort::Player => self.equipment.players[index].cells,
                    Sort::Piece => self.equipment.pieces[index].cells,
                    _ => self.equipment.marks[index].cells,
                };
                let cells = self.build.only_if(truth, self.world[field.index]);
                self.build.union(all, cells)
            }),
            Value::List(members) if value.has_cells() => members.iter().fold(NO_CELLS, |all, member| {
                let cells = self.expect_cells(member, span);
                self.build.union(all, cells)
            }),
            _ => {
                self.mismatch("cells", value, span);
                FAULTY_CELLS
            }
        }
    }

    pub(super) fn expect_number(&mut self, value: &Value, span: Span) -> Register {
        if let Value::Number(number) = *value {
            return number;
        }
        self.mismatch("a number", value, span);
        FAULTY_NUMBER
    }

    pub(super) fn expect_decimal(&mut self, value: &Value, span: Span) -> Register {
        if let Value::Decimal(thousandths) = *value {
            return thousandths;
        }
        let whole = self.expect_number(value, span);
        self.build.with_fixed(Arithmetic::Multiply, whole, THOUSAND)
    }

    /// A set holds if it has any member.
    pub(super) fn expect_truth(&mut self, value: &Value, span: Span) -> Register {
        match value {
            Value::Truth(truth) => *truth,
            Value::Items(items) if items.is_list && matches!(items.sort, Sort::Direction | Sort::Player) => {
                self.any_of(items)
            }
            _ if value.has_cells() => {
                let cells = self.expect_cells(value, span);
                self.build.any(cells)
            }
            _ => {
                self.mismatch("a condition", value, span);
                FAULTY_NUMBER
            }
        }
    }

    pub(super) fn any_of(&mut self, items: &Items) -> Register {
        items.possible().fold(NO, |any, (_, truth)| self.build.or(any, truth))
    }

    pub(super) fn expect_items(&mut self, value: Value, sort: Sort, span: Span) -> Option<Items> {
        match value {
            Value::Items(items) if items.sort == sort => Some(items),
            Value::List(members) if members.is_empty() => Some(Items::list(sort, [])),
            _ => {
                self.mismatch(sort.noun(), &value, span);
                None
            }
        }
    }

    pub(super) fn cells(&mut self, expression: &'a Expression) -> Register {
        let value = self.value(expression);
        self.expect_cells(&value, expression.span)
    }

    pub(super) fn number(&mut self, expression: &'a Expression) -> Register {
        let value = self.value(expression);
        self.expect_number(&value, expression.span)
    }

    pub(super) fn truth(&mut self, expression: &'a Expression) -> Register {
        let value = self.value(expression);
        self.expect_truth(&value, expression.span)
    }

    /// Yes, where no condition is written.
    pub(super) fn optional_truth(&mut self, condition: Option<&'a Expression>) -> Register {
        condition.map_or(YES, |condition| self.truth(condition))
    }

    pub(super) fn one(&mut self, expression: &'a Expression, sort: Sort) -> Option<Items> {
        let value = self.value(expression);
        let items = self.expect_items(value, sort, expression.span)?;
        Some(self.only_one(items, expression.span))
    }

    /// Where several turn up in play, the first is taken.
    pub(super) fn only_one(&mut self, items: Items, span: Span) -> Items {
        if !items.is_single && items.members.iter().filter(|&&(_, truth)| truth == YES).count() > 1 {
            let message = format!("expected {}, but {} is several", items.sort.noun(), self.quote(span));
            self.report_if_live(Fault::new(span, message).help("let the player `choose` one"));
        }
        self.first_of(items)
    }

    pub(super) fn first_of(&mut self, mut items: Items) -> Items {
        let mut none_yet = YES;
        for (_, truth) in items.members.iter_mut().filter(|_| !items.is_single) {
            let lacks = self.build.not(*truth);
            (*truth, none_yet) = (self.build.and(*truth, none_yet), self.build.and(none_yet, lacks));
        }
        Items::one_of(items.sort, items.members)
    }

    /// A number that the options alone decide.
    pub(super) fn fixed_number(&mut self, number: Register, span: Span) -> Option<i64> {
        let value = self.build.value(number);
        if value.is_none() && number != FAULTY_NUMBER {
            self.report_if_live(Fault::new(
                span,
                format!("{} changes in play, and here it must not", self.quote(span)),
            ));
        }
        value
    }

    pub(super) fn seat(&mut self, span: Span) -> Option<Seat> {
        if self.me.is_none() {
            self.report(Fault::new(span, "this needs a player, and here it is nobody's turn").help(
                "write `setup for each player`, or name the player, as in `put stone on a1 for White` or `home_row as White`",
            ));
        }
        self.me
    }

    /// Adds an item, or widens the truth of one that is there.
    pub(super) fn include(&mut self, members: &mut Vec<(Item, Register)>, (item, truth): (Item, Register), span: Span) {
        self.build.size += 1;
        if let Some((_, known)) = members.iter_mut().find(|(known, _)| *known == item) {
            *known = self.build.or(*known, truth);
        } else if members.len() < MAX_LIST {
            members.push((item, truth));
        } else {
            self.report(Fault::new(span, format!("this is over the limit of {MAX_LIST} members in a list")));
        }
    }

    pub(super) fn word(&mut self, word: &str) -> usize {
        self.build.size += self.words.len() / 16;
        self.words.iter().position(|known| known == word).unwrap_or_else(|| {
            self.words.push(word.to_owned());
            self.words.len() - 1
        })
    }
}
