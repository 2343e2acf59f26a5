//! The steps that change the position: pieces, marks, numbers, counters and hands.

use super::Lowerer;
use super::control::Carry;
use super::names::Global;
use super::values::{Item, Items, Sort, Value};
use crate::build::{Bounds, FAULTY_NUMBER, NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::limits::MAX_COUNT;
use crate::program::{Arithmetic, CellsOp, Domain, NumberOp, Register};
use crate::rules::Field;
use crate::syntax::tree::{Change, Expression, Form, Name};

/// Something that holds a number.
enum Amount {
    /// Counters or hands, each with the truth of whether it is meant, and the most that one may hold if it is bounded.
    Fields(Vec<(Field, Register)>, Option<i64>),
    /// One of the numbers on cells.
    OnCells(usize, Register),
}

impl<'a> Lowerer<'a> {
    /// The sets that follow a piece when it moves.
    fn piece_sets(&self) -> Vec<Field> {
        let equipment = &self.equipment;
        let kinds = equipment.pieces.iter().map(|piece| piece.cells).filter(|&cells| cells != equipment.occupied);
        let marks = equipment.marks.iter().filter(|mark| mark.on_pieces).map(|mark| mark.cells);
        let bits = equipment.numbers.iter().filter(|number| number.on_pieces).flat_map(|number| number.bits.clone());
        let owners = equipment.players.iter().map(|player| player.cells);
        [equipment.occupied].into_iter().chain(owners).chain(kinds).chain(marks).chain(bits).collect()
    }

    /// Every set of cells that makes up the position.
    pub(super) fn all_sets(&self) -> Vec<Field> {
        let marks = self.equipment.marks.iter().filter(|mark| !mark.on_pieces).map(|mark| mark.cells);
        let numbers = self.equipment.numbers.iter().filter(|number| !number.on_pieces);
        self.piece_sets().into_iter().chain(marks).chain(numbers.flat_map(|number| number.bits.clone())).collect()
    }

    /// Takes `cleared` out of a set, and then puts `added` in.
    fn rewrite(&mut self, field: Field, cleared: Register, added: Register) {
        self.course.has_changed = true;
        let kept = if cleared == added { self.read(field) } else { self.build.difference(self.read(field), cleared) };
        self.world[field.index] = self.build.union(kept, added);
    }

    pub(super) fn put(
        &mut self,
        what: &'a Expression,
        cells: &'a Expression,
        player: Option<&'a Expression>,
        span: Span,
    ) {
        let (value, cells) = (self.value(what), self.cells(cells));
        if let Value::Items(marks @ Items { sort: Sort::Mark, .. }) = &value {
            if let Some(player) = player {
                self.report(Fault::new(player.span, "a mark belongs to nobody").help("declare a mark for each player"));
            }
            for (mark, truth) in marks.indices() {
                let mut added = self.build.only_if(truth, cells);
                if self.equipment.marks[mark].on_pieces {
                    added = self.build.intersection(added, self.read(self.equipment.occupied));
                }
                self.rewrite(self.equipment.marks[mark].cells, NO_CELLS, added);
            }
            return;
        }
        let Some(pieces) = self.expect_items(value, Sort::Piece, what.span) else { return };
        let pieces = self.only_one(pieces, what.span);
        let owned = pieces.indices().filter(|&(piece, _)| !self.equipment.pieces[piece].neutral).collect::<Vec<_>>();
        let is_owned = owned.into_iter().fold(NO, |any, (_, truth)| self.build.or(any, truth));
        let owner = match player {
            Some(player) => self.one(player, Sort::Player),
            None if is_owned == NO => None,
            None => self.seat(span).map(|seat| Items::just(Sort::Player, seat)),
        };
        let is_piece = self.any_of(&pieces);
        let cells = self.build.only_if(is_piece, cells);
        let mut added = vec![(self.equipment.occupied, YES)];
        added.extend(pieces.indices().map(|(piece, truth)| (self.equipment.pieces[piece].cells, truth)));
        for (seat, truth) in owner.iter().flat_map(Items::indices) {
            let truth = if player.is_some() { truth } else { is_owned };
            added.push((self.equipment.players[seat].cells, truth));
        }
        for field in self.piece_sets() {
            let truth = added.iter().find(|&&(known, _)| known == field).map_or(NO, |&(_, truth)| truth);
            let added = self.build.only_if(truth, cells);
            self.rewrite(field, cells, added);
        }
    }

    pub(super) fn remove(&mut self, what: &'a Expression, from: Option<&'a Expression>) {
        let (value, within) = (self.value(what), from.map(|from| self.cells(from)));
        if let Value::Items(marks @ Items { sort: Sort::Mark, .. }) = &value {
            for (mark, truth) in marks.indices() {
                let field = self.equipment.marks[mark].cells;
                let cleared = self.build.only_if(truth, within.unwrap_or(self.read(field)));
                self.rewrite(field, cleared, NO_CELLS);
            }
            return;
        }
        if let (Value::Cells(_), Some(from)) = (&value, from)
            && let Form::Name(name, _) = &from.form
            && let Some(Global::Fixed(Value::Items(Items { sort: Sort::Mark, .. }))) = self.global(name, false)
        {
            let help = format!("to take the mark off, write `remove {} from …`; to take pieces, use `&`", name.written);
            self.report(Fault::new(what.span.to(from.span), "this could be read in two ways").help(help));
        }
        let cells = self.expect_cells(&value, what.span);
        let cells = within.map_or(cells, |within| self.build.intersection(cells, within));
        self.piece_sets().into_iter().for_each(|field| self.rewrite(field, cells, NO_CELLS));
    }

    /// The first piece goes to the first target, and takes the place of whatever is there.
    pub(super) fn shift_to(&mut self, from: &'a Expression, target: &'a Expression) {
        let (line, from, target) = (self.lines.number(from.span), self.cells(from), self.cells(target));
        let pieces = self.build.intersection(from, self.read(self.equipment.occupied));
        for cells in [pieces, target] {
            let (count, field) = (self.build.number_op(NumberOp::Count(cells)), self.equipment.progress.crowded_shift);
            let (is_crowded, line) =
                (self.build.arithmetic(Arithmetic::Less, YES, count), self.build.fixed(line as i64));
            self.world[field.index] = self.build.select(is_crowded, line, self.read(field));
        }
        let [from, target] = [pieces, target].map(|cells| self.build.cells_op(CellsOp::First(cells)));
        let has_piece = self.build.any(from);
        let target = self.build.only_if(has_piece, target);
        let cleared = self.build.union(from, target);
        for field in self.piece_sets() {
            let is_in_set = self.build.meets(from, self.read(field));
            let added = self.build.only_if(is_in_set, target);
            self.rewrite(field, cleared, added);
        }
    }

    pub(super) fn shift_by(&mut self, cells: &'a Expression, direction: &'a Expression) {
        let (cells, span) = (self.cells(cells), direction.span);
        let Some(way) = self.one(direction, Sort::Direction) else { return };
        let (pieces, has_way) = (self.build.intersection(cells, self.read(self.equipment.occupied)), self.any_of(&way));
        let pieces = self.build.only_if(has_way, pieces);
        let targets = self.step(pieces, &way, YES, span);
        let cleared = self.build.union(pieces, targets);
        for field in self.piece_sets() {
            let moving = self.build.intersection(pieces, self.read(field));
            let added = self.step(moving, &way, YES, span);
            self.rewrite(field, cleared, added);
        }
    }

    pub(super) fn give(&mut self, cells: &'a Expression, player: &'a Expression) {
        let cells = self.cells(cells);
        let Some(owner) = self.one(player, Sort::Player) else { return };
        let pieces = self.build.intersection(cells, self.read(self.equipment.occupied));
        for seat in 0..self.equipment.players.len() {
            let added = self.build.only_if(owner.has(Item::Index(seat)), pieces);
            self.rewrite(self.equipment.players[seat].cells, pieces, added);
        }
    }

    pub(super) fn read_amount(&mut self, name: &'a Name, given: &'a [Expression], span: Span) -> Value {
        Value::Number(match self.amount(name, given, span) {
            Some(Amount::OnCells(number, cells)) => self.total(number, cells),
            Some(Amount::Fields(fields, _)) => fields.into_iter().fold(NO, |total, (field, truth)| {
                let value = self.build.select(truth, self.read(field), NO);
                self.build.arithmetic(Arithmetic::Add, total, value)
            }),
            None => FAULTY_NUMBER,
        })
    }

    pub(super) fn change(&mut self, how: Change, target: &'a Expression, amount: &'a Expression) {
        let amount = self.number(amount);
        let changed = |this: &mut Self, old| match how {
            Change::Set => amount,
            Change::Add => this.build.arithmetic(Arithmetic::Add, old, amount),
            Change::Subtract => this.build.arithmetic(Arithmetic::Subtract, old, amount),
        };
        let Form::Name(name, given) = &target.form else { return self.report(unchangeable(target.span)) };
        match self.amount(name, given, target.span) {
            Some(Amount::Fields(fields, most)) => {
                for (field, truth) in fields {
                    let new = changed(self, self.read(field));
                    let new = most.map_or(new, |most| self.build.clamped(new, most));
                    self.world[field.index] = self.build.select(truth, new, self.read(field));
                    self.course.has_changed = true;
                }
            }
            Some(Amount::OnCells(number, cells)) if how == Change::Set || self.build.most(cells) <= 1 => {
                let old = self.total(number, cells);
                let new = changed(self, old);
                self.write_number(number, cells, new);
            }
            Some(Amount::OnCells(number, cells)) => {
                let bits = &self.equipment.numbers[number].bits;
                let carry = Carry { places: bits[0].index..bits[0].index + bits.len(), proceed: None };
                self.repeat(Domain::Cells(cells), target.span, &carry, &mut |this, cell, _| {
                    let cell = this.expect_cells(&cell, target.span);
                    let old = this.total(number, cell);
                    let new = changed(this, old);
                    this.write_number(number, cell, new);
                });
            }
            None => {}
        }
    }

    fn total(&mut self, number: usize, cells: Register) -> Register {
        let number = &self.equipment.numbers[number];
        let (most, bits) = (number.most, number.bits.iter().map(|&bit| self.read(bit)).collect());
        let total = self.build.number_op(NumberOp::Total(cells, bits));
        self.build.narrow(total, Bounds::Number(0, most * i64::from(self.build.most(cells))));
        total
    }

    fn write_number(&mut self, number: usize, mut cells: Register, value: Register) {
        let number = &self.equipment.numbers[number];
        let (bits, most) = (number.bits.clone(), number.most);
        if number.on_pieces {
            cells = self.build.intersection(cells, self.read(self.equipment.occupied));
        }
        let value = self.build.clamped(value, most);
        for (place, field) in bits.into_iter().enumerate() {
            let bit = self.build.with_fixed(Arithmetic::And, value, 1 << place);
            let is_clear = self.build.not(bit);
            let added = self.build.select(is_clear, NO_CELLS, cells);
            self.rewrite(field, cells, added);
        }
    }

    fn amount(&mut self, name: &'a Name, given: &'a [Expression], span: Span) -> Option<Amount> {
        let is_hidden = given.is_empty() && self.local(name).is_some();
        match (self.global(name, !given.is_empty()).filter(|_| !is_hidden), given) {
            (Some(Global::Number(number)), [cells]) => return Some(Amount::OnCells(number, self.cells(cells))),
            (Some(Global::Number(_)), _) => _ = self.wrong_count(&name.written, "cells", span),
            (Some(Global::Counter(counter)), _) => match (&*self.equipment.counters[counter].values.clone(), given) {
                (&[shared], []) => return Some(Amount::Fields(vec![(shared, YES)], None)),
                ([_], _) => _ = self.wrong_count(&name.written, "", span),
                (fields, [] | [_]) => {
                    let seats = self.players_or_me(given.first(), span)?;
                    return Some(Amount::Fields(
                        seats.indices().map(|(seat, truth)| (fields[seat], truth)).collect(),
                        None,
                    ));
                }
                _ => _ = self.wrong_count(&name.written, "player", span),
            },
            (None, [piece] | [piece, _]) if name.key == "hand" => return self.hands(piece, given.get(1), span),
            (None, _) if !is_hidden => {
                if !self.named(name, given, span).is_faulty() {
                    self.report(unchangeable(span));
                }
            }
            _ => self.report(unchangeable(span)),
        }
        None
    }

    fn hands(&mut self, piece: &'a Expression, player: Option<&'a Expression>, span: Span) -> Option<Amount> {
        let value = self.value(piece);
        let (pieces, seats) = (self.expect_items(value, Sort::Piece, piece.span)?, self.players_or_me(player, span)?);
        let mut fields = Vec::new();
        for ((index, is_piece), (seat, is_seat)) in
            pieces.indices().flat_map(|piece| seats.indices().map(move |seat| (piece, seat)))
        {
            match self.equipment.pieces[index].hands.get(seat) {
                Some(&field) => fields.push((field, self.build.and(is_piece, is_seat))),
                None if is_piece == YES => {
                    let help = format!("declare it as `piece {} with 0 in hand`", self.equipment.pieces[index].name);
                    self.report(Fault::new(piece.span, "this kind of piece is never in hand").help(help));
                }
                None => {}
            }
        }
        Some(Amount::Fields(fields, Some(MAX_COUNT)))
    }

    fn players_or_me(&mut self, players: Option<&'a Expression>, span: Span) -> Option<Items> {
        let Some(players) = players else { return self.seat(span).map(|seat| Items::just(Sort::Player, seat)) };
        let value = self.value(players);
        self.expect_items(value, Sort::Player, players.span)
    }
}

fn unchangeable(span: Span) -> Fault {
    Fault::new(span, "only a counter, a number on cells or a hand can be changed so")
        .help("declare it with `counter`; to remember cells, declare a `mark` and `put` it on them")
}
