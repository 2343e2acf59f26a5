//! What a name stands for, and writing a definition out where it is used.
//!
//! A file's own names hide the prelude's and the built-in ones, so that a new one of those can never break an old file.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::builtins::BUILTINS;
use super::expressions::is_gathering;
use super::operators::Operand;
use super::values::{Sort, Value};
use super::{Lowerer, Place, Scope};
use crate::fault::{Fault, Faults, Span};
use crate::layout::Cells;
use crate::limits::MAX_FAULTS;
use crate::operations::Inputs;
use crate::syntax::tree::{Definition, Expression, File, Name, Parameter};
use crate::syntax::{STEPS, parse};

static PRELUDE_FILE: LazyLock<File> = LazyLock::new(|| parse(crate::PRELUDE, &mut Faults::default()));
static PRELUDE: LazyLock<FxHashMap<&str, &Definition>> =
    LazyLock::new(|| PRELUDE_FILE.definitions.iter().map(|definition| (&*definition.name.key, definition)).collect());

const SORTS: [&str; 8] = ["cells", "number", "condition", "directions", "players", "pieces", "marks", "word"];

#[derive(Debug, Clone)]
pub(super) enum Global<'a> {
    /// An option, a player, a kind of piece, a mark or a region.
    Fixed(Value),
    Definition(&'a Definition),
    Counter(usize),
    Number(usize),
}

impl<'a> Lowerer<'a> {
    pub(super) fn declare_definitions(&mut self) {
        for option in self.options {
            let value = self.option_value(option);
            self.declare(&option.name, Global::Fixed(value));
        }
        for definition in &self.file.definitions {
            self.declare(&definition.name, Global::Definition(definition));
            if definition.value.is_none() && STEPS.contains(&&*definition.name.key) {
                self.report(
                    Fault::new(definition.name.span, "this word already starts a step").help("choose another name"),
                );
            }
        }
    }

    pub(super) fn declare(&mut self, name: &'a Name, global: Global<'a>) {
        if self.globals.insert(&name.key, global).is_some() {
            self.report(
                Fault::new(name.span, format!("`{}` is the name of two things", name.written)).help("rename one"),
            );
        }
    }

