//! The solver, on every game that it takes.

use quadrille_core::game::{Random, Rng, Turn};
use quadrille_core::registry::Match;
use quadrille_core::search::{Budget, Solution, Thinking, Value};
use quadrille_core::testing::played;
use quadrille_games::registry;
use quadrille_games::testing::start;

fn game(words: &str) -> Match {
    let mut words = words.split(' ');
    let mut game = start(words.next().unwrap(), &words.filter_map(|word| word.split_once('=')).collect::<Vec<_>>());
    game.settle(&mut Rng::new(0)).unwrap();
    game
}

/// It checks that the line is legal, and ends as the proof says.
fn solved(game: &Match) -> Solution {
    let solution = game.position().solve(Budget::Sims(30_000_000), &mut Thinking::new(Rng::new(0))).unwrap();
    let end = played(game.clone(), &solution.line.join(" "));
    assert_eq!(end.position().turn() == Turn::Over, solution.ends, "{end:?}");
    assert!(!solution.ends || end.position().winners().sole() == solution.value.unwrap().winner(), "{end:?}");
    solution
}

const SMALL: [&str; 29] = [
    "amazons size=6",
    "ataxx size=4",
    "breakthrough width=3 height=4",
    "chess",
    "clobber width=4 height=3",
    "domineering width=4 height=5",
    "draughts",
    "fourinarow width=4 height=4 line=3",
    "go size=2",
    "havannah size=3 swap=yes",
    "hex size=3 swap=yes",
    "konane size=4",
    "linesofaction",
    "nogo size=3",
    "pentago",
    "reversi size=4",
    "y size=4",
    "yavalath size=3",
    "tictactoe",
    "tictactoe width=4 height=3",
    "hexeract players=2 weeks=2",
    "sparklies size=3",
    "sparklies size=3 swap=yes",
    "sparklies board=hex size=2",
    "sparklies size=3 ticks=3,2",
    "sparklies size=3 until=quiet",
    "sparklies size=3 until=agreement leader=fewest",
    "sparklies size=3 until=repetition",
    "sparklies size=3 board=wrap schedule=Bc,Wc,Wa,Ba,Bd,Wd",
];

#[test]
fn it_agrees_with_plain_minimax_on_small_boards_of_every_game_that_it_takes() {
    for kind in registry().kinds() {
        let name = kind.about().name;
        let is_listed = SMALL.iter().any(|small| small.split(' ').next() == Some(&name));
        assert!(is_listed || game(&name).position().check_solvable().is_err(), "{name} is not tried");
    }
    for words in SMALL {
        let (mut rng, mut compared) = (Rng::new(1), 0);
        for _ in 0..60 {
            let mut random = game(words);
            while random.position().turn() != Turn::Over && random.log().len() < 1200 {
                let moves = random.position().legal();
                random.play(&moves[rng.below(moves.len())], &mut rng).unwrap();
            }
            // It goes back from the end of a random game, until plain minimax cannot tell.
            for length in (1..random.log().len()).rev().step_by(2) {
                let earlier = random.rewound(length).unwrap();
                let Some(expected) = earlier.position().plain_value(4000) else { break };
                assert_eq!(solved(&earlier).value, Some(expected), "{earlier:?}");
                compared += 1;
            }
            if compared >= 8 {
                break;
            }
        }
        assert!(compared >= 8, "{words}: only {compared}");
    }
}

#[test]
fn it_finds_the_published_values_with_each_games_symmetries() {
    for (words, value, symmetries) in [
        ("fourinarow width=4 height=4", Value::Draw, 2),
        ("fourinarow width=6 height=4", Value::Win(1), 2),
        ("nogo size=3", Value::Win(0), 8),
        ("nogo size=4", Value::Win(1), 8),
        ("hex size=4", Value::Win(0), 1),
        ("domineering width=5 height=5", Value::Win(1), 4),
        ("tictactoe", Value::Draw, 8),
        ("tictactoe width=4 height=3", Value::Win(0), 4),
    ] {
        let solution = solved(&game(words));
        assert_eq!((solution.value, solution.symmetries, solution.ends), (Some(value), symmetries, true), "{words}");
    }
}

#[test]
fn it_finds_a_short_win_in_a_long_game() {
    let solution = solved(&played(game("chess"), "e2-e4 e7-e5 g1-f3 d7-d6 f1-c4 c8-g4 b1-c3 g7-g6 f3-e5 g4-d1"));
    assert_eq!((solution.value, solution.line.join(" ")), (Some(Value::Win(0)), "c4-f7 e8-e7 c3-d5".to_owned()));
}

#[test]
fn it_refuses_chance_secrets_and_other_numbers_of_players() {
    for (words, cause) in [
        ("einstein", "chance"),
        ("virus", "secrets"),
        ("yavalath players=3", "this has 3"),
        ("proximity", "this has 1"),
    ] {
        let error = game(words).position().solve(Budget::Sims(1), &mut Thinking::new(Rng::new(0))).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(cause), "{words}: {error}");
    }
}
