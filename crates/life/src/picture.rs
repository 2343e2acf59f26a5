//! Patterns as PNG pictures and GIF films.

use std::io::Write;

use quadrille_core::{Error, Result, refuse};

use super::cells::View;
use super::rule::Family;
use super::{Cells, Memory, Rect, Rule};

const MAX_SIDE: u64 = 16_384;
const LARGEST_CELL: u64 = 16;
/// Left to itself, a picture is enlarged up to the first of these sides, and reduced to within the second.
pub const STILL_SIDES: [u64; 2] = [1024, 4096];
pub const FILM_SIDES: [u64; 2] = [512, 1024];
const HUNDREDTHS_A_FRAME: u16 = 8;

type Colour = [u8; 3];
const PAPER: Colour = [250, 248, 243];
const INK: Colour = [32, 38, 52];
const BLUE: Colour = [38, 112, 201];
const ORANGE: Colour = [226, 122, 24];

/// What part of the plane a picture shows, and how large.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    view: View,
    /// The pixels along one side of each of the view's.
    scale: usize,
}

impl Frame {
    /// Shows the rule's surface if that fits in `sides`, and otherwise `bounds`. `scale` is pixels a cell.
    pub fn new(bounds: Option<Rect>, rule: &Rule, scale: Option<u32>, sides: [u64; 2], memory: Memory) -> Result<Self> {
        let longest = |rect: Rect| rect.width.max(rect.height);
        let surface = rule.surface.rect();
        let around = bounds
            .map_or(Rect::centred(1, 1), |bounds| if longest(bounds) < sides[0] { bounds.grown(1) } else { bounds });
        let rect = surface.filter(|&rect| longest(rect) <= sides[1]).unwrap_or(around);
        if let Some(scale) = scale {
            if longest(rect).saturating_mul(scale.into()) > MAX_SIDE {
                refuse!(
                    "{}x{} cells of {scale} pixels is over the limit of {MAX_SIDE} pixels a side",
                    rect.width,
                    rect.height
                );
            }
            return Self { view: View::around(rect, 0), scale: scale as usize }.within(memory);
        }
        let zoom = longest(rect).div_ceil(sides[1]).next_power_of_two().ilog2();
        let scale = (sides[0] / longest(rect)).clamp(1, LARGEST_CELL) as usize;
        Self { view: View::around(rect, zoom), scale }.within(memory)
    }

    /// There is a byte for each pixel, and at worst another once it is compressed.
    fn within(self, memory: Memory) -> Result<Self> {
        memory.allow(2 * self.size().0 * self.size().1, "the picture").map(|()| self)
    }

    fn size(self) -> (usize, usize) {
        (self.view.size().0 * self.scale, self.view.size().1 * self.scale)
    }

    /// Large cells have a line between them.
    fn pixels(self, cells: &Cells) -> Vec<u8> {
        let (states, scale) = (cells.pixels(self.view), self.scale);
        if scale == 1 {
            return states;
        }
        let drawn = if scale >= 6 { scale - 1 } else { scale };
        let spread = |state: &u8| [*state].repeat(drawn).into_iter().chain([0]).take(scale);
        let enlarge = |row: &[u8]| {
            let mut lines = row.iter().flat_map(spread).collect::<Vec<_>>().repeat(drawn);
            lines.resize(row.len() * scale * scale, 0);
            lines
        };
        states.chunks(self.view.size().0).flat_map(enlarge).collect()
    }
}

/// A colour for each state.
fn palette(rule: &Rule) -> Vec<u8> {
    let along = |stops: &[Colour], step: u8, steps: u8| -> Colour {
        let place = f64::from(step) / f64::from(steps.max(1)) * (stops.len() - 1) as f64;
        let (from, to) = (stops[place as usize], stops[place.ceil() as usize]);
        [0, 1, 2].map(|at| (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * place.fract()) as u8)
    };
    let colour = |state: u8| match rule.family {
        _ if state == 0 => PAPER,
        Family::Generations { oldest } if state > 1 => along(&[BLUE, [205, 224, 242]], state - 2, oldest - 1),
        Family::Ageing { oldest, .. } => {
            along(&[[240, 176, 32], [214, 72, 64], [128, 48, 140], INK], state - 1, oldest - 1)
        }
        Family::History => {
            [INK, [205, 224, 242], BLUE, [246, 196, 170], ORANGE, [140, 140, 140]][usize::from(state - 1)]
        }
        Family::Layers(_) => [BLUE, ORANGE, INK][usize::from(state - 1)],
        Family::Plain | Family::Generations { .. } => INK,
    };
    (0..=rule.last_state()).flat_map(colour).collect()
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::system(format!("cannot write the picture: {error}"))
}

pub fn write_png(cells: &Cells, rule: &Rule, frame: Frame, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, frame.size().0 as u32, frame.size().1 as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(rule));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_image_data(&frame.pixels(cells)).and_then(|()| writer.finish()).map_err(failure)
}

/// An animated GIF that plays for ever.
pub struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    frame: Frame,
}

impl<W: Write> Film<W> {
    pub fn new(rule: &Rule, frame: Frame, out: W) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, frame.size().0 as u16, frame.size().1 as u16, &palette(rule)).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        Ok(Self { encoder, frame })
    }

    pub fn add(&mut self, cells: &Cells) -> Result<()> {
        let (width, height) = self.frame.size();
        let picture = gif::Frame::from_indexed_pixels(width as u16, height as u16, self.frame.pixels(cells), None);
        self.encoder.write_frame(&gif::Frame { delay: HUNDREDTHS_A_FRAME, ..picture }).map_err(failure)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }
}
