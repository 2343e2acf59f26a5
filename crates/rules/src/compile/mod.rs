//! From a plan to machine code, by Cranelift.
//!
//! A set is a few 64-bit words, and a number is one. Words that are known are folded away as the code is written.

mod blocks;
mod loops;
mod machine;
mod memory;
mod numbers;
mod schedule;
mod sets;
mod words;

use cranelift_codegen::ir::Block;
use cranelift_frontend::FunctionBuilder;
use rustc_hash::FxHashMap;

use crate::graph::{Graph, Node};
pub(crate) use machine::Machine;
use words::Word;

/// The words of a set, or the one word of a number.
type Words = Vec<Word>;

/// Writes one routine.
struct Emitter<'e, 'a> {
    graph: &'e mut Graph<'a>,
    code: FunctionBuilder<'e>,
    memory: memory::Memory<'e>,
    blocks: Vec<Block>,
    /// Those that the block which is being written reads.
    inputs: Vec<Node>,
    /// The nodes that have been worked out on every path to here, and the order in which they were.
    values: FxHashMap<Node, Words>,
    trail: Vec<Node>,
    /// How many branches around this place have been made to skip work.
    branches: usize,
}

impl Emitter<'_, '_> {
    fn bind(&mut self, node: Node, words: Words) {
        let earlier = self.values.insert(node, words);
        debug_assert!(earlier.is_none(), "a loop's variable hides another's");
        self.trail.push(node);
    }

    /// What is worked out in `write` is forgotten after it.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.trail.len();
        let result = write(self);
        self.trail.drain(known..).for_each(|node| _ = self.values.remove(&node));
        result
    }

    fn words(&mut self, node: Node) -> Words {
        self.evaluate(&[node]);
        // Once the code is too large, nothing more is worked out, and it will be thrown away.
        self.values.get(&node).cloned().unwrap_or_else(|| vec![words::ZERO; self.width(node)])
    }

    fn word(&mut self, node: Node) -> Word {
        self.words(node)[0]
    }

    fn width(&self, node: Node) -> usize {
        if self.graph.is_cells(node) { self.graph.words } else { 1 }
    }
}
