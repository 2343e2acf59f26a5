//! Backups, a full disk and a damaged database. `benches/load` tests killing the server under load.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use super::room::moves;
use super::{DATABASE, PROGRAM, Server, eventually};

fn back_up(data: &Path, file: &Path) -> Output {
    Command::new(PROGRAM).arg("backup").arg(file).arg("--data").arg(data).output().unwrap()
}

fn error_output(output: &Output) -> String {
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_backup_of_a_busy_server_holds_every_answered_move_and_can_be_served() {
    let (server, restored) = (Server::with(&["--allowance", "100"]), TempDir::new().unwrap());
    let ([first, second], file) = (server.tictactoe(), restored.path().join(DATABASE));
    first.play(&server, "b2");
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                server.post("tables", &json!({ "game": "sparklies" })).ok();
            }
        });
        let output = back_up(server.folder(), &file);
        is_done.store(true, Ordering::Relaxed);
        assert!(output.status.success(), "{output:?}");
    });
    assert!(error_output(&back_up(server.folder(), &file)).contains("already exists"));
    assert!(error_output(&back_up(server.folder(), &restored.path().join("no/such"))).contains("cannot write"));
    assert!(error_output(&back_up(&restored.path().join("empty"), &file)).contains("there is no quadrille.sqlite"));
    assert_eq!(fs::read_dir(restored.path()).unwrap().count(), 1);

    let copy = Server::on(restored.path());
    second.play(&copy, "a1");
    assert_eq!(moves(&second.view(&copy)["log"]), "b2 a1");
}

#[cfg(unix)]
#[test]
fn with_the_disk_full_a_move_is_refused_and_unseen_and_the_clocks_stop() {
    let data = TempDir::new().unwrap();
    let server = Server::limited(data.path(), "trap '' XFSZ; ulimit -f 400");
    let player = server.open(json!({ "game": "proximity", "clock": { "seconds": 600 } }));
    let mut spectator = player.spectator().connect(&server, 0);
    let mut tries = std::iter::repeat_with(|| player.try_play(&server, "flag:a1")).enumerate().take(1000);
    let (answered, refusal) = tries.find(|(_, reply)| reply.status != 200).unwrap();
    refusal.refused(503, "disk is full");
    // Until the last free pages are used, a write that is smaller than a move may succeed and look like a recovery.
    let view = eventually(|| {
        let before = player.view(&server);
        std::thread::sleep(Duration::from_millis(20));
        (server.get("health").status == 503 && player.view(&server) == before).then_some(before)
    });
    assert_eq!(view["clocks"]["running"], 0);
    assert_eq!(spectator.catch_up_to(&view).as_array().unwrap().len(), answered);
    drop(server);

    let server = Server::on(data.path());
    assert_eq!(player.view(&server)["log"], view["log"]);
    player.play(&server, "flag:a1");
}

#[cfg(unix)]
#[test]
fn damage_that_is_found_later_stops_all_writing_and_no_backup_passes_it_on() {
    let mut server = Server::new();
    let record = format!("Quadrille record 1\ngame: proximity\nmoves:\n{}", "flag:a1\n".repeat(5000));
    let (long, [player, _]) = (server.load(record.as_bytes()).ok(), server.tictactoe());
    assert!(server.stop("TERM"));
    let path = server.folder().join(DATABASE);
    let mut bytes = fs::read(&path).unwrap();
    let page = bytes.chunks_mut(4096).find(|page| page[4..].iter().all(|byte| b"flag:a1 ".contains(byte))).unwrap();
    page.fill(0xEE);
    fs::write(&path, &bytes).unwrap();

    let mut again = Server::on(server.folder());
    again.get(&super::path_of(&long)).refused(503, "damaged");
    player.try_play(&again, "b2").refused(503, "restore it from a backup");
    again.get("health").refused(503, "damaged");
    assert!(error_output(&back_up(server.folder(), &server.folder().join("copy"))).contains("damaged"));
    assert!(again.stop("TERM") && fs::read(&path).unwrap() == bytes && !server.folder().join("copy").exists());
}
