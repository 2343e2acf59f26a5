//! The Hexeract as a turn-based game, and its bots.

use quadrille_core::game::{Seats, Turn};
use quadrille_core::testing::{played, refusal, start};
use quadrille_hexeract::Hexeract;
use quadrille_lab::Arena;

#[test]
fn a_week_is_a_round_and_every_fourth_brings_a_payday() {
    let movies =
        |weeks: usize| played(start(Hexeract, &[]), &"end end ".repeat(weeks - 1)).position().holdings(1).remove(3);
    assert_eq!([3, 4, 7, 8].map(movies), [0, 1, 1, 2].map(|count| ("movies".into(), count)));
    let game = played(start(Hexeract, &[]), "move [0,1,1,1,1,1] grant:movie:red ride:001111 end");
    assert!(refusal(&game, "move:011111 move:001111").contains("has been used"));
    assert!(refusal(&game, "deregister").contains("stays in the game"));
    // Twelve steps, three grants to each of two seats, and the end of the turn.
    assert_eq!(start(Hexeract, &[]).position().legal().len(), 19);
}

#[test]
fn seeing_the_truth_or_the_time_limit_ends_the_game() {
    let small = |players| start(Hexeract, &[("dimensions", "1"), ("win", "1"), ("weeks", "2"), ("players", players)]);
    let winners = |players, moves| played(small(players), moves).position().winners();
    assert_eq!(winners("2", "move:0 climb see:the:truth:blue"), Seats::only(1));
    assert_eq!(winners("2", "move:0 climb end move:0 climb end end end"), Seats::only(1));
    assert_eq!(winners("1", "move:0 climb end end"), Seats::NONE);
}

#[test]
fn an_intent_is_usable_after_a_week_unless_it_is_objected_to() {
    let game = played(start(Hexeract, &[]), "move:011111 grant:fence:red fence end intend:011111 end");
    played(game.clone(), "end enter:011111");
    assert!(refusal(&game, "object:blue end enter:011111").contains("Red owns a fence there, and objects"));
}

#[test]
fn the_last_seat_can_be_late_and_absent() {
    let mut game = start(Hexeract, &[("late", "2"), ("absent", "1")]);
    assert!(refusal(&game, "grant:movie:blue").contains("Blue is not a player"));
    let mut order = String::new();
    for _ in 0..13 {
        order += if game.position().turn() == Turn::Seat(0) { "R" } else { "b" };
        game = played(game, "end");
    }
    assert_eq!(order, "RRRbRbRbRbRRb");
}

#[test]
fn the_climber_wins_alone_in_the_least_time_and_strong_beats_it() {
    let wins = |options, bots: &[&str], games| {
        Arena::new(start(Hexeract, options), bots.iter().copied(), games).run(|_| Ok(())).unwrap().wins
    };
    assert_eq!(wins(&[("players", "1"), ("weeks", "24")], &["climber"], 10), [10]);
    let against = wins(&[("dimensions", "4")], &["strong:sims=60", "climber"], 60);
    assert!(against[0] >= 40, "{against:?}");
}
