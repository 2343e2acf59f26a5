//! Following a room and acting in it over a WebSocket.

use quadrille::game::{Random, Rng};
use serde_json::{Value, json};
use tungstenite::Message;

use super::Server;
use super::room::Socket;

#[test]
fn a_move_reaches_everybody_and_its_sender_sees_it_before_the_acknowledgement() {
    let server = Server::new();
    let [first, second] = server.tictactoe();
    let mut sockets = [&first, &second, &first.spectator()].map(|seat| seat.connect(&server, 0));
    assert_eq!(sockets.each_mut().map(|socket| socket.next("room")["seat"].take()), [json!(0), json!(1), Value::Null]);
    let play = json!({ "action": "play", "version": 1, "moves": "b2", "key": "k" });
    for wrong in &mut sockets[1..] {
        let refusal = wrong.act(play.clone());
        assert_eq!((&refusal["status"], &refusal["key"]), (&json!(403), &json!("k")));
    }
    for _ in 0..2 {
        assert_eq!((sockets[0].act(play.clone()), sockets[0].log.len()), (json!({ "type": "done", "key": "k" }), 1));
    }
    for other in &mut sockets[1..] {
        assert_eq!(other.next("room")["log"], json!([{ "seat": 0, "text": "b2" }]));
    }
}

#[test]
fn a_client_that_reconnects_after_any_event_is_sent_only_what_it_missed() {
    let (mut server, mut rng) = (Server::with(&["--allowance", "10"]), Rng::new(1));
    // The dice are not seeded, so the players start too far apart for the game to end.
    let seats =
        server.pair(json!({ "game": "riskit", "options": { "players": 2, "starts": "a1 h8", "surrender": 0 } }));
    let mut seen = vec![seats[0].view(&server)];
    for step in 0..60 {
        let mover = seen.last().unwrap()["frame"]["to_move"].as_u64().unwrap() as usize;
        match rng.below(5) {
            0 => drop(seats[mover].act(&server, json!({ "action": "say", "text": step.to_string() })).ok()),
            1 if step > 9 => drop(seats[1].answer(&server, "accept", &seats[0].offer(&server, "takeback").ok()).ok()),
            _ => drop(seats[mover].play_any(&server)),
        }
        seen.push(seats[0].view(&server));
    }
    server.restart_after(Default::default());

    let now = seats[0].view(&server);
    assert_eq!(&now, seen.last().unwrap());
    for then in &seen {
        let mut socket = seats[0].connect(&server, then["number"].as_u64().unwrap());
        socket.log = then["log"].as_array().unwrap().clone();
        let message = socket.next("room");
        let chat = [then, &message].map(|view| view["chat"].as_array().unwrap().clone()).concat();
        assert_eq!(
            (json!(socket.log), json!(chat), &message["frame"]),
            (now["log"].clone(), now["chat"].clone(), &now["frame"])
        );
        assert!(then != &now || message["log"] == json!([]));
    }
    assert_eq!(seats[0].connect(&server, 9999).next("room")["log"], now["log"]);
}

#[test]
fn the_room_is_told_who_comes_and_goes() {
    let server = Server::new();
    let [first, second] = server.tictactoe();
    let mut host = first.connect(&server, 0);
    let mut presence = || {
        ["seats", "nicknames"].map({
            let message = host.next("presence");
            move |field| message[field].clone()
        })
    };
    assert_eq!(presence(), [json!([0]), json!([])]);
    let guest = second.connect(&server, 0);
    assert_eq!(presence(), [json!([0, 1]), json!([])]);
    let mut spectator = Socket::to(&server, &first.id).unwrap();
    spectator.send(&json!({ "nickname": "Sam" }));
    assert_eq!(presence(), [json!([0, 1]), json!(["Sam"])]);
    drop(guest);
    assert_eq!(presence(), [json!([0]), json!(["Sam"])]);
}

#[test]
fn a_spectator_may_talk_but_never_as_a_player() {
    let server = Server::new();
    let host = server.open(json!({ "game": "tictactoe", "nickname": "Ann" }));
    let say = |text: &str| json!({ "action": "say", "text": text, "nickname": "Sam" });
    let spoken = |seat: &super::room::Seat| {
        let line = seat.act(&server, say("<b>hi</b>\n")).ok()["chat"][0].take();
        json!([line["seat"], line["nickname"], line["text"]])
    };
    assert_eq!(
        [spoken(&host), spoken(&host.spectator())],
        [json!([0, "Ann", "<b>hi</b>"]), json!([null, "Sam", "<b>hi</b>"])]
    );
    host.act(&server, say(" ")).refused(400, "nothing to say");
    host.act(&server, say(&"é".repeat(501))).refused(400, "limit of 500");
}

#[test]
fn an_invalid_message_is_refused_and_only_an_oversized_one_closes_the_socket() {
    let server = Server::new();
    let [first, _] = server.tictactoe();
    let mut socket = first.connect(&server, 0);
    let refusal = socket.act(json!({ "action": "play", "moves": "b2", "key": "k" }));
    assert!(refusal["key"] == "k" && refusal["error"].as_str().unwrap().contains("version"), "{refusal}");

    let (mut rng, valid) = (Rng::new(1), json!({ "action": "assign", "seat": 0, "bot": "mcts:sims=9" }).to_string());
    for _ in 0..50 {
        let mut bytes = valid.clone().into_bytes();
        bytes[rng.below(valid.len())] = b"\"{[-:e\xff\0"[rng.below(8)];
        socket.inner.send(Message::binary(bytes)).unwrap();
        assert_eq!(socket.next("done refused")["type"], "refused");
    }
    assert_eq!(socket.act(json!({ "action": "resign" }))["type"], "done");
    assert_eq!(socket.act(json!("x".repeat(128 << 10)))["status"], 413);
    assert!(matches!(socket.inner.read(), Ok(Message::Close(_)) | Err(_)));

    let mut without_hello = Socket::to(&server, &first.id).unwrap().inner;
    let pongs = (0..50)
        .take_while(|_| without_hello.send(Message::Ping(Default::default())).is_ok() && without_hello.read().is_ok());
    assert!(pongs.count() < 10);
    assert_eq!(Socket::to(&server, "nowhere").unwrap().next("refused")["status"], 404);
}
