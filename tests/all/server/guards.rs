//! The checks and limits that protect a public server from misuse, and from one visitor using it all.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;

use super::room::Socket;
use super::{Server, eventually, serve};

#[test]
fn an_unknown_host_or_origin_is_refused_on_requests_and_sockets() {
    let server = Server::with(&["--public-url", "https://games.example.org"]);
    let open = |header| server.ask("rooms", &[header], Some(&json!({ "game": "tictactoe" })));
    open(("host", "other.example.org")).refused(421, "--public-url");
    open(("origin", "https://other.example.org")).refused(403, "may not use this server");
    open(("host", "games.example.org")).ok();
    let id = open(("origin", "https://games.example.org")).ok()["id"].take();

    for (origin, passes) in [("https://other.example.org", false), (server.address.as_str(), true)] {
        let url = format!("{}/api/rooms/{}/socket", server.address.replace("http", "ws"), id.as_str().unwrap());
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        assert_eq!(Socket::open(&server, request).is_ok(), passes);
    }
}

/// Sends raw pieces of HTTP a moment apart, and returns everything that the server sends back.
fn replies_to(server: &Server, pieces: &[&str]) -> String {
    let mut stream = TcpStream::connect(server.address.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    for piece in pieces {
        stream.write_all(piece.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(100));
    }
    let mut replies = String::new();
    stream.read_to_string(&mut replies).unwrap();
    replies
}

/// A development build reads `web/` from disk, and `rust_embed` serves any path that ends at a symbolic link.
#[cfg(unix)]
#[test]
fn a_path_with_parent_steps_or_backslashes_cannot_leave_the_web_folder() {
    const SECRET: &str = "a file outside the web folder";
    let outside = TempDir::new().unwrap();
    let [file, link] = ["secret.txt", "link.txt"].map(|name| outside.path().join(name));
    std::fs::write(&file, SECRET).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();

    let web = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web").canonicalize().unwrap();
    let absolute = link.to_str().unwrap();
    let relative = "../".repeat(web.components().count()) + absolute.trim_start_matches('/');
    let server = Server::new();
    for path in [relative.replace('/', "\\"), absolute.replace('/', "\\"), format!("apps/../{relative}"), relative] {
        // Resolved as `rust_embed` resolves it, the path does lead to the file, so only the guard keeps it out.
        assert_eq!(std::fs::read_to_string(web.join(path.replace('\\', "/"))).unwrap(), SECRET, "{path}");
        // The request is sent raw, since an HTTP client might normalise the path.
        let request = format!("GET /{path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n");
        let reply = replies_to(&server, &[&request]);
        assert!(reply.starts_with("HTTP/1.1 404") && !reply.contains(SECRET), "{path}: {reply}");
    }
}

#[test]
fn a_request_that_is_refused_before_its_body_is_read_leaves_the_connection_usable() {
    let server = Server::new();
    for (path, host, length, status) in [
        ("studies", "localhost", 2, 403),
        ("rooms", "other.example.org", 2, 421),
        ("health", "localhost", 2, 405),
        ("rooms", "localhost", 8 << 20, 413),
    ] {
        let headers = format!("host: {host}\r\ncontent-type: application/json\r\ncontent-length: {length}");
        let next = "GET /api/health HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n";
        let head = format!("POST /api/{path} HTTP/1.1\r\n{headers}\r\n\r\n");
        let replies = replies_to(&server, &[&head, &" ".repeat(length), next]);
        assert!(replies.starts_with(&format!("HTTP/1.1 {status}")) && replies.contains("HTTP/1.1 200"), "{replies}");
    }
}

#[test]
fn a_refusal_says_that_the_connection_closes_if_the_body_never_comes() {
    let head = "POST /api/studies HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2\r\n\r\n";
    let reply = replies_to(&Server::new(), &[head]);
    assert!(reply.starts_with("HTTP/1.1 403") && reply.contains("connection: close"), "{reply}");
}

#[test]
fn limits_are_per_visitor_and_only_a_trusted_proxy_can_name_the_visitor() {
    for (flags, status_for_another) in [(&["--proxy", "127.0.0.1"][..], 200), (&[], 429)] {
        let server = Server::with(flags);
        let room = json!({ "game": "tictactoe", "listed": true });
        let open = |address| server.ask("rooms", &[("x-forwarded-for", address)], Some(&room));
        (0..10).for_each(|_| drop(open("192.0.2.1").ok()));
        open("192.0.2.9, 192.0.2.1").refused(429, "limit of 10 listed rooms at once and 6 an hour");
        assert_eq!(open("192.0.2.2").status, status_for_another);
    }
}

#[test]
fn a_visitor_who_talks_too_much_or_follows_too_many_rooms_can_still_move() {
    let server = Server::new();
    let [first, _] = server.tictactoe();
    let mut sockets: Vec<_> = (0..128).map(|_| first.connect(&server, 0)).collect();
    sockets.iter_mut().for_each(|socket| drop(socket.next("room")));
    assert_eq!(first.connect(&server, 0).next("refused")["status"], 429);
    let mut answers = (0..200).map(|_| sockets[0].act(json!({ "action": "say", "text": "again" })));
    assert!(answers.any(|answer| answer["status"] == 429));
    first.play(&server, "b2");
}

#[test]
fn a_bot_with_a_long_budget_is_stopped_when_another_is_waiting() {
    let server = Server::new();
    let slow = json!({ "game": "tictactoe", "players": ["mcts:ms=3600000", null] });
    let (first, _second) = (server.open(slow.clone()), server.open(slow));
    eventually(|| (first.view(&server)["frame"]["to_move"] == 1).then_some(()));
}

#[test]
fn a_game_stops_growing_at_the_limit() {
    let server = Server::new();
    let record = |flags: usize| format!("Quadrille record 1\ngame: proximity\nmoves:\n{}", "flag:a1\n".repeat(flags));
    server.load(record(100_001).as_bytes()).refused(400, "limit of 100000 moves");
    let full = server.load(record(100_000).as_bytes()).ok();
    server.act(&full, json!({ "action": "play", "moves": "flag:a1" })).refused(400, "limit of 100000 moves");
}

#[cfg(unix)]
#[test]
fn out_of_file_descriptors_it_rejects_new_connections_and_keeps_existing_ones() {
    let data = TempDir::new().unwrap();
    let server = Server::limited(data.path(), "ulimit -n 100");
    let [first, _] = server.tictactoe();
    let mut player = first.connect(&server, 0);
    let (welcome, turned_away): (Vec<_>, Vec<_>) =
        (0..120).map(|_| Socket::to(&server, &first.id)).partition(Result::is_ok);
    assert!(welcome.len() > 20 && turned_away.len() > 20);
    assert!(turned_away[0].as_ref().is_err_and(|error| error.contains("503")));
    assert_eq!(player.act(json!({ "action": "play", "version": 1, "moves": "b2" }))["type"], "done");
    drop(welcome);
    eventually(|| Socket::to(&server, &first.id).ok());
}

#[cfg(unix)]
#[test]
fn the_log_is_json_and_neither_it_nor_the_database_holds_a_token() {
    let data = TempDir::new().unwrap();
    let mut server = Server::start(serve(data.path(), "127.0.0.1:0").args(["--log", "trace"]).stderr(Stdio::piped()));
    let [first, second] = server.tictactoe();
    first.play(&server, "b2");
    second.connect(&server, 0).act(json!({ "action": "nonsense" }));
    assert!(server.stop("TERM"));

    let mut log = String::new();
    server.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["route"] == "/api/rooms/{id}/actions" && line["status"] == 200));
    assert_eq!(lines.last().unwrap()["message"], "stopped");
    let stored = String::from_utf8_lossy(&std::fs::read(data.path().join(super::DATABASE)).unwrap()).into_owned();
    assert!(stored.contains(&first.id) && !log.contains(&first.id));
    assert!(
        [first.token, second.token].iter().all(|token| token.len() == 32 && !(log.clone() + &stored).contains(token))
    );
}
