//! Gives a graph's values to registers. When they run out, it spills the one that is not needed for longest.

use super::graph::{Base, Graph, Id, Inputs, Node, TERNARY_INPUTS};
use super::synthesis::Op;
use crate::kernel::Ends;

pub(super) const MAX_SPILLS: usize = 256;
pub(super) const SPILL_BYTES: usize = 64;

pub(super) type Register = u8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Register(Register),
    Memory(Base, usize),
}

/// The destination is first.
#[derive(Debug, Clone, Copy)]
pub(super) enum Instruction {
    Load(Register, Operand),
    Store(Base, usize, Register),
    /// For `AndNot`, it is the register that is negated.
    Gate(Op, Register, Register, Operand),
    /// The destination is the first input too.
    Ternary(u8, Register, Register, Operand),
    Shift(bool, Register, Register),
    Permute(Register, Register, Operand),
    /// Copies a word of the results to the first offset from the second, moved by one bit: upwards if true.
    Pad(Ends, bool, usize, usize),
}

struct Allocator {
    /// For each value: the steps that still need it, last first, and where it is in memory.
    uses: Vec<Vec<usize>>,
    homes: Vec<Option<(Base, usize)>>,
    registers: Vec<Option<Id>>,
    free_spills: Vec<usize>,
    code: Vec<Instruction>,
}

/// With `is_in_place`, nothing is stored until everything has been read. It gives `None` if there are too many spills.
pub(super) fn allocate(graph: &Graph, registers: usize, is_in_place: bool) -> Option<Vec<Instruction>> {
    // A step is a value to compute, or with an offset to store.
    let stores =
        |id: Id| graph.stores.iter().filter(move |store| store.0 == id).map(|&(id, offset)| (id, Some(offset)));
    let mut steps: Vec<_> =
        graph.order().into_iter().flat_map(|id| [(id, None)].into_iter().chain(stores(id))).collect();
    steps.retain(|&(id, offset)| offset.is_some() || !matches!(graph.nodes[id], Node::Load(..)));
    if is_in_place {
        steps.sort_by_key(|step| step.1.is_some());
    }
    let inputs = |&(id, offset): &(Id, Option<usize>)| {
        if offset.is_some() { Inputs::from_iter([id]) } else { graph.nodes[id].inputs() }
    };
    let homes =
        graph.nodes.iter().map(|&node| if let Node::Load(base, offset) = node { Some((base, offset)) } else { None });
    let (uses, free_spills) =
        (vec![Vec::new(); graph.nodes.len()], (0..MAX_SPILLS).rev().map(|slot| slot * SPILL_BYTES).collect());
    let mut allocator =
        Allocator { uses, homes: homes.collect(), registers: vec![None; registers], free_spills, code: Vec::new() };
    for (at, step) in steps.iter().enumerate().rev() {
        inputs(step).into_iter().for_each(|input| allocator.uses[input].push(at));
    }
    for step @ &(id, offset) in &steps {
        let instruction = match (offset, graph.nodes[id]) {
            (Some(offset), _) => Instruction::Store(Base::To, offset, allocator.load(id)?),
            (None, node) => allocator.compute(id, node)?,
        };
        allocator.code.push(instruction);
        if offset.is_some() {
            allocator.release(&inputs(step));
        }
    }
    Some(allocator.code)
}

impl Allocator {
    fn register(&self, id: Id) -> Option<Register> {
        self.registers.iter().position(|&held| held == Some(id)).map(|at| at as Register)
    }

    /// An input of the step in hand is needed soonest of all, so it is never the one to go.
    fn claim(&mut self, id: Id) -> Option<Register> {
        let next_use = |held: &Option<Id>| held.and_then(|held| self.uses[held].last().copied()).unwrap_or(usize::MAX);
        let at = (0..self.registers.len()).max_by_key(|&at| next_use(&self.registers[at]))?;
        if let Some(old) = self.registers[at].replace(id).filter(|&old| self.homes[old].is_none()) {
            let offset = self.free_spills.pop()?;
            self.homes[old] = Some((Base::Spills, offset));
            self.code.push(Instruction::Store(Base::Spills, offset, at as Register));
        }
        Some(at as Register)
    }

