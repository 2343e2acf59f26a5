//! What random games find.

use quadrille_core::game::Turn;
use quadrille_core::registry::Match;
use quadrille_rules::{Warning, WarningKind};

use crate::{HEAD, PLACE, read, start};

/// The only warning, and the game after the moves that it gives.
fn only_warning(rules: &str) -> (Warning, Match) {
    let file = read(&format!("{HEAD}{rules}"));
    let warnings = file.game(&file.settings([]).unwrap()).unwrap().trial(0).warnings;
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    let mut game = start(&file, "").rewound(0).unwrap();
    warnings[0].moves.iter().for_each(|mv| game.advance(mv).unwrap());
    (warnings[0].clone(), game)
}

#[test]
fn a_game_that_never_ends() {
    let (warning, game) = only_warning("move flip\n    choose cell in board\n    put stone on cell | random(board)");
    assert!(
        warning.kind == WarningKind::NeverEnds && warning.moves.len() == 80 && game.position().turn() != Turn::Over
    );
}

#[test]
fn no_move_and_no_result() {
    let (warning, game) = only_warning(&format!("{PLACE}win if lines(mine, 4)"));
    assert_eq!((warning.kind, warning.moves.len()), (WarningKind::NoMoveAndNoResult, 16));
    assert!(game.position().diagram(None).contains("Black has no move, and the rules give no result"));
}

#[test]
fn a_move_that_is_never_legal() {
    let (warning, _) = only_warning(&format!("{PLACE}move take\n    choose cell in mine & theirs\ndraw if stuck"));
    assert_eq!((warning.kind, warning.line), (WarningKind::NeverLegal, Some(9)));
    assert_eq!(only_warning(&format!("{PLACE}followup forgotten\ndraw if stuck")).0.kind, WarningKind::NeverLegal);
}

#[test]
fn a_win_that_never_happens() {
    for win in
        ["win if lines(mine, 5)", "win if count(mine) > 8", "win if count(mine) > 99", "win if mine & step(a1, up)"]
    {
        let (warning, game) = only_warning(&format!("{PLACE}{win}\ndraw if stuck"));
        assert_eq!(
            (warning.kind, warning.line, game.position().turn()),
            (WarningKind::NeverHappens, Some(9), Turn::Over)
        );
    }
}

#[test]
fn a_shift_of_several_pieces() {
    let (warning, _) = only_warning(&format!("{PLACE}move drag\n    shift mine to d4\nlose if turn > 9"));
    assert_eq!(
        (warning.kind, warning.line, warning.moves.last().unwrap().as_str()),
        (WarningKind::SeveralCells, Some(10), "drag")
    );
}

#[test]
fn a_game_that_is_over_at_once() {
    assert_eq!(
        only_warning(&format!("setup: put stone on board for White\nrare {PLACE}lose if stuck")).0.kind,
        WarningKind::OverAtOnce
    );
}

#[test]
fn nothing_is_said_of_what_is_rare_or_switched_off() {
    let off = "option extra = no\nmove extra if extra\nwin if extra and mine\ndefine both = extra is yes\nlose if mine and both\nrare win if count(mine) > 8\n";
    let file = read(&format!("{HEAD}{PLACE}{off}draw if stuck"));
    assert_eq!(file.game(&file.settings([]).unwrap()).unwrap().trial(0).warnings, []);
}
