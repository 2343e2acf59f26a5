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
fn a_name_is_its_holders_and_the_log_outlives_a_restart() {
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
fn actions_at_once_are_taken_one_by_one() {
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
fn a_route_is_given_up_when_its_client_leaves() {
    use std::io::Write;
    let server = Server::new();
    let log = server.new_log(include_str!("../../data/inputs/route-8d.log"));
    let ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
    };
    let (host, idle) = (&server.address["http://".len()..], ticks());
    let mut client = std::net::TcpStream::connect(host).unwrap();
    write!(client, "GET /api/{log}/route?player=alice HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    super::eventually(|| (ticks() > idle + 20).then_some(()));
    drop(client);
    // Work is counted in the processor's hundredths of a second, which a busy machine does not stretch.
    let left = ticks();
    let rested = super::eventually(|| {
        let before = ticks();
        std::thread::sleep(Duration::from_millis(500));
        (ticks() == before).then_some(before)
    });
    assert!(rested - left < 200, "it went on for {} ticks", rested - left);
}
