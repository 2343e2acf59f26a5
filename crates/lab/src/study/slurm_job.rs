//! One job on Slurm, through `sbatch`, `squeue` and `scancel`.

use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};

use quadrille_core::text::decode;
use quadrille_core::{Error, Result};

/// Jobs are selected by this name as well as by number, so that we never touch another job that reuses the number.
const NAME: &str = "quadrille";
/// The states that a job never leaves, from `squeue`'s manual.
const ENDED: [&str; 9] =
    ["BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"];

/// Written `ID` or `ID;CLUSTER`, as `sbatch --parsable` prints it.
pub(super) struct Job {
    pub(super) number: u64,
    cluster: Option<String>,
}

impl Job {
    /// Parses the output of `sbatch`. A site's wrapper scripts may print other lines before the job's.
    pub(super) fn read(text: &str) -> Option<Self> {
        text.lines().rev().find_map(|line| {
            let (number, cluster) = line.trim().split_once(';').unwrap_or((line.trim(), ""));
            Some(Self { number: number.parse().ok()?, cluster: (!cluster.is_empty()).then(|| cluster.to_owned()) })
        })
    }

    pub(super) fn submit(arguments: &[String], script: &Path) -> Result<Self> {
        let mut sbatch = Command::new("sbatch");
        // Our job name comes last, so it overrides any that the user gave.
        sbatch
            .env_remove("SBATCH_WAIT")
            .args(arguments)
            .args([&format!("--job-name={NAME}"), "--parsable"])
            .arg(script);
        let answer = run(&mut sbatch).map_err(|why| Error::input(format!("sbatch refused the job: {why}")))?;
        Self::read(&answer).ok_or_else(|| Error::system(format!("sbatch gave no job number, but said: {answer}")))
    }

    /// Whether any of its tasks is waiting or running, or else why Slurm cannot say.
    pub(super) fn is_live(&self) -> std::result::Result<bool, String> {
        let mut squeue = self.command("squeue");
        squeue.args([
            "--noheader",
            "--all",
            "--states=all",
            "--format=%i %T",
            "--me",
            &format!("--jobs={}", self.number),
        ]);
        let is_live = |line: &str| {
            let state = line.split_whitespace().nth(1).unwrap_or_default();
            line.trim_start().starts_with(|first: char| first.is_ascii_digit()) && !ENDED.contains(&state)
        };
        match run(&mut squeue) {
            Err(why) if why.contains("Invalid job id") => Ok(false),
            answer => Ok(answer?.lines().any(is_live)),
        }
    }

    pub(super) fn cancel(&self) -> Result<()> {
        let cancelled = run(self.command("scancel").arg(self.number.to_string()));
        cancelled.map(drop).map_err(|why| Error::system(format!("cannot cancel job {}: {why}", self.number)))
    }

    /// Builds a Slurm command without the user's environment filters, any of which could hide the job.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if ["SQUEUE_", "SCANCEL_", "SLURM_CLUSTERS"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
                command.env_remove(name);
            }
        }
        command.args(self.cluster.iter().map(|cluster| format!("--clusters={cluster}"))).arg(format!("--name={NAME}"));
        command
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.cluster.iter().try_for_each(|cluster| write!(f, ";{cluster}"))
    }
}

/// Runs a command. Returns its standard output, or its standard error if it failed.
fn run(command: &mut Command) -> std::result::Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    let text = |bytes| decode(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
