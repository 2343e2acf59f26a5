//! A game as numbers, for programs that learn it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Game, Seat};

/// Numbers for a game's moves and views, from [`Game::encoding`]. With it, Python's learners can play the game.
pub trait Encoding<G: Game> {
    /// How many numbers there are for moves. Some may never be legal.
    fn action_count(&self) -> usize;

    /// The number of a move that [`Search::moves`](crate::search::Search::moves) lists. No two of one list share one.
    fn action(&self, mv: G::Move) -> usize;

    /// The sides of one plane of an observation: usually the rows and the columns.
    fn plane_shape(&self) -> Vec<usize>;

    /// Writes what a seat sees. It must give the same planes, in the same order, for every view and seat.
    fn observe(&self, view: &G::View, seat: Seat, planes: &mut Planes);

    /// Whether each of these moves is written as it would be among any others that pass this test.
    #[doc(hidden)]
    fn has_fixed_notation(&self, _legal: &[G::Move]) -> bool {
        true
    }

    /// [`Encoding::action`] for a whole list, at the cost of one call.
    #[doc(hidden)]
    fn actions(&self, moves: &[G::Move], actions: &mut Vec<u32>) {
        actions.extend(moves.iter().map(|&mv| self.action(mv) as u32));
    }

    /// Whether every plane is a set of 8 to 64 cells. If so, [`Encoding::observe_words`] is a quicker way to observe.
    #[doc(hidden)]
    fn has_word_planes(&self) -> bool {
        false
    }

    /// Gives each plane as the bits of a word.
    #[doc(hidden)]
    fn observe_words(&self, _view: &G::View, _seat: Seat, _words: &mut [u64]) {}
}

/// One plane of an observation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// What it shows.
    pub name: String,
    /// The values that it can have.
    pub range: RangeInclusive<i64>,
}

/// Where an observation is written, one plane after another.
pub struct Planes<'a> {
    cells: usize,
    /// What is still to be written.
    values: &'a mut [f32],
    /// If this is given, the planes are only listed.
    list: Option<&'a mut Vec<Plane>>,
}

/// Each byte's bits.
static BITS: [[f32; 8]; 256] = {
    let (mut table, mut at) = ([[0.0; 8]; 256], 0);
    while at < 8 * 256 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as f32;
        at += 1;
    }
    table
};

/// Writes a plane of 8 to 64 cells for each word.
#[inline(always)]
pub(crate) fn write_words(words: &[u64], cells: usize, values: &mut [f32]) {
    /// With the number of eights known, the inner loop is unrolled. The last eight may overlap the one before.
    #[inline(always)]
    fn write<const EIGHTS: usize>(words: &[u64], cells: usize, values: &mut [f32]) {
        // This spares the loop its bounds checks.
        assert!(cells >= 8 && cells > 8 * (EIGHTS - 1));
        for (plane, &word) in values.chunks_exact_mut(cells).zip(words) {
            for at in 0..EIGHTS {
                let first = if at + 1 == EIGHTS { cells - 8 } else { 8 * at };
                plane[first..][..8].copy_from_slice(&BITS[usize::from((word >> first) as u8)]);
            }
        }
    }
    match cells.div_ceil(8) {
        1 => write::<1>(words, cells, values),
        2 => write::<2>(words, cells, values),
        3 => write::<3>(words, cells, values),
        4 => write::<4>(words, cells, values),
        5 => write::<5>(words, cells, values),
        6 => write::<6>(words, cells, values),
        7 => write::<7>(words, cells, values),
        _ => write::<8>(words, cells, values),
    }
}

impl<'a> Planes<'a> {
    pub(crate) fn writing(cells: usize, values: &'a mut [f32]) -> Self {
        Self { cells, values, list: None }
    }

    pub(crate) fn listing(list: &'a mut Vec<Plane>) -> Self {
        Self { cells: 0, values: &mut [], list: Some(list) }
    }

    #[inline(always)]
    fn next(&mut self, name: impl Display, range: RangeInclusive<i64>) -> &mut [f32] {
        if let Some(list) = &mut self.list {
            std::hint::cold_path();
            list.push(Plane { name: name.to_string(), range });
        }
        self.values.split_off_mut(..self.cells).unwrap_or_default()
    }

    /// Adds a plane that has one value all over.
    #[inline(always)]
    pub fn number(&mut self, name: impl Display, range: RangeInclusive<i64>, value: i64) {
        self.next(name, range).fill(value as f32);
    }

    /// Adds a plane that is all 1 or all 0.
    #[inline(always)]
    pub fn flag(&mut self, name: impl Display, is_set: bool) {
        self.number(name, 0..=1, is_set.into());
    }

    /// Adds a plane with a value for each cell, in reading order.
    #[inline]
    pub fn each(&mut self, name: impl Display, range: RangeInclusive<i64>, value: impl Fn(usize) -> i64) {
        self.next(name, range).iter_mut().enumerate().for_each(|(cell, slot)| *slot = value(cell) as f32);
    }

    /// Adds a plane that is 1 on a set of cells. Cell `i` is bit `i % 64` of word `i / 64`.
    #[inline(always)]
    pub fn set(&mut self, name: impl Display, words: &[u64]) {
        for (part, &word) in self.next(name, 0..=1).chunks_mut(64).zip(words) {
            let bits = |first: usize| BITS[usize::from((word >> first) as u8)];
            part.as_chunks_mut().0.iter_mut().enumerate().for_each(|(at, eight)| *eight = bits(8 * at));
            // Writing some cells twice is quicker than writing the last few one by one.
            let length = part.len();
            match part.last_chunk_mut() {
                Some(last) => *last = bits(length - 8),
                None => part.copy_from_slice(&bits(0)[..length]),
            }
        }
    }

    /// Adds a plane for each seat but the first, of which the observer's is 1.
    #[inline(always)]
    pub fn seat(&mut self, seat: Seat, seats: usize) {
        for other in 1..seats {
            self.flag(std::fmt::from_fn(move |name| write!(name, "I am seat {other}")), other == seat);
        }
    }

    /// Lists the seats from the observer's on, each with a name for its planes. So `mine` always comes first.
    #[inline]
    pub fn sides(seat: Seat, seats: usize) -> impl Iterator<Item = (Seat, &'static str)> {
        const NAMES: [&str; super::MAX_SEATS] =
            ["mine", "theirs 1", "theirs 2", "theirs 3", "theirs 4", "theirs 5", "theirs 6", "theirs 7"];
        let name = move |after: usize| if seats == 2 && after == 1 { "theirs" } else { NAMES[after] };
        (seat..seats).chain(0..seat).zip((0..seats).map(name))
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn a_set_is_written_as_its_bits_are(words: [u64; 3], cells in 1..=192usize) {
        let mut values = vec![7.0; 2 * cells];
        let mut planes = Planes::writing(cells, &mut values);
        planes.set("fast", &words);
        planes.each("plain", 0..=1, |cell| (words[cell / 64] >> (cell % 64) & 1) as i64);
        assert_eq!(values[..cells], values[cells..]);
    }

    #[test]
    fn words_are_written_as_their_bits_are(words: [u64; 3], cells in 8..=64usize) {
        let mut values = vec![7.0; 3 * cells];
        write_words(&words, cells, &mut values);
        assert_eq!(values, Vec::from_iter(words.iter().flat_map(|word| (0..cells).map(move |cell| (word >> cell & 1) as f32))));
    }
}
