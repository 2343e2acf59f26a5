//! One step of the sparse engine: up to four generations of every tile that is awake.

use super::tiles::{Change, Id, Tile, Tiles};
use crate::engine::tiling::{CORE, HALO};
use crate::kernel::{Job, Lanes, Rows, Stepper, Window};

/// How many windows the kernel is given at once.
const BATCH: usize = 8;
/// Masks for the lanes of a window's vectors that hold its top halo, and its bottom halo.
const TOP: [u32; 8] = [u32::MAX, 0, 0, 0, 0, 0, 0, 0];
const BOTTOM: [u32; 8] = [0, 0, 0, 0, 0, 0, 0, u32::MAX];

pub(super) struct Step<'a> {
    pub(super) tiles: &'a mut Tiles,
    pub(super) stepper: &'a mut Stepper,
    pub(super) busy: &'a [Id],
    /// Scratch space for the new cells, which cannot be stored until every neighbour has read the old ones.
    pub(super) scratch: &'a mut Vec<Window>,
    pub(super) generations: u32,
    pub(super) is_odd: bool,
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        // With a constant, the compiler drops the loops over planes.
        match self.tiles.planes {
            1 => self.run_planes::<R>(1),
            planes => self.run_planes::<R>(planes),
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn run_planes<R: Rows>(self, planes: usize) {
        let Self { tiles, stepper, busy, scratch, generations, is_odd } = self;
        scratch.resize(scratch.len().max(busy.len() * planes), Window::default());
        let scratch = &mut scratch[..busy.len() * planes];
        for (batch, windows) in busy.chunks(BATCH).zip(scratch.chunks_mut(BATCH * planes)) {
            let mut is_at_wall = false;
            for (at, &id) in batch.iter().enumerate() {
                is_at_wall |= tiles.list[id as usize].is_at_wall;
                for plane in 0..planes {
                    gather::<R>(tiles, id, planes, plane, &mut windows[plane * batch.len() + at]);
                }
            }
            if is_at_wall {
                run_at_wall(tiles, stepper, batch, windows, generations, is_odd);
            } else {
                stepper.step_windows(is_odd, generations, windows);
            }
        }
        for (batch, windows) in busy.chunks(BATCH).zip(scratch.chunks(BATCH * planes)) {
            for (at, &id) in batch.iter().enumerate() {
                let (tile, mut changed) = (tiles.list[id as usize], R::splat(0));
                for plane in 0..planes {
                    let stored = &mut tiles.cells[id as usize * planes + plane];
                    changed = changed | store_core(&tile, &windows[plane * batch.len() + at], stored);
                }
                tiles.wake(id, change_in(&tile, changed));
            }
        }
    }
}

#[inline(always)]
fn lanes<R: Rows>(rows: [u32; 8]) -> R {
    R::load(&bytemuck::cast::<_, [u64; 4]>(rows))
}

/// One vector from a row of three tiles: the middle tile's core, with the halos from its west and east.
#[inline(always)]
fn across<R: Rows>(tile: &Tile, windows: &[&Window], vector: usize) -> R {
    let (west, east): (R, R) = (windows[0].vector(vector), windows[2].vector(vector));
    west.left(tile.west_width.into()) | windows[1].vector(vector) | east.right(tile.width.into())
}

/// One vector from a column of three full tiles: the middle tile's core, with the halos from its north and south.
#[inline(always)]
fn down<R: Rows>(nine: &[&Window; 9], column: usize, vector: usize) -> R {
    let north: R = lanes([nine[column].row(CORE + vector); 8]);
    let south: R = lanes([nine[6 + column].row(HALO + vector); 8]);
    north & lanes(TOP) | nine[3 + column].vector(vector) | south & lanes(BOTTOM)
}

