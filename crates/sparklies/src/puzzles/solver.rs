//! Finds the fewest deactivations that reach a goal, by A*. The heuristic never overestimates, so the answer is
//! optimal.

use rustc_hash::FxHashMap;

use super::super::colour::Colour;
use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::Step;

/// The solver gives up after this many positions, and another puzzle is drawn.
const MAX_POSITIONS: usize = 20_000;

/// Every sequence of moves that leads up to the first deactivation, and the field that it leaves.
pub(super) fn openings(engine: &Engine<2>) -> Vec<(Vec<Move>, Field<2>)> {
    let (mut waiting, mut ready) = (vec![(Vec::new(), engine.initial.clone())], Vec::new());
    while let Some((made, state)) = waiting.pop() {
        if matches!(state.step, Step::Deactivate | Step::Over) {
            ready.push((made, state.field));
            continue;
        }
        let mut moves = Vec::new();
        engine.list_moves(&state, &mut moves);
        for mv in moves {
            let mut next = state.clone();
            engine.make(&mut next, mv);
            waiting.push(([&made[..], &[mv]].concat(), next));
        }
    }
    ready
}

pub(super) fn deactivations(engine: &Engine<2>, field: &Field<2>) -> impl Iterator<Item = (Move, Field<2>)> {
    field.active.into_iter().flat_map(|cell| Colour::ALL.map(|colour| (cell, colour))).map(|(cell, colour)| {
        let mut next = *field;
        next.deactivate(&engine.near, 0, cell, colour);
        (Move::Deactivate(cell, colour), next)
    })
}

struct Node {
    field: Field<2>,
    made: u32,
    /// The node before and the move from it, unless this is an opening.
    from: Option<(usize, Move)>,
}

pub(super) fn shortest(engine: &Engine<2>) -> Option<Vec<Move>> {
    let (goal, openings) = (engine.goal.as_ref()?, openings(engine));
    let mut nodes: Vec<_> = openings.iter().map(|&(_, field)| Node { field, made: 0, from: None }).collect();
    // A bucket queue, indexed by the lower bound on a solution through each node.
    let mut waiting: Vec<Vec<usize>> = vec![Vec::new(); 64];
    for (id, node) in nodes.iter().enumerate() {
        waiting.get_mut(goal.distance(&node.field, &engine.near) as usize)?.push(id);
    }
    let mut fewest = FxHashMap::default();
    for bound in 0..waiting.len() {
        while let Some(mut id) = waiting[bound].pop() {
            let Node { field, made, .. } = nodes[id];
            if goal.is_met(&field) {
                let mut moves = Vec::new();
                while let Some((before, mv)) = nodes[id].from {
                    moves.push(mv);
                    id = before;
                }
                return Some(openings[id].0.iter().copied().chain(moves.into_iter().rev()).collect());
            }
            for (mv, field) in
                deactivations(engine, &field).filter(|(_, next)| !next.active.is_empty() || goal.is_met(next))
            {
                let known = fewest.entry(field).or_insert(u32::MAX);
                if made + 1 < *known {
                    *known = made + 1;
                    waiting
                        .get_mut(bound.max((made + 1 + goal.distance(&field, &engine.near)) as usize))?
                        .push(nodes.len());
                    nodes.push(Node { field, made: made + 1, from: Some((id, mv)) });
                }
            }
            if nodes.len() > MAX_POSITIONS {
                return None;
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use quadrille_core::game::Rng;
    use rustc_hash::FxHashSet;

    use super::super::Draft;
    use super::*;

    /// Breadth-first search, which does not depend on the heuristic.
    fn fewest(engine: &Engine<2>) -> Option<usize> {
        let mut layer: FxHashSet<_> = openings(engine).into_iter().map(|(_, field)| field).collect();
        let mut seen = layer.clone();
        for made in 0.. {
            if layer.is_empty() || layer.iter().any(|field| engine.goal.as_ref().unwrap().is_met(field)) {
                return (!layer.is_empty()).then_some(made);
            }
            layer = layer
                .iter()
                .flat_map(|field| deactivations(engine, field))
                .map(|(_, next)| next)
                .filter(|&next| seen.insert(next))
                .collect();
        }
        None
    }

    #[test]
    fn its_answers_are_as_short_as_a_plain_search_finds() {
        let (mut rng, mut solved) = (Rng::new(1), 0);
        for goal in ["chequer", "quadrille", "a1R* b2G c3B*"].into_iter().cycle().take(24) {
            let (engine, _) = Draft::new(3, 10, 0, &mut rng).finish("activate", Some(goal)).unwrap();
            if let Some(moves) = shortest(&engine) {
                assert_eq!(Some(moves.len() - 1), fewest(&engine));
                solved += 1;
            }
        }
        assert!(solved > 15, "{solved}");
    }
}
