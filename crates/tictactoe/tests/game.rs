//! Tic Tac Toe: the known counts, a plain twin, and the bots.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use quadrille_core::game::{Random, Record, Rng, Turn};
use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;
use quadrille_core::testing::{bot_turn, played, refusal, registry_of, seeded_cases, start};
use quadrille_lab::Arena;
use quadrille_tictactoe::TicTacToe;
use serde_json::json;

fn board(width: usize, height: usize, line: usize) -> Match {
    let [width, height, line] = [width, height, line].map(|number| number.to_string());
    start(TicTacToe, &[("width", &width), ("height", &height), ("line", &line)])
}

fn perfts(game: &Match, deepest: usize) -> Vec<u64> {
    (1..=deepest).map(|depth| game.position().perft(depth, &Rng::new(0)).unwrap()).collect()
}

fn children(game: &Match) -> impl Iterator<Item = Match> {
    game.position().legal().into_iter().map(|mv| played(game.clone(), &mv))
}

#[test]
fn perft_gives_the_known_counts() {
    assert_eq!(perfts(&board(3, 3, 3), 9), [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
    assert_eq!(perfts(&board(4, 4, 3), 6), [16, 240, 3360, 43680, 524160, 5518656]);
}

#[test]
fn three_by_three_has_the_known_games_and_positions() {
    /// Games that X wins, that O wins, and that are drawn.
    fn games(game: &Match, seen: &mut HashMap<String, [u64; 3]>) -> [u64; 3] {
        let name = game.position().diagram(None);
        if !seen.contains_key(&name) {
            let mut counts = [0; 3];
            if game.position().turn() == Turn::Over {
                counts[game.position().winners().sole().unwrap_or(2)] = 1;
            }
            for more in children(game).map(|child| games(&child, seen)) {
                counts = [0, 1, 2].map(|result| counts[result] + more[result]);
            }
            seen.insert(name.clone(), counts);
        }
        seen[&name]
    }
    let mut seen = HashMap::new();
    assert_eq!(games(&board(3, 3, 3), &mut seen), [131_184, 77_904, 46_080]);
    assert_eq!(seen.len(), 5478);
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn a_game_ends_just_when_a_plain_count_finds_a_line(width in 1..=19_usize, height in 1..=19_usize, line in 1..=7_usize, seed: u64) {
        let line = line.min(width.max(height));
        let (mut game, mut rng, mut marks) = (board(width, height, line), Rng::new(seed), [HashSet::new(), HashSet::new()]);
        while let Turn::Seat(seat) = game.position().turn() {
            let legal = game.position().legal();
            let mv = &legal[rng.below(legal.len())];
            let (x, y) = (i32::from(mv.as_bytes()[0]), mv[1..].parse::<i32>().unwrap());
            marks[seat].insert((x, y));
            game = played(game, mv);
            let run = |dx, dy| (1..).take_while(|step| marks[seat].contains(&(x + dx * step, y + dy * step))).count();
            let wins = [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + 1 + run(-dx, -dy) >= line);
            prop_assert_eq!(game.position().winners().sole(), wins.then_some(seat));
            prop_assert_eq!(game.position().turn() == Turn::Over, wins || legal.len() == 1);
        }
    }
}

#[test]
fn the_winning_line_is_shown_and_errors_are_explained() {
    let game = played(board(3, 3, 3), "a1 b1 B2 c1");
    assert!(refusal(&game, "b1").ends_with("b1 already has an O"));
    assert_eq!(played(game, "c3").position().frame(None).scene["winning"], json!(["a1", "b2", "c3"]));
    let too_long = registry_of(TicTacToe).replay(&Record::new("tictactoe").with([("width", "4"), ("line", "5")]));
    assert_eq!(too_long.unwrap_err().to_string(), "option line: a line of 5 will not fit on a 4×3 board");
}

#[test]
fn the_rules_bot_says_which_play_it_used() {
    for (moves, play, answers) in [
        ("", "opening move", "a1 c1 a3 c3"),
        ("a1 b2 b1 c3", "win", "c1"),
        ("a1 b2 b1", "block a win", "c1"),
        ("a1 b1 b2 c3", "fork", "a2 a3"),
        ("a1 b2 c3", "block a fork", "b1 a2 c2 b3"),
        ("a1", "centre", "b2"),
        ("b2 a1", "opposite corner", "c3"),
        ("b2", "any corner", "a1 c1 a3 c3"),
    ] {
        let (mut game, mut thinking) = (played(board(3, 3, 3), moves), Thinking::new(Rng::new(1)));
        game.let_play(&mut game.position().player("rules").unwrap(), &mut thinking, 1).unwrap();
        assert_eq!(thinking.remark, Some(play), "after {moves}");
        assert!(answers.contains(&game.log().last().unwrap().text), "after {moves}");
    }
}

/// The result for X under perfect play, by plain minimax.
fn value(game: &Match, known: &mut HashMap<String, i64>) -> i64 {
    let name = game.position().diagram(None);
    if let Some(&value) = known.get(&name) {
        return value;
    }
    let values: Vec<_> = children(game).map(|child| value(&child, known)).collect();
    let value = match game.position().turn() {
        Turn::Seat(0) => values.into_iter().max().unwrap(),
        Turn::Seat(_) => values.into_iter().min().unwrap(),
        _ => game.position().scores()[0] - game.position().scores()[1],
    };
    known.insert(name, value);
    value
}

#[test]
fn strong_never_gives_up_any_value_on_small_boards() {
    for (width, height, line, opening) in [(3, 3, 3, 0), (4, 3, 3, 2), (4, 4, 3, 7), (4, 4, 4, 7)] {
        let (mut known, mut rng) = (HashMap::new(), Rng::new(1));
        for seed in 0..25 {
            let mut game = board(width, height, line);
            while game.position().turn() != Turn::Over {
                if game.log().len() >= opening {
                    let mut answered = game.clone();
                    bot_turn(&mut answered, "strong", seed);
                    assert_eq!(value(&answered, &mut known), value(&game, &mut known), "{}", answered.record());
                }
                let legal = game.position().legal();
                game = played(game, &legal[rng.below(legal.len())]);
            }
        }
    }
}

#[test]
fn strong_solves_four_by_four_from_the_start_within_its_default_budget() {
    for (line, seed) in [3, 4].into_iter().flat_map(|line| (0..3).map(move |seed| (line, seed))) {
        let (_, nodes) = bot_turn(&mut board(4, 4, line), "strong", seed);
        assert!(nodes < 300_000, "line {line} took {nodes}");
    }
}

#[test]
fn strong_is_sound_at_gomoku() {
    let answer = |moves| bot_turn(&mut played(board(15, 15, 5), moves), "strong:sims=20000", 1).0.remove(0);
    assert!(["g8", "k8"].contains(&&*answer("h8 a1 i8 o15 j8")), "an open three must be blocked");
    // Only k8 makes a four and an open three at once.
    assert_eq!(answer("h8 g8 i8 a1 j8 o1 k9 a15 k10 o15"), "k8");
    let standings = Arena::new(board(15, 15, 5), ["strong:sims=2000", "mcts:sims=1000"], 6).run(|_| Ok(())).unwrap();
    assert_eq!(standings.wins, [6, 0]);
}