    fn load(&mut self, id: Id) -> Option<Register> {
        self.register(id).or_else(|| {
            let ((base, offset), register) = (self.homes[id]?, self.claim(id)?);
            self.code.push(Instruction::Load(register, Operand::Memory(base, offset)));
            Some(register)
        })
    }

    fn is_wanted_again(&self, id: Id) -> bool {
        matches!(self.uses[id][..], [.., next, now] if next < now + self.registers.len() / 2)
    }

    /// A value is read straight from memory, unless it is about to be needed again.
    fn operand(&mut self, id: Id) -> Option<Operand> {
        match self.homes[id].filter(|_| self.register(id).is_none() && !self.is_wanted_again(id)) {
            Some((base, offset)) => Some(Operand::Memory(base, offset)),
            None => self.load(id).map(Operand::Register),
        }
    }

    fn release(&mut self, inputs: &[Id]) {
        for &input in inputs {
            self.uses[input].pop();
            if self.uses[input].is_empty() {
                self.registers.iter_mut().filter(|held| **held == Some(input)).for_each(|held| *held = None);
                self.free_spills.extend(self.homes[input].filter(|home| home.0 == Base::Spills).map(|home| home.1));
            }
        }
    }

    fn compute(&mut self, id: Id, node: Node) -> Option<Instruction> {
        let (first, second) = match node {
            Node::Ternary(truth, inputs) => return self.ternary(id, truth, inputs),
            Node::Gate(op, one, other) if op == Op::AndNot || self.register(one).is_none() => (other, one),
            Node::Gate(_, one, other) | Node::Permute(one, other) => (one, other),
            Node::Shift(_, input) => (input, input),
            Node::Load(..) => return None,
        };
        let (first, second) = (self.load(first)?, self.operand(second)?);
        // The result may take an input's register. It spills nothing if that is free, so no slot is reused too soon.
        let is_freed = node.inputs().iter().any(|&input| self.uses[input].len() == 1 && self.register(input).is_some());
        let early = if is_freed { None } else { Some(self.claim(id)?) };
        self.release(&node.inputs());
        let result = early.or_else(|| self.claim(id))?;
        Some(match node {
            Node::Gate(op, ..) => Instruction::Gate(op, result, first, second),
            Node::Shift(is_up, _) => Instruction::Shift(is_up, result, first),
            _ => Instruction::Permute(result, first, second),
        })
    }

    /// The first input is overwritten, so that is one that is not needed again if possible, and otherwise a copy.
    fn ternary(&mut self, id: Id, truth: u8, inputs: [Id; 3]) -> Option<Instruction> {
        let is_last_use = |input: Id| self.uses[input].first() == self.uses[input].last();
        let mut order = [0, 1, 2];
        order.sort_by_key(
            |&at| if self.register(inputs[at]).is_none() { 2 } else { u8::from(!is_last_use(inputs[at])) },
        );
        let ([first, second, third], dies) = (order.map(|at| inputs[at]), is_last_use(inputs[order[0]]));
        let (second, third) = (self.load(second)?, self.operand(third)?);
        // A copy of a register is free, and a second unaligned load is not.
        if self.is_wanted_again(first) {
            self.load(first)?;
        }
        let result = match self.register(first) {
            Some(register) if dies => register,
            held => {
                let (source, copy) = (
                    held.map(Operand::Register)
                        .or(self.homes[first].map(|(base, offset)| Operand::Memory(base, offset)))?,
                    self.claim(id)?,
                );
                self.code.push(Instruction::Load(copy, source));
                copy
            }
        };
        self.release(&inputs);
        self.registers[usize::from(result)] = Some(id);
        let row = |bit: u32| (0..3).map(|place| (TERNARY_INPUTS[place] >> bit & 1) << (2 - order[place])).sum::<u8>();
        Some(Instruction::Ternary((0..8).map(|bit| (truth >> row(bit) & 1) << bit).sum(), result, second, third))
    }
}
