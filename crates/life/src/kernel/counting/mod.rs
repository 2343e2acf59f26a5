//! The kernel for Larger than Life. A cell is a byte, and its count comes from a few [`taps`] into tables of running
//! sums. Those sums are allowed to wrap round, since only their differences matter, so they take as few bytes as a
//! count does. A [`square`] takes a shorter way.

mod passes;
mod square;
mod taps;

use std::sync::Arc;

use bytemuck::cast_slice_mut;

use super::Instructions;
use super::area::{Area, AreaKernel, BAND, BLOCK, Stepped};
use crate::rule::{Family, Larger, Spans};
use crate::{Rect, Rule};
use passes::{Placed, Sum};
use square::Square;
use taps::{DIRECTIONS, Tap, taps};

/// With more spans of counts than this, each cell looks its count up.
const MAX_COMPARED_SPANS: usize = 24;

pub(crate) struct Counter {
    instructions: Instructions,
    larger: Arc<Larger>,
    flashes: bool,
    square: Option<Square>,
    stride: usize,
    /// On triangles there is a second list, for the cells that are upside down.
    taps: Vec<Vec<Tap>>,
    /// The lowest count that there can be, and how many there can be.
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

impl Counter {
    pub(crate) fn new(rule: &Rule, instructions: Instructions) -> Option<Self> {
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
        let is_square = larger.state_weights().is_none()
            && 2 * (larger.reach() as usize) < square::MAX_SIDE
            && larger.offsets().all(|(dx, dy)| weight(dx, dy) == 1);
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
        let (larger, flashes, spread) = (Arc::clone(larger), rule.flashes(), (most - least) as usize + 1);
        let used = (0..DIRECTIONS.len())
            .filter(|&table| table == 0 || taps.iter().flatten().any(|tap| tap.table == table))
            .collect();
        let (placed, seen, partial_sums, tables) = Default::default();
        Some(Self {
            instructions,
            larger,
            flashes,
            square: is_square.then(Square::default),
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

    #[inline(always)]
    fn step_with<T: Sum>(&mut self, area: Area, is_odd: bool, cells: &[u8], next: &mut [u8]) -> Option<Rect> {
        let (pitch, length) = (area.pitch(), cells.len());
        let (band, table_count) =
            (BAND.next_multiple_of(pitch), if self.square.is_some() { 0 } else { self.used.len() });
        if self.square.is_none() && self.placed.0 != [pitch, length] {
            self.place_taps(pitch, length, area.first());
        }
        self.tables.resize(self.tables.len().max((table_count * length + 2 * band) * size_of::<T>() / 4), 0);
        let (tables, counts) = cast_slice_mut::<_, T>(&mut self.tables).split_at_mut(table_count * length);
        let (counts, spare) = counts.split_at_mut(band);
        self.seen.clear();
        match self.larger.state_weights() {
            Some(weights) => self
                .seen
                .extend([0; BLOCK].into_iter().chain(cells[BLOCK..].iter().map(|&state| weights[usize::from(state)]))),
            None if self.larger.last_state > 1 => self.seen.extend(cells.iter().map(|&state| u8::from(state == 1))),
            None => {}
        }
        let seen = if self.seen.is_empty() { cells } else { &self.seen };
        let (side, height) = (2 * area.reach + 1, area.rect.height as usize);
        if let Some(square) = &mut self.square {
            square.start(&seen[area.margin()..][..(side - 1) * pitch], pitch);
        } else {
            passes::sum_sixteens(seen, self.stride, &mut self.partial_sums);
            let (row_sums, others) = tables.split_at_mut(length);
            passes::sum_rows(&self.partial_sums[1][..length], self.stride, row_sums);
            for (table, [dx, dy]) in others.chunks_mut(length).zip(self.used[1..].iter().map(|&at| DIRECTIONS[at])) {
                passes::sum_along(row_sums, (dy as usize * pitch).wrapping_add_signed(dx as isize), table);
            }
        }

        let (states, [birth, survival]) = (&cells[area.first()..], &self.spans[usize::from(is_odd)]);
        for (at, next) in (0..).step_by(band).zip(next[..height * pitch].chunks_mut(band)) {
            let (counts, states) = (&mut counts[..next.len()], &states[at..]);
            let counts = if let Some(square) = &mut self.square {
                square.counts(&seen[area.margin() + at..], side, next.len())
            } else {
                passes::add_taps(&tables[at..], &self.placed.1[0], counts);
                counts
            };
            if let Some(taps) = self.placed.1.get(1) {
                passes::add_taps(&tables[at..], taps, &mut spare[..next.len()]);
                for (y, (counts, flipped)) in (at / pitch..).zip(counts.chunks_mut(pitch).zip(spare.chunks(pitch))) {
                    let first = (usize::from(!area.is_first_flipped) + y) % 2;
                    (first..pitch).step_by(2).for_each(|x| counts[x] = flipped[x]);
                }
            }
            if self.outcomes.is_empty() {
                passes::mark_living::<T, false>(counts, states, birth.first(), survival.first(), next);
                for span in 1..birth.len().max(survival.len()) {
                    passes::mark_living::<T, true>(counts, states, birth.get(span), survival.get(span), next);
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
        // Under a flashing rule the next generation's rule is another, so a cell that has stayed alive may not again.
        let alive = self.flashes.then(|| area.differences(next, &vec![0; next.len()])).flatten();
        area.differences(next, states).into_iter().chain(alive).reduce(Rect::joined)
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

impl AreaKernel for Counter {
    fn step(&mut self, area: Area, is_odd: bool, cells: &[u8], next: &mut [u8]) -> Stepped {
        let changed = match self.spread {
            ..0x100 => self.instructions.vectorise(
                #[inline(always)]
                || self.step_with::<u8>(area, is_odd, cells, next),
            ),
            0x100..0x10000 => self.instructions.vectorise(
                #[inline(always)]
                || self.step_with::<u16>(area, is_odd, cells, next),
            ),
            _ => self.instructions.vectorise(
                #[inline(always)]
                || self.step_with::<u32>(area, is_odd, cells, next),
            ),
        };
        let ([read, written], taps) = (area.lengths(), self.taps.iter().map(Vec::len).sum::<usize>());
        let work = 0.2 * read as f64 + written as f64 * (0.1 + 0.03 * taps as f64);
        Stepped { changed, work, cache_work: 0.0, changed_cells: 0 }
    }

    fn bytes_for(&self, area: Area) -> usize {
        let sum_bytes = (self.spread | 1).ilog2() as usize / 8 + 1;
        area.lengths()[0] * (4 + self.used.len() * sum_bytes.next_power_of_two()) + self.outcomes.len()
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
