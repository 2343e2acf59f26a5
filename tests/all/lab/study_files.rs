//! Reading a study's file.

use serde_json::json;

use super::Workdir;

const CLEAN: &str = "game = \"sparklies\"\nbots = [\"greedy\", \"random\"]\ngames = 4\nseed = 7\n[set]\nswap = \"yes\"\n[vary]\nsize = [3, 4]\nticks = [\"2,4\", 3]\n";

#[test]
fn an_untidy_file_reads_like_a_clean_one() {
    let dir = Workdir::with(CLEAN);
    dir.run("sweep study.toml --out clean");
    let utf16: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n\r\n")),
        format!("```toml\n{CLEAN}```\n"),
        format!("Tuesday's study: is X = 3 fair?\n=====\n\n{CLEAN}"),
        CLEAN
            .replace("game =", "GAME =")
            .replace("[vary]", "[Vary]")
            .replace("size", "Size")
            .replace("sparklies", "Sparklies"),
        CLEAN.replace("\"sparklies\"", "“sparklies”").replace(" = ", "\u{A0}= "),
        CLEAN.replace("\"yes\"", "true").replace("\"2,4\"", "[2, 4]").replace("= 4", "= 4.0").replace('7', "'7'"),
    ];
    for (number, variant) in variants.into_iter().map(String::into_bytes).chain([utf16]).enumerate() {
        dir.write("study.toml", variant);
        dir.run(&format!("sweep study.toml --out {number}"));
        assert_eq!(dir.read(&format!("{number}/summary.csv")), dir.read("clean/summary.csv"), "{number}");
    }
}

#[test]
fn an_error_gives_its_line_before_anything_runs() {
    for (old, new, message) in [
        ("games =", "gmaes =", "line 3: unknown key \"gmaes\" (did you mean games?)"),
        ("game =", "gane =", "line 1: unknown key \"gane\" (did you mean game?)"),
        ("[vary]", "[vray]", "line 7: unknown key \"vray\" (did you mean vary?)"),
        ("size", "sise", "line 8: unknown option \"sise\" (did you mean size?)"),
        ("swap", "seed", "line 6: seed is a key of the whole study"),
        ("seed", "size", "line 4: size is one of the game's options"),
        ("seed", "Games", "line 4: \"games\" is given twice"),
        ("swap = \"yes\"", "size = 5", "line 8: size is both set and varied"),
        ("[3, 4]", "[3,\n99]", "line 9: option size: expected a whole number from 2 to 26, not \"99\""),
        ("[3, 4]", "[3, 3]", "line 8: size has the value \"3\" twice"),
        ("[3, 4]", "[]", "line 8: the list for size is empty"),
        ("= 4", "= 4.5", "line 3: games must be a number from 1 to 1000000000, not \"4.5\""),
        ("= 4", "= 1000000000", "the study's games in all must be from 1 to"),
        ("\"sparklies\"", "sparklies", "line 1: quotes are missing: write \"sparklies\""),
        ("\"random\"", "random", "line 2: quotes are missing: write \"random\""),
        ("game = \"sparklies\"", "seed 5", "line 1: "),
        ("game =", "Max moves = 3\ngame =", "line 1: "),
        ("game =", "gmaes: 7\ngame =", "line 1: "),
        ("game = \"sparklies\"", "", "the study names no game"),
        ("seed = 7", "format = 2", "line 4: this study is in format \"2\""),
        ("greedy", "gready", "line 2: unknown bot \"gready\" (did you mean greedy?)"),
        ("\"random\"", "\"random\", \"mcts\"", "line 2: there are 3 bots for 2 seats"),
        ("[3, 4]", "[2, 4]", "2 of 4 combinations cannot be played"),
        ("[set]", "[[case]]", "line 6: swap is one of the game's options, so it belongs in the case's set"),
    ] {
        let dir = Workdir::with(&CLEAN.replace(old, new));
        dir.refuses("sweep study.toml --out out", message);
        assert!(!dir.path("out").exists());
    }
    let many = |key| format!("{key} = {:?}\n", (1..=19).collect::<Vec<_>>());
    Workdir::with(&format!(
        "game = 'tictactoe'\ncase = [{{}}, {{}}]\n[vary]\n{}{}{}",
        many("width"),
        many("height"),
        many("line")
    ))
    .refuses("sweep study.toml --check", "13718 combinations are over the limit");
    Workdir::with(&"#".repeat(2 << 20)).refuses("sweep study.toml --check", "over the limit of 1 MiB");
    Workdir::with(&format!("game = {}", "[".repeat(100_000))).refuses("sweep study.toml --check", "line 1");
}

#[test]
fn every_key_of_format_1_still_reads() {
    let result = Workdir::with(include_str!("../../data/study-1.toml")).run("sweep study.toml --out out");
    let row = |row: &serde_json::Value| json!([row["label"], row["games"], row["bots"], row["options"]]);
    assert_eq!(
        json!(result["combinations"].as_array().unwrap().iter().map(row).collect::<Vec<_>>()),
        json!([
            ["Classic board=square", 4, ["mcts:sims=4", "random"], { "board": "square", "size": "3" }],
            ["Classic board=hex", 4, ["mcts:sims=4", "random"], { "board": "hex", "size": "3" }],
            ["size=2 players=3 board=hex", 6, ["greedy", "greedy", "greedy"], { "board": "hex", "players": "3", "size": "2" }],
        ])
    );
    assert!(
        result["skipped"][0].as_str().unwrap().starts_with("size=2 players=3 board=square: "),
        "{}",
        result["skipped"]
    );
}

#[test]
fn a_tuning_of_a_rule_file_in_format_1_still_reads() {
    let dir = Workdir::with(include_str!("../../data/tuning-1/study.toml"));
    dir.write("stones.game", include_str!("../../data/tuning-1/stones.game"));
    let result = dir.run("sweep study.toml --out out");
    let row = &result["combinations"][0];
    // That is a hundredth of the usual effort.
    assert_eq!(
        [&result["best"]["label"], &row["label"], &row["seats"][0], &row["bots"][0]],
        ["line=3", "line=2", "Black", "strong:sims=100"]
    );
}

#[test]
fn the_studies_that_we_ship_can_be_played() {
    let studies = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/studies")).unwrap();
    let check = |entry: std::io::Result<std::fs::DirEntry>| {
        crate::program::json("sweep --check", &[entry.unwrap().path().to_str().unwrap()])
    };
    assert!(studies.map(check).filter(|study| study["skipped"] == json!([])).count() >= 8);
}
