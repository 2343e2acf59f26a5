//! A few cells, as a list, and running them alone.

use crate::kernel::{Area, AreaKernel, Counter, Instructions, Lookup};
use crate::{Cells, Rect, Rule};

/// Cells sort in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
    pub(crate) state: u8,
}

impl Cell {
    pub(crate) fn moved(self, [dx, dy]: [i64; 2]) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub(super) fn distance(self, other: Self) -> i64 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }
}

/// The cells in reading order.
pub(crate) fn listed(cells: &Cells, window: Rect) -> Vec<Cell> {
    let mut list = Vec::new();
    cells.for_each_in(window, |x, y, state| list.push(Cell { y, x, state }));
    list.sort_unstable();
    list
}

pub(crate) fn bounds(cells: &[Cell]) -> Rect {
    let each = cells.iter().map(|&Cell { x, y, .. }| Rect { x, y, width: 1, height: 1 });
    each.reduce(Rect::joined).unwrap_or(Rect::centred(0, 0))
}

/// How far one sorted list has moved to become another, if it has the same shape.
pub(crate) fn shift_between(earlier: &[Cell], later: &[Cell]) -> Option<[i64; 2]> {
    let shift = [later.first()?.x - earlier.first()?.x, later[0].y - earlier[0].y];
    (earlier.len() == later.len() && earlier.iter().zip(later).all(|(one, other)| one.moved(shift) == *other))
        .then_some(shift)
}

/// Sorts a sorted list into groups, each of which is joined by steps of at most `distance`.
pub(super) fn clusters(cells: &[Cell], distance: i64) -> Vec<Vec<Cell>> {
    let (mut sets, mut starts) = (Sets::new(cells.len()), vec![0; distance as usize + 1]);
    for (at, cell) in cells.iter().enumerate() {
        // For each row above, the first cell that could be near only ever moves on.
        for (up, start) in (0..).zip(&mut starts) {
            let place = |other: &Cell| (other.y, other.x);
            while place(&cells[*start]) < (cell.y - up, cell.x - distance) {
                *start += 1;
            }
            let near = cells[*start..at].iter().take_while(|other| place(other) <= (cell.y - up, cell.x + distance));
            (*start..).zip(near).for_each(|(other, _)| sets.join(at, other));
        }
    }
    sets.groups(cells.iter().copied())
}

/// Disjoint sets of indices (union-find).
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn first(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            (self.0[at], at) = (self.0[self.0[at]], self.0[at]);
        }
        at
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// Shares out an item for each index, in order.
    pub(super) fn groups<T>(mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (mut groups, mut places) = (Vec::new(), vec![0; self.0.len()]);
        for (at, item) in items.into_iter().enumerate() {
            let first = self.first(at);
            if first == at {
                places[at] = groups.len();
                groups.push(Vec::with_capacity(8));
            }
            groups[places[first]].push(item);
        }
        groups
    }
}

/// Runs cells on an open plane. For a few, it is far quicker than starting an engine.
pub(super) struct Runner {
    kernel: Kernel,
    pub(super) reach: i64,
    cells: Vec<u8>,
    next: Vec<u8>,
}

enum Kernel {
    /// For even generations, and for odd.
    Lookup(Box<[Lookup; 2]>),
    Counter(Box<Counter>),
}

impl Runner {
    pub(super) fn new(rule: &Rule) -> Self {
        let kernel = match Counter::new(rule, Instructions::best()) {
            Some(counter) => Kernel::Counter(Box::new(counter)),
            None => Kernel::Lookup(Box::new([false, true].map(|is_odd| Lookup::new(rule, is_odd)))),
        };
        Self { kernel, reach: rule.reach(), cells: Vec::new(), next: Vec::new() }
    }

    pub(super) fn step(&mut self, cells: &[Cell], is_odd: bool) -> Vec<Cell> {
        let rect = bounds(cells).grown(self.reach);
        let (area, around) =
            (Area { rect, reach: self.reach as usize, is_first_flipped: false }, rect.grown(self.reach));
        let (pitch, margin, [read, written]) = (area.pitch(), area.margin(), area.lengths());
        self.cells.clear();
        self.cells.resize(read, 0);
        cells.iter().for_each(|cell| {
            self.cells[margin + (cell.y - around.y) as usize * pitch + (cell.x - around.x) as usize] = cell.state
        });
        let (mut next, width) = (Vec::with_capacity(cells.len() + 8), rect.width as usize);
        let mut add = |row: usize, column: usize, state: u8| {
            next.extend((state != 0).then_some(Cell { y: rect.y + row as i64, x: rect.x + column as i64, state }));
        };
        match &mut self.kernel {
            Kernel::Counter(counter) => {
                self.next.resize(written, 0);
                counter.step(area, is_odd, &self.cells, &mut self.next);
                for (row, states) in self.next.chunks(pitch).take(rect.height as usize).enumerate() {
                    (0..width).for_each(|column| add(row, column, states[column]));
                }
            }
            Kernel::Lookup(lookups) => {
                for row in 0..rect.height as usize {
                    let above = &self.cells[margin + row * pitch..];
                    // Eight empty columns hold six cells that have no neighbour.
                    let is_empty = |at: usize| (0..3).all(|down| above[down * pitch + at..].starts_with(&[0; 8]));
                    for first in (0..width).step_by(6).filter(|&first| !is_empty(first)) {
                        for column in first..width.min(first + 6) {
                            add(row, column, lookups[usize::from(is_odd)].next_at(&above[column..], pitch));
                        }
                    }
                }
            }
        }
        next
    }
}
