//! Opening a room, finding it, taking a seat and playing.

use serde_json::{Value, json};

use super::room::{Seat, moves};
use super::{Server, eventually};

#[test]
fn every_game_can_be_played_to_its_end_against_bots() {
    let server = Server::new();
    for (game, options) in [
        ("sparklies", json!({ "size": 3 })),
        ("tictactoe", json!({})),
        ("proximity", json!({})),
        ("riskit", json!({ "players": 3 })),
    ] {
        let person = server.open(json!({ "game": game, "options": options, "players": [null, "greedy"] }));
        let mut view = person.view(&server);
        while view["outcome"].is_null() {
            view = match view["frame"]["legal"].as_array().unwrap().last() {
                Some(mv) if view["frame"]["to_move"] == 0 => person.play(&server, mv.as_str().unwrap()),
                _ => person.get(&server, &format!("?after={}", view["number"])).ok(),
            };
        }
        assert_eq!(view["outcome"], json!({ "winners": view["frame"]["winners"], "reason": "rules" }), "{game}");
    }
}

#[test]
fn a_room_shows_its_board_while_a_seat_is_still_free() {
    let server = Server::new();
    let host = server.open(json!({ "game": "sparklies", "seat": 1, "nickname": " Ann " }));
    let view = host.spectator().view(&server);
    assert_eq!(view["players"], json!([{ "kind": "free" }, { "kind": "person", "nickname": "Ann" }]));
    assert_eq!((view["frame"]["scene"]["cells"].as_object().unwrap().len(), &view["seat"]), (81, &Value::Null));
    host.post(&server, "seats", json!({ "seat": 1 })).refused(409, "the White seat is taken");
    host.post(&server, "seats", json!({ "seat": 2 })).refused(400, "no seat 2");
    assert_eq!(host.invite(&server).view(&server)["seat"], 0);
    host.post(&server, "seats", json!({})).refused(409, "every seat is taken");
}

