//! Logs of the Hexeract that are kept in the server.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Reply, Server};

const KEEPER: &str = "the-keeper-of-the-first-version";

impl Server {
    fn open_log(&self, text: &str) -> Reply {
        let request = self.agent.post(format!("{}/api/hexeract/logs?title=Ours", self.address));
        Reply::of(request.header("authorization", format!("Bearer {KEEPER}")).send(text).unwrap())
    }

    fn new_log(&self, text: &str) -> String {
        format!("hexeract/logs/{}", self.open_log(text).ok()["id"].as_str().unwrap())
    }

    fn act_in_log(&self, log: &str, key: &str, player: Option<&str>, action: &str) -> Reply {
        self.bearing(key, "POST", &format!("{log}/lines"), &json!({ "player": player, "action": action }))
    }

    fn text_at(&self, path: &str) -> String {
        self.fetch(&format!("/api/{path}")).into_body().read_to_string().unwrap()
    }
}

#[test]
fn only_a_holder_or_the_keeper_acts_for_a_name_and_the_log_survives_a_restart() {
    let mut server = Server::new();
    let log = server.new_log("");
    let name = |key, method| server.bearing(key, method, &format!("{log}/names"), &json!({ "name": "Alice" }));
    assert_eq!(name("hers", "POST").ok(), "alice");
    name("his", "POST").refused(409, "somebody else has that name");
    name("his", "DELETE").refused(403, "only the log's keeper");
    server.act_in_log(&log, "his", Some("alice"), "register").refused(403, "only the log's keeper");
    server.act_in_log(&log, "hers", None, "set win=1").refused(403, "only the log's keeper");
    server.act_in_log(&log, "hers", Some("alice"), "register").ok();
    server.act_in_log(&log, "hers", Some("alice"), "climb").refused(400, "no mountain");
    server.act_in_log(&log, "hers", Some("alice"), "deactivate\n2030-01-01 bob: register").refused(400, "one line");
    server.act_in_log(&log, KEEPER, None, "set win=2").ok();
    let view = server.act_in_log(&log, KEEPER, Some("alice"), "move 011111").ok();
    assert_eq!([&view["version"], &view["scene"]["win"], &view["taken"]], [&json!(4), &json!(2), &json!(["alice"])]);

    server.restart_after(Duration::ZERO);
    let view = server.bearing("hers", "GET", &log, &Value::Null).ok();
    assert_eq!([&view["scene"]["people"][0]["at"], &view["mine"][0], &view["title"]], ["011111", "alice", "Ours"]);
    let copy = server.new_log(&server.text_at(&format!("{log}/lines")));
    assert_eq!(server.get(&format!("{copy}/route?player=alice")).ok()["cheapest"]["moves"], 7);
    server.bearing("hers", "DELETE", &log, &Value::Null).refused(403, "only the log's keeper");
    server.bearing(KEEPER, "DELETE", &log, &Value::Null).ok();
    server.get(&format!("{log}/lines")).refused(404, "no log");
}

#[test]
fn a_line_that_destroys_something_can_give_a_warning_instead_of_being_written() {
    let server = Server::new();
    let opening = "2022-03-28 set tokens=kept\n2022-03-28 state player al 000000\n2022-03-28 state player bo 000000\n";
    let log = server.new_log(&format!("{opening}2022-03-28 al: climb\n2022-03-28 bo: climb"));
    let ask = |line: &str| {
        server.bearing(KEEPER, "POST", &format!("{log}/lines"), &json!({ "action": line, "ask_first": true })).ok()
    };
    let is_warned = |line: &str, words: &str| {
        let before = server.bearing(KEEPER, "GET", &log, &Value::Null).ok();
        let view = ask(line);
        assert!(view["warning"].as_str().unwrap().contains(words), "{}", view["warning"]);
        assert_eq!([&view["version"], &view["scene"]["spaces"]], [&before["version"], &before["scene"]["spaces"]]);
    };
    is_warned("set dimensions=3", "resets the game");
    is_warned("set tokens=latest", "destroys 2 Vertokens");
    is_warned("al: destroy 2 movies", "destroys 2 Movies that al holds");
    is_warned("bo: deregister", "takes bo out of the game");
    server.act_in_log(&log, KEEPER, Some("bo"), "deregister").ok();
    let view = ask("set tokens=latest");
    assert_eq!([&view["warning"], &view["version"]], [&Value::Null, &json!(3)]);
    is_warned("al: destroy vertoken 000000", "al's Vertoken of the mountain at [0,0,0,0,0,0]");
}

