//! Reading and writing pattern files.

pub(super) mod apgcode;
mod detect;
mod macrocell;
mod mcell;
mod metadata;
mod plain;
mod rle;
mod short_runs;
mod source;
#[cfg(test)]
mod tests;
mod write;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;

use quadrille_core::{Error, Result};

use super::{Memory, Pattern, Rule};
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

impl Pattern {
    /// Reads RLE, macrocell, plain text, Life 1.05 or 1.06, MCell or an apgcode, gzipped or not. The format is detected
    /// from the content.
    ///
    /// A `rule` replaces the file's. If it is of another family, or lacks some of the states, only the live cells are
    /// kept.
    pub fn read(source: impl Read, rule: Option<&Rule>, memory: Memory) -> Result<Self> {
        Self::read_noting_rule(source, rule, memory).map(|(pattern, _)| pattern)
    }

    /// Like [`Pattern::read`], but also returns whether the file names a rule.
    #[doc(hidden)]
    pub fn read_noting_rule(source: impl Read, rule: Option<&Rule>, memory: Memory) -> Result<(Self, bool)> {
        let bytes = source::load(source, memory)?;
        let (kind, start) = detect::detect(Span::whole(&bytes))?;
        let mut metadata = Metadata::new(rule, memory.minus(bytes.len()));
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
