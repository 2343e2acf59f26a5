//! The commands, for a program that holds this one, as Python does. So both check their input in the same way, and give
//! the same results.

#![allow(missing_docs, reason = "only the Python package uses it")]

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use quadrille_core::game::Record;
use quadrille_core::registry::{Kind, Registry};
use quadrille_core::{Error, Result};
use serde_json::Value;

pub use super::life::{read_pattern, read_rule, write_pattern};
use super::{Cli, files, position, progress, rule_file, serve};

fn with_name(words: Vec<OsString>) -> impl Iterator<Item = OsString> {
    ["quadrille".into()].into_iter().chain(words)
}

/// Runs the command line as the program does, and returns its exit status.
pub fn main(words: Vec<OsString>, registry: Registry) -> u8 {
    super::status(Cli::parse_from(with_name(words)), registry)
}

/// Runs one command until it ends or `stop` is set. Returns what it would print, as text and as JSON.
pub fn call(words: Vec<OsString>, registry: Registry, stop: Arc<AtomicBool>) -> Result<(String, Value)> {
    let cli = Cli::try_parse_from(with_name(words)).map_err(|error| {
        let message = error.to_string();
        Error::input(message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
    })?;
    progress::HOSTS_STOP.set(Some(stop));
    Ok(super::report(cli.command, registry, false)?.map(|report| (report.text, report.json)).unwrap_or_default())
}

/// Serves the app until `stop` is set. `ready` is given its address and the host's token.
pub fn serve(
    registry: Registry,
    port: Option<u16>,
    data: Option<PathBuf>,
    stop: &AtomicBool,
    ready: impl FnOnce(&str, &str) -> Result<()>,
) -> Result<()> {
    serve::run_hosted(registry, port, data, stop, ready)
}

/// From now on, what bots learn is kept in the usual folder.
pub fn keep_learning() {
    files::cache_folder().into_iter().for_each(quadrille_games::rules::keep_learning_in);
}

/// Whether a GAME is a rule file's path, and not a name.
pub fn is_rule_file(game: &str) -> bool {
    rule_file::is_path(game)
}

/// Whether `sweep` takes a path for a rule file's, and not a study's.
pub fn has_rule_extension(path: &str) -> bool {
    rule_file::has_extension(path)
}

pub fn read_rule_file(path: &Path, registry: &Registry) -> Result<Arc<dyn Kind>> {
    rule_file::read(path, registry)
}

pub fn read_record(path: &Path, registry: &Registry) -> Result<Record> {
    position::read_record_file(path, registry)
}
