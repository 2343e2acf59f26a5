use proptest::prelude::*;
use quadrille_core::game::Rng;

use super::*;
use crate::samples;

const CONWAY_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_has_one_name() {
    let padded = format!("{CONWAY_MAP}==");
    let with_states = format!("{CONWAY_MAP}/3");
    for (name, spellings) in [
        (
            "B3/S23",
            &[
                "b3/s23",
                "23/3",
                "S23/B3",
                "B3S23",
                "B3_S23",
                " B3 / S23 ",
                "life",
                "\"B3/S23\"",
                "23/3/2",
                "B3/S23:T0,0",
                CONWAY_MAP,
                &padded,
            ][..],
        ),
        ("B36/S23", &["23/36", "HighLife", "B63/S32"]),
        ("B3678/S34678", &["Day & Night", "dayandnight"]),
        ("B2/S", &["/2", "B2/", "b2s", "B2aceikn/S"]),
        ("B2-a/S12", &["B2cekin/S12", "B2-A/S12", "12/2-a"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("/2/3", &["B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s", "Brian's Brain"]),
        ("23/3/3", &[&with_states]),
        ("12/2/256H", &["B2/S12H/256", "B2/S12/C256h"]),
        ("B13/S13V", &["FredkinV", "13/13v"]),
        ("B13/S13X", &["fredkinx"]),
        ("B03/S23", &["23/03"]),
        ("LifeHistory:T31,20", &["lifehistory:t31,20", "B3/S23History:T31,20"]),
        ("B2/S34HHistory", &["b2/s34hhistory"]),
        ("B3/S23:P8,8", &["Life:p8"]),
        ("B3/S23/Lifespan4", &["23/3/lifespan4"]),
        ("B6/S5,6,7/Layers", &["Two Layers"]),
        ("W30", &["w30"]),
        ("B3/S2-i34q", &["tlife"]),
        ("B36/S125", &["2x2", "2X2"]),
        ("B36/S23Super:K30*+1,20", &["HighLifeSuper:k30*-3,20", "b36s23super:K30+1*,20"]),
        ("LifeSuper:T0,20", &["B3/S23Super:t0,20"]),
        ("B3/S23:T30,20-2", &["Life:T30+0,20-22"]),
        ("B3/S23:S9", &["Life:S9,9"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco's Rule"]),
        ("R5,C2,S33-57,B34-45:T10,12", &["R5,C0,S40-57,33-39,B34-45,NM:T3,12"]),
        ("R1,C4,S,B1,3,NW1234f0323,012aH", &["R1,C4,S,B3,1,NW010203048700030203,012AH"]),
        ("R2,C2,S1,B2,N@891891L", &[]),
        ("Langtons-Ant:P9,9", &["Langton's Ant:P9", "langtonsant:P9"]),
        ("WireWorld", &["wireworld"]),
    ] {
        for spelling in spellings.iter().chain([&name]) {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), name, "{spelling}");
        }
    }
}

#[test]
fn unsupported_rules_are_refused_by_name() {
    for (text, cause) in [
        ("B3/S23:K30,20", "a * after one side"),
        ("B3/S23:K31*+1,20", "even length"),
        ("B3/S23:C30,0", "endless"),
        ("B3/S23:S30,20", "equal"),
        ("B3/S23:T30+5,20-1", "only one pair"),
        ("B3/S23:P30*,20", "only a Klein bottle"),
        ("B3/S23:Q3", "not a surface"),
        ("Bugs:K30*,20", "plain torus"),
        ("B3/S23:T2000000001,1", "up to 2000000000"),
        ("R501,C0,M1,S34..58,B34..45,NM", "R1 to R500"),
        ("R51,C0,S1,B1,NG", "at most 50"),
        ("R2,C0,S25,B3", "up to 24"),
        ("R2,C3,S2,B0-3", "B0"),
        ("R2,C0,S5-2,B3", "rising span"),
        ("R2,C0,S2,B3,N@12", "6 hexadecimal digits"),
        ("R2,C0,S2,B3,NQ", "after N"),
        ("R2,C0", "write a Larger than Life rule"),
        ("JvN29", "von Neumann"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("/2/3Super", "two states"),
        ("B4/S345L", "triangular"),
        ("B2o/S2m34H", "non-totalistic"),
        ("LangtonsAnt_LLRR", "no LangtonsAnt_LLRR.rule"),
        ("Turmite_121181121020", "no Turmite_121181121020.rule"),
        ("Langtons-Loops", "no Langtons-Loops.rule"),
        ("Banks-I", "no Banks-I.rule"),
        ("", "such as B3/S23"),
        ("23", "such as B3/S23"),
        ("B3/B23", "not a count"),
        ("B9/S", "from 0 to 8"),
        ("B1a/S", "no arrangement 'a'"),
        ("B5/S1V", "4 neighbours"),
        ("23/3/257", "2 to 256"),
        ("23/03/3", "B0"),
        ("/2/3History", "two states"),
        ("W31", "even"),
        ("MAPabc", "base 64"),
        ("B6/S567/Layers", "commas"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(300))]

    #[test]
    fn a_rule_round_trips_through_its_string_and_its_file_form(seed: u64) {
        let rule = samples::rule(&mut Rng::new(seed));
        let again: Rule = rule.to_string().parse().unwrap();
        prop_assert_eq!(again.to_string(), rule.to_string());
        for again in [again, rule.for_files().to_string().parse().unwrap()] {
            prop_assert_eq!((again.table, &again.family, again.surface), (rule.table, &rule.family, rule.surface));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "(B|S|MAP|W|g|History|Super|Layers|R2,C0,S|,B|,N|é|[0-9/:,TPKCVHXacek*+@-]){0,12}") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap().table, rule.table);
        }
    }

    #[test]
    fn larger_than_life_round_trips(seed: u64) {
        let rule = samples::larger_rule(&mut Rng::new(seed));
        prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
    }
}

#[test]
fn every_name_is_a_rule() {
    NAMED_RULES.iter().for_each(|(name, text)| assert_eq!(name.parse::<Rule>().unwrap(), text.parse().unwrap()));
}

#[test]
fn each_larger_neighbourhood_has_its_published_size() {
    let sizes = [48, 24, 36, 28, 24, 24, 12, 12, 24, 24, 36, 18, 9, 72, 256];
    for (letter, size) in "MNC2BD+X*#HA3LG".chars().zip(sizes) {
        let Family::Larger(larger) = format!("R3,C2,S,B,N{letter}").parse::<Rule>().unwrap().family else { panic!() };
        assert_eq!(larger.total(), size, "{letter}");
    }
}

#[test]
fn super_states_do_what_gollys_manual_says() {
    let rule: Rule = "LifeSuper".parse().unwrap();
    for (state, neighbours, next) in [
        (0, [9, 9, 9], 9),
        (10, [9, 9, 11], 1),
        (0, [15, 15, 15], 15),
        (0, [15, 15, 17], 13),
        (0, [15, 15, 3], 15),
        (0, [15, 15, 1], 1),
        (0, [11, 11, 7], 11),
        (0, [7, 7, 7], 13),
        (4, [15, 15, 15], 3),
        (8, [1, 1, 1], 7),
        (7, [1, 0, 0], 8),
        (11, [1, 0, 0], 12),
        (25, [1, 0, 0], 0),
        (25, [1, 1, 0], 25),
        (9, [1, 1, 6], 10),
        (14, [0, 0, 0], 0),
        (16, [14, 0, 0], 14),
        (16, [16, 0, 0], 16),
        (18, [22, 0, 0], 22),
        (20, [18, 0, 0], 18),
        (22, [20, 0, 0], 20),
        (24, [1, 0, 0], 18),
    ] {
        let [a, b, c] = neighbours;
        assert_eq!(rule.next_state([a, b, c, 0, state, 0, 0, 0, 0]), next, "{state} beside {neighbours:?}");
    }
}
