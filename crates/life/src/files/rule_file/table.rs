//! Reading a `@TABLE`: a list of transitions, of which the first that matches is used.
//!
//! Each line is *expanded*: once for each value of the variables that it repeats, and once for each symmetry.

use std::collections::BTreeMap;

use quadrille_core::Result;
use quadrille_core::text::{quoted, unknown};
use rustc_hash::FxHashMap;

use super::state_count;
use crate::Memory;
use crate::files::source::Span;
use crate::rule::{Function, Neighbourhood, States, Transition, Transitions};

const MAX_TRANSITIONS: usize = 1 << 20;
/// With more than 64 states, fewer transitions fit.
const MAX_TRANSITIONS_TIMES_STATES: usize = 1 << 26;
const MAX_VARIABLES: usize = 100_000;

#[derive(Clone, Copy)]
enum Symmetry {
    /// So many turns, and whether their mirror images too.
    Turns(usize, bool),
    Permute,
}

struct Layout {
    name: &'static str,
    neighbourhood: Neighbourhood,
    /// Which of the nine cells each input is: the middle one, and then clockwise.
    cells: &'static [usize],
    /// Besides `none` and `permute`.
    symmetries: &'static [(&'static str, usize, bool)],
}

#[rustfmt::skip]
static LAYOUTS: [Layout; 4] = [
    Layout { name: "vonNeumann", neighbourhood: Neighbourhood::Adjacent, cells: &[4, 1, 5, 7, 3], symmetries: &[
        ("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true),
    ] },
    Layout { name: "Moore", neighbourhood: Neighbourhood::All, cells: &[4, 1, 2, 5, 8, 7, 6, 3, 0], symmetries: &[
        ("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true),
        ("rotate8", 8, false), ("rotate8reflect", 8, true),
    ] },
    Layout { name: "hexagonal", neighbourhood: Neighbourhood::Hexagonal, cells: &[4, 1, 5, 8, 7, 3, 0], symmetries: &[
        ("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true),
    ] },
    Layout { name: "oneDimensional", neighbourhood: Neighbourhood::Adjacent, cells: &[4, 3, 5], symmetries: &[
        ("reflect", 2, false),
    ] },
];

struct Table<'a> {
    states: usize,
    layout: &'static Layout,
    /// Each variable's states in order, and the index of their set.
    variables: FxHashMap<&'a [u8], (Vec<u8>, u32)>,
    /// The first sets each have one state, which is also their index.
    sets: Vec<States>,
    indices: FxHashMap<States, u32>,
    transitions: Vec<Transition>,
    memory: Memory,
}

pub(super) fn read<'a>(
    heading: Span,
    lines: impl Iterator<Item = Span<'a>>,
    memory: Memory,
) -> Result<(Neighbourhood, usize, Function)> {
    let (mut states, mut layout, mut symmetry, mut table) = (None, None, None, None);
    for line in lines {
        let value = |key| line.after(key)?.after(":");
        if let Some(value) = value("n_states").filter(|_| table.is_none()) {
            states = Some(state_count(value)?);
        } else if let Some(value) = value("neighborhood").or(value("neighbourhood")).filter(|_| table.is_none()) {
            let known = LAYOUTS.iter().find(|layout| value.after(layout.name).is_some_and(Span::is_empty));
            let names = LAYOUTS.iter().map(|layout| layout.name);
            layout = Some(known.ok_or_else(|| value.locate(unknown("neighbourhood", &value.take(100).text(), names)))?);
        } else if let Some(value) = value("symmetries") {
            symmetry = Some(value);
        } else {
            let (Some(states), Some(layout), Some(symmetry)) = (states, layout, symmetry) else {
                let missing = match (states, layout) {
                    (None, _) => "n_states:3",
                    (_, None) => "neighborhood:Moore",
                    _ => "symmetries:none",
                };
                return Err(line.error(format!("before its other lines, a table needs one such as {missing}")));
            };
            let table = table.get_or_insert_with(|| Table::new(states, layout, memory));
            match line.after("var").filter(|_| line.bytes().contains(&b'=')) {
                Some(definition) => table.define(definition)?,
                None => table.add(line, layout.symmetry(symmetry)?)?,
            }
        }
    }
    let (Some(states), Some(layout)) = (states, layout) else {
        return Err(heading.error("a table needs n_states, neighborhood and symmetries"));
    };
    let Table { transitions, sets, .. } = table.unwrap_or_else(|| Table::new(states, layout, memory));
    Ok((
        layout.neighbourhood,
        states,
        Function::Transitions(Transitions::new(&transitions, &sets, layout.cells, states)),
    ))
}

impl Layout {
    fn symmetry(&self, name: Span) -> Result<Symmetry> {
        let turned =
            self.symmetries.iter().map(|&(name, turns, is_mirrored)| (name, Symmetry::Turns(turns, is_mirrored)));
        let all = [("none", Symmetry::Turns(1, false)), ("permute", Symmetry::Permute)].into_iter().chain(turned);
        let found = all.clone().find(|(known, _)| name.after(known).is_some_and(Span::is_empty));
        found
            .map(|(_, symmetry)| symmetry)
            .ok_or_else(|| name.locate(unknown("symmetry", &name.take(100).text(), all.map(|(name, _)| name))))
    }
}

impl<'a> Table<'a> {
    fn new(states: usize, layout: &'static Layout, memory: Memory) -> Self {
        let (variables, sets, indices, transitions) = Default::default();
        let mut table = Self { states, layout, variables, sets, indices, transitions, memory };
        for state in 0..states {
            table.index_of(&[state as u8]);
        }
        table
    }

    fn index_of(&mut self, states: &[u8]) -> u32 {
        let mut set = States::default();
        states.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        *self.indices.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as u32 - 1
        })
    }

    fn state(&self, word: Span) -> Result<u8> {
        match word.parsed::<usize>() {
            Some(state) if state < self.states => Ok(state as u8),
            Some(state) => Err(word.error(format!("there is no state {state} among {}", self.states))),
            None if word.bytes().starts_with(b"{") => {
                Err(word.error("a set of states needs a name, from an earlier line such as var a={1,2}"))
            }
            None => {
                Err(word.error(format!("{} is not a state or an earlier variable", quoted(&word.take(100).text()))))
            }
        }
    }

    /// Reads `a={1,2,b}`.
    fn define(&mut self, definition: Span<'a>) -> Result<()> {
        let (mut words, mut states, mut is_listed) = (definition.words(b"={},"), Vec::new(), [false; 256]);
        let name = words.next();
        for word in words {
            let mut add = |state: u8| {
                states.extend((!std::mem::replace(&mut is_listed[usize::from(state)], true)).then_some(state))
            };
            match self.variables.get(word.bytes()) {
                Some((members, _)) => members.iter().copied().for_each(add),
                None => add(self.state(word)?),
            }
        }
        let Some(name) = name.filter(|_| !states.is_empty()) else {
            return Err(definition.error("a variable is written like var a={1,2}"));
        };
        if self.variables.len().max(self.sets.len()) >= MAX_VARIABLES {
            return Err(name.error(format!("the limit is {MAX_VARIABLES} variables")));
        }
        let index = self.index_of(&states);
        self.variables.insert(name.bytes(), (states, index));
        Ok(())
    }

    fn add(&mut self, line: Span<'a>, symmetry: Symmetry) -> Result<()> {
        let inputs = self.layout.cells.len();
        let mut words: Vec<_> = line.words(b",").take(inputs + 1).collect();
        // With few states, the commas may be left out.
        if self.states <= 10
            && words.first().is_some_and(|word| word.bytes().len() == inputs + 1 && word.parsed::<u64>().is_some())
        {
            words = (0..=inputs).map(|at| words[0].skip(at).take(1)).collect();
        }
        if words.len() <= inputs {
            return Err(line.error(format!("a transition here has {} entries, not {}", inputs + 1, words.len())));
        }
        // A variable that comes twice is bound to one value in both places. The names' order decides which values come
        // first, as it does in Golly.
        let (mut entries, mut bound) = ([0; 10], BTreeMap::<_, (Vec<u8>, Vec<usize>)>::new());
        for (at, word) in words.iter().enumerate() {
            match self.variables.get(word.bytes()) {
                Some((states, _)) if words.iter().filter(|other| other.bytes() == word.bytes()).count() > 1 => {
                    bound.entry(word.bytes()).or_insert_with(|| (states.clone(), Vec::new())).1.push(at);
                }
                Some((states, _)) if at == inputs && states.len() > 1 => {
                    return Err(word.error("the next state is a variable that is not among the inputs"));
                }
                Some(&(_, set)) => entries[at] = set,
                None => entries[at] = self.state(*word)?.into(),
            }
        }
        for mut choice in 0..bound.values().fold(1usize, |choices, (states, _)| choices.saturating_mul(states.len())) {
            for (states, places) in bound.values() {
                places.iter().for_each(|&at| entries[at] = states[choice % states.len()].into());
                choice /= states.len();
            }
            self.add_images(
                Transition { inputs: std::array::from_fn(|at| entries[at]), output: entries[inputs] as u8 },
                symmetry,
            );
            self.check_size().map_err(|error| line.locate(error))?;
        }
        Ok(())
    }

    fn add_images(&mut self, mut transition: Transition, symmetry: Symmetry) {
        let (ring, first) = (1..self.layout.cells.len(), self.transitions.len());
        let Symmetry::Turns(turns, is_mirrored) = symmetry else {
            transition.inputs[ring.clone()].sort_unstable();
            self.transitions.push(transition);
            while next_permutation(&mut transition.inputs[ring.clone()]) {
                self.transitions.push(transition);
            }
            return;
        };
        for _ in 0..=usize::from(is_mirrored) {
            for _ in 0..turns {
                if self.transitions[first..].iter().all(|known| known.inputs != transition.inputs) {
                    self.transitions.push(transition);
                }
                transition.inputs[ring.clone()].rotate_left(ring.len() / turns);
            }
            transition.inputs[2..ring.end].reverse();
        }
    }

    fn check_size(&self) -> Result<()> {
        let (count, most) = (self.transitions.len(), MAX_TRANSITIONS.min(MAX_TRANSITIONS_TIMES_STATES / self.states));
        if count > most {
            quadrille_core::refuse!(
                "with its variables and symmetries, the table is over the limit of {most} transitions"
            );
        }
        let bytes =
            Transitions::bytes_for(count, self.layout.cells.len(), self.states) + 2 * count * size_of::<Transition>();
        self.memory.check_fits(bytes, "the rule")
    }
}

/// Steps to the next order in a dictionary's sequence, or returns false after the last.
fn next_permutation(items: &mut [u32]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = items.iter().rposition(|&item| item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, larger);
    items[pivot + 1..].reverse();
    true
}
