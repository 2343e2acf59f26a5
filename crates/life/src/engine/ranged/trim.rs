//! A birth needs many live neighbours, so most of the empty space within a long range of a pattern cannot change. This
//! cuts it from an area, by the populations of the rows and columns.

use rustc_hash::FxHashMap;

use super::tiles::{Corner, Layout, Tile};
use crate::kernel::Instructions;
use crate::rule::Family;
use crate::{Rect, Rule};

/// With a shorter range, it costs more than it saves.
const MIN_REACH: i64 = 24;
/// Empty runs of this many cells are skipped.
const BLOCK: usize = 64;

/// The fewest live cells in range that can give a birth, if trimming suits the rule.
pub(super) fn fewest_for_birth(rule: &Rule) -> Option<u32> {
    let Family::Larger(larger) = &rule.family else { return None };
    if rule.reach() < MIN_REACH || rule.has_live_background(true) || larger.state_weights().is_some() {
        return None;
    }
    let heaviest = larger.offsets().map(|(dx, dy)| larger.weight(dx, dy)).fold(1, i32::max);
    u32::try_from(larger.birth.first()?[0] / heaviest).ok()
}

/// The part of `rect` that has live cells or enough in range, if any has. It also tightens the tiles' bounds.
pub(super) fn trimmed(
    tiles: &mut FxHashMap<Corner, Tile>,
    layout: Layout,
    instructions: Instructions,
    rect: Rect,
    fewest: u32,
) -> Option<Rect> {
    let (reach, side, around) = (layout.reach as usize, layout.side as usize, rect.grown(layout.reach));
    let (mut rows, mut columns) = (vec![0; around.height as usize], vec![0; around.width as usize]);
    layout.for_each_piece(around, |piece| {
        let Some(tile) = tiles.get_mut(&piece.corner) else { return };
        let Some(part) = tile.occupied_part(piece) else { return };
        let rows = &mut rows[(part.y + piece.shift.1) as usize..][..part.height as usize];
        let columns = &mut columns[(part.x + piece.shift.0) as usize..][..part.width as usize];
        let cells = &tile.states[part.y as usize * side + part.x as usize..];
        instructions.vectorise(
            #[inline(always)]
            || tally(cells, side, rows, columns),
        );
        if tile.occupied == Some(part) {
            let ends = |lines: &[u16]| {
                Some([
                    lines.iter().position(|&count| count > 0)? as i64,
                    lines.iter().rposition(|&count| count > 0)? as i64 + 1,
                ])
            };
            let found = ends(columns).zip(ends(rows));
            tile.occupied = found.map(|([left, right], [top, bottom])| {
                Rect::between((left, top), (right, bottom)).moved(part.x, part.y)
            });
        }
    });
    let ([left, right], [top, bottom]) = (needed(&columns, reach, fewest)?, needed(&rows, reach, fewest)?);
    Some(Rect::between((left, top), (right, bottom)).moved(rect.x, rect.y))
}

/// Adds the live cells of a rectangle to the populations of its rows and columns.
#[inline(always)]
fn tally(cells: &[u8], pitch: usize, rows: &mut [u16], columns: &mut [u16]) {
    let (blocks, rest) = columns.as_chunks_mut::<BLOCK>();
    for (population, row) in rows.iter_mut().zip(cells.chunks(pitch)) {
        // Testing a whole block is quicker than testing what is left of one.
        let last = &row[blocks.len() * BLOCK..];
        for (columns, block) in blocks.iter_mut().zip(row.as_chunks::<BLOCK>().0) {
            if *block != [0; BLOCK] {
                *population += add_live(block, columns);
            }
        }
        if last.first_chunk() != Some(&[0; BLOCK]) {
            *population += add_live(last, rest);
        }
    }
}

#[inline(always)]
fn add_live(states: &[u8], columns: &mut [u16]) -> u16 {
    let mut population = 0;
    for (column, &state) in columns.iter_mut().zip(states) {
        (*column, population) = (*column + u16::from(state != 0), population + u16::from(state != 0));
    }
    population
}

/// The first line that may change, and the one after the last. `populations` has `reach` more lines at each end.
fn needed(populations: &[u16], reach: usize, fewest: u32) -> Option<[i64; 2]> {
    let mut in_range: u32 = populations[..2 * reach].iter().copied().map(u32::from).sum();
    let mut found = None;
    for (line, window) in (0..).zip(populations.windows(2 * reach + 1)) {
        in_range += u32::from(window[2 * reach]);
        if window[reach] > 0 || in_range >= fewest {
            found = Some([found.map_or(line, |[first, _]: [i64; 2]| first), line + 1]);
        }
        in_range -= u32::from(window[0]);
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use quadrille_core::game::{Random, Rng};

    use super::*;
    use crate::engine::ranged::Ranged;
    use crate::engine::{Backend, Engine, Setup};
    use crate::kernel::Counter;
    use crate::samples::pick;
    use crate::{Cells, Memory};

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(40))]

        #[test]
        fn trimming_changes_nothing(seed: u64) {
            let rng = &mut Rng::new(seed);
            let [width, height] = [(); 2].map(|()| 5 + rng.below(40) as u32);
            let cells = Cells::soup(width, height, 0.6, seed, Memory::default()).unwrap();
            let birth = 1 + rng.below((width * height) as usize * 6 / 10);
            let (states, shape, surface) =
                (pick(rng, &[2, 4]), pick(rng, &["M", "C", "L"]), pick(rng, &["", ":T130,300", ":P300,130"]));
            let text = format!("R25,C{states},S{birth}-{0},B{birth}-{0},N{shape}{surface}", birth * 3 / 2);
            let rule: Rule = text.parse().unwrap();
            prop_assert_eq!(fewest_for_birth(&rule), Some(birth as u32));
            let setup = Setup::new(rule.clone(), Instructions::best(), 1, Memory::default());
            let [mut trimmed, mut whole] = [(); 2]
                .map(|()| Ranged::new(&setup, Box::new(Counter::new(&rule, Instructions::best()).unwrap()), Engine::Sparse, &cells).unwrap());
            whole.fewest_for_birth = None;
            for generation in 0..6 {
                for engine in [&mut trimmed, &mut whole] {
                    engine.run(&1u8.into(), generation % 2 == 1).unwrap();
                }
                prop_assert_eq!(trimmed.cells(Memory::default()), whole.cells(Memory::default()), "{}", text);
            }
        }
    }
}