#[test]
fn the_keeper_strikes_a_line_and_restores_it() {
    let mut server = Server::new();
    let opening = "2022-03-28 al: register\n2022-03-28 al: move 011111\n# A note\n2022-04-04 al: move 001111\n";
    let log = server.new_log(opening);
    let strike = |server: &Server, key, line: usize, is_struck: bool, ask_first: bool| {
        let request = json!({ "line": line, "is_struck": is_struck, "ask_first": ask_first });
        server.bearing(key, "POST", &format!("{log}/entries"), &request)
    };
    let place =
        |server: &Server| server.bearing(KEEPER, "GET", &log, &Value::Null).ok()["scene"]["people"][0]["at"].take();
    strike(&server, "another", 2, true, false).refused(403, "only the log's keeper");
    for line in [0, 3, 5] {
        strike(&server, KEEPER, line, true, false).refused(400, "is not an entry");
    }
    let warning = "1 later action would then fail, starting on line 4: that space is not adjacent.";
    assert_eq!(strike(&server, KEEPER, 2, true, true).ok()["warning"], warning);
    assert_eq!(place(&server), "001111");
    for _ in 0..2 {
        let entries = strike(&server, KEEPER, 2, true, false).ok()["entries"].take();
        assert_eq!(
            [&entries[0]["failure"], &entries[1]["is_struck"]],
            [&json!("that space is not adjacent"), &json!(true)]
        );
    }
    assert_eq!(server.act_in_log(&log, KEEPER, None, "bo: register").ok()["version"], 3);

    server.restart_after(Duration::ZERO);
    assert_eq!(place(&server), "111111");
    strike(&server, KEEPER, 2, false, true).ok();
    let text = server.text_at(&format!("{log}/lines"));
    assert!(
        text.starts_with(&format!("{opening}# The keeper struck line 2 at ")) && text.lines().count() == 7,
        "{text}"
    );
    assert_eq!(place(&server), "001111");

    let log = server.new_log("2022-03-28 set dimensions=7\n2022-03-28 set win=100");
    let request = json!({ "line": 1, "is_struck": true });
    server
        .bearing(KEEPER, "POST", &format!("{log}/entries"), &request)
        .refused(400, "could not be read after that: line 2");
}

#[test]
fn the_keeper_is_offered_the_latest_200_entries_to_strike() {
    let server = Server::new();
    let log = server.new_log(&(0..201).map(|who| format!("2022-03-28 p{who}: register\n")).collect::<String>());
    let list = server.bearing(KEEPER, "GET", &format!("{log}/entries"), &Value::Null).ok();
    let lines = list["entries"].as_array().unwrap().iter().map(|entry| entry["line"].as_u64().unwrap());
    assert!(lines.eq((2..=201).rev()), "{list}");
}

#[test]
fn concurrent_actions_are_applied_one_at_a_time() {
    let server = Server::new();
    let log = server.new_log("2022-03-28 set income=mines\n2022-03-28 state player alice 111111 movies 5");
    std::thread::scope(|scope| {
        [(); 12].map(|()| scope.spawn(|| server.act_in_log(&log, KEEPER, Some("alice"), "destroy 1 movie"))).len()
    });
    assert_eq!(server.text_at(&format!("{log}/lines")).matches("destroy").count(), 5);
}

#[test]
fn an_upload_that_cannot_be_kept_says_why() {
    let server = Server::new();
    server.open_log("2022-03-28 alice: register\n2022-03-28 alice: dance").refused(400, "line 2: unknown action");
    server.open_log("9000-01-01 alice: register").refused(400, "yet to come");
    server
        .open_log(&(0..1001).map(|who| format!("2022-03-28 p{who}: register\n")).collect::<String>())
        .refused(400, "1000 names");
}

#[test]
fn a_database_with_the_first_version_of_these_tables_opens_whole() {
    let data = tempfile::TempDir::new().unwrap();
    std::fs::write(data.path().join(super::DATABASE), include_bytes!("../../data/database-2.sqlite")).unwrap();
    let (server, log) = (
        Server::on(data.path()),
        format!("hexeract/logs/{}", include_str!("../../data/hexeract-1/address.txt").trim()),
    );
    let text = server.text_at(&format!("{log}/lines"));
    assert!(text.starts_with(include_str!("../../data/hexeract-1/game.log")) && text.ends_with(" alice: deactivate\n"));
    let view = server.bearing(KEEPER, "GET", &log, &Value::Null).ok();
    assert_eq!([&view["is_keeper"], &view["mine"]], [&json!(true), &json!(["alice"])]);
}

#[cfg(target_os = "linux")]
#[test]
fn planning_a_route_stops_when_the_client_disconnects() {
    use std::io::Write;
    let server = Server::new();
    let log = server.new_log(include_str!("../../data/inputs/route-8d.log"));
    let cpu_time = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
    };
    let (host, idle) = (&server.address["http://".len()..], cpu_time());
    let mut client = std::net::TcpStream::connect(host).unwrap();
    write!(client, "GET /api/{log}/route?player=alice HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    super::eventually(|| (cpu_time() > idle + 20).then_some(()));
    drop(client);
    // Measure CPU time, in hundredths of a second, because a busy machine does not inflate it.
    let at_disconnect = cpu_time();
    let at_rest = super::eventually(|| {
        let before = cpu_time();
        std::thread::sleep(Duration::from_millis(500));
        (cpu_time() == before).then_some(before)
    });
    assert!(at_rest - at_disconnect < 200, "it went on for {} hundredths of a second", at_rest - at_disconnect);
}

#[test]
fn the_keeper_can_date_a_line_but_not_ahead() {
    let server = Server::new();
    let log = server.new_log("");
    server.act_in_log(&log, KEEPER, None, "2022-03-28 sam: register").ok();
    server.act_in_log(&log, KEEPER, None, "9022-03-29 sam: fence").refused(400, "yet to come");
    server.act_in_log(&log, KEEPER, None, "2022-03-27 sam: fence").refused(400, "never go back");
    assert!(server.text_at(&format!("{log}/lines")).ends_with("2022-03-28T00:00Z sam: register\n"));
}
