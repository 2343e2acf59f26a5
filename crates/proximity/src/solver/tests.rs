//! The solver against its slow twin, which lists every layout.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quadrille_core::game::{Game, Random, Rng};
use quadrille_core::grid::{Board, Surface};
use quadrille_core::search::Search;

use super::super::field::Tile;
use super::*;

/// A small board with some safe cells opened at random.
fn position(
    surface: Surface,
    (width, height): (u16, u16),
    mines: usize,
    opens: usize,
    seed: u64,
) -> (Minefield, Field) {
    let (rules, mut rng) = (Minefield::new(Board::new(width, height), surface, mines, Start::Blind), Rng::new(seed));
    let mut field = rules.start();
    rules.roll(&mut field, &mut rng);
    for cell in (0..opens).map(|_| rng.below(rules.board.cell_count()) as Cell) {
        let mut next = field.clone();
        rules.make(&mut next, Move::Open(cell));
        if !next.is_over() {
            field = next;
        }
    }
    let view = rules.view(&field, None);
    (rules, view)
}

fn fits(rules: &Minefield, view: &Field, mines: &[bool]) -> bool {
    let agrees = |cell: Cell| {
        view.tile(cell).number().is_none_or(|n| !mines[usize::from(cell)] && rules.number_at(mines, cell) == n)
    };
    mines.iter().filter(|&&mine| mine).count() == rules.mines && rules.board.cells().all(agrees)
}

fn every_layout(rules: &Minefield, view: &Field) -> Vec<Vec<bool>> {
    let cells = rules.board.cell_count();
    let masks = (0_u32..1 << cells).filter(|mask| mask.count_ones() as usize == rules.mines);
    let layouts = masks.map(|mask| (0..cells).map(|bit| mask >> bit & 1 == 1).collect::<Vec<_>>());
    layouts.filter(|mines| fits(rules, view, mines)).collect()
}

fn weighed(rules: &Minefield, view: &Field) -> (Knowledge, Odds) {
    let (mut known, mut odds) = (Knowledge::new(rules), Odds::default());
    known.update_from(rules, view);
    odds.weigh_all(rules, &mut known);
    (known, odds)
}

/// The layouts that perfect play wins, by trying every order of opening.
fn most_wins(rules: &Minefield, layouts: &[&Vec<bool>], closed: &[Cell], first: Option<Cell>) -> usize {
    let wins_after = |cell: Cell| {
        let mut by_number: BTreeMap<u8, Vec<&Vec<bool>>> = BTreeMap::new();
        for &mines in layouts.iter().filter(|mines| !mines[usize::from(cell)]) {
            by_number.entry(rules.number_at(mines, cell)).or_default().push(mines);
        }
        let rest: Vec<_> = closed.iter().copied().filter(|&other| other != cell).collect();
        by_number.values().map(|layouts| most_wins(rules, layouts, &rest, None)).sum()
    };
    match first {
        Some(cell) => wins_after(cell),
        None if layouts.len() == 1 => 1,
        None => closed.iter().map(|&cell| wins_after(cell)).max().unwrap_or(0),
    }
}

