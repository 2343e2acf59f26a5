//! The steps that choose, require, repeat, and say how the turn or the game goes on.

use super::control::Carry;
use super::names::is_cell_name;
use super::values::{Item, Items, Sort, Value};
use super::{Lowerer, Place};
use crate::build::{Bounds, NO, YES};
use crate::fault::{Fault, Span};
use crate::limits::{MAX_CHOICES, MAX_COUNT, MAX_OF_A_KIND};
use crate::operations::Inputs;
use crate::program::{Arithmetic, Domain, Instruction, Part, Register};
use crate::rules::{Reason, Rule};
use crate::syntax::is_in_name;
use crate::syntax::tree::{Binding, Ending, Expression, Name, Statement, Step, Text, Verdict};

impl<'a> Lowerer<'a> {
    /// The names that it gives last only until its end.
    pub(super) fn block(&mut self, steps: &'a [Statement]) {
        let outer = std::mem::replace(&mut self.scope.first_in_block, self.locals.len());
        steps.iter().for_each(|step| self.statement(step));
        self.locals.truncate(self.scope.first_in_block);
        self.scope.first_in_block = outer;
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) {
        self.deeper(statement.span, |this| this.statement_here(statement));
    }

    fn statement_here(&mut self, Statement { step, span }: &'a Statement) {
        let span = *span;
        match step {
            Step::Choose(binding, text) => self.choose(binding, text.as_ref(), span),
            Step::Require(condition, text) => {
                let holds = self.truth(condition);
                if holds != YES && !self.is_dead {
                    self.live_requirements.insert(condition.span);
                }
                let reason = self.reason(condition.span, text.as_ref(), None);
                self.require(holds, reason, span);
            }
            Step::Let(name, value) => {
                let value = self.value(value);
                self.check_is_new(name);
                self.locals.push((&name.key, value));
            }
            Step::If { branches, otherwise } => self.branch(branches, otherwise),
            Step::ForEach(binding, steps) => {
                self.for_each(binding, &self.carry_all(), &mut |this, _| this.block(steps))
            }
            Step::ForEachPlayer(steps) => {
                let was_in_loop = std::mem::replace(&mut self.course.is_in_loop, true);
                (0..self.equipment.players.len()).for_each(|seat| self.as_seat(seat, |this| this.block(steps)));
                self.course.is_in_loop = was_in_loop;
            }
            Step::Repeat { times, condition, steps } => self.repeat_steps(times, condition.as_ref(), steps),
            Step::Then(names) => self.go_on(names, span),
            Step::Again => self.go_on(&[], span),
            Step::HandOver(player) => {
                let field = self.equipment.progress.handed_to;
                for (seat, truth) in self.one(player, Sort::Player).iter().flat_map(Items::indices) {
                    let seat = self.build.fixed(seat as i64 + 1);
                    self.world[field.index] = self.build.select(truth, seat, self.read(field));
                }
            }
            Step::Finish(ending) => {
                if let Some(shown) = &ending.shown {
                    self.report(Fault::new(shown.span, "only an ending at the left margin can have `showing`"));
                }
                self.conclude(ending);
            }
            Step::Action(name, given) => self.action(name, given, span),
            Step::Put { what, cells, player } => self.put(what, cells, player.as_ref(), span),
            Step::Remove { what, from } => self.remove(what, from.as_ref()),
            Step::ShiftTo(from, target) => self.shift_to(from, target),
            Step::ShiftBy(cells, direction) => self.shift_by(cells, direction),
            Step::Give(cells, player) => self.give(cells, player),
            Step::Change { how, target, amount } => self.change(*how, target, amount),
        }
    }

    /// Whoever repeats a name from outside an `if` or a loop means to change it there, which would not happen.
    fn check_is_new(&mut self, name: &Name) {
        let outer = &self.locals[self.scope.first_local..self.scope.first_in_block];
        self.build.size += outer.len() / 16;
        if outer.iter().any(|(key, _)| *key == name.key) {
            let message = format!("`{}` has its value from the lines above, and `let` cannot change it", name.written);
            let help = "keep what changes in a `counter` or a `mark`, or write `let … = if … then … else …`";
            self.report(Fault::new(name.span, message).help(help));
        }
    }

    fn branch(&mut self, branches: &'a [(Expression, Vec<Statement>)], otherwise: &'a [Statement]) {
        let mut none_yet = YES;
        for (condition, steps) in branches {
            let holds = self.when(none_yet, |this| this.truth(condition)).unwrap_or(NO);
            let is_taken = self.build.select(none_yet, holds, NO);
            self.when(is_taken, |this| this.block(steps));
            none_yet = self.build.select(is_taken, NO, none_yet);
        }
        self.when(none_yet, |this| this.block(otherwise));
    }

