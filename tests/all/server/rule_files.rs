//! Visitors' rule files: playing and studying them, and the limits on what they can cost.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use super::{Server, eventually, path_of};

pub(super) const LAST_STONE: &str = "Quadrille rules 1\ngame \"Last Stone\"\noption size = 3 in 1..26\n\
    board rectangle(size, 1)\nplayers Black, White\npiece stone\nmove place\n    choose cell in empty\n    put stone on cell\n\
    lose if stuck\n";
const COSTLY: &str = include_str!("../../data/costly.game");

impl Server {
    fn add_game(&self, text: &str) -> String {
        self.post("games", &json!({ "text": text })).ok()["name"].as_str().unwrap().to_owned()
    }

    fn small_study(&self, key: &str, game: &str, options: Value) -> super::Reply {
        self.bearing(key, "POST", "studies/small", &json!({ "game": game, "options": options }))
    }

    fn when_stopped(&self, study: &Value) -> Value {
        let path = format!("studies/{}", study["id"].as_str().unwrap());
        eventually(|| Some(self.get(&path).ok()).filter(|study| study["state"] != "running"))
    }
}

#[test]
fn a_rule_file_is_named_by_its_text_and_played_like_any_game() {
    let mut server = Server::new();
    let name = server.add_game(LAST_STONE);
    assert_eq!(server.add_game(&LAST_STONE.replace('\n', " \r\n")), name);
    assert_ne!(server.add_game(&LAST_STONE.replace("lose", "win")), name);
    assert_eq!(server.add_game(server.get("games/hex/rules").ok()["text"].as_str().unwrap()), "hex");
    server.post("games", &json!({ "text": LAST_STONE.replace("empty", "emtpy") })).refused(400, "line 8");
    server.get("games/laststone-0000000000000000").refused(404, "no game called");

    let table = server
        .post("tables", &json!({ "game": name, "options": { "size": 4 }, "players": [null, "mcts:sims=9"] }))
        .ok();
    let table = server.ask_for(&server.play(&table, "a1"), "bot");
    let [black, white] = server.pair(json!({ "game": name }));
    black.play(&server, "a1");
    server.restart_after(Duration::ZERO);

    white.play(&server, "b1");
    assert_eq!(black.play(&server, "c1")["outcome"]["winners"], json!([0]));
    assert_eq!(black.get(&server, "/review").ok()["total"], 3);
    assert_eq!(
        server.post(&format!("{}/hint", path_of(&table)), &json!({})).ok()["moves"].as_array().unwrap().len(),
        1
    );
    assert_eq!(server.post("tables/summaries", &json!({ "ids": [table["id"]] })).ok()[0]["title"], "Last Stone");
    assert_eq!(server.get(&format!("games/{name}/rules")).ok()["text"], LAST_STONE);
}

#[test]
fn a_record_brings_its_rules_to_another_server() {
    let server = Server::new();
    let table = server.load(include_bytes!("../../data/record-2.txt")).ok();
    let again = server.post("tables", &json!({ "game": table["game"] })).ok();
    assert_eq!((&table["frame"]["over"], &again["seats"]), (&json!(true), &table["seats"]));
}

#[test]
fn only_the_host_deletes_a_rule_file_and_it_is_then_gone() {
    let server = Server::new();
    let path = format!("games/{}", server.add_game(LAST_STONE));
    server.bearing("guess", "DELETE", &path, &Value::Null).refused(403, "whoever runs");
    assert!(server.has_on_disk("Last Stone"));
    server.bearing(server.host_token(), "DELETE", &path, &Value::Null).ok();
    server.get(&path).refused(404, "no game called");
    assert!(!server.has_on_disk("Last Stone"));
}

