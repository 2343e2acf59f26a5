//! The choices of one kind of move, each with the requirements that can be judged once it is made.

use super::offsets::AllAtOnce;
use crate::graph::{Domain, FALSE, Graph, Level, Loop, Node, TRUE};
use crate::limits::MAX_CHOICES;
use crate::program::Arithmetic::Equal;
use crate::program::Part;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) level: Level,
    pub(super) domain: Domain,
    pub(super) is_cell: bool,
    /// Whether it is made at all, and how many are made before it.
    pub(super) guard: Node,
    pub(super) position: Node,
    /// What it is in a move.
    pub(super) part: Node,
}

pub(super) struct Choices {
    /// What is required whatever is chosen.
    pub(super) condition: Node,
    /// Each with what is required of it, beyond being in its domain.
    pub(super) each: Vec<(Choice, Node)>,
}

impl Choices {
    pub(super) fn new(graph: &mut Graph, choices: Vec<Choice>, is_legal: Node) -> Self {
        let mut all = Self { condition: TRUE, each: choices.into_iter().map(|choice| (choice, TRUE)).collect() };
        for requirement in graph.conjuncts(is_legal) {
            match all.each.iter_mut().rfind(|(choice, _)| graph.depends_on(requirement, choice.level)) {
                Some((choice, required)) => choice.require(graph, required, requirement),
                None => all.condition = graph.and(all.condition, requirement),
            }
        }
        all
    }

    /// Whether some choices meet every requirement.
    pub(super) fn exist(&self, graph: &mut Graph) -> Node {
        let found = self.each.iter().rev().fold(TRUE, |rest, &(mut choice, mut required)| {
            let mut whatever_is_chosen = TRUE;
            for requirement in graph.conjuncts(rest) {
                match graph.depends_on(requirement, choice.level) {
                    true => choice.require(graph, &mut required, requirement),
                    false => whatever_is_chosen = graph.and(whatever_is_chosen, requirement),
                }
            }
            let found = if required == TRUE {
                graph.has_member(choice.domain)
            } else {
                let (none_yet, fails) = (graph.variable(choice.level, 1, false), graph.not(required));
                let each = Loop { over: choice.domain, proceed: none_yet, carried: vec![[none_yet, TRUE, fails]] };
                let none = graph.repeat(choice.level, each)[0];
                graph.not(none)
            };
            graph.and(whatever_is_chosen, found)
        });
        graph.and(self.condition, found)
    }

    /// The parts of a move, from what each choice is in it.
    pub(super) fn parts(&self, graph: &mut Graph, chosen: impl Fn(&mut Graph, Node) -> Node) -> [Node; MAX_CHOICES] {
        let mut parts = [graph.number(Part::NONE.0.into()); MAX_CHOICES];
        for (choice, _) in &self.each {
            let [guard, position, value] = [choice.guard, choice.position, choice.part].map(|node| chosen(graph, node));
            for (index, part) in (0..).zip(&mut parts) {
                let is_here = graph.with(Equal, position, index);
                let is_here = graph.select(guard, is_here, FALSE);
                *part = graph.select(is_here, value, *part);
            }
        }
        parts
    }
}

impl Choice {
    /// Narrows its domain if the condition can be judged for all cells at once, and otherwise adds it to `required`.
    fn require(&mut self, graph: &mut Graph, required: &mut Node, condition: Node) {
        match self.domain {
            Domain::Cells(cells) if let Some(passing) = AllAtOnce::new(graph, self.level).passing(condition) => {
                self.domain = Domain::Cells(graph.intersection(cells, passing));
            }
            _ => *required = graph.and(*required, condition),
        }
    }
}
