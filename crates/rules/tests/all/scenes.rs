//! What the page is told to draw.

use quadrille_core::game::{Game, Random, Rng, Turn};
use quadrille_core::search::Search;
use quadrille_rules::testing::random_rules;
use quadrille_rules::{RuleFile, library};
use serde_json::{Value, json};

use crate::{HEAD, PLACE, game, library_file, read, start};

fn scene(file: &RuleFile, options: &str, moves: &str) -> Value {
    let mut game = start(file, options);
    game.play(moves, &mut Rng::new(0)).unwrap();
    game.position().frame(None).scene
}

fn decisive(file: &RuleFile, options: &str, moves: &str) -> String {
    serde_json::from_value::<Vec<String>>(scene(file, options, moves)["decisive"].take()).unwrap().join(" ")
}

#[test]
fn the_cells_that_decided_a_game_are_found_from_its_ending() {
    for (name, options, moves, cells) in [
        ("fourinarow", "", "a1 a2 b1 b2 c1 g1 d1", "a1 b1 c1 d1"),
        ("fourinarow", "", "a1 a2 b1 b2 c1", ""),
        ("yavalath", "", "e1 a5 f1 a6 g1", "e1 f1 g1"),
        ("hex", "size=3", "a1 c1 a2 c2 c3 b1 a3", "a1 a2 a3"),
        ("havannah", "size=2", "b1 a2 c1", "b1 c1"),
        ("chess", "", "f2-f3 e7-e5 g2-g4 d8-h4", "h4"),
        ("domineering", "width=2 height=2", "a1", ""),
    ] {
        assert_eq!(decisive(library_file(name), options, moves), cells, "{name}");
    }
    for (ending, cells) in [
        ("win if count(mine & rim) >= 2", "a1 c1"),
        ("win if mine & row(4) or turn > 2 and mine & corners", "a1"),
        ("win if a1 | c1 in mine", "a1 c1"),
        ("draw if count(occupied) > 2 showing theirs", "a1 b1 c1"),
        ("win if turn > 2 and no (mine & centre)", ""),
    ] {
        assert_eq!(decisive(&read(&format!("{HEAD}{PLACE}{ending}")), "", "a1 b1 c1"), cells, "{ending}");
    }
}

#[test]
fn the_player_to_move_is_warned_for_as_long_as_a_warning_holds() {
    let warned = |file: &RuleFile, moves: &str| {
        let scene = scene(file, "", moves);
        json!([scene["warnings"], scene["warned"]])
    };
    let (chess, check) = (library_file("chess"), "e2-e4 f7-f6 d1-h5");
    assert_eq!(warned(chess, check), json!([["Check!"], ["e8"]]));
    assert_eq!(warned(chess, &format!("{check} g7-g6")), json!([[], []]));
    let lines = "warn if theirs & corners \"A corner!\"\nwarn if turn > 1 \"Late!\"\nwin if no empty";
    let file = read(&format!("{HEAD}{PLACE}{lines}"));
    assert_eq!(warned(&file, "a1"), json!([["A corner!", "Late!"], ["a1"]]));
    assert_eq!(warned(&file, "a1 b1"), json!([["Late!"], []]));
}

#[test]
fn a_run_of_dominoes_is_paired_as_it_was_laid() {
    let shown = scene(library_file("domineering"), "", "a3 c1 a1 e1");
    let angles =
        ["a1", "a2", "a3", "a4", "c1", "d1", "e1", "f1"].map(|cell| shown["cells"][cell]["sprite"]["angle"].clone());
    assert_eq!(json!(angles), json!([180, 0, 180, 0, 90, 270, 90, 270]));
    assert_eq!([&shown["placing"][1][0], &shown["placing"][1][1]], [0, 1]);
}

#[test]
fn each_side_of_a_corner_has_the_colour_of_its_own_edge() {
    let look = scene(library_file("hex"), "", "")["look"].take();
    assert_eq!(look["edges"]["a1"], json!([[30, "black"], [210, "white"], [270, "white"], [330, "black"]]));
    assert_eq!((&look["edges"]["f6"], &look["far_seats"]), (&Value::Null, &json!([])));
    assert_eq!(scene(library_file("chess"), "", "")["look"]["far_seats"], json!([1]));
}

/// The legal moves are written all at once, which is quicker than the plain way of writing each.
#[test]
fn any_rules_give_scenes_pictures_and_the_same_notation_by_both_ways() {
    let generated = (0..150).filter_map(|seed| RuleFile::read(&random_rules(&mut Rng::new(seed))).ok());
    // Few random files have two kinds of move with the same choices, which is when a kind's name must be written.
    let alike = read(&format!("{HEAD}{PLACE}{}win if no empty", PLACE.replace("move place", "move other")));
    let mut prefixed = 0;
    for file in library().iter().cloned().chain(generated).chain([alike]) {
        let (game, mut rng) = (game(&file, ""), Rng::new(1));
        game.prepare();
        let mut state = game.start();
        for _ in 0..25 {
            assert!(game.scene(&state).picture("A test").ends_with("</svg>\n"));
            match game.turn(&state) {
                Turn::Over => break,
                Turn::Chance => {
                    let draws = game.draw_chance(&state, &mut rng);
                    game.apply_chance(&mut state, &draws).unwrap();
                }
                Turn::Seat(_) => {
                    let mut moves = Vec::new();
                    game.moves(&state, &mut moves);
                    let scene = serde_json::to_value(game.scene(&state)).unwrap();
                    let kinds = scene["kinds"].as_array().unwrap().iter();
                    let names = kinds.flat_map(|kind| {
                        vec![kind["name"].as_str().unwrap(); kind["count"].as_u64().unwrap() as usize]
                    });
                    assert_eq!(names.clone().count(), moves.len());
                    for (name, &mv) in names.zip(&moves).step_by(moves.len().div_ceil(50)) {
                        assert!(game.write_move(mv).starts_with(name), "{} is not a {name}", game.write_move(mv));
                    }
                    let (together, stride) = (game.write_legal_moves(&state, &moves), moves.len().div_ceil(50));
                    for (text, &mv) in together.iter().zip(&moves).step_by(stride) {
                        assert_eq!(*text, game.write_move_at(&state, mv));
                        prefixed += usize::from(text.contains(':'));
                    }
                    game.apply(&mut state, moves[rng.below(moves.len())]);
                }
            }
        }
    }
    assert!(prefixed > 100, "{prefixed}");
}
