//! Checks the claims that the Spectrofon article on Life makes about its patterns and rules.

use std::ops::ControlFlow;

use quadrille_life::{Cells, Fate, Memory, Pattern, Settings, Universe, identify};

const GLIDER: &str = "bo$2bo$3o!";

fn under(rule: &str, text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), Some(&rule.parse().unwrap()), Memory::default()).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Cells {
    let mut universe = Universe::new(pattern.clone(), &Settings::default()).unwrap();
    universe.advance(&generations.into()).unwrap();
    universe.cells().unwrap()
}

fn fate(pattern: &Pattern) -> Fate {
    identify(pattern, 1000, &Settings::default(), |_| ControlFlow::Continue(())).unwrap()
}

fn live(cells: &Cells) -> Vec<(i64, i64)> {
    let bounds = cells.bounds().unwrap().unwrap();
    let row = |y| (bounds.x..bounds.x + bounds.width as i64).map(move |x| (x, y));
    (bounds.y..bounds.y + bounds.height as i64).flat_map(row).filter(|&(x, y)| cells.state(x, y) != 0).collect()
}

fn made(rule: &str, cells: impl IntoIterator<Item = (i64, i64)>, state: u8) -> Pattern {
    Pattern::new(Cells::from_states(cells.into_iter().map(|(x, y)| (x, y, state))).unwrap(), rule.parse().unwrap())
}

#[test]
fn a_field_of_stones_collapses_if_infected_between_faces_and_heals_at_a_crossing() {
    let field = || (0..32).flat_map(|x| (0..32).map(move |y| (x, y))).filter(|(x, y)| x % 3 < 2 && y % 3 < 2);
    let infected = |cell| after(&made("Life", field().chain([cell]), 1), 300);
    assert_eq!(infected((14, 14)), made("Life", field(), 1).cells);
    assert!(infected((14, 15)).population().to_u64().unwrap() < field().count() as u64 / 2);
}

#[test]
fn fredkins_rule_makes_four_copies() {
    let (shape, steps) = ("2o3bo$b4o$o2bo$3b3o!", [(8, 0), (-8, 0), (0, 8), (0, -8)]);
    for (rule, moves) in [("FredkinV", steps), ("FredkinX", steps.map(|(x, y)| (x + y, x - y)))] {
        let pattern = under(rule, shape);
        let copies =
            moves.into_iter().flat_map(|(dx, dy)| live(&pattern.cells).into_iter().map(move |(x, y)| (x + dx, y + dy)));
        assert_eq!(after(&pattern, 8), made(rule, copies, 1).cells, "{rule}");
    }
}

#[test]
fn two_equal_layers_are_conways_life() {
    let soup = live(&Cells::soup(40, 40, 0.4, 1, Memory::default()).unwrap());
    let flat = after(&made("Life", soup.clone(), 1), 200);
    assert_eq!(after(&made("B6/S5,6,7/Layers", soup, 3), 200), made("Two Layers", live(&flat), 3).cells);
}

#[test]
fn with_a_lifespan_a_stone_dies_and_a_glider_needs_four() {
    for lifespan in [4, 5, 200] {
        let rule = format!("B3/S23/Lifespan{lifespan}");
        assert!(matches!(fate(&under(&rule, "2o$2o!")), Fate::Dies { at, .. } if at == lifespan));
        assert!(matches!(fate(&under(&rule, GLIDER)), Fate::Repeats { period: 4, shift: (1, 1), .. }));
    }
    assert!(!matches!(fate(&under("B3/S23/Lifespan3", GLIDER)), Fate::Repeats { shift: (1, 1), .. }));
    assert!(matches!(fate(&under("B3/S23/Lifespan8", "AC$EG!")), Fate::Repeats { shift: (0, 0), .. }));
}
