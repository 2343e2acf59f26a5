//! Positions with known answers.

use quadrille_core::game::{Record, Rng, Seats, Turn};
use quadrille_core::registry::Match;
use quadrille_core::testing::{load, played, refusal, registry_of, start};
use quadrille_sparklies::{SAVES, Sparklies};
use serde_json::{Value, json};

use super::{active, colours};

fn cases(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../../../tests/data/sparklies.json")).unwrap();
    all[kind].as_array().unwrap().clone()
}

/// Checks perft from `game`, then plays the case's moves and checks the scores.
fn checked(game: Match, case: &Value) -> Match {
    for (depth, expected) in (1..).zip(case["perft"].as_array().unwrap()) {
        assert_eq!(json!(game.position().perft(depth, &Rng::new(0)).unwrap()), *expected, "depth {depth} of {case}");
    }
    let game = played(game, case["moves"].as_str().unwrap());
    assert_eq!(json!(game.position().scores()), case["scores"]);
    game
}

#[test]
fn the_designers_saves() {
    let saves = cases("saves");
    assert_eq!(saves.len(), 4);
    for case in saves {
        let game = checked(load(Sparklies, case["from"].as_str().unwrap()), &case);
        assert_eq!(json!(active(&game)), case["active"]);
    }
}

#[test]
fn whole_games() {
    let games = cases("games");
    assert_eq!(games.len(), 7);
    for case in games {
        let options =
            case["set"].as_object().unwrap().iter().map(|(key, value)| (key, value.to_string().replace('"', "")));
        let game = checked(registry_of(Sparklies).replay(&Record::new("sparklies").with(options)).unwrap(), &case);
        assert_eq!((game.position().turn(), json!(colours(&game))), (Turn::Over, case["final_colours"].clone()));
    }
}

#[test]
fn the_last_free_cell_ends_the_game_at_once_and_a_tie_is_a_draw() {
    let game =
        start(Sparklies, &[("size", "4"), ("colours", "RGRB BBBB BBBB BBBB"), ("owners", "1001 1111 2222 2222")]);
    let game = played(game, "Cc1 Aa1 Da1R");
    assert_eq!((game.position().turn(), active(&game)), (Turn::Over, vec!["b1".to_owned()]));
    assert_eq!(game.position().winners(), Seats::from_iter([0, 1]));
    assert_eq!(refusal(&game, "D-"), "move 1 (\"D-\"): the game is over");
}

#[test]
fn the_scene_says_what_each_colour_would_capture() {
    let game = played(load(Sparklies, SAVES[1]), "Cb2");
    assert_eq!(game.position().frame(None).scene["captures"]["f4"], json!({"G": ["e4", "g4", "f5"], "B": ["f3"]}));
}

#[test]
fn an_illegal_move_is_explained() {
    let game = load(Sparklies, SAVES[0]);
    for (moves, expected) in [
        ("Ce7", "move 1 (\"Ce7\"): e7 is already Black's, and only a free cell can be controlled"),
        ("Ae7", "move 1 (\"Ae7\"): Black must control a free cell now"),
        ("C h4 A a9", "move 2 (\"Aa9\"): a9 is White's, and Black can activate only Black's cells"),
        ("Ch4 Ae7 Dd7R", "move 3 (\"Dd7R\"): d7 is not active, so Black cannot deactivate it"),
        ("Ch4 Ae7 De7", "move 3 (\"De7\"): a deactivation ends with the new colour, R, G or B, as in De7B"),
        ("Cj1", "move 1 (\"Cj1\"): \"j1\" is off the board, which runs from a1 to i9"),
        ("@RGB", "move 1 (\"@RGB\"): a player cannot choose a chance outcome"),
    ] {
        assert_eq!(refusal(&game, moves), expected);
    }
}
