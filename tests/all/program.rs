//! Running the program.

use std::process::{Command, Output};

use serde_json::Value;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");

/// Runs the program with `line` split at whitespace, followed by the arguments in `more`.
pub(crate) fn quadrille(line: &str, more: &[&str]) -> Output {
    Command::new(PROGRAM).args(line.split_whitespace()).args(more).output().unwrap()
}

pub(crate) fn text(line: &str, more: &[&str]) -> String {
    let output = quadrille(line, more);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub(crate) fn json(line: &str, more: &[&str]) -> Value {
    serde_json::from_str(&text(&format!("--json {line}"), more)).unwrap()
}

pub(crate) fn complaint(line: &str, more: &[&str]) -> String {
    let output = quadrille(line, more);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

/// Polls until `poll` returns a value. Panics after a minute.
#[track_caller]
pub(crate) fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let mut polls = (0..1200).map(|_| poll().ok_or_else(|| std::thread::sleep(std::time::Duration::from_millis(50))));
    polls.find_map(Result::ok).expect("timed out waiting for a condition")
}

#[cfg(unix)]
pub(crate) fn signal(process: &std::process::Child, signal: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", process.id())]).status().unwrap();
}
