//! Rules of up to 256 states that are given cell by cell, as in Golly's `.rule` files.

mod built_in;
mod finder;
mod transitions;

use std::fmt;

use super::{Neighbourhood, Nine};
use crate::picture::Colour;

pub use finder::RuleFinder;
pub(crate) use transitions::{States, Transition, Transitions};

pub(crate) struct RuleTable {
    pub(crate) name: String,
    pub(crate) last_state: u8,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) function: Function,
    /// For each state. Without one, it is drawn as a dead or a live cell is.
    pub(crate) colours: Vec<Option<Colour>>,
    pub(crate) state_names: Vec<Option<String>>,
    /// The file, from `@RULE` on. A built-in rule has none.
    pub(crate) text: String,
    /// Whether it has no file that could be found again, and so is saved with its patterns.
    pub(crate) is_attached: bool,
}

pub(crate) enum Function {
    Transitions(Transitions),
    /// Each node has a child for each state, and the root is the last. A child is where the next node starts, or at the
    /// bottom a state. `order` lists the cells that choose among them.
    Tree {
        children: Vec<u32>,
        order: &'static [usize],
    },
    BuiltIn(fn(Nine) -> u8),
}

impl RuleTable {
    pub(crate) fn next_state(&self, nine: Nine) -> u8 {
        match &self.function {
            Function::Transitions(transitions) => transitions.first_match(nine).unwrap_or(nine[4]),
            Function::Tree { children, order } => {
                let root = children.len() - usize::from(self.last_state) - 1;
                order.iter().fold(root, |node, &cell| children[node + usize::from(nine[cell])] as usize) as u8
            }
            Function::BuiltIn(function) => function(nine),
        }
    }

    /// The estimated nanoseconds that [`Self::next_state`] takes.
    pub(crate) fn cost(&self) -> f64 {
        if let Function::Transitions(transitions) = &self.function {
            20.0 + transitions.len() as f64 / 32.0
        } else {
            20.0
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
            + match &self.function {
                Function::Transitions(transitions) => transitions.bytes(),
                Function::Tree { children, .. } => size_of_val(&**children),
                Function::BuiltIn(_) => 0,
            }
    }
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.text == other.text)
    }
}

impl Eq for RuleTable {}

impl fmt::Debug for RuleTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
