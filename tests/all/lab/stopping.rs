//! Ctrl-C and `kill -9`.

use std::process::Stdio;

use super::Workdir;
use crate::program::{eventually, signal};

/// Starts a command, signals it once `is_under_way`, and gives its exit status.
fn interrupt(dir: &Workdir, line: &str, with: &str, is_under_way: impl Fn() -> bool) -> Option<i32> {
    let mut process = dir.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| is_under_way().then_some(()));
    signal(&process, "STOP");
    dir.refuses(line, "another run is using");
    signal(&process, with);
    signal(&process, "CONT");
    process.wait().unwrap().code()
}

#[test]
fn a_study_resumes_with_the_same_result() {
    let dir = Workdir::with(
        "game = 'sparklies'\nbots = 'mcts:sims=60'\ngames = 400\n[set]\nsize = 4\n[vary]\nticks = [5, 8]",
    );
    let kept = || dir.path("stopped/games.jsonl").metadata().map_or(0, |file| file.len());
    for (with, status) in [("INT", Some(130)), ("KILL", None)] {
        let before = kept();
        assert_eq!(interrupt(&dir, "sweep study.toml --out stopped --threads 1", with, || kept() > before), status);
        assert!(
            dir.read("stopped/report.html").contains("This study is unfinished")
                && !dir.path("stopped/summary.csv").exists()
        );
    }
    dir.run("sweep study.toml --out stopped");
    dir.run("sweep study.toml --out whole");
    dir.assert_same_results("whole", "stopped");
}

#[test]
fn a_tournament_resumes_with_the_same_result() {
    let dir = Workdir::new();
    let line = |out| {
        format!(
            "arena riskit --bot mcts:sims=2 --bot scoring --bot random --set players=3 --max-moves 150 --games 300 --threads 1 --out {out}"
        )
    };
    for (with, status, game) in [("INT", Some(130), "stopped/game-004.txt"), ("KILL", None, "stopped/game-100.txt")] {
        assert_eq!(interrupt(&dir, &line("stopped"), with, || dir.path(game).exists()), status);
    }
    dir.refuses(&line("stopped --seed 1"), "holds other games");
    dir.run(&line("stopped"));
    dir.run(&line("whole"));
    for file in ["summary.json", "knockouts.csv", "report.html", "game-299.txt"] {
        assert!(dir.read(&format!("whole/{file}")) == dir.read(&format!("stopped/{file}")), "{file}");
    }
}
