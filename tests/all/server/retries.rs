//! Requests that are sent again.

use serde_json::json;

use super::{Server, path_of};

#[test]
fn a_request_with_an_idempotency_key_is_carried_out_once_however_its_retries_overlap() {
    let server = Server::new();
    let room = server.open(json!({ "game": "riskit" }));
    let sit =
        |key: &str| server.ask(&format!("rooms/{}/seats", room.id), &[("idempotency-key", key)], Some(&json!({}))).ok();
    let answers =
        std::thread::scope(|scope| [(); 6].map(|()| scope.spawn(|| sit("a"))).map(|sent| sent.join().unwrap()));
    assert!(answers.iter().all(|answer| *answer == answers[0] && answer["seat"] == 1));
    assert_eq!((sit("a"), &sit("b")["seat"]), (answers[0].clone(), &json!(2)));
}

#[test]
fn a_refusal_is_not_remembered_and_an_answer_goes_only_to_the_same_bearer() {
    let server = Server::new();
    let table = server.post("tables", &json!({ "game": "tictactoe" })).ok();
    let play = |bearer: &str| {
        let headers = [("idempotency-key", "k"), ("authorization", bearer)];
        server.ask(
            &format!("{}/actions", path_of(&table)),
            &headers,
            Some(&json!({ "version": 2, "action": "play", "moves": "a1" })),
        )
    };
    play("Bearer one").refused(409, "moved on");
    server.play(&table, "b2");
    assert_eq!(play("Bearer one").ok(), play("Bearer one").ok());
    play("Bearer other").refused(409, "moved on");
}
