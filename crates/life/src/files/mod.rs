//! Reading and writing pattern files.

pub(super) mod apgcode;
mod detect;
mod macrocell;
mod mcell;
mod metadata;
mod plain;
mod rle;
mod rule_file;
mod short_runs;
mod source;
#[cfg(test)]
mod tests;
mod write;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;
use std::sync::Arc;

use quadrille_core::{Error, Result, refuse};

use super::rule::{Family, RuleTable};
use super::{Memory, Pattern, Rule, RuleFinder};
use detect::Kind;
pub use detect::is_apgcode;
use metadata::Metadata;
use source::Span;

/// A way to save a pattern. Golly opens each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Extended RLE, the usual one.
    Rle,
    /// For patterns that are vast and orderly.
    Macrocell,
    /// A character for each cell, in two states only. The rule and the position are comments, which Golly ignores.
    Plain,
}

/// What a file turns out to hold.
#[doc(hidden)]
pub enum Contents {
    Pattern { pattern: Pattern, names_rule: bool },
    Rule(Rule),
}

impl Contents {
    pub fn read(source: impl Read, rule: Option<&Rule>, finder: &RuleFinder, memory: Memory) -> Result<Self> {
        let bytes = source::load(source, memory)?;
        let memory = memory.minus(bytes.len());
        let parse = |bytes, finder: &RuleFinder| Pattern::parse(bytes, rule, finder, memory);
        let found = |(pattern, names_rule)| Self::Pattern { pattern, names_rule };
        let Some(start) = rule_file::start(Span::whole(&bytes)) else { return parse(&bytes, finder).map(found) };
        let attached = rule_file::read(start, memory).map(attached);
        if detect::detect(Span::whole(start.before().bytes())).is_err() {
            return attached.map(Self::Rule);
        }
        // If the pattern has no use for the rule, that is only more of its comments.
        let has_table = |(pattern, _): &(Pattern, bool)| matches!(pattern.rule.family, Family::Table(_));
        let whole = || parse(&bytes, finder).ok().filter(|read| !has_table(read));
        match attached.and_then(|attached| parse(start.before().bytes(), &finder.clone().with_rule(&attached))) {
            Ok(read) if has_table(&read) || rule.is_some() => Ok(read),
            Ok(read) => Ok(whole().unwrap_or(read)),
            Err(error) => whole().ok_or(error),
        }
        .map(found)
    }

    /// Reads a file that must have a rule in it.
    pub fn read_rule(source: impl Read, memory: Memory) -> Result<Rule> {
        read_rule_file(source, memory).map(attached)
    }
}

impl Rule {
    /// The text of its `.rule` file, unless it has none or that is saved with its patterns anyway.
    #[doc(hidden)]
    pub fn separate_file(&self) -> &str {
        match &self.family {
            Family::Table(table) if !table.is_attached => &table.text,
            _ => "",
        }
    }
}

/// A rule that is saved with its pattern, since its name would not lead back to it.
fn attached(table: RuleTable) -> Rule {
    Rule::of(Family::Table(Arc::new(RuleTable { is_attached: true, ..table })))
}

/// Reads a `.rule` file.
pub(crate) fn read_rule_file(source: impl Read, memory: Memory) -> Result<RuleTable> {
    let bytes = source::load(source, memory)?;
    let Some(start) = rule_file::start(Span::whole(&bytes)) else { refuse!("it has no @RULE line") };
    rule_file::read(start, memory.minus(bytes.len()))
}

impl Pattern {
    /// Reads RLE, macrocell, plain text, Life 1.05 or 1.06, MCell or an apgcode, gzipped or not. The format is detected
    /// from the content.
    ///
    /// A `rule` replaces the file's. If it gives the states other meanings, or lacks some, only the live cells are kept.
    pub fn read(source: impl Read, rule: Option<&Rule>, memory: Memory) -> Result<Self> {
        Self::read_with(source, rule, &RuleFinder::default(), memory)
    }

    /// Like [`Pattern::read`]. If the file names a rule table and does not hold it, `finder` looks for that.
    pub fn read_with(source: impl Read, rule: Option<&Rule>, finder: &RuleFinder, memory: Memory) -> Result<Self> {
        match Contents::read(source, rule, finder, memory)? {
            Contents::Pattern { pattern, .. } => Ok(pattern),
            Contents::Rule(rule) => refuse!("it is the rule {rule}, and not a pattern"),
        }
    }

    /// Returns whether the file names a rule, too.
    fn parse(bytes: &[u8], rule: Option<&Rule>, finder: &RuleFinder, memory: Memory) -> Result<(Self, bool)> {
        let (kind, start) = detect::detect(Span::whole(bytes))?;
        let mut metadata = Metadata::new(rule, finder, memory);
        metadata.read_all(start.before())?;
        let cells = match kind {
            Kind::Rle => rle::read(start, &mut metadata),
            Kind::Macrocell => macrocell::read(start, &mut metadata),
            Kind::Plain => plain::read_plain(start.onwards(), &mut metadata),
            Kind::Life105 => plain::read_life_105(start, &mut metadata),
            Kind::Life106 => plain::read_life_106(start.onwards(), &mut metadata),
            Kind::MCell => mcell::read(start.onwards(), &mut metadata),
            Kind::Apgcode => apgcode::read(start, &mut metadata),
        };
        let names_rule = metadata.names_rule();
        Ok((metadata.finish(cells?)?, names_rule))
    }

    /// Saves it with its position, rule, generation and comments. If the format cannot hold it, nothing is written.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        self.write_within(format, out, Memory::default())
    }

    /// Like [`Pattern::write`], but uses at most `memory` in addition to the cells.
    #[doc(hidden)]
    pub fn write_within(&self, format: Format, out: impl Write, memory: Memory) -> Result<()> {
        self.check()?;
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let written = match format {
            Format::Rle => write::write_rle(self, &mut out, memory)?,
            Format::Plain => write::write_plain(self, &mut out, memory)?,
            Format::Macrocell => macrocell::write(self, &mut out, memory),
        };
        let written = written.and_then(|()| match &self.rule.family {
            Family::Table(table) if table.is_attached => writeln!(out, "{}", table.text),
            _ => Ok(()),
        });
        written.and_then(|()| out.flush()).map_err(|error| Error::system(format!("cannot write the pattern: {error}")))
    }
}

/// As [`Pattern::read`], with the file's own rule and the default cap on memory.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), None, Memory::default())
    }
}
