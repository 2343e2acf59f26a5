//! Checks edits and views against a plain map of cells.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;

type Plain = BTreeMap<(i64, i64), u8>;

fn plain() -> impl Strategy<Value = Plain> {
    let coords = prop_oneof![(-6..6i64, -6..6i64), (-200..200i64, -200..200i64)];
    proptest::collection::btree_map(coords, 1..8u8, 0..200)
}

fn tree(cells: impl IntoIterator<Item = ((i64, i64), u8)>) -> Cells {
    Cells::from_states(cells.into_iter().map(|((x, y), state)| (x, y, state))).unwrap()
}

fn rect() -> impl Strategy<Value = Rect> {
    (-220..20i64, -220..20i64, 1..400u64, 1..400u64).prop_map(|(x, y, width, height)| Rect { x, y, width, height })
}

fn contains(rect: Rect, (x, y): (i64, i64)) -> bool {
    rect.margin_around(Rect { x, y, width: 1, height: 1 }) >= 0
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(64))]

    #[test]
    fn clearing_and_covering_leave_the_right_cells(cells in plain(), top in plain(), window in rect()) {
        let whole = tree(cells.clone());
        prop_assert_eq!(whole.without(window), tree(cells.clone().into_iter().filter(|&(at, _)| !contains(window, at))));
        prop_assert_eq!(whole.masked_by(&tree(top.clone())), tree(cells.into_iter().filter(|(at, _)| !top.contains_key(at))));
    }

    #[test]
    fn mirroring_cells_agrees_with_mirroring_rectangles(cells in plain()) {
        for mirror in [Mirror::LeftRight, Mirror::TopBottom, Mirror::Diagonal] {
            let image = |(&(x, y), &state): (&(i64, i64), &u8)| {
                let Rect { x, y, .. } = mirror.rect(Rect { x, y, width: 1, height: 1 });
                ((x, y), state)
            };
            prop_assert_eq!(tree(cells.clone()).mirrored(mirror), tree(cells.iter().map(image)));
        }
    }

    #[test]
    fn a_pixel_is_shaded_by_the_cells_in_it(cells in plain(), window in rect(), zoom in 1..9u32) {
        let view = View::around(window, zoom);
        let (mut counts, Rect { x: left, y: top, .. }) = (vec![0; view.size().0 * view.size().1], view.rect());
        for &(x, y) in cells.keys().filter(|&&at| contains(view.rect(), at)) {
            counts[((y - top) >> zoom) as usize * view.size().0 + ((x - left) >> zoom) as usize] += 1;
        }
        let shade = |count: u32| match (count, (count * 8) >> (2 * zoom)) {
            (0, _) => 0,
            _ if zoom >= TILE_LEVEL => 3,
            (_, 0) => 1,
            (_, 1 | 2) => 2,
            _ => 3,
        };
        prop_assert_eq!(tree(cells).shades(view), counts.into_iter().map(shade).collect::<Vec<u8>>());
    }
}
