//! Runs a procedure, one instruction at a time. This is the definition of what a procedure does.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{self, Break, Continue};

use quadrille_core::game::{Random, Seat};
use quadrille_core::grid::Bits;

use crate::layout::Layout;
use crate::limits::MAX_CHOICES;
use crate::operations::Inputs;
use crate::play::History;
use crate::program::{CellsOp, Domain, Instruction, Loop, Meaning, Part, Procedure, Register};
use crate::syntax::tree::Verdict;

thread_local! {
    static REGISTERS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
    static INSTRUCTIONS: Cell<u64> = const { Cell::new(0) };
}

/// The choices of one move, with [`Part::NONE`] after the last.
pub(crate) type Choices = [Part; MAX_CHOICES];
pub(crate) const NO_CHOICES: Choices = [Part::NONE; MAX_CHOICES];

/// What a procedure reads beside its fields.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) history: &'a History,
    /// The reason of a requirement that is ignored, to see whether it alone stands in a move's way.
    pub(crate) waived: Option<usize>,
}

/// Where random draws come from.
pub(crate) enum Dice<'a> {
    /// The first draw stops the procedure.
    None,
    /// Each draw is added to the list, if there is one.
    Rolled(&'a mut dyn Random, Option<&'a mut Vec<Part>>),
    Given(std::slice::Iter<'a, Part>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// `accepted` choices passed first. `choice` is the one that did not, if a choice was wanted.
    Refused { reason: usize, accepted: usize, choice: Option<Part> },
    /// A draw was needed, and the dice gave this, which cannot come up.
    BadDraw(Part),
}

/// A `win`, `lose`, `draw` or `end` that held.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Conclusion {
    pub(crate) verdict: Verdict,
    pub(crate) seat: Seat,
    pub(crate) ending: usize,
}

/// What a run takes from outside, and what it tells.
pub(crate) struct Effects<'a, 'b> {
    pub(crate) dice: &'a mut Dice<'b>,
    pub(crate) conclude: &'a mut dyn FnMut(Conclusion),
}

/// Works out `$run` with a [`Machine`] of the board's width, whose registers are ready for the procedure.
macro_rules! with_machine {
    ($context:ident, $procedure:ident, $fields:ident, |$machine:ident| $run:expr) => {
        REGISTERS.with_borrow_mut(|registers| {
            prepare(registers, $fields, $procedure);
            with_machine!(@widths $context, registers, $machine, $run, 1 => 1, 2 => 2, 3 => 3, 4 => 4, 6 => 6, _ => 11)
        })
    };
    (@widths $context:ident, $registers:ident, $machine:ident, $run:expr, $($words:pat => $width:literal),*) => {
        match $context.layout.words() {
            $($words => {
                let mut $machine = Machine::<$width> { registers: $registers, context: $context, instructions: 0 };
                let result = $run;
                INSTRUCTIONS.set(INSTRUCTIONS.get().wrapping_add($machine.instructions));
                result
            })*
        }
    };
}

/// About how many instructions the interpreter runs for some work. Unlike its time, that is the same on every machine.
pub(crate) fn instructions_in(work: impl FnOnce()) -> u64 {
    let before = INSTRUCTIONS.get();
    work();
    INSTRUCTIONS.get().wrapping_sub(before)
}

fn prepare(registers: &mut Vec<u64>, fields: &[u64], procedure: &Procedure) {
    if registers.len() < procedure.size {
        registers.resize(procedure.size, 0);
    }
    registers[..fields.len()].copy_from_slice(fields);
    registers[fields.len()..][..procedure.constants.len()].copy_from_slice(&procedure.constants);
}

impl<'a> Context<'a> {
    pub(crate) fn new(layout: &'a Layout, history: &'a History) -> Self {
        Self { layout, history, waived: None }
    }

    /// Gives `found` each set of choices that the procedure allows, until it breaks off.
    pub(crate) fn search(
        self,
        procedure: &Procedure,
        fields: &[u64],
        found: &mut dyn FnMut(Choices) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_machine!(self, procedure, fields, |machine| machine.search(&procedure.body, NO_CHOICES, 0, found))
    }

    /// Runs it with these choices, and says how many it used. Its outputs go to `outputs`.
    pub(crate) fn examine(
        self,
        procedure: &Procedure,
        fields: &[u64],
        choices: &[Part],
        outputs: &mut [u64],
    ) -> Result<usize, Stop> {
        with_machine!(self, procedure, fields, |machine| {
            machine.run(procedure, choices, None).inspect(|_| machine.write(procedure, outputs))
        })
    }

