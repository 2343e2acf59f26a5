//! The server under test, as a process of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::Outcome;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");

/// A folder on the build's disk, since `/tmp` may be in memory, which would make every commit free.
pub(crate) fn data_folder() -> Outcome<TempDir> {
    Ok(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?)
}

/// Dropping it is a `kill -9`.
pub(crate) struct Server {
    process: Child,
    pub(crate) api: Api,
}

impl Server {
    /// The tool acts as a trusted proxy, so that it can simulate many visitors.
    pub(crate) fn start(data: &Path, flags: &[&str], max_files: Option<u32>) -> Outcome<Self> {
        let limit = max_files.map(|files| format!("ulimit -n {files};")).unwrap_or_default();
        let mut process = Command::new("sh")
            .args(["-c", &format!("{limit} exec \"$@\""), "sh", PROGRAM, "serve", "--json", "--no-open"])
            .args(["--listen", "127.0.0.1:0", "--proxy", "127.0.0.0/8", "--log", "warn", "--data"])
            .arg(data)
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()?;
        let first_line = process.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let ready: Value = serde_json::from_str(&first_line.ok_or("the server did not start")??)?;
        let host = ready["address"].as_str().unwrap_or_default().trim_start_matches("http://").to_owned();
        let agent =
            ureq::Agent::config_builder().proxy(None).max_idle_connections(64).max_idle_connections_per_host(64);
        Ok(Self { process, api: Api { host, agent: agent.build().into() } })
    }

    /// A clean stop, as a service manager would make it.
    pub(crate) fn stop(mut self) -> Outcome {
        Command::new("sh").args(["-c", &format!("kill -TERM {}", self.process.id())]).status()?;
        crate::require(self.process.wait()?.success(), "the server did not stop cleanly")
    }

    /// The processor time that it has used.
    pub(crate) fn busy_seconds(&self) -> Outcome<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        // Fields 14 and 15 are the user's and the system's time, in hundredths of a second.
        Ok(stat.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    }

    /// `VmRSS` is the memory in use, and `VmHWM` the most that ever was.
    pub(crate) fn megabytes(&self, field: &str) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(field)).ok_or("the server has ended")?;
        Ok(line.split_whitespace().nth(1).unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// An HTTP client. Its calls block, so the scenarios use it only while nothing else is being timed.
#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) host: String,
    agent: ureq::Agent,
}

impl Api {
    pub(crate) fn get(&self, path: &str) -> Outcome<Value> {
        Ok(self.agent.get(format!("http://{}/api/{path}", self.host)).call()?.body_mut().read_json()?)
    }

    pub(crate) fn post(&self, visitor: u32, path: &str, token: &str, message: &Value) -> Outcome<Value> {
        let request = self.agent.post(format!("http://{}/api/{path}", self.host));
        let request = request.header("x-forwarded-for", address_of(visitor));
        Ok(request.header("authorization", format!("Bearer {token}")).send_json(message)?.body_mut().read_json()?)
    }
}

/// A made-up address for a visitor. It appears only in the `X-Forwarded-For` header.
pub(crate) fn address_of(visitor: u32) -> String {
    std::net::Ipv4Addr::from_bits(0x0A00_0000 + visitor).to_string()
}
