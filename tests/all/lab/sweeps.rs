//! However a study is played, it gives the same files.

use std::io::Write;

use serde_json::Value;

use super::Workdir;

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
        let dir = Workdir::with(study);
        dir.run("sweep study.toml --out one --threads 1");
        dir.run("sweep study.toml --out two --threads 2");
        dir.assert_same_results("one", "two");
        for count in [1, 4] {
            let shards: Vec<_> = (0..count).rev().map(|index| format!("{index}-of-{count}")).collect();
            shards.iter().for_each(|name| {
                drop(dir.run(&format!("sweep study.toml --out {name} --shard {}", name.replace("-of-", "/"))))
            });
            dir.run(&format!("merge {} --out merged", shards.join(" ")));
            dir.assert_same_results("one", "merged");
        }
        assert!(dir.read("1-of-4/report.html").contains("This is only shard 1/4"));
    }
}

#[test]
fn a_journal_that_is_cut_anywhere_resumes() {
    for study in [STUDY, UNTIL_PRECISE] {
        let dir = Workdir::with(study);
        dir.run("sweep study.toml --out whole");
        let journal = dir.read("whole/games.jsonl");
        std::fs::create_dir(dir.path("cut")).unwrap();
        dir.write("cut/manifest.json", dir.read("whole/manifest.json"));
        let first_line = journal.find('\n').unwrap();
        for length in [0, 7, first_line, first_line + 1, journal.len() / 3, journal.len() - 1, journal.len()] {
            dir.write("cut/games.jsonl", &journal[..length]);
            dir.run("sweep study.toml --out cut");
            dir.assert_same_results("whole", "cut");
        }
    }
}

#[test]
fn a_study_stops_each_combination_once_it_is_precise_enough() {
    let rows = Workdir::with(UNTIL_PRECISE).run("sweep study.toml --out out")["combinations"].clone();
    let games = |row: usize| rows[row]["games"].as_u64().unwrap();
    // X always wins with a line of one, and 45 such games are the fewest that narrow the interval to 8 points.
    assert!(games(0) == 45 && games(2) > 100, "{rows}");
    for wins in rows[2]["seat_wins"].as_array().unwrap() {
        let [value, low, high] = ["value", "low", "high"].map(|end| wins[end].as_f64().unwrap());
        assert!(value - low <= 0.08 && high - value <= 0.08);
    }
}

#[test]
fn the_csv_agrees_with_the_records() {
    let dir = Workdir::with(STUDY);
    dir.run("sweep study.toml --out out");
    let lines: Vec<Value> =
        dir.read("out/games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let table = dir.read("out/summary.csv");
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(
        rows.iter().map(|row| [&*row["size"], &row["ticks"], &row["games"]]).collect::<Vec<_>>(),
        [["3", "", "25"], ["3", "5", "25"], ["4", "", "25"], ["4", "5", "25"]]
    );
    for (index, row) in rows.iter().enumerate() {
        let (mut black, mut first_bot, mut length, mut branching, mut margin) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for line in lines.iter().filter(|line| line["combination"] == index && line["part"] == "main") {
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
    let dir = Workdir::with(STUDY);
    dir.write("other.toml", STUDY.replace("seed = 1", "seed = 2"));
    for line in [
        "study.toml --shard 0/2 --out a",
        "study.toml --shard 1/2 --out b",
        "study.toml --shard 1/3 --out third",
        "other.toml --shard 1/2 --out other",
    ] {
        dir.run(&format!("sweep {line}"));
    }
    dir.refuses("merge a --out out", "shard 1/2 is missing");
    dir.refuses("merge third --out out", "shards 0/3 and 2/3 are missing");
    dir.refuses("merge a b a --out out", "shard 0/2 is repeated");
    dir.refuses("merge a third --out out", "does not match the 2 shards of a");
    dir.refuses("merge a other --out out", "other is a shard of another study");
    dir.refuses("merge a b --out ./b", "is one of the shards");
    dir.refuses("merge a nowhere --out out", "cannot read nowhere");
    let journal = dir.read("b/games.jsonl");
    let (first, rest) = journal.split_at(journal.find('\n').unwrap() + 1);
    for (contents, message) in [
        (journal[..journal.len() - 1].to_owned(), "shard 1/2 in b is unfinished"),
        (rest.to_owned(), "line 1: this is not the game that comes next"),
        (format!("{journal}{first}"), "this is not the game that comes next"),
        (format!("{first}rubbish\n{rest}"), "line 2: this is not a game"),
    ] {
        dir.write("b/games.jsonl", contents);
        dir.refuses("merge a b --out out", message);
    }
    assert!(!dir.path("out").exists());
}

#[test]
fn a_folder_is_resumed_only_by_the_same_study_and_build() {
    let dir = Workdir::with(STUDY);
    dir.run("sweep study.toml --out out");
    dir.write("titled.toml", format!("title = 'The same games'\n# and a comment\n{STUDY}"));
    assert_eq!(dir.run("sweep titled.toml --out out")["playing_seconds"], 0.0);
    assert_eq!(dir.run("merge out --out retitled")["title"], "The same games");
    dir.write("other.toml", STUDY.replace("sims=8", "sims=9"));
    dir.refuses("sweep other.toml --out out", "out holds other games than these");
    dir.refuses("sweep study.toml --out out --shard 0/2", "out holds shard 0/1, not 0/2");
    dir.write("report.html", "somebody's work");
    dir.refuses("sweep study.toml --out .", "report.html is there already");

    let other_build = dir.path("other-build");
    std::fs::copy(crate::program::PROGRAM, &other_build).unwrap();
    std::fs::File::options().append(true).open(&other_build).unwrap().write_all(b"!").unwrap();
    for line in ["sweep study.toml --out out", "merge out --out merged"] {
        // A process that another test is starting can hold the copy open for a moment.
        let output = crate::program::eventually(|| {
            std::process::Command::new(&other_build).current_dir(dir.path("")).args(line.split(' ')).output().ok()
        });
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("another build"),
            "{output:?}"
        );
    }
}

#[test]
fn a_report_lists_at_most_2000_games() {
    let dir = Workdir::new();
    for (command, bots) in [("sweep", "--bot random"), ("arena", "--bot random --bot random")] {
        dir.run(&format!("{command} tictactoe --set line=1 {bots} --games 2002 --out {command}"));
        let report = dir.read(&format!("{command}/report.html"));
        assert!(report.contains("<summary>2000 of the "), "{command}");
        assert_eq!(report.matches("/open/review?").count(), 2000, "{command}");
    }
}
