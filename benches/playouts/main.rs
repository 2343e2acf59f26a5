//! Times random playouts of Sparklies against the plain twin from the tests, which also checks the answer.
//!
//! `cargo run --release --example playouts -- [classic|ticks|hex|hex-ticks] [GAMES]`.
//! `scripts/count-instructions` runs it under callgrind.

#[path = "../../crates/sparklies/tests/all/plain.rs"]
mod plain;

use std::time::Instant;

use quadrille_core::game::{Game, Random, Rng};
use quadrille_core::search::{Search, playout};

use plain::{Plain, Rules};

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

fn plain_playouts(starts: &[Plain], games: usize) -> Totals {
    let (mut rng, mut totals) = (Rng::new(SEED), (0, 0));
    for mut plain in starts.iter().cycle().take(games).cloned() {
        while let legal @ [_, ..] = &plain.legal()[..] {
            plain.apply(legal[rng.below(legal.len())]);
            totals.0 += 1;
        }
        totals.1 += plain.score(0);
    }
    totals
}

fn main() -> quadrille_core::Result<()> {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let classic = Rules { size: 9, players: 2, ..Rules::default() };
    let rules = match std::env::args().find(|argument| ["ticks", "hex", "hex-ticks"].contains(&&**argument)).as_deref()
    {
        Some("ticks") => Rules { ticks: vec![15], ..classic },
        Some("hex") => Rules { board: "hex", size: 5, ..classic },
        Some(_) => Rules { board: "hex", size: 5, players: 3, ticks: vec![31], ..classic },
        None => classic,
    };
    let options = rules.options();
    let options: Vec<_> = options.iter().map(|(key, value)| (*key, &**value)).collect();
    let (game, mut dealer) = (quadrille_sparklies::typed(&options)?, Rng::new(0));
    let deals: Vec<_> = (0..BOARDS).map(|_| game.draw_chance(&game.start(), &mut dealer)).collect();
    let mut starts = vec![game.start(); BOARDS];
    starts.iter_mut().zip(&deals).try_for_each(|(state, deal)| game.apply_chance(state, deal))?;
    let plain_starts: Vec<_> = deals.iter().map(|deal| Plain::new(&rules, deal)).collect();

    let (mut totals, started) = ((0, 0), Instant::now());
    let allocations = allocation_counter::measure(|| totals = measured_playouts(&game, &starts, games)).count_total;
    let fast = started.elapsed().as_secs_f64();
    let expected = plain_playouts(&plain_starts, games);
    let slow = started.elapsed().as_secs_f64() - fast;

    assert_eq!(totals, expected, "the engine and its plain twin played different games");
    assert_eq!(allocations, 0, "playouts must not allocate");
    println!("moves: {}", totals.0);
    println!("allocations: {allocations}");
    println!("million moves a second: {:.1}", totals.0 as f64 / fast / 1e6);
    println!("times the plain twin: {:.1}", slow / fast);
    Ok(())
}
