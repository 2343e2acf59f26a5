//! Resigning, draws, takebacks and rematches.

use serde_json::{Value, json};

use super::room::moves;
use super::{Server, eventually};

#[test]
fn resigning_loses_and_ends_the_game() {
    let server = Server::new();
    let [first, second] = server.tictactoe();
    assert_eq!(second.resign(&server)["outcome"], json!({ "winners": [0], "reason": "resignation" }));
    first.try_play(&server, "a1").refused(400, "the game is over");
    first.act(&server, json!({ "action": "resign" })).refused(400, "the game is over");
}

#[test]
fn among_three_a_bot_plays_on_for_whoever_resigns_and_that_seat_cannot_win() {
    let server = Server::new();
    let [first, second] = server.pair(json!({ "game": "sparklies", "options": { "players": 3, "size": 4 } }));
    let third = first.invite(&server);
    assert_eq!(first.resign(&server)["outcome"], Value::Null);
    eventually(|| (second.view(&server)["frame"]["to_move"] == 1).then_some(()));
    first.offer(&server, "takeback").refused(400, "you are out of this game");
    let view = third.resign(&server);
    assert!(view["frame"]["scores"][0].as_i64() > view["frame"]["scores"][1].as_i64());
    assert_eq!((&view["outcome"]["winners"], &view["retired"]), (&json!([1]), &json!([0, 2])));
}

#[test]
fn a_draw_needs_the_other_player_and_lapses_when_they_move_instead() {
    let server = Server::new();
    let [first, second] = server.tictactoe();
    let offered = first.offer(&server, "draw").ok();
    first.answer(&server, "accept", &offered).refused(403, "not waiting for your answer");
    first.spectator().answer(&server, "accept", &offered).refused(403, "no seat");
    assert_eq!(first.play(&server, "a1")["offer"]["waiting"], json!([1]));
    assert_eq!(second.play(&server, "b2")["offer"], Value::Null);
    second.answer(&server, "accept", &offered).refused(409, "no longer stands");

    let declined = first.answer(&server, "decline", &second.offer(&server, "draw").ok()).ok();
    assert_eq!(declined["chat"][0]["text"], "X declines the offer of a draw");
    first.offer(&server, "draw").ok();
    assert_eq!(second.offer(&server, "draw").ok()["outcome"], json!({ "winners": [0, 1], "reason": "agreement" }));
}

#[test]
fn a_takeback_goes_back_to_before_the_askers_last_play() {
    let mut server = Server::new();
    let [black, white] = server.pair(json!({ "game": "sparklies" }));
    black.offer(&server, "takeback").refused(400, "no move to take back");
    let before = black.play(&server, "Ca1");
    black.play(&server, "Aa1 D-");
    white.play(&server, "Cb2");
    let asked = black.offer(&server, "takeback").ok();
    white.offer(&server, "takeback").refused(409, "another offer is waiting");
    server.restart_after(Default::default());

    let view = white.answer(&server, "accept", &asked).ok();
    assert_eq!((&view["frame"], &view["kept"], &view["can_offer"]), (&before["frame"], &json!(2), &json!(["draw"])));
    black
        .act(&server, json!({ "action": "play", "version": before["version"], "moves": "Aa1" }))
        .refused(409, "moved on");
    black.play(&server, "Aa1 D-");
    assert_eq!(moves(&white.view(&server)["log"]), "Ca1 Aa1 D-");
}

#[test]
fn a_bot_grants_a_takeback_even_while_thinking_but_never_a_draw() {
    let server = Server::new();
    let person = server.open(json!({ "game": "tictactoe", "players": [null, "mcts:ms=600000"] }));
    person.play(&server, "a1");
    person.offer(&server, "draw").refused(400, "no bot");
    person.offer(&server, "takeback").ok();
    assert_eq!((moves(&person.view(&server)["log"]).as_str(), &person.view(&server)["version"]), ("", &json!(3)));
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_tokens_the_name_and_the_clock() {
    let server = Server::new();
    let [first, second] = server.pair(json!({ "game": "tictactoe", "name": "ours", "clock": { "seconds": 600 } }));
    first.offer(&server, "rematch").refused(400, "once the game is over");
    first.resign(&server);
    let view = second.answer(&server, "accept", &first.offer(&server, "rematch").ok()).ok();
    second.offer(&server, "rematch").refused(400, "already begun");

    let next = second.follow(&view).play(&server, "b2");
    assert_eq!((&next["seat"], &next["host"], &next["clocks"]["running"]), (&json!(0), &json!(1), &json!(1)));
    assert_eq!(server.get("rooms?name=ours").ok()[0]["id"], view["rematch"]);
}

#[test]
fn bots_do_not_play_on_for_a_person_who_is_knocked_out() {
    let server = Server::new();
    let options = json!({ "starts": "a1 a2 h8 h1", "growth": 5, "units": 1, "surrender": 1 });
    let [first, second] =
        server.pair(json!({ "game": "riskit", "options": options, "players": [null, null, "mcts:ms=600000"] }));
    assert_eq!(first.play(&server, "a1-a2")["frame"]["scores"][1], 0);
    first.resign(&server);
    assert_eq!(second.view(&server)["outcome"], json!({ "winners": [2, 3], "reason": "resignation" }));
}

#[test]
fn a_person_who_is_knocked_out_is_not_asked_about_a_takeback() {
    let server = Server::new();
    let options = json!({ "starts": "a1 a2 h8 h1", "growth": 5, "units": 1, "surrender": 1 });
    let [first, out] = server.pair(json!({ "game": "riskit", "options": options }));
    let [third, fourth] = [first.invite(&server), first.invite(&server)];
    assert_eq!(first.play(&server, "a1-a2")["knocked_out"], json!([1]));
    let asked = first.offer(&server, "takeback").ok();
    assert_eq!(asked["offer"]["waiting"], json!([2, 3]));
    out.answer(&server, "decline", &asked).refused(403, "not made to you");
    third.answer(&server, "accept", &asked).ok();
    assert_eq!(fourth.answer(&server, "accept", &asked).ok()["knocked_out"], json!([]));
}

#[test]
fn a_summary_says_which_of_the_given_tokens_still_hold_seats_and_what_is_offered() {
    let server = Server::new();
    let [host, left] = server.tictactoe();
    left.act(&server, json!({ "action": "leave" })).ok();
    let guest = host.invite(&server);
    host.offer(&server, "draw").ok();
    let summary =
        |tokens| server.post("rooms/summaries", &json!({ "ids": [host.id], "tokens": tokens })).ok()[0].take();
    assert_eq!(summary(json!([left.token]))["tokens"], json!([null, null]));
    let guests = summary(json!([left.token, guest.token]));
    assert_eq!((&guests["tokens"], &guests["offer"]["waiting"]), (&json!([null, guest.token]), &json!([1])));
    assert!(guests.get("holders").is_none());
}
