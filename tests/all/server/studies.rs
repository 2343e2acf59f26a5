//! The lab's routes.

use std::path::Path;
use std::time::Duration;

use quadrille::lab::Manifest;
use quadrille::lab::study::{Study, Summary};
use serde_json::{Value, json};

use super::{Reply, Server, eventually};

const RESULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/results-1");
const QUICK: &str = "game = 'tictactoe'\nbots = 'random'\ngames = 30\n[vary]\nline = [2, 3]";
const ENDLESS: &str = "game = 'tictactoe'\nbots = 'mcts:sims=2000'\ngames = 100000000";

impl Server {
    fn as_host(&self, path: &str, message: Option<Value>) -> Reply {
        let bearer = format!("Bearer {}", self.host_token());
        self.ask(path, &[("authorization", &bearer)], message.as_ref())
    }

    fn study(&self, text: &str) -> String {
        format!("studies/{}", self.as_host("studies", Some(json!({ "text": text }))).ok()["id"].as_str().unwrap())
    }

    fn wait_for_study(&self, path: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.as_host(path, None).ok()).filter(&is_ready))
    }
}

#[test]
fn only_the_host_may_use_the_lab_and_it_starts_no_program() {
    let server = Server::new();
    let (path, wanted) = (server.study(QUICK), json!({ "text": QUICK }));
    for headers in [&[][..], &[("authorization", "Bearer ")], &[("authorization", "Bearer wrong")]] {
        for route in ["studies", "studies/check", &format!("{path}/cancel"), &format!("{path}/resume")] {
            server.ask(route, headers, Some(&wanted)).refused(403, "whoever runs this server");
        }
        ["studies", &path].into_iter().for_each(|route| server.ask(route, headers, None).refused(403, "whoever runs"));
    }
    assert_eq!(server.agent.delete(format!("{}/api/{path}", server.address)).call().unwrap().status(), 403);
    server
        .as_host("studies", Some(json!({ "text": QUICK.replace("random", "ugi:cmd=sh") })))
        .refused(400, "starts no outside engines");
    server
        .as_host("studies/check", Some(json!({ "text": QUICK.replace("line", "lime") })))
        .refused(400, "line 5: unknown option");
    server.get(&format!("{path}/manifest.json")).refused(404, "no such file");
    server.get("studies/..%2Fstudies/summary.json").refused(404, "no study");
}

#[test]
fn a_study_in_the_app_gives_the_same_files_as_sweep() {
    let server = Server::new();
    let path = server.study(QUICK);
    let view = server.wait_for_study(&path, |view| view["state"] == "finished");
    assert_eq!([&view["rows"][1]["games"], &view["progress"]["done"]], [30, 90]);

    let [study, out] = ["study.toml", "out"].map(|name| server.folder().join(name));
    std::fs::write(&study, QUICK).unwrap();
    crate::program::text("sweep", &[study.to_str().unwrap(), "--out", out.to_str().unwrap()]);
    for name in ["summary.csv", "report.html"] {
        let mut response = server.fetch(&format!("/api/{path}/{name}"));
        assert!(response.headers()["content-security-policy"].to_str().unwrap().starts_with("sandbox"));
        assert!(response.body_mut().read_to_string().unwrap() == std::fs::read_to_string(out.join(name)).unwrap());
    }
}

#[test]
fn a_study_is_cancelled_and_resumes_even_after_a_kill() {
    let mut server = Server::new();
    let (path, token) = (server.study(ENDLESS), server.lab.split_once('#').unwrap().1.to_owned());
    let done = |view: &Value| view["progress"]["done"].as_u64().unwrap();
    let first = server.wait_for_study(&path, |view| done(view) > 0 && view["progress"]["seconds_left"].is_f64());
    server.as_host("studies", Some(json!({ "text": QUICK }))).refused(409, "another study is running");

    server.restart_after(Duration::ZERO);
    assert!(server.lab.ends_with(&token));
    assert_eq!(server.as_host("studies", None).ok()[0]["state"], "stopped");
    let journal = std::fs::read_to_string(server.folder().join(&path).join("games.jsonl")).unwrap();
    let stopped = server.as_host(&path, None).ok();
    assert!(done(&stopped) == journal.matches('\n').count() as u64 && stopped["rows"][0]["games"] != 0, "{stopped}");
    assert!(done(&server.as_host(&format!("{path}/resume"), Some(json!({}))).ok()) >= done(&first));
    server.as_host(&format!("{path}/cancel"), Some(json!({}))).ok();
    assert!(server.wait_for_study(&path, |view| view["state"] == "stopped")["error"].is_null());
    server.study(QUICK);
}

