//! The engine against its plain twin.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use quadrille_core::game::{Game, Random, Record, Rng};
use quadrille_core::registry::Match;
use quadrille_core::search::{Search, playout};
use quadrille_core::testing::{registry_of, seeded_cases};
use quadrille_sparklies::Sparklies;
use serde_json::json;

use super::cells;
use super::plain::{Move, Plain, Rules};

fn written(mv: Move, coordinates: &[(i32, i32)]) -> String {
    let name = |at: usize| format!("{}{}", char::from(b'a' + coordinates[at].0 as u8), coordinates[at].1 + 1);
    match mv {
        Move::Control(at) => format!("C{}", name(at)),
        Move::Activate(at) => format!("A{}", name(at)),
        Move::Deactivate(at, colour) => format!("D{}{colour}", name(at)),
        Move::Pass => "D-".to_owned(),
    }
}

/// Uniform play seldom makes a chain, so try a few moves and keep the one that leaves the most cells active.
fn lively_move(plain: &Plain, legal: &[Move], rng: &mut Rng) -> Move {
    let activity = |mv: &Move| {
        let mut after = plain.clone();
        after.apply(*mv);
        after.cells.iter().filter(|cell| cell.active).count()
    };
    (0..1 + rng.below(3)).map(|_| legal[rng.below(legal.len())]).max_by_key(activity).unwrap()
}

fn deal(rules: &Rules, rng: &mut Rng) -> String {
    rules.coordinates().iter().map(|_| ['R', 'G', 'B'][rng.below(3)]).collect()
}

fn start(rules: &Rules, colours: &str) -> Match {
    let options = rules.options().into_iter().chain([("colours", colours.to_owned())]);
    registry_of(Sparklies).replay(&Record::new("sparklies").with(options)).unwrap()
}

/// Plays a game under `rules` on the twin, and under `same` on the engine.
fn play_side_by_side(rules: &Rules, same: &Rules, seed: u64) {
    let (mut rng, coordinates) = (Rng::new(seed), rules.coordinates());
    let colours = deal(rules, &mut rng);
    let (mut plain, mut game) = (Plain::new(rules, &colours), start(same, &colours));
    for _ in 0..5000 {
        let legal = plain.legal();
        assert_eq!(game.position().legal(), legal.iter().map(|&mv| written(mv, &coordinates)).collect::<Vec<_>>());
        assert_eq!(game.position().scores(), (0..rules.players).map(|seat| plain.score(seat)).collect::<Vec<_>>());
        assert_eq!(game.position().turn().seat(), (!legal.is_empty()).then(|| plain.mover()));
        if legal.is_empty() || rng.below(coordinates.len()) < 3 {
            let expected = plain
                .cells
                .iter()
                .map(|cell| json!({"owner": cell.owner, "colour": cell.colour, "active": cell.active}));
            assert!(cells(&game).into_iter().map(|(_, cell)| cell).eq(expected), "{}", game.record());
        }
        if legal.is_empty() {
            return;
        }
        let mv = lively_move(&plain, &legal, &mut rng);
        plain.apply(mv);
        game.play(&written(mv, &coordinates), &mut rng).unwrap();
    }
}

#[test]
fn every_size_of_every_board_plays_as_the_twin_does() {
    for (board, sizes) in [("square", 3..=26), ("wrap", 25..=26), ("hex", 2..=13)] {
        for size in sizes {
            let rules = Rules { board, size, players: 2, ..Rules::default() };
            play_side_by_side(&rules, &rules, size as u64);
        }
    }
}

#[test]
fn a_playout_allocates_nothing() {
    for preset in ["classic", "ten-ticks", "white-claims-first", "three-player-hex"] {
        let (game, mut rng) = (quadrille_sparklies::typed(&[("preset", preset)]).unwrap(), Rng::new(1));
        let mut state = game.start();
        game.roll(&mut state, &mut rng);
        let used = allocation_counter::measure(|| assert!(playout(&game, &mut state, &mut rng) > 40));
        assert_eq!(used.count_total, 0, "{preset}");
    }
}

fn boards() -> impl Strategy<Value = Rules> {
    let shapes = select(&[("square", 3), ("square", 6), ("wrap", 3), ("wrap", 5), ("hex", 2), ("hex", 4)][..]);
    (shapes, 2..=6_usize).prop_map(|((board, size), players)| Rules { board, size, players, ..Rules::default() })
}

fn variants() -> impl Strategy<Value = Rules> {
    let rounds = (vec(6..30_usize, 1..4), select(&["", "", "agreement", "quiet", "repetition"][..]), any::<bool>());
    let leaders = select(&["next", "fixed", "rotating", "fewest"][..]);
    let steps = vec((0..6_usize, select(&['C', 'A', 'D', 'D', 'D'][..])), 0..20);
    (boards(), 0..5, rounds, leaders, steps).prop_map(|(board, order, (ticks, until, together), leader, steps)| {
        match order {
            0 => board,
            1 => Rules {
                schedule: steps.iter().map(|&(seat, step)| (seat % board.players, step)).chain([(1, 'C')]).collect(),
                ..board
            },
            _ => Rules { ticks: if until.is_empty() { ticks } else { Vec::new() }, until, together, leader, ..board },
        }
    })
}

proptest! {
    #![proptest_config(seeded_cases(400))]

    #[test]
    fn every_variant_plays_as_the_twin_does(rules in variants(), seed: u64) {
        play_side_by_side(&rules, &rules, seed);
    }

    #[test]
    fn ticks_are_the_same_schedule_written_out(board in boards(), ticks in 1..40_usize, together: bool, seed: u64) {
        let players = board.players;
        let rules = Rules { ticks: vec![ticks], together: together && ticks >= players, ..board.clone() };
        let round = |round: usize| {
            let plain_ticks = (if rules.together { players } else { 0 }..ticks).map(move |tick| ((round * ticks + tick) % players, 'D'));
            rules.opening(round * ticks % players).into_iter().chain(plain_ticks)
        };
        let written_out = Rules { schedule: (0..players).flat_map(round).collect(), ..board };
        play_side_by_side(&written_out, &rules, seed);
        play_side_by_side(&rules, &written_out, seed);
    }

    #[test]
    fn a_fast_playout_is_a_uniform_choice_from_the_twins_list(rules in variants(), seed: u64) {
        let (options, colours) = (rules.options(), deal(&rules, &mut Rng::new(!seed)));
        let game = quadrille_sparklies::typed(&options.iter().map(|(key, value)| (*key, &**value)).collect::<Vec<_>>()).unwrap();
        let mut state = game.start();
        game.apply_chance(&mut state, &colours).unwrap();
        let length = playout(&game, &mut state, &mut Rng::new(seed));

        let (mut plain, mut rng) = (Plain::new(&rules, &colours), Rng::new(seed));
        for _ in 0..length {
            let legal = plain.legal();
            plain.apply(legal[rng.below(legal.len())]);
        }
        prop_assert!(plain.legal().is_empty());
        prop_assert!((0..rules.players).all(|seat| plain.score(seat) == game.score(&state, seat)));
    }
}
