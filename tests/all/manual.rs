//! The manual's pages on rule files: every example runs, and gives what the page says.

use quadrille::game::{Record, Rng, Turn};
use quadrille::registry::Match;
use quadrille::rules::PRELUDE;

const LANGUAGE: &str = include_str!("../../docs/designing/language.md");
const RECIPES: &str = include_str!("../../docs/designing/recipes.md");
const WALK: &str = include_str!("../../docs/designing/your-own-game.md");
/// What an example has, unless it has a line of its own that starts in the same way.
const USUAL: [(&str, &str); 5] = [
    ("game ", "game \"Example\""),
    ("board ", "board square(4)"),
    ("players ", "players Black, White"),
    ("piece ", "piece stone"),
    ("move ", "move place\n    choose cell in empty\n    put stone on cell"),
];

/// Each fenced block, with the words after its opening fence.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn completed(example: &str) -> String {
    let lacks = |start: &str| !example.lines().any(|line| line.starts_with(start));
    let heading = if lacks("Quadrille rules") { "Quadrille rules 1\n" } else { "" };
    let usual = USUAL.iter().filter(|(start, _)| lacks(start)).map(|(_, line)| format!("{line}\n"));
    format!("{heading}{example}{}", usual.collect::<String>())
}

fn replay(rules: &str, options: &str, moves: &str) -> quadrille::Result<Match> {
    let record = Record { rules: Some(rules.into()), moves: moves.to_owned(), ..Record::new("example") };
    quadrille::games::registry().replay(&record.with(options.split(' ').filter_map(|each| each.split_once('='))))
}

fn sorted<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut words: Vec<_> = words.into_iter().filter(|&word| word != "nothing").collect();
    words.sort_unstable();
    words
}

