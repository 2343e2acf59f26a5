//! A child process with line-based input and output. Threads do the reading and writing, so it can never block us.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::read_line;

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_BUFFERED_LINES: usize = 16;
/// How often a wait checks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const QUIT_TIMEOUT: Duration = Duration::from_millis(200);

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<io::Result<String>>,
}

impl Process {
    pub(super) fn start(command: &[String]) -> io::Result<Self> {
        let mut launcher = Command::new(&command[0]);
        launcher.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In its own process group it does not receive Ctrl-C, which would count as a crash, and its children can be
        // killed with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut launcher, 0);
        let ((input, to_write), (read, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(MAX_BUFFERED_LINES));
        let mut process = Self { child: launcher.spawn()?, input, output };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (mut stdin, stdout) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        std::thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        std::thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout, MAX_LINE_BYTES).transpose())
                .try_for_each(|line| read.send(line))
        })?;
        Ok(process)
    }

    /// Sends a line. If the process has exited, the next `wait_for` reports that.
    pub(super) fn send(&self, line: impl Into<String>) {
        let _ = self.input.send(line.into() + "\n");
    }

    /// Waits for a line that starts with `word`. Returns the rest of that line, or else what went wrong.
    pub(super) fn wait_for(
        &self,
        word: &str,
        timeout: Duration,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<String, String> {
        let deadline = Instant::now() + timeout;
        while !is_cancelled()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            match self.output.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(Ok(line)) if line.split_whitespace().next() == Some(word) => {
                    return Ok(line[word.len()..].to_owned());
                }
                Ok(Ok(_)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Err(error)) => return Err(format!("could not be read: {error}")),
                Err(RecvTimeoutError::Disconnected) => return Err(format!("crashed or quit before saying {word}")),
            }
        }
        Err(format!("hung: it did not say {word} within {} ms", timeout.as_millis()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        // Wait for its output to close. It is not reaped until after the kill, so its process id cannot have been
        // reused.
        let _ = self.wait_for("\n", QUIT_TIMEOUT, || false);
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
