//! Exports a pattern in any format that `life run` writes, within limits of memory and time.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::picture::{FRAMES_A_SECOND, GIF_SIDES, GifWriter, PNG_SIDES, Viewport, palette, write_png};
use quadrille_life::{Cells, Count, Format, Pattern, Rect, Settings, Universe};

use super::edges;

const FORMATS: [(&str, Format); 3] = [("rle", Format::Rle), ("mc", Format::Macrocell), ("cells", Format::Plain)];
const GIF_FRAMES: usize = 100;
const MAX_GIF_TIME: Duration = Duration::from_secs(15);

/// A writer that fails once more than `room` bytes are written to it.
pub(super) struct LimitedWriter<W> {
    pub(super) out: W,
    pub(super) room: usize,
}

impl<W: Write> Write for LimitedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let too_large = || io::Error::other("it is too large for the studio; try .mc, or quadrille life run");
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// `max_bytes` limits the text before compression.
pub(super) fn gzipped(pattern: &Pattern, format: Format, max_bytes: usize) -> Result<Vec<u8>> {
    let mut text = LimitedWriter { out: GzEncoder::new(Vec::new(), Compression::default()), room: max_bytes };
    pattern.write(format, &mut text)?;
    text.out.finish().map_err(|error| Error::system(error.to_string()))
}

pub(super) struct Job {
    pub(super) pattern: Pattern,
    pub(super) selection: Option<Rect>,
    /// The generations between a GIF's frames.
    pub(super) step: Count,
    pub(super) settings: Settings,
    pub(super) max_bytes: usize,
}

impl Job {
    pub(super) fn write(mut self, extension: &str) -> Result<Vec<u8>> {
        let mut file = LimitedWriter { out: Vec::new(), room: self.max_bytes };
        if let Some(rect) = self.selection
            && let Some((cells, rect)) =
                edges::roll(&self.pattern.cells, rect, &self.pattern.rule, self.settings.memory)?
        {
            (self.pattern.cells, self.selection) = (cells, Some(rect));
        }
        if extension == "gif" {
            return self.gif(&mut file).map(|()| file.out);
        }
        if let Some(rect) = self.selection {
            // If the background flashes, the meaning of the cells depends on the generation's parity, so keep that.
            let Pattern { cells, rule, generation, .. } = self.pattern;
            let generation = u64::from(rule.has_live_background(true) && generation.is_odd()).into();
            self.pattern = Pattern::new(cells.clipped(rect), rule).at_generation(generation);
            if self.pattern.cells.is_empty() {
                refuse!("there are no cells in the selection");
            }
        }
        let Pattern { cells, rule, .. } = &self.pattern;
        match FORMATS.iter().find(|(name, _)| *name == extension.trim_end_matches(".gz")) {
            Some(&(_, format)) if extension.ends_with(".gz") => return gzipped(&self.pattern, format, self.max_bytes),
            Some(&(_, format)) => self.pattern.write(format, &mut file)?,
            None if extension == "png" => {
                write_png(cells, &palette(rule), self.viewport(cells.bounds()?, PNG_SIDES)?, &mut file)?
            }
            None => return Err(unknown("extension", extension, ["rle", "mc", "cells", "png", "gif", "csv"])),
        }
        Ok(file.out)
    }

    fn viewport(&self, bounds: Option<Rect>, sides: [u64; 2]) -> Result<Viewport> {
        // The default rule has no surface, so the picture shows only the selection.
        let rule = if self.selection.is_some() { &Default::default() } else { &self.pattern.rule };
        Viewport::around(self.selection.or(bounds), rule, None, sides, self.settings.memory)
    }

    /// Writes a GIF. Without a selection the pattern is run twice, first to find how far it spreads.
    fn gif(&self, out: impl Write) -> Result<()> {
        let (deadline, mut bounds) = (Instant::now() + MAX_GIF_TIME, None);
        if self.selection.is_none() {
            self.each_frame(deadline, |cells| {
                cells.bounds().map(|more| bounds = bounds.into_iter().chain(more).reduce(Rect::joined))
            })?;
        }
        let mut gif =
            GifWriter::new(&palette(&self.pattern.rule), self.viewport(bounds, GIF_SIDES)?, FRAMES_A_SECOND, out)?;
        self.each_frame(deadline, |cells| gif.add(cells))?;
        gif.finish()
    }

    fn each_frame(&self, deadline: Instant, mut visit: impl FnMut(&Cells) -> Result<()>) -> Result<()> {
        let mut universe = Universe::new(self.pattern.clone(), &self.settings)?;
        let in_time =
            |_: &Universe| if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        for _ in 0..GIF_FRAMES {
            visit(&universe.cells()?)?;
            if !universe.advance_watched(&self.step, in_time)? || Instant::now() > deadline {
                refuse!(
                    "filming takes over {} seconds; lower the speed, or use quadrille life run",
                    MAX_GIF_TIME.as_secs()
                );
            }
        }
        Ok(())
    }
}