#[test]
fn of_many_who_want_the_last_seat_one_gets_it() {
    let server = Server::new();
    let host = server.open(json!({ "game": "tictactoe" }));
    let mut statuses: Vec<_> = std::thread::scope(|scope| {
        let asked: Vec<_> = (0..8).map(|_| scope.spawn(|| host.post(&server, "seats", json!({})))).collect();
        asked.into_iter().map(|reply| reply.join().unwrap().status).collect()
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
}

#[test]
fn only_the_seat_to_move_can_move_and_only_for_itself() {
    let server = Server::new();
    let ([first, second], [stranger, _]) = (server.tictactoe(), server.tictactoe());
    let stranger = Seat { id: first.id.clone(), ..stranger };
    let before = first.view(&server);
    second.try_play(&server, "a1").refused(403, "not your move");
    first.try_play(&server, "a1 b1").refused(403, "where your turn ends");
    first.try_play(&server, "z9").refused(400, "z9");
    for outsider in [first.spectator(), stranger] {
        outsider.try_play(&server, "a1").refused(403, "you hold no seat");
        for action in ["resign", "leave"] {
            outsider.act(&server, json!({ "action": action })).refused(403, "you hold no seat");
        }
    }
    server.post(&format!("rooms/{}/actions", first.id), &json!({ "action": "resign" })).refused(403, "no seat");
    server.get(&format!("tables/{}", first.id)).refused(404, "no game at that address");
    assert_eq!(first.view(&server), before);
}

#[test]
fn a_move_sent_twice_counts_once_even_across_a_restart_and_a_stale_one_is_refused() {
    let mut server = Server::new();
    let [black, white] = server.pair(json!({ "game": "sparklies", "options": { "ticks": 9 } }));
    let play = |moves: &str| json!({ "action": "play", "version": 1, "moves": moves });
    let say = json!({ "action": "say", "text": "good luck", "key": "k" });
    // A chat message does not make a move stale.
    white.act(&server, say.clone()).ok();
    black.act(&server, play("Ca1")).ok();
    white.play(&server, "Cb2");
    server.restart_after(Default::default());

    black.act(&server, play("Ca1")).ok();
    white.act(&server, say).ok();
    black.act(&server, play("Aa1")).refused(409, "moved on");
    white.act(&server, play("Ca1")).refused(409, "moved on");
    let view = black.view(&server);
    assert_eq!((moves(&view["log"]).as_str(), &view["number"]), ("Ca1 Cb2", &json!(5)));
}

#[test]
fn a_name_leads_to_its_room_until_a_new_game_takes_it_over() {
    let server = Server::new();
    let named = |name: &str| json!({ "game": "tictactoe", "name": name });
    let found = || server.get("rooms?name=PINK%20%20elephant").ok();
    assert_eq!(found(), json!([]));
    let first = server.open(named(" Pink Elephant"));
    server.post("rooms", &named("pink elephant")).refused(409, "already under way");
    assert_eq!(first.resign(&server)["outcome"], json!({ "winners": [], "reason": "cancelled" }));
    assert_eq!(found()[0]["id"], first.id);
    let second = server.open(named("pink elephant"));
    assert_eq!(found()[0]["id"], second.id);
    server.post("rooms", &named(&"x".repeat(49))).refused(400, "limit of 48");
}

#[test]
fn only_listed_rooms_with_a_free_seat_are_listed() {
    let server = Server::new();
    let listed = json!({ "game": "tictactoe", "listed": true });
    let waiting = server.open(listed.clone());
    server.open(json!({ "game": "tictactoe", "name": "private" }));
    server.open(listed.clone()).resign(&server);
    let [full, guest] = server.pair(listed);
    let ids = || server.get("rooms").ok().as_array().unwrap().iter().map(|room| room["id"].clone()).collect::<Value>();
    assert_eq!(ids(), json!([waiting.id]));
    guest.act(&server, json!({ "action": "leave" })).ok();
    assert_eq!(ids(), json!([full.id, waiting.id]));
}

#[test]
fn summaries_say_whose_move_it_is_without_loading_the_room() {
    let mut server = Server::new();
    let [first, _] = server.tictactoe();
    first.play(&server, "b2");
    server.restart_after(Default::default());
    let rooms = server.post("rooms/summaries", &json!({ "ids": ["unknown", first.id] })).ok();
    assert_eq!((&rooms[0]["id"], &rooms[0]["to_move"], &rooms[1]), (&json!(first.id), &json!(1), &Value::Null));
    server.get("rooms/0123456789abcdef").refused(404, "no game");
    assert_eq!(server.get("health").ok()["rooms"], 0);
}

#[test]
fn the_host_can_change_a_seat_until_it_has_moved() {
    let server = Server::new();
    let [host, stranger] = server.tictactoe();
    let assign = |seat, bot: Value| json!({ "action": "assign", "seat": seat, "bot": bot });
    stranger.act(&server, assign(0, Value::Null)).refused(403, "only the room's host");
    host.act(&server, assign(1, json!("ugi:cmd=/bin/true"))).refused(400, "unknown bot \"ugi\"");
    host.play(&server, "b2");
    host.act(&server, assign(1, json!("random"))).ok();
    stranger.act(&server, json!({ "action": "resign" })).refused(403, "no seat");
    eventually(|| (host.view(&server)["frame"]["to_move"] == 0).then_some(()));
    host.act(&server, assign(1, Value::Null)).refused(400, "can no longer change hands");
}

#[test]
fn a_bot_that_was_cut_short_by_a_restart_still_moves() {
    let mut server = Server::new();
    let person = server.open(json!({ "game": "tictactoe", "players": ["mcts:ms=1500", null] }));
    server.restart_after(Default::default());
    let to_move = || server.post("rooms/summaries", &json!({ "ids": [person.id] })).ok()[0]["to_move"].take();
    eventually(|| (to_move() == 1).then_some(()));
}

#[test]
fn a_room_that_cannot_be_played_is_refused() {
    let server = Server::new();
    for (field, value, words) in [
        ("players", json!(["random"]), "needs a seat for a person"),
        ("seat", json!(2), "seat 2 is not a seat for a person"),
        ("nickname", json!("x".repeat(33)), "limit of 32"),
        ("clock", json!({ "seconds": 0 }), "from 1 second to 30 days"),
        ("clock", json!({ "seconds": 9, "increment": 1, "per_turn": true }), "no increment"),
    ] {
        server.post("rooms", &json!({ "game": "tictactoe", field: value })).refused(400, words);
    }
}
