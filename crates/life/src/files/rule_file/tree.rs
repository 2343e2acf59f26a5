//! Reading a `@TREE`: a decision tree, with a node on each line and children before their parents.

use quadrille_core::Result;

use super::state_count;
use crate::Memory;
use crate::files::source::Span;
use crate::rule::{Function, Neighbourhood};

/// The cells that a tree asks about, from its root down.
const MOORE: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub(super) fn read<'a>(
    heading: Span,
    lines: impl Iterator<Item = Span<'a>>,
    memory: Memory,
) -> Result<(Neighbourhood, usize, Function)> {
    let (mut states, mut neighbours, mut nodes) = (None, None, None);
    let (mut children, mut depths) = (Vec::new(), Vec::new());
    for line in lines {
        let value = |key| line.after(key)?.after("=").filter(|_| depths.is_empty());
        if let Some(value) = value("num_states") {
            states = Some(state_count(value)?);
        } else if let Some(value) = value("num_neighbors") {
            let count = value.parsed::<usize>().filter(|count| [4, 8].contains(count));
            neighbours = Some(count.ok_or_else(|| value.error("a tree has 4 or 8 neighbours"))?);
        } else if let Some(value) = value("num_nodes") {
            nodes = Some(value.number::<usize>("a number of nodes")?);
        } else {
            let (Some(states), Some(neighbours), Some(_)) = (states, neighbours, nodes) else {
                return Err(line.error("num_states, num_neighbors and num_nodes come before a tree's nodes"));
            };
            let mut words = line.words(b"");
            let depth = words.next().and_then(Span::parsed).filter(|depth| (1..=neighbours + 1).contains(depth));
            let depth = depth
                .ok_or_else(|| line.error(format!("a node starts with its depth, from 1 to {}", neighbours + 1)))?;
            for word in words.take(states + 1) {
                children.push(match word.number::<usize>("a node or a state")? {
                    state if depth == 1 && state < states => state as u32,
                    state if depth == 1 => return Err(word.error(format!("there is no state {state} among {states}"))),
                    node if depths.get(node) == Some(&(depth - 1)) => (node * states) as u32,
                    node => return Err(word.error(format!("node {node} is not an earlier one of depth {}", depth - 1))),
                });
            }
            depths.push(depth);
            if children.len() != depths.len() * states {
                return Err(line.error(format!("a node has its depth and then {states} numbers, one for each state")));
            }
            memory.check_fits(2 * (size_of_val(&*children) + size_of_val(&*depths)), "the rule")?;
        }
    }
    let (Some(states), Some(neighbours), Some(nodes)) = (states, neighbours, nodes) else {
        return Err(heading.error("a tree needs num_states, num_neighbors and num_nodes"));
    };
    if nodes != depths.len() || depths.last() != Some(&(neighbours + 1)) {
        let found = depths.len();
        return Err(heading.error(format!(
            "the tree has {found} nodes, and should have {nodes} with the root last; is it cut short?"
        )));
    }
    let neighbourhood = if neighbours == 4 { Neighbourhood::Adjacent } else { Neighbourhood::All };
    Ok((neighbourhood, states, Function::Tree { children, order: &MOORE[8 - neighbours..] }))
}
