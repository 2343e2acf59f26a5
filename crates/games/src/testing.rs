//! Shorthand for tests that play these games. Each function panics where the test should fail.

use quadrille_core::game::{Record, Rng};
use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;

use crate::registry;

/// The designers' three saves.
pub const SAVES: [&str; 3] = [
    "3:9:2:4:1:201212221220010120200210000210213021202001011601535221600353101602535101600010122:3",
    "3:9:2:4:1:201212221220010520200210540610454551602545411601454521600545401602454501600010122:9",
    "3:9:2:4:1:143420001054532087268683477286864352078675522276883312087663506286665506211260183:4",
];

pub fn start(game: &str, options: &[(&str, &str)]) -> Match {
    registry().replay(&Record::new(game).with(options.iter().copied())).unwrap()
}

pub fn try_load(text: impl AsRef<[u8]>) -> quadrille_core::Result<Match> {
    registry().replay(&registry().read(text.as_ref())?)
}

pub fn load(text: &str) -> Match {
    try_load(text).unwrap()
}

pub fn played(mut game: Match, moves: &str) -> Match {
    game.play(moves, &mut Rng::new(0)).unwrap();
    game
}

pub fn refusal(game: &Match, moves: &str) -> String {
    let mut tried = game.clone();
    let error = tried.play(moves, &mut Rng::new(0)).unwrap_err();
    assert_eq!(tried, *game, "a refusal must change nothing");
    assert!(error.is_bad_input());
    error.to_string()
}

/// Lets a bot play one turn, and returns its moves and the work that it did.
pub fn bot_turn(game: &mut Match, bot: &str, seed: u64) -> (Vec<String>, u64) {
    game.settle(&mut Rng::new(seed)).unwrap();
    let (known, mut thinking) = (game.log().len(), Thinking::new(Rng::new(seed)));
    let mut player = game.position().player(bot).unwrap();
    game.let_play_turn(&mut player, &mut thinking, &mut Rng::new(seed)).unwrap();
    (game.log()[known..].iter().map(|entry| entry.text.clone()).collect(), thinking.simulations)
}
