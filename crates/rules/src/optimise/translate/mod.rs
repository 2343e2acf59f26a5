//! A procedure as nodes. Its requirements, draws and endings become values like any other.

mod domains;
mod operations;

use quadrille_core::game::Seat;
use rustc_hash::FxHashMap;

use super::choices::{Choice, Choices};
use super::outcome;
use super::world::{RANDOM, World};
use crate::graph::{self, Graph, Level, Node, TRUE};
use crate::interpreter::Conclusion;
use crate::layout::Cells;
use crate::limits::MAX_CHOICES;
use crate::program::{Instruction, Loop, Procedure, Register};
use crate::rules::Rules;

/// Whether the requirements hold, the generator's state, and the outcome.
type Effects = [Node; 6];
const IS_LEGAL: usize = 0;
const GENERATOR: usize = 1;
const OUTCOME: usize = 2;

pub(super) struct Translator<'t, 'a> {
    graph: &'t mut Graph<'a>,
    rules: &'t Rules,
    world: &'t World,
    procedure: &'t Procedure,
    registers: FxHashMap<Register, Node>,
    level: Level,
    effects: Effects,
    choices: Vec<Choice>,
    /// The parts of the move, if it is given. Otherwise each choice is a loop's member.
    parts: Option<[Node; MAX_CHOICES]>,
    /// The condition of each ending, and whose it is.
    guards: Vec<(Node, Seat)>,
}

impl<'t, 'a> Translator<'t, 'a> {
    pub(super) fn new(graph: &'t mut Graph<'a>, rules: &'t Rules, world: &'t World, procedure: &'t Procedure) -> Self {
        let [out, winners, ending, happened] = outcome::places(rules).map(|place| world.get(place));
        let (registers, level, choices, guards) = Default::default();
        let effects = [TRUE, world.get(RANDOM), out, winners, ending, happened];
        Self { graph, rules, world, procedure, registers, level, effects, choices, parts: None, guards }
    }

    /// The world after it has run.
    pub(super) fn applied(mut self) -> World {
        self.parts = Some(self.world.parts());
        self.block(&self.procedure.body);
        let mut world = self.world.clone();
        for output in &self.procedure.outputs {
            world.set(graph::Place::Field(output.word), self.read(output.from, output.is_cells));
        }
        let places = [RANDOM].into_iter().chain(outcome::places(self.rules));
        places.zip(&self.effects[GENERATOR..]).for_each(|(place, &value)| world.set(place, value));
        world
    }

    /// Whether its requirements hold for these parts, which are each among what can be chosen.
    pub(super) fn allows(mut self, parts: [Node; MAX_CHOICES]) -> Node {
        self.parts = Some(parts);
        self.block(&self.procedure.body);
        self.effects[IS_LEGAL]
    }

    pub(super) fn choices(mut self) -> Choices {
        self.block(&self.procedure.body);
        Choices::new(self.graph, self.choices, self.effects[IS_LEGAL])
    }

    /// Of a procedure that gives one number.
    pub(super) fn value(mut self) -> Node {
        self.block(&self.procedure.body);
        self.number(self.procedure.outputs[0].from)
    }

    /// Of a procedure that is just endings: the condition of each, and whose it is.
    pub(super) fn guards(mut self) -> Vec<(Node, Seat)> {
        self.block(&self.procedure.body);
        self.guards
    }

    fn read(&mut self, register: Register, is_cells: bool) -> Node {
        self.registers.get(&register).copied().or(self.world.field_at(register.index())).unwrap_or_else(|| {
            let words = &self.procedure.constants[register.index() - self.rules.start.len()..];
            let mut cells = Cells::EMPTY;
            cells.0.iter_mut().zip(words).take(self.graph.words).for_each(|(word, &known)| *word = known);
            if is_cells { self.graph.cells(cells) } else { self.graph.number(words[0] as i64) }
        })
    }

    fn cells(&mut self, register: Register) -> Node {
        self.read(register, true)
    }

    fn number(&mut self, register: Register) -> Node {
        self.read(register, false)
    }

