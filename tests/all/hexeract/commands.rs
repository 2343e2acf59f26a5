//! Reading a log, the report's formats, `do` and `route`.

use serde_json::json;

use super::{Log, THREE, assets, location, replayed, rich};
use crate::program::quadrille;

const FIRST_VERSION: &str = include_str!("../../data/hexeract-1/game.log");

#[test]
fn a_log_and_a_state_of_the_first_version_mean_the_same_for_good() {
    let log = Log::new(FIRST_VERSION);
    insta::assert_snapshot!(log.text("report", &[]));
    let saved = Log::new(include_str!("../../data/hexeract-1/state.log")).json("report", &[]);
    let whole = log.json("report", &[]);
    for field in ["players", "fences", "mountains", "intents", "stores", "wins", "options"] {
        assert_eq!(saved[field], whole[field], "{field}");
    }
}

#[test]
fn case_spacing_and_a_title_do_not_matter_outside_quotes() {
    let clean = replayed(
        "2022-03-28T09:00Z alice: register\n2022-03-28 \"Al B\": register\n2022-03-28 alice: move [0,1,1,1,1,1]",
    );
    for text in [
        "\u{FEFF}Our game: spring 2022\r\n=====\r\n\r\n 2022-03-28t09:00z\tALICE :Register \r\n2022-03-28 “Al B”:register\r\n2022-03-28 Alice: MOVE[ 0 , 1,1 1,1,1 ]#x",
        "2022 season\n2022-03-28 10:00 +01:00 alice: register\n2022-03-28 9:00 UTC \"Al B\": register\n2022-03-28 \"alice\": move to 011111\n",
    ] {
        assert_eq!(Log::new(text).json("report", &[]), clean);
    }
}

#[test]
fn a_line_that_cannot_be_read_stops_the_replay_with_its_number() {
    for (line, words) in [
        ("2022-03-28 alice: dance", "unknown action \"dance\""),
        ("2022-03-27 alice: fence", "times never go back"),
        ("2022-02-30 alice: fence", "is not a date"),
        ("2022-03-28T25:00Z alice: fence", "is not a date"),
        ("alice: fence", "expected a date"),
        ("2022-03-28 alice fence", "expected PLAYER: ACTION"),
        ("2022-03-28 alice: move [0,1,1,1,1", "expected a location"),
        ("2022-03-28 alice: move [0,1,1,1,1,1] now", "expected the end"),
        ("2022-03-28 alice: transfer -1 movies bob", "expected fence"),
        ("2022-03-28 alice: climb \"Mount", "not closed"),
        ("2022-03-28 alice: climb Mount Doubt", "needs quotes"),
        ("2022-03-28 alice: climb \"\u{1b}[2J\"", "control character"),
        ("2022-03-28 set colour=red", "unknown option"),
        ("2022-03-28 set dimensions=8 widths=9", "the limit is 6561"),
        ("2022-03-28 set win=65", "only 64 mountains"),
        ("2022-03-28 state player dave 111111", "before the first action"),
        ("Quadrille hexeract log 2", "this log is in format \"2\""),
        (&"x".repeat(5000), "limit of 4096 bytes"),
    ] {
        let complaint =
            Log::new(format!("{THREE}\n{line}\n2022-04-01 bob: fence")).complaint("report", &["--at", "2022-03-01"]);
        assert!(complaint.contains("game.log: line 5: ") && complaint.contains(words), "{complaint}");
    }
    for first in [
        "yesterday alice: register",
        "28/03/2022 alice: register",
        "set win=3",
        "Mon 2022-03-28 state player dave 000000",
        "2022–03–28 balance dave 7",
    ] {
        assert!(Log::new(format!("{first}\n{THREE}")).complaint("report", &[]).contains("line 1: "));
    }
    assert!(Log::new("not a log").complaint("report", &[]).contains("line 1: expected a date"));
}

#[test]
fn a_new_balance_is_only_for_a_player_though_a_written_one_may_come_before_they_register() {
    let log = Log::new(format!("2022-03-28 balance alice 7\n{THREE}"));
    assert!(log.complaint("do", &["balance", "alcie", "9"]).contains("unknown player \"alcie\" (did you mean alice?)"));
    log.text("do", &["balance", "Bob", "9"]);
    let players = log.json("report", &[])["players"].take();
    assert_eq!([&players["alice"]["points"], &players["bob"]["points"]], [7, 9]);
}

#[test]
fn a_shared_win_is_not_called_a_draw() {
    let moves = "move:0 climb see:the:truth:red:blue";
    let shown = crate::program::text("show hexeract --set dimensions=1 --set win=1 --moves", &[moves]);
    assert!(shown.contains("Red and Blue share the win."), "{shown}");
}

