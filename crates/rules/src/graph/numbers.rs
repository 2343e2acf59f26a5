//! Making and simplifying the operations on numbers and truths.

use super::{EMPTY, FALSE, Graph, Node, Op, TRUE};
use crate::program::Arithmetic::{self, Add, And, Divide, Equal, Less, Max, Min, Multiply, Or, Remainder, Subtract};

impl Graph<'_> {
    pub(crate) fn arithmetic(&mut self, how: Arithmetic, a: Node, b: Node) -> Node {
        self.make(Op::Arithmetic(how), &[a, b])
    }

    pub(crate) fn with(&mut self, how: Arithmetic, a: Node, b: i64) -> Node {
        let b = self.number(b);
        self.arithmetic(how, a, b)
    }

    /// For a number that cannot reach the end of 64 bits, or that is meant to go round.
    pub(crate) fn plus(&mut self, a: Node, b: i64) -> Node {
        match self.known_number(a) {
            Some(a) => self.number(a.wrapping_add(b)),
            None => {
                let b = self.number(b);
                self.make(Op::WrappingAdd, &[a, b])
            }
        }
    }

    pub(crate) fn select(&mut self, condition: Node, one: Node, other: Node) -> Node {
        self.make(Op::Select, &[condition, one, other])
    }

    /// Also whether a number is 0.
    pub(crate) fn not(&mut self, truth: Node) -> Node {
        self.arithmetic(Equal, truth, FALSE)
    }

    /// Whether a number is not 0.
    pub(crate) fn truth(&mut self, number: Node) -> Node {
        self.select(number, TRUE, FALSE)
    }

    /// The second need not be worked out if the first is false.
    pub(crate) fn and(&mut self, a: Node, b: Node) -> Node {
        self.select(a, b, FALSE)
    }

    pub(crate) fn or(&mut self, a: Node, b: Node) -> Node {
        self.arithmetic(Or, a, b)
    }

    /// The conditions that must all hold for it to, in order.
    pub(crate) fn conjuncts(&self, truth: Node) -> Vec<Node> {
        self.split(truth, |node| match self.view(node) {
            (Op::Select, &[a, b, FALSE]) => Some([a, b]),
            (Op::Arithmetic(And), &[a, b]) if self.is_truth(a) && self.is_truth(b) => Some([a, b]),
            _ => None,
        })
    }

    /// The conditions of which one must.
    pub(crate) fn disjuncts(&self, truth: Node) -> Vec<Node> {
        self.split(truth, |node| match self.view(node) {
            (Op::Select, &[a, TRUE, b]) | (Op::Arithmetic(Or), &[a, b]) => Some([a, b]),
            _ => None,
        })
    }

    fn split(&self, node: Node, halves: impl Fn(Node) -> Option<[Node; 2]>) -> Vec<Node> {
        let mut parts = self.reachable(&[node], |node| halves(node).map_or_else(Vec::new, Vec::from));
        parts.retain(|&part| halves(part).is_none());
        parts
    }

    /// The number of which this says that it is 0.
    pub(crate) fn negated(&self, truth: Node) -> Option<Node> {
        if let (Op::Arithmetic(Equal), &[FALSE, number]) = self.view(truth) { Some(number) } else { None }
    }

    pub(super) fn simpler_select(&mut self, condition: Node, one: Node, other: Node) -> Option<Node> {
        if let Some(opposite) = self.negated(condition) {
            return Some(self.select(opposite, other, one));
        }
        let decided = |arm, side: usize| match self.view(arm) {
            (Op::Select, arguments) if arguments[0] == condition => arguments[side],
            _ if arm == condition && side == 2 => FALSE,
            _ if arm == condition && self.is_truth(arm) => TRUE,
            _ => arm,
        };
        match (self.range(condition), decided(one, 1), decided(other, 2)) {
            ((0, 0), ..) => Some(other),
            ((1.., _) | (_, ..0), ..) => Some(one),
            _ if one == other => Some(one),
            ((0, 1), TRUE, FALSE) => Some(condition),
            (_, FALSE, TRUE) => Some(self.not(condition)),
            // Then a chain of these need not be worked out one after another.
            _ if let (Op::Union, &[a, b]) = self.view(one)
                && (a == other || b == other) =>
            {
                let more = self.select(condition, if a == other { b } else { a }, EMPTY);
                Some(self.union(other, more))
            }
            (_, a, b) => ((a, b) != (one, other)).then(|| self.select(condition, a, b)),
        }
    }

    /// The constants 0 and 1 come first among the arguments of an operation that commutes.
    pub(super) fn simpler_arithmetic(&mut self, how: Arithmetic, a: Node, b: Node) -> Option<Node> {
        let ((a_low, a_high), (b_low, b_high)) = (self.range(a), self.range(b));
        match (how, a, b) {
            (Add | Or, FALSE, x) | (Subtract, x, FALSE) | (Multiply, TRUE, x) | (Divide, x, TRUE) => Some(x),
            (And, FALSE, _) => Some(FALSE),
            (And | Equal, TRUE, x) if self.is_truth(x) => Some(x),
            (Less, FALSE, x) if self.is_truth(x) => Some(x),
            (And | Or | Min | Max, ..) if a == b => Some(a),
            (Equal, ..) if a == b => Some(TRUE),
            (Subtract | Less, ..) if a == b => Some(FALSE),
            (Min, ..) if a_high <= b_low || b_high <= a_low => Some(if a_high <= b_low { a } else { b }),
            (Max, ..) if a_high <= b_low || b_high <= a_low => Some(if a_high <= b_low { b } else { a }),
            (Remainder, ..) if a_low >= 0 && a_high < b_low => Some(a),
            (Equal, FALSE, x) => self.negated(x).filter(|&inner| self.is_truth(inner)),
            _ => None,
        }
        .or_else(|| self.on_each_arm(how, a, b))
    }

    /// An operation between a constant and a choice of two constants is a choice of two others.
    fn on_each_arm(&mut self, how: Arithmetic, a: Node, b: Node) -> Option<Node> {
        let is_fixed = |node| self.op(node) == Op::Constant;
        let (condition, pairs) = match (self.view(a), self.view(b)) {
            ((Op::Select, &[condition, x, y]), (Op::Constant, _)) if is_fixed(x) && is_fixed(y) => {
                (condition, [[x, b], [y, b]])
            }
            ((Op::Constant, _), (Op::Select, &[condition, x, y])) if is_fixed(x) && is_fixed(y) => {
                (condition, [[a, x], [a, y]])
            }
            _ => return None,
        };
        let [one, other] = pairs.map(|[a, b]| self.arithmetic(how, a, b));
        Some(self.select(condition, one, other))
    }
}
