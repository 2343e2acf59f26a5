//! What every searching bot must do: use threads, stop when told, limit its memory and forecast the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::game::Rng;
use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;
use quadrille_core::testing::played;
use quadrille_games::testing::{SAVES, load, start};

/// A position from each game, paired with each bot that searches it.
fn searches() -> impl Iterator<Item = (Match, &'static str)> {
    let games = [
        load(SAVES[1]),
        played(start("sparklies", &[("ticks", "15")]), "Cd4 Cf6"),
        played(start("sparklies", &[("preset", "three-player-hex")]), "Ce5"),
        played(start("tictactoe", &[("width", "15"), ("height", "15"), ("line", "5")]), "h8 i9"),
        start("riskit", &[]),
        start("hex", &[("size", "5")]),
        start("einstein", &[]),
    ];
    games.into_iter().flat_map(|game| ["strong", "mcts"].map(|bot| (played(game.clone(), ""), bot)))
}

fn plan(mut game: Match, bot: &str, thinking: &mut Thinking) -> Match {
    game.let_play(&mut game.position().player(bot).unwrap(), thinking, usize::MAX).unwrap();
    game
}

#[test]
fn a_budget_in_sims_gives_the_same_play_on_any_number_of_threads() {
    for (game, bot) in searches() {
        let [alone, helped] = [1, 3].map(|threads| {
            let mut thinking = Thinking::new(Rng::new(1));
            thinking.threads = threads;
            (plan(game.clone(), &format!("{bot}:sims=1500"), &mut thinking), thinking.simulations, thinking.chances)
        });
        assert_eq!(alone, helped, "{bot}");
        assert!((1500..1700).contains(&alone.1), "{bot} at {} did {}", game.game(), alone.1);
        assert_eq!(alone.2.len(), game.position().seat_names().len());
        assert!((alone.2.iter().sum::<f32>() - 1.0).abs() < 1e-3, "{:?}", alone.2);
    }
}

/// With an hour to think, a bot that missed the signal would hang the suite.
#[test]
fn a_search_on_several_threads_stops_when_told_with_a_legal_plan() {
    for (game, bot) in searches() {
        let stop = Arc::new(AtomicBool::new(false));
        let mut thinking = Thinking::stoppable(Rng::new(1), Arc::clone(&stop));
        (thinking.threads, thinking.memory) = (3, 4_000_000);
        let after = std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_millis(60));
                stop.store(true, Ordering::Relaxed);
            });
            plan(game.clone(), &format!("{bot}:ms=3600000"), &mut thinking)
        });
        assert!(after.log().len() > game.log().len(), "{bot}");
    }
}

#[test]
fn strong_stays_within_its_memory() {
    const MEMORY: usize = 300_000;
    // An allowance for the moves and positions that the search is working on.
    const SPARE: usize = 2_000_000;
    for (game, _) in searches().filter(|&(_, bot)| bot == "strong") {
        let mut thinking = Thinking::new(Rng::new(1));
        thinking.memory = MEMORY;
        let bot = if game.kind().rules().is_some() { "strong:sims=300000:learn=0" } else { "strong:sims=300000" };
        // What it learns is the game's, and is shared by all its bots.
        game.position().prepare_player(&mut game.position().player(bot).unwrap(), &mut thinking);
        let used = allocation_counter::measure(|| drop(plan(game.clone(), bot, &mut thinking)));
        assert!((used.bytes_max as usize) < MEMORY + SPARE, "{}: {used:?}", game.game());
    }
}
