//! The server, started as a user would start it and asked as a script would ask it.

mod secrets;
mod starting;
mod tables;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Response;

pub(crate) struct Server {
    process: Child,
    address: String,
    agent: Agent,
    _data: Option<TempDir>,
}

fn serve(data: &Path, listen: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.args(["serve", "--json", "--no-open", "--listen", listen, "--data"]).arg(data);
    command
}

impl Server {
    pub(crate) fn new() -> Self {
        let data = TempDir::new().unwrap();
        let mut server = Self::on(data.path());
        server._data = Some(data);
        server
    }

    fn on(data: &Path) -> Self {
        let mut process = serve(data, "127.0.0.1:0").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { process, address, agent, _data: None }
    }

    fn fetch(&self, path: &str) -> Response<ureq::Body> {
        self.agent.get(format!("{}{path}", self.address)).call().unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        Reply::of(self.fetch(&format!("/api/{path}")))
    }

    pub(crate) fn post(&self, path: &str, message: &Value) -> Reply {
        Reply::of(self.agent.post(format!("{}/api/{path}", self.address)).send_json(message).unwrap())
    }

    pub(crate) fn load(&self, save: &[u8]) -> Reply {
        Reply::of(self.agent.post(format!("{}/api/tables/load", self.address)).send(save).unwrap())
    }

    /// Acts on the table as `view` shows it.
    pub(crate) fn act(&self, view: &Value, mut action: Value) -> Reply {
        action["version"] = view["version"].clone();
        self.post(&format!("{}/actions", path_of(view)), &action)
    }

    pub(crate) fn play(&self, view: &Value, moves: &str) -> Value {
        self.act(view, json!({ "action": "play", "moves": moves })).ok()
    }

    pub(crate) fn ask_for(&self, view: &Value, action: &str) -> Value {
        self.act(view, json!({ "action": action })).ok()
    }

    /// The table now, with its whole log, but not its clock, which never reads the same twice.
    pub(crate) fn reload(&self, view: &Value) -> Value {
        let mut table = self.get(&path_of(view)).ok();
        table["milliseconds"].take();
        table
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub(crate) fn path_of(view: &Value) -> String {
    format!("tables/{}", view["id"].as_str().unwrap())
}

pub(crate) struct Reply {
    status: u16,
    body: Value,
}

impl Reply {
    fn of(mut response: Response<ureq::Body>) -> Self {
        Self { status: response.status().as_u16(), body: response.body_mut().read_json().unwrap() }
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    #[track_caller]
    pub(crate) fn refused(self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.body["error"].as_str().unwrap().contains(words), "{}", self.body);
    }
}
