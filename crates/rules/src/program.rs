//! What a rule file becomes once its options are chosen: procedures on sets of cells and whole numbers.
//!
//! A procedure reads the fields of a position into registers, works out new values, and writes some back. Each
//! register is given its value in one place. Every operation has a value for all inputs, and every loop has a bound.

use quadrille_core::game::Seat;

use crate::syntax::tree::Verdict;

/// It holds a set of cells or a number. Truths are 0 and 1. In a [`Procedure`] it is the index of its first word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Register(pub(crate) u32);

impl Register {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Takes the members that are in `from`, and moves them so many cells on in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shift {
    pub(crate) from: Register,
    pub(crate) by: i32,
}

/// An operation whose value is a set of cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum CellsOp {
    Union(Register, Register),
    Intersection(Register, Register),
    Difference(Register, Register),
    Shift(Register, Shift),
    /// The cells of `within` that can be reached from those of `seeds` that are in it.
    Flood {
        seeds: Register,
        within: Register,
        shifts: Box<[Shift]>,
        most_rounds: u32,
    },
    First(Register),
    /// Between two corners, each a column and a row.
    Block([Register; 4]),
    /// The second if the first is true, and otherwise the third.
    Select(Register, Register, Register),
}

/// An operation whose value is a number. Sums and products stop at the ends of 64 bits.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum NumberOp {
    Count(Register),
    Any(Register),
    /// The sum over some cells of a number whose bits are kept as sets, the lowest first.
    Total(Register, Box<[Register]>),
    /// Of the first cell, or 0 if there is none.
    Column(Register),
    Row(Register),
    Arithmetic(Arithmetic, Register, Register),
    Select(Register, Register, Register),
    /// Of some sets and some numbers. Its lowest three bits are 0.
    Hash(Box<[Register]>, Box<[Register]>),
    /// How many remembered positions are equal to the first number in the bits of the second.
    Remembered(Register, Register),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds down. Dividing by 0 gives 0.
    Divide,
    /// What is left by [`Arithmetic::Divide`].
    Remainder,
    Min,
    Max,
    Equal,
    Less,
    /// Bit by bit.
    And,
    Or,
}

/// What is chosen from or drawn from.
#[derive(Debug, Clone)]
pub(crate) enum Domain {
    /// Gives a set of one cell.
    Cells(Register),
    /// Gives a number from the first to the second.
    Range(Register, Register),
    /// Gives the code of a part whose truth holds.
    Listed(Box<[(Part, Register)]>),
}

/// One choice in a move, or one random draw: a cell, a number or a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Part(pub(crate) u16);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Cell(u16),
    Number(i64),
    /// An index into the game's words.
    Word(usize),
}

impl Part {
    pub(crate) const NONE: Self = Self(u16::MAX);
    pub(crate) const FIRST_NUMBER: u16 = 1024;
    const FIRST_WORD: u16 = 2048;
    pub(crate) const MAX_WORDS: usize = 60_000;

    pub(crate) fn number(number: i64) -> Self {
        Self(Self::FIRST_NUMBER + number as u16)
    }

    pub(crate) fn word(index: usize) -> Self {
        Self(Self::FIRST_WORD + index as u16)
    }

