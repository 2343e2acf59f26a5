//! Each clause of the rule, at its edges.

use serde_json::json;

use super::{Log, THREE, assets, digits, fences, location, replayed, rich};

#[test]
fn there_is_one_move_a_week_and_a_week_begins_on_monday_in_utc() {
    let report = replayed(&format!(
        "{THREE}2022-03-28 alice: move [0,0,1,1,1,1] #! not adjacent
        2022-03-28 alice: move [1,1,1,1,1,1] #! not adjacent
        2022-03-28 alice: move [3,1,1,1,1,1] #! off the grid
        2022-03-28 alice: move [-1,1,1,1,1,1] #! off the grid
        2022-03-28 alice: move [0,1,1] #! 6 entries
        2022-03-28 alice: move [0,1,1,1,1,1]
        2022-04-03T23:59Z alice: move [0,0,1,1,1,1] #! has been used
        2022-04-04T00:59:59+01:00 alice: move [0,0,1,1,1,1] #! has been used
        2022-04-04T00:00Z alice: move [2,1,1,1,1,1] #! not adjacent
        2022-04-03T19:00-05:00 alice: move [0,0,1,1,1,1]
        2022-04-04 dave: move [0,1,1,1,1,1] #! dave is not a player"
    ));
    assert_eq!((location(&report, "alice"), report["players"].as_object().unwrap().len()), ("001111".into(), 3));
}

#[test]
fn the_five_weekly_moves_share_their_use_and_movies_do_not() {
    let others = "2022-04-04 alice: move 211111 #! has been used
        2022-04-04 alice: move 101111 #! has been used
        2022-04-04 alice: enter 011111 #! has been used
        2022-04-04 alice: hop 011111 #! has been used
        2022-04-04 alice: jump 101111 #! has been used";
    for (first, hops) in
        [("move 211111", 10), ("move 101111", 10), ("enter 011111", 10), ("hop 011111", 9), ("jump 101111", 7)]
    {
        let report = replayed(&format!(
            "{}2022-03-28 state fence 011111 bob\n2022-03-28 state fence 101111 alice
            2022-03-28 alice: intend 011111\n2022-03-28 alice: intend 011111
            2022-04-04 alice: {first}\n2022-04-04 alice: ride 111111\n{others}",
            rich("")
        ));
        assert_eq!(
            (location(&report, "alice"), assets(&report, "alice")),
            ("111111".into(), [10, hops, 9, 0]),
            "{first}"
        );
    }
}

#[test]
fn a_fence_bars_all_but_its_owner_and_every_movie() {
    let report = replayed(&format!(
        "{}2022-03-28 alice: ride 011111
        2022-03-28 alice: fence
        2022-03-28 alice: fence #! only one fence
        2022-03-28 alice: ride 111111
        2022-03-28 alice: ride 011111 #! never enters
        2022-03-28 alice: move 011111
        2022-03-28 bob: move 011111 #! has fenced
        2022-03-28 bob: ride 011111 #! never enters
        2022-03-28 bob: jump 011111 #! one's own
        2022-03-28 bob: hop 211111 #! not fenced
        2022-03-28 bob: enter 211111 #! not fenced
        2022-03-28 bob: hop 011111
        2022-03-28 bob: fence
        2022-03-28 carol: destroy 9 fencehops
        2022-03-28 carol: hop 011111 #! it takes 1 Fencehop, and carol has 0
        2022-03-28 carol: move 211111
        2022-03-28 bob: ride 001111
        2022-03-28 bob: ride 000111
        2022-03-28 bob: destroy 7 fencehops
        2022-04-04 bob: hop 011111 #! not adjacent
        2022-04-04 bob: jump 011111 #! it takes 3 Fencehops, and bob has 2
        2022-04-04 bob: grant fencehop bob
        2022-04-04 bob: jump 011111",
        rich("")
    ));
    assert_eq!(fences(&report), ["011111 alice", "011111 bob"]);
    assert_eq!((location(&report, "bob"), assets(&report, "bob")), ("011111".into(), [9, 0, 8, 0]));
}

