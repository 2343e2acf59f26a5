//! Tests that run the real server as a process, and use its HTTP API.

mod analysis;
mod calculator;
mod championships;
mod clocks;
mod deleting;
mod durability;
mod guards;
mod hexeract_log;
mod offers;
mod people;
mod retries;
mod room;
mod rooms;
mod rule_files;
mod secrets;
mod sockets;
mod starting;
mod studies;
mod studio;
mod tables;
mod workshop;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Response;

use crate::program::{PROGRAM, eventually};

const DATABASE: &str = "quadrille.sqlite";

pub(crate) struct Server {
    process: Child,
    address: String,
    lab: String,
    agent: Agent,
    data: Option<TempDir>,
}

fn serve(data: &Path, listen: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(["serve", "--json", "--no-open", "--listen", listen, "--data"]).arg(data);
    command
}

impl Server {
    pub(crate) fn new() -> Self {
        Self::with(&[])
    }

    fn with(flags: &[&str]) -> Self {
        let data = TempDir::new().unwrap();
        let mut server = Self::start(serve(data.path(), "127.0.0.1:0").args(flags).stderr(Stdio::null()));
        server.data = Some(data);
        server
    }

    fn on(data: &Path) -> Self {
        Self::start(serve(data, "127.0.0.1:0").stderr(Stdio::null()))
    }

    /// Starts it after shell commands such as `ulimit` or `umask`.
    #[cfg(unix)]
    fn limited(data: &Path, limits: &str) -> Self {
        let (mut shell, usual) = (Command::new("sh"), serve(data, "127.0.0.1:0"));
        shell.args(["-c", &format!("{limits}; exec \"$@\""), "sh", PROGRAM]).args(usual.get_args());
        Self::start(shell.stderr(Stdio::null()))
    }

    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let startup = serde_json::from_str::<Value>(&line).unwrap();
        let [address, lab] = ["address", "lab"].map(|field| startup[field].as_str().unwrap().to_owned());
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { process, address, lab, agent, data: None }
    }

    /// Kills it, and after a while starts another on the same folder.
    fn restart_after(&mut self, downtime: Duration) {
        let data = self.data.take().unwrap();
        self.kill();
        std::thread::sleep(downtime);
        *self = Self::on(data.path());
        self.data = Some(data);
    }

    fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Sends a signal, and returns whether the server then exited successfully.
    #[cfg(unix)]
    fn stop(&mut self, signal: &str) -> bool {
        crate::program::signal(&self.process, signal);
        self.process.wait().unwrap().success()
    }

    fn folder(&self) -> &Path {
        self.data.as_ref().unwrap().path()
    }

    fn host_token(&self) -> &str {
        self.lab.split_once("#host=").unwrap().1
    }

    /// Whether the text is anywhere in the database's files, in use or not.
    fn has_on_disk(&self, text: &str) -> bool {
        let read = |suffix| std::fs::read(self.folder().join(format!("{DATABASE}{suffix}"))).unwrap_or_default();
        ["", "-wal", "-journal"]
            .map(read)
            .iter()
            .any(|bytes| bytes.windows(text.len()).any(|part| part == text.as_bytes()))
    }

    /// Sends a GET, or a POST if there is a message.
    fn ask(&self, path: &str, headers: &[(&str, &str)], message: Option<&Value>) -> Reply {
        let request = ureq::http::Request::builder().uri(format!("{}/api/{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match message {
            Some(message) => {
                let request = request.method("POST").header("content-type", "application/json");
                self.agent.run(request.body(message.to_string()).unwrap())
            }
            None => self.agent.run(request.body(()).unwrap()),
        };
        Reply::of(response.unwrap())
    }

    fn bearing(&self, key: &str, method: &str, path: &str, message: &Value) -> Reply {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}/api/{path}", self.address));
        let request =
            request.header("authorization", format!("Bearer {key}")).header("content-type", "application/json");
        Reply::of(match method {
            "GET" => self.agent.run(request.body(()).unwrap()).unwrap(),
            _ => self.agent.run(request.body(message.to_string()).unwrap()).unwrap(),
        })
    }

    fn fetch(&self, path: &str) -> Response<ureq::Body> {
        self.agent.get(format!("{}{path}", self.address)).call().unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.ask(path, &[], None)
    }

    pub(crate) fn post(&self, path: &str, message: &Value) -> Reply {
        self.ask(path, &[], Some(message))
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

    /// Fetches the table with its whole log. The elapsed time is removed, since it differs at every read.
    pub(crate) fn reload(&self, view: &Value) -> Value {
        let mut table = self.get(&path_of(view)).ok();
        table["milliseconds"].take();
        table
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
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
