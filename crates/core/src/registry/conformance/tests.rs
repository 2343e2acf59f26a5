//! The conformance suite catches each flaw of the toy game.

use crate::Result;
use crate::game::{Record, Rng};
use crate::registry::Registry;
use crate::search::Thinking;
use crate::toy_game::Cups;

fn new_game() -> Record {
    Record::new("cups")
}

fn check(flaw: &'static str) -> Result<()> {
    let registry = Registry::default().with(Cups { flaw });
    (0..20).try_for_each(|seed| registry.check_conformance(&new_game(), seed))
}

#[test]
fn a_sound_game_with_dice_and_a_secret_passes() {
    assert_eq!(check("none"), Ok(()));
}

#[test]
fn each_flaw_is_caught() {
    for (flaw, complaint) in [
        ("leaky", "a view shows a secret"),
        ("open-record", "the moves that made it are not hidden"),
        ("misread", "right does not read back"),
        ("lenient", "accepted but not listed"),
        ("tight-lipped", "cannot draw its secrets afresh"),
        ("unwritable", "scene cannot be written as JSON"),
        ("endless", "did not end"),
    ] {
        let error = check(flaw).unwrap_err().to_string();
        assert!(error.contains(complaint), "{flaw}: {error}");
    }
}

#[test]
fn a_scene_that_cannot_be_written_is_an_error_in_every_frame() {
    let mut game = Registry::default().with(Cups { flaw: "unwritable" }).replay(&new_game()).unwrap();
    game.play("take", &mut Rng::new(1)).unwrap();
    assert!(game.position().try_frame(None).is_err() && game.position().frame_text(None).is_err());
}

/// If the search saw the pea, or planned on a roll, a gamble would look as good as the sure win.
#[test]
fn mcts_neither_peeks_nor_foresees() {
    let registry = Registry::default().with(Cups { flaw: "none" });
    for seed in 0..20 {
        let mut game = registry.replay(&new_game()).unwrap();
        game.settle(&mut Rng::new(seed)).unwrap();
        let mut player = game.position().player("mcts:sims=2000").unwrap();
        game.let_play(&mut player, &mut Thinking::new(Rng::new(seed)), 1).unwrap();
        assert_eq!(game.log()[1].text, "take");
    }
}
