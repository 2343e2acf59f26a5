//! Random playouts of classic 9×9 Sparklies, raced against the plain twin, which checks the answer.
//!
//! `cargo bench --bench playouts -- GAMES`. `scripts/count-instructions` runs it under callgrind.

#[path = "../tests/all/sparklies/plain.rs"]
mod plain;

use std::time::Instant;

use plain::Plain;
use quadrille::game::{Game, Random, Rng};
use quadrille::search::{Search, playout};

const BOARDS: usize = 100;
const SEED: u64 = 1;

/// Moves made, and the cells that Black ended with, over all the games.
type Totals = (usize, i64);

#[inline(never)]
fn measured_playouts<G: Search>(game: &G, starts: &[G::State], games: usize) -> Totals {
    let mut rng = Rng::new(SEED);
    starts.iter().cycle().take(games).fold((0, 0), |(moves, cells), start| {
        let mut state = start.clone();
        (moves + playout(game, &mut state, &mut rng), cells + game.score(&state, 0))
    })
}

fn plain_playouts(deals: &[String], games: usize) -> Totals {
    let (mut rng, mut totals) = (Rng::new(SEED), (0, 0));
    for deal in deals.iter().cycle().take(games) {
        let mut plain = Plain::new(deal);
        while let legal @ [_, ..] = &plain.legal()[..] {
            plain.apply(legal[rng.below(legal.len())]);
            totals.0 += 1;
        }
        totals.1 += plain.scores()[0];
    }
    totals
}

fn main() -> quadrille::Result<()> {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let (game, mut dealer) = (quadrille::games::sparklies::classic(), Rng::new(0));
    let deals: Vec<_> = (0..BOARDS).map(|_| game.draw_chance(&game.start(), &mut dealer)).collect();
    let mut starts = vec![game.start(); BOARDS];
    starts.iter_mut().zip(&deals).try_for_each(|(state, deal)| game.apply_chance(state, deal))?;

    let (mut totals, started) = ((0, 0), Instant::now());
    let allocations = allocation_counter::measure(|| totals = measured_playouts(&game, &starts, games)).count_total;
    let fast = started.elapsed().as_secs_f64();
    let expected = plain_playouts(&deals, games);
    let slow = started.elapsed().as_secs_f64() - fast;

    assert_eq!(totals, expected, "the engine and its plain twin played different games");
    assert_eq!(allocations, 0, "playouts must not allocate");
    println!("moves: {}", totals.0);
    println!("allocations: {allocations}");
    println!("million moves a second: {:.1}", totals.0 as f64 / fast / 1e6);
    println!("times the plain twin: {:.1}", slow / fast);
    Ok(())
}
