//! People's keys and values.

use serde_json::{Value, json};

use super::{Reply, Server};

impl Server {
    fn arrive(&self, arrival: Value) -> Value {
        self.post("me", &arrival).ok()
    }

    fn person_with(&self, values: Value) -> String {
        let key = self.arrive(json!({}))["key"].as_str().unwrap().to_owned();
        self.bearing(&key, "PATCH", "me/values", &values).ok();
        key
    }

    fn values_of(&self, key: &str) -> Reply {
        self.bearing(key, "GET", "me/values", &Value::Null)
    }

    fn join(&self, key: &str, other: &str) -> Reply {
        self.bearing(key, "POST", "me/keys", &json!({ "key": other }))
    }
}

#[test]
fn values_are_private_outlive_the_server_and_cannot_be_read_from_its_files() {
    let mut server = Server::new();
    let key = server.person_with(json!({ "seat.address": { "token": "a seat's token" }, "draft": 1 }));
    let cursor = server.values_of(&key).ok()["cursor"].as_str().unwrap().to_owned();
    server.bearing(&key, "PATCH", "me/values", &json!({ "draft": null })).ok();
    server.restart_after(std::time::Duration::ZERO);
    let whole = json!({ "draft": null, "seat.address": { "token": "a seat's token" } });
    assert_eq!(server.arrive(json!({ "key": key }))["stored"]["values"], whole);
    let since = server.bearing(&key, "GET", &format!("me/values?cursor={cursor}"), &Value::Null).ok();
    assert_eq!(since["values"], json!({ "draft": null }));
    assert_eq!(server.arrive(json!({}))["stored"]["values"], json!({}));
    server.values_of("short").refused(403, "a key from /api/me");
    for secret in [&key, "a seat's token", "seat.address"] {
        assert!(!server.has_on_disk(secret), "{secret}");
    }
}

#[test]
fn joined_keys_lead_to_everything_and_the_later_of_two_values_is_kept() {
    let server = Server::new();
    let keys = [1, 2, 3, 4].map(|n| server.person_with(json!({ format!("game {n}"): n, "draft": n })));
    let cursor = server.values_of(&keys[3]).ok()["cursor"].as_str().unwrap().to_owned();
    for (one, other) in [(1, 0), (2, 3), (0, 3), (3, 1)] {
        server.join(&keys[one], &keys[other]).ok();
    }
    let all = json!({ "draft": 4, "game 1": 1, "game 2": 2, "game 3": 3, "game 4": 4 });
    for key in &keys {
        assert_eq!(server.bearing(key, "GET", &format!("me/values?cursor={cursor}"), &Value::Null).ok()["values"], all);
    }
    for link in [&keys[0][..31], &"x".repeat(32)] {
        server.join(&keys[1], link).refused(404, "cut off");
    }
}

#[test]
fn the_hosts_token_finds_the_hosts_values_even_after_the_other_keys_are_withdrawn() {
    let server = Server::new();
    let (desk, phone) = (server.person_with(json!({ "a": 1 })), server.person_with(json!({ "b": 2 })));
    let as_host = |token: &str| server.arrive(json!({ "host": token }));
    assert_eq!(server.arrive(json!({ "key": desk, "host": server.host_token() }))["is_host"], true);
    server.join(&phone, &desk).ok();
    let (both, stranger) = (json!({ "a": 1, "b": 2 }), as_host("a guess"));
    assert_eq!(as_host(server.host_token())["stored"]["values"], both);
    assert_eq!((&stranger["is_host"], &stranger["stored"]["values"]), (&json!(false), &json!({})));
    assert_eq!(server.values_of(server.host_token()).ok()["values"], json!({}));

    let new = "n".repeat(32);
    server.bearing(&desk, "PUT", "me/keys", &json!({ "key": phone })).refused(409, "not new");
    server.bearing(&desk, "PUT", "me/keys", &json!({ "key": new })).ok();
    for old in [&desk, &phone] {
        server.values_of(old).refused(403, "signed out");
        server.join(&new, old).refused(404, "withdrawn");
        let cookie = format!("quadrille={new}");
        assert_eq!(server.ask("me", &[("cookie", &cookie)], Some(&json!({ "key": old }))).ok()["key"], new);
        assert_eq!(server.arrive(json!({ "key": old }))["stored"]["values"], json!({}));
    }
    assert_eq!(server.values_of(&new).ok()["values"], both);
    assert_eq!(as_host(server.host_token())["stored"]["values"], both);
}

#[test]
fn a_persons_values_have_a_limit_and_rewriting_one_costs_nothing() {
    let server = Server::new();
    let (key, draft) = (server.person_with(json!({})), "x".repeat(1_900_000));
    let write =
        |name: usize, draft: &str| server.bearing(&key, "PATCH", "me/values", &json!({ name.to_string(): draft }));
    // Together these are over a visitor's allowance for storage.
    for name in (0..8).chain([0; 11]) {
        write(name, &draft).ok();
    }
    write(8, &draft).refused(413, "16 MiB");
    write(0, &draft.repeat(2)).refused(413, "2 MiB");
    write(0, "").ok();
    write(8, &draft).ok();
}

#[test]
fn behind_https_only_a_cookie_that_no_other_domain_could_plant_is_believed() {
    let server = Server::with(&["--public-url", "https://games.example.org"]);
    let key = "k".repeat(32);
    for (name, is_believed) in [("quadrille", false), ("__Host-quadrille", true)] {
        let headers = [("origin", "https://games.example.org"), ("cookie", &*format!("a=b; {name}={key}"))];
        assert_eq!(server.ask("me", &headers, Some(&json!({ "page": "/" }))).ok()["key"] == key, is_believed);
    }
}