    fn repeat_steps(&mut self, times: &'a Expression, condition: Option<&'a Expression>, steps: &'a [Statement]) {
        let (rounds, place) = (self.number(times), self.world.len());
        let was_in_loop = std::mem::replace(&mut self.course.is_in_loop, true);
        self.world.push(YES);
        let carry = Carry { places: 0..place + 1, proceed: Some(place) };
        self.repeat(Domain::Range(YES, rounds), times.span, &carry, &mut |this, _, _| {
            this.world[place] = this.optional_truth(condition);
            this.when(this.world[place], |this| this.block(steps));
        });
        self.world.pop();
        self.course.is_in_loop = was_in_loop;
    }

    fn choose(&mut self, Binding { name, source, filter }: &'a Binding, text: Option<&Text>, span: Span) {
        let things = self.value(source);
        self.course.choices += 1;
        if self.place != Place::Move {
            let help = "for a choice at another time, write a move with an `if`, such as `move deploy if turn <= 2`";
            self.report(Fault::new(span, "a player chooses only in a move").help(help));
        } else if self.course.is_in_loop {
            let help = "for a run of choices, write a `followup` that ends with `then` and its own name";
            self.report(Fault::new(span, "a choice cannot stand in a loop").help(help));
        } else if self.course.choices > MAX_CHOICES {
            let message = format!("this is over the limit of {MAX_CHOICES} choices in one move");
            self.report_if_live(Fault::new(span, message).help("split the move with a `followup`"));
        }
        self.check_order(span);
        let reason = self.reason(source.span, text, Some(name));
        let choose = |chosen, from, most| Instruction::Choose { guard: YES, from, chosen, most, reason };
        let value = self.pick(things, source.span, choose).unwrap_or(Value::Faulty);
        self.locals.push((&name.key, value));
        if let Some(filter) = filter {
            let passes = self.truth(filter);
            let reason = self.reason(filter.span, text, None);
            self.require(passes, reason, span);
        }
    }

    /// One of some things, by the instruction that `make` gives for a register, a domain and its greatest size.
    pub(super) fn pick(
        &mut self,
        things: Value,
        span: Span,
        make: impl FnOnce(Register, Domain, u32) -> Instruction,
    ) -> Option<Value> {
        let is_code = Bounds::Number(0, u16::MAX.into());
        let (from, bounds) = match &things {
            Value::Items(items) if items.is_list => {
                let members = items.possible().map(|(item, truth)| Some((self.part(items.sort, item, span)?, truth)));
                (Domain::Listed(members.collect::<Option<_>>()?), is_code)
            }
            Value::List(numbers) if !things.has_cells() => {
                let mut members: Vec<(Part, Register)> = Vec::new();
                for number in numbers {
                    let number = self.expect_number(number, span);
                    let part = self
                        .fixed_number(number, span)
                        .filter(|_| self.is_choosable(number, number, span))
                        .map(Part::number)?;
                    if members.contains(&(part, YES)) {
                        let help = "for uneven chances, write `item([1, 1, 2], random(1..3))`";
                        self.report_if_live(Fault::new(span, "this list has a number twice").help(help));
                    }
                    members.push((part, YES));
                }
                (Domain::Listed(members.into()), is_code)
            }
            &Value::Range(low, high) if !things.is_faulty() => {
                self.is_choosable(low, high, span).then_some(())?;
                (Domain::Range(low, high), Bounds::Number(0, self.build.range(high).1.max(1)))
            }
            _ if things.has_cells() => (Domain::Cells(self.expect_cells(&things, span)), Bounds::Cells(1)),
            _ => {
                self.mismatch("cells, a list, or a range such as 1..6", &things, span);
                return None;
            }
        };
        let (picked, most) = (self.build.fresh(bounds), self.build.most_in(&from) as u32);
        self.build.push(make(picked, from.clone(), most));
        Some(match (things, from) {
            (Value::Items(items), Domain::Listed(parts)) => {
                let member = |((item, _), &(part, _)): (_, &(Part, _))| {
                    (item, self.build.with_fixed(Arithmetic::Equal, picked, part.0.into()))
                };
                Items::one_of(items.sort, items.possible().zip(&parts).map(member)).into()
            }
            (_, Domain::Listed(parts)) => {
                let number = self.build.with_fixed(Arithmetic::Subtract, picked, Part::FIRST_NUMBER.into());
                let most = parts.iter().map(|(part, _)| part.0 - Part::FIRST_NUMBER).max();
                Value::Number(self.build.clamped(number, most.unwrap_or(0).into()))
            }
            (_, Domain::Range(..)) => Value::Number(picked),
            (_, Domain::Cells(_)) => Value::Cells(picked),
        })
    }