    fn block(&mut self, block: &[Instruction]) {
        for instruction in block {
            let (register, value) = match *instruction {
                Instruction::Cells(to, ref op) => (to, self.cells_op(op)),
                Instruction::Number(to, ref op) => (to, self.number_op(op)),
                Instruction::Choose { guard, ref from, chosen, .. } => (chosen, self.choose(guard, from)),
                Instruction::Exists(to, ref body) => (to, self.exists(body)),
                Instruction::Draw(to, ref from) => (to, self.draw(from)),
                _ => {
                    self.statement(instruction);
                    continue;
                }
            };
            self.registers.insert(register, value);
        }
    }

    fn statement(&mut self, instruction: &Instruction) {
        match *instruction {
            Instruction::If(condition, ref body) => {
                let (condition, before) = (self.number(condition), self.effects);
                self.block(body);
                self.keep_if(condition, before);
            }
            Instruction::Loop(ref each) => self.repeat(each),
            Instruction::Require { condition, .. } => {
                let holds = self.number(condition);
                self.effects[IS_LEGAL] = self.graph.and(self.effects[IS_LEGAL], holds);
            }
            Instruction::Conclude { guard, verdict, seat, ending } => {
                let (guard, before) = (self.number(guard), self.effects);
                let [_, _, outcome @ ..] = before;
                let after = outcome::concluded(self.graph, self.rules, outcome, Conclusion { verdict, seat, ending });
                self.effects[OUTCOME..].copy_from_slice(&after);
                self.keep_if(guard, before);
                self.guards.push((guard, seat));
            }
            _ => {}
        }
    }

    /// Undoes the effects since `before`, unless the condition holds.
    fn keep_if(&mut self, condition: Node, before: Effects) {
        self.effects = std::array::from_fn(|index| self.graph.select(condition, self.effects[index], before[index]));
    }

    fn repeat(&mut self, each: &Loop) {
        let (over, level, before) = (self.domain(&each.over), self.level, self.effects);
        let touched = effects_in(&each.body);
        let effects = || (0..before.len()).filter(|&index| touched[index.min(OUTCOME)]);
        let mut starts: Vec<_> =
            each.carried.iter().map(|carried| self.read(carried.start, carried.is_cells)).collect();
        starts.extend(effects().map(|index| before[index]));
        let variables: Vec<_> = (1..)
            .zip(&starts)
            .map(|(slot, &start)| self.graph.variable(level, slot, self.graph.is_cells(start)))
            .collect();
        self.set_carried(each, effects(), &variables);
        let member = self.graph.member(level, over);
        let (member, _) = self.meaning(&each.over, member);
        self.registers.insert(each.member, member);

        let proceed = self.number(each.proceed);
        self.level = self.graph.inside(level);
        self.block(&each.body);
        self.level = level;
        let mut nexts: Vec<_> = each.carried.iter().map(|carried| self.read(carried.next, carried.is_cells)).collect();
        nexts.extend(effects().map(|index| self.effects[index]));
        let carried = (0..starts.len()).map(|index| [variables[index], starts[index], nexts[index]]).collect();
        let results = self.graph.repeat(level, graph::Loop { over, proceed, carried });
        self.set_carried(each, effects(), &results);
    }

    fn set_carried(&mut self, each: &Loop, effects: impl Iterator<Item = usize>, values: &[Node]) {
        self.registers.extend(each.carried.iter().map(|carried| carried.variable).zip(values.iter().copied()));
        effects.zip(&values[each.carried.len()..]).for_each(|(index, &value)| self.effects[index] = value);
    }
}

/// Whether it has a requirement, a draw and an ending.
fn effects_in(block: &[Instruction]) -> [bool; 3] {
    block.iter().fold([false; 3], |found, instruction| {
        let more = match instruction {
            Instruction::If(_, body) => effects_in(body),
            Instruction::Loop(each) => effects_in(&each.body),
            Instruction::Require { .. } => [true, false, false],
            Instruction::Draw(..) => [false, true, false],
            Instruction::Conclude { .. } => [false, false, true],
            _ => found,
        };
        std::array::from_fn(|index| found[index] || more[index])
    })
}
