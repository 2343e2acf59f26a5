//! Playing at a table.

use quadrille_games::testing::{SAVES, load};
use serde_json::{Value, json};

use super::{Server, path_of};

fn moves(view: &Value) -> String {
    super::room::moves(&view["log"])
}

fn small_game(server: &Server, players: Value) -> Value {
    server.post("tables", &json!({ "game": "sparklies", "options": { "size": 4 }, "players": players })).ok()
}

#[test]
fn a_response_carries_only_the_new_moves() {
    let server = Server::new();
    let view = server.play(&small_game(&server, json!([])), "Ca1");
    let view = server.play(&view, "Aa1 D-");
    assert_eq!((&view["kept"], moves(&view).as_str()), (&json!(2), "Aa1 D-"));
    assert_eq!(moves(&server.reload(&view)), "Ca1 Aa1 D-");
}

#[test]
fn undo_takes_back_a_whole_play_with_the_bots_answer_and_redo_restores_both() {
    let server = Server::new();
    let start = small_game(&server, json!([null, "greedy"]));
    let claimed = server.play(&start, "Ca1");
    let answered = server.ask_for(&server.play(&claimed, "Aa1 D-"), "bot");

    let undone = server.ask_for(&answered, "undo");
    assert_eq!(undone["frame"], claimed["frame"]);
    let at_start = server.ask_for(&undone, "undo");
    assert_eq!((&at_start["frame"], &at_start["can_undo"]), (&start["frame"], &json!(false)));
    let redone = server.ask_for(&server.ask_for(&at_start, "redo"), "redo");
    assert_eq!((&redone["frame"], &redone["can_redo"]), (&answered["frame"], &json!(false)));
}

#[test]
fn a_new_move_replaces_the_undone_ones() {
    let server = Server::new();
    let view = server.play(&server.play(&small_game(&server, json!([])), "Ca1"), "Aa1 D-");
    let view = server.play(&server.act(&view, json!({ "action": "rewind", "to": 0 })).ok(), "Cb2");
    assert_eq!(moves(&server.reload(&view)), "Cb2");
    server.act(&view, json!({ "action": "redo" })).refused(400, "nothing to redo");
}

/// The original's Back button left an undone activation on the board.
#[test]
fn an_undone_activation_leaves_no_trace() {
    let server = Server::new();
    let view = server.play(&server.play(&server.load(SAVES[2].as_bytes()).ok(), "Cf2"), "Af2");
    let view = server.play(&server.ask_for(&view, "undo"), "Ag3 Dg3B");
    let cells = view["frame"]["scene"]["cells"].as_object().unwrap();
    let active: Vec<_> = cells.iter().filter(|(_, cell)| cell["active"] == true).map(|(name, _)| name).collect();
    assert_eq!(active, ["g2", "f3", "g4"]);
}

#[test]
fn a_refused_action_explains_the_error_and_changes_nothing() {
    let server = Server::new();
    let start = small_game(&server, json!([null, "random"]));
    let view = server.play(&start, "Ca1");
    let before = server.reload(&view);
    let play = |moves: &str| server.act(&view, json!({ "action": "play", "moves": moves }));

    play("Aa1 Db2R").refused(400, "move 2 (\"Db2R\"): b2 is not active");
    play("Aa1 D- Cb1").refused(400, "Cb1 would be a move for a seat that a bot plays");
    play(" ").refused(400, "no move was given");
    server.act(&start, json!({ "action": "play", "moves": "Aa1" })).refused(409, "moved on");
    server.act(&view, json!({ "action": "bot" })).refused(400, "no bot is to move");
    server.act(&view, json!({ "action": "rewind", "to": 3 })).refused(400, "no ply 3");
    server.act(&view, json!({ "action": "players", "players": [null, "chian"] })).refused(400, "White: unknown bot");
    server.act(&view, json!({ "action": "dance" })).refused(422, "dance");
    assert_eq!(server.reload(&view), before);
}

#[test]
fn bad_requests_are_explained() {
    let server = Server::new();
    let table = path_of(&small_game(&server, json!([])));
    server.post("tables", &json!({ "game": "shogi" })).refused(400, "unknown game \"shogi\"");
    server
        .post("previews", &json!({ "game": "sparklies", "options": { "sise": 4 } }))
        .refused(400, "did you mean size");
    server.load(SAVES[0].replace("2:3", "2:4").as_bytes()).refused(400, "check digit (field 7)");
    server.load(&vec![b' '; (16 << 20) + 1]).refused(413, "limit of 16 MiB");
    server.get("tables/nowhere").refused(404, "no game at that address");
    server.get("nothing").refused(404, "nothing at that address");
    server.post("previews", &json!({ "game": "x".repeat(128 << 10) })).refused(413, "limit of 128 KiB");
    server.get(&format!("{table}/frames?at=x")).refused(400, "not \"x\"");
    server.get(&format!("{table}/frames?at={}1", "1,".repeat(64))).refused(400, "limit of 64");
    server.get(&format!("{table}/saves?at=9")).refused(400, "no ply 9");
}