#[test]
fn a_position_with_too_many_moves_is_refused_and_never_stored() {
    let server = Server::new();
    let wide =
        "move pair if turn > 1\n    choose one in empty\n    choose other in empty\n    put stone on one | other\n";
    let name = server.add_game(&format!("{LAST_STONE}{wide}").replace("rectangle(size, 1)", "square(13)"));
    let table = server.post("tables", &json!({ "game": name })).ok();
    server.act(&table, json!({ "action": "play", "moves": "a1" })).refused(400, "28392 legal moves");
    assert_eq!(server.reload(&table)["log"], json!([]));
    let [black, _] = server.pair(json!({ "game": name }));
    black.try_play(&server, "a1").refused(400, "28392 legal moves");
    assert_eq!(black.view(&server)["log"], json!([]));
}

#[test]
fn costly_rules_stop_at_a_time_limit_and_hold_up_no_other_game() {
    let server = Server::new();
    let game = server.add_game(COSTLY);
    let moves: Vec<_> = ('a'..='z').flat_map(|column| (1..=13).map(move |row| format!("{column}{row}"))).collect();
    let request = json!({ "game": game, "moves": moves.join(" ") });
    std::thread::scope(|scope| {
        // These take both of the visitor's permits for such work.
        let costly = [(); 2].map(|()| scope.spawn(|| server.post("previews", &request)));
        for _ in 0..5 {
            let table = server.post("tables", &json!({ "game": "hex", "players": [null, "mcts:sims=50"] })).ok();
            server.ask_for(&server.play(&table, "a1"), "bot");
        }
        assert!(costly.iter().all(|request| !request.is_finished()));
        costly.into_iter().for_each(|request| request.join().unwrap().refused(400, "limit of 10 seconds"));
    });
}

#[test]
fn a_visitor_gets_one_small_study_at_a_time_and_the_same_one_again() {
    let mut server = Server::new();
    let name = server.add_game(LAST_STONE);
    let study = server.when_stopped(&server.small_study("mine", &name, json!({ "size": 4 })).ok());
    assert_eq!(
        (&study["state"], &study["rows"][0]["verdict"]),
        (&json!("finished"), &json!("favours White; with perfect play White wins"))
    );
    assert!(study["limits"].as_str().unwrap().contains("100 games at each effort"));
    server.small_study("mine", &name, json!({ "size": 99 })).refused(400, "option size");

    let long = server.small_study("mine", "chess", json!({})).ok();
    server.small_study("mine", &name, json!({})).refused(429, "studies running at once");
    let path = format!("studies/{}", long["id"].as_str().unwrap());
    server.post(&format!("{path}/cancel"), &json!({})).ok();
    assert_eq!(server.when_stopped(&long)["state"], "stopped");
    server.bearing("mine", "DELETE", &path, &Value::Null).refused(403, "whoever runs");

    server.restart_after(Duration::ZERO);
    assert_eq!(server.small_study("mine", &name, json!({ "size": 4 })).ok()["findings"], study["findings"]);
    assert_eq!(server.post(&format!("{path}/resume"), &json!({})).ok()["state"], "running");
    assert_eq!(server.bearing(server.host_token(), "GET", "studies", &Value::Null).ok(), json!([]));
}

#[test]
fn the_host_can_switch_small_studies_off_and_still_studies_any_file() {
    let server = Server::with(&["--no-visitor-studies"]);
    let name = server.add_game(LAST_STONE);
    server.small_study("mine", &name, json!({})).refused(403, "switched off");
    let as_host = |method, path: &str, message| server.bearing(server.host_token(), method, path, &message);
    let text = format!("game = '{name}.game'\nbots = 'random'\ngames = 20\n[vary]\nsize = [1, 2]");
    let path = format!("studies/{}", as_host("POST", "studies", json!({ "text": text })).ok()["id"].as_str().unwrap());
    let study =
        eventually(|| Some(as_host("GET", &path, Value::Null).ok()).filter(|study| study["state"] == "finished"));
    assert_eq!((study["rows"].as_array().unwrap().len(), &study["limits"]), (2, &Value::Null));

    // It keeps its own copy of the rules.
    as_host("DELETE", &format!("games/{name}"), Value::Null).ok();
    as_host("POST", &format!("{path}/resume"), json!({})).ok();
}

