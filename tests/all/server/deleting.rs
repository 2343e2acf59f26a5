//! Deleting tables, rooms and remarks.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Server, path_of};

#[test]
fn a_table_is_deleted_by_its_key_or_by_the_host_and_by_nobody_else() {
    let server = Server::new();
    let [mine, other] = [(); 2].map(|()| server.post("tables", &json!({ "game": "tictactoe" })).ok());
    let delete = |table: &Value, key: &str| server.bearing(key, "DELETE", &path_of(table), &json!({}));
    let key = mine["key"].as_str().unwrap();
    assert!(server.reload(&mine).get("key").is_none() && !server.has_on_disk(key));
    delete(&other, key).refused(403, "only whoever started this game");
    delete(&mine, key).ok();
    server.act(&mine, json!({ "action": "play", "moves": "b2" })).refused(404, "no game");
    let left = server.post("tables/summaries", &json!({ "ids": [mine["id"], other["id"]] })).ok();
    assert_eq!((left.as_array().unwrap().len(), &left[0]["id"]), (1, &other["id"]));
    delete(&other, server.host_token()).ok();
    assert!(![mine, other].iter().any(|table| server.has_on_disk(table["id"].as_str().unwrap())));
}

#[test]
fn a_remark_or_a_room_that_the_host_deletes_is_gone_from_every_screen_and_from_the_disk() {
    let mut server = Server::new();
    let [first, second] = server.pair(json!({ "game": "tictactoe", "name": "a rude name", "listed": true }));
    let say = |text| first.act(&server, json!({ "action": "say", "text": text })).ok()["number"].clone();
    let (rude, _) = (say("a rude remark"), say("a kind remark"));
    let mut socket = second.connect(&server, 0);
    socket.next("room");
    let room = format!("rooms/{}", first.id);
    let delete =
        |server: &Server, key: &str, rest: &str| server.bearing(key, "DELETE", &format!("{room}{rest}"), &json!({}));
    let (host, remark) = (server.host_token().to_owned(), format!("/remarks/{rude}"));
    for rest in ["", &remark] {
        delete(&server, &first.token, rest).refused(403, "whoever runs this server");
    }
    assert!(server.has_on_disk("a rude remark"));
    delete(&server, &host, &remark).ok();
    assert_eq!(socket.next("room")["erased"], json!([rude]));
    assert!(!server.has_on_disk("a rude remark"));
    for rest in [&remark, "/remarks/1", "/remarks/x"] {
        delete(&server, &host, rest).refused(404, "no such remark");
    }

    server.restart_after(Duration::ZERO);
    let chat = first.play(&server, "b2");
    assert_eq!(chat["log"][0]["text"], "b2");
    let chat = first.view(&server)["chat"].to_string();
    assert!(chat.contains("a kind remark") && !chat.contains("rude"), "{chat}");
    let mut socket = second.connect(&server, 0);
    socket.next("room");
    delete(&server, &host, "").ok();
    assert_eq!(socket.next("refused")["status"], 404);
    first.get(&server, "").refused(404, "no game");
    for text in ["a kind remark", "a rude name", &first.id] {
        assert!(!server.has_on_disk(text), "{text}");
    }
}