#[test]
fn a_huge_fence_is_around_its_builder_and_not_under() {
    let report = replayed(&format!(
        "{}2022-03-28 alice: ride 011111\n2022-03-28 alice: huge fence\n2022-03-28 alice: huge fence #! it takes 5 Fences, and alice has 4",
        rich("")
    ));
    let all = fences(&report);
    assert!(all.len() == 11 && all.contains(&"111111 alice".into()) && !all.contains(&"011111 alice".into()));
}

/// Bob has fenced a space that Alice, at noon on Monday, intends to enter.
fn intending(rest: &str) {
    replayed(&format!("{}2022-03-28 state fence 011111 bob\n2022-03-28T12:00Z alice: intend 011111\n{rest}", rich("")));
}

#[test]
fn an_intent_is_good_from_its_fourth_day_to_its_fourteenth_and_once() {
    intending("2022-04-01T11:59:59Z alice: enter 011111 #! not yet 4 days\n2022-04-01T12:00Z alice: enter 011111");
    intending("2022-04-11T12:00Z alice: enter 011111");
    intending("2022-04-11T12:00:01Z alice: enter 011111 #! no intent\n2022-04-11 bob: object alice #! no open intent");
    intending("2022-04-02 bob: enter 011111 #! no intent");
    intending(
        "2022-04-02 alice: enter 011111\n2022-04-02 alice: ride 111111\n2022-04-04 alice: enter 011111 #! no intent",
    );
    intending("2022-04-01 alice: intend 011111\n2022-04-02 alice: enter 011111");
    intending("2022-04-02 bob: swap 011111 211111\n2022-04-02 alice: enter 211111");
    intending("2022-04-02 alice: deregister\n2022-04-02 alice: register\n2022-04-02 alice: enter 011111 #! no intent");
}

#[test]
fn an_objection_counts_if_its_maker_owns_a_fence_there_at_the_time() {
    intending("2022-03-29 bob: object alice\n2022-04-02 alice: enter 011111 #! bob owns a fence there, and objects");
    intending("2022-03-29 carol: object alice\n2022-04-02 alice: enter 011111");
    intending(
        "2022-03-29 carol: object alice\n2022-03-30 carol: hop 011111\n2022-03-30 carol: fence
        2022-04-02 alice: enter 011111 #! carol owns",
    );
    intending("2022-03-29 bob: object alice\n2022-03-29 bob: deregister\n2022-04-02 alice: enter 011111");
    intending(
        "2022-03-29 bob: object alice\n2022-03-29 alice: intend 011111
        2022-04-01T23:59Z alice: enter 011111 #! objects\n2022-04-02 alice: enter 011111",
    );
}

#[test]
fn a_withdrawn_objection_holds_for_a_day() {
    intending(
        "2022-03-29 bob: withdraw alice #! no objection\n2022-03-29 bob: object alice\n2022-04-02T10:00Z bob: withdraw alice
        2022-04-03T09:59:59Z alice: enter 011111 #! less than 24 hours\n2022-04-03T10:00Z alice: enter 011111",
    );
    intending(
        "2022-03-29 bob: object alice\n2022-03-29 bob: withdraw alice\n2022-03-29 bob: object alice\n2022-04-02 alice: enter 011111 #! objects",
    );
    intending("2022-04-02 carol: object alice\n2022-04-02 carol: withdraw alice\n2022-04-02 alice: enter 011111");
}