    fn is_choosable(&mut self, low: Register, high: Register, span: Span) -> bool {
        let fits = self.build.range(low).0 >= 0 && self.build.range(high).1 <= MAX_COUNT;
        if !fits {
            let message =
                format!("a number that is chosen or drawn must be from 0 to {MAX_COUNT}, and this might not be");
            self.report_if_live(Fault::new(span, message).help("bound it, as in `1..min(…, 100)`"));
        }
        fits
    }

    /// An item as it stands in a move.
    fn part(&mut self, sort: Sort, item: Item, span: Span) -> Option<Part> {
        let word = match (item, sort) {
            (Item::Direction(way), _) => self.build.layout().name_of(way),
            (Item::Index(seat), Sort::Player) => self.equipment.players[seat].name.to_lowercase(),
            (Item::Index(index), Sort::Piece) => self.equipment.pieces[index].name.to_lowercase(),
            (Item::Index(index), Sort::Mark) => self.equipment.marks[index].name.to_lowercase(),
            (Item::Index(index), _) => self.words[index].clone(),
        };
        let is_name = word.chars().all(is_in_name) && word.starts_with(|first: char| !first.is_ascii_digit());
        if !is_name || is_cell_name(&word) {
            let message = format!("\"{word}\" cannot be written in a move");
            self.report(
                Fault::new(span, message).help("use one word that starts with a letter, and is not like a cell's name"),
            );
            return None;
        }
        Some(self.word(&word)).filter(|&word| word < Part::MAX_WORDS).map(Part::word)
    }

    pub(super) fn require(&mut self, condition: Register, reason: usize, span: Span) {
        if !matches!(self.place, Place::Move) {
            let help = "a `require` at the left margin holds after every move";
            self.report(Fault::new(span, "only a move can be refused").help(help));
        }
        if condition != YES {
            self.check_order(span);
            self.build.push(Instruction::Require { condition, reason, is_late: self.course.has_changed });
        }
    }

    /// Whether a move is legal may not depend on dice that are thrown after it is chosen.
    fn check_order(&mut self, span: Span) {
        self.course.conditions += 1;
        if self.course.has_drawn {
            let help = "roll last, or roll `before every turn` and keep the result in a counter";
            self.report_if_live(Fault::new(span, "this comes after a `random` in the same move").help(help));
        }
    }

    pub(super) fn reason(&mut self, span: Span, text: Option<&Text>, choice: Option<&Name>) -> usize {
        if let Some(&known) = self.reason_at.get(&span) {
            return known;
        }
        let (text, choice) = (text.map(|text| self.text(text)), choice.map(|name| name.written.clone()));
        self.reasons.push(Reason { line: self.lines.number(span), text, rule: self.lines.words(span), choice });
        self.reason_at.insert(span, self.reasons.len() - 1);
        self.reasons.len() - 1
    }

    /// Lets the turn go on with these moves, or with no names, with any move that could start one.
    fn go_on(&mut self, names: &[Name], span: Span) {
        if !matches!(self.place, Place::Move | Place::AfterMove) {
            self.report(
                Fault::new(span, "a turn can go on only from a move").help("`hand over to me` gives a whole new turn"),
            );
        }
        let named = names.iter().filter_map(|name| self.move_called(name)).fold(0, |kinds, kind| kinds | 1 << kind);
        let (kinds, field) =
            (if names.is_empty() { self.opening_moves() } else { named }, self.equipment.progress.followups);
        self.world[field.index] = self.build.with_fixed(Arithmetic::Or, self.read(field), kinds as i64);
    }

    pub(super) fn conclude(&mut self, ending: &'a Ending) {
        let &Ending { verdict, rare, span, .. } = ending;
        let guard = self.optional_truth(ending.condition.as_ref());
        let index = self.endings.iter().position(|&(known, ..)| known == span).unwrap_or_else(|| {
            let (name, text) = (self.lines.words(span), ending.text.as_ref().map(|text| self.text(text)));
            self.endings.push((
                span,
                verdict,
                Rule { name, text, line: self.lines.number(span), rare, applies: false },
            ));
            self.endings.len() - 1
        });
        if index >= MAX_OF_A_KIND {
            self.endings.pop();
            return self.report(Fault::new(span, format!("this is over the limit of {MAX_OF_A_KIND} endings")));
        }
        if verdict == Verdict::End && self.file.score.is_none() && !self.is_incomplete {
            let help = "add a line such as `score count(mine)`, or write `win`, `lose` or `draw`";
            self.report(Fault::new(span, "`end` lets the highest score win, but there is no score").help(help));
        }
        let seat = if let Verdict::Win | Verdict::Lose = verdict { self.seat(span) } else { self.me.or(Some(0)) };
        self.endings[index].2.applies |=
            !self.is_dead && (guard != NO || !self.is_switched_off(ending.condition.as_ref()));
        if let Some(seat) = seat.filter(|_| guard != NO) {
            self.build.push(Instruction::Conclude { guard, verdict, seat, ending: index });
        }
    }
}
