//! Tournaments, studies and engines.

#[cfg(unix)]
mod cluster;
#[cfg(unix)]
mod engines;
mod findings;
mod proofs;
mod rule_files;
#[cfg(unix)]
mod stopping;
mod study_files;
mod sweeps;
mod tuning;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::PROGRAM;

/// An empty folder, in which the program is run.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(study: &str) -> Self {
        let dir = Self::new();
        dir.write("study.toml", study);
        dir
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).arg("--json").args(shell_words::split(line).unwrap());
        command
    }

    #[track_caller]
    fn run(&self, line: &str) -> Value {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        serde_json::from_slice(&stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&stderr);
        assert!(status.code() == Some(2) && said.contains(words), "{line}: {status}: {said}");
    }

    #[track_caller]
    fn assert_same_results(&self, one: &str, other: &str) {
        for file in ["summary.csv", "summary.json", "games.jsonl", "report.html"] {
            assert!(self.read(&format!("{one}/{file}")) == self.read(&format!("{other}/{file}")), "{other}/{file}");
        }
    }
}