fn surfaces() -> impl Strategy<Value = Surface> {
    proptest::sample::select(&[Surface::Flat, Surface::Wrap, Surface::Hex][..])
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(300))]

    #[test]
    fn chances_counts_and_lists_are_exact(
        surface in surfaces(),
        shape in proptest::sample::select(&[(4, 4), (8, 2), (16, 1), (5, 3)][..]),
        mines in 1..9_usize,
        opens in 0..7_usize,
        seed: u64,
    ) {
        let (rules, view) = position(surface, shape, mines, opens, seed);
        let (layouts, (known, odds)) = (every_layout(&rules, &view), weighed(&rules, &view));
        prop_assert!(odds.is_exact && (odds.log_layouts.exp() / layouts.len() as f64 - 1.0).abs() < 1e-9);
        for (cell, chance) in odds.by_cell(&rules, &known).into_iter().enumerate() {
            let share = layouts.iter().filter(|mines| mines[cell]).count() as f64 / layouts.len() as f64;
            prop_assert!((chance.mine - share).abs() < 1e-9 && (chance.safe + share - 1.0).abs() < 1e-9);
            prop_assert_eq!((chance.mine == 0.0, chance.safe == 0.0), (share == 0.0, share == 1.0));
        }
        let (cells, mut listed) = odds.all_layouts(&rules, &known);
        let as_bits = |mines: &Vec<bool>| cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u128::from(mines[usize::from(cell)]));
        let mut expected: Vec<_> = layouts.iter().map(as_bits).collect();
        listed.sort_unstable();
        expected.sort_unstable();
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn the_endgame_plays_perfectly(surface in surfaces(), mines in 2..5_usize, opens in 3..9_usize, seed: u64) {
        let (rules, view) = position(surface, (5, 2), mines, opens, seed);
        let closed: Vec<_> = rules.board.cells().filter(|&cell| view.tile(cell).is_closed()).collect();
        prop_assume!(closed.len() <= 7);
        let (layouts, (known, odds)) = (every_layout(&rules, &view), weighed(&rules, &view));
        let layouts: Vec<_> = layouts.iter().collect();
        let wins = endgame::best_guess(&rules, &known, &odds, DEFAULT_WORK).map_or(1, |cell| most_wins(&rules, &layouts, &closed, Some(cell)));
        prop_assert_eq!(wins, most_wins(&rules, &layouts, &closed, None));
    }
}

#[test]
fn sampled_layouts_fit_and_are_equally_likely() {
    let (rules, view) = position(Surface::Flat, (8, 2), 5, 3, 4);
    let (layouts, mut rng) = (every_layout(&rules, &view), Rng::new(1));
    assert!(layouts.len() > 20, "{}", layouts.len());
    let mut seen: BTreeMap<Vec<bool>, f64> = BTreeMap::new();
    (0..200 * layouts.len()).for_each(|_| *seen.entry(sample_mines(&rules, &view, &mut rng)).or_default() += 1.0);
    assert!(seen.len() == layouts.len() && seen.keys().all(|mines| layouts.contains(mines)));
    let (freedom, chi_squared) =
        (layouts.len() as f64, seen.values().map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>());
    assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} on {freedom}");
}

/// Numbers on a lattice tie the whole board into one wide chain.
#[test]
fn a_frontier_too_hard_to_count_still_gets_sound_answers() {
    let rules = Minefield::new(Board::square(60), Surface::Flat, 1200, Start::Blind);
    let mut field = rules.start();
    rules.roll(&mut field, &mut Rng::new(1));
    for cell in rules.board.cells().filter(|&cell| cell % 2 == 0 && cell / 60 % 2 == 0) {
        if !field.shows_mine(cell) {
            field.tiles[usize::from(cell)] = Tile(rules.number_at(&field.mines, cell));
        }
    }
    let (mut known, odds) = weighed(&rules, &rules.view(&field, None));
    assert!(!odds.is_exact);
    let certain = odds.certainties(&rules, &known);
    assert!(certain.iter().all(|&(cell, status)| field.shows_mine(cell) == (status == Status::Mine)));
    let guess = Reasoner::default().best_guess(&rules, &mut known, DEFAULT_WORK).unwrap();
    assert!(field.tile(guess).is_closed());
}

#[test]
fn one_solver_can_play_one_game_after_another() {
    let (mut solver, mut thinking) =
        (Solver { known: None, reasoner: Reasoner::default(), max_work: DEFAULT_WORK }, Thinking::new(Rng::new(0)));
    for seed in 0..50 {
        let (rules, view) = position(Surface::Flat, (4, 4), 3, 4, seed);
        let [Move::Open(cell)] = solver.plan(&rules, &view, 0, &mut thinking)[..] else { panic!() };
        let layouts = every_layout(&rules, &view);
        let is_safe = |cell: Cell| view.tile(cell).is_closed() && layouts.iter().all(|mines| !mines[usize::from(cell)]);
        assert!(is_safe(cell) || !rules.board.cells().any(is_safe));
    }
}
