//! The kernel for Larger than Life. A cell is a byte, and its count comes from a few [`taps`] into tables of running
//! sums. Those sums are allowed to wrap round, since only their differences matter, so they take as few bytes as a
//! count does.

mod passes;
mod taps;

use std::sync::Arc;

use bytemuck::cast_slice_mut;
use quadrille_core::search::vectorised;

use crate::rule::{Family, Larger, Spans};
use crate::{Rect, Rule};
use passes::{BLOCK, Placed, Sum};
use taps::{DIRECTIONS, Tap, taps};

/// Rows are a multiple of this apart, which suits vectors.
const ALIGNMENT: usize = 32;
/// The cells whose counts are kept at once, which fit in the L1 cache.
const BAND: usize = 2048;
/// With more spans of counts than this, each cell looks its count up.
const MAX_COMPARED_SPANS: usize = 24;

pub(crate) struct Counter {
    larger: Arc<Larger>,
    flashes: bool,
    stride: usize,
    /// On triangles there is a second list, for the cells that are upside down.
    taps: Vec<Vec<Tap>>,
    /// The lowest count that there can be, and how far above it the highest is.
    least: i32,
    spread: usize,
    /// For even and odd generations, the counts that give life to a dead cell and to a live one.
    spans: [[Spans; 2]; 2],
    /// The same, as a bit for each in a list by count, if there are many spans.
    outcomes: Vec<u8>,
    /// Which of [`DIRECTIONS`] have tables, and where the taps are in those for the last pitch and length.
    used: Vec<usize>,
    placed: ([usize; 2], Vec<Placed>),
    seen: Vec<u8>,
    partial_sums: [Vec<u8>; 2],
    tables: Vec<u32>,
}

/// A rectangle of cells to compute, and the rows that hold it with all its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) rect: Rect,
    pub(crate) reach: usize,
    /// On triangles, whether the top left cell is upside down.
    pub(crate) is_first_flipped: bool,
}

impl Area {
    /// The distance between rows, both those that are read and those that are written.
    pub(crate) fn pitch(self) -> usize {
        (self.rect.width as usize + 2 * self.reach).next_multiple_of(ALIGNMENT)
    }

    /// The zeros that come before the first row that is read.
    pub(crate) fn margin(self) -> usize {
        2 * self.pitch() + BLOCK
    }

    /// The bytes that are read, including room to run over, and those that are written.
    pub(crate) fn lengths(self) -> [usize; 2] {
        let written = self.rect.height as usize * self.pitch();
        [
            (self.margin() + written + 2 * self.reach * (self.pitch() + 1) + 16).next_multiple_of(BLOCK),
            written + ALIGNMENT,
        ]
    }
}

impl Counter {
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let Family::Larger(larger) = &rule.family else { return None };
        // Counting the middle cell like the one beside it leaves no hole, which would take more taps.
        let middle = if larger.state_weights().is_some() { larger.weight(0, 0) } else { larger.weight(1, 0) };
        let weight = |dx, dy| if (dx, dy) == (0, 0) { middle } else { larger.weight(dx, dy) };
        let flips = &[1, -1][..1 + usize::from(larger.is_triangular())];
        let with_stride = |stride| {
            flips.iter().map(|flip| taps(larger.reach(), stride, |dx, dy| weight(dx, flip * dy))).collect::<Vec<_>>()
        };
        let is_chequered = larger.weight(1, 1) != larger.weight(1, 2) && larger.reach() > 2;
        let strides = (1..=1 + i32::from(is_chequered)).map(|stride| (stride as usize, with_stride(stride)));
        let (stride, taps) = strides.min_by_key(|(_, taps)| taps[0].len())?;