    /// The file's own name, if it can be seen from here and takes values in brackets when it is given some.
    pub(super) fn global(&self, name: &Name, is_called: bool) -> Option<Global<'a>> {
        let takes_values = |global: &&Global| match global {
            Global::Fixed(_) => false,
            Global::Definition(definition) => !definition.parameters.is_empty(),
            Global::Counter(_) | Global::Number(_) => true,
        };
        let global = self.globals.get(&*name.key).filter(|_| self.scope.caller.is_none());
        global.filter(|global| !is_called || takes_values(global)).cloned()
    }

    /// The definition that a name stands for, if it stands for one, and whether that is the prelude's.
    pub(super) fn definition(&self, name: &Name, is_called: bool) -> Option<(&'a Definition, bool)> {
        match self.global(name, is_called) {
            _ if !is_called && self.local(name).is_some() => None,
            Some(Global::Definition(definition)) => Some((definition, false)),
            Some(_) => None,
            None => PRELUDE.get(&*name.key).map(|&definition| (definition, true)),
        }
    }

    pub(super) fn local(&self, name: &Name) -> Option<&Value> {
        self.locals[self.scope.first_local..].iter().rev().find(|(key, _)| *key == name.key).map(|(_, value)| value)
    }

    pub(super) fn named(&mut self, name: &'a Name, given: &'a [Expression], span: Span) -> Value {
        self.build.size += (self.locals.len() - self.scope.first_local) / 16;
        if let Some(value) = self.local(name).filter(|_| given.is_empty()) {
            return value.clone();
        }
        let definition = match self.global(name, !given.is_empty()) {
            Some(Global::Fixed(value)) => return value,
            Some(Global::Counter(_) | Global::Number(_)) => return self.read_amount(name, given, span),
            Some(Global::Definition(_)) | None => self.definition(name, !given.is_empty()),
        };
        match definition {
            Some((definition, _)) if definition.value.is_none() => self.fail(
                Fault::new(span, format!("`{}` is an action, and has no value", name.written))
                    .help("give it a line of its own"),
            ),
            Some(definition) => self.call(definition, given, span, Self::value).unwrap_or(Value::Faulty),
            None => self.builtin(name, given, span).or_else(|| self.cell_called(name, given)).unwrap_or_else(|| {
                given.iter().for_each(|value| _ = self.value(value));
                self.unknown(name, !given.is_empty())
            }),
        }
    }

    pub(super) fn action(&mut self, name: &'a Name, given: &'a [Expression], span: Span) {
        match self.global(name, false) {
            Some(Global::Definition(definition)) if definition.value.is_none() => {
                _ = self.call((definition, false), given, span, Self::value)
            }
            _ if self.unread_words.contains(&name.key) => {}
            _ if !self.is_worth_explaining(name) => {}
            _ => {
                let actions = self.file.definitions.iter().filter(|definition| definition.value.is_none());
                let known = actions.map(|action| &*action.name.written).chain(STEPS);
                let fault = Fault::new(name.span, format!("`{}` is not a step or an action", name.written));
                self.report(match self.file.moves.iter().any(|each| each.name.key == name.key) {
                    true => fault.help(format!("to go on with that move, write `then {}`", name.written)),
                    false => fault.suggesting(&name.key, known),
                });
            }
        }
    }

    fn cell_called(&mut self, name: &Name, given: &[Expression]) -> Option<Value> {
        if !given.is_empty() || !is_cell_name(&name.key) || self.place == Place::Board {
            return None;
        }
        Some(match self.build.layout().board.read_cell(&name.key) {
            Ok(cell) => Value::Cells(self.build.fixed_cells(Cells::only(cell))),
            Err(error) => {
                self.report_if_live(
                    Fault::new(name.span, error.to_string()).help("a hole, or a place past the edge, has no name"),
                );
                Value::Faulty
            }
        })
    }

    /// Looking for a near name is slow in a large file, so it is done once for each place, and only so often.
    pub(super) fn is_worth_explaining(&mut self, name: &Name) -> bool {
        self.faults.is_empty() || self.explained.len() < 3 * MAX_FAULTS && self.explained.insert(name.span)
    }

    pub(super) fn unknown(&mut self, name: &Name, is_called: bool) -> Value {
        if !self.is_worth_explaining(name) {
            return Value::Faulty;
        }
        let mut fault = Fault::new(name.span, format!("`{}` is not known", name.written));
        if is_called && (self.local(name).is_some() || self.globals.contains_key(&*name.key)) {
            fault.message = format!("`{}` takes nothing in brackets", name.written);
        } else if is_gathering(&name.key) {
            fault.message = format!("`{0}` goes through things, as in `{0}(… for cell in mine)`", name.key);
        } else if self.file.moves.iter().any(|each| each.name.key == name.key) {
            fault = fault.help(format!("that is a move: ask `can({0})` or `did({0})`", name.written));
        } else if self.is_declared_later(&name.key) {
            fault.message = format!("`{}` cannot be used this early", name.written);
            fault = fault.help("the board comes first, then the players and pieces, and then each region in turn");
        } else {
            let locals = self.locals[self.scope.first_local..].iter().map(|&(key, _)| key);
            let known = locals.chain(self.globals.keys().copied()).chain(PRELUDE.keys().copied());
            fault = fault.suggesting(&name.key, known.chain(BUILTINS.iter().map(|(key, _)| *key)));
            if self.is_incomplete && (fault.help.is_none() || self.unread_words.contains(&name.key)) {
                return Value::Faulty;
            }
            fault.help.get_or_insert_with(|| "give it a meaning with `piece`, `choose`, `let` or `define`".to_owned());
        }
        self.fail(fault)
    }

    fn is_declared_later(&self, key: &str) -> bool {
        let File { players, pieces, marks, numbers, counters, regions, .. } = self.file;
        let things = players.iter().map(|each| &each.name).chain(pieces.iter().map(|each| &each.name));
        let more = marks.iter().map(|each| &each.name).chain(numbers.iter().map(|each| &each.name));
        let rest = counters.iter().map(|each| &each.name).chain(regions.iter().map(|each| &each.name));
        matches!(self.place, Place::Board | Place::Equipment)
            && things.chain(more).chain(rest).any(|name| name.key == key)
    }

    /// `lower` is given the definition's value, where its own names can be seen.
    pub(super) fn call<T>(
        &mut self,
        (definition, is_prelude): (&'a Definition, bool),
        given: &'a [Expression],
        span: Span,
        lower: fn(&mut Self, &'a Expression) -> T,
    ) -> Option<T> {
        let Definition { name, parameters, .. } = definition;
        let given: Vec<_> = given.iter().map(|value| (self.value(value), value.span)).collect();
        if given.len() > parameters.len() || parameters[given.len()..].iter().any(|each| each.default.is_none()) {
            let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.name.written).collect();
            self.wrong_count(&name.written, &names.join(", "), span);
            return None;
        }
        let given =
            given.into_iter().zip(parameters).map(|(value, parameter)| self.as_declared(value, parameter)).collect();
        self.expand((definition, is_prelude), given, span, lower)
    }

    pub(super) fn wrong_count(&mut self, name: &str, parameters: &str, span: Span) -> Value {
        self.fail(match parameters {
            "" => Fault::new(span, format!("`{name}` takes nothing in brackets")),
            _ => Fault::new(span, format!("`{name}` is given too much or too little"))
                .help(format!("it is `{name}({parameters})`")),
        })
    }

    fn expand<T>(
        &mut self,
        (definition, is_prelude): (&'a Definition, bool),
        given: Vec<Value>,
        span: Span,
        lower: fn(&mut Self, &'a Expression) -> T,
    ) -> Option<T> {
        let caller = self.scope.caller.or(is_prelude.then_some(span));
        let lowered = self.inside(&definition.name, caller, span, |this| {
            let mut given = given.into_iter();
            for parameter in &definition.parameters {
                let value = given.next().unwrap_or_else(|| match &parameter.default {
                    Some(default) => {
                        let value = this.value(default);
                        this.as_declared((value, default.span), parameter)
                    }
                    None => Value::Faulty,
                });
                this.locals.push((&parameter.name.key, value));
            }
            definition.steps.iter().for_each(|step| this.statement(step));
            definition.value.as_ref().map(|value| lower(this, value))
        });
        lowered.flatten()
    }

    /// Writes out a definition, a move or the score, which sees none of its caller's names and may not use itself.
    pub(super) fn inside<T>(
        &mut self,
        name: &Name,
        caller: Option<Span>,
        span: Span,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if caller.is_none() && self.expanding.contains(&name.span) {
            let help = "nothing may do so, or it might never finish; use `flood`, or `repeat`";
            self.report(Fault::new(span, format!("`{}` depends on itself", name.written)).help(help));
            return None;
        }
        let (scope, expanding) = (self.scope, self.expanding.len());
        self.scope = Scope { first_local: self.locals.len(), first_in_block: self.locals.len(), caller };
        if caller.is_none() {
            self.expanding.push(name.span);
            self.expanded.insert(name.span);
        }
        let lowered = lower(self);
        self.expanding.truncate(expanding);
        self.locals.truncate(self.scope.first_local);
        self.scope = scope;
        Some(lowered)
    }

    /// A mistake should be found when it is made, and not when its definition is first used.
    pub(super) fn check_unused_definitions(&mut self) {
        for definition in &self.file.definitions {
            if !self.expanded.contains(&definition.name.span) {
                self.check_only(|this| this.expand((definition, false), Vec::new(), definition.name.span, Self::value));
            }
            for sort in definition.parameters.iter().filter_map(|parameter| parameter.sort.as_ref()) {
                if !SORTS.contains(&&*sort.key) {
                    let fault = Fault::new(sort.span, format!("`{}` is not a kind of value", sort.written));
                    self.report(fault.help(format!("choose from {}", SORTS.join(", "))).suggesting(&sort.key, SORTS));
                }
            }
        }
    }

    fn as_declared(&mut self, (value, span): Operand, parameter: &Parameter) -> Value {
        let sort = match parameter.sort.as_ref().map_or("", |sort| &sort.key) {
            "cells" => return Value::Cells(self.expect_cells(&value, span)),
            "number" if !matches!(value, Value::Decimal(_)) => return Value::Number(self.expect_number(&value, span)),
            "condition" => return Value::Truth(self.expect_truth(&value, span)),
            "directions" => Sort::Direction,
            "players" => Sort::Player,
            "pieces" => Sort::Piece,
            "marks" => Sort::Mark,
            "word" => Sort::Word,
            _ => return value,
        };
        self.expect_items(value, sort, span).map_or(Value::Faulty, Value::Items)
    }
}

/// Such as `c3`, whether or not the board has that cell.
pub(crate) fn is_cell_name(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

#[test]
fn the_prelude_reads_and_hides_nothing_that_is_built_in() {
    let mut faults = Faults::default();
    assert_eq!(parse(crate::PRELUDE, &mut faults).definitions.len(), PRELUDE.len());
    assert!(faults.is_empty(), "{}", faults.into_error(crate::PRELUDE));
    assert!(BUILTINS.iter().all(|(key, _)| !PRELUDE.contains_key(key)));
}
