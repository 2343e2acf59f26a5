//! The workshop's routes.

use serde_json::{Value, json};

use super::rule_files::LAST_STONE;
use super::{Reply, Server};

impl Server {
    fn try_out(&self, text: &str, entries: &str) -> Value {
        self.post("workshop/try", &json!({ "text": text, "entries": entries.split_whitespace().collect::<Vec<_>>() }))
            .ok()
    }
}

fn made(outcome: &Value) -> Vec<&str> {
    outcome["game"]["log"].as_array().unwrap().iter().map(|entry| entry[1].as_str().unwrap()).collect()
}

#[test]
fn moves_are_replayed_as_far_as_they_stay_legal() {
    let server = Server::new();
    assert_eq!(server.try_out(LAST_STONE, "a1 b1 c1")["game"]["frame"]["winners"], json!([0]));
    let changed =
        server.try_out(&LAST_STONE.replace("in empty", "in empty - neighbours(theirs) \"Keep away.\""), "a1 b1 c1");
    assert_eq!(
        (made(&changed), &changed["game"]["refused"]),
        (vec!["a1"], &json!({ "index": 1, "why": "Keep away", "line": 8 }))
    );
    let shorter = server.try_out(&format!("{LAST_STONE}win if mine"), "a1 b1");
    assert_eq!(shorter["game"]["refused"]["why"], "the game is over by then");
}

#[test]
fn dice_that_an_edit_adds_or_changes_are_drawn_afresh() {
    let server = Server::new();
    let with_die = |faces: &str| format!("{LAST_STONE}counter die\nbefore every turn: set die to random({faces})");
    assert_eq!(made(&server.try_out(&with_die("1..6"), "@5 a1 @6")), ["@5", "a1", "@6"]);
    assert_eq!(made(&server.try_out(LAST_STONE, "@5 a1 @6")), ["a1"]);
    for entries in ["@5 a1 @6", "a1"] {
        assert!(matches!(made(&server.try_out(&with_die("1..2"), entries))[..], ["@1" | "@2", "a1", "@1" | "@2"]));
    }
}

#[test]
fn the_bot_and_the_first_look_play_the_text_as_it_stands() {
    let server = Server::new();
    assert_eq!(
        server.post("workshop/bot", &json!({ "text": LAST_STONE, "entries": ["a1", "c1"] })).ok(),
        json!(["b1"])
    );
    let over = json!({ "text": LAST_STONE, "entries": ["a1", "c1", "b1"] });
    server.post("workshop/bot", &over).refused(400, "the game is over");
    let look = server.post("workshop/look", &json!({ "text": format!("{LAST_STONE}win if count(mine) > 2") })).ok();
    assert_eq!((&look["trial"]["wins"], &look["trial"]["warnings"][0]["line"]), (&json!([1000, 0]), &json!(11)));
}

#[test]
fn a_file_is_read_as_people_save_it_and_a_large_one_is_refused() {
    let server = Server::new();
    let read = |bytes: &[u8]| {
        Reply::of(server.agent.post(format!("{}/api/workshop/read", server.address)).send(bytes).unwrap())
    };
    let utf16: Vec<u8> = "\u{FEFF}gäme\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&utf16).ok()["text"], "gäme\n");
    read(b"PK\x03\x04\0\0").refused(400, "not a text file");
    read(&[b'a'; 100_001]).refused(400, "100 kB");
    server.post("workshop/try", &json!({ "text": "\"".repeat(100_001) })).refused(400, "100 kB");
    assert_eq!(server.try_out("", "")["mistakes"][0]["message"], "this has no heading");
}

#[test]
fn thousands_of_dice_make_no_huge_answer() {
    let server = Server::new();
    let text = format!(
        "{LAST_STONE}counter total\nmove pass\nwin if total < 0\ndraw if turn > 200\nafter every move\n    \
        repeat 1000 times: add random(100..999) to total\n"
    );
    let request = json!({ "text": text, "entries": vec!["pass"; 150] });
    server.post("workshop/try", &request).refused(400, "limit of 500 kB");
    let look = server.post("workshop/look", &json!({ "text": text })).ok();
    let warnings = look["trial"]["warnings"].as_array().unwrap();
    assert!(!warnings.is_empty() && warnings.iter().all(|warning| warning["moves"] == json!([])), "{look}");
}

#[test]
fn a_game_may_have_10000_moves() {
    let server = Server::new();
    let text = format!("{LAST_STONE}move pass");
    assert_eq!(made(&server.try_out(&text, &"pass ".repeat(10_000))).len(), 10_000);
    server.post("workshop/try", &json!({ "text": text, "entries": vec!["pass"; 10_001] })).refused(400, "10000 moves");
}