#[test]
fn payday_is_the_first_instant_of_a_month_and_is_for_active_players() {
    let log = Log::new(format!(
        "{THREE}2022-03-31T23:59Z bob: deactivate\n2022-04-01 dave: register\n2022-04-01 alice: fence\n2022-04-01 bob: activate"
    ));
    assert_eq!(assets(&log.json("report", &["--at", "2022-03-31T23:59:59Z"]), "alice"), [0; 4]);
    let report = log.json("report", &[]);
    assert_eq!(
        ["alice", "bob", "carol", "dave"].map(|name| assets(&report, name)),
        [[0, 1, 1, 0], [0; 4], [1, 1, 1, 0], [0; 4]]
    );
    assert_eq!(assets(&log.json("report", &["--at", "2024-03-01"]), "dave"), [23, 23, 23, 0]);
    assert_eq!(log.json("report", &["--at", "1999-01-01"])["players"], json!({}));
}

#[test]
fn there_is_one_grant_a_calendar_month_and_gifts_change_hands() {
    let report = replayed(&format!(
        "{THREE}2022-03-28 alice: grant movie dave #! dave is not a player
        2022-03-28 alice: grant movie bob
        2022-03-31T23:59Z alice: grant fence alice #! has been made
        2022-04-01 alice: grant 2 fences alice #! exactly one
        2022-04-01 alice: grant fence alice
        2022-04-01 bob: transfer 3 movies alice #! bob has 2
        2022-04-01 bob: transfer 99999999999999999999999 movies alice #! bob has 2
        2022-04-01 bob: transfer 0 movies alice #! 1 or more
        2022-04-01 bob: transfer 1 movie dave #! not a player
        2022-04-01 bob: transfer 2 movies alice
        2022-04-01 bob: destroy 1 fence"
    ));
    assert_eq!(["alice", "bob"].map(|name| assets(&report, name)), [[2, 1, 3, 0], [0, 1, 0, 0]]);
}

#[test]
fn a_swap_takes_along_all_that_is_on_a_space() {
    let report = replayed(&format!(
        "{}2022-03-28 alice: fence
        2022-03-28 alice: swap 111111 111111 #! two different
        2022-03-28 alice: swap [0,0,0,0,0,0] [1,1,1,1,1,1]
        2022-03-28 alice: swap 000000 222222 #! it takes 5 Movies, and alice has 4
        2022-03-28 bob: climb #! no mountain
        2022-03-28 bob: move 100000
        2022-03-28 dave: register
        2022-03-28 dave: climb \"Mount Doubt\"",
        rich("")
    ));
    assert_eq!(
        ["alice", "bob", "carol", "dave"].map(|name| location(&report, name)),
        ["000000", "100000", "000000", "111111"]
    );
    assert_eq!(fences(&report), ["000000 alice"]);
    assert_eq!(
        report["mountains"][0],
        json!({ "space": [1, 1, 1, 1, 1, 1], "name": "Mount Doubt", "holders": ["dave"] })
    );
    let mountains = report["mountains"].as_array().unwrap();
    assert!(
        mountains.len() == 64
            && mountains[1..].iter().all(|one| !digits(&one["space"]).contains('1') && one["name"] == "Unnamed")
    );
}

#[test]
fn a_climb_takes_the_vertoken_from_whoever_holds_it() {
    let report = replayed(
        "2022-03-28 state player alice 000000\n2022-03-28 state player bob 000000 movies 2\n2022-03-28 state player carol 111111
        2022-03-28 alice: climb \"#1 \\\"Peak\\\"\"
        2022-03-28 alice: climb
        2022-03-28 bob: transfer vertoken 000000 carol #! only its holder
        2022-03-28 alice: transfer vertoken 111111 carol #! no mountain
        2022-03-28 alice: transfer vertoken [0,0,0,0,0,0] carol
        2022-03-28 carol: climb \"Nowhere\" #! no mountain
        2022-03-28 bob: climb
        2022-03-28 bob: ride 000001\n2022-03-28 bob: ride 000002\n2022-03-28 bob: climb
        2022-03-28 bob: destroy vertoken 000002",
    );
    assert_eq!(["alice", "bob", "carol"].map(|name| assets(&report, name)[3]), [0, 1, 0]);
    assert_eq!(report["mountains"][0]["name"], "#1 \"Peak\"");
}

