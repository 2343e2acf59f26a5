//! The files that `--out` names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use quadrille_core::files::{AtomicFile, failure};
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::picture::{PNG_SIDES, Viewport, write_png};
use quadrille_life::{Count, Format, Memory, Pattern};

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
    pub(super) draft: AtomicFile,
}

/// Opens all the outputs before the run, so that a bad file name does not waste a long run.
pub(super) fn open(paths: &[PathBuf], columns: &str) -> Result<Vec<Output>> {
    let full: Vec<_> = paths.iter().map(|path| std::path::absolute(path).ok()).collect();
    if let Some((_, path)) = paths.iter().enumerate().find(|(at, _)| full[..*at].contains(&full[*at])) {
        refuse!("--out names {} twice", path.display());
    }
    paths.iter().map(|path| Output::open(path, columns)).collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Output {
    fn open(path: &Path, columns: &str) -> Result<Self> {
        let is_gzipped = extension(path) == "gz";
        let name = if is_gzipped { extension(&path.with_extension("")) } else { extension(path) };
        let known = EXTENSIONS.iter().filter(|(_, kind)| !is_gzipped || matches!(kind, Kind::Pattern(_)));
        let Some(&(_, kind)) = known.clone().find(|(known, _)| *known == name) else {
            return Err(unknown("extension", &name, known.map(|(name, _)| *name)).at(path.display()));
        };
        let mut output = Self { kind, path: path.to_owned(), is_gzipped, draft: AtomicFile::new(path)? };
        if kind == Kind::Csv {
            writeln!(output.draft, "{columns}").map_err(|error| output.failure(&error))?;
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
        writeln!(self.draft, "{generation},{population}").map_err(|error| self.failure(&error))
    }

    /// Writes a pattern file or a PNG. `scale` is in pixels per cell.
    pub(super) fn save(&mut self, pattern: &Pattern, scale: Option<u32>, memory: Memory) -> Result<()> {
        let memory = memory.minus(pattern.cells.bytes());
        let saved = match self.kind {
            Kind::Pattern(format) if self.is_gzipped => {
                let mut encoder = GzEncoder::new(&mut self.draft, Compression::default());
                let written = pattern.write_within(format, &mut encoder, memory);
                encoder.finish().map_err(|error| failure("write", &self.path, &error))?;
                written
            }
            Kind::Pattern(format) => pattern.write_within(format, &mut self.draft, memory),
            Kind::Png => pattern.cells.bounds().and_then(|bounds| {
                write_png(
                    &pattern.cells,
                    &pattern.rule,
                    Viewport::new(bounds, &pattern.rule, scale, PNG_SIDES, memory)?,
                    &mut self.draft,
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
        outputs.into_iter().map(|mut output| fill(&mut output).and_then(|()| output.draft.publish())).collect();
    outcomes.into_iter().collect()
}
