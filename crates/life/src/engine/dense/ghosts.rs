//! The ring of cells around a surface whose edges are joined with a twist or a shift.

use super::layout::Layout;
use super::slab::Slab;
use crate::rule::Surface;

/// A row, a word of that, and a bit of that.
type Place = (usize, (usize, u32));

pub(super) struct Ghosts {
    /// Each ghost, and the cell that it copies.
    pairs: Vec<[Place; 2]>,
    layout: Layout,
}

impl Ghosts {
    pub(super) fn new(surface: Surface, layout: Layout) -> Self {
        let Surface::Joined(inner, _) = surface else { return Self { pairs: Vec::new(), layout } };
        let outer = inner.grown(1);
        let rows = (outer.x..outer.right()).flat_map(|x| [[x, outer.y], [x, inner.bottom()]]);
        let ring = rows.chain((inner.y..inner.bottom()).flat_map(|y| [[outer.x, y], [inner.right(), y]]));
        let place = |[x, y]: [i64; 2]| ((y - outer.y) as usize, layout.place((x - outer.x) as usize));
        Self { pairs: ring.filter_map(|ghost| Some([ghost, surface.source(ghost)?].map(place))).collect(), layout }
    }

    pub(super) fn bytes(surface: Surface) -> u128 {
        let Surface::Joined(rect, _) = surface else { return 0 };
        u128::from(2 * (rect.width + rect.height) + 4) * size_of::<[Place; 2]>() as u128
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Makes each ghost a copy of its cell, or else clears it.
    pub(super) fn set(&self, slabs: &mut [Slab], planes: usize, copies: bool) {
        for plane in 0..planes {
            for &[(y, (word, bit)), (from_y, (from_word, from_bit))] in &self.pairs {
                let [to, from] = [y, from_y].map(|y| slabs.partition_point(|slab| slab.rows.end <= y));
                let cell = slabs[from].row(plane, from_y)[from_word] >> from_bit & u64::from(copies);
                let word = &mut slabs[to].row_mut(plane, y as isize)[word];
                *word = *word & !(1 << bit) | cell << bit;
            }
            for slab in slabs.iter_mut() {
                slab.rows.clone().for_each(|y| self.layout.fill_padding(slab.row_mut(plane, y as isize)));
            }
        }
    }
}