        let heaviest =
            larger.state_weights().and_then(|weights| weights.iter().max()).map_or(1, |&weight| weight.into());
        let weights = larger.offsets().map(|(dx, dy)| heaviest * weight(dx, dy));
        let (least, most) = weights.fold((0, 0), |(least, most), weight| (least + weight.min(0), most + weight.max(0)));
        let spans = [false, true].map(|is_odd| {
            [false, true]
                .map(|is_alive| held_spans(rule, larger, is_odd, is_alive, middle - larger.weight(0, 0), [least, most]))
        });
        let mut outcomes = Vec::new();
        if spans.iter().any(|[dead, alive]| dead.len() + alive.len() > MAX_COMPARED_SPANS) {
            outcomes.resize((most - least) as usize + 1, 0);
            for (bit, &[first, last]) in
                (0..).zip(spans.as_flattened()).flat_map(|(bit, spans)| spans.iter().map(move |span| (bit, span)))
            {
                outcomes[(first - least) as usize..=(last - least) as usize]
                    .iter_mut()
                    .for_each(|outcome| *outcome |= 1 << bit);
            }
        }
        let (larger, flashes, spread) = (Arc::clone(larger), rule.flashes(), (most - least) as usize);
        let used = (0..DIRECTIONS.len())
            .filter(|&table| table == 0 || taps.iter().flatten().any(|tap| tap.table == table))
            .collect();
        let (placed, seen, partial_sums, tables) = Default::default();
        Some(Self {
            larger,
            flashes,
            stride,
            taps,
            least,
            spread,
            spans,
            outcomes,
            used,
            placed,
            seen,
            partial_sums,
            tables,
        })
    }

    /// The estimated nanoseconds for an area.
    pub(crate) fn cost(&self, area: Area) -> f64 {
        let [read, written] = area.lengths().map(|length| length as f64);
        200.0 + 0.2 * read + written * (0.1 + 0.03 * self.taps.iter().map(Vec::len).sum::<usize>() as f64)
    }

    /// The most memory that it takes to compute an area.
    pub(crate) fn bytes_for(&self, area: Area) -> usize {
        let sum_bytes = (self.spread | 1).ilog2() as usize / 8 + 1;
        area.lengths()[0] * (4 + self.used.len() * sum_bytes.next_power_of_two()) + self.outcomes.len()
    }

    /// Writes the area's next generation, and returns the bounds of what must be computed again after that.
    pub(crate) fn step(&mut self, area: Area, is_odd: bool, cells: &[u8], next: &mut [u8]) -> Option<Rect> {
        match self.spread {
            ..0x100 => vectorised(
                #[inline(always)]
                || self.step_with::<u8>(area, is_odd, cells, next),
            ),
            0x100..0x10000 => vectorised(
                #[inline(always)]
                || self.step_with::<u16>(area, is_odd, cells, next),
            ),
            _ => vectorised(
                #[inline(always)]
                || self.step_with::<u32>(area, is_odd, cells, next),
            ),
        }
    }

    #[inline(always)]
    fn step_with<T: Sum>(&mut self, area: Area, is_odd: bool, cells: &[u8], next: &mut [u8]) -> Option<Rect> {
        let (pitch, length) = (area.pitch(), cells.len());
        let distance = |[dx, dy]: [i32; 2]| dy as isize * pitch as isize + dx as isize;
        if self.placed.0 != [pitch, length] {
            self.place_taps(pitch, length, area.margin() + area.reach * (pitch + 1));
        }
        self.tables.resize(self.tables.len().max((self.used.len() * length + 2 * BAND) * size_of::<T>() / 4), 0);
        let (tables, counts) = cast_slice_mut::<_, T>(&mut self.tables).split_at_mut(self.used.len() * length);
        let (row_sums, others) = tables.split_at_mut(length);
        self.seen.clear();
        match self.larger.state_weights() {
            Some(weights) => self
                .seen
                .extend([0; BLOCK].into_iter().chain(cells[BLOCK..].iter().map(|&state| weights[usize::from(state)]))),
            None if self.larger.last_state > 1 => self.seen.extend(cells.iter().map(|&state| u8::from(state == 1))),
            None => {}
        }
        passes::sum_rows(
            if self.seen.is_empty() { cells } else { &self.seen },
            self.stride,
            &mut self.partial_sums,
            row_sums,
        );
        for (table, &index) in others.chunks_mut(length).zip(&self.used[1..]) {
            passes::sum_along(row_sums, distance(DIRECTIONS[index]) as usize, table);
        }

        let (size, states) =
            ([area.rect.width as usize, area.rect.height as usize], &cells[area.margin() + area.reach * (pitch + 1)..]);
        let ([birth, survival], (counts, flipped)) = (&self.spans[usize::from(is_odd)], counts.split_at_mut(BAND));
        for (at, next) in (0..).step_by(BAND).zip(next[..size[1] * pitch].chunks_mut(BAND)) {
            let (counts, states) = (&mut counts[..next.len()], &states[at..]);
            passes::add_taps(&tables[at..], &self.placed.1[0], counts);
            if let Some(taps) = self.placed.1.get(1) {
                passes::add_taps(&tables[at..], taps, &mut flipped[..next.len()]);
                for (index, (counts, flipped)) in
                    counts.chunks_mut(ALIGNMENT).zip(flipped.chunks(ALIGNMENT)).enumerate()
                {
                    let first = (usize::from(!area.is_first_flipped) + (at + index * ALIGNMENT) / pitch) % 2;
                    (first..ALIGNMENT).step_by(2).for_each(|lane| counts[lane] = flipped[lane]);
                }
            }
            next.fill(0);
            if self.outcomes.is_empty() {
                for span in 0..birth.len().max(survival.len()) {
                    passes::mark_living(counts, states, birth.get(span), survival.get(span), next);
                }
            } else {
                for (next, (count, &state)) in next.iter_mut().zip(counts.iter().zip(states)) {
                    let outcome = self.outcomes.get(count.wrapping_sub(&T::wrapped(self.least)).as_());
                    *next = outcome.map_or(0, |all| all >> (2 * u8::from(is_odd) + u8::from(state != 0)) & 1);
                }
            }
            if self.larger.last_state > 1 {
                passes::fade(states, self.larger.last_state, next);
            }
        }
        let placed = |[[left, right], [top, bottom]]: [[usize; 2]; 2]| {
            Rect::between((left as i64, top as i64), (right as i64 + 1, bottom as i64 + 1))
                .moved(area.rect.x, area.rect.y)
        };
        let changed = passes::differences(next, states, pitch, size).map(placed);
        // Under a flashing rule the next generation's rule is another, so a cell that has stayed alive may not again.
        let alive = self.flashes.then(|| passes::differences(next, &vec![0; next.len()], pitch, size)).flatten();
        changed.into_iter().chain(alive.map(placed)).reduce(Rect::joined)
    }

    /// Each table is `length` long, and the area's first cell is at `first` in each.
    fn place_taps(&mut self, pitch: usize, length: usize, first: usize) {
        let start = |&Tap { table, offset: [dx, dy], .. }: &Tap| {
            (self.used.partition_point(|&used| used < table) * length + first)
                .wrapping_add_signed(dy as isize * pitch as isize + dx as isize)
        };
        self.placed.0 = [pitch, length];
        self.placed.1.resize_with(self.taps.len(), Placed::default);
        for (taps, Placed { fours, others }) in self.taps.iter().zip(&mut self.placed.1) {
            let [mut added, mut taken] = [1, -1].map(|weight| taps.iter().filter(move |tap| tap.weight == weight));
            let count = added.clone().count().min(taken.clone().count()) / 2;
            fours.clear();
            fours.extend(
                (0..count)
                    .map(|_| [added.next(), added.next(), taken.next(), taken.next()].map(|tap| tap.map_or(0, start))),
            );
            others.clear();
            others.extend(
                added
                    .chain(taken)
                    .chain(taps.iter().filter(|tap| tap.weight.abs() != 1))
                    .map(|tap| (start(tap), tap.weight)),
            );
        }
    }
}

/// The counts at which a cell is alive next, when cells are held against a B0 rule's background. A live cell's count
/// has `extra` more than the rule's own.
fn held_spans(
    rule: &Rule,
    larger: &Larger,
    is_odd: bool,
    is_alive: bool,
    extra: i32,
    [least, most]: [i32; 2],
) -> Spans {
    let [is_inverted, will_be] = [is_odd, !is_odd].map(|is_odd| rule.has_live_background(is_odd));
    let mut spans = if is_alive == is_inverted { larger.birth.clone() } else { larger.survival.clone() };
    if is_inverted {
        let total = larger.total();
        spans = spans.iter().rev().map(|&[first, last]| [total - last, total - first]).collect();
    }
    spans.iter_mut().flatten().for_each(|count| *count += i32::from(is_alive) * extra);
    if will_be {
        let firsts = [least].into_iter().chain(spans.iter().map(|span| span[1] + 1));
        spans = firsts.zip(spans.iter().map(|span| span[0] - 1).chain([most])).map(<[i32; 2]>::from).collect();
    }
    spans
        .into_iter()
        .map(|[first, last]| [first.max(least), last.min(most)])
        .filter(|[first, last]| first <= last)
        .collect()
}
