//! Renders cells as pixels, at any zoom.

#![doc(hidden)]

use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;

use super::{
    Bitmap, CENTRE_Y, Cells, MAX_ADDRESSABLE_LEVEL, Quad, Subtree, TILE, occupied, quarter_rects, square, state_in,
};
use crate::Rect;

/// A rectangle of cells, cut into pixels whose side is 2 to the power `zoom` cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    rect: Rect,
    zoom: u32,
}

impl View {
    /// Returns the smallest view that contains `rect` and whose pixels line up with the quadtree's squares.
    pub fn around(rect: Rect, zoom: u32) -> Self {
        let (down, up) = (|at: i64| at >> zoom << zoom, |at: i64| (((at - 1) >> zoom) + 1) << zoom);
        let rect = rect.moved(0, -CENTRE_Y);
        Self {
            rect: Rect::between((down(rect.x), down(rect.y)), (up(rect.right()), up(rect.bottom()))).moved(0, CENTRE_Y),
            zoom,
        }
    }

    /// The width and height in pixels.
    pub(crate) fn size(self) -> (usize, usize) {
        ((self.rect.width >> self.zoom) as usize, (self.rect.height >> self.zoom) as usize)
    }

    pub fn rect(self) -> Rect {
        self.rect
    }

    fn pixel(self, x: i64, y: i64) -> usize {
        ((y - self.rect.y) >> self.zoom) as usize * self.size().0 + ((x - self.rect.x) >> self.zoom) as usize
    }
}

const MAX_SHADE: u8 = 3;

impl Cells {
    /// Each pixel's state, in reading order. A pixel of several cells is 1 if any of them is not 0.
    pub(crate) fn pixels(&self, view: View) -> Vec<u8> {
        let mut pixels = self.shades(view);
        pixels.iter_mut().filter(|_| view.zoom > 0).for_each(|pixel| *pixel = u8::from(*pixel > 0));
        pixels
    }

    /// Like `pixels`, but a pixel of several cells is a shade: 0 if it is empty, 1 if it is under an eighth full, 2 if
    /// it is under three eighths full, and otherwise 3. A pixel of a whole tile or more is 0 or 3.
    #[doc(hidden)]
    pub fn shades(&self, view: View) -> Vec<u8> {
        let mut pixels = vec![0; view.size().0 * view.size().1];
        let level = self.level.max(view.zoom + 1).min(MAX_ADDRESSABLE_LEVEL);
        paint(&self.root_at(level), square(level), view, &mut pixels);
        pixels
    }
}

fn paint(subtree: &Subtree, square: Rect, view: View, pixels: &mut [u8]) {
    let part = square.overlap(view.rect);
    match subtree.as_deref().filter(|_| part.area() > 0) {
        None => {}
        Some(_) if square.width >> view.zoom == 1 => pixels[view.pixel(square.x, square.y)] = MAX_SHADE,
        Some(Quad::Tile(planes)) => vectorised(
            #[inline(always)]
            || paint_tile(planes, square, part, view, pixels),
        ),
        Some(Quad::Split(quarters)) => {
            quarters
                .iter()
                .zip(quarter_rects(square))
                .for_each(|(subtree, square)| paint(subtree, square, view, pixels));
        }
    }
}

#[inline(always)]
fn paint_tile(planes: &[Bitmap], square: Rect, part: Rect, view: View, pixels: &mut [u8]) {
    let (side, left) = (1 << view.zoom, (part.x - square.x) as u32);
    let (columns, mut rows) = (low_bits(side as u64), [0; TILE as usize]);
    for y in (part.y..part.bottom()).step_by(side) {
        let (top, rows) = ((y - square.y) as usize, &mut rows[..side]);
        rows.iter_mut()
            .zip(top..)
            .for_each(|(cells, row)| *cells = occupied(planes, row) >> left & low_bits(part.width));
        let (pixels, mut unpainted) = (&mut pixels[view.pixel(part.x, y)..], rows.iter().fold(0, |any, row| any | row));
        while unpainted != 0 {
            let pixel = unpainted.trailing_zeros() >> view.zoom;
            let column = pixel << view.zoom;
            unpainted &= !(columns << column);
            pixels[pixel as usize] = if side == 1 {
                state_in(planes, left + column, top)
            } else {
                let count: u32 = rows.iter().map(|row| (row >> column & columns).count_ones()).sum();
                let eighths = (count * 8) >> (2 * view.zoom);
                1 + u8::from(eighths >= 1) + u8::from(eighths >= 3)
            };
        }
    }
}
