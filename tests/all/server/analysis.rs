//! Hints and reviews.

use serde_json::{Value, json};

use super::{Server, path_of};

/// X blunders with its third move, and O wins.
const BLUNDER: &str = "b2 a1 c3 a3 c1 a2";

fn table(server: &Server, game: &str, options: Value, moves: &str) -> Value {
    let view = server.post("tables", &json!({ "game": game, "options": options })).ok();
    if moves.is_empty() { view } else { server.play(&view, moves) }
}

fn played_out(server: &Server, game: &str, options: Value, bot: &str) -> Value {
    let mut view = server.post("tables", &json!({ "game": game, "options": options, "players": [bot] })).ok();
    while view["frame"]["over"] == false {
        view = server.ask_for(&view, "bot");
    }
    server.reload(&view)
}

/// Retries a hurried page. The server's bots have a low priority, so other tests can starve them.
fn review_page(server: &Server, path: &str, from: &Value) -> Value {
    let ask = || server.get(&format!("{path}/review?from={from}")).ok();
    super::eventually(|| Some(ask()).filter(|review_page| review_page["hurried"] == false))
}

fn review(server: &Server, path: &str) -> Vec<Value> {
    let (mut turns, mut next) = (Vec::new(), json!(0));
    while !next.is_null() {
        let review_page = review_page(server, path, &next);
        turns.extend(review_page["turns"].as_array().unwrap().clone());
        next = review_page["next"].clone();
    }
    turns
}

fn joined(moves: &Value) -> String {
    moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_hint_is_a_playable_move_and_marks_the_game_as_assisted() {
    let server = Server::new();
    let view = table(&server, "tictactoe", json!({}), "b2 a1 c3 a3");
    let hint = server.post(&format!("{}/hint", path_of(&view)), &json!({})).ok();
    assert_eq!(hint, json!({ "moves": ["a2"], "chances": [0.5, 0.5] }));
    assert_eq!(server.reload(&view)["assisted"], true);

    for (game, moves) in [("sparklies", "Ce5"), ("riskit", "")] {
        let view = table(&server, game, json!({}), moves);
        let hint = server.post(&format!("{}/hint", path_of(&view)), &json!({})).ok();
        assert_eq!(server.play(&view, &joined(&hint["moves"]))["frame"]["to_move"], 1, "{hint}");
    }
}

#[test]
fn a_review_finds_the_move_that_let_in_a_mate() {
    let server = Server::new();
    let moves = "e2-e4 e7-e5 g1-f3 d7-d6 f1-c4 c8-g4 b1-c3 g7-g6 f3-e5 g4-d1 c4-f7 e8-e7 c3-d5";
    let page = review_page(&server, &path_of(&table(&server, "chess", json!({}), moves)), &json!(9));
    let taking_the_queen = &page["turns"][0];
    assert!(taking_the_queen["loss"].as_f64() > Some(0.1), "{taking_the_queen}");
}

#[test]
fn hints_and_reviews_are_refused_where_they_make_no_sense() {
    let server = Server::new();
    let [over, unfinished] = [BLUNDER, "b2"].map(|moves| path_of(&table(&server, "tictactoe", json!({}), moves)));
    server.post(&format!("{over}/hint"), &json!({})).refused(400, "no hint");
    server.get(&format!("{unfinished}/review")).refused(400, "once it is over");
    server.get(&format!("{over}/review?from=7")).refused(400, "no ply 7");
    let mines = path_of(&table(&server, "proximity", json!({}), ""));
    server.post(&format!("{mines}/hint"), &json!({})).refused(400, "no bot gives hints");
    assert_eq!(server.get(&mines).ok()["assisted"], false);
}

#[test]
fn a_review_finds_the_turn_that_lost_and_the_better_one() {
    let server = Server::new();
    let turns = review(&server, &path_of(&table(&server, "tictactoe", json!({}), BLUNDER)));
    let losses: Vec<_> = turns.iter().map(|turn| turn["loss"].as_f64().unwrap().mul_add(100.0, 0.5) as u32).collect();
    assert_eq!(losses, [0, 0, 0, 0, 50, 0]);
    assert_eq!((&turns[4]["better"], &turns[4]["from"], &turns[4]["seat"]), (&json!(["a2"]), &json!(4), &json!(0)));
    assert_eq!((&turns[4]["before"], &turns[5]["after"]), (&json!([0.5, 0.5]), &json!([0.0, 1.0])));
}

#[test]
fn a_review_covers_every_turn_is_repeatable_and_offers_only_legal_turns() {
    let server = Server::new();
    for (game, options, bot) in [
        ("sparklies", json!({ "size": 3 }), "random"),
        ("sparklies", json!({ "size": 3, "ticks": 4, "players": 3 }), "random"),
        ("riskit", json!({ "players": 2, "starts": "a1 c1", "surrender": 1.5 }), "circular"),
    ] {
        let view = played_out(&server, game, options, bot);
        let (path, log) = (path_of(&view), view["log"].as_array().unwrap());
        let turns = review(&server, &path);
        assert_eq!(turns[0]["from"], log.iter().position(|entry| !entry["seat"].is_null()).unwrap());
        assert_eq!(turns.last().unwrap()["to"], log.len());
        assert!(turns.array_windows().all(|[one, next]| one["to"] == next["from"] && one["after"] == next["before"]));
        if view["options"]["ticks"].is_string() {
            assert_eq!(turns.len(), log.len() - 1, "with ticks, each move is judged");
        }
        let last = turns.last().unwrap();
        assert_eq!(review_page(&server, &path, &last["from"])["turns"], json!([last]));
        for turn in turns.iter().filter(|turn| turn["loss"] != 0.0) {
            let fork = server.post(&format!("{path}/what-if"), &json!({ "at": turn["from"] })).ok();
            server.play(&fork, &joined(&turn["better"]));
        }
    }
}

#[test]
fn a_room_is_reviewed_only_once_it_has_a_result() {
    let server = Server::new();
    let host = server.post("rooms", &json!({ "game": "tictactoe" })).ok();
    let path = format!("rooms/{}", host["id"].as_str().unwrap());
    server.post(&format!("{path}/seats"), &json!({})).ok();
    let act = |mut action: Value| {
        action["version"] = server.get(&path).ok()["version"].clone();
        let bearer = format!("Bearer {}", host["token"].as_str().unwrap());
        server.ask(&format!("{path}/actions"), &[("authorization", &bearer)], Some(&action)).ok()
    };
    act(json!({ "action": "play", "moves": "b2" }));
    server.get(&format!("{path}/review")).refused(400, "once it is over");
    act(json!({ "action": "resign" }));
    assert_eq!(review(&server, &path).len(), 1);
}
