use serde_json::{Value, json};

use super::*;
use crate::Memory;

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

/// The fate, and the last generation that was watched.
fn fate(rule: &str, text: &str, generations: u64) -> (Value, u64) {
    let (pattern, mut last) =
        (Pattern::read(text.as_bytes(), Some(&rule.parse().unwrap()), Memory::megabytes(64)).unwrap(), 0);
    let fate = identify(&pattern, generations, &Settings::default(), |generation| {
        last = generation;
        ControlFlow::Continue(())
    });
    (json!(fate.unwrap()), last)
}

fn assert_has(found: &Value, wanted: &Value) {
    wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{found}"));
}

#[test]
fn methuselahs_settle_at_their_known_generations() {
    let (r_pentomino, acorn) =
        (json!({ "generation": 1103, "ships": 6, "period": 2 }), json!({ "generation": 5206, "ships": 13 }));
    for (rule, text, wanted) in [
        ("Life", "b2o$2o$bo!", &r_pentomino),
        ("LifeHistory", "b2o$2o$bo!", &r_pentomino),
        ("Life", "bo$3bo$2o2b3o!", &acorn),
        ("Life", "o$3o$obo$2bo!", &json!({ "generation": 128, "ships": 2, "period": 1 })),
        ("Life", "3o$o$bo9$11bo$12bo$10b3o!", &json!({ "generation": 0, "ships": 2, "period": 4 })),
    ] {
        let (found, _) = fate(rule, text, 10_000);
        assert_has(&found, wanted);
        assert_eq!(found["kind"], "settles");
    }
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    let text = "bo$2bo$3o300$301b2o$301b2o!";
    assert_eq!(fate("Life", text, 1000).0["kind"], "unknown");
    assert!(fate("Life", text, 10_000).0["generation"].as_u64() > Some(1190));
}

#[test]
fn a_gun_is_known_within_a_few_periods() {
    for rule in ["Life", "LifeSuper", "R1,C0,M0,S2..3,B3..3,NM"] {
        let (found, watched) = fate(rule, &format!("{GUN}!"), 10_000_000);
        assert_has(
            &found,
            &json!({ "kind": "gun", "period": 30, "generation": 0, "objects": { "xq4_153": 1 }, "ships": 1, "debris": 0, "rake": false }),
        );
        assert!(watched < 200, "{watched}");
    }
}

#[test]
fn a_gun_that_fires_at_something_far_off_is_not_taken_to_go_on_for_ever() {
    assert_ne!(fate("Life", &format!("{GUN}500$522b2o$522b2o!"), 1500).0["kind"], "gun");
}

#[test]
fn puffers_and_rakes_have_their_periods_and_speeds() {
    let space_rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    let puffer_1 =
        "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!";
    for (text, wanted) in [
        (
            "3obo$o$3b2o$b2obo$obobo!",
            json!({ "period": 288, "speed": "c/12 diagonal", "debris": 8, "objects": { "xs4_33": 8 }, "rake": false }),
        ),
        (space_rake, json!({ "period": 20, "speed": "c/2 orthogonal", "ships": 1, "debris": 0, "rake": true })),
        (puffer_1, json!({ "period": 128, "speed": "c/2 orthogonal", "rake": false })),
    ] {
        let (found, _) = fate("Life", text, 10_000);
        assert_has(&found, &wanted);
        assert_eq!(found["kind"], "puffer");
    }
}

#[test]
fn other_steady_growth_is_told_apart() {
    assert_has(&fate("W4", "o!", 300).0, &json!({ "kind": "grows", "period": 1, "cells": 1 }));
    assert_eq!(fate("Seeds", "2o$obo!", 200).0["kind"], "unknown");
}

#[test]
fn a_large_pattern_has_its_least_period_wherever_its_cycle_starts() {
    let blocks = "2ob".repeat(600);
    // A glider flies into a block, so the distance says when the cycle starts.
    for (oscillator, period) in [("3o", 2), ("2bo4bo$2ob4ob2o$2bo4bo", 15)] {
        for distance in (8..20).chain([2498]) {
            let glider = format!("bo$2bo$3o{distance}${}b2o${}b2o", distance + 1, distance + 1);
            let large = format!("{blocks}${blocks}20$40b{}20${glider}!", oscillator.replace('$', "$40b"));
            let small = format!("40b{}20${glider}!", oscillator.replace('$', "$40b"));
            let (found, alone) = (fate("Life", &large, 11_000).0, fate("Life", &small, 11_000).0);
            assert_has(&found, &json!({ "kind": "oscillator", "period": period, "generation": alone["generation"] }));
        }
    }
}
