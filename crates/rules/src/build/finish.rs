//! From a block to a procedure: unused instructions go, registers get their places, and the cost is bounded.

use quadrille_core::grid::Bits;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, Source};
use crate::interpreter::Context;
use crate::layout::Cells;
use crate::limits::MAX_HISTORY;
use crate::operations::Inputs;
use crate::play::History;
use crate::program::{Carried, CellsOp, Domain, Instruction, Loop, NumberOp, Output, Procedure, Register, walk};

/// A loop over constants that costs more than this is left for the game to run.
const MAX_FOLDED_COST: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To find the choices that pass every requirement.
    Legality,
    /// The same, without the late requirements.
    Candidates,
    /// To make a move that is known to be legal.
    Effects,
}

/// The most that a block can do.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) operations: u64,
    /// The sets of choices that it allows.
    pub(crate) moves: u64,
    pub(crate) draws: u64,
}

impl CellsOp {
    pub(super) fn cost(&self) -> u64 {
        match self {
            Self::Flood { shifts, most_rounds, .. } => 2 + shifts.len() as u64 * u64::from(*most_rounds),
            Self::Block([column, row, other_column, other_row]) => [(column, other_column), (row, other_row)]
                .iter()
                .map(|(one, other)| if one == other { 2 } else { 16 })
                .product(),
            _ => 1,
        }
    }
}

impl NumberOp {
    pub(super) fn cost(&self) -> u64 {
        match self {
            Self::Total(_, bits) => 1 + bits.len() as u64,
            Self::Hash(sets, numbers) => (1 + sets.len() + numbers.len()) as u64,
            // These comparisons are far quicker than an instruction.
            Self::Remembered(..) => MAX_HISTORY as u64 / 8,
            _ => 1,
        }
    }
}

impl Cost {
    fn of(block: &[Instruction], purpose: Purpose, cell_count: u64) -> Self {
        let mut cost = Self { moves: 1, ..Self::default() };
        for instruction in block {
            let once = |operations| (1, Self { operations, ..Self::default() });
            let (times, each) = match instruction {
                Instruction::Cells(_, op) => once(op.cost()),
                Instruction::Number(_, op) => once(op.cost()),
                Instruction::If(_, body) => (1, Self::of(body, purpose, cell_count)),
                Instruction::Exists(_, body) => (1, Self::of(body, Purpose::Legality, cell_count)),
                Instruction::Loop(each) => {
                    let body = Self::of(&each.body, purpose, cell_count);
                    let operations = body.operations.saturating_add(each.carried.len() as u64);
                    (u64::from(each.most).max(1), Self { operations, ..body })
                }
                Instruction::Choose { most, from, .. } => {
                    let listed = if let Domain::Listed(members) = from { members.len() as u64 } else { 0 };
                    cost.operations = cost.operations.saturating_add(cost.moves.saturating_mul(listed));
                    if purpose != Purpose::Effects {
                        cost.moves = cost.moves.saturating_mul(u64::from(*most).max(1));
                    }
                    once(1)
                }
                Instruction::Draw(..) => (1, Self { operations: cell_count, moves: 0, draws: 1 }),
                Instruction::Require { .. } | Instruction::Conclude { .. } => once(1),
            };
            let operations = each.operations.max(1).saturating_mul(times).saturating_mul(cost.moves);
            cost.operations = cost.operations.saturating_add(operations);
            cost.draws = cost.draws.saturating_add(each.draws.saturating_mul(times));
        }
        cost
    }
}

impl Builder {
    /// `outputs` are registers, each with the word that it goes to.
    pub(crate) fn procedure(
        &mut self,
        mut body: Vec<Instruction>,
        outputs: &[(usize, Register)],
        purpose: Purpose,
    ) -> (Procedure, Cost) {
        let mut outputs: Vec<_> = (outputs.iter())
            .map(|&(word, from)| Output { word, from: self.resolved(from), is_cells: self.bounds(from).is_cells() })
            .collect();
        walk(&mut body, &mut |instruction| {
            instruction.for_each_operand(&mut |operand| *operand = self.resolved(*operand));
        });
        let mut needed = outputs.iter().map(|output| output.from).collect();
        prune(&mut body, &mut needed, purpose);
        let cost = Cost::of(&body, purpose, self.layout.board.cell_count() as u64);

        let mut fixed: Vec<_> = needed.into_iter().filter(|&register| self.is_fixed(register)).collect();
        fixed.sort_unstable();
        let (mut places, mut constants) = (FxHashMap::default(), Vec::new());
        for register in fixed {
            places.insert(register, self.field_words + constants.len());
            match self.cells_value(register) {
                Some(cells) => constants.extend(&cells.0[..self.layout.words()]),
                None => constants.push(self.number(register) as u64),
            }
        }
        let mut size = self.field_words + constants.len();
        let mut place = |register: &mut Register| {
            let (source, bounds) = self.registers[register.index()];
            let new = || {
                size += self.words(bounds);
                size - self.words(bounds)
            };
            register.0 =
                if let Source::Field(word) = source { word } else { *places.entry(*register).or_insert_with(new) }
                    as u32;
        };
        walk(&mut body, &mut |instruction| {
            instruction.for_each_operand(&mut place);
            instruction.for_each_result(&mut place);
        });
        outputs.iter_mut().for_each(|output| place(&mut output.from));
        (Procedure { constants: constants.into(), size, body, outputs }, cost)
    }

