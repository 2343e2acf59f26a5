//! The dense engine's kernel for rule tables and Super rules. With few states, a neighbourhood is read as a number in
//! that base, many cells at once, and the number is its place in a list of next states.

use quadrille_core::search::vectorised;

use super::Lookup;
use super::area::{Area, AreaKernel, BAND, Stepped};
use crate::Rule;
use crate::rule::Neighbourhood;

/// Enough for 21 states with four neighbours, or 5 with eight. Three digits in such a base fit in 16 bits.
const MAX_ENTRIES: u64 = 1 << 22;

pub(crate) struct Indexed {
    lookup: Lookup,
    has_diagonals: bool,
    base: u16,
    /// One more than each neighbourhood's next state, or 0 until it is first met. It is empty if there are too many.
    entries: Vec<u8>,
    places: Vec<u32>,
    cell_cost: f64,
}

fn entry_count(rule: &Rule) -> Option<usize> {
    let digits = if rule.neighbourhood == Neighbourhood::Adjacent { 5 } else { 9 };
    let count = (u64::from(rule.last_state()) + 1).saturating_pow(digits);
    (count <= MAX_ENTRIES).then_some(count as usize)
}

impl Indexed {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            lookup: Lookup::new(rule, false),
            has_diagonals: rule.neighbourhood != Neighbourhood::Adjacent,
            base: u16::from(rule.last_state()) + 1,
            entries: vec![0; entry_count(rule).unwrap_or(0)],
            places: vec![0; BAND],
            cell_cost: Self::cell_cost(rule),
        }
    }

    /// The estimated nanoseconds for a cell.
    pub(crate) fn cell_cost(rule: &Rule) -> f64 {
        if entry_count(rule).is_some() { 0.7 } else { 3.0 }
    }

    /// `cells` starts at the first cell's north-west neighbour.
    #[inline(always)]
    fn run_band(&mut self, cells: &[u8], pitch: usize, next: &mut [u8]) {
        if self.entries.is_empty() {
            return (0..).zip(next).for_each(|(at, next)| *next = self.lookup.next_at(&cells[at..], pitch));
        }
        let (base, places) = (self.base, &mut self.places[..next.len()]);
        let [nw, n, ne, w, c, e, sw, s, se] = std::array::from_fn(|at| &cells[at / 3 * pitch + at % 3..][..next.len()]);
        let (number, cube) =
            (|[a, b, c]: [u8; 3]| (u16::from(a) * base + u16::from(b)) * base + u16::from(c), u32::from(base.pow(3)));
        if self.has_diagonals {
            for at in 0..places.len() {
                let outer = number([nw[at], n[at], ne[at]]) * cube as u16 + number([sw[at], s[at], se[at]]);
                places[at] = u32::from(outer) * cube + u32::from(number([w[at], c[at], e[at]]));
            }
        } else {
            for at in 0..places.len() {
                places[at] = u32::from(number([0, n[at], s[at]])) * cube + u32::from(number([w[at], c[at], e[at]]));
            }
        }
        for (next, places) in next.as_chunks_mut::<8>().0.iter_mut().zip(places.as_chunks::<8>().0) {
            (0..8).for_each(|at| next[at] = self.entries[places[at] as usize]);
        }
        if next.iter().fold(u8::MAX, |least, &entry| least.min(entry)) == 0 {
            for (at, next) in next.iter_mut().enumerate().filter(|(_, entry)| **entry == 0) {
                *next = self.lookup.next_at(&cells[at..], pitch) + 1;
                self.entries[places[at] as usize] = *next;
            }
        }
        next.iter_mut().for_each(|entry| *entry -= 1);
    }
}

impl AreaKernel for Indexed {
    fn step(&mut self, area: Area, _: bool, cells: &[u8], next: &mut [u8]) -> Stepped {
        let (pitch, states) = (area.pitch(), &cells[area.first()..]);
        let length = area.rect.height as usize * pitch;
        let mut changed_cells = 0;
        let changed = vectorised(
            #[inline(always)]
            || {
                for (at, next) in (0..).step_by(BAND).zip(next[..length].chunks_mut(BAND)) {
                    self.run_band(&cells[area.margin() + at..], pitch, next);
                    let differing = next.iter().zip(&states[at..]).map(|(next, state)| u16::from(next != state));
                    changed_cells += u32::from(differing.sum::<u16>());
                }
                area.differences(next, states)
            },
        );
        let (work, cache_work) = (self.cell_cost * length as f64, std::mem::take(&mut self.lookup.work));
        Stepped { changed, work, cache_work, changed_cells }
    }

    fn bytes_for(&self, area: Area) -> usize {
        area.lengths()[0] + self.entries.len() + self.lookup.bytes()
    }
}