#[test]
fn a_study_that_was_kept_in_format_1_opens() {
    let server = Server::new();
    let folder = server.folder().join("studies/old");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("manifest.json"), include_str!("../../data/results-1/manifest.json")).unwrap();
    std::fs::write(folder.join("summary.json"), include_str!("../../data/results-1/summary.json")).unwrap();
    let view = server.as_host("studies/old", None).ok();
    assert_eq!([&view["title"], &view["state"]], ["Every key", "finished"]);
    let labels: Vec<_> = view["rows"].as_array().unwrap().iter().map(|row| &row["label"]).collect();
    assert!(labels.len() == 3 && labels.contains(&&json!("Classic board=square")), "{labels:?}");
    assert_eq!(view["text"], include_str!("../../data/study-1.toml"));
}

/// Shows a folder of `tests/data/results-1` as the study at `path`. It returns the view, and the summary as it is read.
fn open_kept(server: &Server, fixture: &str, path: &str) -> (Value, Value) {
    let (kept, folder) = (Path::new(RESULTS).join(fixture), server.folder().join(path));
    std::fs::create_dir_all(&folder).unwrap();
    for name in ["manifest.json", "summary.json"] {
        std::fs::copy(kept.join(name), folder.join(name)).unwrap();
    }
    let summary: Summary = serde_json::from_slice(&std::fs::read(kept.join("summary.json")).unwrap()).unwrap();
    (server.as_host(path.trim_start_matches("small-"), None).ok(), json!(summary))
}

#[test]
fn a_tuning_that_was_kept_in_format_1_opens_with_its_rules() {
    let (view, summary) = open_kept(&Server::new(), "tuning", "studies/old");
    assert_eq!([&view["title"], &view["state"]], ["The fairest line", "finished"]);
    assert_eq!([&view["rows"][0]["label"], &view["rows"][1]["label"]], ["line=3", "line=2"]);
    assert_eq!(
        view["next"],
        json!([{ "why": "To study it in full", "command": "quadrille sweep stones.game --set line=3" }])
    );
    assert_eq!([&summary["best"]["options"], &summary["best"]["confirmed"]], [&json!({ "line": "3" }), &json!(false)]);
    let row = |row: &Value| json!([row["place"], row["stage"], row["depth"]["value"], row["late_moves"]]);
    assert_eq!(
        json!(summary["combinations"].as_array().unwrap().iter().map(row).collect::<Vec<_>>()),
        json!([[1, "final", 0.5, 0], [0, "check", 1.0, 0]])
    );

    // Only the manifest has the rules that give these options.
    let manifest = Manifest::of(&Path::new(RESULTS).join("tuning")).unwrap();
    assert_eq!(Study::stored(&manifest, &quadrille::games::registry()).unwrap().labels(), ["line=2", "line=3"]);
}

#[test]
fn a_small_study_that_was_kept_in_format_1_opens_with_its_proof_and_efforts() {
    let (server, id) = (Server::new(), "small2b7c7adce5608363d943fb7c3c2400ea");
    let (view, summary) = open_kept(&server, "small", &format!("small-studies/{id}"));
    assert_eq!(server.get(&format!("studies/{id}")).ok(), view);
    assert_eq!(
        [&view["title"], &view["state"], &view["rows"][0]["verdict"]],
        ["Is Stones fair?", "finished", "favours Black; with perfect play Black wins"]
    );
    assert!(view["limits"].as_str().unwrap().starts_with("This is a small study"));
    let effort = |effort: &Value| json!([effort["bot"], effort["games"], effort["score"]["value"]]);
    assert_eq!(
        json!(summary["combinations"][0]["efforts"].as_array().unwrap().iter().map(effort).collect::<Vec<_>>()),
        json!([["strong:sims=625", 100, 1.0], ["strong:sims=2500", 100, 1.0], ["strong:sims=10000", 100, 1.0]])
    );
}

#[test]
fn a_proof_that_was_kept_in_format_1_still_contradicts_its_bots() {
    let (view, summary) = open_kept(&Server::new(), "contradicted", "studies/old");
    let row = &summary["combinations"][0];
    assert_eq!(
        [&row["proof"], &row["bots_verdict"]],
        [&json!({ "wins": [0, 0], "draws": 1 }), &json!({ "favours": ["X"] })]
    );
    assert!(view["findings"][0].as_str().unwrap().contains("contradicts the bots"), "{view}");
}
