//! From a file's tree and its options to procedures. Names, kinds of value and limits are checked on the way.
//!
//! Definitions are written out where they are used, and each seat gets its own copy of the rules, so most of what a
//! designer writes folds to constants. Checking goes on past a fault, with a faulty value in the place of the real one.

mod board;
mod builtins;
mod changes;
mod control;
mod description;
mod equipment;
mod evidence;
mod expressions;
mod geometry;
mod names;
mod operators;
mod options;
mod procedures;
mod statements;
mod values;

use quadrille_core::game::{Seat, Settings};
use quadrille_core::grid::{Board, Surface};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::Builder;
use crate::fault::{Fault, Faults, Lines, Span};
use crate::layout::{Cells, Layout};
use crate::limits::{MAX_EXPANDED_NESTING, MAX_EXPANDED_SIZE};
use crate::program::Register;
use crate::rules::{Equipment, Reason, Rule, Rules};
use crate::syntax::tree::{File, Verdict};
#[cfg(test)]
pub(crate) use builtins::BUILTINS;
#[cfg(test)]
pub(crate) use expressions::GATHERINGS;
use names::Global;
pub(crate) use names::is_cell_name;
pub(crate) use options::{DeclaredOption, declared_options, interpolated};
use values::Value;

/// What is being checked, which decides what may stand there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    /// The board's size and shape, before there is a board.
    Board,
    /// What is fixed before the pieces are known.
    Equipment,
    /// The set-up, or what happens before or after a turn.
    Event,
    Move,
    AfterMove,
    /// An ending or the score, which only look at the position.
    Judgement,
}

/// What has happened so far in the move that is being checked.
#[derive(Debug, Clone, Copy, Default)]
struct Course {
    choices: usize,
    /// Choices and requirements.
    conditions: usize,
    has_drawn: bool,
    has_changed: bool,
    is_in_loop: bool,
}

/// Which names can be seen.
#[derive(Debug, Clone, Copy, Default)]
struct Scope {
    /// The locals before this one belong to a caller.
    first_local: usize,
    /// Those from this one on belong to the innermost block of steps.
    first_in_block: usize,
    /// Inside the prelude: the place in the user's file that called it.
    caller: Option<Span>,
}

struct Lowerer<'a> {
    file: &'a File,
    lines: Lines<'a>,
    options: &'a [DeclaredOption],
    settings: &'a Settings,
    faults: &'a mut Faults,
    /// Some lines could not be read, so a name or a part may only seem to be missing.
    is_incomplete: bool,
    /// The words on those lines, any of which they might have declared.
    unread_words: FxHashSet<String>,
    /// The unknown names that have been looked into.
    explained: FxHashSet<Span>,
    build: Builder,

    globals: FxHashMap<&'a str, Global<'a>>,
    locals: Vec<(&'a str, Value)>,
    scope: Scope,
    /// The definitions and moves that are being written out, by where their names stand.
    expanding: Vec<Span>,
    /// Those that have been, at some time.
    expanded: FxHashSet<Span>,
    depth: usize,
    has_overflowed: bool,

    place: Place,
    me: Option<Seat>,
    /// The options rule this part out, so only its names and kinds of value are checked.
    is_dead: bool,
    course: Course,
    stuck: Option<Register>,

    equipment: Equipment,
    goes_forward: bool,
    /// Each field's register at the start of a procedure, and its first word.
    fields: Vec<(Register, usize)>,
    start: Vec<u64>,
    /// The register that holds each field now. After them come the running totals of any `sum` and its like.
    world: Vec<Register>,
    counts_repetitions: bool,
    cost: u64,
    endings: Vec<(Span, Verdict, Rule)>,
    /// The conditions of the `require` lines that the options leave in the game.
    live_requirements: FxHashSet<Span>,
    reasons: Vec<Reason>,
    reason_at: FxHashMap<Span, usize>,
    words: Vec<String>,
}

/// The rules, unless a fault has been found, here or before.
pub(crate) fn lower(
    (file, text): (&File, &str),
    options: &[DeclaredOption],
    settings: &Settings,
    faults: &mut Faults,
) -> Option<Rules> {
    let lines = Lines::new(text);
    let mut lowerer = Lowerer {
        file,
        unread_words: faults.words_nearby(&lines),
        explained: FxHashSet::default(),
        lines,
        options,
        settings,
        is_incomplete: !faults.is_empty(),
        faults,
        build: Builder::new(Layout::new(Board::square(1), Surface::Flat, false, Cells::EMPTY)),
        globals: FxHashMap::default(),
        locals: Vec::new(),
        scope: Scope::default(),
        expanding: Vec::new(),
        expanded: FxHashSet::default(),
        depth: 0,
        has_overflowed: false,
        place: Place::Board,
        me: None,
        is_dead: false,
        course: Course::default(),
        stuck: None,
        equipment: Equipment::default(),
        goes_forward: false,
        fields: Vec::new(),
        start: Vec::new(),
        world: Vec::new(),
        counts_repetitions: false,
        cost: 0,
        endings: Vec::new(),
        live_requirements: FxHashSet::default(),
        reasons: Vec::new(),
        reason_at: FxHashMap::default(),
        words: Vec::new(),
    };
    lowerer.declare_definitions();
    lowerer.declare_board();
    lowerer.declare_equipment();
    lowerer.rules()
}

impl<'a> Lowerer<'a> {
    /// Inside the prelude, the fault is shown where the user's file calls it.
    fn report(&mut self, fault: Fault) {
        if !self.has_overflowed {
            self.faults.add(Fault { span: self.scope.caller.unwrap_or(fault.span), ..fault });
        }
    }

    /// For a fault that depends on the options' values.
    fn report_if_live(&mut self, fault: Fault) {
        if !self.is_dead {
            self.report(fault);
        }
    }

    fn fail(&mut self, fault: Fault) -> Value {
        self.report(fault);
        Value::Faulty
    }

    /// For something that the file lacks.
    fn report_missing(&mut self, message: &str, help: &str) {
        if !self.is_incomplete {
            self.faults.add(Fault::whole(message).help(help));
        }
    }

    /// The words at a place, to quote in a fault.
    fn quote(&self, span: Span) -> String {
        if self.scope.caller.is_some() { "a value".to_owned() } else { format!("`{}`", self.lines.words(span)) }
    }

    /// Goes one level deeper, unless the rules have grown past a limit.
    fn deeper<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.build.size += 1;
        if self.build.size > MAX_EXPANDED_SIZE {
            let message = format!(
                "with every definition written out, the rules pass the limit of {MAX_EXPANDED_SIZE} operations here"
            );
            self.report(Fault::new(span, message).help("work a repeated part out once, with `let`"));
            self.has_overflowed = true;
        } else if self.depth == MAX_EXPANDED_NESTING {
            let message = format!(
                "with every definition written out, this is nested past the limit of {MAX_EXPANDED_NESTING} deep"
            );
            self.report(Fault::new(span, message));
            self.has_overflowed = true;
        }
        if self.has_overflowed {
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }

    fn as_seat<T>(&mut self, seat: Seat, lower: impl FnOnce(&mut Self) -> T) -> T {
        let me = self.me.replace(seat);
        let lowered = lower(self);
        self.me = me;
        lowered
    }
}
