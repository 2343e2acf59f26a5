//! However a study is played, it gives the same files.

use std::io::Write;

use serde_json::Value;

use super::Desk;

const STUDY: &str = r#"
game = "sparklies"
bots = ["mcts:sims=8", "chain:sims=20"]
games = 25
seed = 1
[set]
board = "square"
[vary]
size = [3, 4]
ticks = ["", 5]
"#;

const UNTIL_PRECISE: &str = "game = 'tictactoe'\nbots = 'mcts:sims=8'\nprecision = 8\n[vary]\nline = [1, 2, 3]";

const AT_EFFORTS: &str = "game = 'tictactoe'\neffort = 0.001\nprecision = 15\n[vary]\nline = [2, 3]";

#[test]
fn threads_and_shards_change_nothing() {
    for study in [STUDY, UNTIL_PRECISE, AT_EFFORTS] {
        let desk = Desk::with(study);
        desk.run("sweep study.toml --out one --threads 1");
        desk.run("sweep study.toml --out two --threads 2");
        desk.assert_same_results("one", "two");
        for count in [1, 4] {
            let shards: Vec<_> = (0..count).rev().map(|index| format!("{index}-of-{count}")).collect();
            shards.iter().for_each(|name| {
                drop(desk.run(&format!("sweep study.toml --out {name} --shard {}", name.replace("-of-", "/"))))
            });
            desk.run(&format!("merge {} --out merged", shards.join(" ")));
            desk.assert_same_results("one", "merged");
        }
        assert!(desk.read("1-of-4/report.html").contains("This is only shard 1/4"));
    }
}

#[test]
fn a_journal_that_is_cut_anywhere_resumes() {
    for study in [STUDY, UNTIL_PRECISE] {
        let desk = Desk::with(study);
        desk.run("sweep study.toml --out whole");
        let journal = desk.read("whole/games.jsonl");
        std::fs::create_dir(desk.path("cut")).unwrap();
        desk.write("cut/manifest.json", desk.read("whole/manifest.json"));
        let first_line = journal.find('\n').unwrap();
        for length in [0, 7, first_line, first_line + 1, journal.len() / 3, journal.len() - 1, journal.len()] {
            desk.write("cut/games.jsonl", &journal[..length]);
            desk.run("sweep study.toml --out cut");
            desk.assert_same_results("whole", "cut");
        }
    }
}

#[test]
fn a_study_stops_each_combination_once_it_is_precise_enough() {
    let rows = Desk::with(UNTIL_PRECISE).run("sweep study.toml --out out")["combinations"].clone();
    let games = |row: usize| rows[row]["games"].as_u64().unwrap();
    // X wins a line of one every time, and 45 such games are the fewest that leave under 8 points of doubt.
    assert!(games(0) == 45 && games(2) > 100, "{rows}");
    for wins in rows[2]["seat_wins"].as_array().unwrap() {
        let [value, low, high] = ["value", "low", "high"].map(|end| wins[end].as_f64().unwrap());
        assert!(value - low <= 0.08 && high - value <= 0.08);
    }
}

