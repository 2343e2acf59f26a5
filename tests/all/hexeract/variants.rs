//! Each variant, and changing one from a date on.

use serde_json::json;

use super::{assets, fences, location, replayed, rich};

fn with_options(options: &str, actions: &str) -> serde_json::Value {
    let dated = |line: &str| if line.starts_with("20") { format!("{line}\n") } else { format!("2022-03-28 {line}\n") };
    replayed(&(rich(options) + &actions.lines().map(str::trim).map(dated).collect::<String>()))
}

#[test]
fn a_variants_action_needs_its_option() {
    let actions = [
        "huge fence 1",
        "dig",
        "buy 1 movie",
        "take 1 movie",
        "break 011111",
        "toll 111111 2",
        "reinforce",
        "claim 011111 bob",
    ];
    with_options("", &actions.map(|action| format!("alice: {action} #! needs the option")).join("\n"));
}

#[test]
fn a_slice_is_a_third_of_the_spaces() {
    let report = with_options(
        "huge=slice",
        "alice: ride 110111\nalice: huge fence #! dimension\nalice: huge fence 7 #! no such\nalice: huge fence 3",
    );
    assert!(fences(&report).len() == 243 && fences(&report).iter().all(|fence| &fence[2..3] == "0"));
}

#[test]
fn mines_replace_payday() {
    let report = with_options(
        "income=mines",
        "state player alice 100000\nstate player bob 100000\nstate player carol 001000
        alice: dig\nbob: dig #! empty until payday\ncarol: dig\n2022-04-01 bob: dig
        2022-04-01 bob: move 110000\n2022-04-01 bob: dig #! no mine",
    );
    assert_eq!(
        ["alice", "bob", "carol"].map(|name| assets(&report, name)),
        [[9, 9, 10, 0], [9, 9, 10, 0], [10, 9, 9, 0]]
    );
}

#[test]
fn outside_points_buy_assets() {
    let report = with_options(
        "points=yes",
        "balance alice 9\nalice: buy 2 movies\nalice: buy movie #! it takes 4 points, and alice has 1\nalice: sell 3 fences",
    );
    assert_eq!((assets(&report, "alice"), &report["players"]["alice"]["points"]), ([6, 9, 11, 0], &json!(7)));
}

#[test]
fn a_store_goes_with_its_space_to_whoever_stands_there() {
    let report = with_options(
        "storage=yes",
        "alice: store 4 fences\nbob: ride 011111\nbob: take 1 fence #! not so many\nbob: swap 111111 222222\ncarol: take 3 fences",
    );
    assert_eq!(report["stores"], json!([{ "space": [2, 2, 2, 2, 2, 2], "asset": "Fence", "count": 1 }]));
    assert_eq!([assets(&report, "alice")[0], assets(&report, "carol")[0]], [5, 12]);
}

#[test]
fn a_single_fence_is_broken_and_not_hopped() {
    let report = with_options(
        "fences=single",
        "alice: fence\nbob: fence #! single fence\nbob: ride 011111\nbob: hop 111111 #! not hopped\nbob: break 111111\nbob: ride 111111",
    );
    assert_eq!((fences(&report), assets(&report, "bob")), (vec![], [9, 8, 7, 0]));
}

#[test]
fn the_costliest_gate_takes_its_toll_times_its_strength() {
    let report = with_options(
        "gates=yes reinforce=yes",
        "alice: fence\nalice: toll 111111 4 #! from 0 to 3\nalice: toll 111111 2\nalice: reinforce\nalice: reinforce
        alice: reinforce #! as strong\ncarol: fence\nbob: reinforce #! one's own\nbob: ride 011111\nbob: hop 111111",
    );
    assert_eq!(["alice", "bob", "carol"].map(|name| assets(&report, name)[1]), [15, 3, 9]);
    assert_eq!(
        assets(
            &with_options("reinforce=yes", "alice: fence\nalice: reinforce\nbob: ride 011111\nbob: hop 111111"),
            "bob"
        )[1],
        7
    );
}

#[test]
fn a_claimed_fence_changes_hands() {
    let report = with_options(
        "claims=yes",
        "alice: fence\nbob: ride 011111\nbob: claim 111111 carol #! no fence\nbob: claim 111111 alice\nbob: move 111111",
    );
    assert_eq!((fences(&report), assets(&report, "bob")[0]), (vec!["111111 bob".into()], 7));
}

#[test]
fn in_the_earlier_draft_each_climber_keeps_a_token() {
    let report = with_options(
        "tokens=kept",
        "state player alice 000000\nstate player bob 000000\nalice: climb\nbob: climb\nbob: climb\nbob: transfer vertoken 000000 carol #! stays",
    );
    assert_eq!(["alice", "bob"].map(|name| assets(&report, name)[3]), [1, 1]);
}

#[test]
fn when_tokens_are_no_longer_kept_the_shared_ones_go() {
    let state = "state player alice 000000\nstate player bob 000000\nstate vertoken 222222 bob";
    let report = with_options("tokens=kept", &format!("{state}\nalice: climb\nbob: climb\nset tokens=latest"));
    assert_eq!(["alice", "bob"].map(|name| assets(&report, name)[3]), [0, 1]);
}

#[test]
fn an_option_changes_from_its_date_and_a_new_shape_brings_a_reset() {
    let report =
        with_options("", "2022-04-15 set income=mines\n2022-06-15 SET Income = Payday\n2022-07-01 alice: fence");
    assert_eq!(assets(&report, "bob"), [11, 11, 11, 0]);
    let report =
        with_options("", "alice: fence\nset widths=5, 2 wrap=yes\nalice: move [2,-2]\nbob: move [7,1] #! not adjacent");
    assert_eq!((location(&report, "alice"), assets(&report, "alice"), fences(&report)), ("20".into(), [0; 4], vec![]));
}

#[test]
fn some_dimensions_can_wrap_while_others_do_not() {
    let report = with_options("", "set widths=3,3 wrapping=2\nalice: move [1,-1]\nbob: move [-1,1] #! off the grid");
    assert_eq!(location(&report, "alice"), "12");
}
