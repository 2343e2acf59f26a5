//! How many moves each of two seats would have, and how many cells only that seat could move to.

use quadrille_core::game::Reporting;
use quadrille_core::search::Search;

use super::patterns::BUCKETS;
use crate::layout::Cells;
use crate::play::{Move, RuleGame, State};

pub(super) const TABLES: usize = 6;

pub(super) struct Mobility<'a> {
    game: &'a RuleGame,
    supposed: State,
    moves: Vec<Move>,
}

impl<'a> Mobility<'a> {
    pub(super) fn new(game: &'a RuleGame, start: &State) -> Self {
        Self { game, supposed: start.clone(), moves: Vec::new() }
    }

    /// An entry in each table.
    pub(super) fn entries(&mut self, state: &State) -> [usize; TABLES] {
        self.supposed.clone_from(state);
        self.supposed.fields[self.game.rules.equipment.progress.followups.word] = 0;
        let (mut counts, mut targets) = ([0; 2], [Cells::EMPTY; 2]);
        for seat in 0..2 {
            self.supposed.seat = seat;
            self.moves.clear();
            self.game.moves(&self.supposed, &mut self.moves);
            counts[seat] = self.moves.len() as i32;
            self.moves.iter().filter_map(|&mv| self.game.cell_taken(mv)).for_each(|cell| targets[seat].insert(cell));
        }
        let words = self.game.rules.layout.words();
        let only = |seat: usize| {
            (0..words).map(|word| (targets[seat].0[word] & !targets[1 - seat].0[word]).count_ones() as i32).sum::<i32>()
        };
        let (first, second) = (only(0), only(1));
        let size = |count: i32| bucket(count).min(BUCKETS - 1);
        let lead = |lead: i32| {
            (BUCKETS / 2).wrapping_add_signed(lead.signum() as isize * bucket(lead.abs()).min(BUCKETS / 2 - 1) as isize)
        };
        let buckets = [
            size(counts[0]),
            size(counts[1]),
            size(first),
            size(second),
            lead(counts[0] - counts[1]),
            lead(first - second),
        ];
        std::array::from_fn(|table| table * BUCKETS + buckets[table])
    }
}

/// Small counts have a bucket each, and larger ones share.
#[inline]
fn bucket(count: i32) -> usize {
    (count as usize).min((8.0 * count as f32).sqrt() as usize)
}
