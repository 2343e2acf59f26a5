//! The files that `--out` names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use quadrille_core::files::{AtomicFile, failure};
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::picture::{PNG_SIDES, write_png};
use quadrille_life::{Count, Format, Memory, Pattern};

use super::look::Look;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Pattern(Format),
    Png,
    Gif,
    Csv,
}

const EXTENSIONS: [(&str, Kind); 7] = [
    ("rle", Kind::Pattern(Format::Rle)),
    ("mc", Kind::Pattern(Format::Macrocell)),
    ("cells", Kind::Pattern(Format::Plain)),
    ("txt", Kind::Pattern(Format::Plain)),
    ("png", Kind::Png),
    ("gif", Kind::Gif),
    ("csv", Kind::Csv),
];

pub(super) struct Output {
    pub(super) kind: Kind,
    path: PathBuf,
    is_gzipped: bool,
    pub(super) sink: Sink,
}

pub(super) enum Sink {
    File(AtomicFile),
    Standard(io::BufWriter<io::Stdout>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Standard(out) => unless_closed(out.write(bytes), bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::File(file) => file.flush(),
            Self::Standard(out) => unless_closed(out.flush(), ()),
        }
    }
}

/// A reader such as `head` may close the pipe early.
fn unless_closed<T>(written: io::Result<T>, otherwise: T) -> io::Result<T> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(otherwise) } else { Err(error) })
}

pub(super) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens all the outputs before the run, so that a bad file name does not waste a long run. `format` is the extension
/// that `-` stands for, if it may be used.
pub(super) fn open(paths: &[PathBuf], format: Option<&str>, columns: &str) -> Result<Vec<Output>> {
    let full: Vec<_> = paths.iter().map(|path| std::path::absolute(path).ok()).collect();
    if let Some((_, path)) = paths.iter().enumerate().find(|(at, _)| full[..*at].contains(&full[*at])) {
        refuse!("--out names {} twice", path.display());
    }
    paths.iter().map(|path| Output::open(path, format, columns)).collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Output {
    fn open(path: &Path, format: Option<&str>, columns: &str) -> Result<Self> {
        let format = format.filter(|_| is_standard(path));
        let named = format.map_or(path.to_owned(), |format| format!("-.{}", format.trim_start_matches('.')).into());
        let path = if format.is_some() { Path::new("standard output") } else { path };
        let is_gzipped = extension(&named) == "gz";
        let name = if is_gzipped { extension(&named.with_extension("")) } else { extension(&named) };
        let known = EXTENSIONS.iter().filter(|(_, kind)| !is_gzipped || matches!(kind, Kind::Pattern(_)));
        let Some(&(_, kind)) = known.clone().find(|(known, _)| *known == name) else {
            return Err(unknown("extension", &name, known.map(|(name, _)| *name)).at(path.display()));
        };
        let sink = if format.is_some() {
            Sink::Standard(io::BufWriter::new(io::stdout()))
        } else {
            Sink::File(AtomicFile::new(path)?)
        };
        let mut output = Self { kind, path: path.to_owned(), is_gzipped, sink };
        if kind == Kind::Csv {
            writeln!(output.sink, "{columns}").map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    fn failure(&self, error: &io::Error) -> Error {
        failure("write", &self.path, error)
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.at(self.path.display())
    }

    pub(super) fn add_row(&mut self, generation: &Count, population: &dyn std::fmt::Display) -> Result<()> {
        writeln!(self.sink, "{generation},{population}").map_err(|error| self.failure(&error))
    }

    fn finish(mut self) -> Result<()> {
        match self.sink {
            Sink::File(file) => file.publish(),
            Sink::Standard(_) => self.sink.flush().map_err(|error| self.failure(&error)),
        }
    }

    /// Writes a pattern file or a PNG.
    pub(super) fn save(&mut self, pattern: &Pattern, look: &Look, memory: Memory) -> Result<()> {
        let memory = memory.minus(pattern.cells.bytes());
        let saved = match self.kind {
            Kind::Pattern(format) if self.is_gzipped => {
                let mut encoder = GzEncoder::new(&mut self.sink, Compression::default());
                let written = pattern.write_within(format, &mut encoder, memory);
                encoder.finish().map_err(|error| failure("write", &self.path, &error))?;
                written
            }
            Kind::Pattern(format) => pattern.write_within(format, &mut self.sink, memory),
            Kind::Png => pattern.cells.bounds().and_then(|bounds| {
                write_png(
                    &pattern.cells,
                    &look.palette(&pattern.rule)?,
                    look.viewport(bounds, &pattern.rule, PNG_SIDES, memory)?,
                    &mut self.sink,
                )
            }),
            Kind::Gif | Kind::Csv => Ok(()),
        };
        saved.map_err(|error| self.locate(error))
    }
}

/// Finishes each file with `fill`, and renames it to its final name. If one fails, the others are still saved.
pub(super) fn publish(outputs: Vec<Output>, mut fill: impl FnMut(&mut Output) -> Result<()>) -> Result<()> {
    let outcomes: Vec<_> =
        outputs.into_iter().map(|mut output| fill(&mut output).and_then(|()| output.finish())).collect();
    outcomes.into_iter().collect()
}