    /// Runs it with these choices. The fields change only if it reaches its end.
    pub(crate) fn apply(
        self,
        procedure: &Procedure,
        fields: &mut [u64],
        choices: &[Part],
        effects: &mut Effects,
    ) -> Result<(), Stop> {
        with_machine!(self, procedure, fields, |machine| {
            machine.run(procedure, choices, Some(effects)).map(|_| machine.write(procedure, fields))
        })
    }
}

struct Machine<'a, const N: usize> {
    registers: &'a mut [u64],
    context: Context<'a>,
    instructions: u64,
}

impl<const N: usize> Inputs<N> for Machine<'_, N> {
    #[inline(always)]
    fn cells(&self, register: Register) -> Bits<N> {
        let words = &self.registers[register.index()..register.index() + N];
        Bits(std::array::from_fn(|index| words[index]))
    }

    #[inline(always)]
    fn number(&self, register: Register) -> i64 {
        self.registers[register.index()] as i64
    }

    fn layout(&self) -> &Layout {
        self.context.layout
    }

    fn history(&self) -> &History {
        self.context.history
    }
}

impl<const N: usize> Machine<'_, N> {
    #[inline(always)]
    fn set_cells(&mut self, register: Register, cells: Bits<N>) {
        self.registers[register.index()..register.index() + N].copy_from_slice(&cells.0);
    }

    #[inline(always)]
    fn set_number(&mut self, register: Register, number: i64) {
        self.registers[register.index()] = number as u64;
    }

    fn copy(&mut self, from: Register, to: Register, is_cells: bool) {
        if is_cells { self.set_cells(to, self.cells(from)) } else { self.set_number(to, self.number(from)) }
    }

    fn members<'d>(&self, domain: &'d Domain) -> Members<'d, N> {
        match *domain {
            Domain::Cells(cells) => Members::Cells(self.cells(cells)),
            Domain::Range(low, high) => Members::Range(self.number(low)..=self.number(high)),
            Domain::Listed(ref listed) => Members::Listed(listed.iter()),
        }
    }

    #[inline(always)]
    fn next_member(&self, members: &mut Members<N>) -> Option<Part> {
        match members {
            Members::Cells(cells) => cells.first().inspect(|&cell| *cells -= Bits::only(cell)).map(Part),
            Members::Range(range) => range.next().map(Part::number),
            Members::Listed(listed) => listed.find(|&&(_, guard)| self.holds(guard)).map(|&(part, _)| part),
        }
    }

    fn has_member(&self, domain: &Domain, part: Part) -> bool {
        match (domain, part.meaning()) {
            (&Domain::Cells(cells), Meaning::Cell(cell)) => self.cells(cells).contains(cell),
            (&Domain::Range(low, high), Meaning::Number(number)) => {
                (self.number(low)..=self.number(high)).contains(&number)
            }
            (Domain::Listed(listed), _) => listed.iter().any(|&(known, guard)| known == part && self.holds(guard)),
            _ => false,
        }
    }

    #[inline(always)]
    fn set_member(&mut self, register: Register, domain: &Domain, part: Part) {
        match (domain, part.meaning()) {
            (Domain::Cells(_), Meaning::Cell(cell)) => self.set_cells(register, Bits::only(cell)),
            (Domain::Cells(_), _) => self.set_cells(register, Bits::EMPTY),
            (Domain::Range(..), Meaning::Number(number)) => self.set_number(register, number),
            (Domain::Range(..), _) => self.set_number(register, 0),
            (Domain::Listed(_), _) => self.set_number(register, part.0.into()),
        }
    }

    fn search(
        &mut self,
        mut block: &[Instruction],
        mut choices: Choices,
        made: usize,
        found: &mut dyn FnMut(Choices) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            let Ok(rest) = self.until_choice(block, &mut None) else { return Continue(()) };
            let [Instruction::Choose { guard, from, chosen, .. }, rest @ ..] = rest else { return found(choices) };
            if self.holds(*guard) {
                let mut members = self.members(from);
                while let Some(part) = self.next_member(&mut members) {
                    choices[made] = part;
                    self.set_member(*chosen, from, part);
                    self.search(rest, choices, made + 1, found)?;
                }
                return Continue(());
            }
            block = rest;
        }
    }

    fn run(
        &mut self,
        procedure: &Procedure,
        choices: &[Part],
        mut effects: Option<&mut Effects>,
    ) -> Result<usize, Stop> {
        let (mut block, mut accepted) = (procedure.body.as_slice(), 0);
        loop {
            block = self.until_choice(block, &mut effects).map_err(|stop| match stop {
                Stop::Refused { reason, choice, .. } => Stop::Refused { reason, accepted, choice },
                Stop::BadDraw(_) => stop,
            })?;
            let [Instruction::Choose { guard, from, chosen, reason, .. }, rest @ ..] = block else { break };
            if self.holds(*guard) {
                let part = choices.get(accepted).copied().unwrap_or(Part::NONE);
                if !self.has_member(from, part) {
                    return Err(Stop::Refused { reason: *reason, accepted, choice: Some(part) });
                }
                self.set_member(*chosen, from, part);
                accepted += 1;
            }
            block = rest;
        }
        Ok(accepted)
    }

    fn write(&self, procedure: &Procedure, outputs: &mut [u64]) {
        for output in &procedure.outputs {
            match output.is_cells {
                true => outputs[output.word..output.word + N].copy_from_slice(&self.cells(output.from).0),
                false => outputs[output.word] = self.number(output.from) as u64,
            }
        }
    }

    /// Gives back the rest of the block, from its next choice on. A search has no effects.
    fn until_choice<'b>(
        &mut self,
        block: &'b [Instruction],
        effects: &mut Option<&mut Effects>,
    ) -> Result<&'b [Instruction], Stop> {
        for (index, instruction) in block.iter().enumerate() {
            self.instructions += 1;
            match *instruction {
                Instruction::Cells(to, ref op) => {
                    if let CellsOp::Flood { shifts, most_rounds, .. } = op {
                        self.instructions += shifts.len() as u64 * u64::from(most_rounds.isqrt()) / 2;
                    }
                    self.set_cells(to, self.work_out_cells(op));
                }
                Instruction::Number(to, ref op) => self.set_number(to, self.work_out_number(op)),
                Instruction::If(condition, ref body) if self.holds(condition) => {
                    _ = self.until_choice(body, effects)?
                }
                Instruction::Loop(ref each) => self.repeat(each, effects)?,
                Instruction::Choose { .. } => return Ok(&block[index..]),
                Instruction::Require { condition, reason, .. }
                    if !self.holds(condition) && self.context.waived != Some(reason) =>
                {
                    return Err(Stop::Refused { reason, accepted: 0, choice: None });
                }
                Instruction::Exists(to, ref body) => {
                    let found = self.search(body, NO_CHOICES, 0, &mut |_| Break(())).is_break();
                    self.set_number(to, found.into());
                }
                Instruction::Draw(to, ref from) => {
                    let part = match effects {
                        Some(effects) => self.draw(from, effects.dice)?,
                        None => self.draw(from, &mut Dice::None)?,
                    };
                    self.set_member(to, from, part);
                }
                Instruction::Conclude { guard, verdict, seat, ending } if self.holds(guard) => {
                    if let Some(effects) = effects {
                        (effects.conclude)(Conclusion { verdict, seat, ending });
                    }
                }
                Instruction::If(..) | Instruction::Require { .. } | Instruction::Conclude { .. } => {}
            }
        }
        Ok(&[])
    }

    fn repeat(&mut self, each: &Loop, effects: &mut Option<&mut Effects>) -> Result<(), Stop> {
        each.carried.iter().for_each(|carried| self.copy(carried.start, carried.variable, carried.is_cells));
        let mut members = self.members(&each.over);
        while self.holds(each.proceed) {
            // A loop's numbers need not fit in a part.
            if let Members::Range(range) = &mut members {
                let Some(number) = range.next() else { break };
                self.set_number(each.member, number);
            } else {
                let Some(part) = self.next_member(&mut members) else { break };
                self.set_member(each.member, &each.over, part);
            }
            self.until_choice(&each.body, effects)?;
            each.carried.iter().for_each(|carried| self.copy(carried.next, carried.variable, carried.is_cells));
        }
        Ok(())
    }

    /// Where there is nothing to decide, no dice are thrown.
    fn draw(&self, from: &Domain, dice: &mut Dice) -> Result<Part, Stop> {
        let all = || {
            let mut members = self.members(from);
            std::iter::from_fn(move || self.next_member(&mut members))
        };
        match (all().count(), dice) {
            (0 | 1, _) => Ok(all().next().unwrap_or(Part::NONE)),
            (_, Dice::None) => Err(Stop::BadDraw(Part::NONE)),
            (count, Dice::Rolled(random, drawn)) => {
                let part = all().nth(random.below(count)).unwrap_or(Part::NONE);
                drawn.iter_mut().for_each(|drawn| drawn.push(part));
                Ok(part)
            }
            (_, Dice::Given(parts)) => {
                let part = parts.next().copied().unwrap_or(Part::NONE);
                if self.has_member(from, part) { Ok(part) } else { Err(Stop::BadDraw(part)) }
            }
        }
    }
}

enum Members<'a, const N: usize> {
    Cells(Bits<N>),
    Range(std::ops::RangeInclusive<i64>),
    Listed(std::slice::Iter<'a, (Part, Register)>),
}
