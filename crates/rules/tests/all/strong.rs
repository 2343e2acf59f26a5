//! The `strong` bot, on rule files.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::game::{Rng, Turn};
use quadrille_core::registry::{Kind, Match, Position};
use quadrille_core::search::Thinking;
use quadrille_core::testing::{bot_turn, played};
use quadrille_rules::testing::random_rules;
use quadrille_rules::{RuleFile, TEMPLATES, library};

use crate::{HEAD, game, library_file, read, start};

const SEARCHES: [&str; 4] = ["alphabeta", "evaluations", "rave", "playouts"];

/// The first bot's share, when it takes each seat in turn against copies of the other.
fn score(start: &Match, bots: [&str; 2], games: usize) -> f64 {
    let seats = start.position().seat_names().len();
    let play = |number: usize| {
        let (mut game, mut chance) = (start.rewound(0).unwrap(), Rng::new((number / seats) as u64));
        let mut players: Vec<_> = (0..seats)
            .map(|seat| start.position().player(bots[usize::from(seat != number % seats)]).unwrap())
            .collect();
        let mut thinking = Thinking::new(Rng::new(number as u64));
        game.settle(&mut chance).unwrap();
        while let Turn::Seat(seat) = game.position().turn() {
            game.let_play_turn(&mut players[seat], &mut thinking, &mut chance).unwrap();
            assert!(game.log().len() < 3000, "{game:?}");
        }
        let winners = game.position().winners();
        f64::from(winners.contains(number % seats)) / winners.iter().count() as f64
    };
    (0..games).map(play).sum::<f64>() / games as f64
}

fn template(name: &str) -> RuleFile {
    read(TEMPLATES.iter().find(|(known, _)| *known == name).unwrap().1)
}

#[test]
fn it_beats_plain_search_with_two_seats_or_more_with_dice_and_with_long_turns() {
    for (file, options, rival, least) in [
        (library_file("breakthrough").clone(), "width=5 height=6", "mcts:sims=200", 0.8),
        (library_file("reversi").clone(), "size=6", "mcts:sims=100", 0.8),
        (library_file("hex").clone(), "size=6", "mcts:sims=200", 0.65),
        (library_file("yavalath").clone(), "size=4 players=3", "mcts:sims=30", 0.45),
        (library_file("einstein").clone(), "", "random", 0.75),
        (template("riskit"), "", "random", 0.5),
        (template("sparklies"), "size=4", "random", 0.85),
    ] {
        let score = score(&start(&file, options), ["strong:sims=1500", rival], 24);
        assert!(score >= least, "{}: {score}", file.about().name);
    }
}

#[test]
fn what_it_learns_makes_it_stronger() {
    let score = score(
        &start(library_file("domineering"), "width=6 height=6"),
        ["strong:sims=60:learn=0.15", "strong:sims=60:learn=0"],
        60,
    );
    assert!(score > 0.75, "{score}");
}

#[test]
fn every_search_takes_a_win_blocks_a_loss_and_knows_it() {
    for search in SEARCHES {
        let bot = format!("strong:sims=20000:learn=0:search={search}");
        let game = |moves| played(start(library_file("fourinarow"), ""), moves);
        assert_eq!(bot_turn(&mut game("a1 b1 a2 b2 a3 b3"), &bot, 1).0, ["a4"], "{search}");
        assert_eq!(bot_turn(&mut game("a1 b1 a2 c1 a3"), &bot, 1).0, ["a4"], "{search}");
        let (mut forked, mut thinking) = (game("c1 c2 d1 d2"), Thinking::new(Rng::new(1)));
        forked.let_play(&mut forked.position().player(&bot).unwrap(), &mut thinking, 1).unwrap();
        assert!(["b1", "e1"].contains(&&*forked.log()[4].text) && thinking.chances[0] > 0.999, "{search}: {forked:?}");
    }
}

/// A few moves, with the chances that it saw.
fn opening(position: &Position, start: &Match, bot: &str) -> (Vec<String>, Vec<f32>) {
    let (mut game, mut thinking) = (start.resumed(position.clone()), Thinking::new(Rng::new(5)));
    let mut player = position.player(bot).unwrap();
    (0..4).for_each(|_| _ = game.let_play(&mut player, &mut thinking, 1).unwrap());
    (game.log().iter().map(|entry| entry.text.clone()).collect(), thinking.chances)
}

#[test]
fn its_play_is_the_same_in_the_interpreter_and_however_often_its_learning_is_interrupted() {
    const BOT: &str = "strong:sims=500:learn=0.22";
    let fresh = || read(&library_file("fourinarow").rules().unwrap());
    let start = start(&fresh(), "width=5 height=4");
    let expected = opening(start.position(), &start, BOT);
    assert_eq!(opening(&Position::start(game(&fresh(), "width=5 height=4").interpreted()), &start, BOT), expected);

    let (position, stop) = (Position::start(game(&fresh(), "width=5 height=4")), Arc::new(AtomicBool::new(false)));
    let mut player = position.player(BOT).unwrap();
    for _ in 0..40 {
        stop.store(false, Ordering::Relaxed);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_millis(8));
                stop.store(true, Ordering::Relaxed);
            });
            position.prepare_player(&mut player, &mut Thinking::stoppable(Rng::new(0), Arc::clone(&stop)));
        });
    }
    assert_eq!(opening(&position, &start, BOT), expected);
}

#[test]
fn it_ends_a_turn_that_could_go_on_for_ever() {
    let rules = "counter spins\nmove place\n    choose cell in empty\n    put stone on cell\n    then spin, stop\n\
        followup spin\n    choose by in 1..20\n    add by to spins\n    then spin, stop\nfollowup stop\n\
        win if spins < 0\nlose if stuck";
    for search in SEARCHES {
        let bot = format!("strong:sims=100:learn=0:search={search}");
        assert_eq!(score(&start(&read(&format!("{HEAD}{rules}")), ""), [&bot, &bot], 2), 0.5);
    }
}

#[test]
fn it_plays_every_game_of_the_library_and_any_random_one() {
    let mut rng = Rng::new(2);
    let random =
        std::iter::repeat_with(|| random_rules(&mut rng)).take(60).filter_map(|rules| RuleFile::read(&rules).ok());
    for (file, search) in library().iter().cloned().chain(random).zip(SEARCHES.into_iter().cycle()) {
        let (mut game, mut thinking) = (start(&file, ""), Thinking::new(Rng::new(1)));
        let mut player = game.position().player(&format!("strong:sims=200:learn=0.005:search={search}")).unwrap();
        thinking.memory = 50_000;
        while game.position().turn() != Turn::Over && game.log().len() < 30 {
            game.let_play(&mut player, &mut thinking, 1).unwrap();
            game.settle(&mut Rng::new(game.log().len() as u64)).unwrap();
            assert!((thinking.chances.iter().sum::<f32>() - 1.0).abs() < 0.01, "{:?} in {game:?}", thinking.chances);
        }
    }
}
