//! `quadrille hexeract do`

use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;

use encoding_rs::{UTF_16BE, UTF_16LE};
use quadrille_apps::hexeract_log::log::{Event, FORMAT, Log, when};
use quadrille_core::files::{self, failure};
use quadrille_core::text::{decode, decode_exactly, quoted};
use quadrille_core::{Result, refuse};
use quadrille_games::hexeract::calendar::DAY;
use quadrille_games::hexeract::words::{Words, in_quotes};
use serde_json::json;

use crate::cli::output::Report;

/// Check an action and add it to a log, which is made if need be
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille hexeract do game.log alice register
  quadrille hexeract do game.log alice move 011111
  quadrille hexeract do game.log set win=12")]
pub(in crate::cli) struct Args {
    /// The log
    log: PathBuf,
    /// PLAYER ACTION, or any line of a log, with or without its date
    #[arg(required = true, value_name = "LINE")]
    words: Vec<String>,
    /// When it was done: a date, or a date and time [default: now]
    #[arg(long, value_name = "WHEN")]
    at: Option<String>,
    /// Check it, and write nothing
    #[arg(long)]
    check: bool,
    /// Write it down even if it fails, as an attempt
    #[arg(long)]
    even_if_failed: bool,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let path = &args.log;
    // Open for writing, not appending: a failed write is undone by truncating, which Windows refuses in append mode.
    let open = |creates| File::options().read(true).write(!args.check).create(creates).truncate(false).open(path);
    let file = match open(false) {
        // A line that is refused must not leave an empty log behind.
        Err(error) if error.kind() == ErrorKind::NotFound => match checked(args, &[])? {
            event if args.check => return Ok(report(&event)),
            _ => open(true),
        },
        opened => opened,
    };
    // Hold the lock from the read to the write, so that two commands at once cannot spend the same asset.
    let lock = if args.check { File::lock_shared } else { File::lock };
    let file = file.and_then(|file| lock(&file).map(|()| file)).map_err(|error| failure("open", path, &error))?;
    let bytes = super::read(&file, path)?;
    let event = checked(args, &bytes)?;
    let addition = addition(&bytes, &event.line()).map_err(|error| error.at(path.display()))?;
    if !args.check {
        files::append(&file, &addition).map_err(|error| failure("write", path, &error))?;
    }
    Ok(report(&event))
}

fn checked(args: &Args, log: &[u8]) -> Result<Event> {
    super::moment(args.at.as_deref())?;
    let date = args.at.as_deref().filter(|at| !at.eq_ignore_ascii_case("now")).unwrap_or_default();
    let event = Log::resume(&decode(log))
        .map_err(|error| error.at(args.log.display()))?
        .append(&format!("{date} {}", line(&args.words)), when::now())?;
    // A mistyped year would block every line until then.
    if event.when > when::now() + DAY && !args.check {
        refuse!("{} is yet to come; nothing was written", when::written(event.when));
    }
    match &event.failure {
        Some(failure) if !args.even_if_failed => {
            refuse!("{} fails: {}; nothing was written", event.text, failure.reason)
        }
        _ => Ok(event),
    }
}

/// Builds a log line from the arguments. It restores the quotes that the shell removed, and adds any missing colon.
fn line(words: &[String]) -> String {
    let is_dated = |word: &String| when::parse(word).is_ok() && word.starts_with(|first: char| first.is_ascii_digit());
    let (date, words) = words.split_at(words.first().is_some_and(is_dated).into());
    let is_name = |at: usize, word: &str| {
        let is_phrase = word.trim().contains(' ') && !word.contains(['"', '[']) && !(at == 0 && word.contains(':'));
        let is_action = at == 1 && !words[0].eq_ignore_ascii_case("balance");
        (is_phrase && words.len() > 1 && !is_action)
            || (at == 2 && words[1].eq_ignore_ascii_case("climb") && !word.starts_with('"'))
    };
    let quote = |(at, word): (usize, &String)| if is_name(at, word) { in_quotes(word) } else { word.clone() };
    let mut parts: Vec<_> = words.iter().enumerate().map(quote).collect();
    if let [first, second, ..] = &mut parts[..] {
        let is_keeper_line =
            (first.eq_ignore_ascii_case("set") && second.contains('=')) || first.eq_ignore_ascii_case("balance");
        let mut rest = Words(first);
        if !is_keeper_line && rest.name().is_ok() && rest.is_empty() && !second.starts_with(':') {
            first.push(':');
        }
    }
    [date, &parts].concat().join(" ")
}

/// The bytes that add a line to a log, in its own encoding and line ending.
fn addition(log: &[u8], line: &str) -> Result<Vec<u8>> {
    let (text, encoding) = decode_exactly(log);
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let opening = match text.chars().next_back() {
        None => format!("{FORMAT}{ending}"),
        Some('\n' | '\r') => String::new(),
        Some(_) => ending.to_owned(),
    };
    let more = format!("{opening}{line}{ending}");
    // `encoding_rs` decodes UTF-16, but does not encode it.
    let bytes = match encoding {
        _ if encoding == UTF_16LE => more.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => more.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&more).0.into_owned(),
    };
    if !decode_exactly(&[log, &bytes].concat()).0.ends_with(&more) {
        refuse!("it is in {}, in which {} cannot be written; save it as UTF-8", encoding.name(), quoted(line));
    }
    Ok(bytes)
}

fn report(event: &Event) -> Report {
    let reason = event.failure.as_ref().map(|failure| &failure.reason);
    let text = event.line() + &reason.map(|reason| format!("\nIt failed: {reason}.")).unwrap_or_default();
    Report { text, json: json!({ "line": event.line(), "reason": reason }) }
}
