//! A routine's blocks and their steps.

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, JumpTableData};

use super::Emitter;
use super::words::{Known, Unknown};
use crate::graph::Node;
use crate::limits::MAX_INSTRUCTIONS;
use crate::optimise::{Routine, Step};

impl Emitter<'_, '_> {
    pub(super) fn is_too_large(&self) -> bool {
        self.code.func.dfg.num_insts() > MAX_INSTRUCTIONS || self.graph.is_too_large()
    }

    pub(super) fn routine(&mut self, routine: &Routine) {
        self.blocks = routine.iter().map(|_| self.code.create_block()).collect();
        self.jump(self.blocks[0], &[]);
        for (index, steps) in routine.iter().enumerate() {
            self.code.switch_to_block(self.blocks[index]);
            let mut nodes = Vec::new();
            nodes_in(steps, &mut nodes);
            self.inputs = self.graph.inputs_of(&nodes);
            self.scoped(|this| this.steps(steps));
        }
    }

    /// Says whether they can reach their end.
    fn steps(&mut self, steps: &[Step]) -> bool {
        steps.iter().all(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> bool {
        match *step {
            Step::Evaluate(ref nodes) => self.evaluate(nodes),
            Step::Write(ref writes) => {
                let overwritten = writes.iter().filter_map(|&(place, _)| self.graph.input_at(place));
                let still_needed = overwritten.filter(|input| self.inputs.contains(input));
                self.evaluate(&writes.iter().map(|&(_, node)| node).chain(still_needed).collect::<Vec<_>>());
                for &(place, node) in writes {
                    let words = self.words(node);
                    self.write(place, &words);
                }
            }
            Step::If { condition, is_rare, ref then } => return self.when(condition, is_rare, then),
            Step::Each { level, over, ref body } => {
                let mut nodes = Vec::new();
                nodes_in(body, &mut nodes);
                self.evaluate(&self.graph.invariants(&nodes, level));
                self.for_each((level, over), &[], |this, _, _| {
                    this.steps(body);
                    Vec::new()
                });
            }
            Step::Remember(hash) => {
                let hash = self.word(hash);
                self.remember(hash);
            }
            Step::FillBag(cells) => self.fill_bag(cells),
            Step::Draw { bag, rank, last, into } => {
                let [rank, last] = [rank, last].map(|index| self.word(index));
                let [drawn, last] = [rank, last].map(|index| self.noted(bag, index));
                self.note(bag, rank, last);
                self.write(into, &[drawn]);
            }
            Step::List(kind, parts) => {
                let parts = self.all_words(&parts);
                self.list(kind, &parts);
            }
            Step::Jump(block) => self.jump(self.blocks[block], &[]),
            Step::Switch(index, ref blocks) => self.switch(index, blocks),
            Step::Return => self.finish(),
        }
        !matches!(step, Step::Jump(_) | Step::Switch(..) | Step::Return)
    }

    fn when(&mut self, condition: Node, is_rare: bool, then: &[Step]) -> bool {
        match self.word(condition) {
            Known(0) => true,
            Known(_) => self.steps(then),
            condition @ Unknown(_) => {
                let (taken, rest) = (self.code.create_block(), self.code.create_block());
                if is_rare {
                    self.code.set_cold_block(taken);
                }
                self.branch(condition, (taken, &[]), (rest, &[]));
                self.code.switch_to_block(taken);
                if self.scoped(|this| this.steps(then)) {
                    self.jump(rest, &[]);
                }
                self.code.switch_to_block(rest);
                true
            }
        }
    }

    /// An index that is too high takes the last block.
    fn switch(&mut self, index: Node, blocks: &[usize]) {
        let index = self.word(index);
        let index = self.value(index);
        let index = self.code.ins().ireduce(I32, index);
        let calls: Vec<_> =
            blocks.iter().map(|&block| self.code.func.dfg.block_call(self.blocks[block], &[])).collect();
        let table = self.code.create_jump_table(JumpTableData::new(calls[calls.len() - 1], &calls[..calls.len() - 1]));
        self.code.ins().br_table(index, table);
    }
}

fn nodes_in(steps: &[Step], nodes: &mut Vec<Node>) {
    for step in steps {
        match *step {
            Step::If { condition, ref then, .. } => {
                nodes.push(condition);
                nodes_in(then, nodes);
            }
            Step::Each { over, ref body, .. } => {
                nodes.extend(over.arguments());
                nodes_in(body, nodes);
            }
            Step::List(_, parts) => nodes.extend(parts),
            Step::Evaluate(ref all) => nodes.extend(all),
            Step::Write(ref writes) => nodes.extend(writes.iter().map(|&(_, node)| node)),
            Step::Remember(node) | Step::FillBag(node) | Step::Switch(node, _) => nodes.push(node),
            Step::Draw { rank, last, .. } => nodes.extend([rank, last]),
            Step::Jump(_) | Step::Return => {}
        }
    }
}
