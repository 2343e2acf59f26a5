//! Checks the bit planes against a simple implementation of the rules as the manual gives them.

use proptest::prelude::*;
use quadrille_core::game::Rng;

use super::planes::Layout;
use super::*;
use crate::{mutant, ready_made};

/// The owner and age of each cell.
type Board = Vec<Vec<Option<(usize, u8)>>>;

fn step(board: &Board, viruses: &[Virus], rng: &mut Rng) -> Board {
    let (size, layout) = (board.len(), Layout::new(board.len()));
    let bits: Vec<Vec<u64>> = (0..6).map(|_| (0..layout.words).map(|_| rng.bits()).collect()).collect();
    let mut next = vec![vec![None; size]; size];
    // Ties are drawn in the order of the words and their bits.
    let mut order: Vec<_> = (0..size).flat_map(|y| (0..size).map(move |x| (x, y))).collect();
    order.sort_by_key(|&(x, y)| layout.locate(x, y));
    for (x, y) in order {
        let (word, bit) = layout.locate(x, y);
        let die = |first: usize| 1 + (0..3).map(|at| u8::from(bits[first + at][word] & bit != 0) << at).sum::<u8>();
        let around = (0..9)
            .filter(|&at| at != 4)
            .filter_map(|at| *board.get((y + at / 3).checked_sub(1)?)?.get((x + at % 3).checked_sub(1)?)?);
        let claims = |&seat: &usize| {
            let (virus, [first, last]) = (&viruses[seat], viruses[seat].breeding);
            let parents = around.clone().filter(|&(owner, age)| owner == seat && (first..=last).contains(&age)).count();
            let chance = match board[y][x] {
                None => virus.reproduction,
                Some((owner, _)) if owner == seat => 0,
                Some(_) => virus.aggressiveness,
            };
            virus.birth >> parents & 1 == 1 && die(0) <= chance
        };
        let lives_on = |(seat, age): (usize, u8)| {
            let (virus, friends) = (&viruses[seat], around.clone().filter(|&(owner, _)| owner == seat).count());
            let age = age + u8::from(die(3) <= virus.ageing);
            (virus.survival >> friends & 1 == 1 && age <= virus.lifespan).then_some((seat, age))
        };
        next[y][x] = match (0..viruses.len()).filter(claims).collect::<Vec<_>>()[..] {
            [] => board[y][x].and_then(lives_on),
            [seat] => Some((seat, 1)),
            ref rivals => Some((rivals[rng.below(rivals.len())], 1)),
        };
    }
    next
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(24))]

    #[test]
    fn the_planes_follow_the_rules(seed: u32, colonies in 1..=4usize, size in prop_oneof![32..34u16, 63..67u16, Just(128)]) {
        let mut rng = Rng::new(seed.into());
        let mut draw = || mutant(ready_made()[rng.below(ready_made().len())], &mut rng);
        let viruses: Vec<_> = (0..colonies).map(|_| draw()).collect();
        let (side, mut rng) = (usize::from(size), Rng::new(seed.into()));
        let mut board = vec![vec![None; side]; side];
        for (seat, cells) in starts(&viruses, side, &mut rng).into_iter().enumerate() {
            cells.into_iter().for_each(|(x, y)| board[y][x] = Some((seat, 1)));
        }
        Dish { size, generations: 100 }.fight(&viruses, seed, |field| {
            let found: Board = (0..side).map(|y| (0..side).map(|x| field.cell(x, y)).collect()).collect();
            assert!(found == board, "generation {}", field.generation());
            let area = |seat| board.iter().flatten().flatten().filter(|cell| cell.0 == seat).count() as u16;
            assert_eq!(field.areas(), (0..colonies).map(area).collect::<Vec<_>>());
            board = step(&board, &viruses, &mut rng);
        });
    }
}

#[test]
fn no_direction_is_favoured() {
    let lopsided = Virus { shape: 0b00001_00111, ..ready_made()[0] };
    let (mut rng, mut counts) = (Rng::new(1), [0.0_f64; 8]);
    for _ in 0..4000 {
        // Count one cell of each start by its octant of the field. Cells on a diagonal are not counted.
        let (x, y) = starts(&[lopsided; 4], 32, &mut rng)[3][0];
        let (across, down) = (x.min(31 - x), y.min(31 - y));
        counts[usize::from(x < 16) * 4 + usize::from(y < 16) * 2 + usize::from(across < down)] +=
            f64::from(across != down);
    }
    let mean = counts.iter().sum::<f64>() / 8.0;
    // Chi-squared with seven degrees of freedom, at p = 0.001.
    assert!(counts.iter().map(|count| (count - mean).powi(2) / mean).sum::<f64>() < 24.3, "{counts:?}");
}
