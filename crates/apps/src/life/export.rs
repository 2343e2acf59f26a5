//! A pattern as any file that `life run` writes, made in bounded memory and time.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::picture::{FILM_SIDES, Film, Frame, STILL_SIDES, write_png};
use quadrille_life::{Cells, Count, Format, Pattern, Rect, Settings, Universe};

const FORMATS: [(&str, Format); 3] = [("rle", Format::Rle), ("mc", Format::Macrocell), ("cells", Format::Plain)];
const FILM_FRAMES: usize = 100;
const LONGEST_FILMING: Duration = Duration::from_secs(15);

/// It takes only so many bytes.
pub(super) struct Capped<W> {
    pub(super) out: W,
    pub(super) room: usize,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let too_large = || io::Error::other("it is too large for the studio; try .mc, or quadrille life run");
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The limit is on the text, before it is packed.
pub(super) fn gzipped(pattern: &Pattern, format: Format, most_bytes: usize) -> Result<Vec<u8>> {
    let mut text = Capped { out: GzEncoder::new(Vec::new(), Compression::default()), room: most_bytes };
    pattern.write(format, &mut text)?;
    text.out.finish().map_err(|error| Error::system(error.to_string()))
}

pub(super) struct Job {
    pub(super) pattern: Pattern,
    pub(super) selection: Option<Rect>,
    /// Between a film's frames.
    pub(super) step: Count,
    pub(super) settings: Settings,
    pub(super) most_bytes: usize,
}

impl Job {
    pub(super) fn write(mut self, extension: &str) -> Result<Vec<u8>> {
        let mut file = Capped { out: Vec::new(), room: self.most_bytes };
        if extension == "gif" {
            return self.film(&mut file).map(|()| file.out);
        }
        if let Some(rect) = self.selection {
            // Under a rule whose background flashes, the generation says what the cells mean.
            let Pattern { cells, rule, generation, .. } = self.pattern;
            let generation = u64::from(rule.has_live_background(true) && generation.is_odd()).into();
            self.pattern = Pattern::new(cells.clipped(rect), rule).at_generation(generation);
        }
        let Pattern { cells, rule, .. } = &self.pattern;
        match FORMATS.iter().find(|(name, _)| *name == extension.trim_end_matches(".gz")) {
            Some(&(_, format)) if extension.ends_with(".gz") => return gzipped(&self.pattern, format, self.most_bytes),
            Some(&(_, format)) => self.pattern.write(format, &mut file)?,
            None if extension == "png" => write_png(cells, rule, self.frame(cells.bounds()?, STILL_SIDES)?, &mut file)?,
            None => return Err(unknown("extension", extension, ["rle", "mc", "cells", "png", "gif", "csv"])),
        }
        Ok(file.out)
    }

    fn frame(&self, bounds: Option<Rect>, sides: [u64; 2]) -> Result<Frame> {
        // Under a rule with no surface, a selection is framed alone.
        let rule = if self.selection.is_some() { &Default::default() } else { &self.pattern.rule };
        Frame::new(self.selection.or(bounds), rule, None, sides, self.settings.memory)
    }

    /// It is run twice, first to find how far it spreads.
    fn film(&self, out: impl Write) -> Result<()> {
        let (deadline, mut bounds) = (Instant::now() + LONGEST_FILMING, None);
        if self.selection.is_none() {
            self.each_frame(deadline, |cells| {
                cells.bounds().map(|more| bounds = bounds.into_iter().chain(more).reduce(Rect::joined))
            })?;
        }
        let mut film = Film::new(&self.pattern.rule, self.frame(bounds, FILM_SIDES)?, out)?;
        self.each_frame(deadline, |cells| film.add(cells))?;
        film.finish()
    }

    fn each_frame(&self, deadline: Instant, mut look: impl FnMut(&Cells) -> Result<()>) -> Result<()> {
        let mut universe = Universe::new(self.pattern.clone(), &self.settings)?;
        let in_time =
            |_: &Universe| if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        for _ in 0..FILM_FRAMES {
            look(&universe.cells()?)?;
            if !universe.advance_watched(&self.step, in_time)? || Instant::now() > deadline {
                refuse!(
                    "filming takes over {} seconds; lower the speed, or use quadrille life run",
                    LONGEST_FILMING.as_secs()
                );
            }
        }
        Ok(())
    }
}
