//! `tune`, on a game whose fairness is known.

use quadrille::lab::Manifest;
use quadrille::lab::study::{Run, Shard, Study, Summary};
use serde_json::json;

use super::Workdir;

/// Black wins in `chance` games of 20, and `drawn` games in four are drawn. Where there are `traps`, a careless move loses.
const LOTTERY: &str = r#"Quadrille rules 1
game "Lottery"
option chance = 10 in 0..20 "Black's chance"
option drawn = 0 in 0..3 "Draws"
option traps = yes "Traps"
board rectangle(6, 1)
players Black, White
piece stone
counter ticket
counter void
counter trapped for each player
setup
    set ticket to random(1..20)
    set void to random(1..4)
move place
    choose cell in empty
    choose door in 1..8
    put stone on cell
    if traps and door > 1
        add 1 to trapped
lose if trapped > 0
draw if turn >= 2 and count(occupied) >= 2 and void <= drawn
win if count(occupied) >= 2 and (me is Black) is (ticket <= chance)
"#;
const TUNE: &str =
    "tune lottery.game --vary chance=2,4,6,10,14,16,18 --vary drawn=0,3 --vary traps=yes,no --bot mcts:sims=48";

fn lottery() -> Workdir {
    let dir = Workdir::new();
    dir.write("lottery.game", LOTTERY);
    dir
}

#[test]
fn it_picks_the_fairest_rules_that_are_decisive_and_reward_skill_and_confirms_them() {
    let dir = lottery();
    let tuned = dir.run(&format!("{TUNE} --out out"));
    let best = &tuned["best"];
    assert_eq!(
        (&best["options"], &best["confirmed"]),
        (&json!({ "chance": "10", "drawn": "0", "traps": "yes" }), &json!(true)),
        "{}",
        tuned["findings"]
    );
    let row = &tuned["combinations"][best["combination"].as_u64().unwrap() as usize];
    assert_eq!(
        (&row["stage"], &row["bots"][0], &row["games"]),
        (&json!("check"), &json!("mcts:sims=192"), &json!(200))
    );
    assert!(dir.read("out/report.html").contains(">Check 0</a>"));
    let games = tuned["games"].as_u64().unwrap();
    assert!(games <= 160 * 28 && games == dir.read("out/games.jsonl").lines().count() as u64, "{games}");
}

#[test]
fn it_says_when_even_the_best_is_unfair_having_checked_three() {
    let tuned = lottery().run("tune lottery.game --vary chance=1,2,3,4 --bot mcts:sims=48 --games 200 --out out");
    let checked = tuned["combinations"].as_array().unwrap().iter().filter(|row| row["stage"] == "check");
    assert_eq!((checked.count(), &tuned["best"]["confirmed"]), (3, &json!(false)));
    assert!(tuned["findings"][0].as_str().unwrap().contains("but the seats are not even"), "{}", tuned["findings"]);
}

#[test]
fn a_few_games_confirm_nothing() {
    let tuned = lottery().run("tune lottery.game --vary chance=10,11 --bot mcts:sims=48 --games 20 --out out");
    assert_eq!(tuned["best"]["confirmed"], false);
    assert!(tuned["findings"][0].as_str().unwrap().contains("too few games"), "{}", tuned["findings"]);
}

#[test]
fn it_has_the_same_results_on_any_threads_when_resumed_and_in_shards() {
    let dir = lottery();
    let tune = format!("{TUNE} --games 40");
    dir.run(&format!("{tune} --threads 1 --out whole"));
    let journal = dir.read("whole/games.jsonl");
    for fifths in [1, 3, 4] {
        let out = format!("resumed-{fifths}");
        std::fs::create_dir(dir.path(&out)).unwrap();
        dir.write(&format!("{out}/manifest.json"), dir.read("whole/manifest.json"));
        dir.write(&format!("{out}/games.jsonl"), &journal[..journal.len() * fifths / 5]);
        dir.run(&format!("{tune} --threads 5 --out {out}"));
        dir.assert_same_results("whole", &out);
    }
    for shard in 0..3 {
        assert!(dir.run(&format!("{tune} --shard {shard}/3 --out part-{shard}")).get("best").is_none());
    }
    dir.run("merge part-2 part-0 part-1 --out merged");
    dir.assert_same_results("whole", "merged");
}

#[test]
fn at_no_stage_does_it_say_that_it_has_played_no_games() {
    let (dir, registry) = (lottery(), quadrille::games::registry());
    // Only the program that began a folder may open it again, so this one plays the same study afresh.
    dir.run("tune lottery.game --vary chance=10,11 --bot mcts:sims=48 --games 20 --out first");
    let (study, out) = (Study::stored(&Manifest::of(&dir.path("first")).unwrap(), &registry).unwrap(), dir.path("out"));
    Run::open(&study, &out, Shard::WHOLE).unwrap().play(Some(1), &Default::default(), |_| ()).unwrap();
    let journal = dir.read("out/games.jsonl");
    let finding = |(end, _)| {
        dir.write("out/games.jsonl", &journal[..=end]);
        Summary::of(&Run::open(&study, &out, Shard::WHOLE).unwrap().results, false).findings.remove(0)
    };
    let findings: Vec<_> = journal.match_indices('\n').map(finding).collect();
    assert!(findings.iter().all(|finding| !finding.starts_with("No games")));
    assert!(findings.iter().any(|finding| finding.ends_with("too early to say.")));
}

#[test]
fn it_takes_a_studys_file_and_refuses_what_cannot_be_tuned() {
    let dir = lottery();
    dir.write(
        "study.toml",
        "My idea\ngame = 'lottery.game'\nbots = ['mcts:sims=48']\ngames = 200\n[vary]\nchance = [3, 10]\n",
    );
    assert_eq!(dir.run("tune study.toml --out out")["best"]["options"], json!({ "chance": "10" }));
    let findings = dir.run("tune tictactoe --vary width=3,4 --bot random --out random")["findings"].to_string();
    assert!(!findings.contains("thinking"), "{findings}");
    dir.refuses("tune proximity --vary width=8,9", "no seats to make even");
    dir.refuses("tune tictactoe --vary width=3,4 --bot random --bot greedy", "the same bot");
    dir.refuses("tune tictactoe --precision 5", "games and not precision");
}
