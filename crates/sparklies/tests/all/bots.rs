//! The bots at Sparklies.

use quadrille_core::game::{Seats, Turn};
use quadrille_core::testing::{bot_turn, load, played, start};
use quadrille_lab::Arena;
use quadrille_sparklies::{SAVES, Sparklies};

const BOTS: [&str; 8] = [
    "random",
    "greedy",
    "mcts:sims=1",
    "mcts:sims=300",
    "chain:sims=1",
    "chain:sims=3000",
    "strong:sims=1",
    "strong:sims=3000",
];

#[test]
fn every_bot_finishes_a_turn_from_any_step() {
    for (bot, begun) in BOTS.iter().flat_map(|bot| ["", "Cb2", "Cb2 Af4", "Cb2 Af4 Df4G"].map(|begun| (bot, begun))) {
        let mut game = played(load(Sparklies, SAVES[1]), begun);
        bot_turn(&mut game, bot, 1);
        assert_ne!(game.position().turn(), Turn::Seat(0), "{bot} after {begun}");
    }
}

/// The chequered block is walled in, so it could be rotated for ever to no purpose.
#[test]
fn chain_leaves_a_quadrille_that_cannot_grow() {
    let options =
        [("size", "5"), ("colours", "RGBBB GRBBB BBBBB BBBBB BBBBB"), ("owners", "11222 11222 22222 22200 22200")];
    let mut game = played(start(Sparklies, &options), "Ce5 Aa1 Da1R");
    let (moves, _) = bot_turn(&mut game, "chain:sims=100000", 1);
    assert!(moves.len() < 20, "{moves:?}");
    assert_eq!(game.position().turn(), Turn::Seat(1));
}

#[test]
fn chain_rotates_a_quadrille_further_than_the_designers_did() {
    let theirs = played(load(Sparklies, SAVES[0]), "Ch4 Ae7 De7B cycle:d4-f8").position().scores()[0];
    let mut game = load(Sparklies, SAVES[0]);
    let (moves, _) = bot_turn(&mut game, "chain", 1);
    assert!(game.position().scores()[0] > theirs);
    let turns_of = |cell: &str| moves.iter().filter(|mv| mv.starts_with(&format!("D{cell}"))).count();
    assert!(["d6", "e6", "e7", "f7"].iter().any(|cell| turns_of(cell) >= 3), "{moves:?}");
}

/// Black is a cell behind with two free, so it wins only by capturing in this turn.
#[test]
fn searching_bots_find_the_winning_turn() {
    let options = [("size", "3"), ("colours", "RBB GBB RBB"), ("owners", "112 212 020")];
    for bot in ["chain:sims=500", "mcts:sims=3000", "strong:sims=500"] {
        let mut game = start(Sparklies, &options);
        bot_turn(&mut game, bot, 1);
        while game.position().turn() != Turn::Over {
            bot_turn(&mut game, "greedy", 1);
        }
        assert_eq!(game.position().winners(), Seats::only(0), "{bot}: {}", game.record());
    }
}

#[test]
fn a_budget_covers_the_whole_turn() {
    for bot in ["mcts:sims=5000", "chain:sims=5000"] {
        let (moves, simulations) = bot_turn(&mut load(Sparklies, SAVES[1]), bot, 1);
        assert!(moves.len() >= 3);
        assert_eq!(simulations, 5000, "{bot}");
    }
}

#[test]
fn each_bot_beats_the_one_below_it() {
    for bots in [["greedy", "random"], ["mcts:sims=300", "random"], ["chain:sims=300", "mcts:sims=300"]] {
        let standings = Arena::new(start(Sparklies, &[("size", "7")]), bots, 40).run(|_| Ok(())).unwrap();
        assert!(standings.win_shares[0].low > 0.5, "{bots:?}: {standings:?}");
    }
}
