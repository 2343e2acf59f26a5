//! The claims that a study makes, and those that it must not make.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Workdir;

fn sweep(study: &str) -> (Value, String) {
    let result = Workdir::with(study).run("sweep study.toml --out out");
    let findings: Vec<_> =
        result["findings"].as_array().unwrap().iter().map(|finding| finding.as_str().unwrap()).collect();
    let findings = findings.join("\n");
    (result, findings)
}

#[test]
fn random_tic_tac_toe_has_its_known_odds() {
    let (result, findings) = sweep("game = 'tictactoe'\nbots = 'random'\ngames = 20000\nopening_games = 9000");
    let holds = |estimate: &Value, truth: f64| {
        let [value, high] = ["value", "high"].map(|end| estimate[end].as_f64().unwrap());
        assert!((value - truth).abs() < 1.5 * (high - value), "{estimate} for {truth}");
    };
    let row = &result["combinations"][0];
    holds(&row["seat_wins"][0], 737.0 / 1260.0);
    holds(&row["measures"]["draws"], 160.0 / 1260.0);
    holds(&row["measures"]["length"], 3203.0 / 420.0);
    for (cells, (first, score)) in
        row["cells"].as_array().unwrap().iter().zip([("a1", 47.0 / 70.0), ("b1", 0.6), ("b2", 0.75)])
    {
        assert_eq!(cells["names"][0], first);
        holds(&cells["score"], score);
    }
    // Nobody scores before the end, and a random bot has no budget to halve.
    assert!(["lead_changes", "comebacks", "skill"].iter().all(|measure| row["measures"][measure].is_null()));
    assert!(
        findings.starts_with("As random plays it, the game favours X: X wins 5")
            && findings.contains("the centre is the stronger place"),
        "{findings}"
    );
    assert!(findings.contains("rests on 29000 games by random: 20000 for the main results and 9000 for the map"));
}

#[test]
fn no_difference_is_claimed_between_equivalent_combinations() {
    // One board is the other turned on its side, so both are the same game.
    let cases = "[[case]]\nset = { width = 5, height = 2 }\n[[case]]\nset = { width = 2, height = 5 }";
    let claims = (0..10).filter(|seed| {
        let (result, findings) = sweep(&format!("game = 'tictactoe'\nbots = 'random'\nseed = {seed}\n{cases}"));
        assert!(findings.contains("not shown to differ in"), "{findings}");
        result["picks"] != json!([]) || findings.contains(" from ")
    });
    assert!(claims.count() <= 1);
}

#[test]
fn the_picks_are_the_fairest_and_then_one_of_each_kind() {
    let study = |lines| {
        format!("game = 'tictactoe'\nbots = 'strong:sims=2000'\ngames = 150\n[vary]\nwidth = [3, 4]\nline = {lines}")
    };
    let (result, findings) = sweep(&study("[1, 3]"));
    let label =
        |pick: &Value| result["combinations"][pick["combination"].as_u64().unwrap() as usize]["label"].to_string();
    let picks: Vec<_> = result["picks"].as_array().unwrap().iter().map(label).collect();
    assert!(
        picks[0] == "\"width=3 line=3\"" && picks.iter().filter(|label| label.contains("line=1")).count() == 1,
        "{picks:?}"
    );
    assert!(
        findings.contains("it, the closest to even is width=3 line=3, which is fair")
            && findings.contains("the game favours X in 3 of 4 combinations")
            && findings.contains("the moves in a game run from 1.00 ± 0.01 with"),
        "{findings}"
    );
    assert!(result["picks"][0]["why"].as_str().unwrap().ends_with(", as strong:sims=2000 plays it"));
    let (result, findings) = sweep(&study("[1, 2]"));
    assert!(result["picks"] == json!([]) && findings.contains("none of these is fair"), "{findings}");
}

#[test]
fn a_pick_between_the_others_names_what_sets_it_apart_once() {
    let (result, _) = sweep(
        "game = 'tictactoe'\nbots = 'random'\ngames = 400\nset = { line = 5, height = 5 }\nvary = { width = [6, 9, 19] }",
    );
    assert_eq!(result["picks"][2]["why"], "differs in length from width=6 and width=19, as random plays it");
}

#[test]
fn with_no_bot_named_the_strongest_plays_at_three_efforts_and_the_report_draws_them() {
    let dir = Workdir::new();
    let result = dir.run("sweep sparklies --set size=5 --effort 0.1 --games 60 --out out");
    let row = &result["combinations"][0];
    let efforts: Vec<_> =
        row["efforts"].as_array().unwrap().iter().map(|one| json!([one["bot"], one["games"]])).collect();
    assert_eq!(json!(efforts), json!([["strong:sims=25", 60], ["strong:sims=100", 60], ["strong:sims=400", 60]]));
    let findings = result["findings"].to_string();
    assert!(findings.starts_with("[\"The game favours Black: "), "{findings}");
    assert!(findings.contains(
        "258 games by strong:sims=400 and the same bot with less thinking: 60 at the top effort, 120 at lower"
    ));
    assert!(dir.read("out/report.html").contains("<th>strong:sims=100</th>"));

    let budgets = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        assert!(line["bots"][0] == line["bots"][1] || line["part"]["skill"].is_u64());
        (line["part"] == "main").then(|| line["bots"][0].as_str().unwrap()["strong:sims=".len()..].parse().unwrap())
    };
    let budgets: BTreeSet<u64> = dir.read("out/games.jsonl").lines().filter_map(budgets).collect();
    assert!(budgets.len() > 40 && budgets.iter().all(|budget| (200..=800).contains(budget)), "{budgets:?}");
    dir.refuses("sweep sparklies --effort 2 --bot chain", "effort is for a study that names no bot");
}

