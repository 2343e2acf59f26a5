//! How long a no-guess board takes to lay, beside an ordinary one. The solver then clears each.
//!
//! `cargo bench --bench no_guess -- BOARDS` lays BOARDS expert boards, as many of the densest on each shape, and a
//! fiftieth as many of the densest at 100×100.

use std::time::Instant;

use quadrille::game::{Record, Rng};
use quadrille::search::Thinking;

fn main() -> quadrille::Result<()> {
    let boards = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10_000);
    measure(&[("level", "expert"), ("start", "open")], boards)?;
    measure(&[("level", "expert"), ("start", "no-guess")], boards)?;
    for shape in ["square", "wrap", "hex"] {
        let (promise, shape) = (("start", "no-guess"), ("board", shape));
        measure(&[("level", "expert"), ("mines", "120"), shape, promise], boards)?;
        measure(&[("width", "100"), ("height", "100"), ("mines", "2500"), shape, promise], boards.div_ceil(50))?;
    }
    Ok(())
}

fn measure(options: &[(&str, &str)], boards: usize) -> quadrille::Result<()> {
    let start = quadrille::games::registry().replay(&Record::new("proximity").with(options.iter().copied()))?;
    let (cells, mut rng, mut times) = (start.position().legal(), Rng::new(0), Vec::new());
    let (mut cleared, mut refused) = (0, 0);
    // The stride is a prime, so that even a few boards start all over the field.
    for first in cells.iter().cycle().step_by(53).take(boards) {
        let (mut game, started) = (start.clone(), Instant::now());
        let laid = game.play(first, &mut rng);
        times.push(started.elapsed());
        if laid.is_err() {
            refused += 1;
            continue;
        }
        game.let_play_turn(&mut game.position().player("solver")?, &mut Thinking::new(Rng::new(0)), &mut rng)?;
        cleared += usize::from(game.position().winners().sole().is_some());
    }
    assert!(options.contains(&("start", "open")) || cleared + refused == boards, "the solver lost on a no-guess board");
    times.sort_unstable();
    let name: Vec<_> = options.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let (name, median, slowest) = (name.join(" "), times[boards / 2], times[boards - 1]);
    println!("{name}: median {median:.2?}, slowest {slowest:.2?}; refused {refused} and cleared {cleared} of {boards}");
    Ok(())
}
