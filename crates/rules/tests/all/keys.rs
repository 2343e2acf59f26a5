//! The solver's keys, which leave out what cannot matter, and take mirror images to be the same.

use std::collections::{HashMap, HashSet};

use quadrille_core::game::{Game, Random, Rng, Turn};
use quadrille_core::search::{Search, Thinking, Value};
use quadrille_rules::testing::random_rules;
use quadrille_rules::{RuleFile, RuleGame, State};

use crate::{HEAD, PLACE, game, library_file, read};

/// Says how many different positions shared a key. Each must have moves with the same results as the others' have.
fn merged_positions(game: &RuleGame, rules: &str) -> usize {
    let (mut rng, mut known, mut seen, mut merged) = (Rng::new(1), HashMap::new(), HashSet::new(), 0);
    let outcome = |state: &State| {
        (game.turn(state), game.winners(state), game.turn(state).seat().map(|_| game.symmetric_key(state)))
    };
    for _ in 0..120 {
        let mut state = game.start();
        for _ in 0..12 {
            while game.turn(&state) == Turn::Chance {
                game.roll(&mut state, &mut rng);
            }
            if game.turn(&state) == Turn::Over {
                break;
            }
            let mut moves = Vec::new();
            game.moves(&state, &mut moves);
            if seen.insert(state.clone()) && moves.len() < 100 {
                let after = |&mv| {
                    let mut child = state.clone();
                    game.apply(&mut child, mv);
                    outcome(&child)
                };
                let outcomes: HashSet<_> = moves.iter().map(after).collect();
                if let Some(earlier) = known.insert(game.symmetric_key(&state), outcomes.clone()) {
                    assert_eq!(earlier, outcomes, "{rules}\n{}", game.diagram(&state));
                    merged += 1;
                }
            }
            game.apply(&mut state, moves[rng.below(moves.len())]);
        }
    }
    merged
}

#[test]
fn positions_with_one_key_have_the_same_future() {
    for (name, options) in [
        ("domineering", "width=4 height=4"),
        ("nogo", "size=3"),
        ("clobber", "width=3 height=3"),
        ("yavalath", "size=3"),
        ("ataxx", "size=4"),
    ] {
        assert!(merged_positions(&game(library_file(name), options), name) > 5, "{name}");
    }
    let (mut rng, mut symmetric, mut merged) = (Rng::new(3), 0, 0);
    for rules in std::iter::repeat_with(|| random_rules(&mut rng)).take(150) {
        let Ok(file) = RuleFile::read(&rules) else { continue };
        let game = game(&file, "").interpreted();
        (symmetric, merged) =
            (symmetric + usize::from(game.symmetries() > 1), merged + merged_positions(&game, &rules));
    }
    assert!(symmetric >= 2 && merged > 300, "{symmetric} {merged}");
}

#[test]
fn a_rule_that_random_games_never_meet_spoils_a_symmetry() {
    for (ending, symmetries) in [
        ("win if lines(mine, 4)", 8),
        ("win if lines(mine, 4, right)", 4),
        ("win if lines(mine, 4)\nrare lose if (a1 | b1 | c1 | d1 | a2 | b3 | c3 | d4) in mine", 1),
        ("win if lines(mine, 4)\nrare lose if turn > 1000 and mine & a1", 2),
        ("win if count(mine & corners) >= 3 or count(surrounded(theirs)) > 1", 8),
        ("win if first(mine) & corners and turn > 9", 1),
    ] {
        let game = game(&read(&format!("{HEAD}{PLACE}{ending}\ndraw if stuck")), "");
        assert_eq!(game.symmetries(), symmetries, "{ending}");
    }
}

fn value_of(rules: &str) -> Option<Value> {
    crate::start(&read(rules), "").position().proved_value(100_000, &mut Thinking::new(Rng::new(0)))
}

#[test]
fn endless_turns_of_one_seat_are_a_draw() {
    assert_eq!(
        value_of(&format!("{HEAD}move wait\n    hand over to Black\nwin if count(mine) > 3")),
        Some(Value::Draw)
    );
}

#[test]
fn pasts_that_differ_only_in_who_left_each_board_have_different_keys() {
    let rules = "move place\n    choose cell in empty\n    choose heir in [Black, White]\n    put stone on cell for Black\n    hand over to heir\n";
    let game = game(&read(&format!("{HEAD}{rules}draw if repetitions > 1\ndraw if stuck")), "");
    let key = |moves: &str| {
        let mut state = game.start();
        moves.split(' ').for_each(|mv| game.apply(&mut state, game.read_move(mv).unwrap()));
        game.key(&state)
    };
    assert_ne!(
        key("a1-Black b1-White c1-Black d1-Black a2-Black"),
        key("a1-White b1-Black c1-Black d1-Black a2-Black")
    );
}