#[test]
fn a_lead_that_changes_sides_as_the_bots_think_harder_depends_on_skill() {
    let dir = Workdir::new();
    let result = dir.run("sweep sparklies --set size=5 --set ticks=14 --set opening=together --effort 0.02 --out out");
    assert_eq!(result["combinations"][0]["verdict"], "depends_on_skill", "{}", result["findings"]);
    assert!(dir.read("out/summary.csv").contains(",depends on skill,"));
    assert_eq!(
        result["next"][0]["command"],
        "quadrille sweep sparklies --set opening=together --set size=5 --set ticks=14 --effort 0.08 --games 850 --seed 1"
    );
}

#[test]
fn the_report_opens_with_the_answer_and_with_commands_that_run() {
    let dir = Workdir::new();
    let rules = "--set size=4 --vary 'ticks=;3,5;9' --random-moves 1";
    let result = dir.run(&format!("sweep sparklies {rules} --bot 'mcts: sims=4' --games 8 --out out"));
    let findings = result["findings"].as_array().unwrap();
    let claims = &findings[..findings.len() - 1];
    assert!(claims.iter().all(|claim| claim.as_str().unwrap().starts_with("As mcts: sims=4 plays it, ")), "{claims:?}");
    let [settle, check] = [0, 1].map(|step| result["next"][step]["command"].as_str().unwrap());
    assert_eq!(check, format!("quadrille sweep sparklies {rules}"));
    assert_eq!(
        dir.run(&format!("{} --check", &check["quadrille ".len()..]))["combinations"].as_array().unwrap().len(),
        3
    );

    let report = dir.read("out/report.html");
    let phrases = ["the closest to even is", "more games would settle it", "name no bot", "class=\"findings\""];
    assert!(phrases.map(|words| report.find(words).unwrap()).is_sorted());
    let settled = dir.run(&settle["quadrille ".len()..]);
    let row = &settled["combinations"][0];
    assert!(result["next"][0]["why"].as_str().unwrap().starts_with(&format!("About {} more", row["games"])));
    let closest =
        result["combinations"].as_array().unwrap().iter().find(|one| one["options"] == row["options"]).unwrap();
    assert!(claims[0].as_str().unwrap().contains(&format!("even is {},", closest["label"].as_str().unwrap())));
}

#[test]
fn precision_is_a_flag_and_holds_at_every_effort() {
    let result = Workdir::new().run("sweep tictactoe --set line=1 --precision 8");
    let games: Vec<_> =
        result["combinations"][0]["efforts"].as_array().unwrap().iter().map(|one| &one["games"]).collect();
    assert_eq!(games, [45; 3]);
}

#[test]
fn a_verdict_needs_its_evidence() {
    for (keys, verdict) in [
        ("bots = 'strong'\ngames = 80", json!("fair")),
        ("bots = 'random'\ngames = 2", json!("undecided")),
        ("bots = 'random'\ngames = 400\nmax_moves = 2", json!("undecided")),
        ("bots = ['random', 'strong']\ngames = 300\nset = { width = 4, height = 4 }", json!("undecided")),
        ("bots = ['random', 'strong']\nfixed_seats = true\ngames = 50", json!("not_asked")),
    ] {
        let (result, _) = sweep(&format!("game = 'tictactoe'\nskill_games = 0\nopening_games = 0\n{keys}"));
        assert_eq!(result["combinations"][0]["verdict"], verdict, "{keys}");
    }
}

#[test]
fn every_game_can_be_studied_and_names_stay_text() {
    for kind in quadrille::games::registry().kinds() {
        let name = "=1+1</script><b>";
        let dir = Workdir::with(&format!(
            "title = '{name}'\ngame = '{}'\nbots = 'mcts:sims=2'\ngames = 4\nmax_moves = 40\n[[case]]\nname = '{name}'\n[[case]]",
            kind.about().name
        ));
        dir.run("sweep study.toml --out out");
        let (report, table) = (dir.read("out/report.html"), dir.read("out/summary.csv"));
        assert!(report.contains("<h1>=1+1&lt;/script&gt;&lt;b&gt;</h1>") && !report.contains("<b>"));
        assert!(report.contains("A typical game"));
        // In the others the first move is not a cell, or dice decide which it can be, or all are alike.
        let opens_on_a_cell = !["virus", "hexeract", "einstein", "reversi"].contains(&&*kind.about().name);
        assert_eq!(report.contains("What each cell is worth"), opens_on_a_cell, "{}", kind.about().name);
        assert!(
            table.contains("\n'=1+1")
                && [&report, &table].iter().all(|file| !file.contains("NaN") && !file.contains("inf,"))
        );
    }
}
