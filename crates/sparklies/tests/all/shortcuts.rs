//! Rotate All and cycling.

use quadrille_core::game::Turn;
use quadrille_core::registry::Match;
use quadrille_core::testing::{load, played, refusal, start};
use quadrille_sparklies::{SAVES, Sparklies};

use super::active;

fn moves_of(game: &Match, shortcut: &str) -> Vec<String> {
    played(game.clone(), shortcut).log()[game.log().len()..].iter().map(|entry| entry.text.clone()).collect()
}

fn designers_quadrille() -> Match {
    played(load(Sparklies, SAVES[0]), "Ch4 Ae7 De7B")
}

#[test]
fn rotate_all_turns_the_rectangle_in_reading_order() {
    assert_eq!(moves_of(&designers_quadrille(), "rotate:d4-h8:RG"), ["De6G", "Dd7G", "Df7G", "De8G"]);
    assert_eq!(moves_of(&designers_quadrille(), "ROTATE:E8-d7:rg"), ["Dd7G", "De8G"]);
}

/// The original turned every active cell in the rectangle, whatever its colour.
#[test]
fn rotate_all_leaves_active_cells_of_other_colours_alone() {
    let mixed = played(designers_quadrille(), "De6G Dd7G");
    assert_eq!(active(&mixed), ["d6", "e7", "e8", "f7"]);
    assert_eq!(moves_of(&mixed, "rotate:a1-i9:RG"), ["Df7G", "De8G"]);
}

#[test]
fn a_cycle_is_its_rotations_and_stops_when_growth_does() {
    let game = designers_quadrille();
    let cycled = played(game.clone(), "cycle:d4-h8:RG");
    let mut stepped = game.clone();
    for step in ["RG", "BR", "GB"].iter().cycle().take(30) {
        if stepped.log().len() < cycled.log().len() {
            stepped = played(stepped, &format!("rotate:d4-h8:{step}"));
        }
    }
    assert_eq!(stepped, cycled);
    assert!(cycled.position().scores()[0] > game.position().scores()[0]);
    assert!(refusal(&cycled, "cycle:d4-h8").ends_with("cycling this area would capture no new cell"));
    assert_eq!(played(game, "cycle:d4-h8"), cycled);
}

#[test]
fn a_cycle_stops_at_the_end_of_the_game() {
    let game = start(Sparklies, &[("size", "3"), ("colours", "RGR GRG RGR"), ("owners", "110 110 000")]);
    assert_eq!(played(game, "Cc3 Ab2 Db2R cycle").position().turn(), Turn::Over);
}

#[test]
fn an_invalid_shortcut_is_explained() {
    for (shortcut, expected) in [
        ("rotate:d4-h8", "rotate needs a rectangle and two colours"),
        ("rotate:d4-h8:BR", "this area has no active cell of that colour"),
        ("rotate:d4-z8:RG", "\"z8\" is off the board"),
        ("cycle:d4-h8:RB", "a cycle starts with RG, GB or BR"),
        ("cycle:d4-h8:RGB", "\"RGB\" is not a step"),
        ("D- cycle", "there is nothing to rotate until a cell is active"),
    ] {
        let message = refusal(&designers_quadrille(), shortcut);
        assert!(message.contains(expected), "{message}");
    }
}
