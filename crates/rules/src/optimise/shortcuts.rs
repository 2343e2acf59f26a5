//! Quick tests that settle, most of the time, that no ending holds. Each gives a condition equal to the one it takes.

use rustc_hash::FxHashMap;

use crate::graph::{EMPTY, Graph, Node, Op, TRUE};

/// The nodes in a set that is costly enough for a part of it to be tried first, and how deep that part is looked for.
const WORTH_SPLITTING: usize = 100;
const MAX_DEPTH: usize = 4;

/// Where a condition asks about the group of one cell, it is often known in advance for a cell that stands alone.
pub(super) fn skipping_lone_cell(graph: &mut Graph, condition: Node) -> Node {
    for flood in graph.parts_of(condition) {
        if graph.is_outside_loops(flood)
            && let Some([spreads, further]) = graph.after_first_round(flood)
        {
            let cases = [further, graph.arguments(flood)[0]];
            let [joined, alone] =
                cases.map(|group| graph.substitute(condition, &mut FxHashMap::from_iter([(flood, group)])));
            return graph.select(spreads, joined, alone);
        }
    }
    condition
}

/// An ending seldom holds. So a set that it needs to be empty seldom is, and a part of the set usually shows that.
pub(super) fn trying_parts_first(graph: &mut Graph, condition: Node) -> Node {
    let mut replaced = FxHashMap::default();
    for needed in graph.disjuncts(condition).into_iter().flat_map(|each| graph.conjuncts(each)).collect::<Vec<_>>() {
        if let Some(any) = graph.negated(needed)
            && let (Op::Any, &[cells]) = graph.view(any)
            && graph.parts_of(cells).len() >= WORTH_SPLITTING
        {
            let part = part_of(graph, cells, 0);
            let is_shown = graph.any(part);
            replaced.insert(any, graph.select(is_shown, TRUE, any));
        }
    }
    graph.substitute(condition, &mut replaced)
}

/// With half the terms of each union.
fn part_of(graph: &mut Graph, cells: Node, depth: usize) -> Node {
    match graph.view(cells) {
        _ if depth == MAX_DEPTH => cells,
        (Op::Union, _) => match graph.terms(cells)[..] {
            [first, _] => part_of(graph, first, depth + 1),
            ref terms => terms[..terms.len() / 2].iter().fold(EMPTY, |part, &term| graph.union(part, term)),
        },
        (op @ (Op::Intersection | Op::Difference), &[a, b]) => {
            let (large, other) = if op == Op::Intersection { (b, a) } else { (a, b) };
            let part = part_of(graph, large, depth + 1);
            graph.make(op, &[part, other])
        }
        _ => cells,
    }
}
