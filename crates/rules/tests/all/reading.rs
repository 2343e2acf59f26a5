//! Files as people really save and type them.

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng, Turn};
use quadrille_core::registry::Kind;
use quadrille_core::testing::{played, seeded_cases};
use quadrille_rules::{RuleFile, TEMPLATES, library};

use crate::{HEAD, PLACE, read, start};

/// The moves and the result of some random play.
fn story(file: &RuleFile, seed: u64, length: usize) -> Vec<String> {
    let (mut game, mut rng) = (start(file, ""), Rng::new(seed));
    while game.position().turn() != Turn::Over && game.log().len() < length {
        let legal = game.position().legal();
        game.play(&legal[rng.below(legal.len())], &mut rng).unwrap();
    }
    let position = game.position();
    assert!(!position.diagram(None).is_empty() && position.picture(None).ends_with("</svg>\n"));
    game.log()
        .iter()
        .map(|entry| entry.text.clone())
        .chain([format!("{:?} {:?}", position.winners(), position.scores())])
        .collect()
}

fn curled(text: &str) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    text.chars().map(|letter| if letter == '"' { quotes.next().unwrap() } else { letter }).collect()
}

#[test]
fn every_library_file_plays_alike_however_it_is_saved() {
    let ways: [fn(&str) -> String; 9] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{FEFF}{}", text.replace('\n', "  \n\n")),
        |text| format!("My game, as I promised!\n=======\n{text}"),
        str::to_uppercase,
        |text| text.replace("    ", "\t"),
        |text| text.replace("    ", " "),
        |text| text.replace(" - ", " – ").replace("    ", "\u{A0} \u{A0} "),
        |text| text.lines().map(|line| format!("  {line}\n")).collect(),
        curled,
    ];
    for file in library() {
        let (text, clean) = (file.rules().unwrap(), story(file, 1, 30));
        for (index, way) in ways.iter().enumerate() {
            assert_eq!(story(&read(&way(&text)), 1, 30), clean, "{} in way {index}", file.about().name);
        }
    }
}

#[test]
fn line_ends_are_no_part_of_a_games_name_and_everything_else_is() {
    let name = |text: &str| read(text).about().name;
    let text = format!("{HEAD}{PLACE}");
    assert_eq!(name(&text), name(&format!("\u{FEFF}{}\r\n\r\n", text.replace('\n', " \r\n"))));
    assert_ne!(name(&text), name(&text.replace("(4)", "(5)")));
    assert!(name(&text.replace("Test", "../Игра <1>")).starts_with("1-"));
}

#[test]
fn a_files_own_names_may_be_anything_and_hide_ours() {
    let rules = "piece пешка\ndefine rim = a1\ndefine step = 2\noption line = 2 in 1..3\nmove move\n    choose choose in corners - rim\n    \
        put пешка on step(choose, up, step - 1)\n";
    let game = start(&read(&format!("{HEAD}{rules}")), "");
    assert_eq!(game.position().legal(), ["d1", "a4", "d4"]);
    assert_eq!(played(game, "D4").position().frame(None).scene["cells"]["d3"]["piece"], "пешка");
}

fn sources() -> Vec<String> {
    library()
        .iter()
        .map(|file| file.rules().unwrap().to_string())
        .chain(TEMPLATES.iter().map(|&(_, text)| text.to_owned()))
        .collect()
}

/// Each comment is dropped, and each sentence becomes one word.
fn without_prose(text: &str) -> String {
    let rules: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect();
    let parts = rules
        .split('"')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 && part.contains(' ') { "text" } else { part });
    parts.collect::<Vec<_>>().join("\"")
}

proptest! {
    #![proptest_config(seeded_cases(1500))]

    /// Words of the library's files are dropped, doubled and exchanged for one another.
    #[test]
    fn a_garbled_file_is_played_or_refused_at_a_line(source in 0..22usize, edits in proptest::collection::vec(any::<[u16; 3]>(), 1..3)) {
        let text = without_prose(&sources()[source]);
        let mut words: Vec<_> = text.split_inclusive([' ', '\n', '(']).collect();
        for [how, at, from] in edits.into_iter().map(|edit| edit.map(usize::from)) {
            let (at, word) = (at % words.len(), words[from % words.len()]);
            match how % 4 {
                0 => _ = words.remove(at),
                1 => words.insert(at, word),
                _ => words[at] = word,
            }
        }
        match RuleFile::read(&words.concat()) {
            Ok(file) => prop_assert!(!story(&file, 2, 12).is_empty()),
            Err(error) => prop_assert!(error.is_bad_input() && ["line ", "there ", "the game "].iter().any(|start| error.to_string().starts_with(start)), "{error}"),
        }
    }
}
