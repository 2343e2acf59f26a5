//! The `strong` bot at Sparklies, and the app's levels.

use std::collections::{HashSet, VecDeque};

use quadrille_core::game::{Random, Rng, Turn};
use quadrille_core::search::Search;
use quadrille_core::testing::{bot_turn, load, played, registry_of, start};
use quadrille_lab::Arena;
use quadrille_sparklies::{SAVES, Sparklies};

fn options(variant: &str) -> Vec<(&str, &str)> {
    variant.split_whitespace().map(|setting| setting.split_once('=').unwrap()).collect()
}

fn arena(variant: &str, bots: &[&str], games: u64) -> quadrille_lab::Standings {
    Arena::new(start(Sparklies, &options(variant)), bots.iter().copied(), games).run(|_| Ok(())).unwrap()
}

#[test]
fn it_beats_chain_on_every_board_with_and_without_ticks() {
    for (variant, games) in [
        ("size=7", 30),
        ("size=13", 10),
        ("board=wrap size=7", 40),
        ("size=7 players=3", 30),
        ("size=7 ticks=15", 20),
        ("board=wrap size=6 ticks=9", 20),
        ("board=hex size=10 ticks=21", 4),
        ("board=hex size=4 ticks=16 players=3", 21),
        ("size=6 schedule=Wc,Bc,Ba,Wa,(Bd,Wd)*10", 20),
    ] {
        let seats = start(Sparklies, &options(variant)).position().seat_names().len();
        let bots = [vec!["strong:sims=400"], vec!["chain:sims=400"; seats - 1]].concat();
        let standings = arena(variant, &bots, games);
        assert!(standings.wins[0] as f64 > 1.3 * games as f64 / seats as f64, "{variant}: {standings:?}");
    }
}

/// Two bots that both see no harm in rotating could go on for ever.
#[test]
fn it_finishes_games_against_itself_under_every_rule() {
    for variant in [
        "size=5 until=agreement",
        "size=5 until=quiet",
        "size=5 until=repetition",
        "board=hex size=3 until=quiet players=3",
        "size=5 swap=yes",
        "size=5 swap=yes ticks=5 opening=together",
        "size=5 handicap=B2",
        "size=5 handicap=control weaker=0",
        "size=5 handicap=activate",
        "size=5 handicap=deactivate",
        "size=6 players=6",
        "board=hex size=2",
        "size=3 goal=quadrille",
    ] {
        let seats = start(Sparklies, &options(variant)).position().seat_names().len();
        let standings = arena(variant, &vec!["strong:sims=300"; seats], 6);
        assert_eq!(standings.unfinished, 0, "{variant}");
    }
}

#[test]
fn it_swaps_for_a_good_opening_and_not_for_a_poor_one() {
    for seed in 0..4 {
        let answer = |opening| {
            let mut game = start(Sparklies, &[("size", "7"), ("swap", "yes")]);
            game.play(opening, &mut Rng::new(seed)).unwrap();
            bot_turn(&mut game, "strong:sims=5000", seed).0.remove(0)
        };
        assert_eq!(answer("Cd4 Ad4 D-"), "swap");
        assert_ne!(answer("Ca1 Aa1 D-"), "swap");
    }
}

#[test]
fn on_hexagons_it_sweeps_the_board_in_its_second_turn_in_a_few_moves_a_cell() {
    for (size, cells, seed) in [("4", 37), ("9", 217), ("13", 469)]
        .into_iter()
        .flat_map(|(size, cells)| (0..3).map(move |seed| (size, cells, seed)))
    {
        let mut game = start(Sparklies, &[("board", "hex"), ("size", size)]);
        for bot in ["strong", "greedy", "strong"] {
            bot_turn(&mut game, bot, seed);
        }
        assert!(game.position().winners().sole() == Some(0) && game.log().len() < 6 * cells, "{}", game.record());
    }
}

/// The best result that Black can get with two cells free, within the first `max_positions` of a full search.
fn best_result<G: Search>(game: &G, max_positions: usize) -> i64 {
    let (mut waiting, mut seen, mut best) = (VecDeque::from([game.start()]), HashSet::new(), -1);
    while let Some(state) = waiting.pop_front().filter(|_| best < 1 && seen.len() < max_positions) {
        let (margin, mut moves) = (game.score(&state, 0) - game.score(&state, 1), Vec::new());
        match game.turn(&state) {
            Turn::Seat(0) => game.moves(&state, &mut moves),
            // White takes the last cell, and that is the end.
            Turn::Seat(_) => best = best.max((margin - 1).signum()),
            _ => best = best.max(margin.signum()),
        }
        for mv in moves {
            let mut next = state.clone();
            game.apply(&mut next, mv);
            waiting.extend(seen.insert(game.view(&next, None)).then_some(next));
        }
    }
    best
}

