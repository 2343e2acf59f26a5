//! Tournaments through the library.

use std::collections::BTreeMap;
use std::sync::Mutex;

use quadrille::Error;
use quadrille::game::Turn;
use quadrille::lab::{Arena, Standings};
use quadrille::registry::Match;

use crate::support::start;

fn arena(games: u64) -> Arena {
    Arena::new(start("sparklies", &[("size", "4")]), ["mcts:sims=30", "chain:sims=30"], games)
}

fn run(arena: &Arena) -> (Standings, Vec<Match>) {
    let games = Mutex::new(BTreeMap::new());
    let keep = |number, game: &Match| {
        games.lock().unwrap().insert(number, game.clone());
        Ok(())
    };
    (arena.run(keep).unwrap(), games.into_inner().unwrap().into_values().collect())
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let with = |seed, threads| {
        let mut arena = arena(21);
        (arena.seed, arena.threads) = (seed, Some(threads));
        run(&arena)
    };
    assert_eq!(with(7, 1), with(7, 2));
    assert_eq!(with(7, 1), with(7, 5));
    assert_ne!(with(7, 1).1, with(8, 1).1);
}

#[test]
fn seats_are_swapped_on_the_same_board() {
    let mut arena = arena(4);
    let deals = |arena: &Arena| run(arena).1.iter().map(|game| game.log()[0].text.clone()).collect::<Vec<_>>();
    let swapped = deals(&arena);
    assert!(swapped[0] == swapped[1] && swapped[1] != swapped[2] && swapped[2] == swapped[3]);
    assert_eq!([0, 1, 2, 3].map(|game| arena.bot_in(0, game)), [0, 1, 0, 1]);

    arena.fixed_seats = true;
    assert_ne!(deals(&arena)[0], deals(&arena)[1]);
    assert_eq!([0, 1, 2, 3].map(|game| arena.bot_in(0, game)), [0; 4]);
}

#[test]
fn the_standings_are_those_of_the_games() {
    let (standings, games) = run(&arena(101));
    let (mut wins, mut seat_wins) = (vec![0; 2], vec![0; 2]);
    for (number, game) in games.iter().enumerate() {
        if let Some(seat) = game.position().winners().sole() {
            seat_wins[seat] += 1;
            wins[(seat + number) % 2] += 1;
        }
    }
    assert_eq!(standings.draws, 101 - wins.iter().sum::<u64>());
    assert_eq!((standings.games, standings.wins, standings.seat_wins), (101, wins, seat_wins));

    let lengths: Vec<f64> = games.iter().map(|game| (game.log().len() - 1) as f64).collect();
    let mean = lengths.iter().sum::<f64>() / 101.0;
    let sd = (lengths.iter().map(|length| (length - mean).powi(2)).sum::<f64>() / 100.0).sqrt();
    assert!((standings.length.mean - mean).abs() < 1e-9 && (standings.length.sd - sd).abs() < 1e-9);
    assert_eq!(standings.length.max as f64, lengths.iter().copied().fold(0.0, f64::max));
}

#[test]
fn a_game_that_reaches_the_cap_is_unfinished() {
    let mut arena = arena(6);
    arena.move_cap = 7;
    let (standings, games) = run(&arena);
    assert_eq!((standings.unfinished, standings.draws, standings.wins), (6, 0, vec![0, 0]));
    assert_eq!((standings.length.min, standings.length.max), (7, 7));
    assert!(games.iter().all(|game| game.position().turn() != Turn::Over));
}

#[test]
fn a_failure_to_keep_a_game_stops_the_run() {
    let full = Error::system("the disk is full");
    assert_eq!(arena(1_000_000_000).run(|number, _| if number == 3 { Err(full.clone()) } else { Ok(()) }), Err(full));
}
