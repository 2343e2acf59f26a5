//! The solver's slow twin: it lists the positions, and works back from the ends of the game.

use std::collections::{HashMap, HashSet};

use super::Value;
use crate::game::Turn;
use crate::search::Search;

/// The result, if the first `limit` positions show it.
pub(crate) fn value<G: Search>(game: &G, start: &G::State, limit: usize) -> Option<Value> {
    let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(game.view(start, None), 0)]));
    let mut children: Vec<Vec<usize>> = Vec::new();
    while children.len() < states.len() && states.len() < limit {
        let (state, mut moves) = (states[children.len()].clone(), Vec::new());
        if game.turn(&state).seat().is_some() {
            game.moves(&state, &mut moves);
        }
        let mut number_of = |mv| {
            let mut child = state.clone();
            game.apply(&mut child, mv);
            *numbers.entry(game.view(&child, None)).or_insert_with(|| (states.len(), states.push(child)).0)
        };
        children.push(moves.into_iter().map(&mut number_of).collect());
    }
    let turns: Vec<_> = states.iter().map(|state| game.turn(state)).collect();
    let goes_on =
        |from: usize, to: usize| turns[to] == turns[from] && to < children.len() && game.is_same_turn(&states[to]);
    // The positions at which a seat's run of moves can come to an end.
    let exits = |first: usize| {
        let (mut run, mut seen, mut exits) = (vec![first], HashSet::from([first]), Vec::new());
        while let Some(position) = run.pop() {
            for &child in children[position].iter().filter(|&&child| !goes_on(first, child) || seen.insert(child)) {
                if goes_on(first, child) { &mut run } else { &mut exits }.push(child);
            }
        }
        exits
    };
    let starts = children.iter().enumerate().flat_map(|(from, all)| all.iter().filter(move |&&to| !goes_on(from, to)));
    let starts: std::collections::BTreeSet<_> =
        starts.copied().chain([0]).filter(|&at| at < children.len() && turns[at].seat().is_some()).collect();
    let runs: Vec<_> = starts.into_iter().rev().map(|first| (first, exits(first))).collect();
    let wins = |seat| {
        let mut is_won: Vec<_> = states
            .iter()
            .map(|state| game.turn(state) == Turn::Over && game.winners(state).sole() == Some(seat))
            .collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (first, exits) in &runs {
                let mut results = exits.iter().map(|&exit| is_won[exit]);
                let wins =
                    if turns[*first] == Turn::Seat(seat) { results.any(|won| won) } else { results.all(|won| won) };
                has_changed |= std::mem::replace(&mut is_won[*first], wins) != wins;
            }
        }
        is_won[0]
    };
    let is_whole = children.len() == states.len() && !turns.contains(&Turn::Chance);
    (0..2).find(|&seat| wins(seat)).map(Value::Win).or(is_whole.then_some(Value::Draw))
}
