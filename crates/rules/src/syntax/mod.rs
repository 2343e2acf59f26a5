//! From a file's text to its tree. Nothing here knows what a name means.

mod cursor;
mod declarations;
mod expressions;
mod lines;
mod statements;
mod tokens;
pub(crate) mod tree;

use quadrille_core::format::Versioned;

use crate::fault::{Fault, Faults, Span};
#[cfg(test)]
pub(crate) use declarations::DECLARATIONS;
pub(crate) use statements::STEPS;
pub(crate) use tokens::is_in_name;
use tree::File;

pub(crate) const FORMAT: Versioned = Versioned { name: "rules", noun: "rule file", version: 1 };

/// A line with a fault is left out, so that one reading finds several.
pub(crate) fn parse(text: &str, faults: &mut Faults) -> File {
    let mut file = File::default();
    if let Some(start) = after_heading(text, faults) {
        for line in lines::read(text, start, faults) {
            if let Err(fault) = declarations::read(&line, &mut file, faults) {
                faults.add(fault);
            }
        }
    }
    file
}

/// Where the rules start. Whatever is above the heading is a title or a covering note.
fn after_heading(text: &str, faults: &mut Faults) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let span = Span { start, end: start + line.trim_end().len() };
        start += line.len();
        match FORMAT.read_heading(line.split('#').next().unwrap_or_default()) {
            Some(Ok(())) => return Some(start),
            Some(Err(error)) => {
                faults.add(Fault::new(span, error.to_string()));
                return None;
            }
            None => {}
        }
    }
    let first = Span { start: 0, end: text.find('\n').unwrap_or(text.len()) };
    faults.add(Fault::new(first, "this has no heading").help(format!("start a rule file with the line `{FORMAT}`")));
    None
}
