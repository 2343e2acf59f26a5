//! Perfect play once few layouts are left: the guess that goes on to win in the most of them.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::Cell;
use rustc_hash::FxHashMap;

use super::super::setup::Minefield;
use super::layouts::Layout;
use super::{Knowledge, Odds};

/// A limit six times as high wins no measurably more games, and takes three times as long.
const MAX_LAYOUTS: f64 = 500.0;
/// Stands for a mine in `Endgame::shows`.
const MINE: u8 = 9;

/// Returns `None` if there are too many layouts, or if the search needs more than `max_work`.
pub(super) fn best_guess(rules: &Minefield, known: &Knowledge, odds: &Odds, max_work: usize) -> Option<Cell> {
    if !odds.is_exact || known.unknown > Layout::BITS as usize || odds.log_layouts > MAX_LAYOUTS.ln() {
        return None;
    }
    let (cells, layouts) = odds.all_layouts(rules, known);
    let mut endgame = Endgame::new(rules, &cells, &layouts, max_work);
    let everything: Vec<_> = (0..layouts.len() as u16).collect();
    let (_, best) = endgame.best(&everything, &(0..cells.len() as u8).collect::<Vec<_>>())?;
    // If no cell gives information, every way of playing wins in exactly one layout, so there is no best cell.
    best.map(|index| cells[usize::from(index)])
}

struct Endgame {
    /// What each cell shows in each layout.
    shows: Vec<Vec<u8>>,
    /// A random number for each layout. A set of layouts is hashed as the sum of these.
    tags: Vec<u64>,
    solved: FxHashMap<u64, usize>,
    work_left: usize,
}

impl Endgame {
    fn new(rules: &Minefield, cells: &[Cell], layouts: &[Layout], work_left: usize) -> Self {
        let shown = |(bit, &cell): (usize, &Cell)| {
            let near = cells.iter().enumerate().filter(|(_, other)| rules.around.of(cell).contains(other));
            let near: Layout = near.fold(0, |mask, (bit, _)| mask | 1 << bit);
            layouts
                .iter()
                .map(|layout| if layout >> bit & 1 == 1 { MINE } else { (layout & near).count_ones() as u8 })
                .collect()
        };
        let mut rng = Rng::new(0);
        Self {
            shows: cells.iter().enumerate().map(shown).collect(),
            tags: layouts.iter().map(|_| rng.bits()).collect(),
            solved: FxHashMap::default(),
            work_left,
        }
    }

    /// The number of `layouts` in which the best play wins.
    fn wins(&mut self, layouts: &[u16], cells: &[u8]) -> Option<usize> {
        if layouts.len() == 1 {
            return Some(1);
        }
        let key = layouts.iter().fold(0, |sum: u64, &layout| sum.wrapping_add(self.tags[usize::from(layout)]));
        if let Some(&wins) = self.solved.get(&key) {
            return Some(wins);
        }
        let (wins, _) = self.best(layouts, cells)?;
        self.solved.insert(key, wins);
        Some(wins)
    }

    /// The most layouts that can be won, and the cell to open first. Only `cells` can still tell layouts apart.
    fn best(&mut self, layouts: &[u16], cells: &[u8]) -> Option<(usize, Option<u8>)> {
        self.work_left = self.work_left.checked_sub((layouts.len() + 8) * cells.len())?;
        // A cell that can show only one number is never worth a risk, now or later.
        let mut informative = Vec::with_capacity(cells.len());
        for &cell in cells {
            let shows = &self.shows[usize::from(cell)];
            let (numbers, mines) = layouts.iter().fold((0_u16, 0_u16), |(numbers, mines), &layout| {
                let shown = shows[usize::from(layout)];
                (numbers | 1 << shown, mines + u16::from(shown == MINE))
            });
            let numbers = (numbers & !(1 << MINE)).count_ones() as u8;
            if numbers > 1 {
                informative.push((mines, u8::MAX - numbers, cell));
            }
        }
        informative.sort_unstable();
        let cells: Vec<_> = informative.iter().map(|&(.., cell)| cell).collect();

        let mut best = (1, None);
        let mut sorted = vec![0; layouts.len()];
        for (mines, _, cell) in informative {
            let mut upper_bound = layouts.len() - usize::from(mines);
            if upper_bound <= best.0 {
                break;
            }
            let ends = self.sort_by_number(layouts, cell, &mut sorted);
            for (start, end) in std::iter::once(0).chain(ends).zip(ends).take(MINE.into()) {
                if end > start && upper_bound > best.0 {
                    upper_bound -= end - start - self.wins(&sorted[start..end], &cells)?;
                }
            }
            if upper_bound > best.0 {
                best = (upper_bound, Some(cell));
            }
            if mines == 0 {
                break;
            }
        }
        Some(best)
    }

    /// Counting sort of `layouts` into `sorted` by what `cell` shows. Returns the offset at which each number's run
    /// ends.
    fn sort_by_number(&self, layouts: &[u16], cell: u8, sorted: &mut [u16]) -> [usize; MINE as usize + 1] {
        let shown = |layout: u16| usize::from(self.shows[usize::from(cell)][usize::from(layout)]);
        let mut offsets = [0; MINE as usize + 1];
        layouts.iter().for_each(|&layout| offsets[shown(layout)] += 1);
        offsets.iter_mut().fold(0, |start, offset| start + std::mem::replace(offset, start));
        for &layout in layouts {
            sorted[offsets[shown(layout)]] = layout;
            offsets[shown(layout)] += 1;
        }
        offsets
    }
}
