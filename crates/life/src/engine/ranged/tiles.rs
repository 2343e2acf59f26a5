//! The ranged engine's tiles: where they lie, and copying rectangles to and from them.

use quadrille_core::search::vectorised;

use crate::kernel::Area;
use crate::rule::Surface;
use crate::{Rect, Rule};

/// A tile's side is this many times the range, so that the cells around it add little work.
const SIDE_PER_REACH: i64 = 8;
pub(super) const SIDES: [i64; 2] = [256, 1024];
/// Under a long range, a bounded grid that is no wider than this is one tile.
const WHOLE_GRID_SIDE: u64 = 512;

/// A tile's top left cell.
pub(super) type Corner = (i64, i64);

pub(super) struct Tile {
    pub(super) states: Vec<u8>,
    /// All its cells that are not empty are within this.
    pub(super) occupied: Option<Rect>,
}

impl Tile {
    pub(super) fn new(side: i64) -> Self {
        Self { states: vec![0; (side * side) as usize], occupied: None }
    }

    /// `rect` is measured from the tile's corner, as `occupied` is.
    pub(super) fn occupy(&mut self, rect: Rect) {
        self.occupied = Some(self.occupied.map_or(rect, |occupied| occupied.joined(rect)));
    }

    /// The part of a piece that may have cells, measured from the tile's corner.
    pub(super) fn occupied_part(&self, piece: Piece) -> Option<Rect> {
        Some(self.occupied?.overlap(piece.in_tile)).filter(|part| part.width > 0 && part.height > 0)
    }
}

/// The part of a rectangle that is in one tile.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) corner: Corner,
    /// Measured from that corner.
    pub(super) in_tile: Rect,
    /// What to add to that, to measure it from the rectangle's own corner.
    pub(super) shift: Corner,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) surface: Surface,
    pub(super) reach: i64,
    /// A power of two.
    pub(super) side: i64,
    /// Some tile's corner.
    pub(super) origin: [i64; 2],
}

impl Layout {
    /// For a pattern that starts within `bounds`.
    pub(super) fn new(rule: &Rule, bounds: Rect) -> Self {
        let (surface, reach) = (rule.surface, rule.reach());
        let grid =
            surface.rect().map(|grid| grid.width.max(grid.height)).filter(|&side| reach > 1 && side <= WHOLE_GRID_SIDE);
        let side = (((SIDE_PER_REACH * reach) as u64).max(grid.unwrap_or(0)).next_power_of_two() as i64)
            .clamp(SIDES[0], SIDES[1]);
        // A small pattern starts in the middle of a tile.
        let centred = [bounds.x + (bounds.width as i64 - side) / 2, bounds.y + (bounds.height as i64 - side) / 2];
        Self { surface, reach, side, origin: surface.rect().map_or(centred, |rect| [rect.x, rect.y]) }
    }

    /// Cuts a rectangle at the edges of the tiles and of the surface.
    #[inline(always)]
    pub(super) fn for_each_piece(&self, whole: Rect, mut visit: impl FnMut(Piece)) {
        let rect = if let Surface::Walled(walls) = self.surface { whole.overlap(walls) } else { whole };
        let lengths = self.surface.rect().map(|surface| [surface.width as i64, surface.height as i64]);
        // The tile's start, and the start and size of the run within it.
        let cut = |axis: usize, from: i64, end: i64| {
            let (at, length) = (from - self.origin[axis], lengths.map(|lengths| lengths[axis]));
            let at = length.filter(|&length| !(0..length).contains(&at)).map_or(at, |length| at.rem_euclid(length));
            let start = at & -self.side;
            (
                start + self.origin[axis],
                at - start,
                (end - from).min((start + self.side).min(length.unwrap_or(i64::MAX)) - at),
            )
        };
        let mut y = rect.y;
        while y < rect.bottom() {
            let ((top, row, height), mut x) = (cut(1, y, rect.bottom()), rect.x);
            while x < rect.right() {
                let (left, column, width) = cut(0, x, rect.right());
                let in_tile = Rect { x: column, y: row, width: width as u64, height: height as u64 };
                visit(Piece { corner: (left, top), in_tile, shift: (x - whole.x - column, y - whole.y - row) });
                x += width;
            }
            y += height;
        }
    }

    pub(super) fn area(self, rect: Rect) -> Area {
        // Triangles alternate from a bounded grid's corner, as they do in Golly.
        let parity = self.surface.rect().map_or(0, |surface| (surface.x + surface.y) & 1);
        Area { rect, reach: self.reach as usize, is_first_flipped: (rect.x + rect.y + parity) & 1 == 1 }
    }
}

/// Copies a rectangle of the size of `rect`. Each side is some rows, their pitch, and the rectangle's offset in them.
pub(super) fn copy(
    rect: Rect,
    (from, from_pitch, source): (&[u8], usize, Corner),
    (to, to_pitch, target): (&mut [u8], usize, Corner),
) {
    let (source, target) =
        (source.1 as usize * from_pitch + source.0 as usize, target.1 as usize * to_pitch + target.0 as usize);
    let (width, height) = (rect.width as usize, rect.height as usize);
    let (from, to) = ((&from[source..], from_pitch), (&mut to[target..], to_pitch));
    // Rows are short, and a call for each would take longer than the copying.
    vectorised(
        #[inline(always)]
        || match width {
            ..4 => copy_columns::<1>(from, to, width, height),
            4..8 => copy_columns::<4>(from, to, width, height),
            8..16 => copy_columns::<8>(from, to, width, height),
            16..64 => copy_columns::<16>(from, to, width, height),
            _ => copy_columns::<64>(from, to, width, height),
        },
    );
}

/// Copies `N` columns at a time, of which the last may overlap the others.
#[inline(always)]
fn copy_columns<const N: usize>(
    (from, from_pitch): (&[u8], usize),
    (to, to_pitch): (&mut [u8], usize),
    width: usize,
    height: usize,
) {
    let (mut source, mut target) = (0, 0);
    for _ in 0..height {
        let (from, to, mut x) = (&from[source..][..width], &mut to[target..][..width], 0);
        to[width - N..].copy_from_slice(&from[width - N..]);
        while x + N < width {
            to[x..][..N].copy_from_slice(&from[x..][..N]);
            x += N;
        }
        (source, target) = (source + from_pitch, target + to_pitch);
    }
}
