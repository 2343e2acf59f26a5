//! Starts a server on loopback, puts it under load, and fails if it misses a target. It needs Linux.
//!
//! `cargo bench --bench load -- [SCENARIO]...` runs those named, or else all. `kills` and `sockets` take a count, as in
//! `kills=1000`.

mod capacity;
mod client;
mod crowd;
mod editors;
mod growth;
mod kills;
mod server;

use std::process::ExitCode;

use crowd::Beside;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const SCENARIOS: [&str; 9] = ["crowd", "troubled", "editors", "files", "idle", "long", "stored", "kills", "sockets"];

/// One thread, so that the tool can take no more than one core from the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let wanted = if named.is_empty() { SCENARIOS.map(str::to_owned).to_vec() } else { named };
    let mut status = ExitCode::SUCCESS;
    for scenario in wanted {
        println!("== {scenario}");
        if let Err(error) = run(&scenario).await {
            println!("FAILED: {error}");
            status = ExitCode::FAILURE;
        }
    }
    status
}

async fn run(scenario: &str) -> Outcome {
    require(rlimit::increase_nofile_limit(8192)? >= 8192, "this needs 8,192 open files; raise `ulimit -n`")?;
    let (name, count) = scenario.split_once('=').map_or((scenario, None), |(name, count)| (name, Some(count)));
    let count = count.map(str::parse).transpose()?;
    match name {
        "crowd" => crowd::crowd(Beside::Nothing).await,
        "troubled" => crowd::crowd(Beside::Trouble).await,
        "editors" => crowd::crowd(Beside::Editors).await,
        "files" => crowd::out_of_files().await,
        "idle" => growth::idle().await,
        "long" => growth::long_game().await,
        "stored" => growth::stored_games().await,
        "kills" => kills::run(count.unwrap_or(100)).await,
        "sockets" => capacity::run(count.unwrap_or(20_000)).await,
        _ => Err(format!("there is no such scenario; choose from {}", SCENARIOS.join(", ")).into()),
    }
}

fn require(holds: bool, failure: &str) -> Outcome {
    if holds { Ok(()) } else { Err(failure.into()) }
}

/// The value that this share of the values do not exceed.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share).ceil() as usize).max(1) - 1]
}

fn milliseconds_since(start: std::time::Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
