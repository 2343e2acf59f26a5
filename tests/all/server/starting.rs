//! Starting, stopping, and the files that are served and kept.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::room::Seat;
use super::{DATABASE, Server, serve};

const FIRST_VERSION_TOKEN: &str = "Wll7xweqLl2BoyV1G5EjXcD6q6XnyfN9";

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

/// Its Hex was played by a file whose board was 3 by 3 unless given.
#[test]
fn a_stored_game_keeps_its_rules_when_the_library_changes() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(DATABASE), include_bytes!("../../data/database-4.sqlite")).unwrap();
    let server = Server::on(data.path());
    assert_eq!(server.get("tables/fourthVersionHex").ok()["frame"]["legal"].as_array().unwrap().len(), 8);
    let name = server.get("tables/fourthVersionHex").ok()["game"].as_str().unwrap().to_owned();
    assert!(name.starts_with("hex-") && server.get(&format!("games/{name}")).ok()["title"] == "Hex");
}

#[test]
fn a_database_with_visitors_rules_and_a_resignation_opens_whole() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(DATABASE), include_bytes!("../../data/database-5.sqlite")).unwrap();
    let server = Server::on(data.path());
    let table = server.get("tables/fifthVersionGame").ok();
    assert_eq!((&table["log"][0]["text"], &table["frame"]["legal"]), (&json!("a1"), &json!(["b1", "c1"])));
    let rules = server.get(&format!("games/{}/rules", table["game"].as_str().unwrap())).ok();
    assert!(rules["text"].as_str().unwrap().contains("Last Stone"));
    assert_eq!(server.get("tables/fifthVersionLost").ok()["resigned"], 0);
    let listed = server.post("tables/summaries", &json!({ "ids": ["fifthVersionGame", "fifthVersionLost"] })).ok();
    assert_eq!(json!([listed[0]["resigned"], listed[1]["resigned"]]), json!([null, 0]));
}

#[test]
fn a_database_of_the_first_version_opens_whole() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(DATABASE), include_bytes!("../../data/database-1.sqlite")).unwrap();
    let server = Server::on(data.path());
    let view = server.get("tables/firstVersionGame").ok();
    assert_eq!((&view["players"], &view["options"]["size"]), (&json!([null, "greedy"]), &json!("9")));
    assert_eq!(view["log"], json!([{ "seat": 0, "text": "Cb2" }]));
    let listed = server.post("tables/summaries", &json!({ "ids": [view["id"]] })).ok();
    assert_eq!((&listed[0]["to_move"], &listed[0]["has_owner"]), (&view["frame"]["to_move"], &json!(false)));
    assert_eq!(server.ask_for(&view, "redo")["frame"]["scores"], json!([26, 6]));

    let ann = Seat { id: "firstVersionRoom".to_owned(), token: FIRST_VERSION_TOKEN.to_owned() };
    insta::assert_snapshot!(format!(
        "{:#}",
        json!([
            ann.view(&server),
            server.post("rooms/summaries", &json!({ "ids": [ann.id], "tokens": [ann.token] })).ok()
        ])
    ));
    assert_eq!(ann.follow(&ann.view(&server)).view(&server)["seat"], 1);
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_alone() {
    let mut newer = include_bytes!("../../data/database-1.sqlite").to_vec();
    // The schema's version is the number that ends at byte 63 of SQLite's header.
    newer[63] = 200;
    let (mut foreign, mut overwritten) = (newer.clone(), newer.clone());
    foreign[68..72].copy_from_slice(b"Else");
    overwritten[63] = 1;
    overwritten[4096..].fill(7);
    let cut_short = include_bytes!("../../data/database-1.sqlite")[..10_000].to_vec();
    for (bytes, words) in [
        (newer, "a newer Quadrille"),
        (foreign, "another program's database"),
        (b"my notes\n".repeat(500), "not a database"),
        (overwritten, "damaged"),
        (cut_short, "damaged"),
    ] {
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

#[test]
fn a_second_server_on_a_folder_is_refused_and_the_first_goes_on() {
    let server = Server::new();
    assert!(failure_to_start(server.folder(), "127.0.0.1:0").contains("another Quadrille server is using"));
    server.post("tables", &json!({ "game": "tictactoe" })).ok();
}

#[cfg(unix)]
#[test]
fn a_clean_stop_notifies_the_sockets_and_leaves_no_write_ahead_log() {
    for signal in ["INT", "TERM"] {
        let mut server = Server::new();
        let host = server.open(json!({ "game": "sparklies", "players": ["mcts:ms=600000", null] }));
        let mut socket = host.connect(&server, 0);
        socket.next("presence");
        assert!(server.stop(signal));
        assert_eq!(socket.next("refused")["error"], "the server is stopping");
        assert!(!server.folder().join(format!("{DATABASE}-wal")).exists());
    }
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

#[cfg(unix)]
#[test]
fn stored_files_are_private_even_in_a_folder_that_others_can_read() {
    use std::os::unix::fs::PermissionsExt;
    let open_up = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    for was_used in [false, true] {
        let data = TempDir::new().unwrap();
        open_up(data.path(), 0o755);
        if was_used {
            Server::on(data.path()).tictactoe();
            data.path().read_dir().unwrap().for_each(|entry| open_up(&entry.unwrap().path(), 0o755));
        }
        let server = Server::limited(data.path(), "umask 0");
        server.tictactoe();
        let kept: Vec<_> = data.path().read_dir().unwrap().map(Result::unwrap).collect();
        assert!(kept.len() >= 4, "{kept:?}");
        for entry in kept.iter().filter(|entry| entry.file_name() != "quadrille.lock") {
            assert_eq!(entry.metadata().unwrap().permissions().mode() & 0o077, 0, "{entry:?}");
        }
    }
}
