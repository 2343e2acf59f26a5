//! Studies and tournaments of rule files.

use super::Workdir;

const STUDY: &str = "game = 'rules/mine.game'\nbots = 'mcts:sims=8'\ngames = 12\n[vary]\nsize = [4, 5]";

fn with_rules() -> Workdir {
    let dir = Workdir::new();
    std::fs::create_dir_all(dir.path("studies/rules")).unwrap();
    dir.run("new studies/rules/mine.game");
    dir.write("studies/study.toml", STUDY);
    dir
}

fn change(dir: &Workdir, from: &str, to: &str) {
    dir.write("studies/rules/mine.game", dir.read("studies/rules/mine.game").replace(from, to));
}

#[test]
fn shards_merge_without_the_file_and_never_across_a_change_to_it() {
    let dir = with_rules();
    dir.run("sweep studies/study.toml --out whole");
    assert!(dir.read("whole/report.html").contains("What each cell is worth"));
    dir.run("sweep studies/study.toml --shard 0/2 --out 0");
    dir.run("sweep studies/study.toml --shard 1/2 --out 1");
    change(&dir, "remove sandwiched(cell)", "");
    dir.refuses("sweep studies/study.toml --out whole", "the rule file has changed");
    dir.run("sweep studies/study.toml --shard 1/2 --out changed");
    dir.refuses("merge 0 changed --out mixed", "under other rules");
    std::fs::remove_dir_all(dir.path("studies/rules")).unwrap();
    dir.run("merge 0 1 --out merged");
    dir.assert_same_results("whole", "merged");
    dir.refuses("sweep studies/study.toml", "mine.game");

    let line: serde_json::Value = serde_json::from_str(dir.read("merged/games.jsonl").lines().next().unwrap()).unwrap();
    dir.write("one.txt", line["record"].as_str().unwrap());
    assert_eq!(dir.run("show --from one.txt")["over"], true);
}

#[test]
fn the_commands_that_a_study_suggests_name_the_file() {
    let dir = Workdir::new();
    dir.run("new 'my own.game'");
    let summary = dir.run("sweep 'my own.game' --bot random --games 4");
    let command = summary["next"][0]["command"].as_str().unwrap().strip_prefix("quadrille ").unwrap();
    assert!(command.starts_with("sweep 'my own.game'"), "{command}");
    dir.run(&format!("{command} --check"));
}

#[test]
fn markup_in_a_rule_file_stays_text_in_every_report() {
    let dir = with_rules();
    for words in ["Squeeze", "Your Name", "A full board is a draw.", "Cells along each side"] {
        change(&dir, words, "=1+1</script></textarea></title><img src=x>");
    }
    dir.run("sweep studies/study.toml --out study");
    dir.run("arena studies/rules/mine.game --bot random --bot greedy --games 4 --out arena");
    for report in ["study/report.html", "arena/report.html"].map(|path| dir.read(path)) {
        assert!(report.contains("&lt;img src=x&gt;") && !report.contains("<img") && !report.contains("\\u003cimg"));
    }
}

#[test]
fn a_tournament_is_not_resumed_across_a_change() {
    let (dir, line) = (with_rules(), "arena studies/rules/mine.game --bot random --bot random --games 4 --out out");
    dir.run(line);
    std::fs::remove_file(dir.path("out/summary.json")).unwrap();
    change(&dir, "remove sandwiched(cell)", "");
    dir.refuses(line, "the rule file has changed");
}

#[test]
fn a_reports_replays_stay_within_12_mb_and_it_says_what_it_left_out() {
    let dir = Workdir::new();
    let start = "Quadrille rules 1\ngame \"Flip\"\noption span = 990 in 900..1000\nboard square(26)\nplayers A, B\npiece stone\n";
    let rules = "setup: put stone on board for B\nmove flip\n    choose cell in corners\n    give board to me\nwin if turn > span and last in row(1)";
    dir.write("flip.game", format!("{start}{rules}"));
    dir.run("sweep flip.game --bot random --games 10 --vary span=990,991,992,993,994,995 --out out");
    let report = dir.read("out/report.html");
    let data = report.split_once("id=\"replay-data\"").unwrap().1.split_once("</script>").unwrap().0;
    assert!((6_000_000..12_000_000).contains(&data.len()), "{}", data.len());
    assert_eq!(data.matches("\"frames\"").count(), report.matches("<figure class=\"replay\">").count());
    assert!(
        report.contains("no room to replay it") && report.contains(" of the 6. All their figures are in summary.csv")
    );
}
