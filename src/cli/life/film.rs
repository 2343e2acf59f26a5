//! A run as a GIF.

use num_bigint::{BigInt, BigUint};
use quadrille_core::{Result, refuse};
use quadrille_life::picture::{GIF_SIDES, GifWriter};
use quadrille_life::{Cells, Count, Fate, Memory, Pattern, Rect, Settings, Universe, identify};

use super::look::Look;
use super::outputs::Output;
use super::steps::{self, MAX_FRAMES};
use super::watch::Watch;

/// A pattern that is to be followed or looped is first watched for up to this long.
const IDENTIFYING_GENERATIONS: u64 = 100_000;
/// A loop of a gun or a puffer shows this many cells around it, and starts once its output has had time to cross them.
const MARGIN: i64 = 16;
const WARM_UP: u64 = 512;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Move a GIF's frame along with a spaceship or a puffer
    #[arg(long)]
    follow: bool,
    /// Make a GIF of one period, which joins up: of an oscillator, a spaceship, a gun or a puffer
    #[arg(long = "loop")]
    pub(super) loops: bool,
    /// A GIF's frames a second
    #[arg(long, value_name = "N", default_value = "12.5", value_parser = rate)]
    fps: f64,
}

/// Browsers slow down a GIF that is any quicker.
fn rate(text: &str) -> Result<f64> {
    match text.parse() {
        Ok(rate @ 0.1..=50.0) => Ok(rate),
        _ => refuse!("write a number from 0.1 to 50"),
    }
}

pub(super) struct Film {
    first: Pattern,
    /// The generations from the first frame to the last, and between frames.
    length: BigUint,
    step: BigUint,
    /// The frame moves this far in so many generations.
    motion: ((i64, i64), u64),
    frame: Option<Rect>,
}

impl Options {
    pub(super) fn are_given(&self) -> bool {
        self.follow || self.loops
    }

    /// Plans a film of `length` generations from `first`, or of one period from there on.
    pub(super) fn plan(
        &self,
        first: Pattern,
        length: &Count,
        step: Option<&Count>,
        settings: &Settings,
        watch: &mut Watch,
    ) -> Result<Film> {
        if !self.are_given() {
            let step = steps::between(&length.0, step, MAX_FRAMES, "frames")?;
            return Ok(Film { first, length: length.0.clone(), step, motion: ((0, 0), 1), frame: None });
        }
        let fate = identify(&first, IDENTIFYING_GENERATIONS, settings, |generation| watch.at(|| generation.into()))?;
        let (start, period, shift, frame) = match fate {
            Fate::Repeats { from, period, shift, .. } => (from, period, shift, None),
            Fate::Emits { period, shift, seen: (generation, rect), .. } => {
                let periods = WARM_UP.div_ceil(period);
                let frame = rect.grown(MARGIN).moved(shift.0 * periods as i64, shift.1 * periods as i64);
                (generation + periods * period, period, shift, Some(frame))
            }
            _ => refuse!(
                "--{} needs a pattern that repeats, or a gun or a puffer. {fate}",
                if self.loops { "loop" } else { "follow" }
            ),
        };
        if !self.loops {
            let step = steps::between(&length.0, step, MAX_FRAMES, "frames")?;
            return Ok(Film { first, length: length.0.clone(), step, motion: (shift, period), frame: None });
        }
        let even =
            (1..=period).find(|step| period % step == 0 && period / step <= MAX_FRAMES[0].into()).map(Count::from);
        let step = steps::between(&period.into(), step.or(even.as_ref()), MAX_FRAMES, "frames")?;
        if BigUint::from(period) % &step != BigUint::ZERO {
            refuse!("--step {step} does not divide the period of {period}, so the loop would jump");
        }
        let mut universe = Universe::new(first, settings)?;
        universe.advance(&start.into())?;
        Ok(Film { first: universe.into_pattern()?, length: period - &step, step, motion: (shift, period), frame })
    }
}

impl Film {
    /// A line to add to the command's report.
    pub(super) fn loop_in_words(&self) -> String {
        format!("\nThe loop is one period of {}, from generation {}", self.motion.1, self.first.generation)
    }
    /// Runs it twice if the frame must take in the whole run.
    pub(super) fn write(
        &self,
        options: &Options,
        look: &Look,
        settings: &Settings,
        watch: &mut Watch,
        output: &mut Output,
    ) -> Result<()> {
        let (rule, mut bounds) = (&self.first.rule, self.frame);
        if look.crop.or(self.frame).is_none() {
            self.each_frame(settings, watch, |cells| {
                cells.bounds().map(|more| bounds = bounds.into_iter().chain(more).reduce(Rect::joined))
            })?;
        }
        let viewport = look.viewport(bounds, rule, GIF_SIDES, settings.memory)?;
        let mut gif = GifWriter::new(&look.palette(rule)?, viewport, options.fps, &mut output.sink)?;
        self.each_frame(settings, watch, |cells| gif.add(cells))?;
        gif.finish()
    }

    fn each_frame(
        &self,
        settings: &Settings,
        watch: &mut Watch,
        mut visit: impl FnMut(&Cells) -> Result<()>,
    ) -> Result<()> {
        let mut universe = Universe::new(self.first.clone(), settings)?;
        let show = |universe: &Universe, done: &Count| visit(&self.brought_back(universe, done, settings.memory)?);
        if steps::run(&mut universe, &self.length, &self.step, watch, show)?.0 != self.length {
            refuse!("it was stopped before its last frame");
        }
        Ok(())
    }

    /// The cells, moved back by as far as the frame has travelled.
    fn brought_back(&self, universe: &Universe, done: &Count, memory: Memory) -> Result<Cells> {
        let ((dx, dy), period) = self.motion;
        if (dx, dy) == (0, 0) {
            return universe.cells();
        }
        let [Ok(dx), Ok(dy)] = [dx, dy].map(|shift| i64::try_from(BigInt::from(done.0.clone()) * -shift / period))
        else {
            refuse!("it travels too far to be followed")
        };
        let mut pattern = Pattern::new(universe.cells()?.moved(dx, dy, memory)?, universe.rule().clone());
        pattern.wrap(memory).map(|()| pattern.cells)
    }
}