/// Fills `window` with one plane of a tile's core, and with the halo from its eight neighbours.
#[inline(always)]
fn gather<R: Rows>(tiles: &Tiles, id: Id, planes: usize, plane: usize, window: &mut Window) {
    let tile = &tiles.list[id as usize];
    let mut nine = [&tiles.cells[0]; 9];
    for (window, &other) in nine.iter_mut().zip(&tile.around) {
        *window = &tiles.cells[other as usize * planes + plane];
    }
    if usize::from(tile.height) == CORE && usize::from(tile.north_height) == CORE {
        for vector in 0..4 {
            let (west, east) = (down::<R>(&nine, 0, vector), down::<R>(&nine, 2, vector));
            let halos = west.left(tile.west_width.into()) | east.right(tile.width.into());
            window.set_vector(vector, halos | down(&nine, 1, vector));
        }
        return;
    }
    let (mut north, mut south) = (Window::default(), Window::default());
    for vector in 0..4 {
        north.set_vector(vector, across::<R>(tile, &nine[..3], vector));
        window.set_vector(vector, across::<R>(tile, &nine[3..6], vector));
        south.set_vector(vector, across::<R>(tile, &nine[6..], vector));
    }
    for row in 0..HALO {
        *window.row_mut(row) = north.row(usize::from(tile.north_height) + row);
        *window.row_mut(HALO + usize::from(tile.height) + row) = south.row(HALO + row);
    }
}

/// Runs a batch one generation at a time, and clears the cells beyond the walls after each.
fn run_at_wall(
    tiles: &Tiles,
    stepper: &mut Stepper,
    batch: &[Id],
    windows: &mut [Window],
    generations: u32,
    is_odd: bool,
) {
    let mut masks = [Window::default(); BATCH];
    for (mask, &id) in masks.iter_mut().zip(batch) {
        let [columns, rows] = [0, 1].map(|axis| tiles.axes[axis].within_walls(tiles.coordinates[id as usize][axis]));
        (0..Window::SIDE).for_each(|row| *mask.row_mut(row) = columns * (rows >> row & 1));
    }
    for generation in 0..generations {
        stepper.step_windows(is_odd ^ (generation % 2 == 1), 1, windows);
        for (window, mask) in windows.iter_mut().zip(masks[..batch.len()].iter().cycle()) {
            window.0.iter_mut().zip(mask.0).for_each(|(word, mask)| *word &= mask);
        }
    }
}

/// Stores a window's core, and returns the cells that changed, with the four vectors ORed together.
#[inline(always)]
fn store_core<R: Rows>(tile: &Tile, window: &Window, stored: &mut Window) -> R {
    /// For each height of core, a mask of its rows.
    static CORES: [Window; CORE + 1] = {
        let (mut cores, mut row) = ([Window::EMPTY; CORE + 1], 0);
        while row < CORE {
            cores[row + 1] = cores[row].with_full_row(HALO + row);
            row += 1;
        }
        cores
    };
    let (columns, mut changed) = (lanes::<R>([((1 << tile.width) - 1) << HALO; 8]), R::splat(0));
    for vector in 0..4 {
        let core = window.vector::<R>(vector) & CORES[usize::from(tile.height)].vector(vector) & columns;
        changed = changed | (core ^ stored.vector(vector));
        stored.set_vector(vector, core);
    }
    changed
}

/// Each lane of `cells` is four consecutive rows ORed together.
#[inline(always)]
fn change_in<R: Rows>(tile: &Tile, cells: R) -> Change {
    let halo = (1 << HALO) - 1;
    let (west, east) = (cells & lanes([halo << HALO; 8]), cells & lanes([halo << tile.width; 8]));
    let bands = [west.occupied(), cells.occupied(), east.occupied(), 0];
    // In a short tile, any change is taken to be near the bottom.
    let is_short = usize::from(tile.height) < CORE;
    Change::from_le_bytes(if is_short { bands.map(|bands| bands | u8::from(bands != 0) << 6) } else { bands })
}

/// Wakes every tile that has anything in its window.
pub(super) struct WakeAll<'a>(pub(super) &'a mut Tiles);

impl Job for WakeAll<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        for id in self.0.ids() {
            let mut cells = R::splat(0);
            for plane in self.0.planes_of(id) {
                cells = cells | plane.vector(0) | plane.vector(1) | plane.vector(2) | plane.vector(3);
            }
            self.0.wake(id, change_in(&self.0.list[id as usize], cells));
        }
    }
}
