//! What an editor is told about a file that is being written, and about the language.

#![allow(missing_docs, reason = "only Quadrille's own crates use it")]

mod glossary;

use serde::Serialize;

use crate::fault::Lines;
use crate::syntax::tree::{File, Name, Statement, Step};
use crate::{RuleFile, RuleGame};
pub use glossary::{Word, glossary};

/// A file may have far more, but nobody could use a longer list.
const MAX_NAMES: usize = 1_000;

pub struct Draft {
    pub title: String,
    /// Those on lines that have a mistake are left out.
    pub names: Vec<OwnName>,
    /// Under its default options.
    pub game: Result<(RuleFile, RuleGame), Vec<Mistake>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Mistake {
    /// The line from 1, and the columns at which it starts and ends, in UTF-16 units. A missing part has no place.
    pub place: Option<(usize, usize, usize)>,
    pub message: String,
    pub help: Option<String>,
}

/// A name that the file itself gives.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct OwnName {
    pub name: String,
    /// Such as "a kind of piece".
    pub what: &'static str,
    pub line: usize,
}

type Names<'a> = Vec<(&'a Name, &'static str)>;

pub(crate) fn own_names(file: &File, lines: &Lines) -> Vec<OwnName> {
    let mut names = Names::new();
    names.extend(file.options.iter().map(|each| (&each.name, "an option")));
    names.extend(file.players.iter().map(|each| (&each.name, "a player")));
    names.extend(file.pieces.iter().map(|each| (&each.name, "a kind of piece")));
    names.extend(file.marks.iter().map(|each| (&each.name, "a mark")));
    names.extend(file.numbers.iter().map(|each| (&each.name, "a number on each cell")));
    names.extend(file.counters.iter().map(|each| (&each.name, "a counter")));
    names.extend(file.regions.iter().map(|each| (&each.name, "a region")));
    for each in &file.definitions {
        names.push((&each.name, if each.value.is_some() { "a definition" } else { "an action" }));
        names.extend(each.parameters.iter().map(|parameter| (&parameter.name, "a value that is given in brackets")));
        add_locals(&each.steps, &mut names);
    }
    for each in &file.moves {
        names.push((&each.name, "a kind of move"));
        add_locals(&each.steps, &mut names);
    }
    file.events.iter().for_each(|each| add_locals(&each.steps, &mut names));
    let own = |(name, what): (&Name, _)| OwnName { name: name.written.clone(), what, line: lines.number(name.span) };
    names.into_iter().take(MAX_NAMES).map(own).collect()
}

fn add_locals<'a>(steps: &'a [Statement], names: &mut Names<'a>) {
    for Statement { step, .. } in steps {
        match step {
            Step::Choose(binding, _) => names.push((&binding.name, "what the player chooses")),
            Step::Let(name, _) => names.push((name, "a value that is named with let")),
            Step::ForEach(binding, steps) => {
                names.push((&binding.name, "each member of a loop in turn"));
                add_locals(steps, names);
            }
            Step::ForEachPlayer(steps) | Step::Repeat { steps, .. } => add_locals(steps, names),
            Step::If { branches, otherwise } => {
                branches.iter().map(|(_, steps)| steps).chain([otherwise]).for_each(|steps| add_locals(steps, names));
            }
            _ => {}
        }
    }
}
