//! Putting procedures together: constants are folded, and a value that is already known is not worked out again.

mod bounds;
mod finish;

use quadrille_core::grid::Bits;
use rustc_hash::FxHashMap;

use crate::layout::{Cells, Layout};
use crate::operations::Inputs;
use crate::play::History;
use crate::program::{Arithmetic, CellsOp, Instruction, NumberOp, Register, Shift};
pub(crate) use bounds::Bounds;
pub(crate) use finish::{Cost, Purpose};

/// These stand for a value with a mistake in it. So does whatever is made from one, so that it is reported only once.
pub(crate) const FAULTY_CELLS: Register = Register(0);
pub(crate) const FAULTY_NUMBER: Register = Register(1);
pub(crate) const NO_CELLS: Register = Register(2);
pub(crate) const NO: Register = Register(3);
pub(crate) const YES: Register = Register(4);
/// Skipping fewer simple instructions than this would take longer than running them.
const WORTH_SKIPPING: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Source {
    Constant,
    /// The word at which a field starts.
    Field(usize),
    Instruction,
    /// A loop turned out not to change it.
    SameAs(Register),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Known {
    Cells(CellsOp),
    Number(NumberOp),
}

pub(crate) struct Builder {
    layout: Layout,
    registers: Vec<(Source, Bounds)>,
    sets: FxHashMap<Register, Cells>,
    set_registers: FxHashMap<Cells, Register>,
    number_registers: FxHashMap<i64, Register>,
    shifts: FxHashMap<(i64, i64, bool), Box<[Shift]>>,
    known: FxHashMap<Known, Register>,
    /// The blocks that are open, the innermost last, each with what is known only inside it.
    blocks: Vec<(Vec<Instruction>, Vec<Known>)>,
    field_words: usize,
    /// The work done so far, for [`MAX_EXPANDED_SIZE`](crate::limits::MAX_EXPANDED_SIZE).
    pub(crate) size: usize,
}

impl Inputs<11> for Builder {
    fn cells(&self, register: Register) -> Cells {
        self.sets[&register]
    }

    fn number(&self, register: Register) -> i64 {
        self.range(register).0
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn history(&self) -> &History {
        History::NONE
    }
}

impl Builder {
    pub(crate) fn new(layout: Layout) -> Self {
        let mut builder = Self {
            layout,
            registers: vec![(Source::Instruction, Bounds::Cells(1)), (Source::Instruction, Bounds::TRUTH)],
            sets: FxHashMap::default(),
            set_registers: FxHashMap::default(),
            number_registers: FxHashMap::default(),
            shifts: FxHashMap::default(),
            known: FxHashMap::default(),
            blocks: vec![Default::default()],
            field_words: 0,
            size: 0,
        };
        assert_eq!([builder.fixed_cells(Bits::EMPTY), builder.fixed(0), builder.fixed(1)], [NO_CELLS, NO, YES]);
        builder
    }

    pub(crate) fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
        self.shifts.clear();
    }

    pub(crate) fn into_layout(self) -> Layout {
        self.layout
    }

    pub(crate) fn field_words(&self) -> usize {
        self.field_words
    }

    /// A new field: its register, and the word at which it starts.
    pub(crate) fn field(&mut self, bounds: Bounds) -> (Register, usize) {
        let word = self.field_words;
        self.field_words += self.words(bounds);
        (self.register(Source::Field(word), bounds), word)
    }

    /// For an instruction that is not an operation to give a value to.
    pub(crate) fn fresh(&mut self, bounds: Bounds) -> Register {
        self.register(Source::Instruction, bounds)
    }

    pub(crate) fn fixed(&mut self, number: i64) -> Register {
        if let Some(&register) = self.number_registers.get(&number) {
            return register;
        }
        let register = self.register(Source::Constant, Bounds::Number(number, number));
        self.number_registers.insert(number, register);
        register
    }

    pub(crate) fn fixed_cells(&mut self, cells: Cells) -> Register {
        if let Some(&register) = self.set_registers.get(&cells) {
            return register;
        }
        let register = self.register(Source::Constant, Bounds::Cells(cells.len()));
        self.set_registers.insert(cells, register);
        self.sets.insert(register, cells);
        register
    }

    pub(crate) fn is_fixed(&self, register: Register) -> bool {
        self.registers[register.index()].0 == Source::Constant
    }

    /// A number's value, if it never changes.
    pub(crate) fn value(&self, register: Register) -> Option<i64> {
        self.is_fixed(register).then(|| self.number(register))
    }

    pub(crate) fn cells_value(&self, register: Register) -> Option<Cells> {
        self.sets.get(&register).copied()
    }

    pub(crate) fn shifts(&mut self, step: (i64, i64), over_holes: bool) -> Box<[Shift]> {
        if let Some(shifts) = self.shifts.get(&(step.0, step.1, over_holes)) {
            return shifts.clone();
        }
        self.size += self.layout.board.cell_count() / 16;
        let shifts = self.layout.shifts(step, over_holes);
        let shifts: Box<[_]> =
            shifts.into_iter().map(|(from, by)| Shift { from: self.fixed_cells(from), by }).collect();
        self.shifts.insert((step.0, step.1, over_holes), shifts.clone());
        shifts
    }

    pub(crate) fn cells_op(&mut self, mut op: CellsOp) -> Register {
        let (mut is_faulty, mut is_fixed) = (false, true);
        op.for_each_operand(&mut |&mut operand| {
            (is_faulty, is_fixed) = (is_faulty || operand <= FAULTY_NUMBER, is_fixed && self.is_fixed(operand));
        });
        self.size += 1;
        if is_faulty {
            return FAULTY_CELLS;
        } else if is_fixed {
            self.size += op.cost() as usize / 16;
            return self.fixed_cells(self.work_out_cells(&op));
        }
        match op {
            CellsOp::Union(a, b) | CellsOp::Intersection(a, b) | CellsOp::Select(_, a, b) if a == b => a,
            CellsOp::Difference(a, b) if a == b => NO_CELLS,
            CellsOp::Union(a, NO_CELLS) | CellsOp::Union(NO_CELLS, a) | CellsOp::Difference(a, NO_CELLS) => a,
            CellsOp::Select(YES, a, _) | CellsOp::Select(NO, _, a) => a,
            CellsOp::First(cells) if self.most(cells) == 1 => cells,
            CellsOp::Union(a, b) if a > b => self.cells_op(CellsOp::Union(b, a)),
            CellsOp::Intersection(a, b) if a > b => self.cells_op(CellsOp::Intersection(b, a)),
            _ => match self.most_of(&op) {
                0 => NO_CELLS,
                most => self.compute(Known::Cells(op), Bounds::Cells(most)),
            },
        }
    }

    pub(crate) fn number_op(&mut self, mut op: NumberOp) -> Register {
        use Arithmetic::{Add, And, Divide, Max, Min, Multiply, Or, Subtract};
        let (mut is_faulty, mut is_fixed) = (false, !matches!(op, NumberOp::Remembered(..)));
        op.for_each_operand(&mut |&mut operand| {
            (is_faulty, is_fixed) = (is_faulty || operand <= FAULTY_NUMBER, is_fixed && self.is_fixed(operand));
        });
        self.size += 1;
        if is_faulty {
            return FAULTY_NUMBER;
        } else if is_fixed {
            return self.fixed(self.work_out_number(&op));
        }
        let is_truth = |register| matches!(self.range(register), (0.., ..=1));
        match op {
            NumberOp::Select(_, a, b) if a == b => a,
            NumberOp::Select(YES, a, _) | NumberOp::Select(NO, _, a) | NumberOp::Select(a, YES, NO) => a,
            NumberOp::Arithmetic(Add | Or, NO, a) | NumberOp::Arithmetic(Add | Subtract | Or, a, NO) => a,
            NumberOp::Arithmetic(Multiply, YES, a) | NumberOp::Arithmetic(Multiply | Divide, a, YES) => a,
            NumberOp::Arithmetic(And, YES, a) | NumberOp::Arithmetic(And, a, YES) if is_truth(a) => a,
            NumberOp::Arithmetic(Min, a, b) if self.range(a).1 <= self.range(b).0 => a,
            NumberOp::Arithmetic(Max, a, b) if self.range(a).0 >= self.range(b).1 => a,
            _ => match self.range_of(&op) {
                (low, high) if low == high => self.fixed(low),
                (low, high) => self.compute(Known::Number(op), Bounds::Number(low, high)),
            },
        }
    }

    pub(crate) fn union(&mut self, a: Register, b: Register) -> Register {
        self.cells_op(CellsOp::Union(a, b))
    }

    pub(crate) fn intersection(&mut self, a: Register, b: Register) -> Register {
        self.cells_op(CellsOp::Intersection(a, b))
    }

    pub(crate) fn difference(&mut self, a: Register, b: Register) -> Register {
        self.cells_op(CellsOp::Difference(a, b))
    }

    /// The cells if the condition holds, and otherwise none.
    pub(crate) fn only_if(&mut self, condition: Register, cells: Register) -> Register {
        self.cells_op(CellsOp::Select(condition, cells, NO_CELLS))
    }

    /// Between two sets, or between two numbers.
    pub(crate) fn select(&mut self, condition: Register, one: Register, other: Register) -> Register {
        match self.bounds(one) {
            Bounds::Cells(_) => self.cells_op(CellsOp::Select(condition, one, other)),
            Bounds::Number(..) => self.number_op(NumberOp::Select(condition, one, other)),
        }
    }

    pub(crate) fn any(&mut self, cells: Register) -> Register {
        self.number_op(NumberOp::Any(cells))
    }

    pub(crate) fn meets(&mut self, a: Register, b: Register) -> Register {
        let common = self.intersection(a, b);
        self.any(common)
    }

    pub(crate) fn arithmetic(&mut self, how: Arithmetic, a: Register, b: Register) -> Register {
        self.number_op(NumberOp::Arithmetic(how, a, b))
    }

    pub(crate) fn with_fixed(&mut self, how: Arithmetic, a: Register, b: i64) -> Register {
        let b = self.fixed(b);
        self.arithmetic(how, a, b)
    }

    pub(crate) fn and(&mut self, a: Register, b: Register) -> Register {
        self.arithmetic(Arithmetic::And, a, b)
    }

    pub(crate) fn or(&mut self, a: Register, b: Register) -> Register {
        self.arithmetic(Arithmetic::Or, a, b)
    }

    /// Also whether a number is 0.
    pub(crate) fn not(&mut self, truth: Register) -> Register {
        self.arithmetic(Arithmetic::Equal, truth, NO)
    }

    pub(crate) fn clamped(&mut self, number: Register, high: i64) -> Register {
        let number = self.with_fixed(Arithmetic::Max, number, 0);
        self.with_fixed(Arithmetic::Min, number, high)
    }

    pub(crate) fn push(&mut self, instruction: Instruction) {
        self.size += 1;
        self.innermost().0.push(instruction);
    }

    /// The instructions of the innermost block, so far.
    pub(crate) fn instructions(&mut self) -> &[Instruction] {
        &self.innermost().0
    }

    pub(crate) fn open(&mut self) {
        self.blocks.push(Default::default());
    }

    pub(crate) fn close(&mut self) -> Vec<Instruction> {
        let (block, known) = self.blocks.pop().expect("a block is open");
        known.iter().for_each(|known| _ = self.known.remove(known));
        block
    }

    /// Closes a block, which runs only if the condition holds.
    pub(crate) fn close_if(&mut self, condition: Register) {
        let (block, mut run) = (self.close(), Vec::new());
        for instruction in block {
            // A choice cannot stand in an inner block, so it takes the condition as its guard.
            let Instruction::Choose { guard, from, chosen, most, reason } = instruction else {
                run.push(instruction);
                continue;
            };
            self.push_if(condition, std::mem::take(&mut run));
            let guard = self.select(condition, guard, NO);
            self.push(Instruction::Choose { guard, from, chosen, most, reason });
        }
        self.push_if(condition, run);
    }

    /// A few simple operations are run whatever the condition. They have a value even for stale inputs.
    fn push_if(&mut self, condition: Register, block: Vec<Instruction>) {
        let is_simple = |instruction: &Instruction| match instruction {
            Instruction::Cells(_, op) => op.cost() == 1,
            Instruction::Number(_, op) => op.cost() == 1,
            _ => false,
        };
        match block.len() < WORTH_SKIPPING && block.iter().all(is_simple) {
            true => self.innermost().0.extend(block),
            false => self.push(Instruction::If(condition, block)),
        }
    }

    fn innermost(&mut self) -> &mut (Vec<Instruction>, Vec<Known>) {
        self.blocks.last_mut().expect("the outermost block is never closed")
    }

    fn register(&mut self, source: Source, bounds: Bounds) -> Register {
        self.size += 1;
        self.registers.push((source, bounds));
        Register(self.registers.len() as u32 - 1)
    }

    fn compute(&mut self, op: Known, bounds: Bounds) -> Register {
        if let Some(&register) = self.known.get(&op) {
            return register;
        }
        let register = self.fresh(bounds);
        self.known.insert(op.clone(), register);
        let (block, known) = self.innermost();
        known.push(op.clone());
        block.push(match op {
            Known::Cells(op) => Instruction::Cells(register, op),
            Known::Number(op) => Instruction::Number(register, op),
        });
        register
    }

    fn words(&self, bounds: Bounds) -> usize {
        if bounds.is_cells() { self.layout.words() } else { 1 }
    }
}
