use std::io::Write;

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};

use super::*;
use crate::samples::{self, States};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GLIDERS: [&str; 5] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
];

fn glider_at(dx: i64, dy: i64) -> States {
    GLIDER.iter().map(|(x, y)| ((x + dx, y + dy), 1)).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Pattern> {
    Pattern::read(bytes.as_ref(), None, Memory::megabytes(64))
}

#[track_caller]
fn states(bytes: impl AsRef<[u8]>) -> States {
    samples::states(&read(bytes).unwrap().cells)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_reads_alike_however_it_was_saved() {
    for text in GLIDERS {
        let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            text.to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \t\n"),
            text.trim_end().to_owned(),
            text.to_uppercase(),
            text.to_lowercase(),
            format!("\u{FEFF}{text}\u{1A}"),
            format!("\n\n{text}\n\n"),
            format!("My best find, 2024!\n\n{text}"),
            text.lines().map(|line| format!("  {line}\n")).collect(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, gzipped(text.as_bytes())]) {
            assert_eq!(states(&bytes), glider_at(0, 0), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn rle_is_read_as_loosely_as_people_write_it() {
    for text in [
        "bo$2bo$3o",
        "x=1,y=99\nbo$2bo$3o!and a remark\nx = 1, y = 1\no!",
        "x = 3, y = 3\nb\no$2\r\nbo$\n#C in the middle\n 3 o !",
        "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!",
        "Title\n*****\nx = 3, y = 3\nbob$bbx$ooo$$!",
    ] {
        assert_eq!(states(text), glider_at(0, 0), "{text}");
    }
    assert_eq!(states("o5$1\n00bo!"), States::from([((0, 0), 1), ((100, 5), 1)]));
    assert_eq!(
        states("x = 0, y = 0, rule = /2/256\nXp\nA2yO!"),
        States::from([((0, 0), 24), ((1, 0), 25), ((2, 0), 255), ((3, 0), 255)])
    );
    assert_eq!(states("x = 0, y = 0\n!"), States::new());
}

#[test]
fn neither_a_rule_nor_a_row_is_taken_for_a_title() {
    for top in [
        "#r 23/36",
        "x = 3, y = 3\n#r 23/36",
        "rule = 23/36",
        "y = 3, x = 3, rule = 23/36",
        "[code]x = 3, y = 3, rule = 23/36",
    ] {
        let pattern = read(format!("{top}\nbo$2bo$3o![/code]")).unwrap();
        assert_eq!(
            (pattern.rule.to_string(), samples::states(&pattern.cells)),
            ("B36/S23".into(), glider_at(0, 0)),
            "{top}"
        );
    }
    for text in ["Glider\n******\n.O.\n..O\nOOO", "#P 0 0\n.*\n#P 0 2\n***\n#P 2 1\n*", ".*\n#P 0 1\n..*\n***"] {
        assert_eq!(states(text), glider_at(0, 0), "{text}");
    }
    assert_eq!((states("XXX\nX.X\n.O.").len(), states("Title\n***\n.*.").len()), (6, 4));
    assert_eq!(states("x = 0, y = 0, rule = B3/S23:P10,10\n10o!").len(), 10);
}

#[test]
fn cells_go_where_golly_puts_them() {
    assert_eq!(states("#CXRLE Pos=-7,9 Gen=12\nx = 3, y = 3\nbo$2bo$3o!"), glider_at(-7, 9));
    assert_eq!(states("x = 7, y = 4, rule = B3/S23:P20,20\nbo$2bo$3o!"), glider_at(-3, -2));
    assert_eq!(states("#Life 1.05\n#P -1 5\n.*\n#P -1 6\n..*\n***"), glider_at(-1, 5));
    assert_eq!(states("#Life 1.06\n-5000000000 7"), States::from([((-5_000_000_000, 7), 1)]));
    assert_eq!(states("[M2]\n*$\n4 0 0 0 1\n5 2 0 0 0"), States::from([((-8, -7), 1)]));
    assert_eq!(states("[M2]\n#R /2/3\n1 0 1 2 0\n2 0 0 0 1"), States::from([((1, 1), 1), ((0, 2), 2)]));
    assert_eq!(states("O\n\n\nO"), States::from([((0, 0), 1), ((0, 3), 1)]));
    assert_eq!(
        states("#CXRLE Pos=1,1\nx = 2, y = 1, rule = Life:T4,4\n2o!"),
        States::from([((1, 1), 1), ((-2, 1), 1)])
    );
}

#[test]
fn apgcodes_are_read_and_written() {
    assert_eq!(states("xq4_153"), States::from([(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)].map(|position| (position, 1))));
    let spread = [(0, 0), (2, 0), (5, 4), (9, 1), (14, 0), (60, 0), (0, 10)];
    assert_eq!(apgcode::write(&spread), "101wgx2y01yzy21zz1");
    assert_eq!(states("xs7_101wgx2y01yzy21zz1"), States::from(spread.map(|position| (position, 1))));
    assert_eq!(read("xp2_7/b36s23").unwrap().rule.to_string(), "B36/S23");
}

#[test]
fn another_rule_keeps_the_live_cells() {
    let under = |text: &str, rule: &str| {
        Pattern::read(text.as_bytes(), Some(&rule.parse().unwrap()), Memory::default()).unwrap()
    };
    let marked = under("x = 6, y = 1, rule = LifeHistory\nABCDEF!", "B3/S23");
    assert_eq!(samples::states(&marked.cells), States::from([0, 2, 4].map(|x| ((x, 0), 1))));
    let states: Vec<_> =
        samples::states(&under("x = 2, y = 1, rule = LifeHistory\nAC!", "345/2/4").cells).into_values().collect();
    assert_eq!(states, [1, 1]);
    assert_eq!(under("x = 1, y = 1, rule = Unheard-Of\no!", "B2/S").rule.to_string(), "B2/S");
}

#[test]
fn damage_is_refused_with_its_location() {
    for (text, message) in [
        ("x = 3, y = 3\nbo$2bo$\r\n3?!", "line 3, column 2: \"?\" is not a count"),
        ("bo$2b?o$3o!", "line 1, column 6: \"?\""),
        ("x = 3, y = 3\nbo$2bo$3", "line 2, column 9: a count has no cells"),
        ("x = 3, y = 3\nAB!", "line 2, column 2: a cell is in state 2"),
        ("x = three, y = 3\no!", "line 1, column 5: \"three\" is not a size"),
        ("x = 3, y = 3 bo$2bo$3o!", "line 1, column 14: a header is like"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", "line 3, column 1: a second header"),
        ("#C é\nx = 3, y = 3, rule = Codd\no!", "line 2, column 22: the rule \"Codd\""),
        ("#CXRLE Pos=1,q\no!", "line 1, column 14: \"q\" is not a coordinate"),
        ("x = 9, y = 1, rule = Life:P4,4\n9o!", "the pattern is 9x1 at (-4, 0), and does not fit"),
        ("x = 9, y = 1, rule = Life:T4,4\n9o!", "the pattern is 9x1 at (-4, 0), and does not fit"),
        (".Q\n..O", "line 1, column 2: \"Q\" is not a cell"),
        ("OO\n OO", "line 2, column 2: this row starts in another column"),
        ("#Life 1.06\n1 2\n3", "line 3, column 1: there should be two"),
        ("[M2]\n*$\n4 0 0 2 0", "line 3, column 7: square 2 has not been given"),
        ("[M2]\n*$\n5 0 0 1 0", "line 3, column 7: square 1 is of level 3"),
        ("[M2]\n*$\n4 0 0 1", "line 3, column 1: a square is five numbers"),
        ("[M2]\n*$\n4 0 0 1 0\n**$", "line 4, column 1: the last square is not the largest"),
        ("[M2]\n*********$", "line 2, column 9: this cell is outside"),
        ("xq4_15y", "line 1, column 7: a \"y\" needs"),
        ("\nDear diary", "line 2, column 1: this is not RLE"),
        ("#C nothing", "there is no pattern"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().starts_with(message), "{text:?}: {error}");
    }
    assert!(read(&gzipped(GLIDERS[0].as_bytes())[..30]).unwrap_err().reason().contains("gzip data is damaged"));
}

#[test]
fn a_tiny_file_cannot_demand_much_memory() {
    let refusal = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    assert!(refusal(b"999999999999o!").contains("live cells in a run"));
    assert!(refusal(b"99999999999999999999999999bo!").contains("limit is 2^61"));
    assert!(refusal(format!("{}o!", "999999999999999999b".repeat(20)).as_bytes()).contains("further than"));
    assert!(refusal(b"16000000o!").contains("memory cap"));
    assert!(refusal(b"[M2]\n99999 0 0 0 0").contains("from 1 to 2048"));
    assert!(refusal(&gzipped(&vec![b' '; 65 << 20])).contains("memory cap"));
    assert_eq!(states("x = 99999999999999, y = 99999999999999\n999999999999$o!").len(), 1);

    let full: String = (4..=2048).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let vast = read(format!("[M2]\n*$\n{full}")).unwrap();
    assert_eq!(vast.cells.population().0, num_bigint::BigUint::from(4u8).pow(2045));
    for format in [Format::Rle, Format::Plain] {
        assert!(vast.write(format, Vec::new()).unwrap_err().reason().contains("macrocell"));
    }
    let mut saved = Vec::new();
    vast.write(Format::Macrocell, &mut saved).unwrap();
    assert_eq!(read(saved).unwrap(), vast);
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(200))]

    #[test]
    fn a_pattern_survives_every_format(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rule: Rule = samples::rule(rng).for_files().to_string().parse().unwrap();
        let far = if rule.surface.rect().is_none() { samples::pick(rng, &[0, -1000, 123_456_789]) } else { 0 };
        let states: States = samples::pattern(rng, &rule).into_iter().map(|((x, y), state)| ((x + far, y - far), state)).collect();
        let comments = ["Name: A test", "Author: é", "", "  indented", "Rule: none", "x = 1, y = 1", "XRLE Pos=1,1"].map(String::from).to_vec();
        let pattern = Pattern { generation: (rng.below(3) as u64).into(), comments, ..Pattern::new(samples::cells(&states), rule) };
        prop_assert_eq!(&samples::states(&pattern.cells), &states);
        for format in [Format::Rle, Format::Macrocell, Format::Plain] {
            let mut bytes = Vec::new();
            match pattern.write(format, &mut bytes) {
                Ok(()) => prop_assert_eq!(&read(&bytes).unwrap(), &pattern, "{:?}", format),
                Err(_) => prop_assert!(format == Format::Plain && states.values().any(|&state| state > 1) && bytes.is_empty()),
            }
        }
    }

    #[test]
    fn the_fast_path_reads_runs_correctly(runs in prop::collection::vec((prop_oneof![1..4u64, 25..70u64], 0..7usize, any::<bool>()), 0..200)) {
        let (mut text, mut expected, mut x, mut y) = (String::from("x = 0, y = 0\n"), States::new(), 0, 0);
        for (length, kind, is_broken) in runs {
            let letter = b"bobobo$"[kind] as char;
            let run = if length == 1 { letter.to_string() } else { format!("{length}{letter}") };
            text.extend(run.chars().flat_map(|character| [Some(character), is_broken.then_some('\n')]).flatten());
            expected.extend((x..x + length as i64).filter(|_| letter == 'o').map(|x| ((x, y), 1)));
            (x, y) = if letter == '$' { (0, y + length as i64) } else { (x + length as i64, y) };
        }
        prop_assert_eq!(states(text), expected);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused(which in 0..GLIDERS.len(), edits in prop::collection::vec((any::<usize>(), "[-0-9 \n#!$.*=,:boxyzpAPRG\u{A0}]{0,9}", 0..4usize), 1..5)) {
        let mut bytes = GLIDERS[which].as_bytes().to_vec();
        for (at, text, cut) in edits {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..(at + cut).min(bytes.len()), text.bytes());
        }
        prop_assert!(read(bytes).map_or_else(|error| error.is_bad_input(), |pattern| pattern.check().is_ok()));
    }
}

#[test]
fn an_mcell_file_is_the_same_as_its_rle() {
    let mcell =
        "#MCell 4.00\r\n#GAME Generations\r\n#RULE 345/2/40\r\n#BOARD 40x30\r\n#WRAP 1\r\n#L 2.AB$3\r\n#L C2aA$.B\r\n";
    let rle = "x = 5, y = 3, rule = 345/2/40:T40,30\n2.AB$3C2pA$.B!";
    assert_eq!(read(mcell.as_bytes()).unwrap(), read(rle.as_bytes()).unwrap());
    for (damaged, words) in
        [(("Generations", "Weighted Life"), "line 2"), (("/40", "/9"), "last state is 8"), ((".B", "?"), "line 7")]
    {
        let error = read(mcell.replace(damaged.0, damaged.1).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
