//! Turns a neighbourhood into a few *taps*: places in tables of running sums, whose weighted total is the count.
//!
//! With running sums along the rows, only each row's ends need taps. Those ends mostly lie on straight edges. With
//! running sums of the first sums in an edge's direction, the whole edge needs only two. So a square takes four taps at
//! any range, and a diamond or a hexagon eight. A circle's edge has about as many straight parts as its range.

use std::collections::BTreeMap;

/// Across and down. The first is for the row sums themselves, and the last for the edge of a chequerboard.
pub(super) const DIRECTIONS: [[i32; 2]; 5] = [[0, 0], [0, 1], [1, 1], [-1, 1], [0, 2]];
/// A shorter edge takes fewer taps cell by cell.
const MIN_EDGE: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Tap {
    /// An index into [`DIRECTIONS`].
    pub(super) table: usize,
    pub(super) offset: [i32; 2],
    pub(super) weight: i32,
}

/// The row sums add up every `stride`th cell.
pub(super) fn taps(reach: i32, stride: i32, weight: impl Fn(i32, i32) -> i32) -> Vec<Tap> {
    let weight = |dx: i32, dy| if dx.abs() <= reach { weight(dx, dy) } else { 0 };
    let places = (-reach..=reach).flat_map(|dy| (-reach - stride..=reach).map(move |dx| (dy, dx)));
    let ends = places.map(|(dy, dx)| ((dy, dx), weight(dx, dy) - weight(dx + stride, dy)));
    let (mut ends, mut taps): (BTreeMap<_, _>, _) = (ends.filter(|&(_, weight)| weight != 0).collect(), Vec::new());
    while let Some(((y, x), weight)) = ends.pop_first() {
        let along = |table: usize, steps: i32| [x + steps * DIRECTIONS[table][0], y + steps * DIRECTIONS[table][1]];
        let length = |table| {
            1 + (1..).map(|steps| along(table, steps)).take_while(|&[x, y]| ends.get(&(y, x)) == Some(&weight)).count()
                as i32
        };
        let longest = (1..DIRECTIONS.len()).rev().map(|table| (table, length(table))).max_by_key(|&(_, length)| length);
        let Some((table, length)) = longest.filter(|&(_, length)| length >= MIN_EDGE) else {
            taps.push(Tap { table: 0, offset: [x, y], weight });
            continue;
        };
        for [x, y] in (1..length).map(|steps| along(table, steps)) {
            ends.remove(&(y, x));
        }
        taps.extend([(length - 1, weight), (-1, -weight)].map(|(steps, weight)| Tap {
            table,
            offset: along(table, steps),
            weight,
        }));
    }
    taps
}