#[test]
fn a_log_in_an_old_code_page_is_read_and_added_to_in_it() {
    let log = Log::new(b"2022-03-28 jos\xe9: register\r\n");
    log.text("do", &["--at", "2022-03-29", "renée", "register"]);
    assert!(std::fs::read(log.path()).unwrap().ends_with(b" ren\xe9e: register\r\n"));
    assert_eq!(log.json("report", &[])["players"].as_object().unwrap().keys().collect::<Vec<_>>(), ["josé", "renée"]);
    assert!(log.complaint("do", &["--at", "2022-03-29", "世", "register"]).contains("save it as UTF-8"));
}

#[test]
fn every_format_keeps_to_its_width_and_escapes_names() {
    let name = format!("<b>&{}", "世".repeat(90));
    for options in ["widths=3", "dimensions=8", "widths=9,9,9,9", "dimensions=1"] {
        let log = Log::new(format!(
            "2022-03-28 set {options}\n2022-03-28 \"{name}\": register\n2022-03-28 \"{name}\": fence"
        ));
        let width = |line: &str| line.chars().map(|letter| if letter == '世' { 2 } else { 1 }).sum::<usize>();
        assert!(log.text("report", &[]).lines().all(|line| width(line) <= 72), "{options}");
        for format in ["svg", "html"] {
            let page = log.text("report", &["--format", format]);
            assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>") && page.contains("FAILED"));
        }
    }
    let log = Log::new(THREE);
    assert_eq!(log.text("report", &["--format", "svg"]).matches("<title>[").count(), 729);
    assert!(log.complaint("report", &["--out", &log.path()]).contains("the log itself"));
}

#[test]
fn an_action_is_appended_only_if_it_works() {
    let log = Log::new("");
    std::fs::remove_file(log.path()).unwrap();
    assert!(log.complaint("do", &["alice", "climb"]).contains("alice is not a player"));
    assert!(!std::path::Path::new(&log.path()).exists());
    log.text("do", &["Al B", "register", "--at", "2022-03-28"]);
    log.text("do", &["2022-03-28T09:00Z", "Bob:", "register"]);
    log.text("do", &["2022-03-28 bob: move [0, 1,1,1,1,1]"]);
    log.text("do", &["bob", "grant", "movie", "Al B", "--at", "2022-03-28"]);
    log.text("do", &["set", "win=12", "--at", "2022-03-29"]);
    log.text("do", &["bob", "climb", "Doubt", "--at", "2022-03-29", "--even-if-failed"]);
    log.text("do", &["bob", "move 001111", "--check"]);
    assert!(log.complaint("do", &["bob", "move", "001111", "--at", "2022-04-03"]).contains("has been used"));
    assert!(log.complaint("do", &["bob", "deactivate", "--at", "2022-03-01"]).contains("never go back"));
    assert!(log.complaint("do", &["bob: deactivate #\n2022-04-01 bob: fence"]).contains("one line"));
    let expected = "Quadrille hexeract log 1
2022-03-28T00:00Z \"Al B\": register
2022-03-28T09:00Z bob: register
2022-03-28T09:00Z bob: move [0,1,1,1,1,1]
2022-03-28T09:00Z bob: grant movie \"Al B\"
2022-03-29T00:00Z set win=12
2022-03-29T00:00Z bob: climb \"Doubt\"
";
    assert_eq!(std::fs::read_to_string(log.path()).unwrap(), expected);
}

#[test]
fn what_is_appended_under_a_title_reads_back_as_it_was_checked() {
    let log = Log::new("Our game\n");
    log.text("do", &["\"al\u{200B}ice\"", "register", "--at", "2022-03-28"]);
    assert!(log.complaint("do", &["alice", "register"]).contains("already registered"));
    assert!(log.complaint("do", &["\"\u{FEFF}\"", "register"]).contains("name"));
    assert!(log.complaint("do", &["alice", "see the truth", "alice"]).contains("Vertokens"));
    assert_eq!(location(&log.json("report", &[]), "alice"), "111111");
}

#[test]
fn appending_keeps_the_encoding_and_concurrent_commands_cannot_spend_one_asset() {
    let text = "\u{FEFF}2022-03-28 alice: register\r\n2022-03-28 bob: register # no newline";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let log = Log::new(utf16(text));
    let spend =
        || quadrille("hexeract do", &[&log.path(), "alice", "destroy 1 movie", "--at", "2022-05-01"]).status.success();
    let spent = std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(spend)).map(|one| one.join().unwrap()));
    assert_eq!(spent.iter().filter(|&&has_spent| has_spent).count(), 2);
    let added = "2022-05-01T00:00Z alice: destroy 1 movie\r\n".repeat(2);
    assert_eq!(std::fs::read(log.path()).unwrap(), utf16(&format!("{text}\r\n{added}")));
}

