//! The small groups of cells that an evaluation looks at (n-tuples), and where each one's weights lie.
//!
//! A pattern's *entry* in its table is the codes of its cells, read as the digits of a number.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille_core::grid::Cell;

use super::mobility;
use super::survey::Survey;
use crate::layout::{Direction, Layout};
use crate::play::State;
use crate::rules::Field;

/// A pattern with at most this many entries has a table for each place on the board, unless that makes too many.
const MAX_PLACED_ENTRIES: usize = 256;
const MAX_ALL_PLACED_ENTRIES: usize = 60_000;
/// A larger one shares a table with all of its shape.
const MAX_SHARED_ENTRIES: usize = 20_000;
const LONGEST_LINE: u32 = 5;
/// A counter's range is cut into this many parts.
pub(super) const BUCKETS: usize = 32;

/// The offsets of a pattern's cells from its top left, in reading order.
pub(super) type Shape = Vec<(i16, i16)>;

pub(super) struct Table {
    /// Those of its pattern, or of one of the patterns that share it.
    pub(super) cells: Vec<Cell>,
    pub(super) is_placed: bool,
}

pub(super) struct Counter {
    field: Field,
    least: i64,
    step: i64,
}

pub(super) struct Patterns {
    pub(super) survey: Arc<Survey>,
    pub(super) tables: Vec<Table>,
    /// For each pattern, the start of its table.
    pub(super) starts: Vec<u32>,
    /// For each cell, the patterns that it is in, each with the worth of its digit there.
    pub(super) of_cell: Vec<Vec<(u32, u32)>>,
    /// Where the counters' tables start, and those of [`mobility`] if it is looked at.
    pub(super) counters: usize,
    pub(super) mobility: Option<usize>,
    pub(super) entries: usize,
}

impl Patterns {
    pub(super) fn new(layout: &Layout, survey: &Arc<Survey>, has_mobility: bool) -> Self {
        let size = |cells: usize| survey.contents.count.saturating_pow(cells as u32);
        let groups = groups(layout, size);
        let placed_entries = |most: usize| -> usize {
            groups.iter().map(|cells| size(cells.len())).filter(|&entries| entries <= most).sum()
        };
        let most_placed = std::iter::successors(Some(MAX_PLACED_ENTRIES), |most| Some(most / 2))
            .find(|&most| placed_entries(most) <= MAX_ALL_PLACED_ENTRIES)
            .unwrap_or(0);

        let (mut tables, mut starts, mut entries, mut shared) = (Vec::new(), Vec::new(), 0, BTreeMap::new());
        let mut of_cell = vec![Vec::new(); layout.board.cell_count()];
        for (pattern, cells) in groups.into_iter().enumerate() {
            let (length, is_placed) = (size(cells.len()), size(cells.len()) <= most_placed);
            for (digit, &cell) in cells.iter().enumerate() {
                of_cell[usize::from(cell)].push((pattern as u32, size(digit) as u32));
            }
            let start = if is_placed { entries } else { *shared.entry(shape_of(layout, &cells)).or_insert(entries) };
            if start == entries {
                tables.push(Table { cells, is_placed });
                entries += length;
            }
            starts.push(start as u32);
        }
        let (counters, entries) = (entries, entries + survey.counters.len() * BUCKETS);
        let mobility = has_mobility.then_some(entries);
        let entries = entries + mobility.map_or(0, |_| mobility::TABLES * BUCKETS);
        Self { survey: Arc::clone(survey), tables, starts, of_cell, counters, mobility, entries }
    }
}

impl Counter {
    pub(super) fn new(field: Field, samples: &[State]) -> Self {
        let values = || samples.iter().map(|state| state.number(field));
        let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        // Good play may go further either way than random play did.
        let step = most.saturating_sub(least) / (BUCKETS as i64 * 3 / 4) + 1;
        Self { field, least: least.saturating_sub(BUCKETS as i64 / 8 * step), step }
    }

    #[inline]
    pub(super) fn bucket(&self, state: &State) -> usize {
        let above = state.number(self.field).saturating_sub(self.least);
        (if self.step == 1 { above } else { above / self.step }).clamp(0, BUCKETS as i64 - 1) as usize
    }
}

pub(super) fn shape_of(layout: &Layout, cells: &[Cell]) -> Shape {
    let places: Vec<_> = cells.iter().map(|&cell| layout.board.coordinates(cell)).collect();
    let (left, top) = places.iter().fold((u16::MAX, u16::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    places.into_iter().map(|(x, y)| ((x - left) as i16, (y - top) as i16)).collect()
}

/// Each cell alone, with those around it, in blocks of four and in lines: all as large as their tables allow.
fn groups(layout: &Layout, entries: impl Fn(usize) -> usize) -> Vec<Vec<Cell>> {
    let ways: Vec<_> = layout.directions().iter().map(|&(_, Direction { right, down })| (right, down)).collect();
    let sides: Vec<_> = ways.iter().copied().step_by(if layout.is_hexagonal() { 1 } else { 2 }).collect();
    let step = |cell, way| layout.board.step(cell, way).filter(|&next| layout.cells.contains(next));
    let longest = (2..=LONGEST_LINE as usize).rfind(|&cells| entries(cells) <= MAX_PLACED_ENTRIES).unwrap_or(2);
    let around = [&ways, &sides].into_iter().find(|ways| entries(ways.len() + 1) <= MAX_SHARED_ENTRIES);

    let mut groups = Vec::new();
    for cell in layout.cells {
        groups.push(vec![cell]);
        groups.extend(around.map(|ways| ways.iter().filter_map(|&way| step(cell, way)).chain([cell]).collect()));
        for (&one, &other) in
            sides.iter().zip(sides.iter().cycle().skip(1)).filter(|_| entries(4) <= MAX_SHARED_ENTRIES / 8)
        {
            let corners = [(0, 0), one, other, (one.0 + other.0, one.1 + other.1)];
            groups.extend(corners.into_iter().map(|way| step(cell, way)).collect::<Option<_>>());
        }
        for &way in &ways[..ways.len() / 2] {
            let line: Vec<_> = std::iter::successors(Some(cell), |&cell| step(cell, way)).take(longest).collect();
            let is_whole = step(cell, (-way.0, -way.1)).is_none();
            groups.extend((line.len() == longest || is_whole && line.len() > 2).then_some(line));
        }
    }
    groups.iter_mut().for_each(|cells| cells.sort_unstable());
    groups.sort_unstable();
    groups.dedup();
    groups
}
