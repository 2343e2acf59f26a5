//! Proximity: its moves, its boards, its files and its hints.

use quadrille_core::game::{Record, Rng, Turn};
use quadrille_core::registry::Match;
use quadrille_core::testing::{bot_turn, played, refusal, registry_of, start, try_load};
use quadrille_lab::Arena;
use quadrille_proximity::Proximity;
use serde_json::{Value, json};

/// A board with mines where `rows` has stars.
fn board(rows: &[&str]) -> Match {
    let coordinates = (0..).zip(rows).flat_map(|(y, row)| row.match_indices('*').map(move |(x, _)| [x as u8, y]));
    let coordinates: Vec<u8> = coordinates.flatten().collect();
    try_load(
        Proximity,
        [&[rows[0].len() as u8, rows.len() as u8, 0, coordinates.len() as u8 / 2], &coordinates[..]].concat(),
    )
    .unwrap()
}

fn rows(game: &Match) -> Value {
    game.position().frame(None).scene["rows"].clone()
}

fn hint(game: &Match) -> (String, Value) {
    game.position().advice().map(|advice| (advice.text, advice.detail)).unwrap()
}

#[test]
fn zeros_flood_over_flags_and_the_counter_follows() {
    let game = played(board(&["....", "....", "..*.", "*..."]), "flag:b1 flag:c3 flag:d4");
    assert_eq!(game.position().frame(None).scene["mines_left"], -1);
    assert_eq!(rows(&played(game, "a1")), json!(["0000", "0111", "12F.", "...F"]));
}

#[test]
fn a_chord_opens_what_the_flags_leave_and_trusts_them() {
    let game = played(board(&["....", "....", "..*.", "*..."]), "a1");
    assert!(refusal(&game, "chord:c2").contains("a chord needs a number with that many flags"));
    assert!(refusal(&game, "flag:a1").ends_with("a1 is already open"));
    assert_eq!(rows(&played(game.clone(), "flag:c3 chord:c2")), json!(["0000", "0111", "12F1", "...."]));

    let lost = played(game, "flag:d3 CHORD:c2");
    assert_eq!(rows(&lost), json!(["0000", "0111", "12@X", "*..."]));
    assert_eq!((lost.position().turn(), lost.position().winners().sole()), (Turn::Over, None));
}

#[test]
fn opening_the_last_safe_cell_wins_and_flags_the_rest() {
    let won = played(board(&["...", "..*"]), "a1 c1");
    assert_eq!((rows(&won), won.position().winners().sole()), (json!(["011", "01F"]), Some(0)));
}

#[test]
fn each_start_keeps_its_promise_on_the_fullest_board() {
    for (promise, mines, opened) in [("safe", "24", 1), ("open", "16", 9)] {
        let game = start(Proximity, &[("width", "5"), ("height", "5"), ("mines", mines), ("start", promise)]);
        assert_eq!(played(game, "c3").position().scores(), [opened]);
    }
}

#[test]
fn impossible_options_and_layouts_are_refused_by_name() {
    let error = |options: &[(&str, &str)]| {
        registry_of(Proximity).replay(&Record::new("proximity").with(options.iter().copied())).unwrap_err().to_string()
    };
    assert_eq!(error(&[("mines", "82")]), "option mines: 82 mines will not fit, since a 9×9 board takes at most 80");
    assert!(error(&[("mines", "73")]).contains("at most 72 with start=open"));
    assert!(error(&[("mines", "21"), ("start", "no-guess")]).contains("at most 20 with start=no-guess"));
    assert!(error(&[("width", "4"), ("start", "no-guess")]).starts_with("option start: no-guess needs"));

    let laid = |mines| {
        try_load(Proximity, format!("Quadrille record 1\ngame: proximity\nmines: 2\nmoves:\na1 @{mines}"))
            .unwrap_err()
            .to_string()
    };
    assert!(laid("e5").ends_with("it lays 1 mine, but this board has 2"));
    assert!(laid("e5,e5").ends_with("e5 is given two mines"));
    assert!(laid("e5,b2").ends_with("b2 is given a mine, but this start keeps it clear"));
}

