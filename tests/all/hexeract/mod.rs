//! The Hexeract: its clauses through `hexeract report`, and the log's other commands.

mod clauses;
mod commands;
mod variants;

use serde_json::Value;
use tempfile::TempDir;

use crate::program;

/// 28 March 2022 was a Monday.
const THREE: &str = "2022-03-28 alice: register\n2022-03-28 bob: register\n2022-03-28 carol: register\n";

struct Log(TempDir);

impl Log {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let log = Self(TempDir::new().unwrap());
        std::fs::write(log.path(), text).unwrap();
        log
    }

    fn path(&self) -> String {
        self.0.path().join("game.log").to_str().unwrap().to_owned()
    }

    fn json(&self, command: &str, more: &[&str]) -> Value {
        program::json(&format!("hexeract {command}"), &[&[&self.path()[..]], more].concat())
    }

    fn text(&self, command: &str, more: &[&str]) -> String {
        program::text(&format!("hexeract {command}"), &[&[&self.path()[..]], more].concat())
    }

    fn complaint(&self, command: &str, more: &[&str]) -> String {
        program::complaint(&format!("hexeract {command}"), &[&[&self.path()[..]], more].concat())
    }
}

/// Replays a log and returns its report. Exactly the lines that end in `#! WORDS` must fail, with those words in the
/// reason.
#[track_caller]
fn replayed(text: &str) -> Value {
    let report = Log::new(text).json("report", &[]);
    let marked: Vec<_> =
        (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once("#! ")?.1))).collect();
    let failed = report["failed"].as_array().unwrap();
    let is_marked = |(failure, (number, words)): (&Value, &(u64, &str))| {
        failure["line"] == *number && failure["reason"].as_str().unwrap().contains(words)
    };
    assert!(failed.len() == marked.len() && failed.iter().zip(&marked).all(is_marked), "{failed:#?}\n{marked:#?}");
    report
}

/// Three players at the centre, each with nine of everything.
fn rich(options: &str) -> String {
    let player = |name| format!("2022-03-28 state player {name} 111111 fences 9 fencehops 9 movies 9\n");
    format!("2022-03-28 set wrap=no {options}\n{}", ["alice", "bob", "carol"].map(player).concat())
}

/// Fences, Fencehops, Movies and Vertokens.
fn assets(report: &Value, name: &str) -> [u64; 4] {
    ["fences", "fencehops", "movies", "vertokens"].map(|asset| report["players"][name][asset].as_u64().unwrap())
}

fn digits(location: &Value) -> String {
    location.as_array().unwrap().iter().map(Value::to_string).collect()
}

fn location(report: &Value, name: &str) -> String {
    digits(&report["players"][name]["space"])
}

/// `011111 alice`
fn fences(report: &Value) -> Vec<String> {
    let fence = |fence: &Value| format!("{} {}", digits(&fence["space"]), fence["owner"].as_str().unwrap());
    report["fences"].as_array().unwrap().iter().map(fence).collect()
}
