//! The engine against its plain twin.

use proptest::prelude::*;
use quadrille::game::{Game, Random, Rng};
use quadrille::games::sparklies::classic;
use quadrille::search::playout;
use serde_json::json;

use super::cells;
use super::plain::{Move, Plain};
use crate::support::{seeded_cases, start};

fn written(mv: Move, size: usize) -> String {
    let name = |at: usize| format!("{}{}", char::from(b'a' + (at % size) as u8), at / size + 1);
    match mv {
        Move::Control(at) => format!("C{}", name(at)),
        Move::Activate(at) => format!("A{}", name(at)),
        Move::Deactivate(at, colour) => format!("D{}{colour}", name(at)),
        Move::Pass => "D-".to_owned(),
    }
}

/// Uniform play seldom makes a chain, so try a few moves and keep the one that leaves most active.
fn lively_move(plain: &Plain, legal: &[Move], rng: &mut Rng) -> Move {
    let activity = |mv: &Move| {
        let mut after = plain.clone();
        after.apply(*mv);
        after.cells.iter().filter(|cell| cell.active).count()
    };
    (0..3).map(|_| legal[rng.below(legal.len())]).max_by_key(activity).unwrap()
}

#[test]
fn every_size_plays_as_the_twin_does() {
    for size in 3..=26 {
        let mut rng = Rng::new(size as u64);
        let colours: String = (0..size * size).map(|_| ['R', 'G', 'B'][rng.below(3)]).collect();
        let mut plain = Plain::new(&colours);
        let mut game = start("sparklies", &[("size", &size.to_string()), ("colours", &colours)]);
        loop {
            let legal = plain.legal();
            assert_eq!(game.position().legal(), legal.iter().map(|&mv| written(mv, size)).collect::<Vec<_>>());
            assert_eq!(game.position().scores(), plain.scores());
            assert_eq!(game.position().turn().seat(), (!legal.is_empty()).then_some(plain.mover));
            if legal.is_empty() || rng.below(size * size) < 9 {
                let expected = plain
                    .cells
                    .iter()
                    .map(|cell| json!({"owner": cell.owner, "colour": cell.colour, "active": cell.active}));
                assert!(cells(&game).into_iter().map(|(_, cell)| cell).eq(expected), "{}", game.record());
            }
            if legal.is_empty() {
                break;
            }
            let mv = lively_move(&plain, &legal, &mut rng);
            plain.apply(mv);
            game.play(&written(mv, size), &mut rng).unwrap();
        }
    }
}

#[test]
fn a_playout_allocates_nothing() {
    let (game, mut rng) = (classic(), Rng::new(1));
    let mut state = game.start();
    quadrille::search::Search::roll(&game, &mut state, &mut rng);
    let used = allocation_counter::measure(|| assert!(playout(&game, &mut state, &mut rng) > 100));
    assert_eq!(used.count_total, 0);
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn a_fast_playout_is_a_uniform_choice_from_the_twins_list(colours in "[RGB]{81}", seed: u64) {
        let game = classic();
        let mut state = game.start();
        game.apply_chance(&mut state, &colours).unwrap();
        let length = playout(&game, &mut state, &mut Rng::new(seed));

        let (mut plain, mut rng) = (Plain::new(&colours), Rng::new(seed));
        for _ in 0..length {
            let legal = plain.legal();
            plain.apply(legal[rng.below(legal.len())]);
        }
        prop_assert!(plain.legal().is_empty());
        prop_assert_eq!(plain.scores(), [0, 1].map(|seat| game.score(&state, seat)));
    }
}