    /// Adds a loop, and gives the register that then holds each of its variables.
    pub(crate) fn push_loop(&mut self, mut each: Loop) -> Vec<Register> {
        let is_unchanged = |this: &Self, carried: &Carried| this.resolved(carried.next) == carried.variable;
        let results = each
            .carried
            .iter()
            .map(|carried| if is_unchanged(self, carried) { carried.start } else { carried.variable });
        let results: Vec<_> = results.collect();
        let (unchanged, changed) =
            each.carried.into_iter().partition::<Vec<_>, _>(|carried| is_unchanged(self, carried));
        for carried in unchanged {
            self.registers[carried.variable.index()].0 = Source::SameAs(carried.start);
        }
        each.carried = changed;
        // The variables are given their next values one by one, so none may take its value straight from another.
        let variables: FxHashSet<_> = each.carried.iter().map(|carried| carried.variable).collect();
        for carried in &mut each.carried {
            let next = carried.next;
            if variables.contains(&self.resolved(next)) {
                carried.next = self.fresh(self.bounds(next));
                each.body.push(match carried.is_cells {
                    true => Instruction::Cells(carried.next, CellsOp::Union(next, next)),
                    false => Instruction::Number(carried.next, NumberOp::Select(next, next, next)),
                });
            }
        }
        let mut block = vec![Instruction::Loop(Box::new(each))];
        self.folded(&mut block, &results).unwrap_or_else(|| {
            block.into_iter().for_each(|instruction| self.push(instruction));
            results
        })
    }

    /// The values of some results, if the block that makes them reads only constants and has no effects.
    fn folded(&mut self, block: &mut [Instruction], results: &[Register]) -> Option<Vec<Register>> {
        let (mut inside, mut operands, mut is_pure) = (FxHashSet::default(), results.to_vec(), true);
        walk(block, &mut |instruction| {
            is_pure &= !matches!(instruction, Instruction::Number(_, NumberOp::Remembered(..)))
                && !has_effect(instruction, Purpose::Legality)
                && !has_effect(instruction, Purpose::Effects);
            instruction.for_each_result(&mut |result| _ = inside.insert(*result));
            instruction.for_each_operand(&mut |operand| operands.push(*operand));
        });
        self.size += operands.len() / 16;
        if !is_pure || !operands.iter().all(|operand| inside.contains(operand) || self.is_fixed(*operand)) {
            return None;
        }
        let words = Cells::CAPACITY / 64;
        let outputs: Vec<_> = (0..).step_by(words).zip(results.iter().copied()).collect();
        let (procedure, cost) = self.procedure(block.to_vec(), &outputs, Purpose::Effects);
        if cost.operations > MAX_FOLDED_COST {
            return None;
        }
        self.size += cost.operations as usize / 32;
        let (context, mut values) = (Context::new(&self.layout, History::NONE), vec![Cells::EMPTY.0; results.len()]);
        context.examine(&procedure, &vec![0; self.field_words], &[], values.as_flattened_mut()).ok()?;
        let fixed = |(&result, value): (_, [u64; 11])| match self.bounds(result).is_cells() {
            true => self.fixed_cells(Bits(value)),
            false => self.fixed(value[0] as i64),
        };
        Some(results.iter().zip(values).map(fixed).collect())
    }

    fn resolved(&self, mut register: Register) -> Register {
        while let Source::SameAs(other) = self.registers[register.index()].0 {
            register = other;
        }
        register
    }
}

fn has_effect(instruction: &Instruction, purpose: Purpose) -> bool {
    match instruction {
        Instruction::Choose { .. } => true,
        Instruction::Require { is_late, .. } => {
            purpose == Purpose::Legality || purpose == Purpose::Candidates && !is_late
        }
        Instruction::Draw(..) | Instruction::Conclude { .. } => purpose == Purpose::Effects,
        _ => false,
    }
}

/// Whether a loop or an `If` has an effect inside it.
fn holds_effect(block: &[Instruction], purpose: Purpose) -> bool {
    block.iter().any(|instruction| match instruction {
        Instruction::If(_, body) => holds_effect(body, purpose),
        Instruction::Loop(each) => holds_effect(&each.body, purpose),
        _ => has_effect(instruction, purpose),
    })
}

/// Keeps the instructions that have an effect or give a needed value, and adds what they read to `needed`.
fn prune(block: &mut Vec<Instruction>, needed: &mut FxHashSet<Register>, purpose: Purpose) {
    let mut kept = Vec::new();
    for mut instruction in std::mem::take(block).into_iter().rev() {
        let mut is_kept = has_effect(&instruction, purpose);
        instruction.for_each_result(&mut |result| is_kept |= needed.contains(result));
        match &mut instruction {
            Instruction::If(_, body) => {
                prune(body, needed, purpose);
                is_kept = !body.is_empty();
            }
            Instruction::Loop(each) if is_kept || holds_effect(&each.body, purpose) => {
                needed.extend(each.carried.iter().map(|carried| carried.next));
                prune(&mut each.body, needed, purpose);
                is_kept = true;
            }
            Instruction::Exists(_, body) if is_kept => prune(body, needed, Purpose::Legality),
            _ => {}
        }
        if is_kept {
            instruction.for_each_operand(&mut |operand| _ = needed.insert(*operand));
            kept.push(instruction);
        }
    }
    kept.reverse();
    *block = kept;
}
