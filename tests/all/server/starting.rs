//! Starting, stopping, and the files that are served and kept.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::{Server, serve};

const DATABASE: &str = "quadrille.sqlite";

fn failure_to_start(data: &Path, listen: &str) -> String {
    let output = serve(data, listen).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_game_and_its_undone_moves_outlive_a_killed_server() {
    let data = TempDir::new().unwrap();
    let server = Server::on(data.path());
    let view = server.post("tables", &json!({ "game": "sparklies", "players": [null, "greedy"] })).ok();
    let before = server.reload(&server.ask_for(&server.play(&server.play(&view, "Ce5"), "Ae5"), "undo"));
    drop(server);

    let server = Server::on(data.path());
    assert_eq!(server.reload(&before), before);
    assert_eq!(server.ask_for(&before, "redo")["log"], json!([{ "seat": 0, "text": "Ae5" }]));
}

#[test]
fn a_database_of_the_first_version_opens_whole() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(DATABASE), include_bytes!("../../data/database-1.sqlite")).unwrap();
    let server = Server::on(data.path());
    let view = server.get("tables/firstVersionGame").ok();
    assert_eq!((&view["players"], &view["options"]["size"]), (&json!([null, "greedy"]), &json!("9")));
    assert_eq!(view["log"], json!([{ "seat": 0, "text": "Cb2" }]));
    assert_eq!(server.ask_for(&view, "redo")["frame"]["scores"], json!([26, 6]));
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_alone() {
    let mut newer = include_bytes!("../../data/database-1.sqlite").to_vec();
    // The schema's version is the number that ends at byte 63 of SQLite's header.
    newer[63] = 200;
    for (bytes, words) in [(newer, "a newer Quadrille"), (b"my notes\n".repeat(500), "not a database")] {
        let data = TempDir::new().unwrap();
        let path = data.path().join(DATABASE);
        fs::write(&path, &bytes).unwrap();
        let message = failure_to_start(data.path(), "127.0.0.1:0");
        assert!(message.contains(words) && message.contains(DATABASE), "{message}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn an_unusable_address_or_folder_is_named() {
    let (server, data) = (Server::new(), TempDir::new().unwrap());
    assert!(failure_to_start(data.path(), &server.address["http://".len()..]).contains("another program is using"));
    assert!(failure_to_start(data.path(), "127.0.0.1").contains("an address and a port"));
    fs::write(data.path().join("file"), "").unwrap();
    assert!(failure_to_start(&data.path().join("file"), "127.0.0.1:0").contains("cannot create"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_it_cleanly() {
    let mut server = Server::new();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", server.process.id())]).status().unwrap();
    assert!(server.process.wait().unwrap().success());
}

#[test]
fn every_screen_gets_the_page_and_a_missing_file_does_not() {
    let server = Server::new();
    for (path, status, kind) in [
        ("/", 200, "text/html"),
        ("/play/anything", 200, "text/html"),
        ("/main.js", 200, "text/javascript"),
        ("/missing.js", 404, "application/json"),
    ] {
        let response = server.fetch(path);
        let header = |name| response.headers()[name].to_str().unwrap();
        assert_eq!((response.status().as_u16(), header("content-type")), (status, kind), "{path}");
        assert!(header("content-security-policy").starts_with("default-src 'self'"));
    }
}
