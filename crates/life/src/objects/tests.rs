use std::ops::ControlFlow;

use proptest::prelude::*;

use super::names::NAMES;
use super::*;
use crate::{Cells, Memory, Pattern, Settings, Universe};

const EFFORT: Effort = Effort { max_period: 64, joins: 3, max_gap: 8 };

fn under(rule: &str, text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), Some(&rule.parse().unwrap()), Memory::megabytes(16)).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern.clone(), &Settings::default()).unwrap();
    universe.advance(&generations.into()).unwrap();
    universe.pattern().unwrap()
}

fn counted(pattern: &Pattern) -> String {
    let count = count_objects(pattern, || ControlFlow::Continue(())).unwrap();
    count.objects.iter().map(|(code, count)| format!("{count} {code}, ")).collect::<String>()
        + &count.other_cells.to_string()
}

fn cells(pattern: &Pattern) -> Vec<Cell> {
    pattern.cells.bounds().unwrap().map(|bounds| listed(&pattern.cells, bounds)).unwrap_or_default()
}

#[test]
fn each_named_object_has_its_code_in_every_phase() {
    for (code, _) in NAMES {
        (0..15).for_each(|phase| {
            assert_eq!(counted(&after(&under("Life", code), phase)), format!("1 {code}, 0"), "phase {phase}")
        });
    }
}

#[test]
fn objects_that_only_lie_close_are_counted_apart() {
    for (rule, text, generations, objects) in [
        ("Life", "3o$bo!", 20, "4 xp2_7, 0"),
        ("Life", "7o!", 30, "4 xs6_696, 0"),
        ("Life", "2ob2o$2ob2o2$2ob2o$2ob2o!", 0, "4 xs4_33, 0"),
        (
            "Life",
            "2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2o$2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2ob2o!",
            0,
            "14 xs4_33, 0",
        ),
        ("Life", "bo3bo$2bo3bo$3ob3o!", 0, "10"),
        ("Life", "b2o$2o$bo!", 1103, "4 xp2_7, 6 xq4_153, 8 xs4_33, 1 xs5_253, 1 xs6_356, 4 xs6_696, 1 xs7_2596, 0"),
        ("Life", "b2o$2o$bo20b2o$22b2o!", 0, "1 xs4_33, 5"),
        ("LifeHistory", "bo$2bo$3o!", 40, "1 xq4_153, 0"),
        ("B3/S23/Ages9", "2o$2o!", 3, "1 xs4_33, 0"),
        ("Life:T30,30", "bo$2bo$3o!", 60, "1 xq4_153, 0"),
        ("/2/3", "2A$2B!", 0, "1 ov_q1, 0"),
        ("B2/S34H", "2o9bo$11bo9bo$22bo!", 0, "3 xp2_3, 0"),
    ] {
        assert_eq!(counted(&after(&under(rule, text), generations)), objects, "{text} under {rule}");
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(150))]

    #[test]
    fn a_pattern_that_has_settled_does_what_its_objects_say(seed: u64, rule in 0..6usize, generations in 0..400u64) {
        let rule = ["Life", "HighLife", "tlife", "B0123478/S01234678", "B01245/S0125", "R2,C2,S6-9,B7-8"][rule].parse().unwrap();
        let pattern = after(&Pattern::new(Cells::soup(9, 9, 0.5, seed, Memory::megabytes(16)).unwrap(), rule), generations);
        if let Some(clusters) = Separator::new(&pattern.rule).unwrap().settled(&cells(&pattern), generations % 2 == 1, EFFORT) {
            let mut expected: Vec<_> = clusters.iter().flat_map(|cluster| cluster.at(1001)).collect();
            expected.sort_unstable();
            prop_assert_eq!(cells(&after(&pattern, 1001)), expected);
        }
    }

    #[test]
    fn clusters_are_joined_by_near_cells_alone(seed: u64, distance in 1..5i64) {
        let all = cells(&Pattern::new(Cells::soup(40, 30, 0.04, seed, Memory::megabytes(16)).unwrap(), Default::default()));
        let mut sets = Sets::new(all.len());
        for (one, other) in (0..all.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            if all[one].distance(all[other]) <= distance {
                sets.join(one, other);
            }
        }
        prop_assert_eq!(clusters(&all, distance), sets.groups(all.clone()));
    }
}
