//! The cells that show why a game has ended, such as a winning line, or what a `warn` line is about.

use super::values::Value;
use super::{Lowerer, Place};
use crate::build::{NO, NO_CELLS, YES};
use crate::fault::Fault;
use crate::limits::MAX_OF_A_KIND;
use crate::program::{Procedure, Register};
use crate::syntax::tree::{Alert, Expression, Form, Operator};

impl<'a> Lowerer<'a> {
    /// They are run only on a finished game, and only for the ending that finished it.
    pub(super) fn evidence_procedures(&mut self) -> Vec<(usize, Procedure)> {
        let mut procedures = Vec::new();
        // A mistake in a condition would be reported twice.
        if !self.faults.is_empty() {
            return procedures;
        }
        for ending in &self.file.endings {
            let index = self.endings.iter().position(|&(span, ..)| span == ending.span);
            let Some((index, condition)) = index.zip(ending.condition.as_ref()) else { continue };
            self.start_procedure(Place::Judgement);
            self.stuck = Some(YES);
            let (_, cells) = self.shown_cells(condition, ending.shown.as_ref());
            let body = self.build.close();
            self.stuck = None;
            if cells != NO_CELLS {
                procedures.push((index, self.finish(body, &[(0, cells)], ending.span)));
            }
        }
        procedures
    }

    /// Each `warn` line's words, with a procedure that gives whether it holds, and then its cells.
    pub(super) fn alert_procedures(&mut self) -> Vec<(String, Procedure)> {
        let alerts = &self.file.alerts;
        if let Some(extra) = alerts.get(MAX_OF_A_KIND) {
            self.report(Fault::new(
                extra.condition.span,
                format!("this is over the limit of {MAX_OF_A_KIND} warnings"),
            ));
        }
        let lower = |alert: &'a Alert| {
            self.start_procedure(Place::Judgement);
            let (holds, cells) = self.shown_cells(&alert.condition, alert.shown.as_ref());
            let body = self.build.close();
            (self.text(&alert.text), self.finish(body, &[(0, holds), (1, cells)], alert.condition.span))
        };
        alerts.iter().take(MAX_OF_A_KIND).map(lower).collect()
    }

    /// Whether a condition holds, and if so the cells after its `showing`, or else its evidence.
    fn shown_cells(&mut self, condition: &'a Expression, shown: Option<&'a Expression>) -> (Register, Register) {
        let (holds, mut cells) = self.evidence(condition);
        if let Some(shown) = shown {
            cells = self.when(holds, |this| this.cells(shown)).unwrap_or(NO_CELLS);
        }
        (holds, self.build.only_if(holds, cells))
    }

    /// Whether a condition holds, and the sets of cells whose members make it hold.
    fn evidence(&mut self, condition: &'a Expression) -> (Register, Register) {
        let found = self.deeper(condition.span, |this| match &condition.form {
            Form::Chain(first, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                let start = this.evidence(first);
                Some(rest.iter().fold(start, |so_far, (operator, next)| this.joined_evidence(so_far, *operator, next)))
            }
            Form::Chain(first, rest) => {
                let subject = match (&first.form, rest[0].0) {
                    (_, Operator::In) => first,
                    (Form::Name(name, given), Operator::More | Operator::AtLeast) if name.key == "count" => {
                        given.first()?
                    }
                    _ => return None,
                };
                let value = this.value(subject);
                Some((this.truth(condition), cells_in(&value)))
            }
            Form::Name(name, given) => {
                this.call(this.definition(name, !given.is_empty())?, given, condition.span, Self::evidence)
            }
            _ => None,
        });
        found.flatten().unwrap_or_else(|| {
            let value = self.value(condition);
            (self.expect_truth(&value, condition.span), cells_in(&value))
        })
    }

    fn joined_evidence(
        &mut self,
        (holds, cells): (Register, Register),
        operator: Operator,
        next: &'a Expression,
    ) -> (Register, Register) {
        if holds == if operator == Operator::And { NO } else { YES } {
            return (holds, cells);
        }
        let (next_holds, next_cells) = self.evidence(next);
        let (cells, next_cells) = (self.build.only_if(holds, cells), self.build.only_if(next_holds, next_cells));
        let both = if operator == Operator::And {
            self.build.and(holds, next_holds)
        } else {
            self.build.or(holds, next_holds)
        };
        (both, self.build.union(cells, next_cells))
    }
}

fn cells_in(value: &Value) -> Register {
    if let &Value::Cells(cells) = value { cells } else { NO_CELLS }
}
