//! Ctrl-C and `kill -9`.

use std::process::Stdio;

use super::Desk;
use crate::program::{eventually, signal};

/// Starts a command, signals it once `is_under_way`, and gives its exit status.
fn interrupt(desk: &Desk, line: &str, with: &str, is_under_way: impl Fn() -> bool) -> Option<i32> {
    let mut process = desk.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| is_under_way().then_some(()));
    signal(&process, "STOP");
    desk.refuses(line, "another run is using");
    signal(&process, with);
    signal(&process, "CONT");
    process.wait().unwrap().code()
}

#[test]
fn a_study_resumes_with_the_same_result() {
    let desk =
        Desk::with("game = 'sparklies'\nbots = 'mcts:sims=60'\ngames = 400\n[set]\nsize = 4\n[vary]\nticks = [5, 8]");
    let kept = || desk.path("stopped/games.jsonl").metadata().map_or(0, |file| file.len());
    for (with, status) in [("INT", Some(130)), ("KILL", None)] {
        let before = kept();
        assert_eq!(interrupt(&desk, "sweep study.toml --out stopped --threads 1", with, || kept() > before), status);
        assert!(
            desk.read("stopped/report.html").contains("This study is unfinished")
                && !desk.path("stopped/summary.csv").exists()
        );
    }
    desk.run("sweep study.toml --out stopped");
    desk.run("sweep study.toml --out whole");
    desk.assert_same_results("whole", "stopped");
}

#[test]
fn a_tournament_resumes_with_the_same_result() {
    let desk = Desk::new();
    let line = |out| {
        format!(
            "arena riskit --bot mcts:sims=2 --bot scoring --bot random --set players=3 --max-moves 150 --games 300 --threads 1 --out {out}"
        )
    };
    for (with, status, game) in [("INT", Some(130), "stopped/game-004.txt"), ("KILL", None, "stopped/game-100.txt")] {
        assert_eq!(interrupt(&desk, &line("stopped"), with, || desk.path(game).exists()), status);
    }
    desk.refuses(&line("stopped --seed 1"), "holds other games");
    desk.run(&line("stopped"));
    desk.run(&line("whole"));
    for file in ["summary.json", "knockouts.csv", "report.html", "game-299.txt"] {
        assert!(desk.read(&format!("whole/{file}")) == desk.read(&format!("stopped/{file}")), "{file}");
    }
}
