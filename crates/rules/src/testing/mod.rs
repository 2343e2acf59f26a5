//! What holds compiled code equal to the interpreter, for the tests and the fuzzer.

mod generator;

use quadrille_core::game::{Game, Random, Rng, Turn};
use quadrille_core::search::Search;

use crate::RuleGame;
pub use generator::random_rules;

/// Plays a game by both, a move or a short playout at a time, and panics at the first difference.
pub fn assert_both_agree(game: &RuleGame, seed: u64, most_moves: usize) {
    let (twin, mut rng, mut made) = (game.interpreted(), Rng::new(seed), 0);
    let (mut state, mut expected) = (game.start(), twin.start());
    game.prepare();
    while made < most_moves {
        let before = expected.clone();
        let did = match twin.turn(&expected) {
            Turn::Over => return,
            Turn::Chance => {
                game.roll(&mut state, &mut rng.clone());
                twin.roll(&mut expected, &mut rng);
                "the dice".to_owned()
            }
            Turn::Seat(_) => {
                let [moves, expected_moves] = [game, &twin].map(|game| {
                    let mut moves = Vec::new();
                    game.moves(&before, &mut moves);
                    moves
                });
                assert_eq!(moves, expected_moves, "the moves in\n{}\n{before:?}", twin.diagram(&before));
                if let limit @ 1.. = [0, 0, 0, 1, 1, 2, 7, 40][rng.below(8)] {
                    let count = game.play_at_random(&mut state, &mut rng.clone(), limit);
                    assert_eq!(
                        count,
                        twin.play_at_random(&mut expected, &mut rng, limit),
                        "a playout from\n{}",
                        twin.diagram(&before)
                    );
                    made += count;
                    format!("{count} random moves")
                } else {
                    let mv = moves[rng.below(moves.len())];
                    game.apply(&mut state, mv);
                    twin.apply(&mut expected, mv);
                    made += 1;
                    twin.write_move(mv)
                }
            }
        };
        assert_eq!(state, expected, "after {did} in\n{}\n{before:?}", twin.diagram(&before));
    }
}