#[test]
fn any_earlier_position_can_be_seen_and_saved() {
    let server = Server::new();
    let start = server.load(SAVES[1].as_bytes()).ok();
    let middle = server.play(&start, "Cb2 Af4");
    let table = path_of(&server.play(&middle, "Df4G cycle"));

    assert_eq!(server.get(&format!("{table}/frames?at=0,2")).ok(), json!([start["frame"], middle["frame"]]));
    assert_eq!(server.get(&format!("{table}/saves?at=0")).ok()["exports"][0]["text"], SAVES[1]);
    let saves = server.get(&format!("{table}/saves?at=2")).ok();
    for form in ["record", "link"] {
        assert_eq!(json!(load(saves[form].as_str().unwrap()).position().frame(None)), middle["frame"], "{form}");
    }
}

#[test]
fn of_many_requests_for_one_version_exactly_one_counts() {
    let server = Server::new();
    let view = small_game(&server, json!(["chain:ms=30"]));
    let statuses: Vec<_> = std::thread::scope(|scope| {
        let asked: Vec<_> = (0..6).map(|_| scope.spawn(|| server.act(&view, json!({ "action": "bot" })))).collect();
        asked.into_iter().map(|reply| reply.join().unwrap().status).collect()
    });
    assert_eq!(statuses.iter().filter(|&&status| status != 409).collect::<Vec<_>>(), [&200]);
    assert_eq!(server.reload(&view)["frame"]["to_move"], 1);
}

#[test]
fn a_what_if_is_a_table_of_its_own() {
    let server = Server::new();
    let view = server.play(&server.play(&small_game(&server, json!([null, "greedy"])), "Ca1"), "Aa1");
    let fork = server.post(&format!("{}/what-if", path_of(&view)), &json!({ "at": 2 })).ok();
    assert_eq!(moves(&server.reload(&server.play(&fork, "Aa1 D- Cb2"))), "Ca1 Aa1 D- Cb2");
    assert_eq!(moves(&server.reload(&view)), "Ca1 Aa1");
}

#[test]
fn a_form_is_told_what_each_option_would_be_without_its_own_value() {
    let server = Server::new();
    let usual = |game, options: Value, names: [&str; 3]| {
        let all = server.post("usual-values", &json!({ "game": game, "options": options })).ok();
        json!(names.map(|name| &all[name]))
    };
    let hex = json!({ "preset": "three-player-hex", "size": 20, "players": "many", "until": "quiet" });
    assert_eq!(usual("sparklies", hex, ["size", "players", "ticks"]), json!(["5", "3", null]));
    let expert = json!({ "level": "expert" });
    assert_eq!(usual("proximity", expert, ["level", "width", "mines"]), json!(["beginner", "30", "99"]));
    let widths = json!({ "widths": "3,3,3,3" });
    assert_eq!(usual("hexeract", widths, ["dimensions", "win", "weeks"]), json!(["4", "4", "104"]));
}

#[test]
fn a_resignation_ends_the_game_and_allows_a_review_until_it_is_undone() {
    let mut server = Server::new();
    let start = server.post("tables", &json!({ "game": "tictactoe", "players": [null, "rules"] })).ok();
    let resigned = server.ask_for(&server.play(&start, "a2"), "resign");
    server.restart_after(std::time::Duration::ZERO);
    let view = server.reload(&resigned);
    assert_eq!(json!([view["resigned"], view["can_resign"], view["assisted"]]), json!([0, false, false]));
    let summary = server.post("tables/summaries", &json!({ "ids": [view["id"]] })).ok()[0].take();
    assert_eq!(json!([summary["winners"], summary["resigned"], summary["to_move"]]), json!([[1], 0, null]));
    assert_eq!(server.get(&format!("{}/review", path_of(&view))).ok()["total"], 1);
    server.act(&view, json!({ "action": "bot" })).refused(400, "X resigned");
    server.act(&view, json!({ "action": "play", "moves": "b2" })).refused(400, "X resigned");
    server.act(&view, json!({ "action": "resign" })).refused(400, "the game is over");

    let undone = server.ask_for(&view, "undo");
    assert_eq!(json!([undone["resigned"], undone["can_resign"], undone["assisted"]]), json!([null, true, true]));
    assert_eq!(server.ask_for(&undone, "resign")["can_redo"], false);
}

#[test]
fn a_resignation_never_ends_a_game_that_other_people_could_play_on() {
    let server = Server::new();
    let table = |game, options: Value, players: Value| {
        server.post("tables", &json!({ "game": game, "options": options, "players": players })).ok()
    };
    let three = |players| table("sparklies", json!({ "players": 3 }), players);
    for view in
        [three(json!([null, null, "random"])), three(json!(["random"])), table("proximity", json!({}), json!([]))]
    {
        assert_eq!(view["can_resign"], false);
        server.act(&view, json!({ "action": "resign" })).refused(400, "against bots alone");
    }
    let alone = server.ask_for(&three(json!(["random", null, "random"])), "resign");
    let summary = server.post("tables/summaries", &json!({ "ids": [alone["id"]] })).ok()[0].take();
    assert_eq!(json!([summary["winners"], summary["resigned"]]), json!([[], 1]));
    let pair = server.play(&table("tictactoe", json!({}), json!([])), "b2");
    assert_eq!(server.ask_for(&pair, "resign")["resigned"], 1);
}
