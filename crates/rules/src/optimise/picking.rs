//! Counting the moves of one kind, and finding the one of a given rank, without listing them.
//!
//! They are ranked as they are listed, unless they are counted by offsets. Then they go by the distance from their
//! first cell to their second before all else.

use super::choices::Choices;
use super::offsets::{AllAtOnce, Offsets};
use crate::graph::{Domain, EMPTY, FALSE, Graph, Level, Node, Op, TRUE};
use crate::limits::MAX_CHOICES;
use crate::program::Arithmetic::{Add, And, Divide, Less, Multiply, Remainder, Subtract};

/// How the moves are shared among the members of a choice.
enum Shares {
    /// Each has this many.
    Equal(Domain, Node),
    Tallied(Node),
    /// For two choices together: the pairs of cells, and how many moves each pair has.
    ByOffset(Offsets, Node),
}

pub(super) struct Picker {
    choices: Choices,
    /// The first choice's come last.
    shares: Vec<Shares>,
    pub(super) count: Node,
}

impl Picker {
    pub(super) fn new(graph: &mut Graph, choices: Choices) -> Self {
        let (mut shares, mut count) = (Vec::new(), TRUE);
        for (index, &(choice, required)) in choices.each.iter().enumerate().rev() {
            let weight = graph.and(required, count);
            let pairs = (index == 0 && required == TRUE).then(|| by_offset(graph, &choices, shares.last())).flatten();
            let next = match pairs {
                _ if !graph.depends_on(weight, choice.level) => Shares::Equal(choice.domain, weight),
                Some(pairs) => {
                    shares.pop();
                    pairs
                }
                None => Shares::Tallied(graph.tally(choice.level, choice.domain, weight)),
            };
            count = next.total(graph);
            shares.push(next);
        }
        Self { count: graph.and(choices.condition, count), choices, shares }
    }

    pub(super) fn most_parts(&self) -> usize {
        self.choices.each.len()
    }

    /// If its moves are just the cells of a set.
    pub(super) fn sole_set(&self) -> Option<Node> {
        let ([(choice, TRUE)], &[Shares::Equal(Domain::Cells(cells), TRUE)]) =
            (&self.choices.each[..], &self.shares[..])
        else {
            return None;
        };
        (choice.is_cell && choice.guard == TRUE && self.count != FALSE).then_some(cells)
    }

    /// Takes it that its sole set has so many cells.
    pub(super) fn count_by(&mut self, graph: &mut Graph, cells: Node) {
        self.count = graph.and(self.choices.condition, cells);
    }

    pub(super) fn is_by_offset(&self) -> bool {
        matches!(self.shares.last(), Some(Shares::ByOffset(..)))
    }

    /// The parts of the move that has so many before it.
    pub(super) fn nth(&self, graph: &mut Graph, mut rank: Node) -> [Node; MAX_CHOICES] {
        let mut members: Vec<(Level, Node)> = Vec::new();
        for shares in self.shares.iter().rev() {
            let found = match *shares {
                Shares::Equal(domain, weight) => {
                    let domain = match domain {
                        Domain::Cells(cells) => Domain::Cells(chosen(graph, &members, cells)),
                        Domain::Range(low, high) => {
                            Domain::Range(chosen(graph, &members, low), chosen(graph, &members, high))
                        }
                    };
                    let weight = chosen(graph, &members, weight);
                    let among = divided(graph, &mut rank, weight);
                    vec![graph.nth(domain, among)]
                }
                Shares::Tallied(tally) => {
                    let tally = chosen(graph, &members, tally);
                    let found = graph.make(Op::Locate, &[tally, rank]);
                    rank = graph.with(Divide, found, 1 << 16);
                    vec![graph.with(And, found, 0xffff)]
                }
                Shares::ByOffset(ref offsets, weight) => {
                    let among = divided(graph, &mut rank, weight);
                    nth_pair(graph, offsets, among).into()
                }
            };
            members.extend(self.choices.each[members.len()..].iter().map(|(choice, _)| choice.level).zip(found));
        }
        self.choices.parts(graph, |graph, node| chosen(graph, &members, node))
    }
}

impl Shares {
    fn total(&self, graph: &mut Graph) -> Node {
        let (members, weight) = match *self {
            Self::Equal(domain, weight) => (graph.size(domain), weight),
            Self::Tallied(tally) => return tally,
            Self::ByOffset(ref offsets, weight) => {
                let counts: Vec<_> = offsets.values().map(|&from| graph.count(from)).collect();
                (counts.into_iter().fold(FALSE, |total, count| graph.arithmetic(Add, total, count)), weight)
            }
        };
        graph.arithmetic(Multiply, members, weight)
    }
}

/// `second` is how the second choice shares the moves.
fn by_offset(graph: &mut Graph, choices: &Choices, second: Option<&Shares>) -> Option<Shares> {
    let ([(from, _), (to, _), ..], &Shares::Equal(Domain::Cells(targets), weight)) = (&choices.each[..], second?)
    else {
        return None;
    };
    let Domain::Cells(sources) = from.domain else { return None };
    if ![from, to].iter().all(|choice| choice.is_cell && choice.guard == TRUE) || graph.depends_on(weight, from.level) {
        return None;
    }
    let mut offsets = AllAtOnce::new(graph, from.level).offsets(targets)?;
    offsets.values_mut().for_each(|from| *from = graph.intersection(*from, sources));
    Some(Shares::ByOffset(offsets, weight))
}

fn nth_pair(graph: &mut Graph, offsets: &Offsets, rank: Node) -> [Node; 2] {
    let (mut found, mut before) = (None, FALSE);
    for (&by, &from) in offsets {
        let (this, is_earlier) = ([from, graph.number(by.into()), before], graph.arithmetic(Less, rank, before));
        found = Some(found.map_or(this, |earlier: [Node; 3]| {
            std::array::from_fn(|index| graph.select(is_earlier, earlier[index], this[index]))
        }));
        let count = graph.count(from);
        before = graph.arithmetic(Add, before, count);
    }
    let [sources, by, before] = found.unwrap_or([EMPTY, FALSE, FALSE]);
    let rank = graph.arithmetic(Subtract, rank, before);
    let from = graph.nth(Domain::Cells(sources), rank);
    [from, graph.arithmetic(Add, from, by)]
}

/// Which of some equal shares has that rank. The rank becomes the one within the share.
fn divided(graph: &mut Graph, rank: &mut Node, weight: Node) -> Node {
    let share = graph.arithmetic(Divide, *rank, weight);
    *rank = graph.arithmetic(Remainder, *rank, weight);
    share
}

/// An expression once some choices have been made.
fn chosen(graph: &mut Graph, members: &[(Level, Node)], node: Node) -> Node {
    members.iter().fold(node, |node, &(level, member)| graph.at_member(node, level, member))
}
