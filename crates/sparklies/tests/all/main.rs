//! Sparklies, through the public interface. One binary keeps the build quick.

mod bots;
mod cases;
mod plain;
mod puzzles;
mod shortcuts;
mod strong;
mod twin;
mod variants;

use quadrille_core::registry::Match;
use serde_json::Value;

/// Each cell's name and description, in reading order.
fn cells(game: &Match) -> Vec<(String, Value)> {
    game.position().frame(None).scene["cells"].as_object().unwrap().clone().into_iter().collect()
}

fn active(game: &Match) -> Vec<String> {
    let mut names: Vec<_> =
        cells(game).into_iter().filter(|(_, cell)| cell["active"] == true).map(|(name, _)| name).collect();
    names.sort();
    names
}

fn colours(game: &Match) -> String {
    cells(game).iter().map(|(_, cell)| cell["colour"].as_str().unwrap()).collect()
}
