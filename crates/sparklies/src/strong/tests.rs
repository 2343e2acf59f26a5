//! The flood fill of a sketch, against the same turn played move by move.

use quadrille_core::game::{Game, Random, Rng, Settings};
use quadrille_core::registry::Kind;
use quadrille_core::search::Search;

use super::super::Sparklies;
use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::super::order::Step;
use super::turns::{Breadth, Sketch, Turns};
use super::waves::Waves;

/// Plays games of random turns. Returns the number of rotations, how many fell short of their sketch, and their mean
/// moves for each cell gained.
fn survey(options: &[(&str, &str)], games: usize) -> (usize, usize, f64) {
    let settings = Settings::read(&Sparklies.options(), options.iter().copied()).unwrap();
    let (engine, mut rng) = (Engine::<4>::new(Sparklies.setup(&settings).unwrap()), Rng::new(1));
    let (mut rotations, mut short, mut moves, mut gained) = (0, 0, 0, 0);
    for _ in 0..games {
        let mut state = engine.start();
        engine.roll(&mut state, &mut rng);
        while state.step != Step::Over {
            let (seat, mut turns) = (state.mover, Vec::new());
            let check = &mut |promised: &Field<4>, sketch: Sketch<4>| {
                let played = Waves { engine: &engine, seat }.play_out(&state.field, &sketch);
                if sketch.reach.is_some() {
                    rotations += 1;
                    short += usize::from(!(*promised.owned_by(seat) - *played.field.owned_by(seat)).is_empty());
                    moves += played.moves.len();
                    gained += played.field.owned_by(seat).len() - state.field.owned_by(seat).len();
                } else {
                    assert!(
                        (*promised.owned_by(seat) - *played.field.owned_by(seat)).is_empty()
                            || played.field.free.is_empty()
                    );
                }
                turns.push(played);
            };
            Turns::new(&engine, seat, &state.field, Breadth::Near, check).list(true);
            let chosen = turns.into_iter().max_by_key(|turn| turn.field.owned_by(seat).len() as usize + rng.below(4));
            for mv in chosen.unwrap().moves.into_iter().chain([Move::Pass]) {
                if state.step != Step::Over && state.mover == seat {
                    engine.check(&state, mv).unwrap();
                    engine.make(&mut state, mv);
                }
            }
        }
    }
    (rotations, short, moves as f64 / f64::from(gained))
}

#[test]
fn waves_capture_what_the_sketch_promised_in_few_moves() {
    for (option, games) in [(("size", "9"), 30), (("size", "5"), 30), (("size", "15"), 4), (("board", "wrap"), 15)] {
        let (rotations, short, moves_per_cell) = survey(&[option], games);
        assert!(rotations > 1000 && short < rotations / 16, "{option:?}: {short} of {rotations} fell short");
        assert!(moves_per_cell < 25.0, "{option:?}: {moves_per_cell}");
    }
}
