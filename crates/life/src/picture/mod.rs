//! Patterns as PNG pictures and animated GIFs.

mod colours;
mod drawing;

use std::io::Write;

use quadrille_core::{Error, Result, refuse};

use super::cells::View;
use super::{Cells, Memory, Rect, Rule};
pub(crate) use colours::{BLUE, ORANGE, RED, gradient, hue};
pub use colours::{Colour, StateLook, looks, palette};
pub use drawing::Drawing;

const MAX_SIDE: u64 = 16_384;
const MAX_CELL_PIXELS: u64 = 16;
/// Unless a scale is given, a small picture is enlarged up to the first side, and a large one reduced to the second.
pub const PNG_SIDES: [u64; 2] = [1024, 4096];
pub const GIF_SIDES: [u64; 2] = [512, 1024];
pub const FRAMES_A_SECOND: f64 = 12.5;

/// The part of the plane that a picture shows, and its scale.
#[derive(Debug, Clone, Copy)]
pub struct Viewport {
    view: View,
    /// Each pixel of `view` is drawn as a square of this many pixels a side.
    scale: usize,
}

impl Viewport {
    /// Shows the rule's surface if that fits in `sides`, and otherwise `bounds`. `scale` is in pixels per cell.
    pub fn around(
        bounds: Option<Rect>,
        rule: &Rule,
        scale: Option<u32>,
        sides: [u64; 2],
        memory: Memory,
    ) -> Result<Self> {
        let surface = rule.surface.rect();
        let around = bounds
            .map_or(Rect::centred(1, 1), |bounds| if longest(bounds) < sides[0] { bounds.grown(1) } else { bounds });
        Self::of(surface.filter(|&rect| longest(rect) <= sides[1]).unwrap_or(around), scale, sides, memory)
    }

    /// Shows just this rectangle.
    pub fn of(rect: Rect, scale: Option<u32>, sides: [u64; 2], memory: Memory) -> Result<Self> {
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
        let scale = (sides[0] / longest(rect)).clamp(1, MAX_CELL_PIXELS) as usize;
        Self { view: View::around(rect, zoom), scale }.within(memory)
    }

    /// Checks that the picture fits: a byte for each pixel, and at worst another for the compressed copy.
    fn within(self, memory: Memory) -> Result<Self> {
        memory.check_fits(2 * self.size().0 * self.size().1, "the picture").map(|()| self)
    }

    fn size(self) -> (usize, usize) {
        (self.view.size().0 * self.scale, self.view.size().1 * self.scale)
    }

    /// Renders the cells, with grid lines between them if they are large.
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

fn longest(rect: Rect) -> u64 {
    rect.width.max(rect.height)
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::system(format!("cannot write the picture: {error}"))
}

pub fn write_png(cells: &Cells, palette: &[Colour], viewport: Viewport, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, viewport.size().0 as u32, viewport.size().1 as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_image_data(&viewport.pixels(cells)).and_then(|()| writer.finish()).map_err(failure)
}

/// An animated GIF that plays for ever.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    viewport: Viewport,
    /// In hundredths of a second.
    delay: u16,
}

impl<W: Write> GifWriter<W> {
    pub fn new(palette: &[Colour], viewport: Viewport, frames_a_second: f64, out: W) -> Result<Self> {
        let mut encoder = gif::Encoder::new(out, viewport.size().0 as u16, viewport.size().1 as u16, &palette.concat())
            .map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        Ok(Self { encoder, viewport, delay: (100.0 / frames_a_second).round() as u16 })
    }

    pub fn add(&mut self, cells: &Cells) -> Result<()> {
        let (width, height) = self.viewport.size();
        let picture = gif::Frame::from_indexed_pixels(width as u16, height as u16, self.viewport.pixels(cells), None);
        self.encoder.write_frame(&gif::Frame { delay: self.delay, ..picture }).map_err(failure)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }
}
