//! The names that cannot be written in the language itself. The rest are in the prelude.

use super::operators::Operand;
use super::values::{Item, Items, Sort, THOUSAND, Value};
use super::{Lowerer, Place};
use crate::build::{NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::program::{Arithmetic, CellsOp, Instruction, NumberOp, Register};
use crate::rules::Field;
use crate::syntax::tree::{Expression, Form, Name};

/// Each with what it takes in brackets. One that ends in `?` may be left out.
pub(crate) const BUILTINS: [(&str, &str); 51] = [
    // Numbers, which need no board.
    ("min", "one, other"),
    ("max", "one, other"),
    ("whole", "number"),
    ("item", "list, number"),
    // The board.
    ("board", ""),
    ("columns", ""),
    ("rows", ""),
    ("hexagonal", ""),
    ("around", ""),
    ("up", ""),
    ("up_right", ""),
    ("right", ""),
    ("down_right", ""),
    ("down", ""),
    ("down_left", ""),
    ("left", ""),
    ("up_left", ""),
    ("direction", "right, down"),
    ("turned", "directions, times?"),
    ("combined", "directions, directions"),
    ("block", "column, row, other_column, other_row"),
    ("column_of", "cell"),
    ("row_of", "cell"),
    ("step", "cells, directions, times?"),
    ("flood", "cells, within, directions, over?"),
    ("count", "cells"),
    ("first", "cells"),
    // The position.
    ("me", ""),
    ("next", ""),
    ("others", ""),
    ("everybody", ""),
    ("nobody", ""),
    ("seat", ""),
    ("forward", ""),
    ("occupied", ""),
    ("mine", ""),
    ("theirs", ""),
    ("neutral", ""),
    ("owner", "cell"),
    ("kind", "cell"),
    ("hand", "piece, player?"),
    ("last", ""),
    ("turn", ""),
    ("move_in_turn", ""),
    ("repetitions", ""),
    ("board_repetitions", ""),
    ("score", ""),
    ("stuck", ""),
    ("can", "move"),
    ("did", "move"),
    ("random", "things"),
];
const FIRST_ON_BOARD: usize = 4;
const FIRST_IN_PLAY: usize = 27;

impl<'a> Lowerer<'a> {
    /// `None` if there is no such name.
    pub(super) fn builtin(&mut self, name: &'a Name, given: &'a [Expression], span: Span) -> Option<Value> {
        let index = BUILTINS.iter().position(|(key, _)| *key == name.key)?;
        let (key, parameters) = BUILTINS[index];
        let most = parameters.split_whitespace().count();
        if !(most - parameters.matches('?').count()..=most).contains(&given.len()) {
            return Some(self.wrong_count(key, &parameters.replace('?', ""), span));
        }
        if index >= FIRST_ON_BOARD && self.place == Place::Board {
            return Some(self.fail(Fault::new(span, "the board's size and shape can depend only on options")));
        } else if index >= FIRST_IN_PLAY && self.place == Place::Equipment {
            return Some(self.fail(Fault::new(span, "this is not known until the game is under way")));
        }
        Some(match key {
            "can" | "did" => self.about_move(key, &given[0]),
            "hand" => self.read_amount(name, given, span),
            _ => {
                let given: Vec<_> = given.iter().map(|value| (self.value(value), value.span)).collect();
                match index {
                    _ if given.iter().any(|(value, _)| value.is_faulty()) => None,
                    ..FIRST_ON_BOARD => Some(self.numeric(key, given)),
                    FIRST_ON_BOARD..FIRST_IN_PLAY => self.geometric(key, &given, span),
                    _ => self.in_play(key, &given, span),
                }
                .unwrap_or(Value::Faulty)
            }
        })
    }

    fn numeric(&mut self, key: &str, given: Vec<Operand>) -> Value {
        let (first, last) = (given[0].clone(), given[given.len() - 1].clone());
        match key {
            "min" => self.on_numbers(Arithmetic::Min, first, last),
            "max" => self.on_numbers(Arithmetic::Max, first, last),
            "whole" => {
                let thousandths = self.expect_decimal(&first.0, first.1);
                Value::Number(self.build.with_fixed(Arithmetic::Divide, thousandths, THOUSAND))
            }
            _ => self.item(first, &last),
        }
    }

    /// Counted from 1. Outside the list it gives nothing, or 0.
    fn item(&mut self, (list, span): Operand, number: &Operand) -> Value {
        let number = self.expect_number(&number.0, number.1);
        match list {
            Value::Items(items) if items.is_list => {
                let mut passed = NO;
                let mut member = |(item, truth)| {
                    passed = self.build.arithmetic(Arithmetic::Add, passed, truth);
                    let is_reached = self.build.arithmetic(Arithmetic::Equal, passed, number);
                    (item, self.build.and(truth, is_reached))
                };
                Items::one_of(items.sort, items.possible().map(&mut member)).into()
            }
            Value::List(members) => {
                let nothing =
                    if members.iter().all(Value::has_cells) { Value::Cells(NO_CELLS) } else { Value::Number(NO) };
                (1..).zip(members).fold(nothing, |other, (place, member)| {
                    let is_here = self.build.with_fixed(Arithmetic::Equal, number, place);
                    self.either(is_here, member, other, span)
                })
            }
            _ => {
                self.mismatch("a list in square brackets", &list, span);
                Value::Faulty
            }
        }
    }

    fn in_play(&mut self, key: &str, given: &[Operand], span: Span) -> Option<Value> {
        let (progress, seats) = (self.equipment.progress, 0..self.equipment.players.len());
        Some(match key {
            "me" => Items::just(Sort::Player, self.seat(span)?).into(),
            "seat" => Value::Number(self.seat(span).map(|seat| self.build.fixed(seat as i64 + 1))?),
            "nobody" => Items::one_of(Sort::Player, []).into(),
            "everybody" => self.still_in(seats).into(),
            "others" | "next" => {
                let me = self.seat(span)?;
                let others = self.still_in((me + 1..seats.end).chain(0..me));
                if key == "next" { self.first_of(others) } else { others }.into()
            }
            "forward" => {
                self.goes_forward = true;
                Items::directions(self.seat(span).map(|seat| self.equipment.players[seat].facing.clone())?).into()
            }
            "occupied" => Value::Cells(self.read(self.equipment.occupied)),
            "mine" | "theirs" => {
                let me = self.seat(span)?;
                Value::Cells(self.owned_by(seats.filter(|&seat| (seat == me) == (key == "mine"))))
            }
            "neutral" => {
                let owned = self.owned_by(seats);
                Value::Cells(self.build.difference(self.read(self.equipment.occupied), owned))
            }
            "owner" | "kind" => self.what_is_on(if key == "owner" { Sort::Player } else { Sort::Piece }, &given[0]),
            "last" => Value::Cells(self.read(progress.last_cell)),
            "turn" => Value::Number(self.read(progress.turn)),
            "move_in_turn" => Value::Number(self.read(progress.move_in_turn)),
            "repetitions" | "board_repetitions" => Value::Number(self.repetitions(key == "repetitions")),
            "score" => Value::Number(self.score(span)?),
            "stuck" => match self.stuck {
                Some(stuck) => Value::Truth(stuck),
                None => self.fail(
                    Fault::new(span, "`stuck` cannot stand here")
                        .help("it belongs in the `if` of an ending or of a `move` line; elsewhere ask `not can(…)`"),
                ),
            },
            _ => self.random(given[0].clone())?,
        })
    }

    pub(super) fn read(&self, field: Field) -> Register {
        self.world[field.index]
    }

    fn owned_by(&mut self, seats: impl Iterator<Item = usize>) -> Register {
        seats.fold(NO_CELLS, |all, seat| self.build.union(all, self.read(self.equipment.players[seat].cells)))
    }

    /// With two players, a loss ends the game.
    fn still_in(&mut self, seats: impl Iterator<Item = usize>) -> Items {
        let out = if self.equipment.players.len() > 2 { self.read(self.equipment.progress.out) } else { NO };
        let member = |seat: usize| {
            let bit = self.build.with_fixed(Arithmetic::And, out, 1 << seat);
            (Item::Index(seat), self.build.not(bit))
        };
        Items::list(Sort::Player, seats.map(member))
    }

    fn what_is_on(&mut self, sort: Sort, (cells, span): &Operand) -> Value {
        let cells = self.expect_cells(cells, *span);
        let cell = self.build.cells_op(CellsOp::First(cells));
        let fields: Vec<_> = match sort {
            Sort::Player => self.equipment.players.iter().map(|player| player.cells).collect(),
            _ => self.equipment.pieces.iter().map(|piece| piece.cells).collect(),
        };
        let member = |(index, field)| (Item::Index(index), self.build.meets(cell, self.read(field)));
        Items::one_of(sort, fields.into_iter().enumerate().map(member)).into()
    }

    fn about_move(&mut self, key: &str, given: &'a Expression) -> Value {
        let Form::Name(name, _) = &given.form else {
            return self.fail(Fault::new(given.span, "expected the name of a move"));
        };
        let Some(kind) = self.move_called(name) else { return Value::Faulty };
        Value::Truth(match key {
            "did" => {
                self.build.with_fixed(Arithmetic::Equal, self.read(self.equipment.progress.last_kind), kind as i64 + 1)
            }
            _ if self.seat(given.span).is_none() => return Value::Faulty,
            _ => self.can(kind, given.span),
        })
    }

    /// The hash of what is on the board and in hand, with the seat that left it so in its lowest bits.
    pub(super) fn hash(&mut self, world: &[Register], left_by: Register) -> Register {
        let (sets, hands) = (self.all_sets(), self.equipment.pieces.iter().flat_map(|piece| &piece.hands));
        let hands: Box<[_]> = hands.map(|hand| world[hand.index]).collect();
        self.build.size += sets.len() + hands.len();
        let hash = self.build.number_op(NumberOp::Hash(sets.iter().map(|set| world[set.index]).collect(), hands));
        self.build.or(hash, left_by)
    }

    /// A position is remembered once a move has been made from it, so within a move that one is counted apart.
    fn repetitions(&mut self, minds_player: bool) -> Register {
        self.counts_repetitions |= !self.is_dead;
        let bits = self.build.fixed(if minds_player { !0 } else { !7 });
        let at_start: Vec<_> = self.fields.iter().map(|&(register, _)| register).collect();
        let last_mover = self.equipment.progress.last_mover;
        let has_moved = self.course.has_changed && matches!(self.place, Place::Move | Place::AfterMove);
        let left_by = self.me.filter(|_| has_moved).map_or(self.read(last_mover), |me| self.build.fixed(me as i64));
        let hash = self.hash(&self.world.clone(), left_by);
        let earlier = self.build.number_op(NumberOp::Remembered(hash, bits));
        let mut own = YES;
        if has_moved {
            let start = self.hash(&at_start, at_start[last_mover.index]);
            let [now, start] = [hash, start].map(|hash| self.build.and(hash, bits));
            let is_unchanged = self.build.arithmetic(Arithmetic::Equal, now, start);
            own = self.build.arithmetic(Arithmetic::Add, own, is_unchanged);
        }
        self.build.arithmetic(Arithmetic::Add, earlier, own)
    }

    fn random(&mut self, (things, span): Operand) -> Option<Value> {
        if self.place == Place::Judgement {
            let help = "roll in a move or `before every turn`, and keep the result in a counter";
            self.report(Fault::new(span, "an ending or a score cannot be random").help(help));
            return None;
        }
        self.course.has_drawn = true;
        self.pick(things, span, |drawn, from, _| Instruction::Draw(drawn, from))
    }
}
