//! What the server hides from a player, and what marks a game as assisted.

use serde_json::{Value, json};

use super::{Server, path_of};

/// A board on which `a1` opens the top rows, with its last two mines as given.
fn board(server: &Server, hidden: &str) -> Value {
    let record =
        format!("Quadrille record 1\ngame: proximity\nwidth: 4\nheight: 6\nmines: 4\nmoves:\na1 @a4,d4,{hidden}");
    server.load(record.as_bytes()).ok()
}

/// Every response that a player can get without exporting the game or opening a cell.
fn all_responses(server: &Server, view: &Value) -> String {
    let (table, key) = (path_of(view), view["key"].as_str().unwrap());
    let mut responses =
        vec![view.clone(), server.reload(view), server.post(&format!("{table}/advice"), &json!({})).body];
    for ply in 0..4 {
        responses.extend(["frames", "saves"].map(|route| server.get(&format!("{table}/{route}?at={ply}")).body));
    }
    for cell in ["a6", "b6", "d6", "a3"] {
        for moves in [
            format!("{cell} nonsense"),
            format!("{cell} {cell}"),
            format!("{cell} c6 ?"),
            format!("chord:{cell}"),
            format!("@{cell}"),
        ] {
            responses.push(server.act(view, json!({ "action": "play", "moves": moves })).body);
        }
    }
    let undone = server.ask_for(view, "undo");
    responses.extend([server.ask_for(&undone, "redo"), undone]);
    json!(responses).to_string().replace(view["id"].as_str().unwrap(), "").replace(key, "")
}

#[test]
fn two_boards_that_look_alike_get_the_same_answers() {
    let server = Server::new();
    let [one, other] = ["a6,b6", "c6,d6"].map(|hidden| all_responses(&server, &board(&server, hidden)));
    assert_eq!(one, other);
    assert!(!one.contains("a4,d4") && !one.contains("a4%2Cd4"));
}

#[test]
fn the_mines_are_revealed_once_the_game_is_over() {
    let server = Server::new();
    let lost = server.play(&board(&server, "a6,b6"), "a4");
    assert_eq!((&lost["kept"], &lost["log"][0]["text"]), (&json!(1), &json!("@a4,d4,a6,b6")));
    let saves = server.get(&format!("{}/saves", path_of(&lost))).ok();
    assert_eq!(saves["exports"][0]["text"], "04 06 00 04 00 03 03 03 00 05 01 05");
}

#[test]
fn a_hint_an_export_or_an_undo_marks_a_game_as_assisted_for_good() {
    let server = Server::new();
    for help in ["advice", "export", "undo"] {
        let new = server.post("tables", &json!({ "game": "proximity", "options": { "level": "expert" } })).ok();
        let mut view = server.play(&server.play(&new, "e5"), "flag:ad16");
        server.get(&format!("{}/saves", path_of(&view))).ok();
        assert_eq!((&new["milliseconds"], &server.reload(&view)["assisted"]), (&Value::Null, &json!(false)));
        match help {
            "undo" => view = server.ask_for(&view, "undo"),
            route => assert!(server.post(&format!("{}/{route}", path_of(&view)), &json!({})).ok().is_object()),
        }
        let later = server.play(&view, "flag:ad16");
        assert!(later["assisted"] == true && later["milliseconds"].is_i64(), "{help}");
    }
    assert_eq!(board(&server, "a6,b6")["assisted"], true);
}

#[test]
fn a_room_keeps_its_mines_from_everybody_and_a_what_if_lays_its_own() {
    let server = Server::new();
    let player = server.open(json!({ "game": "proximity", "options": { "level": "expert" } }));
    let view = player.play(&server, "e5");
    let exported = |ply: Value| {
        let fork = player.spectator().post(&server, "what-if", json!({ "at": ply })).ok();
        let saves = server.post(&format!("{}/export", path_of(&fork)), &json!({})).ok();
        (fork["frame"].clone(), saves["record"].as_str().unwrap().to_owned())
    };
    let [(frame, one), (_, other), (_, before_any)] = [json!(2), Value::Null, json!(0)].map(exported);
    assert!(frame == view["frame"] && one != other && !before_any.contains('@'));

    for viewer in [player.clone(), player.spectator()] {
        let responses =
            json!([viewer.view(&server), viewer.get(&server, "/saves").ok(), viewer.connect(&server, 0).next("room")]);
        assert!(
            !responses.to_string().contains('@') && responses[0]["log"][1] == json!({ "seat": null, "text": null })
        );
    }
    player.act(&server, json!({ "action": "play", "version": 2, "moves": "a1 ?" })).refused(400, "one move at a time");
    assert_eq!(server.post(&format!("tables/{}/export", player.id), &json!({})).status, 404);

    let mut socket = player.spectator().connect(&server, 0);
    let last = std::iter::repeat_with(|| player.play_any(&server)).find(|view| view["outcome"].is_object()).unwrap();
    let mines = socket.catch_up_to(&last)[1]["text"].as_str().unwrap().to_owned();
    assert!(mines.split(',').count() == 99 && !one.contains(&mines) && !other.contains(&mines));
}

#[test]
fn a_play_cannot_continue_past_a_roll_and_a_what_if_rolls_again() {
    let server = Server::new();
    let [first, _] = server.pair(json!({ "game": "riskit", "options": { "players": 2, "units": 2, "surrender": 0 } }));
    let view = first.view(&server);
    let (attack, reply) = (view["frame"]["legal"][0].as_str().unwrap(), "f6-f5");
    let both = json!({ "action": "play", "version": view["version"], "moves": format!("{attack} {reply}") });
    first.act(&server, both).refused(403, "where something is rolled");

    // A what-if from just before the roll draws a new roll.
    first.play(&server, attack);
    let rolls = (0..12).map(|_| first.post(&server, "what-if", json!({ "at": 1 })).ok()["log"][1]["text"].to_string());
    assert!(rolls.collect::<std::collections::BTreeSet<_>>().len() > 1);
}
