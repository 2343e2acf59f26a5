//! Conditions and loops, for steps and for expressions alike.

use std::ops::Range;

use super::Lowerer;
use super::values::{Items, Value};
use crate::build::{Bounds, FAULTY_NUMBER, NO, NO_CELLS, YES};
use crate::fault::{Fault, Span};
use crate::limits::MAX_COUNT;
use crate::program::{Carried, Domain, Loop, Register};
use crate::syntax::tree::Binding;

/// A loop over no more fixed numbers than this is written out, so that each of them is a constant.
const MAX_UNROLLED: i64 = 32;

/// What a loop may change.
#[derive(Clone)]
pub(super) struct Carry {
    /// Places in the world.
    pub(super) places: Range<usize>,
    /// The place of a truth without which the loop stops.
    pub(super) proceed: Option<usize>,
}

/// A loop's body is given each member, and the most times that it will run for that one call.
pub(super) type Body<'b, 'a> = &'b mut dyn FnMut(&mut Lowerer<'a>, Value, i64);

impl<'a> Lowerer<'a> {
    /// What `lower` changes is changed only if the condition holds. Its value may be used only then.
    pub(super) fn when<T>(&mut self, condition: Register, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        match condition {
            YES => return Some(lower(self)),
            NO => return self.check_only(lower),
            _ => {}
        }
        let before = self.world.clone();
        self.build.size += before.len() / 16;
        self.build.open();
        let lowered = lower(self);
        self.build.close_if(condition);
        for (place, before) in before.into_iter().enumerate() {
            if self.world[place] != before {
                self.world[place] = self.build.select(condition, self.world[place], before);
            }
        }
        Some(lowered)
    }

    /// Checks a part that the options rule out. The prelude needs no checking.
    pub(super) fn check_only<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.scope.caller.is_none() {
            let (world, course, was_dead) =
                (self.world.clone(), self.course, std::mem::replace(&mut self.is_dead, true));
            self.build.size += world.len() / 16;
            self.build.open();
            lower(self);
            self.build.close();
            (self.world, self.course, self.is_dead) = (world, course, was_dead);
        }
        None
    }

    /// Runs `body` with the binding's name standing for each member that passes its filter.
    pub(super) fn for_each(&mut self, binding: &'a Binding, carry: &Carry, body: &mut dyn FnMut(&mut Self, i64)) {
        let source = self.value(&binding.source);
        self.go_through(source, binding.source.span, carry, &mut |this, member, rounds| {
            this.locals.push((&binding.name.key, member));
            let passes = this.optional_truth(binding.filter.as_ref());
            this.when(passes, |this| body(this, rounds));
            this.locals.pop();
        });
    }

    pub(super) fn go_through(&mut self, source: Value, span: Span, carry: &Carry, body: Body<'_, 'a>) {
        let was_in_loop = std::mem::replace(&mut self.course.is_in_loop, true);
        let members: Vec<_> = match source {
            Value::Items(items) if items.is_list => {
                items.possible().map(|(item, truth)| (Items::one_of(items.sort, [(item, YES)]).into(), truth)).collect()
            }
            Value::List(members) => members.into_iter().map(|member| (member, YES)).collect(),
            Value::Range(low, high) => match (self.build.value(low), self.build.value(high)) {
                (Some(low), Some(high)) if high.saturating_sub(low) < MAX_UNROLLED => {
                    (low..=high).map(|number| (Value::Number(self.build.fixed(number)), YES)).collect()
                }
                _ => {
                    self.repeat(Domain::Range(low, high), span, carry, body);
                    self.course.is_in_loop = was_in_loop;
                    return;
                }
            },
            _ if source.has_cells() && !source.is_faulty() => {
                let cells = self.expect_cells(&source, span);
                self.repeat(Domain::Cells(cells), span, carry, body);
                self.course.is_in_loop = was_in_loop;
                return;
            }
            _ => {
                self.mismatch("cells, a list, or a range such as 1..6", &source, span);
                vec![(Value::Faulty, FAULTY_NUMBER)]
            }
        };
        if members.is_empty() {
            self.check_only(|this| body(this, Value::Faulty, 0));
        }
        for (member, truth) in members {
            self.deeper(span, |this| this.when(truth, |this| body(this, member, 1)));
        }
        self.course.is_in_loop = was_in_loop;
    }

    /// A loop that is run in play.
    pub(super) fn repeat(&mut self, over: Domain, span: Span, carry: &Carry, body: Body<'_, 'a>) {
        let most = self.build.most_in(&over);
        if most > MAX_COUNT {
            self.report_if_live(
                Fault::new(span, format!("this could go round more often than the limit of {MAX_COUNT} times"))
                    .help("bound it, as in `min(…, 100)`"),
            );
        }
        let (member, value): (_, fn(Register) -> Value) = match over {
            Domain::Range(low, high) if (1..=MAX_COUNT).contains(&most) => {
                (self.build.fresh(Bounds::Number(self.build.range(low).0, self.build.range(high).1)), Value::Number)
            }
            Domain::Cells(cells) if cells != NO_CELLS => (self.build.fresh(Bounds::Cells(1)), Value::Cells),
            _ => return self.check_only(|this| body(this, Value::Faulty, 0)).unwrap_or(()),
        };
        let variable = |place: usize| {
            let start = self.world[place];
            let bounds = match self.fields.get(place) {
                Some(&(field, _)) => self.build.bounds(field),
                None if self.build.bounds(start).is_cells() => self.build.any_cells(),
                None if carry.proceed == Some(place) => Bounds::TRUTH,
                None => Bounds::ANY_NUMBER,
            };
            self.world[place] = self.build.fresh(bounds);
            Carried { variable: self.world[place], start, next: start, is_cells: bounds.is_cells() }
        };
        let mut carried: Vec<_> = carry.places.clone().map(variable).collect();
        let (proceed, before) = (carry.proceed.map_or(YES, |place| self.world[place]), self.course);
        self.build.open();
        body(self, value(member), most);
        let body = self.build.close();
        if self.course.has_drawn && !before.has_drawn && self.course.conditions > before.conditions {
            self.report(Fault::new(span, "a later round of this loop would have a `require` after a `random`"));
        }
        carried.iter_mut().zip(&self.world[carry.places.clone()]).for_each(|(carried, &next)| carried.next = next);
        let is_faulty = carried.iter().any(|carried| carried.next <= FAULTY_NUMBER);
        if !is_faulty {
            let results = self.build.push_loop(Loop { over, member, most: most as u32, proceed, carried, body });
            self.world[carry.places.clone()].copy_from_slice(&results);
        }
    }

    /// For a loop of steps.
    pub(super) fn carry_all(&self) -> Carry {
        Carry { places: 0..self.world.len(), proceed: None }
    }
}
