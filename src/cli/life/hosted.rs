//! Life's files, for a program that holds this one.

#![allow(missing_docs, reason = "only the Python package uses it")]

use std::io::Read;
use std::path::{Path, PathBuf};

use quadrille_core::{Result, refuse};
use quadrille_life::{Memory, Pattern, Rule};

use super::look::Look;
use super::outputs::{self, Kind};
use super::rules::{self, Folders};

/// Reads a rule as `--rule` does, with `folders` for `--rules`.
pub fn read_rule(text: &str, folders: Vec<PathBuf>) -> Result<Rule> {
    rules::read(text, &Folders { folders }.finder(None, Memory::default())?, Memory::default())
}

/// `path` says where to look for its rule's table.
pub fn read_pattern(
    source: impl Read,
    path: Option<&Path>,
    rule: Option<&str>,
    folders: Vec<PathBuf>,
) -> Result<Pattern> {
    let memory = Memory::default();
    let finder = Folders { folders }.finder(path, memory)?;
    let rule = rule.map(|text| rules::read(text, &finder.clone().with_folder("."), memory)).transpose()?;
    Pattern::read_with(source, rule.as_ref(), &finder, memory)
}

/// Saves it as `--out` does.
pub fn write_pattern(pattern: &Pattern, path: PathBuf) -> Result<()> {
    outputs::publish(outputs::open(&[path], None, "")?, |output| match output.kind {
        Kind::Gif | Kind::Csv => {
            refuse!("a GIF or a CSV holds a run, and not a pattern; `quadrille life run` makes them")
        }
        Kind::Pattern(_) | Kind::Png => output.save(pattern, &Look::default(), Memory::default()),
    })
}
