//! A command's result, for people and for scripts.

use std::io::{ErrorKind, Write};

use quadrille_core::{Error, Result};
use serde_json::Value;

pub(super) struct Report {
    pub(super) text: String,
    /// Null if `text` is printed with `--json` too, as when it is JSON that is too large to hold as a `Value`.
    pub(super) json: Value,
}

impl Report {
    pub(super) fn print(&self, as_json: bool) -> Result<()> {
        self.print_to(std::io::stdout().lock(), as_json)
    }

    pub(super) fn print_to(&self, mut out: impl Write, as_json: bool) -> Result<()> {
        let written = if as_json && !self.json.is_null() {
            writeln!(out, "{}", self.json)
        } else {
            writeln!(out, "{}", self.text.trim_end())
        };
        match written.and_then(|()| out.flush()) {
            // A reader such as `head` may close the pipe early.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::system(format!("cannot print: {error}"))),
            _ => Ok(()),
        }
    }
}

/// Adds to the object `json` the fields of `more` that it lacks.
pub(super) fn merge(json: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (json, more) {
        for (key, value) in more {
            fields.entry(key).or_insert(value);
        }
    }
}

/// Rows with their columns lined up.
pub(super) fn columns<R: AsRef<[String]>>(rows: &[R]) -> String {
    let width = |column: usize| rows.iter().map(|row| row.as_ref()[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, |row| row.as_ref().len())).map(width).collect();
    let line = |row: &R| {
        let padded: String = row.as_ref().iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        format!("{}\n", padded.trim_end())
    };
    rows.iter().map(line).collect()
}
