//! The built-in names for cells and directions.

use super::Lowerer;
use super::control::Carry;
use super::operators::Operand;
use super::values::{Item, Items, Sort, Value};
use crate::build::{Bounds, NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::layout::Direction;
use crate::limits::MAX_SIDE;
use crate::operations::Inputs;
use crate::program::{Arithmetic, CellsOp, Domain, NumberOp, Register, Shift};

impl Lowerer<'_> {
    pub(super) fn geometric(&mut self, key: &str, given: &[Operand], span: Span) -> Option<Value> {
        let cells = |this: &mut Self, index: usize| this.expect_cells(&given[index].0, given[index].1);
        let number = |this: &mut Self, index: usize| {
            given.get(index).map_or(YES, |(value, span)| this.expect_number(value, *span))
        };
        let ways =
            |this: &mut Self, index: usize| this.expect_items(given[index].0.clone(), Sort::Direction, given[index].1);
        let layout = self.build.layout();
        Some(match key {
            "board" => Value::Cells(self.build.fixed_cells(layout.cells)),
            "columns" => Value::Number(self.build.fixed(layout.board.width().into())),
            "rows" => Value::Number(self.build.fixed(layout.board.height().into())),
            "hexagonal" => Value::Truth(if layout.is_hexagonal() { YES } else { NO }),
            "around" => Items::directions(layout.directions().iter().map(|&(_, way)| way)).into(),
            "direction" => {
                let [right, down] = [0, 1].map(|index| {
                    let steps = number(self, index);
                    self.fixed_number(steps, given[index].1)
                });
                Items::directions([self.direction(right?, down?, span)?]).into()
            }
            "turned" => {
                let (ways, times) = (ways(self, 0)?, number(self, 1));
                self.turned(&ways, times, span).into()
            }
            "combined" => {
                let (one, other) = (ways(self, 0)?, ways(self, 1)?);
                self.combined(&one, &other, span)?.into()
            }
            "block" => {
                let corners = [0, 1, 2, 3].map(|index| number(self, index));
                Value::Cells(self.build.cells_op(CellsOp::Block(corners)))
            }
            "column_of" | "row_of" => {
                let cells = cells(self, 0);
                Value::Number(self.build.number_op(if key == "row_of" {
                    NumberOp::Row(cells)
                } else {
                    NumberOp::Column(cells)
                }))
            }
            "step" => {
                let (cells, ways, times) = (cells(self, 0), ways(self, 1)?, number(self, 2));
                Value::Cells(self.step(cells, &ways, times, span))
            }
            "flood" => {
                let (seeds, within, ways) = (cells(self, 0), cells(self, 1), ways(self, 2)?);
                let over = (given.len() > 3).then(|| cells(self, 3));
                Value::Cells(self.flood(seeds, within, &ways, over))
            }
            "count" => Value::Number(self.count(&given[0])),
            "first" => match &given[0].0 {
                Value::Items(items) if items.is_list => self.first_of(items.clone()).into(),
                _ => {
                    let cells = cells(self, 0);
                    Value::Cells(self.build.cells_op(CellsOp::First(cells)))
                }
            },
            _ => Items::directions(layout.directions_called(key)).into(),
        })
    }

    /// A list of pieces or marks counts the cells that they are on, as `count(pawn)` does.
    fn count(&mut self, (value, span): &Operand) -> Register {
        match value {
            Value::Items(items) if items.is_list && !matches!(items.sort, Sort::Piece | Sort::Mark) => {
                items.possible().fold(NO, |count, (_, truth)| self.build.arithmetic(Arithmetic::Add, count, truth))
            }
            _ => {
                let cells = self.expect_cells(value, *span);
                self.build.number_op(NumberOp::Count(cells))
            }
        }
    }

    fn direction(&mut self, right: i64, down: i64, span: Span) -> Option<Direction> {
        if right.unsigned_abs().max(down.unsigned_abs()) > MAX_SIDE as u64 {
            self.report_if_live(Fault::new(span, format!("this direction is over the limit of {MAX_SIDE} cells long")));
            return None;
        }
        Some(Direction { right: right as i16, down: down as i16 })
    }

    fn turned(&mut self, ways: &Items, times: Register, span: Span) -> Items {
        let (turns, mut members) = (self.build.layout().turns(), Vec::new());
        let times = self.build.with_fixed(Arithmetic::Remainder, times, turns);
        for turn in 0..turns {
            let is_this_turn = self.build.with_fixed(Arithmetic::Equal, times, turn);
            for (way, truth) in ways.ways().filter(|_| is_this_turn != NO) {
                let member =
                    (Item::Direction(self.build.layout().turned(way, turn)), self.build.and(truth, is_this_turn));
                self.include(&mut members, member, span);
            }
        }
        Items { members, ..*ways }
    }

    fn combined(&mut self, one: &Items, other: &Items, span: Span) -> Option<Items> {
        let mut members = Vec::new();
        for ((a, a_truth), (b, b_truth)) in one.ways().flat_map(|a| other.ways().map(move |b| (a, b))) {
            let way = self.direction((a.right + b.right).into(), (a.down + b.down).into(), span)?;
            let member = (Item::Direction(way), self.build.and(a_truth, b_truth));
            self.include(&mut members, member, span);
        }
        Some(Items { members, is_single: one.is_single && other.is_single, ..*one })
    }

    /// Several steps are one leap, which passes over holes. Fewer than none are none.
    pub(super) fn step(&mut self, cells: Register, ways: &Items, times: Register, span: Span) -> Register {
        ways.ways().fold(NO_CELLS, |all, (way, truth)| {
            let leap = |this: &mut Self| match this.build.value(times) {
                Some(times) => {
                    // On a wrapped board, a whole number of laps changes nothing.
                    let board = &this.build.layout().board;
                    let lap = i64::from(board.width()) * i64::from(board.height());
                    let times = if times > lap { lap + times % lap } else { times.max(0) };
                    this.shifted(cells, (i64::from(way.right) * times, i64::from(way.down) * times), false)
                }
                None => this.steps_in_play(cells, way, times, span),
            };
            let reached = self.when(truth, leap).unwrap_or(NO_CELLS);
            let reached = self.build.only_if(truth, reached);
            self.build.union(all, reached)
        })
    }

    fn shifted(&mut self, cells: Register, step: (i64, i64), over_holes: bool) -> Register {
        let reached = self.build.shifts(step, over_holes).into_iter().fold(NO_CELLS, |all, shift| {
            let part = self.build.cells_op(CellsOp::Shift(cells, shift));
            self.build.union(all, part)
        });
        self.build.narrow(reached, self.build.bounds(cells));
        reached
    }

    fn steps_in_play(&mut self, cells: Register, way: Direction, mut times: Register, span: Span) -> Register {
        if !self.build.layout().wrapped {
            times = self.build.with_fixed(Arithmetic::Min, times, MAX_SIDE);
        }
        let place = self.world.len();
        self.world.push(cells);
        self.repeat(
            Domain::Range(YES, times),
            span,
            &Carry { places: place..place + 1, proceed: None },
            &mut |this, _, _| {
                this.world[place] = this.shifted(this.world[place], (way.right.into(), way.down.into()), true);
            },
        );
        let (reached, board) = (self.world.pop().unwrap_or(cells), self.build.fixed_cells(self.build.layout().cells));
        let reached = self.build.intersection(reached, board);
        self.build.narrow(reached, Bounds::Cells(self.build.most(cells)));
        reached
    }

    /// With `over`, each step is a hop over one of those cells.
    fn flood(&mut self, seeds: Register, within: Register, ways: &Items, over: Option<Register>) -> Register {
        let mut shifts = Vec::new();
        for (way, truth) in ways.ways() {
            let (right, down, length) = (i64::from(way.right), i64::from(way.down), if over.is_some() { 2 } else { 1 });
            let starts = over.map(|over| self.shifted(over, (-right, -down), false));
            for shift in self.build.shifts((right * length, down * length), false) {
                let from = starts.map_or(shift.from, |starts| self.build.intersection(starts, shift.from));
                shifts.push(Shift { from: self.build.only_if(truth, from), ..shift });
            }
        }
        let board = &self.build.layout().board;
        let most_rounds =
            if shifts.len() == 1 { board.width().max(board.height()).into() } else { self.build.most(within) };
        self.build.cells_op(CellsOp::Flood { seeds, within, shifts: shifts.into(), most_rounds })
    }
}