#[test]
fn a_small_study_stops_before_it_takes_much_of_the_room_for_them() {
    let server = Server::new();
    let game = server.add_game(&format!("{LAST_STONE}# {}", "x".repeat(99_000)));
    let study = server.when_stopped(&server.small_study(&"k".repeat(32), &game, json!({})).ok());
    assert!(study["error"].as_str().unwrap().contains("limit of 10 MB"), "{study}");
}

#[test]
fn past_1000_small_studies_or_1_gb_the_oldest_are_deleted() {
    for sizes in [vec![0; 1001], vec![0, 1, 600_000_000, 400_000_000]] {
        let server = Server::new();
        let folder = |index: usize| server.folder().join(format!("small-studies/small{index:032}"));
        for (index, &bytes) in sizes.iter().enumerate() {
            std::fs::create_dir_all(folder(index)).unwrap();
            let manifest = File::create(folder(index).join("manifest.json")).unwrap();
            manifest.set_len(bytes).unwrap();
            manifest.set_modified(UNIX_EPOCH + Duration::from_secs(index as u64)).unwrap();
        }
        server.small_study("mine", &server.add_game(LAST_STONE), json!({ "size": 1 })).ok();
        assert_eq!(Vec::from_iter((0..sizes.len()).filter(|&index| !folder(index).exists())), [0, 1]);
    }
}

#[test]
fn a_visitor_starts_or_resumes_20_small_studies_in_an_hour() {
    let server = Server::new();
    let game = server.add_game(LAST_STONE);
    let start = |key| server.small_study(key, &game, json!({ "size": 1 }));
    let study = server.when_stopped(&start("mine").ok());
    let resume = || server.post(&format!("studies/{}/resume", study["id"].as_str().unwrap()), &json!({}));
    for _ in 1..20 {
        server.when_stopped(&resume().ok());
    }
    resume().refused(429, "studies");
    start("another").refused(429, "studies");
    assert_eq!(start("mine").ok()["state"], "finished");
}

#[test]
fn a_position_of_over_500_kb_is_refused_and_never_stored() {
    let server = Server::new();
    // The legal moves are few enough, but each is long.
    let wide = format!(
        "move pair if turn > 1\n    choose one in empty\n    choose other in empty\n    choose word in [\"{}\"]\n    \
        put stone on one | other\n",
        "w".repeat(40)
    );
    let game = server.add_game(&format!("{LAST_STONE}{wide}").replace("rectangle(size, 1)", "square(11)"));
    let table = server.post("tables", &json!({ "game": game })).ok();
    server.act(&table, json!({ "action": "play", "moves": "a1" })).refused(400, "limit of 500 kB");
    assert_eq!(server.reload(&table)["log"], json!([]));
}

#[test]
fn a_message_with_a_rule_file_may_take_1_mib() {
    let server = Server::new();
    // JSON takes six bytes for each of these.
    let text = format!("{LAST_STONE}# {}", "\u{1}".repeat(99_000));
    for route in ["games", "workshop/try"] {
        server.post(route, &json!({ "text": text })).ok();
        server.post(route, &json!({ "text": "#".repeat((1 << 20) - 20) })).refused(400, "100 kB for a rule file");
        server.post(route, &json!({ "text": "#".repeat(1 << 20) })).refused(413, "1 MiB");
    }
}

#[test]
fn the_rules_of_a_visitors_open_games_take_at_most_256_mib() {
    let server = Server::new();
    // These count as 3 MiB.
    let game = server.add_game(&format!("{LAST_STONE}# {}", "x".repeat(99_000)));
    let open = |game: &str| server.get(&path_of(&server.post("tables", &json!({ "game": game })).ok()));
    let (opened, refusal) = (0..90).map(|_| open(&game)).enumerate().find(|(_, reply)| reply.status != 200).unwrap();
    assert!(opened >= 75, "{opened}");
    refusal.refused(429, "256 MiB");
    open("hex").ok();
}