#[test]
fn deregistering_destroys_assets_and_leaves_fences() {
    let report = replayed(
        "2022-03-28 state player alice 000000 fences 3
        2022-03-28 alice: register #! already registered
        2022-03-28 alice: activate #! already active
        2022-03-28 alice: climb\n2022-03-28 alice: fence\n2022-03-28 alice: move 000001\n2022-03-28 alice: deregister
        2022-03-28 alice: deactivate #! not a player
        2022-04-02 alice: register
        2022-04-02 alice: move 011111 #! has been used",
    );
    assert_eq!(
        (location(&report, "alice"), assets(&report, "alice"), fences(&report)),
        ("111111".into(), [0; 4], vec!["000000 alice".into()])
    );
    assert_eq!(report["mountains"][0]["holders"], json!([]));
}

/// Alice has 15 Vertokens, and stands on another mountain.
fn nearly_won(rest: &str) -> String {
    let vertoken =
        |corner: u8| format!("2022-03-28 state vertoken {} alice\n", format!("{corner:06b}").replace('1', "2"));
    let vertokens: String = (1..16).map(vertoken).collect();
    format!("{}2022-03-28 state player alice 000000\n2022-03-28 state player dave 111111\n{vertokens}{rest}", rich(""))
}

#[test]
fn seeing_the_truth_takes_sixteen_and_names_up_to_three() {
    let report = replayed(&nearly_won(
        "2022-03-28 alice: see the truth alice #! it takes 16 Vertokens, and alice has 15
        2022-03-28 alice: climb
        2022-03-28 alice: see the truth alice bob carol dave #! no more than 3
        2022-03-28 alice: see the truth erin #! not a player
        2022-03-28 alice: see the truth
        2022-04-10 alice: see the truth bob carol bob dave
        2022-04-10 alice: see the truth alice #! past 30 days",
    ));
    assert_eq!((&report["winners"], assets(&report, "alice")[3]), (&json!(["bob", "carol", "dave"]), 16));
}

#[test]
fn everything_resets_four_days_after_a_win() {
    let winning = |when| {
        Log::new(nearly_won(&format!(
            "2022-03-28 alice: climb \"Gone\"\n2022-03-28 alice: fence\n2022-03-28 bob: swap 222222 111111
            2022-03-28 bob: intend 000000\n{when} alice: see the truth alice"
        )))
    };
    let log = winning("2022-03-30T12:00Z");
    assert_eq!(assets(&log.json("report", &["--at", "2022-04-03T11:59:59Z"]), "alice"), [9, 10, 10, 16]);
    let report = log.json("report", &["--at", "2022-04-03T12:00Z"]);
    assert!(["alice", "bob"].iter().all(|name| assets(&report, name) == [0; 4] && location(&report, name) == "111111"));
    assert_eq!(
        [&report["fences"], &report["intents"], &report["winners"]],
        [&json!([]), &json!([]), &json!(["alice"])]
    );
    assert_eq!(report["mountains"], Log::new(THREE).json("report", &[])["mountains"]);
    // At one instant, the reset comes before the payday.
    assert_eq!(assets(&winning("2022-03-28").json("report", &["--at", "2022-04-01"]), "alice"), [1, 1, 1, 0]);
}

#[test]
fn the_bar_lasts_exactly_thirty_days() {
    let report = replayed(
        "2022-03-28 set dimensions=1 win=1\n2022-03-28 alice: register\n2022-03-28 alice: move [0]\n2022-03-28 alice: climb
        2022-03-28T12:00Z alice: see the truth alice
        2022-04-02 alice: move [2] #! has been used
        2022-04-04 alice: move [2]\n2022-04-04 alice: climb
        2022-04-27T11:59:59Z alice: see the truth alice #! past 30 days
        2022-04-27T12:00Z alice: see the truth alice",
    );
    assert_eq!(report["winners"], json!(["alice", "alice"]));
}
