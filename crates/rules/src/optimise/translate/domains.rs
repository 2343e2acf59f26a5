//! Choosing and drawing from a domain.

use super::{GENERATOR, IS_LEGAL, Translator};
use crate::graph::{self, EMPTY, FALSE, Graph, Node, Op, TRUE};
use crate::layout::Cells;
use crate::optimise::choices::{Choice, Choices};
use crate::play::Wyrand;
use crate::program::Arithmetic::{Add, Equal, Less};
use crate::program::{Domain, Instruction, Part, Register};

impl Translator<'_, '_> {
    /// A list's members are numbered from 0. If it has conditions, it is the set of the numbers of those that hold.
    pub(super) fn domain(&mut self, domain: &Domain) -> graph::Domain {
        match *domain {
            Domain::Cells(cells) => graph::Domain::Cells(self.cells(cells)),
            Domain::Range(low, high) => graph::Domain::Range(self.number(low), self.number(high)),
            Domain::Listed(ref members) => {
                let guards: Vec<_> = members.iter().map(|&(_, guard)| self.number(guard)).collect();
                if guards.iter().all(|&guard| guard == TRUE) {
                    return graph::Domain::Range(FALSE, self.graph.number(guards.len() as i64 - 1));
                }
                if guards.len() > 64 * self.graph.words {
                    self.graph.give_up();
                }
                graph::Domain::Cells((0..64 * self.graph.words as u16).zip(guards).fold(
                    EMPTY,
                    |set, (index, guard)| {
                        let member = self.graph.cells(Cells::only(index));
                        let member = self.graph.select(guard, member, EMPTY);
                        self.graph.union(set, member)
                    },
                ))
            }
        }
    }

    /// What a register holds for a member, and the member as a part of a move.
    pub(super) fn meaning(&mut self, domain: &Domain, member: Node) -> (Node, Node) {
        match domain {
            Domain::Cells(_) => (self.graph.only(member), member),
            Domain::Range(..) => (member, self.graph.with(Add, member, Part::FIRST_NUMBER.into())),
            Domain::Listed(members) => {
                let code = |_: &Graph, index| members.get(index as usize).map_or(0, |(part, _)| part.0.into());
                let part = self.graph.lookup_number(member, code);
                (part, part)
            }
        }
    }

    pub(super) fn choose(&mut self, guard: Register, from: &Domain) -> Node {
        let (guard, domain) = (self.number(guard), self.domain(from));
        // A choice that is not made counts as one from a single stand-in, whose value is never used.
        let (domain, stand_in) = match domain {
            graph::Domain::Cells(cells) => {
                let first = self.graph.may(cells).first().unwrap_or(0);
                let stand_in = self.graph.cells(Cells::only(first));
                (graph::Domain::Cells(self.graph.select(guard, cells, stand_in)), self.graph.number(first.into()))
            }
            graph::Domain::Range(low, high) => {
                let [low, high] = [low, high].map(|end| self.graph.select(guard, end, FALSE));
                (graph::Domain::Range(low, high), FALSE)
            }
        };
        let (level, position) = (
            self.level,
            self.choices.iter().fold(FALSE, |made, choice| self.graph.arithmetic(Add, made, choice.guard)),
        );
        let member = match self.parts {
            None => {
                self.level = self.graph.inside(level);
                self.graph.member(level, domain)
            }
            Some(parts) => {
                let part = (0..).zip(parts).fold(parts[0], |part, (index, candidate)| {
                    let is_here = self.graph.with(Equal, position, index);
                    self.graph.select(is_here, candidate, part)
                });
                let member = self.member_for(from, part);
                let member = self.graph.select(guard, member, stand_in);
                self.graph.known_in(member, domain)
            }
        };
        let ((value, part), guard) = (self.meaning(from, member), self.graph.truth(guard));
        self.choices.push(Choice { level, domain, guard, position, part, is_cell: matches!(from, Domain::Cells(_)) });
        value
    }

    fn member_for(&mut self, domain: &Domain, part: Node) -> Node {
        match domain {
            Domain::Cells(_) => part,
            Domain::Range(..) => self.graph.plus(part, -i64::from(Part::FIRST_NUMBER)),
            Domain::Listed(members) if members.windows(2).all(|pair| pair[1].0.0 == pair[0].0.0 + 1) => {
                self.graph.plus(part, members.first().map_or(0, |(first, _)| -i64::from(first.0)))
            }
            Domain::Listed(members) => (0..).zip(members).fold(FALSE, |member, (index, (code, _))| {
                let (is_this, index) = (self.graph.with(Equal, part, code.0.into()), self.graph.number(index));
                self.graph.select(is_this, index, member)
            }),
        }
    }

    pub(super) fn exists(&mut self, body: &[Instruction]) -> Node {
        let outer = (std::mem::take(&mut self.choices), self.parts.take(), self.level, self.effects);
        self.effects[IS_LEGAL] = TRUE;
        self.block(body);
        let found =
            Choices::new(self.graph, std::mem::take(&mut self.choices), self.effects[IS_LEGAL]).exist(self.graph);
        (self.choices, self.parts, self.level, self.effects) = outer;
        found
    }

    pub(super) fn draw(&mut self, from: &Domain) -> Node {
        let (domain, graph) = (self.domain(from), &mut *self.graph);
        let (size, state) = (graph.size(domain), graph.plus(self.effects[GENERATOR], Wyrand::STEP as i64));
        let (is_thrown, rank) = (graph.arithmetic(Less, TRUE, size), graph.make(Op::RandomBelow, &[state, size]));
        self.effects[GENERATOR] = graph.select(is_thrown, state, self.effects[GENERATOR]);
        let member = graph.nth(domain, rank);
        let member = graph.known_in(member, domain);
        let nothing = match from {
            Domain::Cells(_) => EMPTY,
            Domain::Range(..) => FALSE,
            Domain::Listed(_) => graph.number(Part::NONE.0.into()),
        };
        let (drawn, _) = self.meaning(from, member);
        self.graph.select(size, drawn, nothing)
    }
}
