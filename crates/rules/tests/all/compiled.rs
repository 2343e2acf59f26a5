//! Machine code against the interpreter, and what random play promises.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quadrille_core::game::{Game, OptionKind, Random, Rng, Turn};
use quadrille_core::registry::Kind;
use quadrille_core::search::{Search, playout};
use quadrille_rules::testing::{assert_both_agree, random_rules};
use quadrille_rules::{RuleFile, RuleGame, State, TEMPLATES, library};

use crate::{HEAD, PLACE, assignments, game, library_file, read};

fn every_file() -> impl Iterator<Item = RuleFile> {
    library().iter().cloned().chain(TEMPLATES.iter().map(|(_, text)| read(text)))
}

/// Small numbers come up more often, since large boards take the interpreter long.
fn random_options(file: &RuleFile, rng: &mut Rng) -> String {
    let mut value = |kind: &OptionKind| match kind {
        OptionKind::Integer { min, max, .. } => {
            let span = 1 + rng.below((max - min + 1) as usize);
            (min + rng.below(span) as i64).to_string()
        }
        OptionKind::Number { min, max, .. } => (min + (max - min) * rng.below(5) as f64 / 4.0).to_string(),
        OptionKind::Choice { choices, .. } => choices[rng.below(choices.len())].to_string(),
        other => panic!("a rule file has no option of {other}"),
    };
    file.options().iter().map(|spec| format!("{}={} ", spec.name, value(&spec.kind))).collect()
}

fn assert_agree(game: &RuleGame, games: u64, moves: usize, which: &str) {
    let agree = catch_unwind(AssertUnwindSafe(|| (0..games).for_each(|seed| assert_both_agree(game, seed, moves))));
    assert!(agree.is_ok(), "{which}");
}

#[test]
fn the_library_is_compiled_and_agrees_with_the_interpreter() {
    for file in every_file() {
        let game = game(&file, "");
        assert!(game.is_compiled() && !game.interpreted().is_compiled(), "{}", file.about().name);
        assert_agree(&game, 6, 300, &file.about().name);
    }
}

#[test]
fn the_library_agrees_with_random_options() {
    let (mut rng, mut compiled) = (Rng::new(1), 0);
    for file in every_file().filter(|file| !file.options().is_empty()) {
        for options in [(); 5].map(|()| random_options(&file, &mut rng)) {
            let settings = file.settings(assignments(&options)).unwrap();
            // Options can be at odds with each other.
            let Ok(game) = file.game(&settings) else { continue };
            assert_agree(&game, 3, 150, &format!("{} {options}", file.about().name));
            compiled += usize::from(game.is_compiled());
        }
    }
    assert!(compiled >= 80, "only {compiled} were compiled");
}

#[test]
fn random_files_agree() {
    let mut compiled = 0;
    for text in (0..400).map(|seed| random_rules(&mut Rng::new(seed))) {
        let Ok(file) = RuleFile::read(&text) else { continue };
        let game = game(&file, "");
        assert_agree(&game, 3, 60, &text);
        compiled += usize::from(game.is_compiled());
    }
    assert!(compiled >= 340, "only {compiled} were compiled");
}

#[test]
fn a_loop_before_the_choices_can_serve_the_second() {
    let steps = [
        "let total = sum(column_of(cell) * count(theirs) for cell in mine)",
        "choose one in empty",
        "choose other in board where (column_of(other) * count(mine) + total) % 3 is 0",
        "put stone on one",
    ];
    let game = game(&read(&format!("{HEAD}move pair\n    {}\ndraw if stuck\n", steps.join("\n    "))), "");
    assert!(game.is_compiled());
    assert_agree(&game, 5, 16, "");
}

#[test]
fn rules_that_are_too_large_to_compile_are_interpreted() {
    let head = HEAD.replace("square(4)", "square(26)").replace("Black, White", "A, B, C, D, E, F");
    let steps = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]";
    let pairs = format!("sum(count(step(mine, direction(x, y)) & theirs) for x in {steps} for y in {steps})");
    let game = game(&read(&format!("{head}{PLACE}win if {pairs} > 3\n")), "");
    let mut state = game.start();
    playout(&game, &mut state, &mut Rng::new(0));
    assert!(!game.is_compiled() && game.winners(&state).sole().is_some());
}

#[test]
fn a_playout_allocates_nothing_once_its_state_has_room_for_the_history() {
    for file in every_file() {
        let (game, mut rng) = (game(&file, ""), Rng::new(0));
        let mut start = game.start();
        while game.turn(&start) == Turn::Chance {
            game.roll(&mut start, &mut rng);
        }
        let mut state = start.clone();
        let mut play = || {
            for seed in 0..20 {
                state.clone_from(&start);
                assert!(playout(&game, &mut state, &mut Rng::new(seed)) > 0);
            }
        };
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0, "{}", file.about().name);
    }
}

/// Each state that is so many moves on, with its chance if every legal move is as likely as another.
fn exact_chances(game: &RuleGame, state: &State, moves: usize, chance: f64, chances: &mut HashMap<State, f64>) {
    if moves == 0 || game.turn(state) == Turn::Over {
        return *chances.entry(state.clone()).or_default() += chance;
    }
    let mut legal = Vec::new();
    game.moves(state, &mut legal);
    for &mv in &legal {
        let mut next = state.clone();
        game.apply(&mut next, mv);
        exact_chances(game, &next, moves - 1, chance / legal.len() as f64, chances);
    }
}

/// Between them, these games pick in every way: from a set or a bag, by offsets, by a tally, and by trying.
#[test]
fn random_moves_are_uniform() {
    const SAMPLES: usize = 100_000;
    for (name, options, opening, moves) in [
        ("fourinarow", "", 5, 3),
        ("hex", "size=3 swap=yes", 0, 3),
        ("pentago", "", 20, 2),
        ("clobber", "", 30, 1),
        ("ataxx", "", 8, 1),
        ("amazons", "", 12, 1),
        ("draughts", "", 10, 3),
        ("chess", "", 40, 2),
        ("nogo", "size=5", 18, 2),
    ] {
        let (game, mut rng, mut chances) = (game(library_file(name), options), Rng::new(1), HashMap::new());
        let mut start = game.start();
        game.play_at_random(&mut start, &mut rng, opening);
        exact_chances(&game, &start, moves, 1.0, &mut chances);
        let mut counts: HashMap<_, _> = chances.keys().map(|state| (state, 0.0)).collect();
        for _ in 0..SAMPLES {
            let mut state = start.clone();
            game.play_at_random(&mut state, &mut rng, moves);
            *counts.get_mut(&state).expect("a state that legal moves reach") += 1.0;
        }
        let term = |(state, chance): (&State, &f64)| {
            (counts[state] - chance * SAMPLES as f64).powi(2) / (chance * SAMPLES as f64)
        };
        let (chi_squared, freedom) = (chances.iter().map(term).sum::<f64>(), chances.len() as f64 - 1.0);
        assert!(freedom >= 5.0, "{name} has too few outcomes");
        assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{name}: {chi_squared} for {freedom}");
    }
}