/// Follows the hints, which see only what a player sees, and returns how many were guesses.
fn guesses_needed(mut game: Match) -> usize {
    let mut guesses = 0;
    while game.position().turn() != Turn::Over {
        let (text, detail) = hint(&game);
        let cells = |part: &str| {
            detail[part].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        let flags: Vec<_> = cells("mines").iter().map(|cell| format!("flag:{cell}")).collect();
        game = played(game, &flags.join(" "));
        if let Some(cell) = cells("safe").first() {
            game = played(game, cell);
            assert!(game.position().turn() != Turn::Over || game.position().winners().sole().is_some(), "{text}");
        } else if let Some(cell) = detail["guess"].as_str() {
            guesses += 1;
            game = played(game, cell);
        } else {
            assert!(!flags.is_empty(), "{text}");
        }
    }
    guesses
}

#[test]
fn no_guess_boards_are_cleared_by_hints_without_a_guess() {
    let densest = [("width", "20"), ("height", "5"), ("mines", "25")];
    let shapes: [&[_]; 3] = [&[("level", "expert")], &densest, &[("width", "5"), ("height", "5"), ("mines", "6")]];
    for (seed, (shape, surface)) in
        (0..).zip(shapes.iter().flat_map(|shape| ["square", "wrap", "hex"].map(|surface| (shape, surface))))
    {
        for first in ["a1", "c3"] {
            let mut game = start(Proximity, &[*shape, &[("start", "no-guess"), ("board", surface)]].concat());
            game.play(first, &mut Rng::new(seed)).unwrap();
            assert_eq!(guesses_needed(game), 0, "{shape:?} {surface} {first}");
        }
    }
    let ordinary = (0..4).map(|_| start(Proximity, &[("level", "expert"), ("start", "safe")]));
    assert!(
        (0..)
            .zip(ordinary)
            .any(|(seed, mut game)| game.play("a1", &mut Rng::new(seed)).is_ok() && guesses_needed(game) > 0)
    );
}

#[test]
fn the_solver_clears_the_largest_and_densest_no_guess_board() {
    let mut game = start(Proximity, &[("width", "100"), ("height", "100"), ("mines", "2500"), ("start", "no-guess")]);
    bot_turn(&mut game, "solver", 1);
    assert_eq!(game.position().scores(), [7500]);
}

#[test]
fn a_hint_gives_the_simplest_reason_and_believes_no_wrong_flag() {
    let corner = played(board(&["....", "....", "..*.", "*..."]), "a1");
    let forced = "The 1 at b2 needs 1 mine and touches only 1 cell, so c3 is a mine.";
    assert_eq!(hint(&corner).0, forced);
    assert_eq!(hint(&played(corner.clone(), "flag:d3")).0, format!("{forced} The flag on d3 is wrong, so lift it."));
    assert_eq!(hint(&played(corner, "flag:c3")).0, "The 1 at c2 has all its mines flagged, so d3 is safe.");

    let (text, detail) = hint(&played(board(&["....", "....", "*..*"]), "a1"));
    assert_eq!(
        text,
        "The 1 at a2 needs 1 mine, so there is at least 1 mine among a3 and b3. That is all that the 1 at b2 can take, so c3 is safe."
    );
    assert_eq!(detail["because"], json!(["a2", "b2"]));

    let (text, detail) = hint(&played(board(&["..", "..", "*."]), "a1"));
    assert!(text.starts_with("No cell is certainly safe.") && text.contains("50%"), "{text}");
    assert_eq!(detail["chances"], json!([0.0, 0.0, 0.0, 0.0, 0.5, 0.5]));
}

#[test]
fn a_hint_says_to_lift_a_flag_that_is_in_its_way() {
    let corner = played(board(&["....", "....", "..*.", "*..."]), "a1 flag:c3");
    assert_eq!(
        hint(&played(corner.clone(), "flag:d3")).0,
        "The 1 at c2 has all its mines flagged, so d3 is safe. The flag on d3 is wrong, so lift it."
    );
    // The flag on b4 is wrong too, but nothing on the board shows that.
    assert!(!hint(&played(corner, "flag:b4")).0.contains("lift"));

    let (text, _) = hint(&played(board(&["..", "..", "*."]), "a1 flag:a3 flag:b3"));
    assert!(text.starts_with("No cell is certainly safe.") && text.ends_with(" Lift its flag first."), "{text}");
    let unlaid = start(Proximity, &[]);
    let first = hint(&unlaid).1["safe"][0].as_str().unwrap().to_owned();
    assert!(hint(&played(unlaid, &format!("flag:{first}"))).0.ends_with("a good one. Lift its flag first."));
}

#[test]
fn the_solver_wins_about_as_often_as_the_records() {
    for (level, promise, record) in [("beginner", "safe", 0.914), ("expert", "safe", 0.41), ("expert", "open", 0.543)] {
        let arena = Arena::new(start(Proximity, &[("level", level), ("start", promise)]), ["solver"], 2000);
        let share = arena.run(|_| Ok(())).unwrap().win_shares[0].share;
        assert!((share - record).abs() < 0.035, "{level} {promise}: {share}");
    }
}

#[test]
fn the_densest_no_guess_boards_are_laid_and_need_no_guess() {
    for shape in ["square", "wrap", "hex"] {
        let options = [("level", "expert"), ("mines", "120"), ("start", "no-guess"), ("board", shape)];
        for seed in 0..=100 {
            let mut game = start(Proximity, &options);
            game.play("o8", &mut Rng::new(seed)).unwrap();
            bot_turn(&mut game, "solver", 0);
            assert_eq!(game.position().winners().sole(), Some(0), "{shape}, seed {seed}");
        }
    }
}
