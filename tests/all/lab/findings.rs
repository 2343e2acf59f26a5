//! What a study says, and what it does not.

use serde_json::{Value, json};

use super::Desk;

fn sweep(study: &str) -> (Value, String) {
    let result = Desk::with(study).run("sweep study.toml --out out");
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
        findings.starts_with("X wins 5")
            && findings.contains("The game favours X.")
            && findings.contains("The centre is the stronger place"),
        "{findings}"
    );
    assert!(findings.contains("rests on 20000 games by random"));
}

#[test]
fn combinations_that_differ_only_by_chance_are_not_said_to() {
    // A line that is longer than one side can lie only along the other, so both boards are the same game.
    let cases = "[[case]]\nset = { width = 5, height = 2 }\n[[case]]\nset = { width = 2, height = 5 }";
    let claims = (0..10).filter(|seed| {
        let (result, findings) = sweep(&format!("game = 'tictactoe'\nbots = 'random'\nseed = {seed}\n{cases}"));
        assert!(findings.contains("not shown to differ in"), "{findings}");
        result["picks"] != json!([]) || findings.contains(" from ")
    });
    assert!(claims.count() <= 1);
}

#[test]
fn the_picks_are_one_of_each_kind() {
    let (result, findings) = sweep(
        "game = 'tictactoe'\nbots = 'mcts:sims=64'\ngames = 150\n[set]\nwidth = 3\n[vary]\nheight = [3, 4]\nline = [1, 3]",
    );
    let picks: Vec<_> = result["picks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pick| result["combinations"][pick["combination"].as_u64().unwrap() as usize]["label"].as_str().unwrap())
        .collect();
    assert!(
        picks.contains(&"height=3 line=3") && picks.iter().filter(|label| label.ends_with("line=1")).count() == 1,
        "{picks:?}"
    );
    assert!(
        findings.contains("The game favours X in all 4 combinations")
            && findings.contains("The moves in a game run from 1.00 ± 0.01 with"),
        "{findings}"
    );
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
        let desk = Desk::with(&format!(
            "title = '{name}'\ngame = '{}'\nbots = 'mcts:sims=2'\ngames = 4\nmax_moves = 40\n[[case]]\nname = '{name}'\n[[case]]",
            kind.about().name
        ));
        desk.run("sweep study.toml --out out");
        let (report, table) = (desk.read("out/report.html"), desk.read("out/summary.csv"));
        assert!(report.contains("<h1>=1+1&lt;/script&gt;&lt;b&gt;</h1>") && !report.contains("<b>"));
        assert!(report.contains("A typical game"));
        // In the others, the first move is not a cell.
        let opens_on_a_cell = !["virus", "hexeract"].contains(&kind.about().name);
        assert_eq!(report.contains("What each cell is worth"), opens_on_a_cell);
        assert!(
            table.contains("\n'=1+1")
                && [&report, &table].iter().all(|file| !file.contains("NaN") && !file.contains("inf,"))
        );
    }
}