fn check_claim(rules: &str, moves: &str, claim: &str) {
    let (options, moves) = moves.strip_prefix("with ").and_then(|rest| rest.split_once(':')).unwrap_or(("", moves));
    let play = |moves| replay(rules, options, moves).unwrap_or_else(|error| panic!("{error}\n{rules}"));
    if claim == "refused" {
        let (before, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
        let error = play(before).play(last, &mut Rng::new(0)).expect_err(rules).to_string();
        return assert!(error.contains("of the rules)") || error.contains("has no cell"), "{error}");
    }
    let game = play(moves);
    let position = game.position();
    let seat = |name| position.seat_names().iter().position(|seat| seat == name).unwrap();
    let holds = match claim.split(' ').collect::<Vec<_>>()[..] {
        ["drawn"] => position.turn() == Turn::Over && position.winners().sole().is_none(),
        [name, "wins"] => position.winners().sole() == Some(seat(name)),
        [name, "to", "move"] => position.turn() == Turn::Seat(seat(name)),
        ["legal", ref moves @ ..] => sorted(position.legal().iter().map(String::as_str)) == sorted(moves.to_vec()),
        ["scores", ref scores @ ..] => position.scores().iter().map(i64::to_string).eq(scores.iter().copied()),
        [name, "has", ref cells @ ..] => {
            let scene = position.frame(None).scene;
            let owned = scene["cells"].as_object().unwrap().iter().filter(|(_, cell)| cell["owner"] == seat(name));
            sorted(owned.map(|(name, _)| name.as_str())) == sorted(cells.to_vec())
        }
        _ => panic!("{claim} is no kind of claim"),
    };
    assert!(holds, "{moves} → {claim}\n{game:?}{:?}", position.legal());
}

#[test]
fn every_example_and_recipe_does_what_it_says() {
    let examples: Vec<_> = blocks(LANGUAGE).chain(blocks(RECIPES)).collect();
    assert!(examples.len() > 25);
    for (kind, example) in examples {
        let claims: Vec<_> = example.lines().filter_map(|line| line.strip_prefix('#')?.split_once('→')).collect();
        assert!(kind == "game" && !claims.is_empty(), "{example}");
        claims.into_iter().for_each(|(moves, claim)| check_claim(&completed(example), moves.trim(), claim.trim()));
    }
}

#[test]
fn every_value_in_the_tables_is_right() {
    let (_, tables) = LANGUAGE.split_once("\n## Values").unwrap();
    let position = completed(blocks(tables).next().unwrap().1);
    let rows: Vec<_> = tables.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | ")).collect();
    assert!(rows.len() > 90);
    for (example, rest) in rows {
        let (example, expected) = (example.replace("\\|", "|"), rest.split(" |").next().unwrap());
        let with =
            |lines: String| replay(&format!("{position}{lines}"), "", "").unwrap_or_else(|error| panic!("{error}"));
        if let Ok(number) = expected.parse::<i64>() {
            assert_eq!(with(format!("score {example}")).position().scores()[0], number, "{example}");
        } else if ["yes", "no"].contains(&expected) {
            let score = with(format!("score if {example} then 1 else 0")).position().scores()[0];
            assert_eq!(score == 1, expected == "yes", "{example}");
        } else {
            let legal = with(format!("move probe\n    choose tag in [\"tag\"]\n    choose it in [{example}]"))
                .position()
                .legal();
            assert_eq!(
                sorted(legal.iter().filter_map(|mv| mv.strip_prefix("tag-"))),
                sorted(expected.split(' ')),
                "{example}"
            );
        }
    }
}

#[test]
fn every_short_line_in_the_tables_is_good() {
    let (parts, _) = LANGUAGE.split_once("\n## Values").unwrap();
    let names = "piece queen, rook\nnumber height up to 4\nmark visited\ncounter passes\npiece man with 9 in hand\n\
        define cells = empty\ndefine cell = a1\ndefine from = a1\ndefine target = b1\ndefine direction = up\n\
        followup shoot\nfollowup jump\nfollowup stop\npiece stone\n";
    let first_columns = parts.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let lines: Vec<_> = first_columns.flat_map(|(column, _)| column.split("`, `")).collect();
    let is_any = |line: &str, starts: &str| starts.split(' ').any(|start| line.split(' ').next() == Some(start));
    let mut tried = 0;
    for line in lines
        .into_iter()
        .filter(|line| !line.contains(['…', '`']) && *line != "else")
        .map(|line| line.replace("\\|", "|"))
    {
        let example = match &*line {
            line if is_any(line, "board region neutral mark number counter score warn") => line.to_owned(),
            line if is_any(line, "piece") => format!("{line}\npiece stone"),
            line if is_any(line, "numbered without wrapped of standing") => format!("board square(4) {line}"),
            line if is_any(line, "if") => format!("option grid = \"hex\" in [\"hex\"]\nboard square(4) {line}"),
            line if is_any(line, "setup before after") => format!("counter n\n{line}\n    add 1 to n"),
            line if is_any(line, "for repeat") => {
                format!("define condition = mine\nmove go\n    {line}\n        remove a1")
            }
            line => format!("{names}move go\n    {line}"),
        };
        replay(&completed(&format!("{example}\n")), "", "").unwrap_or_else(|error| panic!("{line}: {error}"));
        tried += 1;
    }
    assert!(tried > 45, "{tried}");
}

#[test]
fn every_name_of_the_prelude_is_in_the_reference() {
    let words: Vec<_> = LANGUAGE.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let names = PRELUDE.lines().filter_map(|line| line.strip_prefix("define ")?.split(['(', ' ']).next());
    let missing: Vec<_> = names.filter(|name| !words.contains(name)).collect();
    assert_eq!(missing, ["center", "neighbors"], "only the American spellings go unlisted");
}

/// `...` stands for any lines.
fn matches(mut rest: &str, shown: &str) -> bool {
    shown.split("...\n").all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
}

#[test]
fn the_walk_from_an_empty_file_prints_what_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut commands = 0;
    for (kind, block) in blocks(WALK) {
        match kind.split_once(' ') {
            Some(("game" | "toml", name)) => std::fs::write(path(name), block).unwrap(),
            // Lines that are taken out of a file, and put in their place.
            Some(("diff", name)) => {
                let side = |other| {
                    block
                        .lines()
                        .filter(|line| !line.starts_with(other))
                        .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
                        .collect::<String>()
                };
                let text = std::fs::read_to_string(path(name)).unwrap();
                assert!(text.contains(&side('+')), "{block}");
                std::fs::write(path(name), text.replacen(&side('+'), &side('-'), 1)).unwrap();
            }
            _ => {
                assert_eq!(kind, "console");
                for (line, shown) in block.split("$ quadrille ").skip(1).map(|run| run.split_once('\n').unwrap()) {
                    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quadrille"));
                    let output = command.args(shell_words::split(line).unwrap()).current_dir(&folder).output().unwrap();
                    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
                    assert!(matches(&printed, shown), "{line} printed:\n{printed}");
                    commands += 1;
                }
            }
        }
    }
    assert!(commands >= 8);
}
