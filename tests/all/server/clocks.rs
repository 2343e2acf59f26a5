//! Clocks, and what a stopped server does to them.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::room::Seat;
use super::{Server, eventually};

#[test]
fn clocks_wait_for_every_seat_and_the_first_move() {
    let server = Server::new();
    let host = server.open(json!({ "game": "tictactoe", "clock": { "seconds": 600, "increment": 100 } }));
    assert_eq!(host.play(&server, "b2")["clocks"], json!({ "milliseconds": [600_000, 600_000], "running": null }));
    let guest = host.invite(&server);
    assert_eq!(guest.view(&server)["clocks"]["running"], 1);
    let clocks = guest.play(&server, "a1")["clocks"].take();
    assert!(clocks["running"] == 0 && clocks["milliseconds"][1].as_i64() > Some(650_000), "{clocks}");
}

#[test]
fn time_runs_out_with_nobody_watching_and_the_room_out_of_memory() {
    let mut server = Server::new();
    let [first, second] = server.pair(json!({ "game": "tictactoe", "clock": { "seconds": 2, "per_turn": true } }));
    first.play(&server, "b2");
    server.restart_after(Duration::ZERO);
    let outcome = || server.post("rooms/summaries", &json!({ "ids": [first.id] })).ok()[0]["outcome"].take();
    assert_eq!(eventually(|| Some(outcome()).filter(Value::is_object)), json!({ "winners": [0], "reason": "time" }));
    second.try_play(&server, "a1").refused(400, "the game is over");
    assert_eq!(second.view(&server)["clocks"], json!({ "milliseconds": [2000, 0], "running": null }));
}

#[test]
fn downtime_costs_nobody_time_and_uptime_is_not_forgotten() {
    let mut server = Server::new();
    let [first, second] = server.pair(json!({ "game": "tictactoe", "clock": { "seconds": 600 } }));
    let (began, downtime) = (Instant::now(), Duration::from_secs(3));
    first.play(&server, "b2");
    std::thread::sleep(Duration::from_secs(1));
    // Any write saves the uptime.
    server.tictactoe();
    server.restart_after(downtime);
    let spent = 600_000 - second.view(&server)["clocks"]["milliseconds"][1].as_u64().unwrap();
    assert!(spent >= 1000 && Duration::from_millis(spent) <= began.elapsed() - downtime, "{spent}");
}

#[test]
fn neither_a_newcomer_nor_the_turn_after_a_takeback_starts_short_of_time() {
    let server = Server::new();
    let [host, absent] = server.pair(json!({ "game": "tictactoe", "clock": { "seconds": 600, "per_turn": true } }));
    let whole = json!([600_000, 600_000]);
    host.play(&server, "b2");
    std::thread::sleep(Duration::from_millis(20));
    for _ in 0..2 {
        assert_eq!(absent.act(&server, json!({ "action": "leave", "key": "k" })).ok()["clocks"]["milliseconds"], whole);
    }
    let guest = host.invite(&server);
    std::thread::sleep(Duration::from_millis(20));
    let view = guest.answer(&server, "accept", &host.offer(&server, "takeback").ok()).ok();
    assert_eq!(view["clocks"]["milliseconds"][1], whole[1]);
}

#[test]
fn leaving_and_sitting_again_does_not_refill_a_clock() {
    let mut server = Server::new();
    let host = server.open(json!({ "game": "tictactoe", "clock": { "seconds": 600 } }));
    let sit = |server: &Server, earlier: &Seat, nickname| {
        let guest = Seat::from(earlier.post(server, "seats", json!({ "nickname": nickname })).ok());
        let left = guest.view(server)["clocks"]["milliseconds"][1].as_u64().unwrap();
        (guest, left)
    };
    let (first, _) = sit(&server, &host.spectator(), "Bo");
    host.play(&server, "b2");
    eventually(|| (first.view(&server)["clocks"]["milliseconds"][1].as_u64() < Some(599_500)).then_some(()));
    first.act(&server, json!({ "action": "leave" })).ok();
    server.restart_after(Duration::ZERO);
    // One is known by the earlier token, or else by the nickname.
    for (earlier, nickname) in [(&first, "Another name"), (&host.spectator(), "Bo")] {
        let (guest, left) = sit(&server, earlier, nickname);
        assert!(left < 599_500, "{left}");
        guest.act(&server, json!({ "action": "leave" })).ok();
    }
}

#[test]
fn takebacks_earn_no_time_even_across_a_restart() {
    let mut server = Server::new();
    let [first, second] = server.pair(json!({ "game": "tictactoe", "clock": { "seconds": 60, "increment": 30 } }));
    first.play(&server, "b2");
    for _ in 0..3 {
        second.play(&server, "a1");
        first.answer(&server, "accept", &second.offer(&server, "takeback").ok()).ok();
    }
    server.restart_after(Duration::ZERO);
    let left = second.view(&server)["clocks"]["milliseconds"][1].as_u64().unwrap();
    assert!((30_000..=60_000).contains(&left), "{left}");
}