#[test]
fn the_table_is_that_of_the_records() {
    let desk = Desk::with(STUDY);
    desk.run("sweep study.toml --out out");
    let lines: Vec<Value> =
        desk.read("out/games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let table = desk.read("out/summary.csv");
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(
        rows.iter().map(|row| [&*row["size"], &row["ticks"], &row["games"]]).collect::<Vec<_>>(),
        [["3", "", "25"], ["3", "5", "25"], ["4", "", "25"], ["4", "5", "25"]]
    );
    for (place, row) in rows.iter().enumerate() {
        let (mut black, mut first_bot, mut length, mut branching, mut margin) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for line in lines.iter().filter(|line| line["combination"] == place && line["part"] == "main") {
            let game = quadrille_games::testing::load(line["record"].as_str().unwrap());
            let (winners, scores, moves) = (game.position().winners(), game.position().scores(), game.log().len() - 1);
            black += f64::from(winners.sole() == Some(0));
            first_bot += f64::from(winners.contains(usize::from(line["bots"][1] == "mcts:sims=8")))
                / winners.iter().count() as f64;
            length += moves as f64;
            branching += (1..=moves).map(|made| game.rewound(made).unwrap().position().legal().len()).sum::<usize>()
                as f64
                / moves as f64;
            margin += scores[0].abs_diff(scores[1]) as f64;
        }
        for (column, sum) in [
            ("seat_0_wins", black),
            ("bot_0_score", first_bot),
            ("length", length),
            ("branching", branching),
            ("margin", margin),
        ] {
            assert!((row[column].parse::<f64>().unwrap() - sum / 25.0).abs() < 1e-4, "{column} in {row:?}");
        }
    }
}

#[test]
fn merge_notices_what_is_wrong_and_writes_nothing() {
    let desk = Desk::with(STUDY);
    desk.write("other.toml", STUDY.replace("seed = 1", "seed = 2"));
    for line in [
        "study.toml --shard 0/2 --out a",
        "study.toml --shard 1/2 --out b",
        "study.toml --shard 1/3 --out third",
        "other.toml --shard 1/2 --out other",
    ] {
        desk.run(&format!("sweep {line}"));
    }
    desk.refuses("merge a --out out", "shard 1/2 is missing");
    desk.refuses("merge third --out out", "shards 0/3 and 2/3 are missing");
    desk.refuses("merge a b a --out out", "shard 0/2 is repeated");
    desk.refuses("merge a third --out out", "does not match the 2 shards of a");
    desk.refuses("merge a other --out out", "other is a shard of another study");
    desk.refuses("merge a b --out ./b", "is one of the shards");
    desk.refuses("merge a nowhere --out out", "cannot read nowhere");
    let journal = desk.read("b/games.jsonl");
    let (first, rest) = journal.split_at(journal.find('\n').unwrap() + 1);
    for (contents, fault) in [
        (journal[..journal.len() - 1].to_owned(), "shard 1/2 in b is unfinished"),
        (rest.to_owned(), "line 1: this is not the game that comes next"),
        (format!("{journal}{first}"), "this is not the game that comes next"),
        (format!("{first}rubbish\n{rest}"), "line 2: this is not a game"),
    ] {
        desk.write("b/games.jsonl", contents);
        desk.refuses("merge a b --out out", fault);
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn a_folder_takes_only_its_own_study_from_its_own_build() {
    let desk = Desk::with(STUDY);
    desk.run("sweep study.toml --out out");
    desk.write("titled.toml", format!("title = 'The same games'\n# and a comment\n{STUDY}"));
    assert_eq!(desk.run("sweep titled.toml --out out")["playing_seconds"], 0.0);
    assert_eq!(desk.run("merge out --out retitled")["title"], "The same games");
    desk.write("other.toml", STUDY.replace("sims=8", "sims=9"));
    desk.refuses("sweep other.toml --out out", "out holds other games than these");
    desk.refuses("sweep study.toml --out out --shard 0/2", "out holds shard 0/1, not 0/2");
    desk.write("report.html", "somebody's work");
    desk.refuses("sweep study.toml --out .", "report.html is there already");

    let other_build = desk.path("other-build");
    std::fs::copy(crate::program::PROGRAM, &other_build).unwrap();
    std::fs::File::options().append(true).open(&other_build).unwrap().write_all(b"!").unwrap();
    for line in ["sweep study.toml --out out", "merge out --out merged"] {
        // A process that another test is starting can hold the copy open for a moment.
        let output = crate::program::eventually(|| {
            std::process::Command::new(&other_build).current_dir(desk.path("")).args(line.split(' ')).output().ok()
        });
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("another build"),
            "{output:?}"
        );
    }
}