/// The report once a route has been followed.
fn followed(log: &str, route: &serde_json::Value) -> serde_json::Value {
    replayed(
        &route["lines"]
            .as_array()
            .unwrap()
            .iter()
            .fold(log.to_owned(), |log, line| log + "\n" + line.as_str().unwrap()),
    )
}

#[test]
fn held_to_single_steps_a_win_takes_36_moves() {
    let routes = Log::new(THREE).json("route", &["Alice", "--single-steps"]);
    assert_eq!([&routes["quickest"]["moves"], &routes["quickest"]["weeks"]], [36, 36]);
    assert_eq!(followed(THREE, &routes["quickest"])["winners"], json!(["alice"]));
    // By the 24th Monday there have been six paydays and seven grants, and by the 23rd only five and six.
    let routes = Log::new(THREE).json("route", &["alice"]);
    assert_eq!(
        [&routes["quickest"]["arrives"], &routes["cheapest"]["arrives"]],
        ["2022-09-01T00:00Z", "2022-11-28T00:00Z"]
    );
    assert_eq!(followed(THREE, &routes["quickest"])["winners"], json!(["alice"]));
}

#[test]
fn the_quickest_route_pays_and_the_cheapest_goes_around() {
    let log = format!("{}2022-03-28 state player alice 011111\n2022-03-28 state fence 111111 bob", rich(""));
    let routes = Log::new(&log).json("route", &["alice", "--to", "[2,1,1,1,1,1]"]);
    let [quickest, cheapest] = ["quickest", "cheapest"]
        .map(|aim| ["moves", "weeks", "movies", "fencehops"].map(|field| routes[aim][field].as_u64().unwrap()));
    assert_eq!((quickest, cheapest), ([2, 1, 1, 1], [4, 4, 0, 0]));
    assert_eq!(location(&followed(&log, &routes["cheapest"]), "alice"), "211111");

    let far = "2022-03-28 state player alice 000000 movies 5";
    let after = followed(far, &Log::new(far).json("route", &["alice", "--to", "222222"])["quickest"]);
    assert_eq!(
        (&after["at"], location(&after, "alice"), assets(&after, "alice")),
        (&json!("2022-03-28T00:00Z"), "222222".into(), [0; 4])
    );
    assert!(Log::new(far).complaint("route", &["alise"]).contains("did you mean alice?"));
    assert!(Log::new(far).complaint("route", &["alice", "--to", "333333"]).contains("off the grid"));
}

#[test]
fn a_route_uses_swaps_resets_activation_and_own_fences() {
    let route = |log: &str, goal, aim: &str| {
        let route = Log::new(log).json("route", &["alice", "--to", goal])[aim].clone();
        followed(log, &route);
        (route["arrives"].as_str().unwrap()[..10].to_owned(), route["movies"].as_u64().unwrap())
    };
    let state = |lines: &str| lines.lines().map(|line| format!("2022-03-28 {line}\n")).collect::<String>();

    let swap_and_break =
        state("set fences=single\nstate player alice 000000 movies 5 fencehops 1\nstate fence 222222 bob");
    assert_eq!(route(&swap_and_break, "222222", "quickest"), ("2022-03-28".into(), 5));

    let before_a_reset = state("state player alice 001111 movies 1\nstate win 2022-03-28 bob");
    assert_eq!(route(&before_a_reset, "111111", "quickest"), ("2022-03-28".into(), 1));
    assert_eq!(route(&before_a_reset, "111111", "cheapest"), ("2022-04-01".into(), 0));

    let inactive = state("state player alice 111111 inactive");
    assert_eq!(route(&inactive, "win", "quickest").0, "2022-09-01");

    let own_fences = "state fence 01 alice\nstate fence 10 alice";
    let hemmed_in = state(&format!(
        "set widths=3,3 win=2\nstate player alice 22 movies 9 moved\n{own_fences}\nstate fence 21 alice"
    ));
    assert_eq!(route(&hemmed_in, "win", "quickest").0, "2022-03-28");
}

#[test]
fn a_mistyped_year_is_refused_and_an_old_failure_stays_in_the_report() {
    let log = Log::new(format!("{THREE}2022-03-29 alice: move 000000\n"));
    assert!(log.complaint("do", &["bob", "fence", "--at", "9022-04-01"]).contains("yet to come"));
    let report = |at| log.text("report", &["--at", at]);
    assert!(report("2022-04-11").contains("EARLIER ACTIONS THAT FAILED\n  Line 4: "));
    assert!(!report("2022-03-30").contains("EARLIER"));
}