#[test]
fn it_counts_the_endgame_as_a_full_search_does() {
    let (mut rng, mut results, mut missed) = (Rng::new(1), [0; 3], Vec::new());
    for _ in 0..400 {
        let colours: String = (0..25).map(|_| ['R', 'G', 'B'][rng.below(3)]).collect();
        // Black has a ragged strip on the left.
        let ends: Vec<_> = (0..5).map(|_| 1 + rng.below(3)).collect();
        let mut owners: Vec<_> = (0..25).map(|cell| if cell % 5 < ends[cell / 5] { '1' } else { '2' }).collect();
        let first = rng.below(25);
        (owners[first], owners[(first + 1 + rng.below(24)) % 25]) = ('0', '0');
        let owners: String = owners.into_iter().collect();
        let position = [("size", "5"), ("colours", &colours), ("owners", &owners)];
        let (best, mut game) =
            (best_result(&quadrille_sparklies::typed(&position).unwrap(), 20_000), start(Sparklies, &position));
        while game.position().turn() != Turn::Over {
            bot_turn(&mut game, "strong:sims=40000", 1);
        }
        results[(best + 1) as usize] += 1;
        let scores = game.position().scores();
        missed.extend(((scores[0] - scores[1]).signum() < best).then(|| game.record().to_string()));
    }
    assert!(results[0] > 30 && results[2] > 30, "{results:?}");
    assert!(missed.is_empty(), "{results:?}, and it missed {}", missed.join("\n"));
}

/// Black is eight cells behind, and a1 lies in the middle of its rotation.
#[test]
fn it_leaves_the_last_free_cell_until_it_has_taken_the_rest() {
    let colours = "RGRGRG GRGRGR GBBGRB GRGBBG BGRRGB RBGBRG";
    let owners = "011111 111111 122222 122222 222222 222220";
    let mut game = played(start(Sparklies, &[("size", "6"), ("colours", colours), ("owners", owners)]), "Cf6");
    while game.position().turn() != Turn::Over {
        bot_turn(&mut game, "strong", 1);
    }
    assert_eq!(game.position().winners().sole(), Some(0), "{}", game.record());
}

#[test]
fn each_level_beats_the_one_below_it() {
    let levels = registry_of(Sparklies).kind("sparklies").unwrap().about().opponents;
    assert!(levels.len() >= 5);
    // The best level thinks by the clock, which no test should depend on.
    fn repeatable(bot: &str) -> &str {
        if bot.contains("ms=") && !bot.contains("sims=") { "strong:sims=6000" } else { bot }
    }
    for (variant, games) in [("size=7", 40), ("size=5 ticks=9", 30)] {
        for [below, above] in levels.array_windows() {
            let standings = arena(variant, &[repeatable(&above.bot), &below.bot], games);
            assert!(standings.wins[0] > standings.wins[1], "{variant}, {}: {standings:?}", above.label);
        }
    }
}

#[test]
fn a_weak_level_makes_only_short_chains() {
    let deactivations = |bot| {
        let moves = bot_turn(&mut load(Sparklies, SAVES[1]), bot, 1).0;
        moves.iter().filter(|mv| mv.starts_with('D') && *mv != "D-").count()
    };
    assert_eq!(deactivations("chain:length=1"), 1);
    assert!((2..=4).contains(&deactivations("chain:length=4")) && deactivations("chain") > 20);
}

#[test]
fn with_ticks_it_takes_land_on_a_board_far_larger_than_most_that_it_learned_on() {
    let mut game = start(Sparklies, &options("size=24 ticks=21"));
    game.settle(&mut Rng::new(1)).unwrap();
    while game.log().len() < 500 {
        let bot = if game.position().turn() == Turn::Seat(1) { "strong:sims=100" } else { "chain:sims=100" };
        bot_turn(&mut game, bot, 1);
    }
    let scores = game.position().scores();
    assert!(scores[1] > scores[0] * 5 / 4, "{scores:?}");
}

#[test]
fn the_swap_rule_does_not_help_black() {
    let game = start(Sparklies, &options("size=7 ticks=15 swap=yes"));
    let swaps = |cell| bot_turn(&mut played(game.clone(), cell), "chain:sims=100", 0).0 == ["swap"];
    let opening = bot_turn(&mut game.clone(), "chain:sims=100", 0).0;
    assert!(swaps("Cd4") && !swaps("Ca1") && !swaps(&opening[0]), "{opening:?}");

    let black_wins = |variant| {
        let mut arena = Arena::new(start(Sparklies, &options(variant)), ["strong:sims=300"; 2], 200);
        (arena.fixed_seats, arena.seed) = (true, 5);
        arena.run(|_| Ok(())).unwrap().seat_wins[0]
    };
    assert!(black_wins("size=5 ticks=8 swap=yes") <= black_wins("size=5 ticks=8").max(110));
}