    pub(crate) fn meaning(self) -> Meaning {
        match self.0 {
            cell @ ..Self::FIRST_NUMBER => Meaning::Cell(cell),
            code @ ..Self::FIRST_WORD => Meaning::Number((code - Self::FIRST_NUMBER).into()),
            code => Meaning::Word((code - Self::FIRST_WORD).into()),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Instruction {
    Cells(Register, CellsOp),
    Number(Register, NumberOp),
    /// When it is skipped its registers hold anything, and only a `Select` on the same condition may use them.
    If(Register, Vec<Self>),
    Loop(Box<Loop>),
    /// Runs the rest of its block once for each member, or just once if `guard` is false.
    ///
    /// It stands only in a procedure's own block, or in that of an `Exists`.
    Choose {
        guard: Register,
        from: Domain,
        chosen: Register,
        most: u32,
        reason: usize,
    },
    Require {
        condition: Register,
        reason: usize,
        /// Whether it follows some of the move's changes, and so looks at the position as they leave it.
        is_late: bool,
    },
    /// Whether some choices lead to the end of the block.
    Exists(Register, Vec<Self>),
    /// A member at random. If there is none it gives no cell, 0, or [`Part::NONE`].
    Draw(Register, Domain),
    Conclude {
        guard: Register,
        verdict: Verdict,
        seat: Seat,
        ending: usize,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Loop {
    /// A set of cells or a range.
    pub(crate) over: Domain,
    pub(crate) member: Register,
    pub(crate) most: u32,
    /// Looked at before each round.
    pub(crate) proceed: Register,
    pub(crate) carried: Vec<Carried>,
    pub(crate) body: Vec<Instruction>,
}

/// A register that starts as `start`, becomes `next` after each round, and holds the loop's result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Carried {
    pub(crate) variable: Register,
    pub(crate) start: Register,
    pub(crate) next: Register,
    pub(crate) is_cells: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Procedure {
    /// The registers are the position's fields, then these words, then the rest.
    pub(crate) constants: Box<[u64]>,
    /// The words in all its registers.
    pub(crate) size: usize,
    pub(crate) body: Vec<Instruction>,
    pub(crate) outputs: Vec<Output>,
}

/// Where a register goes when the procedure ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Output {
    pub(crate) word: usize,
    pub(crate) from: Register,
    pub(crate) is_cells: bool,
}

impl CellsOp {
    pub(crate) fn for_each_operand(&mut self, visit: &mut impl FnMut(&mut Register)) {
        match self {
            Self::Union(a, b) | Self::Intersection(a, b) | Self::Difference(a, b) => {
                [a, b].into_iter().for_each(visit);
            }
            Self::Shift(cells, shift) => [cells, &mut shift.from].into_iter().for_each(visit),
            Self::Flood { seeds, within, shifts, .. } => {
                [seeds, within].into_iter().chain(shifts.iter_mut().map(|shift| &mut shift.from)).for_each(visit);
            }
            Self::First(cells) => visit(cells),
            Self::Block(corners) => corners.iter_mut().for_each(visit),
            Self::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
        }
    }
}

impl NumberOp {
    pub(crate) fn for_each_operand(&mut self, visit: &mut impl FnMut(&mut Register)) {
        match self {
            Self::Count(a) | Self::Any(a) | Self::Column(a) | Self::Row(a) => visit(a),
            Self::Total(cells, bits) => bits.iter_mut().chain([cells]).for_each(visit),
            Self::Arithmetic(_, a, b) | Self::Remembered(a, b) => [a, b].into_iter().for_each(visit),
            Self::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Self::Hash(sets, numbers) => sets.iter_mut().chain(numbers.iter_mut()).for_each(visit),
        }
    }
}

impl Domain {
    fn for_each_operand(&mut self, visit: &mut impl FnMut(&mut Register)) {
        match self {
            Self::Cells(cells) => visit(cells),
            Self::Range(low, high) => [low, high].into_iter().for_each(visit),
            Self::Listed(members) => members.iter_mut().for_each(|(_, guard)| visit(guard)),
        }
    }
}

impl Instruction {
    /// The registers that it reads, apart from those that its block reads.
    pub(crate) fn for_each_operand(&mut self, visit: &mut impl FnMut(&mut Register)) {
        match self {
            Self::Cells(_, op) => op.for_each_operand(visit),
            Self::Number(_, op) => op.for_each_operand(visit),
            Self::If(condition, _) | Self::Require { condition, .. } | Self::Conclude { guard: condition, .. } => {
                visit(condition);
            }
            Self::Loop(each) => {
                each.over.for_each_operand(visit);
                visit(&mut each.proceed);
                each.carried.iter_mut().flat_map(|carried| [&mut carried.start, &mut carried.next]).for_each(visit);
            }
            Self::Choose { guard, from, .. } => {
                visit(guard);
                from.for_each_operand(visit);
            }
            Self::Draw(_, from) => from.for_each_operand(visit),
            Self::Exists(..) => {}
        }
    }

    /// The registers that it gives values to, apart from those that its block does.
    pub(crate) fn for_each_result(&mut self, visit: &mut impl FnMut(&mut Register)) {
        match self {
            Self::Cells(to, _) | Self::Number(to, _) | Self::Exists(to, _) | Self::Draw(to, _) => visit(to),
            Self::Choose { chosen, .. } => visit(chosen),
            Self::Loop(each) => {
                visit(&mut each.member);
                each.carried.iter_mut().for_each(|carried| visit(&mut carried.variable));
            }
            Self::If(..) | Self::Require { .. } | Self::Conclude { .. } => {}
        }
    }

    pub(crate) fn block(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::If(_, body) | Self::Exists(_, body) => Some(body),
            Self::Loop(each) => Some(&mut each.body),
            _ => None,
        }
    }
}

/// Visits every instruction, each before those in its block.
pub(crate) fn walk(block: &mut [Instruction], visit: &mut impl FnMut(&mut Instruction)) {
    for instruction in block {
        visit(instruction);
        if let Some(inner) = instruction.block() {
            walk(inner, visit);
        }
    }
}
