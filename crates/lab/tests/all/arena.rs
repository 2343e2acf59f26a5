//! Tournaments through the library.

use quadrille_core::Error;
use quadrille_core::game::Turn;
use quadrille_games::testing::start;
use quadrille_lab::{Arena, Bout, Elo, Format, Hypothesis, Sprt, Standings};

fn arena(games: u64) -> Arena {
    Arena::new(start("sparklies", &[("size", "4")]), ["mcts:sims=30", "chain:sims=30"], games)
}

fn run(arena: &Arena) -> (Standings, Vec<Bout>) {
    let mut bouts = Vec::new();
    let keep = |bout: &Bout| {
        assert_eq!(bout.number, bouts.len() as u64);
        bouts.push(bout.clone());
        Ok(())
    };
    (arena.run(keep).unwrap(), bouts)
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
    let deals = |arena: &Arena| run(arena).1.iter().map(|bout| bout.game.log()[0].text.clone()).collect::<Vec<_>>();
    let firsts = |arena: &Arena| run(arena).1.iter().map(|bout| bout.bots[0]).collect::<Vec<_>>();
    let swapped = deals(&arena);
    assert!(swapped[0] == swapped[1] && swapped[1] != swapped[2] && swapped[2] == swapped[3]);
    assert_eq!(firsts(&arena), [0, 1, 0, 1]);

    arena.fixed_seats = true;
    assert_ne!(deals(&arena)[0], deals(&arena)[1]);
    assert_eq!(firsts(&arena), [0; 4]);
}

#[test]
fn the_standings_agree_with_the_games() {
    let (standings, games) = run(&arena(101));
    let (mut wins, mut seat_wins) = (vec![0; 2], vec![0; 2]);
    for Bout { number, game, .. } in &games {
        if let Some(seat) = game.position().winners().sole() {
            seat_wins[seat] += 1;
            wins[(seat + *number as usize) % 2] += 1;
        }
    }
    assert_eq!(standings.draws, 101 - wins.iter().sum::<u64>());
    assert_eq!((standings.games, standings.wins, standings.seat_wins), (101, wins, seat_wins));

    let lengths: Vec<f64> = games.iter().map(|bout| (bout.game.log().len() - 1) as f64).collect();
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
    assert!(games.iter().all(|bout| bout.game.position().turn() != Turn::Over));
}

#[test]
fn a_failure_to_keep_a_game_stops_the_run() {
    let full = Error::system("the disk is full");
    assert_eq!(arena(1_000_000_000).run(|bout| if bout.number == 3 { Err(full.clone()) } else { Ok(()) }), Err(full));
}

#[test]
fn pairs_of_games_are_counted_together() {
    let (standings, games) = run(&Arena::new(start("tictactoe", &[]), ["mcts:sims=20", "mcts:sims=10"], 201));
    let halves =
        |bout: &Bout| bout.game.position().winners().sole().map_or(1, |seat| 2 * usize::from(bout.bots[seat] == 0));
    let mut counts = [0; 5];
    games.chunks_exact(2).for_each(|pair| counts[halves(&pair[0]) + halves(&pair[1])] += 1);
    assert_eq!((standings.pentanomial, standings.elo), (Some(counts), Some(Elo::of_pairs(counts))));
    assert_eq!(standings.meetings[0].points[0], games.iter().map(halves).sum::<usize>() as f64 / 2.0);
}

#[test]
fn a_pair_of_games_shares_its_random_opening() {
    let mut arena = Arena::new(start("tictactoe", &[("width", "6"), ("height", "6")]), ["greedy", "random"], 4);
    arena.random_moves = 3;
    let openings: Vec<_> = run(&arena).1.iter().map(|bout| bout.game.log()[..3].to_vec()).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3]);
}

#[test]
fn an_sprt_stops_at_the_same_game_on_any_number_of_threads() {
    for (bots, verdict) in [
        (["strong", "random"], Hypothesis::H1),
        (["random", "strong"], Hypothesis::H0),
        (["strong", "strong"], Hypothesis::H0),
    ] {
        let [one, three] = [1, 3].map(|threads| {
            let mut arena = Arena::new(start("tictactoe", &[]), bots, 100_000);
            (arena.sprt, arena.threads) = (Some(Sprt::new(0.0, 50.0)), Some(threads));
            run(&arena)
        });
        assert!(
            one == three && one.0.finished && one.0.games == one.1.len() as u64 && one.0.games < 200,
            "{:?}",
            one.0
        );
        assert_eq!(one.0.sprt.unwrap().accepted, Some(verdict));
    }
}

#[test]
fn every_format_finds_the_best_bot() {
    let bots = ["random", "mcts:sims=5", "mcts:sims=20", "strong", "random"];
    for (format, meetings, champion) in [
        (Format::RoundRobin, 10, None),
        (Format::Gauntlet, 4, None),
        (Format::Groups { size: 3, advance: 1 }, 5, Some(3)),
        (Format::Knockout, 4, Some(3)),
    ] {
        let mut arena = Arena::new(start("tictactoe", &[]), bots, 60);
        arena.format = format;
        let (standings, games) = run(&arena);
        assert_eq!((standings.meetings.len(), standings.champion, games.len()), (meetings, champion, 60 * meetings));
        assert_eq!(standings.played.iter().sum::<u64>(), 2 * standings.games);
        let ratings = standings.ratings.unwrap();
        assert!(
            ratings[3].low > ratings[0].high && ratings.iter().all(|rating| rating.elo <= ratings[3].elo),
            "{ratings:?}"
        );
    }
}

#[test]
fn bots_are_rated_in_a_game_for_three() {
    let standings =
        run(&Arena::new(start("riskit", &[("players", "3")]), ["random", "scoring", "random", "random"], 90)).0;
    let ratings = standings.ratings.unwrap();
    assert_eq!(standings.played, [270; 4]);
    assert!(
        [0, 2, 3].into_iter().all(|bot| ratings[1].low > ratings[bot].high && ratings[bot].high > ratings[0].low),
        "{ratings:?}"
    );
}
