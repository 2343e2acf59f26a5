//! The server's log, on standard error: plain lines for a terminal, and JSON lines for anything else.

use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Further lines are dropped, so that a stalled reader of the log cannot stall the games.
const MAX_BUFFERED_LINES: usize = 4096;

/// Dropping the guard writes the last lines.
pub(super) fn start(level: Option<Level>) -> WorkerGuard {
    let is_terminal = stderr().is_terminal();
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(MAX_BUFFERED_LINES).finish(stderr());
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_ansi(false).with_target(false);
    let lines = if is_terminal { lines.boxed() } else { lines.json().flatten_event(true).boxed() };
    // Log only our own crates, since a library's lines can quote whole messages, including tokens.
    let level = level.unwrap_or(if is_terminal { Level::WARN } else { Level::INFO });
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    // A program that embeds this one may have a log of its own already.
    let _ = tracing_subscriber::registry().with(lines.with_filter(ours)).try_init();
    guard
}
