//! How long an expert no-guess board takes to lay, beside an ordinary one. The solver then clears each.
//!
//! `cargo bench --bench no_guess -- BOARDS`

use std::time::Instant;

use quadrille::game::{Record, Rng};
use quadrille::search::Thinking;

fn main() -> quadrille::Result<()> {
    let boards = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(5000);
    for promise in ["open", "no-guess"] {
        let options = [("level", "expert"), ("start", promise)];
        let start = quadrille::games::registry().replay(&Record::new("proximity").with(options))?;
        let (cells, mut rng, mut times, mut cleared) = (start.position().legal(), Rng::new(0), Vec::new(), 0);
        for first in cells.iter().cycle().take(boards) {
            let (mut game, started) = (start.clone(), Instant::now());
            game.play(first, &mut rng)?;
            times.push(started.elapsed());
            game.let_play_turn(&mut game.position().player("solver")?, &mut Thinking::new(Rng::new(0)), &mut rng)?;
            cleared += usize::from(game.position().winners().sole().is_some());
        }
        assert!(promise == "open" || cleared == boards, "the solver lost on a no-guess board");
        times.sort_unstable();
        println!(
            "{promise}: median {:.2?}, slowest {:.2?}; cleared {cleared} of {boards}",
            times[boards / 2],
            times[boards - 1]
        );
    }
    Ok(())
}
