//! The four kinds of puzzle.

use quadrille_core::game::{Record, Seats};
use quadrille_core::registry::Match;
use quadrille_core::testing::{played, registry_of};
use quadrille_sparklies::Sparklies;
use serde_json::Value;

fn puzzle(kind: &str, seed: u64) -> (Value, Match) {
    let puzzle = registry_of(Sparklies).kind("sparklies").unwrap().puzzle(kind, seed).unwrap();
    let options = puzzle["options"].as_object().unwrap().iter().map(|(key, value)| (key, value.as_str().unwrap()));
    let game = registry_of(Sparklies).replay(&Record::new("sparklies").with(options)).unwrap();
    (puzzle, game)
}

#[test]
fn each_answer_reaches_its_goal_in_the_moves_that_it_claims() {
    for (kind, seed) in [("pair", 20), ("rotate", 20), ("chequer", 2)]
        .into_iter()
        .flat_map(|(kind, seeds)| (0..seeds).map(move |seed| (kind, seed)))
    {
        let (puzzle, game) = puzzle(kind, seed);
        let solved = played(game, puzzle["answer"].as_str().unwrap());
        assert_eq!(solved.position().winners(), Seats::only(0), "{kind} {seed}");
        assert_eq!(puzzle["best"], solved.log().iter().filter(|entry| entry.text.starts_with('D')).count());
    }
}

#[test]
fn giving_up_a_puzzle_loses_it() {
    let lost = played(puzzle("rotate", 1).1, "D-");
    assert_eq!((lost.position().frame(None).over, lost.position().winners()), (true, Seats::NONE));
}

#[test]
fn just_one_cell_enlarges_a_quadrille_most() {
    for seed in 0..10 {
        let (puzzle, game) = puzzle("enlarge", seed);
        let outcomes = puzzle["outcomes"].as_object().unwrap();
        assert_eq!(outcomes.len(), game.position().legal().len());
        let cells = |moves: &&Value| played(game.clone(), moves.as_str().unwrap()).position().scores()[0];
        let best: Vec<_> = outcomes.values().filter(|moves| Some(cells(moves)) >= puzzle["best"].as_i64()).collect();
        assert_eq!(best, [&puzzle["answer"]]);
    }
}

/// A puzzle's link is its kind and its seed.
#[test]
fn a_seed_always_draws_the_same_puzzle() {
    let drawn = ["pair", "rotate", "enlarge", "chequer"].map(|kind| puzzle(kind, 1).1.record().to_string());
    insta::assert_snapshot!(drawn.join("\n"));
}
