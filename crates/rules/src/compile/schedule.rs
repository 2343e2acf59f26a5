//! The order in which nodes are worked out. What only one arm of a `Select` needs is skipped, if it costs enough.

use rustc_hash::FxHashMap;

use super::words::ZERO;
use super::{Emitter, Words};
use crate::graph::{Node, Op, TableId};
use crate::layout::Cells;

/// About the instructions that could run in the time that a branch loses by being mispredicted.
const WORTH_SKIPPING: usize = 30;
const MAX_NESTED_BRANCHES: usize = 24;

/// A branch, by the first `Select` that can share it, and which way it goes.
type Arm = (Node, usize);

#[derive(Default)]
struct Branch {
    selects: Vec<Node>,
    /// Its condition, and whatever its arms share with each other or with the rest.
    needs: Vec<Node>,
    cost: usize,
}

impl Emitter<'_, '_> {
    pub(super) fn evaluate(&mut self, roots: &[Node]) {
        let mut waiting: Vec<_> =
            roots.iter().rev().filter(|&root| !self.values.contains_key(root)).map(|&root| (root, false)).collect();
        if waiting.is_empty() {
            return;
        }
        let branches = self.branches_for(roots);
        while let Some((node, is_ready)) = waiting.pop() {
            let branch =
                (self.graph.op(node) == Op::Select).then(|| branches.get(&self.graph.branch_of(node))).flatten();
            match branch.filter(|branch| branch.selects.contains(&node)) {
                _ if self.values.contains_key(&node) || self.is_too_large() => {}
                Some(branch) if is_ready => self.select_by_branching(&branch.selects),
                None if is_ready => {
                    let words = self.work_out(node);
                    self.bind(node, words);
                }
                branch => {
                    let needs = branch.map_or_else(|| self.graph.operands(node), |branch| branch.needs.clone());
                    waiting.push((node, true));
                    waiting.extend(needs.into_iter().rev().map(|need| (need, false)));
                }
            }
        }
    }

    /// Those that are worth making, leaving out any inside their arms.
    fn branches_for(&self, roots: &[Node]) -> FxHashMap<Node, Branch> {
        let operands = |node| if self.values.contains_key(&node) { Vec::new() } else { self.graph.operands(node) };
        let nodes = self.graph.reachable(roots, operands);
        let mut arms: FxHashMap<Node, Option<Arm>> = roots.iter().map(|&root| (root, None)).collect();
        let (mut branches, mut uses) = (FxHashMap::<Node, Branch>::default(), Vec::new());
        for &node in nodes.iter().rev().filter(|&node| !self.values.contains_key(node)) {
            let (own, is_select) = (arms[&node], self.graph.op(node) == Op::Select);
            let starts = (own.is_none() && is_select).then(|| self.graph.branch_of(node));
            own.iter().for_each(|&(first, _)| branches.entry(first).or_default().cost += self.cost(node));
            starts.iter().for_each(|&first| branches.entry(first).or_default().selects.push(node));
            for (index, operand) in operands(node).into_iter().enumerate() {
                let arm = own.or(starts.filter(|_| index > 0).map(|first| (first, index)));
                arms.entry(operand).and_modify(|known| *known = known.filter(|_| *known == arm)).or_insert(arm);
                uses.extend(own.map(|(first, _)| first).or(starts).map(|first| (first, operand)));
            }
        }
        for (first, operand) in uses.into_iter().rev().filter(|(_, operand)| arms[operand].is_none()) {
            branches.entry(first).or_default().needs.push(operand);
        }
        branches.retain(|_, branch| branch.cost >= WORTH_SKIPPING && self.branches < MAX_NESTED_BRANCHES);
        branches
    }

    fn select_by_branching(&mut self, selects: &[Node]) {
        let (condition, sides) =
            (self.word(self.graph.arguments(selects[0])[0]), [(); 2].map(|()| self.code.create_block()));
        let (merge, results) = self.block_of(selects.iter().map(|&select| self.width(select)).sum());
        self.branch(condition, (sides[0], &[]), (sides[1], &[]));
        self.branches += 1;
        for (index, side) in (1..).zip(sides) {
            self.code.switch_to_block(side);
            self.scoped(|this| {
                let arms: Vec<_> = selects.iter().map(|&select| this.graph.arguments(select)[index]).collect();
                let words = this.all_words(&arms);
                this.jump(merge, &words);
            });
        }
        self.branches -= 1;
        self.code.switch_to_block(merge);
        self.bind_all(selects, &results);
    }

    /// The words of some nodes, end to end.
    pub(super) fn all_words(&mut self, nodes: &[Node]) -> Words {
        self.evaluate(nodes);
        nodes.iter().flat_map(|&node| self.words(node).into_iter().take(self.width(node))).collect()
    }

    pub(super) fn bind_all(&mut self, nodes: &[Node], mut words: &[super::Word]) {
        for &node in nodes {
            let own = words.split_off(..self.width(node)).unwrap_or_default();
            let own = self.trimmed(node, own.to_vec());
            self.bind(node, own);
        }
    }

    /// Its operands have been.
    fn work_out(&mut self, node: Node) -> Words {
        let words = match self.graph.op(node) {
            Op::Constant => match self.graph.known_number(node) {
                Some(number) => vec![number.into()],
                None => {
                    self.graph.may(node).0[..self.graph.words].iter().map(|&word| super::Word::Known(word)).collect()
                }
            },
            Op::Input(place) => self.read(place, self.width(node)),
            Op::Member => self.words(self.graph.arguments(node)[0]),
            Op::Lookup(table) => self.look_up(node, table),
            Op::Select => {
                let [condition, one, other] =
                    std::array::from_fn(|index| self.words(self.graph.arguments(node)[index]));
                one.into_iter().zip(other).map(|(one, other)| self.select(condition[0], one, other)).collect()
            }
            Op::Flood | Op::Loop(_) | Op::Carried(_) | Op::Tally(_) | Op::Locate => self.looped(node),
            _ if self.graph.is_cells(node) => self.set_operation(node),
            _ => vec![self.number_operation(node)],
        };
        self.trimmed(node, words)
    }

    fn look_up(&mut self, node: Node, table: TableId) -> Words {
        let index = self.word(self.graph.arguments(node)[0]);
        let is_own_bit = |index: i64, entry: Cells| index < 64 && entry == Cells::only(index as u16);
        if self.graph.is_cells(node) && self.graph.words == 1 && self.graph.every_entry(node, is_own_bit) {
            return vec![self.shift_up(1.into(), index)];
        }
        (0..self.width(node)).map(|plane| self.load_entry(table, plane, index)).collect()
    }

    /// With 0 for each word in which a set can have no member.
    fn trimmed(&self, node: Node, mut words: Words) -> Words {
        if self.graph.is_cells(node) {
            words
                .iter_mut()
                .zip(self.graph.may(node).0)
                .filter(|&(_, may)| may == 0)
                .for_each(|(word, _)| *word = ZERO);
        }
        words
    }

    /// Roughly, in instructions.
    fn cost(&self, node: Node) -> usize {
        match self.graph.op(node) {
            Op::Constant | Op::Input(_) | Op::Member | Op::Carried(_) => 0,
            Op::Flood | Op::Loop(_) | Op::Tally(_) | Op::Locate | Op::Remembered | Op::Nth => WORTH_SKIPPING,
            Op::Run { .. } => 6 * self.graph.words,
            Op::Shift(_) | Op::Count | Op::TrailingZeros | Op::LeadingZeros | Op::ThroughFirst | Op::Mix => {
                2 * self.graph.words
            }
            _ => self.width(node),
        }
    }
}
